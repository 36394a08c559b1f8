//! Where the fields lie on a page, so that the pointer finds its cell without asking the engine.

use std::sync::Arc;

use serde::Serialize;

use super::boards::NamedBoard;
use crate::{Document, geom::Point, hex::Cell, page::Place};

/// One field as it is placed on a page. Lengths are in millimetres.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Surface {
    field: usize,
    /// The centre of the cell (0, 0). `next_x` and `next_y` are the offsets for adding 1 to `x` and to `y`.
    origin: (f64, f64),
    next_x: (f64, f64),
    next_y: (f64, f64),
    /// Offsets from a cell's centre. Side `i` runs from corner `i` to the next.
    corners: [(f64, f64); 6],
    /// The cells, holes included, as vertical runs: `[x, first y, last y]`.
    runs: Vec<[i32; 3]>,
}

/// Puzzles are made by the program, and the boards of parts are not the sheet's own, so neither can
/// be drawn on.
pub fn surfaces(document: &Document, page: usize) -> Vec<Surface> {
    let places = document
        .pages
        .get(page)
        .filter(|_| document.puzzles.is_empty() && !document.spec.table.has_parts());
    let places = places.into_iter().flat_map(|page| &page.places);
    places
        .filter_map(|place| surface(document, place))
        .collect()
}

fn surface(document: &Document, place: &Place) -> Option<Surface> {
    let mut fields = document.fields.iter();
    let index = fields.position(|field| Arc::ptr_eq(&field.board, &place.board))?;
    let field = document.spec.fields.get(index)?;
    let mut cells = if field.crop.is_empty() {
        field.grid.board(document.counts).cells().to_vec()
    } else if field.grid.is_open() {
        place.board.cells().to_vec()
    } else {
        // Include the holes, since a tap on one brings its cell back.
        let holes = NamedBoard::new(&field.grid).and_then(|it| it.selector().many(&field.holes));
        [place.board.cells(), &holes.unwrap_or_default()].concat()
    };
    cells.sort();
    cells.dedup();
    let runs = cells.chunk_by(|a, b| a.step((0, 2)) == *b);
    let way = |point: Point| {
        let way = place.point(point) - place.origin;
        (way.x, way.y)
    };
    Some(Surface {
        field: index,
        origin: (place.origin.x, place.origin.y),
        next_x: way(place.lattice.centre(Cell::new(1, 0))),
        next_y: way(place.lattice.centre(Cell::new(0, 1))),
        corners: place.lattice.corners(Cell::new(0, 0)).map(way),
        runs: Vec::from_iter(runs.map(|run| [run[0].x, run[0].y, run[run.len() - 1].y])),
    })
}
