//! The steps from one sheet's keys to its content.

use super::{includes::Includes, problems};
use crate::{
    compose::{self, Composer, KeyUsage},
    config::{keys::PageKeys, spec::Spec},
    content::{Counts, Grid},
    diagnostic::{Result, Sink},
    env::Env,
    games::{Draft, Work},
    impose,
    layout::{self, Context, Solved, problem::Problem},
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
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub enum Step {
    #[default]
    Keys,
    Counts,
    SamplePage,
    Content,
    Layout,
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

/// A sheet that is ready to be laid out.
pub(super) struct Composed {
    pub draft: Draft,
    /// The counts that were chosen, if any were open.
    pub solved: Option<Solved>,
    pub key_usage: KeyUsage,
    /// How many sheets are printed, however many share a page.
    pub sheets: usize,
}

/// `context` must have the page setup of `spec`. `step` records progress, to tell where an error arose.
pub(super) fn compose_sheet(
    spec: &Spec,
    context: &Context<'_>,
    includes: &mut Includes<'_>,
    step: &mut Step,
    puzzles_before: usize,
) -> Result<Composed> {
    let (env, sink) = (includes.env, includes.sink);
    let mut work = Work::new(spec, env, sink);
    work.puzzles_before = puzzles_before;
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

    *step = Step::Counts;
    let solved = solve_open_counts(spec, &composer, context)?;
    let counts = solved
        .as_ref()
        .map_or(Counts::UNUSED, |solved| solved.counts);

    *step = Step::SamplePage;
    if let Some(page) = composer.sample_page(counts)? {
        let scratch = Context::new(context.setup.clone(), &composer.heading, env)?;
        let mut found = layout::lay_out(&scratch, &page, None)?.problems;
        found.retain(Problem::is_error);
        problems::report(found, &spec.table, sink);
    }

    *step = Step::Content;
    let (draft, mut key_usage) = composer.content(counts)?;
    includes.add_requirements_met(&mut key_usage);
    Ok(Composed {
        draft,
        solved,
        key_usage,
        sheets: composer.sheets,
    })
}
