//! Other people's words inside our messages.

use std::io::{self, ErrorKind};

use crate::wording::{Phrase, say};

/// `text` with each character that could steer a terminal written as its code.
pub fn visible(text: &str) -> String {
    let steers =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let shown = |c: char| {
        if steers(c) {
            format!("<U+{:04X}>", u32::from(c))
        } else {
            c.to_string()
        }
    };
    if text.contains(steers) {
        text.chars().map(shown).collect()
    } else {
        text.to_owned()
    }
}

/// A user's text on one line, cut to a length that a message can quote.
pub fn excerpt(text: &str) -> String {
    const LONGEST: usize = 80;
    let shown = text
        .chars()
        .take(LONGEST)
        .map(|c| if c.is_ascii_whitespace() { ' ' } else { c });
    shown
        .chain(text.chars().nth(LONGEST).map(|_| '…'))
        .collect()
}

/// "Did you mean", if `typed` is one of `known` with a slip of the finger, or cut short. No hint is better than a
/// wrong one, so a different word that merely looks alike gets none.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<Phrase> {
    let typed = excerpt(typed).to_lowercase();
    let length = typed.chars().count();
    let slips = |name: &str| match strsim::damerau_levenshtein(&typed, name) {
        2 if length >= 7 => Some(2),
        slips @ (0 | 1) if length >= 4 || name.chars().next() == typed.chars().next() => {
            Some(slips)
        }
        _ => (length >= 4 && name.starts_with(&typed)).then_some(3),
    };
    let (_, name) = known
        .into_iter()
        .filter_map(|name| Some((slips(name)?, name)))
        .min_by_key(|(slips, _)| *slips)?;
    Some(say!(did_you_mean, name))
}

/// Why the system refused. It speaks English, so the usual causes are put into Russian.
pub fn os_error(error: &io::Error) -> Phrase {
    let known = match error.kind() {
        _ if error.raw_os_error().is_none() && error.get_ref().is_some() => None,
        ErrorKind::NotFound => Some(say!(os_not_found)),
        ErrorKind::PermissionDenied => Some(say!(os_denied)),
        ErrorKind::StorageFull => Some(say!(os_full)),
        ErrorKind::IsADirectory => Some(say!(os_folder)),
        ErrorKind::NotADirectory => Some(say!(os_no_folder)),
        ErrorKind::FileTooLarge => Some(say!(os_too_large)),
        ErrorKind::ReadOnlyFilesystem => Some(say!(os_read_only)),
        ErrorKind::InvalidFilename => Some(say!(os_bad_name)),
        _ => None,
    };
    known.unwrap_or_else(|| Phrase::own(|_| error.to_string()))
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
