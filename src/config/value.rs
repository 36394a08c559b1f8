//! One value as it was typed, and what it can be read as.

use std::{
    path::{Component, Path, PathBuf},
    sync::Arc,
};

use super::tree::canonical;
use crate::{
    content::File,
    diagnostic::{Diagnostic, Location, Origin, Rank, Result, Source, excerpt, nearest},
    geom::{Color, Length, PT, parse_decimal},
    i18n::{Choice, Choices, Decimal, Phrase, say},
};

/// Further labels that select a choice, because saved files or printed pages use them.
const OTHER_LABELS: [(&str, &[&str]); 8] = [
    ("easy", &["простой", "лёгкая"]),
    ("medium", &["средняя"]),
    ("hard", &["трудная", "сложный"]),
    ("mixed", &["от простых к трудным"]),
    ("light", &["светлая шашка"]),
    ("dark", &["тёмная шашка"]),
    ("light-king", &["светлая дамка"]),
    ("dark-king", &["тёмная дамка"]),
];

/// How far Unicode's full-width forms lie from the ASCII characters that they stand for.
const FULL_WIDTH_SHIFT: u32 = '！' as u32 - '!' as u32;

/// A value with its key and its place, kept wherever a later step may have to complain about it.
#[derive(Clone, Debug)]
pub struct Value {
    pub text: String,
    pub origin: Origin,
    /// The byte offset of `text` in its source, if it appears there verbatim.
    start: Option<usize>,
}

impl Value {
    pub fn new(text: &str, origin: Origin) -> Self {
        let Location { source, span } = &origin.place;
        let inside = source
            .text
            .get(span.clone())
            .and_then(|written| written.find(text));
        Self {
            text: text.to_owned(),
            start: inside.map(|at| span.start + at),
            origin,
        }
    }

    /// A value that nobody typed.
    pub fn built_in(key: &'static str, text: &str) -> Self {
        let place = Location {
            source: Arc::new(Source {
                name: None,
                text: text.to_owned(),
            }),
            span: 0..0,
        };
        Self::new(
            text,
            Origin {
                key,
                place,
                rank: Rank::Template,
            },
        )
    }

    pub fn error(&self, message: Phrase) -> Diagnostic {
        self.origin.error(message)
    }

    /// A value with another `text` and the same origin. If `text` is a slice of this value's, errors
    /// point at just that slice.
    pub fn with(&self, text: &str) -> Self {
        let text = text.trim();
        let mut origin = self.origin.clone();
        let offset = text
            .as_ptr()
            .addr()
            .checked_sub(self.text.as_ptr().addr())
            .filter(|&at| at < self.text.len());
        let start = self.start.zip(offset).map(|(start, offset)| start + offset);
        if let Some(start) = start
            && text.len() < self.text.trim().len()
        {
            origin.place.span = start..start + text.len();
        }
        Self {
            text: text.to_owned(),
            origin,
            start,
        }
    }

    /// The text with full-width characters as ASCII, and without a full stop at its end.
    pub fn plain(&self) -> String {
        let narrow = |c: char| {
            if ('！'..='～').contains(&c) {
                char::from((u32::from(c) - FULL_WIDTH_SHIFT) as u8)
            } else {
                c
            }
        };
        let text: String = self.text.trim().chars().map(narrow).collect();
        match text.strip_suffix(['.', '。']) {
            Some(rest) if !rest.is_empty() => rest.to_owned(),
            _ => text,
        }
    }

    /// The value as a message quotes it.
    pub fn shown(&self) -> String {
        excerpt(self.text.trim())
    }

    /// The value as a path, relative to the folder of the file that it was typed in, if any.
    pub fn path(&self) -> PathBuf {
        let file = self.origin.place.source.name.as_deref();
        let folder = file.and_then(|name| Path::new(name).parent());
        folder
            .unwrap_or(Path::new(""))
            .join(self.text.trim().replace('\\', "/"))
    }

    /// The file that the value names.
    pub fn file(&self) -> File {
        File {
            path: self.path(),
            origin: self.origin.clone(),
            contents: None,
        }
    }

    pub fn is(&self, word: &str) -> bool {
        self.plain().eq_ignore_ascii_case(word)
    }

    /// The non-blank pieces between any of `separators`.
    pub fn split(&self, separators: &[char]) -> Vec<Self> {
        self.text
            .split(separators)
            .filter(|part| !part.trim().is_empty())
            .map(|part| self.with(part))
            .collect()
    }

    /// The error "`key` must be `what`, not `value`".
    pub fn must_be(&self, what: &Phrase) -> Diagnostic {
        self.error(say!(
            bad_value,
            key = self.origin.key,
            what = *what,
            shown = self.shown()
        ))
    }

    pub fn switch(&self) -> Result<bool> {
        match canonical(&self.plain()).as_str() {
            "true" | "yes" | "y" | "on" | "1" | "да" | "истина" => Ok(true),
            "false" | "no" | "n" | "off" | "0" | "нет" | "ложь" => Ok(false),
            _ => Err(self.must_be(&say!(true_or_false))),
        }
    }

    pub fn count(&self, min: u64, max: u64) -> Result<u64> {
        let text = &*self.plain();
        let whole = match text.split_once(['.', ',']) {
            Some((whole, "0" | "00")) => whole,
            _ => text,
        };
        if let Ok(number) = whole.parse::<u64>()
            && (min..=max).contains(&number)
        {
            return Ok(number);
        }
        let is_digits = text.bytes().all(|byte| byte.is_ascii_digit());
        let expected = if max == u64::MAX && !is_digits {
            say!(whole_number_from, min)
        } else {
            say!(whole_number, min, max)
        };
        Err(self.must_be(&expected))
    }

    pub fn number(&self, min: f64, max: f64) -> Result<f64> {
        let text = &*self.plain();
        let number = match text.strip_suffix('%') {
            Some(percent) => parse_decimal(percent).map(|percent| percent / 100.0),
            None => parse_decimal(text),
        };
        number
            .filter(|number| (min..=max).contains(number))
            .ok_or_else(|| {
                self.must_be(&say!(
                    number_between,
                    min = Decimal(min),
                    max = Decimal(max)
                ))
            })
    }

    /// The value as a length in millimetres.
    pub fn length(&self, min: f64, max: f64) -> Result<f64> {
        let key = self.origin.key;
        let shown = self.shown();
        let Some(mm) = Length::parse(&self.plain()).map(Length::mm) else {
            let (number, unit) = Length::split(&self.text);
            let unit = excerpt(unit);
            let cause = match parse_decimal(number) {
                Some(_) => say!(unknown_unit, key, unit),
                None => say!(not_a_number, key, shown),
            };
            return Err(self.error(cause).hint(say!(length_hint)));
        };
        let cause = match mm {
            _ if mm < 0.0 && min >= 0.0 => say!(negative_length, key, shown),
            _ if mm == 0.0 && min > 0.0 => say!(zero_length, key),
            _ if mm < min => say!(length_too_small, key, shown),
            _ if mm > max => say!(length_too_large, key, shown),
            // Adding zero turns -0 into 0.
            _ => return Ok(mm + 0.0),
        };
        // Limits that are whole points, such as those of a size of type, are told in points.
        let [from, to] = [min, max].map(|mm| (mm / PT).round());
        let hint = match min > 0.0 && from * PT == min && to * PT == max {
            true => say!(points_range_hint, from = Decimal(from), to = Decimal(to)),
            false => say!(length_range_hint, low = Decimal(min), high = Decimal(max)),
        };
        Err(self.error(cause).hint(hint))
    }

    /// The value's index in `choices`, matched by name or by a label in either language.
    pub fn choice(&self, choices: Choices) -> Result<usize> {
        let typed = canonical(&self.plain()).replace("center", "centre");
        let typed = typed
            .strip_suffix("-top")
            .or(typed.strip_suffix("-topped"))
            .unwrap_or(&typed);
        let plain = |label: &str| canonical(label).replace('ё', "е");
        let is_typed = |label: &str| plain(label) == plain(typed);
        let is_called = |choice: &Choice| {
            let others = OTHER_LABELS.iter().filter(|(name, _)| *name == choice.name);
            let mut others = others.flat_map(|(_, labels)| labels.iter().copied());
            is_typed(choice.label.en) || is_typed(choice.label.ru) || others.any(is_typed)
        };
        let names = || choices.iter().map(|choice| choice.name);
        if let Some(index) = names().position(|name| name == typed) {
            return Ok(index);
        }
        choices.iter().position(is_called).ok_or_else(|| {
            let all = names().collect::<Vec<_>>().join(", ");
            self.must_be(&say!(one_of, all))
                .hint(nearest(typed, names()))
        })
    }

    /// The word `none` is [`Color::TRANSPARENT`].
    pub fn color(&self) -> Result<Color> {
        let color = if self.is("none") {
            Some(Color::TRANSPARENT)
        } else {
            Color::parse(&self.plain())
        };
        color.ok_or_else(|| self.must_be(&say!(a_colour)))
    }
}

/// Simplifies a path without looking at the disk: `a/../b` becomes `b`.
pub fn tidy(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for part in path.components().filter(|&it| it != Component::CurDir) {
        if part == Component::ParentDir && tidy.file_name().is_some() {
            tidy.pop();
        } else {
            tidy.push(part);
        }
    }
    tidy
}
