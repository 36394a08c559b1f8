//! Breaking text into lines.

use unicode_segmentation::UnicodeSegmentation;

use super::{Run, Style, Typesetter};

/// A paragraph cut wherever a line may end. Each part keeps its spaces, and a dash stays with the
/// word before it.
pub fn words(paragraph: &str) -> Vec<&str> {
    let ends = unicode_linebreak::linebreaks(paragraph).map(|(end, _)| end);
    let mut start = 0;
    let ends = ends.filter(|&end| !paragraph[end..].starts_with('—'));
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
                // The count doubles and then halves, so that a long line is set only a few times.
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
