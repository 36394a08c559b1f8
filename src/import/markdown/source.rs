//! The text of a Markdown file, without its comments.

use std::{ops::Range, path::PathBuf};

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag};

use crate::{
    config::{
        Value,
        decode::{clean, decode},
        lines::SourceLine,
    },
    diagnostic::{Diagnostic, Origin, Result},
    import::comments,
};

pub struct Source {
    pub path: PathBuf,
    /// The key that names the file, or that has the text.
    key: Origin,
    pub is_file: bool,
    pub has_front_matter: bool,
    /// An error for each comment that is never closed. What it was meant to hide is still in `text`.
    pub open_comments: Vec<Diagnostic>,
    /// The text that is parsed, with the comments removed.
    pub text: String,
    /// The lines of the file, comments and all.
    pub lines: Vec<SourceLine>,
    /// For each comment: its offset in `text`, and how many bytes were removed up to its end.
    gaps: Vec<(usize, usize)>,
}

impl Source {
    /// The text of a key. Nothing in it is a comment or a link's definition, so it loses no word.
    pub fn of_key(key: &Value) -> Self {
        let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
        let typed = key.text.trim();
        let rest = typed.lines().skip(1).filter(|it| !it.trim().is_empty());
        let first = key.text.lines().find(|it| !it.trim().is_empty());
        let common = rest.map(indent).min().unwrap_or(0);
        let common = if common < 4 {
            common.min(first.map_or(0, indent))
        } else {
            common
        };
        let line = |line: &str| {
            let line = &line[indent(line).min(common)..];
            let is_definition =
                line.starts_with('[') && !line.starts_with("[^") && line.contains("]:");
            format!("{}{line}\n", if is_definition { "\\" } else { "" })
        };
        let text = String::from_iter(typed.lines().map(line)).replace("<!--", "&lt;!--");
        Self {
            path: PathBuf::new(),
            key: key.origin.clone(),
            is_file: false,
            has_front_matter: false,
            open_comments: Vec::new(),
            lines: SourceLine::all(key.origin.key, &text),
            text,
            gaps: Vec::new(),
        }
    }

    /// The `bytes` of the file that `key` names.
    pub fn read(key: &Value, bytes: &[u8]) -> Result<Self> {
        let name = &key.path().display().to_string();
        let typed = clean_code_and_text(&decode(name, bytes)?);
        let typed = String::from_iter(typed.split_inclusive('\n').map(with_plain_marker));
        let front = front_matter(&typed);
        let mut source = Self {
            path: key.path(),
            key: key.origin.clone(),
            is_file: true,
            has_front_matter: front
                .clone()
                .is_some_and(|it| typed[it].contains(char::is_alphanumeric)),
            open_comments: Vec::new(),
            text: String::new(),
            lines: SourceLine::all(name, &typed),
            gaps: Vec::new(),
        };
        let mut start = 0;
        let code = Vec::from_iter(
            front.clone().into_iter().chain(
                code(&typed)
                    .into_iter()
                    .filter(|it| front.as_ref().is_none_or(|front| it.start >= front.end)),
            ),
        );
        let comments;
        (comments, source.open_comments) = comments::find(&source.lines, &typed, &code);
        for comment in front.into_iter().chain(comments) {
            source.text += &typed[start.min(comment.start)..comment.start];
            start = source.close_up(&typed, comment.end);
            source
                .gaps
                .push((source.text.len(), start - source.text.len()));
        }
        source.text += &typed[start..];
        Ok(source)
    }

    /// Tidies up after a comment that ends at `end` of `typed`: leaves no spaces that would break its line,
    /// and no empty line that would split its paragraph. Returns the offset at which the text goes on.
    fn close_up(&mut self, typed: &str, end: usize) -> usize {
        let rest = typed[end..].trim_start_matches([' ', '\t']);
        let after_spaces = typed.len() - rest.len();
        let before_line = self.text.trim_end_matches([' ', '\t', '>']).len();
        let starts_line = before_line == 0 || self.text[..before_line].ends_with('\n');
        if !rest.is_empty() && !rest.starts_with('\n') {
            return if starts_line || self.text.ends_with(' ') {
                after_spaces
            } else {
                end
            };
        }
        if starts_line {
            self.text.truncate(before_line);
            return typed.len().min(after_spaces + 1);
        }
        self.text
            .truncate(self.text.trim_end_matches([' ', '\t']).len());
        after_spaces
    }

    pub fn parser(&self) -> Parser<'_> {
        let options = Options::ENABLE_TABLES
            | Options::ENABLE_FOOTNOTES
            | Options::ENABLE_STRIKETHROUGH
            | Options::ENABLE_TASKLISTS
            | Options::ENABLE_GFM;
        Parser::new_ext(&self.text, options)
    }

    /// Where a message about the byte at this `offset` of [`Self::text`] points.
    pub fn origin(&self, offset: usize) -> Origin {
        let mut origin = self.key.clone();
        if self.is_file {
            origin.place = self.line(offset).place.clone();
        }
        origin
    }

    /// The file's line with the byte at this `offset` of [`Self::text`].
    pub fn line(&self, offset: usize) -> &SourceLine {
        let gaps = &self.gaps[..self.gaps.partition_point(|&(at, _)| at <= offset)];
        let in_file = offset + gaps.last().map_or(0, |&(_, gone)| gone);
        SourceLine::at(&self.lines, in_file)
    }
}

/// Like [`clean`], but keeps the selector that turns a sign such as `❤` into an emoji, two columns wide.
pub fn clean_but_for_emoji(text: &str) -> String {
    const EMOJI_SELECTOR: &str = "\u{fe0f}";
    Vec::from_iter(text.split(EMOJI_SELECTOR).map(clean)).join(EMOJI_SELECTOR)
}

fn clean_code_and_text(text: &str) -> String {
    let (mut cleaned, mut done) = (String::new(), 0);
    for span in code(text) {
        cleaned += &clean(&text[done..span.start]);
        cleaned += &clean_but_for_emoji(&text[span.clone()]);
        done = span.end;
    }
    cleaned + &clean(&text[done..])
}

/// Where `text` has code between backticks or fences, in which a comment is meant to show.
fn code(text: &str) -> Vec<Range<usize>> {
    let is_code = |(event, _): &(Event<'_>, _)| {
        matches!(
            event,
            Event::Code(_) | Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_)))
        )
    };
    let events = Parser::new(text).into_offset_iter();
    events.filter(is_code).map(|(_, span)| span).collect()
}

/// Text from a word processor may have a no-break space after the mark of a heading or an item.
fn with_plain_marker(line: &str) -> String {
    let Some((start, rest)) = line.split_once('\u{a0}') else {
        return line.to_owned();
    };
    let marker = start.trim_start();
    let is_number = |it: &str| it.parse::<u16>().is_ok();
    let is_marker = ["-", "*", "+", ">"].contains(&marker)
        || (marker.starts_with('#') && marker.trim_start_matches('#').is_empty())
        || marker.strip_suffix(['.', ')']).is_some_and(is_number);
    if is_marker {
        return format!("{start} {rest}");
    }
    line.to_owned()
}

/// The settings of a site generator at the start of `text`: YAML between `---`, or TOML between `+++`.
fn front_matter(text: &str) -> Option<Range<usize>> {
    let (fence, rest) = text.split_once('\n')?;
    let (fence, first) = (fence.trim_end(), rest.lines().next()?);
    if !(fence == "+++" || fence == "---" && (first.contains(':') || first.trim_end() == fence)) {
        return None;
    }
    let mut end = text.len() - rest.len();
    for line in rest.split_inclusive('\n') {
        if line.trim_end() == fence || line.trim_end() == "..." {
            return Some(0..end + line.trim_end().len());
        }
        end += line.len();
    }
    None
}
