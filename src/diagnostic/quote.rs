//! Quoting the user's text and the system's errors in messages, and suggestions for typos.

use std::io::{self, ErrorKind};

use crate::i18n::{Phrase, say};

/// `text` with control and bidirectional formatting characters escaped, since they could steer a terminal.
pub fn visible(text: &str) -> String {
    let steers =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if steers(c) {
            shown += &format!("<U+{:04X}>", u32::from(c));
        } else {
            shown.push(c);
        }
    }
    shown
}

/// A user's text on one line, cut to a length that a message can quote.
pub fn excerpt(text: &str) -> String {
    const LONGEST: usize = 80;
    let mut shown: String = text
        .chars()
        .take(LONGEST)
        .map(|c| if c.is_ascii_whitespace() { ' ' } else { c })
        .collect();
    if text.chars().nth(LONGEST).is_some() {
        shown.push('…');
    }
    shown
}

/// A "did you mean" hint, if `typed` is one of `known` with a typo or cut short. A wrong hint is worse than
/// none, so a different word that merely looks alike gets none.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<Phrase> {
    let typed = excerpt(typed).to_lowercase();
    let (_, name) = known
        .into_iter()
        .filter_map(|name| Some((slips(&typed, name)?, name)))
        .min_by_key(|(slips, _)| *slips)?;
    Some(say!(did_you_mean, name))
}

/// The Damerau–Levenshtein distance from `typed` to `name`, if it is small enough for a typo.
fn slips(typed: &str, name: &str) -> Option<usize> {
    /// In a word shorter than this, a wrong first letter or a missing end makes a different word.
    const TELLING_LENGTH: usize = 4;
    /// In a word shorter than this, two typos make a different word.
    const LENGTH_FOR_TWO_SLIPS: usize = 7;
    /// The distance given to a name that was cut short, so that it ranks after any with typos.
    const CUT_SHORT: usize = 3;

    let length = typed.chars().count();
    let starts_alike = name.chars().next() == typed.chars().next();
    match strsim::damerau_levenshtein(typed, name) {
        2 if length >= LENGTH_FOR_TWO_SLIPS => Some(2),
        slips @ (0 | 1) if length >= TELLING_LENGTH || starts_alike => Some(slips),
        _ if length >= TELLING_LENGTH && name.starts_with(typed) => Some(CUT_SHORT),
        _ => None,
    }
}

/// An I/O error as a phrase. The system's messages are in English, so the usual ones are translated.
pub fn os_error(error: &io::Error) -> Phrase {
    let verbatim = || Phrase::verbatim(|_| error.to_string());
    let has_custom_message = error.raw_os_error().is_none() && error.get_ref().is_some();
    if has_custom_message {
        return verbatim();
    }
    match error.kind() {
        ErrorKind::NotFound => say!(os_not_found),
        ErrorKind::PermissionDenied => say!(os_denied),
        ErrorKind::StorageFull => say!(os_full),
        ErrorKind::IsADirectory => say!(os_folder),
        ErrorKind::NotADirectory => say!(os_no_folder),
        ErrorKind::FileTooLarge => say!(os_too_large),
        ErrorKind::ReadOnlyFilesystem => say!(os_read_only),
        ErrorKind::InvalidFilename => say!(os_bad_name),
        _ => verbatim(),
    }
}

#[cfg(test)]
#[test]
fn a_slip_gets_a_hint_and_another_word_gets_none() {
    let known = [
        "seed",
        "ruler",
        "rows",
        "map",
        "half-cells",
        "corners",
        "columns",
        "title",
    ];
    let hint = |typed| nearest(typed, known).map(|hint| hint.of(crate::Lang::En));
    for typed in [
        "bleed",
        "river",
        "road",
        "gap",
        "legend",
        "large-cells",
        "none",
    ] {
        assert_eq!(hint(typed), None, "{typed}");
    }
    for (typed, meant) in [
        ("colums", "columns"),
        ("titel", "title"),
        ("row", "rows"),
        ("half", "half-cells"),
    ] {
        assert!(hint(typed).unwrap().contains(meant));
    }
}
