//! From a table as it was typed to the structs of its topics. Single values are parsed only here.
//!
//! Each value is first checked against its key's [`Kind`] and brought to a normal form: `1in` becomes
//! 25.4, and `да` becomes `true`. Serde then fills the struct from those.

use std::{
    any::Any,
    panic::{RefUnwindSafe, UnwindSafe},
};

use serde::de::{DeserializeOwned, value::MapDeserializer};
use serde_json::{Value as Normal, json};

use super::{Key, Keys, Kind, Requirement, Table, Topic};
use crate::{
    config::Value,
    diagnostic::{Diagnostic, Result},
    i18n::say,
    limits,
};

/// The struct of any topic. The bounds are those that the public `Document` promises.
pub trait AnyKeys: Any + Send + Sync + UnwindSafe + RefUnwindSafe {}

impl<T: Any + Send + Sync + UnwindSafe + RefUnwindSafe> AnyKeys for T {}

/// A value that is invalid for its key.
pub struct BadValue {
    pub key: &'static Key,
    pub error: Diagnostic,
}

/// The typed values of every topic, for the top level of a sheet or for one of its boards.
pub struct Settings {
    topics: Vec<Box<dyn AnyKeys>>,
    /// Invalid values. A saved file must still open if such a key has no effect, so the errors wait
    /// until that is known: see [`Self::check`].
    pub bad: Vec<BadValue>,
}

impl Settings {
    pub fn new(table: &Table) -> Self {
        let mut bad = Vec::new();
        let topics = table.vocabulary.topics();
        let topics = topics.map(|it| (it.fill)(table, &mut bad)).collect();
        Self { topics, bad }
    }

    pub fn get<K: Keys>(&self) -> &K {
        let mut topics = self.topics.iter().map(|topic| &**topic as &dyn Any);
        let topic = topics.find_map(<dyn Any>::downcast_ref);
        topic.expect("a topic of the top level")
    }

    /// Refuses the first bad value of a key that `is_read`, and whose requirements are all `met`.
    pub fn check(&self, met: &[Requirement], is_read: impl Fn(&Key) -> bool) -> Result<()> {
        let has_effect = |key: &Key| {
            key.requires
                .iter()
                .all(|requirement| met.contains(requirement))
        };
        let mut bad = self.bad.iter();
        let first = bad.find(|it| has_effect(it.key) && is_read(it.key));
        first.map_or(Ok(()), |it| Err(it.error.clone()))
    }
}

impl Table {
    /// The keys of one topic, for a table such as `[[path]]`, where any bad value is an error.
    pub fn read<K: Keys>(&self) -> Result<K> {
        let mut bad = Vec::new();
        let keys = K::fill(self, &mut bad);
        bad.into_iter().next().map_or(Ok(keys), |it| Err(it.error))
    }

    /// Like [`Self::read`], but a bad value becomes the default. For steps before `Spec::read` refuses it.
    pub fn peek<K: Keys>(&self) -> K {
        K::fill(self, &mut Vec::new())
    }

    /// See [`Keys::fill`].
    pub fn deserialize<K: DeserializeOwned>(&self, topic: &Topic, bad: &mut Vec<BadValue>) -> K {
        let values = self.normal_values(topic, bad).into_iter();
        K::deserialize(MapDeserializer::new(values))
            .expect("each key's kind suits its field's type")
    }

    fn normal_values(&self, topic: &Topic, bad: &mut Vec<BadValue>) -> Vec<(&'static str, Normal)> {
        let default = |key: &Key| {
            let value = |text| normal(key, &Value::built_in(key.name, text));
            key.default
                .map_or(Normal::Null, |it| value(it).expect("a good default"))
        };
        let mut values = Vec::new();
        for key in topic.keys {
            let given = self.normal_value(key).unwrap_or_else(|error| {
                bad.push(BadValue { key, error });
                None
            });
            values.push((key.name, given.unwrap_or_else(|| default(key))));
        }
        values
    }

    /// `None` if the key is not given, or is a list or a table, whose items stay as they were typed.
    fn normal_value(&self, key: &Key) -> Result<Option<Normal>> {
        let Some(entry) = self.entry(key.name) else {
            return Ok(None);
        };
        let node = entry.node.in_language(self.lang);
        let single = |node| {
            let value = entry.value(key.name, node);
            let is_single = node.text().is_some();
            is_single
                .then(|| value.clone())
                .ok_or_else(|| value.must_be(&say!(a_single_value)))
        };
        match key.kind {
            Kind::Pairs | Kind::Tables(_) => Ok(None),
            Kind::List => {
                node.items()
                    .iter()
                    .try_for_each(|it| single(it).map(drop))?;
                Ok(None)
            }
            _ => normal(key, &single(node)?).map(Some),
        }
    }
}

/// Checks `value` and gives its normal form. `auto` and a blank text give null.
fn normal(key: &Key, value: &Value) -> Result<Normal> {
    let text = value.text.trim();
    Ok(match key.kind {
        Kind::Line(max) | Kind::Lines(max) if value.text.chars().count() > max => {
            return Err(value.error(say!(text_too_long, name = key.name, max)));
        }
        Kind::Line(_) | Kind::Lines(_) | Kind::File if text.is_empty() => Normal::Null,
        _ if text.is_empty() => {
            let hint = say!(empty_value_hint, example = key.example);
            return Err(value.error(say!(empty_value, name = key.name)).hint(hint));
        }
        Kind::Cells | Kind::Length(..) if value.is("auto") => Normal::Null,
        Kind::Switch => json!(value.switch()?),
        Kind::Count(min, max) => json!(value.count(min, max)?),
        Kind::Cells => json!(value.count(1, limits::SIDE)?),
        Kind::Length(min, max) => json!(value.length(min, max)?),
        Kind::Number(min, max) => json!(value.number(min, max)?),
        Kind::Choice(choices) => json!(choices[value.choice(choices)?].name),
        Kind::Color => json!(value.color()?.0),
        Kind::Line(_) | Kind::Lines(_) | Kind::File | Kind::Paper => json!(text),
        Kind::List | Kind::Pairs | Kind::Tables(_) => Normal::Null,
    })
}
