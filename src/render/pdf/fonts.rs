//! The fonts of a PDF, subset to the glyphs in use and mapped back to Unicode.

use std::{collections::BTreeMap, io};

use printpdf::{
    Codepoint, FontId, FontMetrics, Op, ParsedFont, PdfDocument, PdfFont, PdfFontHandle, Pt,
    TextItem,
};
use subsetter::{GlyphRemapper, Tag};

use crate::{render::digest, text::Font};

#[derive(Default)]
pub struct Fonts(Vec<Subset>);

pub struct Subset {
    pub name: String,
    font: Font,
    glyphs: GlyphRemapper,
    /// The glyphs in use, by their id in the whole font.
    known: BTreeMap<u16, UsedGlyph>,
}

pub struct UsedGlyph {
    /// The glyph's id in the subset.
    pub code: u16,
    /// The advance width in thousandths of an em, rounded down as the PDF states it.
    pub width: f64,
    /// The characters that the glyph stands for, for searching and copying.
    text: String,
}

impl Fonts {
    pub fn entry(&mut self, font: &Font) -> (usize, &mut Subset) {
        let index = self
            .0
            .iter()
            .position(|subset| subset.font == *font)
            .unwrap_or_else(|| {
                let name = format!("S{}", self.0.len());
                self.0.push(Subset {
                    name,
                    font: font.clone(),
                    glyphs: GlyphRemapper::new(),
                    known: BTreeMap::new(),
                });
                self.0.len() - 1
            });
        (index, &mut self.0[index])
    }

    /// Adds the fonts to `document`, and returns the operations of a dummy page that shows each glyph once.
    /// printpdf learns of glyphs only from a page's operations, and so would miss those in forms.
    pub fn embed(self, document: &mut PdfDocument) -> io::Result<Vec<Op>> {
        let mut dummy_page = Vec::new();
        for subset in self.0 {
            let id = FontId(subset.name.clone());
            document
                .resources
                .fonts
                .map
                .insert(id.clone(), PdfFont::new(subset.parsed()?));
            let glyphs = subset.known.into_values().map(|glyph| Codepoint {
                gid: glyph.code,
                offset: 0.0,
                cid: Some(glyph.text),
            });
            dummy_page.push(Op::SetFont {
                font: PdfFontHandle::External(id),
                size: Pt(1.0),
            });
            dummy_page.push(Op::ShowText {
                items: vec![TextItem::GlyphIds(glyphs.collect())],
            });
        }
        Ok(dummy_page)
    }
}

impl Subset {
    /// Takes `glyph` into the subset, if it is not there yet.
    pub fn include(&mut self, glyph: u16, text: &str) -> &UsedGlyph {
        self.known.entry(glyph).or_insert_with(|| UsedGlyph {
            code: self.glyphs.remap(glyph),
            width: (f64::from(self.font.advance(glyph)) * 1000.0 / self.font.em()).floor(),
            text: self.font.shown_text(glyph, text),
        })
    }

    fn parsed(&self) -> io::Result<ParsedFont> {
        let face = self.font.face();
        let data = self.font.data();
        let cut = match self.font.varied_weight() {
            Some(weight) => subsetter::subset_with_variations(
                data,
                0,
                &[(Tag::new(b"wght"), weight.into())],
                &self.glyphs,
            ),
            None => subsetter::subset(data, 0, &self.glyphs),
        };
        let cut =
            cut.map_err(|error| io::Error::other(format!("{}: {error}", self.font.family())))?;
        // The subset tag: six capitals that tell this subset from others of the same font.
        let hash = digest(self.glyphs.remapped_gids().flat_map(u16::to_be_bytes));
        let tag: String = (0..6)
            .map(|place| char::from(b'A' + (hash / 26_u64.pow(place) % 26) as u8))
            .collect();
        let name = format!("{tag}+{}", self.font.postscript_name());
        let widths = (0..)
            .zip(
                self.glyphs
                    .remapped_gids()
                    .map(|glyph| self.font.advance(glyph) as u16),
            )
            .collect();
        let metrics = FontMetrics {
            ascent: face.ascender(),
            descent: face.descender(),
        };
        let mut parsed = ParsedFont::with_glyph_data(
            cut,
            0,
            Some(name),
            BTreeMap::new(),
            widths,
            face.units_per_em(),
            metrics,
        );
        let bounds = face.global_bounding_box();
        let stated = &mut parsed.pdf_font_metrics;
        stated.x_min = bounds.x_min;
        stated.y_min = bounds.y_min;
        stated.x_max = bounds.x_max;
        stated.y_max = bounds.y_max;
        Ok(parsed)
    }
}
