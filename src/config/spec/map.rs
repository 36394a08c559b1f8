//! Reading the key `map`: a board drawn as text, with a character for each cell.

use crate::{
    config::Value,
    content::Map,
    diagnostic::{Diagnostic, Result},
    hex::Cell,
    i18n::{Phrase, say},
    limits,
};

/// `is_defined` says whether a character other than `o` is allowed, as when a `[[cells]]` table styles it.
pub fn read(value: &Value, is_defined: impl Fn(char) -> bool) -> Result<Map> {
    let mut map = Map::new();
    // Indenting with tabs is harmless if every line does it alike.
    let drawn = value.text.lines().filter(|line| !line.trim().is_empty());
    let indent = drawn
        .map(|line| line.len() - line.trim_start_matches('\t').len())
        .min()
        .unwrap_or(0);
    for (y, line) in (0..).zip(value.text.lines()) {
        for (x, character) in (0..).zip(line.trim_end().chars().skip(indent)) {
            let row = y + 1;
            if character == '\t' {
                let message = say!(map_tab, row);
                return Err(error(value, y, message).hint(say!(map_tab_hint)));
            }
            if character.is_whitespace() || character == '.' {
                continue;
            }
            // A Cyrillic о cannot be told from a Latin o.
            let is_plain = matches!(character, 'o' | 'о' | 'O' | 'О');
            if !is_plain && !is_defined(character) {
                let message = say!(map_character, character, row);
                return Err(error(value, y, message).hint(say!(map_character_hint, character)));
            }
            if map
                .first()
                .is_some_and(|(first, _)| (first.x + first.y + x + y) % 2 != 0)
            {
                let message = say!(map_out_of_step, row, place = x + 1);
                return Err(error(value, y, message).hint(say!(map_out_of_step_hint)));
            }
            map.push((Cell::new(x, y), character));
        }
    }
    let Some(&(first, _)) = map.first() else {
        return Err(value.error(say!(empty_map)));
    };
    let left = map.iter().map(|(cell, _)| cell.x).min().unwrap_or(0);
    for (cell, _) in &mut map {
        *cell = Cell::new(cell.x - left, cell.y - first.y);
    }
    let max = 2 * limits::SIDE;
    if map.iter().any(|(cell, _)| cell.x.max(cell.y) as u64 >= max) {
        return Err(value.error(say!(map_too_large, max)));
    }
    Ok(map)
}

/// An error that points at one `line` of the map, counted from 0, within the file's multi-line string.
fn error(value: &Value, line: i32, message: Phrase) -> Diagnostic {
    let mut place = value.origin.place.clone();
    let written = place
        .source
        .text
        .get(place.span.clone())
        .unwrap_or_default();
    // A line break right after the three opening quotes is not part of the map.
    let skipped = usize::from(written.get(3..4) == Some("\n"));
    let mut lines = written.split_inclusive('\n');
    let offset: usize = lines
        .by_ref()
        .take(line as usize + skipped)
        .map(str::len)
        .sum();
    if let Some(text) = lines.next() {
        let start = place.span.start + offset;
        place.span = start..start + text.trim_end().len();
    }
    value.error(message).at(&place)
}
