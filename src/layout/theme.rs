//! The sizes, gaps and greys of a page. Lengths are millimetres on A4, for [`Scale`] to suit to
//! other paper, unless their names or comments say otherwise. What is drawn inside a cell is in
//! shares of that cell, in `figure`.

use crate::{
    content::Purpose,
    geom::{Color, PT, Size},
    text::{Style, Weight},
};

/// The factor for type and gaps on a sheet of some size (1 on A4), and the smallest em allowed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale(pub f64, f64);

impl Scale {
    pub const A4: Self = Self(1.0, Style::READABLE);

    /// The scale for a sheet's `area`. Type grows more slowly than the paper, and shrinks more slowly still.
    pub(super) fn of(area: Size, min_em: f64) -> Self {
        const INSIDE_A4_MARGINS: f64 = 196.0 * 263.0;
        const SMALLEST: f64 = 0.55;
        let ratio = (area.w * area.h / INSIDE_A4_MARGINS).sqrt();
        let root = ratio.sqrt();
        let scale = if ratio < 1.0 {
            root.max(SMALLEST)
        } else {
            root * root.sqrt()
        };
        Self((scale * 100.0).round() / 100.0, min_em)
    }

    pub fn at_least(self, min: f64) -> Self {
        Self(self.0.max(min), self.1)
    }

    /// A kind of type at this scale, but never below the smallest em allowed.
    pub fn style(self, on_a4: Type) -> Style {
        let size = (on_a4.points * self.0 * PT).max(self.1);
        Style {
            weight: on_a4.weight,
            size,
            color: on_a4.color,
        }
    }

    pub fn mm(self, on_a4: f64) -> f64 {
        on_a4 * self.0
    }
}

/// A text style, with its size on A4.
#[derive(Clone, Copy)]
pub struct Type {
    pub points: f64,
    weight: Weight,
    color: Color,
}

const fn regular(points: f64) -> Type {
    Type {
        points,
        weight: Weight::Regular,
        color: Color::BLACK,
    }
}

const fn bold(points: f64) -> Type {
    Type {
        weight: Weight::Bold,
        ..regular(points)
    }
}

const fn small_print(points: f64) -> Type {
    Type {
        color: DARK_GREY,
        ..regular(points)
    }
}

pub const DARK_GREY: Color = Color::grey(70);
/// The greys of the lines to cut a page along, and of the guides on a tile.
pub const CUT_GREY: Color = Color::grey(110);
pub const GUIDE_GREY: Color = Color::grey(130);
pub const FOLD_BLUE: Color = Color::hex(0x1f6fd0);
/// From baseline to baseline, in ems.
pub const LEADING: f64 = 1.24;

// The head of a page.
pub const TITLE: Type = bold(18.0);
pub const SMALLEST_TITLE_POINTS: f64 = 8.0;
/// The share of its size to which a title or a caption shrinks before it takes a second line.
pub const MIN_SHRINK: f64 = 0.72;
pub const SUBTITLE: Type = regular(11.0);
pub const VARIANT: Type = bold(11.0);
pub const SUBTITLE_GAP: f64 = 1.4;
pub const HEADER_GAP: f64 = 5.0;
/// A narrower header puts the logo and the name line on lines of their own, `NARROW_HEADER_GAP` apart.
pub const NARROW_HEADER: f64 = 100.0;
pub const NARROW_HEADER_GAP: f64 = 3.0;
pub const NAME_LINE: f64 = 68.0;
pub const LOGO_HEIGHT: f64 = 13.0;
/// Under this scale a sheet is a small share of a page.
pub const SMALL_SCALE: f64 = 0.85;

// The foot of a page.
pub const CREDIT: Type = small_print(7.5);
pub const RECIPE: Type = small_print(7.0);
pub const PAGE_NUMBER: Type = bold(10.0);
pub const PAGE_NUMBER_WIDTH: f64 = 10.0;
// The foot of a bound page, on any paper up to A4.
pub const BOOK_FOOT: f64 = 7.5;
pub const BOUND_PAGE_NUMBER: Type = bold(9.5);
pub const RUNNING_HEAD: Type = small_print(8.0);
pub const RUNNING_HEAD_GAP: f64 = 4.0;
pub const FOOT_DESCENT_EMS: f64 = 0.22;
pub const COLOPHON_GAP: f64 = 1.0;
pub const MIN_RUN_ROOM: Size = Size::new(20.0, 20.0);
pub const FOOTER_GAP: f64 = 3.0;
/// The gutter between the two halves of a page that is cut across, on any paper.
pub const HALF_PAGE_GUTTER: f64 = 10.0;

// A sheet of fields.
pub const SHEET_GAP: f64 = 3.5;
/// The gap between fields, and the most that spare width adds to it.
pub const FIELD_GAP: f64 = 9.0;
pub const SPARE_FIELD_GAP: f64 = 10.0;
pub const FIELD_CAPTION: Type = bold(10.5);
/// A field is given this much room for its caption before that wraps.
pub const CAPTION_ROOM: f64 = 45.0;
pub const NOTE: Type = regular(9.5);
pub const SIDEBAR: f64 = 46.0;
// The widths allowed for text on a sheet that is sized to its board: cropped to fit, or tiled.
pub const TITLE_WIDTH: f64 = 110.0;
pub const SMALL_PRINT_WIDTH: f64 = 64.0;
pub const FIGURE_PANEL_WIDTH: f64 = 80.0;
pub const TILED_PANEL_WIDTH: f64 = 180.0;
/// The gutter between sheets on one page, on any paper. The cut line runs down its middle.
pub const CUT_GUTTER: f64 = 6.0;
/// The height kept under each tile for its map, its caption and its ruler, on any paper.
pub const TILE_STRIP: f64 = 10.0;
pub const TILE_CAPTION: Type = bold(8.5);

pub const CUTTING_INSTRUCTIONS: Type = regular(10.5);

// Panels.
pub const PANEL_HEADING: Type = bold(9.5);
pub const PANEL_HEADING_GAP: f64 = 2.2;
pub const PANEL_GAP: f64 = 9.0;
/// The minimum gap between the panels under a field (`w`), and the gap above them (`h`).
pub const HANGING_GAP: Size = Size::new(4.0, 4.5);
/// The gap between an icon and its words.
pub const ICON_GAP: f64 = 2.0;
pub const LEGEND: Type = regular(9.5);
pub const TALLY: Type = regular(9.0);
pub const KEY_LABELS: Type = regular(8.0);
pub const LINK: Type = small_print(6.0);
pub const LINK_WIDTH: f64 = 32.0;
pub const QR: f64 = 15.0;
pub const KEY_SIZE: f64 = 60.0;
pub const KEY_CELL: f64 = 8.8;
pub const ICON: f64 = 7.5;
pub const ICON_ROOM: f64 = 7.6;
pub const MARK_RADIUS: f64 = 1.6;
pub const LONE_MARK_RADIUS: f64 = 2.7;
pub const MARK_PITCH: f64 = 4.0;
pub const LEGEND_WIDTH: f64 = 38.0;
pub const TALLY_NAME: f64 = 40.0;
pub const TALLY_WIDTH: f64 = 62.0;
pub const LONGEST_TALLY: f64 = 56.0;
pub const TALLY_CELL: f64 = 5.0;
pub const CROWDED_TALLY_CELL: f64 = 4.0;
pub const SMALLEST_TALLY_CELL: f64 = 2.5;
// On any paper: what a phone still scans, and an eye still reads.
pub const SMALLEST_QR_MODULE: f64 = 0.45;
pub const SMALLEST_KEY_CELL: f64 = 6.5;
pub const SMALLEST_ICON: f64 = 6.0;
/// The cell that a legend draws a map's lines for.
pub const MAP_CELL: f64 = 16.0;
pub const NARROWEST_LEGEND: f64 = 26.0;

// Rules, instructions and puzzles. Small paper takes more pages, not smaller type, so these do not
// shrink with it.
/// The type sizes tried for a text. The one that covers the fewest pages best is used.
pub const BODY_POINTS: [f64; 4] = [10.0, 10.5, 11.0, 12.0];
pub const CARD_POINTS: f64 = 10.0;
// In ems of the body text.
pub const HEADING_EMS: f64 = 1.12;
pub const CAPTION_EMS: f64 = 0.92;
pub const NOTE_EMS: f64 = 0.95;
pub const NOTE_WIDTH_EMS: f64 = 15.0;
/// The largest preferred width of a `Node::Wrap`: under half of A4.
pub const WRAP_WIDTH_EMS: f64 = 25.0;
pub const BESIDE_GAP_EMS: f64 = 0.8;
/// The shortest and the longest line: over 40 letters of Russian, and under 75 of English.
pub const NARROWEST_TEXT_EMS: f64 = 23.0;
pub const WIDEST_TEXT_EMS: f64 = 29.5;
/// The usual shortest line. Shorter ones are allowed only in the smallest type, where they save pages.
pub const NARROW_TEXT_EMS: f64 = 25.5;
/// The width allowed for a card's title or a caption, even if its figure is narrower.
pub const CAPTION_WIDTH_EMS: f64 = 17.0;
pub const SHORT_WRITING_LINE_EMS: f64 = 3.6;
pub const PARAGRAPH_GAP_EMS: f64 = 0.62;
pub const SECTION_GAP_EMS: f64 = 1.2;
pub const COLUMN_GAP_EMS: f64 = 2.0;
/// The most that spare height adds between sections.
pub const SPARE_SECTION_GAP_EMS: f64 = 5.0;
pub const MIN_TEXT_ROOM: Size = Size::new(30.0, 40.0);
pub const MAX_COLUMNS: usize = 3;

// Markdown. These are in ems of the body text too, unless they are lines' widths.
/// A chapter is set in the first of these that keeps its lines short enough.
pub const CHAPTER_POINTS: [f64; 3] = [10.5, 11.0, 12.0];
pub const CHAPTER_WIDTH_EMS: f64 = 31.5;
pub const PROSE_LEADING: f64 = 1.3;
/// The distance from the top of a line to its baseline, which leaves room for Й and Ё.
pub const BASELINE_EMS: f64 = 0.96;
pub const PROSE_GAP_EMS: f64 = 0.45;
pub const ITEM_GAP_EMS: f64 = 0.18;
pub const EXHIBIT_GAP_EMS: f64 = 0.95;
/// Shorter lines are set ragged, since their spaces would have to stretch too far.
pub const NARROWEST_JUSTIFIED_EMS: f64 = 22.0;
pub const INDENT_EMS: f64 = 1.6;
pub const MARKER_GAP_EMS: f64 = 0.5;
pub const ENTRY_NUMBER_EMS: f64 = 3.5;
pub const LEADER_DOT: f64 = 0.35;
pub const LEADER_PITCH: f64 = 1.6;
/// The width of the line beside a quotation, in millimetres.
pub const QUOTATION_BAR: f64 = 0.5;
/// Monospace letters look larger than others of their size.
pub const CODE_EMS: f64 = 0.88;
pub const TABLE_EMS: f64 = 0.92;
/// A table is wider than its text only if columns of sentences would otherwise be narrower than this.
pub const NARROW_COLUMN_EMS: f64 = 8.0;
/// The smallest type of a table that is too wide.
pub const MIN_IN_TABLE: f64 = 7.5 * PT;
/// The minimum width of a picture or of tiles beside another exhibit, in millimetres.
pub const NARROWEST_PICTURE: f64 = 24.0;
pub const CELL_PADDING_EMS: Size = Size::new(0.55, 0.25);
pub const TABLE_RULE: f64 = 0.35;
pub const RULE_EMS: Size = Size::new(6.0, 1.3);
/// The most that spare height adds before a heading of a chapter.
pub const SPARE_CHAPTER_GAP_EMS: f64 = 1.0;
/// Figures that stand side by side shrink so far at most, to share one row.
pub const MIN_CHAPTER_GROWTH: f64 = 0.8;
/// The minimum number of lines on the last page of a chapter.
pub const MIN_LAST_LINES: usize = 4;
pub const ENTRY_GAP_EMS: f64 = 0.55;
/// A figure in a text is enlarged until its smallest words have this em, in millimetres.
pub const MIN_IN_FIGURE: f64 = 6.5 * PT;
pub const MIN_DPI: f64 = 150.0;
/// A picture in a text keeps the pixels that its size needs at this resolution. KDP asks for 300.
pub const TEXT_PICTURE_DPI: f64 = 310.0;
pub const IMPRINT_SIZE: f64 = 8.5 * PT;
/// The size of a subscript or a superscript, and how far each stands above the baseline, in ems.
pub const SCRIPT_EMS: f64 = 0.72;
pub const SCRIPT_RISE_EMS: [f64; 2] = [-0.14, 0.36];
/// The room of an icon in a line, as a share of the dash that holds its place.
pub const ICON_SCALE: f64 = 1.5;
/// The side of a download block's QR code, in millimetres.
pub const DOWNLOAD_QR: f64 = 25.0;
/// A page with more than this share of its height to spare keeps its sections together at the top.
pub const SPARSE_PAGE: f64 = 0.3;
/// The maximum height of a picture, as a multiple of its column's width.
pub const TALLEST_PICTURE: f64 = 1.1;
/// The maximum widths of a sample tile in a text, and of a row of them, in millimetres.
pub const LARGEST_SAMPLE: f64 = 30.0;
pub const WIDEST_SAMPLES: f64 = 150.0;

/// The size of a heading of `level`, in ems. Outside a chapter, the page's title must stay the largest.
pub fn heading_ems(level: usize, is_chapter: bool) -> f64 {
    match (level, is_chapter) {
        (1, true) => 1.75,
        (2, true) | (1, false) => 1.25,
        (2, false) => HEADING_EMS,
        _ => 1.0,
    }
}

// A cover.
pub const COVER_TITLE: Type = bold(32.0);
/// For a title of more letters than `LONG_COVER_TITLE`.
pub const SMALL_COVER_TITLE: Type = bold(20.0);
pub const LONG_COVER_TITLE: usize = 60;
pub const COVER_SUBTITLE: Type = regular(16.0);
pub const COVER_NOTE: Type = regular(12.0);
pub const SPACE: f64 = 8.0;

/// The range of cell sizes for a figure, in millimetres.
pub struct Extent {
    /// Below this size, the layout fails.
    pub min: f64,
    /// Below this size, the figure's words cannot be read. Zero if that was not measured.
    pub readable: f64,
    /// The size at a growth of 1, at which pages are counted.
    pub preferred: f64,
    /// Spare room enlarges the cell up to this size.
    pub max: f64,
}

/// A board to work on may have cells as small as this, if the user says how many share a page.
pub const SMALLEST_ASKED_CELL: f64 = 4.0;

/// The side of a square whose area a figure prefers not to exceed. One of many cells gets smaller cells.
pub fn preferred_size(purpose: Purpose) -> Option<f64> {
    match purpose {
        Purpose::Diagram => Some(40.0),
        // Nine pupils' answers to four puzzles each fit on A4.
        Purpose::Key => Some(25.0),
        // Four fit on Letter, under a rule and an example.
        Purpose::Puzzle | Purpose::Marking => Some(68.0),
        _ => None,
    }
}

pub fn extent(purpose: Purpose, scale: Scale) -> Extent {
    let (min, preferred, max) = match purpose {
        Purpose::Diagram => (0.0, 8.0, 18.0),
        Purpose::Exhibit => (0.0, 11.0, 15.0),
        Purpose::Puzzle => (7.0, 8.0, 22.0),
        // Four to a page, whether that is A4 or A5.
        Purpose::Starter => (9.0, 14.5 * scale.0.min(1.0), 26.0),
        Purpose::Marking => (6.0, 8.0, 22.0),
        Purpose::Position => (7.0, 9.5, 22.0),
        Purpose::Answer => (1.0, 4.5, 14.0),
        Purpose::Key => (1.0, 4.0, 9.0),
        Purpose::Example => (0.0, 6.0, 6.0),
        Purpose::Icon => (0.0, 2.9, 4.4),
        Purpose::Cover => (0.0, 4.0, 24.0),
    };
    Extent {
        min,
        readable: 0.0,
        preferred,
        max: max * scale.at_least(1.0).0,
    }
}
