//! Keeps the table of keys in `docs/format.md`, and `docs/sheet.schema.json`, equal to the declared
//! keys. `UPDATE_DOCS=1 cargo test --lib reference` rewrites them.

use crate::{
    config::{keys::Kind, tree::literal},
    geom::show,
    registry::vocabulary,
};

/// What a key takes, in a few English words.
fn takes(kind: Kind) -> String {
    match kind {
        Kind::Switch => "true or false".into(),
        Kind::Count(min, u64::MAX) => format!("{min} or more"),
        Kind::Count(min, max) => format!("{min} to {max}"),
        Kind::Cells => format!("1 to {}, or auto", crate::limits::SIDE),
        Kind::Length(min, max) => format!("{} to {} mm", show(min), show(max)),
        Kind::Number(min, max) => format!("{min} to {max}"),
        Kind::Choice(choices) => choices
            .iter()
            .map(|choice| choice.name)
            .collect::<Vec<_>>()
            .join(", "),
        Kind::Line(_) | Kind::Lines(_) => "text".into(),
        Kind::List => "list".into(),
        Kind::Pairs => "table".into(),
        Kind::Color => "colour".into(),
        Kind::File => "file".into(),
        Kind::Paper => "paper".into(),
        Kind::Tables(_) => "tables".into(),
    }
}

/// A Markdown table for each topic.
fn markdown() -> String {
    let mut page = String::new();
    for topic in vocabulary()
        .topics()
        .chain(vocabulary().tables().into_iter().map(|(_, topic)| topic))
    {
        let title = topic.title.en;
        let title = if title.starts_with('[') {
            format!("`{title}`")
        } else {
            title.to_owned()
        };
        page += &format!(
            "\n### {title}\n\n| key | takes | default | example | meaning |\n|---|---|---|---|---|\n"
        );
        for key in topic.keys {
            let example = if key.example.is_empty() {
                String::new()
            } else {
                format!("`{}`", literal(key.example))
            };
            page += &format!(
                "| `{}` | {} | {} | {example} | {}. |\n",
                key.name,
                takes(key.kind),
                key.default.unwrap_or_default(),
                key.help.en
            );
        }
    }
    page
}

pub fn expect(name: &str, new: impl Fn(&str) -> String) {
    let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(name);
    let old = std::fs::read_to_string(&path).unwrap_or_default();
    if std::env::var_os("UPDATE_DOCS").is_some() {
        return std::fs::write(path, new(&old)).unwrap();
    }
    assert!(
        old == new(&old),
        "{name} is out of date: run UPDATE_DOCS=1 cargo test --lib"
    );
}

#[cfg(feature = "cli")]
#[test]
fn the_docs_list_the_declared_keys() {
    const MARK: &str = "<!-- The rest is made from the declared keys. -->\n";
    expect("docs/format.md", |old| {
        format!("{}{MARK}{}", old.split_once(MARK).unwrap().0, markdown())
    });
    expect("docs/sheet.schema.json", |_| {
        format!("{:#}\n", crate::config::keys::schema::schema(vocabulary()))
    });
}

#[test]
fn every_example_value_is_accepted() {
    for key in vocabulary()
        .keys()
        .filter(|key| key.is_simple() && !matches!(key.kind, Kind::File))
    {
        let (template, more) = match key.name {
            "fleet" | "seed" | "rules" => ("sea-battle", ("size", "10")),
            "pieces" | "light" | "dark" | "light-kings" | "dark-kings" => {
                ("checkers-1", ("lang", "en"))
            }
            "moves" => ("checkers-1", ("letters", "latin")),
            "pages" => ("grid", ("copies", "2")),
            _ => ("grid", ("lang", "en")),
        };
        let sheet = crate::Sheet::template(template)
            .unwrap()
            .set(more.0, more.1)
            .unwrap()
            .set(
                "light",
                if key.name == "moves" {
                    key.example
                } else {
                    "1A"
                },
            )
            .unwrap()
            .set(key.name, key.example)
            .unwrap();
        assert!(
            sheet.layout().is_ok(),
            "{}: {}",
            key.name,
            sheet.layout().unwrap_err()
        );
    }
}
