//! Memoisation of the positions that have proved not to be puzzles. Random games on a small board reach the
//! same ones again and again, above all when the board is running out of puzzles.

use std::{
    collections::HashSet,
    sync::{Mutex, MutexGuard, PoisonError},
};

use super::bitboard::Pieces;
use crate::puzzles::book::cell_set::Set;

/// The number of shards, each with its own lock, so that threads seldom wait for one another. It is prime, so
/// that every cell's bit affects the choice of shard.
const PARTS: usize = 61;
/// A shard that is this full is cleared, which keeps the whole cache under 20 MB.
const MAX_IN_A_PART: usize = 7_000;

/// One shard: a set of positions, each as its light men and its dark men.
type Part = HashSet<(Set, Set)>;

/// The cache. It is valid only for puzzles of one number of moves, with light to move and no kings.
pub struct NoPuzzles([Mutex<Part>; PARTS]);

impl Default for NoPuzzles {
    fn default() -> Self {
        Self(std::array::from_fn(|_| Mutex::default()))
    }
}

impl NoPuzzles {
    fn part(&self, pieces: &Pieces) -> MutexGuard<'_, Part> {
        let part = &self.0[((pieces.light | pieces.dark) % PARTS as Set) as usize];
        part.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn contains(&self, pieces: &Pieces) -> bool {
        self.part(pieces).contains(&(pieces.light, pieces.dark))
    }

    pub fn insert(&self, pieces: &Pieces) {
        let mut part = self.part(pieces);
        if part.len() == MAX_IN_A_PART {
            part.clear();
        }
        part.insert((pieces.light, pieces.dark));
    }
}
