//! Moves, and a win against every defence, in writing.

use super::solver::Win;
use crate::{
    content::Figure,
    games::checkers::engine::Move,
    i18n::{Lang, say},
};

/// If more replies than this have the same answer, they are written as "any other".
const MAX_LISTED: usize = 4;

/// `3-G – 4-F` for a step, and `3-G × 5-E` for a capture. Only a chain may break between lines.
pub fn written(field: &Figure, played: &Move) -> String {
    let sign = if played.captured.is_empty() {
        '–'
    } else {
        '×'
    };
    let address = |cell: usize| field.printed_address(field.board.cells()[cell]);
    let mut text = address(played.path[0]);
    for (hop, &cell) in played.path[1..].iter().enumerate() {
        let space = if hop == 0 { '\u{a0}' } else { ' ' };
        text += &format!("{space}{sign}\u{a0}{}", address(cell));
    }
    text
}

/// The solution in writing: light's first move, then a line for each defence or group with the same answer.
pub fn every_defence(field: &Figure, win: &Win, lang: Lang) -> String {
    let first = written(field, &win.played);
    if win.replies.is_empty() {
        return first;
    }
    let mut lines = vec![format!("1.\u{a0}{first}")];
    add_replies(&mut lines, field, win, 2, lang);
    lines.join("\n")
}

/// Adds the lines for dark's replies to `win`, recursively. `number` is that of light's next move.
fn add_replies(lines: &mut Vec<String>, field: &Figure, win: &Win, number: usize, lang: Lang) {
    let mut groups: Vec<(Vec<String>, &Win)> = Vec::new();
    for (reply, next) in &win.replies {
        let reply = written(field, reply);
        match groups.iter_mut().find(|(_, known)| *known == next) {
            Some((replies, _)) => replies.push(reply),
            None => groups.push((vec![reply], next)),
        }
    }
    groups.sort_by_key(|(replies, _)| replies.len());
    for (index, (replies, next)) in groups.iter().enumerate() {
        let played = written(field, &next.played);
        let are_the_rest = index + 1 == groups.len() && replies.len() > MAX_LISTED;
        let line = match index {
            0 if are_the_rest => say!(after_any_reply, number, played),
            _ if are_the_rest => say!(after_other_replies, number, played),
            _ => say!(
                after_reply,
                replies = replies.join(say!(or_reply).get(lang)),
                number,
                played
            ),
        };
        // A bullet marks a line that continues the one above.
        let lead = if number > 2 { "•\u{a0}" } else { "" };
        lines.push(format!("{lead}{}", line.get(lang)));
        add_replies(lines, field, next, number + 1, lang);
    }
}
