//! Writing a [`Drawing`] back into a sheet's text. A table that did not change stays as it was typed.

use std::collections::BTreeSet;

use toml_edit::{Array, ArrayOfTables, Item, Table, Value as Toml};

use super::{Drawing, Part, Source, Thing, part::Waypoint, read::is_plain};
use crate::{
    config::{
        keys::{CellsKeys, DrawingKeys, PathKeys},
        spec::Selector,
    },
    content::Outline,
    diagnostic::Result,
    editor::{
        addresses::{address, list},
        edit,
        field_file::FieldFile,
    },
    hex::Cell,
    registry::SHIP_TABLE,
};

impl Drawing {
    pub fn write(&self, file: &mut FieldFile<'_>, selector: &Selector<'_>) -> Result<()> {
        let mut spelt_out = Vec::new();
        for thing in &self.things {
            if let Source::Implied(switches) = thing.source
                && (self.is_changed(thing) || self.has_lost_its_piece(thing))
            {
                spelt_out.push(thing.source);
                for (key, value) in switches {
                    file.set(key, value)?;
                }
            }
        }
        let is_table = |thing: &&Thing| {
            !matches!(thing.source, Source::Implied(_)) || spelt_out.contains(&thing.source)
        };
        for (name, old) in Self::tables_of(file.field())? {
            let things = self.things.iter().filter(|thing| thing.table == name);
            let things = Vec::from_iter(things.filter(is_table));
            let is_new =
                |thing: &&Thing| self.is_changed(thing) || spelt_out.contains(&thing.source);
            if !things.iter().any(is_new) {
                continue;
            }
            let typed = file.take_tables(name, old.len())?;
            let mut tables = ArrayOfTables::new();
            let writer = Writer {
                selector,
                hides_off_board: file.hides_off_board(),
            };
            for thing in things {
                tables.extend(self.table(thing, &typed, &writer)?);
            }
            if name == DrawingKeys::cells {
                define_characters(&mut tables, &file.field().grid.outline);
            }
            file.put_tables(name, tables)?;
        }
        Ok(())
    }

    fn original_of(&self, thing: &Thing) -> Option<&Thing> {
        let is_its_own = |old: &&Thing| old.table == thing.table && old.source == thing.source;
        self.original.iter().find(is_its_own)
    }

    fn is_changed(&self, thing: &Thing) -> bool {
        !self.original.contains(thing)
    }

    /// The table for `thing`, if it draws anything. `typed` are the old tables, or empty to write all anew.
    fn table(&self, thing: &Thing, typed: &[Table], writer: &Writer<'_>) -> Result<Option<Table>> {
        let mut table = Table::new();
        let mut old = None;
        if let Source::Table(index) = thing.source
            && let Some(typed) = typed.get(index)
        {
            table = typed.clone();
            old = self.original_of(thing);
        }
        if old == Some(thing) {
            return Ok(Some(table));
        }
        if thing.parts.is_empty() || thing.table == DrawingKeys::cells && thing.style.is_empty() {
            return Ok(None);
        }
        if old.is_none_or(|old| old.parts != thing.parts) {
            let parts = writer.in_lanes(&thing.parts);
            edit::set_in(&mut table, CellsKeys::char, None);
            let at = writer.at(thing, &parts)?;
            edit::set_in(&mut table, CellsKeys::at, Some(at.into()));
            edit::set_in(&mut table, CellsKeys::disc, discs(&parts));
        }
        let old_keys = old.iter().flat_map(|old| old.style.keys());
        for key in old_keys.chain(thing.style.keys()) {
            let is_same = old.is_some_and(|old| old.style.only(&[key]) == thing.style.only(&[key]));
            if !is_same && key != CellsKeys::disc {
                edit::set_in(&mut table, key, thing.style.toml(key));
            }
        }
        Ok(Some(table))
    }
}

/// Each character of a map needs a table, even if its cells are now drawn by address.
fn define_characters(tables: &mut ArrayOfTables, outline: &Outline) {
    let Outline::Map(map) = outline else { return };
    let mut undefined = BTreeSet::from_iter(map.iter().map(|(_, character)| *character));
    undefined.retain(|&character| !is_plain(character));
    for table in tables.iter() {
        let typed = edit::get(table, CellsKeys::char).and_then(Item::as_value);
        let text = typed.map(|it| it.as_str().map_or_else(|| it.to_string(), str::to_owned));
        if let Some(character) = text.and_then(|text| text.trim().chars().next()) {
            undefined.remove(&character);
        }
    }
    for character in undefined {
        let mut table = Table::new();
        table.insert(CellsKeys::char, character.to_string().into());
        tables.push(table);
    }
}

fn discs(parts: &[&Part]) -> Option<Toml> {
    let mut numbers = Array::new();
    for part in parts {
        if let Part::Cell(_, Some(number)) = part {
            numbers.push(edit::toml_value(CellsKeys::disc, number));
        }
    }
    match numbers.len() {
        0 => None,
        1 => Some(numbers.remove(0)),
        _ => Some(numbers.into()),
    }
}

struct Writer<'a> {
    selector: &'a Selector<'a>,
    hides_off_board: bool,
}

impl Writer<'_> {
    /// Sorts cells lane by lane, so that they can be written as ranges.
    fn in_lanes<'p>(&self, parts: &'p [Part]) -> Vec<&'p Part> {
        let orientation = self.selector.board.orientation();
        let mut parts = Vec::from_iter(parts);
        parts.sort_by_key(|part| part.cell().map(|cell| orientation.lane(cell)));
        parts
    }

    fn at(&self, thing: &Thing, parts: &[&Part]) -> Result<String> {
        let mut cells = Vec::new();
        let mut others = Vec::new();
        for part in parts {
            match part {
                Part::Cell(cell, _) => cells.push(*cell),
                Part::Side((cell, side)) => others.push(self.side(*cell, *side)?),
                Part::Route(way) => {
                    let mut stops = self.stops(thing, way)?;
                    // Write a one-cell ship as `1A > 1A`, or two that touch would be read as one.
                    if stops.len() == 1 && parts.len() > 1 {
                        stops.push(stops[0].clone());
                    }
                    others.push(stops.join(" > "));
                }
            }
        }
        if others.is_empty() {
            return list(self.selector, &cells);
        }
        Ok(others.join(self.selector.list_separator()))
    }

    fn side(&self, cell: Cell, side: usize) -> Result<String> {
        let name = self.selector.board.orientation().side_name(side);
        Ok(format!("{}:{name}", address(self.selector, cell)?))
    }

    fn stops(&self, thing: &Thing, way: &[Waypoint]) -> Result<Vec<String>> {
        let board = self.selector.board;
        let cells = Vec::from_iter(way.iter().map(|(cell, _)| *cell));
        let ends = [cells[0], cells[cells.len() - 1]];
        let is_straight = board.orientation().line(ends[0], ends[1]) == cells;
        if thing.table == SHIP_TABLE && cells.len() > 2 && is_straight {
            return ends
                .map(|end| address(self.selector, end))
                .into_iter()
                .collect();
        }
        let is_a_move = thing.style.is_on(PathKeys::jumps);
        let mut stops = Vec::new();
        for (index, &(cell, is_drawn)) in way.iter().enumerate() {
            // What lies past the edge keeps its address, to come back when the board grows.
            let is_hidden = self.hides_off_board && !board.contains(cell);
            let is_end = index == 0 || index + 1 == way.len();
            let named = self.selector.write(cell);
            if is_drawn || is_a_move || named.is_some() && (is_hidden || !is_end) {
                stops.push(address(self.selector, cell)?);
                continue;
            }
            let inward = if index == 0 { 1 } else { index - 1 };
            if let Some(&(last, true)) = way.get(inward)
                && let Some(side) = board.orientation().side(last, cell)
            {
                stops.push(self.side(last, side)?);
            }
        }
        Ok(stops)
    }
}
