//! Other tools' maps, as the text of a sheet file.

mod map;
mod paints;
mod spreadsheet;
#[cfg(test)]
mod tests;
mod text_mapper;
mod words;
mod write;

use std::path::Path;

use crate::{
    diagnostic::{Diagnostic, Result, excerpt},
    input::decode::{clean, decode},
    wording::say,
};

/// Formats that are known and not read, by extension.
const MAP_MAKERS: [(&str, &str); 5] = [
    ("wxx", "Worldographer"),
    ("hxm", "Hexographer"),
    ("tmx", "Tiled"),
    ("tmj", "Tiled"),
    ("map", "Hex Kit / Azgaar"),
];
const WORKBOOKS: [&str; 4] = ["xlsx", "xls", "ods", "numbers"];

pub struct Imported {
    pub toml: String,
    pub warnings: Vec<Diagnostic>,
}

/// `None` if the file is none of the other tools', and so is taken for a sheet file.
pub fn read(name: &str, bytes: &[u8]) -> Result<Option<Imported>> {
    let shown = excerpt(name);
    let extension = Path::new(name)
        .extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    if extension == "toml" {
        return Ok(None);
    }
    let decoded = decode(name, bytes);
    let guess = decoded.as_ref().ok().and_then(|file| file.warning.clone());
    let text = decoded.map(|file| clean(&file.text));
    let is_sheet = |text: &str| {
        crate::input::tree::parse(name, text, crate::diagnostic::Rank::File)
            .is_ok_and(|keys| !keys.is_empty())
    };
    let map = match &text {
        Ok(text) if is_sheet(text) => return Ok(None),
        Ok(text) if ["csv", "tsv"].contains(&extension.as_str()) || spreadsheet::is_one(text) => {
            spreadsheet::read(name, text)?
        }
        Ok(text) if text_mapper::is_one(text) => text_mapper::read(name, text)?,
        _ if WORKBOOKS.contains(&extension.as_str()) => {
            let message = say!(workbook, shown);
            return Err(Diagnostic::error(message).hint(say!(workbook_hint)));
        }
        _ => {
            let Some((_, tool)) = MAP_MAKERS.iter().find(|(known, _)| *known == extension) else {
                return text.map(|_| None);
            };
            let message = say!(unread_format, shown, tool, extension);
            return Err(Diagnostic::error(message).hint(say!(unread_format_hint)));
        }
    };
    let mut imported = write::sheet(map, name)?;
    imported.warnings.extend(guess);
    Ok(Some(imported))
}
