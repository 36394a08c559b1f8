//! What every book of puzzles shares: its keys, the search for enough different puzzles, and its
//! parts.

pub mod cell_set;
mod parts;
mod report;
mod search;
mod symmetry;

pub use parts::{Contents, Puzzle};
pub use report::PuzzleReport;
pub use search::Generator;
pub use symmetry::Symmetries;

use super::{Work, variants};
use crate::{
    book::{Body, Figure},
    diagnostic::{Diagnostic, Result},
    input::{
        keys::{ClassKeys, Need, PageKeys, ShapeKeys, keys, needs},
        spec::Spec,
    },
    limits,
    wording::{choices, say, text},
};

choices!(Level in levels { Easy = easy, Medium = medium, Hard = hard, Mixed = mixed });

const PUZZLES: Need = Need(text!(needs_puzzles));
/// What is true of every book of puzzles.
pub const NEEDS_MET: &[Need] = &[PUZZLES, needs::CHANCE, needs::VARIANTS, needs::ADDRESSES];

keys!(PuzzleKeys in puzzle_keys, Sheet {
    puzzles: usize = Count(1, limits::PUZZLES), "24" .first().default("12").needs(&[PUZZLES]);
    level: Level = Choice(Level::ALL), "hard" .first().default("mixed").needs(&[PUZZLES]);
});

impl Level {
    /// The levels that one puzzle can have.
    pub const SINGLE: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];
}

/// What a book of puzzles is to hold.
pub struct Order {
    /// For each pupil.
    pub count: usize,
    pub level: Level,
    pub seed: u64,
    /// Empty for a single book.
    variants: Vec<String>,
    has_answers: bool,
}

impl Order {
    pub fn read(spec: &Spec, work: &Work<'_>) -> Result<Self> {
        let keys: PuzzleKeys = spec.table.read();
        let class: ClassKeys = spec.table.read();
        if spec.fields.len() > 1 || spec.setup.per_page > 1 || spec.setup.tile.is_some() {
            let keys = [ClassKeys::per_page, PageKeys::tile, PageKeys::field];
            let error = Diagnostic::error(say!(puzzles_lay_themselves_out)).about(&keys);
            let hint = say!(puzzles_lay_themselves_out_hint);
            return Err(error.remedy(hint, &keys.map(|key| (key, ""))));
        }
        let count = keys.puzzles.value()?;
        let variants = variants::read(spec, work)?;
        let total = count * variants.len().max(1);
        let most = limits::PUZZLES as usize;
        if total > most {
            let each = (most / variants.len()).max(1).to_string();
            return Err(Diagnostic::error(say!(too_many_puzzles, total, most))
                .about(&[
                    PuzzleKeys::puzzles,
                    ClassKeys::copies,
                    ClassKeys::sheets,
                    ClassKeys::names,
                ])
                .remedy(
                    say!(fewer_puzzles_hint, each),
                    &[(PuzzleKeys::puzzles, &each)],
                ));
        }
        Ok(Self {
            count,
            level: keys.level.value()?,
            seed: class.seed.get()?.unwrap_or(1),
            variants,
            has_answers: class.answers.get()?.unwrap_or(true),
        })
    }

    /// The level of each puzzle, one pupil's after another's.
    pub fn levels(&self) -> impl Iterator<Item = Level> + Clone {
        let level = |index: usize| {
            if self.level == Level::Mixed {
                Level::SINGLE[3 * index / self.count.max(3)]
            } else {
                self.level
            }
        };
        (0..self.count)
            .map(level)
            .cycle()
            .take(self.count * self.variants.len().max(1))
    }
}

/// The sheet's field, on which every puzzle is set. The solvers keep a board in one 128-bit number.
pub fn field(draft: &super::Draft) -> Result<Figure> {
    let Body::Boards(boards) = &draft.book.parts[0].body else {
        unreachable!("a draft starts with its fields")
    };
    let cells = boards.figures[0].board.cells().len();
    let most = u128::BITS;
    if cells > most as usize {
        let message = say!(puzzle_board_too_large, most, cells);
        return Err(Diagnostic::error(message).about(&[
            ShapeKeys::columns,
            ShapeKeys::rows,
            ShapeKeys::size,
            ShapeKeys::map,
        ]));
    }
    Ok(boards.figures[0].clone())
}
