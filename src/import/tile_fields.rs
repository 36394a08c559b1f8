//! Fields in the keys of `[[tiles]]`: `bottom = "{Attack}-{Move}"` takes two values from each row.

use std::sync::Arc;

use super::spreadsheet::{self, Columns, Row};
use crate::{
    config::{
        keys::{Table, TileKeys},
        spec::has_fields,
        tree::{Data, Entry, TomlNode},
    },
    diagnostic::{Diagnostic, Result, excerpt},
    i18n::say,
};

enum Part {
    Words(String),
    /// The index of a column.
    Field(usize),
}

/// A key whose value has fields.
pub struct Template {
    pub entry: Entry,
    parts: Vec<Part>,
}

impl Template {
    /// The keys of `table` that have fields. A field that `columns` lack is an error.
    pub fn all(table: &Table, columns: &Columns<'_>) -> Result<Vec<Self>> {
        let entries = table.entries().iter().filter(|it| has_fields(it, table));
        entries
            .map(|entry| Self::read(entry, table, columns))
            .collect()
    }

    fn read(entry: &Entry, table: &Table, columns: &Columns<'_>) -> Result<Self> {
        let node = entry.node.in_language(table.lang);
        let mut rest = node.text().unwrap_or_default();
        let mut parts = Vec::new();
        while let Some((before, after)) = rest.split_once('{') {
            parts.push(Part::Words(before.replace("}}", "}")));
            let field = after.split_once('}').filter(|_| !after.starts_with('{'));
            let Some((heading, after)) = field else {
                parts.push(Part::Words("{".into()));
                rest = after.strip_prefix('{').unwrap_or(after);
                continue;
            };
            let column = column(heading, columns).map_err(|it| it.at(&node.place))?;
            parts.push(Part::Field(column));
            rest = after;
        }
        parts.push(Part::Words(rest.replace("}}", "}")));
        Ok(Self {
            entry: entry.clone(),
            parts,
        })
    }

    pub fn columns(&self) -> impl Iterator<Item = usize> {
        self.parts.iter().filter_map(|part| match part {
            Part::Field(column) => Some(*column),
            Part::Words(_) => None,
        })
    }

    /// The key with the values of `row`. `None` if they are all empty, so that no lone "-" is printed.
    pub fn filled(&self, row: &Row) -> Option<Entry> {
        let values = || self.columns().map(|at| row.get(at));
        let is_empty = values().map(str::is_empty).reduce(|a, b| a && b);
        // Among figures a dot keeps an empty field's place, or `{A}-{B}` would read as a negative number.
        let are_figures = !values().any(|it| it.contains(char::is_alphabetic));
        let text = self.parts.iter().map(|part| match part {
            Part::Words(words) => words,
            Part::Field(column) if are_figures && row.get(*column).is_empty() => "•",
            Part::Field(column) => without_zero_fraction(row.get(*column)),
        });
        // A fault lies in the row. A picture's path starts from the file that has the key.
        let is_path = [TileKeys::picture, TileKeys::back_picture].contains(&&*self.entry.key);
        let place = if is_path {
            &self.entry.node.place
        } else {
            &row.line.place
        };
        let node = TomlNode::new(Data::Text(text.collect()), place.clone());
        (is_empty != Some(true)).then(|| Entry {
            node: Arc::new(node),
            ..self.entry.clone()
        })
    }
}

/// The headings that the keys of `table` name, for finding the row that has them.
pub fn headings(table: &Table) -> Vec<String> {
    let entries = table.entries().iter().filter(|it| has_fields(it, table));
    let texts = entries.filter_map(|entry| entry.node.in_language(table.lang).text());
    let fields = texts.flat_map(|text| text.split('{').filter_map(|it| it.split_once('}')));
    fields.map(|(heading, _)| heading.to_owned()).collect()
}

fn column(heading: &str, columns: &Columns<'_>) -> Result<usize> {
    let all = 0..columns.heading.map_or(0, |row| row.fields.len());
    let exactly = |at: &usize| columns.title(*at) == heading.trim();
    let words = spreadsheet::words(heading);
    let loosely = |at: &usize| !words.is_empty() && spreadsheet::words(columns.title(*at)) == words;
    let found = all.clone().find(exactly).or(all.clone().find(loosely));
    found.ok_or_else(|| {
        let titles = all.clone().map(|at| columns.title(at));
        let typed = excerpt(heading).to_lowercase();
        let near = titles.min_by_key(|it| strsim::levenshtein(&typed, &excerpt(it).to_lowercase()));
        let near = near.map(|it| say!(did_you_mean, name = excerpt(it)));
        let (file, shown, all) = (columns.file, excerpt(heading), columns.called_all(all));
        let error = Diagnostic::error(say!(no_such_column, file, shown, all));
        error.hint(near).hint(say!(typed_brace_hint))
    })
}

/// `4` for `4.0`, which is how some programs export a whole number.
fn without_zero_fraction(field: &str) -> &str {
    let whole = field
        .strip_suffix(".0")
        .filter(|it| it.parse::<i64>().is_ok());
    whole.unwrap_or(field)
}
