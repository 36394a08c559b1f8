//! What stands in cells: marks, symbols, discs, crowns and crosses, and the words with them.

use super::{fills, marks, surface::Surface, symbols, terrain, words::Contents};
use crate::{
    content::{Look, Mark},
    geom::{Color, Path, Point, Rect},
    page::{Item, Stroke},
    text::{Run, Style},
};

const INK: Color = Color::grey(30);

/// The square that one thing in a cell's row of signs may take, about the cell's centre.
#[derive(Clone, Copy)]
struct Slot {
    centre: Point,
    side: f64,
}

/// The places of a look's symbols, then of its mark and its disc.
fn slots(surface: &Surface<'_>, look: &Look, contents: &Contents) -> Vec<Slot> {
    /// The maximum width of the row of signs, in cells.
    const ROW_WIDTH: f64 = 0.84;
    let count =
        look.symbols().len() + usize::from(look.mark.is_some()) + usize::from(look.disc.is_some());
    let slot = |x: f64, y: f64, side: f64| Slot {
        centre: Point::new(x, y) * surface.measure.free,
        side: side * surface.measure.free,
    };
    // With the whole cell to themselves, a sign and a disc stand one above the other.
    if count == 2 && look.disc.is_some() && contents.signs_height > 0.6 {
        return vec![slot(0.0, -0.21, 0.44), slot(0.0, 0.23, 0.42)];
    }
    let side = contents.signs_height.min(ROW_WIDTH / count.max(1) as f64);
    let x = |index: usize| (index as f64 - (count - 1) as f64 / 2.0) * side;
    (0..count)
        .map(|index| slot(x(index), contents.signs_middle, side))
        .collect()
}

/// The signs of one look, about the cell's centre.
fn signs(surface: &Surface<'_>, number: usize, contents: &Contents) -> Vec<Item> {
    let look = &surface.looks[number];
    let flats = surface.measure.cell;
    let is_busy = surface.is_busy(number);
    let ground = surface.ground_of_signs(number);
    let color = surface.ink(look.color, INK, ground, Color::FOR_LINES);
    let slots = slots(surface, look, contents);
    let mut items = Vec::new();
    for (&symbol, &Slot { centre, side }) in look.symbols().iter().zip(&slots) {
        items.extend(match (surface.figure.is_map, symbol.is_place()) {
            (false, _) => symbols::draw(symbol, centre, side, color, ground, is_busy),
            (true, false) => terrain::sign(surface, number, symbol, centre, side),
            // A place is black and white with a rim, so that it is found first and lines pass under it.
            (true, true) => {
                let ink = surface.printed(look.color).unwrap_or(Color::BLACK);
                let body = if ink.contrast(Color::WHITE) < Color::FOR_LINES {
                    ground
                } else {
                    Color::WHITE
                };
                symbols::draw(symbol, centre, side, ink, body, true)
            }
        });
    }
    if let Some(mark) = look.mark {
        let slot = slots[look.symbols().len()];
        let radius = mark_radius(surface, look, contents, &slots);
        let is_centred = look.is_small && look.text.is_none();
        let centre = if is_centred { Point::ZERO } else { slot.centre };
        if mark.as_piece().is_some() {
            let chosen = surface.printed(look.color);
            items.extend(marks::draw(mark, centre, radius, chosen));
        } else {
            if is_busy {
                let clearing = radius * if mark == Mark::Dot { 0.7 } else { 1.08 };
                items.push(Item::Fill(Path::circle(centre, clearing), ground));
            }
            items.extend(marks::draw(mark, centre, radius, Some(color)));
        }
    }
    if look.has_crown {
        items.extend(crown(surface, look, contents, &slots, ground));
    }
    if look.is_struck && look.disc.is_none() {
        items.push(strike(&slots, flats));
    }
    items
}

/// The bounds of a look's signs, about the cell's centre.
pub fn bounds(surface: &Surface<'_>, look: &Look, contents: &Contents) -> Rect {
    let slots = slots(surface, look, contents);
    let square = |centre: Point, radius: f64| Rect::around([centre]).grown(radius);
    let of_slot = |(index, slot): (usize, &Slot)| match look.mark {
        Some(mark) if index == look.symbols().len() => {
            let ink = marks::draw(
                mark,
                slot.centre,
                mark_radius(surface, look, contents, &slots),
                None,
            );
            Rect::of_all(ink.iter().map(Item::ink))
        }
        _ => square(slot.centre, 0.48 * slot.side),
    };
    let others = (look.has_crown || look.is_struck)
        .then(|| square(Point::ZERO, 0.26 * surface.measure.cell));
    Rect::of_all(slots.iter().enumerate().map(of_slot).chain(others))
}

/// The disc of one look, about the cell's centre, and any cross over it.
fn disc(surface: &Surface<'_>, number: usize, contents: &Contents) -> Vec<Item> {
    let look = &surface.looks[number];
    let flats = surface.measure.cell;
    let slots = slots(surface, look, contents);
    let slot = slots[slots.len() - 1];
    let circle = Path::circle(slot.centre, disc_radius(slot.side, flats));
    let rim = Stroke::printable(0.012 * flats, INK);
    let mut items = marks::outlined(circle, Color::WHITE, rim);
    items.extend(look.is_struck.then(|| strike(&slots, flats)));
    items
}

/// A cross over a cell's first sign, or else in its middle.
fn strike(slots: &[Slot], flats: f64) -> Item {
    let cross = match slots.first() {
        Some(slot) => marks::cross(slot.centre, (0.3 * flats).min(0.45 * slot.side)),
        None => marks::cross(Point::ZERO, 0.22 * flats),
    };
    Item::Stroke(cross, Stroke::printable(0.055 * flats, Color::BLACK))
}

/// A mark's radius. A piece is larger than other marks, and any mark is larger if alone in its cell.
fn mark_radius(surface: &Surface<'_>, look: &Look, contents: &Contents, slots: &[Slot]) -> f64 {
    let flats = surface.measure.cell;
    let side = slots[look.symbols().len()].side;
    let is_piece = look.is_piece();
    if look.is_small {
        0.105 * flats
    } else if slots.len() == 1 && look.text.is_none() && !surface.figure.shows_addresses {
        flats * if is_piece { 0.32 } else { 0.23 }
    } else if contents.is_held {
        0.5 * side
    } else {
        (0.46 * side).min(flats * if is_piece { 0.25 } else { 0.2 })
    }
}

/// Draws a crown where signs would stand, or beside a small mark. Any other sign hides the crown.
fn crown(
    surface: &Surface<'_>,
    look: &Look,
    contents: &Contents,
    slots: &[Slot],
    ground: Color,
) -> Vec<Item> {
    let flats = surface.measure.cell;
    let ink = Some(INK.legible_on(&[ground], Color::FOR_LINES));
    let crown_at = |y: f64, radius: f64| {
        marks::draw(Mark::Crown, Point::new(0.0, y * flats), radius * flats, ink)
    };
    if slots.is_empty() {
        let radius = (0.45 * contents.signs_height).min(0.22);
        crown_at(contents.signs_middle, radius)
    } else if look.is_small && look.text.is_none() {
        let is_top_taken = surface.figure.shows_addresses;
        crown_at(if is_top_taken { 0.27 } else { -0.26 }, 0.125)
    } else {
        Vec::new()
    }
}

fn disc_radius(side: f64, flats: f64) -> f64 {
    (0.48 * side).min(0.26 * flats)
}

/// The words of one look, about the cell's centre.
fn words(surface: &Surface<'_>, number: usize, contents: &Contents) -> Vec<Run> {
    let look = &surface.looks[number];
    let mut chosen = look.color;
    let mut ground = surface.ground(number);
    // Words inside a piece stand on its body, which takes the look's colour.
    if contents.is_held
        && let Some((is_dark, _)) = look.mark.and_then(Mark::as_piece)
    {
        ground = marks::body(is_dark, surface.printed(look.color)).over(Color::WHITE);
        chosen = None;
    }
    let mut runs = contents.lines.clone();
    for run in &mut runs {
        run.color = surface.ink(chosen, Color::BLACK, ground, Color::FOR_WORDS);
        run.has_own_color = chosen.is_some();
    }
    runs.extend(disc_words(surface, look, contents));
    runs
}

/// The words on a look's disc, which is white whatever the cell's colours are.
fn disc_words(surface: &Surface<'_>, look: &Look, contents: &Contents) -> Option<Run> {
    let text = look.disc.as_deref()?;
    let slot = slots(surface, look, contents).pop()?;
    let radius = disc_radius(slot.side, surface.measure.cell);
    let ink = match surface.printed(look.color) {
        Some(color) if look.symbols().is_empty() => color,
        _ => Color::BLACK,
    };
    let style = Style::bold(1.2 * radius);
    let mut run = surface.context.typesetter.line(text, style);
    run.color = ink.legible_on(&[Color::WHITE], Color::FOR_WORDS);
    run.halo = Some(Color::WHITE);
    Some(run.within(1.4 * radius).centred(slot.centre))
}

/// What stands in all the cells of a figure: the marks, the discs and the words. Discs are painted over arrows
/// and walls, so that their numbers can be read.
pub fn draw(surface: &Surface<'_>, contents: &[Contents]) -> (Vec<Item>, Vec<Item>, Vec<Item>) {
    // Looks that differ only in their words share their signs.
    let kind = |number: usize| {
        let look = &surface.looks[number];
        if !look.has_signs() && !look.is_struck {
            return None;
        }
        let flags = [
            look.is_small,
            look.has_crown,
            look.is_struck,
            look.disc.is_some(),
            look.text.is_some(),
            contents[number].is_held,
            surface.shows_picture(number),
        ];
        let height = contents[number].signs_height.to_bits();
        let colors = (
            look.color,
            look.fill,
            contents[number].signs_middle.to_bits(),
        );
        Some((look.mark, look.symbols(), colors, flags, height))
    };
    let with_disc = |number: usize| {
        surface.looks[number]
            .disc
            .as_ref()
            .and_then(|_| kind(number))
    };
    let discs = fills::stamped(surface, with_disc, |number| {
        disc(surface, number, &contents[number])
    });
    let marks = fills::stamped(surface, kind, |number| {
        signs(surface, number, &contents[number])
    });
    let mut words_of_look: Vec<Option<Box<[Run]>>> = vec![None; surface.looks.len()];
    let mut runs = Vec::new();
    for (cell, number) in surface.cells() {
        let set = || words(surface, number, &contents[number]).into();
        for mut run in words_of_look[number]
            .get_or_insert_with(set)
            .iter()
            .cloned()
        {
            run.origin = run.origin + surface.lattice.centre(cell);
            runs.push(Item::Text(run));
        }
    }
    (marks, discs, runs)
}
