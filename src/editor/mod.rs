//! What the sheet maker in `web/` needs beyond the public API. It is built with the library and is
//! not promised.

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
#[cfg(test)]
mod tests;

use std::{borrow::Cow, cell::Cell, io, path::Path, sync::Arc};

pub use form::{form, values};
use toml_writer::ToTomlValue;

use self::{command::Command, inspection::Inspection, problem::Problem, summary::Summary};
use crate::{
    Diagnostic, Document, Lang, Sheet,
    input::import::{self, Options},
    layout::Files,
    render::display_list::DisplayList,
    sheet::Surroundings,
    text::{Font, Weight},
    wording::say,
};

/// The text with `key` set to `value`, or without the key. Keys that say the same in another way
/// are taken out, and a drawing stays in its cells.
pub fn set_key(toml: &str, key: &str, value: Option<&str>) -> Result<String, Diagnostic> {
    settings::change(toml, &[(key, value)])
}

fn read_command(json: &str) -> Result<Command, Diagnostic> {
    serde_json::from_str(json)
        .map_err(|cause| Diagnostic::error(say!(cannot_edit, cause = cause.to_string())))
}

/// The text after a `Command`, which is given as JSON.
pub fn apply(toml: &str, command: &str) -> Result<String, Diagnostic> {
    read_command(command)?.apply(toml)
}

/// As JSON: what is drawn at the first touch of a `Command`.
pub fn inspect(toml: &str, command: &str) -> Result<String, Diagnostic> {
    Ok(json(&Inspection::new(toml, &read_command(command)?)?))
}

/// The ready-made inks, as JSON.
pub fn palette(lang: Lang) -> String {
    json(&palette::ready_made(lang))
}

/// The text of a tiny sheet that shows the ink of a `Command`.
pub fn sample(command: &str) -> Result<String, Diagnostic> {
    palette::sample(&read_command(command)?)
}

/// The names of the pictures and fonts that a sheet needs, without their folders.
pub fn named_files(sheet: &Sheet) -> Vec<String> {
    let paths = sheet.named_files();
    let names = paths.iter().filter_map(|path| path.file_name()?.to_str());
    names.map(str::to_owned).collect()
}

/// A sheet file's text.
pub fn decode_file(name: &str, bytes: &[u8]) -> Result<String, Diagnostic> {
    crate::input::decode::decode(name, bytes)
}

/// As JSON: a sheet file's text, or that of a sheet file for another tool's map, and what there is to
/// say of it. That is also kept in the text, as comments in `lang`.
/// `headings` is empty unless the user has answered a question.
pub fn open_file(
    name: &str,
    bytes: &[u8],
    headings: &str,
    lang: Lang,
) -> Result<String, Diagnostic> {
    let (text, warnings) = match import::read(name, bytes, &Options::with_headings(headings)?)? {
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

/// As JSON: the names in a class list as a value for `names`, and what there is to say of it. The
/// rest of the list stays out of the sheet. `headings` is as for [`open_file`].
pub fn class_list(name: &str, bytes: &[u8], headings: &str) -> Result<String, Diagnostic> {
    let given = Options::with_headings(headings)?.headings;
    let list = crate::input::class_list::read(name, bytes, &given)?;
    let notes = [Diagnostic::warning(list.summary)]
        .into_iter()
        .chain(list.warnings);
    let notes = Vec::from_iter(notes.map(|note| Problem::new(&note, "")));
    Ok(json(
        &serde_json::json!({ "names": list.names.to_toml_value(), "notes": notes }),
    ))
}

/// Lays a sheet out with the fallback `fonts` that the browser has fetched. If it has none and the
/// sheet needs them, the error's code is `needs-fonts`.
pub fn lay_out(
    sheet: &Sheet,
    load: &dyn Fn(&Path) -> io::Result<Vec<u8>>,
    fonts: &[Vec<u8>],
    progress: &dyn Fn(usize, usize),
) -> Result<Document, Diagnostic> {
    let is_missed = Cell::new(false);
    let fallback = || {
        is_missed.set(fonts.is_empty());
        fonts
            .iter()
            .filter_map(|bytes| Font::parse(Arc::new(Cow::Owned(bytes.clone())), Weight::Regular))
            .collect()
    };
    let document = sheet.layout_in(Surroundings {
        files: Files {
            load,
            fallback: &fallback,
        },
        progress,
        is_public: false,
    });
    if is_missed.get() {
        Err(Diagnostic::error(say!(needs_fonts)))
    } else {
        document
    }
}

/// As JSON.
pub fn problem(diagnostic: &Diagnostic, toml: &str) -> String {
    json(&Problem::new(diagnostic, toml))
}

/// As JSON, with the cells to draw on from `page`.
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
