//! Tiles from a spreadsheet: a row for each kind, under headings that are the keys of `[[tiles]]`.

use std::sync::Arc;

use super::{
    keys::{Keys, Table, TileKeys},
    spec,
    spreadsheet::{self, Row, Spreadsheet, column_name},
    tree::{Data, Entry, Node, canonical},
};
use crate::{
    book::{Cutout, Mark, Symbol},
    diagnostic::{Diagnostic, Rank, Result, excerpt},
    wording::say,
};

/// A column whose fields may each be a symbol or a mark, for the front and for the back.
const SIGN: &str = "sign";
const BACK_SIGN: &str = "back-sign";

const INK_HEADINGS: &str = "ink text-color цвет-текста";

/// What people call a column, besides its key and its key's labels.
const OTHER_HEADINGS: [(&str, &str); 9] = [
    (
        TileKeys::count,
        "quantity qty number copies amount количество кол-во число штук шт",
    ),
    (
        TileKeys::fill,
        "background fill-color background-color фон цвет-фона",
    ),
    (TileKeys::color, INK_HEADINGS),
    (
        TileKeys::text,
        "words name label title слова название имя надпись подпись",
    ),
    (TileKeys::picture, "image рисунок"),
    (
        TileKeys::back_text,
        "back back-words reverse оборот рубашка",
    ),
    (TileKeys::back_fill, "back-background фон-оборота"),
    (SIGN, "sign icon знак значок"),
    (BACK_SIGN, "back-sign back-icon знак-на-обороте"),
];

pub struct TileTable {
    pub kinds: Vec<Cutout>,
    pub warnings: Vec<Diagnostic>,
}

/// The key that a heading names. A remark in brackets, such as a unit, is no part of it.
fn key_named(heading: &str) -> Option<&'static str> {
    let heading = heading.split(['(', ',']).next().unwrap_or_default();
    let heading = canonical(&spreadsheet::words(heading).join(" "));
    let mut others = OTHER_HEADINGS.into_iter();
    if let Some((key, _)) = others.find(|(_, known)| spreadsheet::is_among(&heading, known)) {
        return Some(key);
    }
    let mut keys = TileKeys::TOPIC.keys.iter();
    let key = keys.find(|key| {
        [key.name, key.label.en, key.label.ru]
            .map(canonical)
            .contains(&heading)
    })?;
    (key.name != TileKeys::from).then_some(key.name)
}

fn is_heading(field: &str) -> bool {
    key_named(field).is_some()
}

/// The key that takes `field`, in the column of `key`.
fn key_for(key: &'static str, field: &str) -> &'static str {
    let name = canonical(field);
    let is_mark = Symbol::called(&name).is_none()
        && (Mark::CHOICES.iter()).any(|it| [it.name, it.label.ru].map(canonical).contains(&name));
    match (key, is_mark) {
        (SIGN, true) => TileKeys::mark,
        (SIGN, false) => TileKeys::symbol,
        (BACK_SIGN, true) => TileKeys::back_mark,
        (BACK_SIGN, false) => TileKeys::back_symbol,
        _ => key,
    }
}

/// `usual` has the keys that a row leaves empty.
pub fn read(name: &str, bytes: &[u8], usual: &Table) -> Result<TileTable> {
    let mut table = Spreadsheet::read(name, bytes, is_heading)?;
    let merit = |row: &Row| row.filled().filter(|field| is_heading(field)).count();
    let Some(top) = table.heading(merit, |_| false) else {
        let error = Diagnostic::error(say!(no_tile_heading, name = excerpt(name)));
        return Err(error.hint(say!(tile_heading_hint)));
    };
    let heading = &table.rows[top];
    let rows = &table.rows[top + 1..];
    let mut keys: Vec<Option<&str>> = Vec::new();
    for column in 0..spreadsheet::width(&table.rows[top..]) {
        let key = key_named(heading.get(column));
        // "Name" gives way to "Text", and of two alike the first counts.
        let is_spelt_out = |key: &str| canonical(heading.get(column)) == key;
        let is_elsewhere = |key: &str| heading.filled().any(|it| canonical(it) == key);
        let is_free = |key: &&str| is_spelt_out(key) || !is_elsewhere(key);
        keys.push(key.filter(|key| !keys.contains(&Some(key))).filter(is_free));
    }
    // Where no column gives the counter's own colour, "Colour" means that, and not its ink.
    for (ink, fill) in [
        (TileKeys::color, TileKeys::fill),
        (TileKeys::back_color, TileKeys::back_fill),
    ] {
        if let Some(column) = keys.iter().position(|&key| key == Some(ink))
            && !keys.contains(&Some(fill))
            && usual.entry(fill).is_none()
            && !spreadsheet::is_among(&canonical(heading.get(column)), INK_HEADINGS)
        {
            keys[column] = Some(fill);
        }
    }
    let mut kinds = Vec::new();
    for row in rows
        .iter()
        .filter(|row| !row.is_total() && row.fields != heading.fields)
    {
        let mut entries = Vec::new();
        for (key, field) in keys.iter().zip(&row.fields) {
            if let Some(key) = key.filter(|_| !field.is_empty()) {
                entries.push(entry(key_for(key, field), field, row));
            }
        }
        let is_none = |entry: &Entry| entry.key == TileKeys::count && entry.node.plain() == "0";
        if entries.is_empty() {
            let message = say!(tile_row_skipped, line = row.line.number);
            table.faults.add(&row.line, message, None);
        } else if !entries.iter().any(is_none) {
            // The first entry of a name is the one that counts.
            entries.extend_from_slice(usual.entries());
            kinds.push(spec::tile(&Table::new(
                entries,
                usual.vocabulary,
                usual.lang,
            ))?);
        }
    }
    if kinds.is_empty() {
        return Err(heading.line.error(say!(no_tile_rows, name = excerpt(name))));
    }
    let is_unused =
        |&at: &usize| keys[at].is_none() && spreadsheet::column(rows, at).next().is_some();
    let unused = (0..keys.len()).filter(is_unused);
    let columns = Vec::from_iter(unused.map(|at| column_name(Some(heading), at))).join(", ");
    if !columns.is_empty() {
        let message = say!(unused_tile_columns, name = excerpt(name), columns);
        table
            .faults
            .add(&heading.line, message, say!(tile_heading_hint));
    }
    let mut warnings = table.warnings;
    warnings.extend(table.faults.finish());
    Ok(TileTable { kinds, warnings })
}

fn entry(key: &str, field: &str, row: &Row) -> Entry {
    let place = row.line.place.clone();
    Entry {
        key: key.to_owned(),
        key_place: place.clone(),
        node: Arc::new(Node {
            data: Data::Text(field.to_owned()),
            place,
        }),
        rank: Rank::File,
    }
}
