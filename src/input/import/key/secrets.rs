//! The columns of a key that are for the referee: descriptions, secrets and what is explored.

use std::collections::BTreeSet;

use super::columns::{Columns, Role};
use crate::{
    diagnostic::excerpt,
    input::{
        import::{
            map::{Hex, Map},
            words,
        },
        lines::LineWarnings,
        spreadsheet::{self, Row, is_among},
    },
    limits,
    wording::say,
};

const YES: &str = "yes y true 1 x + ✓ ✔ ☑ ✅ secret hidden explored да д х истина секрет тайна";
const REFEREE_ONLY: &str = "gm dm referee only for только для ведущего мастера";
const NO: &str = "no n false 0 - – — ☐ нет н ложь";

/// `None` for words that are neither a yes nor a no. An empty field is a no.
fn answer(field: &str) -> Option<bool> {
    let word = field.trim_end_matches(['.', '!']).to_lowercase();
    if word.is_empty() || is_among(&word, NO) {
        return Some(false);
    }
    is_among(&word, YES).then_some(true)
}

/// What follows the yes of "x (DC 15)", "GM only" or «да, под мостом». "Hidden cellar" has none.
fn after_yes(field: &str) -> Option<&str> {
    let words = spreadsheet::words(field);
    if !words.is_empty() && words.iter().all(|word| is_among(word, REFEREE_ONLY)) {
        return Some("");
    }
    let (word, rest) = field.split_at(field.find([' ', ',', ';', ':', '('])?);
    let is_remark = !rest.trim_start().starts_with(char::is_alphanumeric);
    let is_yes =
        is_among(&word.to_lowercase(), "yes true да") || (is_remark && answer(word) == Some(true));
    is_yes.then(|| rest.trim_start_matches([' ', ',', ';', ':', '.', '!', '-', '–', '—']))
}

/// A word without a sign is a terrain after all, if the players see it in another cell.
pub fn keep_shared_terrain(map: &mut Map) {
    let open = BTreeSet::from_iter(map.hexes.values().flat_map(|hex| hex.words.clone()));
    for hex in map.hexes.values_mut() {
        let is_terrain = |word: &mut String| open.contains(word) && !words::is_known(word);
        let terrain = hex.secret_words.extract_if(.., is_terrain);
        hex.words.splice(..0, terrain);
        hex.is_all_secret &= hex.secret_words.is_empty() && hex.secret_labels.is_empty();
    }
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
