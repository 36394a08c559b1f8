//! A figure's edges, each stroked once, in a colour that shows on the cells beside it.

use std::collections::BTreeMap;

use super::{
    sides,
    surface::{STRIP, Surface},
};
use crate::{
    book::LineStyle,
    diagnostic::Diagnostic,
    geom::{Color, Path, Point},
    hex::{Cell, Edge},
    input::keys::LookKeys,
    page::{Item, Stroke},
    wording::say,
};

const INNER: Color = Color::grey(80);

/// The inner edges, the outer ones, and a warning if the user's colour vanishes.
pub fn draw(surface: &Surface<'_>) -> (Vec<Item>, Vec<Item>, Vec<Diagnostic>) {
    let (board, lines, measure, lattice) = (
        &surface.figure.board,
        &surface.figure.frame.lines,
        &surface.measure,
        surface.lattice,
    );
    let (own, side) = (
        lines.color.map(|color| surface.context.palette.ink(color)),
        measure.cell / crate::geom::SQRT_3,
    );
    let solid = Stroke::new(
        measure.line,
        own.unwrap_or(INNER.legible_on(&[surface.paper], Color::FOR_LINES)),
    );
    // A pattern repeats a whole number of times along an edge, so every corner looks the same.
    let inner = match lines.style {
        LineStyle::Solid => Some(solid),
        LineStyle::Dashed => {
            let period = side / (side / 2.5).round().clamp(2.0, 8.0);
            Some(solid.dashed(period / 2.0, period / 2.0))
        }
        LineStyle::Corners => Some(solid.dashed(0.36 * side, 0.64 * side)),
        LineStyle::Centres | LineStyle::None => None,
    };
    let plain = measure
        .outline
        .map(|width| {
            Stroke::new(
                width,
                own.unwrap_or(Color::BLACK.legible_on(&[surface.paper], Color::FOR_LINES)),
            )
        })
        .or(inner);
    let strips = || board.lanes().flat_map(|lane| lane.chunks(STRIP));
    let mut inside = Vec::new();
    if lines.style == LineStyle::Centres {
        let radius = (1.6 * measure.line)
            .max(0.02 * measure.cell)
            .min(0.25 * measure.cell);
        let dot = |&cell: &Cell| {
            (
                (
                    lattice.centre(cell),
                    lattice.centre(cell) + Point::new(0.002, 0.0),
                ),
                [cell; 2],
            )
        };
        inside.extend(strips().flat_map(|cells| {
            legible(
                surface,
                Stroke::printable(2.0 * radius, solid.color),
                cells.iter().map(dot),
            )
        }));
    }
    if lines.gap > 0.0 {
        let hexagons = |cells: &[Cell]| {
            cells
                .iter()
                .flat_map(|&cell| {
                    Path::polygon(surface.corners(cell, 0.0))
                        .segments()
                        .collect::<Vec<_>>()
                })
                .collect()
        };
        return (
            inside,
            strips()
                .filter_map(|cells| Some(Item::Stroke(hexagons(cells), plain?)))
                .collect(),
            vanishing(surface, own),
        );
    }
    let between = |edge: Edge| {
        (
            lattice.edge(edge),
            [edge.0, lattice.orientation.beyond(edge)],
        )
    };
    if let Some(stroke) = inner {
        // The last lane has only parallel edges, and some PDF viewers draw such a path darker than the rest, so its
        // strips share the paths of the lane before it.
        let mut lanes: Vec<Vec<[&[Cell]; 2]>> = board
            .lanes()
            .map(|lane| lane.chunks(STRIP).map(|cells| [cells, &[]]).collect())
            .collect();
        if let [.., before, last] = &mut lanes[..] {
            let shared = before.len().min(last.len());
            before
                .iter_mut()
                .zip(last.drain(..shared))
                .for_each(|(pair, rungs)| pair[1] = rungs[0]);
        }
        let edges = |pair: [&[Cell]; 2]| {
            legible(
                surface,
                stroke,
                pair.into_iter()
                    .flat_map(|cells| board.inner_edges(cells))
                    .map(between),
            )
        };
        inside.extend(lanes.into_iter().flatten().flat_map(edges));
    }

    let mut loops: Vec<Vec<Point>> = board
        .outline()
        .into_iter()
        .map(|corners| corners.into_iter().map(|it| lattice.point(it)).collect())
        .collect();
    if lines.half_cells {
        let halves: BTreeMap<Cell, Cell> = surface.half_cells().into_iter().collect();
        let is_own = |&(cell, side): &Edge| {
            let other = lattice.orientation.beyond((cell, side));
            !board.contains(other)
                && (board.contains(cell) || !halves.contains_key(&other) || cell < other)
        };
        let shown = |edge: Edge| {
            let ((from, to), cells) = between(edge);
            let (from, to) = surface.frame.grown(1e-6).cut((from, to))?;
            let is_inside = surface
                .frame
                .grown(-1e-4)
                .cut((from.toward(to, 0.5), from.toward(to, 0.5)))
                .is_some();
            let looks_like = |cell: Cell| halves.get(&cell).copied().unwrap_or(cell);
            is_inside.then_some(((from, to), cells.map(looks_like)))
        };
        let edges = board
            .cells()
            .iter()
            .chain(halves.keys())
            .flat_map(|&cell| (0..6).map(move |side| (cell, side)))
            .filter(is_own);
        let edges: Vec<_> = edges.filter_map(shown).collect();
        inside.extend(inner.into_iter().flat_map(|stroke| {
            edges
                .chunks(4 * STRIP)
                .flat_map(move |some| legible(surface, stroke, some.iter().copied()))
        }));
        // A board that runs off the paper has no frame.
        loops = (surface.frame == measure.grid)
            .then(|| surface.frame.corners().to_vec())
            .into_iter()
            .collect();
    }
    let outside = match (lines.sides.is_empty() || loops.is_empty(), plain) {
        (true, Some(stroke)) => loops
            .into_iter()
            .map(|corners| Item::Stroke(Path::polygon(corners), stroke))
            .collect(),
        (true, None) => Vec::new(),
        (false, _) => sides::draw(surface, &loops, plain),
    };
    (inside, outside, vanishing(surface, own))
}

/// Lines, each between two cells, in the stroke's colour or else in black or white. One that no colour suits, on a busy
/// picture, has a pale rim.
fn legible(
    surface: &Surface<'_>,
    stroke: Stroke,
    lines: impl Iterator<Item = ((Point, Point), [Cell; 2])>,
) -> Vec<Item> {
    let is_plain = surface.figure.frame.lines.color.is_some()
        || (surface.underlay.is_none() && surface.looks.len() == 1);
    if is_plain {
        return vec![Item::Stroke(
            Path::of_lines(lines.map(|(line, _)| line)),
            stroke,
        )];
    }
    let (mut rim, mut paths) = (
        Path::default(),
        [stroke.color, Color::BLACK, Color::WHITE].map(|color| (color, Path::default())),
    );
    for ((from, to), cells) in lines {
        let numbers = cells.map(|cell| surface.number(cell));
        let mut color = stroke.color.legible_on(
            &numbers.map(|number| surface.ground(number)),
            Color::FOR_LINES,
        );
        if numbers.iter().any(|&number| surface.shows_picture(number)) {
            let grounds = [0.1, 0.3, 0.5, 0.7, 0.9]
                .map(|share| cells.map(|cell| surface.color_at(cell, from.toward(to, share))));
            color = stroke
                .color
                .legible_on(grounds.as_flattened(), Color::FOR_LINES);
            if color.least_contrast(grounds.as_flattened()) < Color::FOR_LINES {
                rim.join(from, to);
                color = Color::BLACK;
            }
        }
        paths
            .iter_mut()
            .find(|(known, _)| *known == color)
            .into_iter()
            .for_each(|(_, path)| path.join(from, to));
    }
    let rim = Item::Stroke(
        rim,
        Stroke {
            width: 3.0 * stroke.width,
            color: Color::WHITE,
            ..stroke
        },
    );
    std::iter::once(rim)
        .chain(paths.map(|(color, path)| Item::Stroke(path, Stroke { color, ..stroke })))
        .collect()
}

/// Pale lines on white paper are a choice. Lines that a fill swallows are not.
fn vanishing(surface: &Surface<'_>, own: Option<Color>) -> Vec<Diagnostic> {
    let warning = own.and_then(|ink| {
        let least = (0.6 * ink.contrast(Color::WHITE)).min(Color::FOR_LINES);
        let (cell, number) = surface
            .cells()
            .find(|&(_, number)| ink.contrast(surface.ground(number)) < least.max(1.05))?;
        let (address, contrast) = (
            surface.figure.addressing.as_ref()?.write(cell),
            (ink.contrast(surface.ground(number)) * 10.0).floor() / 10.0,
        );
        let message = say!(faint_lines, contrast, address);
        let hint = say!(faint_lines_hint);
        Some(
            Diagnostic::warning(message)
                .about(&[LookKeys::line_color])
                .remedy(hint, &[(LookKeys::line_color, "")]),
        )
    });
    warning.into_iter().collect()
}
