//! A solver by constraint propagation, limited to the deductions that a person makes at each level. Sets of
//! cells are bitsets.
//!
//! - Starter: a line has all its ship cells, or needs all its undecided cells.
//! - Easy: ships do not bend or touch; a ship as long as the longest one left is complete.
//! - Medium: what follows from the placements that are still possible for the remaining ships.
//! - Hard: proof by contradiction. Suppose that a cell is ship or water, and see the easy steps soon fail.

mod steps;

pub use steps::{Finding, Step};

use crate::{
    games::sea_battle::fleet::ship_at,
    hex::{Board, Cell},
    puzzles::book::{
        Level,
        cell_set::{Set, members, set_of},
    },
};

/// The lookahead: rounds of easy steps within which a supposition must reach a contradiction.
const FORESIGHT: usize = 2;

/// The cells that are known to be ship, and those known to be water.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Known {
    pub ship: Set,
    pub water: Set,
}

impl Known {
    pub fn ship(ship: Set) -> Self {
        Self { ship, water: 0 }
    }

    pub fn water(water: Set) -> Self {
        Self { ship: 0, water }
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            ship: self.ship | other.ship,
            water: self.water | other.water,
        }
    }

    fn if_possible(self) -> Option<Self> {
        (self.ship & self.water == 0).then_some(self)
    }

    fn intersection(self, other: Self) -> Self {
        Self {
            ship: self.ship & other.ship,
            water: self.water & other.water,
        }
    }
}

/// A constraint: a column or a row, and how many of its cells are ship.
#[derive(Clone, Copy, Debug)]
pub struct Line {
    pub cells: Set,
    pub count: u32,
}

impl Line {
    /// How many of the line's ship cells are still to be found. `None` if it has too many.
    fn missing(&self, known: Known) -> Option<u32> {
        self.count
            .checked_sub((self.cells & known.ship).count_ones())
    }
}

/// One possible placement of a ship, and the cells round it.
#[derive(Clone, Copy)]
struct Berth {
    cells: Set,
    border: Set,
    length: usize,
}

impl Berth {
    /// What follows if a ship lies here.
    fn occupied(&self) -> Known {
        Known {
            ship: self.cells,
            water: self.border,
        }
    }
}

/// What follows whichever of `berths` holds a ship. `None` if there are none.
fn common_to<'a>(berths: impl Iterator<Item = &'a Berth>) -> Option<Known> {
    berths.map(Berth::occupied).reduce(Known::intersection)
}

/// What follows if `count` of `berths` hold a ship: all are filled if there are no more than that.
fn held_by<'a>(berths: impl Iterator<Item = &'a Berth> + Clone, count: u8) -> Option<Known> {
    if berths.clone().count() == usize::from(count) {
        berths.map(Berth::occupied).reduce(Known::union)
    } else {
        common_to(berths)
    }
}

/// Repeats `round` to a fixed point, but at most `max` times.
fn repeated(mut known: Known, max: usize, round: impl Fn(Known) -> Option<Known>) -> Option<Known> {
    for _ in 0..max {
        let before = known;
        known = round(known)?;
        if known == before {
            break;
        }
    }
    Some(known)
}

/// A connected component of known ship cells, and the cells round it.
struct Group {
    cells: Set,
    border: Set,
}

/// How much of the fleet has been found.
struct Tally {
    /// The cells of the ships that have water all round them.
    whole: Set,
    /// How many ships remain to be completed, indexed by length.
    left: Vec<u8>,
}

/// The solver for one board and one fleet.
pub struct Sea {
    pub all: Set,
    /// Each cell's neighbours on each of the three lines through it.
    axes: Vec<[Set; 3]>,
    berths: Vec<Berth>,
    /// How many ships the fleet has, indexed by length.
    fleet: Vec<u8>,
    ship_cells: u32,
}

impl Sea {
    pub fn new(board: &Board, lengths: &[usize]) -> Self {
        let steps = board.orientation().steps();
        let cells = board.cells();
        let bit = |cell: Cell| -> Set { board.index(cell).map_or(0, |index| 1 << index) };
        let axes = cells
            .iter()
            .map(|cell| {
                [0, 1, 2].map(|way| bit(cell.step(steps[way])) | bit(cell.step(steps[way + 3])))
            })
            .collect();
        let mut fleet = vec![0; lengths[0] + 1];
        for &length in lengths {
            fleet[length] += 1;
        }
        let mut sea = Self {
            all: Set::MAX >> (Set::BITS as usize - cells.len()),
            axes,
            berths: Vec::new(),
            fleet,
            ship_cells: lengths.iter().sum::<usize>() as u32,
        };
        for length in (1..=lengths[0]).filter(|length| lengths.contains(length)) {
            // A ship of one cell is the same at every heading.
            let headings = if length == 1 {
                &steps[..1]
            } else {
                &steps[..3]
            };
            for &bow in cells {
                for &heading in headings {
                    if let Some(ship) = ship_at(board, bow, heading, length) {
                        let cells = set_of(board, ship);
                        let border = sea.border(cells);
                        sea.berths.push(Berth {
                            cells,
                            border,
                            length,
                        });
                    }
                }
            }
        }
        sea
    }

    /// The cells that touch `cells` and are not among them.
    fn border(&self, cells: Set) -> Set {
        members(cells)
            .flat_map(|cell| self.axes[cell])
            .fold(0, |all, near| all | near)
            & !cells
    }

    /// The cells that are still undecided.
    pub fn open(&self, known: Known) -> Set {
        self.all & !known.ship & !known.water
    }

    fn groups(&self, mut ship: Set) -> impl Iterator<Item = Group> {
        std::iter::from_fn(move || {
            let mut cells: Set = 1 << members(ship).next()?;
            let mut border = self.border(cells);
            while border & ship != 0 {
                let joined = border & ship;
                cells |= joined;
                border = (border | self.border(joined)) & !cells;
            }
            ship &= !cells;
            Some(Group { cells, border })
        })
    }

    /// `None` if there are more whole ships of some length than the fleet has.
    fn tally(&self, known: Known) -> Option<Tally> {
        let mut whole = 0;
        let mut left = self.fleet.clone();
        for group in self.groups(known.ship) {
            if group.border & !known.water == 0 {
                let count = left.get_mut(group.cells.count_ones() as usize)?;
                *count = count.checked_sub(1)?;
                whole |= group.cells;
            }
        }
        Some(Tally { whole, left })
    }

    /// One round of deductions from the counts. Here and below, `None` means a contradiction.
    fn count(&self, lines: &[Line], mut known: Known) -> Option<Known> {
        known.water |= self.rest_of_full_lines(lines, known)?;
        known.ship |= self.needed_cells(lines, known)?;
        known.if_possible()
    }

    /// Each easy step once, wherever it applies.
    fn easy_round(&self, lines: &[Line], known: Known) -> Option<Known> {
        let mut known = self.count(lines, known)?;
        known.water |= self.bends(known.ship);
        known.water |= self.borders_of_longest(known.if_possible()?)?;
        known.if_possible()
    }

    /// The whole board counts as one more line.
    fn board_line(&self) -> Line {
        Line {
            cells: self.all,
            count: self.ship_cells,
        }
    }

    /// The open cells of the lines that have all their ship cells. `None` if one has too many.
    fn rest_of_full_lines(&self, lines: &[Line], known: Known) -> Option<Set> {
        let mut full: Set = 0;
        for line in lines.iter().chain([&self.board_line()]) {
            if line.missing(known)? == 0 {
                full |= line.cells;
            }
        }
        Some(full & self.open(known))
    }

    /// The open cells of the lines that need them all. `None` if a line cannot meet its count.
    fn needed_cells(&self, lines: &[Line], known: Known) -> Option<Set> {
        let open = self.open(known);
        let mut needed: Set = 0;
        for line in lines.iter().chain([&self.board_line()]) {
            let left = line.cells & open;
            let spare = left.count_ones().checked_sub(line.missing(known)?)?;
            if spare == 0 {
                needed |= left;
            }
        }
        Some(needed)
    }

    /// The cells where one more ship cell would make a bend.
    fn bends(&self, ship: Set) -> Set {
        let mut bends: Set = 0;
        let mut reached: [Set; 3] = [0; 3];
        for cell in members(ship) {
            let [a, b, c] = self.axes[cell];
            reached = [reached[0] | a, reached[1] | b, reached[2] | c];
            for (along, beside) in [(a, b | c), (b, a | c), (c, a | b)] {
                if along & ship != 0 {
                    bends |= beside;
                }
            }
        }
        // A cell with ship on two different lines through it would be a bend too.
        let [a, b, c] = reached;
        bends | (a & b) | (b & c) | (a & c)
    }

    /// The cells round each group that is as long as the longest ship left. `None` if one is
    /// longer.
    fn borders_of_longest(&self, known: Known) -> Option<Set> {
        let Tally { whole, left } = self.tally(known)?;
        let longest = left.iter().rposition(|&count| count > 0).unwrap_or(0) as u32;
        let mut borders: Set = 0;
        for group in self.groups(known.ship & !whole) {
            let room_to_grow = longest.checked_sub(group.cells.count_ones())?;
            if room_to_grow == 0 {
                borders |= group.border;
            }
        }
        Some(borders)
    }

    fn easy(&self, lines: &[Line], known: Known, rounds: usize) -> Option<Known> {
        repeated(known, rounds, |known| self.easy_round(lines, known))
    }

    /// Removes from `berths` those where no remaining ship can lie.
    fn rule_out(&self, berths: &mut Vec<Berth>, lines: &[Line], known: Known, tally: &Tally) {
        let has_room = |cells: Set| {
            lines.iter().all(|line| {
                line.cells & cells == 0
                    || (line.cells & (cells | known.ship)).count_ones() <= line.count
            })
        };
        berths.retain(|berth| {
            tally.left[berth.length] > 0
                && berth.cells & (known.water | tally.whole) == 0
                && berth.border & known.ship == 0
                && has_room(berth.cells)
        });
    }

    /// One round of the medium steps. It also removes from `berths` those that have been ruled out.
    fn medium(&self, lines: &[Line], known: Known, berths: &mut Vec<Berth>) -> Option<Known> {
        let tally = self.tally(known)?;
        self.rule_out(berths, lines, known, &tally);
        let Tally { whole, left } = tally;
        let mut found = known;
        // Each ship cell lies in one of the berths that cover it.
        for cell in members(known.ship & !whole) {
            let covering = berths.iter().filter(|berth| berth.cells >> cell & 1 == 1);
            found = found.union(common_to(covering)?);
        }
        // Each ship lies in one of the berths of its length.
        for (length, &count) in left.iter().enumerate() {
            if count == 0 {
                continue;
            }
            let fitting = berths.iter().filter(|berth| berth.length == length);
            found = found.union(held_by(fitting, count)?);
        }
        // A cell in no berth is water.
        let covered: Set = berths.iter().fold(0, |all, berth| all | berth.cells);
        found.water |= self.open(known) & !covered;
        Some(found)
    }

    /// Decides `cell`, if supposing that it is ship, or water, soon leads to a contradiction.
    fn suppose(&self, lines: &[Line], known: Known, cell: usize) -> Known {
        let fails = |supposed: Known| self.easy(lines, known.union(supposed), FORESIGHT).is_none();
        let (ship, water) = (Known::ship(1 << cell), Known::water(1 << cell));
        if fails(ship) {
            water
        } else if fails(water) {
            ship
        } else {
            Known::default()
        }
    }

    fn hard(&self, lines: &[Line], mut known: Known) -> Known {
        for cell in members(self.open(known)) {
            known = known.union(self.suppose(lines, known, cell));
        }
        known
    }

    /// Applies the steps no harder than `level` to a fixed point. It ends, since each round but the last
    /// decides a cell.
    pub fn solve(&self, level: Level, lines: &[Line], mut known: Known) -> Option<Known> {
        if level == Level::Starter {
            return repeated(known, usize::MAX, |known| self.count(lines, known));
        }
        let mut berths = if level > Level::Easy {
            self.berths.clone()
        } else {
            Vec::new()
        };
        loop {
            let before = self.easy(lines, known, Set::BITS as usize)?;
            if level == Level::Easy || self.open(before) == 0 {
                return Some(before);
            }
            known = self.medium(lines, before, &mut berths)?;
            if known == before && level == Level::Hard {
                known = self.hard(lines, known);
            }
            if known == before {
                return Some(known);
            }
        }
    }
}
