//! What is declared about one key of the sheet format.

use crate::diagnostic::Lang;

/// An English and a Russian wording.
pub type Words = [&'static str; 2];

/// The table that a key stands in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// The top level.
    Sheet,
    /// The top level, a field or a diagram.
    Board,
    Field,
    Cells,
    Section,
    Diagram,
}

impl Scope {
    /// Whether a table of this scope takes keys of `other`.
    pub fn takes(self, other: Self) -> bool {
        self == other || (other == Self::Board && matches!(self, Self::Sheet | Self::Field | Self::Diagram))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Switch,
    /// A whole number, from and to.
    Count(u64, u64),
    /// A whole number of cells, or `auto`.
    Cells,
    /// Millimetres, from and to.
    Length(f64, f64),
    Number(f64, f64),
    /// Each value, and its Russian name.
    Choice(&'static [Words]),
    /// At most so many characters, on one line.
    Line(usize),
    /// At most so many characters, on any number of lines.
    Lines(usize),
    /// A TOML list, or one string with commas.
    List,
    Color,
    File,
    Paper,
    Tables(Scope),
}

#[derive(Clone, Copy, Debug)]
pub struct Key {
    pub name: &'static str,
    pub kind: Kind,
    pub label: Words,
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub help: &'static str,
    /// A value as it would be typed after a flag. For a switch, the one that is not its default.
    pub example: &'static str,
    /// What must hold for the key to have an effect.
    pub needs: Option<Words>,
    /// Shown in `-h`.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub is_main: bool,
    /// Shown in the sheet maker's short form.
    pub is_first: bool,
}

/// Keys that belong under one heading.
#[derive(Debug)]
pub struct Topic {
    pub title: Words,
    pub scope: Scope,
    pub keys: &'static [Key],
}

impl Key {
    pub const fn new(name: &'static str, kind: Kind, example: &'static str, label: Words, help: &'static str) -> Self {
        Self { name, kind, label, help, example, needs: None, is_main: false, is_first: false }
    }

    pub const fn main(self) -> Self {
        Self { is_main: true, ..self }
    }

    pub const fn first(self) -> Self {
        Self { is_main: true, is_first: true, ..self }
    }

    pub const fn needs(self, needs: Words) -> Self {
        Self { needs: Some(needs), ..self }
    }

    /// Whether one value, typed after a flag or into a form, can set it.
    pub fn is_simple(&self) -> bool {
        !matches!(self.kind, Kind::Tables(_)) && !matches!(self.name, "format" | "template")
    }
}

pub fn words(words: Words, lang: Lang) -> &'static str {
    lang.pick(words[0], words[1])
}
