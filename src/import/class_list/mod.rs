//! Pupils' names from a class list. Such a list often has phone numbers and notes too, and nothing
//! but the names is ever taken from it.

mod columns;
mod name;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

pub use columns::{NAME, kind, settle};

use self::name::Name;
use super::spreadsheet::{Columns, Headings, Row, Spreadsheet};
use crate::{
    config::{Value, lines::LineWarnings},
    diagnostic::{Diagnostic, Location, Result, excerpt},
    i18n::{Phrase, say},
};

/// The extensions of documents that may hold a list, but that hexsheet cannot read.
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

/// Whether a value of `names` is a file's name. In a person's name, a capital or a space follows a dot.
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

pub fn read(file: &str, bytes: &[u8], given: &Headings) -> Result<ClassList> {
    if DOCUMENTS.contains(&&*ending(file).to_lowercase()) {
        let error = Diagnostic::error(say!(list_in_document, file));
        return Err(error.hint(say!(list_in_document_hint)));
    }
    let kind = kind();
    let table = Spreadsheet::read(file, bytes, &kind, given)?;
    let mut columns = Columns::of(&table, &kind, given)?;
    let mut skipped = LineWarnings::default();
    let mut from = String::new();
    let names = match (columns.heading, columns.rows) {
        (None, [only]) if !given.has(NAME) && is_sentence(only) => names_in_a_line(only),
        (_, []) => Vec::new(),
        _ => {
            columns::settle(&mut columns)?;
            if columns.filled().len() > 1 {
                from = columns.called_all(columns.all(NAME));
            }
            names_in_columns(&columns, &mut skipped)?
        }
    };
    let names = distinct(names)?;
    let count = names.len();
    if count == 0 {
        return Err(Diagnostic::error(say!(no_names, file)).hint(say!(no_names_hint)));
    }
    let summary = if from.is_empty() {
        say!(names_read, count, file)
    } else {
        say!(names_read_from, count, file, columns = from)
    };
    Ok(ClassList {
        names,
        summary,
        warnings: skipped.finish(),
    })
}

/// The names that are typed as the value of `names`, each trimmed of contacts and remarks as in a file.
pub fn typed(values: &[Value]) -> Result<Vec<String>> {
    /// Fewer digits than this may be what a pupil is called, and not a phone number.
    const PHONE_DIGITS: usize = 6;
    let name = |value: &Value| {
        let text = value.text.trim();
        let is_contact =
            text.contains('@') || text.matches(char::is_numeric).count() >= PHONE_DIGITS;
        let name = Name::in_field(text).or((!is_contact).then(|| Name::whole(text)))?;
        Some((name, value.origin.place.clone()))
    };
    distinct(values.iter().filter_map(name).collect())
}

/// The name in each row. No row is dropped for its words: an extra sheet is harmless, and a missing one is not.
fn names_in_columns(
    columns: &Columns<'_>,
    skipped: &mut LineWarnings,
) -> Result<Vec<(Name, Location)>> {
    let is_chosen = columns.given.has(NAME);
    let mut lists = vec![Vec::from_iter(columns.all(NAME))];
    if is_chosen {
        lists = columns::lists(columns, &lists[0]);
    }
    let mut names = Vec::new();
    for list in &lists {
        for row in columns.records(&[NAME])? {
            let is_own = |&&at: &&usize| at == list[0] || !row.continues(at);
            let fields = list.iter().filter(is_own).map(|&at| row.get(at));
            let fields = Vec::from_iter(fields.filter(|field| !field.is_empty()));
            let line = row.line.number;
            match name_of(&fields, is_chosen) {
                Some(name) => names.push((name, row.line.place.clone())),
                None if fields
                    .iter()
                    .any(|field| field.contains(char::is_alphabetic)) =>
                {
                    let error = row
                        .line
                        .error(say!(not_a_name, line, found = excerpt(fields[0])));
                    let whole = format!("{NAME}={}", list[0] + 1);
                    return Err(columns.given.offer(error, say!(print_as_typed), &whole));
                }
                // A register may have numbered rows with no pupil in them yet.
                None if lists.len() > 1 || row.is_lone() => {}
                None => skipped.add(&row.line, say!(no_name_in_line, line), None),
            }
        }
    }
    Ok(names)
}

/// Joins the `fields` of one name. A column that the user has chosen may hold logins or numbers.
fn name_of(fields: &[&str], is_chosen: bool) -> Option<Name> {
    let part = |field: &&str| {
        let is_one_word = !field.contains([' ', '(', '+']);
        let cut = Name::in_field(field).filter(|_| !(is_chosen && is_one_word));
        cut.or(is_chosen.then(|| Name::whole(field)))
    };
    fields.iter().filter_map(part).reduce(|name, part| Name {
        text: format!("{} {}", name.text, part.text),
        typed: format!("{} {}", name.typed, part.typed),
    })
}

/// Whether the only `row` of a file is like "Anna, Boris and Vera." A spreadsheet's row has no space
/// after its commas, and two fields may be one name.
fn is_sentence(row: &Row) -> bool {
    row.is_lone() || row.line.text().contains(", ") || {
        row.line.text().contains(',') && row.filled().count() > 3
    }
}

/// The names of "Anna, Boris and Vera." or "1. Anna 2. Boris".
fn names_in_a_line(row: &Row) -> Vec<(Name, Location)> {
    let is_number = |word: &str| word.ends_with(['.', ')']) && name::is_numbering(word);
    let parts_names = |word: &&str| ["and", "и", "&"].contains(word) || is_number(word);
    let mut names = Vec::new();
    for field in row.filled() {
        let words = Vec::from_iter(field.split_whitespace());
        let found = words
            .split(parts_names)
            .filter_map(|words| Name::in_field(&words.join(" ")));
        names.extend(found.map(|name| (name, row.line.place.clone())));
    }
    names
}

/// The names to print. Refuses two that were typed differently but would be printed alike, even with initials.
fn distinct(mut names: Vec<(Name, Location)>) -> Result<Vec<String>> {
    let clashes = |names: &[(Name, Location)]| {
        let mut first_typed = BTreeMap::new();
        let mut clashes = BTreeMap::new();
        for (name, place) in names {
            if *first_typed.entry(&name.text).or_insert(&name.typed) != &name.typed {
                clashes.entry(name.text.clone()).or_insert(place.clone());
            }
        }
        clashes
    };
    let alike = clashes(&names);
    let unclear = names
        .iter_mut()
        .filter(|(name, _)| alike.contains_key(&name.text));
    unclear.for_each(|(name, _)| name.add_initials());
    if let Some((name, place)) = clashes(&names).pop_first() {
        let error = Diagnostic::error(say!(names_alike, name = excerpt(&name))).at(&place);
        return Err(error.hint(say!(names_alike_hint)));
    }
    Ok(names.iter().map(|(name, _)| excerpt(&name.text)).collect())
}
