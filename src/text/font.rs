//! A font file at one weight, and what is read from it.

use std::{borrow::Cow, fmt, sync::Arc};

use ttf_parser::{Face, GlyphId, OutlineBuilder, Permissions, Tag, name_id};

use crate::geom::{Path, Point, Segment};

/// One of a family's four fonts, or the font for code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Weight {
    Regular,
    Bold,
    Italic,
    BoldItalic,
    Monospace,
}

impl Weight {
    pub const OF_FAMILY: [Self; 4] = [Self::Regular, Self::Bold, Self::Italic, Self::BoldItalic];

    pub fn of(is_bold: bool, is_italic: bool) -> Self {
        Self::OF_FAMILY[usize::from(is_bold) + 2 * usize::from(is_italic)]
    }

    /// The weight as CSS and a variable font's `wght` axis give it.
    pub fn number(self) -> u16 {
        [400, 700][self as usize % 2]
    }
}

pub type Bytes = Arc<Cow<'static, [u8]>>;

self_cell::self_cell!(
    struct Parsed {
        owner: (Bytes, Weight),
        #[covariant]
        dependent: Face,
    }
);

/// A parsed font. Clones are cheap, and equal only to one another.
#[derive(Clone)]
pub struct Font(Arc<Parsed>);

/// A font's identity among those that are loaded, for use as a key.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct FontId(usize);

impl Font {
    pub fn id(&self) -> FontId {
        FontId(Arc::as_ptr(&self.0).addr())
    }

    /// `None` unless this is a TrueType or OpenType font with outlines. A variable font is set to
    /// `weight`.
    pub fn parse(data: Bytes, weight: Weight) -> Option<Self> {
        let parsed = Parsed::try_new((data, weight), |(data, weight)| {
            Face::parse(data, 0).map(|mut face| {
                face.set_variation(Tag::from_bytes(b"wght"), weight.number().into());
                face
            })
        });
        let font = Self(Arc::new(parsed.ok()?));
        let tables = font.face().tables();
        (tables.glyf.is_some() || tables.cff.is_some() || tables.cff2.is_some()).then_some(font)
    }

    pub fn face(&self) -> &Face<'_> {
        self.0.borrow_dependent()
    }

    pub fn data(&self) -> &Bytes {
        &self.0.borrow_owner().0
    }

    /// The weight that a variable font is set to. `None` for a static font.
    pub fn varied_weight(&self) -> Option<u16> {
        self.face()
            .is_variable()
            .then(|| self.0.borrow_owner().1.number())
    }

    /// Font units in one em.
    pub fn em(&self) -> f64 {
        f64::from(self.face().units_per_em())
    }

    pub fn advance(&self, glyph: u16) -> i32 {
        self.face()
            .glyph_hor_advance(GlyphId(glyph))
            .map_or(0, i32::from)
    }

    /// The text that a PDF should map `glyph` to, where it was shaped from `text`. Right-to-left text sets
    /// `(` with the glyph of `)`, but a PDF has one text for each glyph, so the mirroring is undone here.
    pub fn shown_text(&self, glyph: u16, text: &str) -> String {
        /// A sign and its mirror image are at most this far apart in Unicode, as « and » are.
        const REACH: u32 = 16;
        let is_own = |c: &char| self.face().glyph_index(*c) == Some(GlyphId(glyph));
        let mut characters = text.chars();
        if let (Some(sign), None) = (characters.next(), characters.next())
            && !sign.is_alphanumeric()
            && !is_own(&sign)
        {
            let near = u32::from(sign).saturating_sub(REACH)..=u32::from(sign) + REACH;
            return near
                .filter_map(char::from_u32)
                .find(is_own)
                .unwrap_or(sign)
                .into();
        }
        text.to_owned()
    }

    /// Whether the font's licence bits (`fsType`) allow a subset of it to be embedded.
    pub fn may_be_embedded(&self) -> bool {
        self.face().tables().os2.is_none_or(|bits| {
            bits.permissions() != Some(Permissions::Restricted)
                && bits.is_subsetting_allowed()
                && bits.is_outline_embedding_allowed()
        })
    }

    pub fn family(&self) -> String {
        match self.upright_name() {
            Some(_) => "PT Sans".into(),
            None => self.name(name_id::FAMILY),
        }
    }

    pub fn postscript_name(&self) -> String {
        let varied = self
            .varied_weight()
            .map(|weight| format!("{}-{weight}", self.family()));
        varied
            .or(self.upright_name().map(str::to_owned))
            .unwrap_or_else(|| self.name(name_id::POST_SCRIPT_NAME))
            .replace(' ', "")
    }

    /// A name from the file, cut down to what is safe inside PDF and CSS.
    fn name(&self, id: u16) -> String {
        let name = self
            .face()
            .names()
            .into_iter()
            .filter(|name| name.name_id == id)
            .find_map(|name| name.to_string());
        let safe = |c: &char| c.is_ascii_alphanumeric() || " -".contains(*c);
        let name: String = name
            .unwrap_or_default()
            .chars()
            .filter(safe)
            .take(60)
            .collect();
        if name.trim().is_empty() {
            "Font".into()
        } else {
            name
        }
    }

    /// A glyph's outline in thousandths of an em, with y pointing down.
    pub fn outline(&self, glyph: u16) -> Path {
        let mut collector = OutlineCollector::default();
        self.face().outline_glyph(GlyphId(glyph), &mut collector);
        collector.0.mapped(|point| point * (1000.0 / self.em()))
    }
}

impl PartialEq for Font {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.postscript_name())
    }
}

#[derive(Default)]
struct OutlineCollector(Path);

fn point(x: f32, y: f32) -> Point {
    Point::new(f64::from(x), -f64::from(y))
}

impl OutlineBuilder for OutlineCollector {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.push(Segment::Move(point(x, y)));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.push(Segment::Line(point(x, y)));
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let handle = point(x1, y1);
        let to = point(x, y);
        let from = self.0.points().last().copied().unwrap_or(handle);
        self.0.push(Segment::Cubic(
            from.toward(handle, 2.0 / 3.0),
            to.toward(handle, 2.0 / 3.0),
            to,
        ));
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0
            .push(Segment::Cubic(point(x1, y1), point(x2, y2), point(x, y)));
    }

    fn close(&mut self) {
        self.0.push(Segment::Close);
    }
}
