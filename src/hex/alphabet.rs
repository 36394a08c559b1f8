//! The alphabets that label columns and rows.

use unicode_normalization::UnicodeNormalization;

/// This Russian letter looks like the digit 3 in any font, so pages spell out its name.
pub const ZE: &str = "З";
pub const ZE_SPELLED: &str = "Зэ";

struct NamedAlphabet {
    /// The usual name comes first.
    names: &'static [&'static str],
    letters: &'static str,
}

const NAMED: [NamedAlphabet; 3] = [
    NamedAlphabet {
        names: &["russian", "ru", "cyrillic", "русский"],
        letters: "АБВГДЕЁЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ",
    },
    NamedAlphabet {
        names: &["russian-short", "ru-short"],
        letters: "АБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ",
    },
    NamedAlphabet {
        names: &["latin", "en", "english", "латиница"],
        letters: "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
    },
];

/// The letters of an axis: at least one, and no two that differ only in case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Alphabet {
    letters: Vec<String>,
    is_named: bool,
}

impl Alphabet {
    pub const NAMES: [&str; 3] = [NAMED[0].names[0], NAMED[1].names[0], NAMED[2].names[0]];

    pub fn named(name: &str) -> Option<Self> {
        let name = name.trim().to_lowercase().replace('_', "-");
        let named = NAMED
            .iter()
            .find(|named| named.names.contains(&name.as_str()))?;
        Some(Self {
            letters: named.letters.chars().map(String::from).collect(),
            is_named: true,
        })
    }

    /// An alphabet of the user's own. The error is the repeated letter, or is empty if a letter is missing.
    pub fn of_letters(letters: Vec<String>) -> Result<Self, String> {
        if letters.is_empty() {
            return Err(String::new());
        }
        let mut seen = std::collections::HashSet::new();
        for letter in &letters {
            if letter.is_empty() || !seen.insert(fold(letter)) {
                return Err(letter.clone());
            }
        }
        Ok(Self {
            letters,
            is_named: false,
        })
    }

    /// How many lines the alphabet can label. A built-in one has no limit.
    pub fn limit(&self) -> Option<usize> {
        (!self.is_named).then_some(self.letters.len())
    }

    /// The label of line `index`, counted from 0. Past the last letter, labels go on as a spreadsheet's
    /// columns do (bijective numeration): А … Я, АА, АБ.
    pub fn label(&self, index: usize) -> String {
        let base = self.letters.len();
        let last = &self.letters[index % base];
        if index < base || base == 1 {
            last.clone()
        } else {
            self.label(index / base - 1) + last
        }
    }

    /// The line that `label` names, however it is typed: the reverse of [`Self::label`].
    pub(crate) fn index(&self, label: &str) -> Option<usize> {
        /// No board has so many lines that a label would be longer.
        const LONGEST: usize = 3;
        let place = |typed: &str| {
            let typed = to_cyrillic_homoglyphs(&fold(typed));
            self.letters
                .iter()
                .position(|it| to_cyrillic_homoglyphs(&fold(it)) == typed)
        };
        let label = label.replace(ZE_SPELLED, ZE);
        if !self.is_named || label.chars().count() > LONGEST {
            return place(&label);
        }
        let mut letters = label.chars().map(|letter| place(&letter.to_string()));
        let count = letters.try_fold(0, |sum, place| Some(sum * self.letters.len() + place? + 1));
        count?.checked_sub(1)
    }
}

/// `A` for 0, and `AA` for 26, as a spreadsheet's columns and a lettered list go.
pub fn latin_label(index: usize) -> String {
    Alphabet::named("latin")
        .expect("a built-in alphabet")
        .label(index)
}

/// The form in which labels are compared: Unicode NFC, in capitals. Е and Ё stay distinct.
pub fn fold(text: &str) -> String {
    // Normalising is slow, and plain Latin and Russian letters are in NFC already.
    if text
        .chars()
        .all(|c| c.is_ascii() || ('Ё'..='ё').contains(&c))
    {
        return text.to_uppercase();
    }
    let text = composed(text.chars());
    text.chars().flat_map(char::to_uppercase).collect()
}

/// `text` in Unicode NFC, where a letter and its accent are one character.
pub fn composed(text: impl Iterator<Item = char>) -> String {
    text.nfc().collect()
}

/// Replaces Latin capitals with the Cyrillic ones that look the same.
pub fn to_cyrillic_homoglyphs(text: &str) -> String {
    let pairs = || "ABCEËHKMOPTXY".chars().zip("АВСЕЁНКМОРТХУ".chars());
    text.chars()
        .map(|c| {
            pairs()
                .find(|(latin, _)| *latin == c)
                .map_or(c, |(_, cyrillic)| cyrillic)
        })
        .collect()
}
