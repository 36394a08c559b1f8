//! The one place where errors, warnings and notes are gathered while a document is made.

use std::cell::RefCell;

use super::Diagnostic;
use crate::i18n::{Phrase, say};

/// The steps of the pipeline share one sink by reference, and can only add to it.
#[derive(Default)]
pub struct Sink {
    /// The warnings, and the errors after which the work goes on, so that one run lists them all.
    faults: RefCell<Vec<Diagnostic>>,
    notes: RefCell<Vec<Phrase>>,
}

impl Sink {
    /// More errors with one code would bury the others.
    pub const MAX_ALIKE: usize = 30;

    /// Keeps `error` until [`Self::check`], while the work goes on to find others. Errors that quote the same
    /// words count as one, like those of a missing character in a heading and in the contents.
    pub fn delay(&self, error: Diagnostic) {
        let mut faults = self.faults.borrow_mut();
        let quotes_the_same =
            |it: &Diagnostic| it.code() == error.code() && it.quoted() == error.quoted();
        if error.quoted().is_none() || !faults.iter().any(quotes_the_same) {
            faults.push(error);
        }
    }

    pub fn has_errors(&self) -> bool {
        self.faults.borrow().iter().any(Diagnostic::is_error)
    }

    /// Fails with the first of the delayed errors in the order of their files and lines, if there is any.
    pub fn check(&self) -> super::Result<()> {
        let mut faults = self.faults.borrow_mut();
        let errors = (0..faults.len()).filter(|&at| faults[at].is_error());
        match errors.min_by_key(|&at| faults[at].position()) {
            Some(at) => Err(faults.remove(at)),
            None => Ok(()),
        }
    }

    /// The `error` that ended a run, followed by the run's other errors and then its warnings.
    pub fn with_all_faults(self, mut error: Diagnostic) -> Diagnostic {
        let mut faults = self.faults.into_inner();
        faults.sort_by(|a, b| (!a.is_error(), a.position()).cmp(&(!b.is_error(), b.position())));
        // An error of another document, such as a download's, may bring others of its own.
        let mut told = std::mem::take(&mut error.0.others);
        told.insert(0, error);
        let mut has_more = false;
        for fault in faults {
            let alike = told.iter().filter(|it| it.code() == fault.code());
            if alike.clone().any(|known| fault.repeats(known)) {
                continue;
            }
            match alike.count() < Self::MAX_ALIKE {
                true => told.push(fault),
                false => has_more = true,
            }
        }
        let more = || Diagnostic::warning(say!(more_like_these, count = Self::MAX_ALIKE));
        told.extend(has_more.then(more));
        let mut error = told.remove(0);
        error.0.others = told;
        error
    }

    pub fn warn(&self, warnings: impl IntoIterator<Item = Diagnostic>) {
        let warnings = Vec::from_iter(warnings.into_iter().map(Diagnostic::into_warning));
        self.faults.borrow_mut().extend(warnings);
    }

    /// Records something that is no fault but is worth a look, such as how many names were read.
    pub fn note(&self, note: Phrase) {
        self.notes.borrow_mut().push(note);
    }

    /// Does `work`, and passes its errors and its warnings through `locate`. A step may know only
    /// which key is at fault, and leave it to its caller to find the line.
    pub fn locating<T>(
        &self,
        locate: impl Fn(Diagnostic) -> Diagnostic,
        work: impl FnOnce() -> super::Result<T>,
    ) -> super::Result<T> {
        let before = self.faults.borrow().len();
        let result = work();
        let added = self.faults.borrow_mut().split_off(before);
        self.faults
            .borrow_mut()
            .extend(added.into_iter().map(&locate));
        result.map_err(locate)
    }

    /// The warnings, without repeats, and the notes. The parts of a document share fonts and pictures, and
    /// each part would report the same fault in one of them.
    pub fn finish(self) -> (Vec<Diagnostic>, Vec<Phrase>) {
        let mut kept: Vec<Diagnostic> = Vec::new();
        for warning in self.faults.into_inner() {
            if !kept.iter().any(|known| warning.repeats(known)) {
                kept.push(warning);
            }
        }
        (kept, self.notes.into_inner())
    }
}
