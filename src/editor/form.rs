//! The sheet maker's form, from the declared keys.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::{
    Diagnostic, Document, Lang, Sheet,
    book::page_setup::PAPERS,
    diagnostic::Rank,
    games::vocabulary,
    input::{
        keys::{Key, Kind, Shown, WordingKeys},
        tree::Entry,
    },
};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Control {
    key: &'static str,
    #[cfg_attr(
        test,
        ts(
            type = r#""switch" | "choice" | "paper" | "count" | "length" | "line" | "lines" | "file" | "color" | "value""#
        )
    )]
    kind: &'static str,
    label: &'static str,
    help: &'static str,
    example: &'static str,
    /// Each a value, and what it is called.
    choices: Vec<(&'static str, &'static str)>,
    /// Shown before "more".
    first: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Topic {
    title: &'static str,
    controls: Vec<Control>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct KeyState {
    value: String,
    /// The value without the file.
    base: String,
    /// It would have no effect on this sheet.
    idle: bool,
}

/// Every control, topic by topic, as JSON.
pub fn form(lang: Lang) -> String {
    let control = |key: &Key| {
        let (kind, choices) = match key.kind {
            Kind::Switch => ("switch", Vec::new()),
            // A language is shown by its own name, for a reader who cannot read the form's.
            _ if key.name == WordingKeys::lang => {
                ("choice", vec![("en", "English"), ("ru", "Русский")])
            }
            Kind::Choice(choices) => (
                "choice",
                choices
                    .iter()
                    .map(|choice| (choice.name, choice.label.get(lang)))
                    .collect(),
            ),
            Kind::Paper => (
                "paper",
                PAPERS.iter().map(|(name, _)| (*name, *name)).collect(),
            ),
            Kind::Count(..) | Kind::Cells => ("count", Vec::new()),
            Kind::Length(..) => ("length", Vec::new()),
            Kind::Line => ("line", Vec::new()),
            Kind::Lines => ("lines", Vec::new()),
            Kind::File => ("file", Vec::new()),
            Kind::Color => ("color", Vec::new()),
            _ => ("value", Vec::new()),
        };
        Control {
            key: key.name,
            kind,
            label: key.label.get(lang),
            help: key.help.get(lang),
            example: key.example,
            choices,
            first: key.shown == Shown::First,
        }
    };
    let topic = |topic: &crate::input::keys::Topic| Topic {
        title: topic.title.get(lang),
        controls: topic
            .keys
            .iter()
            .filter(|key| key.is_simple())
            .map(control)
            .collect(),
    };
    super::json(&vocabulary().topics().map(topic).collect::<Vec<_>>())
}

/// What can be drawn with: each a value, and what it is called.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Palette {
    symbol: Vec<(&'static str, &'static str)>,
    mark: Vec<(&'static str, &'static str)>,
}

/// As JSON.
pub fn palette(lang: Lang) -> String {
    let [symbol, mark] = [crate::book::Symbol::CHOICES, crate::book::Mark::CHOICES]
        .map(|all| all.iter().map(|it| (it.name, it.label.get(lang))).collect());
    super::json(&Palette { symbol, mark })
}

/// The state of each control, as JSON.
pub fn values(sheet: &Sheet) -> Result<String, Diagnostic> {
    Ok(super::json(&states(sheet, None)?))
}

/// Without a document, which knows the needs that its sheet meets, a key that has any is idle.
pub(super) fn states(
    sheet: &Sheet,
    document: Option<&Document>,
) -> Result<BTreeMap<&'static str, KeyState>, Diagnostic> {
    let template = sheet.base()?.entries()?;
    let table = sheet.table()?;
    let text = |entry: &Entry| entry.node.in_language(table.lang).plain();
    let mut states = BTreeMap::new();
    for key in vocabulary().keys().filter(|key| key.is_simple()) {
        let default = key.default.unwrap_or_default();
        let entry = table.entry(key.name);
        let value = match (entry, key.kind) {
            (Some(entry), _) => text(entry),
            (None, Kind::Switch) => default.to_owned(),
            (None, _) => String::new(),
        };
        let in_template = template.iter().find(|entry| entry.key == key.name);
        let base = in_template.map_or(default.to_owned(), text);
        let is_given = entry.is_some_and(|entry| entry.rank > Rank::Template);
        let applies = match document {
            Some(document) => document.applicable.has(key),
            None => key.needs.is_empty(),
        };
        let idle = !is_given && !applies;
        states.insert(key.name, KeyState { value, base, idle });
    }
    Ok(states)
}
