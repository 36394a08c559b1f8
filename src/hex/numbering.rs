//! Which lines of cells count as columns and rows.

use super::{Cell, Orientation, Step};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Numbering {
    /// Every vertical and every horizontal line of centres, as in the book.
    HalfRows,
    /// The n-th cells of all lanes make one zigzag line.
    Rows,
    /// Straight lines of touching cells, as in Hex.
    Slanted,
    /// Lines that bend at the middle lane, as in Gliński's chess.
    Chess,
}

impl Numbering {
    /// The column and the row of a cell, up to a constant. No two cells get the same pair.
    pub fn lines(self, orientation: Orientation, middle: i32, cell: Cell) -> [i32; 2] {
        let (lane, along) = orientation.lane(cell);
        let line = match self {
            Self::HalfRows => along,
            Self::Rows => along.div_euclid(2),
            Self::Slanted => (along - lane).div_euclid(2),
            Self::Chess => (along + (lane - middle).abs()).div_euclid(2),
        };
        orientation.swap((lane, line)).into()
    }

    /// The step that carries a column (`axis` 0) or a row (1) on past `cell`, toward its start (`sign` -1) or its
    /// end (1). `None` where labels stand in a straight line instead.
    pub fn onward(self, orientation: Orientation, middle: i32, cell: Cell, axis: usize, sign: i32) -> Option<Step> {
        let is_lane = axis == orientation.swap((0, 1)).0;
        let step = match self {
            Self::HalfRows | Self::Rows => return None,
            _ if is_lane => (0, 2 * sign),
            Self::Slanted => (sign, sign),
            Self::Chess => (sign, if (orientation.lane(cell).0 - middle) * sign >= 0 { -1 } else { 1 }),
        };
        Some(orientation.swap(step))
    }
}
