//! Fonts, and text set as placed glyphs with true bounds: shaped, ordered and broken by the Unicode
//! rules.

mod breaks;
mod bundled;
mod font;
mod paragraph;
pub mod preformatted;
mod run;
mod shaper;
#[cfg(test)]
mod tests;
mod typesetter;
mod wrap;

pub use bundled::{Fallback, bundled_fallback};
pub use font::{Font, FontId, Weight};
pub use paragraph::{LineFormat, SetLine, Stretch};
pub use run::{Glyph, Run, Style};
pub use typesetter::Typesetter;
pub use wrap::words;
