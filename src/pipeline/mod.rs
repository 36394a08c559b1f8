//! From a sheet to a document: the pages of its parts, numbered, bound and finished.

#[cfg(feature = "cli")]
pub mod bundle;
mod downloads;
mod includes;
mod one_sheet;
mod parts;
mod problems;
mod readers;
mod remedies;
mod resolve;
mod shared;
#[cfg(test)]
mod tests;

pub(crate) use one_sheet::open_counts;

use std::{cell::LazyCell, io, path::Path, sync::Arc};

use self::{includes::Includes, one_sheet::Step, parts::Output, remedies::Fault, resolve::resolve};
use crate::{
    Document,
    api::Sheet,
    config::{
        keys::Table,
        spec::{Spec, binding},
    },
    diagnostic::{Diagnostic, Result, Sink},
    env::Env,
    i18n::say,
    import::markdown::{AnchorPages, add_unplaced_files},
    impose,
    layout::Context,
    page::Page,
};

/// A link such as "the rules (p. 12)" needs a page number, so a document with one is laid out again until the
/// numbers no longer change. This is the most repeats.
const MAX_LAYOUTS: usize = 6;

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
        self.layout_in(Env::new(&load))
    }

    pub(crate) fn layout_in(&self, env: Env<'_>) -> Result<Document> {
        let table = self.table()?;
        let mut step = Step::Keys;
        let mut document = make(&table, env, &mut step)
            .map_err(|error| self.with_tried_remedies(Fault { error, step }, env))?;
        let of_map = self.map.iter().flat_map(|map| map.warnings.clone());
        document.warnings.splice(..0, of_map);
        Ok(document)
    }

    /// What would stop the sheet from being made, if anything. A dry run finds that out quickly.
    fn fault(&self, env: Env<'_>) -> Option<Fault> {
        let dry_run = Env {
            progress: &|_, _| (),
            is_dry_run: true,
            ..env
        };
        let mut step = Step::Keys;
        let made = self.table().and_then(|it| make(&it, dry_run, &mut step));
        made.err().map(|error| Fault { error, step })
    }

    /// The sheet with all that it takes to play: its rules, and pieces or a second copy. `None` if
    /// there is nothing to add.
    #[cfg(feature = "cli")]
    pub(crate) fn kit(&self, env: Env<'_>) -> Result<Option<Self>> {
        use crate::{compose::Composer, config::keys::PageKeys, games::Work};

        let spec = resolve(self.table()?, env)?;
        let ignored = Sink::default();
        let has_pieces = spec.fields[0]
            .paints
            .iter()
            .any(|paint| paint.look.is_piece());
        let keys = match Composer::new(&spec, &Work::new(&spec, env, &ignored))?.play {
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

fn make(table: &Table, env: Env<'_>, step: &mut Step) -> Result<Document> {
    let given = LazyCell::new(|| table.given());
    let locate = |fault: Diagnostic| fault.located(&given);
    let resolved = || resolve(table.clone(), env).map_err(locate);
    let mut spec = Arc::new(resolved()?);
    let mut anchors: Option<AnchorPages> = None;
    let mut layouts = 0;
    loop {
        let sink = Sink::default();
        let mut includes = Includes::new(env, &sink, anchors.as_ref());
        let attempt = || pages(&spec, &mut includes, step);
        let made = match sink.locating(locate, attempt) {
            Ok(Attempt::Done(made)) => made,
            Ok(Attempt::HasOtherPages(found)) => {
                layouts += 1;
                // As when printing "p. 10" for "p. 9" moves that heading back to page 9.
                if layouts > MAX_LAYOUTS {
                    return Err(Diagnostic::error(say!(restless_page_numbers)));
                }
                anchors = Some(found);
                continue;
            }
            Ok(Attempt::NeedsInsideMargin(margin)) => {
                spec = Arc::new(resolved()?.with_inside_margin(margin));
                continue;
            }
            Err(error) => return Err(sink.with_all_faults(error)),
        };
        let (named_files, redacted) = (includes.named_files, includes.redacted);
        let (warnings, notes) = sink.finish();
        return Ok(Document {
            pages: made.pages,
            fields: made.fields,
            smallest_label: made.smallest_label,
            counts: made.counts,
            key_usage: made.key_usage,
            sheets: made.sheets,
            puzzles: made.puzzles,
            warnings,
            notes,
            named_files,
            redacted,
            spec,
        });
    }
}

enum Attempt {
    Done(Box<Output>),
    /// A thicker book needs a wider margin at its spine, which may make it thicker still.
    NeedsInsideMargin(f64),
    /// The anchors are on these pages, and the links to them were printed with other numbers.
    HasOtherPages(AnchorPages),
}

/// The pages of `spec`, numbered, bound and finished.
fn pages(spec: &Arc<Spec>, includes: &mut Includes<'_>, step: &mut Step) -> Result<Attempt> {
    let (heading, sink) = (&spec.wording.heading, includes.sink);
    let context = Context::new(parts::page_setup(spec), heading, includes.env)?;
    let mut made = parts::make(spec, &context, includes, step)?;
    let context = context.with_setup(made.setup.clone(), heading)?;
    let pages = impose::in_sequence(&context.setup, made.pages);
    if let Some(press) = spec.setup.press
        && let needed = press.rules().min_inside_margin(pages.len())
        && Some(needed) > spec.setup.paper.inside_margin
    {
        return Ok(Attempt::NeedsInsideMargin(needed));
    }
    if includes.has_page_numbers {
        // Where two anchors have one name, the first counts.
        let of_page =
            |page: &Page| Vec::from_iter(page.anchors.iter().map(|it| (it.clone(), page.number)));
        let mut found = AnchorPages::from_iter(pages.iter().rev().flat_map(of_page));
        if sink.has_errors() {
            add_unplaced_files(&mut found, &includes.linkable);
        }
        // A run that fails needs no exact numbers, but one more layout to tell its dead links.
        let is_enough = |known: &AnchorPages| *known == found || sink.has_errors();
        if !includes.pages.is_some_and(is_enough) {
            return Ok(Attempt::HasOtherPages(found));
        }
    }
    sink.check()?;
    let mut problems = context.unused();
    made.pages = impose::finish(&context, pages, &mut problems)?;
    sink.warn(binding::warnings(&spec.settings, &spec.setup)?);
    problems::report(problems, &spec.table, sink);
    sink.check()?;
    Ok(Attempt::Done(made.into()))
}
