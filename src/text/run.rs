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
    /// Smaller words are hard to read.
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

#[derive(Clone, Debug, PartialEq)]
pub struct Glyph {
    pub font: Font,
    pub id: u16,
    /// The bytes of the line's text that it stands for.
    pub(super) text: Range<u16>,
    /// Thousandths of an em from the line's origin, with y pointing down.
    pub x: f32,
    pub y: f32,
}

/// A text as glyphs from left to right, at no size.
#[derive(Debug, PartialEq)]
pub(super) struct Line {
    pub text: Box<str>,
    pub glyphs: Box<[Glyph]>,
    /// Left, top, right and bottom of the ink, in thousandths of an em.
    pub ink: [f32; 4],
}

#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    pub(super) line: Arc<Line>,
    /// The em, in millimetres.
    pub size: f64,
    pub color: Color,
    /// The user chose the colour, so it may not be mended.
    pub has_own_color: bool,
    /// The colour of a rim that parts it from a busy ground.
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

    /// In the order of reading.
    pub fn text(&self) -> &str {
        &self.line.text
    }

    pub fn glyphs(&self) -> &[Glyph] {
        &self.line.glyphs
    }

    pub fn text_of(&self, glyph: &Glyph) -> &str {
        self.line
            .text
            .get(glyph.text.start.into()..glyph.text.end.into())
            .unwrap_or_default()
    }

    /// Where a glyph's own origin lies on the page.
    pub fn place_of(&self, glyph: &Glyph) -> Point {
        self.origin + Point::new(glyph.x.into(), glyph.y.into()) * self.scale()
    }

    /// What the glyphs really cover. A blank run covers its origin.
    pub fn ink(&self) -> Rect {
        let [left, top, right, bottom] = self.line.ink.map(|units| f64::from(units) * self.scale());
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

    /// Moved so that the ink starts at `start.x` on the baseline `start.y`.
    pub fn starting(mut self, start: Point) -> Self {
        self.origin = Point::new(
            start.x - f64::from(self.line.ink[0]) * self.scale(),
            start.y,
        );
        self
    }

    /// Moved so that `centre` is the middle of the ink's width and of a capital's height.
    pub fn centred(mut self, centre: Point) -> Self {
        let middle = f64::from(self.line.ink[0] + self.line.ink[2]) * self.scale();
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
