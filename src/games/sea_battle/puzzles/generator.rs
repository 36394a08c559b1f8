//! Hiding a fleet, and choosing what to tell of it.

use super::solver::{Known, Line, Sea, Set, members};
use crate::{
    book::Figure,
    games::{
        puzzle_book::{Generator, Level, Symmetries},
        random::Random,
        sea_battle::fleet::{self, Ship},
    },
    hex::{Board, Cell},
};

pub struct Puzzle {
    pub ships: Vec<Ship>,
    /// The counts that are printed.
    pub lines: Vec<Line>,
    pub given: Known,
}

pub struct PuzzleMaker<'a> {
    pub field: &'a Figure,
    pub sea: Sea,
    lengths: &'a [usize],
    symmetries: Symmetries,
}

pub fn set_of(board: &Board, cells: impl IntoIterator<Item = Cell>) -> Set {
    cells
        .into_iter()
        .filter_map(|cell| board.index(cell))
        .fold(0, |set, index| set | 1 << index)
}

impl<'a> PuzzleMaker<'a> {
    pub fn new(field: &'a Figure, lengths: &'a [usize]) -> Self {
        Self {
            field,
            sea: Sea::new(&field.board, lengths),
            lengths,
            symmetries: Symmetries::of(&field.board),
        }
    }

    /// The cells of a column (axis 0) or of a row.
    pub fn line(&self, axis: usize, line: usize) -> Set {
        let (board, addresses) = (&self.field.board, self.field.addresses());
        set_of(
            board,
            board
                .cells()
                .iter()
                .copied()
                .filter(|&cell| addresses.lines(cell)[axis] == line),
        )
    }

    pub fn cells(&self, set: Set) -> Vec<Cell> {
        members(set)
            .map(|index| self.field.board.cells()[index])
            .collect()
    }

    fn solves(&self, level: Level, lines: &[Line], given: Known) -> bool {
        self.sea
            .solve(level, lines, given)
            .is_some_and(|known| self.sea.open(known) == 0)
    }

    /// `given` without any cell that the level can do without.
    fn pruned(&self, level: Level, lines: &[Line], given: Known, random: &mut Random) -> Known {
        let without = |given: Known, cell: usize| {
            let fewer = Known {
                ship: given.ship & !(1 << cell),
                water: given.water & !(1 << cell),
            };
            if self.solves(level, lines, fewer) {
                fewer
            } else {
                given
            }
        };
        let fewer = random
            .shuffled(members(given.ship | given.water))
            .into_iter()
            .fold(given, without);
        if fewer == given {
            given
        } else {
            self.pruned(level, lines, fewer, random)
        }
    }
}

impl Generator for PuzzleMaker<'_> {
    type Puzzle = Puzzle;
    const PATIENCE: usize = 200;

    fn candidate(&self, level: Level, mut random: Random) -> Option<Puzzle> {
        let ships = fleet::scatter(&self.field.board, self.lengths, &mut random, &mut 2_000)?;
        let hidden = set_of(&self.field.board, ships.iter().flatten().copied());
        let every = (0..2).flat_map(|axis| {
            (0..self.field.addresses().labels(axis).len()).map(move |line| self.line(axis, line))
        });
        let mut lines: Vec<Line> = every
            .filter(|&cells| cells != 0)
            .map(|cells| Line {
                cells,
                count: (cells & hidden).count_ones(),
            })
            .collect();
        let (mut given, mut known) = (
            Known::default(),
            self.sea.solve(level, &lines, Known::default())?,
        );
        while self.sea.open(known) != 0 {
            // A ship's cell tells more than water does, so it is given more often than chance would.
            let open = self.sea.open(known);
            let among = if open & hidden != 0 && random.below(3) > 0 {
                open & hidden
            } else {
                open
            };
            let cell = 1 << members(among).nth(random.below(among.count_ones() as usize))?;
            let with = |known: Known| Known {
                ship: known.ship | cell & hidden,
                water: known.water | cell & !hidden,
            };
            (given, known) = (with(given), self.sea.solve(level, &lines, with(known))?);
        }
        given = self.pruned(level, &lines, given, &mut random);
        let easier = (level as usize)
            .checked_sub(1)
            .map(|below| Level::SINGLE[below]);
        let is_too_easy =
            |lines: &[Line], given| easier.is_some_and(|easier| self.solves(easier, lines, given));
        for hidden_line in random.shuffled(lines.clone()) {
            if !is_too_easy(&lines, given) {
                break;
            }
            let fewer: Vec<Line> = lines
                .iter()
                .copied()
                .filter(|line| line.cells != hidden_line.cells)
                .collect();
            lines = if self.solves(level, &fewer, given) {
                fewer
            } else {
                lines
            };
        }
        (!is_too_easy(&lines, given) && self.solves(level, &lines, given)).then_some(Puzzle {
            ships,
            lines,
            given,
        })
    }

    fn identity(&self, puzzle: &Puzzle) -> [u128; 2] {
        self.symmetries.least([
            set_of(&self.field.board, puzzle.ships.iter().flatten().copied()),
            0,
        ])
    }
}
