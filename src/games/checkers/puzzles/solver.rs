//! Whether light takes every dark piece in so many moves.
//!
//! The book does not say where a king lands after a capture, what a man does who reaches the far
//! line in the middle of a capture, or what follows when a side cannot move. A line that meets one
//! of these is neither won nor lost, and a puzzle has one first move that is won and all the others
//! lost.

use crate::games::checkers::engine::{Move, Position};

/// From the worst for light to the best.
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
    let moves = position.legal_moves().ok()?;
    if moves.is_empty()
        || moves
            .iter()
            .any(|played| is_crowned_mid_capture(position, played))
    {
        return None;
    }
    Some(moves)
}

/// Whether a capture passes the far line, or ends on it where the new king could capture again.
fn is_crowned_mid_capture(position: &Position<'_>, played: &Move) -> bool {
    if played.captured.is_empty() {
        return false;
    }
    let crowns = |cell: usize| position.rules.crowns(position.dark_moves, cell);
    let (&end, on_the_way) = played.path[1..]
        .split_last()
        .expect("a move lands somewhere");
    on_the_way.iter().any(|&cell| crowns(cell))
        || (crowns(end) && position.apply(played).can_capture(end))
}

/// The best that light can do in `left` moves.
fn light_to_move(position: &Position<'_>, left: usize) -> Verdict {
    if position.side(false).next().is_none()
        || (left == 1 && !position.side(false).any(|cell| position.can_capture(cell)))
    {
        return Verdict::Escapes;
    }
    let Some(moves) = known_moves(position) else {
        return Verdict::Unknown;
    };
    let mut best = Verdict::Escapes;
    for played in &moves {
        best = best.max(dark_to_move(&position.apply(played), left - 1));
        if best == Verdict::Won {
            break;
        }
    }
    best
}

/// The worst that dark can do to light, who has `left` moves to come.
fn dark_to_move(position: &Position<'_>, left: usize) -> Verdict {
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
    let has_king = (0..position.cells.len()).any(|cell| is_king(position, cell));
    let mut worst = if has_king {
        Verdict::Unknown
    } else {
        Verdict::Won
    };
    for played in &moves {
        worst = worst.min(light_to_move(&position.apply(played), left));
        if worst == Verdict::Escapes {
            break;
        }
    }
    worst
}

/// Both sides' moves, if exactly one first move wins in `count` and none sooner. Dark holds out the
/// longest.
pub fn solution(start: &Position<'_>, count: usize) -> Option<Vec<Move>> {
    if (1..count).any(|fewer| light_to_move(start, fewer) != Verdict::Escapes) {
        return None;
    }
    let first = known_moves(start)?;
    let mut hopeful = first
        .iter()
        .map(|played| dark_to_move(&start.apply(played), count - 1))
        .filter(|verdict| *verdict != Verdict::Escapes);
    if first.len() < 2 || hopeful.next() != Some(Verdict::Won) || hopeful.next().is_some() {
        return None;
    }
    let mut position = start.clone();
    let mut line = Vec::new();
    for left in (0..count).rev() {
        let played = known_moves(&position)?
            .into_iter()
            .find(|played| dark_to_move(&position.apply(played), left) == Verdict::Won)?;
        position = position.apply(&played);
        line.push(played);
        if left > 0 {
            let reply = known_moves(&position)?.into_iter().find(|reply| {
                left == 1 || light_to_move(&position.apply(reply), left - 1) == Verdict::Escapes
            })?;
            position = position.apply(&reply);
            line.push(reply);
        }
    }
    Some(line)
}
