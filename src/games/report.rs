//! A puzzle as `check --json` lists it.

use serde::Serialize;

/// One puzzle, with its answer.
#[derive(Clone, Debug, Serialize)]
pub struct PuzzleReport {
    /// As printed: from 1 in each variant.
    pub number: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub variant: Option<usize>,
    pub level: &'static str,
    pub cells: Vec<CellReport>,
    /// What its game says of it.
    #[serde(flatten)]
    pub facts: serde_json::Value,
}

#[derive(Clone, Debug, Serialize)]
pub struct CellReport {
    pub address: String,
    pub column: i32,
    /// Horizontal lines of centres, from the top.
    pub row: i32,
}
