//! A key to a map, from a spreadsheet: a row for each cell, with its address, its terrain and its
//! name.

mod address;
mod columns;
mod secrets;
mod tables;

use std::collections::BTreeMap;

use self::{
    address::{address, number},
    columns::{Columns, Role, roles_named},
    tables::Key,
};
use super::{
    map::{At, FARTHEST, Hex, Map, Maps},
    words,
};
use crate::{
    diagnostic::{Diagnostic, Result, excerpt},
    input::{
        lines::LineWarnings,
        spreadsheet::{self, Row, Spreadsheet, column_name, is_among},
    },
    wording::{Phrase, say},
};

/// The words that show a line above the table to be an instruction, and not the map's title.
const INSTRUCTION_WORDS: &str = "do don not never please note warning sort edit delete fill enter \
                                 не нельзя пожалуйста внимание сортировать сортируйте заполните";

/// What a remark after a terrain or a name starts with.
const BRACKETS: [char; 3] = ['(', '[', '{'];

/// An address, or a half of one.
pub fn is_wanted(field: &str) -> bool {
    address(field).is_some() || number(field).is_some()
}

/// For a file whose name does not say.
pub fn is_one(table: &Spreadsheet) -> bool {
    table
        .rows
        .iter()
        .any(|row| row.fields.len() > 1 && row.filled().any(is_wanted))
}

pub fn has_heading(table: &Spreadsheet) -> bool {
    let is_comment = |at: usize| table.rows[at].line.text().starts_with("# ");
    is_one(table) && heading(table).is_some_and(|at| !is_comment(at))
}

fn heading(table: &Spreadsheet) -> Option<usize> {
    let merit = |row: &Row| {
        let is_plain = row.filled().count() > 1 && !row.filled().any(is_wanted);
        usize::from(is_plain) * roles_named(row).iter().flatten().count()
    };
    // A title may have a number beside it, but no terrain.
    let is_data = |row: &Row| row.filled().any(is_wanted) && row.filled().any(words::is_known);
    let at = table.heading(merit, is_data)?;
    // One word of ours may be a name's, in a row whose address is missing.
    let is_first = !table.rows[..at]
        .iter()
        .any(|row| row.filled().any(is_wanted));
    (is_first || merit(&table.rows[at]) > 1).then_some(at)
}

pub fn read(name: &str, mut table: Spreadsheet) -> Result<Maps> {
    let top = heading(&table);
    let start = top.map_or_else(|| title_rows(&table.rows), |at| at + 1);
    let rows = table.rows.split_off(start);
    let heading = top.and_then(|_| table.rows.pop());
    let keys = tables::keys(heading, rows, &mut table.faults);
    let mut reader = Reader {
        map: Map {
            tints_terrain: true,
            ..Map::default()
        },
        said: BTreeMap::new(),
        faults: table.faults,
    };
    let mut unused = Vec::new();
    for Key { heading, rows } in &keys {
        let heading = heading.as_ref();
        let columns = Columns::new(heading, rows);
        rows.iter().for_each(|row| reader.add(row, &columns));
        if let Some(heading) = heading.filter(|row| is_axial(row)) {
            let message = say!(axial_coordinates);
            reader.faults.add(&heading.line, message, None);
        }
        unused.extend(
            columns
                .unused(rows)
                .into_iter()
                .map(|at| column_name(heading, at)),
        );
    }
    if reader.map.hexes.is_empty() {
        return Err(no_addresses(name, &keys[0]));
    }
    secrets::keep_shared_terrain(&mut reader.map);
    let mut warnings = table.warnings;
    unused.dedup();
    if !unused.is_empty() {
        let message = say!(
            unused_columns,
            name = excerpt(name),
            columns = unused.join(", ")
        );
        warnings.push(Diagnostic::warning(message).hint(say!(unused_columns_hint)));
    }
    Ok(Maps {
        title: table.rows.iter().find_map(title),
        credit: None,
        maps: vec![reader.map],
        faults: reader.faults,
        warnings,
    })
}

/// How many rows stand above a table that has no heading.
fn title_rows(rows: &[Row]) -> usize {
    let columns = Columns::new(None, rows);
    let is_title = |row: &&Row| row.filled().count() == 1 && columns.at(row).is_none();
    rows.iter().take_while(is_title).count()
}

fn is_axial(heading: &Row) -> bool {
    let has = |letter: &str| heading.filled().any(|it| it.eq_ignore_ascii_case(letter));
    has("q") && has("r")
}

fn no_addresses(name: &str, key: &Key) -> Diagnostic {
    let columns = &Columns::new(key.heading.as_ref(), &key.rows);
    match key.rows.first() {
        Some(row) if columns.at_fault(row).is_some() => {
            let error = row.line.error(not_an_address(row, columns));
            error.hint(say!(not_an_address_hint, most = FARTHEST))
        }
        _ => Diagnostic::error(say!(no_address_column, name = excerpt(name)))
            .hint(say!(no_address_column_hint)),
    }
}

fn not_an_address(row: &Row, columns: &Columns) -> Phrase {
    let line = row.line.number;
    let at = columns.at_fault(row).unwrap_or(0);
    match row.get(at) {
        "" => say!(no_address, line),
        found => say!(
            not_an_address,
            line,
            column = at + 1,
            found = excerpt(found)
        ),
    }
}

fn title(row: &Row) -> Option<String> {
    let [text] = Vec::from_iter(row.filled())[..] else {
        return None;
    };
    let is_instruction = |word: &String| is_among(word, INSTRUCTION_WORDS);
    let is_sentence =
        text.ends_with(['.', '!', ':']) || spreadsheet::words(text).iter().any(is_instruction);
    (!is_sentence).then(|| text.trim_start_matches(['#', ' ']).to_owned())
}

struct Reader<'a> {
    map: Map,
    /// For each cell, the first line that gave it a terrain or a name, and what it gave.
    said: BTreeMap<(At, Role), (usize, &'a str)>,
    faults: LineWarnings,
}

impl<'a> Reader<'a> {
    /// Rows about one cell are merged.
    fn add(&mut self, row: &'a Row, columns: &Columns) {
        let Some(at) = columns.at(row) else {
            let hint = say!(row_skipped_hint, most = FARTHEST);
            return self
                .faults
                .add(&row.line, not_an_address(row, columns), hint);
        };
        let terrain = self.news(at, row, columns, Role::Terrain);
        let name = self.news(at, row, columns, Role::Name);
        let hex = Hex::named_by(&row.line, at, &mut self.map);
        let terrain = without_remark(terrain, &BRACKETS, row, &mut self.faults);
        let mut ground = Vec::new();
        if words::is_prose(terrain) {
            let message = say!(
                prose_terrain,
                line = row.line.number,
                found = excerpt(terrain)
            );
            self.faults.add(&row.line, message, None);
        } else {
            ground = words::split(terrain);
        }
        let is_secret = secrets::read(hex, row, columns, &mut self.faults);
        if is_secret {
            let is_more_than_ground =
                |word: &mut String| words::is_place(word) || !words::is_known(word);
            hex.secret_words
                .extend(ground.extract_if(.., is_more_than_ground));
        }
        hex.words.splice(..0, ground);
        let known = (hex.words.len(), hex.labels.len());
        hex.add_label(without_remark(name, &BRACKETS, row, &mut self.faults));
        for column in columns.all_of(Role::Place) {
            add_place(hex, row, column, &mut self.faults);
        }
        if is_secret {
            hex.secret_words.extend(hex.words.drain(known.0..));
            hex.secret_labels.extend(hex.labels.drain(known.1..));
            hex.is_all_secret = columns.field(row, Role::Description).is_empty();
        }
        self.map.tells_explored |= columns.of(Role::Explored).is_some();
    }

    /// What `row` says in the column of `role`, unless an earlier row has spoken for its cell.
    fn news(&mut self, at: At, row: &'a Row, columns: &Columns, role: Role) -> &'a str {
        let Some(column) = columns
            .of(role)
            .filter(|&column| !row.get(column).is_empty())
        else {
            return "";
        };
        let Some(&(earlier, kept)) = self.said.get(&(at, role)) else {
            self.said
                .insert((at, role), (row.line.number, row.get(column)));
            return row.get(column);
        };
        if words::split(kept) != words::split(row.get(column)) {
            let message = say!(
                cell_twice,
                line = row.line.number,
                column = column + 1,
                cell = format!("{:02}{:02}", at.column, at.row),
                found = excerpt(row.get(column)),
                earlier,
                kept = excerpt(kept),
            );
            self.faults.add(&row.line, message, say!(cell_twice_hint));
        }
        ""
    }
}

/// `field` up to the first of `marks`. What follows a name there is often for the referee alone.
fn without_remark<'a>(
    field: &'a str,
    marks: &[char],
    row: &Row,
    faults: &mut LineWarnings,
) -> &'a str {
    let Some((start, _)) = field.split_once(marks) else {
        return field;
    };
    let message = say!(
        remark_left_out,
        line = row.line.number,
        kept = excerpt(start.trim())
    );
    faults.add(&row.line, message, None);
    start.trim()
}

/// "Village" is a sign. "Lake Mirror" is a name, and "Black Tower" is a name with a sign. A sentence
/// is neither.
fn add_place(hex: &mut Hex, row: &Row, column: usize, faults: &mut LineWarnings) {
    let place = without_remark(
        row.get(column),
        &[':', '(', '[', '{', '—', '–'],
        row,
        faults,
    );
    let is_secret = spreadsheet::words(place)
        .iter()
        .any(|word| is_among(word, "secret секрет тайник"));
    if is_secret || words::is_prose(place) {
        let message = say!(prose_place, line = row.line.number, column = column + 1);
        return faults.add(&row.line, message, None);
    }
    let mut kinds = words::split(place);
    if !kinds.iter().all(|word| words::is_kind(word)) {
        hex.add_label(place);
        kinds = words::buildings_in(place);
    }
    kinds.retain(|kind| !hex.words.contains(kind));
    hex.words.extend(kinds);
}
