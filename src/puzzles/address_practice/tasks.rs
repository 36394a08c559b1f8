//! The four kinds of exercise, each with its card and its answer.

use serde::Serialize;

use super::PAINT;
use crate::{
    content::{Card, Figure, Layer, Look, Mark, Node, Purpose, TextKind},
    hex::Cell,
    i18n::{Phrase, Text, say},
    puzzles::book::{Order, Puzzle, ShortAnswer},
};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Task {
    Name,
    Mark,
    Neighbours,
    Picture,
}

pub struct Exercise {
    pub task: Task,
    /// The cells that the exercise marks or names.
    pub cells: Vec<Cell>,
    /// The name of the picture that the cells make, if they are to be coloured.
    pub picture: Option<Text>,
}

pub fn listed(field: &Figure, cells: impl IntoIterator<Item = Cell>) -> String {
    Vec::from_iter(cells.into_iter().map(|cell| field.printed_address(cell))).join(", ")
}

impl Exercise {
    pub fn printed(&self, field: &Figure, order: &Order) -> Puzzle {
        let answer = self.answer(field, order);
        let short_answer = match &answer.caption {
            Some(words) => ShortAnswer::Words(words.clone()),
            None => {
                let mut figure = answer.figure.clone();
                figure.frame.bands.clear();
                ShortAnswer::Picture(Box::new(figure))
            }
        };
        let address = |&cell: &Cell| field.address(cell);
        let facts = serde_json::json!({
            "task": self.task,
            "given": Vec::from_iter(self.cells.iter().map(address)),
            "solution": Vec::from_iter(self.solution(field).iter().map(address)),
        });
        Puzzle {
            card: self.card(field, order),
            hint: None,
            answer,
            short_answer,
            facts,
        }
    }

    fn solution(&self, field: &Figure) -> Vec<Cell> {
        match self.task {
            Task::Neighbours => self
                .cells
                .iter()
                .flat_map(|&cell| field.board.neighbours(cell))
                .collect(),
            _ => self.cells.clone(),
        }
    }

    fn card(&self, field: &Figure, order: &Order) -> Card {
        let list = listed(field, self.cells.clone());
        let line = |word: String, is_long: bool| Node::WritingLine { word, is_long };
        let mut figure = field.clone();
        let mut blanks = Vec::new();
        let task: Phrase = match self.task {
            Task::Name => {
                figure.layers.extend(self.numbered());
                let short = (1..=self.cells.len()).map(|number| line(format!("{number})"), false));
                blanks.push(Node::Grid(short.collect()));
                say!(name_task)
            }
            Task::Mark => say!(mark_task, list),
            Task::Neighbours => {
                let of_cell =
                    |&cell: &Cell| line(format!("{}:", field.printed_address(cell)), false);
                blanks.extend(self.cells.iter().map(of_cell));
                say!(neighbours_task)
            }
            Task::Picture => {
                blanks.push(line(say!(what_is_it).of(order.lang), false));
                say!(picture_task, list)
            }
        };
        let kind = if order.has_narrow_cards(field) {
            TextKind::Note
        } else {
            TextKind::Prose
        };
        blanks.insert(0, Node::Text(kind, task.of(order.lang)));
        Card::task(figure, order.purpose(Purpose::Marking), blanks)
    }

    fn numbered(&self) -> impl Iterator<Item = Layer> {
        (1_usize..).zip(&self.cells).map(|(number, &cell)| {
            let disc = Some(number.to_string().into());
            Layer::cells(
                [cell],
                Look {
                    disc,
                    ..Look::default()
                },
            )
        })
    }

    fn answer(&self, field: &Figure, order: &Order) -> Card {
        let painted = field.clone().with([Layer::cells(
            self.solution(field),
            Look::filled(order.ink(PAINT)),
        )]);
        let crosses = Layer::cells(self.cells.clone(), Look::marked(Mark::Cross));
        match self.task {
            Task::Name => {
                let named = |(number, &cell): (usize, &Cell)| {
                    format!("{number})\u{a0}{}", field.printed_address(cell))
                };
                let names = Vec::from_iter((1..).zip(&self.cells).map(named));
                Card::answer(painted, Some(names.join(", ")))
            }
            Task::Mark => Card::answer(painted.with([crosses]), None),
            Task::Neighbours => {
                let of_cell = |&cell: &Cell| {
                    format!(
                        "{}: {}",
                        field.printed_address(cell),
                        listed(field, field.board.neighbours(cell))
                    )
                };
                let lines = Vec::from_iter(self.cells.iter().map(of_cell));
                Card::answer(painted.with([crosses]), Some(lines.join("\n")))
            }
            Task::Picture => Card::answer(
                painted,
                self.picture.map(|name| name.get(order.lang).to_owned()),
            ),
        }
    }
}
