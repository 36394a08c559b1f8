//! The space that a font asks for between two glyphs.

use ttf_parser::{
    Face, GlyphId, Tag,
    gpos::{PairAdjustment, PositioningSubtable},
};

/// A font's kerning tables, found once.
pub struct Kerning<'a> {
    pairs: Vec<PairAdjustment<'a>>,
    legacy: Option<ttf_parser::kern::Table<'a>>,
}

impl<'a> Kerning<'a> {
    pub fn of(face: &Face<'a>) -> Self {
        let mut pairs = Vec::new();
        if let Some(gpos) = face.tables().gpos {
            let features = gpos.features.into_iter().filter(|feature| feature.tag == Tag::from_bytes(b"kern"));
            let lookups: std::collections::BTreeSet<u16> = features.flat_map(|it| it.lookup_indices).collect();
            for lookup in lookups.into_iter().filter_map(|index| gpos.lookups.get(index)) {
                pairs.extend(lookup.subtables.into_iter::<PositioningSubtable<'_>>().filter_map(|table| match table {
                    PositioningSubtable::Pair(pair) => Some(pair),
                    _ => None,
                }));
            }
        }
        Self { pairs, legacy: face.tables().kern }
    }

    /// In font units; mostly negative.
    pub fn between(&self, left: u16, right: u16) -> i32 {
        let (left, right) = (GlyphId(left), GlyphId(right));
        let modern = self.pairs.iter().find_map(|table| {
            let index = table.coverage().get(left)?;
            let (first, _) = match table {
                PairAdjustment::Format1 { sets, .. } => sets.get(index)?.get(right)?,
                PairAdjustment::Format2 { classes, matrix, .. } => {
                    matrix.get((classes.0.get(left), classes.1.get(right)))?
                }
            };
            Some(first.x_advance)
        });
        let legacy = || {
            let mut tables = self.legacy?.subtables.into_iter().filter(|table| table.horizontal);
            tables.find_map(|table| table.glyphs_kerning(left, right))
        };
        modern.or_else(legacy).map_or(0, i32::from)
    }
}
