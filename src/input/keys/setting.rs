//! One key of one table: its typed value, and where that was given.

use serde::Deserialize;
use serde_json::Value as Plain;

use super::{Key, Kind, Table, Topic};
use crate::{
    diagnostic::{Diagnostic, Origin, Rank, Result},
    input::{
        Value,
        tree::{Entry, Node},
    },
    limits,
    wording::{Lang, Phrase, say},
};

/// A bad value is an error only once it is asked for, and a key that nothing asks for draws a warning.
#[derive(Deserialize)]
#[serde(transparent)]
pub struct Setting<T> {
    value: Option<T>,
    #[serde(skip)]
    slot: Option<Slot>,
}

/// The type of a key that holds `[[tables]]`, which are read one by one: see [`Setting::tables`].
#[derive(Deserialize)]
pub struct Tables;

/// What serde cannot carry.
pub struct Slot {
    key: &'static Key,
    table: Table,
    entry: Option<Entry>,
    error: Option<Diagnostic>,
}

impl Slot {
    /// Reads `key` leniently. Gives its value in the plain form that serde takes.
    pub(super) fn read(key: &'static Key, table: &Table) -> (Self, Plain) {
        let mut slot = Self {
            key,
            table: table.clone(),
            entry: table.entry(key.name).cloned(),
            error: None,
        };
        let plain = slot.plain().unwrap_or_else(|error| {
            slot.error = Some(error);
            Plain::Null
        });
        (slot, plain)
    }

    fn node(&self, lang: Lang) -> Option<&Node> {
        self.entry
            .as_ref()
            .map(|entry| entry.node.in_language(lang))
    }

    fn origin(&self, node: &Node) -> Origin {
        Origin {
            key: self.key.name,
            place: node.place.clone(),
            rank: self.entry.as_ref().map_or(Rank::Template, |it| it.rank),
        }
    }

    fn single(&self, node: &Node) -> Result<Value> {
        let value = |text: &str| Value::new(text, self.origin(node));
        node.text()
            .map(value)
            .ok_or_else(|| value(&node.to_toml()).must_be(&say!(a_single_value)))
    }

    fn items(&self) -> Result<Option<Vec<Value>>> {
        self.node(self.table.lang)
            .map(|node| node.items().iter().map(|node| self.single(node)).collect())
            .transpose()
    }

    fn plain(&self) -> Result<Plain> {
        let value = match (self.key.kind, self.node(self.table.lang), self.key.default) {
            (Kind::Tables(_), ..) | (_, None, None) => return Ok(Plain::Null),
            (Kind::List, ..) => {
                return Ok(self
                    .items()?
                    .into_iter()
                    .flatten()
                    .map(|item| item.text)
                    .collect());
            }
            (_, Some(node), _) => self.single(node)?,
            (Kind::Switch, None, Some(default)) => return Ok((default == "true").into()),
            (_, None, Some(default)) => Value::built_in(self.key.name, default),
        };
        let (name, text, example) = (self.key.name, value.text.trim(), self.key.example);
        Ok(match self.key.kind {
            Kind::Line(most) | Kind::Lines(most) if value.text.chars().count() > most => {
                return Err(value.error(say!(text_too_long, name, most)));
            }
            Kind::Line(_) | Kind::Lines(_) | Kind::File if text.is_empty() => Plain::Null,
            _ if text.is_empty() => {
                return Err(value
                    .error(say!(empty_value, name))
                    .hint(say!(empty_value_hint, example)));
            }
            Kind::Cells | Kind::Length(..) if value.is("auto") => Plain::Null,
            Kind::Switch => value.switch()?.into(),
            Kind::Count(least, most) => value.count(least, most)?.into(),
            Kind::Cells => value.count(1, limits::SIDE)?.into(),
            Kind::Length(least, most) => value.length(least, most)?.into(),
            Kind::Number(least, most) => value.number(least, most)?.into(),
            Kind::Choice(choices) => choices[value.choice(choices)?].name.into(),
            Kind::Color => value.color()?.0.as_slice().into(),
            _ => text.into(),
        })
    }
}

impl<T> Setting<T> {
    pub fn attach(&mut self, slot: Option<Slot>) {
        self.slot = slot;
    }

    fn slot(&self) -> &Slot {
        self.slot.as_ref().expect("`Table::read` attaches it")
    }

    /// Counts the key as used, and fails if its value is bad.
    fn ask(&self) -> Result<&Slot> {
        let slot = self.slot();
        slot.table.note_use(slot.key, slot.entry.as_ref());
        slot.error.clone().map_or(Ok(slot), Err)
    }

    pub fn name(&self) -> &'static str {
        self.slot().key.name
    }

    /// Who gave the key, if anyone. Asking this does not count as using it.
    pub fn rank(&self) -> Option<Rank> {
        self.slot().entry.as_ref().map(|entry| entry.rank)
    }

    /// Whether the user gave it, and not a template.
    pub fn is_given(&self) -> bool {
        self.rank() > Some(Rank::Template)
    }

    /// An error about the key, shown at its place if it was given.
    pub fn error(&self, message: Phrase) -> Diagnostic {
        let error = Diagnostic::error(message).about(&[self.name()]);
        self.slot()
            .entry
            .iter()
            .fold(error, |error, entry| error.at(&entry.node.place))
    }

    /// The value as it was typed, even if blank.
    pub fn typed(&self) -> Result<Option<Value>> {
        let slot = self.ask()?;
        slot.node(slot.table.lang)
            .map(|node| slot.single(node))
            .transpose()
    }

    /// The value as it was typed, for a step that may have to complain about it.
    pub fn located(&self) -> Result<Option<Value>> {
        Ok(self.typed()?.filter(|value| !value.text.trim().is_empty()))
    }
}

impl<T: Clone> Setting<T> {
    /// The value, or the declared default. `None` also for `auto` and for a blank text.
    pub fn get(&self) -> Result<Option<T>> {
        self.ask().map(|_| self.value.clone())
    }

    /// The value of a key that is declared with a default.
    pub fn value(&self) -> Result<T> {
        let (name, example) = (self.name(), self.slot().key.example);
        self.get()?.ok_or_else(|| {
            self.error(say!(empty_value, name))
                .hint(say!(empty_value_hint, example))
        })
    }
}

impl Setting<String> {
    /// The text in each language.
    #[cfg(feature = "cli")]
    pub fn phrase(&self) -> Result<Option<Phrase>> {
        let slot = self.ask()?;
        let text = |lang: Lang| slot.node(lang).map(|node| slot.single(node)).transpose();
        let texts = text(Lang::Ru)?.zip(text(Lang::En)?).map(<[Value; 2]>::from);
        Ok(texts.map(|texts| Phrase::own(|lang| texts[lang as usize].text.trim().to_owned())))
    }
}

impl Setting<Vec<String>> {
    /// The items of a TOML list, or the one string that stands for it. None if the key was not given.
    pub fn items(&self) -> Result<Vec<Value>> {
        Ok(self.ask()?.items()?.unwrap_or_default())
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
        let slot = self.ask()?;
        let topic: &'static Topic = if let Kind::Tables(topic) = slot.key.kind {
            topic
        } else {
            unreachable!("it is declared so")
        };
        slot.node(slot.table.lang).map_or(Ok(Vec::new()), |node| {
            slot.table.inner(slot.key.name, topic, node)
        })
    }

    /// Each table as `K`, passed through `read`.
    pub fn each<K: super::Keys, R>(&self, read: impl Fn(K) -> Result<R>) -> Result<Vec<R>> {
        self.tables()?
            .iter()
            .map(|table| read(table.read()))
            .collect()
    }
}
