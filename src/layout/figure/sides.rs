//! A board's outline with a colour for each side.

use super::surface::Surface;
use crate::{
    geom::{Color, Path, Point},
    page::{Item, Stroke},
};

fn edges(corners: &[Point]) -> impl Iterator<Item = (Point, Point)> {
    let starts = corners.iter().copied();
    starts.clone().zip(starts.cycle().skip(1))
}

/// Strokes the outline's `loops`, each side in its colour. `plain` is for holes and uncoloured sides.
pub fn draw(surface: &Surface<'_>, loops: &[Vec<Point>], plain: Option<Stroke>) -> Vec<Item> {
    let colors = &surface.lines.sides;
    let (centre, spokes) = spokes(surface);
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
        let path_of = |point: Point| match side_at(point) {
            side if !is_hole && colors[side].is_some() => side,
            _ => colors.len(),
        };
        for (from, to) in edges(corners) {
            let first = path_of(from.toward(to, 0.25));
            let second = path_of(from.toward(to, 0.75));
            if first == second {
                paths[first].join(from, to);
            } else {
                paths[first].join(from, from.toward(to, 0.5));
                paths[second].join(from.toward(to, 0.5), to);
            }
        }
    }
    let mut items = Vec::new();
    for (side, path) in paths.into_iter().enumerate().rev() {
        let stroke = match colors.get(side) {
            Some(color) => color.map(|color| side_stroke(surface, color)),
            None => plain,
        };
        items.extend(stroke.map(|stroke| Item::Stroke(path, stroke)));
    }
    items
}

/// The stroke of a coloured side. With `mono`, each colour becomes a grey, solid or dotted.
fn side_stroke(surface: &Surface<'_>, color: Color) -> Stroke {
    const GREYS: [u8; 6] = [40, 40, 160, 160, 100, 100];
    if !surface.palette.is_mono() {
        return Stroke::new(surface.measure.side, color);
    }
    let sides = &surface.lines.sides;
    let first = sides
        .iter()
        .position(|&side| side == Some(color))
        .unwrap_or(0);
    let solid = Stroke::new(surface.measure.side, Color::grey(GREYS[first]));
    if first.is_multiple_of(2) {
        return solid;
    }
    let period = surface.lattice.side() / 2.0;
    solid.dashed(0.01 * period, 0.99 * period)
}

/// The board's centre, and the vectors from it to its corners: clockwise, from the top side's start.
fn spokes(surface: &Surface<'_>) -> (Point, Vec<Point>) {
    let cells = surface.figure.corner_cells.iter();
    let mut corners: Vec<Point> = cells.map(|&cell| surface.lattice.centre(cell)).collect();
    if corners.is_empty() {
        corners = surface.measure.grid.corners().to_vec();
    }
    let count = corners.len();
    let sum = corners.iter().fold(Point::ZERO, |sum, &at| sum + at);
    let centre = sum * (1.0 / count as f64);
    let mut spokes: Vec<Point> = corners.into_iter().map(|corner| corner - centre).collect();
    if spokes[0].across().dot(spokes[1]) < 0.0 {
        spokes.reverse();
    }
    // Of two sides that are equally high, the right one comes first.
    let height =
        |side: &usize| (spokes[*side] + spokes[(side + 1) % count]).dot(Point::new(-1e-3, 1.0));
    let top = (0..count)
        .min_by(|a, b| height(a).total_cmp(&height(b)))
        .unwrap_or(0);
    spokes.rotate_left(top);
    (centre, spokes)
}
