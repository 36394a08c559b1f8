//! A bounded, complete search for a place for every ship, for fleets too crowded to scatter.
//!
//! Three cells meet at a corner and each borders the other two, so ships that keep apart share no corner. A ship of
//! `n` cells has `4n + 2` corners. The search goes through the cells in order, and turns back as soon as the cells
//! still free have fewer corners than the ships still to be placed.

use std::collections::BTreeMap;

use super::fleet::{NoPlacement, Ship, headings, ship_at};
use crate::{games::random::Random, hex::Board};

/// Cells taken or looked at before the search gives up. A count, so that every machine gives the same answer.
const WORK: usize = 3_000_000;

struct Search<'a> {
    board: &'a Board,
    random: &'a mut Random,
    /// Lengths, and how many of each are left.
    left: Vec<(usize, usize)>,
    /// For each cell, the numbers of its corners.
    corners: Vec<[usize; 6]>,
    /// For each corner, the free cells that have it.
    users: Vec<u8>,
    free_corners: usize,
    is_free: Vec<bool>,
    /// The cells taken so far, to be given back in reverse.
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
    corners
        .iter()
        .flatten()
        .for_each(|&corner| users[corner] += 1);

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
        left: fleet
            .chunk_by(|a, b| a == b)
            .map(|same| (same[0], same.len()))
            .collect(),
        free_corners: users.len(),
        is_free: vec![true; corners.len()],
        corners,
        users,
        taken: Vec::new(),
        ships: Vec::new(),
        work: 0,
    };
    match search.fill(0, needed) {
        true => Ok(search.ships),
        false if search.work < WORK => Err(NoPlacement::Exhausted),
        false => Err(NoPlacement::GaveUp),
    }
}

fn corners_of(length: usize) -> usize {
    4 * length + 2
}

impl Search<'_> {
    /// Places ships with `needed` corners in all on the cells from `first` on.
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

    fn start_a_ship(&mut self, bow: usize, needed: usize) -> bool {
        let (board, mut headings) = (self.board, headings(self.board));
        headings.rotate_left(self.random.below(3));
        for kind in 0..self.left.len() {
            let (length, count) = self.left[kind];
            let ways = if count == 0 {
                0
            } else if length == 1 {
                1
            } else {
                3
            };
            for ship in headings[..ways]
                .iter()
                .filter_map(|&way| ship_at(board, board.cells()[bow], way, length))
            {
                self.work += length;
                if ship
                    .iter()
                    .filter_map(|&cell| board.index(cell))
                    .any(|cell| !self.is_free[cell])
                {
                    continue;
                }
                let mark = self.taken.len();
                let covered = board.around(&ship).into_iter().chain(ship.iter().copied());
                covered
                    .filter_map(|cell| board.index(cell))
                    .for_each(|cell| self.take(cell));
                self.left[kind].1 -= 1;
                self.ships.push(ship);
                if self.fill(bow, needed - corners_of(length)) {
                    return true;
                }
                self.ships.pop();
                self.left[kind].1 += 1;
                self.give_back(mark);
            }
        }
        false
    }

    fn take(&mut self, cell: usize) {
        if std::mem::take(&mut self.is_free[cell]) {
            self.work += 1;
            self.taken.push(cell);
            for corner in self.corners[cell] {
                self.users[corner] -= 1;
                self.free_corners -= usize::from(self.users[corner] == 0);
            }
        }
    }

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
