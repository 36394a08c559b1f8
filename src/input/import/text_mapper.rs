//! Text Mapper's format: a line for each cell or path. Nothing that it includes or draws in SVG is
//! fetched or kept.

use std::collections::BTreeSet;

use super::map::{At, Map, Route, error_at, two_digits};
use crate::{
    diagnostic::{Diagnostic, Result},
    geom::Color,
    limits,
    wording::say,
};

/// The cells of all paths together.
const MOST_STEPS: usize = 100_000;
const QUOTES: [char; 3] = ['"', '“', '”'];

/// A cell as a line names it. A map may have several levels, one above another.
struct Stop {
    at: At,
    level: i32,
}

/// What follows the first word of a line.
struct Rest<'a> {
    /// Those outside quotes.
    words: Vec<&'a str>,
    quotes: Vec<Quote<'a>>,
}

/// `tag="text"`, or a bare `"text"`, whose tag is empty.
struct Quote<'a> {
    tag: &'a str,
    text: &'a str,
}

impl<'a> Rest<'a> {
    fn parse(text: &'a str) -> Self {
        let mut words: Vec<&str> = Vec::new();
        let mut quotes = Vec::new();
        let mut parts = text.split(QUOTES);
        while let Some(outside) = parts.next() {
            words.extend(outside.split_whitespace());
            if let Some(inside) = parts.next() {
                let tag = if outside.ends_with('=') {
                    words.pop().unwrap_or_default()
                } else {
                    ""
                };
                quotes.push(Quote {
                    tag: tag.trim_end_matches('='),
                    text: inside.trim(),
                });
            }
        }
        Self { words, quotes }
    }

    /// The first text that has one of `tags` and is not blank.
    fn quoted(&self, tags: &[&str]) -> Option<String> {
        self.quotes
            .iter()
            .find(|quote| tags.contains(&quote.tag) && !quote.text.is_empty())
            .map(|quote| quote.text.to_owned())
    }

    /// The words before any comment. A bare number is the label's size, which is ours to choose.
    fn terms(&self) -> Vec<String> {
        self.words
            .iter()
            .copied()
            .take_while(|word| !word.starts_with('#'))
            .filter(|word| word.trim_end_matches('%').parse::<f64>().is_err())
            .map(str::to_owned)
            .collect()
    }
}

pub fn is_one(text: &str) -> bool {
    stops_by_line(text).any(|stops| stops.len() == 1)
}

fn stops_by_line(text: &str) -> impl Iterator<Item = Vec<Stop>> {
    text.lines()
        .filter_map(|line| stops(line.split_whitespace().next()?))
}

/// The cells that a line starts with: `0101`, or `0101-0302` for a path. Never empty.
fn stops(mut text: &str) -> Option<Vec<Stop>> {
    let mut stops = Vec::new();
    loop {
        let (column, rest) = two_digits(text)?;
        let (row, rest) = two_digits(rest)?;
        let (level, rest) = match two_digits(rest) {
            // Here a hyphen leads to the next stop, and is no minus.
            Some(found) if !rest.starts_with('-') => found,
            _ => (0, rest),
        };
        stops.push(Stop {
            at: At::new(column, row),
            level,
        });
        if rest.is_empty() {
            return Some(stops);
        }
        text = rest.strip_prefix('-')?;
    }
}

/// The neighbour of `from` whose numbers are nearest those of `to`; on a tie, the first clockwise
/// from upper left.
fn towards(from: At, to: At) -> At {
    let At { column, row } = from;
    // The row of the upper neighbour on either side. Odd columns stand high.
    let upper = row - column.rem_euclid(2);
    let neighbours = [
        At::new(column - 1, upper),
        At::new(column, row - 1),
        At::new(column + 1, upper),
        At::new(column + 1, upper + 1),
        At::new(column, row + 1),
        At::new(column - 1, upper + 1),
    ];
    neighbours
        .into_iter()
        .min_by_key(|at| (at.column - to.column).pow(2) + (at.row - to.row).pow(2))
        .unwrap_or(to)
}

/// Every cell of a path through `stops`. `None` if it takes more steps than are left.
fn walk(stops: &[Stop], steps_left: &mut usize) -> Option<Vec<At>> {
    let mut at = stops[0].at;
    let mut cells = vec![at];
    for stop in &stops[1..] {
        while at != stop.at {
            *steps_left = steps_left.checked_sub(1)?;
            at = towards(at, stop.at);
            cells.push(at);
        }
    }
    Some(cells)
}

pub fn read(name: &str, text: &str) -> Result<Map> {
    let mut map = Map::default();
    let mut steps_left = MOST_STEPS;
    let mut other_levels = BTreeSet::new();
    let mut has_include = false;
    let first_level = stops_by_line(text).map(|stops| stops[0].level).min();
    for line in text.lines().map(str::trim) {
        let (head, tail) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let rest = Rest::parse(tail);
        let Some(stops) = stops(head) else {
            match head {
                "include" => has_include = true,
                "license" => map.credit = credit(tail),
                _ => read_color(head, &rest, &mut map),
            }
            continue;
        };
        if Some(stops[0].level) != first_level {
            other_levels.insert(stops[0].level.to_string());
            continue;
        }
        let label = rest.quoted(&["", "name"]);
        let words = rest.terms();
        if let [only] = &stops[..] {
            let hex = map.hexes.entry(only.at).or_default();
            hex.words.extend(words);
            hex.label = label.or(hex.label.take());
            continue;
        }
        let Some(cells) = walk(&stops, &mut steps_left) else {
            let start = line.as_ptr().addr() - text.as_ptr().addr();
            let message = say!(paths_too_long, most = MOST_STEPS);
            return Err(error_at(name, text, start..start + head.len(), message));
        };
        let word = words.first().map_or("trail", String::as_str).to_owned();
        map.routes.push(Route { cells, word, label });
    }
    if !other_levels.is_empty() {
        let levels = other_levels.into_iter().collect::<Vec<_>>().join(", ");
        map.warnings
            .push(Diagnostic::warning(say!(other_levels, levels)).hint(say!(other_levels_hint)));
    }
    // Its colours were in the file that it includes.
    map.tints_terrain = has_include || map.colors.is_empty();
    Ok(map)
}

/// Takes the colour from `WORD attributes fill="…"` or `WORD path attributes stroke="…"`.
fn read_color(word: &str, rest: &Rest<'_>, map: &mut Map) {
    let (key, tag) = match rest.words[..] {
        ["attributes", ..] => (word.to_lowercase(), "fill"),
        ["path", "attributes", ..] => (format!("{} path", word.to_lowercase()), "stroke"),
        _ => return,
    };
    if let Some(color) = rest.quoted(&[tag])
        && color != "none"
        && Color::parse(&color).is_some()
    {
        map.colors.insert(key, color);
    }
}

/// A licence's text without its tags, if that fits on a line.
fn credit(xml: &str) -> Option<String> {
    let text = xml
        .split('<')
        .map(|part| part.split_once('>').map_or(part, |(_, text)| text))
        .flat_map(str::split_whitespace)
        .collect::<Vec<_>>()
        .join(" ");
    (1..=limits::LINE)
        .contains(&text.chars().count())
        .then_some(text)
}
