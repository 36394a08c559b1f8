//! What the words of other tools' maps mean here.

use crate::{config::tree::canonical, content::Symbol, geom::Color, import::spreadsheet};

/// The colour of each kind of ground. All are light enough to print words on.
const GROUNDS: [(&str, &str); 19] = [
    ("empty", "#ffffff"),
    ("white", "#ffffff"),
    ("light-grey", "#e4e4e0"),
    ("grey", "#c6c6c2"),
    ("dark-grey", "#a3a3a0"),
    ("light-green", "#d3e6b0"),
    ("green", "#a9cf8e"),
    ("dark-green", "#7fb27a"),
    ("blue-green", "#a5cbbb"),
    ("light-soil", "#ecdfb8"),
    ("soil", "#d6c193"),
    ("dark-soil", "#b9a074"),
    ("sand", "#f3e7b0"),
    ("dust", "#ece6cf"),
    ("rock", "#cfc8bd"),
    ("water", "#b3d6ee"),
    ("ocean", "#93bfe3"),
    ("snow", "#f4f8fb"),
    ("ice", "#dff0f7"),
];

/// The fills that are given to unknown words, in turn. Each could be some kind of land.
pub const SPARE_FILLS: [&str; 8] = [
    "#e3e0a8", "#d8bfa0", "#c2d2b8", "#efd9b4", "#b9bf8f", "#d9d4c7", "#c9b48a", "#a9bdb0",
];

/// The stems of Russian words, with their English meanings.
const RUSSIAN: [(&str, &str); 36] = [
    ("лес", "forest"),
    ("тайг", "fir-forest"),
    ("джунгл", "jungle"),
    ("город", "town"),
    ("горы", "mountains"),
    ("гора", "mountain"),
    ("холм", "hills"),
    ("болот", "swamp"),
    ("пустын", "desert"),
    ("озер", "lake"),
    ("мор", "ocean"),
    ("океан", "ocean"),
    ("вод", "water"),
    ("равнин", "grass"),
    ("степ", "grass"),
    ("луг", "grass"),
    ("пол", "fields"),
    ("деревн", "village"),
    ("сел", "village"),
    ("замок", "castle"),
    ("крепост", "keep"),
    ("башн", "tower"),
    ("руин", "ruin"),
    ("пещер", "cave"),
    ("храм", "shrine"),
    ("вулкан", "volcano"),
    ("тундр", "tundra"),
    ("берег", "coast"),
    ("порт", "port"),
    ("рек", "river"),
    ("топ", "marsh"),
    ("рощ", "forest"),
    ("пустош", "moor"),
    ("кустарник", "bush"),
    ("оазис", "oasis"),
    ("шахт", "mine"),
];

/// Kinds of land and of place that have no symbol of their own, and the nearest that there is.
const LIKE: [(&str, Symbol); 11] = [
    ("river stream reef bay", Symbol::Water),
    ("oasis pond loch", Symbol::Lake),
    (
        "moor moorland heath heathland badlands wasteland",
        Symbol::Bush,
    ),
    (
        "countryside prairie savanna savannah pasture",
        Symbol::Grass,
    ),
    ("beach shore", Symbol::Coast),
    ("highlands foothills downs", Symbol::Hills),
    ("dunes", Symbol::Desert),
    ("glacier", Symbol::Tundra),
    ("dungeon lair", Symbol::Cave),
    ("monastery abbey", Symbol::Shrine),
    ("stronghold", Symbol::Keep),
];

/// The max number of letters that a Russian word's ending adds to its stem.
const LONGEST_ENDING: usize = 2;

fn english(word: &str) -> String {
    let word = canonical(word).replace("gray", "grey").replace('ё', "е");
    let is_form = |stem: &str| {
        word.strip_prefix(stem)
            .is_some_and(|ending| ending.chars().count() <= LONGEST_ENDING)
    };
    RUSSIAN
        .iter()
        .find(|(stem, _)| is_form(stem))
        .map_or(word.clone(), |(_, english)| (*english).to_owned())
}

pub fn ground(word: &str) -> Option<&'static str> {
    let word = english(word);
    GROUNDS
        .iter()
        .find(|(name, _)| *name == word || (*name == "ocean" && word == "sea"))
        .map(|(_, color)| *color)
}

fn symbol_called(word: &str) -> Option<Symbol> {
    let name = english(word);
    let like = LIKE
        .iter()
        .find(|(names, _)| spreadsheet::is_among(&name, names));
    (like.map(|it| it.1).or(Symbol::called(&name)))
        .or_else(|| Symbol::called(word.to_lowercase().strip_suffix('s')?))
}

/// The symbol for `word`, or those of a mixture such as `forest-hill`. Other pieces of the word, such as
/// `dense`, are ignored.
pub fn symbols(word: &str) -> Vec<Symbol> {
    if ground(word).is_some() {
        return Vec::new();
    }
    if let Some(symbol) = symbol_called(word) {
        return vec![symbol];
    }
    word.split(['-', '_', ' '])
        .filter_map(|part| {
            let is_forested = part.eq_ignore_ascii_case("forested");
            symbol_called(if is_forested { "forest" } else { part })
        })
        .collect()
}

/// The ground colour that the terrain `word`, which has these `symbols`, usually has.
pub fn tint(word: &str, symbols: &[Symbol]) -> Option<Color> {
    const HEATH: Color = Color::hex(0xcbc49a);
    let is_heath = ["moor", "heath", "badland", "waste"]
        .iter()
        .any(|it| english(word).contains(it));
    // A mixture, such as forested hills, has a mixed colour.
    let grounds = symbols
        .iter()
        .filter_map(|&it| Color::parse(usual_ground(it)?));
    let usual = grounds.reduce(|a, b| a.toward(b, 0.5));
    if is_heath { Some(HEATH) } else { usual }
}

/// Whether `word` says that its land is dark or dense, or else pale or thin. `None` if it says neither.
pub fn is_dark(word: &str) -> Option<bool> {
    let word = word.to_lowercase().replace('ё', "е");
    let has = |stems: &str| stems.split(' ').any(|it| word.contains(it));
    let is_dark = has("dark dense deep heavy thick black темн густ дремуч глубок");
    (is_dark || has("light sparse thin shallow светл редк мелк")).then_some(is_dark)
}

pub fn is_water(word: &str) -> bool {
    ["water", "ocean", "sea"].contains(&&*english(word))
}

/// The ground colour that a terrain with this symbol usually has.
pub fn usual_ground(symbol: Symbol) -> Option<&'static str> {
    use Symbol::*;
    ground(match symbol {
        Forest | Fir | FirForest => "green",
        Jungle => "dark-green",
        Tree | Bush | Grass => "light-green",
        Fields | Hills => "light-soil",
        Desert | Coast => "sand",
        Marsh | Swamp => "blue-green",
        Mountain | Mountains | Volcano => "rock",
        Lake | Water => "water",
        Tundra => "ice",
        _ => return None,
    })
}

/// A faint colour that lies over the ground.
pub fn shade(word: &str) -> Option<&'static str> {
    word.eq_ignore_ascii_case("dry").then_some("#f3e7b055")
}

/// The side of its cell that `cliff0` to `cliff5` marks.
pub fn cliff(word: &str, is_pointy: bool) -> Option<&'static str> {
    let sides = if is_pointy {
        "top-left top-right right bottom-right bottom-left left"
    } else {
        "top-left top top-right bottom-right bottom bottom-left"
    };
    sides
        .split(' ')
        .nth(word.strip_prefix("cliff")?.parse().ok()?)
}

pub fn is_known(word: &str) -> bool {
    is_kind(word) || !symbols(word).is_empty() || cliff(word, false).is_some()
}

/// Whether all of `word` names a ground or a symbol, as "lake" does and "lake mirror" does not.
pub fn is_kind(word: &str) -> bool {
    ground(word).is_some() || symbol_called(word).is_some()
}

/// The first word of a place's name that has the symbol of something built: "tower" in "Black Tower".
pub fn buildings_in(name: &str) -> Vec<String> {
    let is_building = |word: &String| {
        ground(word).is_none() && symbol_called(word).is_some_and(|symbol| symbol.is_place())
    };
    spreadsheet::words(name)
        .into_iter()
        .filter(is_building)
        .take(1)
        .collect()
}

/// Whether a field is a sentence, and not a terrain, a list of them or a name.
pub fn is_prose(field: &str) -> bool {
    /// In words. "The Tower of the Changer" is still a name.
    const LONGEST_NAME: usize = 5;
    let count = |text: &str| text.split_whitespace().count();
    let has_full_stop = field.ends_with(['.', '!', '?', '…']) && count(field) > 1;
    let is_list = split(field).iter().all(|part| count(part) <= 2);
    has_full_stop || (count(field) > LONGEST_NAME && !is_list)
}

/// A spreadsheet's terrain as words: `Forest, hills` is two, and `Dense forest` is one.
pub fn split(terrain: &str) -> Vec<String> {
    let words = terrain.split([',', ';', '/', '+', '&', '\n']).map(|part| {
        part.split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
            .to_lowercase()
    });
    words
        .filter(|word| !word.is_empty() && word != "-")
        .collect()
}

/// How a path is drawn.
pub struct RouteLook {
    pub color: &'static str,
    /// As a share of the cell.
    pub width: f64,
    pub style: &'static str,
}

/// The look of the paths of unknown word `number`. Dashes vary as well as colours, so that they differ in
/// grey too.
pub fn spare_route(number: usize) -> RouteLook {
    RouteLook {
        color: ["#555555", "#8a4fa8", "#c0661a", "#1f8a7a"][number % 4],
        width: 0.05,
        style: ["solid", "dashed", "dotted"][number % 3],
    }
}

pub fn route(word: &str) -> Option<RouteLook> {
    let (color, width, style) = match canonical(word).as_str() {
        "river" | "stream" | "canal" | "река" | "ручей" => ("#3f86c4", 0.09, "solid"),
        "canyon" => ("#8a6a48", 0.14, "solid"),
        "road" | "highway" => ("#6b4a2b", 0.055, "solid"),
        "trail" | "path" | "track" => ("#6b4a2b", 0.04, "dashed"),
        "border" => ("#b03030", 0.05, "dotted"),
        "cliff" | "cliffs" => ("#6b4a2b", 0.08, "dashed"),
        "trade" => ("#c0661a", 0.07, "solid"),
        "communication" => ("#2f7d4f", 0.04, "dashed"),
        _ => return None,
    };
    Some(RouteLook {
        color,
        width,
        style,
    })
}

/// Whether `word` stands for one spot on a map, and not for a kind of land.
pub fn is_place(word: &str) -> bool {
    symbols(word).iter().any(|symbol| symbol.is_place())
}
