//! The built-in sheets.

use super::tree::{self, Entry, Rank};
use crate::diagnostic::{Diagnostic, Result, excerpt, nearest, say};

/// A built-in sheet: an ordinary sheet file that is compiled in.
#[derive(Clone, Copy, Debug)]
pub struct Template {
    name: &'static str,
    text: &'static str,
    starter: &'static str,
}

macro_rules! template {
    ($name:literal, $starter:literal) => {
        Template {
            name: $name,
            text: include_str!(concat!("../../templates/", $name, ".toml")),
            starter: include_str!(concat!("../../templates/starters/", $starter, ".toml")),
        }
    };
}

static TEMPLATES: [Template; 4] = [
    template!("sea-battle", "sea-battle"),
    template!("checkers-1", "checkers"),
    template!("checkers-2", "checkers"),
    template!("grid", "grid"),
];

impl Template {
    /// The sheets of the book.
    #[cfg(feature = "cli")]
    pub(crate) const BOOK: [&str; 3] = ["sea-battle", "checkers-1", "checkers-2"];

    /// Every built-in sheet.
    pub fn all() -> &'static [Self] {
        &TEMPLATES
    }

    /// The name that `template = "…"` and the command line know it by.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// One line on what it is, in English.
    pub fn summary(&self) -> &'static str {
        self.text.lines().next().unwrap_or_default().trim_start_matches("# ")
    }

    /// A short, commented sheet file that gives this sheet until it is edited.
    pub fn starter(&self) -> String {
        format!("# {}\nformat = 1\ntemplate = \"{}\"\n\n{}", self.summary(), self.name, self.starter)
    }

    pub(crate) fn find(name: &str) -> Result<&'static Self> {
        let wanted = tree::canonical(name);
        TEMPLATES.iter().find(|template| template.name == wanted).ok_or_else(|| {
            let (name, names) = (excerpt(name), TEMPLATES.map(|template| template.name));
            let all = names.join(", ");
            Diagnostic::error(say!("unknown template `{name}`", "неизвестный шаблон «{name}»"))
                .hint(nearest(&wanted, names))
                .hint(say!("the templates are {all}", "есть шаблоны: {all}"))
        })
    }

    pub(crate) fn entries(&self) -> Result<Vec<Entry>> {
        tree::parse(&format!("templates/{}.toml", self.name), self.text, Rank::Template)
    }
}
