mod accounting;
mod key;
mod text_mapper;

use super::read;
use crate::{Diagnostic, Document, Lang, Sheet};

fn toml(name: &str, text: impl AsRef<[u8]>) -> String {
    match read(name, text.as_ref(), &Default::default()) {
        Ok(imported) => imported.unwrap().toml,
        Err(error) => panic!("{error}"),
    }
}

fn refusal(name: &str, text: &str) -> Diagnostic {
    let Err(error) = read(name, text.as_bytes(), &Default::default()) else {
        panic!("this was read:\n{text}");
    };
    error
}

fn error(name: &str, text: &str) -> String {
    refusal(name, text).message(Lang::En).to_owned()
}

/// The error's code, and the line that it points at.
fn refused(name: &str, text: &str) -> (&'static str, usize) {
    let error = refusal(name, text);
    (error.code(), error.line().unwrap())
}

fn made(name: &str, text: &str) -> Document {
    Sheet::from_file(name, text).unwrap().layout().unwrap()
}

/// Each warning's code, and the line that it points at.
fn warnings(name: &str, text: &str) -> Vec<(&'static str, Option<usize>)> {
    let told = |warning: &Diagnostic| (warning.code(), warning.line());
    made(name, text).warnings().iter().map(told).collect()
}

/// Every line of words on the pages.
fn printed(document: &Document) -> Vec<String> {
    let items = document.pages.iter().flat_map(|page| page.items());
    items
        .filter_map(|item| Some(item.as_text()?.text()))
        .collect()
}

#[test]
fn other_programs_maps_are_named() {
    assert!(error("world.wxx", "\u{1f}\u{8b}").contains("Worldographer"));
    assert!(error("world.tmx", "<?xml version=\"1.0\"?>").contains("Tiled"));
    assert!(error("world.json", "[{\"hex\": 101}]").contains("JSON"));
    assert!(error("stdin", "{\"hexes\": []}").contains("JSON"));
}

#[test]
fn a_sheet_file_under_another_name_is_still_one() {
    assert!(
        read("sheet.txt", b"rows = 3", &Default::default())
            .unwrap()
            .is_none()
    );
}
