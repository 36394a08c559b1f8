//! Finished pages as bytes. A renderer knows nothing of hexes, measures no text and picks no
//! default.

pub mod display_list;
mod number;
#[cfg(any(feature = "pdf", not(target_family = "wasm")))]
pub mod pdf;
pub mod png;
pub mod svg;

use crate::geom::{Path, Point, Segment};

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

/// The index of `item` in `list`, to which it is appended if it is new.
fn number_of<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter().rposition(|it| *it == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}

/// `paths`, moved by `at`, as SVG path data.
fn path_data<'a>(paths: impl IntoIterator<Item = &'a Path>, at: Point, decimals: u32) -> String {
    let mut out = Vec::new();
    for segment in paths.into_iter().flat_map(Path::segments) {
        let (letter, points): (u8, &[_]) = match segment {
            Segment::Move(to) => (b'M', &[to]),
            Segment::Line(to) => (b'L', &[to]),
            Segment::Cubic(a, b, to) => (b'C', &[a, b, to]),
            Segment::Close => (b'Z', &[]),
        };
        out.push(letter);
        for (index, value) in points
            .iter()
            .flat_map(|point| [point.x + at.x, point.y + at.y])
            .enumerate()
        {
            out.extend((index > 0).then_some(b' '));
            number::push(&mut out, value, decimals);
        }
    }
    String::from_utf8(out).unwrap_or_default()
}
