//! The environment: all that the pipeline needs from its caller. Every step may read it, and none
//! changes it. The library itself opens no file.

use std::{io, path::Path};

use crate::{
    config::{Value, keys::Table, tree::Entry},
    content::Download,
    diagnostic::{Diagnostic, Result, os_error},
    geom::{Color, Rect},
    i18n::say,
    import::{
        Headings,
        class_list::ClassList,
        markdown::{Host, Image, Markdown},
        tile_table::TileTable,
    },
    page::{Decoding, Group, Picture, PictureError},
    text::{Fallback, Font, Weight},
};

/// Gives the bytes of a file that a sheet names.
pub type Load<'a> = &'a dyn Fn(&Path) -> io::Result<Vec<u8>>;

pub type Raster = fn(&[Group], Rect, f64, Color) -> Option<Picture>;

#[derive(Clone, Copy)]
pub struct Env<'a> {
    pub load: Load<'a>,
    /// `None` in the sheet maker's preview engine, which is a smaller download without them.
    pub readers: Option<&'static Readers>,
    pub fallback_fonts: Fallback<'a>,
    /// Called with the number of puzzles found so far, and the number wanted.
    pub progress: &'a dyn Fn(usize, usize),
    /// The pages are for a site or a link, where pupils' names are private.
    pub is_public: bool,
    /// The caller only asks whether the sheet can be made. So fields are measured but not drawn, and a
    /// long search for puzzles stops after a sample.
    pub is_dry_run: bool,
    /// While a site is made: the path of its catalogue, and its address.
    pub site: Option<(&'a Path, &'a str)>,
    /// Whether a download block shows its sheet. It does not inside such a picture, since a book may
    /// have a link to itself.
    pub shows_downloads: bool,
}

/// The readers of the files that a sheet may name. The linker leaves a reader out of a program
/// that never mentions [`Readers::ALL`].
#[allow(
    clippy::type_complexity,
    reason = "each is the signature of one function"
)]
pub struct Readers {
    pub picture: fn(&[u8], Decoding) -> std::result::Result<Picture, PictureError>,
    pub class_list: fn(&str, &[u8], &Headings) -> Result<ClassList>,
    pub tile_table: fn(&str, &[u8], &Table, &Headings) -> Result<TileTable>,
    pub markdown: fn(&Value, Option<&[u8]>, &Host<'_>) -> Result<Markdown>,
    /// Reads a sheet file or another tool's map into entries and warnings.
    pub sheet: fn(&str, &[u8], &[Entry]) -> Result<(Vec<Entry>, Vec<Diagnostic>)>,
    /// PT Sans with its italics, which only Markdown needs.
    pub font: fn(Weight) -> Font,
    /// Makes a download block, for which it may read a catalogue.
    pub download: fn(&Image, &Table, Env<'_>) -> Result<Download>,
    /// Draws groups as pixels: see [`crate::render::png::picture`].
    pub raster: Raster,
}

impl Env<'static> {
    /// For work that needs no file and no text in other fonts.
    pub const BARE: Self = Self {
        load: &|_| Err(io::ErrorKind::NotFound.into()),
        readers: None,
        fallback_fonts: &Vec::new,
        progress: &|_, _| (),
        is_public: false,
        is_dry_run: false,
        site: None,
        shows_downloads: true,
    };
}

impl Env<'_> {
    /// Without readers, the error makes the sheet maker load its full engine and try again.
    pub fn readers(&self) -> Result<&'static Readers> {
        let missing = || Diagnostic::error(say!(needs_full_engine));
        self.readers.ok_or_else(missing)
    }

    /// The path of the `file` that a key names, as messages show it, and the file's bytes.
    pub fn read(&self, file: &Value) -> Result<(String, Vec<u8>)> {
        let name = file.path().display().to_string();
        match (self.load)(&file.path()) {
            Ok(bytes) => Ok((name, bytes)),
            Err(cause) => Err(file.error(say!(cannot_read, name, cause = os_error(&cause)))),
        }
    }
}
