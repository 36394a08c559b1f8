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
    spreadsheet::{Row, Spreadsheet, column_name},
};
use crate::{
    diagnostic::{Diagnostic, Result, excerpt},
    wording::{Phrase, say},
};

/// Files that hold a list in a form that is not read.
const DOCUMENTS: [&str; 6] = ["doc", "docx", "odt", "pages", "pdf", "rtf"];
const TABLES: [&str; 8] = ["txt", "csv", "tsv", "xlsx", "ods", "xls", "xlsb", "numbers"];

pub struct ClassList {
    /// Never empty.
    pub names: Vec<String>,
    /// How many names were read, and from where.
    pub summary: Phrase,
    pub warnings: Vec<Diagnostic>,
}

fn ending(file: &str) -> &str {
    file.trim().rsplit_once('.').map_or("", |(_, end)| end)
}

/// Whether a value of `names` is a file's. In a person's name, a capital or a space follows a dot.
pub fn is_file_name(text: &str) -> bool {
    let ending = ending(text);
    let is_known = |known: &&str| ending.eq_ignore_ascii_case(known);
    let is_path = ["/", "./", "../", "~/"]
        .iter()
        .any(|start| text.trim().starts_with(start));
    is_path
        || text.contains('\\')
        || TABLES.iter().chain(&DOCUMENTS).any(is_known)
        || (ending.len() > 1 && ending.chars().all(|c| c.is_ascii_lowercase()))
}

/// `chosen` are the columns that the user has named, if any.
pub fn read(file: &str, bytes: &[u8], chosen: &[Value]) -> Result<ClassList> {
    if cfg!(engine = "preview") {
        return Err(Diagnostic::error(say!(needs_full_engine)));
    }
    if DOCUMENTS.contains(&&*ending(file).to_lowercase()) {
        return Err(
            Diagnostic::error(say!(list_in_document, file)).hint(say!(list_in_document_hint))
        );
    }
    let mut table = Spreadsheet::read(file, bytes, name::is_name)?;
    let (heading, rows) = columns::part_heading(&table, chosen);
    let mut names = Vec::new();
    let mut from = String::new();
    let mut skipped = Vec::new();
    let mut shortened = Vec::new();
    // The line of each name, if the rows had one each.
    let mut name_lines = Vec::new();
    if let (None, [only], []) = (heading, rows, chosen)
        && let Some(listed) = names_in_a_line(only)
    {
        names = listed;
    } else if !rows.is_empty() {
        let columns = columns::of_names(file, heading, rows, chosen)?;
        if rows.iter().any(|row| row.fields.len() > 1) {
            let called = columns.iter().map(|&column| column_name(heading, column));
            from = Vec::from_iter(called).join(", ");
        }
        let mut lists = vec![&columns[..]];
        if !chosen.is_empty() {
            lists = columns::lists(rows, &columns);
        }
        let are_lists = lists.len() > 1;
        let others = Others::among(heading, rows);
        for columns in lists {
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
                        name_lines.push(row.line.clone());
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
    // A user who names the column has looked at it.
    if chosen.is_empty() {
        for at in name::unlike_most(&names) {
            if let Some(line) = name_lines.get(at) {
                let message = say!(odd_name, line = line.number, name = names[at].clone());
                table.faults.add(line, message, say!(odd_name_hint));
            }
        }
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

/// The names of "Anna, Boris and Vera." or "1. Anna 2. Boris". `None` if it has anything else.
fn names_in_a_line(row: &Row) -> Option<Vec<String>> {
    let is_number = |word: &str| word.ends_with(['.', ')']) && name::is_numbering(word);
    let parts_names = |word: &&str| ["and", "и", "&"].contains(word) || is_number(word);
    let mut names = Vec::new();
    for field in row.filled() {
        let words = Vec::from_iter(field.split_whitespace());
        for words in words.split(parts_names).filter(|words| !words.is_empty()) {
            let name = Name::in_field(&words.join(" ")).filter(|name| !name.is_shortened)?;
            names.push(name.text);
        }
    }
    Some(names)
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
