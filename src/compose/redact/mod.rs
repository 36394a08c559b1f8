//! The keys of the players' copy. All that is private is taken out of the keys themselves, before
//! anything is made from them, so no page, figure, kit or link can hold it.
//!
//! What is left is written in a canonical form, so two sheets that differ only in private content get
//! the same keys. `tests/program/privacy.rs` checks that.

mod board;

use std::sync::Arc;

use self::board::Redactor;
use crate::{
    config::{
        keys::{CellsKeys, DrawingKeys, Kind, PageKeys, SectionKeys, ShapeKeys, Table},
        spec::{FieldSpec, Spec},
        tree::{Data, Entry, TomlNode},
    },
    content::Counts,
    diagnostic::{Rank, Result},
    games::Work,
    hex::Addressing,
    registry::vocabulary,
};

/// Keys and their new values. `None` takes a key out.
type Changes = Vec<(&'static str, Option<Data>)>;

/// Whether the players' copy of a sheet may differ from the referee's.
pub fn hides_something(table: &Table) -> bool {
    let keys = [
        CellsKeys::secret,
        CellsKeys::description,
        DrawingKeys::explored,
    ];
    keys.into_iter().any(|key| table.mentions(key))
}

/// Whether whole cells of `field` are hidden, and not only things in them.
pub fn hides_cells(field: &FieldSpec) -> bool {
    field.table.entry(DrawingKeys::explored).is_some()
        || field.paints.iter().any(|paint| paint.hides_its_cells())
}

/// The keys of `spec` with all that the players may not see removed. `counts` are needed by an open
/// field that [`hides_cells`], and `has_pieces` says that a game puts pieces on the first field.
pub fn redact(spec: &Spec, counts: Counts, has_pieces: bool, work: &Work<'_>) -> Result<Table> {
    let pages: &PageKeys = spec.keys();
    let mut top = spec.table.entries().to_vec();
    let has_own_fields = pages.field.is_given() && !pages.field.tables()?.is_empty();
    let mut fields = Vec::new();
    for (index, field) in spec.fields.iter().enumerate() {
        let game = (index == 0).then_some((&spec.table, has_pieces));
        let (own, of_game) = board(field, counts, game, work)?;
        apply(&mut top, of_game, &spec.table);
        if !has_own_fields {
            // A template's fields differ only in their captions and sizes.
            apply(&mut top, own, &spec.table);
            break;
        }
        // Each field has its own secrets, so it gets its own copy of what the top level draws.
        apply(
            &mut top,
            own.iter().map(|(key, _)| (*key, None)).collect(),
            &spec.table,
        );
        let is_inherited = |it: &Entry| spec.table.entry(&it.key).map(Entry::id) == Some(it.id());
        let mut written = field.table.entries().to_vec();
        written.retain(|entry| !is_inherited(entry));
        apply(&mut written, own, &field.table);
        fields.push(written);
    }
    if has_own_fields {
        set_tables(&mut top, PageKeys::field, fields, &spec.table);
    }
    let mut sections = Vec::new();
    for (table, section) in pages.section.tables()?.iter().zip(&spec.sections) {
        let mut diagrams = Vec::new();
        for diagram in &section.diagrams {
            diagrams.push(diagram.or_flat(|diagram| {
                let mut written = diagram.table.entries().to_vec();
                let (changes, _) = board(diagram, Counts::UNUSED, None, work)?;
                apply(&mut written, changes, &diagram.table);
                Ok(written)
            })?);
        }
        let mut written = table.entries().to_vec();
        set_tables(&mut written, SectionKeys::diagram, diagrams, table);
        sections.push(written);
    }
    set_tables(&mut top, PageKeys::section, sections, &spec.table);
    Ok(spec.table.with_entries(top))
}

/// The changes to one board's keys, and to the top-level keys of the game on it. `game` is the sheet's
/// top level, and whether the game has pieces.
fn board(
    field: &FieldSpec,
    counts: Counts,
    game: Option<(&Table, bool)>,
    work: &Work<'_>,
) -> Result<(Changes, Changes)> {
    if field.grid.is_open() && !hides_cells(field) {
        return Ok((without_secret_tables(field)?, Vec::new()));
    }
    let has_addresses = |table: &Table| {
        table
            .entries()
            .iter()
            .any(|it| it.rank > Rank::Template && is_drawn(&it.key))
    };
    if !has_addresses(&field.table) && !game.is_some_and(|(top, _)| has_addresses(top)) {
        return Ok(Default::default());
    }
    super::check_cells([field], counts)?;
    let whole = field.grid.board(counts);
    let addressing = Addressing::new(&field.grid.labels.scheme, &whole);
    super::figure::check_addresses(field, &whole, &addressing)?;
    let redactor = Redactor::new(field, work.selector(&whole, &addressing))?;
    let of_game = game.map(|(top, _)| redactor.position(top)).transpose()?;
    let own = redactor.changes(game.is_some_and(|(_, has_pieces)| has_pieces))?;
    Ok((own, of_game.unwrap_or_default()))
}

/// Whether the key of this `name` may say what is in a cell.
fn is_drawn(name: &str) -> bool {
    let key = vocabulary().key(name);
    let lists_cells = key.is_some_and(|it| it.names_cells && matches!(it.kind, Kind::List));
    lists_cells || vocabulary().is_drawing(name) || name == ShapeKeys::map
}

/// Redacts a board whose size is not known yet, by dropping secret tables. Addresses stay as typed.
fn without_secret_tables(field: &FieldSpec) -> Result<Changes> {
    let mut changes = Vec::new();
    for key in vocabulary()
        .board_keys()
        .filter(|it| it.as_tables().is_some())
    {
        let mut public = Vec::new();
        for table in field.table.tables(key)? {
            public.extend(public_keys(&table).map(|mut entries| {
                entries.splice(..0, table.entry(CellsKeys::at).cloned());
                entries
            }));
        }
        changes.push((key.name, tables(public, &field.table)));
    }
    Ok(changes)
}

/// A drawing table's entries, without its cells and private keys. `None` if it is secret or only describes.
fn public_keys(table: &Table) -> Option<Vec<Entry>> {
    let gone = [
        CellsKeys::at,
        CellsKeys::char,
        CellsKeys::secret,
        CellsKeys::description,
    ];
    let mut entries = table.entries().to_vec();
    entries.retain(|entry| !gone.contains(&&*entry.key));
    let is_of_cells = [CellsKeys::char, CellsKeys::description]
        .iter()
        .any(|it| table.entry(it).is_some());
    let is_secret = table.peek::<CellsKeys>().secret.value();
    let draws_nothing = is_of_cells && entries.is_empty();
    (!is_secret && !draws_nothing).then_some(entries)
}

/// `tables` as a list, if there are any. Each is located at its first key, or else at the first of `owner`.
fn tables(tables: Vec<Vec<Entry>>, owner: &Table) -> Option<Data> {
    let node = |entries: Vec<Entry>| {
        let place = entries
            .iter()
            .chain(owner.entries())
            .next()?
            .node
            .place
            .clone();
        Some(TomlNode::new(Data::Table(entries), place))
    };
    (!tables.is_empty()).then(|| Data::List(tables.into_iter().filter_map(node).collect()))
}

/// An entry of `key` that has the rank and the location of `like`.
fn entry(key: &str, data: Data, like: &Entry) -> Entry {
    let place = like.node.place.clone();
    Entry {
        key: key.to_owned(),
        node: Arc::new(TomlNode::new(data, place)),
        ..like.clone()
    }
}

fn set_tables(entries: &mut Vec<Entry>, key: &'static str, new: Vec<Vec<Entry>>, typed: &Table) {
    apply(entries, vec![(key, tables(new, typed))], typed);
}

/// Applies `changes`. A new value takes its rank and location from `typed`, and is dropped if that lacks it.
fn apply(entries: &mut Vec<Entry>, changes: Changes, typed: &Table) {
    for (key, data) in changes {
        let new = data
            .zip(typed.entry(key))
            .map(|(data, like)| entry(key, data, like));
        let at = entries.iter().position(|entry| entry.key == key);
        entries.splice(
            at.map_or(entries.len()..entries.len(), |at| at..at + 1),
            new,
        );
    }
}
