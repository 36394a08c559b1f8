//! Running text with bold, italic and links: paragraphs, headings, lists and tables.

use std::{ops::Range, sync::Arc};

use super::{AskedSize, File};
use crate::diagnostic::Origin;

#[derive(Clone, Default)]
pub struct RichText {
    /// A newline in the text is a hard line break.
    pub text: String,
    /// Byte ranges that together cover the text. None is empty.
    pub spans: Vec<(Range<usize>, Emphasis)>,
}

#[derive(Clone, Default, PartialEq)]
pub struct Emphasis {
    pub is_bold: bool,
    pub is_italic: bool,
    pub is_struck: bool,
    /// The text is set in the monospace font.
    pub is_code: bool,
    pub script: Script,
    /// The text may be typed from the paper, so it gets no hyphens.
    pub is_literal: bool,
    pub link: Option<LinkTo>,
    /// The text is the number of a footnote.
    pub is_note_mark: bool,
    /// A small picture that is printed in place of each [`RichText::ICON`].
    pub icon: Option<File>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Script {
    #[default]
    Normal,
    Sub,
    Super,
}

#[derive(Clone, PartialEq)]
pub enum LinkTo {
    Web(Arc<str>),
    /// A page of the same document, counted from 1.
    Page(usize),
}

impl RichText {
    /// Holds the place of an icon in the text.
    pub const ICON: &str = "—";

    pub fn plain(text: &str) -> Self {
        let mut rich = Self::default();
        rich.push(text, &Emphasis::default());
        rich
    }

    pub fn push(&mut self, text: &str, emphasis: &Emphasis) {
        let start = self.text.len();
        self.text.push_str(text);
        match self.spans.last_mut() {
            _ if text.is_empty() => {}
            Some((bytes, last)) if last == emphasis => bytes.end = self.text.len(),
            _ => self.spans.push((start..self.text.len(), emphasis.clone())),
        }
    }

    pub fn trim_end(&mut self) {
        let length = self.text.trim_end().len();
        self.text.truncate(length);
        self.spans.retain(|(bytes, _)| bytes.start < length);
        if let Some((bytes, _)) = self.spans.last_mut() {
            bytes.end = length;
        }
    }

    /// The text as the contents or a bookmark names it: without the marks of footnotes.
    pub fn as_name(&self) -> String {
        let words = self.spans.iter().filter(|(_, it)| !it.is_note_mark);
        String::from_iter(words.map(|(bytes, _)| &self.text[bytes.clone()]))
    }

    pub fn ends_in_note_mark(&self) -> bool {
        self.spans.last().is_some_and(|(_, it)| it.is_note_mark)
    }

    /// Replaces all but the marks of footnotes with `name`.
    pub fn rename(&mut self, name: &str) {
        let old = std::mem::replace(self, Self::plain(name));
        for (bytes, mark) in old.spans.iter().filter(|(_, it)| it.is_note_mark) {
            self.push(&old.text[bytes.clone()], mark);
        }
    }

    pub fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }
}

#[derive(Clone)]
pub struct Paragraph {
    pub words: RichText,
    pub kind: ParagraphKind,
    /// How many lists and quotations the paragraph is nested in.
    pub depth: usize,
    /// The depth of each quotation that it stands in.
    pub quotations: Vec<usize>,
    /// The bullet or the number of an item of a list.
    pub marker: Option<String>,
    /// The paragraph continues a list, and is set closer to the item before.
    pub is_close: bool,
    /// From 0 on the left to 1 on the right.
    pub alignment: f64,
    /// The names by which links lead here.
    pub anchors: Vec<String>,
    /// Where preformatted text starts, for the error if it is too wide.
    pub origin: Option<Origin>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ParagraphKind {
    Prose,
    /// A heading and its level, from 1.
    Heading(usize),
    /// Preformatted text, whose lines are kept as they were typed.
    Verbatim,
    /// A line of the table of contents, and the page that it leads to.
    Entry(usize),
}

impl Paragraph {
    pub fn new(kind: ParagraphKind, words: RichText) -> Self {
        Self {
            words,
            kind,
            depth: 0,
            quotations: Vec::new(),
            marker: None,
            is_close: false,
            alignment: 0.0,
            anchors: Vec::new(),
            origin: None,
        }
    }

    pub fn heading_level(&self) -> Option<usize> {
        match self.kind {
            ParagraphKind::Heading(level) => Some(level),
            _ => None,
        }
    }
}

pub struct TextTable {
    /// Never empty. A row lacks the cells that one above it spans.
    pub rows: Vec<Vec<TableCell>>,
    pub columns: usize,
    /// So many rows at the top are repeated on each page.
    pub heading_rows: usize,
    /// The table's first line in its file.
    pub origin: Origin,
}

#[derive(Default)]
pub struct TableCell {
    /// The columns that the cell spans.
    pub columns: Range<usize>,
    /// How many rows it spans below its own.
    pub further_rows: usize,
    /// From 0 on the left to 1 on the right.
    pub alignment: f64,
    pub words: RichText,
    /// The pictures above the words, and those below them.
    pub pictures: [Vec<(File, Option<AskedSize>)>; 2],
}

impl TableCell {
    pub fn is_blank(&self) -> bool {
        self.words.is_blank() && self.pictures.iter().all(Vec::is_empty)
    }
}
