//! Which columns of a class list hold the pupils' names.

use super::name::{Name, is_numbering};
use crate::{
    diagnostic::{Diagnostic, Result, excerpt},
    i18n::say,
    import::spreadsheet::{ColumnRole, Columns, Row, TableKind, is_among},
};

pub const NAME: &str = "name";
const LAST: &str = "last-name";
const FIRST: &str = "first-name";
const MIDDLE: &str = "middle-name";
/// A role for columns that are never read. Their headings only help to recognise the heading row.
const OTHER: &str = "other";

const FILLERS: &str = "name names s of the and full legal preferred official student pupil child \
    first last имя отчество и о уч ся полное полностью ученика учеников учащегося учащихся \
    обучающегося ребенка nom de я та";
/// Headings that are also surnames.
const SURNAMES: &str = "child children last first middle family nom nome";
/// The max number of columns that a question offers.
const MAX_OFFERED: usize = 6;

pub fn kind() -> TableKind {
    let last = "surname lastname last family фамилия фамилии nachname familienname famille apellido \
                apellidos cognome nazwisko прізвище";
    let first = "firstname forename first given имя имена vorname prénom prenom imię ім";
    let whole = "name names fullname student students pupil pupils learner child children фио фи ф \
                 ученик ученица ученики учащийся учащиеся обучающийся обучающиеся ребенок nom élève \
                 nombre nome піб";
    let other = "no id phone telephone email e-mail birthday login п-п телефон почта логин \
                 день-рождения дата-рождения";
    TableKind {
        roles: vec![
            ColumnRole::new(LAST, last, FILLERS),
            ColumnRole::new(FIRST, first, FILLERS),
            ColumnRole::new(MIDDLE, "middle отчество", FILLERS),
            ColumnRole::new(NAME, whole, FILLERS),
            ColumnRole::new(OTHER, other, "number address student"),
        ],
        telling_roles: &[LAST, FIRST, NAME],
        is_wanted: |field| Name::in_field(field).is_some(),
        is_data,
    }
}

/// Whether a row is data though it may look like headings: it is numbered, or has a pupil called, say, Child.
fn is_data(place: usize, row: &Row) -> bool {
    let is_surname = |field: &str| is_among(&field.to_lowercase(), SURNAMES);
    let is_pupil = place > 0 && row.filled().any(is_surname) && {
        let kind = kind();
        let is_heading = |field: &&str| kind.roles_of(field).next().is_some();
        row.filled().filter(is_heading).count() == 1
    };
    is_pupil || (!row.is_lone() && row.filled().next().is_some_and(is_numbering))
}

/// Gives the role [`NAME`] to every column with a piece of the names, or fails with a question for the user.
pub fn settle(columns: &mut Columns<'_>) -> Result<()> {
    columns.release(OTHER);
    let parts = [NAME, LAST, FIRST, MIDDLE];
    let is_given = parts.iter().any(|part| columns.given.has(part));
    let has = |part: &str| {
        columns
            .all(part)
            .any(|at| columns.values(at).next().is_some())
    };
    let is_whole = |at: usize| columns.is_mostly(at, |field| field.contains(' '));
    let is_taken = |part: &&str| match (has(LAST), has(FIRST)) {
        _ if is_given => columns.given.has(part),
        (true, true) => *part != NAME,
        // Beside a first name, a German "Name" or a French "Nom" is the surname, as its single words show.
        _ if columns.all(NAME).any(is_whole) => *part == NAME,
        _ => true,
    };
    let taken = Vec::from_iter(parts.into_iter().filter(is_taken));
    let mut found = Vec::from_iter(taken.iter().flat_map(|part| columns.all(part)));
    if !is_given {
        found.sort_unstable();
    }
    if found.is_empty() && columns.heading.is_none() {
        found = columns.filled();
        found.retain(|&at| !columns.is_mostly(at, is_numbering));
        if found.len() > 1 {
            return Err(question(columns));
        }
    } else if found.is_empty()
        || taken
            .iter()
            .any(|part| !columns.conflicts_with(part).is_empty())
    {
        return Err(question(columns));
    }
    parts.iter().for_each(|part| columns.release(part));
    columns.take(NAME, found);
    Ok(())
}

/// Groups the `chosen` columns into lists that stand side by side. Each column of whole names is one list,
/// and so is each of several equally long runs of neighbouring columns.
pub fn lists(columns: &Columns<'_>, chosen: &[usize]) -> Vec<Vec<usize>> {
    let is_whole = |&at: &usize| columns.is_mostly(at, |field| field.contains(' '));
    let runs = Vec::from_iter(chosen.chunk_by(|left, right| left + 1 == *right));
    if chosen.iter().all(is_whole) {
        chosen.iter().map(|&at| vec![at]).collect()
    } else if runs
        .iter()
        .all(|run| run.len() > 1 && run.len() == runs[0].len())
    {
        runs.into_iter().map(<[usize]>::to_vec).collect()
    } else {
        vec![chosen.to_vec()]
    }
}

/// Asks which columns have the names. It offers each column of words, and neighbouring ones together.
fn question(columns: &Columns<'_>) -> Diagnostic {
    let mut likely = columns.filled();
    likely.retain(|&at| columns.is_mostly(at, |field| field.contains(char::is_alphabetic)));
    likely.truncate(MAX_OFFERED);
    let mut answers = Vec::from_iter(likely.iter().map(|&at| vec![at]));
    for length in [2, 3] {
        let is_run = |run: &&[usize]| run[length - 1] - run[0] < length;
        let joined = likely.windows(length).filter(is_run);
        answers.extend(
            joined
                .filter(|run| lists(columns, run).len() == 1)
                .map(<[usize]>::to_vec),
        );
    }
    let numbers =
        |run: &[usize]| Vec::from_iter(run.iter().map(|at| (at + 1).to_string())).join("+");
    let mut question = columns.question(say!(name_column_in_doubt, file = columns.file));
    let offer = |question, meaning, value: &str| {
        columns
            .given
            .offer(question, meaning, &format!("{NAME}={value}"))
    };
    for run in answers {
        let mut rows = columns.rows.iter().filter(|row| !row.is_lone());
        let row = rows
            .find(|row| !row.get(run[0]).is_empty())
            .unwrap_or(&columns.rows[0]);
        let example = excerpt(&Vec::from_iter(run.iter().map(|&at| row.get(at))).join(" "));
        question = offer(question, say!(pupil_is, example), &numbers(&run));
    }
    if lists(columns, &likely).len() > 1 {
        question = offer(question, say!(lists_side_by_side), &numbers(&likely));
    }
    if let (None, Some(row)) = (
        columns.heading,
        columns.rows.iter().find(|row| !row.is_lone()),
    ) {
        question = question.hint(say!(first_row_hint, line = row.line.number));
    }
    question
}
