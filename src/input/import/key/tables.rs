//! The tables of one sheet. A referee often has more than one key there, under or beside the first,
//! and tables for dice, whose numbers would pass for addresses.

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
    let mut rows = rows.into_iter().peekable();
    while let Some(row) = rows.next() {
        if key
            .heading
            .as_ref()
            .is_some_and(|it| it.fields == row.fields)
        {
            continue;
        }
        let is_heading = row.filled().count() > 1
            && !row
                .filled()
                .any(|field| is_wanted(field) || words::is_known(field));
        if is_heading && is_heading_of_key(&row) {
            keys.extend(key.side_by_side());
            key = Key {
                heading: Some(row),
                rows: Vec::new(),
            };
        } else if is_heading && rows.peek().is_some_and(is_throw) {
            let throws = std::iter::from_fn(|| rows.next_if(is_throw));
            let first = row.line.number;
            let last = throws.last().map_or(first, |row| row.line.number);
            faults.add(&row.line, say!(other_table, first, last), None);
        } else {
            key.rows.push(row);
        }
    }
    keys.extend(key.side_by_side());
    keys
}

fn is_heading_of_key(row: &Row) -> bool {
    let roles = Vec::from_iter(roles_named(row).into_iter().flatten());
    roles.len() > 1 && (roles.contains(&Role::Address) || roles.contains(&Role::X))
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
