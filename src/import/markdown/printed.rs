//! Stripping a Markdown file down to what its pages show, so that it can be published.

use std::{collections::BTreeSet, ops::Range};

use pulldown_cmark::{Event, LinkType, Tag, TagEnd};

use super::{
    images::image_file,
    links::web_address,
    source::Source,
    tokens::{self, Token},
};
use crate::{config::Value, diagnostic::Result};

/// The file without comments, front matter, unused link definitions, or paths on the author's disk. `rename`
/// gives the new name of each figure and picture.
pub fn printed(
    file: &Value,
    bytes: &[u8],
    rename: &mut dyn FnMut(&Value) -> Result<String>,
) -> Result<String> {
    let source = Source::read(file, bytes)?;
    if let Some(error) = source.open_comments.first() {
        return Err(error.clone());
    }
    let text = &source.text;
    let mut events = source.parser().into_offset_iter();
    let mut blocks: Vec<Range<usize>> = Vec::new();
    // The end of a link or a picture, from its closing bracket on, and what to write there.
    let mut endings: Vec<(Range<usize>, String)> = Vec::new();
    // For each open link or picture, its new ending if it needs one.
    let mut open = Vec::new();
    let mut labels = BTreeSet::new();
    let (mut depth, mut words_end) = (0, 0);
    for (event, span) in events.by_ref() {
        if depth == 0 {
            blocks.push(text[..span.start].trim_end_matches([' ', '\t']).len()..span.end);
        }
        depth = depth + i32::from(matches!(event, Event::Start(_)))
            - i32::from(matches!(event, Event::End(_)));
        match event {
            Event::Start(Tag::Image { dest_url, .. }) => {
                let name = rename(&image_file(&dest_url, source.origin(span.start)))?;
                open.push(Some(format!("]({name})")));
                words_end = span.start + "![".len();
            }
            Event::Start(Tag::Link {
                dest_url,
                link_type,
                id,
                ..
            }) => {
                let is_bare = matches!(link_type, LinkType::Autolink | LinkType::Email);
                let is_web =
                    is_bare || dest_url.starts_with('#') || web_address(&dest_url).is_some();
                labels.extend(is_web.then(|| id.to_string()));
                open.push((!is_web).then(|| "]()".to_owned()));
                words_end = span.start + "[".len();
            }
            Event::End(TagEnd::Image | TagEnd::Link) => {
                endings.extend(
                    open.pop()
                        .flatten()
                        .map(|ending| (words_end..span.end, ending)),
                );
                words_end = span.end;
            }
            _ => words_end = span.end,
        }
    }
    let mut endings = endings.into_iter().peekable();
    let mut printed = String::new();
    for block in blocks {
        let mut start = block.start;
        while let Some((old, new)) = endings.next_if(|(old, _)| old.end <= block.end) {
            printed += &(text[start..old.start].to_owned() + &new);
            start = old.end;
        }
        printed += text[start..block.end].trim_end();
        printed += "\n\n";
    }
    for definition in labels
        .iter()
        .filter_map(|label| events.reference_definitions().get(label))
    {
        printed += &(text[definition.span.clone()].to_owned() + "\n");
    }
    // HTML is kept as it was typed, but for the paths in it.
    for (token, span) in tokens::all(&source) {
        let Token::Open(name, attributes) = token else {
            continue;
        };
        let is_html = text[span.clone()].trim_start().starts_with('<');
        let (old, new) = match (name.as_str(), attributes.get("src"), attributes.get("href")) {
            ("img", Some(old), _) if is_html => {
                (old, rename(&image_file(old, source.origin(span.start)))?)
            }
            ("a", _, Some(old))
                if is_html && !old.starts_with('#') && web_address(old).is_none() =>
            {
                (old, String::new())
            }
            _ => continue,
        };
        for quote in ["\"", "'", ""] {
            printed = printed.replace(&format!("={quote}{old}{quote}"), &format!("=\"{new}\""));
        }
    }
    Ok(printed)
}
