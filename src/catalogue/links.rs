//! The addresses of a site. Each follows from one sheet's own name, so no other sheet can move it.

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use crate::{i18n::Lang, render::digest};

/// The sheet maker's folder in a site.
pub const EDITOR: &str = "editor";
/// The folder that has a folder for each sheet.
pub const SHEETS: &str = "sheets";
/// A base address is shorter than this, so that a link under it makes a QR code that scans.
const BASE_URL_BYTES: usize = 200;
/// A sheet's name leaves room for the rest of a file's name, which may have 255 bytes in all.
const NAME_BYTES: usize = 180;
const NAME_CHARACTERS: usize = 60;

/// Where a site lives: a web address that ends in a slash.
#[derive(Clone)]
pub struct BaseUrl(String);

impl BaseUrl {
    pub fn parse(text: &str) -> Option<Self> {
        let (scheme, rest) = text.trim().split_once("://")?;
        let scheme = scheme.to_lowercase();
        let (host, path) = rest.split_once('/').unwrap_or((rest, ""));
        let is_web = matches!(scheme.as_str(), "http" | "https");
        let has_host = !host.is_empty() && !host.contains(' ');
        let is_plain = rest
            .chars()
            .all(|c| !c.is_control() && !"?#\"<>\\".contains(c));
        // A URL such as `…/index.html` names a page, and cannot be a folder.
        let is_page = [".html", ".htm", ".php"]
            .iter()
            .any(|end| path.trim_end_matches('/').to_lowercase().ends_with(end));
        if !is_web || !has_host || !is_plain || is_page || rest.len() >= BASE_URL_BYTES {
            return None;
        }
        let url = format!("{scheme}://{host}/{}", encoded(path));
        Some(Self(format!("{}/", url.trim_end_matches('/'))))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The address as a reader would type it: with letters, where a link has their percent codes.
    pub fn typed(&self, path: &str) -> String {
        let url = self.join(path);
        // `%20` and `%2F` must survive the decoding, so they are encoded once more.
        let protected = url.replace("%20", "%2520").replace("%2F", "%252F");
        let decoded = percent_encoding::percent_decode_str(&protected).decode_utf8();
        decoded.map_or(url, String::from)
    }

    /// [`Self::typed`] without the scheme, which a browser adds.
    pub fn printed(&self, path: &str) -> String {
        let typed = self.typed(path);
        typed
            .split_once("://")
            .map_or(&*typed, |(_, rest)| rest)
            .to_owned()
    }

    pub fn join(&self, path: &str) -> String {
        format!("{}{}", self.0, encoded(path))
    }
}

/// Whether `url` is like `https://user:password@example.org/`.
pub fn has_user(url: &str) -> bool {
    let rest = url.split_once("://").map_or(url, |(_, rest)| rest);
    rest.split('/')
        .next()
        .is_some_and(|host| host.contains('@'))
}

/// A path as it is written in a link.
pub fn encoded(path: &str) -> String {
    const UNSAFE: &AsciiSet = &CONTROLS.add(b' ');
    utf8_percent_encode(path, UNSAFE).to_string()
}

/// Whether `name` is one ordinary file name on every system.
pub fn is_safe(name: &str) -> bool {
    let lower = name.to_lowercase();
    let is_port = lower.chars().count() == 4
        && (lower.starts_with("com") || lower.starts_with("lpt"))
        && lower.ends_with(char::is_numeric);
    let is_device = is_port || ["con", "prn", "aux", "nul"].contains(&lower.as_str());
    let is_plain = name.starts_with(char::is_alphanumeric)
        && name
            .chars()
            .all(|c| c.is_alphanumeric() || "-_".contains(c));
    is_plain && !is_device && name.chars().count() <= NAME_CHARACTERS && name.len() <= NAME_BYTES
}

/// Five characters that cannot be misread on paper, from the FNV-1a hash of a name. These are
/// printed in books, so the method can never change.
pub fn derived_short(name: &str) -> String {
    const PLAIN: &[u8; 31] = b"abcdefghjkmnpqrstuvwxyz23456789";
    let hash = digest(name.bytes());
    let base = PLAIN.len() as u64;
    (0..5)
        .map(|place| char::from(PLAIN[(hash / base.pow(place) % base) as usize]))
        .collect()
}

pub fn long(name: &str) -> String {
    format!("{name}.pdf")
}

/// A short link is a folder whose index page redirects, which works on any static host.
pub fn short(code: &str) -> String {
    format!("{code}/")
}

/// The name of any page in `lang`.
pub fn page(lang: Lang) -> String {
    format!("{}.html", lang.code())
}

/// A file in a sheet's own folder.
pub fn of_sheet(name: &str, file: &str) -> String {
    format!("{SHEETS}/{name}/{file}")
}

/// A file that a reader may keep, such as `sheets/sea/sea-en-a4.pdf`.
pub fn download(name: &str, ending: &str) -> String {
    of_sheet(name, &format!("{name}-{ending}"))
}
