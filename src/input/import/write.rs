//! A map as a short sheet file: a table for each word, not for each cell.

use std::collections::BTreeSet;

use toml_writer::ToTomlValue;

use super::{
    Imported,
    map::{At, Map},
    paints::Paints,
    words,
};
use crate::{
    book::{check_cells, page_setup::PAPERS},
    diagnostic::{Diagnostic, Result, excerpt},
    geom::{SQRT_3, Size},
    limits,
    wording::say,
};

/// The least cell that holds an address, a symbol and a name, in millimetres.
const READABLE: f64 = 12.5;
/// What a page needs for its margins, its title and its legend.
const FURNITURE: Size = Size::new(24.0, 70.0);
/// Paths grow wider with the cell only up to this size of it, in millimetres.
const LARGEST_CELL_FOR_PATHS: f64 = 25.0;
/// The most unknown words that a warning lists.
const MOST_LISTED: usize = 60;
const CLIFF_COLOR: &str = "#6b4a2b";

/// The first and last columns and rows of a map.
struct Bounds {
    left: i32,
    right: i32,
    top: i32,
    bottom: i32,
}

impl Bounds {
    fn of(map: &Map) -> Self {
        let columns = || map.hexes.keys().map(|at| at.column);
        let rows = || map.hexes.keys().map(|at| at.row);
        Self {
            left: columns().min().unwrap_or(1),
            right: columns().max().unwrap_or(1),
            top: rows().min().unwrap_or(1),
            bottom: rows().max().unwrap_or(1),
        }
    }

    fn columns(&self) -> i32 {
        self.right - self.left + 1
    }

    fn rows(&self) -> i32 {
        self.bottom - self.top + 1
    }

    fn contains(&self, at: At) -> bool {
        (self.left..=self.right).contains(&at.column) && (self.top..=self.bottom).contains(&at.row)
    }

    /// How many digits a column or a row takes in an address.
    fn digits(&self) -> usize {
        let ends = [self.left, self.right, self.top, self.bottom];
        if ends.iter().any(|end| end.abs() > 99) {
            3
        } else {
            2
        }
    }

    /// The parts of a path that lie inside. Each keeps one cell beyond either end, towards which it
    /// leaves.
    fn stretches<'a>(&self, cells: &'a [At]) -> Vec<&'a [At]> {
        let mut stretches = Vec::new();
        let mut start: usize = 0;
        for run in cells.chunk_by(|a, b| self.contains(*a) == self.contains(*b)) {
            let end = start + run.len();
            let stretch = &cells[start.saturating_sub(1)..cells.len().min(end + 1)];
            if self.contains(run[0]) && stretch.len() > 1 {
                stretches.push(stretch);
            }
            start = end;
        }
        stretches
    }
}

struct Writer {
    text: String,
    digits: usize,
    /// Words that are drawn in a colour of ours, with no sign.
    unknown: BTreeSet<String>,
    /// The addresses of names that were cut short.
    cut: Vec<String>,
}

impl Writer {
    fn address(&self, at: At) -> String {
        let padded = |number: i32| {
            let sign = if number < 0 { "-" } else { "" };
            format!("{sign}{:0width$}", number.abs(), width = self.digits)
        };
        padded(at.column) + &padded(at.row)
    }

    fn addresses(&self, cells: &[At], separator: &str) -> String {
        let addresses: Vec<String> = cells.iter().map(|&at| self.address(at)).collect();
        addresses.join(separator)
    }

    /// Runs down a column are written as ranges.
    fn list(&self, cells: &[At]) -> String {
        let run = |run: &[At]| match run {
            [first, _, .., last] => self.addresses(&[*first, *last], ".."),
            few => self.addresses(few, ", "),
        };
        cells
            .chunk_by(|a, b| a.column == b.column && a.row + 1 == b.row)
            .map(run)
            .collect::<Vec<_>>()
            .join(", ")
    }

    /// Leaves out the keys whose values are empty.
    fn keys(&mut self, keys: &[(&str, &str)]) {
        for &(key, value) in keys.iter().filter(|(_, value)| !value.is_empty()) {
            let is_number = value
                .parse::<i32>()
                .is_ok_and(|number| number.to_string() == value);
            let is_address = matches!(key, "at" | "holes");
            let written = if value == "true" || (is_number && !is_address) {
                value.to_owned()
            } else {
                value.to_toml_value()
            };
            self.text += &format!("{key} = {written}\n");
        }
    }

    fn table(&mut self, name: &str, keys: &[(&str, &str)]) {
        self.text += &format!("\n[[{name}]]\n");
        self.keys(keys);
    }

    /// `label`, cut short if a cell cannot hold it.
    fn label(&mut self, at: At, label: &str) -> String {
        if label.chars().count() <= limits::CELL_TEXT {
            return label.to_owned();
        }
        self.cut.push(self.address(at));
        label
            .chars()
            .take(limits::CELL_TEXT - 1)
            .chain(['…'])
            .collect()
    }

    /// The keys of the sheet as a whole, which stand before any table.
    fn head(&mut self, map: &Map, bounds: &Bounds, paper: &str) {
        let unless = |value: i32, usual: i32| {
            if value == usual {
                String::new()
            } else {
                value.to_string()
            }
        };
        let has_russian = map
            .hexes
            .values()
            .flat_map(|hex| hex.words.iter().chain(&hex.label))
            .any(|text| text.contains(|c| ('а'..='я').contains(&c)));
        let has_labels = map.hexes.values().any(|hex| hex.label.is_some());
        let title = map.title.as_deref().unwrap_or_default();
        let title: String = title.chars().take(limits::LINE).collect();
        let padding = unless(self.digits as i32, 2);
        self.keys(&[
            ("format", "1"),
            ("title", &title),
            ("credit", map.credit.as_deref().unwrap_or_default()),
            ("lang", if has_russian { "ru" } else { "" }),
            ("paper", paper),
            ("columns", &bounds.columns().to_string()),
            ("rows", &bounds.rows().to_string()),
            ("numbering", "wargame"),
            ("column-start", &unless(bounds.left, 1)),
            ("row-start", &unless(bounds.top, 1)),
            ("high", if bounds.left % 2 == 0 { "even" } else { "" }),
            ("padding", &padding),
            ("legend", "true"),
            ("text-overflow", if has_labels { "true" } else { "" }),
        ]);
    }

    fn paints(&mut self, map: &Map) {
        let paints = Paints::of(map);
        self.unknown.extend(paints.unknown_words().map(excerpt));
        for (paint, cells) in &paints.cells {
            self.table(
                "cells",
                &[
                    ("at", &self.list(cells)),
                    ("fill", &paint.fill),
                    ("symbol", &paint.symbols),
                    ("name", &paint.name),
                ],
            );
        }
    }

    fn labels(&mut self, map: &Map) {
        for (&at, hex) in &map.hexes {
            if let Some(label) = &hex.label {
                let label = self.label(at, label);
                self.table("cells", &[("at", &self.address(at)), ("text", &label)]);
            }
        }
    }

    fn cliffs(&mut self, map: &Map) {
        let mut edges = Vec::new();
        for (&at, hex) in &map.hexes {
            for side in hex.words.iter().filter_map(|word| words::cliff(word)) {
                edges.push(format!("{}:{side}", self.address(at)));
            }
        }
        if !edges.is_empty() {
            self.table(
                "edge",
                &[
                    ("at", &edges.join(", ")),
                    ("color", CLIFF_COLOR),
                    ("name", "cliff"),
                ],
            );
        }
    }

    fn routes(&mut self, map: &Map, bounds: &Bounds, cell: f64) {
        for route in &map.routes {
            let look = words::route(&route.word);
            if look.is_none() {
                self.unknown.insert(excerpt(&route.word));
            }
            let look = look.unwrap_or(words::PLAIN_ROUTE);
            let stretches: Vec<String> = bounds
                .stretches(&route.cells)
                .into_iter()
                .map(|cells| self.addresses(cells, " > "))
                .collect();
            if stretches.is_empty() {
                continue;
            }
            let color = map
                .colors
                .get(&format!("{} path", route.word.to_lowercase()))
                .map_or(look.color, String::as_str);
            let width = format!("{:.1}mm", look.width * cell);
            let style = if look.style == "solid" {
                ""
            } else {
                look.style
            };
            let label = self.label(route.cells[0], route.label.as_deref().unwrap_or_default());
            self.table(
                "path",
                &[
                    ("at", &stretches.join(", ")),
                    ("color", color),
                    ("width", &width),
                    ("style", style),
                    ("smooth", "true"),
                    ("text", &label),
                    ("name", &excerpt(&route.word)),
                ],
            );
        }
    }
}

/// About how large a cell can be on `paper`, turned the better way, in millimetres across flats.
fn cell_on(paper: &str, bounds: &Bounds) -> f64 {
    // The map's size for a cell of 1. Columns are 1.5 sides apart, and every other is half a cell
    // low.
    let width = (f64::from(bounds.columns()) * 1.5 + 0.5) / SQRT_3;
    let height = f64::from(bounds.rows()) + 0.5;
    let size = PAPERS
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(paper))
        .map(|(_, size)| *size)
        .unwrap_or_default();
    let cell = |page: Size| ((page.w - FURNITURE.w) / width).min((page.h - FURNITURE.h) / height);
    cell(size).max(cell(size.turned()))
}

/// The smallest A paper on which the cells are readable.
fn paper(bounds: &Bounds) -> &'static str {
    ["a4", "a3", "a2", "a1"]
        .into_iter()
        .find(|paper| cell_on(paper, bounds) >= READABLE)
        .unwrap_or("a0")
}

pub fn sheet(map: Map, name: &str) -> Result<Imported> {
    let bounds = Bounds::of(&map);
    check_cells((bounds.columns() * bounds.rows()) as u64)?;
    let paper = paper(&bounds);
    let cell = cell_on(paper, &bounds);
    let mut writer = Writer {
        text: String::new(),
        digits: bounds.digits(),
        unknown: BTreeSet::new(),
        cut: Vec::new(),
    };
    writer.head(&map, &bounds, paper);
    writer.paints(&map);
    writer.labels(&map);
    writer.cliffs(&map);
    writer.routes(&map, &bounds, cell.min(LARGEST_CELL_FOR_PATHS));

    let mut warnings = map.warnings;
    if !writer.unknown.is_empty() {
        let name = excerpt(name);
        let words = writer
            .unknown
            .iter()
            .take(MOST_LISTED)
            .cloned()
            .collect::<Vec<_>>()
            .join(", ");
        let message = say!(unknown_words, name, words);
        warnings.push(Diagnostic::warning(message).hint(say!(unknown_words_hint, name)));
    }
    if !writer.cut.is_empty() {
        let most = limits::CELL_TEXT;
        let cells = excerpt(&writer.cut.join(", "));
        warnings.push(Diagnostic::warning(say!(names_cut, most, cells)));
    }
    Ok(Imported {
        toml: writer.text,
        warnings,
    })
}
