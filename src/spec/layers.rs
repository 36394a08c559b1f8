//! Laying a file over its template, and flags over both.

use super::tree::{Entry, Node, Rank, Value, canonical};
use crate::diagnostic::{Diagnostic, Result, excerpt, say};

pub const CELL_SIZES: [&str; 3] = ["cell", "cell-side", "cell-corners"];

/// A template's choice of landscape or portrait suits its own board and paper. Once one of these is changed, the
/// page is free to turn again.
const RESHAPING: [&str; 13] = [
    "columns",
    "rows",
    "size",
    "shape",
    "map",
    "orientation",
    "paper",
    "cell",
    "cell-side",
    "cell-corners",
    "per-page",
    "tile",
    "field",
];

/// The other keys that say the same thing as `key` in another way.
pub fn rivals(key: &str) -> &'static [&'static str] {
    match key {
        "cell" | "cell-side" | "cell-corners" => &CELL_SIZES,
        "landscape" | "portrait" => &["landscape", "portrait"],
        "size" => &["columns", "rows", "map"],
        "shape" => &["map"],
        "map" => &["shape", "size", "columns", "rows"],
        _ => &[],
    }
}

/// The entries that hold, out of `outer` and the more particular `inner`. Rank comes first, so that a flag
/// overrides even what a file says of one field.
pub fn merge<'a>(outer: impl IntoIterator<Item = &'a Entry>, inner: &'a [Entry]) -> Vec<&'a Entry> {
    let level = |entry: &'a Entry, depth: u8| ((entry.rank, depth), entry);
    let mut all: Vec<_> = outer.into_iter().map(|it| level(it, 0)).chain(inner.iter().map(|it| level(it, 1))).collect();
    all.sort_by_key(|(level, _)| *level);
    let mut kept: Vec<((Rank, u8), &Entry)> = Vec::new();
    for (level, entry) in all {
        let frees_page = entry.rank > Rank::Template && RESHAPING.contains(&entry.key.as_str());
        kept.retain(|(old_level, old)| {
            let is_outranked = *old_level < level && rivals(&entry.key).contains(&old.key.as_str());
            let is_freed = frees_page && old.rank == Rank::Template && rivals("landscape").contains(&old.key.as_str());
            old.key != entry.key && !is_outranked && !is_freed
        });
        kept.push((level, entry));
    }
    kept.into_iter().map(|(_, entry)| entry).collect()
}

/// Turns an entry with a dotted key, such as `field.2.caption`, into a whole new value for its first part.
pub fn expand(dotted: Entry, current: Option<&Entry>) -> Result<Entry> {
    let path: Vec<&str> = dotted.key.split('.').take(crate::limits::NESTING).collect();
    let node = patched(current.map(|entry| entry.node.clone()), &path[1..], &dotted)?;
    Ok(Entry { key: path[0].to_owned(), node, ..dotted.clone() })
}

fn patched(current: Option<Node>, path: &[&str], dotted: &Entry) -> Result<Node> {
    let Some((first, rest)) = path.split_first() else { return Ok(dotted.node.clone()) };
    let value = match (first.parse::<usize>(), current.map(|node| node.value)) {
        (Ok(number), current) => {
            let mut items = if let Some(Value::List(items)) = current { items } else { Vec::new() };
            let (key, next) = (excerpt(&dotted.key), items.len() + 1);
            if !(1..=next).contains(&number) {
                return Err(Diagnostic::error(say!("`{key}` names no table", "«{key}»: такой таблицы нет"))
                    .at(&dotted.key_place)
                    .hint(say!("tables count from 1, and {next} adds one", "счёт идёт с 1, а {next} добавит новую")));
            }
            let old = (number < next).then(|| items.remove(number - 1));
            items.insert(number - 1, patched(old, rest, dotted)?);
            Value::List(items)
        }
        (Err(_), current) => {
            let mut entries = if let Some(Value::Table(entries)) = current { entries } else { Vec::new() };
            let key = canonical(first);
            let old = entries.iter().position(|entry| entry.key == key).map(|at| entries.remove(at).node);
            entries.push(Entry { key, node: patched(old, rest, dotted)?, ..dotted.clone() });
            Value::Table(entries)
        }
    };
    Ok(Node { value, place: dotted.node.place.clone() })
}

/// Drops from `[[field]]` tables the keys that a later rank overrides, so that the entries mean the same when they
/// are written into one file.
pub fn settle_fields(entries: &mut [Entry]) {
    let outer = entries.to_vec();
    for entry in entries.iter_mut().filter(|entry| entry.key == "field") {
        let Value::List(fields) = &mut entry.node.value else { continue };
        for field in fields {
            if let Value::Table(own) = &mut field.value {
                let is_own = |entry: &&Entry| own.iter().any(|it| std::ptr::eq(it, *entry));
                *own = merge(&outer, own).into_iter().filter(is_own).cloned().collect();
            }
        }
    }
}
