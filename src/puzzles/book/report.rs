//! The reports of a book's puzzles, for `check --json`.

use super::{Order, Puzzle};
use crate::{
    content::Figure,
    games::{CellReport, PuzzleReport},
};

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
