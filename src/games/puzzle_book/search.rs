//! Drawing candidates until there are enough different puzzles.
//!
//! Candidate number `n` of a level depends only on the seed, and candidates are taken in order, so
//! the book is the same on any number of cores. None of this may change: a seed gives the same book
//! in every release.

use std::{collections::BTreeSet, ops::Range};

#[cfg(feature = "cli")]
use rayon::prelude::*;

use super::{Level, Order, PuzzleKeys};
use crate::{
    diagnostic::{Diagnostic, Result},
    games::{Work, random::Random},
    input::keys::ShapeKeys,
    wording::say,
};

/// Candidates that are worked on side by side.
const BATCH: usize = if cfg!(feature = "cli") { 16 } else { 1 };
/// The most puzzles that are drawn only to tell that another level would work.
const MOST_FOR_A_HINT: usize = 24;

pub trait Generator: Sync {
    type Puzzle: Send;

    /// How many candidates in a row may give nothing new before the board is taken to have no more.
    const PATIENCE: usize;

    /// One try, of a bounded number of steps, at a puzzle of exactly this level.
    fn candidate(&self, level: Level, random: Random) -> Option<Self::Puzzle>;

    /// Equal for puzzles that are the same, mirrored or turned.
    fn identity(&self, puzzle: &Self::Puzzle) -> [u128; 2];

    /// The puzzles of [`Order::levels`].
    fn generate(&self, order: &Order, work: &Work<'_>) -> Result<Vec<Self::Puzzle>> {
        let total = order.levels().count();
        let mut seen = BTreeSet::new();
        let mut by_level = Vec::new();
        for level in Level::SINGLE {
            let count = order.levels().filter(|&wanted| wanted == level).count();
            let before = seen.len();
            let puzzles = draw(self, order.seed, level, count, &mut seen, &|done| {
                (work.progress)(before + done, total)
            });
            if puzzles.len() < count {
                return Err(too_few(self, order, level, puzzles.len(), count));
            }
            by_level.push(puzzles.into_iter());
        }
        Ok(order
            .levels()
            .filter_map(|level| by_level[level as usize].next())
            .collect())
    }
}

/// `count` puzzles that are not in `seen`, or as many as could be found.
fn draw<G: Generator + ?Sized>(
    generator: &G,
    seed: u64,
    level: Level,
    count: usize,
    seen: &mut BTreeSet<[u128; 2]>,
    progress: &dyn Fn(usize),
) -> Vec<G::Puzzle> {
    let mut puzzles = Vec::new();
    let mut misses = 0;
    let mut next = 0;
    while puzzles.len() < count && misses < G::PATIENCE {
        let numbers = next..next + BATCH.min(count - puzzles.len() + 1 + misses);
        next = numbers.end;
        for candidate in candidates(generator, seed, level, numbers) {
            if puzzles.len() >= count || misses >= G::PATIENCE {
                break;
            }
            if let Some(puzzle) = candidate
                && seen.insert(generator.identity(&puzzle))
            {
                puzzles.push(puzzle);
                misses = 0;
            } else {
                misses += 1;
            }
        }
        progress(puzzles.len());
    }
    puzzles
}

/// The candidates with these numbers, in order. The command line works on them side by side.
fn candidates<G: Generator + ?Sized>(
    generator: &G,
    seed: u64,
    level: Level,
    numbers: Range<usize>,
) -> Vec<Option<G::Puzzle>> {
    #[cfg(feature = "cli")]
    let numbers = numbers.into_par_iter().with_max_len(1);
    numbers
        .map(|number| {
            let stream = (level as u64) << 32 | number as u64;
            generator.candidate(level, Random::new(seed, stream))
        })
        .collect()
}

fn too_few<G: Generator + ?Sized>(
    generator: &G,
    order: &Order,
    level: Level,
    found: usize,
    count: usize,
) -> Diagnostic {
    let level_name = level.name();
    let message = match found {
        0 => say!(no_puzzle_of_level, level_name),
        _ => say!(too_few_puzzles, found, level_name, count),
    };
    let mut error = Diagnostic::error(message).about(&[
        PuzzleKeys::level,
        PuzzleKeys::puzzles,
        ShapeKeys::columns,
        ShapeKeys::rows,
    ]);
    let sample = order.levels().count().min(MOST_FOR_A_HINT);
    for other in Level::SINGLE.into_iter().filter(|other| *other != level) {
        let name = other.name();
        let mut seen = BTreeSet::new();
        let given = draw(generator, order.seed, other, sample, &mut seen, &|_| ()).len();
        if given > 0 {
            let hint = say!(other_level_hint, name, given);
            let each = (given * order.count / order.levels().count()).to_string();
            let mut keys = vec![(PuzzleKeys::level, name)];
            keys.extend((given < sample).then_some((PuzzleKeys::puzzles, &*each)));
            error = error.remedy(hint, &keys);
        }
    }
    error.hint(say!(larger_puzzle_board_hint))
}
