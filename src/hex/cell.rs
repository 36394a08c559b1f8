//! One cell, its neighbours and its corners.

/// Which way a cell's top faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Orientation {
    /// An edge on top. Cells touch in vertical columns.
    Flat,
    /// A corner on top. Cells touch in horizontal rows.
    Pointy,
}

/// A cell in doubled coordinates: the vertical and the horizontal line that its centre lies on.
///
/// Only every second crossing is a cell: `x + y` is even for all cells of a board, or odd for all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Cell {
    /// The vertical line, counted to the right.
    pub x: i32,
    /// The horizontal line, counted downwards.
    pub y: i32,
}

/// The offset from a cell to a neighbour, as `(dx, dy)`.
pub type Step = (i32, i32);

/// A corner of a cell, in integers, so that cells that share a corner give exactly equal values.
///
/// The units are half a side across the lanes and half a cell along them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Vertex {
    pub across: i32,
    pub along: i32,
}

/// The offsets of a flat cell's neighbours, clockwise from the top. Step `i` crosses the edge from corner `i`
/// to corner `i + 1`.
const STEPS: [Step; 6] = [(0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1)];
/// Each corner's offset from the centre, across and along the lane, in the units of a [`Vertex`].
const CORNERS: [(i32, i32); 6] = [(-1, -1), (1, -1), (2, 0), (1, 1), (-1, 1), (-2, 0)];

impl Cell {
    /// The cell centred where vertical line `x` meets horizontal line `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub(crate) fn step(self, (dx, dy): Step) -> Self {
        Self::new(self.x.saturating_add(dx), self.y.saturating_add(dy))
    }
}

impl Orientation {
    /// Turns `(x, y)` into `(lane, place along it)`, and back. A lane is a column of flat cells or
    /// a row of pointy ones, so code written for lanes serves both orientations.
    pub(crate) fn swap<T>(self, (a, b): (T, T)) -> (T, T) {
        match self {
            Self::Flat => (a, b),
            Self::Pointy => (b, a),
        }
    }

    pub(crate) fn turned(self) -> Self {
        match self {
            Self::Flat => Self::Pointy,
            Self::Pointy => Self::Flat,
        }
    }

    pub(crate) fn lane(self, cell: Cell) -> (i32, i32) {
        self.swap((cell.x, cell.y))
    }

    pub(crate) fn cell(self, lane: i32, along: i32) -> Cell {
        let (x, y) = self.swap((lane, along));
        Cell::new(x, y)
    }

    /// The six steps in order round a cell; step `i + 3` undoes step `i`. Steps 1 to 3 lead to cells that
    /// come later in `Board::cells`.
    pub(crate) fn steps(self) -> [Step; 6] {
        STEPS.map(|step| self.swap(step))
    }

    pub(crate) fn corners(self, cell: Cell) -> [Vertex; 6] {
        let (lane, along) = self.lane(cell);
        CORNERS.map(|(a, b)| Vertex {
            across: 3 * lane + a,
            along: along + b,
        })
    }

    /// The number of steps between two cells.
    pub fn distance(self, a: Cell, b: Cell) -> i32 {
        let (across, along) = self.swap(((a.x - b.x).abs(), (a.y - b.y).abs()));
        across + (along - across).max(0) / 2
    }

    /// The cells from `a` to `b`, both included: each is a neighbour of the one before, and as near to the
    /// straight line as can be.
    pub fn line(self, a: Cell, b: Cell) -> Vec<Cell> {
        // A cross product, proportional to the cell's distance from the straight line.
        let aside = |cell: Cell| {
            (i64::from(cell.x - a.x) * i64::from(b.y - a.y)
                - i64::from(cell.y - a.y) * i64::from(b.x - a.x))
            .abs()
        };
        let next = |&at: &Cell| {
            let neighbours = self.steps().into_iter().map(|step| at.step(step));
            neighbours
                .filter(|&next| self.distance(next, b) < self.distance(at, b))
                .min_by_key(|&next| aside(next))
        };
        std::iter::successors(Some(a), next).collect()
    }

    /// The cells at a distance of `steps` from `centre`, in order round the ring.
    pub(crate) fn ring(self, centre: Cell, steps: usize) -> Vec<Cell> {
        let ways = self.steps();
        let mut at = (0..steps).fold(centre, |cell, _| cell.step(ways[0]));
        let mut cells = vec![at];
        for side in 0..6 {
            for _ in 0..steps {
                at = at.step(ways[(side + 2) % 6]);
                cells.push(at);
            }
        }
        // The last step has come back to the first cell.
        cells.truncate((6 * steps).max(1));
        cells
    }

    /// The side that `from` shares with `to`, as an index into [`Self::steps`].
    pub(crate) fn side(self, from: Cell, to: Cell) -> Option<usize> {
        self.steps()
            .into_iter()
            .position(|step| from.step(step) == to)
    }

    /// The cell's colour, 0 to 2, in the one three-colouring where no neighbours match.
    pub(crate) fn third(self, cell: Cell) -> usize {
        self.lane(cell).1.rem_euclid(3) as usize
    }
}
