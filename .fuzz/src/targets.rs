//! What must hold for any input. The tests run the same code on `.fuzz/inputs`.

use std::collections::BTreeMap;

use hexsheet::{Diagnostic, Document, Lang, Sheet, editor, link};

/// Each has an input in `.fuzz/inputs` whose name starts with its own.
pub const NAMES: [&str; 13] = [
    "length", "paper", "address", "map", "sheet", "choices", "mapper", "csv", "markdown",
    "counters", "names", "workbook", "link",
];

/// Panics if `bytes` show a fault.
pub fn run(target: &str, bytes: &[u8]) {
    assert!(NAMES.contains(&target), "there is no target `{target}`");
    let text = String::from_utf8_lossy(bytes);
    match target {
        "length" => keys(
            "size = 2",
            &[
                "cell",
                "line-width",
                "margin",
                "label-size",
                "outline-width",
            ],
            &text,
        ),
        "paper" => keys("size = 2", &["paper", "margin"], &text),
        "address" => keys(
            "size = 6",
            &[
                "holes",
                "letters",
                "numbering",
                "separator",
                "row-names",
                "row-start",
                "key",
            ],
            &text,
        ),
        "map" => keys(
            "labels = 'sides'\ncells = [{ char = 'x', mark = 'dark' }]",
            &["map"],
            &text,
        ),
        "sheet" => sheet(bytes),
        "choices" => sheet(choices(bytes).as_bytes()),
        "mapper" => map("map.txt", bytes),
        "csv" => map("key.csv", bytes),
        "markdown" => {
            including(
                "paper = 'a6'\ncontents = true\npart = [{ markdown = 'a' }]",
                bytes,
            );
            including(
                "size = 2\nrules = true\nsection = [{ markdown = 'a' }]",
                bytes,
            );
        }
        "counters" => including("tiles = [{ from = 'a' }]", bytes),
        "names" => class_list("class.csv", bytes),
        "workbook" => {
            map("key.xlsx", bytes);
            class_list("class.xlsx", bytes);
        }
        "link" => {
            assert_eq!(link::decode(&link::encode(&text)).unwrap(), text);
            link::decode(&text).map_or_else(|error| explain(&error), |toml| sheet(toml.as_bytes()));
        }
        _ => panic!("the target `{target}` has no check"),
    }
}

fn map(name: &str, bytes: &[u8]) {
    match Sheet::from_file(name, bytes).and_then(|sheet| sheet.layout()) {
        Ok(document) => draw(&document),
        Err(error) => explain(&error),
    }
}

/// A sheet whose file `a` has these `bytes`. Any other file is a small board.
fn including(toml: &str, bytes: &[u8]) {
    let load = |path: &std::path::Path| {
        Ok(if path.ends_with("a") {
            bytes
        } else {
            b"size = 2"
        }
        .to_vec())
    };
    let made = Sheet::from_toml("a.toml", toml).unwrap().layout_with(load);
    made.map_or_else(|error| explain(&error), |document| draw(&document));
}

/// No e-mail address and no phone number passes for a name.
fn class_list(name: &str, bytes: &[u8]) {
    let json = match editor::preview_table(name, bytes, "\"class\"", "", Lang::En) {
        Ok(json) => json,
        Err(error) => return explain(&error),
    };
    let (_, result) = json.split_once("\"result\":").unwrap();
    let (names, _) = result.split_once("\"count\":").unwrap();
    let has_long_number = names
        .as_bytes()
        .windows(3)
        .any(|run| run.iter().all(u8::is_ascii_digit));
    assert!(!names.contains('@') && !has_long_number, "{names}");
}

/// Gives each of `keys` one part of `text`; parts end at `|`.
fn keys(file: &str, keys: &[&str], text: &str) {
    let mut given = keys
        .iter()
        .zip(text.split('|'))
        .filter(|(_, value)| !value.is_empty());
    let sheet = given.try_fold(
        Sheet::from_toml("a.toml", file).unwrap(),
        |sheet, (key, value)| sheet.set(key, value),
    );
    sheet
        .and_then(|sheet| sheet.layout())
        .map_or_else(|error| explain(&error), |document| draw(&document));
}

/// A well-formed sheet file with one line for each two bytes, to reach combinations that random
/// text seldom spells.
fn choices(bytes: &[u8]) -> String {
    let keys: Vec<(&str, &str)> = include_str!("choices.txt")
        .lines()
        .filter_map(|line| line.split_once(' '))
        .collect();
    let line = |pair: &[u8]| {
        let (key, values) = keys[usize::from(pair[0]) % keys.len()];
        let values: Vec<&str> = values.split(" | ").collect();
        (
            key,
            format!("{key} = {}\n", values[usize::from(pair[1]) % values.len()]),
        )
    };
    bytes
        .chunks_exact(2)
        .take(20)
        .map(line)
        .collect::<BTreeMap<_, _>>()
        .into_values()
        .collect()
}

fn sheet(bytes: &[u8]) {
    let sheet = match Sheet::from_toml("a.toml", bytes) {
        Ok(sheet) => sheet,
        Err(error) => return explain(&error),
    };
    let edited = editor::set_key(
        &editor::decode_file("a.toml", bytes).unwrap(),
        "cell",
        Some("9"),
    )
    .unwrap();
    assert!(
        Sheet::from_toml("a.toml", edited)
            .unwrap()
            .to_toml()
            .contains("\ncell = 9\n")
    );
    let _ = editor::values(&sheet);
    match sheet.layout() {
        Ok(document) => {
            draw(&document);
            let saved = Sheet::from_toml("a.toml", sheet.to_toml())
                .unwrap()
                .layout()
                .unwrap();
            assert_eq!(
                (saved.fields(), saved.page_count()),
                (document.fields(), document.page_count())
            );
        }
        Err(error) => explain(&error),
    }
}

fn draw(document: &Document) {
    document.warnings().iter().for_each(explain);
    assert!(
        document
            .fields()
            .iter()
            .all(|field| field.cells > 0 && field.across_flats.is_normal())
    );
    // Large boards are slow to draw, and run no other code.
    if document
        .fields()
        .iter()
        .map(|field| field.cells)
        .sum::<usize>()
        * document.page_count()
        < 2000
    {
        assert!(document.pdf().unwrap().starts_with(b"%PDF"));
        let svg = String::from_utf8(document.svg(document.page_count() - 1).unwrap()).unwrap();
        assert!(
            !svg.contains(|c: char| c < ' ' && !"\t\n\r".contains(c)),
            "XML allows no control character"
        );
        assert!(
            !svg.contains(&i64::MAX.to_string()[..8]),
            "a length is infinite"
        );
    }
}

fn explain(diagnostic: &Diagnostic) {
    assert!(!diagnostic.to_string().is_empty() && !diagnostic.message(Lang::Ru).is_empty());
}
