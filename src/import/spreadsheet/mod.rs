//! The one reader of tables: CSV, TSV, Markdown, `.xlsx` and `.ods` as rows of text. A column is
//! known by its heading, or the user is asked. Class lists, map keys and counters each say which
//! columns they look for.

mod columns;
mod delimited;
mod headings;
mod ods;
mod workbook;
mod xlsx;

pub use columns::{ColumnRole, Columns, Fit, TableKind};
pub use headings::Headings;

use super::comments;
use crate::{
    config::{
        decode::{clean, decode_table},
        lines::SourceLine,
    },
    diagnostic::{Diagnostic, Result, excerpt},
    i18n::say,
    limits,
};

/// The words of a field that heads a row of totals.
const TOTALS: &str = "total totals subtotal sum итого итог всего";

pub struct Spreadsheet {
    /// The file's name.
    pub name: String,
    /// Blank rows are left out.
    pub rows: Vec<Row>,
}

#[derive(Clone)]
pub struct Row {
    /// The line on which the row starts. In a workbook, its number is the row's.
    pub line: SourceLine,
    /// The fields of hidden columns are empty.
    pub fields: Vec<String>,
    /// The columns that are merged with the one on their left, and so repeat its field.
    pub merged: Vec<usize>,
    /// The contents of the row's hidden columns.
    pub hidden: Vec<String>,
}

/// Tests for a zip archive's magic number, since both `.xlsx` and `.ods` are zip archives.
pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

/// Refuses the kinds of workbook that are not read.
pub fn check_kind(name: &str) -> Result<()> {
    let is_named = |end: &str| name.to_lowercase().ends_with(end);
    if [".xls", ".xlsb", ".numbers"].into_iter().any(is_named) {
        let message = say!(workbook, shown = excerpt(name));
        return Err(Diagnostic::error(message).hint(say!(workbook_hint)));
    }
    Ok(())
}

impl Spreadsheet {
    /// `kind` helps to guess a text file's separator, and which sheet of a workbook is meant.
    pub fn read(name: &str, bytes: &[u8], kind: &TableKind, given: &Headings) -> Result<Self> {
        check_kind(name)?;
        if is_workbook(bytes) {
            return workbook::read(name, bytes, kind, given);
        }
        let mut text = clean(&decode_table(name, bytes)?);
        if name.to_lowercase().ends_with(".md") {
            text = comments::blanked(name, &text)?;
        }
        Self::new(
            name,
            delimited::read(&SourceLine::all(name, &text), kind, given)?,
        )
    }

    fn new(name: &str, mut rows: Vec<Row>) -> Result<Self> {
        let max = limits::TABLE_COLUMNS;
        for row in &mut rows {
            if row.filled_columns().any(|column| column >= max) {
                let message = say!(too_many_columns, line = row.line.number, max);
                return Err(row.line.error(message));
            }
            row.fields.truncate(max);
        }
        rows.retain(|row| row.filled().next().is_some());
        let name = name.to_owned();
        Ok(Self { name, rows })
    }
}

impl Row {
    /// The field in `column`; empty past the row's end.
    pub fn get(&self, column: usize) -> &str {
        self.fields.get(column).map_or("", String::as_str)
    }

    /// Whether the cell in `column` is merged with the one on its left.
    pub fn continues(&self, column: usize) -> bool {
        self.merged.binary_search(&column).is_ok()
    }

    /// The columns whose fields are not empty. Merged cells count once.
    pub fn filled_columns(&self) -> impl Iterator<Item = usize> {
        (0..self.fields.len()).filter(|&at| !self.get(at).is_empty() && !self.continues(at))
    }

    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.filled_columns().map(|column| self.get(column))
    }

    /// The row with only the fields of the columns `first..end`. `None` if those are all empty.
    pub fn between(&self, first: usize, end: usize) -> Option<Self> {
        let mut row = self.clone();
        row.fields.truncate(end);
        row.fields.iter_mut().take(first).for_each(String::clear);
        let is_filled = row.filled().next().is_some();
        is_filled.then_some(row)
    }

    /// Whether the row has one field only, as a title, a subheading or a footnote has.
    pub fn is_lone(&self) -> bool {
        self.filled().nth(1).is_none()
    }
}

/// Whether all of `field` is like "Total", "Grand total:" or «Всего: 25 человек».
pub fn is_total(field: &str) -> bool {
    let mut words = words(field);
    let number = |word: &String| word.starts_with(|c: char| c.is_ascii_digit());
    words.truncate(words.iter().position(number).unwrap_or(words.len()));
    words.retain(|word| word != "grand");
    matches!(&words[..], [only] if is_among(only, TOTALS))
}

/// The words of a heading, in lower case and with е for ё.
pub fn words(heading: &str) -> Vec<String> {
    let heading = heading.to_lowercase().replace('ё', "е");
    let parts = heading.split(|c: char| !c.is_alphanumeric());
    parts
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect()
}

/// Whether `word` is in the space-separated `list`.
pub fn is_among(word: &str, list: &str) -> bool {
    list.split_whitespace().any(|known| known == word)
}
