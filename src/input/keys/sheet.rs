//! The keys of the top level, and of the tables that only it has.

use super::{List, Tables, keys, needs::*};
use crate::{
    book::{Backs, Press, View, page_setup::Arrange},
    geom::Color,
    limits::{self, LINE, PAPER, PARAGRAPH, SMALLEST_CELL},
    wording::Lang,
};

keys!(FileKeys in file_keys, Sheet {
    format: u64 = Count(1, u64::MAX), "1" .hidden();
    template: String = Line(LINE), "grid" .hidden().default("grid");
    headings: List = Pairs, "hex=A,name=4" .needs(&[TABLE]);
});

keys!(PaperKeys in paper_keys, Sheet {
    cell: f64 = Length(SMALLEST_CELL, PAPER), "25mm" .first().frees_page().rivals(&[Self::cell_side, Self::cell_corners]);
    cell_side: f64 = Length(SMALLEST_CELL, PAPER), "15mm" .main().frees_page().rivals(&[Self::cell, Self::cell_corners]);
    cell_corners: f64 = Length(SMALLEST_CELL, PAPER), "30mm" .main().frees_page().rivals(&[Self::cell, Self::cell_side]);
    paper: String = Paper, "a3" .first().frees_page().default("a4");
    landscape: bool = Switch, "true" .main().rivals(&[Self::portrait]);
    portrait: bool = Switch, "true" .main().rivals(&[Self::landscape]);
    margin: List = List, "10mm" .main();
    match_turned: bool = Switch, "true" .needs(&[OPEN_SIZE, BOARD_PAGE]);
    arrange: Arrange = Choice(Arrange::ALL), "row" .default("auto").needs(&[FIELDS]);
});

keys!(WordingKeys in wording_keys, Sheet {
    lang: Lang = Choice(Lang::LISTED), "en" .first();
    title: String = Line(LINE), "Island" .first();
    subtitle: String = Line(LINE), "Round two";
    name_line: String = Line(LINE), "Player";
    note: String = Lines(PARAGRAPH), "Red moves first.";
    credit: String = Line(LINE), "Public domain";
    key: String = Line(LINE), "auto" .names_cells().needs(&[BOARD_PAGE]);
    legend: bool = Switch, "true" .main().no_default().needs(&[BOARD_PAGE]);
    ruler: bool = Switch, "false" .default("true");
    qr: String = Line(LINE), "https://example.org/sea/";
    logo: String = File, "logo.png";
    font: String = File, "Font.ttf";
    font_bold: String = File, "Font-Bold.ttf";
    font_italic: String = File, "Font-Italic.ttf" .needs(&[MARKDOWN]);
});

keys!(PageKeys in page_keys, Sheet {
    rules: bool = Switch, "true" .first().needs(&[RULES_TO_PRINT]);
    pieces: bool = Switch, "true" .first().needs(&[PIECES]);
    tile: bool = Switch, "true" .main().frees_page();
    overlap: f64 = Length(0.0, PAPER), "15mm" .main().default("10mm").needs(&[TILE]);
    booklet: bool = Switch, "true" .first();
    pages: List = List, "1-2" .main();
    view: View = Choice(View::ALL), "players" .first().default("referee").needs(&[HIDDEN]).may_wait();
    mono: bool = Switch, "true" .first();
    hide_off_board: bool = Switch, "true" .needs(&[OFF_BOARD]);
    background: Color = Color, "none";
    dpi: u32 = Count(10, 2400), "600" .main().default("300").format("png");
    svg_text: bool = Switch, "true" .main().format("svg");
    field: Tables = Tables(FieldKeys::TOPIC), "" .frees_page();
    section: Tables = Tables(SectionKeys::TOPIC), "" .needs(&[RULES_PRINTED]).may_wait();
    part: Tables = Tables(PartKeys::TOPIC), "";
});

keys!(ClassKeys in class_keys, Sheet {
    sheets: usize = Count(1, limits::SHEETS), "24" .first().rivals(&[Self::copies]);
    copies: usize = Count(1, limits::PAGES), "2" .rivals(&[Self::sheets]).main();
    per_page: usize = Count(1, 8), "4" .first().frees_page();
    seed: u64 = Count(0, u64::MAX), "7" .first().strict().needs(&[CHANCE]);
    names: List = List, "Anna, Boris" .first().needs(&[PUPILS]);
    name_column: List = List, "2" .needs(&[PUPILS, CLASS_LIST]);
    answers: bool = Switch, "false" .no_default().needs(&[VARIANTS]);
});

keys!(BookKeys in book_keys, Sheet {
    author: String = Line(LINE), "A. V. Litvinenko";
    title_page: bool = Switch, "false" .default("true").needs(&[TITLE_PAGE]);
    contents: bool = Switch, "true" .needs(&[PARTS]);
    inside_margin: f64 = Length(0.0, PAPER), "18mm" .main();
    press: Press = Choice(Press::ALL), "ridero" .main();
});

keys!(ShopKeys in shop_keys, Sheet {
    bleed: f64 = Length(0.0, 25.0), "3mm";
    crop_marks: bool = Switch, "false" .default("true").needs(&[BLEED]);
    tiles: Tables = Tables(super::TileKeys::TOPIC), "";
    backs: Backs = Choice(Backs::ALL), "duplex" .default("fold").needs(&[BACKS]);
    back_offset: List = List, "1mm, -0.5mm" .needs(&[DUPLEX]);
});

keys!(FieldKeys in field_keys, Field {
    caption: String = Line(LINE), "My ships";
    scale: f64 = Number(0.05, 20.0), "0.75" .default("1");
});

keys!(SectionKeys in section_keys, Table {
    heading: String = Line(LINE), "Moving";
    text: String = Lines(PARAGRAPH), "A piece steps forward.";
    markdown: String = File, "rules.md";
    diagram: Tables = Tables(DiagramKeys::TOPIC), "";
});

keys!(DiagramKeys in diagram_keys, Diagram {
    caption: String = Line(LINE), "A step";
});

keys!(PartKeys in part_keys, Part {
    markdown: String = File, "chapter.md";
    file: String = File, "board.toml";
});
