//! TOML as it was typed: keys and values, each with its place.

use std::sync::Arc;

use toml::de::{DeTable, DeValue};
use toml_writer::ToTomlValue;

use super::decode::{clean, without_paste_marks};
use crate::{
    diagnostic::{Diagnostic, Phrase, Place, Result, Source, excerpt, say},
    limits,
};

/// Who gave a value. A later rank overrides an earlier one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    Template,
    File,
    /// A catalogue's entry for the sheet.
    #[cfg(feature = "cli")]
    Catalogue,
    Flag,
}

#[derive(Clone, Debug)]
pub enum Value {
    /// A string, a number or a boolean: `7` and `"7"` mean the same.
    Text(String),
    List(Vec<Node>),
    Table(Vec<Entry>),
}

#[derive(Clone, Debug)]
pub struct Node {
    pub value: Value,
    pub place: Place,
}

#[derive(Clone, Debug)]
pub struct Entry {
    /// In lower case, with hyphens.
    pub key: String,
    pub key_place: Place,
    pub node: Node,
    pub rank: Rank,
}

/// `Cell_Side` is `cell-side`, and `colour` is `color`.
pub fn canonical(name: &str) -> String {
    clean(name).trim().to_lowercase().replace(['_', ' '], "-").replace("colour", "color")
}

/// Parses a whole file. Entries are in the order they were typed.
pub fn parse(name: &str, text: &str, rank: Rank) -> Result<Vec<Entry>> {
    let source = Arc::new(Source { name: Some(name.to_owned()), text: without_paste_marks(text) });
    let table = DeTable::parse(&source.text).map_err(|error| syntax_error(&error, &source))?;
    Builder { source: source.clone(), rank }.table(table.get_ref(), 0)
}

/// Reads the value of a flag: a TOML list or table if it is one, otherwise plain text.
pub fn parse_flag(shown: String, key: &str, text: &str, may_be_toml: bool) -> Result<Entry> {
    let builder = Builder { source: Arc::new(Source { name: None, text: shown }), rank: Rank::Flag };
    let parsed = (may_be_toml && text.starts_with(['[', '{', '"'])).then(|| DeValue::parse(text).ok()).flatten();
    let node = match parsed {
        Some(value) => builder.node(&value, 0)?,
        None => Node { value: Value::Text(clean(text)), place: builder.place(0..0) },
    };
    Ok(Entry { key: canonical(key), key_place: builder.place(0..0), node, rank: Rank::Flag })
}

struct Builder {
    source: Arc<Source>,
    rank: Rank,
}

impl Builder {
    fn place(&self, span: std::ops::Range<usize>) -> Place {
        Place { source: self.source.clone(), span }
    }

    fn table(&self, table: &DeTable<'_>, depth: usize) -> Result<Vec<Entry>> {
        let mut entries = Vec::with_capacity(table.len());
        for (key, value) in table {
            let (key_place, node) = (self.place(key.span()), self.node(value, depth)?);
            entries.push(Entry { key: canonical(key.get_ref()), key_place, node, rank: self.rank });
        }
        entries.sort_by_key(|entry| entry.key_place.span.start);
        let mut seen = std::collections::BTreeSet::new();
        if let Some(entry) = entries.iter().find(|entry| !seen.insert(&entry.key)) {
            let key = excerpt(&entry.key);
            let error = Diagnostic::error(say!("`{key}` is given twice", "«{key}» задано дважды"));
            return Err(error.at(&entry.key_place).hint(say!("keep one", "оставьте одно значение")));
        }
        Ok(entries)
    }

    fn node(&self, value: &toml::Spanned<DeValue<'_>>, depth: usize) -> Result<Node> {
        let place = self.place(value.span());
        let most = limits::NESTING;
        if depth >= most {
            return Err(Diagnostic::error(say!(
                "lists and tables are nested past the limit of {most} levels",
                "списки и таблицы вложены глубже предела в {most} уровней"
            ))
            .at(&place));
        }
        let value = match value.get_ref() {
            DeValue::String(text) => Value::Text(clean(text)),
            DeValue::Integer(number) => {
                let decimal = i128::from_str_radix(number.as_str(), number.radix());
                Value::Text(decimal.map_or_else(|_| number.as_str().to_owned(), |number| number.to_string()))
            }
            DeValue::Float(number) => Value::Text(number.as_str().to_owned()),
            DeValue::Boolean(flag) => Value::Text(flag.to_string()),
            DeValue::Datetime(date) => Value::Text(date.to_string()),
            DeValue::Array(items) => {
                Value::List(items.iter().map(|item| self.node(item, depth + 1)).collect::<Result<_>>()?)
            }
            DeValue::Table(table) => Value::Table(self.table(table, depth + 1)?),
        };
        Ok(Node { value, place })
    }
}

fn syntax_error(error: &toml::de::Error, source: &Arc<Source>) -> Diagnostic {
    let span = error.span().unwrap_or(0..0);
    let before = source.text.get(..span.start).unwrap_or_default();
    let line = source.text[before.rfind('\n').map_or(0, |at| at + 1)..].lines().next().unwrap_or_default();
    let (cause, most) = (error.message(), limits::NESTING);
    let message = if cause.contains("recurs") {
        say!("lists and tables are nested past the limit of {most} levels", "вложенность глубже {most} уровней")
    } else {
        say!("this is not valid TOML: {cause}", "здесь ошибка в записи TOML")
    };
    Diagnostic::error(message).at(&Place { source: source.clone(), span }).hint(syntax_hint(cause, line))
}

fn syntax_hint(cause: &str, line: &str) -> Phrase {
    let value = line.split_once('=').map_or("", |(_, value)| value.trim());
    if cause.contains("duplicate") {
        say!("each key may be given once: keep one", "каждый ключ задаётся один раз: оставьте один")
    } else if value.starts_with(['“', '”', '«', '„', '‘', '’']) {
        say!("use straight quotes: \"…\"", "нужны прямые кавычки: \"…\"")
    } else if value.starts_with('"') && value.contains('\\') {
        say!("write a path with / or in single quotes", "пишите путь через / или в одинарных кавычках")
    } else if value.starts_with('"') && value.matches('"').count() == 3 {
        say!("write inches as \"1in\" or '1\"'", "дюймы пишутся как \"1in\" или '1\"'")
    } else if !value.is_empty() && !value.starts_with(['"', '\'', '[', '{']) {
        let value = excerpt(value);
        say!("put the value in quotes: \"{value}\"", "возьмите значение в кавычки: \"{value}\"")
    } else {
        say!("each line is key = \"value\", and # starts a comment", "строка пишется как ключ = \"значение\"")
    }
}

impl Node {
    pub fn text(&self) -> Option<&str> {
        match &self.value {
            Value::Text(text) => Some(text),
            _ => None,
        }
    }

    /// The value as TOML that reads back the same.
    pub fn to_toml(&self) -> String {
        match &self.value {
            Value::Text(text) => literal(text),
            Value::List(items) => format!("[{}]", items.iter().map(Self::to_toml).collect::<Vec<_>>().join(", ")),
            Value::Table(entries) => {
                format!("{{ {} }}", entries.iter().map(Entry::to_toml).collect::<Vec<_>>().join(", "))
            }
        }
    }
}

impl Entry {
    pub fn to_toml(&self) -> String {
        let is_bare = !self.key.is_empty() && self.key.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
        let key = if is_bare { self.key.clone() } else { format!("{:?}", self.key) };
        format!("{key} = {}", self.node.to_toml())
    }
}

/// `text` as a TOML value: bare if it is a plain number or a boolean, otherwise in quotes.
pub fn literal(text: &str) -> String {
    let is_bare =
        matches!(text, "true" | "false") || text.parse::<u32>().is_ok_and(|number| number.to_string() == text);
    if is_bare { text.to_owned() } else { text.to_toml_value() }
}
