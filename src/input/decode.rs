//! From a file's bytes to its text, whichever way Notepad saved it.

use toml_parser::lexer::TokenKind;
use unicode_normalization::UnicodeNormalization;
use yore::code_pages::{CP1251, CP1252};

use crate::{
    diagnostic::{Diagnostic, Result},
    limits,
    wording::say,
};

/// Reads UTF-8, UTF-16 or a Windows code page, and ends every line with a plain newline.
pub fn decode(name: &str, bytes: &[u8]) -> Result<String> {
    if bytes.len() > limits::FILE_BYTES {
        let most = limits::FILE_BYTES >> 20;
        return Err(Diagnostic::error(say!(file_too_large, name, most)));
    }
    let utf_16 = |unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = bytes
            .chunks_exact(2)
            .map(|pair| unit([pair[0], pair[1]]))
            .collect();
        String::from_utf16(&units)
            .ok()
            .filter(|_| bytes.len().is_multiple_of(2))
    };
    let text = match (bytes, std::str::from_utf8(bytes)) {
        ([0xff, 0xfe, ..] | [1..=255, 0, ..], _) => utf_16(u16::from_le_bytes),
        ([0xfe, 0xff, ..] | [0, 1..=255, ..], _) => utf_16(u16::from_be_bytes),
        (_, Ok(text)) => Some(text.to_owned()),
        ([0xef, 0xbb, 0xbf, ..], _) => None,
        _ if is_western(bytes) => Some(CP1252.decode(bytes).into_owned()),
        _ => Some(CP1251.decode(bytes).into_owned()),
    };
    let Some(text) = text.filter(|text| !text.contains('\0')) else {
        return Err(Diagnostic::error(say!(not_text, name)).hint(say!(not_text_hint)));
    };
    let text = text
        .trim_start_matches('\u{feff}')
        .trim_end_matches('\u{1a}');
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// Russian words are runs of high bytes; a Western accent stands among ASCII letters.
fn is_western(bytes: &[u8]) -> bool {
    let pairs = |other: fn(&u8) -> bool| {
        bytes
            .windows(2)
            .filter(|it| (it[0] >= 0xC0 && other(&it[1])) || (it[1] >= 0xC0 && other(&it[0])))
            .count()
    };
    let is_russian = bytes
        .windows(3)
        .any(|run| run.iter().all(|&byte| byte >= 0xC0));
    !is_russian && pairs(u8::is_ascii_alphabetic) > pairs(|&byte| byte >= 0xC0)
}

/// Composes letters such as Ё and Й, and drops the invisible characters that pasted text brings along.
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
    text.chars().filter(is_kept).nfc().collect()
}

fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{180e}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{e0100}'..='\u{e01ef}')
}

/// Blanks what text copied from a web page or a chat has outside its strings: no-break spaces and Markdown fences.
/// Every other byte keeps its place.
pub fn without_paste_marks(toml: &str) -> String {
    let mut blanked = String::with_capacity(toml.len());
    for c in toml.chars() {
        match !c.is_ascii() && (c.is_whitespace() || is_invisible(c)) {
            true => blanked.extend(std::iter::repeat_n(' ', c.len_utf8())),
            false => blanked.push(c),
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
