//! Keeps the table of keys in `docs/format.md`, and `docs/sheet.schema.json`, equal to the declared keys.
//! `UPDATE_DOCS=1 cargo test --lib reference` rewrites them.

use super::{
    option::{Kind, Scope},
    options::{TOPICS, keys},
    tree::literal,
};
use crate::geom::show;

/// What a key takes, in a few English words.
fn takes(kind: Kind) -> String {
    match kind {
        Kind::Switch => "true or false".into(),
        Kind::Count(least, u64::MAX) => format!("{least} or more"),
        Kind::Count(least, most) => format!("{least} to {most}"),
        Kind::Cells => format!("1 to {}, or auto", crate::limits::SIDE),
        Kind::Length(least, most) => format!("{} to {} mm", show(least), show(most)),
        Kind::Number(least, most) => format!("{least} to {most}"),
        Kind::Choice(choices) => choices.iter().map(|[name, _]| *name).collect::<Vec<_>>().join(", "),
        Kind::Line(_) | Kind::Lines(_) => "text".into(),
        Kind::List => "list".into(),
        Kind::Color => "colour".into(),
        Kind::File => "file".into(),
        Kind::Paper => "paper".into(),
        Kind::Tables(_) => "tables".into(),
    }
}

/// A Markdown table for each topic.
fn markdown() -> String {
    let mut page = String::new();
    for topic in TOPICS {
        let title = topic.title[0];
        let title = if title.starts_with('[') { format!("`{title}`") } else { title.to_owned() };
        page += &format!("\n### {title}\n\n| key | takes | example | meaning |\n|---|---|---|---|\n");
        for key in topic.keys {
            let example = if key.example.is_empty() { String::new() } else { format!("`{}`", literal(key.example)) };
            page += &format!("| `{}` | {} | {example} | {}. |\n", key.name, takes(key.kind), key.help);
        }
    }
    page
}

fn expect(name: &str, new: impl Fn(&str) -> String) {
    let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("docs").join(name);
    let old = std::fs::read_to_string(&path).unwrap_or_default();
    if std::env::var_os("UPDATE_DOCS").is_some() {
        return std::fs::write(path, new(&old)).unwrap();
    }
    assert!(old == new(&old), "docs/{name} is out of date: run UPDATE_DOCS=1 cargo test --lib reference");
}

#[test]
fn the_docs_list_the_declared_keys() {
    const MARK: &str = "<!-- The rest is made from src/spec/options.rs. -->\n";
    expect("format.md", |old| format!("{}{MARK}{}", old.split_once(MARK).unwrap().0, markdown()));
    expect("sheet.schema.json", |_| format!("{:#}\n", super::schema::schema()));
}

#[test]
fn every_example_value_is_accepted() {
    for key in keys(Scope::Sheet).filter(|key| key.is_simple() && key.kind != Kind::File) {
        let template = match key.name {
            "fleet" | "seed" | "rules" => "sea-battle",
            "pieces" | "start-rows" | "crown-rows" | "crown-color" => "checkers-1",
            _ => "grid",
        };
        let sheet = crate::Sheet::template(template).unwrap().set(key.name, key.example).unwrap();
        assert!(sheet.layout().is_ok(), "{}: {}", key.name, sheet.layout().unwrap_err());
    }
}
