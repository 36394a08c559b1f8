//! Generating random candidates until there are enough different puzzles.
//!
//! Candidate number `n` of a level depends only on the seed, and candidates are taken in order, so the book
//! is the same on any number of cores. None of this may change: a seed gives the same book in every release.

use std::{collections::BTreeSet, ops::Range};

#[cfg(feature = "cli")]
use rayon::prelude::*;

use super::{Level, Order, PuzzleKeys};
use crate::{
    config::keys::{Keys, ShapeKeys},
    diagnostic::{Diagnostic, Result},
    games::{Work, random::Random},
    i18n::say,
};

/// The max number of candidates that are generated in parallel.
const BATCH: usize = if cfg!(feature = "cli") { 16 } else { 1 };

/// A starter puzzle must be unlike this many before it, so that no two in a default book of 12 are alike.
const NEAR: usize = 11;

pub trait Generator: Sync {
    type Puzzle: Send;

    /// How many candidates in a row may give nothing new before the board is taken to have no more.
    const PATIENCE: usize;

    /// The game's own keys that, with the board's, decide how many different puzzles exist.
    const KEYS: &'static [&'static str];

    /// One try, of a bounded number of steps, at a puzzle of exactly this level.
    fn candidate(&self, level: Level, random: Random) -> Option<Self::Puzzle>;

    /// A canonical form, which is equal for puzzles that are reflections or rotations of each other.
    fn identity(&self, puzzle: &Self::Puzzle) -> [u128; 2];

    /// Whether two different starter puzzles are too much alike to be printed near each other.
    fn are_alike(&self, _: [&Self::Puzzle; 2]) -> bool {
        false
    }

    /// A puzzle for each of [`Order::levels`], all different.
    fn generate(&self, order: &Order, work: &Work<'_>) -> Result<Vec<Self::Puzzle>> {
        let total = order.levels().count();
        let mut seen = BTreeSet::new();
        let mut by_level = Vec::new();
        for level in Level::SINGLE {
            let count = needed(order, level);
            let before = seen.len();
            let puzzles = draw(self, order.seed, level, count, &mut seen, &|done| {
                (work.env.progress)(before + done, total)
            });
            if puzzles.len() < count {
                return Err(too_few(order, level, puzzles.len(), Self::KEYS));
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
            let mut near = puzzles.iter().rev().take(NEAR);
            if let Some(puzzle) = candidate
                && !(level == Level::Starter && near.any(|it| generator.are_alike([it, &puzzle])))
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

/// The candidates with these numbers, in order. The command line generates them in parallel.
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
            let stream = level.stream() << 32 | number as u64;
            generator.candidate(level, Random::new(seed, stream))
        })
        .collect()
}

fn needed(order: &Order, level: Level) -> usize {
    order.levels().filter(|&wanted| wanted == level).count()
}

/// The error for a board that has too few puzzles, with its remedies. `own_keys` are [`Generator::KEYS`].
fn too_few(order: &Order, level: Level, found: usize, own_keys: &[&'static str]) -> Diagnostic {
    let level_name = level.name();
    let message = match found {
        0 => say!(no_puzzle_of_level, level_name),
        _ => say!(
            too_few_puzzles,
            found,
            level_name,
            count = needed(order, level)
        ),
    };
    let mut error = Diagnostic::error(message).about(&[
        PuzzleKeys::level,
        PuzzleKeys::puzzles,
        ShapeKeys::columns,
        ShapeKeys::rows,
    ]);
    let is_enough = |&count: &usize| {
        let mut fewer = order.clone();
        fewer.count = count;
        needed(&fewer, level) <= found
    };
    if let Some(each) = (1..order.count).rev().find(is_enough) {
        error = error.remedy(
            say!(fewer_puzzles_hint, each),
            &[(PuzzleKeys::puzzles, &each.to_string())],
        );
    }
    if level > Level::Starter {
        let easier = if level > Level::Easy {
            Level::Easy
        } else {
            Level::Starter
        };
        let name = easier.name();
        error = error.remedy(say!(other_level_hint, name), &[(PuzzleKeys::level, name)]);
    }
    let of_board = ShapeKeys::TOPIC.keys.iter().map(|key| key.name);
    let usual = Vec::from_iter(
        of_board
            .chain(own_keys.iter().copied())
            .map(|key| (key, "")),
    );
    error.remedy(say!(usual_puzzle_board_hint), &usual)
}
