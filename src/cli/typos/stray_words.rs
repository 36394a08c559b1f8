//! Words that were taken for sheets, but may be meant as a flag or as more of a flag's value.

use std::path::Path;

use super::flags::wrong_dashes;
use crate::{
    Diagnostic, Template,
    cli::args::{self, typed},
    config::{Value, keys::Kind},
    i18n::{Phrase, say},
    registry::vocabulary,
};

/// Improves the `error` that `word` is neither a template nor a file. `sheets` is how many were named.
pub fn missing_sheet(word: &str, sheets: usize, error: Diagnostic) -> Diagnostic {
    let Some(place) = typed().iter().skip(1).position(|it| it == word) else {
        return error;
    };
    let before = &typed()[place];
    if let Some(error) = wrong_dashes(word).or_else(|| wrong_dashes(before)) {
        return error;
    }
    if is_switch(before) && Value::built_in("", word).switch().is_ok() {
        return Diagnostic::error(say!(loose_switch_value, flag = before, value = word));
    }
    if let Some(name) = parted_template(&typed()[place + 1..]) {
        return error.hint(say!(try_hint, near = name));
    }
    let as_flag = format!("--{word}");
    let last_flag = typed()[..=place].iter().rposition(|it| ends_value(it));
    let run_on = last_flag.and_then(RunOnValue::at);
    error
        .hint(is_switch(&as_flag).then(|| say!(try_hint, near = as_flag)))
        .hint(run_on.map(|value| value.advice(sheets)))
}

/// The error for `make grid --title My hex`, which names two sheets.
pub fn sheet_after_text(sheets: usize) -> Option<Diagnostic> {
    let is_suspect = |value: &RunOnValue| {
        // A value with a space in it was in quotes, and so is whole.
        matches!(value.kind, Kind::Line(_) | Kind::Lines(_))
            && !value.has_all(sheets)
            && !value.words[0].contains(' ')
    };
    let value = (0..typed().len())
        .filter_map(RunOnValue::at)
        .find(is_suspect)?;
    let message = say!(sheet_after_text, name = value.words[1], flag = value.flag);
    Some(Diagnostic::error(message).hint(value.advice(sheets)))
}

/// The template that the first few `words` name, if they were typed with spaces for its hyphens.
fn parted_template(words: &[String]) -> Option<String> {
    let mut names = (2..=words.len())
        .rev()
        .map(|count| words[..count].join("-"));
    names.find(|name| Template::find(name).is_ok())
}

/// Whether `word` ends the value before it: a flag does, and so does `--`.
fn ends_value(word: &str) -> bool {
    word == "--" || args::looks_like_flag(word)
}

fn kind_of(flag: &str) -> Option<Kind> {
    if args::is_output_flag(flag) {
        return Some(Kind::File);
    }
    let name = flag.strip_prefix("--")?;
    vocabulary().key(name).map(|key| key.kind)
}

fn is_switch(flag: &str) -> bool {
    matches!(kind_of(flag), Some(Kind::Switch))
}

/// A flag whose value could have spaces, and is followed by more words.
struct RunOnValue {
    flag: &'static str,
    kind: Kind,
    /// The value, and the words up to the next flag.
    words: Vec<&'static str>,
}

impl RunOnValue {
    /// `place` is the flag's index among the typed arguments.
    fn at(place: usize) -> Option<Self> {
        let argument = &typed()[place];
        let flag = args::without_value(argument);
        let kind = kind_of(flag)?;
        let may_have_spaces = matches!(
            kind,
            Kind::Line(_)
                | Kind::Lines(_)
                | Kind::List
                | Kind::Pairs
                | Kind::File
                | Kind::Paper
                | Kind::Length(..)
        );
        let mut words = Vec::from_iter(argument.split_once('=').map(|(_, value)| value));
        let after = typed()[place + 1..].iter().map(String::as_str);
        words.extend(after.take_while(|word| !ends_value(word)));
        (may_have_spaces && words.len() > 1).then_some(Self { flag, kind, words })
    }

    /// Whether all the command's `sheets` are among these words, so that one of them must be a real sheet.
    fn has_all(&self, sheets: usize) -> bool {
        self.words.len() > sheets
    }

    /// How to make the words into one value.
    fn advice(mut self, sheets: usize) -> Phrase {
        if self.has_all(sheets) {
            self.words.pop();
        }
        let flag = self.flag;
        let value = self.words.join(" ");
        // A word processor's quotes were meant as quotes, but mean nothing to a shell.
        let unquoted = value.strip_prefix('“').and_then(|it| it.strip_suffix('”'));
        let value = unquoted.unwrap_or(&value);
        if !matches!(self.kind, Kind::List) || value.contains(',') || Path::new(value).is_file() {
            return say!(quote_value_hint, flag, value);
        }
        say!(quote_list_hint, flag, value = self.words.join(", "))
    }
}
