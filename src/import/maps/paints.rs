//! A map's cells, grouped by the fills and symbols that their words give them.

use std::collections::BTreeMap;

use super::{
    map::{At, Map},
    words,
};
use crate::{content::Symbol, diagnostic::excerpt};

/// The max number of symbols in one cell. The words that are drawn last win.
const MAX_SYMBOLS: usize = 2;
/// The endings of words that only name a colour, which explains nothing in a legend.
const COLOR_NAMES: [&str; 6] = ["green", "grey", "gray", "white", "empty", "soil"];

/// In the order of painting.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Layer {
    Ground,
    Symbols,
    UnknownWord,
    Shade,
}

/// The values of one `[[cells]]` table; an empty string is not written. Tables sort by these fields, in this
/// order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Paint {
    layer: Layer,
    /// The name in the legend.
    pub name: String,
    pub fill: String,
    pub symbols: String,
}

#[derive(Default)]
pub struct Paints {
    pub cells: BTreeMap<Paint, Vec<At>>,
    /// The unknown words that get no colour, and so are written into their cells.
    pub written: BTreeMap<At, Vec<String>>,
    /// The fill that each unknown word was given.
    spare_fills: BTreeMap<String, &'static str>,
}

impl Paints {
    pub fn of(map: &Map) -> Self {
        let mut paints = Self::default();
        for (&at, hex) in &map.hexes {
            let ground = ground_paint(map, &hex.words);
            let symbols = symbol_paint(map, &hex.words, ground.is_some());
            let mut is_filled = false;
            for paint in ground.into_iter().chain(symbols) {
                is_filled |= !paint.fill.is_empty();
                paints.add(paint, at);
            }
            for word in &hex.words {
                if let Some(fill) = words::shade(word) {
                    paints.add(Paint::of_word(Layer::Shade, word, fill), at);
                } else if words::is_known(word) || fill_of(map, word).is_some() {
                    continue;
                } else if !is_filled && let Some(paint) = paints.spare_paint(word) {
                    paints.add(paint, at);
                    is_filled = true;
                } else {
                    paints
                        .written
                        .entry(at)
                        .or_default()
                        .push(legend_name(word));
                }
            }
        }
        paints
    }

    /// The unknown words that were given a colour.
    pub fn colored_words(&self) -> impl Iterator<Item = &str> {
        self.spare_fills.keys().map(String::as_str)
    }

    fn add(&mut self, paint: Paint, at: At) {
        let cells = self.cells.entry(paint).or_default();
        if cells.last() != Some(&at) {
            cells.push(at);
        }
    }

    /// Each unknown word takes the next spare fill, and keeps it. `None` once they have run out.
    fn spare_paint(&mut self, word: &str) -> Option<Paint> {
        let next = words::SPARE_FILLS.get(self.spare_fills.len());
        let fill = *self.spare_fills.get(word).or(next)?;
        self.spare_fills.insert(word.to_owned(), fill);
        Some(Paint::of_word(Layer::UnknownWord, word, fill))
    }
}

impl Paint {
    fn of_word(layer: Layer, word: &str, fill: &str) -> Self {
        Self {
            layer,
            name: legend_name(word),
            fill: fill.to_owned(),
            symbols: String::new(),
        }
    }
}

/// The colour that the file gives `word`, or else the built-in one.
fn fill_of<'a>(map: &'a Map, word: &str) -> Option<&'a str> {
    let given = map.colors.get(&word.to_lowercase());
    given.map(String::as_str).or(words::ground(word))
}

fn legend_name(word: &str) -> String {
    excerpt(&word.replace('-', " "))
}

/// The cell's ground colour, from the last of its words that has a colour and no symbol.
fn ground_paint(map: &Map, cell_words: &[String]) -> Option<Paint> {
    let (word, fill) = cell_words
        .iter()
        .rev()
        .filter(|word| words::symbols(word).is_empty() && words::shade(word).is_none())
        .find_map(|word| Some((word, fill_of(map, word)?)))?;
    let mut paint = Paint::of_word(Layer::Ground, word, fill);
    if COLOR_NAMES.iter().any(|end| word.ends_with(end)) {
        paint.name.clear();
    }
    Some(paint)
}

/// The cell's symbols, from all of its words that have any. Those words also fill a cell that has no ground.
fn symbol_paint(map: &Map, cell_words: &[String], has_ground: bool) -> Option<Paint> {
    let drawn: Vec<&String> = cell_words
        .iter()
        .filter(|word| !words::symbols(word).is_empty())
        .collect();
    if drawn.is_empty() {
        return None;
    }
    let mut symbols: Vec<Symbol> = drawn.iter().flat_map(|word| words::symbols(word)).collect();
    symbols.dedup();
    let mut fill = None;
    if !has_ground {
        fill = drawn.iter().find_map(|word| fill_of(map, word));
        if fill.is_none() && map.tints_terrain {
            fill = symbols.iter().find_map(|&symbol| words::tint(symbol));
        }
    }
    let names: Vec<String> = drawn.iter().map(|word| legend_name(word)).collect();
    let shown = &symbols[symbols.len().saturating_sub(MAX_SYMBOLS)..];
    let shown: Vec<&str> = shown.iter().map(|symbol| symbol.name()).collect();
    Some(Paint {
        layer: Layer::Symbols,
        name: excerpt(&names.join(", ")),
        fill: fill.unwrap_or_default().to_owned(),
        symbols: shown.join(", "),
    })
}
