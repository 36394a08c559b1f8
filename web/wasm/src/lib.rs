//! The library as JavaScript sees it. A failure is thrown as JSON: see `Problem` in
//! `web/src/reports.ts`.

use hexsheet::{Diagnostic, Document, Format, Lang, Sheet, editor, link};
use wasm_bindgen::prelude::wasm_bindgen;

/// The full engine also reads and writes files. The preview engine is the same code, but never calls
/// those parts of the library, so the linker leaves them out of the first download.
const IS_FULL: bool = cfg!(feature = "full");

#[wasm_bindgen]
extern "C" {
    /// Set by `worker.ts`.
    #[wasm_bindgen(js_name = tellProgress)]
    fn tell_progress(done: usize, total: usize);
}

fn thrown<T>(result: Result<T, Diagnostic>, toml: &str) -> Result<T, String> {
    result.map_err(|error| editor::problem(&error, toml))
}

fn in_full_engine<T>(task: impl FnOnce() -> Result<T, Diagnostic>) -> Result<T, Diagnostic> {
    if IS_FULL {
        task()
    } else {
        Err(editor::needs_full_engine())
    }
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
        editor::sheet(toml).and_then(|sheet| editor::values(&sheet)),
        toml,
    )
}

/// Empty if the text cannot be read.
#[wasm_bindgen(js_name = namedFiles)]
pub fn named_files(toml: &str) -> Vec<String> {
    editor::sheet(toml).map_or(Vec::new(), |sheet| editor::named_files(&sheet))
}

#[wasm_bindgen]
pub fn apply(toml: &str, command: &str) -> Result<String, String> {
    thrown(editor::apply(toml, command), toml)
}

#[wasm_bindgen]
pub fn inspect(toml: &str, target: &str, is_all: bool) -> Result<String, String> {
    thrown(editor::inspect(toml, target, is_all), toml)
}

#[wasm_bindgen]
pub fn sample(ink: &str) -> Result<String, String> {
    thrown(editor::sample(ink), "")
}

#[wasm_bindgen(js_name = openFile)]
pub fn open_file(name: &str, bytes: &[u8], lang: &str) -> Result<String, String> {
    thrown(
        in_full_engine(|| editor::open_file(name, bytes, language(lang))),
        "",
    )
}

#[wasm_bindgen(js_name = previewTable)]
pub fn preview_table(
    name: &str,
    bytes: &[u8],
    taken_for: &str,
    headings: &str,
    lang: &str,
) -> Result<String, String> {
    thrown(
        in_full_engine(|| editor::preview_table(name, bytes, taken_for, headings, language(lang))),
        "",
    )
}

#[wasm_bindgen(js_name = sharedLink)]
pub fn shared_link(toml: &str, files: Files) -> Result<String, String> {
    thrown(
        editor::sheet(toml).and_then(|sheet| files.0.link(&sheet)),
        toml,
    )
}

#[wasm_bindgen]
pub fn pack(toml: &str, files: Files) -> Result<Vec<u8>, String> {
    thrown(in_full_engine(|| editor::pack(toml, &files.0.files)), toml)
}

/// Gives the text of the sheet in a zip, and adds the other files to `files`.
#[wasm_bindgen]
pub fn unpack(name: &str, bytes: &[u8], files: &mut Files) -> Result<String, String> {
    let text;
    (text, files.0.files) = thrown(in_full_engine(|| editor::unpack(name, bytes)), "")?;
    Ok(text)
}

#[wasm_bindgen(js_name = encodeLink)]
pub fn encode_link(toml: &str) -> String {
    link::encode(toml)
}

#[wasm_bindgen(js_name = decodeLink)]
pub fn decode_link(text: &str) -> Result<String, String> {
    thrown(link::decode(text), "")
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Files(editor::Assets);

#[wasm_bindgen]
impl Files {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self(if IS_FULL {
            editor::Assets::with_readers()
        } else {
            editor::Assets::default()
        })
    }

    pub fn add(&mut self, name: String, bytes: Vec<u8>) {
        self.0.files.insert(name, bytes);
    }

    pub fn names(&self) -> Vec<String> {
        self.0.files.keys().cloned().collect()
    }

    pub fn take(&mut self, name: &str) -> Vec<u8> {
        self.0.files.remove(name).unwrap_or_default()
    }

    #[wasm_bindgen(js_name = addFallback)]
    pub fn add_fallback(&mut self, bytes: Vec<u8>) {
        self.0.fonts.push(bytes);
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
        let sheet = thrown(editor::sheet(&toml), &toml)?;
        let document = thrown(
            files
                .0
                .lay_out(&sheet, &|done, total| tell_progress(done, total)),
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
        thrown(
            in_full_engine(|| self.document.write(format, page, &mut bytes)),
            &self.toml,
        )?;
        Ok(bytes)
    }
}
