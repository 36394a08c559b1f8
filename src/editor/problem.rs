//! An error or a warning as the sheet maker shows it: in the words of its form, for those who never
//! open the text, and as it is written for those who do.

use serde::Serialize;

use crate::{
    Diagnostic, Lang,
    config::keys::{ClassKeys, FileKeys, Key, Kind, PageKeys, PaperKeys, ShapeKeys},
    diagnostic::Remedy,
    i18n::{capitalised, say},
    registry::vocabulary,
};

/// Keys that have no control, since the import dialog asks for them.
const ONLY_IN_DIALOG: [&str; 2] = [FileKeys::headings, ClassKeys::name_column];

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Problem {
    pub code: &'static str,
    /// The key whose control shows the problem. `None` for a key inside a table, which has no control.
    key: Option<String>,
    line: Option<usize>,
    pub en: Message,
    pub ru: Message,
    /// The keys to set for each remedy, the likeliest remedy first. A key with no value is removed.
    pub remedies: Vec<Remedy>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Message {
    /// The message with the form's labels in place of keys, and without hints about editing the text.
    pub plain: String,
    /// The message and every hint, with their keys.
    exact: String,
    /// What each remedy does.
    pub actions: Vec<String>,
}

impl Problem {
    /// For the import dialog, whose menus replace the hints about flags and headings.
    pub fn of_table(diagnostic: &Diagnostic) -> Self {
        const QUESTIONS: [&str; 4] = [
            "column-in-doubt",
            "name-column-in-doubt",
            "no-address-column",
            "no-tile-heading",
        ];
        let mut problem = Self::new(diagnostic, "");
        if QUESTIONS.contains(&problem.code) {
            for (told, lang) in [(&mut problem.en, Lang::En), (&mut problem.ru, Lang::Ru)] {
                told.plain = sentences([say!(choose_columns).of(lang)].into_iter());
            }
        }
        problem
    }

    /// `toml` is the sheet's text, which the diagnostic's line number refers to.
    pub fn new(diagnostic: &Diagnostic, toml: &str) -> Self {
        let mut hints = Vec::from_iter(diagnostic.remedies());
        hints.retain(|hint| !hint.remedy.is_empty());
        // Offer `tile` first: whoever asks for a cell size wants that size, on however many pages.
        let tiles = |remedy: &Remedy| remedy.iter().any(|(key, _)| *key == PageKeys::tile);
        if let Some(index) = hints.iter().position(|hint| tiles(&hint.remedy)) {
            hints[..=index].rotate_right(1);
        }
        let told = |lang: Lang| {
            let message = diagnostic.message(lang);
            let advice = diagnostic
                .remedies()
                .iter()
                .filter(|hint| hint.remedy.is_empty());
            let advice = advice.filter_map(|hint| in_plain_words(hint.text.get(lang), lang));
            let plain = in_plain_words(message, lang).unwrap_or(say!(fault_in_text).of(lang));
            let exact = [message].into_iter().chain(diagnostic.hints(lang));
            let actions = hints.iter().map(|hint| match &hint.meaning {
                Some(meaning) => meaning.of(lang),
                None => action(&hint.remedy, lang).unwrap_or_else(|| hint.text.of(lang)),
            });
            Message {
                plain: sentences([plain].into_iter().chain(advice)),
                exact: sentences(exact.map(str::to_owned)),
                actions: actions.map(|action| capitalised(&action)).collect(),
            }
        };
        let is_in_table = diagnostic.line().is_some_and(|line| {
            toml.lines()
                .take(line)
                .any(|text| text.trim_start().starts_with("[[") || text.contains("[{"))
        });
        let has_control =
            |key: &&str| !is_in_table && vocabulary().key(key).is_some_and(Key::is_simple);
        Self {
            code: diagnostic.code(),
            key: diagnostic.key().filter(has_control).map(str::to_owned),
            line: diagnostic.line(),
            en: told(Lang::En),
            ru: told(Lang::Ru),
            remedies: hints.iter().map(|hint| hint.remedy.clone()).collect(),
        }
    }
}

fn sentences(texts: impl Iterator<Item = String>) -> String {
    let sentence = |text: String| {
        let stop = if text.ends_with(['.', '?', '!']) {
            ""
        } else {
            "."
        };
        let starts_with_file = text
            .split(' ')
            .next()
            .is_some_and(|word| word.contains('.'));
        if starts_with_file {
            return text + stop;
        }
        capitalised(&text) + stop
    };
    Vec::from_iter(texts.map(sentence)).join(" ")
}

/// A key of the top level, or else of a table.
fn key_called(name: &str) -> Option<&'static Key> {
    let inner = || {
        let topics = vocabulary().tables().into_iter();
        topics
            .flat_map(|(_, topic)| topic.keys)
            .find(|key| key.name == name)
    };
    vocabulary().key(name).or_else(inner)
}

/// `text` with each key or flag replaced by its label in the form. `None` if it says what to type.
pub fn in_plain_words(text: &str, lang: Lang) -> Option<String> {
    let quoted = |name: &str| {
        let words = key_called(name).map_or(name, |key| key.label.get(lang));
        say!(in_quotes, words).of(lang)
    };
    let mut plain = String::new();
    for (index, piece) in text.split('`').enumerate() {
        let is_command = index % 2 == 1 && piece.starts_with("hexsheet ");
        if is_command || piece.contains(" = ") || piece.contains("[[") {
            return None;
        }
        if index % 2 == 1 {
            let name = piece.trim_start_matches("--");
            if ONLY_IN_DIALOG.contains(&name) {
                return None;
            }
            // Russian would have to decline the label after "в", so put "поле" (field) before it.
            if key_called(name).is_some() && (plain == "в " || plain.ends_with(" в ")) {
                plain += "поле ";
            }
            plain += &quoted(name);
            continue;
        }
        for word in piece.split_inclusive(' ') {
            let Some(flag) = word.strip_prefix("--") else {
                plain += word;
                continue;
            };
            let name = flag.trim_end_matches(|sign: char| !sign.is_alphanumeric());
            key_called(name).filter(|_| !ONLY_IN_DIALOG.contains(&name))?;
            plain += &(quoted(name) + &flag[name.len()..]);
        }
    }
    Some(plain)
}

/// What a remedy does, from its keys, so that a button cannot say one thing and do another. `None`
/// if one of them is no key of the top level.
fn action(remedy: &Remedy, lang: Lang) -> Option<String> {
    let mut steps = Vec::new();
    let value_of = |key: &str| remedy.iter().find(|(name, _)| *name == key)?.1.as_deref();
    let counts = value_of(ShapeKeys::columns).zip(value_of(ShapeKeys::rows));
    for (name, value) in remedy {
        let key = vocabulary().key(name)?;
        let gives_way =
            value.is_none() && key.conflicts_with.iter().any(|it| value_of(it).is_some());
        if gives_way || key.name == ShapeKeys::rows && counts.is_some() {
            continue;
        }
        if let Some((columns, rows)) = counts.filter(|_| key.name == ShapeKeys::columns) {
            steps.push(say!(use_counts, columns, rows).of(lang));
            continue;
        }
        let label = key.label.get(lang);
        let step = match (value.as_deref(), key.kind) {
            (None, Kind::Switch) | (Some("false"), _) => say!(switch_off, label),
            (None, _) => say!(reset_setting, label),
            (Some("true"), _) => say!(switch_on, label),
            (Some(paper), Kind::Paper) => say!(use_paper, paper = capitalised(paper)),
            (Some(size), _) if key.name == PaperKeys::cell => {
                let size = size.trim_end_matches("mm");
                let comma = if lang == Lang::Ru { "," } else { "." };
                say!(use_cell, size = size.replace('.', comma))
            }
            (Some(value), _) => {
                let value = super::form::shown_value(key, value, lang);
                say!(set_setting, label, value)
            }
        };
        steps.push(step.of(lang));
    }
    Some(steps.join(", "))
}
