//! A key to a map, saved from a spreadsheet: a row for each cell, with its address, its terrain and
//! its name.

mod columns;

use std::ops::Range;

use self::columns::{Columns, Role};
use super::{
    map::{At, FARTHEST, Hex, Map, error_at, two_digits},
    words,
};
use crate::{
    diagnostic::{Diagnostic, Result, excerpt},
    wording::say,
};

const MOST_COLUMNS: usize = 200;
/// How many rows are enough to tell the separator.
const SAMPLE_ROWS: usize = 200;
/// How far down the headings may stand, under a title and notes.
const HEADING_ROWS: usize = 20;
/// The same, where headings are to show that a file is a spreadsheet at all.
const TELLING_HEADING_ROWS: usize = 10;

struct Row {
    /// Where it starts in the file.
    byte: usize,
    fields: Vec<String>,
}

impl Row {
    fn get(&self, column: Option<usize>) -> &str {
        column
            .and_then(|column| self.fields.get(column))
            .map_or("", String::as_str)
    }

    fn filled_fields(&self) -> usize {
        self.fields.iter().filter(|field| !field.is_empty()).count()
    }

    /// Excel's line that names the separator, or the fence of a block of Markdown.
    fn is_markup(&self) -> bool {
        self.fields[0].starts_with("sep=") || self.fields[0].starts_with("```")
    }

    /// Where its first line lies in the file's `text`.
    fn span(&self, text: &str) -> Range<usize> {
        let rest = text[text.floor_char_boundary(self.byte)..].trim_start_matches('\n');
        let start = text.len() - rest.len();
        start..start + rest.find('\n').unwrap_or(rest.len())
    }

    /// The number of that line, counted from 1.
    fn line(&self, text: &str) -> usize {
        text[..self.span(text).start].matches('\n').count() + 1
    }
}

fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let row = |record: csv::StringRecord| Row {
        byte: record.position().map_or(0, |at| at.byte() as usize),
        fields: record
            .iter()
            .take(MOST_COLUMNS)
            .map(|field| field.trim().to_owned())
            .collect(),
    };
    reader
        .into_records()
        .flatten()
        .map(row)
        .filter(|row| row.filled_fields() > 0 && !row.is_markup())
}

/// In how many of the first rows `separator` cuts off an address or a number.
fn merit(text: &str, separator: u8) -> usize {
    rows(text, separator)
        .take(SAMPLE_ROWS)
        .filter(|row| {
            row.fields.len() > 1
                && row
                    .fields
                    .iter()
                    .any(|field| address(field).is_some() || number(field).is_some())
        })
        .count()
}

fn separator(text: &str) -> u8 {
    [b',', b';', b'\t']
        .into_iter()
        .max_by_key(|&separator| merit(text, separator))
        .unwrap_or(b',')
}

/// For a file whose name does not say. Text Mapper's lines may have tabs too, but never a heading.
pub fn is_one(text: &str) -> bool {
    let separator = separator(text);
    let has_heading = rows(text, separator)
        .take(TELLING_HEADING_ROWS)
        .any(|row| Columns::named(&row).is_some());
    merit(text, separator) > 0 && (has_heading || !super::text_mapper::is_one(text))
}

/// A whole number, as a spreadsheet may write it: `7`, `07`, `7.0`.
fn number(text: &str) -> Option<i32> {
    let whole = match text.split_once(['.', ',']) {
        Some((whole, fraction)) if fraction.bytes().all(|byte| byte == b'0') => whole,
        _ => text,
    };
    whole
        .replace('−', "-")
        .parse()
        .ok()
        .filter(|number: &i32| number.unsigned_abs() <= FARTHEST as u32)
}

/// `0304`, `304` with its zero lost, `03.04`, `3,4`, and the ways of keeping zeros: `'0304`,
/// `="0304"`.
fn address(text: &str) -> Option<At> {
    let text = text.trim_matches(['\'', '=', '"', '#', '(', ')', ' ']);
    let text = text
        .strip_suffix(".0")
        .filter(|digits| digits.len() > 2)
        .unwrap_or(text);
    if text.bytes().all(|byte| byte.is_ascii_digit()) {
        // The column and the row have two digits each, or three.
        let shift = match text.len() {
            0..=4 => 100,
            5..=6 => 1000,
            _ => return None,
        };
        let value: i32 = text.parse().ok()?;
        return Some(At::new(value / shift, value % shift));
    }
    // `-0304` or `-03-04`.
    if let Some((column, rest)) = two_digits(text)
        && column < 0
        && let Some((row, "")) = two_digits(rest)
    {
        return Some(At::new(column, row));
    }
    let (column, row) = text
        .split_once(['.', ',', ':', '/', ' '])
        .or(text.split_once('-'))?;
    Some(At::new(number(column.trim())?, number(row.trim())?))
}

/// What `row` says of its cell. A place that we have no symbol for stands in for a missing name.
fn read_hex(row: &Row, columns: &Columns) -> Hex {
    let mut cell_words = words::split(row.get(columns.of(Role::Terrain)));
    let mut label = row.get(columns.of(Role::Name));
    let place = row.get(columns.of(Role::Place));
    let place_words = words::split(place);
    if place_words.iter().all(|word| words::is_known(word)) {
        cell_words.extend(place_words);
    } else if label.is_empty() {
        label = place;
    }
    Hex {
        words: cell_words,
        label: (!label.is_empty()).then(|| label.to_owned()),
    }
}

pub fn read(name: &str, text: &str) -> Result<Map> {
    let rows: Vec<Row> = rows(text, separator(text)).collect();
    let heading = rows
        .iter()
        .take(HEADING_ROWS)
        .enumerate()
        .find_map(|(at, row)| Some((at + 1, Columns::named(row)?)));
    let has_headings = heading.is_some();
    let (top, columns) = heading.unwrap_or_default();
    let columns = columns.guessed(&rows[top..]);
    let Some(first) = (top..rows.len()).find(|&at| has_headings || columns.at(&rows[at]).is_some())
    else {
        let message = say!(no_address_column, name = excerpt(name));
        return Err(Diagnostic::error(message).hint(say!(no_address_column_hint)));
    };
    let title = rows[..first]
        .iter()
        .find(|row| row.filled_fields() == 1)
        .map(|row| row.fields.concat());
    let mut map = Map {
        title,
        tints_terrain: true,
        ..Map::default()
    };
    for row in &rows[first..] {
        let Some(at) = columns.at(row) else {
            let index = columns.at_fault(row).unwrap_or(0);
            let found = excerpt(row.get(Some(index)));
            let line = row.line(text);
            let message = say!(not_an_address, line, column = index + 1, found);
            let error = error_at(name, text, row.span(text), message);
            return Err(error.hint(say!(not_an_address_hint, most = FARTHEST)));
        };
        let hex = read_hex(row, &columns);
        if map.hexes.get(&at).is_some_and(|earlier| *earlier != hex) {
            let index = columns.of(Role::Address).or(columns.of(Role::X));
            let column = index.unwrap_or(0) + 1;
            let cell = format!("{:02}{:02}", at.column, at.row);
            let message = say!(cell_twice, line = row.line(text), column, cell);
            return Err(error_at(name, text, row.span(text), message).hint(say!(cell_twice_hint)));
        }
        map.hexes.insert(at, hex);
    }
    Ok(map)
}
