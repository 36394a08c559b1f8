//! A note with a link, added to a finished page without moving anything on it.

use crate::{
    content::page_setup::PageSetup,
    geom::{Color, Point, Rect},
    layout::theme::{self, Scale},
    page::{Drawing, Item, Link, LinkTarget, Page, Placed},
    text::{Font, Typesetter, bundled_fallback},
};

/// The gap between the note and other ink, and the step between the positions that are tried.
const GAP: f64 = 1.5;
/// A wider gap at the note's ends, so that it does not seem to continue other words.
const SIDE_GAP: f64 = 4.0;
/// From one baseline to the next.
const LEADING: f64 = 3.6;
const MAX_LINES: usize = 4;

/// Puts `words` in the lowest free place inside the margins, on as few lines as will fit there.
/// `None` if the page has no such place.
pub fn add(page: &mut Page, setup: &PageSetup, words: &str, url: &str) -> Option<()> {
    let paper = page
        .trim
        .map_or(Rect::new(Point::ZERO, page.size), |trim| trim.rect);
    let room = setup.paper.printable(paper.size()).moved(paper.corner());
    let ground = setup.background.unwrap_or(Color::WHITE).over(Color::WHITE);
    let style = Scale::A4.style(theme::NOTE);
    let style = style.colored(Color::BLACK.legible_on(&[ground], Color::FOR_WORDS));
    let typesetter = Typesetter::new(Default::default(), Font::usual, &bundled_fallback);

    let mut taken = Vec::new();
    for part in &page.drawings {
        let groups = part.drawing.groups.iter();
        let inked = groups.filter(|group| group.name != "background");
        taken.extend(inked.map(|group| part.rect(group.ink()).grown(GAP)));
    }
    let placed = (1..=MAX_LINES).find_map(|count| {
        let lines = wrapped(words, count)
            .into_iter()
            .zip(0..)
            .map(|(line, row)| {
                let start = Point::new(0.0, f64::from(row) * LEADING);
                typesetter.line(line.trim(), style).starting(start)
            });
        let lines = Vec::from_iter(lines);
        let ink = Rect::of_all(lines.iter().map(|line| line.ink()));
        let at = lowest_free_place(ink, room, &taken)?;
        let mut drawing = Drawing::of("link", lines.into_iter().map(Item::Text));
        drawing.links.push(Link {
            rect: ink.grown(GAP),
            target: LinkTarget::Web(url.into()),
        });
        Some(Placed::new(drawing, at))
    })?;
    page.drawings.push(placed);
    Some(())
}

/// Wraps `words` to about `count` lines of similar length. A URL breaks only after a slash.
fn wrapped(words: &str, count: usize) -> Vec<String> {
    let mut pieces = Vec::from_iter(words.split_inclusive(' '));
    if count > 2 {
        pieces = Vec::from_iter(words.split_inclusive([' ', '/']));
    }
    let width = words.chars().count().div_ceil(count);
    let mut lines: Vec<String> = Vec::new();
    for piece in pieces {
        match lines.last_mut() {
            Some(line) if line.chars().count() + piece.chars().count() <= width + 2 => {
                *line += piece
            }
            _ => lines.push(piece.to_owned()),
        }
    }
    lines
}

/// How far to move `ink` so that it lies in `room` and meets nothing that is `taken`.
fn lowest_free_place(ink: Rect, room: Rect, taken: &[Rect]) -> Option<Point> {
    if !ink.size().fits(room.size()) {
        return None;
    }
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
    places.find(|at| taken.iter().all(|other| !other.meets(spaced.moved(*at))))
}
