//! Telling a name from the phone number or the remark that follows it in the same field.

/// This many digits or more are a phone number, a date or a year. "Team 12" has fewer.
const DIGITS_OF_A_NUMBER: usize = 4;
/// A name ends at any of these.
const STOPS: [char; 14] = [
    '(', '[', '{', '<', ';', ':', '|', '\t', '+', '*', '?', '!', '†', '—',
];
/// The length of the longest lower-case word that may be inside a name, as "van" is.
const PARTICLE: usize = 3;
/// Longer lower-case words that belong to a name: "son of" and "daughter of" in Turkic names.
const PATRONYMICS: [&str; 5] = ["оглы", "кызы", "гызы", "уулу", "угли"];
/// The longest mark in brackets that may tell two pupils of one name apart, as in "Anna (K)".
const INITIALS: usize = 2;

pub struct Name {
    pub text: String,
    /// The whole field that the name is from, without its number in the list.
    pub typed: String,
}

impl Name {
    /// The name that `field` starts with, after any number or bullet of a list.
    pub fn in_field(field: &str) -> Option<Self> {
        let typed = without_numbering(field);
        let mut head = typed.split(STOPS).next().unwrap_or_default();
        if head.matches(char::is_numeric).count() >= DIGITS_OF_A_NUMBER {
            head = head.split(char::is_numeric).next().unwrap_or_default();
        }
        let mut kept: Vec<&str> = Vec::new();
        for word in head.split_whitespace() {
            if ends_name(word, &kept) {
                break;
            }
            kept.push(word);
        }
        // Drop trailing lower-case words, such as a "tel." before a number that was cut off.
        let is_cut = kept.len() < typed.split_whitespace().count() || head.len() < typed.len();
        let capitals = kept.iter().filter(|word| is_capitalised(word)).count();
        while capitals >= if is_cut { 1 } else { 2 } && kept.last().is_some_and(|it| is_small(it)) {
            kept.pop();
        }
        let mut text = kept.join(" ").trim_end_matches([',', '-']).to_owned();
        if kept.last().is_some_and(|word| ends_a_sentence(word)) {
            text.pop();
        }
        let typed = typed.to_owned();
        text.contains(char::is_alphabetic)
            .then_some(Self { text, typed })
    }

    /// All of `field`, whatever it holds.
    pub fn whole(field: &str) -> Self {
        Self {
            text: field.to_owned(),
            typed: field.to_owned(),
        }
    }

    /// Restores the "(K)" of "Anna (K)", which was cut off as a remark.
    pub fn add_initials(&mut self) {
        let rest = self.typed.strip_prefix(&self.text).unwrap_or_default();
        let bracket = rest
            .trim_start()
            .strip_prefix('(')
            .and_then(|it| it.split_once(')'));
        if let Some((inside, _)) = bracket
            && inside.matches(char::is_alphanumeric).count() <= INITIALS
        {
            self.text += &format!(" ({inside})");
        }
    }
}

fn is_capitalised(word: &str) -> bool {
    word.starts_with(char::is_uppercase) && word.contains(char::is_lowercase)
}

/// Whether `word` is all lower case. "d'Arc" and "al-Rashid" are not.
fn is_small(word: &str) -> bool {
    word.contains(char::is_lowercase) && !word.contains(char::is_uppercase)
}

/// Whether `word` is a dash or an e-mail or web address, or starts a remark such as "allergy" or "ADHD" after
/// two names.
fn ends_name(word: &str, before: &[&str]) -> bool {
    let length = word.chars().count();
    let is_remark = (is_small(word) && length > PARTICLE && !PATRONYMICS.contains(&word))
        || (length > 1 && word.chars().all(char::is_uppercase));
    let names = before.iter().filter(|word| is_capitalised(word)).count();
    ["-", "–"].contains(&word)
        || word.contains('@')
        || word.starts_with("www.")
        || (names >= 2 && is_remark)
        || (names >= 1 && is_small(word) && before.last().is_some_and(|it| it.ends_with(',')))
}

/// Whether `word` ends in a full stop, and not in the dot of "A.", "A.B." or "Jr.".
fn ends_a_sentence(word: &str) -> bool {
    let stem = word.strip_suffix('.');
    stem.is_some_and(|stem| stem.chars().count() > 2 && !stem.contains('.'))
}

/// Whether `field` is only the number of its row.
pub fn is_numbering(field: &str) -> bool {
    let digits = field.trim_end_matches(['.', ')']);
    (1..DIGITS_OF_A_NUMBER).contains(&digits.chars().count())
        && digits.chars().all(char::is_numeric)
}

/// `Ida` from `1. Ida`, `12) Ida` or `• Ida`.
fn without_numbering(field: &str) -> &str {
    let after_digits = field.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest =
        after_digits.trim_start_matches(|c: char| c.is_whitespace() || ".)-–—•*·#".contains(c));
    // In "5B" and "5 B" the digit belongs to a school class, and does not number a list.
    let is_class = after_digits.starts_with(' ') && rest.chars().count() == 1;
    if rest.len() == after_digits.len() || is_class {
        field
    } else {
        rest
    }
}
