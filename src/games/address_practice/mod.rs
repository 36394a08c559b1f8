//! Worksheets for reading and writing addresses, which the book leaves out of the cells to train
//! the eye.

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
    book::{Card, Figure, Layer, Look, Mark, Node, Purpose, Section, TextKind},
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
    let named = |cells: &[Cell]| Vec::from_iter(cells.iter().map(|&cell| field.address(cell)));
    let painted =
        |cells: &[Cell], look: Look| field.clone().with([Layer::cells(cells.to_vec(), look)]);
    let given = named(cells);
    let list = given.join(", ");
    let mut solution = given.clone();
    let mut figure = field.clone();
    let mut blanks = Vec::new();
    let mut blank = |word: String, is_long: bool| blanks.push(Node::WritingLine { word, is_long });
    let (text, answer) = match task {
        Task::Name => {
            figure.layers.extend(numbered(cells));
            let mut answers = Vec::new();
            for (number, address) in (1..).zip(&given) {
                blank(format!("{number}."), false);
                answers.push(format!("{number}.\u{a0}{address}"));
            }
            let dotted = painted(cells, Look::marked(Mark::Dot));
            (
                say!(name_task),
                Card::answer(dotted, Some(answers.join(", "))),
            )
        }
        Task::Mark => (
            say!(mark_task, list),
            Card::answer(painted(cells, Look::marked(Mark::Cross)), None),
        ),
        Task::Neighbours => {
            let mut all = Vec::new();
            let mut lines = Vec::new();
            for (&cell, address) in cells.iter().zip(&given) {
                let near = Vec::from_iter(field.board.neighbours(cell));
                blank(format!("{address}:"), true);
                lines.push(format!("{address}: {}", named(&near).join(", ")));
                all.extend(near);
            }
            solution = named(&all);
            let mut shown = painted(&all, Look::filled(PAINT));
            shown.paint(cells.to_vec(), Look::marked(Mark::Cross));
            (
                say!(neighbours_task),
                Card::answer(shown, Some(lines.join("\n"))),
            )
        }
        Task::Picture => {
            blank(String::new(), true);
            let name = picture.map(|name| name.get(lang).to_owned());
            (
                say!(picture_task, list),
                Card::answer(painted(cells, Look::filled(PAINT)), name),
            )
        }
    };
    let notes = vec![
        Node::Text(TextKind::Prose, text.of(lang)),
        Node::Grid(blanks),
    ];
    Puzzle {
        card: Card::task(figure, Purpose::Marking, notes),
        answer,
        facts: serde_json::json!(Facts {
            task,
            given,
            solution
        }),
    }
}

/// Explained on a corner of the field, five cells each way.
fn how_to(field: &Figure, lang: Lang) -> Vec<Section> {
    let lane = |cell: Cell| field.board.orientation().lane(cell);
    let first = lane(field.board.cells()[0]);
    let corner = field
        .board
        .part(|cell| lane(cell).0 - first.0 < 5 && lane(cell).1 - first.1 < 9);
    let field = field.excerpt(corner.expect("the corner's own cell"));
    let cell = field.board.middle();
    let address = field.address(cell);
    let [column, row] = field.addresses().parts(cell);
    let along = |axis: usize| -> Vec<Cell> {
        let line = |cell: Cell| field.addresses().lines(cell)[axis];
        field
            .board
            .cells()
            .iter()
            .copied()
            .filter(|&other| line(other) == line(cell))
            .collect()
    };
    let shown = |cell: Cell, cells: Vec<Cell>| {
        let cross = Layer::cells([cell], Look::marked(Mark::Cross));
        field
            .clone()
            .with([Layer::cells(cells, Look::filled(PAINT)), cross])
    };
    let addresses = Section::new(
        say!(address_heading).of(lang),
        say!(address_text, address).of(lang),
    )
    .showing(
        shown(cell, along(0)),
        Some(say!(column_caption, column).of(lang)),
    )
    .showing(shown(cell, along(1)), Some(say!(row_caption, row).of(lang)));
    let mut neighbours = Section::new(
        say!(neighbours_heading).of(lang),
        say!(neighbours_text).of(lang),
    );
    let at_the_edge = along(1)[0];
    for cell in [cell, at_the_edge] {
        let near: Vec<Cell> = field.board.neighbours(cell).collect();
        let list = Vec::from_iter(near.iter().map(|&cell| field.address(cell))).join(", ");
        let caption = say!(neighbours_caption, address = field.address(cell), list);
        neighbours = neighbours.showing(shown(cell, near), Some(caption.of(lang)));
    }
    vec![addresses, neighbours]
}

impl Practice {
    /// The four tasks come in turn. No two worksheets are alike, mirrored or turned.
    fn worksheets(&self, field: &Figure, lang: Lang) -> Result<Vec<Puzzle>> {
        let board = &field.board;
        let symmetries = Symmetries::of(board);
        let mut seen = BTreeSet::new();
        let mut worksheets = Vec::new();
        for (index, level) in self.0.levels().enumerate() {
            let number = index % self.0.count;
            let mut random = Random::new(self.0.seed, index as u64);
            let wanted = [Task::Name, Task::Mark, Task::Neighbours, Task::Picture][number % 4];
            let count = match wanted {
                Task::Neighbours => 1 + level as usize,
                _ => 4 + 3 * level as usize,
            };
            let draw = |attempt: usize| {
                let mut picture = None;
                if wanted == Task::Picture {
                    // After eight tries it goes past the six drawn pictures, to a snowflake.
                    picture = pictures::picture(board, number / 4 + 6 * (attempt / 8), &mut random);
                }
                let (name, task, cells) = match picture {
                    // An easy picture is listed column by column.
                    Some((name, cells)) if level == Level::Easy => (Some(name), wanted, cells),
                    Some((name, cells)) => (Some(name), wanted, random.shuffled(cells)),
                    None => {
                        let mut cells = random.shuffled(board.cells().iter().copied());
                        cells.truncate(count.min(cells.len().div_ceil(2)));
                        // A board too small for any picture gets cells to mark.
                        (
                            None,
                            if wanted == Task::Picture {
                                Task::Mark
                            } else {
                                wanted
                            },
                            cells,
                        )
                    }
                };
                let indices = cells.iter().filter_map(|&cell| board.index(cell));
                let set = indices.fold(0, |set, index| set | 1 << index);
                let is_new = seen.insert((task, symmetries.least([set])));
                is_new.then(|| worksheet(field, task, &cells, name, lang))
            };
            let Some(found) = (0..DRAWS).find_map(draw) else {
                return Err(Diagnostic::error(say!(too_few_worksheets, index))
                    .about(&[PuzzleKeys::puzzles, ShapeKeys::columns, ShapeKeys::rows])
                    .hint(say!(more_worksheets_hint)));
            };
            worksheets.push(found);
        }
        Ok(worksheets)
    }
}

impl Play for Practice {
    fn finish(&self, spec: &Spec, draft: &mut Draft, _: &Work<'_>) -> Result<()> {
        let field = puzzle_book::field(draft)?;
        let snowflake = pictures::picture(&field.board, usize::MAX, &mut Random::new(0, 3));
        let snowflake = snowflake.map(|(_, cells)| Layer::cells(cells, Look::filled(PAINT)));
        let contents = Contents {
            template: GAME.name,
            keys: &[],
            cover: field.clone().with(snowflake),
            how_to: how_to(&field, spec.lang),
            puzzles: self.worksheets(&field, spec.lang)?,
        };
        self.0.bind(spec, draft, contents);
        Ok(())
    }

    fn needs_met(&self) -> Vec<Need> {
        puzzle_book::NEEDS_MET.to_vec()
    }

    fn kit(&self, _: &Spec) -> Option<Vec<(&'static str, &'static str)>> {
        None
    }
}
