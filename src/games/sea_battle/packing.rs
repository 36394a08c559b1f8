//! A backtracking search that places every ship, for fleets too crowded to place at random. It is exhaustive
//! unless it reaches its limit of work.
//!
//! Three cells meet at a corner and each borders the other two, so ships that keep apart share no corner. A
//! ship of `n` cells has `4n + 2` corners. The search goes through the cells in order, and prunes a branch as
//! soon as the free cells have fewer corners than the ships still to be placed.

use std::collections::BTreeMap;

use super::fleet::{NoPlacement, Ship, headings, ship_at};
use crate::{
    games::random::Random,
    hex::{Board, Cell},
};

/// Cells taken or examined before the search gives up. It is a count and not a time, so that every machine
/// gives the same answer.
const WORK: usize = 3_000_000;

/// The ships of one length that are still to be placed.
#[derive(Clone, Copy)]
struct Unplaced {
    length: usize,
    count: usize,
}

struct Search<'a> {
    board: &'a Board,
    random: &'a mut Random,
    unplaced: Vec<Unplaced>,
    /// For each cell, the indices of its corners in `users`.
    corners: Vec<[usize; 6]>,
    /// For each corner, how many free cells have it.
    users: Vec<u8>,
    free_corners: usize,
    is_free: Vec<bool>,
    /// The cells taken so far, as a stack, so that backtracking can free them.
    taken: Vec<usize>,
    ships: Vec<Ship>,
    work: usize,
}

pub fn search(
    board: &Board,
    fleet: &[usize],
    random: &mut Random,
) -> Result<Vec<Ship>, NoPlacement> {
    let mut numbers = BTreeMap::new();
    let mut number = |vertex| {
        let next = numbers.len();
        *numbers.entry(vertex).or_insert(next)
    };
    let corners: Vec<[usize; 6]> = board
        .cells()
        .iter()
        .map(|&cell| board.orientation().corners(cell).map(&mut number))
        .collect();
    let mut users = vec![0; numbers.len()];
    for &corner in corners.iter().flatten() {
        users[corner] += 1;
    }

    let needed = fleet.iter().map(|&length| corners_of(length)).sum();
    if needed > users.len() {
        return Err(NoPlacement::TooFewCorners {
            needed,
            corners: users.len(),
        });
    }
    let mut search = Search {
        board,
        random,
        unplaced: fleet
            .chunk_by(|a, b| a == b)
            .map(|same| Unplaced {
                length: same[0],
                count: same.len(),
            })
            .collect(),
        free_corners: users.len(),
        is_free: vec![true; corners.len()],
        corners,
        users,
        taken: Vec::new(),
        ships: Vec::new(),
        work: 0,
    };
    if search.fill(0, needed) {
        Ok(search.ships)
    } else if search.work < WORK {
        Err(NoPlacement::Exhausted)
    } else {
        Err(NoPlacement::GaveUp)
    }
}

fn corners_of(length: usize) -> usize {
    4 * length + 2
}

impl Search<'_> {
    /// Places the remaining ships, which have `needed` corners in all, on the cells from `first` on.
    fn fill(&mut self, first: usize, needed: usize) -> bool {
        if needed == 0 {
            return true;
        }
        for bow in first..self.is_free.len() {
            self.work += 1;
            if self.free_corners < needed || self.work >= WORK {
                break;
            }
            if self.is_free[bow] && self.start_a_ship(bow, needed) {
                return true;
            }
            self.take(bow);
        }
        false
    }

    /// Tries each ship that could start at `bow`, and the rest of the fleet after it.
    fn start_a_ship(&mut self, bow: usize, needed: usize) -> bool {
        let board = self.board;
        let mut headings = headings(board);
        headings.rotate_left(self.random.below(3));
        for kind in 0..self.unplaced.len() {
            let Unplaced { length, count } = self.unplaced[kind];
            if count == 0 {
                continue;
            }
            // A ship of one cell is the same at every heading.
            let ways = if length == 1 { 1 } else { 3 };
            for &heading in &headings[..ways] {
                let Some(ship) = ship_at(board, board.cells()[bow], heading, length) else {
                    continue;
                };
                self.work += length;
                if !self.has_room_for(&ship) {
                    continue;
                }
                let mark = self.taken.len();
                self.take_with_border(&ship);
                self.unplaced[kind].count -= 1;
                self.ships.push(ship);
                if self.fill(bow, needed - corners_of(length)) {
                    return true;
                }
                self.ships.pop();
                self.unplaced[kind].count += 1;
                self.give_back(mark);
            }
        }
        false
    }

    fn has_room_for(&self, ship: &[Cell]) -> bool {
        ship.iter()
            .filter_map(|&cell| self.board.index(cell))
            .all(|index| self.is_free[index])
    }

    fn take_with_border(&mut self, ship: &[Cell]) {
        let border = self.board.around(ship);
        for &cell in border.iter().chain(ship) {
            if let Some(index) = self.board.index(cell) {
                self.take(index);
            }
        }
    }

    fn take(&mut self, cell: usize) {
        if self.is_free[cell] {
            self.is_free[cell] = false;
            self.work += 1;
            self.taken.push(cell);
            for corner in self.corners[cell] {
                self.users[corner] -= 1;
                self.free_corners -= usize::from(self.users[corner] == 0);
            }
        }
    }

    /// Frees all but the first `mark` cells that were taken.
    fn give_back(&mut self, mark: usize) {
        for cell in self.taken.drain(mark..) {
            self.is_free[cell] = true;
            for corner in self.corners[cell] {
                self.free_corners += usize::from(self.users[corner] == 0);
                self.users[corner] += 1;
            }
        }
    }
}
