//! From a sheet to a document: the pages of the sheet or of its parts, numbered, bound and finished.

use std::{io, path::Path};

use super::{
    Sheet,
    includes::Includes,
    one_sheet::{Fault, Run, Step, make_sheet},
    parts, problems,
    resolve::resolve,
};
use crate::{
    Document,
    diagnostic::{Diagnostic, Result},
    games::Work,
    impose,
    input::{
        keys::{PageKeys, Table},
        spec::{FieldSpec, Spec, binding},
    },
    layout::{Context, Files},
    text::bundled_fallback,
    wording::say,
};

/// What the making of a sheet asks of its caller.
#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    pub files: Files<'a>,
    /// Told how many of how many puzzles are found.
    pub progress: &'a dyn Fn(usize, usize),
    /// The pages are for a site, where pupils' names are private.
    pub is_public: bool,
}

impl<'a> Surroundings<'a> {
    pub fn usual(load: &'a dyn Fn(&Path) -> io::Result<Vec<u8>>) -> Self {
        Self {
            files: Files {
                load,
                fallback: &bundled_fallback,
            },
            progress: &|_, _| (),
            is_public: false,
        }
    }

    fn work(self) -> Work<'a> {
        Work::new(self.files.load, self.progress)
    }

    /// With the keys of `spec` that hold for all its boards, and their first warnings.
    pub(super) fn work_on(self, spec: &Spec) -> Work<'a> {
        let keys: &PageKeys = spec.keys();
        let mut work = self.work();
        work.hides_off_board = keys.hide_off_board.value();
        work.view = keys.view.value();
        work.warn(spec.boards().flat_map(FieldSpec::warnings));
        work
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
        warnings.splice(..0, self.map.iter().flat_map(|map| map.warnings.clone()));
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
        let spec = resolve(self.table()?, surroundings)?;
        let has_pieces = spec.fields[0]
            .paints
            .iter()
            .any(|paint| paint.look.is_piece());
        let keys = match crate::compose::Composer::new(&spec, &surroundings.work())?.play {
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

fn make(table: Table, surroundings: Surroundings<'_>, run: &mut Run) -> Result<Document> {
    let has_parts = table.has_parts();
    let mut spec = resolve(table, surroundings)?;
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
            .extend(binding::warnings(&spec.settings, &spec.setup)?);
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
            redacted: includes.redacted,
            spec,
        });
    }
}

/// Parts share their fonts and pictures, and each would tell of the same fault in one.
fn without_repeats(warnings: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let mut kept: Vec<Diagnostic> = Vec::new();
    for warning in warnings {
        if !kept.iter().any(|known| warning.repeats(known)) {
            kept.push(warning);
        }
    }
    kept
}
