//! Where a line may break, and greedy wrapping for short texts. Paragraphs use Knuth–Plass, in `breaks`.

use unicode_segmentation::UnicodeSegmentation;

use super::{Run, Style, Typesetter};

/// Russian typography leaves none of these words at the end of a line.
const SHORT_WORDS: [&str; 20] = [
    "а", "в", "и", "к", "о", "с", "у", "я", "во", "до", "ко", "со", "за", "из", "на", "не", "ни",
    "об", "от", "по",
];

/// Whether a line may not end with `text`: on a short Russian word, or inside an address such as
/// `10-З` or a size such as `10 × 10`.
fn clings_to_the_next(text: &str) -> bool {
    /// How many bytes to look back: more than any such word has.
    const REACH: usize = 16;
    let trimmed = text.trim_end();
    let mut words = trimmed[trimmed.floor_char_boundary(trimmed.len().saturating_sub(REACH))..]
        .rsplit(|c: char| c.is_whitespace() || "(«“".contains(c));
    let word = words.next().unwrap_or_default();
    let is_half_an_address = text.ends_with('-') && word.chars().count() <= 3;
    let is_half_a_size = word == "×" && words.next().is_some_and(|it| it.parse::<u8>().is_ok());
    is_half_an_address || is_half_a_size || SHORT_WORDS.contains(&word.to_lowercase().as_str())
}

/// Splits a paragraph at its break opportunities (UAX #14). Each piece keeps its trailing spaces, and a dash
/// stays with the word before it.
pub fn words(paragraph: &str) -> Vec<&str> {
    let ends = unicode_linebreak::linebreaks(paragraph).map(|(end, _)| end);
    let mut start = 0;
    let may_end = |&end: &usize| {
        let (before, after) = paragraph.split_at(end);
        after.is_empty() || !(after.starts_with(['—', '×', '\u{a0}']) || clings_to_the_next(before))
    };
    let ends = ends.filter(may_end);
    ends.map(|end| &paragraph[std::mem::replace(&mut start, end)..end])
        .collect()
}

impl Typesetter<'_> {
    /// Lines no wider than `width`, broken where typed, between words, or inside a word too long
    /// for a line.
    pub fn wrap(&self, text: &str, style: Style, width: f64) -> Vec<Run> {
        let set = |text: &str| self.line(text.trim_end(), style);
        let mut lines = Vec::new();
        for paragraph in text.lines().map(str::trim) {
            let whole = set(paragraph);
            if whole.width() <= width {
                lines.push(whole);
                continue;
            }
            let letters = |word| {
                if set(word).width() > width {
                    word.graphemes(true).collect()
                } else {
                    vec![word]
                }
            };
            let parts: Vec<&str> = words(paragraph).into_iter().flat_map(letters).collect();
            let mut rest = parts.as_slice();
            while !rest.is_empty() {
                // Exponential search, then binary search, so that a long line is shaped only a few times.
                let fits = |count: usize| {
                    count <= rest.len() && set(&rest[..count].concat()).width() <= width
                };
                let mut count = 1;
                while fits(2 * count) {
                    count *= 2;
                }
                for step in (0..count.ilog2()).rev().map(|power| 1 << power) {
                    count += if fits(count + step) { step } else { 0 };
                }
                lines.push(set(&rest[..count].concat()).within(width));
                rest = &rest[count..];
            }
        }
        lines
    }
}
