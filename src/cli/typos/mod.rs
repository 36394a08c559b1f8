//! Advice on the usual slips in typing a command.

pub mod flags;
pub mod stray_words;

use std::path::Path;

use super::make::Input;
use crate::{Diagnostic, i18n::say};

/// Why `word` is no command, if it is a flag or a sheet.
pub fn refused_command(word: &str) -> Option<Diagnostic> {
    if Input::of(Path::new(word)).missing_name().is_some() {
        return flags::wrong_dashes(word);
    }
    let error = Diagnostic::error(say!(unknown_command, name = word));
    Some(error.hint(say!(try_hint, near = format!("hexsheet make {word}"))))
}
