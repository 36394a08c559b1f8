//! The rows of a class list that have words where a name would be, but are no pupil's: the
//! teacher's, the parents', subheadings, and sums of marks.

use std::ops::RangeInclusive;

use super::{
    columns::is_name_heading,
    name::{is_name, is_numbered},
};
use crate::input::spreadsheet::{Row, is_among, words};

const STAFF: &str =
    "teacher headteacher assistant учитель руководитель рук директор воспитатель завуч";
/// Of a subheading under which the pupils go on.
const PUPILS_WORDS: &str =
    "class year boys girls group класс мальчики девочки группа подгруппа вариант";
const OTHER_WORDS: &str = "mr mrs ms miss dr average highest lowest median points term \
                           среднее средний мама папа";
/// Of a subheading under which the pupils end, besides the Russian words for a parent.
const ADULTS: &str = "parent parents guardian guardians contacts staff teachers volunteers helpers \
                      контакты учителя мамы папы выбывшие";
/// The headings of a column that tells pupils from adults.
const ROLE_HEADINGS: &str = "role status type роль должность статус";

pub struct Others {
    /// The line where a list of other people starts.
    end: Option<usize>,
    role_column: Option<usize>,
    /// The lines from the heading or the first numbered row to the last, if most rows are numbered.
    /// A row outside them is someone else's; one among them has only lost its number.
    numbered: Option<RangeInclusive<usize>>,
    /// Most rows have a telling word, so it tells nothing: these are "Class 1" and "Class 2".
    are_words_usual: bool,
}

fn has_number(row: &Row) -> bool {
    row.filled().next().is_some_and(is_numbered)
}

fn has_word(text: &str, lists: &[&str]) -> bool {
    let is_listed = |word: &String| lists.iter().any(|list| is_among(word, list));
    words(text).iter().any(is_listed)
}

fn has_telling_word(text: &str) -> bool {
    has_word(text, &[STAFF, PUPILS_WORDS, OTHER_WORDS])
}

fn speaks_of_adults(text: &str) -> bool {
    has_word(text, &[ADULTS]) || text.to_lowercase().contains("родител")
}

/// Whether it is a line such as "Parent helpers", and names nobody.
fn heads_adults(row: &Row) -> bool {
    let is_person = |field: &str| {
        let capitals = field
            .split(' ')
            .filter(|it| it.starts_with(char::is_uppercase));
        capitals.count() > 1 && is_name(field) && !speaks_of_adults(field)
    };
    let first = row.filled().next().unwrap_or_default();
    // In "Ida Marsh (parent to call)" the word is a remark's.
    let before_remark = first
        .split(['(', ',', '-', '–', '—'])
        .next()
        .unwrap_or_default();
    speaks_of_adults(before_remark) && !row.filled().any(is_person)
}

/// The line where the pupils' list ends and another starts. The same heading again only starts a new
/// page of it, or a new group.
fn end_of_list(heading: Option<&Row>, rows: &[Row]) -> Option<usize> {
    for (at, row) in rows.iter().enumerate() {
        if heads_adults(row) {
            return Some(row.line.number);
        }
        // A pupil called Child is no heading, nor is one whose role is "Student".
        let is_heading = row.filled().count() > 1
            && row.filled().take(2).any(is_name_heading)
            && rows[..at].last().is_some_and(|above| {
                above.filled().count() == 1 || above.line.number + 1 < row.line.number
            });
        if !is_heading || has_number(row) {
            continue;
        }
        let is_repeated = heading.is_some_and(|heading| heading.fields == row.fields);
        let above = &rows[at - 1];
        match Vec::from_iter(above.filled())[..] {
            [title] if !is_repeated || !has_word(title, &[PUPILS_WORDS]) => {
                return Some(above.line.number);
            }
            _ if !is_repeated => return Some(row.line.number),
            _ => {}
        }
    }
    None
}

impl Others {
    pub fn among(heading: Option<&Row>, rows: &[Row]) -> Self {
        let is_usual = |holds: &dyn Fn(&Row) -> bool| {
            2 * rows.iter().filter(|row| holds(row)).count() > rows.len()
        };
        let line = |row: &Row| row.line.number;
        let first_numbered = rows.iter().find(|row| has_number(row));
        let first = heading.or(first_numbered).map_or(0, line);
        let last = rows.iter().rfind(|row| has_number(row)).map_or(0, line);
        let is_role = |field: &String| is_among(&field.to_lowercase(), ROLE_HEADINGS);
        Self {
            end: end_of_list(heading, rows),
            role_column: heading.and_then(|row| row.fields.iter().position(is_role)),
            numbered: is_usual(&has_number).then_some(first..=last),
            are_words_usual: is_usual(&|row| row.filled().next().is_some_and(has_telling_word)),
        }
    }

    pub fn include(&self, row: &Row, name: &str) -> bool {
        let is_staff = row
            .filled()
            .any(|field| is_among(&field.to_lowercase(), STAFF));
        let is_told = !self.are_words_usual && (is_staff || has_telling_word(name));
        let role = self.role_column.map_or("", |at| row.get(at));
        let is_adult = has_word(role, &[STAFF]) || speaks_of_adults(role);
        let is_past_the_end = self.end.is_some_and(|end| row.line.number >= end);
        let is_outside = |lines: &RangeInclusive<usize>| !lines.contains(&row.line.number);
        is_told || is_adult || is_past_the_end || self.numbered.as_ref().is_some_and(is_outside)
    }
}
