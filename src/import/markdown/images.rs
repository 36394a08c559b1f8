//! A picture, a figure or a download block in a text, and the size that it is given.

use std::path::Path;

use percent_encoding::percent_decode_str;

use super::tokens::Attributes;
use crate::{
    config::Value,
    content::AskedSize,
    diagnostic::{Origin, Result, excerpt},
    geom::{Length, parse_decimal},
    i18n::say,
    limits,
};

/// The extensions of pictures. A file with any other is read as a sheet.
const PICTURES: [&str; 10] = [
    "png", "jpg", "jpeg", "gif", "webp", "bmp", "tif", "tiff", "svg", "pdf",
];
/// A pixel of a web page, in millimetres.
const PIXEL: f64 = 25.4 / 96.0;
/// A picture that is given no more than this, in millimetres, stays in its line of text.
const LARGEST_ICON: f64 = 48.0 * PIXEL;

/// `![caption](file)`, or `<img src="file">`.
pub struct Image {
    pub file: Value,
    pub caption: Option<String>,
    pub size: Option<AskedSize>,
}

impl Image {
    pub fn read(attributes: &Attributes, origin: Origin) -> Result<Self> {
        let get = |key: &str| attributes.get(key).map_or("", |it| it.trim());
        let file = image_file(get("src"), origin);
        if file.text.is_empty() {
            return Err(file.error(say!(no_picture_file)));
        }
        // A browser passes over a size that it cannot read, and so do we in HTML.
        let of_style = get("style").split(';').filter_map(|it| it.split_once(':'));
        let of_html = ["width", "height"].map(|key| (key, get(key)));
        let mut size = of_style.chain(of_html).find_map(|(key, it)| size(key, it));
        let options = get("options")
            .replace(['"', '\''], "")
            .replace(" =", "=")
            .replace("= ", "=");
        let pairs = options
            .split_whitespace()
            .filter_map(|it| it.split_once('='));
        for (key, value) in pairs.rev() {
            let bad = || file.error(say!(bad_picture_size, shown = excerpt(get("options"))));
            let asked = self::size(key, value.trim_end_matches([',', ';']));
            size = Some(asked.ok_or_else(|| bad().hint(say!(bad_picture_size_hint)))?);
        }
        let caption = Some(get("caption").to_owned()).filter(|it| !it.is_empty());
        Ok(Self {
            file,
            caption,
            size,
        })
    }

    /// Whether its size makes it an icon. `None` if it has no size.
    pub fn is_icon(&self) -> Option<bool> {
        self.size.map(|size| matches!(size, AskedSize::Width(it) | AskedSize::Height(it) if it <= LARGEST_ICON))
    }
}

/// Whether Markdown shows `file` as a picture, and not as a figure.
pub fn is_picture(file: &Value) -> bool {
    let extension = Path::new(&file.text).extension().unwrap_or_default();
    PICTURES.iter().any(|it| extension.eq_ignore_ascii_case(it))
}

/// Whether an image's `address` asks for a download block.
pub fn is_download(address: &str) -> bool {
    ["sheet:", "qr:"].iter().any(|it| address.starts_with(it))
}

/// The file that an image's `address` names. A web address keeps its percent codes.
pub fn image_file(address: &str, origin: Origin) -> Value {
    if address.contains("://") {
        return Value::new(address, origin);
    }
    // A query after the extension, as in `box.png?raw=true`, is for a web server.
    let before_query = address.split_once('?').map(|(path, _)| path);
    let path = before_query
        .filter(|it| it.contains('.') && !is_download(it))
        .unwrap_or(address);
    let path = path.trim_end_matches("#gh-light-mode-only");
    Value::new(&percent_decode_str(path).decode_utf8_lossy(), origin)
}

/// As on the web, a width or a height with no unit is in pixels.
fn size(key: &str, value: &str) -> Option<AskedSize> {
    let (key, value) = (key.trim(), value.trim());
    if let Some(percent) = value.strip_suffix('%') {
        let share = parse_decimal(percent).filter(|&it| it > 0.0 && key == "width")? / 100.0;
        return Some(AskedSize::Share(share.min(1.0)));
    }
    let pixels = parse_decimal(value.trim_end_matches("px")).filter(|_| key != "cell");
    let length = pixels
        .map(|it| it * PIXEL)
        .or(Length::parse(value).map(Length::mm));
    let length = length.filter(|it| (limits::SMALLEST_CELL..=limits::PAPER).contains(it))?;
    match key {
        "width" => Some(AskedSize::Width(length)),
        "height" => Some(AskedSize::Height(length)),
        "cell" => Some(AskedSize::Cell(length)),
        _ => None,
    }
}
