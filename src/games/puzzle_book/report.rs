//! A puzzle as `check --json` lists it.

use serde::Serialize;

use super::{Order, Puzzle};
use crate::book::Figure;

/// One puzzle, with its answer.
#[derive(Clone, Debug, Serialize)]
pub struct PuzzleReport {
    /// As printed: from 1 in each variant.
    number: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    variant: Option<usize>,
    level: &'static str,
    cells: Vec<CellReport>,
    /// What its game says of it.
    #[serde(flatten)]
    facts: serde_json::Value,
}

#[derive(Clone, Debug, Serialize)]
struct CellReport {
    address: String,
    column: i32,
    /// Horizontal lines of centres, from the top.
    row: i32,
}

pub fn all(order: &Order, field: &Figure, puzzles: &[Puzzle]) -> Vec<PuzzleReport> {
    let cells = cells(field);
    let is_class = !order.variants.is_empty();
    let mut reports = Vec::new();
    for (index, (puzzle, level)) in puzzles.iter().zip(order.levels()).enumerate() {
        reports.push(PuzzleReport {
            number: index % order.count + order.first_number,
            variant: is_class.then_some(index / order.count + 1),
            level: level.name(),
            cells: cells.clone(),
            facts: puzzle.facts.clone(),
        });
    }
    reports
}

fn cells(field: &Figure) -> Vec<CellReport> {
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
