//! Shaping one word in one font, with HarfRust.

use std::{collections::HashMap, mem};

use harfrust::{
    BufferClusterLevel, BufferFlags, Direction, Feature, FontRef, Script, ShapeOptions, ShapePlan,
    ShaperData, ShaperInstance, Tag, UnicodeBuffer,
};

use super::{Font, font::Bytes, run::ShapedGlyph};
use crate::geom::{Point, Rect};

/// A shaped word, as glyphs from left to right. Lengths are in thousandths of an em.
pub struct Word {
    pub(super) glyphs: Vec<ShapedGlyph>,
    pub advance: f32,
    pub ink: Rect,
}

/// The shaper of one font, with its cached shape plans and glyph bounds.
pub struct Shaper {
    pub font: Font,
    tables: Option<Tables>,
    plans: Vec<((Direction, Script), ShapePlan)>,
    inks: HashMap<u16, Rect>,
    buffer: UnicodeBuffer,
}

/// What HarfRust's shaper borrows.
struct Source {
    bytes: Bytes,
    caches: ShaperData,
    instance: ShaperInstance,
}

self_cell::self_cell!(
    struct Tables {
        owner: Source,
        #[covariant]
        dependent: HarfRust,
    }
);

type HarfRust<'a> = harfrust::Shaper<'a>;

impl Tables {
    fn of(font: &Font) -> Option<Self> {
        let file = FontRef::from_index(font.data(), 0).ok()?;
        let variation = font
            .varied_weight()
            .map(|weight| ("wght", f32::from(weight)));
        let source = Source {
            bytes: font.data().clone(),
            caches: ShaperData::new(&file),
            instance: ShaperInstance::from_variations(&file, variation),
        };
        let tables = Self::try_new(source, |source| {
            FontRef::from_index(&source.bytes, 0).map(|file| {
                let shaper = source.caches.shaper(&file);
                shaper.instance(Some(&source.instance)).build()
            })
        });
        tables.ok()
    }
}

impl Shaper {
    pub fn new(font: Font) -> Self {
        let tables = Tables::of(&font);
        Self {
            font,
            tables,
            plans: Vec::new(),
            inks: HashMap::new(),
            buffer: UnicodeBuffer::new(),
        }
    }

    pub fn shape(&mut self, text: &str, is_rtl: bool) -> Word {
        let mut word = Word {
            glyphs: Vec::with_capacity(text.len()),
            advance: 0.0,
            ink: Rect::EMPTY,
        };
        let Some(tables) = self.tables.as_ref().map(Tables::borrow_dependent) else {
            return word;
        };
        let direction = if is_rtl {
            Direction::RightToLeft
        } else {
            Direction::LeftToRight
        };
        let mut buffer = mem::take(&mut self.buffer);
        buffer.push_str(text);
        buffer.set_direction(direction);
        buffer.set_flags(BufferFlags::REMOVE_DEFAULT_IGNORABLES);
        buffer.set_cluster_level(BufferClusterLevel::MonotoneCharacters);
        buffer.guess_segment_properties();
        // Ligatures that are only for show would make "fi" harder to search for, and a child's text
        // harder to read.
        let kind = (direction, buffer.script());
        let features = [Feature::new(Tag::new(b"liga"), 0, ..)];
        let plan = self
            .plans
            .iter()
            .position(|(known, _)| *known == kind)
            .unwrap_or_else(|| {
                self.plans.push((
                    kind,
                    ShapePlan::new(tables, direction, Some(kind.1), None, &features),
                ));
                self.plans.len() - 1
            });
        let options = ShapeOptions::new()
            .plan(Some(&self.plans[plan].1))
            .features(&features);
        let buffer = tables.shape(buffer, options);

        let infos = buffer.glyph_infos();
        let unit = 1000.0 / self.font.em() as f32;
        let mut starts: Vec<u32> = infos.iter().map(|info| info.cluster).collect();
        starts.sort_unstable();
        for (index, (info, place)) in infos.iter().zip(buffer.glyph_positions()).enumerate() {
            let next = starts.get(starts.partition_point(|&start| start <= info.cluster));
            let is_first = index == 0 || infos[index - 1].cluster != info.cluster;
            let end = if is_first {
                next.map_or(text.len() as u32, |&next| next)
            } else {
                info.cluster
            };
            let id = info.glyph_id as u16;
            let x = word.advance + place.x_offset as f32 * unit;
            let y = -place.y_offset as f32 * unit;
            let ink = *self.inks.entry(id).or_insert_with(|| ink(&self.font, id));
            word.ink = word.ink.union(ink.moved(Point::new(x.into(), y.into())));
            word.glyphs.push(ShapedGlyph {
                font: self.font.clone(),
                id,
                text: info.cluster as u16..end as u16,
                x,
                y,
            });
            word.advance += place.x_advance as f32 * unit;
        }
        self.buffer = buffer.clear();
        word
    }
}

fn ink(font: &Font, glyph: u16) -> Rect {
    let at = |x: i16, y: i16| Point::new(x.into(), -f64::from(y)) * (1000.0 / font.em());
    font.glyph_bounds(glyph).map_or(Rect::EMPTY, |it| {
        Rect::around([at(it.x_min, it.y_min), at(it.x_max, it.y_max)])
    })
}
