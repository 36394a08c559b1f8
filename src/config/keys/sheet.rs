//! The keys of the top level, and of the tables that only it has.

use super::{List, Tables, keys, requirements::*};
use crate::{
    content::{Backs, CutLines, Press, View, page_setup::Arrange},
    geom::{Color, PT},
    i18n::Lang,
    limits::{self, LINE, PAPER, PARAGRAPH, SMALLEST_CELL},
};

keys!(FileKeys in file_keys, Sheet {
    format: u64 = Count(1, u64::MAX), "1" .no_flag().of_document().not_in_recipe();
    template: String = Line(LINE), "grid" .no_flag().default("grid").of_document().not_in_recipe();
    headings: List = Pairs, "hex=A,name=4" .requires(&[TABLE]).affects_chapters().not_in_recipe().not_in_form();
});

keys!(PaperKeys in paper_keys, Sheet {
    cell: f64 = Length(SMALLEST_CELL, PAPER), "25mm" .first().frees_orientation().conflicts_with(&[Self::cell_side, Self::cell_corners])
        .form_top(7);
    cell_side: f64 = Length(SMALLEST_CELL, PAPER), "15mm" .main().frees_orientation().conflicts_with(&[Self::cell, Self::cell_corners])
        .form_if_given();
    cell_corners: f64 = Length(SMALLEST_CELL, PAPER), "30mm" .main().frees_orientation().conflicts_with(&[Self::cell, Self::cell_side])
        .form_if_given();
    paper: String = Paper, "a3" .first().frees_orientation().default("a4").affects_chapters().form_top(8);
    landscape: bool = Switch, "true" .main().conflicts_with(&[Self::portrait]).affects_chapters();
    portrait: bool = Switch, "true" .main().conflicts_with(&[Self::landscape]).affects_chapters().not_in_form();
    margin: List = List, "10mm" .main().affects_chapters();
    match_turned: bool = Switch, "true" .requires(&[OPEN_SIZE, BOARD_PAGE]);
    arrange: Arrange = Choice(Arrange::CHOICES), "row" .default("auto").requires(&[FIELDS]);
});

keys!(WordingKeys in wording_keys, Sheet {
    lang: Lang = Choice(Lang::CHOICES), "en" .first().affects_chapters().form_top(11);
    title: String = Line(LINE), "Island" .first().of_document().form_top(1);
    subtitle: String = Line(LINE), "Round two" .of_document();
    name_line: String = Line(LINE), "Player";
    note: String = Lines(PARAGRAPH), "Red moves first." .of_document();
    credit: String = Line(LINE), "Public domain" .of_document();
    key: String = Line(LINE), "auto" .names_cells().requires(&[BOARD_PAGE]);
    legend: bool = Switch, "true" .main().no_default().requires(&[BOARD_PAGE]);
    ruler: bool = Switch, "false" .default("true");
    qr: String = Line(LINE), "https://example.org/sea/" .of_document();
    logo: String = File, "logo.png" .of_document();
    font: String = File, "Font.ttf" .affects_chapters();
    font_bold: String = File, "Font-Bold.ttf" .affects_chapters();
    font_italic: String = File, "Font-Italic.ttf" .requires(&[MARKDOWN]).affects_chapters();
    body_size: f64 = Length(6.0 * PT, 36.0 * PT), "14pt" .requires(&[RUNNING_TEXT]).affects_chapters();
});

keys!(PageKeys in page_keys, Sheet {
    rules: bool = Switch, "true" .first().requires(&[RULES_TO_PRINT]).form_top(12);
    pieces: bool = Switch, "true" .first().requires(&[PIECES]).form_top(13);
    tile: bool = Switch, "true" .main().frees_orientation();
    overlap: f64 = Length(0.0, PAPER), "15mm" .main().default("10mm").requires(&[TILE]);
    booklet: bool = Switch, "true" .first().same_in_all_parts();
    pages: List = List, "1-2" .main().of_document().same_in_all_parts().not_in_recipe();
    view: View = Choice(View::CHOICES), "players" .first().default("referee").requires(&[HIDDEN]).quiet_in_file()
        .affects_chapters().not_in_recipe();
    mono: bool = Switch, "true" .first().affects_chapters();
    hide_off_board: bool = Switch, "true" .requires(&[OFF_BOARD]).not_in_form();
    background: Color = Color, "none" .same_in_all_parts();
    dpi: u32 = Count(10, 2400), "600" .main().default("300").format("png").of_document().same_in_all_parts()
        .not_in_recipe();
    svg_text: bool = Switch, "true" .main().format("svg").of_document().same_in_all_parts().not_in_recipe();
    field: Tables = Tables(FieldKeys::TOPIC), "" .frees_orientation();
    section: Tables = Tables(SectionKeys::TOPIC), "" .requires(&[RULES_PRINTED]).quiet_in_file();
    part: Tables = Tables(PartKeys::TOPIC), "" .of_document();
});

keys!(ClassKeys in class_keys, Sheet {
    sheets: usize = Count(1, limits::SHEETS), "24" .first().conflicts_with(&[Self::copies]).not_in_recipe().form_top(9);
    copies: usize = Count(1, limits::PAGES), "2" .conflicts_with(&[Self::sheets]).main().not_in_recipe().form_if_given();
    per_page: usize = Count(1, 8), "4" .first().frees_orientation().form_top(10);
    seed: u64 = Count(0, u64::MAX), "7" .first().strict().requires(&[CHANCE]).form_top(15);
    names: List = List, "Anna, Boris" .first().requires(&[PUPILS]).not_in_recipe();
    name_column: List = List, "2" .requires(&[PUPILS, CLASS_LIST]).not_in_recipe().not_in_form();
    answers: bool = Switch, "false" .no_default().requires(&[VARIANTS]);
});

keys!(BookKeys in book_keys, Sheet {
    author: String = Line(LINE), "A. V. Litvinenko" .of_document().same_in_all_parts();
    title_page: bool = Switch, "false" .default("true").requires(&[TITLE_PAGE]).of_document();
    contents: bool = Switch, "true" .requires(&[PARTS]).of_document().same_in_all_parts();
    imprint: String = File, "imprint.md" .requires(&[PARTS]).of_document();
    catalogue: String = File, "catalogue.toml" .requires(&[MARKDOWN]).quiet_in_file().affects_chapters().not_in_form();
    inside_margin: f64 = Length(0.0, PAPER), "18mm" .main().same_in_all_parts();
    press: Press = Choice(Press::CHOICES), "ridero" .main().same_in_all_parts();
});

keys!(ShopKeys in shop_keys, Sheet {
    bleed: f64 = Length(0.0, 25.0), "3mm" .affects_chapters();
    crop_marks: bool = Switch, "false" .default("true").requires(&[CUTS]).affects_chapters();
    tiles: Tables = Tables(super::TileKeys::TOPIC), "";
    cut_lines: CutLines = Choice(CutLines::CHOICES), "marks" .requires(&[TILES_TO_CUT]);
    backs: Backs = Choice(Backs::CHOICES), "duplex" .default("fold").requires(&[BACKS]);
    back_offset: List = List, "1mm, -0.5mm" .requires(&[DUPLEX]);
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
