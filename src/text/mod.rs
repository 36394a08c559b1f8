//! Fonts, and strings set as placed glyphs with true bounds.
//!
//! Text is set left to right with pair kerning, which serves Latin, Cyrillic and Greek. Scripts that join or
//! reorder their letters are not shaped.

mod font;
mod kerning;
mod run;
mod typesetter;

pub use font::Font;
pub use run::{Glyph, Run};
pub use typesetter::{Style, Typesetter, Weight};
