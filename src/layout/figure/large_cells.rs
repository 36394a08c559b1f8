//! A second, larger grid over the first, ending at the board's outline.

use super::{casing::Cased, surface::Surface};
use crate::{
    geom::{Color, Path, Point},
    hex::{Cell, Lattice},
    page::{Item, Stroke},
};

/// Steps of bisection, enough to find the outline to a millionth of the interval.
const HALVINGS: u32 = 20;

pub fn draw(surface: &Surface<'_>) -> Vec<Item> {
    let Some(large) = surface.figure.large_cells else {
        return Vec::new();
    };
    let lattice = Lattice {
        flats: large.factor * surface.lattice.flats,
        ..surface.lattice
    };
    let shift = surface.lattice.centre(large.centre);
    let cell_at = |corner: Point| lattice.cell_at(corner - shift, Cell::new(0, 0));
    let [low, _, high, _] = surface.frame.corners().map(cell_at);
    let color = surface.ink(
        large.color,
        Color::grey(40),
        surface.paper,
        Color::FOR_LINES,
    );
    let outline = surface.measure.outline.unwrap_or(0.0);
    let stroke = Stroke::new(outline.max(2.5 * surface.measure.line), color);
    // Eight steps along a small cell's side, so that no notch of the outline is stepped over.
    let steps = (8.0 * large.factor) as u32;
    let mut columns = Vec::new();
    for x in low.x - 2..=high.x + 2 {
        let mut path = Path::default();
        for y in (low.y - 2..=high.y + 2).filter(|y| (x + y) % 2 == 0) {
            for side in 1..=3 {
                let (from, to) = lattice.edge((Cell::new(x, y), side));
                let at = |step: u32| from.toward(to, f64::from(step) / f64::from(steps)) + shift;
                join_on_board(surface, &mut path, at, steps);
            }
        }
        columns.push(Item::Stroke(path, stroke));
    }
    let mut cased = Cased::default();
    match large.color {
        None if color != Color::WHITE => cased.add_legible(surface, columns),
        _ => cased.add(columns),
    }
    cased.into_items()
}

/// Adds to `path` the parts of the line from `at(0)` to `at(steps)` that lie on the board.
fn join_on_board(surface: &Surface<'_>, path: &mut Path, at: impl Fn(u32) -> Point, steps: u32) {
    let mut start = is_on_board(surface, at(0)).then(|| at(0));
    for step in 1..=steps {
        match (start, is_on_board(surface, at(step))) {
            (None, true) => start = Some(crossing(surface, at(step), at(step - 1))),
            (Some(from), false) => {
                path.join(from, crossing(surface, at(step - 1), at(step)));
                start = None;
            }
            _ => {}
        }
    }
    if let Some(from) = start {
        path.join(from, at(steps));
    }
}

/// Bisects to find where the outline lies between a point `on` the board and one `off` it.
fn crossing(surface: &Surface<'_>, mut on: Point, mut off: Point) -> Point {
    for _ in 0..HALVINGS {
        let middle = on.toward(off, 0.5);
        if is_on_board(surface, middle) {
            on = middle;
        } else {
            off = middle;
        }
    }
    on
}

fn is_on_board(surface: &Surface<'_>, point: Point) -> bool {
    if surface.lines.half_cells {
        return surface.frame.nearest(point) == point;
    }
    surface.board.contains(surface.cell_at(point))
}
