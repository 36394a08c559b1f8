//! A map's cells, grouped by the fills and symbols that their words give them.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    map::{At, Map},
    words,
};
use crate::{content::Symbol, diagnostic::excerpt, geom::Color};

/// The max number of symbols in one cell. The words that are drawn last win.
const MAX_SYMBOLS: usize = 3;
/// The endings of words that only name a colour, which explains nothing in a legend.
const COLOR_NAMES: [&str; 6] = ["green", "grey", "gray", "white", "empty", "soil"];

/// In the order of painting.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Layer {
    Ground,
    UnknownWord,
    Terrain,
    Place,
    /// All the symbols of a cell that has several words. Each word has its own line in the legend.
    Mixture,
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
    pub spare_fills: BTreeMap<String, &'static str>,
}

impl Paints {
    pub fn of(map: &Map) -> Self {
        let mut paints = Self::default();
        let tones = tones(map);
        for (&at, hex) in &map.hexes {
            let ground = ground_paint(map, &hex.words);
            let symbols = symbol_paints(map, &hex.words, ground.is_some(), &tones);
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
    excerpt(&word.replace(['-', '_'], " "))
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
    } else if words::is_water(word) {
        paint.symbols = Symbol::Water.name().to_owned();
    }
    Some(paint)
}

/// The usual fill of each word of terrain. Words that share their symbols, such as "forest" and "dark forest",
/// get different tones of one colour.
fn tones(map: &Map) -> BTreeMap<&str, String> {
    /// The contrast of each darker tone with the usual one, and the strength of each paler one.
    const DARKER: [f64; 3] = [1.22, 1.5, 1.8];
    const PALER: [f64; 2] = [0.5, 0.22];
    let all = BTreeSet::from_iter(map.hexes.values().flat_map(|hex| &hex.words));
    let mut all = Vec::from_iter(all.into_iter().filter(|_| map.tints_terrain));
    all.sort_by_key(|word| word.len());
    let mut by_symbols: BTreeMap<Vec<Symbol>, Vec<(String, Color)>> = BTreeMap::new();
    let mut tones = BTreeMap::new();
    for word in all {
        let symbols = words::symbols(word);
        let Some(usual) = words::tint(word, &symbols) else {
            continue;
        };
        let known = by_symbols.entry(symbols).or_default();
        let stem = word.to_lowercase().trim_end_matches('s').to_owned();
        let (darker, paler) = (
            DARKER.map(|it| usual.tone(it)),
            PALER.map(|it| usual.faded(it)),
        );
        let choices = match words::is_dark(word) {
            Some(true) => [&darker[..], &[usual], &paler].concat(),
            Some(false) => [&paler[..], &[usual], &darker].concat(),
            None => [&[usual, paler[0]], &darker[..], &paler[1..]].concat(),
        };
        let same = known.iter().find(|it| it.0 == stem).map(|it| it.1);
        let free = choices
            .into_iter()
            .find(|tone| known.iter().all(|it| it.1 != *tone));
        known.extend(free.filter(|_| same.is_none()).map(|tone| (stem, tone)));
        tones.insert(word.as_str(), same.or(free).unwrap_or(usual).to_string());
    }
    tones
}

/// A paint for each of a cell's words that has symbols, and one for them all if there are several. The first
/// of those words with a colour fills a cell that has no ground.
fn symbol_paints(
    map: &Map,
    cell_words: &[String],
    has_ground: bool,
    tones: &BTreeMap<&str, String>,
) -> Vec<Paint> {
    let names = |symbols: &[Symbol]| {
        let shown = &symbols[symbols.len().saturating_sub(MAX_SYMBOLS)..];
        Vec::from_iter(shown.iter().map(|symbol| symbol.name())).join(", ")
    };
    let mut all = Vec::new();
    let mut paints = Vec::new();
    for word in cell_words {
        let symbols = words::symbols(word);
        if symbols.is_empty() {
            continue;
        }
        let fill = fill_of(map, word).or(tones.get(word.as_str()).map(String::as_str));
        let layer = if words::is_place(word) {
            Layer::Place
        } else {
            Layer::Terrain
        };
        paints.push(Paint {
            symbols: names(&symbols),
            ..Paint::of_word(
                layer,
                word,
                fill.filter(|_| !has_ground).unwrap_or_default(),
            )
        });
        all.extend(symbols);
    }
    all.dedup();
    if paints.len() > 1 {
        let mut fills = paints.iter().map(|it| &it.fill).filter(|it| !it.is_empty());
        let first = fills.next().filter(|_| fills.next().is_some()).cloned();
        paints.push(Paint {
            symbols: names(&all),
            ..Paint::of_word(Layer::Mixture, "", &first.unwrap_or_default())
        });
    }
    paints
}
