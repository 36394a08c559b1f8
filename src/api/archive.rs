//! A sheet with its pictures and fonts as one zip file, which the sheet maker saves.
//!
//! The files are known by their names alone, whatever folders the sheet or the archive gives them.
//! Nothing is unpacked to the disk, and the sheet can name no file outside its archive.

use std::{
    io::{self, Cursor, Read, Seek, Write},
    path::Path,
};

use unicode_normalization::UnicodeNormalization;
use zip::{CompressionMethod, ZipArchive, ZipWriter, write::SimpleFileOptions};

use super::{Sheet, files};
use crate::{
    diagnostic::{Diagnostic, Result, excerpt},
    i18n::say,
    limits,
};

const SHEET: &str = "sheet.toml";

pub fn is_archive(path: &Path) -> bool {
    path.extension()
        .is_some_and(|it| it.eq_ignore_ascii_case("zip"))
}

pub fn pack<'a>(
    toml: &'a str,
    files: impl Iterator<Item = (&'a str, &'a [u8])>,
) -> io::Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    // Pictures are compressed already.
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for (name, bytes) in [(SHEET, toml.as_bytes())].into_iter().chain(files) {
        zip.start_file(name, options)?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

pub struct Archive<R> {
    zip: ZipArchive<R>,
    /// Each file's name, without folders, and its index in `zip`.
    files: Vec<(String, usize)>,
    /// Which of `files` is the sheet file.
    pub sheet: String,
}

impl<R: Read + Seek> Archive<R> {
    /// Refuses an archive that is past a limit, or that has neither a lone `.toml` file nor a `sheet.toml`.
    pub fn open(name: &str, mut reader: R) -> Result<Self> {
        let name = excerpt(name);
        let too_large = || {
            let (max, megabytes) = (limits::ARCHIVE_FILES, limits::ARCHIVE_BYTES >> 20);
            Diagnostic::error(say!(archive_too_large, name, max, megabytes))
        };
        let damaged = |_| Diagnostic::error(say!(damaged_archive, name));
        let size = reader.seek(io::SeekFrom::End(0)).unwrap_or(0);
        if size > limits::ARCHIVE_BYTES as u64 {
            return Err(too_large());
        }
        let mut zip = ZipArchive::new(reader).map_err(damaged)?;
        let (mut files, mut unpacked) = (Vec::<(String, usize)>::new(), 0);
        for index in 0..zip.len() {
            let file = zip.by_index_raw(index).map_err(damaged)?;
            let path = file.name().map_err(damaged)?;
            let own: String = path
                .rsplit(['/', '\\'])
                .next()
                .unwrap_or_default()
                .nfc()
                .collect();
            unpacked = file.size().saturating_add(unpacked);
            if index >= limits::ARCHIVE_FILES || unpacked > limits::ARCHIVE_BYTES as u64 {
                return Err(too_large());
            } else if files.iter().any(|(other, _)| *other == own) {
                return Err(Diagnostic::error(say!(
                    twice_in_archive,
                    name,
                    file = excerpt(&own)
                )));
            }
            // Skip folders, whose last component is empty, and the hidden files that macOS adds.
            if !own.is_empty() && !own.starts_with('.') {
                files.push((own, index));
            }
        }
        let sheets = files.iter().map(|(own, _)| own);
        let sheets = Vec::from_iter(sheets.filter(|it| it.to_lowercase().ends_with(".toml")));
        let sheet = match sheets[..] {
            [only] => only.clone(),
            _ if sheets.iter().any(|it| *it == SHEET) => SHEET.to_owned(),
            _ => return Err(Diagnostic::error(say!(no_sheet_in_archive, name))),
        };
        Ok(Self { zip, files, sheet })
    }

    pub fn names(&self) -> Vec<String> {
        self.files.iter().map(|(name, _)| name.clone()).collect()
    }

    /// A file is never read past the size that the archive gives for it.
    pub fn read(&mut self, name: &str) -> io::Result<Vec<u8>> {
        let name = String::from_iter(name.nfc());
        let found = self.files.iter().find(|(own, _)| *own == name);
        let file = self.zip.by_index(found.ok_or(io::ErrorKind::NotFound)?.1)?;
        let (size, mut bytes) = (file.size(), Vec::new());
        file.take(size + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    pub fn read_sheet(&mut self, name: &str) -> Result<Vec<u8>> {
        let damaged = |_| Diagnostic::error(say!(damaged_archive, name = excerpt(name)));
        self.read(&self.sheet.clone()).map_err(damaged)
    }
}

impl Sheet {
    /// The sheet's files get paths as if the archive were a folder: `island.zip/logo.png`.
    pub(super) fn from_archive(name: &str, bytes: &[u8]) -> Result<Self> {
        let mut archive = Archive::open(name, Cursor::new(bytes))?;
        let inner = format!("{name}/{}", archive.sheet);
        let sheet = Self::from_toml(&inner, archive.read_sheet(name)?)?;
        Ok(sheet.with_files_renamed(&mut files::file_name))
    }
}
