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

/// For each of `lines`, whether it belongs to a diagram, which wrapping would scramble. Such a line has a like one
/// within two lines of it. Any other is a sentence or a command.
pub fn in_diagram(lines: &[impl AsRef<str>]) -> Vec<bool> {
    let shapes = Vec::from_iter(lines.iter().map(|line| LineShape::of(line.as_ref().trim())));
    let has_like = |at: usize| {
        let mut near = at.saturating_sub(2)..shapes.len().min(at + 3);
        near.any(|other| other != at && shapes[at].is_like(&shapes[other]))
    };
    (0..shapes.len()).map(has_like).collect()
}

/// Whether `line` has a flag such as `--seed`, or ends in a comment. Commands may line up, but can be wrapped.
fn is_command(line: &str) -> bool {
    let starts_word = |rest: &str| rest.chars().take_while(|c| c.is_lowercase()).count() > 2;
    [" --", "  # "]
        .iter()
        .any(|mark| line.split(mark).skip(1).any(starts_word))
}

struct LineShape {
    /// The line is padded with spaces, or has few letters for its words or its length, like `| a | b |`.
    is_drawn: bool,
    /// The column after each word and the spaces that follow it.
    stops: Vec<usize>,
}

impl LineShape {
    fn of(line: &str) -> Self {
        let line = if is_command(line) { "" } else { line };
        let letters = line.chars().filter(|c| c.is_alphanumeric()).count();
        let (mut stops, mut width) = (Vec::new(), 0);
        for piece in line.split_inclusive(' ') {
            width += columns(piece);
            stops.pop_if(|_| piece == " ");
            stops.push(width);
        }
        Self {
            is_drawn: line.contains("   ") || letters < 2 * stops.len() || 2 * letters < width,
            stops,
        }
    }

    /// Whether both lines are drawn, or their words stand in the same columns, as in the rows of a board.
    fn is_like(&self, other: &Self) -> bool {
        /// Two sentences may start their first few words in the same columns.
        const MIN_WORDS: usize = 8;
        let shared = self.stops.len().min(other.stops.len()).saturating_sub(1);
        let is_aligned = shared >= MIN_WORDS && self.stops[..shared] == other.stops[..shared];
        let is_equal = !self.stops.is_empty() && self.stops == other.stops;
        (self.is_drawn && other.is_drawn) || is_aligned || is_equal
    }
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
