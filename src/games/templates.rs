//! The built-in sheets.

use std::sync::LazyLock;

use super::list::GAMES;
use crate::{
    diagnostic::{Diagnostic, Rank, Result, excerpt, nearest},
    input::tree::{self, Entry},
    wording::{Lang, Text, say, text},
};

/// A built-in sheet: an ordinary sheet file that is compiled in.
#[derive(Clone, Copy, Debug)]
pub struct Template {
    pub(super) name: &'static str,
    pub(super) summary: Text,
    pub(super) text: &'static str,
    pub(super) starter: &'static str,
}

/// The template in `templates/$name.toml`, whose commented keys for `hexsheet new` are in
/// `templates/starters`.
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
pub(super) use template;

impl Template {
    /// Every built-in sheet.
    pub fn all() -> &'static [Self] {
        static ALL: LazyLock<Vec<Template>> = LazyLock::new(|| {
            let of_games = GAMES.iter().flat_map(|game| game.templates).copied();
            let grid = template!("grid", "grid", text!(grid_summary));
            of_games.chain([grid]).collect()
        });
        &ALL
    }

    /// The name that `template = "…"` and the command line know it by.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// One line on what it is, in English.
    pub fn summary(&self) -> &'static str {
        self.summary_in(Lang::En)
    }

    /// One line on what it is.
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

    pub(crate) fn find(name: &str) -> Result<&'static Self> {
        let wanted = tree::canonical(name);
        Self::all()
            .iter()
            .find(|template| template.name == wanted)
            .ok_or_else(|| {
                let names: Vec<&str> = Self::all().iter().map(Self::name).collect();
                let error = Diagnostic::error(say!(unknown_template, name = excerpt(name)));
                error
                    .hint(nearest(&wanted, names.clone()))
                    .hint(say!(templates_hint, all = names.join(", ")))
            })
    }

    pub(crate) fn entries(&self) -> Result<Vec<Entry>> {
        tree::parse(
            &format!("templates/{}.toml", self.name),
            self.text,
            Rank::Template,
        )
    }
}
