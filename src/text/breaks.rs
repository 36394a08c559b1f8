//! Knuth–Plass line breaking, with hyphenation.
//!
//! A greedy breaker fills each line in turn, and may leave a later one very loose. Knuth–Plass chooses all
//! the breaks of a paragraph together. A line's badness grows with the cube of how far its spaces (the glue)
//! must stretch or shrink. Its cost (the demerits) is the square of that, plus penalties for hyphens and for
//! a very short last line. Dynamic programming finds the breaks with the least total cost.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use super::words;

/// The line penalty, added to each line's badness so that fewer lines win. Hyphen penalties follow.
const LINE_COST: f64 = 10.0;
const HYPHEN_COST: f64 = 2_500.0;
const SECOND_HYPHEN_COST: f64 = 10_000.0;
/// The penalty for a last line that is only the end of a hyphenated word, or is shorter than `STUB_EMS`.
const STUB_COST: f64 = 200_000.0;
const STUB_EMS: f64 = 2.0;
/// The glue, in ems: the most that a space shrinks, and the stretch that gives a badness of 100.
const SHRINK: f64 = 0.055;
const STRETCH: f64 = 0.15;
/// In ragged-right text, the shortfall of a line that gives a badness of 100, in ems.
const RAG: f64 = 3.0;
/// A word of fewer letters is never hyphenated.
const SHORTEST_PARTED: usize = 6;

/// The text between two possible breaks: a box of Knuth–Plass, with the glue after it.
pub struct Fragment {
    /// The fragment's range in the text, without the spaces after it.
    pub bytes: Range<usize>,
    /// Whether the word continues, so that a line that ends here needs a hyphen.
    pub is_syllable: bool,
    /// The widths of the fragment and of the spaces after it, in ems.
    pub width: f64,
    pub space: f64,
}

/// The hyphenation points of `word`, by Liang's patterns: Russian for Cyrillic, English for Latin.
fn syllable_ends(word: &str) -> Vec<usize> {
    let mut ends = Vec::new();
    for (start, letters) in word.split_word_bound_indices() {
        let is_russian = letters.chars().all(|c| matches!(c, 'А'..='я' | 'ё' | 'Ё'));
        // Capitalised words are skipped: English patterns hyphenate names badly, foreign ones above all.
        let is_english = letters.chars().all(|c| c.is_ascii_lowercase());
        let is_abbreviation = letters.chars().skip(1).any(char::is_uppercase);
        if !(is_russian || is_english)
            || is_abbreviation
            || letters.chars().count() < SHORTEST_PARTED
        {
            continue;
        }
        let lang = if is_russian {
            hypher::Lang::Russian
        } else {
            hypher::Lang::English
        };
        let mut end = start;
        for syllable in hypher::hyphenate(letters, lang) {
            end += syllable.len();
            ends.push(end);
        }
        ends.pop();
    }
    ends
}

/// Splits the `line` of `text` into fragments. `measure` gives the width of a byte range in ems, and
/// `may_hyphenate` is asked at each word's first byte. A fragment wider than `widest` is split into letters.
pub fn fragments(
    text: &str,
    line: Range<usize>,
    widest: f64,
    measure: &dyn Fn(Range<usize>) -> f64,
    may_hyphenate: &dyn Fn(usize) -> bool,
) -> Vec<Fragment> {
    /// No hyphen leaves fewer characters than this alone on a paragraph's last line.
    const MIN_LAST_LINE: usize = 5;
    let mut fragments = Vec::new();
    let mut start = line.start;
    for spaced in words(&text[line.clone()]) {
        let word = spaced.trim_end_matches(' ');
        let mut ends = Vec::new();
        // A word with a hyphen of its own would be hard to read with two.
        if may_hyphenate(start) && !word.contains('-') {
            ends = syllable_ends(word);
        }
        if start + spaced.len() == line.end {
            ends.retain(|&end| word[end..].chars().count() >= MIN_LAST_LINE);
        }
        ends.push(word.len());
        let mut from = start;
        for end in ends {
            let whole = from..start + end;
            let mut parts = vec![whole.clone()];
            if measure(whole.clone()) > widest {
                let letters = text[whole.clone()].grapheme_indices(true);
                parts = letters
                    .map(|(at, it)| from + at..from + at + it.len())
                    .collect();
            }
            for bytes in parts {
                fragments.push(Fragment {
                    is_syllable: bytes.end == whole.end && end < word.len(),
                    width: measure(bytes.clone()),
                    space: 0.0,
                    bytes,
                });
            }
            from = whole.end;
        }
        start += spaced.len();
        if let Some(last) = fragments.last_mut() {
            last.space += measure(from..start);
        }
    }
    fragments
}

/// The cheapest breaks, as the range of `fragments` on each line. Lengths are in ems.
pub fn lines(
    fragments: &[Fragment],
    width: f64,
    hyphen: f64,
    is_justified: bool,
) -> Vec<Range<usize>> {
    // `best[n]` is the least cost of setting the first `n` fragments, and where its last line starts.
    let mut best: Vec<(f64, usize)> = vec![(0.0, 0)];
    for end in 1..=fragments.len() {
        let last = &fragments[end - 1];
        let is_last_line = end == fragments.len();
        let mut length = if last.is_syllable { hyphen } else { 0.0 } - last.space;
        let mut spaces = -f64::from(last.space > 0.0);
        let mut cheapest = (f64::INFINITY, end - 1);
        for start in (0..end).rev() {
            length += fragments[start].width + fragments[start].space;
            spaces += f64::from(fragments[start].space > 0.0);
            let spare = width - length;
            let max_shrunk = if is_justified { spaces * SHRINK } else { 0.0 };
            if -spare > max_shrunk && start + 1 < end {
                break;
            }
            let looseness = if spare < 0.0 {
                -spare / max_shrunk.max(SHRINK)
            } else if is_last_line {
                0.0
            } else if is_justified {
                spare / (spaces.max(1.0) * STRETCH)
            } else {
                spare / RAG
            };
            let badness = LINE_COST + 100.0 * looseness * looseness * looseness;
            let mut cost = best[start].0 + badness * badness;
            let follows_hyphen = start > 0 && fragments[start - 1].is_syllable;
            if last.is_syllable {
                cost += HYPHEN_COST + f64::from(follows_hyphen) * SECOND_HYPHEN_COST;
            }
            if is_last_line && start > 0 && ((follows_hyphen && spaces == 0.0) || length < STUB_EMS)
            {
                cost += STUB_COST;
            }
            if cost < cheapest.0 {
                cheapest = (cost, start);
            }
        }
        best.push(cheapest);
    }
    let mut lines = Vec::new();
    let mut end = fragments.len();
    while end > 0 {
        let (_, start) = best[end];
        lines.push(start..end);
        end = start;
    }
    lines.reverse();
    lines
}
