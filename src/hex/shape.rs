//! The regular shapes of a board, each told lane by lane.

use super::{Cell, Orientation};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Rectangle {
        /// The second, fourth… lanes start first.
        even_high: bool,
        /// The lanes that start later also end sooner.
        alternating: bool,
    },
    Hexagon,
    Rhombus,
    Triangle,
}

impl Form {
    /// Whether one number gives the size.
    pub fn is_regular(self) -> bool {
        matches!(self, Self::Hexagon | Self::Triangle)
    }

    pub fn sides(self) -> usize {
        match self {
            Self::Hexagon => 6,
            Self::Triangle => 3,
            Self::Rectangle { .. } | Self::Rhombus => 4,
        }
    }
}

/// The outline of a regular board, with its size in cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub(crate) form: Form,
    pub(crate) columns: u16,
    pub(crate) rows: u16,
}

impl Shape {
    /// `columns` columns of `rows` flat cells, or `rows` rows of `columns` pointy ones.
    pub fn rectangle(columns: u16, rows: u16) -> Self {
        Self { form: Form::Rectangle { even_high: false, alternating: false }, columns, rows }
    }

    /// A hexagon with `size` cells along each side.
    pub fn hexagon(size: u16) -> Self {
        Self { form: Form::Hexagon, columns: size, rows: size }
    }

    /// A rhombus, as in the game of Hex.
    pub fn rhombus(columns: u16, rows: u16) -> Self {
        Self { form: Form::Rhombus, columns, rows }
    }

    /// A triangle with `size` cells along each side.
    pub fn triangle(size: u16) -> Self {
        Self { form: Form::Triangle, columns: size, rows: size }
    }

    /// For each lane, the place of its first cell and the number of its cells.
    fn lanes(self, orientation: Orientation) -> impl ExactSizeIterator<Item = (i32, i32)> {
        let (lanes, length) = orientation.swap((i32::from(self.columns), i32::from(self.rows)));
        let count = if self.form == Form::Hexagon { 2 * lanes - 1 } else { lanes };
        (0..count).map(move |lane| match self.form {
            Form::Rectangle { even_high, alternating } => {
                let low = count > 1 && (lane % 2 == 1) != even_high;
                (i32::from(low), (length - i32::from(low && alternating)).max(0))
            }
            Form::Hexagon => {
                let off_centre = (lane - (lanes - 1)).abs();
                (off_centre, count - off_centre)
            }
            Form::Rhombus => (lane, length),
            Form::Triangle => (lanes - 1 - lane, lane + 1),
        })
    }

    pub(crate) fn count(self, orientation: Orientation) -> u64 {
        self.lanes(orientation).map(|(_, length)| length as u64).sum()
    }

    pub(crate) fn cells(self, orientation: Orientation) -> impl Iterator<Item = Cell> {
        (0..)
            .zip(self.lanes(orientation))
            .flat_map(move |(lane, (first, length))| (0..length).map(move |n| orientation.cell(lane, first + 2 * n)))
    }

    /// Enough of the outermost cells to hold both ends of every line: all that measuring a board needs.
    pub(crate) fn rim(self, orientation: Orientation) -> impl Iterator<Item = Cell> {
        let lanes = self.lanes(orientation);
        let inner = 2..lanes.len() as i32 - 2;
        (0..).zip(lanes).flat_map(move |(lane, (first, length))| {
            let stride = if inner.contains(&lane) { (length - 1).max(1) } else { 1 };
            (0..length).step_by(stride as usize).map(move |n| orientation.cell(lane, first + 2 * n))
        })
    }

    /// The cells at the shape's corners, in turning order. A rectangle's are those of its bounds, so it has none.
    pub(crate) fn corner_cells(self, orientation: Orientation) -> Vec<Cell> {
        let lanes: Vec<(i32, i32)> = self.lanes(orientation).collect();
        let last = lanes.len() - 1;
        let first_of = |lane: usize| orientation.cell(lane as i32, lanes[lane].0);
        let last_of = |lane: usize| orientation.cell(lane as i32, lanes[lane].0 + 2 * (lanes[lane].1 - 1));
        match self.form {
            Form::Rectangle { .. } => Vec::new(),
            Form::Hexagon => {
                vec![first_of(0), first_of(last / 2), first_of(last), last_of(last), last_of(last / 2), last_of(0)]
            }
            Form::Rhombus => vec![first_of(0), first_of(last), last_of(last), last_of(0)],
            Form::Triangle => vec![first_of(0), first_of(last), last_of(last)],
        }
    }
}
