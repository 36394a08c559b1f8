//! Worksheets for reading and writing addresses, which the book leaves out of the cells to train the eye.

mod pictures;

use std::collections::BTreeSet;

use serde::Serialize;

use super::{
    Draft, Game, Play, Work,
    puzzle_book::{self, Contents, Level, Order, Puzzle, PuzzleKeys, Symmetries},
    random::Random,
    templates::template,
};
use crate::{
    book::{Card, Figure, Layer, Look, Mark, Section},
    diagnostic::{Diagnostic, Result},
    geom::Color,
    hex::Cell,
    input::{
        keys::{Need, ShapeKeys},
        spec::Spec,
    },
    wording::{Lang, Text, say, text},
};

pub const GAME: Game = Game {
    name: "address-practice",
    label: text!(practice_label),
    topics: &[],
    templates: &[template!(
        "address-practice",
        "puzzles",
        text!(practice_summary)
    )],
    read: |spec, work| Ok(Box::new(Practice(Order::read(spec, work)?))),
    annotation: None,
};

const PAINT: Color = Color::hex(0x8fb4e0);
/// Draws for one worksheet before the board is taken to have no new one.
const DRAWS: usize = 200;

struct Practice(Order);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
enum Task {
    Name,
    Mark,
    Neighbours,
    Picture,
}

#[derive(Serialize)]
struct Facts {
    task: Task,
    /// The cells that are marked or named.
    given: Vec<String>,
    solution: Vec<String>,
}

fn numbered(cells: &[Cell]) -> impl Iterator<Item = Layer> {
    (1..).zip(cells).map(|(number, &cell): (usize, _)| {
        Layer::cells(
            [cell],
            Look {
                disc: Some(number.to_string().into()),
                ..Look::default()
            },
        )
    })
}

fn worksheet(
    field: &Figure,
    task: Task,
    cells: &[Cell],
    picture: Option<Text>,
    lang: Lang,
) -> Puzzle {
    let named = |cells: &[Cell]| {
        cells
            .iter()
            .map(|&cell| field.address(cell))
            .collect::<Vec<_>>()
    };
    let (given, with) = (named(cells), |cells: &[Cell], look: Look| {
        field.clone().with([Layer::cells(cells.to_vec(), look)])
    });
    let (list, mut solution) = (given.join(", "), given.clone());
    let (card, answer) = match task {
        Task::Name => {
            let figure = field.clone().with(numbered(cells));
            let text = say!(name_task).of(lang);
            let answers: Vec<String> = (1..)
                .zip(&given)
                .map(|(number, address): (usize, _)| format!("{number}.\u{a0}{address}"))
                .collect();
            (
                Card {
                    blanks: (1..=cells.len())
                        .map(|number| format!("{number}."))
                        .collect(),
                    ..Card::new(figure, text)
                },
                Card::new(with(cells, Look::marked(Mark::Dot)), answers.join(", ")),
            )
        }
        Task::Mark => {
            let text = say!(mark_task, list).of(lang);
            (
                Card::new(field.clone(), text),
                Card::new(with(cells, Look::marked(Mark::Cross)), String::new()),
            )
        }
        Task::Neighbours => {
            let near: Vec<Vec<Cell>> = cells
                .iter()
                .map(|&cell| field.board.neighbours(cell).collect())
                .collect();
            let text = say!(neighbours_task).of(lang);
            let lines: Vec<String> = given
                .iter()
                .zip(&near)
                .map(|(address, near)| format!("{address}: {}", named(near).join(", ")))
                .collect();
            let answer = with(&near.concat(), Look::filled(PAINT))
                .with([Layer::cells(cells.to_vec(), Look::marked(Mark::Cross))]);
            solution = named(&near.concat());
            (
                Card {
                    blanks: given
                        .iter()
                        .flat_map(|address| [format!("{address}:"), String::new()])
                        .collect(),
                    ..Card::new(field.clone(), text)
                },
                Card::new(answer, lines.join("\n")),
            )
        }
        Task::Picture => {
            let text = say!(picture_task, list).of(lang);
            (
                Card {
                    blanks: vec![String::new()],
                    ..Card::new(field.clone(), text)
                },
                Card::new(
                    with(cells, Look::filled(PAINT)),
                    picture.map_or("", |name| name.get(lang)).to_owned(),
                ),
            )
        }
    };
    Puzzle {
        card,
        answer,
        facts: serde_json::json!(Facts {
            task,
            given,
            solution
        }),
    }
}

fn how_to(field: &Figure, lang: Lang) -> Vec<Section> {
    let (corner, orientation) = (field.board.cells()[0], field.board.orientation());
    let from_corner = |cell| {
        (
            orientation.lane(cell).0 - orientation.lane(corner).0,
            orientation.lane(cell).1 - orientation.lane(corner).1,
        )
    };
    let field = &field.excerpt(
        field
            .board
            .part(|cell| from_corner(cell).0 < 5 && from_corner(cell).1 < 9)
            .expect("the corner's own cell"),
    );
    let cell = field.board.middle();
    let (address, [column, row]) = (field.address(cell), field.addresses().parts(cell));
    let along = |axis: usize| {
        field.board.cells().iter().copied().filter(move |&other| {
            field.addresses().lines(other)[axis] == field.addresses().lines(cell)[axis]
        })
    };
    let shown = |cells: Vec<Cell>| {
        field.clone().with([
            Layer::cells(cells, Look::filled(PAINT)),
            Layer::cells([cell], Look::marked(Mark::Cross)),
        ])
    };
    let near: Vec<Cell> = field.board.neighbours(cell).collect();
    let list = near
        .iter()
        .map(|&cell| field.address(cell))
        .collect::<Vec<_>>()
        .join(", ");
    let text = say!(address_text, address);
    let addresses = Section::new(say!(address_heading).of(lang), text.of(lang))
        .showing(
            shown(along(0).collect()),
            Some(say!(column_caption, column).of(lang)),
        )
        .showing(
            shown(along(1).collect()),
            Some(say!(row_caption, row).of(lang)),
        );
    let text = say!(neighbours_text, address, list);
    vec![
        addresses,
        Section::new(say!(neighbours_heading).of(lang), text.of(lang)).showing(shown(near), None),
    ]
}

impl Play for Practice {
    fn finish(&self, spec: &Spec, draft: &mut Draft, _: &Work<'_>) -> Result<()> {
        let (field, order, lang) = (puzzle_book::field(draft)?, &self.0, spec.lang);
        let (board, symmetries, mut seen, mut puzzles) = (
            &field.board,
            Symmetries::of(&field.board),
            BTreeSet::new(),
            Vec::new(),
        );
        for (index, level) in order.levels().enumerate() {
            let (number, mut random) = (index % order.count, Random::new(order.seed, index as u64));
            let task = [Task::Name, Task::Mark, Task::Neighbours, Task::Picture][number % 4];
            let count = if task == Task::Neighbours {
                1 + level as usize
            } else {
                4 + 3 * level as usize
            }
            .min(board.cells().len().div_ceil(2));
            let draw = |attempt: usize| {
                let picture = (task == Task::Picture)
                    .then(|| pictures::picture(board, number / 4 + 6 * (attempt / 8), &mut random))
                    .flatten();
                let mut cells = match &picture {
                    // An easy picture is listed column by column.
                    Some((_, cells)) if level == Level::Easy => cells.clone(),
                    Some((_, cells)) => random.shuffled(cells.clone()),
                    None => random.shuffled(board.cells().iter().copied()),
                };
                cells.truncate(if picture.is_some() {
                    cells.len()
                } else {
                    count
                });
                let set = cells
                    .iter()
                    .filter_map(|&cell| board.index(cell))
                    .fold(0, |set, index| set | 1 << index);
                // A board too small for any picture gets cells to mark.
                let task = if task == Task::Picture && picture.is_none() {
                    Task::Mark
                } else {
                    task
                };
                seen.insert((task, symmetries.least([set])))
                    .then(|| worksheet(&field, task, &cells, picture.map(|(name, _)| name), lang))
            };
            let message = || say!(too_few_worksheets, index);
            let error = || {
                Diagnostic::error(message())
                    .about(&[PuzzleKeys::puzzles, ShapeKeys::columns, ShapeKeys::rows])
                    .hint(say!(more_worksheets_hint))
            };
            puzzles.push((0..DRAWS).find_map(draw).ok_or_else(error)?);
        }
        let flake = pictures::picture(board, usize::MAX, &mut Random::new(0, 3))
            .map(|(_, cells)| Layer::cells(cells, Look::filled(PAINT)));
        order.bind(
            spec,
            draft,
            Contents {
                template: GAME.name,
                keys: &[],
                cover: field.clone().with(flake),
                how_to: how_to(&field, lang),
                puzzles,
            },
        );
        Ok(())
    }

    fn needs_met(&self) -> Vec<Need> {
        puzzle_book::NEEDS_MET.to_vec()
    }

    fn kit(&self, _: &Spec) -> Option<Vec<(&'static str, &'static str)>> {
        None
    }
}
