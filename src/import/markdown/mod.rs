//! Markdown as nodes. Comments are left out. Other HTML stays text, and so does whatever else is not read.

#[cfg(feature = "cli")]
mod printed;
mod source;

use std::{ops::Range, sync::Arc};

use percent_encoding::percent_decode_str;
use pulldown_cmark::{Alignment, Event, Tag, TagEnd};

#[cfg(feature = "cli")]
pub use self::printed::printed;
use self::source::Source;
use crate::{
    config::{
        Value,
        decode::clean,
        lines::{LineWarnings, SourceLine},
    },
    content::{Emphasis, Node, Paragraph, ParagraphKind, RichText, TextTable},
    diagnostic::{Diagnostic, Origin, Result, excerpt},
    i18n::{Phrase, say},
    limits,
};

const WEB_SCHEMES: [&str; 3] = ["http://", "https://", "mailto:"];

/// `![caption](file)`.
pub struct Image {
    pub file: Value,
    pub caption: Option<String>,
}

pub enum Block {
    Text(Node),
    /// The images of one paragraph or table.
    Images(Vec<Image>),
}

pub struct Markdown {
    pub blocks: Vec<Block>,
    /// Each line with its place, so that a later step can tell where some words were typed.
    pub lines: Vec<(Origin, String)>,
    pub warnings: Vec<Diagnostic>,
}

/// `file` is the value that names the file. `pieces` is the running count that [`limits::TEXT_PIECES`] limits.
pub fn read(file: &Value, bytes: &[u8], pieces: &mut usize) -> Result<Markdown> {
    let name = file.path().display().to_string();
    let source = Source::read(&name, bytes)?;
    let mut reader = Reader {
        source: &source,
        origin: &file.origin,
        blocks: Vec::new(),
        faults: LineWarnings::default(),
        words: RichText::default(),
        kind: ParagraphKind::Prose,
        styles: vec![Emphasis::default()],
        link_start: 0,
        lists: Vec::new(),
        quotes: 0,
        marker: None,
        is_close: false,
        table: None,
        cell_end: 0,
        images: Vec::new(),
        open_images: 0,
        is_front_matter: false,
    };
    for (event, span) in source.parser().into_offset_iter() {
        *pieces += usize::from(matches!(
            event,
            Event::Start(_) | Event::Code(_) | Event::Rule | Event::HardBreak
        ));
        if *pieces > limits::TEXT_PIECES {
            return Err(file.error(say!(too_many_paragraphs, max = limits::TEXT_PIECES)));
        }
        reader.take(event, span)?;
    }
    let warnings = reader.faults.finish();
    if reader.blocks.is_empty() {
        return Err(file.error(say!(empty_markdown, name = excerpt(&name))));
    }
    let located = |line: &SourceLine| {
        let place = line.place.clone();
        (
            Origin {
                place,
                ..file.origin.clone()
            },
            line.text().to_owned(),
        )
    };
    Ok(Markdown {
        blocks: reader.blocks,
        lines: source
            .lines
            .iter()
            .filter(|line| !line.text().is_empty())
            .map(located)
            .collect(),
        warnings,
    })
}

fn image_file(address: &str, origin: Origin) -> Value {
    Value::new(&percent_decode_str(address).decode_utf8_lossy(), origin)
}

struct Reader<'a> {
    source: &'a Source,
    origin: &'a Origin,
    blocks: Vec<Block>,
    faults: LineWarnings,
    /// The text so far of the current paragraph or table cell.
    words: RichText,
    kind: ParagraphKind,
    /// A stack of nested emphasis, with the current one on top. Never empty.
    styles: Vec<Emphasis>,
    /// Where the words of the open link start.
    link_start: usize,
    /// For each open list, the number of its next item, or `None` if it has bullets.
    lists: Vec<Option<u64>>,
    quotes: usize,
    /// The bullet or the number that the next paragraph gets.
    marker: Option<String>,
    is_close: bool,
    table: Option<TextTable>,
    /// Where the last cell of a table ended.
    cell_end: usize,
    /// The images that are waiting to follow the current paragraph or table.
    images: Vec<Image>,
    /// How many image tags are open. While any is, text goes to the caption.
    open_images: usize,
    is_front_matter: bool,
}

impl<'a> Reader<'a> {
    fn line(&self, span: &Range<usize>) -> &'a SourceLine {
        self.source.line(span.start)
    }

    fn origin_of(&self, span: &Range<usize>) -> Origin {
        self.source.origin(self.origin, span.start)
    }

    /// Warns of markup that is printed as typed, which the writer may not expect.
    fn warn_of_marks(&mut self, marks: &str, span: &Range<usize>, hint: Phrase) {
        let line = self.line(span);
        let marks = excerpt(marks.lines().next().unwrap_or_default());
        let message = say!(printed_as_typed, line = line.number, marks);
        self.faults.add(line, message, hint);
    }

    fn source(&self, span: Range<usize>) -> &'a str {
        self.source.text.get(span).unwrap_or_default()
    }

    fn take(&mut self, event: Event<'_>, span: Range<usize>) -> Result<()> {
        match event {
            Event::Start(tag) => self.open(tag, span.clone())?,
            Event::End(tag) => self.close(tag, span.clone())?,
            Event::Text(text) | Event::Html(text) => self.write(&text),
            Event::InlineHtml(text) => {
                if !text.starts_with("</") {
                    self.warn_of_marks(&text, &span, say!(html_hint));
                }
                self.write(&text);
            }
            Event::Code(text) => {
                self.emphasise(|it| it.is_literal = true);
                self.write(&text);
                self.styles.pop();
            }
            Event::SoftBreak => self.write(" "),
            Event::HardBreak => self.write("\n"),
            Event::Rule => {
                self.end_paragraph(&span)?;
                self.blocks.push(Block::Text(Node::Rule));
            }
            // The other events need parser options that are off.
            _ => {}
        }
        let max = limits::PROSE;
        if self.words.text.len() > max {
            return Err(self.line(&span).error(say!(paragraph_too_long, max)));
        }
        Ok(())
    }

    fn emphasise(&mut self, change: impl FnOnce(&mut Emphasis)) {
        let mut style = self.styles.last().cloned().unwrap_or_default();
        change(&mut style);
        self.styles.push(style);
    }

    fn write(&mut self, text: &str) {
        if self.is_front_matter {
            return;
        }
        if let Some(image) = self.images.last_mut().filter(|_| self.open_images > 0) {
            return image.caption.get_or_insert_default().push_str(text);
        }
        let is_verbatim = self.kind == ParagraphKind::Verbatim;
        let mut text = clean(text).replace('\t', if is_verbatim { "    " } else { " " });
        if !is_verbatim {
            let mut last = self.words.text.chars().next_back().unwrap_or(' ');
            // Several spaces count as one.
            text.retain(|c| !matches!((std::mem::replace(&mut last, c), c), (' ' | '\n', ' ')));
        }
        self.words.push(&text, &self.styles[self.styles.len() - 1]);
    }

    fn open(&mut self, tag: Tag<'_>, span: Range<usize>) -> Result<()> {
        match tag {
            Tag::Emphasis => self.emphasise(|it| it.is_italic = true),
            Tag::Strong => self.emphasise(|it| it.is_bold = true),
            Tag::Link { dest_url, .. } => {
                let is_web = WEB_SCHEMES.iter().any(|it| dest_url.starts_with(it));
                let is_bare = self.source(span).starts_with('<');
                self.link_start = self.words.text.len();
                self.emphasise(|it| {
                    it.link = is_web.then(|| Arc::from(&*dest_url));
                    it.is_literal |= is_bare;
                });
            }
            Tag::Image { dest_url, .. } => {
                self.open_images += 1;
                if self.open_images == 1 {
                    let file = image_file(&dest_url, self.origin_of(&span));
                    self.images.push(Image {
                        file,
                        caption: None,
                    });
                }
            }
            Tag::TableHead | Tag::TableRow => {
                self.table
                    .iter_mut()
                    .for_each(|it| it.rows.push(Vec::new()));
            }
            Tag::TableCell => {}
            block => {
                // In a tight list, an item's text is in no paragraph, so the next block must end it.
                let starts_text = matches!(
                    block,
                    Tag::Paragraph | Tag::Heading { .. } | Tag::CodeBlock(_)
                );
                if !starts_text || !self.words.is_blank() {
                    self.end_paragraph(&span)?;
                }
                self.open_block(block, span)?;
            }
        }
        Ok(())
    }

    fn open_block(&mut self, tag: Tag<'_>, span: Range<usize>) -> Result<()> {
        match tag {
            Tag::Paragraph => self.is_close = false,
            Tag::Heading { level, .. } => self.kind = ParagraphKind::Heading(level as usize),
            Tag::CodeBlock(_) | Tag::HtmlBlock => {
                if tag == Tag::HtmlBlock {
                    self.warn_of_marks(self.source(span.clone()), &span, say!(html_hint));
                }
                self.kind = ParagraphKind::Verbatim;
                self.emphasise(|it| it.is_literal = true);
            }
            Tag::BlockQuote(_) => self.quotes += 1,
            Tag::List(first) => {
                self.is_close = !self.lists.is_empty();
                self.lists.push(first);
            }
            Tag::Item => {
                let bullet = if self.lists.len() % 2 == 1 {
                    "•"
                } else {
                    "–"
                };
                let mut marker = bullet.to_owned();
                if let Some(Some(number)) = self.lists.last_mut() {
                    marker = format!("{number}.");
                    *number += 1;
                }
                self.marker = Some(marker);
            }
            Tag::Table(alignments) => {
                let max = limits::TEXT_COLUMNS;
                if alignments.len() > max {
                    return Err(self.line(&span).error(say!(table_too_wide, max)));
                }
                let share = |alignment: Alignment| match alignment {
                    Alignment::None | Alignment::Left => 0.0,
                    Alignment::Center => 0.5,
                    Alignment::Right => 1.0,
                };
                let alignments = alignments.into_iter().map(share).collect();
                self.table = Some(TextTable {
                    rows: Vec::new(),
                    alignments,
                    origin: self.origin_of(&span),
                });
            }
            Tag::MetadataBlock(_) if span.start == 0 => {
                self.is_front_matter = true;
                self.faults.add(
                    self.line(&span),
                    say!(front_matter),
                    say!(front_matter_hint),
                );
            }
            Tag::MetadataBlock(_) => self.kind = ParagraphKind::Verbatim,
            _ => {}
        }
        Ok(())
    }

    fn close(&mut self, tag: TagEnd, span: Range<usize>) -> Result<()> {
        match tag {
            TagEnd::Emphasis | TagEnd::Strong => drop(self.styles.pop()),
            TagEnd::Link => {
                self.write_address();
                self.styles.pop();
            }
            TagEnd::Image => self.open_images -= 1,
            TagEnd::TableCell => {
                let cell = std::mem::take(&mut self.words);
                let rows = self.table.iter_mut().flat_map(|it| it.rows.last_mut());
                rows.for_each(|row| row.push(cell.clone()));
                self.cell_end = span.end;
            }
            TagEnd::TableHead => {}
            TagEnd::TableRow => {
                let rest = self.source(self.cell_end..span.end);
                if rest.contains(|c: char| c != '|' && !c.is_whitespace()) {
                    let line = self.line(&span);
                    let error = line.error(say!(spare_table_cells, line = line.number));
                    return Err(error.hint(say!(spare_table_cells_hint)));
                }
            }
            block => {
                self.end_paragraph(&span)?;
                match block {
                    TagEnd::CodeBlock | TagEnd::HtmlBlock => drop(self.styles.pop()),
                    TagEnd::BlockQuote(_) => self.quotes -= 1,
                    TagEnd::Item => self.is_close = true,
                    TagEnd::List(_) => {
                        self.lists.pop();
                        self.is_close = !self.lists.is_empty();
                    }
                    _ => self.is_front_matter = false,
                }
            }
        }
        Ok(())
    }

    /// Paper cannot be clicked, so a link's address follows its words, unless they are the address.
    fn write_address(&mut self) {
        let Some(address) = self.styles.last().and_then(|it| it.link.clone()) else {
            return;
        };
        let address = percent_decode_str(&address).decode_utf8_lossy();
        // A reader could not tell where an address with spaces ends.
        let address = address.replace(' ', "%20");
        let mut rests = WEB_SCHEMES.iter().filter_map(|it| address.strip_prefix(it));
        let shown = rests.next().unwrap_or_default().trim_end_matches('/');
        let words = self.words.text.get(self.link_start..).unwrap_or_default();
        if !words.contains(shown) && self.open_images == 0 {
            self.emphasise(|it| it.is_literal = true);
            self.write(&format!(" ({shown})"));
            self.styles.pop();
        }
    }

    fn end_paragraph(&mut self, span: &Range<usize>) -> Result<()> {
        let mut words = std::mem::take(&mut self.words);
        let kind = std::mem::replace(&mut self.kind, ParagraphKind::Prose);
        let length = words.text.trim_end().len();
        words.text.truncate(length);
        words.spans.retain(|(bytes, _)| bytes.start < length);
        words
            .spans
            .iter_mut()
            .for_each(|(bytes, _)| bytes.end = bytes.end.min(length));
        let has = |marks: &str| {
            let mut read = words.spans.iter().filter(|(_, style)| !style.is_literal);
            read.any(|(bytes, _)| words.text[bytes.clone()].contains(marks))
        };
        if has("[^") {
            self.warn_of_marks("[^…]", span, say!(footnote_hint));
        }
        let typed = self.source(span.clone());
        let after_hashes = typed.trim_start_matches('#');
        if after_hashes != typed && after_hashes.starts_with(char::is_alphabetic) {
            self.warn_of_marks(typed, span, say!(heading_space_hint));
        }
        if has("![") && !typed.contains("\\![") && !typed.contains("!\\[") {
            return Err(self
                .line(span)
                .error(say!(unread_image))
                .hint(say!(unread_image_hint)));
        }
        if !words.is_blank() || self.marker.is_some() {
            let paragraph = Paragraph {
                depth: self.lists.len() + self.quotes,
                marker: self.marker.take(),
                is_close: self.is_close,
                ..Paragraph::new(kind, words)
            };
            self.blocks
                .push(Block::Text(Node::Paragraph(Arc::new(paragraph))));
        }
        if let Some(table) = self.table.take() {
            self.blocks.push(Block::Text(Node::Table(Arc::new(table))));
        }
        if !self.images.is_empty() {
            self.blocks
                .push(Block::Images(std::mem::take(&mut self.images)));
        }
        Ok(())
    }
}
