//! One value as it was typed, and what it can be read as.

use std::path::{Path, PathBuf};

use super::{
    option::Words,
    tree::{Rank, canonical},
};
use crate::{
    diagnostic::{Diagnostic, Phrase, Place, Result, excerpt, nearest, say},
    geom::{Color, Length, parse_decimal, show},
};

/// A value with its key and its place, kept wherever a later step may have to complain about it.
#[derive(Clone, Debug)]
pub struct Typed {
    pub text: String,
    pub key: &'static str,
    pub place: Place,
    pub rank: Rank,
}

impl Typed {
    pub fn error(&self, message: Phrase) -> Diagnostic {
        Diagnostic::error(message).at(&self.place).about(self.key)
    }

    /// Another value from the same place.
    pub fn with(&self, text: &str) -> Self {
        Self { text: text.trim().to_owned(), key: self.key, place: self.place.clone(), rank: self.rank }
    }

    /// The value as a message quotes it.
    pub fn shown(&self) -> String {
        excerpt(self.text.trim())
    }

    /// The value as a path: from the folder of the file that it was typed in, if any.
    pub fn path(&self) -> PathBuf {
        let folder = self.place.source.name.as_deref().and_then(|name| Path::new(name).parent());
        folder.unwrap_or(Path::new("")).join(self.text.trim().replace('\\', "/"))
    }

    pub fn is(&self, word: &str) -> bool {
        self.text.trim().eq_ignore_ascii_case(word)
    }

    /// The parts between any of `separators`, without empty ones.
    pub fn split(&self, separators: &[char]) -> Vec<Self> {
        self.text.split(separators).filter(|part| !part.trim().is_empty()).map(|part| self.with(part)).collect()
    }

    /// "`key` must be …, not `value`".
    pub fn must_be(&self, what: &Phrase) -> Diagnostic {
        let (key, shown, Phrase { en, ru }) = (self.key, self.shown(), what);
        self.error(say!("`{key}` must be {en}, not `{shown}`", "«{shown}» не подходит: нужно {ru}"))
    }

    pub fn switch(&self) -> Result<bool> {
        match canonical(&self.text).as_str() {
            "true" | "yes" | "y" | "on" | "1" | "да" | "истина" => Ok(true),
            "false" | "no" | "n" | "off" | "0" | "нет" | "ложь" => Ok(false),
            _ => Err(self.must_be(&say!("true or false", "true или false"))),
        }
    }

    pub fn count(&self, least: u64, most: u64) -> Result<u64> {
        let text = self.text.trim();
        let whole = text.split_once(['.', ',']).filter(|(_, zeros)| matches!(*zeros, "0" | "00"));
        let number = whole.map_or(text, |(whole, _)| whole).parse::<u64>().ok();
        number.filter(|number| (least..=most).contains(number)).ok_or_else(|| {
            self.must_be(&if most == u64::MAX && !text.bytes().all(|byte| byte.is_ascii_digit()) {
                say!("a whole number, {least} or more", "целое число от {least}")
            } else {
                say!("a whole number from {least} to the limit of {most}", "целое число от {least} до {most}")
            })
        })
    }

    pub fn number(&self, least: f64, most: f64) -> Result<f64> {
        let text = self.text.trim();
        let number = text.strip_suffix('%').map_or_else(|| parse_decimal(text), |it| Some(parse_decimal(it)? / 100.0));
        (number.filter(|number| (least..=most).contains(number)))
            .ok_or_else(|| self.must_be(&say!("a number from {least} to {most}", "число от {least} до {most}")))
    }

    /// In millimetres.
    pub fn length(&self, least: f64, most: f64) -> Result<f64> {
        let (key, shown) = (self.key, self.shown());
        let Some(mm) = Length::parse(&self.text).map(Length::mm) else {
            let (number, unit) = Length::split(&self.text);
            let unit = excerpt(unit);
            let cause = match parse_decimal(number) {
                Some(_) => say!("`{key}` has the unknown unit `{unit}`", "неизвестная единица «{unit}»"),
                None => say!("`{key}` is `{shown}`, which is not a number", "«{shown}» — не число"),
            };
            return Err(self.error(cause).hint(say!(
                "write a length such as 25mm, 2.5cm, 1in or 72pt",
                "напишите длину, например 25 мм, 2,5 см или 1 in"
            )));
        };
        let (low, high) = (show(least), show(most));
        let cause = match mm {
            _ if mm < 0.0 => say!("`{key}` is negative: `{shown}`", "длина не бывает отрицательной: «{shown}»"),
            _ if mm == 0.0 && least > 0.0 => say!("`{key}` is zero", "длина не может быть нулевой"),
            _ if mm < least => say!("`{key}` is too small: `{shown}`", "«{shown}» — слишком мало"),
            _ if mm > most => say!("`{key}` is past its limit: `{shown}`", "«{shown}» — больше предела"),
            _ => return Ok(mm.abs()),
        };
        Err(self.error(cause).hint(say!("give a length from {low} to {high} mm", "укажите от {low} до {high} мм")))
    }

    pub fn choice(&self, choices: &[Words]) -> Result<&'static str> {
        let typed = canonical(&self.text).replace("center", "centre");
        let typed = match typed.as_str() {
            "russian" => "ru",
            "english" => "en",
            other => other.strip_suffix("-top").or(other.strip_suffix("-topped")).unwrap_or(other),
        };
        let names = || choices.iter().map(|[name, _]| *name);
        let found = choices.iter().find(|[name, russian]| *name == typed || canonical(russian) == typed);
        found.map(|[name, _]| *name).ok_or_else(|| {
            let all = names().collect::<Vec<_>>().join(", ");
            self.must_be(&say!("one of {all}", "одно из значений: {all}")).hint(nearest(typed, names()))
        })
    }

    /// `None` for the word `none`.
    pub fn color(&self) -> Result<Option<Color>> {
        if self.is("none") {
            return Ok(None);
        }
        Color::parse(&self.text).map(Some).ok_or_else(|| {
            self.must_be(&say!("a colour such as red or #3366cc", "название цвета или код вроде #3366cc"))
        })
    }
}
