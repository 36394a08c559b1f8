//! The tables of one sheet. A referee often has more than one key there, under or beside the first,
//! and tables for dice or treasure, whose numbers would pass for addresses.

use super::{
    columns::{Role, roles_named},
    is_wanted,
};
use crate::{
    input::{import::words, lines::LineWarnings, spreadsheet::Row},
    wording::say,
};

/// A heading that is repeated more often is not that of keys side by side.
const MOST_SIDE_BY_SIDE: usize = 8;
/// The highest throw of any die.
const HIGHEST_THROW: u32 = 100;

pub struct Key {
    pub heading: Option<Row>,
    pub rows: Vec<Row>,
}

/// The keys among `rows`, which are all those under `heading`. Never empty.
pub fn keys(heading: Option<Row>, rows: Vec<Row>, faults: &mut LineWarnings) -> Vec<Key> {
    let mut keys = Vec::new();
    let mut key = Key {
        heading,
        rows: Vec::new(),
    };
    for row in rows {
        if key
            .heading
            .as_ref()
            .is_some_and(|it| it.fields == row.fields)
        {
            continue;
        }
        if is_heading(&row) && is_heading_of_key(&row) {
            keys.extend(key.side_by_side());
            key = Key {
                heading: Some(row),
                rows: Vec::new(),
            };
        } else {
            key.rows.push(row);
        }
    }
    keys.extend(key.side_by_side());
    for key in &mut keys {
        key.drop_other_tables(faults);
    }
    keys
}

fn has_terrain(row: &Row) -> bool {
    row.filled().any(words::is_known)
}

fn is_heading(row: &Row) -> bool {
    row.filled().count() > 1 && !row.filled().any(is_wanted) && !has_terrain(row)
}

fn is_heading_of_key(row: &Row) -> bool {
    let roles = Vec::from_iter(roles_named(row).into_iter().flatten());
    roles.contains(&Role::Address) || (roles.contains(&Role::X) && roles.contains(&Role::Y))
}

/// Whether it has an address such as 0304, which no throw or price would be taken for.
fn has_whole_address(row: &Row) -> bool {
    row.filled()
        .any(|field| field.len() >= 4 && is_wanted(field) && !field.contains('-'))
}

/// Whether it starts with a number such as `4` or `1-3`, and has no other.
fn is_throw(row: &Row) -> bool {
    let is_number = |text: &str| {
        let is_padded_address = text.len() > 2 && text.starts_with('0');
        !is_padded_address && text.parse().is_ok_and(|it: u32| it <= HIGHEST_THROW)
    };
    let mut fields = row.filled();
    let first = fields.next().unwrap_or_default();
    first.split(['-', '–']).map(str::trim).all(is_number) && !fields.any(is_wanted)
}

impl Key {
    /// Such a table has a heading. Its rows start with throws, or an empty line stands before it and
    /// it has nothing of a map.
    fn drop_other_tables(&mut self, faults: &mut LineWarnings) {
        let mut rows = std::mem::take(&mut self.rows).into_iter().peekable();
        while let Some(row) = rows.next() {
            let first = row.line.number;
            let stands_apart = self
                .rows
                .last()
                .is_some_and(|above| above.line.number + 1 < first);
            let mut last = first;
            let belongs = |next: &Row, last: usize| {
                let is_foreign = !has_terrain(next) && !has_whole_address(next);
                is_throw(next) || (stands_apart && is_foreign && next.line.number <= last + 2)
            };
            while is_heading(&row)
                && let Some(next) = rows.next_if(|next| belongs(next, last))
            {
                last = next.line.number;
            }
            if last > first {
                faults.add(&row.line, say!(other_table, first, last), None);
            } else {
                self.rows.push(row);
            }
        }
    }

    /// A new key starts wherever the first heading is repeated. Each keeps its columns' numbers.
    fn side_by_side(self) -> Vec<Self> {
        let Some(heading) = self.heading.as_ref().filter(|row| is_heading_of_key(row)) else {
            return vec![self];
        };
        let first = heading.filled().next();
        let is_start = |&at: &usize| first == Some(heading.get(at));
        let mut starts = Vec::from_iter((0..heading.fields.len()).filter(is_start));
        if !(2..=MOST_SIDE_BY_SIDE).contains(&starts.len()) {
            return vec![self];
        }
        starts[0] = 0;
        starts.push(usize::MAX);
        let between = |limits: &[usize]| {
            let part = |row: &Row| {
                let mut fields = Vec::from_iter(row.fields.iter().take(limits[1]).cloned());
                fields.iter_mut().take(limits[0]).for_each(String::clear);
                let line = row.line.clone();
                Row { line, fields }
            };
            let rows = self.rows.iter().map(part);
            Self {
                heading: Some(part(heading)),
                rows: rows.filter(|row| row.filled().next().is_some()).collect(),
            }
        };
        starts.windows(2).map(between).collect()
    }
}
