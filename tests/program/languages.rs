//! An address means one cell, in every language and edition.

use hexsheet::Sheet;

use crate::folder::{Folder, assert_has, project, tree};

/// Every way to name cells, in the letters of rows 1, 2, 3, 5 and 8. With no labels and no ruler,
/// the page is the same in any language.
fn drawing([a, b, c, e, h]: [&str; 5]) -> String {
    format!(
        "size = 9\nnumbering = 'rows'\nlabels = 'none'\nruler = false\nlegend = false\ndpi = 20\n\
         holes = '9{h}'\narrows = '1{a} > 3{c}'\naround = '{e}7'\nexplored = '1{a}..8{h}'\n\
         cells = [{{ at = '2{b}, 5{e} ring 2', mark = 'star' }}, {{ at = 'all', fill = 'wheat' }}]\n\
         edge = [{{ at = '2{b}:n, 4{c}:bottom-left, 1{a} | 1{b}' }}]\nship = [{{ at = '7{a} > 7{b}' }}]\n"
    )
}

const LATIN: [&str; 5] = ["A", "B", "C", "E", "H"];
const RUSSIAN: [&str; 5] = ["А", "Б", "В", "Д", "Ж"];

#[test]
fn a_language_changes_labels_and_never_places() {
    let folder = Folder::new();
    folder.write("en.toml", drawing(LATIN));
    folder.write("ru.toml", format!("lang = 'ru'\n{}", drawing(RUSSIAN)));
    // This one can be read only in the language that it is made in.
    folder.write("bare.toml", drawing(RUSSIAN));
    let page = |line: &str| folder.made(&format!("{line} --format png"));
    let expected = page("en.toml");
    for line in [
        "en.toml --lang ru",
        "en.toml --letters russian-short",
        "en.toml --lang ru --letters latin",
        "en.toml --lang ru --holes 9Ж",
        "ru.toml",
        "ru.toml --lang en",
        "bare.toml --lang ru",
    ] {
        assert!(page(line) == expected, "{line}");
    }

    let edition = Sheet::from_toml("a", drawing(LATIN))
        .unwrap()
        .set("lang", "ru");
    let saved = Sheet::from_toml("b", edition.unwrap().to_toml()).unwrap();
    assert!(saved.layout().unwrap().png(0).unwrap() == expected);

    folder.write(
        "c.toml",
        "[[sheet]]\nfile = 'en.toml'\nview = 'referee'\nlanguages = 'en, ru'",
    );
    folder.ok("publish c.toml -o site");
    assert!(folder.read("site/sheets/en/en-ru-a4.png") == expected);
}

#[test]
fn parts_and_figures_keep_their_places_too() {
    let folder = Folder::new();
    folder.write("en.toml", format!("lang = 'en'\n{}", drawing(LATIN)));
    folder.write("latin.toml", drawing(LATIN));
    folder.write("russian.toml", drawing(RUSSIAN));
    for kind in ["file = 'FILE.toml'", "markdown = 'FILE.md'"] {
        let page = |top: &str, file: &str, below: &str, flags: &str| {
            folder.write(&format!("{file}.md"), format!("![]({file}.toml)"));
            let part = kind.replace("FILE", file);
            folder.write(
                "book.toml",
                format!("dpi = 20\n{top}\n[[part]]\n{part}\n{below}"),
            );
            folder.made(&format!("book.toml --format png {flags}"))
        };
        let expected = page("", "latin", "", "");
        for (top, file, below, flags) in [
            ("", "latin", "", "--lang ru"),
            ("lang = 'ru'", "russian", "", ""),
            ("lang = 'ru'", "russian", "", "--lang en"),
            ("lang = 'ru'", "en", "", ""),
            ("", "en", "lang = 'ru'", ""),
        ] {
            assert!(
                page(top, file, below, flags) == expected,
                "{kind}: {top} {file} {below} {flags}"
            );
        }
    }
}

#[test]
fn an_error_says_that_it_shows_the_pages_letters() {
    let folder = Folder::new();
    folder.write("a.toml", "template = 'sea-battle'\nholes = '9E'");
    assert_has(
        &folder.refused("make a.toml --lang en"),
        &["`9F`", "give it that `lang`"],
    );
}

#[test]
fn every_example_works_in_both_languages() {
    let folder = Folder::with("examples");
    let sheets = tree(&project("examples")).into_keys();
    // The book reads its own figures.
    let is_sheet = |it: &String| it.ends_with(".toml") && !it.ends_with("catalogue.toml");
    for name in sheets.filter(|it| is_sheet(it) && !it.starts_with("book/figures")) {
        let puzzles = if name.starts_with("book") {
            "--level starter"
        } else {
            ""
        };
        let cells = ["en", "ru"]
            .map(|lang| folder.report(&format!("{name} {puzzles} --lang {lang}"))["cells"].clone());
        assert_eq!(cells[0], cells[1], "{name}");
    }
}
