//! Finding puzzles in games played at random, so that each position is one that can arise.

use super::solver::{known_moves, solution};
use crate::games::{
    checkers::engine::{Move, Outcome, Position},
    puzzle_book::{Generator, Level, Symmetries},
    random::Random,
};

/// Games for one candidate, by level: it may settle for the best so far after the first number, and gives up after
/// the second.
const GAMES: [[usize; 2]; 3] = [[150, 1_000], [150, 1_000], [250, 1_000]];
/// What makes a puzzle good enough to stop looking.
const FINE: usize = 7;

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
        let (own, cells) = (
            self.line.iter().step_by(2),
            self.position.rules.board.cells(),
        );
        let has_sacrifice = self
            .line
            .iter()
            .skip(1)
            .step_by(2)
            .any(|reply| !reply.captured.is_empty());
        let has_backward = own.clone().any(|played| {
            played
                .path
                .windows(2)
                .any(|hop| cells[hop[1]].y > cells[hop[0]].y)
        });
        let chain = own.map(|played| played.captured.len()).max().unwrap_or(0);
        3 * usize::from(has_sacrifice)
            + usize::from(has_backward)
            + if self.line.len() == 1 {
                2 * chain
            } else {
                chain + 1
            }
    }
}

impl<'a> PuzzleMaker<'a> {
    /// The first puzzle that one game comes to. The game ends when a man is crowned.
    fn play(&self, count: usize, random: &mut Random) -> Option<Puzzle<'a>> {
        let mut position = self.start.clone();
        while position.outcome() == Outcome::Unfinished
            && !position.cells.iter().flatten().any(|piece| piece.king)
        {
            if !position.dark_moves
                && (2..=5).contains(&position.side(true).count())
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
        let ([enough, most], mut best) = (GAMES[level as usize], None::<Puzzle<'a>>);
        for game in 0..most {
            best = self
                .play(level as usize + 1, &mut random)
                .into_iter()
                .chain(best)
                .max_by_key(Puzzle::merit);
            if best
                .as_ref()
                .is_some_and(|best| game >= enough || best.merit() >= FINE)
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
