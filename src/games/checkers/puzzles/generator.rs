//! Finding puzzles in games played at random, so that each position is one that can arise.

use std::ops::RangeInclusive;

use super::{
    bitboard::{Bitboard, Pieces},
    solver::Solver,
};
use crate::games::{
    checkers::engine::{Move, Position},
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
const DARK_PIECES: RangeInclusive<u32> = 2..=5;

pub struct Puzzle<'a> {
    pub position: Position<'a>,
    pub line: Vec<Move>,
}

pub struct PuzzleMaker<'a> {
    pub start: Position<'a>,
    pub bitboard: Bitboard,
    symmetries: Symmetries,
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
    pub fn new(start: Position<'a>) -> Self {
        Self {
            bitboard: Bitboard::new(start.rules),
            symmetries: Symmetries::of(start.rules.board),
            start,
        }
    }

    /// The first puzzle of `count` moves that one game from `pieces` comes to. The game ends when a
    /// man is crowned.
    fn play(&self, mut pieces: Pieces, count: usize, random: &mut Random) -> Option<Puzzle<'a>> {
        let mut solver = Solver::new(&self.bitboard);
        let mut moves = Vec::new();
        while pieces.kings == 0 {
            moves.clear();
            self.bitboard.list_moves(&pieces, &mut moves);
            if moves.is_empty() {
                break;
            }
            if !pieces.dark_moves
                && moves.len() > 1
                && DARK_PIECES.contains(&pieces.dark.count_ones())
                && solver.has_one_way(&pieces, count)
            {
                let position = pieces.position(self.start.rules);
                if let Some(line) = solver.main_line(&position, count) {
                    return Some(Puzzle { position, line });
                }
            }
            pieces = self
                .bitboard
                .after(&pieces, &moves[random.below(moves.len())]);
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
        let start = Pieces::of(&self.start);
        for game in 0..MOST_GAMES {
            if let Some(puzzle) = self.play(start, moves_to_win, &mut random)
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
        let pieces = Pieces::of(&puzzle.position);
        self.symmetries.least([pieces.light, pieces.dark])
    }
}
