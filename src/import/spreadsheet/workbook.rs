//! One sheet of a workbook, as it looks: merged cells are filled, and hidden ones are left out.

use std::{
    collections::BTreeMap,
    io::{Cursor, Read},
    ops::Range,
};

use quick_xml::{XmlVersion, events::BytesStart};

use super::{Headings, Row, Spreadsheet, TableKind, ods, words, xlsx};
use crate::{
    config::{
        decode::{check_size, clean},
        lines::SourceLine,
    },
    diagnostic::{Diagnostic, Result, excerpt},
    i18n::say,
    limits,
};

/// The placeholder for a cell whose text the file does not tell, such as a formula with no stored value.
pub const NO_VALUE: &str = "#VALUE?";

pub enum Fault {
    TooLarge,
    /// The error message of the library that read the file.
    Damaged(String),
}

impl<E: std::error::Error> From<E> for Fault {
    fn from(error: E) -> Self {
        Self::Damaged(error.to_string())
    }
}

pub type Reading<T> = std::result::Result<T, Fault>;

/// The files of a workbook's archive, by their paths.
pub type Archive = BTreeMap<String, Vec<u8>>;

/// A rectangle of cells: a range of rows, and a range of columns.
pub type Area = [Range<usize>; 2];

/// One visible sheet of a workbook.
#[derive(Default)]
pub struct Tab {
    pub name: String,
    /// The rows from row 1, each with its cells from column A.
    rows: Vec<Vec<String>>,
    pub merges: Vec<Area>,
    pub hidden_rows: Vec<Range<usize>>,
    pub hidden_columns: Vec<Range<usize>>,
}

/// What is left of the limits for the whole workbook.
pub struct Allowance {
    cells: usize,
    bytes: usize,
}

pub fn attribute(tag: &BytesStart<'_>, name: &str) -> Option<String> {
    let mut all = tag.attributes().flatten();
    let found = all.find(|it| it.key.local_name().as_ref() == name)?;
    Some(found.normalized_value(XmlVersion::Implicit1_0).ok()?.into())
}

/// The sheet that the user names, or else the one that has a table of this `kind`.
pub fn read(name: &str, bytes: &[u8], kind: &TableKind, given: &Headings) -> Result<Spreadsheet> {
    check_size(name, bytes)?;
    let mut tabs = tabs(name, bytes).map_err(|fault| explain(name, fault))?;
    tabs.retain(|(_, rows)| !rows.is_empty());
    let mut candidates = Vec::from_iter(0..tabs.len());
    let is_told = |&at: &usize| {
        let rows = &tabs[at].1;
        kind.heading(rows, given)
            .is_some_and(|(top, _)| kind.is_told_by(&rows[top]))
    };
    if let Some(chosen) = given.columns(Headings::SHEET).last() {
        let is_named = |(name, _): &(String, _)| words(name) == words(&chosen.text);
        let named = tabs.iter().position(is_named);
        let numbered = (0..tabs.len()).find(|at| chosen.is(&(at + 1).to_string()));
        let Some(at) = named.or(numbered) else {
            let all = Vec::from_iter(tabs.iter().map(|(name, _)| name.as_str())).join(", ");
            return Err(chosen.must_be(&say!(one_of, all)));
        };
        candidates = vec![at];
    } else if candidates.iter().any(is_told) {
        candidates.retain(is_told);
    }
    match candidates[..] {
        [] => Spreadsheet::new(name, Vec::new()),
        [only] => Spreadsheet::new(name, tabs.swap_remove(only).1),
        _ => {
            let mut question = Diagnostic::error(say!(sheet_in_doubt, name));
            for at in candidates {
                let (sheet, rows) = &tabs[at];
                let mut typed = words(sheet).join("-");
                if typed.is_empty() {
                    typed = (at + 1).to_string();
                }
                let example = excerpt(rows[rows.len().min(2) - 1].line.text());
                let meaning = say!(that_sheet, sheet = excerpt(sheet), example);
                question = given.offer(question, meaning, &format!("{}={typed}", Headings::SHEET));
            }
            Err(question)
        }
    }
}

fn explain(name: &str, fault: Fault) -> Diagnostic {
    let message = match fault {
        Fault::Damaged(cause) => say!(damaged_workbook, name, cause = excerpt(&cause)),
        Fault::TooLarge => {
            let (cells, megabytes) = (limits::WORKBOOK_CELLS, limits::WORKBOOK_BYTES >> 20);
            say!(workbook_too_large, name, cells, megabytes)
        }
    };
    Diagnostic::error(message).hint(say!(save_as_csv_hint))
}

/// The name and the rows of each sheet that is not hidden.
fn tabs(name: &str, bytes: &[u8]) -> Reading<Vec<(String, Vec<Row>)>> {
    let mut left = Allowance {
        cells: limits::WORKBOOK_CELLS,
        bytes: limits::WORKBOOK_BYTES,
    };
    let archive = unpack(bytes)?;
    let tabs = match archive.get(ods::CONTENT) {
        Some(content) => ods::tabs(content, &mut left)?,
        None => xlsx::tabs(bytes, &archive, &mut left)?,
    };
    let rows = |tab: Tab| Ok((tab.name.clone(), tab.into_rows(name, &mut left)?));
    tabs.into_iter().map(rows).collect()
}

/// Refuses an archive that unpacks to more than the limit.
fn unpack(bytes: &[u8]) -> Reading<Archive> {
    let mut zip = zip::ZipArchive::new(Cursor::new(bytes))?;
    let mut left = limits::WORKBOOK_BYTES;
    let mut archive = Archive::new();
    for index in 0..zip.len() {
        let file = zip.by_index(index)?;
        let path = file.name()?.into_owned();
        let mut part = Vec::new();
        file.take(left as u64 + 1).read_to_end(&mut part)?;
        left = left.checked_sub(part.len()).ok_or(Fault::TooLarge)?;
        archive.insert(path, part);
    }
    Ok(archive)
}

impl Tab {
    /// Puts `text` into each cell of `area`. An `.ods` can say in a few bytes that a cell repeats a
    /// million times, so each copy is counted.
    pub fn fill(&mut self, [rows, columns]: Area, text: &str, left: &mut Allowance) -> Reading<()> {
        let text = clean(text.trim()).replace('\r', "");
        if text.is_empty() || columns.is_empty() {
            return Ok(());
        }
        for row in rows {
            let width = self.rows.get(row).map_or(0, Vec::len);
            let added =
                (row + 1).saturating_sub(self.rows.len()) + columns.end.saturating_sub(width);
            let bytes = text.len().saturating_mul(columns.len());
            left.cells = left.cells.checked_sub(added).ok_or(Fault::TooLarge)?;
            left.bytes = left.bytes.checked_sub(bytes).ok_or(Fault::TooLarge)?;
            self.rows.resize(self.rows.len().max(row + 1), Vec::new());
            self.rows[row].resize(width.max(columns.end), String::new());
            self.rows[row][columns.clone()].fill(text.clone());
        }
        Ok(())
    }

    /// The rows that show, and have something in them. `file` is the workbook's name.
    fn into_rows(mut self, file: &str, left: &mut Allowance) -> Reading<Vec<Row>> {
        // Merges are clipped to this size, since a title may be merged over all 16,384 columns.
        let height = self.rows.len();
        let width = self.rows.iter().map(Vec::len).max().unwrap_or(0);
        let is_hidden_row = marked(&mut self.hidden_rows, height);
        let is_hidden_column = marked(&mut self.hidden_columns, width);
        let mut merged = vec![Vec::new(); height];
        for [rows, columns] in std::mem::take(&mut self.merges) {
            let first = self
                .rows
                .get(rows.start)
                .and_then(|it| it.get(columns.start));
            let Some(text) = first.filter(|text| !text.is_empty()).cloned() else {
                continue;
            };
            let rows = rows.start..rows.end.min(height);
            let columns = columns.start..columns.end.min(width);
            self.fill([rows.clone(), columns.clone()], &text, left)?;
            let shown = columns.filter(|&at| !is_hidden_column[at]);
            rows.for_each(|row| merged[row].extend(shown.clone().skip(1)));
        }
        let mut hidden = vec![Vec::new(); height];
        for (row, fields) in self.rows.iter_mut().enumerate() {
            if is_hidden_row[row] {
                fields.clear();
            }
            let out_of_sight = fields
                .iter_mut()
                .zip(&is_hidden_column)
                .filter(|(_, is)| **is);
            hidden[row].extend(out_of_sight.map(|(field, _)| std::mem::take(field)));
            merged[row].sort_unstable();
        }
        // A message shows a row as a line of text with that row's number.
        let shown = self
            .rows
            .iter()
            .map(|row| row.join(" | ").replace('\n', " "));
        let lines = SourceLine::all(file, &Vec::from_iter(shown).join("\n"));
        let parts = lines.into_iter().zip(self.rows).zip(merged).zip(hidden);
        let rows = parts.map(|(((line, fields), merged), hidden)| Row {
            line,
            fields,
            merged,
            hidden,
        });
        Ok(rows.filter(|row| row.filled().next().is_some()).collect())
    }
}

/// For each index below `count`, whether it is in one of `ranges`.
fn marked(ranges: &mut [Range<usize>], count: usize) -> Vec<bool> {
    ranges.sort_by_key(|range| range.start);
    let mut marks = Vec::new();
    for range in ranges {
        marks.resize(marks.len().max(range.start.min(count)), false);
        marks.resize(marks.len().max(range.end.min(count)), true);
    }
    marks.resize(count, false);
    marks
}
