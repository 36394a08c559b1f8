//! Everything that hexsheet says, in English and in Russian.
//!
//! The messages are in a `wording.toml` beside the code that uses them. `say!(id, argument, other = value)`
//! gives the [`Phrase`] of table `[id]`; a wrong id, or a missing or extra argument, does not compile. In the
//! text, `{count|cell|cells}` picks the plural form that agrees with a number. Russian has three forms:
//! `{count|сота|соты|сот}`.

mod choice;
mod phrase;

pub(crate) use choice::{Choice, Choices, choices};
pub(crate) use phrase::{Argument, Decimal, Phrase, Text};

#[allow(non_camel_case_types)]
pub(crate) mod catalog {
    use super::{Argument, Phrase, Text};
    include!(concat!(env!("OUT_DIR"), "/catalog.rs"));
}

/// The language of a sheet's wording or of a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Lang {
    /// Russian.
    Ru,
    /// English.
    En,
}

impl Lang {
    pub(crate) const ALL: [Self; 2] = [Self::Ru, Self::En];

    /// The two-letter code: `ru` or `en`.
    pub fn code(self) -> &'static str {
        ["ru", "en"][self as usize]
    }

    /// The language with this two-letter code.
    pub fn from_code(code: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|lang| lang.code() == code)
    }

    /// Russian if more of the `letters` are Cyrillic than Latin.
    pub(crate) fn of_letters(letters: impl Iterator<Item = char>) -> Self {
        let vote =
            |c: char| i64::from(('А'..='я').contains(&c)) - i64::from(c.is_ascii_alphabetic());
        if letters.map(vote).sum::<i64>() > 0 {
            Self::Ru
        } else {
            Self::En
        }
    }

    /// The languages in the order of [`Self::CHOICES`].
    pub(crate) const LISTED: &[Self] = &[Self::En, Self::Ru];

    pub(crate) const CHOICES: Choices = &[
        Choice {
            name: "en",
            label: text!(english),
        },
        Choice {
            name: "ru",
            label: text!(russian),
        },
    ];
}

/// The [`Phrase`] with this id, filled in with these arguments.
macro_rules! say {
    (@argument $name:ident) => { $name };
    (@argument $name:ident $value:expr) => { $value };
    ($($id:ident)::+ $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $crate::i18n::catalog::$($id)::+ { $($name: &$crate::i18n::say!(@argument $name $($value)?)),* }.phrase()
    };
}
pub(crate) use say;

/// The [`Text`] with this id, for a constant.
macro_rules! text {
    ($($id:ident)::+) => { $crate::i18n::catalog::$($id)::+::TEXT };
}
pub(crate) use text;

/// `words` with a capital first letter.
pub fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}
