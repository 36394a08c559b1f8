//! Opaque sRGB colours.

use std::fmt;

const RUSSIAN_NAMES: &[(&str, &str)] = &[
    ("белый", "white"),
    ("черный", "black"),
    ("серый", "gray"),
    ("красный", "red"),
    ("оранжевый", "orange"),
    ("желтый", "yellow"),
    ("зеленый", "green"),
    ("голубой", "lightblue"),
    ("синий", "blue"),
    ("фиолетовый", "purple"),
    ("розовый", "pink"),
    ("коричневый", "brown"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Color(pub [u8; 3]);

impl Color {
    pub const BLACK: Self = Self::grey(0);
    pub const WHITE: Self = Self::grey(255);

    pub const fn grey(level: u8) -> Self {
        Self([level; 3])
    }

    /// Reads a CSS colour or a common Russian name. A see-through colour is taken as it looks on white paper.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim().to_lowercase().replace('ё', "е");
        let name = RUSSIAN_NAMES.iter().find(|(russian, _)| *russian == text).map_or(text.as_str(), |(_, css)| css);
        let [r, g, b, alpha] = csscolorparser::parse(name).ok()?.to_rgba8();
        Some(Self([r, g, b]).faded(f64::from(alpha) / 255.0))
    }

    /// The colour at `strength` (0 to 1) over white.
    pub fn faded(self, strength: f64) -> Self {
        Self(self.0.map(|level| (255.0 - f64::from(255 - level) * strength).round() as u8))
    }

    pub fn is_grey(self) -> bool {
        self.0[0] == self.0[1] && self.0[1] == self.0[2]
    }

    /// Brightness from 0 to 255, by the Rec. 601 weights.
    pub fn luma(self) -> u8 {
        let [r, g, b] = self.0.map(u32::from);
        ((299 * r + 587 * g + 114 * b + 500) / 1000) as u8
    }
}

impl fmt::Display for Color {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "#{:02x}{:02x}{:02x}", self.0[0], self.0[1], self.0[2])
    }
}
