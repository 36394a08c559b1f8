//! A figure's bounds, labels, lines and caption: all that is needed to measure it.

use std::collections::BTreeMap;

use super::{FieldScale, Lines};
use crate::{
    geom::Color,
    hex::{Addressing, Board, Cell, Orientation, Step},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Side {
    Left,
    Right,
    Top,
    Bottom,
}

impl Side {
    pub const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Top, Self::Bottom];

    /// The axis whose labels stand on this side: 0 for columns, 1 for rows.
    pub fn axis(self) -> usize {
        usize::from(matches!(self, Self::Left | Self::Right))
    }

    /// -1 if this side is at the start of the columns or rows, and 1 if it is at their end.
    pub fn sign(self) -> i32 {
        if matches!(self, Self::Left | Self::Top) {
            -1
        } else {
            1
        }
    }
}

/// A line's label, and the cell at that end of the line.
#[derive(Clone, Debug, PartialEq)]
pub struct EndLabel {
    pub text: String,
    /// The line's index among the columns, or among the rows.
    pub line: usize,
    pub cell: Cell,
    /// The step from `cell` to the label, if the label stands against its cell and not in a straight band.
    pub onward: Option<Step>,
    /// The colour of the label's badge, if its band has badges.
    pub fill: Color,
}

/// The labels of one side, in order. Never empty.
#[derive(Clone, Debug, PartialEq)]
pub struct Band {
    pub side: Side,
    pub labels: Vec<EndLabel>,
    /// Each label is drawn in a badge, to show that it is a puzzle's count and not a line's name.
    pub has_badges: bool,
}

#[derive(Clone, Debug)]
pub struct Frame {
    pub orientation: Orientation,
    pub bounds: (Cell, Cell),
    pub bands: Vec<Band>,
    pub label_size: Option<f64>,
    pub lines: Lines,
    pub caption: Option<String>,
    pub scale: FieldScale,
}

impl Band {
    pub fn new(board: &Board, addressing: &Addressing, side: Side) -> Self {
        let axis = side.axis();
        let sign = side.sign();
        let outward = |cell: Cell| sign * if axis == 0 { cell.y } else { cell.x };
        let mut ends: Vec<Option<Cell>> = vec![None; addressing.labels(axis).len()];
        for &cell in board.cells() {
            let end = &mut ends[addressing.lines(cell)[axis]];
            if end.is_none_or(|end| outward(cell) > outward(end)) {
                *end = Some(cell);
            }
        }
        let label = |(line, end): (usize, Option<Cell>)| {
            let cell = end?;
            let text = addressing.labels(axis)[line].clone();
            let onward = addressing.onward(cell, axis, sign);
            Some(EndLabel {
                text,
                line,
                cell,
                onward,
                fill: Color::WHITE,
            })
        };
        Self {
            side,
            labels: ends.into_iter().enumerate().filter_map(label).collect(),
            has_badges: false,
        }
    }
}

impl Frame {
    pub fn bare(orientation: Orientation, bounds: (Cell, Cell)) -> Self {
        Self {
            orientation,
            bounds,
            bands: Vec::new(),
            label_size: None,
            lines: Lines::USUAL,
            caption: None,
            scale: FieldScale::WHOLE,
        }
    }

    pub fn labelled(board: &Board, addressing: &Addressing, sides: &[Side]) -> Self {
        let bands = sides
            .iter()
            .map(|&side| Band::new(board, addressing, side))
            .collect();
        let mut frame = Self {
            bands,
            ..Self::bare(board.orientation(), board.bounds())
        };
        // Where a row's label and a column's would share a place, it is unclear which names which. One of the
        // two is dropped, if its line is also labelled at the other end.
        for index in 0..frame.bands.len() {
            let shared = frame.shared_places();
            let side = frame.bands[index].side;
            let is_shared = |label: &EndLabel| {
                label
                    .onward
                    .is_some_and(|step| shared.contains_key(&label.cell.step(step)))
            };
            let opposite = frame
                .bands
                .iter()
                .find(|band| band.side != side && band.side.axis() == side.axis());
            let named: Vec<usize> = opposite
                .iter()
                .flat_map(|band| &band.labels)
                .filter(|it| !is_shared(it))
                .map(|it| it.line)
                .collect();
            frame.bands[index]
                .labels
                .retain(|label| !is_shared(label) || named.binary_search(&label.line).is_err());
        }
        frame.bands.retain(|band| !band.labels.is_empty());
        frame
    }

    /// Each position off the board where several labels stand, with the cells that they belong to.
    pub fn shared_places(&self) -> BTreeMap<Cell, Vec<Cell>> {
        let mut shared: BTreeMap<Cell, Vec<Cell>> = BTreeMap::new();
        for label in self.bands.iter().flat_map(|band| &band.labels) {
            if let Some(step) = label.onward {
                shared
                    .entry(label.cell.step(step))
                    .or_default()
                    .push(label.cell);
            }
        }
        shared.retain(|_, cells| cells.len() > 1);
        shared
    }
}
