//! Setting strings, and breaking them into lines.

use std::{cell::RefCell, collections::BTreeMap};

use ttf_parser::GlyphId;

use super::{Font, Glyph, Run, kerning::Kerning};
use crate::geom::{Color, PT, Point};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weight {
    Regular,
    Bold,
}

#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub weight: Weight,
    /// The em, in millimetres.
    pub size: f64,
    pub color: Color,
}

impl Style {
    pub fn regular(size: f64) -> Self {
        Self { weight: Weight::Regular, size, color: Color::BLACK }
    }

    pub fn bold(size: f64) -> Self {
        Self { weight: Weight::Bold, ..Self::regular(size) }
    }

    pub fn points(weight: Weight, points: f64) -> Self {
        Self { weight, ..Self::regular(points * PT) }
    }

    pub fn colored(self, color: Color) -> Self {
        Self { color, ..self }
    }
}

#[derive(Clone, Copy)]
struct Metrics {
    id: u16,
    advance: i32,
    ink: Option<ttf_parser::Rect>,
}

/// One font with what has been looked up in it so far.
struct Case<'a> {
    font: &'a Font,
    kerning: Kerning<'a>,
    glyphs: RefCell<BTreeMap<char, Metrics>>,
    pairs: RefCell<BTreeMap<(u16, u16), i32>>,
}

impl Case<'_> {
    fn metrics(&self, character: char) -> Metrics {
        *self.glyphs.borrow_mut().entry(character).or_insert_with(|| {
            let face = self.font.face();
            let id = face.glyph_index(character).filter(|_| !character.is_control()).unwrap_or(GlyphId(0));
            Metrics { id: id.0, advance: self.font.advance(id.0), ink: face.glyph_bounding_box(id) }
        })
    }

    fn kern(&self, left: u16, right: u16) -> i32 {
        *self.pairs.borrow_mut().entry((left, right)).or_insert_with(|| self.kerning.between(left, right))
    }
}

/// Sets text in a regular and a bold font. A character that a font lacks becomes glyph 0.
pub struct Typesetter<'a>([Case<'a>; 2]);

impl<'a> Typesetter<'a> {
    pub fn new(regular: &'a Font, bold: &'a Font) -> Self {
        Self([regular, bold].map(|font| Case {
            font,
            kerning: Kerning::of(font.face()),
            glyphs: RefCell::default(),
            pairs: RefCell::default(),
        }))
    }

    /// Whether any text so far has had a character that its font lacks.
    pub fn has_lacked(&self) -> bool {
        self.0.iter().any(|case| case.glyphs.borrow().values().any(|metrics| metrics.id == 0))
    }

    /// One line, with its origin at zero.
    pub fn line(&self, text: &str, style: Style) -> Run {
        let case = &self.0[style.weight as usize];
        let mut glyphs: Vec<Glyph> = Vec::with_capacity(text.chars().count());
        let (mut x, mut ink) = (0_i32, None::<[i32; 4]>);
        for character in text.chars().map(|c| if c.is_whitespace() { ' ' } else { c }) {
            let metrics = case.metrics(character);
            // Kerned spaces look like none, to the eye and to a PDF reader's search.
            let last = glyphs.last().filter(|last| last.character != ' ' && character != ' ');
            x += last.map_or(0, |last| case.kern(last.id, metrics.id));
            glyphs.push(Glyph { id: metrics.id, character, x });
            if let Some(it) = metrics.ink {
                let [left, right, top, bottom] = [it.x_min, it.x_max, it.y_max, it.y_min].map(i32::from);
                let all = ink.unwrap_or([i32::MAX, i32::MAX, i32::MIN, i32::MIN]);
                ink = Some([all[0].min(x + left), all[1].min(-top), all[2].max(x + right), all[3].max(-bottom)]);
            }
            x += metrics.advance;
        }
        let Style { size, color, .. } = style;
        let (font, glyphs) = (case.font.clone(), glyphs.into());
        Run { font, glyphs, size, color, origin: Point::ZERO, ink: ink.unwrap_or_default() }
    }

    /// Lines no wider than `width`, broken at spaces and newlines, or inside a word too long for a line.
    pub fn wrap(&self, text: &str, style: Style, width: f64) -> Vec<Run> {
        let mut lines = Vec::new();
        for paragraph in text.lines() {
            let characters: Vec<char> = paragraph.trim().chars().collect();
            let whole = self.line(paragraph.trim(), style);
            let set = |from: usize, to: usize| self.line(String::from_iter(&characters[from..to]).trim_end(), style);
            // A dash stays with the word before it.
            let may_break = |at: usize| characters[at] == ' ' && characters.get(at + 1) != Some(&'—');
            let mut start = 0;
            loop {
                let x = |at: usize| f64::from(whole.glyphs[at].x) * whole.scale();
                let past = (start..characters.len()).find(|&at| x(at) - x(start) > width + style.size);
                let mut end = past.unwrap_or(characters.len());
                let line = loop {
                    let is_break = end == characters.len() || may_break(end);
                    let space = (start + 1..end).rfind(|&at| may_break(at));
                    if is_break || space.is_none() {
                        let line = set(start, end);
                        if line.width() <= width || end <= start + 1 {
                            break line;
                        }
                    }
                    end = space.unwrap_or(end - 1);
                };
                lines.push(line.within(width));
                match (end..characters.len()).find(|&at| characters[at] != ' ') {
                    Some(next) => start = next,
                    None => break,
                }
            }
        }
        lines
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrapping_keeps_every_letter_inside_the_width() {
        let (regular, bold) = (Font::regular(), Font::bold());
        let typesetter = Typesetter::new(&regular, &bold);
        let text = "Съешь ещё этих мягких французских булок\n\nДостопримечательность A.\u{a0}V.";
        for width in [3.0, 12.0, 40.0, 500.0] {
            let lines = typesetter.wrap(text, Style::regular(4.0), width);
            assert!(lines.iter().all(|line| line.width() <= width + 1e-9));
            let letters = |text: &str| text.split_whitespace().collect::<String>();
            assert_eq!(letters(&lines.iter().map(Run::text).collect::<String>()), letters(text));
        }
        assert_eq!(typesetter.wrap(text, Style::regular(4.0), 500.0).len(), 3);
    }

    #[test]
    fn pairs_are_kerned() {
        let (regular, bold) = (Font::regular(), Font::bold());
        let run = Typesetter::new(&regular, &bold).line("AV", Style::regular(4.0));
        assert!(run.glyphs[1].x < regular.advance(run.glyphs[0].id));
    }
}
