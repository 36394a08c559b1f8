//! Worksheets for reading and writing addresses. Litvinenko's book leaves addresses out of the cells, to
//! train the eye.

mod how_to;
mod pictures;
mod tasks;

use std::collections::BTreeSet;

use self::tasks::{Exercise, Task};
use super::book::{
    Level, Order, Puzzle, PuzzleBook, PuzzleGame, PuzzleKeys, Rule, Symmetries, cell_set::set_of,
    check_labels,
};
use crate::{
    config::{
        keys::{Keys, LabelKeys, Requirement, ShapeKeys, keys},
        spec::Spec,
    },
    content::{Figure, Node},
    diagnostic::{Diagnostic, Result},
    games::{Game, Work, random::Random, templates::template},
    geom::Color,
    i18n::{say, text},
};

const PRACTICE: Requirement = Requirement(text!(needs_practice));

keys!(PracticeKeys in practice_keys, Sheet {
    more_pictures: bool = Switch, "true" .main().no_default().requires(&[PRACTICE]);
});

pub const GAME: Game = Game {
    name: "address-practice",
    label: text!(practice_label),
    topics: &[PracticeKeys::TOPIC],
    templates: &[template!(
        "address-practice",
        "puzzles",
        text!(practice_summary)
    )],
    read: |spec, work| {
        Ok(Box::new(PuzzleBook {
            order: Order::read(spec, work)?,
            prepare: Practice::prepare,
            meets: &[PRACTICE],
            max_in_a_dry_run: usize::MAX,
        }))
    },
    annotation: None,
    is_puzzle_book: true,
};

const PAINT: Color = Color::hex(0x8fb4e0);
/// Random attempts at one exercise before the board is taken to have no new one.
const DRAWS: usize = 200;
/// Attempts to place one picture somewhere new, before a random snowflake replaces it.
const DRAWS_OF_A_PICTURE: usize = 8;
const TASKS: [Task; 4] = [Task::Name, Task::Mark, Task::Neighbours, Task::Picture];
/// The picture comes sooner, so that a worksheet of three has one.
const STARTER_TASKS: [Task; 4] = [Task::Name, Task::Mark, Task::Picture, Task::Neighbours];

struct Practice {
    order: Order,
    field: Figure,
    has_more_pictures: bool,
}

impl Practice {
    fn prepare(spec: &Spec, order: Order, field: Figure) -> Result<Box<dyn PuzzleGame>> {
        if field.shows_addresses {
            let error = Diagnostic::error(say!(addresses_given_away)).about(&[LabelKeys::labels]);
            return Err(error.remedy(
                say!(usual_labels_hint),
                &[(LabelKeys::labels, "left, bottom")],
            ));
        }
        check_labels(&field)?;
        let more = spec.keys::<PracticeKeys>().more_pictures.get();
        Ok(Box::new(Self {
            has_more_pictures: more.unwrap_or(order.is_starter()),
            order,
            field,
        }))
    }

    /// Attempt number `attempt` at a random exercise. `index` counts the exercises of all pupils.
    fn draw(&self, index: usize, level: Level, attempt: usize, random: &mut Random) -> Exercise {
        let board = &self.field.board;
        let number = index % self.order.count;
        let tasks = if level == Level::Starter {
            STARTER_TASKS
        } else {
            TASKS
        };
        let mut task = tasks[number % tasks.len()];
        if task == Task::Picture {
            let own_number = number / tasks.len();
            let pupil = index / self.order.count;
            // Repeating another pupil's picture is better than one more snowflake.
            let insists = self.has_more_pictures && pupil > 0;
            let drawn = if attempt >= DRAWS_OF_A_PICTURE && !insists {
                None
            } else if self.has_more_pictures {
                let turns = tasks.iter().cycle().take(self.order.count);
                let each = turns.filter(|&&task| task == Task::Picture).count();
                pictures::in_turn(board, self.order.seed, pupil * each + own_number)
            } else {
                pictures::FIRST_SIX.get(own_number)
            };
            if let Some((name, mut cells)) = pictures::placed(board, drawn, random) {
                // An easy picture is listed column by column.
                if level > Level::Easy {
                    cells = random.shuffled(cells);
                }
                return Exercise {
                    task,
                    cells,
                    picture: Some(name),
                };
            }
            // A board too small for any picture gets cells to mark.
            task = Task::Mark;
        }
        let count = match task {
            Task::Neighbours => 1 + level.above_easy(),
            _ if level == Level::Starter => 3,
            _ => 4 + 3 * level.above_easy(),
        };
        let mut cells = random.shuffled(board.cells().iter().copied());
        cells.truncate(count.min(cells.len().div_ceil(2)));
        Exercise {
            task,
            cells,
            picture: None,
        }
    }
}

impl PuzzleGame for Practice {
    fn cover(&self) -> Figure {
        how_to::cover(&self.field)
    }

    fn how_to(&self) -> Vec<Node> {
        how_to::nodes(&self.field, &self.order)
    }

    fn rule(&self) -> Rule {
        how_to::rule(&self.field, &self.order)
    }

    /// The four tasks come in turn. If the board allows, no exercise is a reflection or rotation of another.
    fn puzzles(&self, _: &Work<'_>) -> Result<Vec<Puzzle>> {
        let board = &self.field.board;
        let symmetries = Symmetries::of(board);
        let mut seen = BTreeSet::new();
        let mut puzzles = Vec::new();
        for (index, level) in self.order.levels().enumerate() {
            let mut random = Random::new(self.order.seed, index as u64);
            let mut is_new = |exercise: &Exercise| {
                let cells = set_of(board, exercise.cells.iter().copied());
                seen.insert((exercise.task, symmetries.min([cells])))
            };
            let mut drawn = (0..DRAWS).map(|attempt| self.draw(index, level, attempt, &mut random));
            let mut found = drawn.find(&mut is_new);
            // A small board has too few exercises for a whole class, so pupils may share one.
            if found.is_none() && index >= self.order.count {
                found = Some(self.draw(index, level, 0, &mut random));
            }
            let Some(exercise) = found else {
                return Err(too_few(index));
            };
            puzzles.push(exercise.printed(&self.field, &self.order));
        }
        Ok(puzzles)
    }
}

fn too_few(index: usize) -> Diagnostic {
    let keys = [PuzzleKeys::puzzles, ShapeKeys::columns, ShapeKeys::rows];
    let each = index.to_string();
    let error = Diagnostic::error(say!(too_few_worksheets, index)).about(&keys);
    error
        .remedy(
            say!(fewer_puzzles_hint, each),
            &[(PuzzleKeys::puzzles, &each)],
        )
        .hint(say!(more_worksheets_hint))
}
