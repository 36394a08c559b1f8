//! A message before and after its arguments are filled in.

use std::fmt::Display;

use super::Lang;
use crate::geom::show;

/// A message's template, as its `wording.toml` has it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Text {
    pub code: &'static str,
    pub en: &'static str,
    pub ru: &'static str,
}

/// A message with its arguments filled in, in both languages.
#[derive(Clone, Debug, PartialEq)]
pub struct Phrase {
    pub code: &'static str,
    texts: [String; 2],
}

/// What can fill a `{placeholder}` in a [`Text`]: a number, a name, or another phrase.
pub trait Argument {
    fn told(&self, lang: Lang) -> String;
}

impl<T: Display + ?Sized> Argument for T {
    fn told(&self, _: Lang) -> String {
        self.to_string()
    }
}

/// A number shown to at most two decimals, with a decimal comma in Russian.
#[derive(Clone, Copy)]
pub struct Decimal(pub f64);

impl Argument for Decimal {
    fn told(&self, lang: Lang) -> String {
        match lang {
            Lang::Ru => show(self.0).replace('.', ","),
            Lang::En => show(self.0),
        }
    }
}

impl Argument for Phrase {
    fn told(&self, lang: Lang) -> String {
        self.of(lang)
    }
}

impl Argument for Text {
    fn told(&self, lang: Lang) -> String {
        self.get(lang).to_owned()
    }
}

impl Text {
    pub fn get(&self, lang: Lang) -> &'static str {
        [self.ru, self.en][lang as usize]
    }

    pub fn fill(&self, arguments: &[(&str, &dyn Argument)]) -> Phrase {
        let filled = |lang: Lang| {
            let mut parts = self.get(lang).split('{');
            let mut out = parts.next().unwrap_or_default().to_owned();
            for (gap, rest) in parts.filter_map(|part| part.split_once('}')) {
                let (name, forms) = gap.split_once('|').unwrap_or((gap, ""));
                let argument = arguments
                    .iter()
                    .find(|(known, _)| *known == name)
                    .map(|(_, argument)| argument.told(lang));
                let argument = argument.unwrap_or_default();
                out += if forms.is_empty() {
                    &argument
                } else {
                    agreeing(forms, argument.parse().unwrap_or(0), lang)
                };
                out += rest;
            }
            out
        };
        Phrase {
            code: self.code,
            texts: Lang::ALL.map(filled),
        }
    }
}

/// Picks the plural form for `count` from `forms`, which are separated by `|`.
fn agreeing(forms: &str, count: u64, lang: Lang) -> &str {
    let place = match (lang, count % 10, count % 100) {
        (Lang::En, ..) => usize::from(count != 1),
        (_, _, 11..=14) => 2,
        (_, 1, _) => 0,
        (_, 2..=4, _) => 1,
        _ => 2,
    };
    forms.split('|').take(place + 1).last().unwrap_or_default()
}

impl Phrase {
    /// A phrase that is in no `wording.toml`, such as the user's own words.
    pub fn verbatim(text: impl Fn(Lang) -> String) -> Self {
        Self {
            code: "",
            texts: Lang::ALL.map(text),
        }
    }

    /// Several phrases, with commas between them.
    pub fn list(phrases: &[Self]) -> Self {
        Self::verbatim(|lang| {
            phrases
                .iter()
                .map(|phrase| phrase.get(lang))
                .collect::<Vec<_>>()
                .join(", ")
        })
    }

    pub fn get(&self, lang: Lang) -> &str {
        &self.texts[lang as usize]
    }

    pub fn of(&self, lang: Lang) -> String {
        self.get(lang).to_owned()
    }

    pub fn map(self, change: impl Fn(&str) -> String) -> Self {
        Self {
            code: self.code,
            texts: self.texts.map(|text| change(&text)),
        }
    }
}

#[cfg(test)]
#[test]
fn nouns_agree_with_their_numbers_and_an_argument_stays_text() {
    let text = Text {
        code: "",
        en: "{n} {n|cell|cells}",
        ru: "{n} {n|сота|соты|сот}",
    };
    let said = |lang| {
        [1, 2, 5, 11, 21, 112]
            .map(|n| text.fill(&[("n", &n)]).of(lang))
            .join(", ")
    };
    assert_eq!(
        said(Lang::Ru),
        "1 сота, 2 соты, 5 сот, 11 сот, 21 сота, 112 сот"
    );
    assert_eq!(
        said(Lang::En),
        "1 cell, 2 cells, 5 cells, 11 cells, 21 cells, 112 cells"
    );
    assert_eq!(text.fill(&[("n", &"{n}")]).get(Lang::En), "{n} cells");
}
