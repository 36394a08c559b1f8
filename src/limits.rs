//! The most that hexsheet accepts. Input past a limit is refused before the work begins.

/// Cells in all the fields of one sheet, and separately in all its diagrams.
pub const CELLS: u64 = 500_000;
/// Cells along one side of a board.
pub const SIDE: u64 = 5_000;
/// The smallest cell, in millimetres across flats.
pub const SMALLEST_CELL: f64 = 0.2;
/// Either side of the paper, in millimetres. PDF allows at most 5,080.
pub const PAPER: f64 = 5_000.0;
/// Bytes in a sheet file or a catalogue, and in the sheet inside a link.
pub const FILE_BYTES: usize = 2 << 20;
/// Columns of a spreadsheet that are read.
pub const TABLE_COLUMNS: usize = 200;
/// Cells of a workbook, empty ones before the last filled one included.
pub const WORKBOOK_CELLS: usize = 2_000_000;
/// Bytes in an unpacked workbook, and separately in the text of its cells.
pub const WORKBOOK_BYTES: usize = 50 << 20;
/// Bytes in a picture or a font.
pub const ASSET_BYTES: usize = 50 << 20;
/// Files in a sheet's zip, and its bytes, packed or unpacked.
pub const ARCHIVE_FILES: usize = 500;
pub const ARCHIVE_BYTES: usize = 100 << 20;
/// Pixels in all the pictures of a sheet.
pub const PICTURE_PIXELS: u64 = 50_000_000;
/// Pixels in one PNG page. A0 at 600 dpi has 558 million.
pub const PNG_PIXELS: u64 = 600_000_000;
/// The depth to which tables, lists or parts may be nested.
pub const NESTING: usize = 16;
/// Pages of any one kind in a document, such as its copies, its tiles or the teacher's answer key.
pub const PAGES: u64 = 1_000;
/// Pages of all kinds together.
pub const ALL_PAGES: u64 = 2 * PAGES;
/// Sheets in one document, at up to eight on a page.
pub const SHEETS: u64 = 8 * PAGES;
/// Fields on one sheet, and diagrams in one section.
pub const FIELDS: usize = 24;
/// `[[cells]]` tables. One row of an imported spreadsheet makes up to three.
pub const CELL_TABLES: usize = 100_000;
/// Tables of any other one kind, such as sections or paths.
pub const TABLES: usize = 10_000;
/// Cells that the ranges of one sheet may visit, repeats included.
pub const PAINTED: usize = 10_000_000;
/// Cells along the paths of one sheet, and sides along its walls and borders.
pub const LINE_STEPS: usize = 2_500_000;
/// Addresses, texts and discs in the cells of one sheet.
pub const CELL_LABELS: usize = 500_000;
/// Sheets that each have a fleet of their own, and the cells of their fields.
pub const SEEDED_SHEETS: usize = 2_000;
pub const SEEDED_CELLS: usize = 1_500_000;
/// Checkers puzzles above the easy level, on a board of more than [`USUAL_PUZZLE_CELLS`].
pub const LARGE_BOARD_PUZZLES: usize = 120;
pub const USUAL_PUZZLE_CELLS: usize = 64;
/// Loose tiles to cut out.
pub const TILES: usize = 10_000;
/// The smallest `size` of a tile, in millimetres.
pub const SMALLEST_TILE: f64 = 3.0;
/// The points of the paths in one SVG picture. A detailed game icon has two thousand.
pub const ART_POINTS: usize = 20_000;
/// Puzzles in a book, all variants together.
pub const PUZZLES: u64 = 500;
/// Ships in a fleet.
pub const SHIPS: usize = 200;
/// Cells in a ship.
pub const SHIP: u64 = 50;
/// Characters in a title, a caption or any other line.
pub const LINE: usize = 500;
/// Characters in a note or a section.
pub const PARAGRAPH: usize = 10_000;
/// Parts of a document, those inside others included.
pub const PARTS: usize = 500;
/// Bytes in all the Markdown of a document.
pub const TEXT_BYTES: usize = 4 << 20;
/// Paragraphs, cells of tables, and changes of emphasis in all the Markdown of a document.
pub const TEXT_PIECES: usize = 100_000;
/// Bytes in a paragraph of Markdown.
pub const PROSE: usize = 100_000;
/// Columns of a table in Markdown.
pub const TEXT_COLUMNS: usize = 16;
/// Figures and pictures in all the Markdown of a document.
pub const FIGURES: usize = 2_000;
/// Characters of a cell's text.
pub const CELL_TEXT: usize = 60;
/// Characters of one letter of an alphabet, or of a separator.
pub const LETTER: usize = 16;
/// Sheets in a catalogue.
pub const CATALOGUE: usize = 1_000;
