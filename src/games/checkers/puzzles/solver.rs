//! Whether light takes every dark piece in so many moves.
//!
//! The book does not say where a king lands after a capture, what a man does who reaches the far line in the middle of a capture, or
//! what follows when a side cannot move. A line that meets one of these is neither won nor lost, and a puzzle has
//! one first move that is won and all the others lost.

use crate::games::checkers::engine::{Move, Position};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Verdict {
    Escapes,
    Unknown,
    Won,
}

fn is_king(position: &Position<'_>, cell: usize) -> bool {
    position.cells[cell].is_some_and(|piece| piece.king)
}

/// The legal moves, unless the book leaves them open.
pub fn known_moves(position: &Position<'_>) -> Option<Vec<Move>> {
    let dark = position.dark_moves;
    if position
        .side(dark)
        .any(|cell| is_king(position, cell) && position.can_capture(cell))
    {
        return None;
    }
    let moves = position
        .legal_moves()
        .ok()
        .filter(|moves| !moves.is_empty())?;
    let is_open = |played: &Move| {
        let (&end, on_the_way) = played.path[1..]
            .split_last()
            .expect("a move lands somewhere");
        let could_go_on =
            || position.rules.crowns(dark, end) && position.apply(played).can_capture(end);
        !played.captured.is_empty()
            && (on_the_way
                .iter()
                .any(|&cell| position.rules.crowns(dark, cell))
                || could_go_on())
    };
    (!moves.iter().any(is_open)).then_some(moves)
}

/// With light to move.
fn before(position: &Position<'_>, left: usize) -> Verdict {
    if position.side(false).next().is_none()
        || (left == 1 && !position.side(false).any(|cell| position.can_capture(cell)))
    {
        return Verdict::Escapes;
    }
    let Some(moves) = known_moves(position) else {
        return Verdict::Unknown;
    };
    let mut verdicts = moves
        .iter()
        .map(|played| after(&position.apply(played), left - 1));
    verdicts
        .try_fold(Verdict::Escapes, |best, next| {
            (next != Verdict::Won).then_some(best.max(next))
        })
        .unwrap_or(Verdict::Won)
}

/// With dark to move, and `left` moves for light to come.
fn after(position: &Position<'_>, left: usize) -> Verdict {
    if position.side(true).next().is_none() {
        return Verdict::Won;
    }
    if left == 0 {
        return Verdict::Escapes;
    }
    let Some(moves) = known_moves(position) else {
        return Verdict::Unknown;
    };
    // No answer may need a king.
    let best = if (0..position.cells.len()).any(|cell| is_king(position, cell)) {
        Verdict::Unknown
    } else {
        Verdict::Won
    };
    let mut verdicts = moves
        .iter()
        .map(|played| before(&position.apply(played), left));
    verdicts
        .try_fold(best, |worst, next| {
            (next != Verdict::Escapes).then_some(worst.min(next))
        })
        .unwrap_or(Verdict::Escapes)
}

/// Both sides' moves, if exactly one first move wins in `count` and none sooner. Dark holds out the longest.
pub fn solution(start: &Position<'_>, count: usize) -> Option<Vec<Move>> {
    if (1..count).any(|fewer| before(start, fewer) != Verdict::Escapes) {
        return None;
    }
    let first = known_moves(start)?;
    let mut hopeful = first
        .iter()
        .map(|played| after(&start.apply(played), count - 1))
        .filter(|it| *it != Verdict::Escapes);
    if first.len() < 2 || hopeful.next() != Some(Verdict::Won) || hopeful.next().is_some() {
        return None;
    }
    let (mut position, mut line) = (start.clone(), Vec::new());
    for left in (0..count).rev() {
        let played = known_moves(&position)?
            .into_iter()
            .find(|played| after(&position.apply(played), left) == Verdict::Won)?;
        position = position.apply(&played);
        line.push(played);
        if left > 0 {
            let reply = known_moves(&position)?.into_iter().find(|reply| {
                left == 1 || before(&position.apply(reply), left - 1) == Verdict::Escapes
            })?;
            position = position.apply(&reply);
            line.push(reply);
        }
    }
    Some(line)
}
