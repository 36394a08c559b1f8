//! The steps from one sheet's keys to its pages: open counts, then `Content`, then `Layout`.

use super::{includes::Includes, problems};
use crate::{
    compose::{
        Composer, KeyUsage, {self},
    },
    config::{
        keys::{PageKeys, requirements},
        spec::Spec,
        tree::NodeId,
    },
    content::{Content, Counts, Grid, page_setup::PageSetup},
    diagnostic::{Diagnostic, Result, Sink},
    env::Env,
    games::{PuzzleReport, Work},
    impose,
    layout::{
        Context, Field, Solved, theme, {self},
    },
    page::Page,
};

/// Chooses the numbers of columns and rows that a sheet leaves open. Nothing is drawn, so the cells'
/// pictures and signs are not needed.
pub(crate) fn open_counts(spec: &Spec, env: Env<'_>) -> Result<Counts> {
    let ignored = Sink::default();
    let work = Work::new(spec, env, &ignored);
    counts_on_its_paper(spec, &Composer::new(spec, &work)?, env)
}

pub(super) fn counts_on_its_paper(
    spec: &Spec,
    composer: &Composer<'_>,
    env: Env<'_>,
) -> Result<Counts> {
    if !spec.fields.iter().any(|field| field.grid.is_open()) {
        return Ok(Counts::UNUSED);
    }
    let setup = impose::single_pages(&spec.setup);
    let context = Context::new(setup, &composer.heading, env)?;
    let solved = solve_open_counts(spec, composer, &context)?;
    Ok(solved.map_or(Counts::UNUSED, |solved| solved.counts))
}

/// The steps of making a sheet, in order.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Step {
    Keys,
    Counts,
    DryRun,
    Content,
    Layout,
}

pub(super) struct Fault {
    pub error: Diagnostic,
    pub step: Step,
}

fn solve_open_counts(
    spec: &Spec,
    composer: &Composer<'_>,
    context: &Context<'_>,
) -> Result<Option<Solved>> {
    let grids: Vec<&Grid> = spec.fields.iter().map(|field| &*field.grid).collect();
    if !grids.iter().any(|grid| grid.is_open()) || composer.is_tiles_only() {
        return Ok(None);
    }
    let aside = composer.draft_aside()?;
    let solved = layout::solve_counts(context, &composer.heading, &aside, &grids)?;
    Ok(Some(solved))
}

/// The pages of a sheet or of a document's parts, before they are numbered and bound.
pub(super) struct Output {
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

impl Output {
    pub fn empty(setup: PageSetup, key_usage: KeyUsage) -> Self {
        Self {
            pages: Vec::new(),
            fields: Vec::new(),
            smallest_label: None,
            setup,
            counts: Counts::UNUSED,
            key_usage,
            sheets: 1,
            puzzles: Vec::new(),
        }
    }
}

/// What differs for a sheet that is one part of a document.
pub(super) struct InDocument<'a> {
    pub puzzles_before: usize,
    /// The entries that the part inherits from the document. They draw no warning if it does not use them.
    pub inherited: &'a [NodeId],
    /// Adjusts the content before it is laid out. The flag says whether the sheet has puzzles.
    pub adapt: &'a mut dyn FnMut(&mut Content, bool),
}

/// `context` must have the page setup of `spec`. `step` records progress, to tell where an error arose.
pub(super) fn make_sheet(
    spec: &Spec,
    context: &Context<'_>,
    includes: &mut Includes<'_>,
    step: &mut Step,
    in_document: Option<InDocument<'_>>,
) -> Result<Output> {
    let (env, sink) = (includes.env, includes.sink);
    let mut work = Work::new(spec, env, sink);
    work.puzzles_before = in_document.as_ref().map_or(0, |it| it.puzzles_before);
    work.markdown = includes.texts(spec)?;
    let mut composer = Composer::new(spec, &work)?;
    let sized = spec.fields.iter().filter(|field| !field.grid.is_open());
    compose::check_cells(sized, Counts::UNUSED)?;
    includes.note_secrets(spec);
    composer.players = super::resolve::players_copy(spec, env);
    if spec.keys::<PageKeys>().rules.value() {
        for section in &spec.sections {
            let file = section.markdown.as_ref();
            let nodes = file.map(|file| includes.markdown(file, &spec.table));
            composer
                .markdown
                .push(nodes.transpose()?.unwrap_or_default());
        }
    }
    includes.preflight(&composer.markdown.concat(), context)?;
    sink.check(Ok(()))?;

    *step = Step::Counts;
    let solved = solve_open_counts(spec, &composer, context)?;
    let counts = solved
        .as_ref()
        .map_or(Counts::UNUSED, |solved| solved.counts);

    *step = Step::DryRun;
    if let Some(page) = composer.dry_run(counts)? {
        let scratch = Context::new(context.setup.clone(), &composer.heading, env)?;
        layout::lay_out(&scratch, &page, None)?;
    }

    *step = Step::Content;
    let (mut draft, mut key_usage) = composer.content(counts)?;
    if includes.hides_something {
        key_usage.meet(requirements::HIDDEN);
    }
    if includes.reads_table {
        key_usage.meet(requirements::TABLE);
    }
    sink.warn(key_usage.unused_keys(in_document.as_ref().map_or(&[], |it| it.inherited))?);
    if let Some(in_document) = in_document {
        includes.spend_tiles(&draft.content)?;
        (in_document.adapt)(&mut draft.content, !draft.puzzles.is_empty());
    }
    let mut setup = context.setup.clone();
    let is_numbered = draft.content.runs.iter().any(|it| it.paging.is_numbered);
    if setup.paper.inside_margin.is_some() && is_numbered {
        setup.paper.foot = theme::BOOK_FOOT;
    }
    let context = &context.with_setup(setup, &composer.heading)?;

    *step = Step::Layout;
    let mut layout = layout::lay_out(context, &draft.content, solved.as_ref())?;
    let pages = impose::pages(context, &draft.content, layout.runs, &mut layout.warnings)?;
    sink.warn(problems::warnings(layout.warnings, &spec.table));
    Ok(Output {
        pages,
        fields: layout.fields,
        smallest_label: layout.smallest_label,
        setup: context.setup.clone(),
        counts,
        key_usage,
        sheets: composer.sheets,
        puzzles: draft.puzzles,
    })
}
