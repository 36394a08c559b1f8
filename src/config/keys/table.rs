//! One table of a sheet file, from which the declared keys are read. Reading changes nothing.

use std::{collections::VecDeque, sync::Arc};

use super::{
    Key, Kind, PageKeys, PaperKeys, Scope, Topic, Vocabulary, WordingKeys, merge::merge_into_field,
};
use crate::{
    config::{
        Value,
        tree::{Data, Entry, TomlNode},
    },
    diagnostic::{Diagnostic, Origin, Rank, Result, excerpt, nearest},
    i18n::{Lang, say},
    limits,
};

#[derive(Clone)]
pub struct Table {
    entries: Arc<[Entry]>,
    /// Selects among values that are given by language, such as `{ ru = "…", en = "…" }`.
    pub lang: Lang,
    pub vocabulary: Vocabulary,
    /// At the top level: every `lang` that the user gave, overridden or not. Parts and figures need
    /// them all, to tell which letters their addresses are in.
    pub languages: Option<Arc<[Entry]>>,
}

impl Vocabulary {
    /// Refuses the first of `entries` that is not among `known`.
    pub fn check(self, entries: &[Entry], known: &[&'static Key]) -> Result<()> {
        let is_unknown = |entry: &&Entry| known.iter().all(|key| key.name != entry.key);
        let Some(entry) = entries.iter().find(is_unknown) else {
            return Ok(());
        };
        let mut homes = Vec::new();
        for (_, topic) in self.tables() {
            if topic.keys.iter().any(|key| key.name == entry.key) {
                homes.push(topic.title.en);
            }
        }
        let hint = match nearest(&entry.key, known.iter().map(|key| key.name)) {
            _ if self.key(&entry.key).is_some() => say!(move_key_hint),
            Some(near) => near,
            None if homes.is_empty() => say!(list_keys_hint),
            None => say!(key_home_hint, table = homes.join(" / ")),
        };
        let error = Diagnostic::error(say!(unknown_key, name = excerpt(&entry.key)));
        Err(error.at(&entry.key_place).hint(hint))
    }
}

impl Table {
    /// The top level of a file, whose `entries` are merged and checked already.
    pub fn new(entries: Vec<Entry>, vocabulary: Vocabulary, lang: Lang) -> Self {
        Self {
            entries: entries.into(),
            lang,
            vocabulary,
            languages: None,
        }
    }

    /// The [`Self::languages`] that an included file inherits. If it sets `lang` itself, only a
    /// catalogue's and a flag's are passed on.
    pub fn languages_for(&self, included: &[Entry]) -> Vec<Entry> {
        let has_own = included.iter().any(|it| it.key == WordingKeys::lang);
        let all = self.languages.iter().flat_map(|all| all.iter());
        all.filter(|it| !has_own || it.rank > Rank::File)
            .cloned()
            .collect()
    }

    pub fn with_entries(&self, entries: Vec<Entry>) -> Self {
        Self {
            entries: entries.into(),
            ..self.clone()
        }
    }

    /// The items of the list under the key of this `name`, or the one string that stands for it.
    pub fn items(&self, name: &'static str) -> Vec<Value> {
        let Some(entry) = self.entry(name) else {
            return Vec::new();
        };
        let nodes = entry.node.in_language(self.lang).items();
        nodes.iter().map(|node| entry.value(name, node)).collect()
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn entry(&self, name: &str) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.key == name)
    }

    pub fn has_parts(&self) -> bool {
        self.entry(PageKeys::part).is_some()
    }

    /// Whether this table, or any table nested in it, has the key `name`.
    pub fn mentions(&self, name: &str) -> bool {
        fn is_among(entries: &[Entry], name: &str) -> bool {
            let is_inside =
                |item: &TomlNode| matches!(&item.data, Data::Table(it) if is_among(it, name));
            let has = |entry: &Entry| entry.key == name || entry.node.items().iter().any(is_inside);
            entries.iter().any(has)
        }
        is_among(&self.entries, name)
    }

    /// The `[[tables]]` under `key`. A field also gets this table's board keys.
    pub fn tables(&self, key: &Key) -> Result<Vec<Self>> {
        let (Some((name, topic)), Some(entry)) = (key.as_tables(), self.entry(key.name)) else {
            return Ok(Vec::new());
        };
        let node = entry.node.in_language(self.lang);
        let max = match topic.scope {
            Scope::Table if name == super::DrawingKeys::cells => limits::CELL_TABLES,
            Scope::Table => limits::TABLES,
            Scope::Part => limits::PARTS,
            _ => limits::FIELDS,
        };
        let error = |message| Diagnostic::error(message).about(&[name]).at(&node.place);
        if node.items().len() > max {
            return Err(error(say!(too_many_tables, name, max)));
        }
        let vocabulary = self.vocabulary;
        let known: Vec<&Key> = vocabulary.keys_of(topic).collect();
        let mut tables = Vec::new();
        // An item may itself be a list of tables by language, to which merging has appended others.
        for item in node
            .items()
            .iter()
            .flat_map(|it| it.in_language(self.lang).items())
        {
            let Data::Table(written) = &item.data else {
                let others = vocabulary.keys().map(|key| key.name);
                let near = nearest(name, others.filter(|other| *other != name));
                return Err(error(say!(not_a_table, name))
                    .hint(say!(not_a_table_hint, name))
                    .hint(near));
            };
            self.check_inner(written, topic, &known)?;
            let entries = if topic.scope == Scope::Field {
                let passed_on = vocabulary
                    .board_keys()
                    .filter(|key| tables.is_empty() || !key.is_for_first_field);
                merge_into_field(
                    passed_on.filter_map(|key| self.entry(key.name)),
                    written,
                    vocabulary,
                )
            } else {
                written.clone()
            };
            tables.push(Self::new(entries, vocabulary, self.lang));
        }
        Ok(tables)
    }

    /// Refuses a key that a table of `topic` does not accept. The usual hint is to move a top-level key
    /// up the file, but a cell size or a `title` in a field or a diagram needs other advice.
    fn check_inner(&self, written: &[Entry], topic: &Topic, known: &[&'static Key]) -> Result<()> {
        let Err(error) = self.vocabulary.check(written, known) else {
            return Ok(());
        };
        let is_unknown = |entry: &&Entry| known.iter().all(|key| key.name != entry.key);
        let name = written
            .iter()
            .find(is_unknown)
            .map_or("", |entry| &entry.key);
        let is_size = [
            PaperKeys::cell,
            PaperKeys::cell_side,
            PaperKeys::cell_corners,
        ]
        .contains(&name);

        let hint = match topic.scope {
            Scope::Diagram if is_size => say!(diagram_cell_hint),
            Scope::Field if is_size => say!(field_size_hint),
            Scope::Diagram | Scope::Field if name == WordingKeys::title => say!(caption_hint),
            _ => return Err(error),
        };
        Err(error.with_hints(Vec::new()).hint(hint))
    }

    /// Every key that was given, with its text: the top level's, then those of the tables inside.
    pub fn given(&self) -> Vec<(Origin, String)> {
        let mut given = Vec::new();
        let top_level = Vec::from_iter(self.vocabulary.keys());
        let mut waiting = VecDeque::from([(self.entries(), top_level)]);
        while let Some((entries, keys)) = waiting.pop_front() {
            for entry in entries {
                let Some(key) = keys.iter().find(|key| key.name == entry.key) else {
                    continue;
                };
                let node = entry.node.in_language(self.lang);
                given.push((entry.origin(key.name, node), node.plain()));
                for item in node.items() {
                    if let (Kind::Tables(topic), Data::Table(inner)) = (key.kind, &item.data) {
                        waiting.push_back((inner, self.vocabulary.keys_of(topic).collect()));
                    }
                }
            }
        }
        given
    }
}
