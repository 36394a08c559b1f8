//! What the sheet maker in `web/` needs beyond the public API. It is built with the library and is not promised.

mod edit;
mod form;

pub use edit::set_key;
pub use form::{form, values};

use crate::{Diagnostic, Document, page::Item};

/// A page with more points and glyphs than this is previewed as pixels, which a browser shows at once.
const MOST_VECTORS: usize = 40_000;

/// A file's text, in whichever encoding it was saved.
pub fn decode_file(name: &str, bytes: &[u8]) -> Result<String, Diagnostic> {
    crate::input::decode::decode(name, bytes)
}

/// A picture of a page for the screen, and its media type.
pub fn preview(document: &Document, page: usize) -> Result<(Vec<u8>, &'static str), Diagnostic> {
    if document.page(page)?.items().map(Item::weight).sum::<usize>() <= MOST_VECTORS {
        Ok((document.preview(page, None)?, "image/svg+xml"))
    } else {
        Ok((document.preview(page, Some(2000))?, "image/png"))
    }
}

fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("reports have only texts for keys")
}
