//! The one place where warnings and notes are gathered while a document is made.

use std::cell::RefCell;

use super::Diagnostic;
use crate::i18n::Phrase;

/// The steps of the pipeline share one sink by reference, and can only add to it.
#[derive(Default)]
pub struct Sink {
    warnings: RefCell<Vec<Diagnostic>>,
    /// Errors after which the work goes on for a while, so that one run lists them all.
    errors: RefCell<Vec<Diagnostic>>,
    notes: RefCell<Vec<Phrase>>,
}

/// A run stops once it has found so many errors.
const MAX_ERRORS: usize = 30;

impl Sink {
    /// Keeps `error` until [`Self::check`]. The work may go on, unless there are too many.
    pub fn delay(&self, error: Diagnostic) -> super::Result<()> {
        let mut errors = self.errors.borrow_mut();
        if errors.len() + 1 >= MAX_ERRORS {
            return Err(error);
        }
        if !errors.iter().any(|known| error.repeats(known)) {
            errors.push(error);
        }
        Ok(())
    }

    /// Gives `result` if no error was delayed. Otherwise it gives one error that lists them all.
    pub fn check<T>(&self, result: super::Result<T>) -> super::Result<T> {
        let mut errors = self.errors.take();
        if errors.is_empty() {
            return result;
        }
        errors.extend(result.err());
        let mut first = errors.remove(0);
        first.0.others.extend(errors);
        Err(first)
    }

    pub fn warn(&self, warnings: impl IntoIterator<Item = Diagnostic>) {
        let warnings = Vec::from_iter(warnings.into_iter().map(Diagnostic::into_warning));
        self.warnings.borrow_mut().extend(warnings);
    }

    /// Records something that is no fault but is worth a look, such as how many names were read.
    pub fn note(&self, note: Phrase) {
        self.notes.borrow_mut().push(note);
    }

    /// Does `work`, and passes its error and its warnings through `locate`. A step may know only
    /// which key is at fault, and leave it to its caller to find the line.
    pub fn locating<T>(
        &self,
        locate: impl Fn(Diagnostic) -> Diagnostic,
        work: impl FnOnce() -> super::Result<T>,
    ) -> super::Result<T> {
        let before = self.warnings.borrow().len();
        let result = work();
        let added = self.warnings.borrow_mut().split_off(before);
        self.warn(added.into_iter().map(&locate));
        result.map_err(locate)
    }

    /// The warnings, without repeats, and the notes. The parts of a document share fonts and pictures, and
    /// each part would report the same fault in one of them.
    pub fn finish(self) -> (Vec<Diagnostic>, Vec<Phrase>) {
        let mut kept: Vec<Diagnostic> = Vec::new();
        for warning in self.warnings.into_inner() {
            if !kept.iter().any(|known| warning.repeats(known)) {
                kept.push(warning);
            }
        }
        (kept, self.notes.into_inner())
    }
}
