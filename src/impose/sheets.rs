//! Imposing one drawn sheet: split into tiles, several to a page (n-up), and copied.

use std::sync::Arc;

use super::tiles;
use crate::{
    geom::{Path, Point},
    layout::{
        Context,
        boards::{
            Sheets,
            division::{CUT_INSET, PageDivision},
        },
        heading,
        problem::Problem,
        proof,
        theme::{CUT_GREY, CUT_GUTTER},
    },
    page::{Drawing, Item, Page, Placed, PrintLayer, Sharing, Stroke},
};

pub fn pages(context: &Context<'_>, sheets: Sheets, problems: &mut Vec<Problem>) -> Vec<Page> {
    let Sheets {
        division,
        tiling,
        count,
        ..
    } = sheets;
    // From here on, a sheet that is not split is a single tile.
    let split = |drawing: Drawing| match &tiling {
        Some(tiling) => tiles::cut(tiling, &drawing),
        None => vec![drawing],
    };
    let shared = match &tiling {
        Some(tiling) => tiles::cut_with_guides(context, tiling, &sheets.drawing, problems),
        None => vec![sheets.drawing],
    };
    let shared = Vec::from_iter(shared.into_iter().map(Arc::new));
    // A tile has its ruler in its own strip.
    let has_ruler = context.setup.has_ruler && tiling.is_none();
    let cuts = cuts(context, &division, has_ruler);
    problems.extend(
        cuts.iter()
            .find_map(|placed| proof::small_words(&placed.drawing)),
    );
    let slots = division.slots();
    let is_loose = count > 1 || slots.len() > 1 || tiling.is_some() || !sheets.variants.is_empty();
    let sharing = if is_loose {
        Sharing::Nothing
    } else {
        Sharing::Bundle
    };
    let mut variants = sheets.variants.into_iter();
    let mut pages = Vec::new();
    for first in (0..count).step_by(slots.len()) {
        let slots = &slots[..slots.len().min(count - first)];
        let start = pages.len();
        for (number, tile) in shared.iter().enumerate() {
            let shift = match &tiling {
                Some(tiling) => tiles::shift(tiling, tiling.printed[number]),
                None => Point::ZERO,
            };
            let mut page = Page {
                size: division.page,
                sharing,
                ..Page::default()
            };
            for &at in slots {
                page.drawings.push(Placed::new(tile.clone(), at));
                let places = sheets.places.iter().map(|place| place.moved(at + shift));
                page.places.extend(places);
            }
            page.drawings.extend(cuts.clone());
            pages.push(page);
        }
        for (&at, variant) in slots.iter().zip(&mut variants) {
            for (page, tile) in pages[start..].iter_mut().zip(split(variant)) {
                page.drawings.push(Placed::new(tile, at));
            }
        }
    }
    pages
}

/// A cut line down the middle of each gutter. The page's one ruler lies on the first line, where it takes no
/// room from the sheets.
fn cuts(context: &Context<'_>, division: &PageDivision, has_ruler: bool) -> Vec<Placed> {
    let area = division.printable.grown(-CUT_INSET);
    let slots = division.slots();
    let mut lines = Vec::new();
    for slot in slots.iter().step_by(division.across).skip(1) {
        let y = slot.y - CUT_GUTTER / 2.0;
        lines.push((Point::new(area.left, y), Point::new(area.right, y)));
    }
    for slot in &slots[1..division.across] {
        let x = slot.x - CUT_GUTTER / 2.0;
        lines.push((Point::new(x, area.bottom), Point::new(x, area.top)));
    }
    let mut drawings = Vec::new();
    if has_ruler && let Some(length) = division.ruler_cut() {
        let ruler = heading::ruler(context, context.scale(division.share()), length);
        let (start, end) = &mut lines[0];
        let drawing = ruler.drawing.moved(Point::new(0.0, -ruler.size.h / 2.0));
        drawings.push(Placed::new(drawing, *start).turned(division.down == 1));
        *start = start.toward(*end, ((ruler.size.w + CUT_GUTTER / 2.0) / length).min(1.0));
    }
    drawings.push(cut_lines(lines));
    drawings
}

pub fn cut_lines(lines: Vec<(Point, Point)>) -> Placed {
    let stroke = Stroke::new(Stroke::THINNEST, CUT_GREY).dashed(2.0, 1.5);
    let lines = Item::Stroke(Path::of_lines(lines), stroke);
    Placed::new(
        Drawing::on(PrintLayer::Cut, "cut-lines", [lines]),
        Point::ZERO,
    )
}
