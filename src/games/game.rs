//! The interface between a game and the composing of a sheet: `Game` registers it, and `Play` has its hooks.

use std::sync::atomic::{AtomicBool, AtomicUsize};

use super::{PuzzleReport, Template};
use crate::{
    config::{
        Value,
        keys::{PageKeys, Requirement, Topic},
        spec::{FieldSpec, Selector, Spec},
    },
    content::{Content, Figure, Icon, Node, Panel, Section, TextKind},
    diagnostic::{Diagnostic, Result, Sink},
    env::Env,
    hex::{Addressing, Board, Cell},
    i18n::{Lang, Phrase, Text},
};
use std::collections::HashMap;

pub struct Game {
    /// The name in `game = "…"`.
    pub name: &'static str,
    pub label: Text,
    pub topics: &'static [&'static Topic],
    pub templates: &'static [Template],
    /// Reads the game's keys, on a sheet that names it.
    pub read: fn(&Spec, &Work<'_>) -> Result<Box<dyn Play>>,
    pub annotation: Option<&'static dyn Annotation>,
    /// The game makes a book of puzzles, and no sheet to play on.
    pub is_puzzle_book: bool,
}

/// A game's key that draws on any board, whichever game the sheet names, such as `moves` or `[[ship]]`.
pub trait Annotation {
    /// The key's name. Its value names cells by their addresses.
    fn key(&self) -> &'static str;

    /// The requirements of other keys that a board meets by having this one.
    fn requirements_met(&self) -> &'static [Requirement];

    /// Adds the annotation's layers to `figure`, and returns any warnings.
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
    /// The nodes of each `text` and `description` that has Markdown in it, by what was typed.
    pub markdown: HashMap<String, Vec<Node>>,
    /// Whether `hide-off-board` is on. `has_hidden` records whether it has hidden anything.
    hides_off_board: bool,
    pub has_hidden: AtomicBool,
    /// How many cells the sheet's selections have visited, which `limits::PAINTED` bounds.
    visited: AtomicUsize,
}

impl<'a> Work<'a> {
    pub fn new(spec: &Spec, env: Env<'a>, sink: &'a Sink) -> Self {
        sink.warn(spec.boards().flat_map(FieldSpec::warnings));
        Self {
            env,
            sink,
            puzzles_before: 0,
            markdown: HashMap::new(),
            hides_off_board: spec.keys::<PageKeys>().hide_off_board.value(),
            has_hidden: AtomicBool::new(false),
            visited: AtomicUsize::new(0),
        }
    }

    /// The paragraphs of a `text` or a `description`. A blank line parts them, as in Markdown.
    pub fn nodes_of(&self, typed: &Value) -> Vec<Node> {
        self.markdown.get(&typed.text).cloned().unwrap_or_else(|| {
            let lines = Vec::from_iter(typed.text.lines().map(str::trim));
            let paragraphs = lines.split(|line| line.is_empty());
            let filled = paragraphs.filter(|lines| !lines.is_empty());
            Vec::from_iter(filled.map(|lines| Node::Text(TextKind::Prose, lines.join(" "))))
        })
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

/// The content while it is being composed. Its first page run has the fields, unless a game replaces that.
#[derive(Default)]
pub struct Draft {
    pub content: Content,
    pub puzzles: Vec<PuzzleReport>,
}

/// A section of a game's rules or of "How to solve".
pub fn section(lang: Lang, heading: Phrase, text: Phrase) -> Section {
    Section::new(heading.of(lang), text.of(lang))
}

/// How a game's pieces are printed.
pub struct PieceSheet {
    pub title: Phrase,
    pub instructions: Phrase,
    /// Each piece has a second face, such as the king on the back of a man.
    pub has_backs: bool,
}

/// A game as one sheet sets it up: the hooks that `compose` calls, each of them optional.
pub trait Play {
    /// What each printed sheet is called, if they differ.
    fn variants(&self) -> Vec<String> {
        Vec::new()
    }

    /// What is written on the name line of each printed sheet.
    fn names(&self) -> Vec<String> {
        Vec::new()
    }

    /// How many puzzles the game will search for.
    fn puzzle_count(&self) -> usize {
        0
    }

    /// The panels beside the fields. They cannot depend on the fields' size, which is chosen later.
    fn panels(&self, _: &Spec) -> Vec<Panel> {
        Vec::new()
    }

    /// A placeholder page like those that [`Self::finish`] will add after a long search, so that a page that
    /// cannot be laid out is refused before the search. The closure makes the first field.
    fn sample_page(&self, _: &Spec, _: &dyn Fn() -> Result<Figure>) -> Result<Option<Content>> {
        Ok(None)
    }

    /// Draws the game's starting position on the first field.
    fn set_up(&self, _: &Spec, _: &mut Figure, _: &Selector<'_>) -> Result<()> {
        Ok(())
    }

    /// The keys and values that remove the pieces of [`Self::set_up`] from the first field. An empty value
    /// removes its key.
    fn without_pieces(&self) -> &'static [(&'static str, &'static str)] {
        &[]
    }

    /// The printed rules for this field. `example` is the cell to use in their examples.
    fn rules(&self, _: &Spec, _field: &Figure, _example: Cell) -> Vec<Section> {
        Vec::new()
    }

    /// How the pieces to cut out are printed. `None` gives plain discs.
    fn piece_sheet(&self) -> Option<PieceSheet> {
        None
    }

    /// The last hook: adds page runs to the draft, or replaces some.
    fn finish(&self, _: &Spec, _: &mut Draft, _: &Work<'_>) -> Result<()> {
        Ok(())
    }

    /// The requirements of keys that the game meets, for the sheet and for its first field.
    fn requirements_met(&self) -> Vec<Requirement> {
        Vec::new()
    }

    /// The keys, besides `rules`, that make the sheet a complete kit. `None` if it is one already.
    fn kit(&self, _: &Spec) -> Option<Vec<(&'static str, &'static str)>> {
        Some(Vec::new())
    }
}
