//! The one place where warnings and notes are gathered while a document is made.

use std::cell::RefCell;

use super::Diagnostic;
use crate::i18n::Phrase;

/// Steps share it by reference, and can only add to it.
#[derive(Default)]
pub struct Sink {
    warnings: RefCell<Vec<Diagnostic>>,
    notes: RefCell<Vec<Phrase>>,
}

impl Sink {
    pub fn warn(&self, warnings: impl IntoIterator<Item = Diagnostic>) {
        let warnings = Vec::from_iter(warnings.into_iter().map(Diagnostic::into_warning));
        self.warnings.borrow_mut().extend(warnings);
    }

    /// Tells of something that went well, and is worth a look all the same.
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

    /// The warnings and the notes. Parts share their fonts and pictures, and each would tell of the
    /// same fault in one, so a warning is given only once.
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
