//! The text of a Markdown file, without its comments.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag};

use crate::{
    config::{
        decode::{clean, decode},
        lines::SourceLine,
    },
    diagnostic::{Origin, Result},
    import::comments,
};

pub struct Source {
    /// The text that is parsed, with the comments removed.
    pub text: String,
    /// The lines of the file, comments and all.
    pub lines: Vec<SourceLine>,
    /// For each comment: its offset in `text`, and how many bytes were removed up to its end.
    gaps: Vec<(usize, usize)>,
}

impl Source {
    pub fn read(name: &str, bytes: &[u8]) -> Result<Self> {
        let typed = clean(&decode(name, bytes)?);
        let typed = String::from_iter(typed.split_inclusive('\n').map(with_plain_marker));
        let mut source = Self {
            text: String::new(),
            lines: SourceLine::all(name, &typed),
            gaps: Vec::new(),
        };
        let mut start = 0;
        for comment in comments::find(name, &typed, &code(&typed))? {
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
        let mut options = Options::ENABLE_TABLES;
        // Front matter can only be at the top. Further down, two rules with words between them are text.
        if self.text.starts_with("---\n") {
            options |= Options::ENABLE_YAML_STYLE_METADATA_BLOCKS;
        }
        Parser::new_ext(&self.text, options)
    }

    /// The origin `file`, moved to the [`Self::line`] of this `offset`.
    pub fn origin(&self, file: &Origin, offset: usize) -> Origin {
        let place = self.line(offset).place.clone();
        Origin {
            place,
            ..file.clone()
        }
    }

    /// The file's line with the byte at this `offset` of [`Self::text`].
    pub fn line(&self, offset: usize) -> &SourceLine {
        let gaps = &self.gaps[..self.gaps.partition_point(|&(at, _)| at <= offset)];
        let in_file = offset + gaps.last().map_or(0, |&(_, gone)| gone);
        &self.lines[self
            .lines
            .partition_point(|it| it.place.span.start <= in_file)
            - 1]
    }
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
