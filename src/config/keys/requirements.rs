//! What a key may need in order to have an effect. A game declares needs of its own in its folder.

use crate::i18n::{Text, text};

/// Something that is true of some sheets, or of some boards, as a warning words it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Need(pub Text);

impl Need {
    /// The needs that come with `true`.
    pub fn those_true(
        checks: impl IntoIterator<Item = (Self, bool)>,
    ) -> impl Iterator<Item = Self> {
        checks
            .into_iter()
            .filter_map(|(need, is_met)| is_met.then_some(need))
    }
}

// Of a board: see `FieldSpec::needs_met`.
pub const RECTANGLE: Need = Need(text!(needs_rectangle));
pub const NO_GAP: Need = Need(text!(needs_no_gap));
pub const OPEN_COUNTS: Need = Need(text!(needs_open_counts));
pub const RHOMBUS_OR_SLANT: Need = Need(text!(needs_slant));
pub const MAP: Need = Need(text!(needs_map));
pub const NO_MAP: Need = Need(text!(needs_no_map));
pub const TWO_COUNTS: Need = Need(text!(needs_two_counts));
pub const LABELS: Need = Need(text!(needs_labels));
/// Columns and rows are named, if only at the board's sides.
pub const NAMED_LINES: Need = Need(text!(needs_addresses));
/// Whole addresses are printed, or read from the file.
pub const ADDRESSES: Need = Need(text!(needs_whole_addresses));
pub const LETTERS: Need = Need(text!(needs_letters));
pub const WORDS: Need = Need(text!(needs_words));
pub const PICTURE: Need = Need(text!(needs_picture));
pub const LARGE_CELLS: Need = Need(text!(needs_large_cells));
pub const ARROWS: Need = Need(text!(needs_arrows));
pub const AROUND: Need = Need(text!(needs_around));

// Of a sheet: see `compose::needs`.
pub const BOARD_PAGE: Need = Need(text!(needs_board_page));
pub const OPEN_SIZE: Need = Need(text!(needs_open_size));
pub const FIELDS: Need = Need(text!(needs_fields));
pub const TILE: Need = Need(text!(needs_tile));
pub const BLEED: Need = Need(text!(needs_bleed));
pub const BACKS: Need = Need(text!(needs_backs));
pub const DUPLEX: Need = Need(text!(needs_duplex));
pub const RULES_TO_PRINT: Need = Need(text!(needs_rules_to_print));
pub const RULES_PRINTED: Need = Need(text!(needs_rules_printed));
pub const PIECES: Need = Need(text!(needs_pieces));
/// A game leaves something to a seed.
pub const CHANCE: Need = Need(text!(needs_chance));
/// Each copy can be for one pupil.
pub const PUPILS: Need = Need(text!(needs_pupils));
/// Each copy can be another.
pub const VARIANTS: Need = Need(text!(needs_variants));
/// The names are in a file.
pub const CLASS_LIST: Need = Need(text!(needs_class_list));
/// The sheet reads a class list, a map key or a table of counters.
pub const TABLE: Need = Need(text!(needs_table));
/// An address names a place where the board has no cell.
pub const OFF_BOARD: Need = Need(text!(needs_off_board));
/// Something is secret, described or not explored.
pub const HIDDEN: Need = Need(text!(needs_hidden));
pub const MARKDOWN: Need = Need(text!(needs_markdown));
pub const PARTS: Need = Need(text!(needs_parts));
/// There is a title page or a cover that could be left out.
pub const TITLE_PAGE: Need = Need(text!(needs_title_page));
