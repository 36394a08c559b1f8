//! What a thing on a board looks like, and which keys make up each kind of thing.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use toml_edit::{InlineTable, Value as Toml};

use crate::{
    Lang,
    config::{
        keys::{CellsKeys, DrawingKeys, PathKeys, Table},
        tree::{Data, canonical, literal},
    },
    content::Symbol,
    registry::SHIP_TABLE,
};

/// What the pointer takes as one thing. One `[[cells]]` table may hold several kinds.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Wall,
    Place,
    Mark,
    Text,
    Disc,
    /// An entry of the referee's key.
    Description,
    Ship,
    Arrow,
    Path,
    /// A sign or a picture, with the colour that its table gives it.
    Terrain,
    Fill,
    Border,
}

impl Kind {
    /// In the order in which the pointer finds them.
    pub const ALL: [Self; 12] = [
        Self::Wall,
        Self::Place,
        Self::Mark,
        Self::Text,
        Self::Disc,
        Self::Description,
        Self::Ship,
        Self::Arrow,
        Self::Path,
        Self::Terrain,
        Self::Fill,
        Self::Border,
    ];

    /// A table's `name` belongs to the first of these kinds that the table draws.
    const NAMED: [Self; 7] = [
        Self::Terrain,
        Self::Place,
        Self::Mark,
        Self::Fill,
        Self::Disc,
        Self::Text,
        Self::Description,
    ];

    /// The key of the tables that draw this kind.
    pub fn table(self) -> &'static str {
        match self {
            Self::Wall => DrawingKeys::edge,
            Self::Ship => SHIP_TABLE,
            Self::Arrow | Self::Path => DrawingKeys::path,
            Self::Border => DrawingKeys::region,
            _ => DrawingKeys::cells,
        }
    }

    /// Whether `[[cells]]` tables draw this kind. A cell shows at most one thing of each such kind.
    pub fn is_in_cells(self) -> bool {
        self.table() == DrawingKeys::cells
    }

    pub fn is_ground(self) -> bool {
        matches!(self, Self::Terrain | Self::Fill)
    }

    /// This kind's keys in a `[[cells]]` table, without `color`, `name` and `secret`, which kinds share.
    fn keys(self) -> &'static [&'static str] {
        match self {
            Self::Place => &[CellsKeys::place],
            Self::Mark => &[CellsKeys::mark],
            Self::Text => &[CellsKeys::text, CellsKeys::text_size],
            Self::Disc => &[CellsKeys::disc],
            Self::Description => &[CellsKeys::description],
            Self::Terrain => &[CellsKeys::symbol, CellsKeys::picture, CellsKeys::fill],
            Self::Fill => &[CellsKeys::fill],
            _ => &[],
        }
    }
}

/// A drawing table's keys and values, without `at` and `char`. A value that differs by language is kept
/// under `name.ru` and `name.en`.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Style(BTreeMap<String, String>);

/// `name` for `name.ru`.
fn key_of(entry: &str) -> &str {
    entry.split('.').next().unwrap_or(entry)
}

impl Style {
    pub fn of(keys: &[(&str, &str)]) -> Self {
        let mut style = Self::default();
        for (key, value) in keys {
            style.0.insert((*key).to_owned(), (*value).to_owned());
        }
        style
    }

    /// The value of `disc` is left empty, since each [`super::Part`] holds its own number.
    pub fn read(table: &Table) -> Self {
        let mut style = Self::default();
        for entry in table.entries() {
            match (entry.key.as_str(), &entry.node.data) {
                (CellsKeys::at | CellsKeys::char, _) => {}
                (CellsKeys::disc, _) => style.set(CellsKeys::disc, ""),
                (key, Data::Table(languages)) => {
                    for language in languages {
                        let name = format!("{key}.{}", language.key);
                        style.0.insert(name, language.node.plain());
                    }
                }
                (key, _) => style.set(key, &entry.node.plain()),
            }
        }
        style
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(|entry| key_of(entry))
    }

    pub fn has(&self, key: &str) -> bool {
        self.values(key).next().is_some()
    }

    /// The values of `key` in every language.
    pub fn values(&self, key: &str) -> impl Iterator<Item = &str> {
        let entries = self.0.iter().filter(move |(entry, _)| key_of(entry) == key);
        entries.map(|(_, value)| value.as_str())
    }

    pub fn get(&self, key: &str, lang: Lang) -> Option<&str> {
        let own = self.0.get(&format!("{key}.{}", lang.code()));
        own.map(String::as_str).or_else(|| self.values(key).next())
    }

    pub fn is_on(&self, key: &'static str) -> bool {
        let is_true = |text| matches!(crate::config::Value::built_in(key, text).switch(), Ok(true));
        self.values(key).any(is_true)
    }

    pub fn set(&mut self, key: &str, value: &str) {
        self.remove(key);
        self.0.insert(key.to_owned(), value.to_owned());
    }

    pub fn remove(&mut self, key: &str) {
        self.0.retain(|entry, _| key_of(entry) != key);
    }

    pub fn only(&self, keys: &[&str]) -> Self {
        let mut style = self.clone();
        style.0.retain(|entry, _| keys.contains(&key_of(entry)));
        style
    }

    /// Sets each key of `changes`, or removes it if its value there is blank.
    pub fn change(&mut self, changes: &Self) {
        for key in changes.keys() {
            self.remove(key);
        }
        for (entry, value) in &changes.0 {
            if !value.trim().is_empty() {
                self.0.insert(entry.clone(), value.clone());
            }
        }
    }

    pub fn has_name_of(&self, other: &Self) -> bool {
        let is_others = |name: &str| {
            let mut names = other.values(CellsKeys::name);
            names.any(|other| other.to_lowercase() == name.to_lowercase())
        };
        self.values(CellsKeys::name).any(is_others)
    }

    pub fn toml(&self, key: &str) -> Option<Toml> {
        let value = |text: &str| literal(text).parse().unwrap_or_else(|_| Toml::from(text));
        if let Some(text) = self.0.get(key) {
            return Some(value(text));
        }
        let mut languages = InlineTable::new();
        for (entry, text) in &self.only(&[key]).0 {
            languages.insert(&entry[key.len() + 1..], value(text));
        }
        (!languages.is_empty()).then_some(Toml::InlineTable(languages))
    }

    /// Splits `symbol = "swamp, tower"` into the place (the tower) and the other symbols.
    pub fn place_among_symbols(&self) -> Option<(Symbol, String)> {
        if self.has(CellsKeys::place) {
            return None;
        }
        let typed = self.0.get(CellsKeys::symbol)?;
        let mut names = Vec::from_iter(typed.split([',', ';', '+']).map(str::trim));
        let place = |name: &str| Symbol::called(&canonical(name)).filter(|it| it.is_place());
        let index = names.iter().rposition(|name| place(name).is_some())?;
        Some((place(names.remove(index))?, names.join(", ")))
    }

    /// Splits an imported map's `name = "swamp, tower"` into the terrain's name and the place's.
    fn names_of_both(&self) -> Option<(&str, &str)> {
        let (_, others) = self.place_among_symbols()?;
        let names = self.0.get(CellsKeys::name)?.rsplit_once(", ");
        names.filter(|_| !others.is_empty())
    }

    /// The style with any place moved from `symbol` to `place`.
    fn with_place_apart(&self) -> Self {
        let mut style = self.clone();
        if let Some((place, others)) = self.place_among_symbols() {
            let keys = [
                (CellsKeys::place, place.name()),
                (CellsKeys::symbol, &others),
            ];
            style.change(&Self::of(&keys));
        }
        style
    }

    /// Whether a `[[table]]` with this style draws a thing of this `kind`.
    pub fn draws(&self, table: &str, kind: Kind) -> bool {
        if kind.table() != table {
            return false;
        }
        let is_arrow = || self.is_on(PathKeys::arrow) || self.is_on(PathKeys::jumps);
        match kind {
            Kind::Arrow => is_arrow(),
            Kind::Path => !is_arrow(),
            Kind::Place => self.with_place_apart().has(CellsKeys::place),
            Kind::Terrain => {
                self.with_place_apart().has(CellsKeys::symbol) || self.has(CellsKeys::picture)
            }
            _ => kind.keys().first().is_none_or(|key| self.has(key)),
        }
    }

    /// Splits the style into the keys of this `kind`, and the rest if that still draws anything.
    pub fn split(&self, kind: Kind) -> (Self, Option<Self>) {
        if !kind.is_in_cells() {
            return (self.clone(), None);
        }
        let first_kind = |style: &Self| {
            let mut kinds = Kind::NAMED.into_iter();
            kinds.find(|&kind| style.draws(DrawingKeys::cells, kind))
        };
        let whole = self.with_place_apart();
        let mut keys = kind.keys().to_vec();
        if first_kind(&whole) == Some(kind) {
            keys.push(CellsKeys::name);
        }
        // A place in `symbol` hides the symbols of earlier tables, so it stays there when other kinds go.
        let parts_symbols = matches!(kind, Kind::Terrain | Kind::Place);
        let mut rest = if parts_symbols { &whole } else { self }.clone();
        for key in &keys {
            rest.remove(key);
        }
        if !matches!(kind, Kind::Fill | Kind::Description) {
            keys.push(CellsKeys::color);
        }
        if kind != Kind::Description {
            keys.push(CellsKeys::secret);
        }
        let mut part = whole.only(&keys);
        if parts_symbols && let Some((of_terrain, of_place)) = self.names_of_both() {
            let (own, other) = match kind {
                Kind::Place => (of_place, of_terrain),
                _ => (of_terrain, of_place),
            };
            part.set(CellsKeys::name, own);
            rest.set(CellsKeys::name, other);
        }
        // A description is private anyway. It drops `secret`, which would mark the cell as having a secret.
        if first_kind(&rest) == Some(Kind::Description) {
            rest = rest.only(&[CellsKeys::description]);
        }
        // With nothing else, `secret` hides the whole cell, whatever becomes of its description.
        let hides_cell = kind == Kind::Description && rest.is_on(CellsKeys::secret);
        let draws_more = first_kind(&rest).is_some() || hides_cell;
        (part, draws_more.then_some(rest))
    }
}
