//! The fonts that come with hexsheet.

use std::{
    borrow::Cow,
    sync::{Arc, LazyLock},
};

use ttf_parser::{GlyphId, Rect};

use super::{Font, Weight};

/// Gives the fonts for emoji and symbols, when a text first needs them.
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
    /// PT Sans.
    pub fn usual(weight: Weight) -> Self {
        #[cfg(engine = "preview")]
        static FONTS: LazyLock<[Font; 2]> =
            LazyLock::new(|| [bundled!("unhinted/Regular"), bundled!("unhinted/Bold")]);
        #[cfg(not(engine = "preview"))]
        static FONTS: LazyLock<[Font; 2]> =
            LazyLock::new(|| [bundled!("PTSans-Regular"), bundled!("PTSans-Bold")]);
        // Only Markdown has italics, and the first preview has no Markdown.
        #[cfg(not(engine = "preview"))]
        if let Some(index) = (weight as usize).checked_sub(FONTS.len()) {
            static ITALICS: LazyLock<[Font; 2]> =
                LazyLock::new(|| [bundled!("PTSans-Italic"), bundled!("PTSans-BoldItalic")]);
            return ITALICS[index].clone();
        }
        FONTS[weight as usize % FONTS.len()].clone()
    }

    /// Its weight, if this is the upright PT Sans that comes with hexsheet.
    fn upright_usual_weight(&self) -> Option<Weight> {
        [Weight::Regular, Weight::Bold]
            .into_iter()
            .find(|&weight| Self::usual(weight) == *self)
    }

    /// In font units. A font may state wrong bounds, so they are worked out from the outline. Those
    /// that PT Sans states are right, and far quicker to read.
    pub fn glyph_bounds(&self, glyph: u16) -> Option<Rect> {
        if self.upright_usual_weight().is_some() {
            self.face().tables().glyf?.bbox(GlyphId(glyph))
        } else {
            self.face().glyph_bounding_box(GlyphId(glyph))
        }
    }

    /// The file to embed from. PT Sans's hints would more than double a PDF, and no printer uses
    /// them.
    pub fn embedded_data(&self) -> &[u8] {
        const UNHINTED: [&[u8]; 2] = [
            include_bytes!("../../assets/fonts/unhinted/Regular.ttf"),
            include_bytes!("../../assets/fonts/unhinted/Bold.ttf"),
        ];
        self.upright_usual_weight()
            .map_or(self.data(), |weight| UNHINTED[weight as usize])
    }
}

/// The one-colour emoji and symbols. The browser's engines leave them out, and fetch them when they
/// are needed.
pub fn bundled_fallback() -> Vec<Font> {
    static FONTS: LazyLock<[Font; 3]> = LazyLock::new(|| {
        [
            bundled!("NotoEmoji-Regular"),
            bundled!("NotoSansSymbols2-Regular"),
            bundled!("NotoSansSymbols-Regular"),
        ]
    });
    FONTS.to_vec()
}
