//! A line with a link, added to a finished page without moving anything on it.

use crate::{
    book::page_setup::PageSetup,
    geom::{Color, Point, Rect},
    layout::theme::{self, Scale},
    page::{Drawing, Item, Link, LinkTarget, Page, Placed},
    text::{Typesetter, bundled_fallback},
};

/// Between the line and other ink, and between the places that are tried for it.
const GAP: f64 = 1.5;
/// More at its ends, so that it does not seem to go on with other words.
const SIDE_GAP: f64 = 4.0;
/// From the paper's edge to the baseline, if there is no room inside the margins.
const FROM_EDGE: f64 = 3.5;

/// Puts `words` in the lowest free place inside the margins, or else in the bottom margin.
pub fn add(page: &mut Page, setup: &PageSetup, words: &str, url: &str) {
    let paper = page
        .trim
        .map_or(Rect::new(Point::ZERO, page.size), |trim| trim.rect);
    let room = setup.paper.printable(paper.size()).moved(paper.corner());
    let ground = setup.background.unwrap_or(Color::WHITE).over(Color::WHITE);
    let style = Scale::A4.style(theme::NOTE);
    let style = style.colored(Color::BLACK.legible_on(&[ground], Color::FOR_WORDS));
    let typesetter = Typesetter::new(Default::default(), &bundled_fallback);
    let line = typesetter
        .line(words, style)
        .within(room.size().w)
        .starting(Point::ZERO);

    let mut taken = Vec::new();
    for part in &page.parts {
        let groups = part
            .drawing
            .groups
            .iter()
            .filter(|group| group.name != "background");
        taken.extend(groups.map(|group| part.rect(group.ink()).grown(GAP)));
    }
    let ink = line.ink();
    let steps = |length: f64| (0..=(length / GAP) as u32).map(|step| f64::from(step) * GAP);
    let baselines = steps(room.size().h - ink.size().h).map(|up| room.bottom - ink.bottom - up);
    let mut places = baselines.flat_map(|y| {
        steps(room.size().w - ink.size().w)
            .map(move |across| Point::new(room.right - ink.right - across, y))
    });
    let spaced = Rect {
        left: ink.left - SIDE_GAP,
        right: ink.right + SIDE_GAP,
        ..ink
    };
    let is_free = |at: &Point| taken.iter().all(|other| !other.meets(spaced.moved(*at)));
    let at = places
        .find(is_free)
        .unwrap_or(Point::new(room.left, paper.bottom - FROM_EDGE));
    let mut drawing = Drawing::of("link", [Item::Text(line)]);
    drawing.links.push(Link {
        rect: ink.grown(GAP),
        target: LinkTarget::Web(url.into()),
    });
    page.parts.push(Placed::new(drawing, at));
}
