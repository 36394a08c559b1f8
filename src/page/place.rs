//! Where a figure landed, so that a point on a page can be turned back into a cell.

use std::sync::Arc;

use crate::{
    geom::Point,
    hex::{Addressing, Board, Cell, Lattice},
};

#[derive(Clone, Debug)]
pub struct Place {
    /// The figure's number among those of its sheet or its page.
    pub figure: usize,
    pub board: Arc<Board>,
    pub addressing: Option<Arc<Addressing>>,
    /// The lattice of cell centres, whose pitch includes any gap between cells.
    pub lattice: Lattice,
    /// Where the lattice's origin lies.
    pub origin: Point,
    /// Whether the figure is rotated a quarter anticlockwise on the page.
    pub is_rotated: bool,
}

impl Place {
    pub fn moved(&self, by: Point) -> Self {
        Self {
            origin: self.origin + by,
            ..self.clone()
        }
    }

    /// Where a point of the lattice lies on the page.
    pub fn point(&self, point: Point) -> Point {
        self.origin
            + if self.is_rotated {
                Point::new(point.y, -point.x)
            } else {
                point
            }
    }

    pub fn cell_at(&self, point: Point) -> Option<Cell> {
        let way = point - self.origin;
        let way = if self.is_rotated { way.across() } else { way };
        let cell = self.lattice.cell_at(way, self.board.cells()[0]);
        self.board.contains(cell).then_some(cell)
    }
}
