//! A board's outline with a colour for each side.

use super::surface::Surface;
use crate::{
    geom::{Color, Path, Point},
    page::{Item, Stroke},
};

fn edges(corners: &[Point]) -> impl Iterator<Item = (Point, Point)> {
    corners
        .iter()
        .copied()
        .zip(corners.iter().copied().cycle().skip(1))
}

/// `plain` is the pen for what has no colour.
pub fn draw(surface: &Surface<'_>, loops: &[Vec<Point>], plain: Option<Stroke>) -> Vec<Item> {
    let (colors, measure, palette) = (
        &surface.figure.frame.lines.sides,
        &surface.measure,
        &surface.context.palette,
    );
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
        let path_of = |point: Point| {
            Some(side_at(point))
                .filter(|&side| !is_hole && colors[side].is_some())
                .unwrap_or(colors.len())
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
        let Some(kind) = palette
            .is_mono()
            .then(|| colors.iter().position(|it| *it == Some(color)))
            .flatten()
        else {
            return Stroke::new(measure.side, color);
        };
        let (half, ink) = (
            measure.lattice.side() / 2.0,
            Color::grey([40, 40, 160, 160, 100, 100][kind]),
        );
        let solid = Stroke::new(measure.side, ink);
        if kind % 2 == 0 {
            solid
        } else {
            solid.dashed(0.01 * half, 0.99 * half)
        }
    };
    let strokes: Vec<_> = colors
        .iter()
        .map(|color| color.map(stroke))
        .chain([plain])
        .collect();
    paths
        .into_iter()
        .zip(strokes)
        .rev()
        .filter_map(|(path, stroke)| Some(Item::Stroke(path, stroke?)))
        .collect()
}

/// The board's centre, and the ways from it to its corners: clockwise, from the start of the top side.
fn spokes(surface: &Surface<'_>) -> (Point, Vec<Point>) {
    let mut corners: Vec<Point> = surface
        .figure
        .corner_cells
        .iter()
        .map(|&cell| surface.lattice.centre(cell))
        .collect();
    if corners.is_empty() {
        corners = surface.measure.grid.corners().to_vec();
    }
    let count = corners.len();
    let centre = corners
        .iter()
        .fold(Point::ZERO, |sum, corner| sum + *corner)
        * (1.0 / count as f64);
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
