//! Parsing one line of a Text Mapper map.

use crate::import::maps::map::{At, FARTHEST, two_digits};

const QUOTES: [char; 3] = ['"', '“', '”'];
/// SVG transforms that may follow a label. They are ignored, since hexsheet places labels itself.
const TRANSFORMS: [&str; 6] = [
    "rotate(",
    "translate(",
    "scale(",
    "matrix(",
    "skewX(",
    "skewY(",
];

/// A cell as a line names it. A map may have several levels, one above another.
pub struct Stop {
    pub at: At,
    pub level: i32,
}

/// The cells that a line starts with: `0101` or `100.01`, or `0101-0302` for a path. Never empty.
pub fn stops(mut text: &str) -> Option<Vec<Stop>> {
    let mut stops = Vec::new();
    loop {
        let (stop, rest) = dotted_stop(text).or_else(|| plain_stop(text))?;
        stops.push(stop);
        if rest.is_empty() {
            return Some(stops);
        }
        text = rest.strip_prefix('-')?;
    }
}

fn plain_stop(text: &str) -> Option<(Stop, &str)> {
    let (column, rest) = two_digits(text)?;
    let (row, rest) = two_digits(rest)?;
    let (level, rest) = match two_digits(rest) {
        // Here a hyphen leads to the next stop, and is no minus.
        Some(found) if !rest.starts_with('-') => found,
        _ => (0, rest),
    };
    let at = At::new(column, row);
    Some((Stop { at, level }, rest))
}

fn dotted_stop(text: &str) -> Option<(Stop, &str)> {
    let (column, rest) = number(text)?;
    let (row, rest) = number(rest.strip_prefix('.')?)?;
    let (level, rest) = rest.strip_prefix('.').map_or(Some((0, rest)), number)?;
    let at = At::new(column, row);
    Some((Stop { at, level }, rest))
}

/// The number that `text` starts with, and the rest.
fn number(text: &str) -> Option<(i32, &str)> {
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    let rest = unsigned.trim_start_matches(|c: char| c.is_ascii_digit());
    let number: i32 = text[..text.len() - rest.len()].parse().ok()?;
    (number.unsigned_abs() <= FARTHEST as u32).then_some((number, rest))
}

/// What follows the first word of a line.
pub struct Rest<'a> {
    /// The words outside quotes.
    pub words: Vec<&'a str>,
    pub quotes: Vec<Quote<'a>>,
}

/// `tag="text"`, or a bare `"text"`, whose tag is empty.
pub struct Quote<'a> {
    pub tag: &'a str,
    pub text: &'a str,
}

impl Quote<'_> {
    /// The text to print: without the link of `link|label`, and with XML entities decoded.
    pub fn label(&self) -> String {
        let text = self.text.trim_start_matches("[[").trim_end_matches("]]");
        let label = text.split_once('|').map_or(text, |(_, label)| label);
        quick_xml::escape::unescape(label).map_or_else(|_| label.to_owned(), String::from)
    }
}

impl<'a> Rest<'a> {
    /// Reads up to any comment.
    pub fn parse(text: &'a str) -> Self {
        let mut rest = Self {
            words: Vec::new(),
            quotes: Vec::new(),
        };
        let mut parts = text.split(QUOTES);
        while let Some(outside) = parts.next() {
            for word in outside.split_whitespace() {
                if word.starts_with('#') {
                    return rest;
                }
                rest.words.push(word);
            }
            if let Some(inside) = parts.next() {
                let tag = rest
                    .words
                    .pop_if(|_| outside.ends_with('='))
                    .unwrap_or_default();
                rest.quotes.push(Quote {
                    tag: tag.trim_end_matches('='),
                    text: inside.trim(),
                });
            }
        }
        rest
    }

    pub fn tagged(&self, tag: &str) -> Option<&'a str> {
        Some(self.quotes.iter().find(|quote| quote.tag == tag)?.text)
    }

    /// The quoted labels: names first, and then the other tagged texts.
    pub fn labels(&self) -> Vec<String> {
        let mut quotes = Vec::from_iter(self.quotes.iter().filter(|quote| quote.tag != "size"));
        quotes.sort_by_key(|quote| !["", "name"].contains(&quote.tag));
        quotes.into_iter().map(Quote::label).collect()
    }

    /// The words that say what is in the cell, without a label's size and transforms.
    pub fn terms(&self) -> Vec<String> {
        let mut terms = Vec::new();
        let mut is_in_transform = false;
        for word in &self.words {
            is_in_transform |= TRANSFORMS.iter().any(|start| word.starts_with(start));
            if !is_in_transform && word.trim_end_matches('%').parse::<f64>().is_err() {
                terms.push((*word).to_owned());
            }
            is_in_transform &= !word.ends_with(')');
        }
        terms
    }
}

/// A Traveller world as `Alba 0101 A788899-C N G`.
pub struct World {
    pub at: At,
    /// The world's name, its profile, and its bases and trade codes.
    pub labels: [String; 3],
}

impl World {
    pub fn parse(line: &str) -> Option<Self> {
        let words = Vec::from_iter(line.split_whitespace());
        let profile = (1..words.len()).find(|&at| is_profile(words[at]))?;
        let (stop, "") = plain_stop(words[profile - 1])? else {
            return None;
        };
        let name = words[..profile - 1].join(" ");
        let labels = [
            name,
            words[profile].to_owned(),
            words[profile + 1..].join(" "),
        ];
        Some(Self {
            at: stop.at,
            labels,
        })
    }
}

/// Whether `word` is a Universal World Profile: seven digits or capitals, a hyphen and a tech level.
fn is_profile(word: &str) -> bool {
    let is_code = |text: &str| {
        text.bytes()
            .all(|byte| byte.is_ascii_digit() || byte.is_ascii_uppercase() || byte == b'?')
    };
    word.split_once('-').is_some_and(|(world, level)| {
        world.len() == 7 && (1..=2).contains(&level.len()) && is_code(world) && is_code(level)
    })
}
