//! What stands in cells: marks, symbols, discs, crowns and crosses, and the words that go with them.

use super::{fills, marks, surface::Surface, symbols, words::Contents};
use crate::{
    book::{Look, Mark},
    geom::{Color, Path, Point},
    page::{Item, Stroke},
    text::{Run, Style},
};

const INK: Color = Color::grey(30);

/// One thing in a cell's row of signs: its centre, and the side of the square that it may take.
type Slot = (Point, f64);

/// The places of a look's symbols, then of its mark and its disc. They are about the cell's centre.
fn slots(surface: &Surface<'_>, look: &Look, contents: &Contents) -> Vec<Slot> {
    let count =
        look.symbols().len() + usize::from(look.mark.is_some()) + usize::from(look.disc.is_some());
    let (flats, (middle, height)) = (surface.measure.free, contents.signs);
    let slot = |x: f64, y: f64, side: f64| (Point::new(x, y) * flats, side * flats);
    if count == 2 && look.disc.is_some() && height > 0.6 {
        return vec![slot(0.0, -0.21, 0.44), slot(0.0, 0.23, 0.42)];
    }
    let side = height.min(0.84 / count.max(1) as f64);
    (0..count)
        .map(|index| {
            slot(
                (index as f64 - (count - 1) as f64 / 2.0) * side,
                middle,
                side,
            )
        })
        .collect()
}

fn signs(surface: &Surface<'_>, number: usize, contents: &Contents, is_hatched: bool) -> Vec<Item> {
    let (look, flats) = (&surface.looks[number], surface.measure.cell);
    let is_busy = is_hatched || surface.shows_picture(number);
    let ground = if surface.shows_picture(number) {
        Color::WHITE
    } else {
        surface.ground(number)
    };
    let (color, slots) = (
        surface.ink(look.color, INK, ground, Color::FOR_LINES),
        slots(surface, look, contents),
    );
    let mut items = Vec::new();
    for (symbol, &(centre, side)) in look.symbols().iter().zip(&slots) {
        items.extend(symbols::draw(*symbol, centre, side, color, ground, is_busy));
    }
    if let Some((mark, &(centre, side))) = look.mark.zip(slots.get(look.symbols().len())) {
        let is_alone = slots.len() == 1 && look.text.is_none() && !surface.figure.shows_addresses;
        let radius = match (mark.as_piece(), is_alone) {
            _ if look.is_small => 0.105 * flats,
            (Some(_), true) => 0.32 * flats,
            (None, true) => 0.23 * flats,
            _ if contents.is_held => 0.5 * side,
            (Some(_), false) => (0.46 * side).min(0.25 * flats),
            (None, false) => (0.46 * side).min(0.2 * flats),
        };
        let centre = if look.is_small && look.text.is_none() {
            Point::ZERO
        } else {
            centre
        };
        let own = look.color.map(|color| surface.context.palette.ink(color));
        items.extend((is_busy && mark.as_piece().is_none()).then(|| {
            Item::Fill(
                Path::circle(centre, if mark == Mark::Dot { 0.7 } else { 1.08 } * radius),
                ground,
            )
        }));
        items.extend(marks::draw(
            mark,
            centre,
            radius,
            if mark.as_piece().is_some() {
                own
            } else {
                Some(color)
            },
        ));
    }
    if let Some(&(centre, side)) = slots.last().filter(|_| look.disc.is_some()) {
        let disc = Path::circle(centre, disc_radius(side, flats));
        items.extend([
            Item::Fill(disc.clone(), Color::WHITE),
            Item::Stroke(disc, Stroke::printable(0.012 * flats, INK)),
        ]);
    }
    let crown = match look.mark {
        _ if !look.has_crown => None,
        None if slots.is_empty() => Some((
            Point::new(0.0, contents.signs.0 * flats),
            0.22_f64.min(0.45 * contents.signs.1),
        )),
        _ if look.is_small && look.text.is_none() => Some((
            Point::new(
                0.0,
                if surface.figure.shows_addresses {
                    0.27
                } else {
                    -0.26
                } * flats,
            ),
            0.125,
        )),
        // A piece stands on it.
        _ => None,
    };
    items.extend(crown.into_iter().flat_map(|(centre, share)| {
        marks::draw(
            Mark::Crown,
            centre,
            share * flats,
            Some(INK.legible_on(&[ground], Color::FOR_LINES)),
        )
    }));
    if look.is_struck {
        let (centre, reach) = slots
            .first()
            .map_or((Point::ZERO, 0.22 * flats), |&(centre, side)| {
                (centre, (0.3 * flats).min(0.45 * side))
            });
        items.push(Item::Stroke(
            marks::cross(centre, reach),
            Stroke::printable(0.055 * flats, Color::BLACK),
        ));
    }
    items
}

fn disc_radius(side: f64, flats: f64) -> f64 {
    (0.48 * side).min(0.26 * flats)
}

/// The words of one look, about the cell's centre.
fn words(surface: &Surface<'_>, number: usize, contents: &Contents) -> Vec<Run> {
    let look = &surface.looks[number];
    let piece = look
        .mark
        .and_then(Mark::as_piece)
        .filter(|_| contents.is_held);
    let body = piece.map(|(is_dark, _)| {
        marks::body(
            is_dark,
            look.color.map(|color| surface.context.palette.ink(color)),
        )
        .over(Color::WHITE)
    });
    let (own, ground) = if let Some(body) = body {
        (None, body)
    } else {
        (look.color, surface.ground(number))
    };
    let color = surface.ink(own, Color::BLACK, ground, Color::FOR_WORDS);
    let inked = |mut run: Run, color: Color, is_own: bool| {
        (run.color, run.has_own_color) = (color, is_own);
        run
    };
    let mut runs: Vec<Run> = contents
        .lines
        .iter()
        .map(|line| inked(line.clone(), color, own.is_some()))
        .collect();
    if let Some((text, &(centre, side))) = look
        .disc
        .as_ref()
        .zip(slots(surface, look, contents).last())
    {
        let radius = disc_radius(side, surface.measure.cell);
        let line = surface
            .context
            .typesetter
            .line(text, Style::bold(1.2 * radius))
            .within(1.4 * radius)
            .centred(centre);
        // The disc is white whatever the cell's colours are.
        let own = look
            .color
            .filter(|_| look.symbols().is_empty())
            .map(|color| surface.context.palette.ink(color));
        let mut line = inked(
            line,
            own.unwrap_or(Color::BLACK)
                .legible_on(&[Color::WHITE], Color::FOR_WORDS),
            false,
        );
        line.halo = Some(Color::WHITE);
        runs.push(line);
    }
    runs
}

/// The signs and the words of every cell.
pub fn draw(surface: &Surface<'_>, contents: &[Contents]) -> (Vec<Item>, Vec<Run>) {
    let patterns = fills::patterns(surface);
    // Looks that differ only in their words share their signs.
    let kind = |number: usize| {
        let (look, own) = (&surface.looks[number], &contents[number]);
        let flags = [
            look.is_small,
            look.has_crown,
            look.is_struck,
            look.disc.is_some(),
            look.text.is_some(),
            own.is_held,
            surface.shows_picture(number),
        ];
        let has_any = look.mark.is_some()
            || look.has_crown
            || look.is_struck
            || look.disc.is_some()
            || !look.symbols().is_empty();
        has_any.then(|| {
            (
                look.mark,
                look.symbols(),
                look.color,
                look.fill,
                flags,
                own.signs.1.to_bits(),
            )
        })
    };
    let items = fills::stamped(surface, kind, |number| {
        signs(
            surface,
            number,
            &contents[number],
            patterns[number].is_some(),
        )
    });
    let mut set: Vec<Option<Vec<Run>>> = vec![None; surface.looks.len()];
    let mut runs = Vec::new();
    for (cell, number) in surface.cells() {
        for mut run in set[number]
            .get_or_insert_with(|| words(surface, number, &contents[number]))
            .iter()
            .cloned()
        {
            run.origin = run.origin + surface.lattice.centre(cell);
            runs.push(run);
        }
    }
    (items, runs)
}
