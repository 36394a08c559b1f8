//! The content that a document of parts adds: chapters, a title page, the contents and the sheets' names.

use std::sync::Arc;

use crate::{
    config::{
        keys::{BookKeys, WordingKeys},
        spec::Spec,
    },
    content::{
        Body, Content, Emphasis, Heading, Node, PageRun, Paging, Panel, Paragraph, ParagraphKind,
        Placing, RichText, TextKind,
    },
    games::Draft,
    i18n::say,
    page::Page,
};

fn heading(title: &str) -> Node {
    let paragraph = Paragraph::new(ParagraphKind::Heading(1), RichText::plain(title));
    Node::Paragraph(Arc::new(paragraph))
}

fn chapter(nodes: Vec<Node>) -> PageRun {
    PageRun {
        // A chapter's bookmarks come from its headings.
        bookmark: String::new(),
        heading: Heading::default(),
        body: Body::Flow(nodes),
        bundle: 0,
        paging: Paging {
            is_chapter: true,
            is_numbered: true,
            ..Paging::default()
        },
    }
}

/// A page run for each first-level heading. `title` replaces a heading at the very start, or is added there.
pub fn chapters(mut nodes: Vec<Node>, title: Option<&str>) -> Content {
    let is_title = |node: &Node| node.heading_level() == Some(1);
    if let Some(title) = title {
        match nodes.first_mut().filter(|it| is_title(it)) {
            // The heading keeps its anchors and its footnotes.
            Some(Node::Paragraph(first)) => Arc::make_mut(first).words.rename(title),
            _ => nodes.insert(0, heading(title)),
        }
    }
    let chapters = nodes.chunk_by(|_, next| !is_title(next));
    let mut chapters = Vec::from_iter(chapters.map(without_outer_rules));
    // A logo or a page break over the first heading gets no page of its own.
    if let [first, second, ..] = &mut chapters[..]
        && let [] | [Node::Exhibit(_)] | [Node::PageBreak] = first[..]
    {
        second.splice(..0, first.drain(..));
        chapters.remove(0);
    }
    Content {
        runs: chapters.into_iter().map(chapter).collect(),
    }
}

/// A rule at either end of a chapter parts nothing, and might get a page to itself.
fn without_outer_rules(mut nodes: &[Node]) -> Vec<Node> {
    while let [Node::Rule, rest @ ..] | [rest @ .., Node::Rule] = nodes {
        nodes = rest;
    }
    nodes.to_vec()
}

/// `None` if the document has no title, or wants no such page.
pub fn title_page(spec: &Spec) -> Option<Content> {
    let wording = &spec.wording;
    let keys: &BookKeys = spec.keys();
    let (Some(title), true) = (wording.heading.title.clone(), keys.title_page.value()) else {
        return None;
    };
    let subtitle = |text: String| Node::Text(TextKind::CoverSubtitle, text);
    let mut nodes = Vec::from_iter(spec.author.clone().map(subtitle));
    nodes.extend([
        Node::Space,
        Node::Space,
        Node::Text(TextKind::CoverTitle, title),
    ]);
    nodes.extend(wording.heading.subtitle.clone().map(subtitle));
    nodes.extend([Node::Space, Node::Space, Node::Space]);
    let note = wording.note.as_deref().unwrap_or_default();
    nodes.extend(Node::paragraphs(TextKind::CoverNote, note));
    let code = wording.qr.clone().map(Panel::qr);
    nodes.extend(code.map(|panel| Node::Panel(Box::new(panel))));
    let run = PageRun {
        heading: Heading {
            logo: wording.heading.logo.clone(),
            ..Heading::default()
        },
        paging: Paging::default(),
        ..chapter(nodes)
    };
    Some(Content { runs: vec![run] })
}

/// The page with the copyright and the ISBN. Its words stand at the foot, and it has no number.
pub fn imprint(nodes: Vec<Node>) -> Content {
    let mut run = chapter([Node::Space].into_iter().chain(nodes).collect());
    run.paging.is_numbered = false;
    Content { runs: vec![run] }
}

/// The table of contents: a line for each bookmark of `pages`.
pub fn contents(spec: &Spec, pages: &[Page]) -> Content {
    let mut nodes = vec![heading(&say!(contents_title).of(spec.lang))];
    for page in pages {
        for bookmark in &page.bookmarks {
            let emphasis = Emphasis {
                is_bold: !bookmark.is_minor,
                is_literal: true,
                ..Emphasis::default()
            };
            let mut words = RichText::default();
            words.push(&bookmark.title, &emphasis);
            nodes.push(Node::Paragraph(Arc::new(Paragraph {
                depth: usize::from(bookmark.is_minor),
                is_close: bookmark.is_minor,
                ..Paragraph::new(ParagraphKind::Entry(page.number), words)
            })));
        }
    }
    chapters(nodes, None)
}

/// Adapts one sheet's `draft` to a document, where headings such as "Puzzles" and "Answers" must name
/// their sheet. Returns the sheet's name for the table of contents.
pub fn adapt(spec: &Spec, draft: &mut Draft) -> String {
    let (content, has_puzzles) = (&mut draft.content, !draft.puzzles.is_empty());
    let keys: &WordingKeys = spec.keys();
    let own = &spec.wording.heading;
    let title = own
        .title
        .clone()
        .unwrap_or_else(|| content.runs[0].bookmark.clone());
    let is_renamed = keys.title.is_given() && !keys.subtitle.is_given();
    let name = match own.subtitle.as_ref().filter(|_| !is_renamed) {
        Some(subtitle) => format!("{title}. {subtitle}"),
        None => title.clone(),
    };
    let is_body = |run: &&PageRun| run.paging.placing == Placing::Body;
    let is_alone = content.runs.iter().filter(is_body).count() == 1;
    // A board has its credit at the foot. Pages of text have it once, and not on every page.
    if let Body::Flow(_) = content.runs[0].body {
        content.runs[0]
            .paging
            .colophon
            .splice(..0, spec.setup.credit.clone());
    }
    for run in &mut content.runs {
        let is_titled = own.title.is_some() && run.bookmark != title;
        if run.paging.placing != Placing::Body {
            if is_titled {
                run.heading.title = Some(format!("{}. {title}", run.bookmark));
            }
            run.bookmark = title.clone();
        } else if is_alone || run.bookmark == title {
            run.bookmark.clear();
        } else if is_titled && has_puzzles && matches!(run.body, Body::Flow(_)) {
            run.heading.title = Some(format!("{title}. {}", run.bookmark));
        }
        run.bundle = 0;
        run.paging.is_minor = true;
        run.paging.is_numbered = true;
    }
    name
}
