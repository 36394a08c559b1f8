//! The trait that a kind of puzzle implements, and the `Play` that makes a book of any such kind.

use super::{
    Order, ShortAnswer,
    cell_set::MAX_CELLS,
    order::{PUZZLES, is_small},
    report,
};
use crate::{
    config::{
        keys::{LabelKeys, Requirement, ShapeKeys, requirements},
        spec::Spec,
    },
    content::{Body, Card, Content, Figure, Node},
    diagnostic::{Diagnostic, Result},
    games::{Draft, Play, Work},
    i18n::{Phrase, say},
};

pub struct Puzzle {
    pub card: Card,
    pub hint: Option<Card>,
    pub answer: Card,
    /// The answer as the teacher's answer key shows it.
    pub short_answer: ShortAnswer,
    /// The puzzle's data for `check --json`.
    pub facts: serde_json::Value,
}

/// The short instructions at the top of a worksheet.
pub struct Rule {
    /// The two paragraphs are set side by side.
    pub paragraphs: [Phrase; 2],
    pub example: Node,
}

/// A game's puzzles on one board.
pub trait PuzzleGame {
    fn cover(&self) -> Figure;

    /// The "How to solve" pages, which teach all that the hardest puzzle of the order needs.
    fn how_to(&self) -> Vec<Node>;

    /// One line over each page of puzzles, unless each has a task of its own.
    fn task(&self) -> Option<Phrase> {
        None
    }

    fn rule(&self) -> Rule;

    /// A line to print over the hints. [`Self::about_answers`] gives one for the answers.
    fn about_hints(&self) -> Option<Phrase> {
        None
    }

    fn about_answers(&self) -> Option<Phrase> {
        None
    }

    /// A card for the dry run, as large as the largest real one. `None` if the real ones are quick to find.
    fn placeholder(&self) -> Option<Card> {
        None
    }

    /// Generates the puzzles, one for each of [`Order::levels`].
    fn puzzles(&self, work: &Work<'_>) -> Result<Vec<Puzzle>>;
}

pub type Prepare = fn(&Spec, Order, Figure) -> Result<Box<dyn PuzzleGame>>;

pub struct PuzzleBook {
    pub order: Order,
    pub prepare: Prepare,
    /// The requirements of keys that this kind of puzzle meets, besides those that every book of puzzles meets.
    pub meets: &'static [Requirement],
    /// The max number of puzzles in a dry run: quick to find, and enough to tell that a remedy works.
    pub max_in_a_dry_run: usize,
}

impl PuzzleBook {
    fn prepared(
        &self,
        spec: &Spec,
        order: &Order,
        mut field: Figure,
    ) -> Result<Box<dyn PuzzleGame>> {
        let cells = field.board.cells().len();
        if cells > MAX_CELLS {
            let message = say!(puzzle_board_too_large, max = MAX_CELLS, cells);
            let keys = [
                ShapeKeys::columns,
                ShapeKeys::rows,
                ShapeKeys::size,
                ShapeKeys::map,
            ];
            return Err(Diagnostic::error(message)
                .about(&keys)
                .hint(say!(smaller_puzzle_board_hint)));
        }
        field.addressing = Some(field.addresses().for_learners().into());
        (self.prepare)(spec, order.clone(), field)
    }
}

impl Play for PuzzleBook {
    fn puzzle_count(&self) -> usize {
        self.order.total()
    }

    fn sample_page(
        &self,
        spec: &Spec,
        field: &dyn Fn() -> Result<Figure>,
    ) -> Result<Option<Content>> {
        /// How many boards of the usual size a page holds.
        const USUAL_PER_PAGE: usize = 4;
        let game = self.prepared(spec, &self.order, field()?)?;
        let Some(card) = game.placeholder() else {
            return Ok(None);
        };
        let mut order = self
            .order
            .shortened(self.order.per_page.unwrap_or(USUAL_PER_PAGE));
        order.variants.truncate(1);
        let runs = order.puzzle_runs(spec, &*game, vec![card; order.count]);
        Ok(Some(Content { runs }))
    }

    fn finish(&self, spec: &Spec, draft: &mut Draft, work: &Work<'_>) -> Result<()> {
        let Body::Boards(boards) = &draft.content.runs[0].body else {
            unreachable!("a draft starts with its fields")
        };
        let field = boards.figures[0].clone();
        // After an error nothing will be printed, so nobody should wait for all the puzzles.
        let max = if work.env.is_dry_run || work.sink.has_errors() {
            self.max_in_a_dry_run
        } else {
            usize::MAX
        };
        let order = self.order.shortened(max);
        // A small board may run out of puzzles, and is quick to search in full.
        let searched = if is_small(&field) {
            &self.order
        } else {
            &order
        };
        let game = self.prepared(spec, searched, field.clone())?;
        let mut puzzles = game.puzzles(work)?;
        puzzles.truncate(order.total());
        draft.puzzles = report::all(&order, &field, &puzzles);
        draft
            .content
            .runs
            .splice(..1, order.runs(spec, &*game, puzzles));
        Ok(())
    }

    fn requirements_met(&self) -> Vec<Requirement> {
        let mut met = vec![
            PUZZLES,
            requirements::CHANCE,
            requirements::PUPILS,
            requirements::VARIANTS,
            requirements::ADDRESSES,
        ];
        met.extend(self.meets);
        met.push(if self.order.is_worksheet {
            super::order::WORKSHEET
        } else {
            requirements::TITLE_PAGE
        });
        met
    }

    fn kit(&self, _: &Spec) -> Option<Vec<(&'static str, &'static str)>> {
        None
    }
}

/// Refuses a board whose columns or rows are not named at its sides.
pub fn check_labels(field: &Figure) -> Result<()> {
    let is_named = |axis: usize| {
        field
            .frame
            .bands
            .iter()
            .any(|band| band.side.axis() == axis)
    };
    if is_named(0) && is_named(1) {
        return Ok(());
    }
    let error = Diagnostic::error(say!(puzzles_need_labels)).about(&[LabelKeys::labels]);
    Err(error.remedy(
        say!(usual_labels_hint),
        &[(LabelKeys::labels, "left, bottom")],
    ))
}
