//! Sharing a cell between its signs and its words, and fitting the words.

use super::surface::Surface;
use crate::{
    book::{Look, Mark},
    geom::{Point, SQRT_3},
    hex::Orientation,
    text::{self, Run, Style},
};

/// From baseline to baseline, in ems.
const LEADING: f64 = 1.08;
/// The largest em, in cells: of words alone, of words under an address, and of words under a sign.
const LARGEST: [f64; 3] = [0.38, 0.28, 0.16];
/// How wide words may grow, in cells, where they may leave their cell.
const OVERFLOW: f64 = 1.7;

/// Where the things of one look stand. Lengths are in cells, down from the centre.
#[derive(Clone, Default)]
pub struct Contents {
    /// The middle of the row of signs, and the height that it may take.
    pub signs: (f64, f64),
    /// Lines about the cell's centre, in millimetres.
    pub lines: Vec<Run>,
    /// The words stand inside the mark.
    pub is_held: bool,
}

/// Where words may stand.
#[derive(Clone, Copy)]
struct Room {
    top: f64,
    bottom: f64,
    /// They hang from the top, and do not stand in the middle.
    is_hung: bool,
    largest: f64,
    /// The radius of a circle that holds them.
    circle: Option<f64>,
}

fn has_signs(look: &Look) -> bool {
    look.mark.is_some() || look.has_crown || look.disc.is_some() || !look.symbols().is_empty()
}

/// A number or a letter or two, which is a sign and not a name.
fn is_short(text: &str) -> bool {
    text.chars().count() <= 2
        || (text.chars().count() <= 4 && text.starts_with(|c: char| c.is_ascii_digit()))
}

/// For each look. `top` is how far upwards a cell's contents may reach.
pub fn arrange(surface: &Surface<'_>, top: f64) -> Vec<Contents> {
    let mut is_used = vec![false; surface.looks.len()];
    surface
        .cells()
        .for_each(|(_, number)| is_used[number] = true);
    let (flats, lettering) = (surface.measure.free, surface.figure.lettering);
    let rooms: Vec<_> = surface
        .looks
        .iter()
        .zip(is_used)
        .map(|(look, is_used)| is_used.then(|| share(surface, look, top)))
        .collect();
    // A board's names have one size, unless that would make them all tiny for the sake of one.
    let names = surface.looks.iter().zip(&rooms).filter(|(look, _)| {
        look.text_size.is_none() && look.text.as_deref().is_some_and(|text| !is_short(text))
    });
    let fitting = names
        .filter_map(|(_, shared)| Some(shared.as_ref()?.1?.1))
        .reduce(f64::min)
        .unwrap_or(0.0);
    let usual = if lettering.may_overflow {
        (0.16 * flats).max(1.1 * Style::READABLE)
    } else {
        fitting.max((0.12 * flats).max(1.1 * Style::READABLE))
    };
    let contents = |(look, shared): (&Look, Option<Shared>)| {
        let Some((mut contents, words)) = shared else {
            return Contents::default();
        };
        if let (Some(text), Some((room, most))) = (&look.text, words) {
            let asked = look.text_size.or(lettering.size);
            let is_free = lettering.may_overflow && !is_short(text);
            let most = if asked.is_some() {
                largest(
                    surface,
                    text,
                    Room {
                        largest: 1.0,
                        ..room
                    },
                )
            } else {
                most
            };
            let size = asked.unwrap_or(if is_short(text) { most } else { usual });
            // Words that fit at one size may not break well at a smaller one.
            let near = (0..10)
                .map(|step| size.min(most) * (1.0 + 0.02 * f64::from(step)))
                .filter(|&near| near <= most)
                .chain([most]);
            let sizes: Vec<f64> = if is_free { vec![size] } else { near.collect() };
            contents.lines = match sizes
                .into_iter()
                .find_map(|size| set(surface, text, room, size))
            {
                Some(lines) => lines,
                None => stack(
                    surface
                        .context
                        .typesetter
                        .wrap(text, Style::bold(size), OVERFLOW * flats),
                    room,
                    flats,
                    size,
                ),
            };
        }
        contents
    };
    surface.looks.iter().zip(rooms).map(contents).collect()
}

/// The signs' place, the words' room, and the largest em that fits there.
type Shared = (Contents, Option<(Room, f64)>);

fn share(surface: &Surface<'_>, look: &Look, top: f64) -> Shared {
    let has_address = surface.figure.shows_addresses;
    let signs = |middle: f64, height: f64| Contents {
        signs: (middle, height),
        ..Contents::default()
    };
    let whole = if has_address {
        signs(0.1, 0.58)
    } else {
        signs(0.0, 0.68)
    };
    let Some(text) = look.text.as_deref() else {
        return (whole, None);
    };
    let fitted = |room: Room| Some((room, largest(surface, text, room)));
    let is_holder = look
        .mark
        .is_some_and(|mark| matches!(mark, Mark::Ring | Mark::Light | Mark::Dark))
        && !look.is_small;
    if is_holder && is_short(text) && look.symbols().is_empty() && look.disc.is_none() {
        let (middle, radius) = (whole.signs.0, 0.4 * whole.signs.1);
        let room = Room {
            top: middle - radius,
            bottom: middle + radius,
            is_hung: false,
            largest: LARGEST[0],
            circle: Some(radius),
        };
        return (
            Contents {
                is_held: true,
                ..whole
            },
            fitted(room),
        );
    }
    if !has_signs(look) {
        let room = Room {
            top,
            bottom: -top,
            is_hung: false,
            largest: LARGEST[usize::from(has_address)],
            circle: None,
        };
        let lower = Room {
            bottom: 0.47,
            is_hung: true,
            ..room
        };
        let is_better =
            has_address && largest(surface, text, room) < 0.7 * largest(surface, text, lower);
        return (whole, fitted(if is_better { lower } else { room }));
    }
    // Longer words push the signs up and make them smaller.
    let top = top.max(-0.42);
    let ways = [0.2, 0.08, -0.04, -0.14]
        .into_iter()
        .filter(|split| split - top > 0.17)
        .map(|split| {
            let room = Room {
                top: split,
                bottom: 0.47,
                is_hung: true,
                largest: LARGEST[2]
                    .max(1.1 * Style::READABLE / surface.measure.free)
                    .min(0.24),
                circle: None,
            };
            (
                signs((top + split - 0.02) / 2.0, split - top - 0.03),
                fitted(room),
            )
        });
    let wanted = (0.13 * surface.measure.free).max(Style::READABLE);
    let size = |way: &Shared| way.1.map_or(0.0, |(_, size)| size.min(wanted));
    crate::layout::best(
        ways.take(if surface.figure.lettering.may_overflow {
            1
        } else {
            4
        }),
        size,
    )
    .unwrap_or((whole, None))
}

fn largest(surface: &Surface<'_>, text: &str, room: Room) -> f64 {
    let most = room.largest * surface.measure.free;
    let size = |lines: usize| {
        let fits = |steps: u32| {
            set(surface, text, room, most * f64::from(steps) / 128.0)
                .is_some_and(|runs| runs.len() <= lines)
        };
        most * f64::from(if fits(128) {
            128
        } else {
            crate::layout::largest(1, 127, fits).unwrap_or(1)
        }) / 128.0
    };
    // Text that was typed on several lines keeps just those, while they can be read.
    let as_typed = text
        .contains('\n')
        .then(|| size(text.lines().count()))
        .filter(|&size| size >= Style::READABLE);
    as_typed.unwrap_or_else(|| size(usize::MAX))
}

/// The text in as few lines of this `size` as fit, broken where it was typed and between words.
fn set(surface: &Surface<'_>, text: &str, room: Room, size: f64) -> Option<Vec<Run>> {
    let (flats, line) = (surface.measure.free, |text: &str| {
        surface
            .context
            .typesetter
            .line(text.trim(), Style::bold(size))
    });
    let half_width = |y: f64| match (room.circle, surface.lattice.orientation) {
        (Some(radius), _) => (radius * radius - (y - (room.top + room.bottom) / 2.0).powi(2))
            .max(0.0)
            .sqrt(),
        (_, Orientation::Flat) => (0.9 - y.abs()) / SQRT_3 - 0.03,
        (_, Orientation::Pointy) => (0.9 - y.abs() * SQRT_3).min(0.42),
    };
    let (em, typed) = (
        size / flats,
        text.lines().filter(|line| !line.trim().is_empty()),
    );
    let counts = (typed.clone().count().max(1)..=12)
        .take_while(|&count| height(count) * em <= room.bottom - room.top);
    counts.into_iter().find_map(|count| {
        let width = |index: usize| {
            let top = first_top(room, count, em) + index as f64 * LEADING * em;
            2.0 * flats
                * half_width(top + 0.1 * em)
                    .min(half_width(top + 0.9 * em))
                    .min(0.39 + f64::from(count > 1))
        };
        let mut lines: Vec<String> = Vec::new();
        for (index, word) in typed
            .clone()
            .flat_map(|paragraph| text::words(paragraph.trim()).into_iter().enumerate())
        {
            let longer = lines
                .last()
                .filter(|_| index > 0)
                .map(|last| format!("{last}{word}"));
            match longer.filter(|longer| line(longer).width() <= width(lines.len() - 1)) {
                Some(longer) => *lines.last_mut()? = longer,
                None if lines.len() < count && line(word).width() <= width(lines.len()) => {
                    lines.push(word.to_owned())
                }
                None => return None,
            }
        }
        (lines.len() == count).then(|| {
            stack(
                lines.iter().map(|text| line(text)).collect(),
                room,
                flats,
                size,
            )
        })
    })
}

/// Of so many lines, in ems.
fn height(count: usize) -> f64 {
    1.0 + (count - 1) as f64 * LEADING
}

fn first_top(room: Room, count: usize, em: f64) -> f64 {
    if room.is_hung {
        room.top
    } else {
        (room.top + room.bottom - height(count) * em) / 2.0
    }
}

fn stack(lines: Vec<Run>, room: Room, flats: f64, size: f64) -> Vec<Run> {
    let mut middle = first_top(room, lines.len().max(1), size / flats) * flats + 0.5 * size;
    let mut above = f64::MIN;
    let place = |line: Run| {
        let line = line.centred(Point::new(0.0, middle));
        // A descender must not meet the accent below it.
        let down = (above + 0.01 * size - line.ink().top).max(0.0);
        let line = line.centred(Point::new(0.0, middle + down));
        (middle, above) = (middle + down + LEADING * size, line.ink().bottom);
        line
    };
    lines.into_iter().map(place).collect()
}
