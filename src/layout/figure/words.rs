//! Sharing a cell between its signs and its words, and fitting the words.

use super::surface::Surface;
use crate::{
    content::{Look, Mark, is_short},
    geom::{Point, SQRT_3},
    hex::Orientation,
    layout,
    text::{self, Run, Style},
};

/// From baseline to baseline, in ems.
const LEADING: f64 = 1.08;
/// The largest em, in cells: of words alone, of words under an address, and of words under a sign.
const LARGEST_ALONE: f64 = 0.38;
const LARGEST_UNDER_ADDRESS: f64 = 0.28;
const LARGEST_UNDER_SIGN: f64 = 0.16;
/// How far below the centre top-aligned words may reach, in cells.
const LOWEST: f64 = 0.47;
/// No more lines are tried in one cell.
const MAX_LINES: usize = 12;
/// How wide a line may grow, in cells, where words do not fit in their cell: from corner to corner of a
/// flat cell, which keeps it clear of the neighbours' addresses.
const OVERFLOW: f64 = 1.15;

/// Where the signs and the words of one look stand. Lengths are in cells, down from the centre.
pub struct Contents {
    /// The middle of the row of signs, and the height that it may take.
    pub signs_middle: f64,
    pub signs_height: f64,
    /// The lines of text, about the cell's centre and in millimetres.
    pub lines: Vec<Run>,
    /// Whether the words stand inside the mark.
    pub is_held: bool,
}

impl Contents {
    fn of_signs(signs_middle: f64, signs_height: f64) -> Self {
        Self {
            signs_middle,
            signs_height,
            lines: Vec::new(),
            is_held: false,
        }
    }

    /// Contents whose name, if any, finds its own room. The signs stay in the middle, where roads lead.
    fn of_place(surface: &Surface<'_>) -> Self {
        match surface.figure.shows_addresses {
            true => Self::of_signs(0.01, 0.5),
            false => Self::of_signs(-0.04, 0.56),
        }
    }

    /// Contents without words: the signs get all of the cell that its address leaves.
    fn whole(surface: &Surface<'_>) -> Self {
        if surface.figure.shows_addresses {
            Self::of_signs(0.1, 0.58)
        } else {
            Self::of_signs(0.0, 0.68)
        }
    }
}

/// A cell shared out between signs and words, before the words are set.
struct Plan {
    contents: Contents,
    room: Room,
    /// The largest em that fits in the room, in millimetres.
    max: f64,
}

/// The room for words in a cell. Lengths are in cells, down from the centre.
#[derive(Clone, Copy)]
struct Room {
    top: f64,
    bottom: f64,
    /// Whether the words are aligned to the top, rather than centred.
    is_hung: bool,
    largest: f64,
    /// The radius of a circle that the words must stay inside.
    circle: Option<f64>,
}

/// Arranges the contents of each look. `top` is how far upwards they may reach, in cells.
pub fn arrange(surface: &Surface<'_>, top: f64) -> Vec<Contents> {
    let mut is_used = vec![false; surface.looks.len()];
    for (_, number) in surface.cells() {
        is_used[number] = true;
    }
    let mut plans = Vec::new();
    for (look, is_used) in surface.looks.iter().zip(is_used) {
        plans.push(if is_used && surface.free_name(look).is_none() {
            share(surface, look, top)
        } else {
            None
        });
    }
    let name_size = name_size(surface, &plans);
    let contents = |(look, plan): (&Look, Option<Plan>)| match (&look.text, plan) {
        (Some(text), Some(plan)) => Contents {
            lines: lines(surface, text, look.text_size, &plan, name_size),
            ..plan.contents
        },
        _ if surface.free_name(look).is_some() => Contents::of_place(surface),
        _ if surface.figure.is_map && surface.figure.shows_addresses && look.has_place() => {
            Contents::of_place(surface)
        }
        _ => Contents::whole(surface),
    };
    surface.looks.iter().zip(plans).map(contents).collect()
}

/// The em that a board's names share: the largest that fits them all, unless one would make all tiny.
fn name_size(surface: &Surface<'_>, plans: &[Option<Plan>]) -> f64 {
    let flats = surface.measure.free;
    let is_name = |look: &Look| {
        look.text_size.is_none() && look.text.as_deref().is_some_and(|text| !is_short(text))
    };
    let looks = surface.looks.iter().zip(plans);
    let names = looks.filter(|(look, _)| is_name(look));
    let sizes = names.filter_map(|(_, plan)| Some(plan.as_ref()?.max));
    let fitting = sizes.reduce(f64::min).unwrap_or(0.0);
    fitting.max((0.12 * flats).max(surface.comfortable_em()))
}

/// The text set in its room, as near to the size that was `asked` for, or is usual, as fits.
fn lines(
    surface: &Surface<'_>,
    text: &str,
    asked: Option<f64>,
    plan: &Plan,
    name_size: f64,
) -> Vec<Run> {
    let Plan { room, mut max, .. } = *plan;
    let asked = asked.or(surface.figure.lettering.size);
    if asked.is_some() {
        let unlimited = Room {
            largest: 1.0,
            ..room
        };
        max = largest(surface, text, unlimited);
    }
    let size = asked.unwrap_or(if is_short(text) { max } else { name_size });
    let set_at = |size: f64| set(surface, text, room, size);
    // Words that fit at one size may not break well at a smaller one.
    let near = (0..10).map(|step| size.min(max) * (1.0 + 0.02 * f64::from(step)));
    let mut sizes = near.filter(|&near| near <= max).chain([max]);
    sizes.find_map(set_at).unwrap_or_else(|| {
        let flats = surface.measure.free;
        let lines = overflowing(surface, text, size);
        // Lines that would hang into the next cell shrink, while they can be read.
        let fitting = (room.bottom - room.top) * flats / height(lines.len().max(1));
        let size = asked.unwrap_or(size.min(fitting.max(Style::READABLE)));
        stack_in(overflowing(surface, text, size), room, flats, size)
    })
}

/// The text in lines that may be wider than its cell. No word is broken.
fn overflowing(surface: &Surface<'_>, text: &str, size: f64) -> Vec<Run> {
    let typesetter = &surface.context.typesetter;
    let style = Style::bold(size);
    let words = paragraphs(text).flat_map(text::words);
    let longest = layout::greatest(words.map(|word| typesetter.line(word, style).width()));
    typesetter.wrap(
        text,
        style,
        (OVERFLOW * surface.measure.free).max(longest + 1e-6),
    )
}

/// How a look's signs and words share a cell. `None` if the look has no words, or no room for them.
fn share(surface: &Surface<'_>, look: &Look, top: f64) -> Option<Plan> {
    let text = look.text.as_deref()?;
    let plan = |contents: Contents, room: Room| Plan {
        contents,
        room,
        max: largest(surface, text, room),
    };
    let mut whole = Contents::whole(surface);
    let is_holder =
        matches!(look.mark, Some(Mark::Ring | Mark::Light | Mark::Dark)) && !look.is_small;
    if is_holder && is_short(text) && look.symbols().is_empty() && look.disc.is_none() {
        let radius = 0.4 * whole.signs_height;
        let room = Room {
            top: whole.signs_middle - radius,
            bottom: whole.signs_middle + radius,
            is_hung: false,
            largest: LARGEST_ALONE,
            circle: Some(radius),
        };
        whole.is_held = true;
        return Some(plan(whole, room));
    }
    if !look.has_signs() {
        return Some(plan(whole, room_without_signs(surface, text, top)));
    }
    // Longer words push the signs up and make them smaller.
    let top = top.max(-0.42);
    let flats = surface.measure.free;
    let split_at = |split: f64| {
        let room = Room {
            top: split,
            bottom: LOWEST,
            is_hung: true,
            largest: LARGEST_UNDER_SIGN
                .max(surface.comfortable_em() / flats)
                .min(0.24),
            circle: None,
        };
        let signs = Contents::of_signs((top + split - 0.02) / 2.0, split - top - 0.03);
        plan(signs, room)
    };
    let splits = [0.2, 0.08, -0.04, -0.14].into_iter();
    let plans = splits.filter(|split| split - top > 0.17).map(split_at);
    let wanted = (0.13 * flats).max(surface.context.min_em());
    layout::best(plans, |plan: &Plan| plan.max.min(wanted))
}

/// The middle of the cell, or all that lies under its address if that lets the text be much larger.
fn room_without_signs(surface: &Surface<'_>, text: &str, top: f64) -> Room {
    let mut middle = Room {
        top,
        bottom: -top,
        is_hung: false,
        largest: LARGEST_ALONE,
        circle: None,
    };
    if !surface.figure.shows_addresses {
        return middle;
    }
    middle.largest = LARGEST_UNDER_ADDRESS;
    let lower = Room {
        bottom: LOWEST,
        is_hung: true,
        ..middle
    };
    let is_cramped = largest(surface, text, middle) < 0.7 * largest(surface, text, lower);
    if is_cramped { lower } else { middle }
}

/// The largest em at which the text fits in `room`, in millimetres.
fn largest(surface: &Surface<'_>, text: &str, room: Room) -> f64 {
    const STEPS: u32 = 128;
    let max = room.largest * surface.measure.free;
    let size = |steps: u32| max * f64::from(steps) / f64::from(STEPS);
    let largest_in = |lines: usize| {
        let fits = |steps: u32| {
            set(surface, text, room, size(steps)).is_some_and(|runs| runs.len() <= lines)
        };
        if fits(STEPS) {
            return size(STEPS);
        }
        size(layout::largest(1, STEPS - 1, fits).unwrap_or(1))
    };
    // Typed line breaks are the only ones, as long as that leaves the text readable.
    if text.contains('\n') {
        let as_typed = largest_in(text.lines().count());
        if as_typed >= Style::READABLE {
            return as_typed;
        }
    }
    largest_in(usize::MAX)
}

fn paragraphs(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty())
}

/// The text in as few lines of this `size` as fit, broken where it was typed and between words.
fn set(surface: &Surface<'_>, text: &str, room: Room, size: f64) -> Option<Vec<Run>> {
    let flats = surface.measure.free;
    let em = size / flats;
    let typesetter = &surface.context.typesetter;
    let run = |line: &str| typesetter.line(line.trim(), Style::bold(size));
    for count in paragraphs(text).count().max(1)..=MAX_LINES {
        let has_room = height(count) * em <= room.bottom - room.top;
        if !has_room {
            break;
        }
        let fits = |line: &str, index: usize| {
            let top = first_top(room, count, em) + index as f64 * LEADING * em;
            let half_at = |y: f64| half_width(surface, room, y);
            let half = half_at(top + 0.1 * em).min(half_at(top + 0.9 * em));
            // A line by itself keeps further from the cell's sides.
            let half = if count == 1 { half.min(0.39) } else { half };
            run(line).width() <= 2.0 * flats * half
        };
        if let Some(lines) = broken(text, count, fits) {
            let runs = lines.iter().map(|line| run(line)).collect();
            return Some(stack_in(runs, room, flats, size));
        }
    }
    None
}

/// Breaks `text` greedily into exactly `count` lines. `fits(words, index)` tests one line.
fn broken(text: &str, count: usize, fits: impl Fn(&str, usize) -> bool) -> Option<Vec<String>> {
    let mut lines: Vec<String> = Vec::new();
    let paragraphs = Vec::from_iter(paragraphs(text).map(text::words));
    let mut words_left: usize = paragraphs.iter().map(Vec::len).sum();
    for words in paragraphs {
        for (index, word) in words.into_iter().enumerate() {
            // Each remaining line needs at least one word.
            let may_join = index > 0 && words_left > count - lines.len();
            words_left -= 1;
            if may_join {
                let last = lines.len() - 1;
                let longer = format!("{}{word}", lines[last]);
                if fits(&longer, last) {
                    lines[last] = longer;
                    continue;
                }
            }
            if lines.len() == count || !fits(word, lines.len()) {
                return None;
            }
            lines.push(word.to_owned());
        }
    }
    (lines.len() == count).then_some(lines)
}

/// Half the width of `room` at the height `y`, in cells.
fn half_width(surface: &Surface<'_>, room: Room, y: f64) -> f64 {
    if let Some(radius) = room.circle {
        let off_middle = y - (room.top + room.bottom) / 2.0;
        return (radius * radius - off_middle.powi(2)).max(0.0).sqrt();
    }
    match surface.lattice.orientation {
        Orientation::Flat => (0.9 - y.abs()) / SQRT_3 - 0.03,
        Orientation::Pointy => (0.9 - y.abs() * SQRT_3).min(0.42),
    }
}

/// The height of `count` lines, in ems.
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

/// `lines` of this `size`, in their `room`.
fn stack_in(lines: Vec<Run>, room: Room, flats: f64, size: f64) -> Vec<Run> {
    let top = first_top(room, lines.len().max(1), size / flats) * flats;
    stack(lines, top + 0.5 * size, size)
}

/// Centred `lines` of this `size`, one under another. `middle` is that of the first.
pub fn stack(lines: Vec<Run>, mut middle: f64, size: f64) -> Vec<Run> {
    let mut above = f64::MIN;
    let place = |line: Run| {
        let line = line.centred(Point::new(0.0, middle));
        // A descender must not meet the accent below it.
        let down = (above + 0.01 * size - line.ink().top).max(0.0);
        let line = line.centred(Point::new(0.0, middle + down));
        middle = middle + down + LEADING * size;
        above = line.ink().bottom;
        line
    };
    lines.into_iter().map(place).collect()
}
