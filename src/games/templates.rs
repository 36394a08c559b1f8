//! The built-in sheets.

use crate::{
    config::tree::{self, Entry},
    diagnostic::{Rank, Result},
    i18n::{Lang, Text},
};

/// A built-in sheet: an ordinary sheet file that is compiled in.
#[derive(Clone, Copy, Debug)]
pub struct Template {
    pub(crate) name: &'static str,
    pub(crate) summary: Text,
    pub(crate) text: &'static str,
    pub(crate) starter: &'static str,
}

/// The template in `templates/$name.toml`. Its starter, the commented keys that `hexsheet new` writes, is in
/// `templates/starters/$starter.toml`.
macro_rules! template {
    ($name:literal, $starter:literal, $summary:expr) => {
        $crate::games::Template {
            name: $name,
            summary: $summary,
            text: include_str!(concat!(
                env!("CARGO_MANIFEST_DIR"),
                "/templates/",
                $name,
                ".toml"
            )),
            starter: include_str!(concat!(
                env!("CARGO_MANIFEST_DIR"),
                "/templates/starters/",
                $starter,
                ".toml"
            )),
        }
    };
}
pub(crate) use template;

impl Template {
    /// The name that `template = "…"` and the command line know it by.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// A one-line description of the template, in English.
    pub fn summary(&self) -> &'static str {
        self.summary_in(Lang::En)
    }

    /// A one-line description of the template, in `lang`.
    pub fn summary_in(&self, lang: Lang) -> &'static str {
        self.summary.get(lang)
    }

    /// A short, commented sheet file that gives this sheet until it is edited.
    pub fn starter(&self) -> String {
        format!(
            "# {}\nformat = 1\ntemplate = \"{}\"\n\n{}",
            self.summary(),
            self.name,
            self.starter
        )
    }

    pub(crate) fn entries(&self) -> Result<Vec<Entry>> {
        tree::parse(
            &format!("templates/{}.toml", self.name),
            self.text,
            Rank::Template,
        )
    }
}
