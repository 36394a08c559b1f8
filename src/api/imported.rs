//! A sheet that comes from another tool's map. How the map is read depends on the keys `headings`
//! and `view`, which may be set later, so the sheet keeps the file.

use std::sync::Arc;

use super::Sheet;
use crate::{
    config::{
        keys::{FileKeys, PageKeys, Table, merge::merge},
        tree::Entry,
    },
    diagnostic::{Diagnostic, Rank, Result},
    i18n::Lang,
    import::{Headings, maps},
    registry::vocabulary,
};

#[derive(Clone, Debug)]
pub struct MapFile {
    name: String,
    bytes: Arc<[u8]>,
    /// Always [`maps::read`]. As a pointer, it is linked only into a program that opens maps.
    read: fn(&str, &[u8], &maps::Options) -> Result<Option<maps::Imported>>,
    /// Why the map cannot be read with the keys that are set so far.
    pub error: Option<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
}

/// Whether `entry` changes how a map is read.
pub fn steers_import(entry: &Entry) -> bool {
    [FileKeys::headings, PageKeys::view].contains(&entry.key.as_str())
}

impl Sheet {
    /// `None` if the file is no map. An error in the map waits until the sheet is used, since
    /// `headings` may mend it.
    pub(super) fn from_map(name: &str, bytes: &[u8]) -> Result<Option<Self>> {
        let map = MapFile {
            name: name.to_owned(),
            bytes: bytes.into(),
            read: maps::read,
            error: None,
            warnings: Vec::new(),
        };
        let mut sheet = Self::BLANK;
        sheet.map = Some(map);
        let is_map = sheet.import()?;
        Ok(is_map.then_some(sheet))
    }

    /// Reads the sheet's map file, replacing the entries of any earlier reading. `false` if there is no map.
    pub(super) fn import(&mut self) -> Result<bool> {
        let Some(map) = &mut self.map else {
            return Ok(false);
        };
        self.given.retain(|entry| entry.rank != Rank::Import);
        let table = Table::new(
            merge(&self.given, &[], vocabulary()),
            vocabulary(),
            Lang::En,
        );
        let options = maps::Options {
            headings: Headings::of(&table)?,
            view: Some(table.peek::<PageKeys>().view.value()),
        };
        (map.error, map.warnings) = (None, Vec::new());
        match (map.read)(&map.name, &map.bytes, &options) {
            Ok(None) => return Ok(false),
            Ok(Some(imported)) => {
                self.given.splice(..0, imported.entries(&map.name)?);
                map.warnings = imported.warnings;
            }
            Err(error) => map.error = Some(error),
        }
        Ok(true)
    }

    /// Fails if the sheet is the table of a Markdown file whose text would be left out. A figure or a catalogue's
    /// sheet is only warned of, since stored files name such keys.
    #[cfg(feature = "cli")]
    pub(crate) fn check_loses_no_text(&self) -> Result<()> {
        let loses_text =
            |map: &&MapFile| map.warnings.iter().any(|it| it.code() == "text-beside-key");
        match self.map.as_ref().filter(loses_text) {
            Some(map) => Err(maps::map_or_text(&map.name)),
            None => Ok(()),
        }
    }

    /// The sheet's entries and warnings, with any map read by the `headings` and `view` among `keys`.
    pub(crate) fn imported_with(mut self, keys: &[Entry]) -> Result<(Vec<Entry>, Vec<Diagnostic>)> {
        if self.map.is_some() {
            self = self.with(
                keys.iter()
                    .filter(|it| steers_import(it))
                    .cloned()
                    .collect(),
            )?;
            self.given.retain(|entry| entry.rank == Rank::Import);
        }
        match self.map.take() {
            Some(MapFile {
                error: Some(error), ..
            }) => Err(error),
            map => Ok((self.given, map.map_or(Vec::new(), |map| map.warnings))),
        }
    }
}
