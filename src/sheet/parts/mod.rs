//! One document from many: chapters and sheets in their order, with the answers at the back.

mod content;
mod list;

use self::list::{Listed, Lister};
use super::{
    includes::{Includes, with_own_lang_hint},
    one_sheet::{Fault, InDocument, Made, Run, Step, make_sheet},
    problems,
    resolve::resolve,
};
use crate::{
    book::{Book, Counts, Node, Placing, page_setup::PageSetup},
    compose::{Applicable, Composer},
    diagnostic::{Diagnostic, Rank, Result},
    impose,
    input::{
        keys::{BookKeys, PageKeys, PaperKeys, WordingKeys, needs},
        spec::Spec,
    },
    layout::{
        self, Context,
        problem::{PagesOf, check_pages},
        theme,
    },
    page::{Bookmark, Page},
    wording::say,
};

/// A part that is read and checked, and has no pages yet.
struct Ready {
    listed: Listed,
    spec: Spec,
    /// `None` for a sheet.
    chapter: Option<Vec<Node>>,
}

/// `context` has the setup of the whole document, whose keys are in `spec`.
pub fn make<'a>(
    spec: &Spec,
    context: &mut Context<'a>,
    includes: &mut Includes<'a>,
) -> Result<Made> {
    let paper = &mut context.setup.paper;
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
    // All that is quick to refuse comes before any search for puzzles.
    let has_one_paper = spec.setup.is_booklet || spec.setup.press.is_some();
    let mut parts = Vec::new();
    for listed in Lister::list(&spec.table, has_one_paper, includes)? {
        let place = listed.place.clone();
        parts.push(read(listed, includes).map_err(|error| error.or_at(&place))?);
    }

    let mut whole = Made::empty(Applicable::of_parts(spec));
    for part in &parts {
        let first = whole.pages.len();
        add(part, &mut whole, context, includes)
            .map_err(|error| error.or_at(&part.listed.place))?;
        name_chapters(&mut whole.pages[first..]);
        check_pages(whole.pages.len(), PagesOf::AllParts)?;
    }
    gather_answers(spec, &mut whole.pages);
    whole.warnings.extend(language_warning(spec, includes));
    add_front_matter(spec, &mut whole, context)?;

    if includes.hides_something {
        whole.applicable.meet(needs::HIDDEN);
    }
    if includes.reads_table {
        whole.applicable.meet(needs::TABLE);
    }
    if !includes.lines.is_empty() {
        whole.applicable.meet(needs::MARKDOWN);
    }
    let has_sheets = parts.iter().any(|part| part.chapter.is_none());
    let mut told = Vec::new();
    for entry in spec
        .table
        .entries()
        .iter()
        .filter(|it| it.rank > Rank::Template)
    {
        let name = entry.key.as_str();
        let of_title_page = [
            WordingKeys::note,
            WordingKeys::credit,
            WordingKeys::qr,
            WordingKeys::logo,
        ];
        let has_title_page = !whole.pages[0].binding.is_numbered;
        let message = if of_title_page.contains(&name) && !has_title_page {
            say!(idle_key_needs, name, needs = say!(needs_title_page))
        } else if !has_sheets && !list::applies_without_sheets(name) {
            say!(idle_key, name)
        } else {
            continue;
        };
        whole
            .warnings
            .push(Diagnostic::warning(message).at(&entry.key_place));
        told.push(entry.identity());
    }
    whole.warnings.extend(whole.applicable.idle_keys(&told)?);
    Ok(whole)
}

fn read(listed: Listed, includes: &mut Includes<'_>) -> Result<Ready> {
    let table = listed.sheet.table()?;
    let located = |error: Diagnostic| error.located(&table.given());
    let spec = resolve(table.clone(), includes.surroundings).map_err(located)?;
    if spec.setup.paper.is_fit {
        let paper = table.peek::<PaperKeys>().paper;
        return Err(paper.error(say!(fit_has_no_size, key = PageKeys::part)));
    }
    let mut chapter = None;
    if let Some(file) = &listed.markdown {
        chapter = Some(includes.markdown(file, &table)?);
    } else {
        let work = includes.surroundings.work_on(&spec);
        let composer = Composer::new(&spec, &work).map_err(located)?;
        includes.spend_puzzles(composer.puzzle_count())?;
        let sized = spec.fields.iter().filter(|field| !field.grid.is_open());
        includes.spend_cells(sized, Counts::UNUSED)?;
    }
    Ok(Ready {
        listed,
        spec,
        chapter,
    })
}

/// A part's own setup, on the pages of the `whole`.
fn bound_in(own: &PageSetup, whole: &PageSetup) -> PageSetup {
    let mut setup = impose::single_pages(own);
    setup.paper.foot = whole.paper.foot;
    setup.paper.duplex_as_landscape = whole.paper.duplex_as_landscape;
    setup.paper.inside_margin = whole.paper.inside_margin;
    if let Some(as_landscape) = whole.paper.bound_as_landscape {
        setup.paper.bind(as_landscape);
    }
    setup
}

/// The pages of `book`, with what there is to say of them.
fn pages_of(
    book: &Book,
    spec: &Spec,
    context: &mut Context<'_>,
) -> Result<(Vec<Page>, Vec<Diagnostic>)> {
    let mut layout = layout::lay_out(context, book, None)?;
    let pages = impose::pages(context, book, layout.parts, &mut layout.warnings)?;
    Ok((pages, problems::warnings(layout.warnings, &spec.table)))
}

fn add<'a>(
    part: &Ready,
    whole: &mut Made,
    context: &mut Context<'a>,
    includes: &mut Includes<'a>,
) -> Result<()> {
    let Ready { listed, spec, .. } = part;
    let setup = bound_in(&spec.setup, &context.setup);
    let heading = &spec.wording.heading;
    let mut given = spec.table.given();
    let located = |given: &[_], it: Diagnostic| it.located(given).or_at(&listed.place);
    if let Some(nodes) = &part.chapter {
        let book = content::chapters(nodes.clone(), heading.title.as_deref());
        let made = context.with_setup(setup, heading, |context| pages_of(&book, spec, context))?;
        // Its faults are in its text, whatever keys the document has.
        given = includes.lines.clone();
        let (pages, warnings) = made.map_err(|error| located(&given, error.without_remedies()))?;
        whole.pages.extend(pages);
        whole
            .warnings
            .extend(warnings.into_iter().map(|it| located(&given, it)));
        return Ok(());
    }
    let mut name = String::new();
    let in_document = InDocument {
        puzzles_before: whole.puzzles.len(),
        inherited: &listed.inherited,
        adapt: &mut |book, has_puzzles| name = content::adapt(spec, book, has_puzzles),
    };
    let mut run = Run {
        draws_fields: true,
        step: Step::Keys,
    };
    let made = context.with_setup(setup, heading, |context| {
        make_sheet(spec, context, includes, &mut run, Some(in_document))
    })?;
    let mut made = made.map_err(|error| {
        let mut error = error.located(&given).located(&includes.lines);
        let lang = spec.table.entry(WordingKeys::lang);
        if lang.is_some_and(|it| listed.inherited.contains(&it.identity())) {
            error = with_own_lang_hint(error);
        }
        let fault = Fault {
            error,
            step: run.step,
        };
        listed
            .sheet
            .with_tried_remedies(fault, includes.surroundings)
    })?;
    let open = spec.fields.iter().filter(|field| field.grid.is_open());
    includes.spend_cells(open, made.counts)?;
    let bookmark = Bookmark {
        title: name,
        is_minor: false,
    };
    made.pages[0].bookmarks.insert(0, bookmark);
    for page in made.pages.iter_mut().filter(|it| it.binding.has_fields) {
        page.places
            .iter_mut()
            .for_each(|it| it.figure += whole.fields.len());
    }
    whole.pages.extend(made.pages);
    whole.fields.extend(made.fields);
    whole.smallest_label = whole
        .smallest_label
        .into_iter()
        .chain(made.smallest_label)
        .reduce(f64::min);
    whole
        .warnings
        .extend(made.warnings.into_iter().map(|it| located(&given, it)));
    whole.notes.extend(made.notes);
    whole.puzzles.extend(made.puzzles);
    whole.applicable.take_in(made.applicable);
    Ok(())
}

/// For a document in Russian that does not say so.
fn language_warning(spec: &Spec, includes: &Includes<'_>) -> Option<Diagnostic> {
    let texts = includes.lines.iter().map(|(_, text)| text);
    let texts = texts.chain(&spec.wording.heading.title);
    let letters = texts.flat_map(|text| text.chars());
    let count = |is_meant: fn(&char) -> bool| letters.clone().filter(is_meant).count();
    let is_russian = count(|c| ('А'..='я').contains(c)) > count(char::is_ascii_alphabetic);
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

/// Tells each page, but a chapter's first, which chapter it belongs to.
fn name_chapters(pages: &mut [Page]) {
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

fn add_front_matter(spec: &Spec, whole: &mut Made, context: &mut Context<'_>) -> Result<()> {
    let mut front = Vec::new();
    if let Some(book) = content::title_page(spec) {
        let (pages, warnings) = pages_of(&book, spec, context)?;
        front = pages;
        whole.warnings.extend(warnings);
    }
    if spec.keys::<BookKeys>().contents.value() {
        let credit = context.setup.credit.take();
        // The numbers depend on how long the contents are, which does not depend on the numbers.
        let (draft, _) = pages_of(&content::contents(spec, &whole.pages), spec, context)?;
        let before = front.len() + draft.len();
        let all = [&front[..], &draft, &whole.pages].concat();
        let numbered = impose::in_sequence(&context.setup, all);
        let (pages, warnings) =
            pages_of(&content::contents(spec, &numbered[before..]), spec, context)?;
        context.setup.credit = credit;
        front.extend(pages);
        whole.warnings.extend(warnings);
    }
    whole.pages.splice(..0, front);
    Ok(())
}
