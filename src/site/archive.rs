//! The zip of all downloads.

use std::{
    fs::File,
    io::{self, BufWriter, Seek, SeekFrom, Write},
};

use super::{Store, ZIP, downloads::Published};
use crate::catalogue::links::SHEETS;

/// Zips every download, with a fixed date so that the bytes are reproducible. Only SVG is worth compressing.
pub fn write(sheets: &[Published<'_>], store: &dyn Store) -> io::Result<()> {
    let mut file = FirstFailure {
        file: store.create(ZIP)?,
        failure: None,
    };
    let mut archive = zip::ZipWriter::new(BufWriter::new(&mut file));
    let usual = zip::write::SimpleFileOptions::default()
        .last_modified_time(zip::DateTime::default())
        .unix_permissions(0o644);
    for path in sheets.iter().flat_map(|sheet| &sheet.downloads) {
        let method = if path.ends_with(".svg") {
            zip::CompressionMethod::Deflated
        } else {
            zip::CompressionMethod::Stored
        };
        let within_sheets = &path[SHEETS.len() + 1..];
        archive.start_file(within_sheets, usual.compression_method(method))?;
        io::copy(&mut store.open(path)?, &mut archive)?;
    }
    archive.finish()?.flush()?;
    file.failure.map_or(Ok(()), Err)
}

/// A file that holds back its first write error. If `zip` saw the error, it would try again when
/// dropped, and print a message of its own.
struct FirstFailure {
    file: File,
    failure: Option<io::Error>,
}

impl Write for FirstFailure {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.failure.is_none() {
            match self.file.write(bytes) {
                Err(cause) if cause.kind() != io::ErrorKind::Interrupted => {
                    self.failure = Some(cause)
                }
                written => return written,
            }
        }
        // Pretend to write, since `zip` checks that the position in the file advances.
        self.file.seek_relative(bytes.len() as i64)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Seek for FirstFailure {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }
}
