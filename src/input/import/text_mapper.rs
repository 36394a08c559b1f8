//! Text Mapper's format: a line for each cell or path. Nothing that it includes or draws in SVG is fetched or kept.

use std::collections::BTreeSet;

use super::map::{At, Map, Route, error_at, pair};
use crate::{
    diagnostic::{Diagnostic, Result},
    geom::Color,
    limits,
    wording::say,
};

/// The cells of all paths together.
const MOST_STEPS: usize = 100_000;
const QUOTES: [char; 3] = ['"', '“', '”'];

pub fn is_one(text: &str) -> bool {
    text.lines()
        .filter_map(|line| stops(line.split_whitespace().next()?))
        .any(|stops| stops.len() == 1)
}

/// The cells that a line starts with, each with its level.
fn stops(mut text: &str) -> Option<Vec<(At, i32)>> {
    let mut stops = Vec::new();
    loop {
        let (x, rest) = pair(text)?;
        let (y, rest) = pair(rest)?;
        let (level, rest) = pair(rest)
            .filter(|_| !rest.starts_with('-'))
            .unwrap_or((0, rest));
        stops.push(((x, y), level));
        if rest.is_empty() {
            return Some(stops);
        }
        text = rest.strip_prefix('-')?;
    }
}

/// The words outside quotes, and each quoted text with the tag that stands before it, which may be empty.
fn words_and_quotes(text: &str) -> (Vec<&str>, Vec<(&str, &str)>) {
    let (mut words, mut quotes, mut parts) = (Vec::new(), Vec::new(), text.split(QUOTES));
    while let Some(outside) = parts.next() {
        words.extend(outside.split_whitespace());
        if let Some(inside) = parts.next() {
            let tag = if outside.ends_with('=') {
                words.pop().unwrap_or_default()
            } else {
                ""
            };
            quotes.push((tag.trim_end_matches('='), inside));
        }
    }
    (words, quotes)
}

/// The neighbour of `from` whose numbers are nearest those of `to`; on a tie, the first clockwise from upper left.
fn towards((x, y): At, to: At) -> At {
    let up = x.rem_euclid(2);
    let near = [
        (x - 1, y - up),
        (x, y - 1),
        (x + 1, y - up),
        (x + 1, y + 1 - up),
        (x, y + 1),
        (x - 1, y + 1 - up),
    ];
    near.into_iter()
        .min_by_key(|(x, y)| (x - to.0).pow(2) + (y - to.1).pow(2))
        .unwrap_or(to)
}

pub fn read(name: &str, text: &str) -> Result<Map> {
    let (mut map, mut steps, mut levels, mut included) =
        (Map::default(), 0, BTreeSet::new(), false);
    let first_level = text
        .lines()
        .filter_map(|line| stops(line.split_whitespace().next()?))
        .map(|stops| stops[0].1)
        .min();
    for line in text.lines().map(str::trim) {
        let (head, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let (words, quotes) = words_and_quotes(rest);
        let quoted = |tags: &[&str]| {
            quotes
                .iter()
                .find(|(tag, text)| tags.contains(tag) && !text.trim().is_empty())
                .map(|(_, text)| text.trim().to_owned())
        };
        let start = line.as_ptr().addr() - text.as_ptr().addr();
        let Some(stops) = stops(head) else {
            match words[..] {
                _ if head == "include" => included = true,
                _ if head == "license" => {
                    map.credit = Some(without_tags(rest))
                        .filter(|text| (1..=limits::LINE).contains(&text.chars().count()))
                }
                ["attributes", ..] | ["path", "attributes", ..] => {
                    let color = quoted(if words[0] == "path" {
                        &["stroke"]
                    } else {
                        &["fill"]
                    })
                    .filter(|text| text != "none" && Color::parse(text).is_some());
                    let key = if words[0] == "path" {
                        format!("{} path", head.to_lowercase())
                    } else {
                        head.to_lowercase()
                    };
                    map.colors.extend(color.map(|color| (key, color)));
                }
                _ => {}
            }
            continue;
        };
        if Some(stops[0].1) != first_level {
            levels.insert(stops[0].1.to_string());
            continue;
        }
        // A bare number is the label's size, which is ours to choose.
        let (label, mut words) = (
            quoted(&["", "name"]),
            words
                .into_iter()
                .take_while(|word| !word.starts_with('#'))
                .filter(|word| word.trim_end_matches('%').parse::<f64>().is_err()),
        );
        if let [(at, _)] = stops[..] {
            let hex = map.hexes.entry(at).or_default();
            hex.words.extend(words.map(str::to_owned));
            hex.label = label.or(hex.label.take());
            continue;
        }
        let mut cells = vec![stops[0].0];
        for &(to, _) in &stops[1..] {
            while let Some(&last) = cells.last().filter(|&&last| last != to) {
                cells.push(towards(last, to));
                steps += 1;
                if steps > MOST_STEPS {
                    let message = say!(paths_too_long, most = MOST_STEPS);
                    return Err(error_at(name, text, start..start + head.len(), message));
                }
            }
        }
        map.routes.push(Route {
            cells,
            word: words.next().unwrap_or("trail").to_owned(),
            label,
        });
    }
    if !levels.is_empty() {
        let levels = levels.into_iter().collect::<Vec<_>>().join(", ");
        map.warnings
            .push(Diagnostic::warning(say!(other_levels, levels)).hint(say!(other_levels_hint)));
    }
    // Its colours were in the file that it includes.
    map.tints_terrain = included || map.colors.is_empty();
    Ok(map)
}

fn without_tags(xml: &str) -> String {
    xml.split('<')
        .map(|part| part.split_once('>').map_or(part, |(_, text)| text))
        .flat_map(str::split_whitespace)
        .collect::<Vec<_>>()
        .join(" ")
}
