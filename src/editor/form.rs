//! The sheet maker's form, from the declared keys.

use std::collections::BTreeMap;

use serde::Serialize;

use super::problem::in_plain_words;
use crate::{
    Diagnostic, Document, Lang, Sheet,
    compose::MapStyle,
    config::{
        keys::{InForm, Key, Kind, LabelKeys, LabelPlace, LookKeys, Shown, WordingKeys},
        spec::Spec,
        tree::Entry,
    },
    content::page_setup::PAPERS,
    diagnostic::Rank,
    i18n::{Choices, text},
    limits,
    registry::{read_spec, vocabulary},
};

#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum ControlKind {
    Switch,
    Choice,
    Paper,
    Count,
    Length,
    Number,
    Line,
    Lines,
    File,
    Color,
    /// Addresses, which the tools write.
    Cells,
    /// A list. The sheet maker has a custom control for each such key.
    List,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Control {
    key: &'static str,
    kind: ControlKind,
    label: &'static str,
    /// Empty if the key's help only makes sense to someone who edits the text.
    help: String,
    example: &'static str,
    /// Pairs of a value and its label.
    choices: Vec<(&'static str, &'static str)>,
    /// The min and the max of a number.
    range: Option<(f64, f64)>,
    /// The control comes first in its group.
    first: bool,
    /// The control's position above the groups, if it stands there.
    top: Option<u8>,
    /// The control is shown only if the file has the key.
    is_rare: bool,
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
    /// The value that the template or the default would give.
    base: String,
    /// The file has the key.
    is_given: bool,
    /// The items of a list.
    items: Vec<String>,
    /// The key is not in the file, and would have no effect on this sheet.
    unused: bool,
}

/// Each value that `key` offers, and what it is called.
fn choices(key: &Key, lang: Lang) -> Vec<(&'static str, &'static str)> {
    let listed =
        |choices: Choices| Vec::from_iter(choices.iter().map(|it| (it.name, it.label.get(lang))));
    match (key.name, key.kind) {
        // A language is shown by its own name, for a reader who cannot read the form's.
        (WordingKeys::lang, _) => vec![("en", "English"), ("ru", "Русский")],
        (LabelKeys::labels, _) => listed(LabelPlace::CHOICES),
        (LabelKeys::letters, _) => {
            let alphabets = [
                text!(alphabet_names::russian),
                text!(alphabet_names::russian_short),
                text!(alphabet_names::latin),
            ];
            alphabets.map(|it| (it.code, it.get(lang))).to_vec()
        }
        (_, Kind::Choice(choices)) => listed(choices),
        (_, Kind::Paper) => PAPERS.iter().map(|(name, _)| (*name, *name)).collect(),
        _ => Vec::new(),
    }
}

/// A value of `key` as its control shows it.
pub(super) fn shown_value(key: &Key, value: &str, lang: Lang) -> String {
    let choices = choices(key, lang);
    let shown = value.split(',').map(str::trim).map(|item| {
        let choice = choices.iter().find(|(name, _)| *name == item);
        choice.map_or(item, |(_, label)| label)
    });
    Vec::from_iter(shown).join(", ")
}

impl Control {
    fn new(key: &Key, lang: Lang) -> Self {
        let kind = match key.kind {
            _ if key.names_cells => ControlKind::Cells,
            Kind::Switch => ControlKind::Switch,
            Kind::Choice(_) => ControlKind::Choice,
            Kind::Paper => ControlKind::Paper,
            Kind::Count(..) | Kind::Cells => ControlKind::Count,
            Kind::Length(..) => ControlKind::Length,
            Kind::Number(..) => ControlKind::Number,
            Kind::Line(_) => ControlKind::Line,
            Kind::Lines(_) => ControlKind::Lines,
            Kind::File => ControlKind::File,
            Kind::Color => ControlKind::Color,
            _ => ControlKind::List,
        };
        let range = match key.kind {
            Kind::Count(min, max) => Some((min as f64, max as f64)),
            Kind::Cells => Some((1.0, limits::SIDE as f64)),
            Kind::Length(min, max) | Kind::Number(min, max) => Some((min, max)),
            _ => None,
        };
        // The help on a list explains its syntax, and that on a choice names its values in English.
        let has_help = !matches!(
            key.kind,
            Kind::List | Kind::Choice(_) | Kind::Paper | Kind::Color
        );
        let help = in_plain_words(key.help.get(lang), lang).filter(|help| {
            has_help && (lang == Lang::En || !help.contains(|it: char| it.is_ascii_lowercase()))
        });
        Self {
            key: key.name,
            kind,
            label: key.label.get(lang),
            help: help.unwrap_or_default(),
            example: key.example,
            choices: choices(key, lang),
            range,
            first: key.shown == Shown::First,
            top: match key.in_form {
                InForm::Top(order) => Some(order),
                _ => None,
            },
            is_rare: key.in_form == InForm::IfGiven
                || (key.names_cells && key.name != WordingKeys::key),
        }
    }
}

/// Every control, topic by topic, as JSON.
pub fn form(lang: Lang) -> String {
    let topic = |topic: &crate::config::keys::Topic| Topic {
        title: topic.title.get(lang),
        controls: topic
            .keys
            .iter()
            .filter(|key| key.is_simple() && key.in_form != InForm::Nowhere)
            .map(|key| Control::new(key, lang))
            .collect(),
    };
    super::json(&vocabulary().topics().map(topic).collect::<Vec<_>>())
}

/// The state of each control, as JSON.
pub fn values(sheet: &Sheet) -> Result<String, Diagnostic> {
    Ok(super::json(&states(sheet, None)?))
}

/// Only a `document` knows which requirements are met. Without one, a key that has any counts as unused.
pub(super) fn states(
    sheet: &Sheet,
    document: Option<&Document>,
) -> Result<BTreeMap<&'static str, KeyState>, Diagnostic> {
    let template = sheet.base()?.entries()?;
    let table = sheet.table()?;
    let text = |entry: &Entry| entry.node.in_language(table.lang).plain();
    let has_map = |spec: &Spec| spec.fields.iter().any(|it| MapStyle::of(spec, it).is_map);
    let is_map = || match document {
        Some(document) => has_map(&document.spec),
        None => read_spec(table.clone()).is_ok_and(|spec| has_map(&spec)),
    };
    let mut states = BTreeMap::new();
    for key in vocabulary().keys().filter(|key| key.is_simple()) {
        let is_on_for_map = key.name == LookKeys::text_overflow && is_map();
        let default = if is_on_for_map {
            "true"
        } else {
            key.default.unwrap_or_default()
        };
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
            Some(document) => document.key_usage.has(key),
            None => key.requires.is_empty(),
        };
        let unused = !is_given && !applies;
        let nodes = entry.map_or(&[][..], |entry| entry.node.in_language(table.lang).items());
        let items = nodes.iter().map(|node| node.plain()).collect();
        states.insert(
            key.name,
            KeyState {
                value,
                base,
                is_given,
                items,
                unused,
            },
        );
    }
    Ok(states)
}
