//! Markdown as nodes: what GitHub shows, as far as paper can. `source` takes the comments out,
//! `tokens` brings Markdown and HTML to one form, and `reader` makes paragraphs and tables of that.

mod element;
mod emoji;
mod images;
mod links;
mod numbering;
#[cfg(feature = "cli")]
mod printed;
mod reader;
mod source;
mod table;
mod tokens;

#[cfg(feature = "cli")]
pub use self::printed::printed;
pub use self::{
    images::{Image, is_download, is_picture},
    links::{AnchorPages, add_unplaced_files, file_anchor, printed_address, web_address},
};
use self::{reader::Reader, source::Source, tokens::Token};
use crate::{
    config::Value,
    content::Node,
    diagnostic::{Diagnostic, Origin, Result, excerpt},
    i18n::{Lang, say},
    limits,
};

pub enum Block {
    Text(Node),
    /// Images with no words between them, which stand side by side.
    Images(Vec<Image>),
}

#[derive(Default)]
pub struct Markdown {
    pub blocks: Vec<Block>,
    /// Each line with its location, so that a later step can tell where some words were typed.
    pub lines: Vec<(Origin, String)>,
    pub warnings: Vec<Diagnostic>,
    /// The reading goes on after these, so that one run can list them all.
    pub errors: Vec<Diagnostic>,
    /// A link leads to a page of the document, whose number may not be known yet.
    pub has_page_numbers: bool,
    /// How many of the things that [`limits::TEXT_PIECES`] limits it has.
    pub pieces: usize,
}

/// What a text needs to know of the document that it stands in.
pub struct Host<'a> {
    pub lang: Lang,
    /// `None` until the document has been laid out once.
    pub pages: Option<&'a AnchorPages>,
    /// Whether the file is a picture so small that it stays in its line of text.
    pub is_icon: &'a dyn Fn(&Value) -> bool,
    /// How many pieces the document's other texts have.
    pub pieces_before: usize,
}

/// Reads the `bytes` of the file that `value` names, or with none, the text of `value` itself.
pub fn read(value: &Value, bytes: Option<&[u8]>, host: &Host<'_>) -> Result<Markdown> {
    let source = match bytes {
        Some(bytes) => Source::read(value, bytes)?,
        None => Source::of_key(value),
    };
    let mut reader = Reader::new(&source, host);
    let mut pieces = 0;
    for (token, span) in tokens::all(&source) {
        pieces += usize::from(matches!(token, Token::Open(..)));
        if host.pieces_before + pieces > limits::TEXT_PIECES {
            return Err(value.error(say!(too_many_paragraphs, max = limits::TEXT_PIECES)));
        }
        reader.take(token, span)?;
    }
    let mut read = reader.finish();
    read.pieces = pieces;
    read.errors.extend_from_slice(&source.open_comments);
    if bytes.is_none() {
        return Ok(read);
    }
    if read.blocks.is_empty() && read.errors.is_empty() {
        let name = excerpt(&value.path().display().to_string());
        return Err(value.error(say!(empty_markdown, name)));
    }
    if source.has_front_matter {
        let warning = source.lines[0].error(say!(front_matter)).into_warning();
        read.warnings
            .insert(0, warning.hint(say!(front_matter_hint)));
    }
    for line in source.lines.iter().filter(|line| !line.text().is_empty()) {
        let place = line.place.clone();
        let origin = Origin {
            place,
            ..value.origin.clone()
        };
        read.lines.push((origin, line.text().to_owned()));
    }
    Ok(read)
}

/// Whether `text` may have any markup. One that has none is only paragraphs, and needs no reader.
pub fn may_have_markup(text: &str) -> bool {
    let starts_block = |line: &str| {
        let after_number = line
            .trim_start()
            .trim_start_matches(|c: char| c.is_ascii_digit());
        let is_numbered = after_number != line.trim_start()
            && [". ", ") "].iter().any(|it| after_number.starts_with(it));
        is_numbered || line.trim_start().starts_with(['-', '+', '#', '>', '='])
    };
    text.contains(['*', '_', '`', '[', '<', '|', '~', '\\', '&'])
        || text.contains("  \n")
        || text.lines().any(starts_block)
        || emoji::codes(text).next().is_some()
}
