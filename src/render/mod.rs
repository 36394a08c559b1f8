//! Finished pages as bytes. A renderer knows nothing of hexes, measures no text and picks no default.

mod number;
pub mod pdf;
pub mod png;
pub mod svg;

/// What a file says about itself.
#[derive(Clone, Debug)]
pub struct About {
    pub title: String,
    /// A two-letter code.
    pub lang: &'static str,
}

/// What a library beneath a renderer refused, in its own words.
pub type Failure = String;
