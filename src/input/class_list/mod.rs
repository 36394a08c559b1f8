//! Pupils' names from a class list. Such a list often has phone numbers and notes too, and nothing
//! but the names is ever taken from it.

mod columns;
mod name;
mod others;
#[cfg(test)]
mod tests;

use self::{name::Name, others::Others};
use super::{
    Value,
    lines::ranges,
    spreadsheet::{Row, Spreadsheet, column_name, is_mostly},
};
use crate::{
    diagnostic::{Diagnostic, Result, excerpt},
    wording::{Phrase, say},
};

/// A value of `names` with one of these endings is a file.
const ENDINGS: [&str; 8] = [
    ".txt", ".csv", ".tsv", ".xlsx", ".ods", ".xls", ".xlsb", ".numbers",
];

pub struct ClassList {
    /// Never empty.
    pub names: Vec<String>,
    /// How many names were read, and from where.
    pub summary: Phrase,
    pub warnings: Vec<Diagnostic>,
}

pub fn is_file_name(text: &str) -> bool {
    let text = text.trim().to_lowercase();
    ENDINGS.iter().any(|ending| text.ends_with(ending))
}

/// `chosen` are the columns that the user has named, if any.
pub fn read(file: &str, bytes: &[u8], chosen: &[Value]) -> Result<ClassList> {
    let mut table = Spreadsheet::read(file, bytes, name::is_name)?;
    let (heading, rows) = columns::part_heading(&table, chosen);
    let mut names = Vec::new();
    let mut from = String::new();
    let mut skipped = Vec::new();
    let mut shortened = Vec::new();
    if let (None, [only], []) = (heading, rows, chosen)
        && only.filled().all(name::is_name)
    {
        // Anna, Boris, Vera
        names.extend(
            only.filled()
                .filter_map(Name::in_field)
                .map(|name| name.text),
        );
    } else if !rows.is_empty() {
        let columns = columns::of_names(file, heading, rows, chosen)?;
        if rows.iter().any(|row| row.fields.len() > 1) {
            let called = columns.iter().map(|&column| column_name(heading, column));
            from = Vec::from_iter(called).join(", ");
        }
        let is_whole_name = |field: &str| field.contains(' ');
        // Columns of whole names are lists side by side, and not parts of one name.
        let are_lists =
            chosen.len() > 1 && columns.iter().all(|&at| is_mostly(rows, at, is_whole_name));
        let others = Others::among(rows);
        for columns in columns.chunks(if are_lists { 1 } else { columns.len().max(1) }) {
            for row in rows {
                if row.is_total() || heading.is_some_and(|heading| heading.fields == row.fields) {
                    continue;
                }
                match name_in(row, columns) {
                    Some(name) if !others.include(row, &name.text) => {
                        if name.is_shortened {
                            shortened.push(row.line.number);
                        }
                        names.push(name.text);
                    }
                    // A register has numbered rows that wait for a pupil.
                    None if are_lists || row.filled().all(name::is_numbering) => {}
                    _ => skipped.push(row.line.clone()),
                }
            }
        }
    }
    if names.is_empty() {
        return Err(Diagnostic::error(say!(no_names, file)).hint(say!(no_names_hint)));
    }
    let mut warnings = Vec::new();
    if !shortened.is_empty() {
        shortened.sort_unstable();
        let lines = ranges(shortened);
        warnings.push(Diagnostic::warning(say!(only_names_taken, file, lines)));
    }
    for line in skipped {
        table
            .faults
            .add(&line, say!(no_name_in_line, line = line.number), None);
    }
    warnings.extend(table.faults.finish());
    warnings.extend(table.warnings);
    let count = names.len();
    let summary = if from.is_empty() {
        say!(names_read, count, file)
    } else {
        say!(names_read_from, count, file, columns = from)
    };
    Ok(ClassList {
        names,
        summary,
        warnings,
    })
}

/// The parts of a name in `columns`, joined.
fn name_in(row: &Row, columns: &[usize]) -> Option<Name> {
    let parts = Vec::from_iter(
        columns
            .iter()
            .filter_map(|&column| Name::in_field(row.get(column))),
    );
    let texts = Vec::from_iter(parts.iter().map(|part| part.text.as_str()));
    let filled = columns
        .iter()
        .filter(|&&column| !row.get(column).is_empty());
    (!parts.is_empty()).then(|| Name {
        text: excerpt(&texts.join(" ")),
        is_shortened: parts.len() < filled.count() || parts.iter().any(|part| part.is_shortened),
    })
}
