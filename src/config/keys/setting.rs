//! One key of one table: its typed value, and where that was given.

use serde::Deserialize;

use super::{Key, Keys, Table};
use crate::{
    config::{Value, tree::Entry},
    diagnostic::{Diagnostic, Rank, Result},
    i18n::Phrase,
};

/// The type of a key that has several items, such as addresses: see [`Setting::items`].
#[derive(Deserialize)]
pub struct List;

/// The type of a key that holds `[[tables]]`: see [`Setting::tables`].
#[derive(Deserialize)]
pub struct Tables;

/// A value with its source, as `toml::Spanned` is a value with its span.
#[derive(Deserialize)]
#[serde(transparent)]
pub struct Setting<T> {
    value: Option<T>,
    #[serde(skip)]
    source: Option<(&'static Key, Table)>,
}

impl<T: Clone> Setting<T> {
    /// The value, or the declared default. `None` also for `auto` and for a blank text.
    pub fn get(&self) -> Option<T> {
        self.value.clone()
    }

    /// The value of a key that is declared with a default.
    pub fn value(&self) -> T {
        self.get()
            .expect("the key has a default, and is not `auto`")
    }
}

impl<T> Setting<T> {
    pub fn set_source(&mut self, key: &'static Key, table: &Table) {
        self.source = Some((key, table.clone()));
    }

    fn source(&self) -> &(&'static Key, Table) {
        self.source.as_ref().expect("`keys!` sets it")
    }

    fn entry(&self) -> Option<&Entry> {
        self.source().1.entry(self.name())
    }

    pub fn name(&self) -> &'static str {
        self.source().0.name
    }

    /// Who gave the key, if anyone.
    pub fn rank(&self) -> Option<Rank> {
        Some(self.entry()?.rank)
    }

    /// Whether the user gave the key, and not a template.
    pub fn is_given(&self) -> bool {
        self.rank() > Some(Rank::Template)
    }

    /// An error about the key, shown at its place if it was given.
    pub fn error(&self, message: Phrase) -> Diagnostic {
        let error = Diagnostic::error(message).about(&[self.name()]);
        match self.entry() {
            Some(entry) => error.at(&entry.node.place),
            None => error,
        }
    }

    /// The value as it was typed, even if blank.
    pub fn typed(&self) -> Option<Value> {
        let entry = self.entry()?;
        Some(entry.value(self.name(), entry.node.in_language(self.source().1.lang)))
    }

    /// The value as it was typed, unless blank. It carries its location, for later errors.
    pub fn located(&self) -> Option<Value> {
        self.typed().filter(|value| !value.text.trim().is_empty())
    }
}

impl Setting<String> {
    /// The text in each language.
    pub fn phrase(&self) -> Option<Phrase> {
        let node = &self.entry()?.node;
        let text = |lang| node.in_language(lang).plain().trim().to_owned();
        Some(Phrase::verbatim(text))
    }
}

impl Setting<List> {
    /// The items of a TOML list, or the one string that stands for it.
    pub fn items(&self) -> Vec<Value> {
        self.source().1.items(self.name())
    }

    /// [`Self::items`], each cut further at `separators`.
    pub fn list(&self, separators: &[char]) -> Vec<Value> {
        let items = self.items();
        items.iter().flat_map(|it| it.split(separators)).collect()
    }
}

impl Setting<Tables> {
    pub fn tables(&self) -> Result<Vec<Table>> {
        let (key, table) = self.source();
        table.tables(key)
    }

    /// Each table as `K`, passed through `read`.
    pub fn each<K: Keys, R>(&self, read: impl Fn(K) -> Result<R>) -> Result<Vec<R>> {
        let tables = self.tables()?;
        tables.iter().map(|table| read(table.read()?)).collect()
    }
}
