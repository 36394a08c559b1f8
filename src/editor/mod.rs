//! What the sheet maker in `web/` needs beyond the public API. It is built with the library, but is not
//! a stable interface.

mod addresses;
mod boards;
mod command;
mod drawing;
mod edit;
mod field_file;
mod form;
mod inspection;
mod palette;
mod problem;
mod settings;
mod summary;
mod surface;
mod table;
#[cfg(test)]
mod tests;

use std::{borrow::Cow, cell::Cell, collections::BTreeMap, io, path::Path, sync::Arc};

pub use form::{form, values};

use self::{
    command::Command, inspection::Inspection, problem::Problem, summary::Summary,
    table::TablePreview,
};
use crate::{
    Diagnostic, Document, Lang, Sheet,
    api::archive,
    env::{Env, Readers},
    i18n::say,
    import::maps::{self, Contents, Options},
    render::display_list::DisplayList,
    text::{Font, Weight},
};

/// The sheet that has this text.
pub fn sheet(toml: &str) -> Result<Sheet, Diagnostic> {
    Sheet::from_text("sheet.toml", toml)
}

/// The text with `key` set to `value`, or without the key. Keys that it conflicts with are removed, and
/// addresses are rewritten so that a drawing stays in its cells.
pub fn set_key(toml: &str, key: &str, value: Option<&str>) -> Result<String, Diagnostic> {
    settings::change(toml, &[(key, value)])
}

fn from_json<T: serde::de::DeserializeOwned>(json: &str) -> Result<T, Diagnostic> {
    serde_json::from_str(json)
        .map_err(|cause| Diagnostic::error(say!(cannot_edit, cause = cause.to_string())))
}

/// The text after a `Command`, which is given as JSON.
pub fn apply(toml: &str, command: &str) -> Result<String, Diagnostic> {
    from_json::<Command>(command)?.apply(toml)
}

/// As JSON: what is drawn at the first touch of a `Target`.
pub fn inspect(toml: &str, target: &str, is_all: bool) -> Result<String, Diagnostic> {
    Ok(json(&Inspection::new(toml, &from_json(target)?, is_all)?))
}

/// The ready-made inks, as JSON.
pub fn palette(lang: Lang) -> String {
    json(&palette::ready_made(lang))
}

/// The text of a tiny sheet that shows an `Ink`, which is given as JSON.
pub fn sample(ink: &str) -> Result<String, Diagnostic> {
    palette::sample(from_json(ink)?)
}

/// The names of the pictures and fonts that a sheet needs, without their folders.
pub fn named_files(sheet: &Sheet) -> Vec<String> {
    let paths = sheet.named_files();
    let names = paths.iter().filter_map(|path| path.file_name()?.to_str());
    names.map(str::to_owned).collect()
}

/// Decodes a sheet file's bytes into its text.
pub fn decode_file(name: &str, bytes: &[u8]) -> Result<String, Diagnostic> {
    crate::config::decode::decode(name, bytes)
}

/// Opens a sheet file or a Text Mapper map, as the JSON `{ text, notes }`. The notes are the import's warnings,
/// which also head the text as comments in `lang`. A spreadsheet gives `null`: see [`preview_table`].
pub fn open_file(name: &str, bytes: &[u8], lang: Lang) -> Result<String, Diagnostic> {
    let options = Options::default();
    if let Contents::Table | Contents::Text = maps::contents(name, bytes, &options)? {
        return Ok(json(&()));
    }
    let (text, warnings) = match maps::read(name, bytes, &options)? {
        Some(map) => (map.toml, map.warnings),
        None => (decode_file(name, bytes)?, Vec::new()),
    };
    if text.trim().is_empty() {
        return Err(Diagnostic::error(say!(empty_file, name)));
    }
    let note = |warning: &Diagnostic| format!("# {}\n", warning.message(lang));
    let text = String::from_iter(warnings.iter().map(note).chain([text]));
    let notes = Vec::from_iter(warnings.iter().map(|note| Problem::new(note, "")));
    Ok(json(&serde_json::json!({ "text": text, "notes": notes })))
}

/// A `TablePreview` as JSON. `taken_for` is a `TableUse` or `null`, as JSON, and `headings` is written
/// as for `--headings`.
pub fn preview_table(
    name: &str,
    bytes: &[u8],
    taken_for: &str,
    headings: &str,
    lang: Lang,
) -> Result<String, Diagnostic> {
    Ok(json(&TablePreview::new(
        name,
        bytes,
        from_json(taken_for)?,
        headings,
        lang,
    )?))
}

/// Pictures and fonts, by name.
pub type NamedFiles = BTreeMap<String, Vec<u8>>;

/// The zip that Save gives for a sheet with pictures or fonts.
pub fn pack(toml: &str, files: &NamedFiles) -> Result<Vec<u8>, Diagnostic> {
    let files = files
        .iter()
        .map(|(name, bytes)| (name.as_str(), &bytes[..]));
    let zip = archive::pack(toml, files).unwrap_or_default();
    // Check the limits on opening, so that Save never gives a zip that cannot be opened again.
    archive::Archive::open("zip", io::Cursor::new(&zip))?;
    Ok(zip)
}

/// The text of the sheet in a zip, and the files beside it.
pub fn unpack(name: &str, bytes: &[u8]) -> Result<(String, NamedFiles), Diagnostic> {
    let mut zip = archive::Archive::open(name, io::Cursor::new(bytes))?;
    let text = decode_file(name, &zip.read_sheet(name)?)?;
    let mut files = NamedFiles::new();
    for file in zip.names() {
        let damaged = |_| Diagnostic::error(say!(damaged_archive, name));
        files.insert(file.clone(), zip.read(&file).map_err(damaged)?);
    }
    files.remove(&zip.sheet);
    Ok((text, files))
}

/// What the preview engine answers to a task that only the full engine can do.
pub fn needs_full_engine() -> Diagnostic {
    Diagnostic::error(say!(needs_full_engine))
}

/// What the browser has of a sheet besides its text.
#[derive(Default)]
pub struct Assets {
    /// The user's files. A browser knows no folders.
    pub files: NamedFiles,
    /// Our fallback fonts, once they are fetched.
    pub fonts: Vec<Vec<u8>>,
    readers: Option<&'static Readers>,
}

impl Assets {
    /// For the full engine. The default, for the preview engine, reads no file.
    pub fn with_readers() -> Self {
        Self {
            readers: Some(&Readers::ALL),
            ..Self::default()
        }
    }

    /// Runs `work` in an environment of these assets. It fails with `needs-fonts` if it lacks fallback fonts.
    fn serve<T>(
        &self,
        progress: &dyn Fn(usize, usize),
        work: impl FnOnce(Env<'_>) -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
        let load = |path: &Path| {
            let bytes = path.file_name().and_then(|it| self.files.get(it.to_str()?));
            bytes.cloned().ok_or(io::ErrorKind::NotFound.into())
        };
        let is_missed = Cell::new(false);
        let fallback = || {
            is_missed.set(self.fonts.is_empty());
            let parse =
                |bytes: &Vec<u8>| Font::parse(Arc::new(Cow::Owned(bytes.clone())), Weight::Regular);
            self.fonts.iter().filter_map(parse).collect()
        };
        let result = work(Env {
            load: &load,
            readers: self.readers,
            fallback_fonts: &fallback,
            progress,
            ..Env::BARE
        });
        if is_missed.get() {
            return Err(Diagnostic::error(say!(needs_fonts)));
        }
        result
    }

    /// Lays out `sheet`. `progress` is called with the number of puzzles found, and the number wanted.
    pub fn lay_out(
        &self,
        sheet: &Sheet,
        progress: &dyn Fn(usize, usize),
    ) -> Result<Document, Diagnostic> {
        self.serve(progress, |env| sheet.layout_in(env))
    }

    /// The link of a sheet, without its `#`. It holds only what the sheet shows.
    pub fn link(&self, sheet: &Sheet) -> Result<String, Diagnostic> {
        let text = self.serve(&|_, _| (), |env| sheet.shared_text(env))?;
        Ok(crate::link::encode(&text))
    }
}

/// An error or a warning about the text `toml`, as a `Problem` in JSON.
pub fn problem(diagnostic: &Diagnostic, toml: &str) -> String {
    json(&Problem::new(diagnostic, toml))
}

/// A laid-out sheet's `Summary` as JSON, with the cells that can be drawn on in `page`.
pub fn summary(
    toml: &str,
    sheet: &Sheet,
    document: &Document,
    page: usize,
) -> Result<String, Diagnostic> {
    Summary::new(toml, sheet, document, page).map(|summary| json(&summary))
}

/// A page for a canvas: a `DisplayList` as JSON, then its marks and its pixels.
pub fn display_list(
    document: &Document,
    page: usize,
) -> Result<(String, Vec<f32>, Vec<u8>), Diagnostic> {
    let list = DisplayList::of(document.page(page)?);
    Ok((json(&list), list.marks, list.pixels))
}

fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("reports have only texts for keys")
}
