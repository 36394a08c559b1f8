//! A published sheet as the sheet maker opens it.

use std::path::{Path, PathBuf};

use base64::{Engine, prelude::BASE64_STANDARD};

use super::{Loader, Store, links};
use crate::{Sheet, diagnostic::Result};

/// The end of the sheet maker's address for `sheet`. Its pictures and fonts are published
/// beside it, under names that tell nothing of the author's folders. Pupils' names are not, nor is
/// anything that the players' copy hides.
pub fn link(
    name: &str,
    sheet: &Sheet,
    load: Loader<'_>,
    store: &dyn Store,
) -> Result<Option<String>> {
    let Some(sheet) = sheet.fit_to_share()? else {
        return Ok(None);
    };
    let mut paths: Vec<PathBuf> = Vec::new();
    let sheet = sheet.without_names().with_files_renamed(&mut |path| {
        let index = paths
            .iter()
            .position(|known| known == path)
            .unwrap_or(paths.len());
        if index == paths.len() {
            paths.push(path.to_owned());
        }
        public_name(index, path)
    });
    for (index, path) in paths.iter().enumerate() {
        if let Ok(bytes) = load(path) {
            let public = links::of_sheet(name, &public_name(index, path));
            store.put(&public, &bytes)?;
            // A page that was opened from disk may load a script, and may fetch nothing.
            let script = format!("PARTS.published = \"{}\";\n", BASE64_STANDARD.encode(bytes));
            store.put(&format!("{public}.js"), script.as_bytes())?;
        }
    }
    let files = if paths.is_empty() {
        String::new()
    } else {
        format!("&sheet={}", links::encoded(name))
    };
    let text = crate::link::encode(&sheet.to_toml());
    Ok(Some(format!("{files}#{text}")))
}

/// The name under which a sheet's picture or font is published.
fn public_name(index: usize, path: &Path) -> String {
    let extension: String = path
        .extension()
        .unwrap_or_default()
        .to_string_lossy()
        .chars()
        .filter(char::is_ascii_alphanumeric)
        .collect();
    format!("file-{}.{extension}", index + 1)
}
