//! What a game gives, and what it is given.

use std::sync::atomic::{AtomicBool, AtomicUsize};

use super::{PuzzleReport, Template};
use crate::{
    config::{
        keys::{PageKeys, Requirement, Topic},
        spec::{FieldSpec, Selector, Spec},
    },
    content::{Content, Figure, Icon, Panel, Section},
    diagnostic::{Diagnostic, Result, Sink},
    env::Env,
    hex::{Addressing, Board, Cell},
    i18n::{Phrase, Text},
};

pub struct Game {
    /// What `game = "…"` knows it by.
    pub name: &'static str,
    pub label: Text,
    pub topics: &'static [&'static Topic],
    pub templates: &'static [Template],
    /// Reads the game's keys, on a sheet that names it.
    pub read: fn(&Spec, &Work<'_>) -> Result<Box<dyn Play>>,
    pub annotation: Option<&'static dyn Annotation>,
    /// It makes a book of puzzles, and no sheet to play on.
    pub is_puzzle_book: bool,
}

/// What a game's key draws on any board, whichever game the sheet names.
pub trait Annotation {
    /// The key, which names cells by their addresses.
    fn key(&self) -> &'static str;

    /// What it makes true of a board that has it.
    fn requirements_met(&self) -> &'static [Requirement];

    /// Gives warnings.
    fn draw(
        &self,
        field: &FieldSpec,
        figure: &mut Figure,
        selector: &Selector<'_>,
    ) -> Result<Vec<Diagnostic>>;

    fn legend(&self, _: &FieldSpec) -> Result<Vec<(Icon, String)>> {
        Ok(Vec::new())
    }
}

/// What the steps that compose one sheet share.
pub struct Work<'a> {
    pub env: Env<'a>,
    pub sink: &'a Sink,
    /// How many puzzles the earlier parts of the document have, after which these are numbered.
    pub puzzles_before: usize,
    /// For `hide-off-board`: whether it is on, and whether it has hidden anything.
    hides_off_board: bool,
    pub has_hidden: AtomicBool,
    /// See [`Selector::new`].
    visited: AtomicUsize,
}

impl<'a> Work<'a> {
    pub fn new(spec: &Spec, env: Env<'a>, sink: &'a Sink) -> Self {
        sink.warn(spec.boards().flat_map(FieldSpec::warnings));
        Self {
            env,
            sink,
            puzzles_before: 0,
            hides_off_board: spec.keys::<PageKeys>().hide_off_board.value(),
            has_hidden: AtomicBool::new(false),
            visited: AtomicUsize::new(0),
        }
    }

    pub fn selector<'s>(&'s self, board: &'s Board, addressing: &'s Addressing) -> Selector<'s> {
        let selector = Selector::new(board, addressing, &self.visited);
        if self.hides_off_board {
            selector.past_the_edge(&self.has_hidden)
        } else {
            selector
        }
    }
}

/// A book on its way. Its first part is the sheet with the fields, until a game says otherwise.
#[derive(Default)]
pub struct Draft {
    pub content: Content,
    pub puzzles: Vec<PuzzleReport>,
}

/// How a game's pieces are printed.
pub struct PieceSheet {
    pub title: Phrase,
    pub instructions: Phrase,
    /// Each piece has a second face, to be turned up.
    pub has_backs: bool,
}

/// A game as one sheet sets it up. Each step is optional, and they are called in this order.
pub trait Play {
    /// What each printed sheet is called, if they differ.
    fn variants(&self) -> Vec<String> {
        Vec::new()
    }

    /// What is written on the name line of each printed sheet.
    fn names(&self) -> Vec<String> {
        Vec::new()
    }

    /// How many puzzles it will search for.
    fn puzzle_count(&self) -> usize {
        0
    }

    /// What stands beside the fields, whatever their size.
    fn panels(&self, _: &Spec) -> Vec<Panel> {
        Vec::new()
    }

    /// A page like those that [`Self::finish`] will add after a long search, so that one that cannot
    /// be laid out is refused first. It is given a way to make the first field.
    fn dry_run(&self, _: &Spec, _: &dyn Fn() -> Result<Figure>) -> Result<Option<Content>> {
        Ok(None)
    }

    /// Puts the game on the first field.
    fn set_up(&self, _: &Spec, _: &mut Figure, _: &Selector<'_>) -> Result<()> {
        Ok(())
    }

    /// The keys that leave the first field without the pieces of [`Self::set_up`]. An empty value
    /// takes its key out.
    fn without_pieces(&self) -> &'static [(&'static str, &'static str)] {
        &[]
    }

    /// The rules for this field. `example` is a cell to explain things by.
    fn rules(&self, _: &Spec, _field: &Figure, _example: Cell) -> Vec<Section> {
        Vec::new()
    }

    /// `None` for plain discs.
    fn piece_sheet(&self) -> Option<PieceSheet> {
        None
    }

    /// Adds to the book, or replaces its parts.
    fn finish(&self, _: &Spec, _: &mut Draft, _: &Work<'_>) -> Result<()> {
        Ok(())
    }

    /// What the game makes true of the sheet and of its first field, for keys that need that.
    fn requirements_met(&self) -> Vec<Requirement> {
        Vec::new()
    }

    /// The keys that make the sheet a whole kit, besides `rules`. `None` if it is whole already.
    fn kit(&self, _: &Spec) -> Option<Vec<(&'static str, &'static str)>> {
        Some(Vec::new())
    }
}
