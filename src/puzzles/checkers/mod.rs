//! Checkers for one: light moves, and takes every dark piece in one, two or three moves.

mod bitboard;
mod cover;
mod generator;
mod how_to;
mod known;
mod notation;
mod solver;

use serde_json::json;

use self::{generator::PuzzleMaker, solver::Solver};
use super::book::{
    Generator, HINTS, Level, Order, Puzzle, PuzzleBook, PuzzleGame, PuzzleKeys, Rule, ShortAnswer,
    check_labels, lesson,
};
use crate::{
    config::spec::Spec,
    content::{Card, Figure, Node, Pen, Purpose, TextKind},
    diagnostic::{Diagnostic, Result},
    games::{
        Game, Work,
        checkers::{
            CHECKERS, Checkers, USUAL_START,
            engine::{Move, Piece, Rules, home},
            figures,
        },
        templates::template,
    },
    geom::Color,
    i18n::{Phrase, say, text},
    limits,
};

pub const GAME: Game = Game {
    name: "checkers-puzzles",
    label: text!(checkers_puzzles_label),
    topics: &[],
    templates: &[template!(
        "checkers-puzzles",
        "puzzles",
        text!(checkers_puzzles_summary)
    )],
    read: |spec, work| {
        Ok(Box::new(PuzzleBook {
            order: Order::read(spec, work)?,
            prepare: Puzzles::prepare,
            meets: &[CHECKERS, USUAL_START, HINTS],
            max_in_a_dry_run: 24,
        }))
    },
    annotation: None,
    is_puzzle_book: true,
};

const ATTENTION: Color = Color::hex(0xc2410c);

struct Puzzles {
    order: Order,
    /// The empty board, with its crowning cells marked except at the starter level.
    field: Figure,
    game: Checkers,
}

impl Puzzles {
    fn prepare(spec: &Spec, order: Order, mut field: Figure) -> Result<Box<dyn PuzzleGame>> {
        let mut game = Checkers::at_start(spec.keys());
        game.crown_fill = game.crown_fill.map(|color| order.ink(color));
        game.check_room(&field.board)?;
        // A large board takes several times as long to search.
        let (cells, max) = (limits::USUAL_PUZZLE_CELLS, limits::LARGE_BOARD_PUZZLES);
        let count = order.levels().filter(|&level| level > Level::Easy).count();
        if field.board.cells().len() > cells && count > max {
            let error = Diagnostic::error(say!(too_many_on_large_board, count, cells, max));
            return Err(error.about(&[PuzzleKeys::puzzles]));
        }
        if order.is_starter() {
            // At the starter level the move is drawn and no man is crowned, so labels and crowns are left out.
            field.frame.bands.clear();
        } else {
            if !field.shows_addresses {
                check_labels(&field)?;
            }
            field.layers.push(game.crowning(&field.board));
        }
        Ok(Box::new(Self { order, field, game }))
    }

    /// A card with `figure`, the task, and blank lines for light's `moves` and dark's replies.
    fn card(&self, figure: Figure, moves: usize) -> Card {
        let lang = self.order.lang;
        if self.order.is_starter() {
            return Card::task(figure, Purpose::Starter, Vec::new());
        }
        let is_long = !self.order.has_narrow_cards(&self.field);
        let line = |word: String| Node::WritingLine { word, is_long };
        let mut notes = vec![Node::Text(
            TextKind::Note,
            say!(checkers_task, moves).of(lang),
        )];
        for number in 1..moves {
            notes.push(Node::Beside(vec![
                line(format!("{number}.")),
                line(say!(dark_line).of(lang)),
            ]));
        }
        notes.push(line(format!("{moves}.")));
        Card::task(figure, Purpose::Position, notes)
    }

    fn printed(&self, puzzle: &generator::Puzzle<'_>, solver: &mut Solver<'_>) -> Puzzle {
        let lang = self.order.lang;
        let moves = puzzle.line.len().div_ceil(2);
        let first = &puzzle.line[0];
        let figure = self.field.clone().with(figures::pieces(&puzzle.position));
        let mover = self.field.board.cells()[first.path[0]];
        let hint = lesson::outlined(figure.clone(), vec![mover], self.order.ink(ATTENTION));
        let arrow = figures::shown(puzzle.position.rules, first, &Pen::ARROW);
        let mut answer = Card::answer(figure.clone().with(arrow), None);
        let mut short_answer = ShortAnswer::Picture(Box::new(answer.figure.clone()));
        let mut hint_words = None;
        if !self.order.is_starter() {
            let win = solver
                .win(&puzzle.position, moves)
                .expect("the search has proven it");
            let words = notation::every_defence(&self.field, &win, lang);
            answer.notes.push(Node::Text(TextKind::Note, words.clone()));
            short_answer = ShortAnswer::Words(words);
            hint_words =
                Some(say!(piece_hint, address = self.field.printed_address(mover)).of(lang));
        }
        Puzzle {
            card: self.card(figure, moves),
            hint: Some(Card::answer(hint, hint_words)),
            answer,
            short_answer,
            facts: self.facts(puzzle, moves),
        }
    }

    fn facts(&self, puzzle: &generator::Puzzle<'_>, moves: usize) -> serde_json::Value {
        let address = |cell: usize| self.field.address(self.field.board.cells()[cell]);
        let path = |played: &Move| Vec::from_iter(played.path.iter().copied().map(address));
        json!({
            "light": Vec::from_iter(puzzle.position.side(false).map(address)),
            "dark": Vec::from_iter(puzzle.position.side(true).map(address)),
            // No puzzle has a king, since the rules leave open where one lands after a capture.
            "light_kings": [],
            "dark_kings": [],
            "moves": moves,
            "solution": Vec::from_iter(puzzle.line.iter().map(path)),
        })
    }
}

impl PuzzleGame for Puzzles {
    fn cover(&self) -> Figure {
        cover::figure()
    }

    fn how_to(&self) -> Vec<Node> {
        how_to::nodes(&self.field, &self.game, &self.order)
    }

    fn task(&self) -> Option<Phrase> {
        Some(if self.order.is_starter() {
            say!(starter_task_line)
        } else {
            say!(checkers_task_line)
        })
    }

    fn rule(&self) -> Rule {
        how_to::rule(&self.field, &self.order)
    }

    fn about_hints(&self) -> Option<Phrase> {
        Some(say!(about_checkers_hints))
    }

    fn about_answers(&self) -> Option<Phrase> {
        (self.order.hardest().above_easy() > 0).then(|| say!(about_checkers_answers))
    }

    fn placeholder(&self) -> Option<Card> {
        Some(self.card(self.field.clone(), self.order.hardest().above_easy() + 1))
    }

    fn puzzles(&self, work: &Work<'_>) -> Result<Vec<Puzzle>> {
        let board = &self.field.board;
        let rules = Rules::new(board, self.game.crown_rows);
        let men = |dark: bool| {
            home(board, self.game.start_rows, dark)
                .map(move |cell| (cell, Piece { dark, king: false }))
        };
        let maker = PuzzleMaker::new(rules.position(men(false).chain(men(true))));
        let mut solver = Solver::new(&maker.bitboard);
        let found = maker.generate(&self.order, work)?;
        Ok(found
            .iter()
            .map(|puzzle| self.printed(puzzle, &mut solver))
            .collect())
    }
}
