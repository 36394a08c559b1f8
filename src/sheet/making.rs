//! The flow from keys to pages: `Spec`, then open counts, then `Book`, `Layout`, and imposition.

use std::{collections::HashSet, io, path::Path};

use super::{Sheet, includes::Includes, parts, problems};
use crate::{
    Document,
    book::{Book, Counts, Grid},
    compose::{self, Applicable, Composer},
    diagnostic::{Diagnostic, Result},
    games::{self, Work, puzzle_book::PuzzleReport},
    impose,
    input::{
        keys::{PageKeys, Table, needs},
        spec::{FieldSpec, Spec, binding},
    },
    layout::{self, Context, Field, Files, Solved, theme},
    page::Page,
    text::bundled_fallback,
    wording::{Phrase, say},
};

/// What the making of a sheet asks of its caller.
#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    pub files: Files<'a>,
    /// Told how many of how many puzzles are found.
    pub progress: &'a dyn Fn(usize, usize),
}

impl<'a> Surroundings<'a> {
    pub fn usual(load: &'a dyn Fn(&Path) -> io::Result<Vec<u8>>) -> Self {
        Self {
            files: Files {
                load,
                fallback: &bundled_fallback,
            },
            progress: &|_, _| (),
        }
    }

    fn work(self) -> Work<'a> {
        Work::new(self.files.load, self.progress)
    }

    /// With the keys of `spec` that hold for all its boards, and their first warnings.
    pub(super) fn work_on(self, spec: &Spec) -> Result<Work<'a>> {
        let keys: PageKeys = spec.table.read();
        let mut work = self.work();
        work.hides_off_board = keys.hide_off_board.value()?;
        work.view = keys.view.value()?;
        work.warn(spec.boards().flat_map(FieldSpec::warnings));
        Ok(work)
    }
}

impl Sheet {
    /// Checks the sheet and lays out its pages. For a sheet with pictures or fonts, see
    /// [`Self::layout_with`].
    pub fn layout(&self) -> Result<Document> {
        self.layout_with(|_| {
            Err(io::Error::other(
                "this sheet names a file, so it needs `Sheet::layout_with`",
            ))
        })
    }

    /// Like [`Self::layout`], with `load` giving the bytes of each picture and font:
    /// `|path| std::fs::read(path)`.
    pub fn layout_with(&self, load: impl Fn(&Path) -> io::Result<Vec<u8>>) -> Result<Document> {
        self.layout_in(Surroundings::usual(&load))
    }

    pub(crate) fn layout_in(&self, surroundings: Surroundings<'_>) -> Result<Document> {
        let table = self.table()?;
        let mut run = Run {
            draws_fields: true,
            step: Step::Keys,
        };
        let mut document = make(table.clone(), surroundings, &mut run).map_err(|error| {
            let fault = Fault {
                error: error.located(&table.given()),
                step: run.step,
            };
            // A part has tried its own remedies.
            if table.has_parts() {
                return fault.error;
            }
            self.with_tried_remedies(fault, surroundings)
        })?;
        let warnings = &mut document.warnings;
        if !warnings.is_empty() {
            let given = table.given();
            *warnings = warnings
                .drain(..)
                .map(|warning| warning.located(&given))
                .collect();
        }
        warnings.splice(..0, self.notes.iter().cloned());
        Ok(document)
    }

    /// What would stop the sheet from being made, if anything. Its fields are sized and not drawn,
    /// which is much quicker.
    pub(super) fn fault(&self, surroundings: Surroundings<'_>) -> Option<Fault> {
        let quiet = Surroundings {
            progress: &|_, _| (),
            ..surroundings
        };
        let mut run = Run {
            draws_fields: false,
            step: Step::Keys,
        };
        let made = self.table().and_then(|table| {
            make(table.clone(), quiet, &mut run).map_err(|error| error.located(&table.given()))
        });
        Some(Fault {
            error: made.err()?,
            step: run.step,
        })
    }

    /// The sheet with all that it takes to play: its rules, and pieces or a second copy. `None` if
    /// there is nothing to add.
    #[cfg(feature = "cli")]
    pub(crate) fn kit(&self, surroundings: Surroundings<'_>) -> Result<Option<Self>> {
        let spec = games::read_spec(self.table()?)?;
        let has_pieces = spec.fields[0]
            .paints
            .iter()
            .any(|paint| paint.look.is_piece());
        let keys = match Composer::new(&spec, &surroundings.work())?.play {
            Some(play) => play.kit(&spec),
            None if spec.sections.is_empty() => None,
            None if has_pieces => Some(vec![(PageKeys::pieces, "true")]),
            None => Some(Vec::new()),
        };
        let Some(keys) = keys else { return Ok(None) };
        let mut kit = self.clone().set(PageKeys::rules, true)?;
        for (key, value) in keys {
            kit = kit.set(key, value)?;
        }
        Ok(Some(kit))
    }
}

/// The counts that a sheet leaves open. Nothing is drawn, so its cells' pictures and signs are not
/// needed.
pub(crate) fn open_counts(spec: &Spec, files: Files<'_>) -> Result<Counts> {
    let work = Work::new(files.load, &|_, _| ());
    counts_on_its_paper(spec, &Composer::new(spec, &work)?, files)
}

pub(super) fn counts_on_its_paper(
    spec: &Spec,
    composer: &Composer<'_>,
    files: Files<'_>,
) -> Result<Counts> {
    if !spec.fields.iter().any(|field| field.grid.is_open()) {
        return Ok(Counts::UNUSED);
    }
    let setup = impose::single_pages(&spec.setup);
    let context = Context::new(setup, &composer.heading, files)?;
    let solved = solve_open_counts(spec, composer, &context)?;
    Ok(solved.map_or(Counts::UNUSED, |solved| solved.counts))
}

/// The steps of making a sheet, in order.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Step {
    Keys,
    Counts,
    Rehearsal,
    Content,
    Layout,
}

pub(super) struct Fault {
    pub error: Diagnostic,
    pub step: Step,
}

pub(super) struct Run {
    pub draws_fields: bool,
    /// How far it has come.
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
pub(super) struct Made {
    pub pages: Vec<Page>,
    pub fields: Vec<Field>,
    pub smallest_label: Option<f64>,
    pub warnings: Vec<Diagnostic>,
    pub notes: Vec<Phrase>,
    pub counts: Counts,
    pub applicable: Applicable,
    pub sheets: usize,
    pub puzzles: Vec<PuzzleReport>,
}

impl Made {
    pub fn empty(applicable: Applicable) -> Self {
        Self {
            pages: Vec::new(),
            fields: Vec::new(),
            smallest_label: None,
            warnings: Vec::new(),
            notes: Vec::new(),
            counts: Counts::UNUSED,
            applicable,
            sheets: 1,
            puzzles: Vec::new(),
        }
    }
}

/// What differs for a sheet that is one part of a document.
pub(super) struct InDocument<'a> {
    pub puzzles_before: usize,
    /// The entries that it has from the document, which need not apply to it.
    pub inherited: &'a [usize],
    /// Is given the book before it is laid out, and whether it is one of puzzles.
    pub adapt: &'a mut dyn FnMut(&mut Book, bool),
}

fn make(table: Table, surroundings: Surroundings<'_>, run: &mut Run) -> Result<Document> {
    let has_parts = table.has_parts();
    let mut spec = games::read_spec(table)?;
    if cfg!(engine = "preview") && (has_parts || spec.setup.press.is_some()) {
        return Err(Diagnostic::error(say!(needs_full_engine)));
    }
    loop {
        let setup = impose::single_pages(&spec.setup);
        let mut context = Context::new(setup, &spec.wording.heading, surroundings.files)?;
        context.draws_fields = run.draws_fields;
        let mut includes = Includes::new(surroundings);
        let mut made = if has_parts && !cfg!(engine = "preview") {
            parts::make(&spec, &mut context, &mut includes)?
        } else {
            make_sheet(&spec, &mut context, &mut includes, run, None)
                .map_err(|error| error.located(&includes.lines))?
        };
        let pages = impose::in_sequence(&context.setup, made.pages);
        // A thicker book needs a wider margin at its spine, which may make it thicker still.
        let needed = spec
            .setup
            .press
            .map(|it| it.rules().least_inside_margin(pages.len()));
        if needed > spec.setup.paper.inside_margin {
            spec.setup.paper.inside_margin = needed;
            continue;
        }
        let mut problems = context.unused();
        let pages = impose::finish(&context, pages, &mut problems)?;
        made.warnings.splice(..0, includes.warnings);
        made.warnings
            .extend(binding::warnings(&spec.table, &spec.setup)?);
        made.warnings
            .extend(problems::warnings(problems, &spec.table));
        return Ok(Document {
            pages,
            fields: made.fields,
            smallest_label: made.smallest_label,
            warnings: without_repeats(made.warnings),
            notes: made.notes,
            counts: made.counts,
            applicable: made.applicable,
            sheets: made.sheets,
            puzzles: made.puzzles,
            named_files: includes.named_files,
            leaves_view_open: includes.leaves_view_open,
            spec,
        });
    }
}

/// Parts share their fonts and pictures, and each would tell of the same fault in one.
fn without_repeats(mut warnings: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let mut seen = HashSet::new();
    warnings.retain(|it| seen.insert((it.to_string(), it.key().map(str::to_owned))));
    warnings
}

/// `context` has the setup of `spec`.
pub(super) fn make_sheet(
    spec: &Spec,
    context: &mut Context<'_>,
    includes: &mut Includes<'_>,
    run: &mut Run,
    in_document: Option<InDocument<'_>>,
) -> Result<Made> {
    let surroundings = includes.surroundings;
    let mut work = surroundings.work_on(spec)?;
    work.is_trial = !run.draws_fields;
    work.puzzles_before = in_document.as_ref().map_or(0, |it| it.puzzles_before);
    let mut composer = Composer::new(spec, &work)?;
    let sized = spec.fields.iter().filter(|field| !field.grid.is_open());
    compose::check_cells(sized, Counts::UNUSED)?;
    includes.note_secrets(&spec.table);
    if spec.table.read::<PageKeys>().rules.value()? {
        for section in &spec.sections {
            let file = section.markdown.as_ref();
            let nodes = file.map(|file| includes.markdown(file, &spec.table));
            composer
                .markdown
                .push(nodes.transpose()?.unwrap_or_default());
        }
    }

    run.step = Step::Counts;
    let solved = solve_open_counts(spec, &composer, context)?;
    let counts = solved
        .as_ref()
        .map_or(Counts::UNUSED, |solved| solved.counts);

    run.step = Step::Rehearsal;
    if let Some(page) = composer.rehearsal(counts)? {
        let mut scratch =
            Context::new(context.setup.clone(), &composer.heading, surroundings.files)?;
        layout::lay_out(&mut scratch, &page, None)?;
    }

    run.step = Step::Content;
    let (mut draft, mut applicable) = composer.book(counts)?;
    if includes.hides_something {
        applicable.meet(needs::HIDDEN);
    }
    work.warn(applicable.idle_keys(in_document.as_ref().map_or(&[], |it| it.inherited))?);
    if let Some(in_document) = in_document {
        includes.spend_tiles(&draft.book)?;
        (in_document.adapt)(&mut draft.book, !draft.puzzles.is_empty());
    }
    let paper = &mut context.setup.paper;
    if paper.inside_margin.is_some() && draft.book.parts.iter().any(|it| it.paging.is_numbered) {
        paper.foot = theme::BOOK_FOOT;
    }

    run.step = Step::Layout;
    let mut layout = layout::lay_out(context, &draft.book, solved.as_ref())?;
    let pages = impose::pages(context, &draft.book, layout.parts, &mut layout.warnings)?;
    work.warn(problems::warnings(layout.warnings, &spec.table));
    Ok(Made {
        pages,
        fields: layout.fields,
        smallest_label: layout.smallest_label,
        warnings: work.warnings.take(),
        notes: work.notes.take(),
        counts,
        applicable,
        sheets: composer.sheets,
        puzzles: draft.puzzles,
    })
}
