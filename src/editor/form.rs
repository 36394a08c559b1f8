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
            Kind::Line(_) => ("line", Vec::new()),
            Kind::Lines(_) => ("lines", Vec::new()),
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

/// Without a document, which tells the keys that its making asked for, no key is idle unless it needs something.
pub(super) fn states(
    sheet: &Sheet,
    document: Option<&Document>,
) -> Result<BTreeMap<&'static str, KeyState>, Diagnostic> {
    let (template, table) = (sheet.base()?.entries()?, sheet.table()?);
    let lang = table
        .read::<WordingKeys>()
        .lang
        .get()
        .ok()
        .flatten()
        .unwrap_or(Lang::En);
    let state = |key: &'static Key| {
        let text = |entry: &Entry| entry.node.in_language(lang).plain();
        let usual = key
            .default
            .filter(|_| matches!(key.kind, Kind::Switch))
            .unwrap_or_default()
            .to_owned();
        let base = template
            .iter()
            .find(|entry| entry.key == key.name)
            .map_or(key.default.unwrap_or_default().to_owned(), text);
        let is_given = table
            .entry(key.name)
            .is_some_and(|entry| entry.rank > Rank::Template);
        let applies = document.map_or(key.needs.is_none(), |document| {
            document.spec.table.was_asked(key.name)
        });
        (
            key.name,
            KeyState {
                value: table.entry(key.name).map_or(usual, text),
                base,
                idle: !is_given && !applies,
            },
        )
    };
    Ok(vocabulary()
        .keys()
        .filter(|key| key.is_simple())
        .map(state)
        .collect())
}
