//! Which column of a key holds what: by its heading, or else by its contents.

use super::address::{address, decimal_address, is_decimal, number};
use crate::input::{
    import::{map::At, words},
    spreadsheet::{self, Row, column, is_among, is_mostly, width},
};

/// A heading has no more words. A longer text is a sentence that only mentions one of ours.
const HEADING_WORDS: usize = 5;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Address,
    X,
    Y,
    Terrain,
    /// A kind of place, or a place's name. Several columns may have these.
    Place,
    Name,
    /// Goes into the referee's key.
    Description,
    /// Yes, if the cell's name and places are secret. Other words go into the key.
    Secret,
    /// Yes, if the players have been there.
    Explored,
    /// Is printed in neither copy.
    Notes,
}

/// The words of a heading that tell what its column holds, the surest first.
const HEADINGS: [(Role, &str); 11] = [
    (
        Role::Description,
        "description descriptions desc details описание описания",
    ),
    (
        Role::Secret,
        "secret secrets hidden секрет секреты секретно тайна скрыто",
    ),
    (
        Role::Explored,
        "explored visited discovered разведано исследовано открыто",
    ),
    (
        Role::Notes,
        "notes note comment comments gm dm rumour rumours rumor rumors encounter encounters \
                   слухи встречи заметки примечание примечания комментарий",
    ),
    (Role::X, "x col column х столбец колонка"),
    (Role::Y, "y row у ряд строка"),
    (
        Role::Terrain,
        "terrain biome landscape land ground местность местности ландшафт рельеф",
    ),
    (Role::Name, "name label title название имя подпись"),
    (
        Role::Address,
        "hex xxyy ccrr coord coords coordinate coordinates address cell гекс сота адрес координаты клетка",
    ),
    (Role::Terrain, "type kind тип"),
    (
        Role::Place,
        "feature features settlement settlements symbol icon site poi place location landmark \
                   объект поселение место локация",
    ),
];

pub struct Columns {
    roles: Vec<Option<Role>>,
    /// The addresses were saved as decimal numbers.
    is_decimal: bool,
}

/// The role that each of a row's fields names.
pub fn roles_named(row: &Row) -> Vec<Option<Role>> {
    let headings = Vec::from_iter(row.fields.iter().map(|field| spreadsheet::words(field)));
    let mut roles = vec![None; headings.len()];
    for (role, known) in HEADINGS {
        let is_known = |word: &String| is_among(word, known);
        for (at, heading) in headings.iter().enumerate() {
            let may_repeat = [Role::Description, Role::Secret, Role::Notes, Role::Place];
            let is_open = may_repeat.contains(&role) || !roles.contains(&Some(role));
            if is_open
                && roles[at].is_none()
                && heading.len() <= HEADING_WORDS
                && heading.iter().any(is_known)
            {
                roles[at] = Some(role);
            }
        }
    }
    roles
}

impl Columns {
    /// `rows` are those under the heading.
    pub fn new(heading: Option<&Row>, rows: &[Row]) -> Self {
        let mut roles = heading.map(roles_named).unwrap_or_default();
        roles.resize(width(rows).max(roles.len()), None);
        let mut columns = Self {
            roles,
            is_decimal: false,
        };
        if rows.iter().all(|row| columns.at(row).is_none()) {
            columns.guess_address(rows);
        }
        if let Some(at) = columns.of(Role::Address) {
            columns.is_decimal = column(rows, at).any(is_decimal);
        }
        if columns.of(Role::Terrain).is_none() {
            columns.guess_terrain(rows, heading.is_some());
        }
        if heading.is_none()
            && let Some(&at) = columns.free(rows).first()
        {
            columns.roles[at] = Some(Role::Name);
        }
        columns
    }

    /// The first column with `role`.
    pub fn of(&self, role: Role) -> Option<usize> {
        self.all_of(role).next()
    }

    pub fn all_of(&self, role: Role) -> impl Iterator<Item = usize> {
        (0..self.roles.len()).filter(move |&at| self.roles[at] == Some(role))
    }

    /// Empty if no column has `role`.
    pub fn field<'a>(&self, row: &'a Row, role: Role) -> &'a str {
        self.of(role).map_or("", |at| row.get(at))
    }

    /// The columns that have something in them, none of which is drawn.
    pub fn unused(&self, rows: &[Row]) -> Vec<usize> {
        let is_unused = |&at: &usize| {
            matches!(self.roles[at], None | Some(Role::Notes)) && column(rows, at).next().is_some()
        };
        (0..self.roles.len()).filter(is_unused).collect()
    }

    fn has_x_and_y(&self) -> bool {
        self.of(Role::X).is_some() && self.of(Role::Y).is_some()
    }

    /// Takes a column of addresses or two of small numbers side by side, whichever comes first.
    fn guess_address(&mut self, rows: &[Row]) {
        let width = self.roles.len();
        let address_column = (0..width).find(|&at| is_mostly(rows, at, is_whole_address));
        let is_numbers = |at: usize| is_mostly(rows, at, is_small_number);
        let y_column = (1..width).find(|&at| is_numbers(at - 1) && is_numbers(at));
        let found = match (address_column, y_column) {
            (Some(at), y) if y.is_none_or(|y| at < y) => vec![(at, Role::Address)],
            (_, Some(y)) => vec![(y - 1, Role::X), (y, Role::Y)],
            _ => return,
        };
        for role in &mut self.roles {
            role.take_if(|role| matches!(role, Role::Address | Role::X | Role::Y));
        }
        for (at, role) in found {
            self.roles[at] = Some(role);
        }
    }

    /// Takes the column with most words that we know. With no heading to go by, and no such word,
    /// it is the one after the address, even if that is empty.
    fn guess_terrain(&mut self, rows: &[Row], has_heading: bool) {
        let known = |at: usize| column(rows, at).filter(|field| is_terrain(field)).count();
        let free = self.free(rows);
        // Reversed, so that the leftmost wins a tie.
        let mut best = free.iter().copied().rev().max_by_key(|&at| known(at));
        if best.is_none_or(|at| known(at) == 0) {
            let next = self.of(Role::Address).or(self.of(Role::Y)).map(|at| at + 1);
            let is_empty = |&at: &usize| at < self.roles.len() && column(rows, at).next().is_none();
            best = if has_heading {
                None
            } else {
                next.filter(is_empty).or(best)
            };
        }
        if let Some(at) = best {
            self.roles[at] = Some(Role::Terrain);
        }
    }

    /// The columns that hold words, though not sentences, and have no role yet.
    fn free(&self, rows: &[Row]) -> Vec<usize> {
        let has_words =
            |at: usize| column(rows, at).any(|field| field.contains(char::is_alphabetic));
        let is_free = |&at: &usize| {
            self.roles[at].is_none() && has_words(at) && !is_mostly(rows, at, words::is_prose)
        };
        (0..self.roles.len()).filter(is_free).collect()
    }

    /// The cell that `row` is about.
    pub fn at(&self, row: &Row) -> Option<At> {
        if self.has_x_and_y() {
            let x = number(self.field(row, Role::X))?;
            return Some(At::new(x, number(self.field(row, Role::Y))?));
        }
        let read = if self.is_decimal {
            decimal_address
        } else {
            address
        };
        read(self.field(row, Role::Address))
    }

    /// The column to blame when [`Self::at`] finds no cell in `row`.
    pub fn at_fault(&self, row: &Row) -> Option<usize> {
        if !self.has_x_and_y() {
            self.of(Role::Address)
        } else if number(self.field(row, Role::X)).is_none() {
            self.of(Role::X)
        } else {
            self.of(Role::Y)
        }
    }
}

/// Too long to be a column's or a row's number alone.
fn is_whole_address(field: &str) -> bool {
    field.len() > 2 && address(field).is_some()
}

/// Too short to be a whole address.
fn is_small_number(field: &str) -> bool {
    number(field).is_some_and(|number| number.abs() < 100)
}

fn is_terrain(field: &str) -> bool {
    !words::is_prose(field) && words::split(field).iter().any(|word| words::is_known(word))
}
