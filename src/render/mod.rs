//! Finished pages as bytes. A renderer knows nothing of hexes, measures no text and picks no
//! default.

pub mod display_list;
mod number;
#[cfg(any(feature = "pdf", not(target_family = "wasm")))]
pub mod pdf;
pub mod png;
pub mod svg;

/// A file's metadata and document-wide settings.
#[derive(Clone, Debug)]
pub struct About {
    pub title: String,
    pub author: Option<String>,
    pub has_layers: bool,
    /// A two-letter language code.
    pub lang: &'static str,
    /// The duplex setting to ask of the printer, if the file must be printed on both sides.
    pub flip: Option<crate::page::Flip>,
}

/// The FNV-1a hash of `bytes`, which is the same on every machine. Printed short links come from it, so
/// it can never change.
pub fn digest(bytes: impl IntoIterator<Item = u8>) -> u64 {
    bytes.into_iter().fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}
