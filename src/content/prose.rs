//! Running text with bold, italic and links: paragraphs, headings, lists and tables.

use std::{ops::Range, sync::Arc};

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
    /// Code or a web address. A reader may type it from the paper, so it is never hyphenated.
    pub is_literal: bool,
    /// A web address.
    pub link: Option<Arc<str>>,
}

impl RichText {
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
    /// The bullet or the number of an item of a list.
    pub marker: Option<String>,
    /// The paragraph continues a list, and is set closer to the item before.
    pub is_close: bool,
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
            marker: None,
            is_close: false,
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
    /// The first row is the heading, which may be blank. Each row has a cell for each column.
    pub rows: Vec<Vec<RichText>>,
    /// For each column, from 0 on the left to 1 on the right.
    pub alignments: Vec<f64>,
    /// The table's first line in its file.
    pub origin: Origin,
}
