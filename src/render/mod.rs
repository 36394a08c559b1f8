//! Finished pages as bytes. A renderer knows nothing of hexes, measures no text and picks no
//! default.

pub mod display_list;
mod number;
pub mod pdf;
pub mod png;
pub mod svg;

/// What a file says about itself.
#[derive(Clone, Debug)]
pub struct About {
    pub title: String,
    pub author: Option<String>,
    pub has_layers: bool,
    /// A two-letter code.
    pub lang: &'static str,
    /// How to print it on both sides, if it must be.
    pub flip: Option<crate::page::Flip>,
}

/// The FNV-1a hash of `bytes`, which is the same on every machine.
fn digest(bytes: impl IntoIterator<Item = u8>) -> u64 {
    bytes.into_iter().fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}
