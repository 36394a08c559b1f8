//! Generating a puzzle: hiding a fleet, and choosing which counts and cells to give as clues.

use super::solver::{Known, Line, Sea};
use crate::{
    content::Figure,
    games::{
        random::Random,
        sea_battle::{
            FleetKeys,
            fleet::{self, Ship},
        },
    },
    puzzles::book::{
        Generator, Level, Symmetries,
        cell_set::{Set, members, set_of},
    },
};

/// What [`fleet::scatter`] counts its throws down from. One attempt is made, whatever is left.
const THROWS: usize = 2_000;

pub struct Puzzle {
    pub ships: Vec<Ship>,
    /// The counts that are printed.
    pub lines: Vec<Line>,
    pub given: Known,
}

pub struct PuzzleMaker<'a> {
    field: &'a Figure,
    pub sea: Sea,
    lengths: &'a [usize],
    symmetries: Symmetries,
}

/// The cells of a column (axis 0) or of a row.
pub fn line_cells(field: &Figure, axis: usize, line: usize) -> Set {
    let cells = field.board.cells().iter().copied();
    set_of(
        &field.board,
        cells.filter(|&cell| field.addresses().lines(cell)[axis] == line),
    )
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

    fn solves(&self, level: Level, lines: &[Line], given: Known) -> bool {
        self.sea
            .solve(level, lines, given)
            .is_some_and(|known| self.sea.open(known) == 0)
    }

    /// Whether the steps of the level below `level` are enough to solve the puzzle.
    fn is_too_easy(&self, level: Level, lines: &[Line], given: Known) -> bool {
        // An easy puzzle may need nothing but counting.
        level > Level::Easy && self.solves(Level::SINGLE[level as usize - 1], lines, given)
    }

    /// Every column and row, with the count of its `hidden` ship cells.
    pub fn counted_lines(&self, hidden: Set) -> Vec<Line> {
        let mut lines = Vec::new();
        for axis in 0..2 {
            for line in 0..self.field.addresses().labels(axis).len() {
                let cells = line_cells(self.field, axis, line);
                if cells != 0 {
                    let count = (cells & hidden).count_ones();
                    lines.push(Line { cells, count });
                }
            }
        }
        lines
    }

    /// Reveals random cells until the level's steps can deduce all the rest.
    fn enough_clues(
        &self,
        level: Level,
        lines: &[Line],
        hidden: Set,
        random: &mut Random,
    ) -> Option<Known> {
        let mut given = Known::default();
        let mut known = self.sea.solve(level, lines, given)?;
        while self.sea.open(known) != 0 {
            // A ship's cell tells more than water does, so the choice is biased towards ships.
            let open = self.sea.open(known);
            let among = if open & hidden != 0 && random.below(3) > 0 {
                open & hidden
            } else {
                open
            };
            let index = members(among).nth(random.below(among.count_ones() as usize))?;
            let cell: Set = 1 << index;
            let clue = Known {
                ship: cell & hidden,
                water: cell & !hidden,
            };
            given = given.union(clue);
            known = self.sea.solve(level, lines, known.union(clue))?;
        }
        Some(given)
    }

    /// `given` reduced greedily to a minimal set of clues with which the level's steps still solve the puzzle.
    fn pruned(&self, level: Level, lines: &[Line], mut given: Known, random: &mut Random) -> Known {
        loop {
            let before = given;
            for cell in random.shuffled(members(given.ship | given.water)) {
                let fewer = Known {
                    ship: given.ship & !(1 << cell),
                    water: given.water & !(1 << cell),
                };
                if self.solves(level, lines, fewer) {
                    given = fewer;
                }
            }
            if given == before {
                return given;
            }
        }
    }

    /// Leaves out the counts of random lines for as long as the puzzle is too easy.
    fn hide_counts(&self, level: Level, lines: &mut Vec<Line>, given: Known, random: &mut Random) {
        for left_out in random.shuffled(lines.iter().copied()) {
            if !self.is_too_easy(level, lines, given) {
                break;
            }
            let mut fewer = lines.clone();
            fewer.retain(|line| line.cells != left_out.cells);
            if self.solves(level, &fewer, given) {
                *lines = fewer;
            }
        }
    }
}

impl Generator for PuzzleMaker<'_> {
    type Puzzle = Puzzle;
    const PATIENCE: usize = 200;
    const KEYS: &'static [&'static str] = &[FleetKeys::fleet];

    fn candidate(&self, level: Level, mut random: Random) -> Option<Puzzle> {
        let board = &self.field.board;
        let mut throws = THROWS;
        let ships = fleet::scatter(board, self.lengths, &mut random, &mut throws)?;
        let hidden = set_of(board, ships.iter().flatten().copied());
        let mut lines = self.counted_lines(hidden);
        let clues = self.enough_clues(level, &lines, hidden, &mut random)?;
        let given = self.pruned(level, &lines, clues, &mut random);
        self.hide_counts(level, &mut lines, given, &mut random);
        if self.is_too_easy(level, &lines, given) || !self.solves(level, &lines, given) {
            return None;
        }
        Some(Puzzle {
            ships,
            lines,
            given,
        })
    }

    fn identity(&self, puzzle: &Puzzle) -> [u128; 2] {
        let ships = set_of(&self.field.board, puzzle.ships.iter().flatten().copied());
        self.symmetries.min([ships, 0])
    }
}
