//! From a file's bytes to its text, whichever way Notepad saved it.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1251, WINDOWS_1252};
use unicode_normalization::UnicodeNormalization;

use crate::{
    diagnostic::{Diagnostic, Result, say},
    limits,
};

/// Reads UTF-8, UTF-16 or a Windows code page, and ends every line with a plain newline.
pub fn decode(name: &str, bytes: &[u8]) -> Result<String> {
    if bytes.len() > limits::FILE_BYTES {
        let most = limits::FILE_BYTES >> 20;
        return Err(Diagnostic::error(say!(
            "{name} is larger than the limit of {most} MB",
            "{name} больше предела в {most} МБ"
        )));
    }
    let encoding = match (Encoding::for_bom(bytes), bytes) {
        (Some((encoding, _)), _) => encoding,
        (None, [1..=255, 0, ..]) => UTF_16LE,
        (None, [0, 1..=255, ..]) => UTF_16BE,
        _ if std::str::from_utf8(bytes).is_ok() => encoding_rs::UTF_8,
        _ => code_page(bytes),
    };
    let (text, damaged) = encoding.decode_with_bom_removal(bytes);
    if damaged || text.contains('\0') {
        return Err(Diagnostic::error(say!("{name} is not a text file", "{name} — не текстовый файл"))
            .hint(say!("save it as plain text in UTF-8", "сохраните его как обычный текст в UTF-8")));
    }
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// Russian words are runs of high bytes; a Western accent stands among ASCII letters.
fn code_page(bytes: &[u8]) -> &'static Encoding {
    let pairs = |other: fn(&u8) -> bool| {
        bytes.windows(2).filter(|it| (it[0] >= 0xC0 && other(&it[1])) || (it[1] >= 0xC0 && other(&it[0]))).count()
    };
    let is_russian = bytes.windows(3).any(|run| run.iter().all(|&byte| byte >= 0xC0));
    if !is_russian && pairs(u8::is_ascii_alphabetic) > pairs(|&byte| byte >= 0xC0) {
        WINDOWS_1252
    } else {
        WINDOWS_1251
    }
}

/// Composes letters such as Ё and Й, and drops the invisible characters that pasted text brings along.
pub fn clean(text: &str) -> String {
    if text.is_ascii() {
        return text.to_owned();
    }
    let is_invisible = |c: &char| matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}');
    text.chars().filter(|c| !is_invisible(c)).nfc().collect()
}
