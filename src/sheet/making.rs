//! The flow from keys to pages: `Spec`, then open counts, then `Book`, then `Layout`.

use std::{io, path::Path};

use super::Sheet;
use crate::{
    Document,
    book::{Counts, Grid},
    compose::{self, Composer},
    diagnostic::Result,
    games::Work,
    input::{keys::Table, spec::Spec},
    layout::{self, Context, Files},
    text::bundled_fallback,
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
        Work {
            load: self.files.load,
            progress: self.progress,
            visited: 0.into(),
        }
    }
}

impl Sheet {
    /// Checks the sheet and lays out its pages. For a sheet with pictures or fonts, see [`Self::layout_with`].
    pub fn layout(&self) -> Result<Document> {
        self.layout_with(|_| {
            Err(io::Error::other(
                "this sheet names a file, so it needs `Sheet::layout_with`",
            ))
        })
    }

    /// Like [`Self::layout`], with `load` giving the bytes of each picture and font: `|path| std::fs::read(path)`.
    pub fn layout_with(&self, load: impl Fn(&Path) -> io::Result<Vec<u8>>) -> Result<Document> {
        self.layout_in(Surroundings::usual(&load))
    }

    pub(crate) fn layout_in(&self, surroundings: Surroundings<'_>) -> Result<Document> {
        let table = self.table()?;
        let mut document =
            make(table.clone(), surroundings).map_err(|error| error.located(&table.given()))?;
        let given = if document.layout.warnings.is_empty() {
            Vec::new()
        } else {
            table.given()
        };
        let own = document
            .layout
            .warnings
            .into_iter()
            .map(|warning| warning.located(&given));
        document.layout.warnings = self.notes.iter().cloned().chain(own).collect();
        Ok(document)
    }

    /// The sheet with all that it takes to play: its rules, and pieces or a second copy. `None` if there is nothing
    /// to add.
    #[cfg(feature = "cli")]
    pub(crate) fn kit(&self, surroundings: Surroundings<'_>) -> Result<Option<Self>> {
        use crate::input::keys::PageKeys;
        let mut spec = Spec::read(self.table()?)?;
        let has_pieces = spec.fields[0].paints.iter().any(|paint| {
            paint
                .look
                .mark
                .is_some_and(|mark| mark.as_piece().is_some())
        });
        let keys = match compose::read_game(&mut spec, &surroundings.work())? {
            Some(play) => play.kit(&spec),
            None => (!spec.sections.is_empty()).then(|| {
                has_pieces
                    .then_some((PageKeys::pieces, "true"))
                    .into_iter()
                    .collect()
            }),
        };
        let with = |keys: Vec<(&str, &str)>| {
            keys.into_iter().try_fold(
                self.clone().set(PageKeys::rules, true)?,
                |sheet, (key, value)| sheet.set(key, value),
            )
        };
        keys.map(with).transpose()
    }
}

fn make(table: Table, surroundings: Surroundings<'_>) -> Result<Document> {
    let (mut spec, work) = (Spec::read(table)?, surroundings.work());
    let play = compose::read_game(&mut spec, &work)?;
    compose::check_cells(
        spec.fields.iter().filter(|field| !field.grid.is_open()),
        Counts::UNUSED,
    )?;
    let (composer, context) = (
        Composer::new(&spec, play, &work),
        Context::new(&spec.setup, &spec.wording.heading, surroundings.files)?,
    );
    let grids: Vec<&Grid> = spec
        .fields
        .iter()
        .map(|field| &*field.grid)
        .filter(|_| !composer.is_tiles_only())
        .collect();
    let solved = layout::solve_counts(
        &context,
        &spec.wording.heading,
        &composer.draft_aside()?,
        &grids,
    )?;
    let counts = solved
        .as_ref()
        .map_or(Counts::UNUSED, |solved| solved.counts);
    let draft = composer.book(counts)?;
    let warnings = spec.table.warnings()?;
    let mut layout = layout::lay_out(context, &draft.book, solved.as_ref())?;
    layout.warnings.splice(..0, warnings);
    Ok(Document {
        layout,
        counts,
        puzzles: draft.puzzles,
        spec,
    })
}
