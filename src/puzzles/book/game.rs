//! What a game gives to a book of its puzzles, and the one way in which every such book is made.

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
    /// For the teacher's key.
    pub short_answer: ShortAnswer,
    /// For `check --json`.
    pub facts: serde_json::Value,
}

/// All that a worksheet says of its puzzles.
pub struct Rule {
    /// They stand side by side.
    pub paragraphs: [Phrase; 2],
    pub example: Node,
}

/// A game's puzzles on one board.
pub trait PuzzleGame {
    fn cover(&self) -> Figure;

    /// All that the hardest puzzle of the order needs.
    fn how_to(&self) -> Vec<Node>;

    /// One line over each page of puzzles, unless each has a task of its own.
    fn task(&self) -> Option<Phrase> {
        None
    }

    fn rule(&self) -> Rule;

    /// One line over the hints, and one over the answers.
    fn about_hints(&self) -> Option<Phrase> {
        None
    }

    fn about_answers(&self) -> Option<Phrase> {
        None
    }

    /// A card as large as the largest will be, if finding the real ones takes long.
    fn placeholder(&self) -> Option<Card> {
        None
    }

    /// In the order of [`Order::levels`].
    fn puzzles(&self, work: &Work<'_>) -> Result<Vec<Puzzle>>;
}

pub type Prepare = fn(&Spec, Order, Figure) -> Result<Box<dyn PuzzleGame>>;

pub struct PuzzleBook {
    pub order: Order,
    pub prepare: Prepare,
    /// What the game makes true of the sheet, besides what every book of puzzles does.
    pub requires: &'static [Requirement],
    /// So many puzzles are found quickly, and are enough to tell that a remedy works.
    pub most_in_a_trial: usize,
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

    fn dry_run(&self, spec: &Spec, field: &dyn Fn() -> Result<Figure>) -> Result<Option<Content>> {
        /// What a page holds of the usual boards.
        const USUAL_PER_PAGE: usize = 4;
        let game = self.prepared(spec, &self.order, field()?)?;
        let Some(card) = game.placeholder() else {
            return Ok(None);
        };
        let mut order = self
            .order
            .shortened(self.order.per_page.unwrap_or(USUAL_PER_PAGE));
        order.variants.truncate(1);
        let runs = order.puzzle_parts(spec, &*game, vec![card; order.count]);
        Ok(Some(Content { runs }))
    }

    fn finish(&self, spec: &Spec, draft: &mut Draft, work: &Work<'_>) -> Result<()> {
        let Body::Boards(boards) = &draft.content.runs[0].body else {
            unreachable!("a draft starts with its fields")
        };
        let field = boards.figures[0].clone();
        let max = if work.env.is_dry_run {
            self.most_in_a_trial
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
        met.extend(self.requires);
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
