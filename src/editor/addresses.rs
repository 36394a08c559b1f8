//! Every address in a sheet's text, and writing each anew when its board changes.

use toml_edit::{DocumentMut, Item, TableLike, Value as Toml};

use super::boards::NamedBoard;
use crate::{
    config::{
        Value,
        keys::{CellsKeys, Key, PageKeys, SectionKeys},
        spec::{Selector, Spec},
        tree::canonical,
    },
    diagnostic::{Diagnostic, Result},
    hex::{Cell, Edge},
    i18n::say,
    registry::vocabulary,
};

/// The tables of a key, however they were written.
fn tables_in(item: &mut Item) -> Vec<&mut dyn TableLike> {
    match item {
        Item::ArrayOfTables(tables) => tables
            .iter_mut()
            .map(|table| table as &mut dyn TableLike)
            .collect(),
        Item::Value(Toml::Array(items)) => {
            let tables = items.iter_mut().filter_map(Toml::as_inline_table_mut);
            tables.map(|table| table as &mut dyn TableLike).collect()
        }
        other => other.as_table_like_mut().into_iter().collect(),
    }
}

/// A value with addresses in it.
pub struct Place<'a> {
    /// The index in [`Spec::boards`] of the board that the addresses refer to.
    pub board: usize,
    /// The value's key, if it stands at the top level.
    pub top_key: Option<&'static str>,
    pub value: &'a mut Toml,
}

/// Every value of `file` that names cells. `spec` is what the file says.
pub fn places<'a>(file: &'a mut DocumentMut, spec: &Spec) -> Vec<Place<'a>> {
    let mut finder = Finder {
        places: Vec::new(),
        next_diagram: spec.fields.len(),
    };
    finder.search(
        file.as_table_mut(),
        &Vec::from_iter(vocabulary().keys()),
        None,
    );
    finder.places
}

struct Finder<'a> {
    places: Vec<Place<'a>>,
    next_diagram: usize,
}

impl<'a> Finder<'a> {
    /// `keys` are the keys that `table` may have. `board` is `None` at the top level.
    fn search(
        &mut self,
        table: &'a mut dyn TableLike,
        keys: &[&'static Key],
        board: Option<usize>,
    ) {
        for (name, item) in table.iter_mut() {
            let Some(key) = keys.iter().find(|key| key.name == canonical(name.get())) else {
                continue;
            };
            // Skip `[[part]]` tables, whose addresses refer to boards of their own.
            if let Some((_, topic)) = key.as_tables().filter(|_| key.name != PageKeys::part) {
                let inner = Vec::from_iter(vocabulary().keys_of(topic));
                for (index, table) in tables_in(item).into_iter().enumerate() {
                    let board = match key.name {
                        PageKeys::field => index,
                        SectionKeys::diagram => {
                            self.next_diagram += 1;
                            self.next_diagram - 1
                        }
                        _ => board.unwrap_or(0),
                    };
                    self.search(table, &inner, Some(board));
                }
            } else if key.names_cells
                && let Some(value) = item.as_value_mut()
            {
                let top_key = board.is_none().then_some(key.name);
                self.places.push(Place {
                    board: board.unwrap_or(0),
                    top_key,
                    value,
                });
            }
        }
    }
}

/// Rewrites addresses from one board to another.
pub struct Carrier<'a> {
    from: &'a NamedBoard,
    to: &'a NamedBoard,
    old: Selector<'a>,
    new: Selector<'a>,
    /// `hide-off-board` was set. Without it, a cell past the edge can only be the end of a path.
    was_hiding: bool,
    /// Something that was drawn lies past the new board's edge.
    pub has_cut_off: bool,
}

impl<'a> Carrier<'a> {
    pub fn new(from: &'a NamedBoard, to: &'a NamedBoard, was_hiding: bool) -> Self {
        Self {
            from,
            to,
            old: from.selector(),
            new: to.selector(),
            was_hiding,
            has_cut_off: false,
        }
    }

    /// Makes `value` name the same cells on the new board. What still does so stays as it was typed.
    pub fn carry(&mut self, value: &mut Toml) -> Result<()> {
        let typed = match value {
            Toml::Array(items) => return items.iter_mut().try_for_each(|item| self.carry(item)),
            Toml::String(text) => text.value().clone(),
            Toml::Integer(number) => number.value().to_string(),
            _ => return Ok(()),
        };
        let whole = Value::built_in(CellsKeys::at, &typed);
        let parts = self.old.parts(&whole);
        let carried = self.parts(&parts)?;
        let is_parted_alike = self.old.list_separator() == self.new.list_separator();
        if !is_parted_alike || !parts.iter().map(|part| &part.text).eq(&carried) {
            let decor = value.decor().clone();
            *value = carried.join(self.new.list_separator()).into();
            *value.decor_mut() = decor;
        }
        Ok(())
    }

    fn parts(&mut self, parts: &[Value]) -> Result<Vec<String>> {
        parts.iter().map(|part| self.part(part)).collect()
    }

    fn part(&mut self, part: &Value) -> Result<String> {
        let stops = part.stops();
        if stops.len() > 1 {
            let carried = self.parts(&stops)?;
            let is_same = stops.iter().map(|stop| &stop.text).eq(&carried);
            return Ok(if is_same {
                part.text.clone()
            } else {
                carried.join(" > ")
            });
        }
        if let Ok(edge) = self.old.edge(part) {
            return self.edge(part, edge);
        }
        // An item that names no cell is `auto` or the user's mistake, and is left alone.
        let Ok(cells) = self.old.many(std::slice::from_ref(part)) else {
            return Ok(part.text.clone());
        };
        if cells.len() > 1 && (part.is("all") || part.text.to_lowercase() == "все") {
            return Ok(part.text.clone());
        }
        let cells = Vec::from_iter(cells.into_iter().map(|cell| self.cell(cell)));
        let written = list(&self.new, &cells)?;
        let read = self.new.many(std::slice::from_ref(part));
        if read.is_ok_and(|read| read == cells) {
            return Ok(part.text.clone());
        }
        Ok(written)
    }

    fn cell(&mut self, cell: Cell) -> Cell {
        let carried = self.from.carried(cell, self.to);
        let was_drawn = self.was_hiding || self.from.board.contains(cell);
        self.has_cut_off |= was_drawn && !self.to.board.contains(carried);
        carried
    }

    fn edge(&mut self, part: &Value, edge: Edge) -> Result<String> {
        let orientation = self.to.board.orientation();
        let (cell, side) = (self.cell(edge.0), self.from.carried_side(edge, self.to));
        let beyond = orientation.beyond((cell, side));
        // An edge written as `1A|2B` names both its cells, so both must be on the board.
        let is_named = !part.text.contains('|') || self.to.board.contains(beyond);
        if is_named && self.new.edge(part).is_ok_and(|read| read == (cell, side)) {
            return Ok(part.text.clone());
        }
        Ok(format!(
            "{}:{}",
            address(&self.new, cell)?,
            orientation.side_name(side)
        ))
    }
}

fn drawing_lost() -> Diagnostic {
    Diagnostic::error(say!(drawing_would_be_lost)).hint(say!(drawing_would_be_lost_hint))
}

pub fn address(selector: &Selector<'_>, cell: Cell) -> Result<String> {
    selector.write(cell).ok_or_else(drawing_lost)
}

pub fn list(selector: &Selector<'_>, cells: &[Cell]) -> Result<String> {
    selector.write_list(cells).ok_or_else(drawing_lost)
}
