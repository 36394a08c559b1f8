//! Laying a file over its template, and flags over both.

use std::sync::Arc;

use super::{Key, PageKeys, PaperKeys, Vocabulary};
use crate::{
    diagnostic::{Diagnostic, Rank, Result, excerpt},
    input::tree::{Data, Entry, Node, canonical},
    wording::say,
};

/// The entries that hold, out of `outer` and the more particular `inner`. Rank comes first, so that
/// a flag overrides even what a file says of one field.
pub fn merge<'a>(
    outer: impl IntoIterator<Item = &'a Entry>,
    inner: &'a [Entry],
    vocabulary: Vocabulary,
) -> Vec<Entry> {
    let outer = outer.into_iter().map(|entry| Given {
        entry,
        is_inner: false,
    });
    let inner = inner.iter().map(|entry| Given {
        entry,
        is_inner: true,
    });
    let mut all = Vec::from_iter(outer.chain(inner));
    all.sort_by_key(Given::strength);
    let mut kept: Vec<Given<'_>> = Vec::new();
    for new in all {
        let key = vocabulary.key(&new.entry.key);
        kept.retain(|old| !new.overrides(old, key));
        kept.push(new);
    }
    kept.into_iter().map(|given| given.entry.clone()).collect()
}

struct Given<'a> {
    entry: &'a Entry,
    is_inner: bool,
}

impl Given<'_> {
    fn strength(&self) -> (Rank, bool) {
        (self.entry.rank, self.is_inner)
    }

    /// Whether it takes the place of `old`, which is no stronger. `key` is its own.
    fn overrides(&self, old: &Self, key: Option<&Key>) -> bool {
        let name = old.entry.key.as_str();
        if name == self.entry.key {
            return true;
        }
        let Some(key) = key else { return false };
        let is_templates_turn = old.entry.rank == Rank::Template
            && [PaperKeys::landscape, PaperKeys::portrait].contains(&name);
        let frees_page = key.frees_page && self.entry.rank > Rank::Template;
        (old.strength() < self.strength() && key.rivals.contains(&name))
            || (frees_page && is_templates_turn)
    }
}

/// Turns an entry with a dotted key, such as `field.2.caption`, into a whole new value for its
/// first part.
pub fn expand(dotted: Entry, current: Option<&Entry>) -> Result<Entry> {
    let path: Vec<&str> = dotted.key.split('.').take(crate::limits::NESTING).collect();
    let node = patched(
        current.map(|entry| Node::clone(&entry.node)),
        &path[1..],
        &dotted,
    )?;
    Ok(Entry {
        key: path[0].to_owned(),
        node: node.into(),
        ..dotted.clone()
    })
}

fn patched(current: Option<Node>, path: &[&str], dotted: &Entry) -> Result<Node> {
    let Some((first, rest)) = path.split_first() else {
        return Ok(Node::clone(&dotted.node));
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
    Ok(Node {
        data,
        place: dotted.node.place.clone(),
    })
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
                let is_written =
                    |entry: &Entry| written.iter().any(|it| it.identity() == entry.identity());
                *written = merge(&outer, written, vocabulary)
                    .into_iter()
                    .filter(is_written)
                    .collect();
            }
        }
    }
}
