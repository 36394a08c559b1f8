//! Finding puzzles in games played at random, so that each position is one that can arise.

use std::ops::RangeInclusive;

use super::{
    bitboard::{Bitboard, Pieces},
    known::NoPuzzles,
    solver::Solver,
};
use crate::{
    games::{
        checkers::{
            CheckersKeys,
            engine::{DARK, LIGHT, Move, Position, Rules},
        },
        random::Random,
    },
    puzzles::book::{Generator, Level, Symmetries},
};

/// For easy, medium and hard: the games after which a candidate settles for the best puzzle so far.
const ENOUGH_GAMES: [usize; 3] = [150, 150, 250];
/// The games after which a candidate gives up.
const MAX_GAMES: usize = 1_000;
/// The score that makes a puzzle good enough to stop looking.
const FINE_MERIT: usize = 7;
const HARD_MOVES: usize = 3;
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
    /// A cache for hard puzzles only: a shorter one is quicker to solve than to look up.
    no_hard_puzzles: NoPuzzles,
}

/// `light` and `dark` men on random cells. `None` if they do not fit, or one lands where it would be crowned.
pub fn scattered<'a>(
    rules: &'a Rules<'a>,
    light: usize,
    dark: usize,
    random: &mut Random,
) -> Option<Position<'a>> {
    let cells = random.shuffled(0..rules.board.cells().len());
    let men = std::iter::repeat_n(LIGHT, light).chain(std::iter::repeat_n(DARK, dark));
    let placed = Vec::from_iter(cells.into_iter().zip(men));
    if placed.len() < light + dark
        || placed
            .iter()
            .any(|(cell, man)| rules.crowns(man.dark, *cell))
    {
        return None;
    }
    Some(
        rules.position(
            placed
                .into_iter()
                .map(|(cell, man)| (rules.board.cells()[cell], man)),
        ),
    )
}

impl Puzzle<'_> {
    /// How interesting the puzzle is, from a sacrifice, a backward jump and the length of the longest chain.
    fn score(&self) -> usize {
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
        let chain_score = if self.line.len() == 1 {
            2 * chain
        } else {
            chain + 1
        };
        3 * usize::from(has_sacrifice) + usize::from(has_backward) + chain_score
    }
}

impl<'a> PuzzleMaker<'a> {
    pub fn new(start: Position<'a>) -> Self {
        Self {
            bitboard: Bitboard::new(start.rules),
            symmetries: Symmetries::of(start.rules.board),
            no_hard_puzzles: NoPuzzles::default(),
            start,
        }
    }

    /// One random attempt at a starter puzzle: of three light men just one can capture, and it takes all of
    /// the one or two dark men. Another light man is a decoy, next to an enemy that it cannot jump.
    fn short_capture(&self, random: &mut Random) -> Option<Puzzle<'a>> {
        let rules = self.start.rules;
        let dark = 1 + random.below(2);
        let position = scattered(rules, 3, dark, random)?;
        let [capture] = <[Move; 1]>::try_from(position.legal_moves().ok()?).ok()?;
        let cells = rules.board.cells();
        let is_decoy = |man: usize| {
            let is_next = |enemy: usize| rules.board.distance(cells[man], cells[enemy]) == 1;
            man != capture.path[0] && position.side(true).any(is_next)
        };
        let is_crowned = capture.path.iter().any(|&cell| rules.crowns(false, cell));
        let is_fine =
            capture.captured.len() == dark && !is_crowned && position.side(false).any(is_decoy);
        is_fine.then(|| Puzzle {
            position,
            line: vec![capture],
        })
    }

    fn has_one_way(&self, solver: &mut Solver<'_>, pieces: &Pieces, count: usize) -> bool {
        if count < HARD_MOVES {
            return solver.has_one_way(pieces, count);
        }
        if self.no_hard_puzzles.contains(pieces) {
            return false;
        }
        let is_puzzle = solver.has_one_way(pieces, count);
        if !is_puzzle {
            self.no_hard_puzzles.insert(pieces);
        }
        is_puzzle
    }

    /// Plays one random game from `pieces`, and returns the first position in it that is a puzzle of `count`
    /// moves. The game ends when a man is crowned.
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
                && self.has_one_way(&mut solver, &pieces, count)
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
    const KEYS: &'static [&'static str] = &[CheckersKeys::start_rows, CheckersKeys::crown_rows];

    fn candidate(&self, level: Level, mut random: Random) -> Option<Puzzle<'a>> {
        if level == Level::Starter {
            return (0..MAX_GAMES).find_map(|_| self.short_capture(&mut random));
        }
        let moves_to_win = level.above_easy() + 1;
        let enough = ENOUGH_GAMES[level.above_easy()];
        let mut best: Option<Puzzle<'a>> = None;
        let start = Pieces::of(&self.start);
        for game in 0..MAX_GAMES {
            if let Some(puzzle) = self.play(start, moves_to_win, &mut random)
                && best
                    .as_ref()
                    .is_none_or(|best| puzzle.score() > best.score())
            {
                best = Some(puzzle);
            }
            if let Some(best) = &best
                && (game >= enough || best.score() >= FINE_MERIT)
            {
                break;
            }
        }
        best
    }

    fn are_alike(&self, [one, other]: [&Puzzle<'a>; 2]) -> bool {
        one.line[0].path == other.line[0].path
    }

    fn identity(&self, puzzle: &Puzzle<'a>) -> [u128; 2] {
        let pieces = Pieces::of(&puzzle.position);
        self.symmetries.min([pieces.light, pieces.dark])
    }
}
