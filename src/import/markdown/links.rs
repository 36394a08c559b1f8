//! Where a link leads, and how paper shows that.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use percent_encoding::percent_decode_str;

use crate::config::tidy;

const WEB_SCHEMES: [&str; 3] = ["http://", "https://", "mailto:"];
/// The name of an anchor that stands for all those of its file.
const ANY_NAME: &str = "*";

/// The page of each anchor of a document. An anchor is like `chapters/rules.md#capturing`, and the
/// start of a file is `chapters/rules.md#`.
pub type AnchorPages = BTreeMap<String, usize>;

/// The full address, if `link` leads out of the document.
pub fn web_address(link: &str) -> Option<String> {
    let lower = link.to_ascii_lowercase();
    if WEB_SCHEMES.iter().any(|it| lower.starts_with(it)) {
        return Some(link.to_owned());
    }
    let bare = link.strip_prefix("//");
    let bare = bare.or(lower.starts_with("www.").then_some(link))?;
    Some(format!("https://{bare}"))
}

/// A web address as a reader would type it: without its scheme, and with letters in place of their
/// percent codes. The codes of ASCII stay, since `a%2Fb` is another address than `a/b`.
pub fn printed_address(address: &str) -> String {
    let protect = |piece: &str| {
        let is_ascii = piece.starts_with(|c| matches!(c, '0'..='7'));
        format!("%{}{piece}", if is_ascii { "25" } else { "" })
    };
    let address = address.replace(' ', "%20");
    let mut pieces = address.split('%');
    let start = pieces.next().unwrap_or_default().to_owned();
    let protected = String::from_iter([start].into_iter().chain(pieces.map(protect)));
    let decoded = percent_decode_str(&protected).decode_utf8();
    let decoded = decoded.map_or(address, String::from);
    let scheme = WEB_SCHEMES
        .iter()
        .find(|it| decoded.to_ascii_lowercase().starts_with(**it));
    decoded[scheme.map_or(0, |it| it.len())..]
        .trim_end_matches('/')
        .to_owned()
}

pub fn anchor(file: &Path, name: &str) -> String {
    format!("{}#{}", tidy(file).display(), name.to_lowercase())
}

/// The anchor at the start of `file`.
pub fn file_anchor(file: &Path) -> String {
    anchor(file, "")
}

/// Adds each of `files` that an error has kept off the `pages`, so that no link into it is called dead.
pub fn add_unplaced_files(pages: &mut AnchorPages, files: &[PathBuf]) {
    for file in files {
        if !pages.contains_key(&file_anchor(file)) {
            pages.insert(anchor(file, ANY_NAME), 1);
        }
    }
}

/// The anchor that `link` in `file` names, if it leads to a place in a Markdown file, or to a sheet file.
pub fn inner_anchor(file: &Path, link: &str) -> Option<String> {
    let link = percent_decode_str(link).decode_utf8_lossy();
    let (path, name) = link.split_once('#').unwrap_or((&link, ""));
    if path.is_empty() {
        return (!name.is_empty()).then(|| anchor(file, name));
    }
    let is_part = [".md", ".toml"]
        .iter()
        .any(|it| path.to_lowercase().ends_with(it));
    (is_part && !path.contains(':')).then(|| anchor(&file.with_file_name(path), name))
}

/// A book may have been split into files after its links were written, so a name that its own file
/// lacks is looked for in the others. As in a browser, `#top` is the start of the file.
pub fn page_of(anchor: &str, pages: &AnchorPages) -> Option<usize> {
    let (file, name) = anchor.split_at(anchor.rfind('#')?);
    let in_any_file = || {
        pages
            .iter()
            .find(|(it, _)| name != "#" && it.ends_with(name))
    };
    pages
        .get_key_value(anchor)
        .or_else(|| pages.get_key_value(anchor.strip_suffix("top").filter(|_| name == "#top")?))
        .or_else(|| pages.get_key_value(&format!("{file}#{ANY_NAME}")))
        .or_else(in_any_file)
        .map(|(_, page)| *page)
}

/// Whether the document has the file that `anchor` is in.
pub fn has_file(anchor: &str, pages: &AnchorPages) -> bool {
    pages.contains_key(&anchor[..anchor.rfind('#').map_or(0, |at| at + 1)])
}

/// A heading's anchor as GitHub makes it: `Moving & capturing` has `moving--capturing`.
pub fn slug(heading: &str) -> String {
    let is_kept = |c: &char| c.is_alphanumeric() || " -_".contains(*c);
    String::from_iter(heading.trim().chars().filter(is_kept)).replace(' ', "-")
}
