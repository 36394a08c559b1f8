//! Errors and warnings: what is wrong, where it was typed, and how to mend it, in both languages.

mod origin;
mod quote;
mod render;
mod sink;

pub(crate) use origin::{Location, Origin, Rank, Source};
pub(crate) use quote::{excerpt, nearest, os_error, visible};
pub(crate) use sink::Sink;

use crate::i18n::{Lang, Phrase, say};

/// Whether a [`Diagnostic`] stopped the work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// Nothing was made.
    Error,
    /// The pages were made, but may not be what was meant.
    Warning,
}

/// Keys and the values that would mend a fault. `None` removes a key.
pub(crate) type Remedy = Vec<(&'static str, Option<String>)>;

#[derive(Clone, Debug)]
pub(crate) struct Hint {
    pub text: Phrase,
    pub remedy: Remedy,
    /// If the hint answers a question: what that answer means, without the flag that gives it.
    pub meaning: Option<Phrase>,
}

impl Hint {
    /// One hint that applies this remedy and then that of `next`.
    pub fn followed_by(&self, next: Self) -> Self {
        Self {
            text: say!(both_hints, first = self.text, second = next.text),
            remedy: [self.remedy.clone(), next.remedy].concat(),
            meaning: None,
        }
    }
}

#[derive(Clone, Debug)]
struct Details {
    severity: Severity,
    message: Phrase,
    hints: Vec<Hint>,
    /// The keys that may be at fault, likeliest first.
    keys: Vec<&'static str>,
    place: Option<Location>,
    /// The user's words that are at fault. They locate the fault when its key alone does not.
    quoted: Option<String>,
    /// The address of the cell that has the `quoted` words.
    cell: Option<String>,
    /// The other errors and the warnings of the run that this error ended.
    others: Vec<Diagnostic>,
}

/// An error or a warning about a sheet. It displays in English, with the line it is about; see also
/// [`Self::to_string_in`].
#[derive(Clone, Debug)]
pub struct Diagnostic(Box<Details>);

pub(crate) type Result<T> = std::result::Result<T, Diagnostic>;

impl Diagnostic {
    pub(crate) fn error(message: Phrase) -> Self {
        Self(Box::new(Details {
            severity: Severity::Error,
            message: message.map(visible),
            hints: Vec::new(),
            keys: Vec::new(),
            place: None,
            quoted: None,
            cell: None,
            others: Vec::new(),
        }))
    }

    pub(crate) fn warning(message: Phrase) -> Self {
        Self::error(message).into_warning()
    }

    pub(crate) fn into_warning(mut self) -> Self {
        self.0.severity = Severity::Warning;
        self
    }

    pub(crate) fn hint(self, hint: impl Into<Option<Phrase>>) -> Self {
        match hint.into() {
            Some(hint) => self.remedy(hint, &[]),
            None => self,
        }
    }

    /// Adds a hint that the sheet maker (the web editor) can apply by setting keys. An empty value removes
    /// its key.
    pub(crate) fn remedy(mut self, hint: Phrase, keys: &[(&'static str, &str)]) -> Self {
        let remedy = keys
            .iter()
            .map(|&(key, value)| (key, (!value.is_empty()).then(|| value.to_owned())))
            .collect();
        self.0.hints.push(Hint {
            text: hint.map(visible),
            remedy,
            meaning: None,
        });
        self
    }

    /// Adds a hint with one answer to the question that this error asks, and the flag to paste for it.
    pub(crate) fn answer(mut self, meaning: Phrase, key: &'static str, value: &str) -> Self {
        let is_plain = value
            .chars()
            .all(|c| c.is_alphanumeric() || "=,+-_.".contains(c));
        let quote = if is_plain { "" } else { "\"" };
        let text = say!(
            answer_hint,
            meaning,
            key,
            value = format!("{quote}{value}{quote}")
        );
        self.0.hints.push(Hint {
            text: text.map(visible),
            remedy: vec![(key, Some(value.to_owned()))],
            meaning: Some(meaning.map(visible)),
        });
        self
    }

    pub(crate) fn at(mut self, place: &Location) -> Self {
        self.0.place = Some(place.clone());
        self
    }

    /// Points the diagnostic at `place`, unless it has a place already.
    pub(crate) fn or_at(mut self, place: &Location) -> Self {
        self.0.place.get_or_insert_with(|| place.clone());
        self
    }

    /// Keeps only the words of the hints, for when their keys belong in another file than the one being made.
    pub(crate) fn without_remedies(mut self) -> Self {
        self.0.hints.iter_mut().for_each(|hint| hint.remedy.clear());
        self
    }

    /// Names the keys that may be at fault. [`Self::located`] later finds the one that the user
    /// gave.
    pub(crate) fn about(mut self, keys: &[&'static str]) -> Self {
        self.0.keys = keys.to_vec();
        self
    }

    pub(crate) fn quoting(mut self, words: String, cell: Option<String>) -> Self {
        self.0.quoted = Some(words);
        self.0.cell = cell;
        self
    }

    /// Points the diagnostic at the first of its keys that the user gave, unless it has a place already.
    /// `given` has each key's origin and text.
    pub(crate) fn located(mut self, given: &[(Origin, String)]) -> Self {
        if self.0.place.is_some() {
            return self;
        }
        match self.origin_among(given) {
            Some(origin) => {
                self.0.keys.insert(0, origin.key);
                self.at(&origin.place)
            }
            None => self,
        }
    }

    /// The user's key that is likeliest to be at fault.
    fn origin_among<'a>(&self, given: &'a [(Origin, String)]) -> Option<&'a Origin> {
        let by_user = given
            .iter()
            .filter(|(origin, _)| origin.rank > Rank::Template);
        if let Some(words) = &self.0.quoted {
            let has_words = |(_, text): &&(Origin, String)| text.contains(words.as_str());
            let is_suspected = |(origin, _): &&(Origin, String)| self.0.keys.contains(&origin.key);
            // Many cells may have the same words, so the search starts at the table that names this one.
            let from_cell = by_user
                .clone()
                .skip_while(|(_, text)| Some(text) != self.0.cell.as_ref());
            let found = from_cell
                .chain(by_user.clone())
                .filter(has_words)
                .find(is_suspected);
            // A character that no font has is at fault under any key.
            let is_character = words.chars().count() == 1 && self.0.cell.is_none();
            let elsewhere = by_user
                .clone()
                .filter(|given| is_character && has_words(given))
                .min_by_key(|(origin, _)| std::cmp::Reverse(origin.rank));
            if let Some((origin, _)) = found.or(elsewhere) {
                return Some(origin);
            }
        }
        let origins = by_user.map(|(origin, _)| origin);
        self.0
            .keys
            .iter()
            .find_map(|key| origins.clone().find(|origin| origin.key == *key))
    }

    pub(crate) fn phrase(&self) -> Phrase {
        self.0.message.clone()
    }

    pub(crate) fn quoted(&self) -> Option<&str> {
        self.0.quoted.as_deref()
    }

    pub(crate) fn remedies(&self) -> &[Hint] {
        &self.0.hints
    }

    pub(crate) fn with_hints(mut self, hints: Vec<Hint>) -> Self {
        self.0.hints = hints;
        self
    }

    /// Every key that may be at fault.
    pub(crate) fn suspects(&self) -> impl Iterator<Item = &'static str> {
        self.0.keys.iter().copied()
    }

    /// What kind of fault this is, such as `unknown-key`. The wording may change between releases;
    /// the code does not.
    pub fn code(&self) -> &'static str {
        self.0.message.code
    }

    /// Whether this is an error or a warning.
    pub fn severity(&self) -> Severity {
        self.0.severity
    }

    /// What is wrong.
    pub fn message(&self, lang: Lang) -> &str {
        self.0.message.get(lang)
    }

    /// Suggestions for mending the fault, best first.
    pub fn hints(&self, lang: Lang) -> impl Iterator<Item = &str> {
        self.0.hints.iter().map(move |hint| hint.text.get(lang))
    }

    /// The key of the sheet format that this is about, if there is one.
    pub fn key(&self) -> Option<&str> {
        self.0.keys.first().copied()
    }

    pub(crate) fn is_error(&self) -> bool {
        self.severity() == Severity::Error
    }

    /// The file's name and the byte in it, for sorting.
    fn position(&self) -> Option<(&Option<String>, usize)> {
        let Location { source, span } = self.0.place.as_ref()?;
        Some((&source.name, span.start))
    }

    /// Whether both diagnostics have the same message, key and place.
    pub(crate) fn repeats(&self, other: &Self) -> bool {
        let is_same_place = match (&self.0.place, &other.0.place) {
            (Some(a), Some(b)) => a.span == b.span && a.source.name == b.source.name,
            (a, b) => a.is_none() && b.is_none(),
        };
        is_same_place && self.phrase() == other.phrase() && self.key() == other.key()
    }

    /// The line of the sheet file that this is about, counted from 1.
    pub fn line(&self) -> Option<usize> {
        let place = self.0.place.as_ref();
        let Location { source, span } = place.filter(|place| place.source.name.is_some())?;
        let before = source.text.bytes().take(span.start);
        Some(before.filter(|&byte| byte == b'\n').count() + 1)
    }
}

impl std::error::Error for Diagnostic {}
