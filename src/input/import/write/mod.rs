//! Maps as a short sheet file: a table for each word, not for each cell.

mod bounds;
mod field;

use std::collections::BTreeSet;

use toml_writer::ToTomlValue;

use self::{bounds::Bounds, field::FieldWriter};
use super::{
    Imported,
    map::{Map, Maps},
};
use crate::{
    book::check_cells,
    diagnostic::{Diagnostic, Place, Result, excerpt},
    input::lines::{Line, LineWarnings, ranges},
    limits,
    wording::{Lang, say},
};

/// The most unknown words that a warning lists.
const MOST_LISTED: usize = 60;

#[derive(Default)]
struct Writer {
    text: String,
    origins: Vec<(usize, Place)>,
    /// What the names of a map's tables start with.
    prefix: &'static str,
    faults: LineWarnings,
    /// Words that are drawn in a colour of ours, with no sign.
    colored_words: BTreeSet<String>,
    /// Words that are not drawn at all, and the lines that have them.
    unshown_words: BTreeSet<String>,
    unshown_lines: Vec<Line>,
}

impl Writer {
    /// Leaves out the keys whose values are empty.
    fn keys(&mut self, keys: &[(&str, &str)]) {
        for &(key, value) in keys.iter().filter(|(_, value)| !value.is_empty()) {
            let is_number = value
                .parse::<i32>()
                .is_ok_and(|number| number.to_string() == value);
            let is_address = matches!(key, "at" | "holes" | "explored");
            let written = if value == "true" || (is_number && !is_address) {
                value.to_owned()
            } else {
                value.to_toml_value()
            };
            self.text += &format!("{key} = {written}\n");
        }
    }

    /// A table that comes from the user's `line`.
    fn table(&mut self, name: &str, line: &Line, keys: &[(&str, &str)]) {
        self.origins.push((self.text.len(), line.place.clone()));
        self.text += &format!("\n[[{}{name}]]\n", self.prefix);
        self.keys(keys);
    }

    fn warnings(&mut self, name: &str) -> Vec<Diagnostic> {
        let listed = |words: &BTreeSet<String>| {
            Vec::from_iter(words.iter().take(MOST_LISTED).map(|word| excerpt(word))).join(", ")
        };
        let name = excerpt(name);
        let hint = say!(unknown_words_hint, name);
        let mut warnings = std::mem::take(&mut self.faults).finish();
        if !self.colored_words.is_empty() {
            let message = say!(unknown_words, name, words = listed(&self.colored_words));
            warnings.push(Diagnostic::warning(message).hint(hint.clone()));
        }
        self.unshown_lines.sort_by_key(|line| line.number);
        if let Some(first) = self.unshown_lines.first() {
            let lines = ranges(self.unshown_lines.iter().map(|line| line.number).collect());
            let message = say!(unshown_words, words = listed(&self.unshown_words), lines);
            warnings.push(first.error(message).hint(hint).into_warning());
        }
        warnings
    }
}

fn language(maps: &[Map]) -> Lang {
    let hexes = maps.iter().flat_map(|map| map.hexes.values());
    let mut texts = hexes.flat_map(|hex| hex.words.iter().chain(&hex.labels));
    if texts.any(|text| text.contains(|c| ('а'..='я').contains(&c))) {
        Lang::Ru
    } else {
        Lang::En
    }
}

/// Leaves out the maps that cannot be drawn, and the cells that would spoil the rest.
fn drawable(file: &mut Maps) -> Vec<Map> {
    let mut maps = Vec::new();
    for mut map in std::mem::take(&mut file.maps) {
        map.drop_strays(&mut file.faults);
        if !map.hexes.is_empty() && maps.len() < limits::FIELDS {
            maps.push(map);
            continue;
        }
        for route in &map.routes {
            let message = say!(path_off_map, line = route.line.number);
            file.faults.add(&route.line, message, None);
        }
        for line in map.hexes.values().flat_map(|hex| &hex.lines) {
            let message = say!(other_levels, line = line.number, most = limits::FIELDS);
            file.faults.add(line, message, say!(other_levels_hint));
        }
    }
    maps
}

pub fn sheet(mut file: Maps, name: &str) -> Result<Imported> {
    let maps = drawable(&mut file);
    if maps.is_empty() {
        return Err(Diagnostic::error(say!(
            no_cells_in_map,
            name = excerpt(name)
        )));
    }
    let cells = maps
        .iter()
        .map(Bounds::of)
        .map(|it| (it.columns() * it.rows()) as u64);
    check_cells(cells.sum())?;
    let paper = bounds::paper(&maps);
    let lang = language(&maps);
    let has_pages = maps.len() > 1;
    let title = String::from_iter(file.title.unwrap_or_default().chars().take(limits::LINE));
    let mut writer = Writer {
        faults: file.faults,
        ..Writer::default()
    };
    writer.keys(&[
        ("format", "1"),
        ("title", &title.replace(char::is_control, " ")),
        ("credit", &file.credit.unwrap_or_default()),
        ("lang", if lang == Lang::Ru { "ru" } else { "" }),
        ("paper", paper),
        ("legend", "true"),
        ("arrange", if has_pages { "pages" } else { "" }),
    ]);
    for map in &maps {
        if has_pages && let (Some(caption), Some(hex)) = (&map.caption, map.hexes.values().next()) {
            writer.prefix = "";
            writer.table("field", &hex.lines[0], &[("caption", caption.get(lang))]);
            writer.prefix = "field.";
        }
        FieldWriter::write(&mut writer, map, paper);
    }
    let mut warnings = writer.warnings(name);
    warnings.extend(file.warnings);
    Ok(Imported {
        toml: writer.text,
        warnings,
        origins: writer.origins,
    })
}
