//! Markdown and the HTML inside it as one stream of HTML's tokens, which is how GitHub reads them.
//! `**a**` and `<strong>a</strong>` give the same three tokens.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
};

use html5gum::{DefaultEmitter, Error, Tokenizer};
use pulldown_cmark::{Alignment, Event, LinkType, Tag, TagEnd, TextMergeWithOffset};

use super::source::Source;
use crate::config::decode::clean;

pub type Attributes = BTreeMap<String, String>;

pub enum Token {
    Open(String, Attributes),
    Close(String),
    Text(String),
}

/// Elements that have no end tag.
pub const VOID: &str = "area base br col embed hr img input link meta source track wbr";
/// Elements that are written with neither an attribute nor an end tag.
const NEED_NO_END: &str =
    "br col hr wbr p li dt dd tr td th thead tbody html head body div center font b i";
/// Elements that people close with a slash, as in `<iframe src="…" />`, although HTML does not allow it.
const SELF_CLOSING: &str = "iframe object svg button";
/// In a caption, the words of a link are followed by its address between two of these.
pub const LINK_MARK: char = '\n';

/// Whether `name` is one of the space-separated `names`.
pub fn is_among(name: &str, names: &str) -> bool {
    names.split(' ').any(|it| it == name)
}

/// The attribute `key`, if it is a whole number.
pub fn number(attributes: &Attributes, key: &str) -> Option<usize> {
    attributes.get(key)?.trim().parse().ok()
}

/// The name at the start of `tag`, in lower case.
fn tag_name(tag: &str) -> String {
    let name = tag
        .chars()
        .take_while(|c| c.is_ascii_alphanumeric() || *c == '-');
    name.map(|c| c.to_ascii_lowercase()).collect()
}

/// Each token with the bytes of the source that it comes from.
pub fn all(source: &Source) -> Vec<(Token, Range<usize>)> {
    let mut stream = Stream {
        closed: source.text.split("</").skip(1).map(tag_name).collect(),
        tokens: Vec::new(),
        html: String::new(),
        open: Vec::new(),
        alignments: Vec::new(),
        column: 0,
        is_table_head: false,
        open_images: 0,
        caption_link: None,
    };
    for (event, span) in TextMergeWithOffset::new(source.parser().into_offset_iter()) {
        stream.take(event, span);
    }
    stream.tokens
}

struct Stream {
    /// The names that have an end tag anywhere in the text.
    closed: BTreeSet<String>,
    tokens: Vec<(Token, Range<usize>)>,
    /// The lines so far of a block of HTML.
    html: String,
    /// The names of Markdown's open elements.
    open: Vec<&'static str>,
    alignments: Vec<Alignment>,
    column: usize,
    is_table_head: bool,
    /// While an image is open, text is its caption.
    open_images: usize,
    /// What follows the words of the link that is open in a caption.
    caption_link: Option<String>,
}

impl Stream {
    fn take(&mut self, event: Event<'_>, span: Range<usize>) {
        match event {
            Event::Start(Tag::Image { .. }) if self.open_images > 0 => self.open_images += 1,
            Event::End(TagEnd::Image) => self.open_images -= 1,
            Event::Text(text) | Event::Code(text) if self.open_images > 0 => self.caption(&text),
            Event::SoftBreak | Event::HardBreak if self.open_images > 0 => self.caption(" "),
            Event::Start(Tag::Link {
                dest_url,
                link_type,
                ..
            }) if self.open_images > 0 => {
                let is_typed_out = matches!(link_type, LinkType::Autolink | LinkType::Email);
                self.caption_link =
                    (!is_typed_out).then(|| format!("{LINK_MARK}{dest_url}{LINK_MARK}"));
            }
            Event::End(TagEnd::Link) if self.open_images > 0 => {
                let link = self.caption_link.take();
                self.caption(&link.unwrap_or_default());
            }
            _ if self.open_images > 0 => {}
            Event::Start(Tag::Image { dest_url, .. }) => {
                self.open_images = 1;
                self.push_open("img", &[("src", &dest_url), ("caption", "")], span);
            }
            Event::Start(Tag::HtmlBlock) => {}
            Event::Html(line) => self.html += &line,
            Event::End(TagEnd::HtmlBlock) => {
                let html = std::mem::take(&mut self.html);
                self.push_html(&html, span.clone());
                // Words that stand in no element of their own end with their block.
                self.push_open("block-end", &[], span);
            }
            Event::InlineHtml(html) => self.push_html(&html, span),
            Event::Start(tag) => self.start(tag, span),
            Event::End(_) => {
                let name = self.open.pop().unwrap_or_default();
                self.tokens.push((Token::Close(name.into()), span));
            }
            Event::Text(text) => {
                let text = self.after_image_options(&text).to_owned();
                self.tokens.push((Token::Text(text), span));
            }
            Event::Code(code) => {
                self.push_open("code", &[], span.clone());
                self.tokens
                    .push((Token::Text(code.into_string()), span.clone()));
                self.tokens.push((Token::Close("code".into()), span));
            }
            Event::SoftBreak => self.tokens.push((Token::Text(" ".into()), span)),
            Event::HardBreak => self.push_open("br", &[], span),
            Event::Rule => self.push_open("hr", &[], span),
            Event::FootnoteReference(label) => {
                self.push_open("note-mark", &[("label", &label)], span)
            }
            Event::TaskListMarker(is_done) => {
                let attributes = [("type", "checkbox"), ("checked", "")];
                self.push_open("input", &attributes[..1 + usize::from(is_done)], span);
            }
            // Mathematics needs an option that is not on.
            _ => {}
        }
    }

    fn start(&mut self, tag: Tag<'_>, span: Range<usize>) {
        let (name, attribute) = match tag {
            Tag::Paragraph => ("p", None),
            Tag::Heading { level, .. } => (
                ["h1", "h2", "h3", "h4", "h5", "h6"][level as usize - 1],
                None,
            ),
            Tag::BlockQuote(kind) => ("blockquote", kind.map(|it| ("alert", format!("{it:?}")))),
            Tag::CodeBlock(_) => ("pre", None),
            Tag::List(None) => ("ul", None),
            Tag::List(Some(first)) => ("ol", Some(("start", first.to_string()))),
            Tag::Item => ("li", None),
            Tag::FootnoteDefinition(label) => ("note", Some(("label", label.into_string()))),
            Tag::Table(alignments) => {
                self.alignments = alignments;
                ("table", None)
            }
            Tag::TableHead | Tag::TableRow => {
                (self.column, self.is_table_head) = (0, tag == Tag::TableHead);
                ("tr", None)
            }
            Tag::TableCell => {
                let alignment = self.alignments.get(self.column);
                self.column += 1;
                let name = if self.is_table_head { "th" } else { "td" };
                (name, alignment.map(|it| ("align", format!("{it:?}"))))
            }
            Tag::Emphasis => ("em", None),
            Tag::Strong => ("strong", None),
            Tag::Strikethrough => ("del", None),
            Tag::Link {
                link_type,
                dest_url,
                ..
            } => {
                let scheme = if link_type == LinkType::Email {
                    "mailto:"
                } else {
                    ""
                };
                ("a", Some(("href", format!("{scheme}{dest_url}"))))
            }
            _ => ("span", None),
        };
        self.open.push(name);
        let attributes = attribute.map(|(key, value)| (key.to_owned(), value));
        let token = Token::Open(name.into(), attributes.into_iter().collect());
        self.tokens.push((token, span));
    }

    fn push_open(&mut self, name: &str, attributes: &[(&str, &str)], span: Range<usize>) {
        let attributes = attributes
            .iter()
            .map(|&(key, value)| (key.into(), value.into()));
        self.tokens
            .push((Token::Open(name.into(), attributes.collect()), span));
    }

    /// The attributes of a Markdown image, if that is the last token.
    fn last_image(&mut self) -> Option<&mut Attributes> {
        match self.tokens.last_mut()? {
            (Token::Open(name, it), _) if name == "img" && it.contains_key("caption") => Some(it),
            _ => None,
        }
    }

    fn caption(&mut self, text: &str) {
        if let Some(image) = self.last_image() {
            image
                .entry("caption".into())
                .or_default()
                .push_str(&clean(text));
        }
    }

    /// Gives `{width=60mm}` to the image that it follows, and returns the rest of `text`.
    fn after_image_options<'t>(&mut self, text: &'t str) -> &'t str {
        let braces = text.strip_prefix('{').and_then(|it| it.split_once('}'));
        match (braces, self.last_image()) {
            (Some((options, rest)), Some(image)) if options.contains(['=', '#']) => {
                image.insert("options".into(), options.into());
                rest
            }
            _ => text,
        }
    }

    fn push_html(&mut self, typed: &str, span: Range<usize>) {
        let mut emitter = DefaultEmitter::default();
        emitter.naively_switch_states(true);
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let (html, start) = (self.with_placeholders_escaped(typed), self.tokens.len());
        for token in Tokenizer::new_with_emitter(&html, emitter).flatten() {
            let token = match token {
                html5gum::Token::StartTag(tag) => {
                    let pairs = tag.attributes.iter();
                    let attributes = pairs.map(|(key, value)| (text(key), text(value)));
                    Token::Open(text(&tag.name), attributes.collect())
                }
                html5gum::Token::EndTag(tag) => Token::Close(text(&tag.name)),
                html5gum::Token::String(words) => Token::Text(text(&words)),
                // A tag that lacks its `>` or a quote takes the words after it for attributes.
                html5gum::Token::Error(error)
                    if matches!(
                        *error,
                        Error::EofInTag | Error::UnexpectedCharacterInAttributeName
                    ) =>
                {
                    self.tokens.truncate(start);
                    self.push_open("broken-tag", &[], span.clone());
                    return self.tokens.push((Token::Text(typed.into()), span));
                }
                _ => continue,
            };
            self.tokens.push((token, span.clone()));
        }
    }

    /// `<your name>` is no tag, and is printed. A tag is known by its attributes, by having an end tag
    /// somewhere in the text, or by needing none.
    fn with_placeholders_escaped(&self, html: &str) -> String {
        let mut pieces = html.split('<');
        let mut escaped = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let name = tag_name(piece);
            let (tag, rest) = piece.split_once('>').unwrap_or((piece, ""));
            let has_attributes = tag.contains(['=', '/']);
            // As in `if a<b you lose, and if a>b you win`.
            let is_sentence = !has_attributes && name.len() == 1 && tag.trim().contains(' ');
            let is_known = is_among(&name, NEED_NO_END) || self.closed.contains(&name);
            let is_tag = piece.starts_with('/')
                || piece.to_ascii_lowercase().starts_with("!doctype")
                || (!name.is_empty() && !is_sentence && (has_attributes || is_known));
            escaped += if is_tag { "<" } else { "&lt;" };
            match tag.ends_with('/') && is_among(&name, SELF_CLOSING) {
                true => escaped += &format!("{tag}></{name}>{rest}"),
                false => escaped += piece,
            }
        }
        escaped
    }
}
