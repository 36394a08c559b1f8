//! Advice on the usual typos in a command line.

pub mod flags;
pub mod stray_words;

use std::path::Path;

use super::make::Input;
use crate::{Diagnostic, i18n::say};

/// A better error for the unknown command `word`, if it is really a flag or a sheet.
pub fn refused_command(word: &str) -> Option<Diagnostic> {
    if Input::of(Path::new(word)).missing_name().is_some() {
        return flags::wrong_dashes(word);
    }
    let error = Diagnostic::error(say!(unknown_command, name = word));
    Some(error.hint(say!(try_hint, near = format!("hexsheet make {word}"))))
}
