//! Reading one table into its typed struct, and noticing the keys that nothing read.

use std::{
    collections::{BTreeSet, HashSet},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use serde::de::value::MapDeserializer;

use super::{Key, Keys, Scope, Slot, Topic, Vocabulary, merge::merge};
use crate::{
    diagnostic::{Diagnostic, Origin, Rank, Result, excerpt, nearest},
    input::tree::{Data, Entry, Node},
    limits,
    wording::{Lang, say},
};

/// What the reading of one sheet has met so far.
#[derive(Default)]
struct Log {
    seen: Vec<(Entry, &'static Key)>,
    /// Entries, by [`Entry::identity`].
    used: HashSet<usize>,
    asked: BTreeSet<&'static str>,
    warnings: Vec<Diagnostic>,
}

#[derive(Clone)]
pub struct Table {
    entries: Arc<[Entry]>,
    pub lang: Lang,
    pub vocabulary: Vocabulary,
    log: Arc<Mutex<Log>>,
}

fn no_effect(entry: &Entry, key: &'static Key) -> Diagnostic {
    let name = key.name;
    let message = key.needs.map_or_else(
        || say!(idle_key, name),
        |needs| say!(idle_key_needs, name, needs),
    );
    Diagnostic::error(message)
        .at(&entry.key_place)
        .about(&[name])
}

impl Vocabulary {
    /// Refuses the first of `entries` that is not among `known`.
    pub fn check(self, entries: &[Entry], known: &[&'static Key]) -> Result<()> {
        let Some(entry) = entries
            .iter()
            .find(|entry| known.iter().all(|key| key.name != entry.key))
        else {
            return Ok(());
        };
        let homes = self
            .tables()
            .into_iter()
            .filter(|(_, topic)| topic.keys.iter().any(|key| key.name == entry.key));
        let homes: Vec<&str> = homes.map(|(_, topic)| topic.title.en).collect();
        let hint = match nearest(&entry.key, known.iter().map(|key| key.name)) {
            _ if self.key(&entry.key).is_some() => say!(move_key_hint),
            None if !homes.is_empty() => say!(key_home_hint, table = homes.join(" / ")),
            near => near.unwrap_or_else(|| say!(list_keys_hint)),
        };
        Err(
            Diagnostic::error(say!(unknown_key, name = excerpt(&entry.key)))
                .at(&entry.key_place)
                .hint(hint),
        )
    }
}

impl Table {
    /// The top level of a file, whose `entries` are merged and checked already.
    pub fn new(entries: Vec<Entry>, vocabulary: Vocabulary) -> Self {
        let outside = Self {
            entries: Arc::default(),
            lang: Lang::En,
            vocabulary,
            log: Arc::default(),
        };
        outside.with(entries, &vocabulary.keys().collect::<Vec<_>>())
    }

    fn with(&self, entries: Vec<Entry>, known: &[&'static Key]) -> Self {
        let declared = |entry: &Entry| {
            Some((
                entry.clone(),
                *known.iter().find(|key| key.name == entry.key)?,
            ))
        };
        self.log().seen.extend(entries.iter().filter_map(declared));
        Self {
            entries: entries.into(),
            ..self.clone()
        }
    }

    fn log(&self) -> MutexGuard<'_, Log> {
        self.log.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn entry(&self, name: &str) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.key == name)
    }

    pub fn read<K: Keys>(&self) -> K {
        let (slots, values): (Vec<Slot>, Vec<_>) = K::TOPIC
            .keys
            .iter()
            .map(|key| Slot::read(key, self))
            .unzip();
        let pairs = K::TOPIC.keys.iter().map(|key| key.name).zip(values);
        let mut keys =
            K::deserialize(MapDeserializer::new(pairs)).expect("each key's type suits its kind");
        keys.attach(&mut slots.into_iter());
        keys
    }

    /// The tables of `topic` in `node`, the value of the key `name`. A field also gets this table's board keys.
    pub(super) fn inner(
        &self,
        name: &'static str,
        topic: &'static Topic,
        node: &Node,
    ) -> Result<Vec<Self>> {
        let most = if topic.scope == Scope::Table {
            limits::TABLES
        } else {
            limits::FIELDS
        };
        let error = |message| Diagnostic::error(message).about(&[name]).at(&node.place);
        if node.items().len() > most {
            return Err(error(say!(too_many_tables, name, most)));
        }
        let known: Vec<&Key> = self.vocabulary.keys_of(topic).collect();
        let table = |(index, node): (usize, &Node)| {
            let Data::Table(own) = &node.data else {
                let others = self
                    .vocabulary
                    .keys()
                    .map(|key| key.name)
                    .filter(|other| *other != name);
                return Err(error(say!(not_a_table, name))
                    .hint(say!(not_a_table_hint, name))
                    .hint(nearest(name, others)));
            };
            self.vocabulary.check(own, &known)?;
            if topic.scope != Scope::Field {
                return Ok(self.with(own.clone(), &known));
            }
            let passed_on = self
                .vocabulary
                .board_keys()
                .filter(|key| index == 0 || !key.is_for_first_field);
            Ok(self.with(
                merge(
                    passed_on.filter_map(|key| self.entry(key.name)),
                    own,
                    self.vocabulary,
                ),
                &known,
            ))
        };
        node.items().iter().enumerate().map(table).collect()
    }

    /// The same table, with nothing that is read from it counted as used.
    pub fn aside(&self) -> Self {
        Self {
            log: Arc::default(),
            ..self.clone()
        }
    }

    pub(super) fn note_use(&self, key: &'static Key, entry: Option<&Entry>) {
        let mut log = self.log();
        log.asked.insert(key.name);
        log.used.extend(entry.map(Entry::identity));
    }

    /// Whether the reading so far has asked for this key, and so whether it applies to this sheet.
    pub fn was_asked(&self, name: &str) -> bool {
        self.log().asked.contains(name)
    }

    pub fn warn(&self, warning: Diagnostic) {
        self.log().warnings.push(warning.into_warning());
    }

    /// The warnings raised, and one for each key of the user's that had no effect.
    pub fn warnings(&self) -> Result<Vec<Diagnostic>> {
        let Log {
            seen,
            used,
            warnings,
            ..
        } = &*self.log();
        let mut told = used.clone();
        let idle = seen
            .iter()
            .filter(|(entry, _)| entry.rank > Rank::Template && told.insert(entry.identity()));
        let idle = idle.map(|(entry, key)| {
            if key.is_strict {
                Err(no_effect(entry, key))
            } else {
                Ok(no_effect(entry, key).into_warning())
            }
        });
        warnings.iter().cloned().map(Ok).chain(idle).collect()
    }

    /// Every key that was given, the top level's first, with its text.
    pub fn given(&self) -> Vec<(Origin, String)> {
        let given = |(entry, key): &(Entry, &'static Key)| {
            let node = entry.node.in_language(self.lang);
            (
                Origin {
                    key: key.name,
                    place: node.place.clone(),
                    rank: entry.rank,
                },
                node.plain(),
            )
        };
        self.log().seen.iter().map(given).collect()
    }
}
