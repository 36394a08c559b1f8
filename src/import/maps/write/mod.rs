//! Writing maps as a short sheet file: a table for each word, not for each cell.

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
    config::lines::{LineWarnings, SourceLine},
    content::check_cells,
    diagnostic::{Diagnostic, Location, Result, excerpt},
    i18n::{Lang, say},
    limits,
};

/// The max number of unknown words that a warning lists.
const MAX_LISTED: usize = 60;

#[derive(Default)]
struct Writer {
    text: String,
    origins: Vec<(usize, Location)>,
    /// What the names of a map's tables start with: `field.` if there are several maps.
    prefix: &'static str,
    faults: LineWarnings,
    /// The unknown words, which are drawn in a spare colour and with no symbol.
    colored_words: BTreeSet<String>,
}

impl Writer {
    /// Writes `key = value` lines, leaving out the keys whose values are empty.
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

    /// Writes a table, and records that it comes from `line` of the imported file.
    fn table(&mut self, name: &str, line: &SourceLine, keys: &[(&str, &str)]) {
        self.origins.push((self.text.len(), line.place.clone()));
        self.text += &format!("\n[[{}{name}]]\n", self.prefix);
        self.keys(keys);
    }

    fn warnings(&mut self, name: &str) -> Vec<Diagnostic> {
        let mut warnings = std::mem::take(&mut self.faults).finish();
        if !self.colored_words.is_empty() {
            let name = excerpt(name);
            let words = self.colored_words.iter().take(MAX_LISTED);
            let words = Vec::from_iter(words.map(|word| excerpt(word))).join(", ");
            let warning = Diagnostic::warning(say!(unknown_words, name, words));
            warnings.push(warning.hint(say!(unknown_words_hint, name)));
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

/// The maps to write, checked and with their secrets sorted out. One with paths but no cell is left out.
fn drawable(file: &mut Maps, is_for_players: bool) -> Result<Vec<Map>> {
    let mut maps = Vec::new();
    for mut map in std::mem::take(&mut file.maps) {
        let Some(line) = map.hexes.values().next().map(|hex| hex.lines[0].clone()) else {
            for route in &map.routes {
                let message = say!(path_off_map, line = route.line.number);
                file.faults.add(&route.line, message, None);
            }
            continue;
        };
        if maps.len() == limits::FIELDS {
            let message = say!(other_levels, line = line.number, max = limits::FIELDS);
            return Err(line.error(message).hint(say!(other_levels_hint)));
        }
        map.sort_out_secrets(is_for_players);
        map.check_strays()?;
        maps.push(map);
    }
    Ok(maps)
}

pub fn sheet(mut file: Maps, name: &str, is_for_players: bool) -> Result<Imported> {
    let maps = drawable(&mut file, is_for_players)?;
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
    let mut writer = Writer {
        faults: file.faults,
        ..Writer::default()
    };
    writer.keys(&[
        ("format", "1"),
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
        FieldWriter::write(&mut writer, map, paper)?;
    }
    let mut warnings = writer.warnings(name);
    warnings.extend(file.warnings);
    Ok(Imported {
        toml: writer.text,
        warnings,
        origins: writer.origins,
    })
}
