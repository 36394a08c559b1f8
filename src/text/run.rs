//! One line of placed glyphs.

use super::Font;
use crate::geom::{Color, Point, Rect};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Glyph {
    pub id: u16,
    /// The character that it stands for.
    pub character: char,
    /// Font units from the run's origin.
    pub x: i32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    pub font: Font,
    pub glyphs: Box<[Glyph]>,
    /// The em, in millimetres.
    pub size: f64,
    pub color: Color,
    /// The start of the baseline.
    pub origin: Point,
    /// Left, top, right and bottom of the ink, in font units.
    pub(super) ink: [i32; 4],
}

impl Run {
    /// The height of capitals and digits, in ems.
    pub const CAP: f64 = 0.7;

    /// Millimetres in one font unit.
    pub fn scale(&self) -> f64 {
        self.size / self.font.em()
    }

    pub fn text(&self) -> String {
        self.glyphs.iter().map(|glyph| glyph.character).collect()
    }

    /// What the glyphs really cover. A blank run covers its origin.
    pub fn ink(&self) -> Rect {
        let [left, top, right, bottom] = self.ink.map(|units| f64::from(units) * self.scale());
        Rect { left, top, right, bottom }.moved(self.origin)
    }

    pub fn width(&self) -> f64 {
        self.ink().size().w
    }

    /// Moved so that the ink starts at `start.x` on the baseline `start.y`.
    pub fn starting(mut self, start: Point) -> Self {
        self.origin = Point::new(start.x - f64::from(self.ink[0]) * self.scale(), start.y);
        self
    }

    /// Moves it so that `centre` is the middle of the ink's width and of a capital's height.
    pub fn centre_on(&mut self, centre: Point) {
        let middle = f64::from(self.ink[0] + self.ink[2]) * self.scale();
        self.origin = centre + Point::new(-middle, self.size * Self::CAP) * 0.5;
    }

    pub fn centred(mut self, centre: Point) -> Self {
        self.centre_on(centre);
        self
    }

    /// Made smaller, if need be, to be no wider than `width`.
    pub fn within(mut self, width: f64) -> Self {
        self.size *= (width / self.width()).min(1.0);
        self
    }
}
