//! A field's edges, each stroked once.

use super::{STRIP, gauge::Measure};
use crate::{
    geom::{Color, Path, Point},
    hex::{Board, Cell, Edge, Lattice},
    layout::palette::Palette,
    page::{Item, Stroke},
    sheet::Field,
    spec::LineStyle,
};

const INNER: Color = Color::grey(80);

/// The inner edges, and the outer ones.
pub fn lines(field: &Field, measure: &Measure, palette: &Palette) -> (Vec<Item>, Vec<Item>) {
    let (board, lines, lattice) = (&field.board, &field.frame.lines, measure.lattice);
    let (own, side) = (lines.color.map(|color| palette.ink(color)), lattice.side());
    let solid = Stroke::new(measure.line, own.unwrap_or(INNER));
    // A pattern repeats a whole number of times along an edge, so every corner looks the same.
    let inner = match lines.style {
        LineStyle::Solid => Some(solid),
        LineStyle::Dashed => {
            let period = side / (side / 2.5).round().clamp(2.0, 8.0);
            Some(solid.dashed(period / 2.0, period / 2.0))
        }
        LineStyle::Corners => Some(solid.dashed(0.36 * side, 0.64 * side)),
        LineStyle::Centres => None,
    };
    let mut inside: Vec<Item> = match inner {
        Some(stroke) => inner_paths(board, lattice).into_iter().map(|path| Item::Stroke(path, stroke)).collect(),
        None => {
            let strips = board.lanes().flat_map(|lane| lane.chunks(STRIP));
            let radius = (1.6 * measure.line).max(0.02 * lattice.flats).min(0.25 * lattice.flats);
            let dot = |cell: &Cell| (lattice.centre(*cell), lattice.centre(*cell) + Point::new(0.002, 0.0));
            let stroke = Stroke::printable(2.0 * radius, solid.color);
            strips.map(|cells| Item::Stroke(joined(cells.iter().map(dot)), stroke)).collect()
        }
    };

    let mut loops: Vec<Vec<Point>> =
        board.outline().into_iter().map(|corners| corners.into_iter().map(|it| lattice.point(it)).collect()).collect();
    if lines.half_cells {
        let grid = measure.grid;
        let is_on_frame = |(a, b): &(Point, Point)| {
            let near = |p: f64, q: f64, edge: f64| (p - edge).abs().max((q - edge).abs()) < 1e-6;
            [grid.left, grid.right].iter().any(|&x| near(a.x, b.x, x))
                || [grid.top, grid.bottom].iter().any(|&y| near(a.y, b.y, y))
        };
        let rest = joined(loops.iter().flat_map(|corners| edges(corners)).filter(|edge| !is_on_frame(edge)));
        inside.extend(inner.map(|stroke| Item::Stroke(rest, stroke)));
        loops = vec![grid.corners().to_vec()];
    }
    let plain = measure.outline.map(|width| Stroke::new(width, own.unwrap_or(Color::BLACK))).or(inner);
    let outside = match (lines.sides.is_empty(), plain) {
        (true, Some(stroke)) => loops.into_iter().map(|corners| Item::Stroke(Path::polygon(corners), stroke)).collect(),
        (true, None) => Vec::new(),
        (false, _) => coloured_sides(field, measure, palette, &loops, plain),
    };
    (inside, outside)
}

/// A path for each strip of cells. The last lane has only parallel edges, and some PDF viewers draw such a path
/// darker than the rest, so its strips share the paths of the lane before it.
fn inner_paths(board: &Board, lattice: Lattice) -> Vec<Path> {
    let points = |(from, to): Edge| (lattice.point(from), lattice.point(to));
    let strip = |cells: &[Cell]| joined(board.inner_edges(cells).map(points));
    let mut lanes: Vec<Vec<Path>> = board.lanes().map(|lane| lane.chunks(STRIP).map(strip).collect()).collect();
    if let [.., before, last] = &mut lanes[..] {
        let shared = before.len().min(last.len());
        before.iter_mut().zip(last.drain(..shared)).for_each(|(path, rungs)| path.append(&rungs));
    }
    lanes.into_iter().flatten().collect()
}

fn joined(lines: impl Iterator<Item = (Point, Point)>) -> Path {
    let mut path = Path::default();
    lines.for_each(|(from, to)| path.join(from, to));
    path
}

fn edges(corners: &[Point]) -> impl Iterator<Item = (Point, Point)> {
    corners.iter().copied().zip(corners.iter().copied().cycle().skip(1))
}

fn coloured_sides(
    field: &Field,
    measure: &Measure,
    palette: &Palette,
    loops: &[Vec<Point>],
    plain: Option<Stroke>,
) -> Vec<Item> {
    let colors = &field.frame.lines.sides;
    let (centre, spokes) = spokes(field, measure);
    let side_at = |point: Point| {
        let is_past = |spoke: Point| spoke.across().dot(point - centre) >= 0.0;
        (0..spokes.len())
            .find(|&side| is_past(spokes[side]) && !is_past(spokes[(side + 1) % spokes.len()]))
            .unwrap_or(0)
    };
    // The last path takes what has no colour: the rims of holes, and sides left plain.
    let mut paths = vec![Path::default(); colors.len() + 1];
    let area = |corners: &[Point]| edges(corners).map(|(a, b)| a.across().dot(b)).sum::<f64>();
    for corners in loops {
        let is_hole = area(corners) * area(&loops[0]) < 0.0;
        let path_of = |point: Point| {
            Some(side_at(point)).filter(|&side| !is_hole && colors[side].is_some()).unwrap_or(colors.len())
        };
        for (from, to) in edges(corners) {
            match [0.25, 0.75].map(|share| path_of(from.toward(to, share))) {
                [first, second] if first == second => paths[first].join(from, to),
                [first, second] => {
                    paths[first].join(from, from.toward(to, 0.5));
                    paths[second].join(from.toward(to, 0.5), to);
                }
            }
        }
    }
    let stroke = |color: Color| {
        let Some(kind) = palette.is_mono().then(|| colors.iter().position(|it| *it == Some(color))).flatten() else {
            return Stroke::new(measure.side, color);
        };
        let (half, ink) = (measure.lattice.side() / 2.0, Color::grey([40, 40, 160, 160, 100, 100][kind]));
        let solid = Stroke::new(measure.side, ink);
        if kind % 2 == 0 { solid } else { solid.dashed(0.01 * half, 0.99 * half) }
    };
    let strokes: Vec<_> = colors.iter().map(|color| color.map(stroke)).chain([plain]).collect();
    paths.into_iter().zip(strokes).rev().filter_map(|(path, stroke)| Some(Item::Stroke(path, stroke?))).collect()
}

/// The board's centre, and the ways from it to its corners: clockwise, from the start of the top side.
fn spokes(field: &Field, measure: &Measure) -> (Point, Vec<Point>) {
    let mut corners: Vec<Point> = field.corner_cells.iter().map(|&cell| measure.lattice.centre(cell)).collect();
    if corners.is_empty() {
        corners = measure.grid.corners().to_vec();
    }
    let count = corners.len();
    let centre = corners.iter().fold(Point::ZERO, |sum, corner| sum + *corner) * (1.0 / count as f64);
    let mut spokes: Vec<Point> = corners.into_iter().map(|corner| corner - centre).collect();
    if spokes[0].across().dot(spokes[1]) < 0.0 {
        spokes.reverse();
    }
    // Of two sides that are equally high, the right one comes first.
    let height = |side: &usize| (spokes[*side] + spokes[(side + 1) % count]).dot(Point::new(-1e-3, 1.0));
    let top = (0..count).min_by(|a, b| height(a).total_cmp(&height(b))).unwrap_or(0);
    spokes.rotate_left(top);
    (centre, spokes)
}
