//! The columns of a key that are for the referee: descriptions, secrets and what is explored.

use super::columns::{Columns, Role};
use crate::{
    diagnostic::excerpt,
    input::{
        import::map::Hex,
        lines::LineWarnings,
        spreadsheet::{Row, is_among},
    },
    limits,
    wording::say,
};

const YES: &str = "yes y true 1 x + ✓ ✔ ☑ ✅ secret hidden explored да д х истина секрет тайна";
const NO: &str = "no n false 0 - – — ☐ нет н ложь";

/// `None` for words that are neither a yes nor a no. An empty field is a no.
fn answer(field: &str) -> Option<bool> {
    let word = field.trim_end_matches(['.', '!']).to_lowercase();
    if word.is_empty() || is_among(&word, NO) {
        return Some(false);
    }
    is_among(&word, YES).then_some(true)
}

/// What follows the yes of "yes (DC 15)" or «да, под мостом».
fn after_yes(field: &str) -> Option<&str> {
    let (word, rest) = field.split_at(field.find(|c: char| !c.is_alphanumeric())?);
    let is_yes = is_among(&word.to_lowercase(), "yes true да");
    is_yes.then(|| rest.trim_start_matches([' ', ',', ';', ':', '.', '!', '-', '–', '—']))
}

/// Gives `hex` what `row` says of it to the referee, and tells whether the row is secret.
pub fn read(hex: &mut Hex, row: &Row, columns: &Columns, faults: &mut LineWarnings) -> bool {
    let line = row.line.number;
    let fields = |role: Role| columns.all_of(role).map(|column| row.get(column));
    let secrets = fields(Role::Secret).filter(|field| answer(field).is_none());
    let secrets = secrets.map(|field| after_yes(field).unwrap_or(field));
    for text in fields(Role::Description).chain(secrets) {
        let most = limits::PARAGRAPH;
        if text.chars().count() > most {
            faults.add(&row.line, say!(description_cut, line, most), None);
        }
        let text = String::from_iter(text.chars().take(most));
        if !text.is_empty() && !hex.descriptions.contains(&text) {
            hex.descriptions.push(text);
        }
    }
    let explored = columns.field(row, Role::Explored);
    match answer(explored) {
        Some(is_explored) => hex.is_explored |= is_explored,
        None => {
            let message = say!(unclear_explored, line, found = excerpt(explored));
            faults.add(&row.line, message, None);
        }
    }
    fields(Role::Secret).any(|field| answer(field) == Some(true) || after_yes(field).is_some())
}
