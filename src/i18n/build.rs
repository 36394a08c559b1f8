//! The build script: turns every `wording.toml` under `src` into Rust, so that a message is checked by the
//! compiler and costs nothing to load.
//!
//! A table with `en` and `ru` becomes a struct with a field for each `{argument}`; any other table becomes a
//! module. The build fails if the two languages do not name the same arguments.

use std::{
    collections::BTreeSet,
    env, fs,
    path::{Path, PathBuf},
};

use toml::de::{DeTable, DeValue};

fn main() {
    println!("cargo::rerun-if-changed=src");
    let mut code = String::new();
    for path in files(Path::new("src")) {
        let text = fs::read_to_string(&path).expect("a readable file");
        let table =
            DeTable::parse(&text).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        let is_cli = path.starts_with("src/cli") || path.starts_with("src/site");
        code += &items(
            table.get_ref(),
            if is_cli {
                "#[cfg(feature = \"cli\")]"
            } else {
                ""
            },
        )
        .0;
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets it"));
    fs::write(out.join("catalog.rs"), code).expect("a writable folder");
}

fn files(folder: &Path) -> BTreeSet<PathBuf> {
    let paths = fs::read_dir(folder)
        .expect("a readable folder")
        .flatten()
        .map(|entry| entry.path());
    let below = |path: PathBuf| {
        if path.is_dir() {
            files(&path)
        } else {
            BTreeSet::from([path])
        }
    };
    paths
        .flat_map(below)
        .filter(|path| path.ends_with("wording.toml"))
        .collect()
}

/// The names in `{name}` and `{name|one|many}`.
fn arguments(text: &str) -> BTreeSet<&str> {
    text.split('{')
        .skip(1)
        .filter_map(|rest| rest.split(['|', '}']).next())
        .collect()
}

/// The Rust code for one table, and the list of its texts that becomes the module's `ALL`.
fn items(table: &DeTable<'_>, attribute: &str) -> (String, String) {
    let mut code = String::new();
    let mut all = String::new();
    for (id, value) in table {
        let id = id.get_ref();
        let name = id.replace('-', "_");
        let DeValue::Table(inner) = value.get_ref() else {
            panic!("`{id}` needs both `en` and `ru`")
        };
        let text = |lang: &str| inner.get(lang).and_then(|text| text.get_ref().as_str());
        let (Some(en), Some(ru)) = (text("en"), text("ru")) else {
            let (inner, texts) = items(inner, "");
            let list = format!("#[allow(dead_code)] pub const ALL: &[Text] = &[{texts}];");
            code += &format!("{attribute} pub mod r#{name} {{ use super::*; {inner} {list} }}\n");
            continue;
        };
        assert!(
            arguments(en) == arguments(ru),
            "`{id}` has different arguments in its two languages"
        );
        let fields: String = arguments(en)
            .iter()
            .map(|argument| format!("pub {argument}: &'a dyn Argument,"))
            .collect();
        let pairs: String = arguments(en)
            .iter()
            .map(|argument| format!("({argument:?}, self.{argument}),"))
            .collect();
        let life = if fields.is_empty() { "" } else { "<'a>" };
        code += &format!(
            "{attribute} pub struct r#{name}{life} {{ {fields} }} {attribute} #[allow(dead_code)] impl{life} r#{name}{life} {{
                pub const TEXT: Text = Text {{ code: {id:?}, en: {en:?}, ru: {ru:?} }};
                pub fn phrase(self) -> Phrase {{ Self::TEXT.fill(&[{pairs}]) }} }}\n"
        );
        all += &format!("r#{name}::TEXT,");
    }

    (code, all)
}
