//! A TrueType subset without what print does not use. Screen hints and the font's table of names are three quarters
//! of a small subset.

use ttf_parser::{RawFace, Tag};

/// `None` if the font is not as expected, and should be embedded as it is.
pub fn slim(font: &[u8]) -> Option<Vec<u8>> {
    let face = RawFace::parse(font, 0).ok()?;
    let table = |tag: &[u8; 4]| face.table(Tag::from_bytes(tag));
    let (mut head, old_glyphs) = (table(b"head")?.to_vec(), table(b"glyf")?);
    let starts: Vec<usize> = match word(&head, 50)? {
        0 => table(b"loca")?.chunks_exact(2).map(|it| 2 * usize::from(u16::from_be_bytes([it[0], it[1]]))).collect(),
        _ => table(b"loca")?
            .chunks_exact(4)
            .map(|it| u32::from_be_bytes([it[0], it[1], it[2], it[3]]) as usize)
            .collect(),
    };
    let (mut glyphs, mut places) = (Vec::new(), vec![0; 4]);
    for pair in starts.windows(2) {
        glyphs.extend(without_hints(old_glyphs.get(pair[0]..pair[1])?)?);
        glyphs.resize(glyphs.len().next_multiple_of(2), 0);
        places.extend((glyphs.len() as u32).to_be_bytes());
    }
    // No checksum of the whole file, and long offsets.
    head[8..12].fill(0);
    head[50..52].copy_from_slice(&[0, 1]);
    let (hhea, hmtx, maxp) = (table(b"hhea")?, table(b"hmtx")?, table(b"maxp")?);
    Some(assemble([
        (b"glyf", &glyphs),
        (b"head", &head),
        (b"hhea", hhea),
        (b"hmtx", hmtx),
        (b"loca", &places),
        (b"maxp", maxp),
    ]))
}

fn word(bytes: &[u8], at: usize) -> Option<u16> {
    Some(u16::from_be_bytes([*bytes.get(at)?, *bytes.get(at + 1)?]))
}

fn without_hints(glyph: &[u8]) -> Option<Vec<u8>> {
    const HEADER: usize = 10;
    let Some(contours) = word(glyph, 0) else { return Some(Vec::new()) };
    if contours < 0x8000 {
        let hints = HEADER + 2 * usize::from(contours);
        return Some(
            [glyph.get(..hints)?, &[0, 0], glyph.get(hints + 2 + usize::from(word(glyph, hints)?)..)?].concat(),
        );
    }
    // A glyph made of others lists them, and its hints follow the last.
    const MORE: u16 = 0x20;
    const HAS_HINTS: u16 = 0x100;
    const EXTRA_BYTES: [(u16, usize); 4] = [(0x01, 2), (0x08, 2), (0x40, 4), (0x80, 8)];
    let mut kept = glyph.get(..HEADER)?.to_vec();
    loop {
        let (at, flags) = (kept.len(), word(glyph, kept.len())?);
        let length =
            6 + EXTRA_BYTES.iter().filter(|(flag, _)| flags & flag != 0).map(|(_, bytes)| bytes).sum::<usize>();
        kept.extend((flags & !HAS_HINTS).to_be_bytes());
        kept.extend(glyph.get(at + 2..at + length)?);
        if flags & MORE == 0 {
            return Some(kept);
        }
    }
}

/// A font file from six tables in the order of their tags.
fn assemble(tables: [(&[u8; 4], &[u8]); 6]) -> Vec<u8> {
    // The version, the number of tables, and the three numbers for a binary search among six.
    let mut directory = vec![0, 1, 0, 0, 0, 6, 0, 64, 0, 2, 0, 32];
    let (start, mut body) = (directory.len() + 16 * tables.len(), Vec::new());
    for (tag, table) in tables {
        let at = body.len();
        body.extend(table);
        body.resize(body.len().next_multiple_of(4), 0);
        let sum = body[at..]
            .chunks_exact(4)
            .fold(0_u32, |sum, it| sum.wrapping_add(u32::from_be_bytes([it[0], it[1], it[2], it[3]])));
        directory.extend(tag);
        directory.extend([sum, (start + at) as u32, table.len() as u32].map(u32::to_be_bytes).as_flattened());
    }
    [directory, body].concat()
}

#[cfg(test)]
#[test]
fn every_outline_survives() {
    use crate::text::Font;
    let font = Font::regular();
    let slim = Font::parse(slim(font.data()).unwrap().into()).unwrap();
    assert!(slim.data().len() < font.data().len() / 3);
    for glyph in 0..font.face().number_of_glyphs() {
        assert_eq!((slim.outline(glyph), slim.advance(glyph)), (font.outline(glyph), font.advance(glyph)));
    }
}
