//! The library as JavaScript sees it. A failure is thrown as JSON: see `Problem` in
//! `web/src/reports.ts`.

use std::{collections::BTreeMap, io, path::Path};

use hexsheet::{Document, Format, Lang, Sheet, editor, link};
use wasm_bindgen::prelude::wasm_bindgen;

const FILE: &str = "sheet.toml";

#[wasm_bindgen]
extern "C" {
    /// Set by `worker.ts`.
    #[wasm_bindgen(js_name = tellProgress)]
    fn tell_progress(done: usize, total: usize);
}

fn thrown<T>(result: Result<T, hexsheet::Diagnostic>, toml: &str) -> Result<T, String> {
    result.map_err(|error| editor::problem(&error, toml))
}

fn language(code: &str) -> Lang {
    Lang::from_code(code).unwrap_or(Lang::En)
}

#[wasm_bindgen]
pub fn form(lang: &str) -> String {
    editor::form(language(lang))
}

#[wasm_bindgen]
pub fn palette(lang: &str) -> String {
    editor::palette(language(lang))
}

#[wasm_bindgen]
pub fn values(toml: &str) -> Result<String, String> {
    thrown(
        Sheet::from_toml(FILE, toml).and_then(|sheet| editor::values(&sheet)),
        toml,
    )
}

/// Empty if the text cannot be read.
#[wasm_bindgen(js_name = namedFiles)]
pub fn named_files(toml: &str) -> Vec<String> {
    Sheet::from_toml(FILE, toml).map_or(Vec::new(), |sheet| editor::named_files(&sheet))
}

#[wasm_bindgen]
pub fn apply(toml: &str, command: &str) -> Result<String, String> {
    thrown(editor::apply(toml, command), toml)
}

#[wasm_bindgen]
pub fn inspect(toml: &str, command: &str) -> Result<String, String> {
    thrown(editor::inspect(toml, command), toml)
}

#[wasm_bindgen]
pub fn sample(command: &str) -> Result<String, String> {
    thrown(editor::sample(command), "")
}

#[wasm_bindgen(js_name = openFile)]
pub fn open_file(name: &str, bytes: &[u8], headings: &str, lang: &str) -> Result<String, String> {
    thrown(editor::open_file(name, bytes, headings, language(lang)), "")
}

#[wasm_bindgen(js_name = classList)]
pub fn class_list(name: &str, bytes: &[u8], headings: &str) -> Result<String, String> {
    thrown(editor::class_list(name, bytes, headings), "")
}

#[wasm_bindgen(js_name = encodeLink)]
pub fn encode_link(toml: &str) -> String {
    link::encode(toml)
}

#[wasm_bindgen(js_name = decodeLink)]
pub fn decode_link(text: &str) -> Result<String, String> {
    thrown(link::decode(text), "")
}

/// The user's pictures and fonts by file name, since a browser knows no folders, and our fallback
/// fonts.
#[wasm_bindgen]
#[derive(Default)]
pub struct Files {
    named: BTreeMap<String, Vec<u8>>,
    fallback: Vec<Vec<u8>>,
}

#[wasm_bindgen]
impl Files {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn add(&mut self, name: String, bytes: Vec<u8>) {
        self.named.insert(name, bytes);
    }

    #[wasm_bindgen(js_name = addFallback)]
    pub fn add_fallback(&mut self, bytes: Vec<u8>) {
        self.fallback.push(bytes);
    }
}

#[wasm_bindgen]
pub struct Pages {
    toml: String,
    sheet: Sheet,
    document: Document,
}

/// See `DisplayList` in `web/src/reports.ts`.
#[wasm_bindgen(getter_with_clone)]
pub struct Preview {
    pub list: String,
    pub marks: Vec<f32>,
    pub pixels: Vec<u8>,
}

#[wasm_bindgen]
impl Pages {
    #[wasm_bindgen(constructor)]
    pub fn new(toml: String, files: Files) -> Result<Self, String> {
        let load = |path: &Path| {
            path.file_name()
                .and_then(|name| files.named.get(name.to_str()?))
                .cloned()
                .ok_or_else(|| io::ErrorKind::NotFound.into())
        };
        let sheet = thrown(Sheet::from_toml(FILE, &toml), &toml)?;
        let document = thrown(
            editor::lay_out(&sheet, &load, &files.fallback, &|done, total| {
                tell_progress(done, total)
            }),
            &toml,
        )?;
        Ok(Self {
            toml,
            sheet,
            document,
        })
    }

    /// A page past the end means the last.
    pub fn summary(&self, page: usize) -> Result<String, String> {
        thrown(
            editor::summary(
                &self.toml,
                &self.sheet,
                &self.document,
                page.min(self.document.page_count() - 1),
            ),
            &self.toml,
        )
    }

    pub fn preview(&self, page: usize) -> Result<Preview, String> {
        let (list, marks, pixels) = thrown(editor::display_list(&self.document, page), &self.toml)?;
        Ok(Preview {
            list,
            marks,
            pixels,
        })
    }

    /// `format` is an extension.
    pub fn render(&self, format: &str, page: usize) -> Result<Vec<u8>, String> {
        let format = Format::from_extension(format).unwrap_or(Format::Pdf);
        let mut bytes = Vec::new();
        thrown(self.document.write(format, page, &mut bytes), &self.toml)?;
        Ok(bytes)
    }
}
