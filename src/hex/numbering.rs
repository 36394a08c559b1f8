//! Which lines of cells count as columns and rows.

use super::{Cell, Lean, Orientation, Step};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Numbering {
    /// Every vertical and every horizontal line of centres (doubled coordinates), as in Litvinenko's book.
    HalfRows,
    /// Offset coordinates: the n-th cells of all lanes make one zigzag line.
    Rows,
    /// Axial coordinates: straight lines of touching cells, as in the game of Hex.
    Slanted(Lean),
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
            Self::Slanted(Lean::Forward) => (along - lane).div_euclid(2),
            Self::Slanted(Lean::Back) => (along + lane).div_euclid(2),
            Self::Slanted(Lean::Diamond) => {
                return orientation
                    .swap(((lane + along).div_euclid(2), (lane - along).div_euclid(2)))
                    .into();
            }
            Self::Chess => (along + (lane - middle).abs()).div_euclid(2),
        };
        orientation.swap((lane, line)).into()
    }

    /// The cell where two [`Self::lines`] cross, among those whose `x + y` has this `parity`.
    pub fn cell(
        self,
        orientation: Orientation,
        middle: i32,
        parity: i32,
        lines: [i32; 2],
    ) -> Option<Cell> {
        let (lane, line) = orientation.swap(lines.into());
        let (lane, along) = match self {
            Self::HalfRows => (lane, line),
            Self::Rows => (lane, 2 * line),
            Self::Slanted(Lean::Forward) => (lane, 2 * line + lane),
            Self::Slanted(Lean::Back) => (lane, 2 * line - lane),
            Self::Slanted(Lean::Diamond) => (lane + line + parity, lane - line),
            Self::Chess => (lane, 2 * line - (lane - middle).abs()),
        };
        let cell = orientation.cell(lane, along + (lane + along + parity).rem_euclid(2));
        (self.lines(orientation, middle, cell) == lines).then_some(cell)
    }

    /// The step that continues a column (`axis` 0) or a row (1) past `cell`, toward its start (`sign` -1) or
    /// its end (1). Its label goes there. `None` if labels stand in a straight band instead.
    pub fn onward(
        self,
        orientation: Orientation,
        middle: i32,
        cell: Cell,
        axis: usize,
        sign: i32,
    ) -> Option<Step> {
        let is_lane = axis == orientation.swap((0, 1)).0;
        let step = match self {
            Self::HalfRows | Self::Rows => return None,
            Self::Slanted(Lean::Diamond) => (sign, if is_lane { -sign } else { sign }),
            _ if is_lane => (0, 2 * sign),
            Self::Slanted(Lean::Forward) => (sign, sign),
            Self::Slanted(Lean::Back) => (sign, -sign),
            Self::Chess => {
                let leads_outward = (orientation.lane(cell).0 - middle) * sign >= 0;
                (sign, if leads_outward { -1 } else { 1 })
            }
        };
        let (dx, dy) = orientation.swap(step);
        // A column runs down the page, and a row to the right.
        let advance = if axis == 0 { dy } else { dx };
        if sign * advance < 0 {
            Some((-dx, -dy))
        } else {
            Some((dx, dy))
        }
    }
}

/// If `cells` make a whole rhombus: which way it leans, and its corner cells in order round it.
pub fn rhombus_of(
    cells: impl Iterator<Item = Cell> + Clone,
    orientation: Orientation,
) -> Option<(Lean, [Cell; 4])> {
    for lean in [Lean::Forward, Lean::Back, Lean::Diamond] {
        let lines = |cell: Cell| Numbering::Slanted(lean).lines(orientation, 0, cell);
        let span = |axis: usize| {
            let numbers = cells.clone().map(|cell| lines(cell)[axis]);
            Some(i64::from(numbers.clone().max()? - numbers.min()? + 1))
        };
        if span(0)? * span(1)? != cells.clone().count() as i64 {
            continue;
        }
        let corner = |column_sign: i32, row_sign: i32| {
            cells.clone().max_by_key(|&cell| {
                let [column, row] = lines(cell);
                column_sign * column + row_sign * row
            })
        };
        let corners = [
            corner(-1, -1)?,
            corner(1, -1)?,
            corner(1, 1)?,
            corner(-1, 1)?,
        ];
        return Some((lean, corners));
    }
    None
}
