//! A whole sheet file as the part of a web address after `#`.
//!
//! Format 1 is `1.` and then the file's UTF-8 text, compressed with zlib and written in URL-safe
//! Base64 without padding. zlib's checksum tells a damaged link from a whole one.
//!
//! ```
//! let link = hexsheet::link::encode("cell = \"25mm\"");
//! assert_eq!(hexsheet::link::decode(&link).unwrap(), "cell = \"25mm\"");
//! ```

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

use crate::{diagnostic::Diagnostic, i18n::say, limits};

const FORMAT: u32 = 1;
/// zlib's best, for the shortest link.
const COMPRESSION_LEVEL: u8 = 9;
const MEGABYTE: usize = 1 << 20;

/// The link for a sheet file's text, without the `#`.
pub fn encode(toml: &str) -> String {
    let packed = miniz_oxide::deflate::compress_to_vec_zlib(toml.as_bytes(), COMPRESSION_LEVEL);
    format!("{FORMAT}.{}", BASE64_URL_SAFE_NO_PAD.encode(packed))
}

/// The sheet file inside a link. Anything up to a `#` is passed over, and so is the punctuation of
/// a sentence after it.
pub fn decode(link: &str) -> Result<String, Diagnostic> {
    let damaged = || Diagnostic::error(say!(damaged_link)).hint(say!(damaged_link_hint));
    // A browser writes a space after a pasted link as `%20`.
    let link = percent_encoding::percent_decode_str(link).decode_utf8_lossy();
    let fragment = link
        .rsplit('#')
        .next()
        .unwrap_or_default()
        .trim()
        .trim_end_matches(['.', ',', ')', '!', '=']);
    let (format, body) = fragment.split_once('.').ok_or_else(damaged)?;
    match format.parse::<u32>() {
        Ok(FORMAT) => {}
        Ok(later) if later > FORMAT => {
            return Err(Diagnostic::error(say!(later_link, later)));
        }
        _ => return Err(damaged()),
    }
    let packed = BASE64_URL_SAFE_NO_PAD.decode(body).map_err(|_| damaged())?;
    let max = limits::FILE_BYTES / MEGABYTE;
    match decompress_to_vec_zlib_with_limit(&packed, limits::FILE_BYTES) {
        Ok(bytes) => String::from_utf8(bytes).map_err(|_| damaged()),
        Err(error) if error.status == TINFLStatus::HasMoreOutput => {
            Err(Diagnostic::error(say!(link_too_large, max)))
        }
        Err(_) => Err(damaged()),
    }
}
