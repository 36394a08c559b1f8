//! What users stored in format 1 opens whole. The files in `tests/fixtures/format-1` are never edited.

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
    let [board, _, rules, _] = &Drawn::pdf_pages(&pdf)[..] else { panic!("two copies, the rules and the pieces") };
    assert_eq!((board.size.0.round(), board.size.1.round(), board.cells(20.0).len()), (300.0, 200.0, 9));
    assert_has(&board.text(), &["Остров", "Второй тур", "Игрок", "Карта", "клад", "Пещера", "0302", "Общее достояние"]);
    assert_has(&rules.text(), &["Шагните на соседнюю соту.", "Шаг"]);

    let saved_again = Sheet::from_toml("sheet.toml", folder.read("sheet.toml")).unwrap().to_toml();
    assert!(Sheet::from_toml("again.toml", saved_again).unwrap().layout().unwrap().pdf().unwrap() == pdf);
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
    for (short, words) in [("jde9m/", "Остров"), ("a9t9f/", "Остров"), ("sea7/", "sea7/"), ("s7/", "Sea Battle")]
    {
        assert_has(&follow(&folder, short).text(), &[words]);
    }
    assert!(folder.read("site/isle.pdf") == folder.made("sheet.toml"));
}

#[test]
fn an_editor_link_opens_and_a_damaged_one_says_so() {
    let address = text(&Folder::with(FIXTURES).read("link.txt"));
    let document = Sheet::from_toml("link", link::decode(&address).unwrap()).unwrap().layout().unwrap();
    let field = document.fields()[0];
    assert_eq!((document.title().as_str(), field.cells, field.across_flats), ("Шашки у Пети. Вариант 2", 46, 20.0));

    for cut in 1..40 {
        assert_has(&link::decode(&address[..address.trim().len() - cut]).unwrap_err().to_string(), &["damaged"]);
    }
    assert_has(&link::decode(&address.replace("#1.", "#2.")).unwrap_err().to_string(), &["format 2", "newer"]);
    assert_has(&link::decode(&link::encode(&" ".repeat(3 << 20))).unwrap_err().to_string(), &["limit of 2 MB"]);
}
