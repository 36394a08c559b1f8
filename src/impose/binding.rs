//! Pages that are bound together: all lie one way, their margins mirror, and they are numbered on
//! the outside.

use crate::{
    geom::{Point, Rect},
    layout::{Context, theme},
    page::{Drawing, Item, Page, Placed},
};

/// Rotates `page` a quarter anticlockwise.
pub fn turn(page: &mut Page) {
    page.size = page.size.turned();
    let whole = Placed::new(Drawing::default(), Point::new(0.0, page.size.h)).turned(true);
    for placed in &mut page.drawings {
        let at = if placed.is_rotated {
            // A second rotation would put the drawing upside down, so it is set upright in the same area.
            let ink = placed.drawing.ink();
            whole.rect(placed.rect(ink)).corner() - ink.corner()
        } else {
            whole.point(placed.at)
        };
        *placed = Placed::new(placed.drawing.clone(), at).turned(!placed.is_rotated);
    }
    for place in &mut page.places {
        place.origin = whole.point(place.origin);
        place.is_rotated = true;
    }
}

/// Mirrors the margins of a left-hand page, and prints the page number.
pub fn bind(context: &Context<'_>, page: &mut Page, is_left: bool) {
    let Some(mut area) = page.binding.area else {
        return;
    };
    let setup = &context.setup;
    let is_mirrored = is_left && (setup.paper.inside_margin.is_some() || setup.is_booklet);
    if is_mirrored && setup.paper.inside_margin.is_some() {
        let by = Point::new(page.size.w - area.right - area.left, 0.0);
        super::shift(page, by);
        area = area.moved(by);
    }
    if page.binding.is_numbered {
        page.drawings.push(foot(context, page, area, is_mirrored));
    }
}

/// The page number in a lower corner of `area`, and beside it the running head, if that fits.
fn foot(context: &Context<'_>, page: &Page, area: Rect, is_left: bool) -> Placed {
    let scale = context.scale(area.size());
    let line = |text: &str, kind| {
        let style = context.legible(scale.at_least(1.0).style(kind));
        context.typesetter.line(text, style)
    };
    let number = line(&page.number.to_string(), theme::BOUND_PAGE_NUMBER);
    let head = line(&page.binding.chapter, theme::RUNNING_HEAD);
    let gap = theme::RUNNING_HEAD_GAP;
    let mut runs = vec![number];
    if runs[0].width() + gap + head.width() <= area.size().w {
        runs.push(head);
    }
    let baseline = area.bottom - theme::FOOT_DESCENT_EMS * runs[0].size;
    let mut from_edge = 0.0;
    let mut drawing = Drawing::default();
    for (run, role) in runs.into_iter().zip(["page-number", "running-head"]) {
        let x = if is_left {
            area.left + from_edge
        } else {
            area.right - from_edge - run.width()
        };
        from_edge += run.width() + gap;
        let words = Item::Text(run.starting(Point::new(x, baseline)));
        drawing.place(Drawing::of(role, [words]), Point::ZERO);
    }
    Placed::new(drawing, Point::ZERO)
}
