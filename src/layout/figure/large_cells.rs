//! A second, larger grid over the first, ending at the board's outline.

use super::surface::Surface;
use crate::{
    book::LargeCells,
    geom::{Color, Path, Point},
    hex::{Cell, Lattice},
    page::{Item, Stroke},
};

pub fn draw(surface: &Surface<'_>) -> Vec<Item> {
    let Some(LargeCells {
        factor,
        centre,
        color,
    }) = surface.figure.large_cells
    else {
        return Vec::new();
    };
    let (board, small) = (&surface.figure.board, surface.lattice);
    let (large, shift, zero) = (
        Lattice {
            flats: factor * small.flats,
            ..small
        },
        small.centre(centre),
        Cell::new(0, 0),
    );
    let [low, _, high, _] = surface
        .frame
        .corners()
        .map(|corner| large.cell_at(corner - shift, zero));
    let is_on = |point: Point| match surface.figure.frame.lines.half_cells {
        true => surface.frame.nearest(point) == point,
        false => board.contains(small.cell_at(point, board.cells()[0])),
    };
    let color = surface.ink(color, Color::grey(40), surface.paper, Color::FOR_LINES);
    let (stroke, steps) = (
        Stroke::new(
            surface
                .measure
                .outline
                .unwrap_or(0.0)
                .max(2.5 * surface.measure.line),
            color,
        ),
        (8.0 * factor) as u32,
    );
    let column = |x: i32| {
        let mut path = Path::default();
        let cells = (low.y - 2..=high.y + 2)
            .filter(|y| (x + y) % 2 == 0)
            .map(|y| Cell::new(x, y));
        for (from, to) in cells.flat_map(|cell| (1..=3).map(move |side| large.edge((cell, side)))) {
            let at = |step: u32| from.toward(to, f64::from(step) / f64::from(steps)) + shift;
            // Where the line crosses the outline between a point on the board and one off it.
            let crossing = |on: Point, off: Point| {
                (0..20)
                    .fold((on, off), |(on, off), _| {
                        if is_on(on.toward(off, 0.5)) {
                            (on.toward(off, 0.5), off)
                        } else {
                            (on, on.toward(off, 0.5))
                        }
                    })
                    .0
            };
            let mut start = is_on(at(0)).then(|| at(0));
            for step in 1..=steps {
                match (start, is_on(at(step))) {
                    (None, true) => start = Some(crossing(at(step), at(step - 1))),
                    (Some(_), false) => start
                        .take()
                        .into_iter()
                        .for_each(|start| path.join(start, crossing(at(step - 1), at(step)))),
                    _ => {}
                }
            }
            start
                .into_iter()
                .for_each(|start| path.join(start, at(steps)));
        }
        Item::Stroke(path, stroke)
    };
    (low.x - 2..=high.x + 2).map(column).collect()
}
