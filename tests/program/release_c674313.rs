//! What release c674313 offered keeps working. That release wrote or read every file in
//! `tests/fixtures/c674313`, and they are never edited.

use hexsheet::{
    Diagnostic, Document, Format, Lang, Severity, Sheet, Template,
    hex::{Board, Cell, Orientation, Shape},
    link,
};
use serde_json::{Value, json};

use crate::folder::{Folder, text};

const FIXTURES: &str = "tests/fixtures/c674313";

#[test]
fn every_flag_is_still_there() {
    crate::format_1::assert_flags_are_known(&Folder::with(FIXTURES));
}

#[test]
fn files_and_seeds_give_the_same_boards_and_puzzles() {
    let folder = Folder::with(FIXTURES);
    for line in text(&folder.read("reports.jsonl")).lines() {
        let mut kept: Value = serde_json::from_str(line).unwrap();
        if kept["check"] == "tiles.toml" {
            // That release grew a page of bleeding tiles past its A4 paper, which was wrong.
            kept["report"]["paper"] = json!({"name": "A4", "width_mm": 210.0, "height_mm": 297.0});
        }
        if kept["check"] == "valley.csv" || kept["check"] == "sunk.toml" {
            // That release printed the line above a key's headings, which may be private, and gave
            // a cropped figure no title of its own.
            kept["report"].as_object_mut().unwrap().remove("title");
        }
        let arguments = kept["check"].as_str().unwrap();
        let report = folder.report(arguments);
        for (fact, value) in kept["report"].as_object().unwrap() {
            assert_eq!(&report[fact], value, "{arguments}: {fact}");
        }
        let puzzles = report["puzzles"].as_array().into_iter().flatten();
        let solutions = Vec::from_iter(puzzles.map(|puzzle| &puzzle["solution"]));
        assert_eq!(json!(solutions), kept["solutions"], "{arguments}");
    }
}

#[test]
fn a_site_is_published_over_with_the_same_links() {
    let folder = Folder::with(FIXTURES);
    std::fs::create_dir(folder.path("site")).unwrap();
    folder.write("site/hexsheet-site.json", folder.read("hexsheet-site.json"));
    folder.ok("publish catalogue.toml -o site --base-url https://example.org");
    assert_eq!(
        text(&folder.read("site/links.json")),
        text(&folder.read("links.json"))
    );
}

#[test]
fn a_sheet_makers_link_opens() {
    let folder = Folder::with(FIXTURES);
    let linked = link::decode(&text(&folder.read("link.txt"))).unwrap();
    let document = Sheet::from_toml("link", linked).unwrap().layout().unwrap();
    assert!(document.pdf().unwrap() == folder.made("crawl.toml"));
}

#[test]
fn a_fault_keeps_its_code_and_its_key() {
    let cases = [
        ("size = 30\ncell = 25", "board-does-not-fit", "cell"),
        ("margin = 200", "no-room-in-margins", "margin"),
        ("size = 2\npages = 3", "page-past-end", "pages"),
        ("size = 2\npieces = true", "no-pieces", "pieces"),
        ("size = 2\nseed = 1", "idle-key-needs", "seed"),
        ("size = 2\noverlap = 5", "idle-key-needs", "overlap"),
        ("size = 2\ntile = true", "idle-tile", "tile"),
        ("size = 2\ntitle = '龍'", "missing-character", "title"),
        ("size = 2\nline-width = 0.05", "thin-lines", "line-width"),
        (
            "size = 2\nfill = 'gray'\nline-color = 'gray'",
            "faint-lines",
            "line-color",
        ),
        ("size = 150\nlabels = 'left'", "small-labels", "size"),
        (
            "size = 30\ncell = 25\ntile = true\noverlap = 250",
            "overlap-too-large",
            "overlap",
        ),
        ("template = 'sea-battle'\npaper = 'a6'", "left-out", "paper"),
        (
            "template = 'address-practice'\ncell = 40",
            "cards-too-small",
            "cell",
        ),
    ];
    for (toml, code, key) in cases {
        let told = match Sheet::from_toml("a.toml", toml).unwrap().layout() {
            Ok(document) => document.warnings()[0].clone(),
            Err(error) => error,
        };
        assert_eq!((told.code(), told.key()), (code, Some(key)), "{toml}");
    }
}

/// Those that c893c67 had too are in `format_1.rs`. Most of this is checked by compiling.
#[test]
fn every_public_function_is_still_there() -> Result<(), Diagnostic> {
    assert_ne!(
        Template::all()[0].summary_in(Lang::Ru),
        Template::all()[0].summary()
    );
    assert_eq!(Lang::from_code("ru"), Some(Lang::Ru));

    let ends = [Cell::new(0, 0), Cell::new(0, 4)];
    let line: Vec<Cell> = Orientation::Flat.line(ends[0], ends[1]);
    let board = Board::of_cells(line.clone(), Orientation::Flat).unwrap();
    assert_eq!(
        (
            board.line(ends[0], ends[1]),
            board.distance(ends[0], ends[1])
        ),
        (line, 2)
    );
    assert_eq!(Orientation::Flat.distance(ends[0], ends[1]), 2);
    assert_ne!(
        Some(&board),
        Board::new(Shape::hexagon(2), Orientation::Flat).as_ref()
    );

    let sheet = Sheet::from_file("a.toml", "format = 1")?
        .set_board(&board)?
        .set_text("title", "[1]")?
        .set_list("labels", ["left"])?
        .set_millimetres("cell", 20.0)?
        .set_count("copies", 2)?
        .set_switch("ruler", false)?;
    let document: Document =
        Sheet::from_toml("a.toml", link::decode(&link::encode(&sheet.to_toml()))?)?.layout()?;
    assert_eq!(document.board(0), Some(&board));
    assert_eq!(document.size_of_page(1), Some(document.page_size()));
    assert_eq!(document.address(0, ends[0]).as_deref(), Some("1A"));
    assert_eq!(document.cell(0, "1A"), Some(ends[0]));
    assert_eq!(document.cell_at(0, 0.0, 0.0), None::<(usize, Cell)>);

    assert_eq!(
        Format::from_extension(Format::Svg.extension()).map(Format::media_type),
        Some("image/svg+xml")
    );
    let error = document.write(Format::Svg, 2, Vec::new()).unwrap_err();
    assert_eq!(
        (error.code(), error.severity()),
        ("no-such-page", Severity::Error)
    );
    assert_ne!(error.to_string_in(Lang::Ru), error.to_string());
    assert_ne!(Severity::Warning, Severity::Error);
    Ok(())
}
