//! The rows of a class list that have words where a name would be, but are no pupil's: the
//! teacher's, the parents', subheadings, and sums of marks.

use std::ops::RangeInclusive;

use super::name::is_numbered;
use crate::input::spreadsheet::{Row, is_among, words};

const STAFF: &str =
    "teacher headteacher assistant учитель руководитель рук директор воспитатель завуч";
const OTHER_WORDS: &str = "mr mrs ms miss dr class year boys girls group average highest lowest median points \
                           класс мальчики девочки группа подгруппа вариант среднее средний";

/// A field with one of these words, and otherwise only with `LIST_WORDS`, heads a list of adults.
const ADULTS: &str = "parent parents guardian guardians contacts staff teachers \
                      родитель родители родителя родителей контакты учителя";
const LIST_WORDS: &str = "s and name names emergency list of фио ф и о имя список";

pub struct Others {
    /// The line of a heading such as "Parents", under which no row is a pupil's.
    adults: Option<usize>,
    /// The lines from the heading or the first numbered row to the last, if most rows are numbered.
    /// A row outside them is someone else's; one among them has only lost its number.
    numbered: Option<RangeInclusive<usize>>,
    /// Most rows have a telling word, so it tells nothing: these are "Class 1" and "Class 2".
    are_words_usual: bool,
}

fn has_number(row: &Row) -> bool {
    row.filled().next().is_some_and(is_numbered)
}

fn has_telling_word(text: &str) -> bool {
    words(text)
        .iter()
        .any(|word| is_among(word, STAFF) || is_among(word, OTHER_WORDS))
}

fn heads_adults(field: &str) -> bool {
    let words = words(field);
    let is_adult = |word: &String| is_among(word, ADULTS);
    let is_known = |word: &String| is_adult(word) || is_among(word, LIST_WORDS);
    words.iter().any(is_adult) && words.iter().all(is_known)
}

impl Others {
    /// `columns` are those of the names.
    pub fn among(heading: Option<&Row>, rows: &[Row], columns: &[usize]) -> Self {
        let is_usual = |holds: &dyn Fn(&Row) -> bool| {
            2 * rows.iter().filter(|row| holds(row)).count() > rows.len()
        };
        let line = |row: &Row| row.line.number;
        let first_numbered = rows.iter().find(|row| has_number(row));
        let first = heading.or(first_numbered).map_or(0, line);
        let last = rows.iter().rfind(|row| has_number(row)).map_or(0, line);
        let starts_adults = |row: &&Row| {
            row.filled().next().is_some_and(heads_adults)
                || columns.iter().any(|&at| heads_adults(row.get(at)))
        };
        Self {
            adults: rows.iter().find(starts_adults).map(line),
            numbered: is_usual(&has_number).then_some(first..=last),
            are_words_usual: is_usual(&|row| row.filled().next().is_some_and(has_telling_word)),
        }
    }

    pub fn include(&self, row: &Row, name: &str) -> bool {
        let has_role = row
            .filled()
            .any(|field| is_among(&field.to_lowercase(), STAFF));
        let is_told = !self.are_words_usual && (has_role || has_telling_word(name));
        let is_outside = |lines: &RangeInclusive<usize>| !lines.contains(&row.line.number);
        let is_adult = self.adults.is_some_and(|line| row.line.number >= line);
        is_told || is_adult || self.numbered.as_ref().is_some_and(is_outside)
    }
}
