//! A figure's edges, each stroked once, in a colour that shows on the cells beside it.

use super::{
    sides,
    surface::{STRIP, Surface},
};
use crate::{
    content::LineStyle,
    geom::{Color, Path, Point},
    hex::{Cell, Edge},
    layout::problem::Problem,
    page::{Item, Stroke},
};

const INNER: Color = Color::grey(80);

/// A straight line, and the cells on either side whose colours it must show on.
#[derive(Clone, Copy)]
struct Line {
    ends: (Point, Point),
    cells: [Cell; 2],
}

/// The inner edges, the outer ones, and a warning if the user's colour vanishes.
pub fn draw(surface: &Surface<'_>) -> (Vec<Item>, Vec<Item>, Option<Problem>) {
    let lines = surface.lines;
    let chosen = surface.printed(lines.color);
    let ink = |usual: Color| chosen.unwrap_or(usual.legible_on(&[surface.paper], Color::FOR_LINES));
    let inner = inner_stroke(surface, ink(INNER));
    let outer = match surface.measure.outline {
        Some(width) => Some(Stroke::new(width, ink(Color::BLACK))),
        None => inner,
    };
    let mut inside = Vec::new();
    if lines.style == LineStyle::Centres {
        inside.extend(centre_dots(surface, ink(INNER)));
    }
    if lines.gap > 0.0 {
        let outside = outer.map_or(Vec::new(), |stroke| hexagons(surface, stroke));
        return (inside, outside, vanishing(surface, chosen));
    }
    if let Some(stroke) = inner {
        inside.extend(inner_edges(surface, stroke));
        if lines.half_cells {
            inside.extend(half_cell_edges(surface, stroke));
        }
    }
    (inside, outline(surface, outer), vanishing(surface, chosen))
}

/// The stroke of inner edges. Dashes repeat a whole number of times along an edge, so all corners match.
fn inner_stroke(surface: &Surface<'_>, color: Color) -> Option<Stroke> {
    let side = surface.measure.cell / crate::geom::SQRT_3;
    let solid = Stroke::new(surface.measure.line, color);
    match surface.lines.style {
        LineStyle::Solid => Some(solid),
        LineStyle::Dashed => {
            let period = side / (side / 2.5).round().clamp(2.0, 8.0);
            Some(solid.dashed(period / 2.0, period / 2.0))
        }
        LineStyle::Corners => Some(solid.dashed(0.36 * side, 0.64 * side)),
        LineStyle::Centres | LineStyle::None => None,
    }
}

/// A dot at each cell's centre, drawn as a very short line with round caps.
fn centre_dots(surface: &Surface<'_>, color: Color) -> Vec<Item> {
    let flats = surface.measure.cell;
    let radius = (1.6 * surface.measure.line)
        .max(0.02 * flats)
        .min(0.25 * flats);
    let stroke = Stroke::printable(2.0 * radius, color);
    let dot = |&cell: &Cell| {
        let centre = surface.lattice.centre(cell);
        let ends = (centre, centre + Point::new(0.002, 0.0));
        let cells = [cell; 2];
        Line { ends, cells }
    };
    let mut items = Vec::new();
    for strip in surface.board.lanes().flat_map(|lane| lane.chunks(STRIP)) {
        items.extend(legible(surface, stroke, strip.iter().map(dot)));
    }
    items
}

/// The whole outline of each cell, on a board with gaps between them.
fn hexagons(surface: &Surface<'_>, stroke: Stroke) -> Vec<Item> {
    let mut items = Vec::new();
    for strip in surface.board.lanes().flat_map(|lane| lane.chunks(STRIP)) {
        let mut path = Path::default();
        for &cell in strip {
            path.append(&Path::polygon(surface.corners(cell, 0.0)));
        }
        items.push(Item::Stroke(path, stroke));
    }
    items
}

/// The edges between two cells of the board.
fn inner_edges(surface: &Surface<'_>, stroke: Stroke) -> Vec<Item> {
    let Surface { board, lattice, .. } = *surface;
    // The last lane has only parallel edges, and some PDF viewers draw such a path darker than the
    // rest, so its strips share the paths of the lane before it.
    let mut lanes: Vec<Vec<[&[Cell]; 2]>> = board
        .lanes()
        .map(|lane| lane.chunks(STRIP).map(|cells| [cells, &[]]).collect())
        .collect();
    if let [.., before, last] = &mut lanes[..] {
        let shared = before.len().min(last.len());
        for (strips, [rungs, _]) in before.iter_mut().zip(last.drain(..shared)) {
            strips[1] = rungs;
        }
    }
    let line = |edge: Edge| Line {
        ends: lattice.edge(edge),
        cells: [edge.0, lattice.orientation.beyond(edge)],
    };
    let mut items = Vec::new();
    for strips in lanes.into_iter().flatten() {
        let edges = strips
            .into_iter()
            .flat_map(|cells| board.inner_edges(cells));
        items.extend(legible(surface, stroke, edges.map(line)));
    }
    items
}

/// The edges of half cells, cut off at the frame.
fn half_cell_edges(surface: &Surface<'_>, stroke: Stroke) -> Vec<Item> {
    let Surface { board, lattice, .. } = *surface;
    let halves = surface.half_cells();
    let looks_like = |cell: Cell| halves.get(&cell).copied().unwrap_or(cell);
    let mut lines = Vec::new();
    for &cell in board.cells().iter().chain(halves.keys()) {
        for side in 0..6 {
            let other = lattice.orientation.beyond((cell, side));
            // Each edge is drawn once: by a cell of the board, or by the lesser of two half cells.
            let is_ours = !board.contains(other)
                && (board.contains(cell) || !halves.contains_key(&other) || cell < other);
            if is_ours && let Some(ends) = inside_frame(surface, lattice.edge((cell, side))) {
                let cells = [cell, other].map(looks_like);
                lines.push(Line { ends, cells });
            }
        }
    }
    let strip = |lines: &[Line]| legible(surface, stroke, lines.iter().copied());
    lines.chunks(4 * STRIP).flat_map(strip).collect()
}

/// The part of a line that lies inside the frame, and not just along it.
fn inside_frame(surface: &Surface<'_>, ends: (Point, Point)) -> Option<(Point, Point)> {
    let (from, to) = surface.frame.grown(1e-6).cut(ends)?;
    let middle = from.toward(to, 0.5);
    let is_inside = surface.frame.grown(-1e-4).cut((middle, middle)).is_some();
    is_inside.then_some((from, to))
}

/// The board's outline, or its frame if half cells close it.
fn outline(surface: &Surface<'_>, plain: Option<Stroke>) -> Vec<Item> {
    let loops = if !surface.lines.half_cells {
        surface.outline(surface.board)
    } else if surface.frame == surface.measure.grid {
        vec![surface.frame.corners().to_vec()]
    } else {
        // A board that runs off the paper has no frame.
        Vec::new()
    };
    if !surface.lines.sides.is_empty() && !loops.is_empty() {
        return sides::draw(surface, &loops, plain);
    }
    let stroked = |corners: Vec<Point>| Some(Item::Stroke(Path::polygon(corners), plain?));
    loops.into_iter().filter_map(stroked).collect()
}

/// Strokes each of `lines` in the stroke's colour, or in black or white where that would not show. On a
/// picture where no colour shows, a line is black with a white casing.
fn legible(surface: &Surface<'_>, stroke: Stroke, lines: impl Iterator<Item = Line>) -> Vec<Item> {
    let has_one_ground = surface.underlay.is_none() && surface.looks.len() == 1;
    if surface.lines.color.is_some() || has_one_ground {
        let path = Path::of_lines(lines.map(|line| line.ends));
        return vec![Item::Stroke(path, stroke)];
    }
    let ink_on = |grounds: &[Color]| stroke.color.legible_on(grounds, Color::FOR_LINES);
    let mut rim = Path::default();
    let mut paths = [stroke.color, Color::BLACK, Color::WHITE].map(|ink| (ink, Path::default()));
    for Line { ends, cells } in lines {
        let (from, to) = ends;
        let numbers = cells.map(|cell| surface.number(cell));
        let mut color = ink_on(&numbers.map(|number| surface.ground(number)));
        if numbers.iter().any(|&number| surface.shows_picture(number)) {
            let grounds = [0.1, 0.3, 0.5, 0.7, 0.9]
                .map(|share| cells.map(|cell| surface.color_at(cell, from.toward(to, share))));
            color = ink_on(grounds.as_flattened());
            if color.min_contrast(grounds.as_flattened()) < Color::FOR_LINES {
                rim.join(from, to);
                color = Color::BLACK;
            }
        }
        if let Some((_, path)) = paths.iter_mut().find(|(ink, _)| *ink == color) {
            path.join(from, to);
        }
    }
    let pale = Stroke {
        width: 3.0 * stroke.width,
        color: Color::WHITE,
        ..stroke
    };
    let mut items = vec![Item::Stroke(rim, pale)];
    items.extend(paths.map(|(color, path)| Item::Stroke(path, Stroke { color, ..stroke })));
    items
}

/// Warns if a fill hides lines of the `chosen` colour. Pale lines on white paper are taken as intended.
fn vanishing(surface: &Surface<'_>, chosen: Option<Color>) -> Option<Problem> {
    let ink = chosen?;
    // A fill may take up to 40% of the contrast that the ink has on paper.
    let min = (0.6 * ink.contrast(Color::WHITE)).clamp(1.05, Color::FOR_LINES);
    let contrast = |number: usize| ink.contrast(surface.ground(number));
    let (cell, number) = surface
        .cells()
        .find(|&(_, number)| contrast(number) < min)?;
    Some(Problem::FaintLines {
        contrast: (contrast(number) * 10.0).floor() / 10.0,
        address: surface.figure.addressing.as_ref()?.write(cell),
    })
}
