//! Setting a paragraph of mixed weights as lines, justified or ragged.

use std::ops::Range;

use super::{Run, Style, Typesetter, Weight, breaks};
use crate::geom::{Color, Point};

/// A line is left unjustified if each of its spaces would have to grow by more than this, in ems.
const MAX_STRETCH: f64 = 0.75;

/// A span of a paragraph that has one style.
pub struct Stretch {
    pub bytes: Range<usize>,
    pub weight: Weight,
    pub may_hyphenate: bool,
    /// The size of its type, in ems of the paragraph.
    pub scale: f64,
}

/// Lengths are in millimetres.
#[derive(Clone, Copy)]
pub struct LineFormat {
    pub em: f64,
    pub width: f64,
    pub is_justified: bool,
}

/// The runs of one line, each with the index of its [`Stretch`]. The origin is the start of the baseline.
pub type SetLine = Vec<(usize, Run)>;

/// The intersections of `stretches` with `bytes`, each with the index of its stretch.
fn within(
    stretches: &[Stretch],
    bytes: Range<usize>,
) -> impl Iterator<Item = (usize, Range<usize>)> {
    let first = stretches.partition_point(|it| it.bytes.end <= bytes.start);
    let part = move |(index, stretch): (usize, &Stretch)| {
        let part = stretch.bytes.start.max(bytes.start)..stretch.bytes.end.min(bytes.end);
        (!part.is_empty()).then_some((index, part))
    };
    stretches.iter().enumerate().skip(first).map_while(part)
}

impl Typesetter<'_> {
    /// The width in ems of these `bytes` of `text`, set on one line.
    pub fn ems(&self, text: &str, stretches: &[Stretch], bytes: Range<usize>) -> f64 {
        let ems = |(at, part): (usize, Range<usize>)| {
            let style = Style {
                weight: stretches[at].weight,
                ..Style::regular(1.0)
            };
            self.line(&text[part], style).advance() * stretches[at].scale
        };
        within(stretches, bytes).map(ems).sum()
    }

    /// Breaks `text` into lines, keeping typed line breaks. `stretches` must cover it, and none be empty.
    pub fn paragraph(&self, text: &str, stretches: &[Stretch], format: LineFormat) -> Vec<SetLine> {
        let width_of = |bytes: Range<usize>| self.ems(text, stretches, bytes);
        let may_hyphenate =
            |at: usize| within(stretches, at..at + 1).all(|(it, _)| stretches[it].may_hyphenate);
        let width = format.width / format.em;
        let hyphen = self.line("-", Style::regular(1.0)).advance();
        let mut lines = Vec::new();
        let mut start = 0;
        for typed in text.split('\n') {
            let bytes = start..start + typed.len();
            start = bytes.end + 1;
            let fragments = breaks::fragments(text, bytes, width, &width_of, &may_hyphenate);
            if fragments.is_empty() {
                lines.push(SetLine::new());
            }
            for line in breaks::lines(&fragments, width, hyphen, format.is_justified) {
                let last = &fragments[line.end - 1];
                let bytes = fragments[line.start].bytes.start..last.bytes.end;
                let mut parts = Vec::new();
                for (index, part) in within(stretches, bytes.clone()) {
                    let has_hyphen = last.is_syllable && part.end == bytes.end;
                    let words = [&text[part], if has_hyphen { "-" } else { "" }].concat();
                    let style = Style {
                        weight: stretches[index].weight,
                        size: format.em * stretches[index].scale,
                        color: Color::BLACK,
                    };
                    parts.push((index, self.line(&words, style)));
                }
                let fills = format.is_justified && line.end < fragments.len();
                lines.push(fitted(parts, format, fills));
            }
        }
        lines
    }
}

/// Places the runs one after another, and returns where their ink ends. A letter that overhangs, as italics
/// do, is kept clear of the next run and of the margin.
fn line_up(line: &mut SetLine) -> f64 {
    let mut pen: f64 = 0.0;
    let mut inked = 0.0;
    for (_, run) in line {
        run.origin = Point::ZERO;
        run.origin.x = pen.max(inked - run.ink().left);
        pen = run.origin.x + run.advance();
        inked = run.ink().right;
    }
    inked
}

/// Justifies `line` if it `fills` the width. An overfull line gets narrower spaces, then smaller type.
fn fitted(mut line: SetLine, format: LineFormat, fills: bool) -> SetLine {
    let spare = format.width - line_up(&mut line);
    let spaces: usize = line.iter().map(|(_, run)| run.spaces()).sum();
    let each = spare / spaces.max(1) as f64;
    if spare < 0.0 || (fills && each <= MAX_STRETCH * format.em) {
        line.iter_mut().for_each(|(_, run)| run.widen_spaces(each));
    }
    let share = format.width / line_up(&mut line);
    if share < 0.9999 {
        for (_, run) in &mut line {
            run.size *= share;
            run.origin.x *= share;
        }
    }
    line
}
