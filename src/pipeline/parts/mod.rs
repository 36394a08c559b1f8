//! One document from many: chapters and sheets in their order, with the answers at the back.

mod book;
mod content;
mod list;

use self::{
    book::{add_front_matter, as_book, bound_in, gather_answers, language_warning, name_chapters},
    list::{Listed, Lister},
};
use super::{
    includes::{Includes, with_own_lang_hint},
    one_sheet::{Fault, InDocument, Output, Step, make_sheet},
    problems,
    resolve::resolve,
};
use crate::{
    compose::{Composer, KeyUsage},
    config::{
        keys::{BookKeys, PageKeys, PaperKeys, WordingKeys, requirements},
        spec::Spec,
    },
    content::{Content, Counts, Node},
    diagnostic::{Diagnostic, Rank, Result, Sink},
    games::Work,
    i18n::say,
    impose,
    layout::{
        Context,
        problem::{PagesOf, check_pages},
        {self},
    },
    page::{Bookmark, Page},
};

/// A part that is read and checked, and has no pages yet.
struct Ready {
    listed: Listed,
    spec: Spec,
    /// The nodes of a Markdown chapter, or `None` for a sheet.
    chapter: Option<Vec<Node>>,
}

/// The pages of a document of parts, whose own keys are in `spec`.
pub fn make(spec: &Spec, context: &Context<'_>, includes: &mut Includes<'_>) -> Result<Output> {
    let context = &context.with_setup(as_book(spec), &spec.wording.heading)?;
    let sink = includes.sink;
    // Read and check every part first, so that a mistake is reported before any slow search for puzzles.
    let has_one_paper = spec.setup.is_booklet || spec.setup.press.is_some();
    let mut parts = Vec::new();
    for listed in Lister::list(&spec.table, has_one_paper, includes)? {
        let place = listed.place.clone();
        parts.push(read(listed, includes).map_err(|error| error.or_at(&place))?);
    }
    let imprint = spec.keys::<BookKeys>().imprint.located();
    let imprint = imprint
        .map(|file| includes.markdown(&file, &spec.table))
        .transpose()?;
    for part in &parts {
        if let Some(nodes) = &part.chapter {
            let setup = bound_in(&part.spec.setup, &context.setup);
            includes.preflight(
                nodes,
                &context.with_setup(setup, &part.spec.wording.heading)?,
            )?;
        }
    }
    sink.check(Ok(()))?;

    let mut whole = Output::empty(context.setup.clone(), KeyUsage::of_parts(spec));
    for part in &parts {
        let first = whole.pages.len();
        add(part, &mut whole, context, includes)
            .map_err(|error| error.or_at(&part.listed.place))?;
        name_chapters(&mut whole.pages[first..]);
        check_pages(whole.pages.len(), PagesOf::AllParts)?;
    }
    gather_answers(spec, &mut whole.pages);
    sink.warn(language_warning(spec, includes));
    add_front_matter(spec, imprint, &mut whole, context, sink)
        .map_err(|it| it.located(&includes.lines))?;

    if includes.hides_something {
        whole.key_usage.meet(requirements::HIDDEN);
    }
    if includes.reads_table {
        whole.key_usage.meet(requirements::TABLE);
    }
    if !includes.lines.is_empty() {
        whole.key_usage.meet(requirements::MARKDOWN);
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
            say!(idle_key_needs, name, requires = say!(needs_title_page))
        } else if !has_sheets && !list::applies_without_sheets(name) {
            say!(idle_key, name)
        } else {
            continue;
        };
        sink.warn([Diagnostic::warning(message).at(&entry.key_place)]);
        told.push(entry.id());
    }
    sink.warn(whole.key_usage.unused_keys(&told)?);
    Ok(whole)
}

fn read(listed: Listed, includes: &mut Includes<'_>) -> Result<Ready> {
    let table = listed.sheet.table()?;
    let located = |error: Diagnostic| error.located(&table.given());
    let spec = resolve(table.clone(), includes.env).map_err(located)?;
    if spec.setup.paper.is_fit {
        let paper = table.peek::<PaperKeys>().paper;
        return Err(paper.error(say!(fit_has_no_size, key = PageKeys::part)));
    }
    let mut chapter = None;
    if let Some(file) = &listed.markdown {
        chapter = Some(includes.markdown(file, &table)?);
    } else {
        let ignored = Sink::default();
        let work = Work::new(&spec, includes.env, &ignored);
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

fn pages_of(
    content: &Content,
    spec: &Spec,
    context: &Context<'_>,
    sink: &Sink,
) -> Result<Vec<Page>> {
    let mut layout = layout::lay_out(context, content, None)?;
    let pages = impose::pages(context, content, layout.runs, &mut layout.warnings)?;
    sink.warn(problems::warnings(layout.warnings, &spec.table));
    Ok(pages)
}

fn add(
    part: &Ready,
    whole: &mut Output,
    context: &Context<'_>,
    includes: &mut Includes<'_>,
) -> Result<()> {
    let Ready { listed, spec, .. } = part;
    let sink = includes.sink;
    let heading = &spec.wording.heading;
    let context = &context.with_setup(bound_in(&spec.setup, &context.setup), heading)?;
    if let Some(nodes) = &part.chapter {
        let content = content::chapters(nodes.clone(), heading.title.as_deref());
        // Point a chapter's errors at its Markdown, and not at the document's keys.
        let locate = |fault: Diagnostic| fault.located(&includes.lines).or_at(&listed.place);
        let pages = sink.locating(locate, || pages_of(&content, spec, context, sink));
        whole
            .pages
            .extend(pages.map_err(Diagnostic::without_remedies)?);
        return Ok(());
    }
    let mut name = String::new();
    let in_document = InDocument {
        puzzles_before: whole.puzzles.len(),
        inherited: &listed.inherited,
        adapt: &mut |content, has_puzzles| name = content::adapt(spec, content, has_puzzles),
    };
    let mut step = Step::Keys;
    let given = spec.table.given();
    let locate = |fault: Diagnostic| fault.located(&given).or_at(&listed.place);
    let made = sink.locating(locate, || {
        let made = make_sheet(spec, context, includes, &mut step, Some(in_document));
        made.map_err(|error| error.located(&given).located(&includes.lines))
    });
    let mut made = made.map_err(|mut error| {
        let lang = spec.table.entry(WordingKeys::lang);
        if lang.is_some_and(|it| listed.inherited.contains(&it.id())) {
            error = with_own_lang_hint(error);
        }
        listed
            .sheet
            .with_tried_remedies(Fault { error, step }, includes.env)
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
    whole.puzzles.extend(made.puzzles);
    whole.key_usage.take_in(made.key_usage);
    Ok(())
}
