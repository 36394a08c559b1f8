//! The rules of checkers: whose move it is, and what is legal. Light starts at the bottom and plays upwards.
//! Cells are numbered by their index in [`Board::cells`].

use crate::hex::{Board, Cell};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Piece {
    pub dark: bool,
    pub king: bool,
}

pub const LIGHT: Piece = Piece {
    dark: false,
    king: false,
};
pub const DARK: Piece = Piece {
    dark: true,
    king: false,
};
pub const LIGHT_KING: Piece = Piece {
    dark: false,
    king: true,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    /// Where the piece starts, and each cell that it lands on.
    pub path: Vec<usize>,
    pub captured: Vec<usize>,
}

/// One hop of a capture.
struct Jump {
    enemy: usize,
    to: usize,
}

/// A king among many men has more ways to capture than can be listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooManyMoves;

/// The jumps that are examined for one piece before the search fails with [`TooManyMoves`].
pub const MAX_JUMPS: usize = 20_000;
/// A long path is slow to copy, so a jump counts as one more for every this many cells before it.
const PATH_CELLS_PER_JUMP: usize = 16;

/// The cells on the `rows` horizontal lines of centres at one side's own end of the board.
pub fn home(board: &Board, rows: i32, dark: bool) -> impl Iterator<Item = Cell> {
    board
        .cells()
        .iter()
        .copied()
        .filter(move |&cell| crowns(board, rows, !dark, cell))
}

/// Whether a man of this side is crowned on `cell`: on one of `rows` lines at the other side's end.
pub fn crowns(board: &Board, rows: i32, dark: bool, cell: Cell) -> bool {
    let (top, bottom) = board.bounds();
    let from_far_end = if dark {
        bottom.y - cell.y
    } else {
        cell.y - top.y
    };
    from_far_end < rows
}

/// A board with its crowning rows, and tables of neighbours for generating moves.
pub struct Rules<'a> {
    pub board: &'a Board,
    crown_rows: i32,
    /// Each cell's neighbour in each direction.
    next: Vec<[Option<u32>; 6]>,
    /// The `dy` of each direction, whose sign tells which side moves forwards that way.
    down: [i32; 6],
}

impl<'a> Rules<'a> {
    pub fn new(board: &'a Board, crown_rows: i32) -> Self {
        let steps = board.orientation().steps();
        let next = board
            .cells()
            .iter()
            .map(|cell| steps.map(|step| board.index(cell.step(step)).map(|index| index as u32)));
        Self {
            board,
            crown_rows,
            next: next.collect(),
            down: steps.map(|(_, down)| down),
        }
    }

    pub fn crowns(&self, dark: bool, cell: usize) -> bool {
        crowns(self.board, self.crown_rows, dark, self.board.cells()[cell])
    }

    /// The cells in a line beyond `from` that `piece` can reach on an empty board: only one for a man.
    fn ray(&self, piece: Piece, from: usize, way: usize) -> impl Iterator<Item = usize> {
        let next = move |&cell: &usize| self.next[cell][way].map(|next| next as usize);
        std::iter::successors(
            next(&from),
            move |cell| if piece.king { next(cell) } else { None },
        )
    }

    /// A position of `pieces`, with light to move.
    pub fn position(&'a self, pieces: impl IntoIterator<Item = (Cell, Piece)>) -> Position<'a> {
        let mut cells = vec![None; self.next.len()];
        for (cell, piece) in pieces {
            if let Some(index) = self.board.index(cell) {
                cells[index] = Some(piece);
            }
        }
        Position {
            rules: self,
            cells,
            dark_moves: false,
        }
    }

    pub fn cells(&self, numbers: &[usize]) -> Vec<Cell> {
        numbers
            .iter()
            .map(|&number| self.board.cells()[number])
            .collect()
    }
}

#[derive(Clone)]
pub struct Position<'a> {
    pub rules: &'a Rules<'a>,
    pub cells: Vec<Option<Piece>>,
    pub dark_moves: bool,
}

impl Position<'_> {
    /// Where one side's pieces stand.
    pub fn side(&self, dark: bool) -> impl Iterator<Item = usize> {
        (0..self.cells.len())
            .filter(move |&cell| self.cells[cell].is_some_and(|piece| piece.dark == dark))
    }

    /// What the side to move may do: its captures if it has any, since capture is compulsory, or
    /// else its steps.
    pub fn legal_moves(&self) -> Result<Vec<Move>, TooManyMoves> {
        let movers: Vec<usize> = self.side(self.dark_moves).collect();
        let mut moves = Vec::new();
        for &from in &movers {
            moves.append(&mut self.captures(from)?);
        }
        if moves.is_empty() {
            moves.extend(movers.iter().flat_map(|&from| self.steps(from)));
        }
        Ok(moves)
    }

    /// The position after `played`. A man is crowned if its move ends on a crowning cell.
    pub fn apply(&self, played: &Move) -> Self {
        let mut cells = self.cells.clone();
        let to = played.path[played.path.len() - 1];
        let piece = cells[played.path[0]].take();
        for &cell in &played.captured {
            cells[cell] = None;
        }
        cells[to] = piece.map(|piece| Piece {
            king: piece.king || self.rules.crowns(piece.dark, to),
            ..piece
        });
        Self {
            rules: self.rules,
            cells,
            dark_moves: !self.dark_moves,
        }
    }

    /// A man goes one cell forwards; a king goes any distance along a line.
    pub fn steps(&self, from: usize) -> impl Iterator<Item = Move> {
        self.cells[from].into_iter().flat_map(move |piece| {
            let forwards = if piece.dark { 1 } else { -1 };
            let is_allowed =
                move |&way: &usize| piece.king || self.rules.down[way].signum() == forwards;
            let free = move |way| {
                self.rules
                    .ray(piece, from, way)
                    .take_while(|&to| self.cells[to].is_none())
            };
            (0..6)
                .filter(is_allowed)
                .flat_map(free)
                .map(move |to| Move {
                    path: vec![from, to],
                    captured: Vec::new(),
                })
        })
    }

    pub fn can_capture(&self, from: usize) -> bool {
        self.cells[from].is_some_and(|piece| self.jumps(piece, from, from, &[]).next().is_some())
    }

    /// Every complete capture by the piece on `from`, in any of the six directions. A depth-first search.
    pub fn captures(&self, from: usize) -> Result<Vec<Move>, TooManyMoves> {
        let piece = match self.cells[from] {
            Some(piece) if self.can_capture(from) => piece,
            _ => return Ok(Vec::new()),
        };
        let mut finished = Vec::new();
        let mut unfinished = vec![Move {
            path: vec![from],
            captured: Vec::new(),
        }];
        let mut work = 0;
        while let Some(so_far) = unfinished.pop() {
            let at = so_far.path[so_far.path.len() - 1];
            let jumps: Vec<Jump> = self.jumps(piece, from, at, &so_far.captured).collect();
            work += jumps.len() * (1 + so_far.path.len() / PATH_CELLS_PER_JUMP);
            if work > MAX_JUMPS {
                return Err(TooManyMoves);
            }
            // In reverse, so that the first jump is the first to be taken off the stack.
            unfinished.extend(jumps.iter().rev().map(|jump| Move {
                path: [&so_far.path[..], &[jump.to]].concat(),
                captured: [&so_far.captured[..], &[jump.enemy]].concat(),
            }));
            if jumps.is_empty() {
                finished.push(so_far);
            }
        }
        Ok(finished)
    }

    /// Each enemy that can be jumped from `at`, with a cell to land on. Captured pieces stay until
    /// the move ends.
    fn jumps(
        &self,
        piece: Piece,
        start: usize,
        at: usize,
        captured: &[usize],
    ) -> impl Iterator<Item = Jump> {
        let is_empty = move |&cell: &usize| cell == start || self.cells[cell].is_none();
        let prey = move |way: usize| {
            let nearest = self
                .rules
                .ray(piece, at, way)
                .find(|cell| !is_empty(cell))?;
            let is_enemy = self.cells[nearest].is_some_and(|other| other.dark != piece.dark);
            (is_enemy && !captured.contains(&nearest)).then_some((way, nearest))
        };
        (0..6).filter_map(prey).flat_map(move |(way, enemy)| {
            self.rules
                .ray(piece, enemy, way)
                .take_while(is_empty)
                .map(move |to| Jump { enemy, to })
        })
    }

    /// The pieces that are huffed (removed as a penalty) if `played` is made: those of its side that had a
    /// capture, if `played` is not one.
    pub fn huffed(&self, played: &Move) -> Vec<usize> {
        match self.cells[played.path[0]] {
            Some(piece) if played.captured.is_empty() => self
                .side(piece.dark)
                .filter(|&cell| self.can_capture(cell))
                .collect(),
            _ => Vec::new(),
        }
    }
}
