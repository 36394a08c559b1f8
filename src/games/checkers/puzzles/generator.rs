//! Finding puzzles in games played at random, so that each position is one that can arise.

use std::ops::RangeInclusive;

use super::solver::{known_moves, solution};
use crate::games::{
    checkers::engine::{Move, Outcome, Position},
    puzzle_book::{Generator, Level, Symmetries},
    random::Random,
};

/// By level, the games after which a candidate settles for the best puzzle so far.
const ENOUGH_GAMES: [usize; 3] = [150, 150, 250];
/// The games after which a candidate gives up.
const MOST_GAMES: usize = 1_000;
/// The merit that makes a puzzle good enough to stop looking.
const FINE_MERIT: usize = 7;
/// How many dark pieces a puzzle has.
const DARK_PIECES: RangeInclusive<usize> = 2..=5;

pub struct Puzzle<'a> {
    pub position: Position<'a>,
    pub line: Vec<Move>,
}

pub struct PuzzleMaker<'a> {
    pub start: Position<'a>,
    pub symmetries: Symmetries,
}

impl Puzzle<'_> {
    /// A sacrifice counts most, then a backward jump and the length of the longest chain.
    fn merit(&self) -> usize {
        let cells = self.position.rules.board.cells();
        let light_moves = self.line.iter().step_by(2);
        let mut replies = self.line.iter().skip(1).step_by(2);
        let has_sacrifice = replies.any(|reply| !reply.captured.is_empty());
        let has_backward = light_moves
            .clone()
            .flat_map(|played| played.path.windows(2))
            .any(|hop| cells[hop[1]].y > cells[hop[0]].y);
        let chain = light_moves
            .map(|played| played.captured.len())
            .max()
            .unwrap_or(0);
        // A puzzle of one move can have no sacrifice, so its chain counts double.
        let chain_merit = if self.line.len() == 1 {
            2 * chain
        } else {
            chain + 1
        };
        3 * usize::from(has_sacrifice) + usize::from(has_backward) + chain_merit
    }
}

impl<'a> PuzzleMaker<'a> {
    /// The first puzzle of `count` moves that one game comes to. The game ends when a man is
    /// crowned.
    fn play(&self, count: usize, random: &mut Random) -> Option<Puzzle<'a>> {
        let mut position = self.start.clone();
        while position.outcome() == Outcome::Unfinished
            && !position.cells.iter().flatten().any(|piece| piece.king)
        {
            if !position.dark_moves
                && DARK_PIECES.contains(&position.side(true).count())
                && let Some(line) = solution(&position, count)
            {
                return Some(Puzzle { position, line });
            }
            let moves = known_moves(&position)?;
            position = position.apply(&moves[random.below(moves.len())]);
        }
        None
    }
}

impl<'a> Generator for PuzzleMaker<'a> {
    type Puzzle = Puzzle<'a>;
    const PATIENCE: usize = 12;

    fn candidate(&self, level: Level, mut random: Random) -> Option<Puzzle<'a>> {
        let moves_to_win = level as usize + 1;
        let enough = ENOUGH_GAMES[level as usize];
        let mut best: Option<Puzzle<'a>> = None;
        for game in 0..MOST_GAMES {
            if let Some(puzzle) = self.play(moves_to_win, &mut random)
                && best
                    .as_ref()
                    .is_none_or(|best| puzzle.merit() > best.merit())
            {
                best = Some(puzzle);
            }
            if let Some(best) = &best
                && (game >= enough || best.merit() >= FINE_MERIT)
            {
                break;
            }
        }
        best
    }

    fn identity(&self, puzzle: &Puzzle<'a>) -> [u128; 2] {
        self.symmetries.least([false, true].map(|dark| {
            puzzle
                .position
                .side(dark)
                .fold(0, |set, cell| set | 1 << cell)
        }))
    }
}
