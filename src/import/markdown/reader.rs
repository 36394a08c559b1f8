//! From HTML's tokens to paragraphs, tables and images.

use std::{collections::BTreeMap, ops::Range, sync::Arc};

use super::{
    Block, Host, Image, Markdown,
    element::Element,
    emoji, is_download, links,
    source::{Source, clean_but_for_emoji},
    table::OpenTable,
    tokens::{Attributes, LINK_MARK, Token, VOID, is_among},
};
use crate::{
    config::decode::clean,
    content::{Emphasis, LinkTo, Node, Paragraph, ParagraphKind, RichText, Script},
    diagnostic::{Diagnostic, Origin, Result, excerpt},
    i18n::{Phrase, say},
    limits,
};

/// Elements that paper cannot show. Of any other element, at least the words are printed.
const LEFT_OUT: &str =
    "script style form button select textarea iframe object template head svg noscript";
/// Elements that start and end a paragraph.
const BLOCKS: &str = "p div center section article aside header footer nav main details summary figure figcaption \
                      caption address blockquote pre ul ol li dl dt dd h1 h2 h3 h4 h5 h6 hr table note block-end";
/// The tokens of our own that have no end.
const OWN_VOID: &str = "note-mark block-end broken-tag";
/// Elements inside more others than this are passed over, so that a closing tag is quick to match.
const MAX_DEPTH: usize = 200;

#[derive(Default)]
struct Footnote {
    /// Counted from 1, in the order of the marks.
    number: Option<usize>,
    /// How many blocks stand before its first mark, or before the note itself if it has no mark.
    place: usize,
    blocks: Vec<Block>,
}

pub struct Reader<'a> {
    source: &'a Source,
    host: &'a Host<'a>,
    read: Markdown,
    /// Never empty.
    open: Vec<Element>,
    /// Where the token in hand stands in the source.
    span: Range<usize>,
    /// The paragraph or the cell so far.
    words: RichText,
    /// These three are for the next paragraph.
    marker: Option<String>,
    is_close: bool,
    anchors: Vec<String>,
    table: Option<OpenTable>,
    /// Where the last cell of a table ended.
    cell_end: usize,
    /// Images that follow the words so far, or their table.
    images: Vec<Image>,
    /// How many headings have had each slug.
    slugs: BTreeMap<String, usize>,
    footnotes: BTreeMap<String, Footnote>,
    marks: usize,
    /// While a footnote is read: its label, and the blocks of the text round it.
    around_note: Option<(String, Vec<Block>)>,
}

impl<'a> Reader<'a> {
    pub fn new(source: &'a Source, host: &'a Host<'a>) -> Self {
        Self {
            source,
            host,
            read: Markdown::default(),
            open: vec![Element::default()],
            span: 0..0,
            words: RichText::default(),
            marker: None,
            is_close: false,
            anchors: vec![links::file_anchor(&source.path)],
            table: None,
            cell_end: 0,
            images: Vec::new(),
            slugs: BTreeMap::new(),
            footnotes: BTreeMap::new(),
            marks: 0,
            around_note: None,
        }
    }

    pub fn take(&mut self, token: Token, span: Range<usize>) -> Result<()> {
        self.span = span;
        match token {
            Token::Open(name, attributes) => self.open(name, &attributes),
            Token::Close(name) => self.close(&name),
            Token::Text(text) => self.text(&text),
        }
        let max = limits::PROSE;
        if self.words.text.len() > max {
            return Err(self.error(say!(paragraph_too_long, max)));
        }
        Ok(())
    }

    /// Puts each footnote at the end of the chapter that has its first mark.
    pub fn finish(mut self) -> Markdown {
        self.close_from(1);
        self.end_paragraph();
        let mut notes = Vec::from_iter(std::mem::take(&mut self.footnotes).into_values());
        notes.sort_by_key(|it| (it.number.is_none(), it.number, it.place));
        let blocks = &mut self.read.blocks;
        let starts_chapter =
            |it: &Block| matches!(it, Block::Text(node) if node.heading_level() == Some(1));
        let mut by_end: BTreeMap<usize, Vec<Block>> = BTreeMap::new();
        for mut note in notes {
            let rest = blocks.iter().skip(note.place + 1).position(starts_chapter);
            let end = rest.map_or(blocks.len(), |it| note.place + 1 + it);
            if let Some(Block::Text(Node::Paragraph(first))) = note.blocks.first_mut() {
                let marker = note.number.map_or("•".into(), |it| format!("{it}."));
                Arc::make_mut(first).marker = Some(marker);
            }
            let rule = || vec![Block::Text(Node::Rule)];
            by_end.entry(end).or_insert_with(rule).extend(note.blocks);
        }
        for (end, notes) in by_end.into_iter().rev() {
            blocks.splice(end..end, notes);
        }
        self.read
    }

    fn top(&self) -> &Element {
        &self.open[self.open.len() - 1]
    }

    fn origin(&self) -> Origin {
        self.source.origin(self.span.start)
    }

    fn error(&self, message: Phrase) -> Diagnostic {
        self.origin().error(message)
    }

    fn open(&mut self, name: String, attributes: &Attributes) {
        let is_void = is_among(&name, VOID) || is_among(&name, OWN_VOID);
        let get = |key: &str| attributes.get(key).map(|it| it.trim());
        let is_left_out = self.top().is_left_out || is_among(&name, LEFT_OUT);
        if !is_left_out {
            self.close_implied(&name);
            if is_among(&name, BLOCKS) && (name != "p" || !self.words.is_blank()) {
                self.end_paragraph();
            }
            let style = get("style").unwrap_or_default().replace(' ', "");
            if [
                "break-after:always",
                "break-before:always",
                "break-after:page",
                "break-before:page",
            ]
            .iter()
            .any(|it| style.contains(it))
            {
                self.read.blocks.push(Block::Text(Node::PageBreak));
            }
            let id = get("id").or(get("name").filter(|_| name == "a"));
            self.anchors
                .extend(id.map(|it| links::anchor(&self.source.path, it)));
        }
        let mut element = Element {
            name: name.clone(),
            start: self.span.start,
            is_left_out,
            numbering: None,
            link_start: None,
            ..self.top().clone()
        };
        if !is_left_out {
            element.restyle(attributes);
            self.start(&mut element, attributes);
        }
        if !is_void && self.open.len() < MAX_DEPTH {
            self.open.push(element);
        }
    }

    /// What the start of `element` adds to the text.
    fn start(&mut self, element: &mut Element, attributes: &Attributes) {
        let get = |key: &str| attributes.get(key).map_or("", |it| it.trim());
        let is_nested = self.top().is_in_cell;
        match element.name.as_str() {
            "br" if !self.words.is_blank() => self.write("\n"),
            "hr" if !is_nested => self.read.blocks.push(Block::Text(Node::Rule)),
            "p" => self.is_close = false,
            "ul" | "ol" => self.is_close = element.lists > 1,
            "li" => {
                let list = self.open.iter_mut().rfind(|it| is_among(&it.name, "ul ol"));
                let numbering = list.and_then(|it| it.numbering.as_mut());
                let bullet = if element.lists % 2 == 1 { "•" } else { "–" };
                let marker = numbering.map_or(bullet.into(), |it| it.marker(attributes));
                if is_nested {
                    self.write(&(marker + " "));
                } else {
                    self.marker = Some(marker);
                }
            }
            "input" if get("type") == "checkbox" => {
                let sign = if attributes.contains_key("checked") {
                    "☒"
                } else {
                    "☐"
                };
                match &mut self.marker {
                    Some(marker) if !marker.ends_with('.') => *marker = sign.into(),
                    _ => self.write(&format!("{sign} ")),
                }
            }
            "blockquote" if !get("alert").is_empty() => {
                let title = match get("alert") {
                    "Tip" => say!(alert_tip),
                    "Important" => say!(alert_important),
                    "Warning" => say!(alert_warning),
                    "Caution" => say!(alert_caution),
                    _ => say!(alert_note),
                };
                let bold = Emphasis {
                    is_bold: true,
                    ..Emphasis::default()
                };
                let mut words = RichText::default();
                words.push(&format!("{}:", title.of(self.host.lang)), &bold);
                let title = Paragraph {
                    depth: element.depth,
                    quotations: element.quotations.clone(),
                    ..Paragraph::new(ParagraphKind::Prose, words)
                };
                self.read
                    .blocks
                    .push(Block::Text(Node::Paragraph(Arc::new(title))));
            }
            "a" => {
                element.link_start = Some(self.words.text.len());
                element.style.link = self.link_to(get("href"));
            }
            // GitHub shows such a picture only on a dark screen.
            "img" if get("src").ends_with("#gh-dark-mode-only") => {}
            "img" => match Image::read(attributes, self.origin()) {
                Ok(image) => self.image(image),
                Err(error) => self.read.errors.push(error),
            },
            // The text of a key prints such a tag as it was typed, since stored sheets must open.
            "broken-tag" if self.source.is_file => {
                self.read.errors.push(self.error(say!(broken_tag)))
            }
            "note-mark" => self.footnote_mark(get("label")),
            "note" if self.around_note.is_none() => {
                let around = std::mem::take(&mut self.read.blocks);
                self.around_note = Some((get("label").to_lowercase(), around));
            }
            // A table inside a cell is only its words, with a line for each row.
            "tr" if is_nested => self.end_paragraph(),
            "td" | "th" if is_nested => self.write(" "),
            "table" if !is_nested => self.table = Some(OpenTable::new(self.origin())),
            "tr" => self.table.iter_mut().for_each(OpenTable::start_row),
            name @ ("td" | "th") => {
                self.end_paragraph();
                if let Some(table) = &mut self.table {
                    let started = table.start_cell(name == "th", attributes, element.alignment);
                    self.read.errors.extend(started.err());
                    element.is_in_cell = true;
                }
            }
            _ => {}
        }
    }

    /// HTML lets some end tags be left out: a `<li>` ends the item before it.
    fn close_implied(&mut self, name: &str) {
        let (ended, limit) = match name {
            "li" => ("li", "ul ol"),
            "dt" | "dd" => ("dt dd", "dl"),
            "td" | "th" => ("td th", "tr table"),
            "tr" => ("tr", "table"),
            _ => return,
        };
        let inside = self
            .open
            .iter()
            .rev()
            .take_while(|it| !is_among(&it.name, limit));
        if let Some(element) = inside.filter(|it| is_among(&it.name, ended)).last() {
            self.close(&element.name.clone());
        }
    }

    fn close(&mut self, name: &str) {
        if let Some(at) = self
            .open
            .iter()
            .rposition(|it| it.name == name)
            .filter(|&at| at > 0)
        {
            self.close_from(at + 1);
            self.close_innermost();
        }
    }

    /// Closes the elements from the depth `at` on, which have had no end tag.
    fn close_from(&mut self, at: usize) {
        // An element that is left out would take all the words after it along.
        let outermost = self.open.iter().position(|it| it.is_left_out);
        let unclosed = outermost.filter(|&it| it >= at);
        let error = unclosed.map(|it| self.no_end_tag(&self.open[it]));
        self.read.errors.extend(error);
        while self.open.len() > at {
            self.close_innermost();
        }
    }

    fn no_end_tag(&self, element: &Element) -> Diagnostic {
        let message = say!(no_end_tag, name = element.name);
        self.source.origin(element.start).error(message)
    }

    fn close_innermost(&mut self) {
        let element = self.top().clone();
        if !element.is_left_out && is_among(&element.name, BLOCKS) {
            self.end_paragraph();
        }
        self.open.pop();
        let is_nested = self.top().is_in_cell;
        match element.name.as_str() {
            _ if element.is_left_out => {}
            "a" => self.end_link(&element),
            "li" => self.is_close = true,
            "ul" | "ol" => self.is_close = element.lists > 1,
            "note" => {
                if let Some((label, around)) = self.around_note.take() {
                    let place = around.len().saturating_sub(1);
                    let blocks = std::mem::replace(&mut self.read.blocks, around);
                    let unmarked = || Footnote {
                        place,
                        ..Footnote::default()
                    };
                    self.footnotes
                        .entry(label)
                        .or_insert_with(unmarked)
                        .blocks
                        .extend(blocks);
                }
            }
            _ if is_nested => {}
            "td" | "th" if element.is_in_cell => {
                let mut words = std::mem::take(&mut self.words);
                words.trim_end();
                if let Some(table) = &mut self.table {
                    table.end_cell(words);
                }
                self.cell_end = self.span.end;
            }
            "tr" => self.check_row(),
            "table" => {
                let table = self.table.take().and_then(OpenTable::finish);
                self.read
                    .blocks
                    .extend(table.map(|it| Block::Text(Node::Table(Arc::new(it)))));
                self.end_images();
            }
            _ => {}
        }
    }

    /// Markdown drops the cells that a row has beyond its heading's, and no word may be lost.
    fn check_row(&mut self) {
        let rest = self
            .source
            .text
            .get(self.cell_end..self.span.end)
            .unwrap_or_default();
        if rest.contains(|c: char| c != '|' && !c.is_whitespace()) && !rest.contains('<') {
            let line = self.source.line(self.span.start).number;
            let error = self.error(say!(spare_table_cells, line));
            self.read
                .errors
                .push(error.hint(say!(spare_table_cells_hint)));
        }
    }

    fn text(&mut self, text: &str) {
        let Element {
            is_left_out,
            is_verbatim,
            style,
            ..
        } = self.top().clone();
        if is_left_out {
            // A `<script>` with no end tag has taken the next one's for its own.
            if text.contains(&format!("<{}", self.top().name)) {
                self.read.errors.push(self.no_end_tag(self.top()));
            }
            return;
        }
        if self.table.is_none() && self.top().heading_level.is_none() && !text.trim().is_empty() {
            self.end_images();
        }
        let typed = self.source.text.get(self.span.clone()).unwrap_or_default();
        let is_escaped =
            self.source.text[..self.span.start].ends_with('\\') || typed.contains('\\');
        if !style.is_literal && !is_escaped {
            self.check_for_markup(text);
        }
        if is_verbatim {
            let text = match self.words.text.is_empty() {
                true => text.trim_start_matches('\n'),
                false => text,
            };
            // Only a block of its own is set on a grid, which needs to know which signs are emoji.
            return match self.top().is_in_cell {
                true => self.words.push(&clean(text).replace('\t', "    "), &style),
                false => self.words.push(&clean_but_for_emoji(text), &style),
            };
        }
        // A web address among the words is a link, and gets no hyphens.
        for word in text.replace(['\n', '\t'], " ").split_inclusive(' ') {
            let address = word
                .trim_start_matches(['(', '«'])
                .trim_end_matches([' ', '.', ',', ';', ')', '»']);
            let mut style = style.clone();
            if let Some(address) = links::web_address(address) {
                style.is_literal = true;
                style.link.get_or_insert(LinkTo::Web(address.into()));
            }
            match style.is_literal {
                true => self.write_as(word, &style),
                false => self.write_as(&emoji::replaced(word), &style),
            }
        }
    }

    /// Tells of marks in `text` that were meant as markup, and would be printed.
    fn check_for_markup(&mut self, text: &str) {
        // A footnote inside the brackets of a picture or a link turns them into plain text.
        let follows_mark = self.words.ends_in_note_mark();
        let closes = text.split_once("](").map(|(before, _)| before);
        if closes.is_some_and(|before| follows_mark && !before.contains('[')) {
            self.read.errors.push(self.error(say!(note_in_brackets)));
        } else if closes.is_some() && text.contains("![") {
            let error = self.error(say!(unread_image));
            self.read.errors.push(error.hint(say!(unread_image_hint)));
        }
        let after_hashes = text.trim_start_matches('#');
        let is_heading = after_hashes != text && after_hashes.starts_with(char::is_alphabetic);
        let note = text
            .find("[^")
            .and_then(|at| text[at..].split_inclusive(']').next());
        let (marks, hint) = match note.filter(|it| it.ends_with(']') && !it.contains(' ')) {
            Some(mark) => (mark, say!(unknown_note_hint, mark = excerpt(mark))),
            None if is_heading && self.words.is_blank() => (text, say!(heading_space_hint)),
            None => return,
        };
        let line = self.source.line(self.span.start).number;
        let warning = self.error(say!(printed_as_typed, line, marks = excerpt(marks)));
        self.read.warnings.push(warning.hint(hint).into_warning());
    }

    fn write(&mut self, text: &str) {
        self.write_as(text, &self.top().style.clone());
    }

    /// Several spaces count as one.
    fn write_as(&mut self, text: &str, style: &Emphasis) {
        let mut text = clean(text);
        let mut last = self.words.text.chars().next_back().unwrap_or(' ');
        text.retain(|c| !matches!((std::mem::replace(&mut last, c), c), (' ' | '\n', ' ')));
        self.words.push(&text, style);
    }

    /// Where `href` leads, unless that is a place which paper cannot name.
    fn link_to(&mut self, href: &str) -> Option<LinkTo> {
        if let Some(address) = links::web_address(href) {
            return Some(LinkTo::Web(address.into()));
        }
        if is_download(href) {
            self.read.errors.push(self.error(say!(download_as_link)));
        }
        let anchor = links::inner_anchor(&self.source.path, href)?;
        self.read.has_page_numbers = true;
        // The first layout only finds the pages out.
        let Some(pages) = self.host.pages else {
            return Some(LinkTo::Page(1));
        };
        let page = links::page_of(&anchor, pages);
        if page.is_none() {
            let hint = match links::has_file(&anchor, pages) {
                true => say!(unknown_anchor_hint),
                false => say!(unlisted_file_hint),
            };
            let warning = self.error(say!(unknown_anchor, link = excerpt(href)));
            self.read.warnings.push(warning.hint(hint).into_warning());
        }
        page.map(LinkTo::Page)
    }

    /// `caption`, with the destination of each link after its words.
    fn with_destinations(&mut self, caption: &str) -> String {
        let mut pieces = caption.split(LINK_MARK);
        let mut printed = String::new();
        while let Some(words) = pieces.next() {
            printed += words;
            if let Some(link) = pieces.next().and_then(|href| self.link_to(href)) {
                printed += &format!(" ({})", self.destination(&link));
            }
        }
        printed
    }

    /// Where `link` leads, as paper shows it: an address or a page.
    fn destination(&self, link: &LinkTo) -> String {
        match link {
            LinkTo::Web(address) => links::printed_address(address),
            LinkTo::Page(page) => say!(see_page, page).of(self.host.lang),
        }
    }

    /// Paper cannot be clicked, so the destination follows a link's words.
    fn end_link(&mut self, link: &Element) {
        let (Some(start), Some(target)) = (link.link_start, &link.style.link) else {
            return;
        };
        let words = self.words.text.get(start..).unwrap_or_default();
        let shown = self.destination(target);
        let is_typed_out = matches!(target, LinkTo::Web(address) if words.contains(&**address));
        if !words.trim().is_empty() && !is_typed_out && !words.contains(&shown) {
            let style = Emphasis {
                is_literal: true,
                ..link.style.clone()
            };
            self.write_as(&format!(" ({shown})"), &style);
        }
    }

    fn footnote_mark(&mut self, label: &str) {
        let place = self
            .around_note
            .as_ref()
            .map_or(&self.read.blocks, |(_, around)| around)
            .len();
        let note = self.footnotes.entry(label.to_lowercase()).or_default();
        if note.number.is_none() {
            self.marks += 1;
            (note.number, note.place) = (Some(self.marks), place);
        }
        let mark = note.number.unwrap_or_default().to_string();
        let follows_mark = self.words.ends_in_note_mark();
        let style = Emphasis {
            script: Script::Super,
            is_note_mark: true,
            ..Emphasis::default()
        };
        self.words.push(
            &(if follows_mark { "," } else { "" }.to_owned() + &mark),
            &style,
        );
    }

    /// An icon stays in its line, and a picture in its cell. Any other image parts its paragraph, or follows
    /// its heading or its table.
    fn image(&mut self, mut image: Image) {
        image.caption = image.caption.map(|it| self.with_destinations(&it));
        let rest = self.source.text[self.span.end..]
            .lines()
            .next()
            .unwrap_or_default();
        let has_words_after =
            !rest.trim_start().starts_with(['!', '<', '{', ']']) && !rest.trim().is_empty();
        let is_in_text = !self.words.is_blank() || has_words_after || self.top().is_in_cell;
        let is_picture = super::is_picture(&image.file) && !image.file.text.contains(':');
        let is_icon = is_in_text
            && !self.top().is_verbatim
            && is_picture
            && image
                .is_icon()
                .unwrap_or_else(|| (self.host.is_icon)(&image.file));
        if is_icon {
            let icon = Emphasis {
                icon: Some(image.file.file()),
                ..Emphasis::default()
            };
            return self.words.push(RichText::ICON, &icon);
        }
        let destination = self
            .top()
            .style
            .link
            .as_ref()
            .map(|it| self.destination(it));
        if is_picture
            && self.top().is_in_cell
            && let Some(table) = &mut self.table
        {
            table.add_picture(&image, !self.words.is_blank());
            return self.write(&destination.unwrap_or_default());
        }
        if !self.words.is_blank() && self.table.is_none() && self.top().heading_level.is_none() {
            self.end_paragraph();
        }
        if let Some(shown) = destination {
            let caption = image.caption.take().map(|it| format!("{it} ({shown})"));
            image.caption = caption.or(Some(shown));
        }
        self.images.push(image);
    }

    fn end_images(&mut self) {
        if !self.images.is_empty() {
            self.read
                .blocks
                .push(Block::Images(std::mem::take(&mut self.images)));
        }
    }

    fn end_paragraph(&mut self) {
        let top = self.top().clone();
        if top.is_in_cell {
            self.words.trim_end();
            return self.write(if self.words.is_blank() { "" } else { "\n" });
        }
        let mut words = std::mem::take(&mut self.words);
        words.trim_end();
        let mut kind = if top.is_verbatim {
            ParagraphKind::Verbatim
        } else {
            ParagraphKind::Prose
        };
        if let Some(level) = top.heading_level.filter(|_| !words.is_blank()) {
            kind = ParagraphKind::Heading(level);
            self.name_heading(&mut words);
        }
        if ["\\newpage", "\\pagebreak", "\\clearpage"].contains(&&*words.text)
            && !words.spans[0].1.is_literal
        {
            self.read.blocks.push(Block::Text(Node::PageBreak));
        } else if !words.is_blank() || self.marker.is_some() {
            let paragraph = Paragraph {
                depth: top.depth,
                quotations: top.quotations,
                marker: self.marker.take(),
                is_close: self.is_close,
                alignment: top.alignment,
                anchors: std::mem::take(&mut self.anchors),
                origin: top.is_verbatim.then(|| self.source.origin(top.start)),
                ..Paragraph::new(kind, words)
            };
            self.read
                .blocks
                .push(Block::Text(Node::Paragraph(Arc::new(paragraph))));
        }
        if self.table.is_none() {
            self.end_images();
        }
    }

    /// Gives the heading its anchors, and takes a closing `{#id}` out of its words.
    fn name_heading(&mut self, words: &mut RichText) {
        let id = words
            .text
            .strip_suffix('}')
            .and_then(|it| it.rsplit_once("{#"));
        if let Some((before, id)) = id {
            let id = id.split_whitespace().next().unwrap_or_default();
            self.anchors.push(links::anchor(&self.source.path, id));
            words.text.truncate(before.len());
            words.trim_end();
        }
        let slug = links::slug(&words.as_name().to_lowercase());
        let count = self.slugs.entry(slug.clone()).or_default();
        let name = if *count == 0 {
            slug
        } else {
            format!("{slug}-{count}")
        };
        *count += 1;
        self.anchors.push(links::anchor(&self.source.path, &name));
        // GitHub's anchor has the number of a footnote, and the code of an emoji that was typed as one.
        let with_codes = emoji::as_codes(&words.text);
        if with_codes != words.as_name() {
            self.anchors
                .push(links::anchor(&self.source.path, &links::slug(&with_codes)));
        }
    }
}
