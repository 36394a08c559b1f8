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
    remedies::Fault,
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
    import::markdown::file_anchor,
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

/// A sheet or a chapter that is read and checked, and has no pages yet.
struct Part {
    spec: Arc<Spec>,
    /// The nodes of a Markdown chapter, or `None` for a sheet.
    chapter: Option<Vec<Node>>,
    /// What the part's `[[part]]` table says, or `None` if the part is the whole document.
    listed: Option<Listed>,
}

/// The pages of the document whose own keys are in `spec`. `context` has its [`page_setup`]. The error of a
/// `[[part]]` is delayed, and the others are made without it. `step` records progress.
pub fn make(
    spec: &Arc<Spec>,
    context: &Context<'_>,
    includes: &mut Includes<'_>,
    step: &mut Step,
) -> Result<Output> {
    let parts = read_parts(spec, includes)?;
    let imprint = book::imprint(spec, includes)?;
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
    let mut pages = vec![Vec::new(); parts.len()];
    let mut count = 0;
    // Chapters go first, so that a mistake in one is known before any slow search for puzzles.
    let mut in_turn = Vec::from_iter(parts.iter().zip(&mut pages));
    in_turn.sort_by_key(|(part, _)| part.chapter.is_none());
    for (part, pages) in in_turn {
        let (sink, given) = (includes.sink, LazyCell::new(|| part.spec.table.given()));
        let locate = |fault: Diagnostic| part.placed(fault.located(&given));
        *step = Step::Keys;
        let made = || part.pages(&mut whole, context, includes, step);
        match (sink.locating(locate, made), &part.listed) {
            (Ok(made), _) => *pages = made,
            (Err(error), Some(listed)) => delay(error, *step, &listed.sheet, includes)?,
            (Err(error), None) => return Err(error),
        }
        count += pages.len();
        check_pages(count, PagesOf::AllParts).map_err(|it| locate(it.into()))?;
    }
    whole.pages = pages.into_iter().flatten().collect();
    if context.setup.is_book {
        book::finish(spec, imprint, &mut whole.pages, context, includes)?;
        // A part that failed may have been the one to use a key.
        if !includes.sink.has_errors() {
            let has_sheets = parts.iter().any(|part| part.chapter.is_none());
            if !has_sheets {
                book::check_view(spec, includes)?;
            }
            book::warn_of_unused_keys(spec, has_sheets, &mut whole, includes)?;
        }
    }
    Ok(whole)
}

/// Delays the `error` of a part, with the hints that would mend its `sheet`. They are only words, since
/// their keys are not those of the whole document.
fn delay(error: Diagnostic, step: Step, sheet: &Sheet, includes: &Includes<'_>) -> Result<()> {
    let error = sheet.with_tried_remedies(Fault { error, step }, includes.env);
    includes.delay(error.without_remedies())
}

fn read_parts(spec: &Arc<Spec>, includes: &mut Includes<'_>) -> Result<Vec<Part>> {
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
        let (place, sheet) = (listed.place.clone(), listed.sheet.clone());
        match Part::read(listed, includes) {
            Ok(part) => parts.push(part),
            Err(error) => delay(error.or_at(&place), Step::Keys, &sheet, includes)?,
        }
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

    /// The part's pages. All else that it yields is added to `whole`.
    fn pages(
        &self,
        whole: &mut Output,
        document: &Context<'_>,
        includes: &mut Includes<'_>,
        step: &mut Step,
    ) -> Result<Vec<Page>> {
        let (spec, sink) = (&*self.spec, includes.sink);
        let context = &self.context_in(document)?;
        let mut pages = if let Some(nodes) = &self.chapter {
            let content = content::chapters(nodes.clone(), spec.wording.heading.title.as_deref());
            // Point a chapter's errors at its Markdown, and not at the document's keys.
            let locate = |it: Diagnostic| self.placed(includes.locate(it)).without_remedies();
            let lay_out = || pages_of(&content, None, spec, context, sink);
            sink.locating(locate, lay_out)?.0
        } else {
            let lang = spec.table.entry(WordingKeys::lang);
            let inherits_lang = lang.is_some_and(|it| self.inherited().contains(&it.id()));
            self.sheet_pages(whole, context, includes, step)
                .map_err(|error| includes.locate(with_own_lang_hint(error, inherits_lang)))?
        };
        if context.setup.is_book {
            book::name_chapters(&mut pages);
        }
        if let (Some(listed), Some(first)) = (&self.listed, pages.first_mut()) {
            first
                .anchors
                .extend(listed.files.iter().map(|it| file_anchor(it)));
        }
        Ok(pages)
    }

    fn sheet_pages(
        &self,
        whole: &mut Output,
        context: &Context<'_>,
        includes: &mut Includes<'_>,
        step: &mut Step,
    ) -> Result<Vec<Page>> {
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
        let (mut pages, layout) = sink.locating(|it| includes.locate(it), lay_out)?;
        pages[0].bookmarks.splice(..0, name.map(Bookmark::major));
        let with_fields = pages.iter_mut().filter(|page| page.binding.has_fields);
        for place in with_fields.flat_map(|page| &mut page.places) {
            place.figure += whole.fields.len();
        }
        whole.fields.extend(layout.fields);
        let labels = whole
            .smallest_label
            .into_iter()
            .chain(layout.smallest_label);
        whole.smallest_label = labels.reduce(f64::min);
        whole.puzzles.extend(draft.puzzles);
        Ok(pages)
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
    problems::report(problems, &spec.table, sink);
    Ok((pages, layout))
}
