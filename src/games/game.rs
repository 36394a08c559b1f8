//! What a game gives, and what it is given.

use std::{io, path::Path, sync::atomic::AtomicUsize};

use super::{Template, puzzle_book::PuzzleReport};
use crate::{
    book::{Book, Figure, Icon, Panel, Section},
    diagnostic::Result,
    input::{
        keys::Topic,
        spec::{FieldSpec, Selector, Spec},
    },
    wording::Text,
};

pub struct Game {
    /// What `game = "…"` knows it by.
    pub name: &'static str,
    pub label: Text,
    pub topics: &'static [&'static Topic],
    pub templates: &'static [Template],
    /// Reads the game's keys, on a sheet that names it.
    pub read: fn(&Spec, &Work<'_>) -> Result<Box<dyn Play>>,
    /// Draws what its keys ask for on any board, whichever game the sheet names.
    pub annotate: fn(&FieldSpec, &mut Figure, &Selector<'_>) -> Result<()>,
    /// What the legend says of that.
    pub legend: fn(&FieldSpec) -> Result<Legend>,
}

type Legend = Vec<(Icon, String)>;

/// What the making of one book shares.
pub struct Work<'a> {
    pub load: &'a dyn Fn(&Path) -> io::Result<Vec<u8>>,
    /// Told how many of how many steps of a long search are done.
    pub progress: &'a dyn Fn(usize, usize),
    /// See [`Selector::new`].
    pub visited: AtomicUsize,
}

/// A book on its way. Its first part is the sheet with the fields, until a game says otherwise.
pub struct Draft {
    pub book: Book,
    pub puzzles: Vec<PuzzleReport>,
}

/// A game as one sheet sets it up. Each step is optional, and they are called in this order.
pub trait Play {
    /// What each printed sheet is called, if they differ.
    fn variants(&self) -> Vec<String> {
        Vec::new()
    }

    /// What stands beside the fields, whatever their size.
    fn panels(&self, _: &Spec) -> Vec<Panel> {
        Vec::new()
    }

    /// Puts the game on the first field.
    fn set_up(&self, _: &Spec, _: &mut Figure, _: &Selector<'_>) -> Result<()> {
        Ok(())
    }

    /// The rules for this field. `example` is a cell to explain things by.
    fn rules(&self, _: &Spec, _field: &Figure, _example: crate::hex::Cell) -> Vec<Section> {
        Vec::new()
    }

    /// Adds to the book, or replaces its parts.
    fn finish(&self, _: &Spec, _: &mut Draft, _: &Work<'_>) -> Result<()> {
        Ok(())
    }

    /// The keys that make the sheet a whole kit, besides `rules`. `None` if it is whole already.
    fn kit(&self, _: &Spec) -> Option<Vec<(&'static str, &'static str)>> {
        Some(Vec::new())
    }

    /// Whether a piece is turned over to become a king.
    fn has_kings(&self) -> bool {
        false
    }
}

impl Game {
    /// For a game that draws nothing on other boards.
    pub const NO_ANNOTATION: fn(&FieldSpec, &mut Figure, &Selector<'_>) -> Result<()> =
        |_, _, _| Ok(());
    pub const NO_LEGEND: fn(&FieldSpec) -> Result<Legend> = |_| Ok(Vec::new());
}
