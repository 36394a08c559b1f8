//! The regular shapes of a board, each defined by where its lanes start and end.

use super::{Cell, Orientation};

/// Which way the lanes of a rhombus are shifted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lean {
    /// Each lane starts later than the one before.
    Forward,
    Back,
    /// The rhombus stands on a corner: none of its sides runs along a lane.
    Diamond,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outline {
    Rectangle {
        /// The second, fourth… lanes start half a cell before the others, instead of after them.
        even_high: bool,
        /// The lanes that start later also end sooner.
        alternating: bool,
    },
    Hexagon,
    Rhombus(Lean),
    Triangle,
}

impl Outline {
    /// Whether one number gives the shape's size, rather than columns and rows.
    pub fn is_regular(self) -> bool {
        matches!(self, Self::Hexagon | Self::Triangle)
    }

    pub fn sides(self) -> usize {
        match self {
            Self::Hexagon => 6,
            Self::Triangle => 3,
            Self::Rectangle { .. } | Self::Rhombus(_) => 4,
        }
    }
}

/// The cells of one lane of a shape. Their coordinates along the lane go up in steps of 2.
#[derive(Clone, Copy)]
struct Lane {
    number: i32,
    /// The first cell's coordinate along the lane.
    start: i32,
    length: i32,
}

impl Lane {
    /// The coordinate along the lane of cell `n`, counted from 0.
    fn place(self, n: i32) -> i32 {
        self.start + 2 * n
    }

    fn cell(self, orientation: Orientation, n: i32) -> Cell {
        orientation.cell(self.number, self.place(n))
    }
}

/// The outline of a regular board, with its size in cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub(crate) outline: Outline,
    pub(crate) columns: u16,
    pub(crate) rows: u16,
}

impl Shape {
    /// `columns` columns of `rows` flat cells, or `rows` rows of `columns` pointy ones.
    pub fn rectangle(columns: u16, rows: u16) -> Self {
        Self {
            outline: Outline::Rectangle {
                even_high: false,
                alternating: false,
            },
            columns,
            rows,
        }
    }

    /// A hexagon with `size` cells along each side.
    pub fn hexagon(size: u16) -> Self {
        Self {
            outline: Outline::Hexagon,
            columns: size,
            rows: size,
        }
    }

    /// A rhombus, as in the game of Hex.
    pub fn rhombus(columns: u16, rows: u16) -> Self {
        Self {
            outline: Outline::Rhombus(Lean::Forward),
            columns,
            rows,
        }
    }

    /// A triangle with `size` cells along each side.
    pub fn triangle(size: u16) -> Self {
        Self {
            outline: Outline::Triangle,
            columns: size,
            rows: size,
        }
    }

    fn lanes(self, orientation: Orientation) -> impl ExactSizeIterator<Item = Lane> {
        let (lanes, length) = orientation.swap((i32::from(self.columns), i32::from(self.rows)));
        let count = match self.outline {
            Outline::Hexagon => 2 * lanes - 1,
            Outline::Rhombus(Lean::Diamond) if lanes * length > 0 => lanes + length - 1,
            _ => lanes,
        };
        (0..count).map(move |lane| {
            let (start, length) = match self.outline {
                Outline::Rectangle {
                    even_high,
                    alternating,
                } => {
                    let starts_late = count > 1 && (lane % 2 == 1) != even_high;
                    let missing = i32::from(starts_late && alternating);
                    (i32::from(starts_late), (length - missing).max(0))
                }
                Outline::Hexagon => {
                    let off_centre = (lane - (lanes - 1)).abs();
                    (off_centre, count - off_centre)
                }
                Outline::Rhombus(Lean::Forward) => (lane, length),
                Outline::Rhombus(Lean::Back) => (lanes - 1 - lane, length),
                Outline::Rhombus(Lean::Diamond) => (
                    (lane - (length - 1)).abs(),
                    (lane + 1).min(count - lane).min(lanes.min(length)),
                ),
                Outline::Triangle => (lanes - 1 - lane, lane + 1),
            };
            Lane {
                number: lane,
                start,
                length,
            }
        })
    }

    pub(crate) fn count(self, orientation: Orientation) -> u64 {
        self.lanes(orientation).map(|lane| lane.length as u64).sum()
    }

    /// The min and the max of `x` and `y`: two corners of the bounding box.
    pub(crate) fn bounds(self, orientation: Orientation) -> (Cell, Cell) {
        let mut last = 0;
        let mut low = i32::MAX;
        let mut high = 0;
        for lane in self.lanes(orientation).filter(|lane| lane.length > 0) {
            last = lane.number;
            low = low.min(lane.start);
            high = high.max(lane.place(lane.length - 1));
        }
        (orientation.cell(0, low), orientation.cell(last, high))
    }

    pub(crate) fn cells(self, orientation: Orientation) -> impl Iterator<Item = Cell> {
        self.lanes(orientation)
            .flat_map(move |lane| (0..lane.length).map(move |n| lane.cell(orientation, n)))
    }

    /// The outermost cells, which include both ends of every column and row. They are enough to measure a
    /// board and its labels.
    pub(crate) fn rim(self, orientation: Orientation) -> impl Iterator<Item = Cell> {
        let lanes = self.lanes(orientation);
        let inner = 2..lanes.len() as i32 - 2;
        lanes.flat_map(move |lane| {
            // An inner lane gives only its two ends.
            let stride = if inner.contains(&lane.number) {
                (lane.length - 1).max(1)
            } else {
                1
            };
            (0..lane.length)
                .step_by(stride as usize)
                .map(move |n| lane.cell(orientation, n))
        })
    }

    /// The cells at the shape's corners, in order round it. Empty for a rectangle, whose corners are those of
    /// its bounding box.
    pub(crate) fn corner_cells(self, orientation: Orientation) -> Vec<Cell> {
        let lanes: Vec<Lane> = self.lanes(orientation).collect();
        let last = lanes.len() - 1;
        let first_of = |lane: usize| lanes[lane].cell(orientation, 0);
        let last_of = |lane: usize| lanes[lane].cell(orientation, lanes[lane].length - 1);
        match self.outline {
            Outline::Rectangle { .. } => Vec::new(),
            Outline::Hexagon => {
                vec![
                    first_of(0),
                    first_of(last / 2),
                    first_of(last),
                    last_of(last),
                    last_of(last / 2),
                    last_of(0),
                ]
            }
            Outline::Rhombus(Lean::Diamond) => {
                let (lanes, length) =
                    orientation.swap((usize::from(self.columns), usize::from(self.rows)));
                vec![
                    first_of(0),
                    first_of(length - 1),
                    first_of(last),
                    last_of(lanes - 1),
                ]
            }
            Outline::Rhombus(_) => vec![first_of(0), first_of(last), last_of(last), last_of(0)],
            Outline::Triangle => vec![first_of(0), first_of(last), last_of(last)],
        }
    }
}
