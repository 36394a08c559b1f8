//! A published sheet as the sheet maker opens it.

use base64::{Engine, prelude::BASE64_STANDARD};

use super::Publisher;
use crate::{Document, catalogue::links, diagnostic::Result, limits, pipeline::bundle::Bundle};

/// The end of the sheet maker's address for `document`, if it can be opened there. Its files are
/// published beside it under each of its `names`, so that a link outlives a renaming.
pub fn link(
    names: &[String],
    document: &Document,
    bundle: &mut Bundle,
    publisher: Publisher<'_>,
) -> Result<Option<String>> {
    if document.spec.table.has_parts() {
        return Ok(None);
    }
    let stored = bundle.files.len();
    let text = bundle.add(&document.spec, publisher.env())?;
    if bundle.has_hidden_picture || text.len() > limits::FILE_BYTES {
        return Ok(None);
    }
    for (file, bytes) in &bundle.files[stored..] {
        // A page opened from disk can load scripts but cannot fetch, so each file is also a script.
        let script = format!("PARTS.published = \"{}\";\n", BASE64_STANDARD.encode(bytes));
        for path in names.iter().map(|name| links::of_sheet(name, file)) {
            publisher.store.put(&path, bytes)?;
            publisher
                .store
                .put(&format!("{path}.js"), script.as_bytes())?;
        }
    }
    let mut link = format!("#{}", crate::link::encode(&text));
    if !bundle.files.is_empty() {
        link = format!("&sheet={}{link}", links::encoded(&names[0]));
    }
    Ok(Some(link))
}
