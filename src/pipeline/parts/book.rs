//! What makes several parts one book: a shared page setup, the answers at the back, and the front matter.

use super::{Output, content, list, pages_of};
use crate::{
    config::{
        keys::{BookKeys, PageKeys, WordingKeys, requirements},
        spec::Spec,
    },
    content::{Node, Placing, View, page_setup::PageSetup},
    diagnostic::{Diagnostic, Rank, Result, Sink},
    i18n::say,
    impose,
    layout::{Context, theme},
    page::{Bookmark, Page},
    pipeline::includes::Includes,
};

/// The setup of a whole document. A book's pages have numbers, and all lie the same way.
pub fn page_setup(spec: &Spec) -> PageSetup {
    let mut setup = impose::single_pages(&spec.setup);
    if !spec.table.has_parts() {
        return setup;
    }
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
pub fn part_setup(own: &PageSetup, whole: &PageSetup) -> PageSetup {
    let mut setup = impose::single_pages(own);
    setup.is_book = whole.is_book;
    setup.paper.foot = whole.paper.foot;
    setup.paper.duplex_as_landscape = whole.paper.duplex_as_landscape;
    setup.paper.inside_margin = whole.paper.inside_margin;
    if let Some(as_landscape) = whole.paper.bound_as_landscape {
        setup.paper.bind(as_landscape);
    }
    setup
}

/// The nodes of a book's imprint, if it has one.
pub fn imprint(spec: &Spec, includes: &mut Includes<'_>) -> Result<Option<Vec<Node>>> {
    let file = spec.keys::<BookKeys>().imprint.located();
    let file = file.filter(|_| spec.table.has_parts());
    file.map(|file| includes.markdown(&file, &spec.table))
        .transpose()
}

/// Moves the answers to the back, and adds the title page, the imprint and the contents.
pub fn finish(
    spec: &Spec,
    imprint: Option<Vec<Node>>,
    pages: &mut Vec<Page>,
    context: &Context<'_>,
    includes: &Includes<'_>,
) -> Result<()> {
    gather_answers(spec, pages);
    includes.sink.warn(language_warning(spec, includes));
    let sink = includes.sink;
    let front = || front_matter(spec, imprint, pages, context, sink);
    let front = sink.locating(|it| includes.locate(it), front)?;
    pages.splice(..0, front);
    Ok(())
}

/// For a book with no sheets: refuses `--view players` if no figure has a secret. A referee's notes must not come
/// out whole under the name of the players' copy.
pub fn check_view(spec: &Spec, includes: &Includes<'_>) -> Result<()> {
    let is_flag = spec
        .table
        .entry(PageKeys::view)
        .is_some_and(|it| it.rank == Rank::Flag);
    let is_asked = is_flag && spec.view() == View::Players && !includes.env.is_public;
    if is_asked && !includes.hides_something {
        return Err(Diagnostic::error(say!(text_has_no_view)).hint(say!(text_has_no_view_hint)));
    }
    Ok(())
}

/// Warns of each key of the book's own that neither the book nor any part has used.
pub fn warn_of_unused_keys(
    spec: &Spec,
    has_sheets: bool,
    whole: &mut Output,
    includes: &Includes<'_>,
) -> Result<()> {
    const OF_TITLE_PAGE: [&str; 4] = [
        WordingKeys::note,
        WordingKeys::credit,
        WordingKeys::qr,
        WordingKeys::logo,
    ];
    includes.add_requirements_met(&mut whole.key_usage);
    if !includes.lines.is_empty() {
        whole.key_usage.meet(requirements::MARKDOWN);
    }
    let has_title_page = content::title_page(spec).is_some();
    let mut told = Vec::new();
    for entry in spec.table.entries().iter().filter(list::is_users) {
        let name = entry.key.as_str();
        let message = if OF_TITLE_PAGE.contains(&name) && !has_title_page {
            say!(idle_key_needs, name, requires = say!(needs_title_page))
        } else if !has_sheets && !list::applies_without_sheets(name) {
            say!(idle_key, name)
        } else {
            continue;
        };
        includes
            .sink
            .warn([Diagnostic::warning(message).at(&entry.key_place)]);
        told.push(entry.id());
    }
    includes.sink.warn(whole.key_usage.unused_keys(&told)?);
    Ok(())
}

/// Warns if the text is mostly in Russian and `lang` is not set.
fn language_warning(spec: &Spec, includes: &Includes<'_>) -> Option<Diagnostic> {
    let texts = includes.lines.iter().map(|(_, text)| text);
    let texts = texts.chain(&spec.wording.heading.title);
    let letters = texts.flat_map(|text| text.chars());
    let is_russian = crate::Lang::of_letters(letters) == crate::Lang::Ru;
    let is_given = spec.keys::<WordingKeys>().lang.is_given();
    (is_russian && !is_given)
        .then(|| Diagnostic::warning(say!(lang_not_given)).hint(say!(lang_not_given_hint)))
}

/// Moves all hints to the back, and all answers after them.
fn gather_answers(spec: &Spec, pages: &mut [Page]) {
    pages.sort_by_key(|page| page.binding.order);
    for (placing, title) in [
        (Placing::Hints, say!(hints_title)),
        (Placing::Answers, say!(answers_title)),
    ] {
        if let Some(first) = pages
            .iter_mut()
            .find(|it| it.binding.order == placing as usize)
        {
            first
                .bookmarks
                .insert(0, Bookmark::major(title.of(spec.lang)));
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

/// The pages that go before the `body`.
fn front_matter(
    spec: &Spec,
    imprint: Option<Vec<Node>>,
    body: &[Page],
    context: &Context<'_>,
    sink: &Sink,
) -> Result<Vec<Page>> {
    let ignored = Sink::default();
    let pages = |content, context: &Context<'_>, sink| {
        pages_of(&content, None, spec, context, sink).map(|it| it.0)
    };
    let mut front = match content::title_page(spec) {
        Some(content) => pages(content, context, sink)?,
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
        front.extend(pages(content::imprint(nodes), &context, sink)?);
    }
    if spec.keys::<BookKeys>().contents.value() {
        let context = &context.with_setup(plain, &spec.wording.heading)?;
        let contents =
            |listed: &[Page], sink| pages(content::contents(spec, listed), context, sink);
        // Page numbers depend on the length of the contents, but not the reverse, so two passes suffice.
        let draft = contents(body, &ignored)?;
        let all = [&front[..], &draft, body].concat();
        let numbered = impose::in_sequence(&context.setup, all);
        front.extend(contents(&numbered[front.len() + draft.len()..], sink)?);
    }
    Ok(front)
}
