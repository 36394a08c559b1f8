//! sRGB colours, and how well one shows on another.

use std::{fmt, sync::LazyLock};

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

/// Red, green, blue and opacity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Deserialize)]
pub struct Color(pub [u8; 4]);

/// The linear light, from 0 to 1, of each sRGB level. `libm` gives the same bits on every machine, which the
/// platform's `powf` does not.
static LIGHT: LazyLock<[f64; 256]> = LazyLock::new(|| {
    std::array::from_fn(|level| {
        let level = level as f64 / 255.0;
        if level <= 0.04045 {
            level / 12.92
        } else {
            libm::pow((level + 0.055) / 1.055, 2.4)
        }
    })
});

impl Color {
    pub const BLACK: Self = Self::grey(0);
    pub const WHITE: Self = Self::grey(255);
    pub const TRANSPARENT: Self = Self([0; 4]);
    /// The minimum contrast ratios of WCAG 2: for text, and for lines and signs.
    pub const FOR_WORDS: f64 = 4.5;
    pub const FOR_LINES: f64 = 3.0;

    pub const fn grey(level: u8) -> Self {
        Self([level, level, level, 255])
    }

    /// An opaque colour from `0xrrggbb`.
    pub const fn hex(rgb: u32) -> Self {
        Self((rgb << 8 | 255).to_be_bytes())
    }

    /// Reads a CSS colour or a common Russian name.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim().to_lowercase().replace('ё', "е");
        let name = RUSSIAN_NAMES
            .iter()
            .find(|(russian, _)| *russian == text)
            .map_or(text.as_str(), |(_, css)| css);
        // "Dark green" is `darkgreen`.
        let is_words = name
            .chars()
            .all(|c| c.is_ascii_lowercase() || " -".contains(c));
        let mut name = name.to_owned();
        name.retain(|c| !is_words || c.is_ascii_lowercase());
        Some(Self(csscolorparser::parse(&name).ok()?.to_rgba8()))
    }

    pub fn rgb(self) -> [u8; 3] {
        [self.0[0], self.0[1], self.0[2]]
    }

    /// From 0 to 1.
    pub fn opacity(self) -> f64 {
        f64::from(self.0[3]) / 255.0
    }

    pub fn is_opaque(self) -> bool {
        self.0[3] == 255
    }

    pub fn with_alpha(self, alpha: u8) -> Self {
        Self([self.0[0], self.0[1], self.0[2], alpha])
    }

    /// Blends `share` (0 to 1) of the way to `other`, keeping this colour's opacity.
    pub fn toward(self, other: Self, share: f64) -> Self {
        let level = |at: usize| {
            (f64::from(self.0[at]) * (1.0 - share) + f64::from(other.0[at]) * share + 0.5) as u8
        };
        Self([level(0), level(1), level(2), self.0[3]])
    }

    /// The colour at `strength` (0 to 1) over white.
    pub fn faded(self, strength: f64) -> Self {
        self.toward(Self::WHITE, 1.0 - strength)
    }

    /// This colour painted over `ground` (source-over compositing).
    pub fn over(self, ground: Self) -> Self {
        let opacity = self.opacity() + ground.opacity() * (1.0 - self.opacity());
        if opacity == 0.0 {
            self
        } else {
            ground
                .toward(self, self.opacity() / opacity)
                .with_alpha((255.0 * opacity + 0.5) as u8)
        }
    }

    pub fn is_grey(self) -> bool {
        self.0[0] == self.0[1] && self.0[1] == self.0[2]
    }

    /// Whether the hue lies between blue and aquamarine, as water's does on a map.
    pub fn is_blue(self) -> bool {
        let [r, g, b] = self.rgb().map(f64::from);
        b > r + 30.0 && g >= r && 1.25 * b >= g
    }

    /// The nearest tone of this colour that has a `contrast` with it: darker and richer, or paler if it is dark.
    pub fn tone(self, contrast: f64) -> Self {
        const STEPS: u8 = 50;
        let strongest = f64::from(self.rgb().into_iter().max().unwrap_or(0));
        let darkened = |share: f64| {
            let level = |level: u8| {
                (f64::from(level) - (strongest - f64::from(level)) * 2.0 * share) * (1.0 - share)
            };
            let [r, g, b] = self.rgb().map(|it| level(it) as u8);
            Self([r, g, b, 255])
        };
        let is_light = Self::BLACK.contrast(self) >= Self::WHITE.contrast(self);
        let tone = |step: u8| {
            let share = f64::from(step) / f64::from(STEPS);
            if is_light {
                darkened(share)
            } else {
                self.toward(Self::WHITE, share)
            }
        };
        (1..STEPS)
            .map(tone)
            .find(|it| it.contrast(self) >= contrast)
            .unwrap_or(tone(STEPS))
    }

    /// Brightness from 0 to 255, by the Rec. 601 weights.
    pub fn luma(self) -> u8 {
        let [r, g, b] = self.rgb().map(u32::from);
        ((299 * r + 587 * g + 114 * b + 500) / 1000) as u8
    }

    /// The WCAG contrast of this ink on an opaque `ground`, from 1 to 21.
    pub fn contrast(self, ground: Self) -> f64 {
        let light = |color: Self| {
            let [r, g, b] = color.rgb().map(|level| LIGHT[usize::from(level)]);
            0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05
        };
        let ink = light(if self.is_opaque() {
            self
        } else {
            self.over(ground)
        });
        let ground = light(ground);
        ink.max(ground) / ink.min(ground)
    }

    pub fn min_contrast(self, grounds: &[Self]) -> f64 {
        grounds
            .iter()
            .map(|&ground| self.contrast(ground))
            .fold(f64::MAX, f64::min)
    }

    /// This ink if it has the contrast `min` on all of `grounds`; otherwise black or white,
    /// whichever has more.
    pub fn legible_on(self, grounds: &[Self], min: f64) -> Self {
        if self.min_contrast(grounds) >= min {
            self
        } else if Self::BLACK.min_contrast(grounds) >= Self::WHITE.min_contrast(grounds) {
            Self::BLACK
        } else {
            Self::WHITE
        }
    }
}

/// `#rrggbb`, without the opacity.
impl fmt::Display for Color {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "#{:02x}{:02x}{:02x}", self.0[0], self.0[1], self.0[2])
    }
}

#[cfg(test)]
#[test]
fn contrast_is_wcags_and_paint_mixes() {
    // The standard's own figures: 21 for black, and #767676 is the lightest grey that reaches 4.5
    // on white.
    assert!((Color::BLACK.contrast(Color::WHITE) - 21.0).abs() < 1e-6);
    assert!(
        Color::grey(0x76).contrast(Color::WHITE) >= 4.5
            && Color::grey(0x77).contrast(Color::WHITE) < 4.5
    );
    assert!((Color::hex(0xff0000).contrast(Color::WHITE) - 3.998).abs() < 0.001);
    assert_eq!(
        Color::parse("#ff000040").unwrap().over(Color::WHITE),
        Color::hex(0xffbfbf)
    );
}

#[cfg(test)]
#[test]
fn a_name_may_be_typed_as_two_words() {
    assert_eq!(Color::parse("Dark Green"), Some(Color::hex(0x006400)));
    assert_eq!(Color::parse("rgb(0 100 0)"), Some(Color::hex(0x006400)));
}
