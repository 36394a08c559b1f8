//! What the sheet maker in `web/` needs beyond the public API. It is built with the library and is
//! not promised.

mod addresses;
mod boards;
mod draw;
mod edit;
mod form;
mod settings;
mod summary;
#[cfg(test)]
mod tests;

use std::{borrow::Cow, cell::Cell, io, path::Path, sync::Arc};

pub use draw::draw;
pub use form::{form, palette, values};
use toml_writer::ToTomlValue;

use self::summary::{Problem, Summary};
use crate::{
    Diagnostic, Document, Sheet,
    input::{Value, keys::ClassKeys},
    layout::Files,
    page::Item,
    sheet::Surroundings,
    text::{Font, Weight},
    wording::say,
};

/// A page with more points and glyphs than this is previewed as pixels, which a browser shows at
/// once.
const MOST_VECTORS: usize = 80_000;

/// The text with `key` set to `value`, or without the key. Keys that say the same in another way
/// are taken out, and a drawing stays in its cells.
pub fn set_key(toml: &str, key: &str, value: Option<&str>) -> Result<String, Diagnostic> {
    settings::change(toml, &[(key, value)])
}

/// As [`set_key`], for several at once: a JSON list of pairs, each a key and a text or null.
pub fn set_keys(toml: &str, pairs: &str) -> Result<String, Diagnostic> {
    let pairs: Vec<(String, Option<String>)> = serde_json::from_str(pairs)
        .map_err(|cause| Diagnostic::error(say!(cannot_edit, cause = cause.to_string())))?;
    let pairs = Vec::from_iter(
        pairs
            .iter()
            .map(|(key, value)| (key.as_str(), value.as_deref())),
    );
    settings::change(toml, &pairs)
}

/// A file's text, in whichever encoding it was saved.
pub fn decode_file(name: &str, bytes: &[u8]) -> Result<String, Diagnostic> {
    Ok(crate::input::decode::decode(name, bytes)?.text)
}

/// A sheet file's text, or that of a sheet file for another tool's map.
pub fn open_file(name: &str, bytes: &[u8]) -> Result<String, Diagnostic> {
    let (text, warnings) = match crate::input::import::read(name, bytes)? {
        Some(map) => (map.toml, map.warnings),
        None => {
            let decoded = crate::input::decode::decode(name, bytes)?;
            (decoded.text, Vec::from_iter(decoded.warning))
        }
    };
    let note = |warning: &Diagnostic| format!("# {}\n", warning.message(crate::Lang::En));
    Ok(warnings.iter().map(note).chain([text]).collect())
}

/// As JSON: the names in a class list as a value for `names`, and what there is to say of it. The
/// rest of the list stays out of the sheet. `column` is empty unless the user has chosen one.
pub fn class_list(name: &str, bytes: &[u8], column: &str) -> Result<String, Diagnostic> {
    let chosen = Value::built_in(ClassKeys::name_column, column).split(&[',']);
    let list = crate::input::class_list::read(name, bytes, &chosen)?;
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

/// A picture of a page for the screen, and its media type.
pub fn preview(document: &Document, page: usize) -> Result<(Vec<u8>, &'static str), Diagnostic> {
    if document
        .page(page)?
        .items()
        .map(Item::weight)
        .sum::<usize>()
        <= MOST_VECTORS
    {
        Ok((document.preview(page, None)?, "image/svg+xml"))
    } else {
        Ok((document.preview(page, Some(2000))?, "image/png"))
    }
}

fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("reports have only texts for keys")
}
