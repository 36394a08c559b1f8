//! What a key may require in order to have an effect. A game declares its own requirements in its folder.

use crate::i18n::{Text, text};

/// A condition that a sheet or a board may meet. The text describes it in the warning about an unused key.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Requirement(pub Text);

impl Requirement {
    /// The requirements that are paired with `true`.
    pub fn those_true(
        checks: impl IntoIterator<Item = (Self, bool)>,
    ) -> impl Iterator<Item = Self> {
        checks
            .into_iter()
            .filter_map(|(requirement, is_met)| is_met.then_some(requirement))
    }
}

// Requirements of a board: see `FieldSpec::requirements_met`.
pub const RECTANGLE: Requirement = Requirement(text!(needs_rectangle));
pub const NO_GAP: Requirement = Requirement(text!(needs_no_gap));
pub const OPEN_COUNTS: Requirement = Requirement(text!(needs_open_counts));
pub const RHOMBUS_OR_SLANT: Requirement = Requirement(text!(needs_slant));
pub const MAP: Requirement = Requirement(text!(needs_map));
pub const NO_MAP: Requirement = Requirement(text!(needs_no_map));
pub const TWO_COUNTS: Requirement = Requirement(text!(needs_two_counts));
pub const LABELS: Requirement = Requirement(text!(needs_labels));
/// Columns and rows are named, if only at the board's sides.
pub const NAMED_LINES: Requirement = Requirement(text!(needs_addresses));
/// Whole addresses are printed, or read from the file.
pub const ADDRESSES: Requirement = Requirement(text!(needs_whole_addresses));
pub const LETTERS: Requirement = Requirement(text!(needs_letters));
pub const WORDS: Requirement = Requirement(text!(needs_words));
pub const PICTURE: Requirement = Requirement(text!(needs_picture));
pub const LARGE_CELLS: Requirement = Requirement(text!(needs_large_cells));
pub const ARROWS: Requirement = Requirement(text!(needs_arrows));
pub const AROUND: Requirement = Requirement(text!(needs_around));

// Requirements of a sheet: see `compose::unused`.
pub const BOARD_PAGE: Requirement = Requirement(text!(needs_board_page));
pub const OPEN_SIZE: Requirement = Requirement(text!(needs_open_size));
pub const FIELDS: Requirement = Requirement(text!(needs_fields));
pub const TILE: Requirement = Requirement(text!(needs_tile));
/// There is a bleed, or there are tiles.
pub const CUTS: Requirement = Requirement(text!(needs_cuts));
pub const TILES_TO_CUT: Requirement = Requirement(text!(needs_tiles));
pub const BACKS: Requirement = Requirement(text!(needs_backs));
pub const DUPLEX: Requirement = Requirement(text!(needs_duplex));
pub const RULES_TO_PRINT: Requirement = Requirement(text!(needs_rules_to_print));
pub const RULES_PRINTED: Requirement = Requirement(text!(needs_rules_printed));
pub const PIECES: Requirement = Requirement(text!(needs_pieces));
/// The game makes random choices.
pub const CHANCE: Requirement = Requirement(text!(needs_chance));
/// Each copy can be for one pupil.
pub const PUPILS: Requirement = Requirement(text!(needs_pupils));
/// Each copy can be a different variant.
pub const VARIANTS: Requirement = Requirement(text!(needs_variants));
/// The pupils' names come from a file.
pub const CLASS_LIST: Requirement = Requirement(text!(needs_class_list));
/// The sheet reads a class list, a map key or a table of counters.
pub const TABLE: Requirement = Requirement(text!(needs_table));
/// An address names a place where the board has no cell.
pub const OFF_BOARD: Requirement = Requirement(text!(needs_off_board));
/// Something is secret, described or not explored.
pub const HIDDEN: Requirement = Requirement(text!(needs_hidden));
pub const MARKDOWN: Requirement = Requirement(text!(needs_markdown));
pub const PARTS: Requirement = Requirement(text!(needs_parts));
/// There is a title page or a cover that could be left out.
pub const TITLE_PAGE: Requirement = Requirement(text!(needs_title_page));
/// Some page has paragraphs: a chapter, the rules, a map key or a book of puzzles.
pub const RUNNING_TEXT: Requirement = Requirement(text!(needs_running_text));
