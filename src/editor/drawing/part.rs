//! Where a thing is, and where the pointer has been.

use serde::{Deserialize, Serialize};

use crate::hex::{Board, Cell, Edge, Orientation};

/// A cell's `x` and `y`, and the side of it that the pointer was near.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Touch {
    pub x: i16,
    pub y: i16,
    pub side: Option<u8>,
}

impl Touch {
    pub fn new(cell: Cell, side: Option<usize>) -> Self {
        Self {
            x: cell.x as i16,
            y: cell.y as i16,
            side: side.map(|side| side as u8),
        }
    }

    pub fn cell(self) -> Cell {
        Cell::new(self.x.into(), self.y.into())
    }

    pub fn edge(self) -> Option<Edge> {
        Some((self.cell(), usize::from(self.side?) % 6))
    }
}

/// A cell of a route, and whether the route is drawn in it. If not, the route stops at that cell's side.
pub type Waypoint = (Cell, bool);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    /// A cell, with the number on its disc.
    Cell(Cell, Option<String>),
    /// See [`Self::side`].
    Side(Edge),
    /// Each cell of a path or a ship, or the cells where a move lands.
    Route(Vec<Waypoint>),
}

impl Part {
    /// A side in canonical form, so that it is equal from either of its cells: the lesser one on the board.
    pub fn side(board: &Board, (cell, side): Edge) -> Self {
        let beyond = board.orientation().beyond((cell, side));
        if board.contains(beyond) && (beyond < cell || !board.contains(cell)) {
            Self::Side((beyond, (side + 3) % 6))
        } else {
            Self::Side((cell, side))
        }
    }

    pub fn through(cells: impl IntoIterator<Item = Cell>) -> Self {
        Self::Route(cells.into_iter().map(|cell| (cell, true)).collect())
    }

    pub fn cell(&self) -> Option<Cell> {
        match self {
            Self::Cell(cell, _) => Some(*cell),
            _ => None,
        }
    }

    /// The same without a disc's number, for comparing where two things are.
    pub fn place(&self) -> Self {
        self.cell()
            .map_or(self.clone(), |cell| Self::Cell(cell, None))
    }

    /// The cells that this is drawn in. A side counts as in the cell that names it.
    pub fn cells(&self, orientation: Orientation) -> Vec<Cell> {
        match self {
            Self::Cell(cell, _) | Self::Side((cell, _)) => vec![*cell],
            Self::Route(way) => {
                let drawn = way.iter().filter(|(_, is_drawn)| *is_drawn);
                joined(orientation, drawn.map(|(cell, _)| *cell))
            }
        }
    }

    pub fn moved(&self, board: &Board, by: (i32, i32)) -> Self {
        match self {
            Self::Cell(cell, disc) => Self::Cell(cell.step(by), disc.clone()),
            Self::Side((cell, side)) => Self::side(board, (cell.step(by), *side)),
            Self::Route(way) => {
                let moved = |&(cell, is_drawn): &Waypoint| (cell.step(by), is_drawn);
                Self::Route(way.iter().map(moved).collect())
            }
        }
    }
}

/// `cells` with the gaps filled in, so that each is a neighbour of the one before.
pub fn joined(orientation: Orientation, cells: impl Iterator<Item = Cell>) -> Vec<Cell> {
    let mut way: Vec<Cell> = Vec::new();
    for cell in cells {
        match way.last() {
            Some(&last) => way.extend(&orientation.line(last, cell)[1..]),
            None => way.push(cell),
        }
    }
    way
}

/// Splits `way` into its drawn stretches. Each keeps the undrawn cell at either end, where it stops.
pub fn stretches(way: &[Waypoint]) -> Vec<Part> {
    let mut stretches = Vec::new();
    let mut start = 0;
    for run in way.chunk_by(|a, b| a.1 == b.1) {
        let end = start + run.len();
        let stretch = &way[start.saturating_sub(1)..way.len().min(end + 1)];
        let (_, is_drawn) = run[0];
        if is_drawn && stretch.len() > 1 {
            stretches.push(Part::Route(stretch.to_vec()));
        }
        start = end;
    }
    stretches
}
