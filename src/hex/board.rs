//! A set of cells.

use std::{collections::BTreeSet, ops::Range};

use super::{Cell, Orientation, Shape, Step};
use crate::limits;

/// A board: cells of one orientation, at least one of them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    orientation: Orientation,
    /// Sorted by lane (see [`Orientation::swap`]), then by position along the lane.
    cells: Vec<Cell>,
    /// The range of `cells` that each lane takes.
    lanes: Vec<Range<usize>>,
    bounds: (Cell, Cell),
}

impl Board {
    /// The board of a shape. `None` if it would have no cell, or more than 500,000.
    pub fn new(shape: Shape, orientation: Orientation) -> Option<Self> {
        if shape.count(orientation) > limits::CELLS {
            return None;
        }
        Self::from_cells(shape.cells(orientation), orientation)
    }

    /// A board of any outline. `None` if it has no cell or more than 500,000, if `x + y` is even
    /// for some cells and odd for others, or if a cell lies 10,000 lines or more from line 0.
    pub fn of_cells(
        cells: impl IntoIterator<Item = Cell>,
        orientation: Orientation,
    ) -> Option<Self> {
        let cells: Vec<Cell> = cells.into_iter().take(limits::CELLS as usize + 1).collect();
        let is_near = |cell: &Cell| {
            u64::from(cell.x.unsigned_abs().max(cell.y.unsigned_abs())) < 2 * limits::SIDE
        };
        let is_in_step = |cell: &Cell| (cell.x ^ cell.y ^ cells[0].x ^ cells[0].y) & 1 == 0;
        let is_board = cells.len() as u64 <= limits::CELLS
            && cells.iter().all(|cell| is_near(cell) && is_in_step(cell));
        if !is_board {
            return None;
        }
        Self::from_cells(cells, orientation)
    }

    pub(crate) fn from_cells(
        cells: impl IntoIterator<Item = Cell>,
        orientation: Orientation,
    ) -> Option<Self> {
        Self::from_list(Vec::from_iter(cells), orientation)
    }

    /// Not generic, so that its sort is compiled once.
    fn from_list(mut cells: Vec<Cell>, orientation: Orientation) -> Option<Self> {
        cells.sort_unstable_by_key(|&cell| orientation.lane(cell));
        cells.dedup();
        let first = *cells.first()?;
        let mut low = first;
        let mut high = first;
        let mut lanes: Vec<Range<usize>> = Vec::new();
        for (index, &cell) in cells.iter().enumerate() {
            low = Cell::new(low.x.min(cell.x), low.y.min(cell.y));
            high = Cell::new(high.x.max(cell.x), high.y.max(cell.y));
            let lane = (orientation.lane(cell).0 - orientation.lane(first).0) as usize;
            lanes.resize(lane + 1, index..index);
            lanes[lane].end = index + 1;
        }
        Some(Self {
            orientation,
            cells,
            lanes,
            bounds: (low, high),
        })
    }

    /// Which way the cells face.
    pub fn orientation(&self) -> Orientation {
        self.orientation
    }

    /// Every cell: column by column on a flat board, row by row on a pointy one.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// Whether the board has this cell.
    pub fn contains(&self, cell: Cell) -> bool {
        self.index(cell).is_some()
    }

    /// The cells of the board that share an edge with `cell`.
    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.orientation
            .steps()
            .into_iter()
            .map(move |step| cell.step(step))
            .filter(|&next| self.contains(next))
    }

    /// The number of steps between two cells, whether or not the board has those between.
    pub fn distance(&self, a: Cell, b: Cell) -> usize {
        self.orientation.distance(a, b) as usize
    }

    /// The board's cells on the straightest way from `a` to `b`, both included.
    pub fn line(&self, a: Cell, b: Cell) -> Vec<Cell> {
        self.orientation
            .line(a, b)
            .into_iter()
            .filter(|&cell| self.contains(cell))
            .collect()
    }

    /// The cells that border `cells` and are not among them.
    pub(crate) fn around(&self, cells: &[Cell]) -> BTreeSet<Cell> {
        let mut around: BTreeSet<Cell> = cells
            .iter()
            .flat_map(|&cell| self.neighbours(cell))
            .collect();
        for cell in cells {
            around.remove(cell);
        }
        around
    }

    /// The cell that is nearest to `place`, which need not be on the board.
    pub(crate) fn nearest(&self, place: Cell) -> Cell {
        let apart = |cell: &Cell| {
            let (across, along) = self
                .orientation
                .swap((i64::from(cell.x - place.x), i64::from(cell.y - place.y)));
            // Proportional to the squared distance: a unit across the lanes is √3 times a unit along them.
            3 * across * across + along * along
        };
        self.cells
            .iter()
            .copied()
            .min_by_key(apart)
            .expect("a board has a cell")
    }

    pub(crate) fn middle(&self) -> Cell {
        let (low, high) = self.bounds;
        self.nearest(Cell::new(low.x.midpoint(high.x), low.y.midpoint(high.y)))
    }

    /// The cell's index in [`Self::cells`].
    pub(crate) fn index(&self, cell: Cell) -> Option<usize> {
        let (lane, along) = self.orientation.lane(cell);
        let (first_lane, _) = self.orientation.lane(self.bounds.0);
        let lane_index = usize::try_from(lane.checked_sub(first_lane)?).ok()?;
        let range = self.lanes.get(lane_index)?;
        let cells = &self.cells[range.clone()];
        let (_, first_along) = self.orientation.lane(*cells.first()?);
        // The guess is right in a lane without holes, as most are. Otherwise use binary search.
        let guess = usize::try_from(along.checked_sub(first_along)? / 2).ok()?;
        let found = if cells.get(guess) == Some(&cell) {
            guess
        } else {
            cells.binary_search(&cell).ok()?
        };
        Some(range.start + found)
    }

    /// The min and the max of `x` and `y`: two corners of the bounding box.
    pub(crate) fn bounds(&self) -> (Cell, Cell) {
        self.bounds
    }

    pub(crate) fn lanes(&self) -> impl Iterator<Item = &[Cell]> {
        self.lanes.iter().map(|range| &self.cells[range.clone()])
    }

    /// The cells that are missing from each lane, between its first cell and its last.
    pub(crate) fn holes(&self) -> Vec<Cell> {
        let pairs = self.lanes().flat_map(|lane| lane.windows(2));
        let between = pairs.flat_map(|pair| self.orientation.line(pair[0], pair[1]));
        between.filter(|&cell| !self.contains(cell)).collect()
    }

    /// The cells in a straight line beyond `from`, up to the board's edge or a hole.
    pub(crate) fn ray(&self, from: Cell, step: Step) -> impl Iterator<Item = Cell> {
        std::iter::successors(Some(from.step(step)), move |cell| Some(cell.step(step)))
            .take_while(|&cell| self.contains(cell))
    }

    /// A board of the cells for which `keep` holds. `None` if there are none.
    pub(crate) fn part(&self, keep: impl Fn(Cell) -> bool) -> Option<Self> {
        Self::from_cells(
            self.cells.iter().copied().filter(|&cell| keep(cell)),
            self.orientation,
        )
    }

    /// The cells within `reach` steps of `centre`, or the whole board if there are none.
    pub(crate) fn near(&self, centre: Cell, reach: i32) -> Self {
        self.part(|cell| self.orientation.distance(cell, centre) <= reach)
            .unwrap_or_else(|| self.clone())
    }
}
