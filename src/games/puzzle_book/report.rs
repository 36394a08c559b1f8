//! A puzzle as `check --json` lists it.

use serde::Serialize;

use crate::book::Figure;

/// One puzzle, with its answer.
#[derive(Clone, Debug, Serialize)]
pub struct PuzzleReport {
    /// As printed: from 1 in each variant.
    pub(super) number: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) variant: Option<usize>,
    pub(super) level: &'static str,
    pub(super) cells: Vec<CellReport>,
    /// What its game says of it.
    #[serde(flatten)]
    pub(super) facts: serde_json::Value,
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct CellReport {
    address: String,
    column: i32,
    /// Horizontal lines of centres, from the top.
    row: i32,
}

pub(super) fn cells(field: &Figure) -> Vec<CellReport> {
    let corner = field.board.bounds().0;
    let cells = field.board.cells().iter();
    cells
        .map(|&cell| CellReport {
            address: field.address(cell),
            column: cell.x - corner.x + 1,
            row: cell.y - corner.y + 1,
        })
        .collect()
}
