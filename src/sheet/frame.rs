//! The outside of a field: all that is needed to tell how much room it takes.

use crate::{
    hex::{Addressing, Board, Cell, Orientation, Shape, Step},
    spec::{FieldSpec, Lines, Outline, Side},
};

/// Columns and rows that the layout chose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counts {
    pub values: [u16; 2],
    /// They replace given counts too, not only open ones: for asking what would fit.
    pub forced: bool,
}

impl Counts {
    pub fn open(values: [u16; 2]) -> Self {
        Self { values, forced: false }
    }

    /// The shape of a field, unless it is drawn as a map.
    pub fn shape(self, spec: &FieldSpec) -> Option<Shape> {
        let Outline::Shape(form, given) = spec.outline else { return None };
        let [columns, rows] = [0, 1].map(|axis| given[axis].filter(|_| !self.forced).unwrap_or(self.values[axis]));
        Some(Shape { form, columns, rows: if form.is_regular() { columns } else { rows } })
    }

    /// How many cells the field has before any holes are cut.
    pub fn cells(self, spec: &FieldSpec) -> u64 {
        match &spec.outline {
            Outline::Map(map) => map.len() as u64,
            Outline::Shape(..) => self.shape(spec).map_or(0, |shape| shape.count(spec.orientation)),
        }
    }

    /// The field's board before any holes are cut, or only enough of it for a [`Frame`].
    pub(super) fn board(self, spec: &FieldSpec, rim_only: bool) -> Board {
        let orientation = spec.orientation;
        let board = match (&spec.outline, self.shape(spec)) {
            (Outline::Map(map), _) => Board::from_cells(map.iter().map(|(cell, _)| *cell), orientation),
            (_, Some(shape)) if rim_only => Board::from_cells(shape.rim(orientation), orientation),
            (_, shape) => Board::from_cells(shape.into_iter().flat_map(|shape| shape.cells(orientation)), orientation),
        };
        board.expect("a map has a cell, and counts are at least 1")
    }
}

/// A line's label, and the cell at that end of the line.
#[derive(Clone, Debug, PartialEq)]
pub struct EndLabel {
    pub text: String,
    pub cell: Cell,
    /// The way on along the line, if the label stands against its cell and not in a straight band.
    pub onward: Option<Step>,
}

#[derive(Clone, Debug)]
pub struct Frame {
    pub orientation: Orientation,
    pub bounds: (Cell, Cell),
    /// For each labelled side, its labels in order. No list is empty.
    pub labels: Vec<(Side, Vec<EndLabel>)>,
    pub label_size: Option<f64>,
    pub lines: Lines,
    pub caption: Option<String>,
    pub scale: f64,
}

impl Frame {
    /// A field's frame, made without visiting its inner cells.
    pub fn of(spec: &FieldSpec, counts: Counts) -> Self {
        let rim = counts.board(spec, true);
        Self::round(&rim, &Addressing::new(&spec.labels.scheme, &rim), spec)
    }

    pub(super) fn round(board: &Board, addressing: &Addressing, spec: &FieldSpec) -> Self {
        Self {
            labels: labels(board, addressing, &spec.labels.sides),
            label_size: spec.labels.size,
            lines: spec.lines.clone(),
            caption: spec.caption.clone(),
            scale: spec.scale,
            ..Self::bare(board)
        }
    }

    pub(super) fn bare(board: &Board) -> Self {
        let (orientation, bounds) = (board.orientation(), board.bounds());
        Self {
            orientation,
            bounds,
            labels: Vec::new(),
            label_size: None,
            lines: Lines::default(),
            caption: None,
            scale: 1.0,
        }
    }
}

pub(super) fn labels(board: &Board, addressing: &Addressing, sides: &[Side]) -> Vec<(Side, Vec<EndLabel>)> {
    let of_side = |side: Side| {
        let (axis, sign) = (side.axis(), side.sign());
        let outward = |cell: Cell| sign * if axis == 0 { cell.y } else { cell.x };
        let mut ends: Vec<Option<Cell>> = vec![None; addressing.labels(axis).len()];
        for &cell in board.cells() {
            let end = &mut ends[addressing.lines(cell)[axis]];
            if end.is_none_or(|end| outward(cell) > outward(end)) {
                *end = Some(cell);
            }
        }
        let label = |(end, text): (Option<Cell>, &String)| {
            end.map(|cell| EndLabel { text: text.clone(), cell, onward: addressing.onward(cell, axis, sign) })
        };
        ends.into_iter().zip(addressing.labels(axis)).filter_map(label).collect()
    };
    sides.iter().map(|&side| (side, of_side(side))).collect()
}
