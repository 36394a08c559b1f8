//! A depth-limited minimax search for whether light can take every dark piece in a given number of moves.
//!
//! Litvinenko's book does not say where a king lands after a capture, what happens to a man that reaches the
//! far line in the middle of a capture, or what follows when a side cannot move. A line of play that meets
//! one of these is `Unknown`. A puzzle has one first move that wins, and dark escapes after all the others.

use super::bitboard::{self, Bitboard, Pieces};
use crate::games::checkers::engine::{Move, Position};

/// The value of a position, ordered from the worst for light to the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Verdict {
    Escapes,
    Unknown,
    Won,
}

/// A winning move of light's, and what light does after each reply.
#[derive(PartialEq)]
pub struct Win {
    pub played: Move,
    pub replies: Vec<(Move, Win)>,
}

pub struct Solver<'a> {
    board: &'a Bitboard,
    /// A stack of the move lists of all positions on the search path, which saves allocating one for each.
    moves: Vec<bitboard::Move>,
}

impl<'a> Solver<'a> {
    pub fn new(board: &'a Bitboard) -> Self {
        Self {
            board,
            moves: Vec::new(),
        }
    }

    /// Calls `visit` with the position after each move, until it returns `false`. Returns how many legal
    /// moves there are.
    fn each_move(
        &mut self,
        pieces: &Pieces,
        mut visit: impl FnMut(&mut Self, Pieces) -> bool,
    ) -> usize {
        let start = self.moves.len();
        self.board.list_moves(pieces, &mut self.moves);
        let end = self.moves.len();
        for index in start..end {
            let after = self.board.after(pieces, &self.moves[index]);
            if !visit(self, after) {
                break;
            }
        }
        self.moves.truncate(start);
        end - start
    }

    /// The maximising step: the best that light can do in `left` moves.
    fn light_to_move(&mut self, pieces: &Pieces, left: usize) -> Verdict {
        if pieces.light == 0 || (left == 1 && !self.board.can_capture(pieces)) {
            return Verdict::Escapes;
        }
        let mut best = Verdict::Escapes;
        let count = self.each_move(pieces, |solver, after| {
            best = best.max(solver.dark_to_move(&after, left - 1));
            best != Verdict::Won
        });
        if count == 0 { Verdict::Unknown } else { best }
    }

    /// The minimising step: dark's best defence when light has `left` moves to come.
    fn dark_to_move(&mut self, pieces: &Pieces, left: usize) -> Verdict {
        if pieces.dark == 0 {
            return Verdict::Won;
        }
        if left == 0 {
            return Verdict::Escapes;
        }
        // A solution must not depend on a king, so a position with one is at best `Unknown`.
        let mut worst = if pieces.kings == 0 {
            Verdict::Won
        } else {
            Verdict::Unknown
        };
        let count = self.each_move(pieces, |solver, after| {
            worst = worst.min(solver.light_to_move(&after, left));
            worst != Verdict::Escapes
        });
        if count == 0 { Verdict::Unknown } else { worst }
    }

    /// Whether [`Self::light_to_move`] would say `Won`. This is much quicker, since it need not tell
    /// `Escapes` from `Unknown`.
    fn can_win(&mut self, pieces: &Pieces, left: usize) -> bool {
        if left == 1 && !self.board.can_capture(pieces) {
            return false;
        }
        let mut wins = false;
        self.each_move(pieces, |solver, after| {
            wins = after.dark == 0 || solver.has_no_defence(&after, left - 1);
            !wins
        });
        wins
    }

    /// Whether dark, who has pieces, loses them all to light's next `left` moves.
    fn has_no_defence(&mut self, pieces: &Pieces, left: usize) -> bool {
        if left == 0 || pieces.kings != 0 {
            return false;
        }
        let mut loses = false;
        self.each_move(pieces, |solver, after| {
            loses = solver.can_win(&after, left);
            loses
        });
        loses
    }

    /// Whether exactly one first move wins in `count`, none sooner, and all the others fail.
    pub fn has_one_way(&mut self, start: &Pieces, count: usize) -> bool {
        if !self.can_win(start, count) {
            return false;
        }
        let mut wins = 0;
        let mut is_in_doubt = false;
        self.each_move(start, |solver, after| {
            match solver.dark_to_move(&after, count - 1) {
                Verdict::Escapes => {}
                Verdict::Unknown => is_in_doubt = true,
                Verdict::Won => wins += 1,
            }
            wins <= 1 && !is_in_doubt
        });
        wins == 1
            && !is_in_doubt
            && (1..count).all(|fewer| self.light_to_move(start, fewer) == Verdict::Escapes)
    }

    /// The first of light's moves that wins with `left` more to come.
    fn winning_move(&mut self, position: &Position<'_>, left: usize) -> Option<Move> {
        let wins = |played: &Move| {
            self.dark_to_move(&Pieces::of(&position.apply(played)), left) == Verdict::Won
        };
        position.legal_moves().ok()?.into_iter().find(wins)
    }

    /// The quickest win within `max` moves, against every defence.
    pub fn win(&mut self, position: &Position<'_>, max: usize) -> Option<Win> {
        let (left, played) =
            (0..max).find_map(|left| Some((left, self.winning_move(position, left)?)))?;
        let after = position.apply(&played);
        let mut replies = Vec::new();
        for reply in after.legal_moves().ok()? {
            let win = self.win(&after.apply(&reply), left)?;
            replies.push((reply, win));
        }
        Some(Win { played, replies })
    }

    /// The principal variation of a win in `count` moves: both sides' moves, with dark holding out the longest.
    pub fn main_line(&mut self, start: &Position<'_>, count: usize) -> Option<Vec<Move>> {
        let mut position = start.clone();
        let mut line = Vec::new();
        for left in (0..count).rev() {
            let played = self.winning_move(&position, left)?;
            position = position.apply(&played);
            line.push(played);
            if left > 0 {
                let holds_out = |reply: &Move| {
                    let after = Pieces::of(&position.apply(reply));
                    left == 1 || self.light_to_move(&after, left - 1) == Verdict::Escapes
                };
                let reply = position.legal_moves().ok()?.into_iter().find(holds_out)?;
                position = position.apply(&reply);
                line.push(reply);
            }
        }
        Some(line)
    }
}
