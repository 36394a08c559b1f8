//! The one reader of tables: CSV, TSV, `.xlsx` and `.ods` as rows of text. Class lists and map keys
//! each say what their columns mean.

mod delimited;
mod workbook;

use super::{
    decode::{clean, decode_table},
    lines::{Line, LineWarnings},
};
use crate::{
    diagnostic::{Diagnostic, Result, excerpt},
    limits,
    wording::say,
};

/// How far down the heading may stand, under a title and notes.
const HEADING_ROWS: usize = 20;
/// How many rows are enough to tell a file's separator, or which sheet of a workbook is meant.
const SAMPLE_ROWS: usize = 200;
/// The words that a row of totals starts with.
const TOTALS: [&str; 5] = ["total", "totals", "sum", "итого", "всего"];

/// Whether a field is of the kind that is looked for, such as an address or a name.
pub type IsWanted = fn(&str) -> bool;

pub struct Spreadsheet {
    /// None is empty.
    pub rows: Vec<Row>,
    pub faults: LineWarnings,
    /// About the file as a whole.
    pub warnings: Vec<Diagnostic>,
}

pub struct Row {
    /// Where it starts. In a workbook, its number is the row's.
    pub line: Line,
    pub fields: Vec<String>,
}

/// By its first bytes: both kinds of workbook are zip archives.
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
    pub fn read(name: &str, bytes: &[u8], is_wanted: IsWanted) -> Result<Self> {
        check_kind(name)?;
        if is_workbook(bytes) {
            return workbook::read(name, bytes, is_wanted);
        }
        let text = clean(&decode_table(name, bytes)?);
        Ok(Self::of_text(name, &text, is_wanted))
    }

    pub fn of_text(name: &str, text: &str, is_wanted: IsWanted) -> Self {
        delimited::read(&Line::all(name, text), is_wanted)
    }

    /// Leaves out empty rows, and columns past the limit.
    fn new(mut rows: Vec<Row>, mut faults: LineWarnings) -> Self {
        let most = limits::TABLE_COLUMNS;
        for row in &mut rows {
            if row.fields.iter().skip(most).any(|field| !field.is_empty()) {
                let message = say!(too_many_columns, line = row.line.number, most);
                faults.add(&row.line, message, None);
            }
            row.fields.truncate(most);
        }
        rows.retain(|row| row.filled().next().is_some());
        Self {
            rows,
            faults,
            warnings: Vec::new(),
        }
    }

    /// The place of the heading: of the first rows, the first with the highest `merit` above zero.
    /// The search ends at a row that `is_data`.
    pub fn heading(
        &self,
        merit: impl Fn(&Row) -> usize,
        is_data: impl Fn(&Row) -> bool,
    ) -> Option<usize> {
        let first_rows = self.rows.iter().take(HEADING_ROWS);
        let merits = Vec::from_iter(first_rows.take_while(|row| !is_data(row)).map(merit));
        let highest = merits.iter().copied().max().filter(|&merit| merit > 0)?;
        merits.iter().position(|&merit| merit == highest)
    }
}

impl Row {
    /// Empty past the row's end.
    pub fn get(&self, column: usize) -> &str {
        self.fields.get(column).map_or("", String::as_str)
    }

    /// The fields that are not empty.
    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.fields
            .iter()
            .map(String::as_str)
            .filter(|field| !field.is_empty())
    }

    pub fn is_total(&self) -> bool {
        let first = self.filled().next().map(words).unwrap_or_default();
        first
            .first()
            .is_some_and(|word| TOTALS.contains(&word.as_str()))
    }
}

/// The words of a heading, in small letters and with е for ё.
pub fn words(heading: &str) -> Vec<String> {
    let heading = heading.to_lowercase().replace('ё', "е");
    let parts = heading.split(|c: char| !c.is_alphanumeric());
    parts
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect()
}

/// Whether `word` is one of those that spaces part in `list`.
pub fn is_among(word: &str, list: &str) -> bool {
    list.split_whitespace().any(|known| known == word)
}

/// The number of columns in the longest of `rows`.
pub fn width(rows: &[Row]) -> usize {
    rows.iter().map(|row| row.fields.len()).max().unwrap_or(0)
}

/// The fields of one column that are not empty.
pub fn column(rows: &[Row], column: usize) -> impl Iterator<Item = &str> + Clone {
    rows.iter()
        .map(move |row| row.get(column))
        .filter(|field| !field.is_empty())
}

/// Whether `holds` is true of over half of the column's fields that are not empty.
pub fn is_mostly(rows: &[Row], number: usize, holds: impl Fn(&str) -> bool) -> bool {
    let fields = column(rows, number);
    2 * fields.clone().filter(|field| holds(field)).count() > fields.count()
}

/// What a message calls a column: its heading, or else its number.
pub fn column_name(heading: Option<&Row>, column: usize) -> String {
    match heading.map_or("", |row| row.get(column)) {
        "" => (column + 1).to_string(),
        text => format!("“{}”", excerpt(text)),
    }
}
