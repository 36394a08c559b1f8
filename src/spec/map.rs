//! A board drawn in text.

use super::typed::Typed;
use crate::{
    diagnostic::{Diagnostic, Phrase, Result, say},
    hex::Cell,
    limits,
};

/// Each cell with the character that drew it. The leftmost and the topmost lie on line 0.
pub type Map = Vec<(Cell, char)>;

/// `defined` are the characters that `[[cells]]` tables give a look.
pub fn read(typed: &Typed, defined: &[char]) -> Result<Map> {
    let mut map = Map::new();
    // Indenting with tabs is harmless if every line does it alike.
    let drawn = || typed.text.lines().filter(|line| !line.trim().is_empty());
    let indent = drawn().map(|line| line.len() - line.trim_start_matches('\t').len()).min().unwrap_or(0);
    for (y, line) in (0..).zip(typed.text.lines()) {
        for (x, character) in (0..).zip(line.trim_end().chars().skip(indent)) {
            let (row, place) = (y + 1, x + 1);
            if character == '\t' {
                let message = say!("line {row} of the map has a tab", "в строке {row} карты стоит табуляция");
                return Err(error(typed, y, message).hint(say!("use spaces or dots", "замените её пробелами")));
            }
            if character.is_whitespace() || character == '.' {
                continue;
            }
            // A Cyrillic о cannot be told from a Latin o.
            let is_plain = matches!(character, 'o' | 'о' | 'O' | 'О');
            if !is_plain && !defined.contains(&character) {
                let message = say!(
                    "the map has `{character}` in line {row}, and nothing defines it",
                    "символ «{character}» в строке {row} карты нигде не описан"
                );
                return Err(error(typed, y, message).hint(say!(
                    "use `o` for a plain cell, or add a [[cells]] table with char = \"{character}\"",
                    "обычная сота — «o»; или добавьте таблицу [[cells]] с char = \"{character}\""
                )));
            }
            if map.first().is_some_and(|(first, _)| (first.x + first.y + x + y) % 2 != 0) {
                let message = say!(
                    "the cell in line {row}, place {place} of the map is out of step with the first one",
                    "сота в строке {row} карты на месте {place} стоит не в такт с первой"
                );
                return Err(error(typed, y, message).hint(say!(
                    "cells stand on alternate places, and each line is shifted by one from the line above",
                    "соты стоят через одно место, и каждая строка сдвинута на одно относительно предыдущей"
                )));
            }
            map.push((Cell::new(x, y), character));
        }
    }
    let Some(&(first, _)) = map.first() else {
        return Err(typed.error(say!("the map has no cells", "на карте нет ни одной соты")));
    };
    let left = map.iter().map(|(cell, _)| cell.x).min().unwrap_or(0);
    map.iter_mut().for_each(|(cell, _)| *cell = Cell::new(cell.x - left, cell.y - first.y));
    let most = 2 * limits::SIDE;
    if map.iter().any(|(cell, _)| cell.x.max(cell.y) as u64 >= most) {
        return Err(typed.error(say!(
            "the map is wider or taller than the limit of {most} characters",
            "карта шире или выше предела в {most} символов"
        )));
    }
    Ok(map)
}

/// An error shown at one line of the map, where the file has the map line for line.
fn error(typed: &Typed, line: i32, message: Phrase) -> Diagnostic {
    let mut place = typed.place.clone();
    let written = place.source.text.get(place.span.clone()).unwrap_or_default();
    let skipped = usize::from(written.get(3..4) == Some("\n"));
    let mut lines = written.split_inclusive('\n');
    let start: usize = lines.by_ref().take(line as usize + skipped).map(str::len).sum();
    if let Some(text) = lines.next() {
        place.span = place.span.start + start..place.span.start + start + text.trim_end().len();
    }
    typed.error(message).at(&place)
}
