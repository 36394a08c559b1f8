//! Laying a file over its template, and flags over both.

use std::sync::Arc;

use super::{Key, PageKeys, PaperKeys, Vocabulary};
use crate::{
    config::tree::{Data, Entry, TomlNode, canonical},
    diagnostic::{Diagnostic, Rank, Result, excerpt},
    i18n::say,
};

/// Merges `outer` with the more specific `inner`. Rank counts first, so that a flag overrides even what
/// a file says of one field. Drawing tables, such as `[[cells]]`, are added to the weaker ones instead
/// of replacing them, and an empty list clears those.
pub fn merge<'a>(
    outer: impl IntoIterator<Item = &'a Entry>,
    inner: &'a [Entry],
    vocabulary: Vocabulary,
) -> Vec<Entry> {
    merge_with(outer, inner, vocabulary, &|_, over| {
        over.entry.node.items().to_vec()
    })
}

/// As [`merge`], but a field's own drawing tables take the place of those of its file's top level.
pub fn merge_into_field<'a>(
    top: impl IntoIterator<Item = &'a Entry>,
    field: &'a [Entry],
    vocabulary: Vocabulary,
) -> Vec<Entry> {
    let added = |under: &Given, over: &Given| {
        let is_later = |entry: &Entry| under.is_inner && entry.rank > under.entry.rank;
        let is_added =
            |item: &&TomlNode| matches!(&item.data, Data::Table(it) if it.iter().any(is_later));
        over.entry
            .node
            .items()
            .iter()
            .filter(is_added)
            .cloned()
            .collect()
    };
    merge_with(top, field, vocabulary, &added)
}

/// `added(weaker, stronger)` gives the drawing tables of `stronger` to append to those of `weaker`. If
/// it gives none, `stronger` replaces `weaker`.
fn merge_with<'a>(
    outer: impl IntoIterator<Item = &'a Entry>,
    inner: &'a [Entry],
    vocabulary: Vocabulary,
    added: &dyn Fn(&Given, &Given) -> Vec<TomlNode>,
) -> Vec<Entry> {
    let outer = outer.into_iter().map(|entry| Given {
        entry: entry.clone(),
        is_inner: false,
    });
    let inner = inner.iter().map(|entry| Given {
        entry: entry.clone(),
        is_inner: true,
    });
    let mut all = Vec::from_iter(outer.chain(inner));
    all.sort_by_key(Given::strength);
    let mut kept: Vec<Given> = Vec::new();
    for mut new in all {
        let key = vocabulary.key(&new.entry.key);
        if let Some(old) = kept.iter().find(|old| old.entry.key == new.entry.key)
            && vocabulary.is_drawing(&new.entry.key)
            && let tables @ [_, ..] = &added(old, &new)[..]
        {
            new.entry.node = Arc::new(TomlNode::new(
                Data::List([old.entry.node.items(), tables].concat()),
                new.entry.node.place.clone(),
            ));
        }
        kept.retain(|old| !new.overrides(old, key));
        kept.push(new);
    }
    kept.into_iter().map(|given| given.entry).collect()
}

struct Given {
    entry: Entry,
    is_inner: bool,
}

impl Given {
    fn strength(&self) -> (Rank, bool) {
        (self.entry.rank, self.is_inner)
    }

    /// Whether this entry replaces `old`, which is no stronger. `key` is this entry's declaration.
    fn overrides(&self, old: &Self, key: Option<&Key>) -> bool {
        let name = old.entry.key.as_str();
        if name == self.entry.key {
            return true;
        }
        let Some(key) = key else { return false };
        let is_templates_turn = old.entry.rank == Rank::Template
            && [PaperKeys::landscape, PaperKeys::portrait].contains(&name);
        let frees_orientation = key.frees_orientation && self.entry.rank > Rank::Template;
        (old.strength() < self.strength() && key.conflicts_with.contains(&name))
            || (frees_orientation && is_templates_turn)
    }
}

/// Turns an entry such as `field.2.caption` into an entry for all of `field`, by patching its `current` value.
pub fn expand(dotted: Entry, current: Option<&Entry>) -> Result<Entry> {
    let path: Vec<&str> = dotted.key.split('.').take(crate::limits::NESTING).collect();
    let node = patched(
        current.map(|entry| TomlNode::clone(&entry.node)),
        &path[1..],
        &dotted,
    )?;
    Ok(Entry {
        key: path[0].to_owned(),
        node: node.into(),
        ..dotted.clone()
    })
}

fn patched(current: Option<TomlNode>, path: &[&str], dotted: &Entry) -> Result<TomlNode> {
    let Some((first, rest)) = path.split_first() else {
        return Ok(TomlNode::clone(&dotted.node));
    };
    let data = match (first.parse::<usize>(), current.map(|node| node.data)) {
        (Ok(number), current) => {
            let mut items = if let Some(Data::List(items)) = current {
                items
            } else {
                Vec::new()
            };
            let key = excerpt(&dotted.key);
            let next = items.len() + 1;
            if !(1..=next).contains(&number) {
                return Err(Diagnostic::error(say!(no_such_table, key))
                    .at(&dotted.key_place)
                    .hint(say!(no_such_table_hint, next)));
            }
            let old = (number < next).then(|| items.remove(number - 1));
            items.insert(number - 1, patched(old, rest, dotted)?);
            Data::List(items)
        }
        (Err(_), current) => {
            let mut entries = if let Some(Data::Table(entries)) = current {
                entries
            } else {
                Vec::new()
            };
            let key = canonical(first);
            let old = entries
                .iter()
                .position(|entry| entry.key == key)
                .map(|at| Arc::unwrap_or_clone(entries.remove(at).node));
            entries.push(Entry {
                key,
                node: patched(old, rest, dotted)?.into(),
                ..dotted.clone()
            });
            Data::Table(entries)
        }
    };
    Ok(TomlNode::new(data, dotted.node.place.clone()))
}

/// Drops from `[[field]]` tables the keys that a later rank overrides, so that the entries mean the
/// same when they are written into one file.
pub fn settle_fields(entries: &mut [Entry], vocabulary: Vocabulary) {
    let outer = entries.to_vec();
    for entry in entries
        .iter_mut()
        .filter(|entry| entry.key == PageKeys::field)
    {
        let Data::List(fields) = &mut Arc::make_mut(&mut entry.node).data else {
            continue;
        };
        for field in fields {
            if let Data::Table(written) = &mut field.data {
                let is_written = |entry: &Entry| {
                    let is_kept =
                        |it: &Entry| it.id() == entry.id() || vocabulary.is_drawing(&it.key);
                    written.iter().any(|it| it.key == entry.key && is_kept(it))
                };
                *written = merge_into_field(&outer, written, vocabulary)
                    .into_iter()
                    .filter(is_written)
                    .collect();
            }
        }
    }
}
