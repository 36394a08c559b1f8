//! From a file's bytes to its text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use toml_parser::lexer::TokenKind;

use super::lines::SourceLine;
use crate::{
    diagnostic::{Diagnostic, Result},
    hex::composed,
    i18n::say,
    limits,
};

pub fn check_size(name: &str, bytes: &[u8]) -> Result<()> {
    if bytes.len() > limits::FILE_BYTES {
        let max = limits::FILE_BYTES >> 20;
        return Err(Diagnostic::error(say!(file_too_large, name, max)));
    }
    Ok(())
}

/// TOML, Markdown or a Text Mapper map: UTF-8, or UTF-16 with a byte-order mark.
pub fn decode(name: &str, bytes: &[u8]) -> Result<String> {
    check_size(name, bytes)?;
    decode_as(UTF_8, name, bytes)
}

/// The size check and the line endings of [`decode`], for input that is text already.
pub fn normalise(name: &str, text: &str) -> Result<String> {
    check_size(name, text.as_bytes())?;
    plain_lines(name, text)
}

/// Decodes a spreadsheet or a class list. The encoding is guessed, since Excel saves in a local code page.
pub fn decode_table(name: &str, bytes: &[u8]) -> Result<String> {
    /// `chardetng` takes Bosnia for a place where Cyrillic and Latin code pages are equally likely.
    const COUNTRY: &[u8] = b"ba";
    check_size(name, bytes)?;
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let encoding = detector.guess(Some(COUNTRY), Utf8Detection::Allow);
    decode_as(encoding, name, bytes)
}

/// A byte-order mark overrides `encoding`.
fn decode_as(encoding: &'static Encoding, name: &str, bytes: &[u8]) -> Result<String> {
    let (text, _, is_malformed) = encoding.decode(bytes);
    let text = plain_lines(name, &text)?;
    if !is_malformed {
        return Ok(text);
    }
    let lines = SourceLine::all(name, &text);
    let is_damaged = |line: &&SourceLine| line.text().contains(char::REPLACEMENT_CHARACTER);
    let line = lines.iter().find(is_damaged).unwrap_or(&lines[0]);
    let error = line.error(say!(not_utf8, name, line = line.number));
    Err(error.hint(say!(not_utf8_hint)))
}

/// `text` with a plain newline at the end of every line.
fn plain_lines(name: &str, text: &str) -> Result<String> {
    if text.contains('\0') {
        return Err(Diagnostic::error(say!(not_text, name)).hint(say!(not_text_hint)));
    }
    let text = text
        .trim_start_matches('\u{feff}')
        .trim_end_matches('\u{1a}');
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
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

/// Replaces with spaces the no-break spaces and Markdown fences that pasted TOML has outside its
/// strings. Byte offsets do not change, so errors still point at the right place.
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
