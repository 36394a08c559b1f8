//! Telling a name from whatever else a field holds.

use crate::input::spreadsheet::is_among;

/// More words than this are a sentence.
const MOST_WORDS: usize = 6;
/// As in "Anna 2" or "Team 12". A longer number may be a phone's, or a year of birth.
const MOST_DIGITS: usize = 2;
/// What a name has besides letters: O'Neil, Anna-Maria, A. Petrov, "Marsh, Ida".
const SIGNS: &str = "'’`-‐.,";

/// The words in small letters that may stand inside a name.
const PARTICLES: &str = "van von der den de del della di da dos das do du la le ter ten al el bin binti ibn y e \
                         фон де оглы кызы улы";

/// What a teacher puts right after a name, to mean something.
const FOOTNOTE_MARKS: [char; 5] = ['*', '+', '?', '!', '†'];
/// Remarks that would pass for a third name when they have a capital.
const PRIVATE_WORDS: &str = "absent allergy allergic asthma autism autistic diabetes diabetic dyslexia dyslexic \
                             dyspraxia epilepsy epipen inhaler vegan vegetarian аллергия астма аутизм болеет диабет дислексия \
                             дисграфия инвалид опека эпилепсия";

pub struct Name {
    pub text: String,
    /// Something that is no part of a name stood after it.
    pub is_shortened: bool,
}

impl Name {
    /// The name that `field` starts with, after any number or bullet of a list.
    pub fn in_field(field: &str) -> Option<Self> {
        let words = without_numbering(field).split_whitespace();
        let mut words = words.map(without_marks).peekable();
        let mut kept = Vec::new();
        while let Some(word) = words.next_if(|word| is_name_word(word) && !is_remark(word, &kept)) {
            kept.push(word);
        }
        let rest = Vec::from_iter(words);
        let is_short_number = |word: &str| word.len() <= MOST_DIGITS && word.parse::<u8>().is_ok();
        let mut is_shortened = false;
        match rest[..] {
            [] => {}
            [number] if is_short_number(number) && !kept.is_empty() => kept.push(number),
            _ => {
                is_shortened = true;
                // A word such as "tel." leads into what was cut off.
                while kept.len() > 1 && kept[kept.len() - 1].starts_with(char::is_lowercase) {
                    kept.pop();
                }
            }
        }
        let mut text = kept.join(" ").trim_end_matches(',').to_owned();
        if kept.last().is_some_and(|word| ends_a_sentence(word)) {
            text.pop();
        }
        (1..=MOST_WORDS)
            .contains(&kept.len())
            .then_some(Self { text, is_shortened })
    }
}

fn without_marks(word: &str) -> &str {
    match word.trim_end_matches(FOOTNOTE_MARKS) {
        "" => word,
        rest => rest,
    }
}

/// Whether its dot is a full stop, unlike that of "A.", "A.B." or "Jr.".
fn ends_a_sentence(word: &str) -> bool {
    let stem = word.strip_suffix('.');
    stem.is_some_and(|stem| stem.chars().count() > 2 && !stem.contains('.'))
}

/// Whether all of `field` is a name.
pub fn is_name(field: &str) -> bool {
    Name::in_field(field).is_some_and(|name| !name.is_shortened)
}

/// Whether `field` is only the number of its row.
pub fn is_numbering(field: &str) -> bool {
    /// More are a phone number.
    const MOST: usize = 5;
    let digits = field.trim_end_matches(['.', ')']);
    (1..=MOST).contains(&digits.chars().count()) && digits.chars().all(char::is_numeric)
}

/// Whether `word` starts a remark on the name `before` it, such as "nut allergy" or "ADHD".
fn is_remark(word: &str, before: &[&str]) -> bool {
    let is_capitalised =
        |word: &str| word.starts_with(char::is_uppercase) && word.contains(char::is_lowercase);
    let names = before.iter().filter(|word| is_capitalised(word)).count();
    // "d'Arc" and "al-Rashid" have a capital inside.
    let is_plain_word = word.contains(char::is_lowercase)
        && !word.contains(char::is_uppercase)
        && !is_among(word, PARTICLES);
    let is_abbreviation = word.chars().count() > 1 && word.chars().all(char::is_uppercase);
    let follows_comma = before.last().is_some_and(|word| word.ends_with(','));
    (names >= 1 && is_private(word))
        || (names >= 2 && (is_plain_word || is_abbreviation))
        || (names == 1 && follows_comma && is_plain_word)
}

pub fn is_private(word: &str) -> bool {
    is_among(&word.to_lowercase(), PRIVATE_WORDS)
}

pub fn is_patronymic(word: &str) -> bool {
    ["вич", "ьич", "вна", "чна"]
        .iter()
        .any(|ending| word.ends_with(ending))
}

/// The places of the names that have more words than most, or only one. A remark with a capital, as in
/// "Ida Marsh Glasses", looks just like a third name, and a subheading like a first name, so only the
/// user can tell.
pub fn unlike_most(names: &[String]) -> Vec<usize> {
    let is_counted = |word: &&str| {
        word.starts_with(char::is_uppercase) && !word.ends_with('.') && !is_patronymic(word)
    };
    let length = |name: &String| name.split(' ').filter(is_counted).count();
    let mut lengths = Vec::from_iter(names.iter().map(length));
    lengths.sort_unstable();
    let Some(&usual) = lengths.get(names.len().saturating_sub(1) / 2) else {
        return Vec::new();
    };
    let is_odd =
        |&at: &usize| length(&names[at]) > usual.max(2) || (usual > 1 && !names[at].contains(' '));
    (0..names.len()).filter(is_odd).collect()
}

fn is_name_word(word: &str) -> bool {
    // What is beyond Latin and Cyrillic may have marks that are not letters.
    let is_letter = |c: char| c.is_alphabetic() || ('\u{300}'..'\u{2000}').contains(&c);
    // A dot stands after an initial, and not inside a web address.
    let is_address = word
        .split('.')
        .skip(1)
        .any(|part| part.starts_with(char::is_lowercase) && part.chars().count() > 1);
    word.contains(char::is_alphabetic)
        && !is_address
        && word.chars().all(|c| is_letter(c) || SIGNS.contains(c))
}

/// Whether `field` is a number of a list, or starts with one.
pub fn is_numbered(field: &str) -> bool {
    is_numbering(field) || (field.starts_with(|c: char| c.is_ascii_digit()) && is_name(field))
}

/// `Ida` from `1. Ida`, `12) Ida` or `• Ida`.
fn without_numbering(field: &str) -> &str {
    let after_digits = field.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest =
        after_digits.trim_start_matches(|c: char| c.is_whitespace() || ".)-–—•*·".contains(c));
    // In "5B" and "5 B" the digit is no number of a list.
    let is_class = after_digits.starts_with(' ') && rest.chars().count() == 1;
    if rest.len() == after_digits.len() || is_class {
        field
    } else {
        rest
    }
}
