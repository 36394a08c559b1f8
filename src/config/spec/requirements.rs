//! Which of the keys' requirements one board meets.

use super::FieldSpec;
use crate::{
    config::keys::{DrawingKeys, LookKeys, Requirement, ShapeKeys, requirements::*},
    content::Outline,
    hex::{self, Numbering},
};

impl FieldSpec {
    /// `by_others` are the requirements that the sheet and its game meet for this board.
    pub fn requirements_met(&self, by_others: &[Requirement]) -> Vec<Requirement> {
        let has = |key: &str| self.table.entry(key).is_some();
        let labels = &self.grid.labels;
        let shape = match self.grid.outline {
            Outline::Shape(shape, _) => Some(shape),
            Outline::Map(_) => None,
        };
        let mut keys = self.table.vocabulary.board_keys();
        let has_addresses = labels.inside
            || by_others.contains(&ADDRESSES)
            || keys.any(|key| key.names_cells && has(key.name))
            || !self.drawn_lines.is_empty()
            || self.paints.iter().any(|paint| !paint.at.is_empty());
        let has_named_lines = has_addresses || !labels.sides.is_empty();
        let has_letters = labels.scheme.axes.iter().any(|axis| axis.letters.is_some());
        let is_slanted =
            has_named_lines && matches!(labels.scheme.numbering, Numbering::Slanted(_));
        let is_rhombus = matches!(shape, Some(hex::Outline::Rhombus(_)));
        let is_regular = shape.is_some_and(|shape| shape.is_regular());
        let checks = [
            (
                RECTANGLE,
                matches!(shape, Some(hex::Outline::Rectangle { .. })),
            ),
            (NO_GAP, self.grid.lines.gap == 0.0),
            (
                OPEN_COUNTS,
                shape.is_some()
                    && (is_regular || !has(ShapeKeys::columns) || !has(ShapeKeys::rows)),
            ),
            (RHOMBUS_OR_SLANT, is_rhombus || is_slanted),
            (MAP, shape.is_none()),
            (NO_MAP, shape.is_some()),
            // A hexagon or a triangle with no `size` takes one from `columns` or `rows`.
            (
                TWO_COUNTS,
                shape.is_some() && (!is_regular || has(ShapeKeys::columns) || has(ShapeKeys::rows)),
            ),
            (LABELS, labels.inside || !labels.sides.is_empty()),
            (NAMED_LINES, has_named_lines),
            (ADDRESSES, has_addresses),
            (LETTERS, has_named_lines && has_letters),
            (WORDS, self.has_words()),
            (PICTURE, self.underlay.is_some()),
            (LARGE_CELLS, has(LookKeys::large_cells)),
            (ARROWS, has(DrawingKeys::arrows)),
            (AROUND, has(DrawingKeys::around)),
        ];
        Requirement::those_true(checks)
            .chain(by_others.iter().copied())
            .collect()
    }
}
