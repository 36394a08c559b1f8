//! Checkers: starting cells, steps, captures, huffing and crowning. Light starts at the bottom and plays upwards.

use std::collections::BTreeMap;

use crate::hex::{Board, Cell, Step};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    pub dark: bool,
    pub king: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    /// Where the piece starts, and each cell that it lands on.
    pub path: Vec<Cell>,
    pub captured: Vec<Cell>,
}

/// The cells on the `rows` horizontal lines of centres at one side's own end.
pub fn home(board: &Board, rows: i32, dark: bool) -> impl Iterator<Item = Cell> {
    board.cells().iter().copied().filter(move |&cell| crowns(board, rows, !dark, cell))
}

/// Whether a man of this side is crowned on `cell`: on one of `rows` lines at the other side's end.
pub fn crowns(board: &Board, rows: i32, dark: bool, cell: Cell) -> bool {
    let (top, bottom) = board.bounds();
    rows > if dark { bottom.y - cell.y } else { cell.y - top.y }
}

/// Jumps looked at for one piece. A king among many men has too many routes to draw.
const MOST_JUMPS: usize = 500;

pub struct Position<'a> {
    pub board: &'a Board,
    pub pieces: BTreeMap<Cell, Piece>,
}

impl Position<'_> {
    /// What the piece on `from` may do: its captures if it has any, since capture is compulsory, or else its steps.
    pub fn moves(&self, from: Cell) -> Vec<Move> {
        let captures = self.captures(from);
        if captures.is_empty() { self.steps(from) } else { captures }
    }

    /// A man goes one cell forwards; a king goes any distance along a line.
    pub fn steps(&self, from: Cell) -> Vec<Move> {
        let Some(piece) = self.pieces.get(&from) else { return Vec::new() };
        let is_allowed = |(_, dy): &Step| piece.king || if piece.dark { *dy > 0 } else { *dy < 0 };
        (self.board.orientation().steps().into_iter().filter(is_allowed))
            .flat_map(|step| {
                self.board.ray(from, step).take(reach(*piece)).take_while(|to| !self.pieces.contains_key(to))
            })
            .map(|to| Move { path: vec![from, to], captured: Vec::new() })
            .collect()
    }

    /// Captures in any of six directions, each carried on for as long as it can be.
    pub fn captures(&self, from: Cell) -> Vec<Move> {
        let Some(&piece) = self.pieces.get(&from) else { return Vec::new() };
        let (mut finished, mut open) = (Vec::new(), vec![Move { path: vec![from], captured: Vec::new() }]);
        for _ in 0..MOST_JUMPS {
            let Some(so_far) = open.pop() else { break };
            let jumps = self.jumps(piece, &so_far);
            open.extend(jumps.iter().rev().map(|&(enemy, to)| Move {
                path: [&so_far.path[..], &[to]].concat(),
                captured: [&so_far.captured[..], &[enemy]].concat(),
            }));
            if jumps.is_empty() && !so_far.captured.is_empty() {
                finished.push(so_far);
            }
        }
        finished
    }

    /// Each enemy that can be jumped next, with a cell to land on. Captured pieces stay until the move ends.
    fn jumps(&self, piece: Piece, so_far: &Move) -> Vec<(Cell, Cell)> {
        let (start, at) = (so_far.path[0], so_far.path[so_far.path.len() - 1]);
        let is_empty = |cell: &Cell| *cell == start || !self.pieces.contains_key(cell);
        let mut jumps = Vec::new();
        for step in self.board.orientation().steps() {
            let first = self.board.ray(at, step).take(reach(piece)).find(|cell| !is_empty(cell));
            let is_prey = |cell: &Cell| self.pieces[cell].dark != piece.dark && !so_far.captured.contains(cell);
            if let Some(enemy) = first.filter(is_prey) {
                jumps.extend(self.board.ray(enemy, step).take(reach(piece)).take_while(is_empty).map(|to| (enemy, to)));
            }
        }
        jumps
    }

    /// The pieces that are huffed if `played` is made: those of its side that had a capture and did not make one.
    pub fn huffed(&self, played: &Move) -> Vec<Cell> {
        let side = self.pieces.get(&played.path[0]).map(|piece| piece.dark);
        let own = self.pieces.iter().filter(|(_, piece)| played.captured.is_empty() && Some(piece.dark) == side);
        own.map(|(&cell, _)| cell).filter(|&cell| !self.captures(cell).is_empty()).collect()
    }
}

fn reach(piece: Piece) -> usize {
    if piece.king { usize::MAX } else { 1 }
}
