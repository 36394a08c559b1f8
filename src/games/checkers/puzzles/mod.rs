//! Checkers for one: light moves, and takes every dark piece in one, two or three moves.

mod bitboard;
mod generator;
mod solver;

use serde::Serialize;

use self::generator::PuzzleMaker;
use super::{
    CHECKERS, Checkers, CheckersKeys, USUAL_START,
    engine::{Move, Piece, Rules, home},
    figures,
};
use crate::{
    book::{Card, Figure, Node, Pen, Purpose, Section, TextKind},
    diagnostic::Result,
    games::{
        Draft, Game, Play, Work,
        puzzle_book::{self, Contents, Generator, Level, Order, Puzzle},
        random::Random,
        templates::template,
    },
    input::{keys::Need, spec::Spec},
    wording::{Lang, say, text},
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
    read: |spec, work| Ok(Box::new(Puzzles(Order::read(spec, work)?))),
    annotation: None,
};

struct Puzzles(Order);

#[derive(Serialize)]
struct Facts {
    light: Vec<String>,
    dark: Vec<String>,
    /// No puzzle has a king: the book leaves open where one lands.
    light_kings: [String; 0],
    dark_kings: [String; 0],
    moves: usize,
    solution: Vec<Vec<String>>,
}

fn addresses(field: &Figure, cells: impl IntoIterator<Item = usize>) -> Vec<String> {
    cells
        .into_iter()
        .map(|cell| field.address(field.board.cells()[cell]))
        .collect()
}

/// `3G–4F` for a step, and `3G×5E` for a capture.
fn written(field: &Figure, played: &Move) -> String {
    addresses(field, played.path.iter().copied()).join(if played.captured.is_empty() {
        "–"
    } else {
        "×"
    })
}

fn printed(field: &Figure, puzzle: &generator::Puzzle<'_>, lang: Lang) -> Puzzle {
    let figure = field.clone().with(figures::pieces(&puzzle.position));
    let moves = puzzle.line.len().div_ceil(2);
    let mut turns = Vec::new();
    let mut blanks = Vec::new();
    for (number, pair) in (1..).zip(puzzle.line.chunks(2)) {
        let both: Vec<String> = pair.iter().map(|played| written(field, played)).collect();
        turns.push(format!("{number}.\u{a0}{}", both.join(", ")));
        blanks.push(Node::WritingLine {
            word: format!("{number}."),
            is_long: false,
        });
    }
    let task = Node::Text(TextKind::Prose, say!(checkers_task, moves).of(lang));
    let first_move = figures::shown(puzzle.position.rules, &puzzle.line[0], &Pen::ARROW);
    let path = |played: &Move| addresses(field, played.path.iter().copied());
    let facts = Facts {
        light: addresses(field, puzzle.position.side(false)),
        dark: addresses(field, puzzle.position.side(true)),
        light_kings: [],
        dark_kings: [],
        moves,
        solution: puzzle.line.iter().map(path).collect(),
    };
    Puzzle {
        answer: Card::answer(figure.clone().with(first_move), Some(turns.join("\n"))),
        card: Card::task(figure, Purpose::Position, vec![task, Node::Grid(blanks)]),
        facts: serde_json::json!(facts),
    }
}

fn worked_example(field: &Figure, puzzle: &generator::Puzzle<'_>, lang: Lang) -> Section {
    let mut section = Section::new(say!(worked_example).of(lang), say!(example_text).of(lang));
    let mut position = puzzle.position.clone();
    for (index, played) in puzzle.line.iter().enumerate() {
        let name = written(field, played);
        let caption = match index {
            0 => say!(example_first, name),
            1 if !played.captured.is_empty() => say!(example_forced, name),
            1 => say!(example_reply, name),
            _ => say!(example_last, name),
        };
        let figure = field
            .clone()
            .with(figures::pieces(&position))
            .with(figures::shown(position.rules, played, &Pen::ARROW));
        let caption = format!("{}) {}", index + 1, caption.get(lang));
        section = section.showing(figure, Some(caption));
        position = position.apply(played);
    }
    section
}

impl Play for Puzzles {
    fn finish(&self, spec: &Spec, draft: &mut Draft, work: &Work<'_>) -> Result<()> {
        let field = puzzle_book::field(draft)?;
        let game = Checkers::at_start(&spec.table.read())?;
        let lang = spec.lang;
        game.check_room(&field.board)?;
        let field = field.clone().with([game.crowning(&field.board)]);
        let rules = Rules::new(&field.board, game.crown_rows);
        let men = |dark: bool| {
            home(&field.board, game.start_rows, dark)
                .map(move |cell| (cell, Piece { dark, king: false }))
        };
        let maker = PuzzleMaker::new(rules.position(men(false).chain(men(true))));
        let found = maker.generate(&self.0, work)?;
        let mut how_to = vec![Section::new(None, say!(checkers_how_to).of(lang))];
        let is_new = |example: &generator::Puzzle<'_>| {
            found
                .iter()
                .all(|puzzle| maker.identity(puzzle) != maker.identity(example))
        };
        let example = (0..4)
            .filter_map(|number| maker.candidate(Level::Medium, Random::new(0, u64::MAX - number)))
            .find(is_new);
        how_to.extend(example.map(|example| worked_example(&field, &example, lang)));
        let cover = Figure::blank(field.board.clone())
            .with([game.crowning(&field.board)])
            .with(figures::pieces(&maker.start));
        let puzzles = found
            .iter()
            .map(|puzzle| printed(&field, puzzle, lang))
            .collect();
        self.0.bind(
            spec,
            draft,
            Contents {
                template: GAME.name,
                keys: &[CheckersKeys::start_rows, CheckersKeys::crown_rows],
                cover,
                how_to,
                puzzles,
            },
        );
        Ok(())
    }

    fn needs_met(&self) -> Vec<Need> {
        [puzzle_book::NEEDS_MET, &[CHECKERS, USUAL_START]].concat()
    }

    fn kit(&self, _: &Spec) -> Option<Vec<(&'static str, &'static str)>> {
        None
    }
}
