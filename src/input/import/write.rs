//! A map as a short sheet file: a table for each word, not for each cell.

use std::collections::{BTreeMap, BTreeSet};

use toml_writer::ToTomlValue;

use super::{
    Imported,
    map::{At, Map},
    words,
};
use crate::{
    book::{check_cells, page_setup::PAPERS},
    diagnostic::{Diagnostic, Result, excerpt},
    geom::SQRT_3,
    limits,
    wording::say,
};

/// The least cell that holds an address, a symbol and a name, in millimetres.
const READABLE: f64 = 12.5;
/// What a page needs for its margins, its title and its legend.
const FURNITURE: [f64; 2] = [24.0, 70.0];

struct Writer {
    text: String,
    digits: usize,
    /// Words that are drawn in a colour of ours, with no sign.
    unknown: BTreeSet<String>,
    /// The addresses of names that were cut short.
    cut: Vec<String>,
}

impl Writer {
    fn address(&self, (x, y): At) -> String {
        [x, y]
            .map(|number| {
                format!(
                    "{}{:02$}",
                    if number < 0 { "-" } else { "" },
                    number.abs(),
                    self.digits
                )
            })
            .concat()
    }

    /// Runs down a column are written as ranges.
    fn list(&self, cells: &[At]) -> String {
        let run = |run: &[At]| match run {
            [first, _, .., last] => format!("{}..{}", self.address(*first), self.address(*last)),
            few => few
                .iter()
                .map(|&at| self.address(at))
                .collect::<Vec<_>>()
                .join(", "),
        };
        cells
            .chunk_by(|a, b| (a.0, a.1 + 1) == *b)
            .map(run)
            .collect::<Vec<_>>()
            .join(", ")
    }

    fn keys(&mut self, keys: &[(&str, &str)]) {
        for (key, value) in keys.iter().filter(|(_, value)| !value.is_empty()) {
            let is_bare = *value == "true"
                || value
                    .parse::<i32>()
                    .is_ok_and(|number| number.to_string() == *value)
                    && !["at", "holes"].contains(key);
            self.text += &format!(
                "{key} = {}\n",
                if is_bare {
                    (*value).to_owned()
                } else {
                    value.to_toml_value()
                }
            );
        }
    }

    fn table(&mut self, name: &str, keys: &[(&str, &str)]) {
        self.text += &format!("\n[[{name}]]\n");
        self.keys(keys);
    }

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

    fn cells(&mut self, map: &Map) {
        // By the order of painting, then by name: the fill, the symbols and the cells.
        let mut tables: BTreeMap<(u8, String, String, String), Vec<At>> = BTreeMap::new();
        let (mut cliffs, mut spare) = (Vec::new(), BTreeMap::new());
        for (&at, hex) in &map.hexes {
            let own_fill = |word: &String| {
                map.colors
                    .get(&word.to_lowercase())
                    .map(String::as_str)
                    .or(words::ground(word))
            };
            let drawn: Vec<&String> = hex
                .words
                .iter()
                .filter(|word| !words::symbols(word).is_empty())
                .collect();
            let mut symbols: Vec<_> = drawn.iter().flat_map(|word| words::symbols(word)).collect();
            symbols.dedup();
            let ground = hex
                .words
                .iter()
                .rfind(|word| own_fill(word).is_some() && !drawn.contains(word));
            let strange = hex
                .words
                .iter()
                .filter(|word| !words::is_known(word) && own_fill(word).is_none());
            self.unknown.extend(
                hex.words
                    .iter()
                    .filter(|word| !words::is_known(word) && own_fill(word).is_none())
                    .map(|word| excerpt(word)),
            );
            let name = |word: &str| excerpt(&word.replace('-', " "));
            let mut add = |order: u8, name: String, fill: &str, symbols: String| {
                tables
                    .entry((order, name, fill.to_owned(), symbols))
                    .or_default()
                    .push(at)
            };
            if let Some((word, fill)) = ground.and_then(|word| Some((word, own_fill(word)?))) {
                // A colour's own name explains nothing.
                let is_color = ["green", "grey", "gray", "white", "empty", "soil"]
                    .iter()
                    .any(|end| word.ends_with(end));
                add(
                    0,
                    if is_color { String::new() } else { name(word) },
                    fill,
                    String::new(),
                );
            }
            if !symbols.is_empty() {
                let tint = drawn.iter().find_map(|word| own_fill(word)).or(symbols
                    .iter()
                    .find_map(|&symbol| words::tint(symbol))
                    .filter(|_| map.tints_terrain));
                let (names, signs) = (
                    drawn.iter().map(|word| name(word)).collect::<Vec<_>>(),
                    symbols
                        .iter()
                        .rev()
                        .take(2)
                        .rev()
                        .map(|symbol| symbol.name())
                        .collect::<Vec<_>>(),
                );
                add(
                    1,
                    excerpt(&names.join(", ")),
                    tint.filter(|_| ground.is_none()).unwrap_or_default(),
                    signs.join(", "),
                );
            }
            for word in strange {
                let next = words::SPARE_FILLS[spare.len() % words::SPARE_FILLS.len()];
                add(
                    2,
                    name(word),
                    spare.entry(word).or_insert(next),
                    String::new(),
                );
            }
            cliffs.extend(
                hex.words
                    .iter()
                    .filter_map(|word| words::cliff(word))
                    .map(|side| format!("{}:{side}", self.address(at))),
            );
        }
        for ((_, name, fill, symbols), mut cells) in tables {
            cells.dedup();
            self.table(
                "cells",
                &[
                    ("at", &self.list(&cells)),
                    ("fill", &fill),
                    ("symbol", &symbols),
                    ("name", &name),
                ],
            );
        }
        for (at, label) in map
            .hexes
            .iter()
            .filter_map(|(at, hex)| Some((*at, hex.label.as_ref()?)))
        {
            let label = self.label(at, label);
            self.table("cells", &[("at", &self.address(at)), ("text", &label)]);
        }
        if !cliffs.is_empty() {
            self.table(
                "edge",
                &[
                    ("at", &cliffs.join(", ")),
                    ("color", "#6b4a2b"),
                    ("name", "cliff"),
                ],
            );
        }
    }

    fn routes(&mut self, map: &Map, is_inside: impl Fn(At) -> bool, cell: f64) {
        for route in &map.routes {
            let known = words::route(&route.word);
            self.unknown
                .extend(known.is_none().then(|| excerpt(&route.word)));
            let (color, share, style) = known.unwrap_or(("#555555", 0.05, "solid"));
            let color = map
                .colors
                .get(&format!("{} path", route.word.to_lowercase()))
                .map_or(color, String::as_str);
            // A stretch on the map keeps one cell beyond each end, towards which it leaves.
            let stretches = route
                .cells
                .chunk_by(|a, b| is_inside(*a) == is_inside(*b))
                .scan(0, |end, run| {
                    *end += run.len();
                    Some(is_inside(run[0]).then(|| {
                        &route.cells
                            [(*end - run.len()).saturating_sub(1)..route.cells.len().min(*end + 1)]
                    }))
                });
            let stretch = |cells: &[At]| {
                cells
                    .iter()
                    .map(|&at| self.address(at))
                    .collect::<Vec<_>>()
                    .join(" > ")
            };
            let at = stretches
                .flatten()
                .filter(|cells| cells.len() > 1)
                .map(stretch)
                .collect::<Vec<_>>()
                .join(", ");
            if !at.is_empty() {
                let (label, width) = (
                    self.label(route.cells[0], route.label.as_deref().unwrap_or_default()),
                    format!("{:.1}mm", share * cell),
                );
                let style = if style == "solid" { "" } else { style };
                self.table(
                    "path",
                    &[
                        ("at", &at),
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
}

/// The smallest A paper on which the cells are readable, and about how large they are there.
fn paper(columns: i32, rows: i32) -> (&'static str, f64) {
    let (width, height) = (
        (f64::from(columns) * 1.5 + 0.5) / SQRT_3,
        f64::from(rows) + 0.5,
    );
    let cell = |name: &'static str| {
        let size = PAPERS
            .iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(name))
            .map(|(_, size)| *size)
            .unwrap_or_default();
        (
            name,
            [size, size.turned()]
                .map(|page| ((page.w - FURNITURE[0]) / width).min((page.h - FURNITURE[1]) / height))
                .into_iter()
                .fold(0.0, f64::max),
        )
    };
    ["a4", "a3", "a2", "a1"]
        .map(cell)
        .into_iter()
        .find(|(_, cell)| *cell >= READABLE)
        .unwrap_or_else(|| cell("a0"))
}

pub fn sheet(map: Map, name: &str) -> Result<Imported> {
    let span = |part: fn(&At) -> i32| {
        (
            map.hexes.keys().map(part).min().unwrap_or(1),
            map.hexes.keys().map(part).max().unwrap_or(1),
        )
    };
    let ((left, right), (top, bottom)) = (span(|at| at.0), span(|at| at.1));
    let (columns, rows) = (right - left + 1, bottom - top + 1);
    check_cells((columns * rows) as u64)?;
    let digits = if [left, right, top, bottom]
        .iter()
        .any(|number| number.abs() > 99)
    {
        3
    } else {
        2
    };
    let (mut writer, (paper, cell)) = (
        Writer {
            text: String::new(),
            digits,
            unknown: BTreeSet::new(),
            cut: Vec::new(),
        },
        paper(columns, rows),
    );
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
    let title: String = map
        .title
        .as_deref()
        .unwrap_or_default()
        .chars()
        .take(limits::LINE)
        .collect();
    writer.keys(&[
        ("format", "1"),
        ("title", &title),
        ("credit", map.credit.as_deref().unwrap_or_default()),
        ("lang", if has_russian { "ru" } else { "" }),
        ("paper", paper),
        ("columns", &columns.to_string()),
        ("rows", &rows.to_string()),
        ("numbering", "wargame"),
        ("column-start", &unless(left, 1)),
        ("row-start", &unless(top, 1)),
        ("high", if left % 2 == 0 { "even" } else { "" }),
        ("padding", &unless(digits as i32, 2)),
        ("legend", "true"),
        (
            "text-overflow",
            if map.hexes.values().any(|hex| hex.label.is_some()) {
                "true"
            } else {
                ""
            },
        ),
    ]);
    writer.cells(&map);
    writer.routes(
        &map,
        |(x, y)| (left..=right).contains(&x) && (top..=bottom).contains(&y),
        cell.min(25.0),
    );
    let (mut warnings, name) = (map.warnings, excerpt(name));
    if !writer.unknown.is_empty() {
        let words = writer
            .unknown
            .iter()
            .take(60)
            .cloned()
            .collect::<Vec<_>>()
            .join(", ");
        let message = say!(unknown_words, name, words);
        warnings.push(Diagnostic::warning(message).hint(say!(unknown_words_hint, name)));
    }
    if !writer.cut.is_empty() {
        let (most, cells) = (limits::CELL_TEXT, excerpt(&writer.cut.join(", ")));
        warnings.push(Diagnostic::warning(say!(names_cut, most, cells)));
    }
    Ok(Imported {
        toml: writer.text,
        warnings,
    })
}
