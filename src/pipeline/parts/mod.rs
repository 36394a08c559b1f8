//! The pages of a document's parts, in their order. A sheet with no `[[part]]` tables is a document of
//! one part: itself.

mod book;
mod content;
mod list;

pub use book::page_setup;

use std::{cell::LazyCell, mem::take, sync::Arc};

use self::list::{Listed, Lister};
use super::{
    includes::{Includes, with_own_lang_hint},
    one_sheet::{Composed, Step, compose_sheet},
    problems,
    resolve::resolve,
};
use crate::{
    Sheet,
    compose::{Composer, KeyUsage},
    config::{
        keys::{PageKeys, PaperKeys, WordingKeys},
        spec::Spec,
        tree::NodeId,
    },
    content::{Content, Counts, Node, page_setup::PageSetup},
    diagnostic::{Diagnostic, Result, Sink},
    games::{PuzzleReport, Work},
    i18n::say,
    impose,
    layout::{
        self, Context, Field, Layout, Solved,
        problem::{PagesOf, check_pages},
        theme,
    },
    page::{Bookmark, Page},
};

/// The pages of a document, before they are numbered and bound.
pub struct Output {
    pub pages: Vec<Page>,
    pub fields: Vec<Field>,
    pub smallest_label: Option<f64>,
    /// The page setup that the pages were laid out with.
    pub setup: PageSetup,
    pub counts: Counts,
    pub key_usage: KeyUsage,
    pub sheets: usize,
    pub puzzles: Vec<PuzzleReport>,
}

/// How far a run got, which tells where its error arose.
#[derive(Default)]
pub struct Progress {
    /// The part that was being made, unless that is the whole document.
    pub part: Option<Sheet>,
    pub step: Step,
}

impl Progress {
    fn at_start_of(part: Option<&Listed>) -> Self {
        Self {
            part: part.map(|listed| listed.sheet.clone()),
            step: Step::Keys,
        }
    }
}

/// A sheet or a chapter that is read and checked, and has no pages yet.
struct Part {
    spec: Arc<Spec>,
    /// The nodes of a Markdown chapter, or `None` for a sheet.
    chapter: Option<Vec<Node>>,
    /// What the part's `[[part]]` table says, or `None` if the part is the whole document.
    listed: Option<Listed>,
}

/// The pages of the document whose own keys are in `spec`. `context` has its [`page_setup`].
pub fn make(
    spec: &Arc<Spec>,
    context: &Context<'_>,
    includes: &mut Includes<'_>,
    progress: &mut Progress,
) -> Result<Output> {
    // Read and check every part first, so that a mistake is reported before any slow search for puzzles.
    let parts = read_parts(spec, includes, progress)?;
    let imprint = book::imprint(spec, includes)?;
    for part in &parts {
        if let Some(nodes) = &part.chapter {
            includes.preflight(nodes, &part.context_in(context)?)?;
        }
    }
    includes.sink.check(Ok(()))?;

    let mut whole = Output {
        pages: Vec::new(),
        fields: Vec::new(),
        smallest_label: None,
        setup: context.setup.clone(),
        counts: Counts::UNUSED,
        key_usage: KeyUsage::of_parts(spec),
        sheets: 1,
        puzzles: Vec::new(),
    };
    for part in &parts {
        *progress = Progress::at_start_of(part.listed.as_ref());
        let (sink, given) = (includes.sink, LazyCell::new(|| part.spec.table.given()));
        let add = || part.add_to(&mut whole, context, includes, &mut progress.step);
        sink.locating(|fault| part.placed(fault.located(&given)), add)?;
    }
    progress.part = None;
    if context.setup.is_book {
        let has_sheets = parts.iter().any(|part| part.chapter.is_none());
        book::finish(spec, imprint, &mut whole.pages, context, includes)?;
        book::warn_of_unused_keys(spec, has_sheets, &mut whole, includes)?;
    }
    Ok(whole)
}

fn read_parts(
    spec: &Arc<Spec>,
    includes: &mut Includes<'_>,
    progress: &mut Progress,
) -> Result<Vec<Part>> {
    if !spec.table.has_parts() {
        return Ok(vec![Part {
            spec: spec.clone(),
            chapter: None,
            listed: None,
        }]);
    }
    let has_one_paper = spec.setup.is_booklet || spec.setup.press.is_some();
    let mut parts = Vec::new();
    for listed in Lister::list(&spec.table, has_one_paper, includes)? {
        *progress = Progress::at_start_of(Some(&listed));
        let place = listed.place.clone();
        parts.push(Part::read(listed, includes).map_err(|error| error.or_at(&place))?);
    }
    Ok(parts)
}

impl Part {
    fn read(listed: Listed, includes: &mut Includes<'_>) -> Result<Self> {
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
        Ok(Self {
            spec: spec.into(),
            chapter,
            listed: Some(listed),
        })
    }

    /// Points a `fault` that has no place yet at the part's table.
    fn placed(&self, fault: Diagnostic) -> Diagnostic {
        match &self.listed {
            Some(listed) => fault.or_at(&listed.place),
            None => fault,
        }
    }

    fn inherited(&self) -> &[NodeId] {
        self.listed.as_ref().map_or(&[], |listed| &listed.inherited)
    }

    fn context_in<'a>(&self, document: &Context<'a>) -> Result<Context<'a>> {
        let setup = book::part_setup(&self.spec.setup, &document.setup);
        Ok(document.with_setup(setup, &self.spec.wording.heading)?)
    }

    fn add_to(
        &self,
        whole: &mut Output,
        document: &Context<'_>,
        includes: &mut Includes<'_>,
        step: &mut Step,
    ) -> Result<()> {
        let (spec, sink) = (&*self.spec, includes.sink);
        let context = &self.context_in(document)?;
        let first = whole.pages.len();
        if let Some(nodes) = &self.chapter {
            let content = content::chapters(nodes.clone(), spec.wording.heading.title.as_deref());
            // Point a chapter's errors at its Markdown, and not at the document's keys.
            let locate = |fault: Diagnostic| self.placed(fault.located(&includes.lines));
            let made = sink.locating(locate, || pages_of(&content, None, spec, context, sink));
            whole
                .pages
                .extend(made.map_err(Diagnostic::without_remedies)?.0);
        } else {
            let lang = spec.table.entry(WordingKeys::lang);
            let inherits_lang = lang.is_some_and(|it| self.inherited().contains(&it.id()));
            self.add_sheet(whole, context, includes, step)
                .map_err(|error| {
                    with_own_lang_hint(error, inherits_lang).located(&includes.lines)
                })?;
        }
        if context.setup.is_book {
            book::name_chapters(&mut whole.pages[first..]);
        }
        Ok(check_pages(whole.pages.len(), PagesOf::AllParts)?)
    }

    fn add_sheet(
        &self,
        whole: &mut Output,
        context: &Context<'_>,
        includes: &mut Includes<'_>,
        step: &mut Step,
    ) -> Result<()> {
        let (spec, sink) = (&*self.spec, includes.sink);
        let Composed {
            mut draft,
            solved,
            key_usage,
            sheets,
        } = compose_sheet(spec, context, includes, step, whole.puzzles.len())?;
        sink.warn(key_usage.unused_keys(self.inherited())?);
        let counts = solved.as_ref().map_or(Counts::UNUSED, |it| it.counts);
        let mut name = None;
        if context.setup.is_book {
            includes.spend_tiles(&draft.content)?;
            includes.spend_cells(spec.fields.iter().filter(|it| it.grid.is_open()), counts)?;
            name = Some(content::adapt(spec, &mut draft));
            whole.key_usage.take_in(key_usage);
        } else {
            (whole.key_usage, whole.counts, whole.sheets) = (key_usage, counts, sheets);
        }
        // Bound pages have their numbers at the foot.
        let mut setup = context.setup.clone();
        let is_numbered = draft.content.runs.iter().any(|it| it.paging.is_numbered);
        if setup.paper.inside_margin.is_some() && is_numbered {
            setup.paper.foot = theme::BOOK_FOOT;
            whole.setup.paper.foot = theme::BOOK_FOOT;
        }
        let context = &context.with_setup(setup, &spec.wording.heading)?;

        *step = Step::Layout;
        let lay_out = || pages_of(&draft.content, solved.as_ref(), spec, context, sink);
        let (mut pages, layout) = sink.locating(|it| it.located(&includes.lines), lay_out)?;
        pages[0].bookmarks.splice(..0, name.map(Bookmark::major));
        let with_fields = pages.iter_mut().filter(|page| page.binding.has_fields);
        for place in with_fields.flat_map(|page| &mut page.places) {
            place.figure += whole.fields.len();
        }
        whole.pages.extend(pages);
        whole.fields.extend(layout.fields);
        let labels = whole
            .smallest_label
            .into_iter()
            .chain(layout.smallest_label);
        whole.smallest_label = labels.reduce(f64::min);
        whole.puzzles.extend(draft.puzzles);
        Ok(())
    }
}

/// The pages of `content`, and what else its layout found.
fn pages_of(
    content: &Content,
    solved: Option<&Solved>,
    spec: &Spec,
    context: &Context<'_>,
    sink: &Sink,
) -> Result<(Vec<Page>, Layout)> {
    let mut layout = layout::lay_out(context, content, solved)?;
    let (runs, mut problems) = (take(&mut layout.runs), take(&mut layout.problems));
    let pages = impose::pages(context, content, runs, &mut problems)?;
    sink.warn(problems::warnings(problems, &spec.table));
    Ok((pages, layout))
}
