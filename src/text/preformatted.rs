//! Setting preformatted text on a grid of columns, as a terminal does, so that a diagram of characters
//! keeps its shape.

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::{Run, Style, Typesetter, Weight};
use crate::geom::Color;

/// The width of a column, in ems.
pub const COLUMN_EMS: f64 = 0.6;

/// Asks for the sign before it as an emoji.
const EMOJI_SELECTOR: &str = "\u{fe0f}";

/// How many columns `text` takes. An emoji takes two.
pub fn columns(text: &str) -> usize {
    text.graphemes(true).map(|it| it.width().clamp(1, 2)).sum()
}

/// Whether `line` belongs to a diagram, which wrapping would scramble: it is aligned with spaces, or has few
/// letters for its words or its length, like `| a | b |`. Any other line is a sentence or a command.
pub fn is_drawn(line: &str) -> bool {
    let line = line.trim();
    let letters = line.chars().filter(|c| c.is_alphanumeric()).count();
    line.contains("   ")
        || letters < 2 * line.split_whitespace().count()
        || 2 * letters < columns(line)
}

/// Splits `line` into lines of at most `max` columns, after a space where it can.
pub fn wrapped(line: &str, max: usize) -> Vec<&str> {
    let mut lines = Vec::new();
    let (mut start, mut after_space, mut taken) = (0, 0, 0);
    for (at, letter) in line.grapheme_indices(true) {
        taken += columns(letter);
        if letter == " " {
            after_space = at + 1;
        } else if taken > max && at > start {
            let end = if after_space > start { after_space } else { at };
            lines.push(line[start..end].trim_end());
            (start, taken) = (end, columns(&line[end..at + letter.len()]));
        }
    }
    lines.push(&line[start..]);
    lines
}

impl Typesetter<'_> {
    /// The runs of one line, from the start of its baseline. A character of another width than its columns,
    /// such as a chess piece from another font, is centred in them, and shrinks if it must.
    pub fn preformatted(&self, line: &str, em: f64) -> Vec<Run> {
        let style = Style {
            weight: Weight::Monospace,
            size: em,
            color: Color::BLACK,
        };
        let room = |text: &str| columns(text) as f64 * COLUMN_EMS * em;
        let set = |text: &str| self.line(&text.replace(EMOJI_SELECTOR, ""), style);
        let is_exact = |letter: &str| (set(letter).advance() - room(letter)).abs() < 1e-3;
        let letters = Vec::from_iter(line.graphemes(true));
        let mut runs = Vec::new();
        let mut x = 0.0;
        for letters in letters.chunk_by(|a, b| is_exact(a) && is_exact(b)) {
            let text = letters.concat();
            let mut run = set(&text);
            if !is_exact(letters[0]) {
                run.size *= (room(&text) / run.ink().size().w).min(1.0);
                run.origin.x = room(&text) / 2.0 - run.ink().centre().x;
            }
            run.origin.x += x;
            x += room(&text);
            runs.push(run);
        }
        runs
    }
}
