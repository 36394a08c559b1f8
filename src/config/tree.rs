//! TOML as it was typed: keys and values, each with its location in the source.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering},
};

use toml::de::{DeTable, DeValue};
use toml_writer::ToTomlValue;

use super::{
    Value,
    decode::{clean, without_paste_marks},
};
use crate::{
    diagnostic::{Diagnostic, Location, Origin, Rank, Result, Source, excerpt},
    i18n::{Lang, Phrase, say},
    limits,
};

#[derive(Clone, Debug)]
pub enum Data {
    /// A string, a number or a boolean: `7` and `"7"` mean the same.
    Text(String),
    List(Vec<TomlNode>),
    Table(Vec<Entry>),
}

#[derive(Clone, Debug)]
pub struct TomlNode {
    pub data: Data,
    pub place: Location,
    id: NodeId,
}

/// The same for a node and its clones, and for no other node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(usize);

#[derive(Clone, Debug)]
pub struct Entry {
    /// In lower case, with hyphens.
    pub key: String,
    pub key_place: Location,
    pub node: Arc<TomlNode>,
    pub rank: Rank,
}

/// `Cell_Side` is `cell-side`, and `colour` is `color`.
pub fn canonical(name: &str) -> String {
    let is_plain = |byte: u8| byte.is_ascii_lowercase() || byte == b'-';
    if name.bytes().all(is_plain) && !name.contains("colour") {
        return name.to_owned();
    }
    clean(name)
        .trim()
        .to_lowercase()
        .replace(['_', ' '], "-")
        .replace("colour", "color")
}

/// Parses a whole file. Entries are in the order they were typed.
pub fn parse(name: &str, text: &str, rank: Rank) -> Result<Vec<Entry>> {
    let source = Arc::new(Source {
        name: Some(name.to_owned()),
        text: without_paste_marks(text),
    });
    let table = DeTable::parse(&source.text).map_err(|error| syntax_error(&error, &source))?;
    Builder {
        source: source.clone(),
        rank,
    }
    .table(table.get_ref(), 0)
}

/// Reads the value of a flag: a TOML list or table if it is one, otherwise plain text.
pub fn parse_flag(shown: String, key: &str, text: &str, may_be_toml: bool) -> Result<Entry> {
    let builder = Builder {
        source: Arc::new(Source {
            name: None,
            text: shown,
        }),
        rank: Rank::Flag,
    };
    let looks_like_toml = may_be_toml && text.starts_with(['[', '{', '"']);
    let node = if looks_like_toml && let Ok(value) = DeValue::parse(text) {
        builder.node(&value, 0)?
    } else {
        TomlNode::new(Data::Text(clean(text)), builder.place(0..0))
    };
    Ok(Entry {
        key: canonical(key),
        key_place: builder.place(0..0),
        node: node.into(),
        rank: Rank::Flag,
    })
}

struct Builder {
    source: Arc<Source>,
    rank: Rank,
}

impl Builder {
    fn place(&self, span: std::ops::Range<usize>) -> Location {
        Location {
            source: self.source.clone(),
            span,
        }
    }

    fn table(&self, table: &DeTable<'_>, depth: usize) -> Result<Vec<Entry>> {
        let mut entries = Vec::with_capacity(table.len());
        for (key, value) in table {
            entries.push(Entry {
                key: canonical(key.get_ref()),
                key_place: self.place(key.span()),
                node: self.node(value, depth)?.into(),
                rank: self.rank,
            });
        }
        entries.sort_by_key(|entry| entry.key_place.span.start);
        let mut seen = std::collections::BTreeSet::new();
        if let Some(entry) = entries.iter().find(|entry| !seen.insert(&entry.key)) {
            let key = excerpt(&entry.key);
            let error = Diagnostic::error(say!(given_twice, key));
            return Err(error.at(&entry.key_place).hint(say!(keep_one_hint)));
        }
        Ok(entries)
    }

    fn node(&self, value: &toml::Spanned<DeValue<'_>>, depth: usize) -> Result<TomlNode> {
        let place = self.place(value.span());
        let max = limits::NESTING;
        if depth >= max {
            return Err(Diagnostic::error(say!(nested_too_deep, max)).at(&place));
        }
        let data = match value.get_ref() {
            DeValue::String(text) => Data::Text(clean(text)),
            DeValue::Integer(number) => {
                match i128::from_str_radix(number.as_str(), number.radix()) {
                    Ok(decimal) => Data::Text(decimal.to_string()),
                    Err(_) => Data::Text(number.as_str().to_owned()),
                }
            }
            DeValue::Float(number) => Data::Text(number.as_str().to_owned()),
            DeValue::Boolean(flag) => Data::Text(flag.to_string()),
            DeValue::Datetime(date) => Data::Text(date.to_string()),
            DeValue::Array(items) => Data::List(
                items
                    .iter()
                    .map(|item| self.node(item, depth + 1))
                    .collect::<Result<_>>()?,
            ),
            DeValue::Table(table) => Data::Table(self.table(table, depth + 1)?),
        };
        Ok(TomlNode::new(data, place))
    }
}

fn syntax_error(error: &toml::de::Error, source: &Arc<Source>) -> Diagnostic {
    let span = error.span().unwrap_or(0..0);
    let before = source.text.get(..span.start).unwrap_or_default();
    let line_start = before.rfind('\n').map_or(0, |at| at + 1);
    let line = source.text[line_start..].lines().next().unwrap_or_default();
    let cause = error.message();
    let message = if cause.contains("recurs") {
        say!(nested_too_deep, max = limits::NESTING)
    } else {
        say!(bad_toml, cause = syntax_cause(cause))
    };
    Diagnostic::error(message)
        .at(&Location {
            source: source.clone(),
            span,
        })
        .hint(syntax_hint(cause, line))
}

/// The parser's messages are in English, so the usual ones are mapped to phrases in both languages.
fn syntax_cause(cause: &str) -> Phrase {
    let known = [
        ("duplicate", say!(toml_duplicate)),
        ("must be quoted", say!(toml_unquoted)),
        ("escape", say!(toml_escape)),
        ("string", say!(toml_string)),
        ("unclosed", say!(toml_bracket)),
        ("no value", say!(toml_no_value)),
        ("missing comma", say!(toml_comma)),
        ("number", say!(toml_number)),
    ];
    let other = || say!(toml_other);
    known
        .into_iter()
        .find(|(words, _)| cause.contains(words))
        .map_or_else(other, |(_, phrase)| phrase)
}

fn syntax_hint(cause: &str, line: &str) -> Phrase {
    let value = line.split_once('=').map_or("", |(_, value)| value.trim());
    let key = line.split('=').next().unwrap_or_default().trim();
    if cause.contains("duplicate") && ["markdown", "file"].contains(&key) {
        say!(another_part_hint)
    } else if cause.contains("duplicate") {
        say!(duplicate_key_hint)
    } else if value.starts_with(['“', '”', '«', '„', '‘', '’']) {
        say!(straight_quotes_hint)
    } else if value.starts_with('"') && value.contains('\\') {
        say!(backslash_hint)
    } else if value.starts_with('"') && value.matches('"').count() == 3 {
        say!(inches_hint)
    } else if !value.is_empty() && !value.starts_with(['"', '\'', '[', '{']) {
        let value = excerpt(value);
        say!(quotes_hint, value)
    } else {
        say!(toml_line_hint)
    }
}

impl TomlNode {
    pub fn new(data: Data, place: Location) -> Self {
        static COUNT: AtomicUsize = AtomicUsize::new(0);
        let id = NodeId(COUNT.fetch_add(1, Ordering::Relaxed));
        Self { data, place, id }
    }

    fn relocate(&mut self, moved: &dyn Fn(&Location) -> Location) {
        self.place = moved(&self.place);
        match &mut self.data {
            Data::Text(_) => {}
            Data::List(items) => items.iter_mut().for_each(|item| item.relocate(moved)),
            Data::Table(entries) => entries.iter_mut().for_each(|entry| entry.relocate(moved)),
        }
    }

    pub fn text(&self) -> Option<&str> {
        match &self.data {
            Data::Text(text) => Some(text),
            _ => None,
        }
    }

    /// The items of a list, or the one value that stands for it.
    pub fn items(&self) -> &[Self] {
        if let Data::List(items) = &self.data {
            items
        } else {
            std::slice::from_ref(self)
        }
    }

    /// The value for `lang`, if this is a table such as `{ ru = "…", en = "…" }`.
    pub fn in_language(&self, lang: Lang) -> &Self {
        match &self.data {
            Data::Table(entries)
                if entries
                    .iter()
                    .all(|entry| Lang::from_code(&entry.key).is_some()) =>
            {
                let wanted = entries.iter().find(|entry| entry.key == lang.code());
                wanted.or(entries.first()).map_or(self, |entry| &entry.node)
            }
            _ => self,
        }
    }

    /// The value as it would be typed into a form; nothing for a table.
    pub fn plain(&self) -> String {
        self.items()
            .iter()
            .filter_map(Self::text)
            .collect::<Vec<_>>()
            .join(", ")
    }

    /// The value as TOML that reads back the same.
    pub fn to_toml(&self) -> String {
        match &self.data {
            Data::Text(text) => literal(text),
            Data::List(items) => {
                let items: Vec<String> = items.iter().map(Self::to_toml).collect();
                format!("[{}]", items.join(", "))
            }
            Data::Table(entries) => {
                let entries: Vec<String> = entries.iter().map(Entry::to_toml).collect();
                format!("{{ {} }}", entries.join(", "))
            }
        }
    }
}

impl Entry {
    /// Replaces every location in the entry, nested ones included, with what `moved` gives for it.
    pub fn relocate(&mut self, moved: &dyn Fn(&Location) -> Location) {
        self.key_place = moved(&self.key_place);
        Arc::make_mut(&mut self.node).relocate(moved);
    }

    /// The origin of `node`, which is this entry's or lies inside it.
    pub fn origin(&self, key: &'static str, node: &TomlNode) -> Origin {
        Origin {
            key,
            place: node.place.clone(),
            rank: self.rank,
        }
    }

    /// `node` as a value of `key`.
    pub fn value(&self, key: &'static str, node: &TomlNode) -> Value {
        match node.text() {
            Some(text) => Value::new(text, self.origin(key, node)),
            None => Value::new(&node.to_toml(), self.origin(key, node)),
        }
    }

    /// Equal for two tables that share the very same entry, as when a field inherits it from the top level.
    pub fn id(&self) -> NodeId {
        self.node.id
    }

    pub fn to_toml(&self) -> String {
        let is_bare = !self.key.is_empty()
            && self
                .key
                .chars()
                .all(|c| c.is_ascii_alphanumeric() || c == '-');
        let key = if is_bare {
            self.key.clone()
        } else {
            format!("{:?}", self.key)
        };
        format!("{key} = {}", self.node.to_toml())
    }
}

/// `text` as a TOML value: bare if it is a plain number or a boolean, otherwise in quotes.
pub fn literal(text: &str) -> String {
    let is_bare = matches!(text, "true" | "false")
        || text
            .parse::<u32>()
            .is_ok_and(|number| number.to_string() == text);
    if is_bare {
        text.to_owned()
    } else {
        text.to_toml_value()
    }
}
