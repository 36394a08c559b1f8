//! The fonts of a PDF, cut down to the glyphs in use and mapped back to Unicode.

use std::collections::BTreeMap;

use pdf_writer::{
    Finish, Name, Pdf, Rect, Ref, Str,
    types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap},
};
use subsetter::GlyphRemapper;

use super::pack::Packer;
use crate::{
    render::Failure,
    text::{Font, Glyph},
};

const IDENTITY: SystemInfo<'static> = SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

#[derive(Default)]
pub struct Fonts(Vec<Subset>);

pub struct Subset {
    font: Font,
    glyphs: GlyphRemapper,
    characters: BTreeMap<u16, char>,
}

impl Fonts {
    pub fn name(index: usize) -> String {
        format!("F{index}")
    }

    pub fn entry(&mut self, font: &Font) -> (usize, &mut Subset) {
        let index = self.0.iter().position(|subset| subset.font == *font).unwrap_or_else(|| {
            self.0.push(Subset { font: font.clone(), glyphs: GlyphRemapper::new(), characters: BTreeMap::new() });
            self.0.len() - 1
        });
        (index, &mut self.0[index])
    }

    /// Writes each font, and gives its name and its object.
    pub fn write(&self, pdf: &mut Pdf, next: &mut Ref, packer: &mut Packer) -> Result<Vec<(String, Ref)>, Failure> {
        self.0
            .iter()
            .enumerate()
            .map(|(index, subset)| Ok((Self::name(index), subset.write(pdf, next, packer)?)))
            .collect()
    }
}

impl Subset {
    /// The glyph's number in the subset.
    pub fn code(&mut self, glyph: &Glyph) -> u16 {
        let code = self.glyphs.remap(glyph.id);
        self.characters.entry(code).or_insert(glyph.character);
        code
    }

    fn write(&self, pdf: &mut Pdf, next: &mut Ref, packer: &mut Packer) -> Result<Ref, Failure> {
        let [outer, inner, descriptor, file, unicode] = [(); 5].map(|()| next.bump());
        let (face, is_cff) = (self.font.face(), self.font.face().tables().glyf.is_none());
        let data = subsetter::subset(self.font.data(), 0, &self.glyphs)
            .map_err(|error| format!("the font {} cannot be embedded: {error}", self.font.family()))?;
        let data = super::slim::slim(&data).unwrap_or(data);
        let name = format!("{}+{}", self.tag(), self.font.postscript_name());
        let name = Name(name.as_bytes());
        let scaled = |units: i32| (f64::from(units) * 1000.0 / self.font.em()) as f32;

        pdf.type0_font(outer)
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(inner)
            .to_unicode(unicode);
        let mut cid = pdf.cid_font(inner);
        cid.subtype(if is_cff { CidFontType::Type0 } else { CidFontType::Type2 });
        cid.base_font(name).system_info(IDENTITY).font_descriptor(descriptor);
        if !is_cff {
            cid.cid_to_gid_map_predefined(Name(b"Identity"));
        }
        cid.widths().consecutive(0, self.glyphs.remapped_gids().map(|glyph| scaled(self.font.advance(glyph))));
        cid.finish();

        let bounds = face.global_bounding_box();
        let [left, bottom, right, top] =
            [bounds.x_min, bounds.y_min, bounds.x_max, bounds.y_max].map(|it| scaled(it.into()));
        let mut about = pdf.font_descriptor(descriptor);
        about
            .name(name)
            .flags(FontFlags::SYMBOLIC)
            .bbox(Rect::new(left, bottom, right, top))
            .italic_angle(0.0)
            .stem_v(80.0);
        about.ascent(scaled(face.ascender().into())).descent(scaled(face.descender().into()));
        about.cap_height(scaled(face.capital_height().unwrap_or(face.ascender()).into()));
        if is_cff {
            about.font_file3(file)
        } else {
            about.font_file2(file)
        };
        about.finish();

        let (length, packed) = (data.len(), packer.finish(data));
        let mut stream = packed.write(pdf, file);
        if is_cff {
            stream.pair(Name(b"Subtype"), Name(b"OpenType"))
        } else {
            stream.pair(Name(b"Length1"), length as i32)
        };
        stream.finish();

        let mut map = UnicodeCmap::new(Name(b"Custom"), IDENTITY);
        self.characters.iter().for_each(|(&code, &character)| map.pair(code, character));
        pdf.cmap(unicode, &map.finish());
        Ok(outer)
    }

    /// Six capitals that tell this subset from others of the same font.
    fn tag(&self) -> String {
        let hash =
            self.glyphs.remapped_gids().fold(0_u32, |hash, glyph| hash.wrapping_mul(31).wrapping_add(glyph.into()));
        (0..6).map(|place| char::from(b'A' + (hash / 26_u32.pow(place) % 26) as u8)).collect()
    }
}
