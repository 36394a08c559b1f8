//! A puzzle as `check --json` lists it.

use serde::Serialize;

/// One puzzle, with its answer.
#[derive(Clone, Debug, Serialize)]
pub struct PuzzleReport {
    /// The number as printed, which starts from 1 in each variant.
    pub number: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub variant: Option<usize>,
    pub level: &'static str,
    pub cells: Vec<CellReport>,
    /// The fields that are specific to the kind of puzzle, such as its solution.
    #[serde(flatten)]
    pub facts: serde_json::Value,
}

#[derive(Clone, Debug, Serialize)]
pub struct CellReport {
    pub address: String,
    pub column: i32,
    /// Counted from the top, in horizontal lines of centres.
    pub row: i32,
}
