//! Which column of a spreadsheet holds what: by its heading, or else by its contents.

use super::{Row, address, number};
use crate::input::import::{map::At, words};

/// A heading has fewer bytes than this. A longer text is a sentence that only mentions the word.
const HEADING_BYTES: usize = 40;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Address,
    X,
    Y,
    Terrain,
    Place,
    Name,
}

/// The words of a heading that tell what its column holds, the surest first.
const HEADINGS: [(Role, &[&str]); 7] = [
    (Role::X, &["x", "col", "column", "х", "столбец", "колонка"]),
    (Role::Y, &["y", "row", "у", "ряд", "строка"]),
    (
        Role::Terrain,
        &[
            "terrain",
            "biome",
            "landscape",
            "land",
            "ground",
            "местность",
            "ландшафт",
            "рельеф",
        ],
    ),
    (
        Role::Name,
        &["name", "label", "title", "название", "имя", "подпись"],
    ),
    (
        Role::Address,
        &[
            "hex",
            "xxyy",
            "ccrr",
            "coord",
            "coords",
            "coordinate",
            "coordinates",
            "address",
            "cell",
            "гекс",
            "сота",
            "адрес",
            "координаты",
            "клетка",
        ],
    ),
    (Role::Terrain, &["type", "kind", "тип"]),
    (
        Role::Place,
        &[
            "feature",
            "features",
            "settlement",
            "symbol",
            "icon",
            "site",
            "poi",
            "place",
            "location",
            "объект",
            "поселение",
            "место",
        ],
    ),
];

/// The role of each column.
#[derive(Default)]
pub(super) struct Columns(Vec<Option<Role>>);

impl Columns {
    pub fn of(&self, role: Role) -> Option<usize> {
        self.0.iter().position(|given| *given == Some(role))
    }

    fn has_x_and_y(&self) -> bool {
        self.of(Role::X).is_some() && self.of(Role::Y).is_some()
    }

    /// The roles that `row` gives, if it is a row of headings.
    pub fn named(row: &Row) -> Option<Self> {
        if row.fields.iter().any(|field| address(field).is_some()) {
            return None;
        }
        let headings: Vec<String> = row
            .fields
            .iter()
            .map(|field| field.to_lowercase())
            .collect();
        let mut columns = Self(vec![None; headings.len()]);
        for (role, words) in HEADINGS {
            if columns.of(role).is_some() {
                continue;
            }
            let found = (0..headings.len())
                .find(|&at| columns.0[at].is_none() && has_any_word(&headings[at], words));
            if let Some(at) = found {
                columns.0[at] = Some(role);
            }
        }
        let has_address = columns.has_x_and_y() || columns.of(Role::Address).is_some();
        let roles = columns.0.iter().flatten().count();
        (has_address && roles > 1).then_some(columns)
    }

    /// Gives the roles that no heading gave, by what the columns hold.
    pub fn guessed(mut self, rows: &[Row]) -> Self {
        let width = rows.iter().map(|row| row.fields.len()).max().unwrap_or(0);
        let has_headings = !self.0.is_empty();
        self.0.resize(width.max(self.0.len()), None);
        if !has_headings {
            self.guess_address(rows);
        }
        if self.of(Role::Terrain).is_none() {
            let known = |at: usize| count(rows, at, has_known_word);
            // Reversed, so that the leftmost wins a tie.
            let best = self
                .free(rows)
                .into_iter()
                .rev()
                .max_by_key(|&at| known(at));
            if let Some(at) = best
                && (!has_headings || known(at) > 0)
            {
                self.0[at] = Some(Role::Terrain);
            }
        }
        if !has_headings && let Some(&at) = self.free(rows).first() {
            self.0[at] = Some(Role::Name);
        }
        self
    }

    /// Takes a column of addresses or two of small numbers side by side, whichever comes first.
    fn guess_address(&mut self, rows: &[Row]) {
        let width = self.0.len();
        let mostly = |at: usize, holds: fn(&str) -> bool| 2 * count(rows, at, holds) > rows.len();
        let address_column = (0..width).find(|&at| mostly(at, is_whole_address));
        let y_column =
            (1..width).find(|&at| mostly(at - 1, is_small_number) && mostly(at, is_small_number));
        if let Some(at) = address_column
            && y_column.is_none_or(|y| at < y)
        {
            self.0[at] = Some(Role::Address);
        } else if let Some(y) = y_column {
            self.0[y - 1] = Some(Role::X);
            self.0[y] = Some(Role::Y);
        }
    }

    /// The columns that hold words and have no role yet.
    fn free(&self, rows: &[Row]) -> Vec<usize> {
        (0..self.0.len())
            .filter(|&at| self.0[at].is_none() && count(rows, at, has_letters) > 0)
            .collect()
    }

    /// The cell that `row` is about.
    pub fn at(&self, row: &Row) -> Option<At> {
        if !self.has_x_and_y() {
            return address(row.get(self.of(Role::Address)));
        }
        let x = number(row.get(self.of(Role::X)))?;
        let y = number(row.get(self.of(Role::Y)))?;
        Some(At::new(x, y))
    }

    /// The column to blame when [`Self::at`] finds no cell in `row`.
    pub fn at_fault(&self, row: &Row) -> Option<usize> {
        if !self.has_x_and_y() {
            self.of(Role::Address)
        } else if number(row.get(self.of(Role::X))).is_none() {
            self.of(Role::X)
        } else {
            self.of(Role::Y)
        }
    }
}

fn has_any_word(heading: &str, words: &[&str]) -> bool {
    heading.len() < HEADING_BYTES
        && heading
            .split(|c: char| !c.is_alphanumeric())
            .any(|word| words.contains(&word))
}

/// How many of `rows` have a field in `column` that `holds` is true of.
fn count(rows: &[Row], column: usize, holds: fn(&str) -> bool) -> usize {
    rows.iter()
        .filter(|row| holds(row.get(Some(column))))
        .count()
}

/// Too long to be a column's or a row's number alone.
fn is_whole_address(field: &str) -> bool {
    field.len() > 2 && address(field).is_some()
}

/// Too short to be a whole address.
fn is_small_number(field: &str) -> bool {
    number(field).is_some_and(|number| number.abs() < 100)
}

fn has_letters(field: &str) -> bool {
    field.contains(char::is_alphabetic)
}

fn has_known_word(field: &str) -> bool {
    words::split(field).iter().any(|word| words::is_known(word))
}
