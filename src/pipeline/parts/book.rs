//! What makes several parts one book: a shared page setup, the answers at the back, and the front matter.

use super::{content, pages_of};
use crate::{
    config::{
        keys::{BookKeys, WordingKeys},
        spec::Spec,
    },
    content::{Node, Placing, page_setup::PageSetup},
    diagnostic::{Diagnostic, Result, Sink},
    i18n::say,
    impose,
    layout::{Context, theme},
    page::{Bookmark, Page},
    pipeline::{includes::Includes, one_sheet::Output},
};

/// The setup of a whole document, whose pages have numbers and all lie the same way.
pub fn as_book(spec: &Spec) -> PageSetup {
    let mut setup = impose::single_pages(&spec.setup);
    setup.is_book = true;
    let paper = &mut setup.paper;
    paper.foot = theme::BOOK_FOOT;
    paper.duplex_as_landscape = Some(paper.landscape == Some(true));
    if paper.inside_margin.is_some() || spec.setup.is_booklet {
        let page = if spec.setup.is_booklet {
            paper.size
        } else {
            paper.turns()[0]
        };
        paper.bound_as_landscape.get_or_insert(page.w > page.h);
    }
    setup
}

/// A part's `own` page setup, with the foot, the binding and the inside margin of the `whole` document.
pub fn bound_in(own: &PageSetup, whole: &PageSetup) -> PageSetup {
    let mut setup = impose::single_pages(own);
    setup.is_book = true;
    setup.paper.foot = whole.paper.foot;
    setup.paper.duplex_as_landscape = whole.paper.duplex_as_landscape;
    setup.paper.inside_margin = whole.paper.inside_margin;
    if let Some(as_landscape) = whole.paper.bound_as_landscape {
        setup.paper.bind(as_landscape);
    }
    setup
}

/// Warns if the text is mostly in Russian and `lang` is not set.
pub fn language_warning(spec: &Spec, includes: &Includes<'_>) -> Option<Diagnostic> {
    let texts = includes.lines.iter().map(|(_, text)| text);
    let texts = texts.chain(&spec.wording.heading.title);
    let letters = texts.flat_map(|text| text.chars());
    let is_russian = crate::Lang::of_letters(letters) == crate::Lang::Ru;
    let is_given = spec.keys::<WordingKeys>().lang.is_given();
    (is_russian && !is_given)
        .then(|| Diagnostic::warning(say!(lang_not_given)).hint(say!(lang_not_given_hint)))
}

/// Moves all hints to the back, and all answers after them.
pub fn gather_answers(spec: &Spec, pages: &mut [Page]) {
    pages.sort_by_key(|page| page.binding.order);
    for (placing, title) in [
        (Placing::Hints, say!(hints_title)),
        (Placing::Answers, say!(answers_title)),
    ] {
        if let Some(first) = pages
            .iter_mut()
            .find(|it| it.binding.order == placing as usize)
        {
            let bookmark = Bookmark {
                title: title.of(spec.lang),
                is_minor: false,
            };
            first.bookmarks.insert(0, bookmark);
        }
    }
    let back = pages.partition_point(|it| it.binding.order < Placing::Hints as usize);
    name_chapters(&mut pages[back..]);
}

/// Records on each page the title of its chapter, except on the chapter's first page.
pub fn name_chapters(pages: &mut [Page]) {
    let mut chapter = String::new();
    for page in pages {
        match page.bookmarks.iter().find(|it| !it.is_minor) {
            Some(bookmark) => {
                chapter = bookmark.title.clone();
                page.binding.chapter.clear();
            }
            None => page.binding.chapter = chapter.clone(),
        }
    }
}

pub fn add_front_matter(
    spec: &Spec,
    imprint: Option<Vec<Node>>,
    whole: &mut Output,
    context: &Context<'_>,
    sink: &Sink,
) -> Result<()> {
    let mut front = match content::title_page(spec) {
        Some(content) => pages_of(&content, spec, context, sink)?,
        None => Vec::new(),
    };
    // The credit is the title page's.
    let plain = PageSetup {
        credit: None,
        ..context.setup.clone()
    };
    if let Some(nodes) = imprint {
        let small = PageSetup {
            body_size: Some(theme::IMPRINT_SIZE),
            ..plain.clone()
        };
        let context = context.with_setup(small, &spec.wording.heading)?;
        front.extend(pages_of(&content::imprint(nodes), spec, &context, sink)?);
    }
    if spec.keys::<BookKeys>().contents.value() {
        let context = &context.with_setup(plain, &spec.wording.heading)?;
        let contents = |pages, sink| pages_of(&content::contents(spec, pages), spec, context, sink);
        // Page numbers depend on the length of the contents, but not the reverse, so two passes suffice.
        let ignored = Sink::default();
        let draft = contents(&whole.pages, &ignored)?;
        let all = [&front[..], &draft, &whole.pages].concat();
        let numbered = impose::in_sequence(&context.setup, all);
        front.extend(contents(&numbered[front.len() + draft.len()..], sink)?);
    }
    whole.pages.splice(..0, front);
    Ok(())
}
