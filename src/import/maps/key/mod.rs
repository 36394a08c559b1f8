//! Reading a map key from a spreadsheet: a row for each cell, with its address, its terrain and its name.

mod address;
mod columns;
mod secrets;

use std::collections::BTreeMap;

pub use columns::{REPEATED_ROLES, kind, settle};

use self::{
    address::{address, decimal_address, is_decimal, number},
    columns::{DESCRIPTION, FEATURE, HEX, NAME, SECRET, TERRAIN, X, Y},
};
use super::{
    Options,
    map::{At, FARTHEST, Hex, Map, Maps},
    words,
};
use crate::{
    content::View,
    diagnostic::{Diagnostic, Result, excerpt},
    i18n::say,
    import::spreadsheet::{self, Columns, Row, Spreadsheet},
};

/// What a remark after a terrain or a name starts with.
const BRACKETS: [char; 4] = ['(', '[', '{', '<'];
/// What a remark after a place starts with.
const AFTER_PLACE: [char; 7] = [':', '(', '[', '{', '<', '—', '–'];

/// Whether `table` looks like a map key, for a file whose name does not say.
pub fn is_one(table: &Spreadsheet) -> bool {
    let is_row = |row: &Row| !row.is_lone() && row.filled().any(columns::is_wanted);
    table.rows.iter().any(is_row)
}

/// Whether a table in Markdown lists cells, and is not for dice or prices: it has an address such as `0304`. If the
/// table `is_alone` in its file, `1910` is enough, and so is terrain beside a number.
pub fn has_cells(table: &Spreadsheet, is_alone: bool) -> bool {
    let is_address = |field: &str| {
        let is_long = field.len() > 3 && !field.contains('-') && columns::is_wanted(field);
        is_long
            && (is_alone || (field.starts_with('0') && field.bytes().all(|it| it.is_ascii_digit())))
    };
    let is_cell =
        |row: &Row| row.filled().any(is_address) || (is_alone && columns::has_terrain(row));
    let is_row = |row: &&Row| !row.is_lone() && row.line.text().contains('|');
    table.rows.iter().filter(is_row).any(is_cell)
}

pub fn has_heading(table: &Spreadsheet, options: &Options) -> bool {
    let kind = kind();
    let top = kind.heading(&table.rows, &options.headings);
    top.map(|(at, _)| &table.rows[at]).is_some_and(|row| {
        columns::is_heading(row, &kind) && !row.line.text().starts_with("# ") && is_one(table)
    })
}

pub fn read(table: &Spreadsheet, options: &Options) -> Result<Maps> {
    let (kind, given) = (kind(), &options.headings);
    let mut reader = Reader::default();
    let top = kind.heading(&table.rows, given).map(|(at, _)| at);
    let is_same_key = |_: &Row, next: &Row| top.is_none() || !columns::is_heading(next, &kind);
    for rows in table.rows[top.unwrap_or(0)..].chunk_by(is_same_key) {
        let mut starts = vec![0];
        if top.is_some() && kind.is_told_by(&rows[0]) && !given.has(HEX) {
            starts = columns::side_by_side(&rows[0]);
        }
        starts.push(usize::MAX);
        for limits in starts.windows(2) {
            let rows = Vec::from_iter(
                rows.iter()
                    .filter_map(|row| row.between(limits[0], limits[1]).map(without_wiki_links)),
            );
            let (heading, rows) = rows.split_at(top.is_some().into());
            let mut columns = Columns::under(&table.name, heading.first(), rows, &kind, given)?;
            columns::settle(&mut columns, options.view == Some(View::Referee))?;
            reader.add_key(&columns)?;
        }
    }
    let name = excerpt(&table.name);
    if reader.map.hexes.is_empty() {
        let error = Diagnostic::error(say!(no_address_column, name));
        return Err(error.hint(say!(no_address_column_hint)));
    }
    reader.unread.retain(|columns| !columns.is_empty());
    reader.unread.dedup();
    let unread = reader.unread.join(", ");
    let warning = (!unread.is_empty()).then(|| {
        let message = say!(unused_columns, name, columns = unread);
        Diagnostic::warning(message).hint(say!(unused_columns_hint))
    });
    reader.map.tints_terrain = true;
    Ok(Maps {
        maps: vec![reader.map],
        warnings: Vec::from_iter(warning),
        ..Maps::default()
    })
}

/// `row` with each `[[Oakham]]` or `[[note|Oakham]]`, as Obsidian and wikis write links, made `Oakham`.
fn without_wiki_links(mut row: Row) -> Row {
    for field in row.fields.iter_mut().filter(|it| it.contains("[[")) {
        let mut pieces = field.split("[[");
        let mut plain = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            match piece.split_once("]]") {
                Some((link, rest)) => plain.extend([link.rsplit('|').next().unwrap_or(link), rest]),
                None => plain.extend(["[[", piece]),
            }
        }
        *field = plain;
    }
    row
}

#[derive(Default)]
struct Reader {
    map: Map,
    /// For each cell, the first line that gave it a terrain, and that terrain.
    terrains: BTreeMap<At, (usize, Vec<String>)>,
    /// For each map key, the columns that are not printed, as a message names them.
    unread: Vec<String>,
    /// The last subheading was one like "Secret places".
    is_among_secrets: bool,
}

impl Reader {
    fn add_key(&mut self, columns: &Columns<'_>) -> Result<()> {
        let is_decimal = columns
            .all(HEX)
            .any(|at| columns.values(at).any(is_decimal));
        let read = if is_decimal { decimal_address } else { address };
        for row in columns.records(&[HEX, X])? {
            let field = |role: &str| {
                columns
                    .fields(row, role)
                    .first()
                    .copied()
                    .unwrap_or_default()
            };
            let at = match columns.first(HEX) {
                Some(_) => read(field(HEX)),
                None => number(field(X))
                    .zip(number(field(Y)))
                    .map(|(x, y)| At::new(x, y)),
            };
            match at {
                Some(at) => self.add(at, row, columns)?,
                None => {
                    check_is_no_cell(row, columns, self.map.hexes.is_empty())?;
                    if row.is_lone() {
                        self.is_among_secrets = row.filled().any(secrets::speaks_of_secrets);
                    }
                }
            }
        }
        self.unread.push(columns.called_all(columns.unread()));
        Ok(())
    }

    /// Merges one row into its cell. What is not drawn becomes a description for the referee.
    fn add(&mut self, at: At, row: &Row, columns: &Columns<'_>) -> Result<()> {
        let mut notes = columns.fields(row, DESCRIPTION);
        let is_described = !notes.is_empty();
        let mut remarks = Vec::new();
        let mut ground = Vec::new();
        for field in columns.fields(row, TERRAIN) {
            let terrain = before_remark(field, &BRACKETS, &mut remarks);
            if words::is_prose(terrain) {
                let (line, found) = (row.line.number, excerpt(terrain));
                return Err(row
                    .line
                    .error(say!(prose_terrain, line, found))
                    .hint(say!(prose_terrain_hint)));
            }
            ground.extend(words::split(terrain));
        }
        self.check_same_terrain(at, row, &ground)?;
        let names = columns.fields(row, NAME).into_iter();
        let names = Vec::from_iter(names.map(|it| before_remark(it, &BRACKETS, &mut remarks)));
        let mut places = Vec::new();
        for field in columns.fields(row, FEATURE) {
            match before_remark(field, &AFTER_PLACE, &mut remarks) {
                place if words::is_prose(place) || secrets::speaks_of_secrets(place) => {
                    notes.push(field)
                }
                place => places.push(place),
            }
        }
        let is_secret = self.is_among_secrets
            || secrets::is_secret(row, columns)
            || remarks.iter().any(|(_, remark)| {
                secrets::is_yes_or_no(remark) && secrets::speaks_of_secrets(remark)
            });
        notes.extend(remarks.into_iter().map(|(field, _)| field));
        notes.extend(
            columns
                .fields(row, SECRET)
                .into_iter()
                .filter(|it| !secrets::is_yes_or_no(it)),
        );

        let hex = Hex::named_by(&row.line, at, &mut self.map);
        if is_secret {
            hex.secret_words
                .extend(ground.extract_if(.., |word| words::is_place(word)));
            hex.secret_ground
                .extend(ground.extract_if(.., |word| !words::is_known(word)));
            hex.is_all_secret = !is_described;
        }
        hex.is_public |= !is_secret || !ground.is_empty();
        ground.retain(|word| !hex.words.contains(word));
        hex.words.splice(..0, ground);
        let public = (hex.words.len(), hex.labels.len());
        hex.add_label(&names.join(" "));
        places.into_iter().for_each(|place| add_place(hex, place));
        if is_secret {
            hex.secret_words.extend(hex.words.drain(public.0..));
            hex.secret_labels.extend(hex.labels.drain(public.1..));
        }
        for note in notes {
            if !hex.descriptions.iter().any(|known| known == note) {
                hex.descriptions.push(note.to_owned());
            }
        }
        let is_explored = secrets::is_explored(row, columns);
        hex.is_explored |= is_explored == Some(true);
        self.map.tells_explored |= is_explored.is_some();
        Ok(())
    }

    /// Two rows may give one cell several places, but not two kinds of land.
    fn check_same_terrain(&mut self, at: At, row: &Row, ground: &[String]) -> Result<()> {
        let land = Vec::from_iter(ground.iter().filter(|word| !words::is_place(word)).cloned());
        if land.is_empty() {
            return Ok(());
        }
        let line = row.line.number;
        let (earlier, kept) = self.terrains.entry(at).or_insert((line, land.clone()));
        if *kept == land {
            return Ok(());
        }
        let cell = format!("{:02}{:02}", at.column, at.row);
        let [found, kept] = [&land, kept].map(|words| excerpt(&words.join(", ")));
        let message = say!(cell_twice, line, cell, found, earlier, kept);
        Err(row.line.error(message).hint(say!(cell_twice_hint)))
    }
}

/// Refuses a `row` with no address, unless it has nothing to draw, is a subheading or a total, or is the
/// unrecognised heading row of a table whose columns the user names.
fn check_is_no_cell(row: &Row, columns: &Columns<'_>, is_at_top: bool) -> Result<()> {
    let typed = [HEX, X, Y]
        .map(|role| columns.fields(row, role))
        .concat()
        .join(", ");
    let drawn = [TERRAIN, NAME, FEATURE, DESCRIPTION]
        .map(|role| columns.fields(row, role))
        .concat();
    let starts_row = row.filled_columns().next() == columns.filled().first().copied();
    let has_digits = row
        .filled()
        .any(|field| field.contains(|c: char| c.is_ascii_digit()));
    if (typed.is_empty() && drawn.is_empty())
        || (row.is_lone() && (starts_row || !typed.is_empty()))
        || row.filled().next().is_some_and(spreadsheet::is_total)
        || (is_at_top && columns.heading.is_none() && !has_digits)
    {
        return Ok(());
    }
    let line = row.line.number;
    let message = match &*typed {
        "" => say!(no_address, line),
        found => say!(not_an_address, line, found = excerpt(found)),
    };
    let error = row
        .line
        .error(message)
        .hint(say!(not_an_address_hint, max = FARTHEST));
    Err(error.hint(say!(other_table_hint)))
}

/// `field` up to the first of `marks`. What follows is often for the referee alone, so it goes into
/// `remarks`, paired with the whole field.
fn before_remark<'a>(
    field: &'a str,
    marks: &[char],
    remarks: &mut Vec<(&'a str, &'a str)>,
) -> &'a str {
    let Some((start, remark)) = field.split_once(marks) else {
        return field;
    };
    remarks.push((field, remark));
    start.trim()
}

/// Adds a place to a cell: "Village" is a symbol, "Lake Mirror" is a name, and "Black Tower" is both.
fn add_place(hex: &mut Hex, place: &str) {
    let mut kinds = words::split(place);
    if !kinds.iter().all(|word| words::is_kind(word)) {
        // "Glass Oasis" already says "Oasis".
        let own = spreadsheet::words(place);
        if !hex
            .labels
            .iter()
            .any(|name| own.iter().all(|it| spreadsheet::words(name).contains(it)))
        {
            hex.add_label(place);
        }
        kinds = words::buildings_in(place);
    }
    kinds.retain(|kind| !hex.words.contains(kind));
    hex.words.extend(kinds);
}
