//! One line of placed glyphs.

use std::{ops::Range, sync::Arc};

use super::{Font, Weight};
use crate::geom::{Color, PT, Point, Rect};

#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub weight: Weight,
    /// The em, in millimetres.
    pub size: f64,
    pub color: Color,
}

impl Style {
    /// The smallest readable em, in millimetres.
    pub const READABLE: f64 = 6.0 * PT;

    pub fn regular(size: f64) -> Self {
        Self {
            weight: Weight::Regular,
            size,
            color: Color::BLACK,
        }
    }

    pub fn bold(size: f64) -> Self {
        Self {
            weight: Weight::Bold,
            ..Self::regular(size)
        }
    }

    pub fn colored(self, color: Color) -> Self {
        Self { color, ..self }
    }
}

/// A glyph as a [`Line`] stores it.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct ShapedGlyph {
    pub font: Font,
    pub id: u16,
    /// The bytes of the line's text that the glyph stands for.
    pub text: Range<u16>,
    pub x: f32,
    pub y: f32,
}

#[derive(Clone, Copy)]
pub struct Glyph<'a> {
    pub font: &'a Font,
    pub id: u16,
    /// The characters that the glyph stands for.
    pub text: &'a str,
    /// Thousandths of an em from the run's origin, with y pointing down.
    pub x: f32,
    pub y: f32,
}

/// Shaped text of any size, as glyphs from left to right. Lengths are in thousandths of an em.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Line {
    pub text: Box<str>,
    pub glyphs: Box<[ShapedGlyph]>,
    pub ink: Rect,
    pub advance: f32,
    /// The width that justification has added to each space.
    pub word_spacing: f32,
}

impl Line {
    /// The glyph at `index`, if the line starts at `start`.
    fn glyph(&self, index: usize, start: f32) -> Glyph<'_> {
        let glyph = &self.glyphs[index];
        let bytes = glyph.text.start.into()..glyph.text.end.into();
        Glyph {
            font: &glyph.font,
            id: glyph.id,
            text: self.text.get(bytes).unwrap_or_default(),
            x: start + glyph.x,
            y: glyph.y,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    line: Arc<Line>,
    /// The second half of a label that was shaped in halves: see [`super::Typesetter::one_of_many`].
    pub(super) tail: Option<Arc<Line>>,
    /// The em, in millimetres.
    pub size: f64,
    pub color: Color,
    /// Whether the user chose the colour, which `layout::proof` must then not change for contrast.
    pub has_own_color: bool,
    /// The colour of a rim that separates the text from a busy background.
    pub halo: Option<Color>,
    /// The start of the baseline.
    pub origin: Point,
}

impl Run {
    /// The height of capitals and digits, in ems.
    pub const CAP: f64 = 0.7;

    pub(super) fn new(line: Arc<Line>, Style { size, color, .. }: Style) -> Self {
        Self {
            line,
            tail: None,
            size,
            color,
            has_own_color: false,
            halo: None,
            origin: Point::ZERO,
        }
    }

    /// Millimetres in a thousandth of an em.
    pub fn scale(&self) -> f64 {
        self.size / 1000.0
    }

    /// The text in reading order.
    pub fn text(&self) -> String {
        let tail = self.tail.as_ref().map_or("", |tail| &tail.text);
        [&self.line.text, tail].concat()
    }

    /// Whether the base direction is right to left.
    pub fn reads_from_right(&self) -> bool {
        unicode_bidi::get_base_direction(&*self.line.text) == unicode_bidi::Direction::Rtl
    }

    pub fn glyphs(&self) -> impl Iterator<Item = Glyph<'_>> {
        let in_head = self.line.glyphs.len();
        let in_tail = self.tail.as_ref().map_or(0, |tail| tail.glyphs.len());
        (0..in_head + in_tail).map(move |index| match &self.tail {
            Some(tail) if index >= in_head => tail.glyph(index - in_head, self.line.advance),
            _ => self.line.glyph(index, 0.0),
        })
    }

    /// The ink's bounds, in thousandths of an em.
    fn unscaled_ink(&self) -> Rect {
        let Some(tail) = &self.tail else {
            return self.line.ink;
        };
        let start = Point::new(self.line.advance.into(), 0.0);
        self.line.ink.union(tail.ink.moved(start))
    }

    /// Where a glyph's own origin lies on the page.
    pub fn place_of(&self, glyph: Glyph<'_>) -> Point {
        self.origin + Point::new(glyph.x.into(), glyph.y.into()) * self.scale()
    }

    /// The bounds of the glyphs' outlines on the page. A blank run covers only its origin.
    pub fn ink(&self) -> Rect {
        let ink = self.unscaled_ink();
        let [left, top, right, bottom] =
            [ink.left, ink.top, ink.right, ink.bottom].map(|units| units * self.scale());
        Rect {
            left,
            top,
            right,
            bottom,
        }
        .moved(self.origin)
    }

    pub fn width(&self) -> f64 {
        self.ink().size().w
    }

    /// The advance width: how far from this run's origin the next run starts.
    pub fn advance(&self) -> f64 {
        f64::from(self.line.advance) * self.scale()
    }

    pub fn spaces(&self) -> usize {
        self.line.text.matches(' ').count()
    }

    /// The width that justification has added to each space, in millimetres.
    pub fn word_spacing(&self) -> f64 {
        f64::from(self.line.word_spacing) * self.scale()
    }

    /// Adds `by` millimetres to each space.
    pub(super) fn widen_spaces(&mut self, by: f64) {
        let by = (by / self.scale()) as f32;
        let line = Arc::make_mut(&mut self.line);
        let mut shift = 0.0;
        let mut inked = Vec::new();
        for glyph in &mut line.glyphs {
            glyph.x += shift;
            if line
                .text
                .get(glyph.text.start.into()..glyph.text.end.into())
                == Some(" ")
            {
                shift += by;
            } else {
                inked.push(f64::from(shift));
            }
        }
        line.ink.left += inked.first().unwrap_or(&0.0);
        line.ink.right += inked.last().unwrap_or(&0.0);
        line.advance += shift;
        line.word_spacing += by;
    }

    /// Moved so that the ink starts at `start.x` on the baseline `start.y`.
    pub fn starting(mut self, start: Point) -> Self {
        self.origin = Point::new(start.x - self.unscaled_ink().left * self.scale(), start.y);
        self
    }

    /// Moved so that `centre` is the middle of the ink's width and of a capital's height.
    pub fn centred(mut self, centre: Point) -> Self {
        let ink = self.unscaled_ink();
        let middle = (ink.left + ink.right) * self.scale();
        self.origin = centre + Point::new(-middle, self.size * Self::CAP) * 0.5;
        self
    }

    pub fn sized(self, size: f64) -> Self {
        Self { size, ..self }
    }

    /// Made smaller, if need be, to be no wider than `width`.
    pub fn within(self, width: f64) -> Self {
        let size = self.size * (width / self.width()).min(1.0);
        self.sized(size)
    }
}
