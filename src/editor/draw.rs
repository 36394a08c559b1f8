//! A stroke on the preview as a change to the sheet's text.

use serde::Deserialize;
use toml_edit::{ArrayOfTables, DocumentMut, Item, Table, value};

use super::{
    addresses,
    boards::{NamedBoard, fix_counts, spec_of},
    edit,
};
use crate::{
    diagnostic::Result,
    games,
    hex::Cell,
    input::{
        Value,
        keys::{CellsKeys, DrawingKeys, PathKeys, ShapeKeys},
        spec::Selector,
    },
};

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Tool {
    Fill,
    Symbol,
    Mark,
    Text,
    Ship,
    Path,
    Edge,
    /// Takes cells away, or brings them back.
    Hole,
    Erase,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Gesture {
    tool: Tool,
    /// The colour, the symbol, the mark or the text.
    value: String,
    /// Addresses, in the order that they were touched.
    cells: Vec<String>,
    /// From the summary of the page that was drawn on.
    counts: [u16; 2],
}

struct Editor<'a> {
    file: DocumentMut,
    selector: Selector<'a>,
}

/// The text with the stroke, given as JSON, drawn in. The first stroke fixes any open counts.
pub fn draw(toml: &str, stroke: &str) -> Result<String> {
    let Ok(stroke) = serde_json::from_str::<Gesture>(stroke) else {
        return Ok(toml.to_owned());
    };
    let mut file = edit::open(toml)?;
    let mut spec = spec_of(toml)?;
    if spec.fields[0].grid.is_open() {
        fix_counts(
            &mut file,
            &spec.fields[0].grid,
            stroke.counts.map(|count| count.max(1)),
        );
        spec = spec_of(&file.to_string())?;
    }
    let named = NamedBoard::new(&spec.fields[0].grid)?;
    let board = &named.board;
    let mut editor = Editor {
        file,
        selector: named.selector(),
    };
    let addressing = editor.selector.addressing;
    let cells: Vec<Cell> = stroke
        .cells
        .iter()
        .filter_map(|address| addressing.read(address, board).ok())
        .collect();
    let names = Vec::from_iter(cells.iter().map(|&cell| addressing.write(cell)));
    let is_line = cells.len() > 1;
    let color = [(PathKeys::color, stroke.value.as_str())];
    match stroke.tool {
        _ if cells.is_empty() => return Ok(toml.to_owned()),
        Tool::Fill => editor.paint(&cells, CellsKeys::fill, &stroke.value)?,
        Tool::Symbol => editor.paint(&cells, CellsKeys::symbol, &stroke.value)?,
        Tool::Mark => editor.paint(&cells, CellsKeys::mark, &stroke.value)?,
        Tool::Text => editor.paint(&cells[..1], CellsKeys::text, &stroke.value)?,
        Tool::Ship => editor.add(
            games::SHIP_TABLE,
            &if is_line {
                format!("{} > {}", names[0], names[names.len() - 1])
            } else {
                names[0].clone()
            },
            &[],
        ),
        Tool::Path if is_line => editor.add(
            DrawingKeys::path,
            &names.join(" > "),
            &[color[0], (PathKeys::smooth, "true")],
        ),
        Tool::Edge => {
            let crossed =
                (1..cells.len()).filter(|&at| board.distance(cells[at - 1], cells[at]) == 1);
            editor.add(
                DrawingKeys::edge,
                &crossed
                    .map(|at| names[at - 1..=at].join(" | "))
                    .collect::<Vec<_>>()
                    .join(addresses::list_separator(&editor.selector)),
                &color,
            );
        }
        Tool::Hole => editor.toggle_holes(editor.selector.many(&spec.fields[0].holes)?, &cells)?,
        Tool::Erase => editor.erase(&cells)?,
        Tool::Path => {}
    }
    Ok(editor.file.to_string())
}

/// The tables called `name`, however they were written.
fn tables<'a>(file: &'a mut DocumentMut, name: &str) -> &'a mut ArrayOfTables {
    if !file.get(name).is_some_and(Item::is_array_of_tables) {
        let old = match file.remove(name).map(Item::into_array_of_tables) {
            Some(Ok(tables)) => tables,
            Some(Err(one)) => one.into_table().into_iter().collect(),
            None => ArrayOfTables::new(),
        };
        file.insert(name, Item::ArrayOfTables(old));
    }
    file[name]
        .as_array_of_tables_mut()
        .expect("it was just made so")
}

/// A table's `at`, as one text.
fn at(table: &Table) -> String {
    let text = |value: &toml_edit::Value| {
        value.as_str().map_or_else(
            || value.clone().decorated("", "").to_string(),
            str::to_owned,
        )
    };
    match table.get(CellsKeys::at).and_then(Item::as_value) {
        Some(toml_edit::Value::Array(items)) => {
            items.iter().map(text).collect::<Vec<_>>().join("; ")
        }
        one => one.map(text).unwrap_or_default(),
    }
}

impl Editor<'_> {
    fn selected(&self, at: &str) -> Result<Vec<Cell>> {
        self.selector.many(&[Value::built_in(CellsKeys::at, at)])
    }

    /// Lane by lane.
    fn list(&self, mut cells: Vec<Cell>) -> Result<String> {
        cells.sort_by_key(|&cell| self.selector.board.orientation().lane(cell));
        cells.dedup();
        addresses::list(&self.selector, &cells)
    }

    fn add(&mut self, name: &str, at: &str, keys: &[(&str, &str)]) {
        let mut table = Table::new();
        table.insert(CellsKeys::at, value(at));
        table.extend(keys.iter().map(|&(key, text)| {
            (
                key,
                if key == PathKeys::smooth {
                    value(true)
                } else {
                    value(text)
                },
            )
        }));
        tables(&mut self.file, name).extend((!at.is_empty()).then_some(table));
    }

    /// Gives each `[[cells]]` the cells that `change` leaves it, and drops one that is left none.
    fn rewrite(
        &mut self,
        mut change: impl FnMut(usize, &Table, Vec<Cell>) -> Vec<Cell>,
    ) -> Result<()> {
        let mut all = std::mem::take(tables(&mut self.file, DrawingKeys::cells));
        for (index, table) in all.iter_mut().enumerate() {
            let old = self.selected(&at(table))?;
            let new = change(index, table, old.clone());
            if new != old
                && let Some(Item::Value(item)) = table.get_mut(CellsKeys::at)
            {
                let decor = item.decor().clone();
                *item = self.list(new)?.into();
                *item.decor_mut() = decor;
            }
        }
        all.retain(|table| !at(table).is_empty() || table.contains_key(CellsKeys::char));
        *tables(&mut self.file, DrawingKeys::cells) = all;
        Ok(())
    }

    fn paint(&mut self, cells: &[Cell], key: &str, text: &str) -> Result<()> {
        let is_plain = |table: &Table| {
            table.contains_key(key)
                && table
                    .iter()
                    .all(|(name, _)| [CellsKeys::at, CellsKeys::name, key].contains(&name))
        };
        let all: Vec<&Table> = tables(&mut self.file, DrawingKeys::cells).iter().collect();
        // A table of this very paint takes the cells, unless a later one that must stay as it is
        // could cover them.
        let after = all
            .iter()
            .rposition(|table| table.contains_key(key) && !is_plain(table))
            .map_or(0, |last| last + 1);
        let same = (after..all.len())
            .find(|&index| is_plain(all[index]) && all[index][key].as_str() == Some(text));
        self.rewrite(|index, table, painted| match index {
            _ if Some(index) == same => [&painted, cells].concat(),
            _ if is_plain(table) => painted
                .into_iter()
                .filter(|cell| !cells.contains(cell))
                .collect(),
            _ => painted,
        })?;
        if same.is_none() && !text.is_empty() {
            self.add(
                DrawingKeys::cells,
                &self.list(cells.to_vec())?,
                &[(key, text)],
            );
        }
        Ok(())
    }

    /// The first cell says whether the stroke takes cells away or brings them back.
    fn toggle_holes(&mut self, holes: Vec<Cell>, cells: &[Cell]) -> Result<()> {
        let new = if holes.contains(&cells[0]) {
            holes
                .into_iter()
                .filter(|hole| !cells.contains(hole))
                .collect()
        } else {
            [&holes, cells].concat()
        };
        let list = self.list(new)?;
        edit::set(
            &mut self.file,
            ShapeKeys::holes,
            Some(list.as_str()).filter(|list| !list.is_empty()),
        );
        Ok(())
    }

    /// A line goes whole if the stroke touches any of it.
    fn erase(&mut self, cells: &[Cell]) -> Result<()> {
        self.rewrite(|_, _, painted| {
            painted
                .into_iter()
                .filter(|cell| !cells.contains(cell))
                .collect()
        })?;
        for name in [
            DrawingKeys::path,
            DrawingKeys::edge,
            DrawingKeys::region,
            games::SHIP_TABLE,
        ] {
            let mut all = std::mem::take(tables(&mut self.file, name));
            let touched =
                |at: String| match self.selector.paths(&[Value::built_in(CellsKeys::at, &at)]) {
                    Ok(paths) if at.contains('>') => {
                        let stops = paths.iter().flat_map(|stretch| &stretch.stops);
                        stops.map(|stop| stop.cell).collect()
                    }
                    _ => self.selected(&at.replace('|', ",")).unwrap_or_default(),
                };
            all.retain(|table| !touched(at(table)).iter().any(|cell| cells.contains(cell)));
            *tables(&mut self.file, name) = all;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    fn drawn(toml: &str, tool: &str, value: &str, cells: &str) -> String {
        let cells: Vec<&str> = cells.split(' ').collect();
        super::draw(
            toml,
            &serde_json::json!({ "tool": tool, "value": value, "cells": cells, "counts": [2, 2] })
                .to_string(),
        )
        .unwrap()
    }

    #[test]
    fn strokes_stay_compact_and_keep_comments() {
        let start = "# mine\nsize = 4 # four\n";
        let red = drawn(&drawn(start, "fill", "red", "1A 1C"), "fill", "red", "1E");
        assert_eq!(
            red,
            format!("{start}\n[[cells]]\nat = \"1A..1E\"\nfill = \"red\"\n")
        );
        let both = drawn(&red, "fill", "blue", "1C");
        assert!(
            both.contains("at = \"1A, 1E\"") && both.ends_with("at = \"1C\"\nfill = \"blue\"\n"),
            "{both}"
        );
        assert_eq!(
            drawn(
                &drawn(&both, "path", "blue", "1A 2B 3C"),
                "erase",
                "",
                "1A 1C 1E"
            ),
            start
        );
        assert_eq!(
            drawn(&drawn(start, "hole", "", "2B 2D"), "hole", "", "2D"),
            format!("{start}holes = \"2B\"\n")
        );
    }
}
