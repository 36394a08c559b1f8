//! The library as JavaScript sees it. A failure is thrown as JSON: see `Problem` in `web/src/types.ts`.

use std::{collections::BTreeMap, io, path::Path};

use hexsheet::{Diagnostic, Document, Lang, Sheet, editor, link};
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

const FILE: &str = "sheet.toml";

fn problem(diagnostic: &Diagnostic) -> Value {
    let text = |lang: Lang| json!({ "message": diagnostic.message(lang), "hints": diagnostic.hints(lang).collect::<Vec<_>>() });
    json!({ "key": diagnostic.key(), "line": diagnostic.line(), "en": text(Lang::En), "ru": text(Lang::Ru) })
}

fn thrown(diagnostic: Diagnostic) -> String {
    problem(&diagnostic).to_string()
}

#[wasm_bindgen]
pub fn form(lang: &str) -> String {
    editor::form(if lang == "ru" { Lang::Ru } else { Lang::En })
}

#[wasm_bindgen]
pub fn values(toml: &str) -> Result<String, String> {
    Sheet::from_toml(FILE, toml).and_then(|sheet| editor::values(&sheet)).map_err(thrown)
}

#[wasm_bindgen(js_name = setKey)]
pub fn set_key(toml: &str, key: &str, value: Option<String>) -> Result<String, String> {
    editor::set_key(toml, key, value.as_deref()).map_err(thrown)
}

#[wasm_bindgen(js_name = decodeFile)]
pub fn decode_file(name: &str, bytes: &[u8]) -> Result<String, String> {
    editor::decode_file(name, bytes).map_err(thrown)
}

#[wasm_bindgen(js_name = encodeLink)]
pub fn encode_link(toml: &str) -> String {
    link::encode(toml)
}

#[wasm_bindgen(js_name = decodeLink)]
pub fn decode_link(text: &str) -> Result<String, String> {
    link::decode(text).map_err(thrown)
}

/// Pictures and fonts by file name. A browser knows no folders.
#[wasm_bindgen]
#[derive(Default)]
pub struct Files(BTreeMap<String, Vec<u8>>);

#[wasm_bindgen]
impl Files {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn add(&mut self, name: String, bytes: Vec<u8>) {
        self.0.insert(name, bytes);
    }
}

#[wasm_bindgen]
pub struct Pages(Document);

#[wasm_bindgen(getter_with_clone)]
pub struct Output {
    pub bytes: Vec<u8>,
    pub media: String,
}

#[wasm_bindgen]
impl Pages {
    #[wasm_bindgen(constructor)]
    pub fn new(toml: &str, files: Files) -> Result<Self, String> {
        let load = |path: &Path| {
            let bytes = path.file_name().and_then(|name| files.0.get(name.to_str()?));
            bytes.cloned().ok_or_else(|| io::Error::other("choose it with Open; a link holds no pictures or fonts"))
        };
        Sheet::from_toml(FILE, toml).and_then(|sheet| sheet.layout_with(load)).map(Self).map_err(thrown)
    }

    /// As JSON: see `Report` in `web/src/types.ts`.
    pub fn report(&self) -> String {
        let (document, (width, height)) = (&self.0, self.0.page_size());
        let warnings: Value = document.warnings().iter().map(problem).collect();
        let (title, pages, fields) = (document.title(), document.page_count(), document.fields());
        json!({ "title": title, "pages": pages, "width": width, "height": height, "fields": fields, "warnings": warnings }).to_string()
    }

    /// `format` is `pdf`, `svg`, `png` or `preview`.
    pub fn render(&self, format: &str, page: usize) -> Result<Output, String> {
        let output = match format {
            "pdf" => self.0.pdf().map(|bytes| (bytes, "application/pdf")),
            "svg" => self.0.svg(page).map(|bytes| (bytes, "image/svg+xml")),
            "png" => self.0.png(page).map(|bytes| (bytes, "image/png")),
            _ => editor::preview(&self.0, page),
        };
        output.map(|(bytes, media)| Output { bytes, media: media.to_owned() }).map_err(thrown)
    }
}
