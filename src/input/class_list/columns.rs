//! Which columns of a class list hold the pupils' names.

use std::collections::BTreeSet;

use super::name::{Name, is_name, is_numbering, is_patronymic, is_private};
use crate::{
    diagnostic::{Diagnostic, Result},
    input::{
        Value,
        keys::ClassKeys,
        spreadsheet::{Row, Spreadsheet, column, column_name, is_among, is_mostly, width, words},
    },
    wording::say,
};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    Whole,
    Surname,
    Given,
    Middle,
}

/// The words of a heading that tell which part of a name it is. A heading with any word that is
/// neither here nor in `FILLERS` is not taken, so "Parent's name" and "Student email" never are.
const PARTS: [(Part, &str); 4] = [
    (
        Part::Surname,
        "surname lastname last family фамилия фамилии \
         nachname familienname famille apellido apellidos cognome nazwisko прізвище",
    ),
    (
        Part::Given,
        "firstname forename first given имя имена vorname prénom prenom imię ім",
    ),
    (Part::Middle, "middle отчество"),
    (
        Part::Whole,
        "name names fullname student students pupil pupils learner child children \
                   фио фи ф ученик ученица ученики учащийся учащиеся обучающийся обучающиеся ребенок \
                   nom élève nombre nome піб",
    ),
];
const FILLERS: &str = "s of the and full legal preferred official и о уч ся полное полностью ученика учеников учащегося учащихся обучающегося ребенка de я та";
/// The words that show a line to be the list's title.
const TITLE_WORDS: &str = "class list names pupils students roster register grade year teacher school \
                           класс класса список ученики журнал группа группы учитель школа";

fn part_named(heading: &str) -> Option<Part> {
    // "Name:" labels one value, such as the teacher's name, and not a column.
    if heading.ends_with(':') {
        return None;
    }
    let mut parts = BTreeSet::new();
    for word in words(heading) {
        match PARTS.iter().find(|(_, list)| is_among(&word, list)) {
            Some((part, _)) => parts.insert(*part),
            None if is_among(&word, FILLERS) => continue,
            None => return None,
        };
    }
    // "Last name" is one part, and "Фамилия, имя" is the whole.
    let mut pieces = parts.iter().filter(|&&part| part != Part::Whole);
    match (pieces.next(), pieces.next()) {
        (Some(&part), None) => Some(part),
        _ => parts.first().map(|_| Part::Whole),
    }
}

pub fn is_name_heading(field: &str) -> bool {
    part_named(field).is_some()
}

/// The heading, if there is one, and the rows under it or under the title.
pub fn part_heading<'a>(table: &'a Spreadsheet, chosen: &[Value]) -> (Option<&'a Row>, &'a [Row]) {
    let rows = &table.rows[..];
    let is_chosen = |field: &str| {
        !is_numbering(field) && chosen.iter().any(|it| words(&it.text) == words(field))
    };
    let merit = |row: &Row| {
        row.filled()
            .filter(|field| part_named(field).is_some() || is_chosen(field))
            .count()
    };
    let is_numbered = |row: &Row| row.filled().any(is_numbering) && merit(row) == 0;
    if let Some(at) = table.heading(merit, is_numbered)
        // A pupil called Child, far down a list, is no heading.
        && (at == 0 || rows[..at].iter().any(|row| is_title(row, rows)) || rows[at].filled().count() > 1)
    {
        return (Some(&rows[at]), &rows[at + 1..]);
    }
    let rows = &rows[rows.iter().take_while(|row| is_title(row, rows)).count()..];
    // Words above a column of numbers or of e-mail addresses are a heading in words that we lack.
    if let [first, rest @ ..] = rows
        && !first.filled().any(is_numbering)
        && (0..first.fields.len()).any(|at| {
            is_name(first.get(at)) && is_mostly(rest, at, |field| Name::in_field(field).is_none())
        })
    {
        return (Some(first), rest);
    }
    (None, rows)
}

/// A lone field above a table, or one with a title's word that the last row lacks: in a list of
/// "Class 1" and "Class 2", each is a name.
fn is_title(row: &Row, all: &[Row]) -> bool {
    let has_title_word = |row: &Row| {
        row.filled()
            .flat_map(words)
            .any(|word| is_among(&word, TITLE_WORDS))
    };
    let is_above_table =
        row.filled().count() == 1 && all.iter().rev().take(2).all(|row| row.filled().count() > 2);
    is_above_table || (has_title_word(row) && !all.last().is_some_and(has_title_word))
}

/// From left to right. An error asks the user to choose, if the choice is in doubt.
pub fn of_names(
    file: &str,
    heading: Option<&Row>,
    rows: &[Row],
    chosen: &[Value],
) -> Result<Vec<usize>> {
    let width = width(rows);
    if !chosen.is_empty() {
        return chosen
            .iter()
            .map(|value| find(value, heading, width))
            .collect();
    }
    let starts_with_name = |field: &str| Name::in_field(field).is_some();
    let likely = Vec::from_iter((0..width).filter(|&at| is_mostly(rows, at, starts_with_name)));
    let named = |&at: &usize| Some((part_named(heading?.get(at))?, at));
    let named = Vec::from_iter(likely.iter().filter_map(named));
    let sure = match heading {
        Some(_) if !named.is_empty() => by_headings(&named, rows),
        // A lone column of words under a heading that we do not know may be the parents'.
        Some(_) => None,
        None if likely.len() <= 1 || are_parts_of_names(rows, &likely) => Some(likely.clone()),
        None => None,
    };
    if let Some(columns) = sure {
        return Ok(columns);
    }
    if likely.is_empty() {
        return Ok(likely);
    }
    let mut error = Diagnostic::error(say!(name_column_in_doubt, file)).about(&[ClassKeys::names]);
    for &at in &likely {
        let number = (at + 1).to_string();
        let example = column(rows, at)
            .find_map(Name::in_field)
            .map(|name| name.text)
            .unwrap_or_default();
        let hint = say!(name_column_hint, number, example);
        error = error.remedy(hint, &[(ClassKeys::name_column, &number)]);
    }
    if lists(rows, &likely).len() > 1 {
        let numbers = Vec::from_iter(likely.iter().map(|at| (at + 1).to_string())).join(",");
        let hint = say!(name_columns_hint, numbers);
        error = error.remedy(hint, &[(ClassKeys::name_column, &numbers)]);
    }
    Err(error.hint(say!(name_heading_hint)))
}

/// The columns of each list, where several stand side by side: each column of whole names is one, and
/// so is each of several equal runs of neighbouring columns.
pub fn lists<'a>(rows: &[Row], columns: &'a [usize]) -> Vec<&'a [usize]> {
    let is_whole_name = |field: &str| field.contains(' ');
    if columns.iter().all(|&at| is_mostly(rows, at, is_whole_name)) {
        return columns.chunks(1).collect();
    }
    let runs = Vec::from_iter(columns.chunk_by(|left, right| left + 1 == *right));
    if runs
        .iter()
        .all(|run| run.len() > 1 && run.len() == runs[0].len())
    {
        return runs;
    }
    vec![columns]
}

/// `None` if two columns claim one part, as a pupil's and a parent's may.
fn by_headings(named: &[(Part, usize)], rows: &[Row]) -> Option<Vec<usize>> {
    let has = |part: Part| named.iter().any(|&(other, _)| other == part);
    if BTreeSet::from_iter(named.iter().map(|(part, _)| part)).len() < named.len() {
        return None;
    }
    let place = |part: Part| named.iter().find(|it| it.0 == part).map(|it| it.1);
    // A German "Name" or a French "Nom" is the surname alone, as its single words show.
    let has_whole_names =
        place(Part::Whole).is_some_and(|at| is_mostly(rows, at, |field| field.contains(' ')));
    let is_taken = |part: Part| match (has(Part::Surname), has(Part::Given)) {
        (true, true) => part != Part::Whole,
        // Beside "Surname", "Name" is the given name; beside "First name", it is the whole.
        (false, true) if has_whole_names => part == Part::Whole,
        _ => true,
    };
    Some(
        named
            .iter()
            .filter(|(part, _)| is_taken(*part))
            .map(|&(_, at)| at)
            .collect(),
    )
}

/// Whether columns with no heading are a surname, a name and perhaps a patronymic: they stand side
/// by side, and hold one word each, with a capital, that differs from row to row.
fn are_parts_of_names(rows: &[Row], columns: &[usize]) -> bool {
    let is_one_word = |field: &str| {
        is_name(field)
            && field.starts_with(char::is_uppercase)
            && !field.contains(' ')
            && field.chars().count() > 1
    };
    let is_varied = |at: usize| 2 * BTreeSet::from_iter(column(rows, at)).len() > rows.len();
    let is_pair = match *columns {
        [first, second] => second == first + 1,
        [first, _, third] => third == first + 2 && is_mostly(rows, third, is_patronymic),
        _ => false,
    };
    let is_part = |&at: &usize| {
        is_mostly(rows, at, is_one_word) && is_varied(at) && !column(rows, at).any(is_private)
    };
    is_pair && columns.iter().all(is_part)
}

/// The column that the user names by its heading, its number or its letter.
fn find(value: &Value, heading: Option<&Row>, width: usize) -> Result<usize> {
    let is_headed =
        |at: &usize| heading.is_some_and(|row| words(row.get(*at)) == words(&value.text));
    let is_numbered = |at: &usize| value.is(&(at + 1).to_string());
    let is_lettered = |at: &usize| {
        ('A'..='Z')
            .nth(*at)
            .is_some_and(|letter| value.is(&letter.to_string()))
    };
    let found = (0..width)
        .find(is_numbered)
        .or((0..width).find(is_headed))
        .or((0..width).find(is_lettered));
    found.ok_or_else(|| {
        let all = Vec::from_iter((0..width).map(|at| column_name(heading, at)));
        value.must_be(&say!(one_of, all = all.join(", ")))
    })
}
