//! Where a value came from.

use std::{ops::Range, sync::Arc};

use super::Diagnostic;
use crate::i18n::Phrase;

/// A text that was read: a file, a template, or one flag.
#[derive(Debug)]
pub struct Source {
    /// `None` for a flag.
    pub name: Option<String>,
    pub text: String,
}

/// Where a value was typed.
#[derive(Clone, Debug)]
pub struct Location {
    pub source: Arc<Source>,
    pub span: Range<usize>,
}

/// Who gave a value. A later rank overrides an earlier one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    Template,
    /// The keys that were generated from an imported map.
    Import,
    File,
    /// A catalogue's entry for the sheet.
    Catalogue,
    Flag,
}

/// A key, who gave it, and where its value was typed.
#[derive(Clone, Debug)]
pub struct Origin {
    pub key: &'static str,
    pub place: Location,
    pub rank: Rank,
}

impl Origin {
    pub fn error(&self, message: Phrase) -> Diagnostic {
        Diagnostic::error(message)
            .at(&self.place)
            .about(&[self.key])
    }
}
