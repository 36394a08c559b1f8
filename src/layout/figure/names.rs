//! Placing a map's names: greedy point-feature label placement. The most important name goes first. Each tries
//! positions round its sign, line breaks and sizes, and takes the cheapest that touches nothing.

use std::collections::HashMap;

use super::{obstacles::Obstacles, surface::Surface, words::stack};
use crate::{
    content::{Look, Symbol},
    geom::{Color, Point, Rect, Size},
    hex::Cell,
    layout::greatest,
    text::{self, Run, Style},
};

/// The usual em of a name, in cells.
const EM: f64 = 0.155;
/// The clear room round a name, in ems, to its sides and above and below. Names in a row need more to read as two.
const MARGIN: Size = Size::new(0.22, 0.07);
/// The further room between two names, in ems, so that one over the other do not read as one.
const APART: f64 = 0.22;
/// Once this many names have found no room, the map is hopeless, and the rest do not search.
const MAX_FAILURES: usize = 2_000;

/// Where a name may stand, as its direction from its sign, and what that costs.
const POSITIONS: [(f64, f64, f64); 16] = [
    (0.0, 1.0, 0.0),
    (0.35, 1.0, 0.3),
    (-0.35, 1.0, 0.3),
    (0.0, -1.0, 0.5),
    (0.35, -1.0, 0.7),
    (-0.35, -1.0, 0.7),
    (1.0, 0.0, 0.7),
    (-1.0, 0.0, 0.8),
    (0.7, 1.0, 0.8),
    (-0.7, 1.0, 0.8),
    (1.0, 0.5, 0.9),
    (-1.0, 0.5, 0.9),
    (1.0, -0.5, 1.0),
    (-1.0, -0.5, 1.0),
    (0.7, -1.0, 1.1),
    (-0.7, -1.0, 1.1),
];
/// How far it may stand off from the sign, in cells, and what that costs.
const DISTANCES: [(f64, f64); 4] = [(0.0, 0.0), (0.14, 1.0), (0.35, 3.5), (0.7, 8.0)];
// The other costs.
const FOR_EACH_LINE: f64 = 0.35;
/// For each cell's width by which a name is wider than its cell, or than a long word where cells are small.
const FOR_WIDTH: f64 = 2.0;
/// For shrinking to nothing; a tenth smaller costs a tenth of this.
const FOR_SHRINKING: f64 = 6.0;
const FOR_HIDING_ADDRESS: f64 = 1.6;
const FOR_LYING_ON_LINE: f64 = 0.9;
/// For seeming to belong to another cell.
const FOR_MISLEADING: f64 = 3.0;

pub struct Name<'a> {
    pub text: &'a str,
    pub cell: Cell,
    /// The bounds of the cell's signs about its centre; empty if it has none.
    pub signs: Rect,
    /// The em that the user asked for.
    pub size: Option<f64>,
    pub color: Color,
    pub has_own_color: bool,
    /// Names of a lower rank are placed first.
    pub rank: u8,
}

impl Name<'_> {
    pub const RANK_OF_PATH: u8 = 5;

    pub fn rank_of(look: &Look) -> u8 {
        let rank = |symbol: &Symbol| match symbol {
            Symbol::City => 0,
            Symbol::Town | Symbol::Castle => 1,
            _ => 2,
        };
        let of_others = if look.has_signs() { 3 } else { 4 };
        look.symbols().iter().map(rank).min().unwrap_or(of_others)
    }
}

/// What names keep away from.
pub struct Crowd {
    /// Signs, tags and words, which no name touches. Each name joins them.
    pub solid: Obstacles,
    pub lines: Obstacles,
    pub addresses: Obstacles,
}

/// A name broken into lines one way, at an em of 1 and about the middle of its bounds.
struct Shape {
    lines: Vec<Run>,
    size: Size,
}

#[derive(Clone, Copy)]
struct Candidate {
    cost: f64,
    shape: usize,
    em: f64,
    /// The name with its margin, about the cell's centre.
    rect: Rect,
}

/// Sets `names`, and adds each to what is solid in `crowd`.
pub fn place(surface: &Surface<'_>, mut names: Vec<Name<'_>>, crowd: &mut Crowd) -> Vec<Run> {
    names.sort_by_key(|name| name.rank);
    let mut shapes_of = HashMap::new();
    let mut failures = 0;
    let mut runs = Vec::new();
    for name in &names {
        let shapes = shapes_of
            .entry(name.text)
            .or_insert_with(|| shapes(surface, name.text));
        let centre = surface.lattice.centre(name.cell);
        let on_map = |it: Candidate| Candidate {
            rect: inside(it.rect.moved(centre), surface.frame),
            ..it
        };
        let mut first = None;
        let mut best: Option<Candidate> = None;
        for candidate in candidates(surface, name, shapes).map(on_map) {
            first.get_or_insert(candidate);
            if failures >= MAX_FAILURES {
                break;
            }
            let Candidate { mut cost, rect, .. } = candidate;
            if best.is_some_and(|best| best.cost <= cost) || crowd.solid.meets(rect) {
                continue;
            }
            cost += FOR_HIDING_ADDRESS * f64::from(crowd.addresses.meets(rect))
                + FOR_LYING_ON_LINE * f64::from(crowd.lines.meets(rect))
                + FOR_MISLEADING * f64::from(is_misleading(surface, name, rect));
            if best.is_none_or(|best| cost < best.cost) {
                best = Some(Candidate { cost, ..candidate });
            }
        }
        // A name with no room is printed all the same, and the proof warns of it.
        failures += usize::from(best.is_none());
        let Some(Candidate {
            shape, em, rect, ..
        }) = best.or(first)
        else {
            continue;
        };
        if best.is_some() {
            crowd.solid.add(rect.grown(APART * em));
        }
        for line in &shapes[shape].lines {
            let mut line = line.clone().sized(em);
            line.origin = rect.centre() + line.origin * em;
            (line.color, line.has_own_color) = (name.color, name.has_own_color);
            runs.push(line);
        }
    }
    runs
}

/// Whether a name at `rect` has its middle in another cell, when that has a name or a sign, or its own has no sign.
fn is_misleading(surface: &Surface<'_>, name: &Name<'_>, rect: Rect) -> bool {
    let cell = surface.cell_at(rect.centre());
    let look = surface.look(cell);
    cell != name.cell && (name.signs.is_empty() || look.has_signs() || look.text.is_some())
}

/// `rect`, moved as little as keeps it inside `frame`.
fn inside(rect: Rect, frame: Rect) -> Rect {
    let x = (frame.left - rect.left).max(0.0) + (frame.right - rect.right).min(0.0);
    let y = (frame.top - rect.top).max(0.0) + (frame.bottom - rect.bottom).min(0.0);
    rect.moved(Point::new(x, y))
}

/// Each way to set `name`, roughly the cheapest first.
fn candidates<'a>(
    surface: &Surface<'_>,
    name: &'a Name<'_>,
    shapes: &'a [Shape],
) -> impl Iterator<Item = Candidate> + 'a {
    let cell = surface.measure.free;
    let asked = name.size.or(surface.figure.lettering.size);
    let usual = asked.unwrap_or((EM * cell).max(surface.comfortable_em()));
    let min = asked.unwrap_or(Style::READABLE.max(surface.context.min_em()));
    let mut ems = vec![usual, (0.85 * usual).max(min), (0.7 * usual).max(min), min];
    ems.dedup();
    let mut settings = Vec::new();
    for em in ems {
        for (index, shape) in shapes.iter().enumerate() {
            let full = Size::new(shape.size.w + 2.0 * MARGIN.w, shape.size.h + 2.0 * MARGIN.h);
            // Only a map that is smaller than a name makes that smaller than `min`.
            let em = em.min(full.scaled_into(surface.frame.size()).w / full.w);
            let cost = FOR_SHRINKING * (1.0 - em / usual)
                + if em < min { 100.0 } else { 0.0 }
                + FOR_EACH_LINE * (shape.lines.len() - shapes[0].lines.len()) as f64
                + FOR_WIDTH * (shape.size.w * em / cell.max(6.0 * usual) - 0.9).max(0.0);
            let rect = Rect::centred(Point::ZERO, Size::new(full.w * em, full.h * em));
            settings.push(Candidate {
                cost,
                shape: index,
                em,
                rect,
            });
        }
    }
    settings.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    // A name with no sign stands in the middle of its cell.
    let middle = surface.middle();
    settings.into_iter().flat_map(move |setting| {
        let at = move |centre: Point, cost: f64| Candidate {
            cost: setting.cost + cost,
            rect: setting.rect.moved(centre),
            ..setting
        };
        let (own, signs) = (setting.rect.size(), name.signs);
        let (centre, reach, extra) = match signs.is_empty() {
            true => (middle, Size::new(0.2 * cell, 0.12 * cell), 0.2),
            false => (
                signs.centre(),
                Size::new(
                    (signs.size().w + own.w) / 2.0 + 1e-6,
                    (signs.size().h + own.h) / 2.0 + 1e-6,
                ),
                0.0,
            ),
        };
        let around = DISTANCES.into_iter().flat_map(move |(distance, far)| {
            let (across, down) = (reach.w + distance * cell, reach.h + distance * cell);
            POSITIONS.map(|(x, y, cost)| {
                at(
                    centre + Point::new(x * across, y * down),
                    cost + far + extra,
                )
            })
        });
        signs
            .is_empty()
            .then(|| at(middle, 0.0))
            .into_iter()
            .chain(around)
    })
}

/// `text` in the lines that were typed, and then in ever more. No word is broken, except after an underscore.
fn shapes(surface: &Surface<'_>, text: &str) -> Vec<Shape> {
    let set = |line: &str| {
        surface
            .context
            .typesetter
            .line(line.trim(), Style::bold(1.0))
    };
    let typed = Vec::from_iter(text.lines().filter(|line| !line.trim().is_empty()));
    let widest = greatest(typed.iter().map(|line| set(line).width()));
    let words = |line| {
        text::words(line)
            .into_iter()
            .flat_map(|it| it.split_inclusive('_'))
    };
    let mut shapes: Vec<Shape> = Vec::new();
    for share in [1.01, 0.68, 0.46, 0.3] {
        let mut lines: Vec<String> = Vec::new();
        for &line in &typed {
            let mut width = f64::INFINITY;
            for word in words(line) {
                let own = set(word).width();
                match lines.last_mut() {
                    Some(last)
                        if width.is_finite() && (share > 1.0 || width + own <= share * widest) =>
                    {
                        last.push_str(word)
                    }
                    _ => {
                        lines.push(word.to_owned());
                        width = 0.0;
                    }
                }
                // A space is about a quarter of an em.
                width += own + 0.25;
            }
        }
        if shapes.last().map_or(0, |it| it.lines.len()) < lines.len() {
            shapes.extend(stacked(lines.iter().map(|line| set(line))));
        }
    }
    shapes
}

fn stacked(lines: impl Iterator<Item = Run>) -> Option<Shape> {
    let inked = lines.filter(|it| !it.ink().is_empty());
    let mut lines = stack(inked.collect(), 0.0, 1.0);
    let ink = Rect::of_all(lines.iter().map(Run::ink));
    for line in &mut lines {
        line.origin = line.origin - ink.centre();
    }
    let size = ink.size();
    (!lines.is_empty()).then_some(Shape { lines, size })
}
