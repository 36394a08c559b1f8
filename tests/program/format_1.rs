//! What users stored in format 1 opens whole. The files in `tests/fixtures/format-1` are never
//! edited.

use hexsheet::{Sheet, link};
use serde_json::{Value, json};

use crate::{
    drawn::Drawn,
    folder::{Folder, assert_has, text},
    publish::follow,
};

const FIXTURES: &str = "tests/fixtures/format-1";

#[test]
fn a_sheet_file_opens() {
    let folder = Folder::with(FIXTURES);
    assert_eq!(folder.report("sheet.toml")["warnings"], json!([]));
    let pdf = folder.made("sheet.toml");
    let [board, _, rules, _] = &Drawn::pdf_pages(&pdf)[..] else {
        panic!("two copies, the rules and the pieces")
    };
    assert_eq!(
        (
            board.size.0.round(),
            board.size.1.round(),
            board.cells(20.0).len()
        ),
        (300.0, 200.0, 9)
    );
    assert_has(
        &board.text(),
        &[
            "Остров",
            "Второй тур",
            "Игрок",
            "Карта",
            "клад",
            "Пещера",
            "0302",
            "Общее достояние",
        ],
    );
    assert_has(&rules.text(), &["Шагните на соседнюю соту.", "Шаг"]);

    let saved_again = Sheet::from_toml("sheet.toml", folder.read("sheet.toml"))
        .unwrap()
        .to_toml();
    assert!(
        Sheet::from_toml("again.toml", saved_again)
            .unwrap()
            .layout()
            .unwrap()
            .pdf()
            .unwrap()
            == pdf
    );
}

#[test]
fn a_catalogue_opens_and_gives_the_same_links() {
    let folder = Folder::with(FIXTURES);
    folder.ok("publish catalogue.toml -o site --base-url https://example.org");
    let links: Value = serde_json::from_slice(&folder.read("site/links.json")).unwrap();
    assert_eq!(
        json!([links[0]["long"], links[0]["short"], links[1]["short"]]),
        json!(["island.pdf", "jde9m/", "sea7/"])
    );
    // The first two are the FNV-1a hashes of `isle` and `island`, in base 31.
    for (short, words) in [
        ("jde9m/", "Остров"),
        ("a9t9f/", "Остров"),
        ("sea7/", "sea7/"),
        ("s7/", "Sea Battle"),
    ] {
        assert_has(&follow(&folder, short).text(), &[words]);
    }
    assert!(folder.read("site/isle.pdf") == folder.made("sheet.toml"));
}

#[test]
fn an_editor_link_opens_and_a_damaged_one_says_so() {
    let address = text(&Folder::with(FIXTURES).read("link.txt"));
    let document = Sheet::from_toml("link", link::decode(&address).unwrap())
        .unwrap()
        .layout()
        .unwrap();
    let field = document.fields()[0];
    assert_eq!(
        (document.title().as_str(), field.cells, field.across_flats),
        ("Шашки у Пети. Вариант 2", 46, 20.0)
    );

    for cut in 1..40 {
        assert_has(
            &link::decode(&address[..address.trim().len() - cut])
                .unwrap_err()
                .to_string(),
            &["damaged"],
        );
    }
    assert_has(
        &link::decode(&address.replace("#1.", "#2."))
            .unwrap_err()
            .to_string(),
        &["format 2", "newer"],
    );
    assert_has(
        &link::decode(&link::encode(&" ".repeat(3 << 20)))
            .unwrap_err()
            .to_string(),
        &["limit of 2 MB"],
    );
}

#[test]
fn every_flag_is_still_there() {
    assert_flags_are_known(&Folder::with(FIXTURES));
}

/// Each line of the folder's `flags.txt` is a command and its flags.
pub fn assert_flags_are_known(folder: &Folder) {
    for (command, flags) in text(&folder.read("flags.txt"))
        .lines()
        .filter_map(|line| line.split_once(' '))
    {
        let help = text(&folder.ok(&format!("{command} --help")).stdout);
        let known: Vec<&str> = help.split([' ', '[', '\n']).collect();
        flags
            .split(' ')
            .for_each(|flag| assert!(known.contains(&flag), "{command} {flag}"));
    }
}

/// Most of this is checked by compiling.
#[test]
fn every_public_function_is_still_there() -> Result<(), hexsheet::Diagnostic> {
    use hexsheet::{
        Diagnostic, Document, FieldSize, Lang, Template,
        hex::{Board, Cell, Orientation, Shape},
    };
    fn is_shared<
        T: Send + Sync + std::fmt::Debug + std::panic::UnwindSafe + std::panic::RefUnwindSafe,
    >(
        value: T,
    ) -> T {
        value
    }
    let templates: &'static [Template] = Template::all();
    for name in ["sea-battle", "checkers-1", "checkers-2", "grid"] {
        let template = templates.iter().find(|it| it.name() == name).unwrap();
        assert!(template.starter().contains(template.summary()));
    }
    let sheet: Sheet = is_shared(
        Sheet::from_toml("a.toml", b"size = 2")?
            .set("dpi", 10)?
            .set("labels", "inside")?,
    );
    let document: Document = is_shared(sheet.layout_with(|path| std::fs::read(path))?);
    let FieldSize {
        cells,
        across_flats,
        side,
        across_corners,
        ..
    } = document.fields()[0];
    assert!(
        cells == 4
            && side < across_flats
            && across_flats < across_corners
            && document.smallest_label().is_some()
    );
    assert_eq!(
        (
            document.title(),
            document.page_count(),
            document.page_size(),
            document.warnings().len()
        ),
        ("Hex board".into(), 1, (210.0, 297.0), 0)
    );
    assert!(
        [document.pdf()?, document.svg(0)?, document.png(0)?]
            .iter()
            .all(|bytes: &Vec<u8>| !bytes.is_empty())
    );
    let error: Diagnostic = is_shared(
        Sheet::from_toml("a.toml", "\nrows = 0")?
            .layout()
            .unwrap_err(),
    );
    assert_eq!((error.key(), error.line()), (Some("rows"), Some(2)));
    assert!(
        error.message(Lang::Ru) != error.message(Lang::En)
            && error.hints(Lang::En).count() < 3
            && Lang::Ru.code() == "ru"
    );
    let board = Board::new(Shape::rectangle(2, 2), Orientation::Flat).unwrap();
    assert!(
        board.contains(Cell::new(0, 0))
            && board.neighbours(board.cells()[0]).count() == 2
            && board.orientation() != Orientation::Pointy
    );
    assert_eq!(
        [Shape::hexagon(2), Shape::rhombus(2, 3), Shape::triangle(3)].map(|shape| Board::new(
            shape,
            Orientation::Flat
        )
        .unwrap()
        .cells()
        .len()),
        [7, 6, 6]
    );
    Ok(())
}
