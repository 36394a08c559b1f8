//! One key of one table: its typed value, and where that was given.

use super::{Key, Keys, Kind, List, Table, Tables};
use crate::{
    diagnostic::{Diagnostic, Origin, Rank, Result},
    input::{Value, tree::Node},
    wording::{Phrase, say},
};

/// A value is read when it is asked for, so a bad one that this sheet does not use is no error.
pub struct Setting<T> {
    key: &'static Key,
    table: Table,
    parse: fn(&Value) -> Result<Option<T>>,
}

impl<T> Setting<T> {
    pub fn new(key: &'static Key, table: &Table, parse: fn(&Value) -> Result<Option<T>>) -> Self {
        let table = table.clone();
        Self { key, table, parse }
    }

    pub fn name(&self) -> &'static str {
        self.key.name
    }

    /// Who gave the key, if anyone.
    pub fn rank(&self) -> Option<Rank> {
        Some(self.table.entry(self.name())?.rank)
    }

    /// Whether the user gave it, and not a template.
    pub fn is_given(&self) -> bool {
        self.rank() > Some(Rank::Template)
    }

    /// An error about the key, shown at its place if it was given.
    pub fn error(&self, message: Phrase) -> Diagnostic {
        let error = Diagnostic::error(message).about(&[self.name()]);
        match self.table.entry(self.name()) {
            Some(entry) => error.at(&entry.node.place),
            None => error,
        }
    }

    /// The value, or the declared default. `None` also for `auto` and for a blank text.
    pub fn get(&self) -> Result<Option<T>> {
        let value = match (self.node(), self.key.default) {
            (Some(node), _) => self.single(node)?,
            (None, Some(default)) => Value::built_in(self.name(), default),
            (None, None) => return Ok(None),
        };
        let may_be_blank = matches!(self.key.kind, Kind::Line | Kind::Lines | Kind::File);
        if value.text.trim().is_empty() && !may_be_blank {
            return Err(self.missing());
        }
        (self.parse)(&value)
    }

    /// The value of a key that is declared with a default.
    pub fn value(&self) -> Result<T> {
        self.get()?.ok_or_else(|| self.missing())
    }

    /// The value as it was typed, even if blank.
    pub fn typed(&self) -> Result<Option<Value>> {
        self.get()?;
        self.node().map(|node| self.single(node)).transpose()
    }

    /// The value as it was typed, for a step that may have to complain about it.
    pub fn located(&self) -> Result<Option<Value>> {
        Ok(self.typed()?.filter(|value| !value.text.trim().is_empty()))
    }

    fn missing(&self) -> Diagnostic {
        let hint = say!(empty_value_hint, example = self.key.example);
        self.error(say!(empty_value, name = self.name())).hint(hint)
    }

    fn node(&self) -> Option<&Node> {
        let entry = self.table.entry(self.name())?;
        Some(entry.node.in_language(self.table.lang))
    }

    fn single(&self, node: &Node) -> Result<Value> {
        let origin = Origin {
            key: self.name(),
            place: node.place.clone(),
            rank: self.rank().unwrap_or(Rank::Template),
        };
        match node.text() {
            Some(text) => Ok(Value::new(text, origin)),
            None => Err(Value::new(&node.to_toml(), origin).must_be(&say!(a_single_value))),
        }
    }
}

#[cfg(feature = "cli")]
impl Setting<String> {
    /// The text in each language.
    pub fn phrase(&self) -> Result<Option<Phrase>> {
        use crate::wording::Lang;
        self.get()?;
        let Some(entry) = self.table.entry(self.name()) else {
            return Ok(None);
        };
        let russian = self.single(entry.node.in_language(Lang::Ru))?;
        let english = self.single(entry.node.in_language(Lang::En))?;
        Ok(Some(Phrase::verbatim(|lang| match lang {
            Lang::Ru => russian.text.trim().to_owned(),
            Lang::En => english.text.trim().to_owned(),
        })))
    }
}

impl Setting<List> {
    /// The items of a TOML list, or the one string that stands for it.
    pub fn items(&self) -> Result<Vec<Value>> {
        let nodes = self.node().map_or(&[][..], Node::items);
        nodes.iter().map(|node| self.single(node)).collect()
    }

    /// [`Self::items`], each cut further at `separators`.
    pub fn list(&self, separators: &[char]) -> Result<Vec<Value>> {
        Ok(self
            .items()?
            .iter()
            .flat_map(|item| item.split(separators))
            .collect())
    }
}

impl Setting<Tables> {
    pub fn tables(&self) -> Result<Vec<Table>> {
        match (self.key.kind, self.node()) {
            (Kind::Tables(topic), Some(node)) => self.table.inner(self.name(), topic, node),
            _ => Ok(Vec::new()),
        }
    }

    /// Each table as `K`, passed through `read`.
    pub fn each<K: Keys, R>(&self, read: impl Fn(K) -> Result<R>) -> Result<Vec<R>> {
        self.tables()?
            .iter()
            .map(|table| read(table.read()))
            .collect()
    }
}
