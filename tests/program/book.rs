//! The book's sheets, read back from the finished files.

use std::collections::BTreeSet;

use crate::{
    drawn::{Drawn, Point, Word, distance},
    folder::{BOOK, Folder, assert_has, project, text, tree},
};

/// A cell's address as a player reads it: the nearest word straight below, then the nearest level
/// with it on the left.
fn address(page: &Drawn, cells: &[Point], flats: f64, cell: Point) -> String {
    let left = cells.iter().map(|it| it.0).fold(f64::MAX, f64::min) - flats / 2.0;
    let bottom = cells.iter().map(|it| it.1).fold(0.0, f64::max) + flats / 2.0;
    let middle = |word: &Word| {
        (
            word.at.0 + 0.27 * word.size * word.text.chars().count() as f64,
            word.at.1 - 0.35 * word.size,
        )
    };
    let nearest = |is_in_line: &dyn Fn(Point) -> bool| {
        let words = page.words.iter().filter(|word| is_in_line(middle(word)));
        let word = words
            .min_by(|a, b| distance(middle(a), cell).total_cmp(&distance(middle(b), cell)))
            .unwrap();
        assert!(
            word.size >= 9.0 * 25.4 / 72.0,
            "`{}` is under 9 pt",
            word.text
        );
        word.text.clone()
    };
    nearest(&|at| at.1 > bottom && (at.0 - cell.0).abs() < 0.5)
        + &nearest(&|at| at.0 < left && (at.1 - cell.1).abs() < 0.5)
}

#[test]
fn the_books_example_reads_back_from_the_pdf_and_the_svg() {
    let folder = Folder::new();
    let fields = folder.report("sea-battle")["fields"]
        .as_array()
        .unwrap()
        .clone();
    let pages = [
        Drawn::pdf(&folder.made("sea-battle")),
        Drawn::svg(&folder.made("sea-battle --format svg")),
        Drawn::svg(&folder.made("sea-battle --format svg --svg-text")),
    ];
    for page in &pages {
        assert!(distance(page.size, (297.0, 210.0)) < 0.01);
        for (field, least) in fields.iter().zip([15.0, 11.0]) {
            let flats = field["cell_mm"]["across_flats"].as_f64().unwrap();
            let cells = page.cells(flats);
            assert!(flats >= least && cells.len() == 100);
            assert_eq!(
                page.lines_of(flats / 3.0_f64.sqrt()).len(),
                261 + 78,
                "each edge is stroked once"
            );
            let named: Vec<(String, Point)> = cells
                .iter()
                .map(|&it| (address(page, &cells, flats, it), it))
                .collect();
            let find = |wanted: &str| {
                named
                    .iter()
                    .find(|(name, _)| name == wanted)
                    .map(|(_, cell)| *cell)
            };
            let around = named
                .iter()
                .filter(|(_, cell)| (distance(*cell, find("9Д").unwrap()) - flats).abs() < 0.01);
            assert_eq!(
                around
                    .map(|(name, _)| name.as_str())
                    .collect::<BTreeSet<_>>(),
                BTreeSet::from(["9В", "9Ё", "8Г", "8Е", "10Г", "10Е"])
            );
            assert!(
                find("1В").is_some()
                    && find("10Т").is_some()
                    && find("1Б").is_none()
                    && find("2А").is_none()
            );
        }
    }
}

#[test]
fn the_committed_output_is_what_the_generator_writes() {
    let folder = Folder::new();
    let said = text(&folder.ok("book --kits").stderr);
    let made = tree(&folder.path("output"));
    let committed = tree(&project("output"));
    assert_eq!(
        made.keys().collect::<Vec<_>>(),
        committed.keys().collect::<Vec<_>>()
    );
    for (name, bytes) in &made {
        assert!(
            *bytes == committed[name],
            "output/{name} is stale: run `cargo run --release -- book --kits` and look"
        );
        assert_has(&said, &[name]);
    }
}

#[test]
fn book_writes_three_sheets_in_three_formats() {
    let folder = Folder::new();
    folder.ok("book --dpi 20 -o new/folder");
    let mut expected = BOOK
        .map(|name| ["pdf", "png", "svg"].map(|end| format!("new/folder/{name}.{end}")))
        .concat();
    expected.sort();
    assert_eq!(folder.names(), expected);
    folder.ok("book --lang en --format pdf -o en");
    assert_eq!(tree(&folder.path("en")).len(), 3);
    let words = Drawn::pdf(&folder.read("en/sea-battle.pdf")).text();
    assert_has(
        &words,
        &[
            "Sea Battle",
            "A B C D E F G H I J K L M N O P Q R S T",
            "Litvinenko",
            "50 mm",
        ],
    );
}

#[test]
fn a_pdf_is_small_titled_and_not_to_be_scaled() {
    for (name, title) in BOOK
        .into_iter()
        .zip(["Морской бой", "Вариант 1", "Вариант 2"])
    {
        let bytes = Folder::new().made(name);
        assert!(bytes.len() < 40_000);
        assert_has(
            &text(&bytes),
            &["/PrintScaling/None", "/Lang(ru)", "/FontFile2", "+PTSans"],
        );
        assert!(!text(&bytes).contains("/Image"));
        let document = lopdf::Document::load_mem(&bytes).unwrap();
        let info = document
            .trailer
            .get_deref(b"Info", &document)
            .unwrap()
            .as_dict()
            .unwrap();
        assert_has(
            &lopdf::decode_text_string(info.get(b"Title").unwrap()).unwrap(),
            &[title],
        );
        let page = Drawn::pdf(&bytes);
        assert_has(&page.text(), &[title, "Литвиненко", "50 мм"]);
        assert_eq!(page.lines_of(50.0).len(), 1);
    }
}

#[test]
fn an_svg_has_named_groups_and_needs_no_font() {
    let source = text(&Folder::new().made("sea-battle --format svg"));
    let document = roxmltree::Document::parse(&source).unwrap();
    let groups: Vec<&str> = document
        .descendants()
        .filter_map(|it| it.attribute("id"))
        .collect();
    assert_has(
        &groups.join(" "),
        &[
            "title",
            "field-1-lines",
            "field-2-labels",
            "fleet",
            "key",
            "credit",
            "ruler",
        ],
    );
    assert_eq!(groups.iter().collect::<BTreeSet<_>>().len(), groups.len());
    assert!(
        document
            .descendants()
            .all(|it| !it.has_tag_name("text") && !it.has_tag_name("rect"))
    );
}

#[test]
fn a_kit_has_the_board_the_rules_and_what_else_it_takes() {
    let pages = |name: &str| -> Vec<String> {
        Drawn::pdf_pages(&std::fs::read(project(&format!("output/{name}.pdf"))).unwrap())
            .iter()
            .map(Drawn::text)
            .collect()
    };
    let [first, second, rules] = &pages("sea-battle-kit-ru")[..] else {
        panic!("two sheets and the rules")
    };
    assert_eq!(first, second);
    assert_has(
        rules,
        &[
            "Правила",
            "9В",
            "9Ё",
            "8Г",
            "8Е",
            "10Г",
            "10Е",
            "не из книги",
            "Литвиненко",
        ],
    );
    let [_, rules, pieces] = &pages("checkers-2-kit-en")[..] else {
        panic!("a board, the rules and pieces")
    };
    assert_has(rules, &["Variant 2", "Huffing", "not from the book"]);
    assert_has(pieces, &["Pieces to cut out", "Litvinenko"]);
}
