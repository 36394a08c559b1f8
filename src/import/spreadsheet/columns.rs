//! Which column of a table holds what: as the user says, or else as its heading says.

use super::{Headings, Row, Spreadsheet, is_among, is_total, words};
use crate::{
    config::Value,
    diagnostic::{Diagnostic, Location, Result, excerpt},
    hex::latin_label,
    i18n::{Phrase, say},
};

/// How far down the heading may stand, under a title and notes.
const HEADING_ROWS: usize = 20;
/// How many rows a question shows.
const SHOWN_ROWS: usize = 4;

/// What a column may be for, and the headings that say so. Each list is lower-case words separated by spaces.
pub struct ColumnRole {
    /// The role's name in the key `headings`.
    pub name: &'static str,
    /// The words that name the role. A hyphen joins the words of one heading: `back-text`.
    pub words: String,
    /// Words that name the role only if no column has one of `words`.
    pub fallbacks: &'static str,
    /// Words that may accompany the role's name, as "type" does in "Terrain type".
    pub fillers: &'static str,
}

/// How well a heading names a role.
#[derive(Clone, Copy, PartialEq)]
pub enum Fit {
    Exact,
    Fallback,
    /// The heading has other words too, as in "Not explored" and "Real name". The user is always asked first.
    Partial,
}

impl ColumnRole {
    pub fn new(name: &'static str, words: &str, fillers: &'static str) -> Self {
        Self {
            name,
            words: words.to_owned(),
            fallbacks: "",
            fillers,
        }
    }

    pub fn or(self, fallbacks: &'static str) -> Self {
        Self { fallbacks, ..self }
    }

    /// How well `heading`, as split by [`words`], names this role.
    pub fn fit(&self, heading: &[String]) -> Option<Fit> {
        let lists = [&self.words, self.fallbacks, self.fillers];
        let is_known = |word: &String| lists.iter().any(|list| is_among(word, list));
        let has = |list: &str| heading.iter().any(|word| is_among(word, list));
        let is_joined_in = |list: &str| is_among(&heading.join("-"), list);
        let is_whole = heading.iter().all(is_known);
        if is_joined_in(&self.words) || (is_whole && has(&self.words)) {
            Some(Fit::Exact)
        } else if is_joined_in(self.fallbacks) || (is_whole && has(self.fallbacks)) {
            Some(Fit::Fallback)
        } else {
            has(&self.words).then_some(Fit::Partial)
        }
    }
}

/// How to recognise one kind of table: a class list, a map key or a table of counters.
pub struct TableKind {
    /// A heading that fits several roles takes the first.
    pub roles: Vec<ColumnRole>,
    /// A table with a heading for one of these roles is of this kind.
    pub telling_roles: &'static [&'static str],
    /// Whether a field is of the sort that this kind of table has, such as an address or a name.
    pub is_wanted: fn(&str) -> bool,
    /// Whether the row with this index is data, even if it has words that could be headings.
    pub is_data: fn(usize, &Row) -> bool,
}

impl TableKind {
    /// The roles that `heading` names, not counting a [`Fit::Partial`].
    pub fn roles_of(&self, heading: &str) -> impl Iterator<Item = &'static str> {
        let heading = words(heading);
        let fits =
            move |role: &&ColumnRole| role.fit(&heading).is_some_and(|it| it != Fit::Partial);
        self.roles.iter().filter(fits).map(|role| role.name)
    }

    pub fn is_told_by(&self, row: &Row) -> bool {
        let mut roles = row.filled().flat_map(|field| self.roles_of(field));
        roles.any(|role| self.telling_roles.contains(&role))
    }

    /// The index of the heading row, and how many of its headings are known or `given`. Unless the user names
    /// the row, it is the one near the top with the most such headings, and the first on a tie.
    pub fn heading(&self, rows: &[Row], given: &Headings) -> Option<(usize, usize)> {
        if let Some(line) = given.columns(Headings::HEADING_ROW).last() {
            let at = rows
                .iter()
                .position(|row| line.is(&row.line.number.to_string()))?;
            return Some((at, rows[at].filled().count()));
        }
        let named = self.roles.iter().flat_map(|role| given.columns(role.name));
        let named = Vec::from_iter(named.filter(|it| number(it).is_none() && !it.is("none")));
        let is_heading = |field: &&str| {
            // One letter more likely stands for a column than heads it.
            let is_named = |it: &&Value| it.text.len() > 1 && words(&it.text) == words(field);
            self.roles_of(field).next().is_some() || named.iter().any(is_named)
        };
        let first_rows = rows.iter().take(HEADING_ROWS).enumerate();
        let counts = first_rows
            .take_while(|&(at, row)| !(self.is_data)(at, row))
            .map(|(at, row)| (at, row.filled().filter(is_heading).count()));
        counts
            .filter(|&(_, count)| count > 0)
            .min_by_key(|&(_, count)| std::cmp::Reverse(count))
    }
}

/// The index of the column that `value` names by its number, which counts from 1.
fn number(value: &Value) -> Option<usize> {
    value.text.parse::<usize>().ok()?.checked_sub(1)
}

/// Whether a spreadsheet shows `field` in place of a value: `#N/A`, `#REF!`, `#Н/Д`, `Err:502`.
fn is_error(field: &str) -> bool {
    let is_code = field.starts_with('#') && !field.contains(char::is_lowercase);
    let ends_so = field.ends_with(['!', '?']) || ["#N/A", "#Н/Д"].contains(&field);
    (is_code && ends_so && field.len() > 3) || field.starts_with("Err:")
}

/// A table, with the role of each column that has one.
pub struct Columns<'a> {
    pub file: &'a str,
    pub heading: Option<&'a Row>,
    /// The rows under the heading.
    pub rows: &'a [Row],
    pub given: &'a Headings,
    kind: &'a TableKind,
    width: usize,
    roles: Vec<(&'static str, usize)>,
}

impl<'a> Columns<'a> {
    pub fn of(table: &'a Spreadsheet, kind: &'a TableKind, given: &'a Headings) -> Result<Self> {
        let top = kind.heading(&table.rows, given).map(|(at, _)| at);
        let rows = &table.rows[top.map_or(0, |at| at + 1)..];
        Self::under(
            &table.name,
            top.map(|at| &table.rows[at]),
            rows,
            kind,
            given,
        )
    }

    pub fn under(
        file: &'a str,
        heading: Option<&'a Row>,
        rows: &'a [Row],
        kind: &'a TableKind,
        given: &'a Headings,
    ) -> Result<Self> {
        let widths = rows.iter().chain(heading).map(|row| row.fields.len());
        let mut columns = Self {
            file,
            heading,
            rows,
            given,
            kind,
            width: widths.max().unwrap_or(0),
            roles: Vec::new(),
        };
        for role in &kind.roles {
            for value in given.columns(role.name).filter(|it| !it.is("none")) {
                let found = columns.find(value)?.into_iter();
                columns.roles.extend(found.map(|at| (role.name, at)));
            }
        }
        for fit in [Fit::Exact, Fit::Fallback] {
            for role in kind.roles.iter().filter(|role| !given.has(role.name)) {
                if columns.first(role.name).is_none() {
                    columns.take(role.name, columns.headed(role.name, fit));
                }
            }
        }
        Ok(columns)
    }

    /// The columns that the user names by a number, a heading or a letter, or by several with `+`.
    pub fn find(&self, value: &Value) -> Result<Vec<usize>> {
        let all = 0..self.width;
        let headed = |at: &usize| {
            !self.title(*at).is_empty() && words(self.title(*at)) == words(&value.text)
        };
        let found = number(value)
            .filter(|at| all.contains(at))
            .or(all
                .clone()
                .find(headed)
                .filter(|_| !value.text.contains('+')))
            .or(all.clone().find(|&at| value.is(&latin_label(at))));
        match (found, &value.split(&['+'])[..]) {
            (Some(first), _) => {
                let is_merged = |&at: &usize| self.heading.is_some_and(|row| row.continues(at));
                let rest = (first + 1..).take_while(is_merged).filter(headed);
                Ok([first].into_iter().chain(rest).collect())
            }
            (None, several @ [_, _, ..]) => {
                let found = several.iter().map(|part| self.find(part));
                Ok(found.collect::<Result<Vec<_>>>()?.concat())
            }
            _ => {
                let all = Vec::from_iter(all.map(|at| self.called(at))).join(", ");
                let (file, shown) = (self.file, value.shown());
                Err(value.error(say!(no_such_column, file, shown, all)))
            }
        }
    }

    /// The columns with no role yet whose headings fit `role` with exactly this `fit`.
    pub fn headed(&self, role: &str, fit: Fit) -> Vec<usize> {
        let is_meant = |&at: &usize| self.is_free(at) && self.fits(at, role) == Some(fit);
        (0..self.width).filter(is_meant).collect()
    }

    pub fn fits(&self, column: usize, role: &str) -> Option<Fit> {
        let role = self.kind.roles.iter().find(|it| it.name == role)?;
        role.fit(&words(self.title(column)))
    }

    pub fn take(&mut self, role: &'static str, columns: impl IntoIterator<Item = usize>) {
        self.roles.extend(columns.into_iter().map(|at| (role, at)));
    }

    pub fn release(&mut self, role: &str) {
        self.roles.retain(|(name, _)| *name != role);
    }

    pub fn all(&self, role: &str) -> impl Iterator<Item = usize> {
        let own = self.roles.iter().filter(move |(name, _)| *name == role);
        own.map(|&(_, at)| at)
    }

    pub fn first(&self, role: &str) -> Option<usize> {
        self.all(role).next()
    }

    pub fn role_of(&self, column: usize) -> Option<&'static str> {
        self.roles
            .iter()
            .find(|&&(_, at)| at == column)
            .map(|&(role, _)| role)
    }

    fn is_free(&self, column: usize) -> bool {
        self.role_of(column).is_none()
    }

    /// The columns that have something in them and no role, except those that the user says to ignore.
    pub fn unread(&self) -> Vec<usize> {
        let ignored = self.given.columns(Headings::IGNORE);
        let ignored = Vec::from_iter(ignored.flat_map(|it| self.find(it)).flatten());
        let is_unread = |&at: &usize| self.is_free(at) && !ignored.contains(&at);
        self.filled().into_iter().filter(is_unread).collect()
    }

    /// The columns that have something in them.
    pub fn filled(&self) -> Vec<usize> {
        let is_filled = |&at: &usize| self.values(at).next().is_some();
        (0..self.width).filter(is_filled).collect()
    }

    /// The fields of one column that are not empty.
    pub fn values(&self, column: usize) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        let own = self.rows.iter().filter(move |row| !row.continues(column));
        own.map(move |row| row.get(column))
            .filter(|it| !it.is_empty())
    }

    /// Whether `holds` is true of over half of the column's fields that are not empty.
    pub fn is_mostly(&self, column: usize, holds: impl Fn(&str) -> bool) -> bool {
        let fields = self.values(column);
        2 * fields.clone().filter(|field| holds(field)).count() > fields.count()
    }

    /// What `row` has in the columns of `role`. Merged cells count once.
    pub fn fields<'r>(&self, row: &'r Row, role: &str) -> Vec<&'r str> {
        let is_repeat = |at: usize| row.continues(at) && self.all(role).any(|it| it + 1 == at);
        let own = self.all(role).filter(|&at| !is_repeat(at));
        own.map(|at| row.get(at))
            .filter(|it| !it.is_empty())
            .collect()
    }

    /// The rows of data, without repeats of the heading row, and without rows that say "Total" in a column of
    /// one of `total_roles`. Refuses a spreadsheet's error value in a column that is read.
    pub fn records(&self, total_roles: &[&str]) -> Result<Vec<&'a Row>> {
        let mut records = Vec::new();
        for row in self.rows {
            let mut read = self.roles.iter().map(|&(_, at)| at);
            let is_heading = |at: usize| self.heading.is_some() && row.get(at) == self.title(at);
            let mut labels = total_roles
                .iter()
                .map(|role| self.fields(row, role).join(" "));
            if read.clone().all(is_heading) || labels.any(|label| is_total(&label)) {
                continue;
            }
            if let Some(at) = read.find(|&at| is_error(row.get(at))) {
                let cell = format!("{}{}", latin_label(at), row.line.number);
                let message = say!(
                    cell_without_value,
                    cell,
                    file = self.file,
                    shown = row.get(at)
                );
                return Err(row.line.error(message).hint(say!(cell_without_value_hint)));
            }
            records.push(row);
        }
        Ok(records)
    }

    pub fn title(&self, column: usize) -> &'a str {
        self.heading.map_or("", |row| row.get(column))
    }

    /// What a message calls a column: its heading, or else its number.
    pub fn called(&self, column: usize) -> String {
        match self.title(column) {
            "" => (column + 1).to_string(),
            text => format!("“{}”", excerpt(text)),
        }
    }

    pub fn called_all(&self, columns: impl IntoIterator<Item = usize>) -> String {
        let mut names = Vec::from_iter(columns.into_iter().map(|at| self.called(at)));
        names.dedup();
        names.join(", ")
    }

    /// An error that quotes the table's first rows, to which the caller adds the possible answers.
    pub fn question(&self, message: Phrase) -> Diagnostic {
        let shown = Vec::from_iter(self.heading.into_iter().chain(self.rows).take(SHOWN_ROWS));
        let error = Diagnostic::error(message);
        let (Some(first), Some(last)) = (shown.first(), shown.last()) else {
            return error;
        };
        error.at(&Location {
            span: first.line.place.span.start..last.line.place.span.end,
            ..first.line.place.clone()
        })
    }

    /// Asks which of `candidates` has `role`, or whether none has.
    pub fn ask_which(&self, role: &str, candidates: &[usize], may_lack: bool) -> Diagnostic {
        let mut question = self.question(say!(column_in_doubt, file = self.file, role));
        for &at in candidates {
            let example = excerpt(self.values(at).next().unwrap_or_default());
            let meaning = say!(that_column, column = self.called(at), example);
            question = self
                .given
                .offer(question, meaning, &format!("{role}={}", at + 1));
        }
        if may_lack {
            question = self
                .given
                .offer(question, say!(no_column), &format!("{role}=none"));
        }
        question
    }

    /// The columns that compete for `role`, so that the user must choose. Empty unless there are several that
    /// are neither empty nor under one merged heading, and the user has named none.
    pub fn conflicts_with(&self, role: &str) -> Vec<usize> {
        let is_own = |&at: &usize| self.heading.is_some_and(|row| !row.continues(at));
        let is_filled = |&at: &usize| self.values(at).next().is_some();
        let conflicts_with = Vec::from_iter(self.all(role).filter(is_own).filter(is_filled));
        let is_in_doubt = conflicts_with.len() > 1 && !self.given.has(role);
        if is_in_doubt {
            conflicts_with
        } else {
            Vec::new()
        }
    }

    /// Fails with a question if several columns have `role`, or if none has and some headings only mention it.
    pub fn check_one(&self, role: &str, asks_of_partial: bool) -> Result<()> {
        let mut candidates = self.conflicts_with(role);
        if asks_of_partial && self.first(role).is_none() && !self.given.has(role) {
            let unread = self.unread();
            candidates = self.headed(role, Fit::Partial);
            candidates.retain(|at| unread.contains(at));
        }
        if candidates.is_empty() {
            return Ok(());
        }
        Err(self.ask_which(role, &candidates, true))
    }
}
