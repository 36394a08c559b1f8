//! Other tools' maps, as the text of a sheet file. Each line that looks like data is on the page,
//! or the file is refused at that line.

mod key;
mod map;
mod paints;
#[cfg(test)]
mod tests;
mod text_mapper;
pub mod words;
mod write;

use std::{path::Path, sync::Arc};

pub use key::kind;

use crate::{
    book::View,
    diagnostic::{Diagnostic, Place, Rank, Result, Source, excerpt},
    input::{
        Value,
        decode::{clean, decode, decode_table},
        keys::FileKeys,
        spreadsheet::{self, Headings, Spreadsheet},
        tree::{self, Entry},
    },
    wording::say,
};

/// Formats that are known and not read, by extension.
const MAP_MAKERS: [(&str, &str); 6] = [
    ("wxx", "Worldographer"),
    ("hxm", "Hexographer"),
    ("tmx", "Tiled"),
    ("tmj", "Tiled"),
    ("map", "Hex Kit / Azgaar"),
    ("json", "JSON"),
];
const TABLES: [&str; 4] = ["csv", "tsv", "xlsx", "ods"];

/// What the sheet says of how its map is to be read. With no `view`, both copies may yet be made.
#[derive(Default)]
pub struct Options {
    pub headings: Headings,
    pub view: Option<View>,
}

impl Options {
    /// `typed` is as the flag has it.
    pub fn with_headings(typed: &str) -> Result<Self> {
        let headings = Headings::parse(&Value::built_in(FileKeys::headings, typed))?;
        Ok(Self {
            headings,
            view: None,
        })
    }
}

pub struct Imported {
    pub toml: String,
    pub warnings: Vec<Diagnostic>,
    /// Where each table starts in `toml`, and the user's line that it comes from.
    origins: Vec<(usize, Place)>,
}

impl Imported {
    /// The keys of `toml`. Their places are in the file `name`, since the user has seen no other.
    pub fn entries(&self, name: &str) -> Result<Vec<Entry>> {
        let source = Arc::new(Source {
            name: None,
            text: name.to_owned(),
        });
        let whole_file = Place { source, span: 0..0 };
        let origin = |place: &Place| {
            let later = self
                .origins
                .partition_point(|(start, _)| *start <= place.span.start);
            self.origins[..later]
                .last()
                .map_or(&whole_file, |(_, line)| line)
                .clone()
        };
        let mut entries = tree::parse(name, &self.toml, Rank::Import)?;
        entries.iter_mut().for_each(|entry| entry.relocate(&origin));
        Ok(entries)
    }
}

/// `None` if the file is none of the other tools', and so is taken for a sheet file.
pub fn read(name: &str, bytes: &[u8], options: &Options) -> Result<Option<Imported>> {
    let extension = Path::new(name)
        .extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    if extension == "toml" {
        return Ok(None);
    }
    if cfg!(engine = "preview") {
        return Err(Diagnostic::error(say!(needs_full_engine)));
    }
    spreadsheet::check_kind(name)?;
    let unread = |extension: &str| {
        let (_, tool) = MAP_MAKERS.iter().find(|(known, _)| *known == extension)?;
        let message = say!(unread_format, shown = excerpt(name), tool, extension);
        Some(Diagnostic::error(message).hint(say!(unread_format_hint)))
    };
    let table = || Spreadsheet::read(name, bytes, &kind(), &options.headings);
    let sheet = |maps| write::sheet(maps, name, options.view == Some(View::Players)).map(Some);
    if spreadsheet::is_workbook(bytes) && unread(&extension).is_none() {
        return sheet(key::read(&table()?, options)?);
    }
    let decoded = decode_table(name, bytes).map_err(|error| unread(&extension).unwrap_or(error))?;
    let text = clean(&decoded);
    if tree::parse(name, &text, Rank::File).is_ok_and(|keys| !keys.is_empty()) {
        return Ok(None);
    }
    let is_json = extension == "json" || text.trim_start().starts_with('{');
    if is_json && let Some(error) = unread("json") {
        return Err(error);
    }
    let mapper = || sheet(text_mapper::read(name, &clean(&decode(name, bytes)?))?);
    if text_mapper::has_blocks(&text) {
        return mapper();
    }
    if TABLES.contains(&extension.as_str()) {
        return sheet(key::read(&table()?, options)?);
    }
    // Text Mapper's lines may have tabs too, but never a heading.
    match (table(), text_mapper::is_one(&text)) {
        (Ok(table), true) if key::has_heading(&table, options) => {
            sheet(key::read(&table, options)?)
        }
        (_, true) => mapper(),
        (Ok(table), _) if key::is_one(&table) => {
            // A chapter may have a table with numbers in it.
            let hint = (extension == "md").then(|| say!(markdown_file_hint, name));
            sheet(key::read(&table, options).map_err(|error| error.hint(hint))?)
        }
        _ => unread(&extension).map_or(Ok(None), Err),
    }
}
