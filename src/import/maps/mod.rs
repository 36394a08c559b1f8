//! Converting other tools' maps into the text of a sheet file. No line that looks like data is dropped
//! silently: it reaches the page, or the file is refused at that line.

mod key;
mod map;
mod paints;
#[cfg(test)]
mod tests;
mod text_mapper;
pub mod words;
mod write;

use std::{path::Path, sync::Arc};

pub use key::{REPEATED_ROLES, kind, settle};

use super::spreadsheet::{self, Headings, Spreadsheet};
use crate::{
    config::{
        Value,
        decode::{clean, decode, decode_table},
        keys::FileKeys,
        lines::SourceLine,
        tree::{self, Entry},
    },
    content::View,
    diagnostic::{Diagnostic, Location, Rank, Result, Source, excerpt},
    i18n::say,
};

/// The formats that are recognised but cannot be read: each extension, and the tool's name for the message.
const MAP_MAKERS: [(&str, &str); 6] = [
    ("wxx", "Worldographer"),
    ("hxm", "Hexographer"),
    ("tmx", "Tiled"),
    ("tmj", "Tiled"),
    ("map", "Hex Kit / Azgaar"),
    ("json", "JSON"),
];
const TABLES: [&str; 4] = ["csv", "tsv", "xlsx", "ods"];

/// The sheet's keys that affect how its map is read. With no `view`, either copy may yet be made from it.
#[derive(Default)]
pub struct Options {
    pub headings: Headings,
    pub view: Option<View>,
}

impl Options {
    /// `typed` is the value of the flag `--headings`, such as `hex=A,name=2`.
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
    origins: Vec<(usize, Location)>,
}

impl Imported {
    /// The keys of `toml`, located in the imported file `name`, since the user never sees the generated text.
    pub fn entries(&self, name: &str) -> Result<Vec<Entry>> {
        let source = Arc::new(Source {
            name: None,
            text: name.to_owned(),
        });
        let whole_file = Location { source, span: 0..0 };
        let origin = |place: &Location| {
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

/// What a file holds.
pub enum Contents {
    /// A sheet file. One with faults is reported when it is read as such.
    Sheet,
    TextMapper,
    /// A map key, a class list or counters.
    Table,
    /// Lines that are neither a sheet nor a map, such as a list of names.
    Text,
}

pub fn contents(name: &str, bytes: &[u8], options: &Options) -> Result<Contents> {
    let extension = Path::new(name).extension().unwrap_or_default();
    let extension = extension.to_string_lossy().to_lowercase();
    if extension == "toml" {
        return Ok(Contents::Sheet);
    }
    spreadsheet::check_kind(name)?;
    let unread = |extension: &str| {
        let (_, tool) = MAP_MAKERS.iter().find(|(known, _)| *known == extension)?;
        let message = say!(unread_format, shown = excerpt(name), tool, extension);
        Some(Diagnostic::error(message).hint(say!(unread_format_hint)))
    };
    if spreadsheet::is_workbook(bytes) && unread(&extension).is_none() {
        return Ok(Contents::Table);
    }
    let decoded = decode_table(name, bytes).map_err(|error| unread(&extension).unwrap_or(error))?;
    let text = clean(&decoded);
    if tree::parse(name, &text, Rank::File).is_ok_and(|keys| !keys.is_empty()) {
        return Ok(Contents::Sheet);
    }
    let is_json = extension == "json" || text.trim_start().starts_with('{');
    if is_json && let Some(error) = unread("json") {
        return Err(error);
    }
    if text_mapper::has_blocks(&text) {
        return Ok(Contents::TextMapper);
    }
    if TABLES.contains(&extension.as_str()) {
        return Ok(Contents::Table);
    }
    // Text Mapper's lines may have tabs too, but never a heading.
    let read = |bytes: &[u8]| Spreadsheet::read(name, bytes, &kind(), &options.headings);
    // A key with a quote or a comment left open must not pass for a text, which would print its secrets.
    let table = read(bytes).or_else(|error| match is_markdown(name) {
        true => read(text.replace(['"', '%', '<'], "").as_bytes()),
        false => Err(error),
    });
    // In a rulebook, a dice roll or a rule's number looks like an address, and a line with commas like a row.
    let is_rulebook = is_markdown(name) && !text_mapper::is_only_map(&text);
    let is_only_tables = text.contains('|') && prose_share(&text) == 0.0;
    let cell = text
        .lines()
        .position(|it| is_rulebook && text_mapper::is_sure_cell(it));
    match (table, cell) {
        (Ok(table), _) if key::has_heading(&table, options) => Ok(Contents::Table),
        _ if text_mapper::is_one(&text) && !is_rulebook => Ok(Contents::TextMapper),
        // As a map it would lose its text, and as a text it would print a referee's notes for the players.
        (_, Some(index)) => Err(SourceLine::all(name, &text)[index]
            .error(say!(cells_among_text, name))
            .hint(say!(markdown_file_hint, name))
            .hint(say!(cells_among_text_hint))),
        (Ok(table), _) if key::is_one(&table) && !is_rulebook => Ok(Contents::Table),
        (Ok(table), _) if key::has_cells(&table, is_only_tables) => Ok(Contents::Table),
        _ => unread(&extension).map_or(Ok(Contents::Text), Err),
    }
}

pub fn is_markdown(name: &str) -> bool {
    let name = name.to_lowercase();
    name.ends_with(".md") || name.ends_with(".markdown")
}

/// The share of a Markdown file's letters that lie outside its tables. Headings and HTML do not count.
fn prose_share(text: &str) -> f64 {
    let lines = text
        .lines()
        .map(str::trim)
        .filter(|line| !line.starts_with(['#', '<']));
    let letters = |lines: &[&str]| lines.concat().matches(char::is_alphabetic).count() as f64;
    let (rows, prose): (Vec<&str>, Vec<&str>) = lines.partition(|line| line.contains('|'));
    if rows.is_empty() {
        return 0.0;
    }
    letters(&prose) / (letters(&prose) + letters(&rows)).max(1.0)
}

/// The question for a Markdown file that has both prose and a table of cells.
pub fn map_or_text(name: &str) -> Diagnostic {
    let question = Diagnostic::error(say!(map_or_text, name));
    question
        .hint(say!(markdown_file_hint, name))
        .hint(say!(map_or_text_hint))
}

/// Imports a map. `None` if the file is no other tool's map, and so is taken for a sheet file.
pub fn read(name: &str, bytes: &[u8], options: &Options) -> Result<Option<Imported>> {
    match contents(name, bytes, options)? {
        Contents::Sheet | Contents::Text => Ok(None),
        Contents::TextMapper => {
            let maps = text_mapper::read(name, &clean(&decode(name, bytes)?))?;
            write::sheet(maps, name, options.view == Some(View::Players)).map(Some)
        }
        Contents::Table => {
            let hint = is_markdown(name).then(|| say!(markdown_file_hint, name));
            // As a map it would lose its text, and as a text it might print a map key's secrets.
            let is_in_doubt = hint.is_some() && !options.headings.has("hex");
            let prose = if is_in_doubt {
                prose_share(&decode(name, bytes)?)
            } else {
                0.0
            };
            if prose > 0.5 {
                return Err(map_or_text(name));
            }
            let mut map = read_key(name, bytes, options).map_err(|it| it.hint(hint.clone()))?;
            let warning = || Diagnostic::warning(say!(text_beside_key, name)).hint(hint);
            map.warnings.extend((prose > 0.0).then(warning));
            Ok(Some(map))
        }
    }
}

pub fn read_key(name: &str, bytes: &[u8], options: &Options) -> Result<Imported> {
    let table = Spreadsheet::read(name, bytes, &kind(), &options.headings)?;
    let maps = key::read(&table, options)?;
    write::sheet(maps, name, options.view == Some(View::Players))
}
