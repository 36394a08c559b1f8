//! From a file's bytes to its text, whichever way Notepad saved it.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1251};
use toml_parser::lexer::TokenKind;

use crate::{
    diagnostic::{Diagnostic, Result},
    hex::composed,
    limits,
    wording::say,
};

/// A file's text, with a plain newline at the end of every line.
pub struct Decoded {
    pub text: String,
    /// A few letters are little to guess from, so any code page but the Russian one is named.
    pub warning: Option<Diagnostic>,
}

pub fn check_size(name: &str, bytes: &[u8]) -> Result<()> {
    if bytes.len() > limits::FILE_BYTES {
        let most = limits::FILE_BYTES >> 20;
        return Err(Diagnostic::error(say!(file_too_large, name, most)));
    }
    Ok(())
}

/// For a sheet file, whose few letters beyond ASCII are most often Russian addresses and units.
pub fn decode(name: &str, bytes: &[u8]) -> Result<Decoded> {
    decode_as_in("ru", name, bytes)
}

/// For a table or a map, whose names may be of any language. `chardetng` takes Bosnia for a place
/// where Cyrillic and Latin code pages are equally likely.
pub fn decode_table(name: &str, bytes: &[u8]) -> Result<Decoded> {
    decode_as_in("ba", name, bytes)
}

/// Reads whatever encoding a byte-order mark names or, without one, `chardetng` finds likeliest in
/// the country with this `domain`.
fn decode_as_in(domain: &str, name: &str, bytes: &[u8]) -> Result<Decoded> {
    check_size(name, bytes)?;
    let not_text = || Diagnostic::error(say!(not_text, name)).hint(say!(not_text_hint));
    if cfg!(engine = "preview") {
        // The tables of other encodings would not fit in the sheet maker's first download.
        let text = str::from_utf8(bytes).map_err(|_| Diagnostic::error(say!(needs_full_engine)))?;
        return Ok(Decoded {
            text: plain_lines(text).ok_or_else(not_text)?,
            warning: None,
        });
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let (text, encoding, is_malformed) = detector
        .guess(Some(domain.as_bytes()), Utf8Detection::Allow)
        .decode(bytes);
    if is_malformed {
        return Err(not_text());
    }
    let mut warning = None;
    if ![UTF_8, UTF_16LE, UTF_16BE, WINDOWS_1251].contains(&encoding) {
        let message = say!(guessed_encoding, name, encoding = encoding.name());
        warning = Some(Diagnostic::warning(message).hint(say!(guessed_encoding_hint)));
    }
    let text = plain_lines(&text).ok_or_else(not_text)?;
    Ok(Decoded { text, warning })
}

/// `None` if it has a zero, as no text does.
fn plain_lines(text: &str) -> Option<String> {
    let text = text
        .trim_start_matches('\u{feff}')
        .trim_end_matches('\u{1a}');
    (!text.contains('\0')).then(|| text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// Composes letters such as Ё and Й, and drops the invisible characters that pasted text brings
/// along.
pub fn clean(text: &str) -> String {
    if text.is_ascii() {
        return text.to_owned();
    }
    // A joiner means something inside an emoji, and in the scripts from Arabic on.
    let mut last = ' ';
    let is_kept = |&c: &char| match c {
        '\u{200c}' | '\u{200d}' => last >= '\u{600}' && !('\u{1e00}'..'\u{2190}').contains(&last),
        _ if is_invisible(c) => false,
        _ => {
            last = c;
            true
        }
    };
    composed(text.chars().filter(is_kept))
}

fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{180e}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{e0100}'..='\u{e01ef}')
}

/// Blanks what text copied from a web page or a chat has outside its strings: no-break spaces and
/// Markdown fences. Every other byte keeps its place.
pub fn without_paste_marks(toml: &str) -> String {
    let mut blanked = String::with_capacity(toml.len());
    for c in toml.chars() {
        if !c.is_ascii() && (c.is_whitespace() || is_invisible(c)) {
            blanked.extend(std::iter::repeat_n(' ', c.len_utf8()));
        } else {
            blanked.push(c);
        }
    }
    let mut text = String::with_capacity(toml.len());
    for token in toml_parser::Source::new(&blanked).lex() {
        let span = token.span().start()..token.span().end();
        let is_fence =
            toml[span.clone()].starts_with("```") && (text.is_empty() || text.ends_with('\n'));
        match token.kind() {
            TokenKind::Atom if is_fence => text.push_str(&" ".repeat(span.len())),
            TokenKind::Whitespace => text.push_str(&blanked[span]),
            _ => text.push_str(&toml[span]),
        }
    }
    text
}
