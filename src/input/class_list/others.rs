//! The rows of a class list that have words where a name would be, but are no pupil's: the
//! teacher's, subheadings, and sums of marks.

use std::ops::RangeInclusive;

use super::name::is_numbered;
use crate::input::spreadsheet::{Row, is_among, words};

const STAFF: &str =
    "teacher headteacher assistant учитель руководитель рук директор воспитатель завуч";
const OTHER_WORDS: &str = "mr mrs ms miss dr class year boys girls group average highest lowest median points \
                           класс мальчики девочки группа подгруппа вариант среднее средний";

pub struct Others {
    /// The lines from the first numbered row to the last, if most rows are numbered. A row outside
    /// them is someone else's; one among them has only lost its number.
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

impl Others {
    pub fn among(rows: &[Row]) -> Self {
        let is_usual = |holds: &dyn Fn(&Row) -> bool| {
            2 * rows.iter().filter(|row| holds(row)).count() > rows.len()
        };
        let line = |row: &Row| row.line.number;
        let first = rows.iter().find(|row| has_number(row)).map_or(0, line);
        let last = rows.iter().rfind(|row| has_number(row)).map_or(0, line);
        Self {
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
        is_told || self.numbered.as_ref().is_some_and(is_outside)
    }
}
