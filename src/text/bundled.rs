//! The fonts that come with hexsheet.

use std::{
    borrow::Cow,
    sync::{Arc, LazyLock},
};

use ttf_parser::{GlyphId, Rect};

use super::{Font, Weight};

/// Gives the fonts for emoji, symbols and code, when a text first needs them.
pub type Fallback<'a> = &'a dyn Fn() -> Vec<Font>;

fn font(file: &'static [u8]) -> Font {
    Font::parse(Arc::new(Cow::Borrowed(file)), Weight::Regular).expect("a bundled font")
}

macro_rules! bundled {
    ($name:literal) => {
        font(include_bytes!(concat!(
            "../../assets/fonts/",
            $name,
            ".ttf"
        )))
    };
}

impl Font {
    /// The default font, PT Sans.
    pub fn usual(weight: Weight) -> Self {
        static ITALICS: LazyLock<[Font; 2]> =
            LazyLock::new(|| [bundled!("PTSans-Italic"), bundled!("PTSans-BoldItalic")]);
        match weight {
            Weight::Italic => ITALICS[0].clone(),
            Weight::BoldItalic => ITALICS[1].clone(),
            upright => Self::upright(upright),
        }
    }

    /// PT Sans, regular or bold, without hinting, which would more than double a PDF and helps no printer.
    pub fn upright(weight: Weight) -> Self {
        static FONTS: LazyLock<[Font; 2]> =
            LazyLock::new(|| [bundled!("unhinted/Regular"), bundled!("unhinted/Bold")]);
        FONTS[weight as usize % FONTS.len()].clone()
    }

    /// The PostScript name of a font from [`Self::upright`], whose files have no names. `None` for others.
    pub(super) fn upright_name(&self) -> Option<&'static str> {
        let names = [
            (Weight::Regular, "PTSans-Regular"),
            (Weight::Bold, "PTSans-Bold"),
        ];
        let own = names
            .into_iter()
            .find(|&(it, _)| Self::upright(it) == *self);
        own.map(|(_, name)| name)
    }

    /// A glyph's bounds, in font units. A font may state them wrongly, so they are computed from the outline.
    /// Those that PT Sans states are right, and far quicker to read.
    pub fn glyph_bounds(&self, glyph: u16) -> Option<Rect> {
        if self.upright_name().is_some() {
            self.face().tables().glyf?.bbox(GlyphId(glyph))
        } else {
            self.face().glyph_bounding_box(GlyphId(glyph))
        }
    }
}

/// The one-colour emoji, the symbols and the monospace font. The browser's engines leave them out, and
/// fetch them when they are needed.
pub fn bundled_fallback() -> Vec<Font> {
    static FONTS: LazyLock<[Font; 6]> = LazyLock::new(|| {
        [
            bundled!("NotoEmoji-Regular"),
            bundled!("NotoSansSymbols2-Regular"),
            bundled!("NotoSansSymbols-Regular"),
            bundled!("NotoSans-Regular"),
            bundled!("NotoSansMath-Regular"),
            bundled!("NotoSansMono-Regular"),
        ]
    });
    FONTS.to_vec()
}
