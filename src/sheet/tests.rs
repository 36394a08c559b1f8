//! No key is passed over in silence.

use std::path::Path;

use super::*;
use crate::{
    Document,
    input::keys::{Key, PaperKeys},
    page::Page,
};

/// Values to try, since the first may happen to be the template's own.
fn values(key: &Key) -> Vec<&'static str> {
    match key.kind {
        Kind::Switch => vec!["true", "false"],
        Kind::Choice(choices) => choices.iter().map(|choice| choice.name).collect(),
        Kind::Count(..) | Kind::Cells => vec!["2", "4"],
        Kind::Line => vec![key.example, "hex", "none"],
        Kind::List => vec![key.example, "2,1", "top", "russian"],
        Kind::Color => vec!["red"],
        Kind::Tables(topic) => match topic.keys[0].name {
            "at" if key.name == "cells" => vec!["[{at='all',fill='red'}]"],
            "at" => vec!["[{at='1A > 1C'}]"],
            "heading" => vec!["[{text='Move.'}]"],
            "caption" => vec!["[{scale=0.5},{}]"],
            _ => vec!["[{}]"],
        },
        _ => vec![key.example],
    }
}

fn is_same(a: &Document, b: &Document) -> bool {
    let is_same_page = |(a, b): (&Page, &Page)| a.size == b.size && a.parts == b.parts;
    a.page_count() == b.page_count()
        && a.pages.iter().zip(&b.pages).all(is_same_page)
        && serde_json::json!(a.puzzles) == serde_json::json!(b.puzzles)
}

#[test]
fn every_key_on_every_template_changes_the_pages_or_is_told_of() {
    let picture = Sheet::from_toml("a.toml", "size = 1\npaper = 'fit'\ndpi = 20").unwrap();
    let picture = picture.layout().unwrap().png(0).unwrap();
    let font = include_bytes!("../../assets/fonts/unhinted/Bold.ttf");
    let load = |path: &Path| match path.extension().unwrap().to_str() {
        Some("ttf") => Ok(font.to_vec()),
        _ => Ok(picture.clone()),
    };
    let mut silent = Vec::new();
    for template in Template::all() {
        let mut sheet = Sheet::template(template.name())
            .unwrap()
            .set("lang", "en")
            .unwrap();
        if template.name().ends_with("puzzles") || template.name() == "address-practice" {
            sheet = sheet.set("puzzles", 1).unwrap();
        }
        let plain = sheet.layout().unwrap();
        assert!(plain.warnings().is_empty(), "{}", template.name());
        let (width, height) = plain.page_size();
        let as_it_lies = if width > height {
            PaperKeys::landscape
        } else {
            PaperKeys::portrait
        };
        let is_heard = |key: &Key, value: &str| {
            let changed = sheet.clone().set(key.name, value);
            match changed.and_then(|sheet| sheet.layout_with(load)) {
                Ok(made) => !made.warnings().is_empty() || !is_same(&made, &plain),
                Err(_) => true,
            }
        };
        // A key for one format is tried at the command line, which knows the format.
        for key in vocabulary().keys().filter(|key| key.format.is_none()) {
            if key.name != as_it_lies && !values(key).into_iter().any(|value| is_heard(key, value))
            {
                silent.push(format!("{} {}", template.name(), key.name));
            }
        }
    }
    assert!(silent.is_empty(), "{silent:#?}");
}

#[test]
fn a_key_of_the_top_level_is_idle_only_if_no_field_uses_it() {
    let idle = |fields: &str| {
        let toml = format!("size = 2\nhigh = 'even'\nfield = [{fields}]");
        let document = Sheet::from_toml("a.toml", toml).unwrap().layout().unwrap();
        Vec::from_iter(document.warnings().iter().map(Diagnostic::code))
    };
    assert!(idle("{shape = 'hexagon'}, {}").is_empty());
    assert_eq!(idle("{shape = 'hexagon'}"), ["idle-key-needs"]);
    assert_eq!(idle("{high = 'odd'}"), ["idle-key"]);
}
