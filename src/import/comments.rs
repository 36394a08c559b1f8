//! Finding the comments of Markdown, which must stay private: `<!-- … -->`, and Obsidian's `%% … %%`.

use std::ops::Range;

use crate::{
    config::lines::SourceLine,
    diagnostic::{Diagnostic, Result},
    i18n::say,
};

/// What opens a comment, and what closes it.
const MARKS: [(&str, &str); 2] = [("%%", "%%"), ("<!--", "-->")];

/// The byte range of each comment in `text`, and an error for each that is not closed: its range is only its
/// opening mark. No comment opens inside the ranges `code`, which must be sorted.
pub fn find(
    lines: &[SourceLine],
    text: &str,
    code: &[Range<usize>],
) -> (Vec<Range<usize>>, Vec<Diagnostic>) {
    let mut comments: Vec<Range<usize>> = Vec::new();
    let mut errors = Vec::new();
    for (start, _) in text.match_indices(['%', '<']) {
        let next_code = code.get(code.partition_point(|it| it.end <= start));
        let is_inside = |range: &Range<usize>| range.contains(&start);
        let mut marks = MARKS.into_iter();
        let Some((open, close)) = marks.find(|(open, _)| text[start..].starts_with(open)) else {
            continue;
        };
        // A code span does not count if a stray backtick in an earlier comment opened it.
        let is_real = |code: &&Range<usize>| {
            let earlier = comments.partition_point(|it| it.end <= code.start);
            comments.get(earlier).is_none_or(|it| code.start < it.start)
        };
        if next_code.filter(is_real).is_some_and(is_inside)
            || comments.last().is_some_and(is_inside)
            || text[..start].ends_with('\\')
        {
            continue;
        }
        let inside = start + open.len();
        // If another comment opens first, this one's end was forgotten, and it would hide all the text between.
        let next = text[inside..]
            .find(open)
            .map_or(text.len(), |at| inside + at + open.len());
        // In `50%% of hits`, the marks are likelier a slip than the start of a comment.
        let is_percent = open == "%%"
            && text[..start].ends_with(|c: char| c.is_ascii_digit())
            && !text[inside..].starts_with(char::is_alphanumeric);
        let length = text[inside..next].find(close).filter(|_| !is_percent);
        let length = length.map(|at| at + close.len());
        if length.is_none() {
            let line = SourceLine::at(lines, start);
            let error = line.error(say!(open_comment, line = line.number, open));
            errors.push(error.hint(say!(open_comment_hint, open, close)));
        }
        comments.push(start..inside + length.unwrap_or(0));
    }
    (comments, errors)
}

/// `text` without its comments, but with their line breaks, so that each line keeps its number.
pub fn blanked(name: &str, text: &str) -> Result<String> {
    let mut kept = String::new();
    let mut start = 0;
    let (comments, errors) = find(&SourceLine::all(name, text), text, &[]);
    if let Some(error) = errors.into_iter().next() {
        return Err(error);
    }
    for comment in comments {
        kept += &text[start..comment.start];
        start = comment.end;
        kept.extend(text[comment].matches('\n'));
    }
    Ok(kept + &text[start..])
}
