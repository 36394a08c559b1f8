//! Drawing candidates until there are enough different puzzles.
//!
//! Candidate number `n` of a level depends only on the seed, and candidates are taken in order, so the book is the
//! same on any number of cores. None of this may change: a seed gives the same book in every release.

use std::collections::BTreeSet;

use super::{Level, Order, PuzzleKeys};
use crate::{
    diagnostic::{Diagnostic, Result},
    games::{Work, random::Random},
    input::keys::ShapeKeys,
    wording::say,
};

/// Candidates that are worked on side by side.
const BATCH: usize = if cfg!(feature = "cli") { 16 } else { 1 };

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
        let (total, mut seen, mut found) = (order.levels().count(), BTreeSet::new(), Vec::new());
        for level in Level::SINGLE {
            let (count, before) = (order.levels().filter(|it| *it == level).count(), seen.len());
            let puzzles = draw(self, order.seed, level, count, &mut seen, &|done| {
                (work.progress)(before + done, total)
            });
            if puzzles.len() < count {
                return Err(too_few(self, order, level, puzzles.len(), count));
            }
            found.push(puzzles.into_iter());
        }
        Ok(order
            .levels()
            .filter_map(|level| found[level as usize].next())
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
    let (mut puzzles, mut misses, mut next) = (Vec::new(), 0, 0);
    while puzzles.len() < count && misses < G::PATIENCE {
        let numbers = next..next + BATCH.min(count - puzzles.len() + 1 + misses);
        next = numbers.end;
        #[cfg(feature = "cli")]
        use rayon::prelude::*;
        #[cfg(feature = "cli")]
        let numbers = numbers.into_par_iter().with_max_len(1);
        let batch: Vec<_> = numbers
            .map(|number| {
                generator.candidate(
                    level,
                    Random::new(seed, (level as u64) << 32 | number as u64),
                )
            })
            .collect();
        for candidate in batch {
            if puzzles.len() < count && misses < G::PATIENCE {
                let new = candidate.filter(|puzzle| seen.insert(generator.identity(puzzle)));
                misses = if new.is_some() { 0 } else { misses + 1 };
                puzzles.extend(new);
            }
        }
        progress(puzzles.len());
    }
    puzzles
}

fn too_few<G: Generator + ?Sized>(
    generator: &G,
    order: &Order,
    level: Level,
    found: usize,
    count: usize,
) -> Diagnostic {
    let (level_name, total) = (level.name(), order.levels().count());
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
    for other in Level::SINGLE.into_iter().filter(|other| *other != level) {
        let (name, given) = (
            other.name(),
            draw(
                generator,
                order.seed,
                other,
                total.min(24),
                &mut BTreeSet::new(),
                &|_| (),
            )
            .len(),
        );
        if given > 0 {
            let hint = say!(other_level_hint, name, given);
            error = error.remedy(hint, &[(PuzzleKeys::level, name)]);
        }
    }
    error.hint(say!(larger_puzzle_board_hint))
}
