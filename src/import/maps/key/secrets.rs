//! The columns of a map key that hide things from the players. A doubtful value counts as hidden.

use super::columns::{EXPLORED, NAME, PUBLIC, SECRET, UNEXPLORED, kind};
use crate::{
    diagnostic::Result,
    i18n::say,
    import::spreadsheet::{Columns, Fit, Headings, Row, is_among, words},
};

const YES: &str = "yes y true x v + ✓ ✔ ☑ ✅ да д х истина";
const NO: &str = "no n false - – — ☐ нет н ложь";
/// Words that say only that something is secret.
const SECRET_WORDS: &str = "secret secrets hidden hide private gm dm referee секрет секретно тайна \
                            тайник скрыто скрыть ведущего мастера";
const SECRET_FILLERS: &str = "not only for from players только для";
/// In a "Secret" column, these words mean no.
const OPEN_WORDS: &str = "public known open visible открыто известно";
const EXPLORED_WORDS: &str = "explored visited seen разведано";
const PLAYERS: &str = "player players public игроков игрокам";

/// `None` for words that are neither a plain yes nor a plain no.
fn answer(field: &str) -> Option<bool> {
    let word = field.trim_end_matches(['.', '!']).to_lowercase();
    let number = word.replace(',', ".").parse::<f64>().ok();
    if is_among(&word, NO) || number == Some(0.0) {
        return Some(false);
    }
    (is_among(&word, YES) || number == Some(1.0)).then_some(true)
}

/// Whether `text` has a word such as "secret" or "hidden".
pub fn speaks_of_secrets(text: &str) -> bool {
    words(text).iter().any(|word| is_among(word, SECRET_WORDS))
}

/// Whether `field` is only a flag, with nothing to print: "yes", "0", "*", "GM only" or "not for players".
pub fn is_yes_or_no(field: &str) -> bool {
    let lists = [SECRET_WORDS, SECRET_FILLERS, EXPLORED_WORDS];
    let is_known = |word: &String| lists.iter().any(|list| is_among(word, list));
    answer(field).is_some() || words(field).iter().all(is_known)
}

/// Anything in a "Secret" column but an empty field or a plain no hides the row.
pub fn is_secret(row: &Row, columns: &Columns<'_>) -> bool {
    let is_public = |at: usize| answer(row.get(at)) == Some(true);
    columns
        .fields(row, SECRET)
        .into_iter()
        .any(|it| answer(it) != Some(false) && !is_among(&it.to_lowercase(), OPEN_WORDS))
        || !columns.all(PUBLIC).all(is_public)
}

/// Only a plain yes shows a cell. `None` if the map key does not say what is explored.
pub fn is_explored(row: &Row, columns: &Columns<'_>) -> Option<bool> {
    columns.first(EXPLORED).or(columns.first(UNEXPLORED))?;
    let is_yes = |at: usize| {
        answer(row.get(at)) == Some(true) || is_among(&row.get(at).to_lowercase(), EXPLORED_WORDS)
    };
    let is_no = |field: &str| answer(field) == Some(false);
    Some(
        columns.all(EXPLORED).all(is_yes) && columns.fields(row, UNEXPLORED).into_iter().all(is_no),
    )
}

/// Asks about each column that is not read and may be meant to hide something.
pub fn check_columns(columns: &Columns<'_>) -> Result<()> {
    let (file, given) = (columns.file, columns.given);
    let kind = kind();
    for heading in columns.heading.iter().flat_map(|row| &row.hidden) {
        let is_open = |role: &&str| [SECRET, EXPLORED].contains(role) && !given.has(role);
        if let Some(role) = kind.roles_of(heading).find(is_open) {
            let question = columns.question(say!(hidden_secrets, file, heading));
            let question = question.hint(say!(hidden_secrets_hint));
            return Err(given.offer(question, say!(hides_nothing), &format!("{role}=none")));
        }
    }
    let is_switched_off = |role: &str| given.columns(role).any(|it| it.is("none"));
    for at in columns.unread() {
        let title = columns.title(at);
        let is_for_players = words(title).iter().any(|word| is_among(word, PLAYERS));
        if is_for_players && columns.fits(at, NAME) == Some(Fit::Partial) && !given.has(NAME) {
            let candidates = Vec::from_iter(columns.all(NAME).chain([at]));
            return Err(columns.ask_which(NAME, &candidates, true));
        }
        let may_hide = columns.is_mostly(at, is_yes_or_no)
            || columns.fits(at, SECRET) == Some(Fit::Partial)
            || columns
                .values(at)
                .any(|it| is_yes_or_no(it) && (speaks_of_secrets(title) || speaks_of_secrets(it)));
        if !may_hide || is_switched_off(SECRET) || columns.fits(at, EXPLORED) == Some(Fit::Exact) {
            continue;
        }
        let mut question =
            columns.question(say!(ticks_in_doubt, file, column = columns.called(at)));
        for (role, meaning) in [
            (SECRET, say!(yes_is_secret)),
            (PUBLIC, say!(yes_is_public)),
            (EXPLORED, say!(yes_is_explored)),
            (UNEXPLORED, say!(yes_is_unexplored)),
            (Headings::IGNORE, say!(hides_nothing)),
        ] {
            question = given.offer(question, meaning, &format!("{role}={}", at + 1));
        }
        return Err(question);
    }
    Ok(())
}
