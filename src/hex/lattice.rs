//! The one place where cell coordinates become points on paper.

use super::{Cell, Edge, Orientation, Vertex};
use crate::geom::{Point, Rect, SQRT_3};

/// Cells of one size on paper, with the centre of cell (0, 0) at the origin.
#[derive(Clone, Copy, Debug)]
pub struct Lattice {
    pub orientation: Orientation,
    /// A cell's width between opposite sides ("across flats"), in millimetres.
    pub flats: f64,
}

impl Lattice {
    pub fn side(self) -> f64 {
        self.flats / SQRT_3
    }

    #[inline]
    pub fn point(self, vertex: Vertex) -> Point {
        let lane = (
            f64::from(vertex.across) * self.side() / 2.0,
            f64::from(vertex.along) * self.flats / 2.0,
        );
        let (x, y) = self.orientation.swap(lane);
        Point::new(x, y)
    }

    pub fn centre(self, cell: Cell) -> Point {
        let (lane, along) = self.orientation.lane(cell);
        self.point(Vertex {
            across: 3 * lane,
            along,
        })
    }

    pub fn corners(self, cell: Cell) -> [Point; 6] {
        self.orientation
            .corners(cell)
            .map(|vertex| self.point(vertex))
    }

    pub fn edge(self, edge: Edge) -> (Point, Point) {
        let (from, to) = self.orientation.ends(edge);
        (self.point(from), self.point(to))
    }

    /// The cell that contains `point`, among those whose `x + y` has the same parity as that of `like`.
    pub fn cell_at(self, point: Point, like: Cell) -> Cell {
        let (across, along) = self.orientation.swap((point.x, point.y));
        let in_lane = |lane: i32| {
            let odd = (lane + like.x + like.y).rem_euclid(2);
            let nth = (along / self.flats - f64::from(odd) / 2.0).round() as i32;
            self.orientation.cell(lane, 2 * nth + odd)
        };
        // Lanes lie a side and a half apart, and the point is between two of them.
        let lane = (across / (1.5 * self.side())).floor() as i32;
        let [a, b] = [lane, lane + 1].map(in_lane);
        if (self.centre(a) - point).length() <= (self.centre(b) - point).length() {
            a
        } else {
            b
        }
    }

    /// The corners of a cell drawn at `scale` about its centre.
    pub fn inset(self, cell: Cell, scale: f64) -> [Point; 6] {
        self.corners(cell)
            .map(|corner| self.centre(cell).toward(corner, scale))
    }

    /// The bounding box on paper of all cells between a board's two bounds.
    pub fn cover(self, (low, high): (Cell, Cell)) -> Rect {
        // A cell reaches a whole side across its lane, and half its width along it.
        let furthest = |cell: Cell, sign: i32| {
            let (lane, along) = self.orientation.lane(cell);
            self.point(Vertex {
                across: 3 * lane + 2 * sign,
                along: along + sign,
            })
        };
        let of_cell = |cell: Cell| Rect::around([furthest(cell, -1), furthest(cell, 1)]);
        of_cell(low).union(of_cell(high))
    }
}
