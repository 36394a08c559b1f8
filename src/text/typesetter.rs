//! Setting one line: splitting it into words of one direction, script and font, shaped and in visual order.

use std::{
    cell::{OnceCell, RefCell},
    collections::HashMap,
    ops::Range,
    rc::Rc,
    sync::Arc,
};

use unicode_bidi::ParagraphBidiInfo;
use unicode_script::{Script, UnicodeScript};
use unicode_segmentation::UnicodeSegmentation;

use super::{
    Fallback, Font, Run, Style, Weight,
    run::{Line, ShapedGlyph},
    shaper::{Shaper, Word},
};
use crate::geom::{Point, Rect};

type Cache = Vec<(Shaper, [HashMap<String, Rc<Word>>; 2])>;

/// The most entries in each cache of lines or words. More would only fill memory.
const REMEMBERED: usize = 20_000;

/// Shapes and caches text. Each character comes from the user's font, or else from the default, or else from
/// the fallback fonts. A character that no font has becomes glyph 0, which `layout::proof` reports.
pub struct Typesetter<'a> {
    /// The user's fonts, in the order of [`Weight::OF_FAMILY`].
    pub given: [Option<Font>; 4],
    fetch_usual: fn(Weight) -> Font,
    usual: [OnceCell<Font>; 4],
    fetch_fallback: Fallback<'a>,
    fallback: OnceCell<Vec<Font>>,
    shapers: RefCell<Cache>,
    lines: RefCell<[HashMap<String, Arc<Line>>; 5]>,
}

impl<'a> Typesetter<'a> {
    pub fn new(
        given: [Option<Font>; 4],
        fetch_usual: fn(Weight) -> Font,
        fetch_fallback: Fallback<'a>,
    ) -> Self {
        Self {
            given,
            fetch_usual,
            usual: Default::default(),
            fetch_fallback,
            fallback: OnceCell::new(),
            shapers: RefCell::default(),
            lines: RefCell::default(),
        }
    }

    /// One line, with its origin at zero.
    pub fn line(&self, text: &str, style: Style) -> Run {
        Run::new(self.shared(text, style.weight), style)
    }

    /// Sets one of `count` similar lines, such as cell addresses. If they are too many to cache, each is
    /// joined from two cached halves, which many lines share. That loses the kerning between the halves, but
    /// saves most of the time and the memory of a large board.
    pub fn one_of_many(&self, text: &str, style: Style, count: usize) -> Run {
        // Up to Cyrillic, a letter's form does not depend on its neighbours.
        let stands_alone = |c: char| c.is_ascii_graphic() || (c.is_alphabetic() && c < '\u{530}');
        if count <= REMEMBERED || text.chars().count() < 3 || !text.chars().all(stands_alone) {
            return self.line(text, style);
        }
        let (head, tail) = text.split_at(text.floor_char_boundary(text.len() / 2));
        let mut run = self.line(head, style);
        run.tail = Some(self.shared(tail, style.weight));
        run
    }

    fn shared(&self, text: &str, weight: Weight) -> Arc<Line> {
        let lines = &mut self.lines.borrow_mut()[weight as usize];
        if let Some(line) = lines.get(text) {
            return line.clone();
        }
        let line = Arc::new(self.set(text.replace(char::is_whitespace, " "), weight));
        if lines.len() < REMEMBERED {
            lines.insert(text.to_owned(), line.clone());
        }
        line
    }

    /// Whether any words have been set in `weight`.
    pub fn has_set(&self, weight: Weight) -> bool {
        self.lines.borrow()[weight as usize]
            .keys()
            .any(|text| !text.is_empty())
    }

    fn set(&self, text: String, weight: Weight) -> Line {
        let mut glyphs = Vec::with_capacity(text.chars().count());
        let mut ink = Rect::EMPTY;
        let mut pen = 0.0;
        for (range, is_rtl) in directions(&text) {
            let mut parts = self.parts(&text, range, weight);
            if is_rtl {
                parts.reverse();
            }
            for (range, font) in parts {
                let word = self.word(&text[range.clone()], font, is_rtl);
                let start = range.start as u16;
                let moved = |glyph: &ShapedGlyph| ShapedGlyph {
                    x: pen + glyph.x,
                    text: start.saturating_add(glyph.text.start)
                        ..start.saturating_add(glyph.text.end),
                    ..glyph.clone()
                };
                glyphs.extend(word.glyphs.iter().map(moved));
                ink = ink.union(word.ink.moved(Point::new(pen.into(), 0.0)));
                pen += word.advance;
            }
        }
        if ink.is_empty() {
            ink = Rect::around([Point::ZERO]);
        }
        Line {
            text: text.into(),
            glyphs: glyphs.into(),
            ink,
            advance: pen,
            word_spacing: 0.0,
        }
    }

    /// Splits `range` into pieces of one font and one script. A space is shaped alone, since a kerned space
    /// can look like none, to the eye and to a PDF reader's search.
    fn parts(&self, text: &str, range: Range<usize>, weight: Weight) -> Vec<(Range<usize>, &Font)> {
        let mut parts: Vec<(Range<usize>, &Font)> = Vec::new();
        let mut script = None;
        let mut was_space = false;
        for (at, letter) in text[range.clone()].grapheme_indices(true) {
            let font = self.font_for(letter, weight);
            let is_space = letter == " ";
            let first = letter.chars().next().map(|c| c.script());
            let of_letter =
                first.filter(|script| !matches!(script, Script::Common | Script::Inherited));
            let is_same_script = of_letter.is_none() || script.is_none() || of_letter == script;
            let span = range.start + at..range.start + at + letter.len();
            match parts.last_mut() {
                Some((last, last_font))
                    if !is_space && !was_space && is_same_script && *last_font == font =>
                {
                    last.end = span.end;
                    script = of_letter.or(script);
                }
                _ => {
                    parts.push((span, font));
                    script = of_letter;
                }
            }
            was_space = is_space;
        }
        parts
    }

    fn font_for(&self, letter: &str, weight: Weight) -> &Font {
        let is_joiner = |c: &char| matches!(c, '\u{200c}' | '\u{200d}' | '\u{e0000}'..='\u{e0fff}');
        let has = |font: &&Font| {
            letter
                .chars()
                .filter(|c| !is_joiner(c))
                .all(|c| font.face().glyph_index(c).is_some())
        };
        let fallbacks = || self.fallback.get_or_init(self.fetch_fallback).iter();
        let fallback = || fallbacks().find(has);
        if weight == Weight::Monospace {
            let monospace = fallbacks().find(|font| font.face().is_monospaced());
            return monospace
                .filter(has)
                .unwrap_or_else(|| self.font_for(letter, Weight::Regular));
        }
        let given = self.given[weight as usize].as_ref();
        let usual = self.usual[weight as usize].get_or_init(|| (self.fetch_usual)(weight));
        let mut fonts = given.into_iter().chain([usual]);
        let found = fonts.find(has).or_else(fallback);
        found.or(given).unwrap_or(usual)
    }

    fn word(&self, text: &str, font: &Font, is_rtl: bool) -> Rc<Word> {
        let mut shapers = self.shapers.borrow_mut();
        let index = shapers
            .iter()
            .position(|(shaper, _)| shaper.font == *font)
            .unwrap_or_else(|| {
                shapers.push((Shaper::new(font.clone()), Default::default()));
                shapers.len() - 1
            });
        let (shaper, words) = &mut shapers[index];
        let words = &mut words[usize::from(is_rtl)];
        words.get(text).cloned().unwrap_or_else(|| {
            let word = Rc::new(shaper.shape(text, is_rtl));
            if words.len() < REMEMBERED {
                words.insert(text.to_owned(), word.clone());
            }
            word
        })
    }
}

/// The runs of the Unicode bidirectional algorithm in visual order, each with whether it is right to left.
fn directions(text: &str) -> Vec<(Range<usize>, bool)> {
    // No script before Hebrew is written from the right.
    if text.chars().all(|c| c < '\u{590}') {
        return vec![(0..text.len(), false)];
    }
    let (levels, runs) = ParagraphBidiInfo::new(text, None).visual_runs(0..text.len());
    runs.into_iter()
        .map(|run| (run.clone(), levels[run.start].is_rtl()))
        .collect()
}
