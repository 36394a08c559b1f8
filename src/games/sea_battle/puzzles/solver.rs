//! Solving as a person does. A set of cells is a number with a bit for each.
//!
//! - Easy: a line that has all its ship cells, or needs all that it has left; ships do not bend or touch; a ship as
//!   long as the longest one left is whole.
//! - Medium: the places where the ships that are left could still lie.
//! - Hard: suppose that one cell is ship or water, and see the easy steps fail at once.

use crate::{games::puzzle_book::Level, hex::Board};

pub type Set = u128;

/// Rounds of easy steps within which a supposition must fail.
const FORESIGHT: usize = 2;

pub fn members(mut set: Set) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(cell)
    })
}

/// What is known of the cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Known {
    pub ship: Set,
    pub water: Set,
}

/// Cells, and how many of them are ship.
#[derive(Clone, Copy, Debug)]
pub struct Line {
    pub cells: Set,
    pub count: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Full,
    Needed,
    Straight,
    Whole,
}

impl Step {
    pub const ALL: [Self; 4] = [Self::Full, Self::Needed, Self::Straight, Self::Whole];
}

/// A place for a ship, and the cells round it.
#[derive(Clone, Copy)]
struct Berth {
    cells: Set,
    round: Set,
    length: usize,
}

/// A board and a fleet.
pub struct Sea {
    pub all: Set,
    /// Each cell's neighbours on each of the three lines through it.
    axes: Vec<[Set; 3]>,
    berths: Vec<Berth>,
    /// How many ships there are of each length.
    fleet: Vec<u8>,
    ship_cells: u32,
}

impl Sea {
    pub fn new(board: &Board, lengths: &[usize]) -> Self {
        let (steps, cells) = (board.orientation().steps(), board.cells());
        let bit = |cell| board.index(cell).map_or(0, |index| 1 << index);
        let axes = cells
            .iter()
            .map(|cell| {
                [0, 1, 2].map(|way| bit(cell.step(steps[way])) | bit(cell.step(steps[way + 3])))
            })
            .collect();
        let mut fleet = vec![0; lengths[0] + 1];
        lengths.iter().for_each(|&length| fleet[length] += 1);
        let mut sea = Self {
            all: Set::MAX >> (Set::BITS as usize - cells.len()),
            axes,
            berths: Vec::new(),
            fleet,
            ship_cells: lengths.iter().sum::<usize>() as u32,
        };
        for length in (1..=lengths[0]).filter(|length| lengths.contains(length)) {
            for (&start, &step) in cells.iter().flat_map(|cell| {
                steps[..if length == 1 { 1 } else { 3 }]
                    .iter()
                    .map(move |step| (cell, step))
            }) {
                let cells = std::iter::successors(Some(start), |cell| Some(cell.step(step)))
                    .take(length)
                    .fold(0, |set, cell| set | bit(cell));
                if Set::count_ones(cells) as usize == length {
                    sea.berths.push(Berth {
                        cells,
                        round: sea.round(cells),
                        length,
                    });
                }
            }
        }
        sea
    }

    fn round(&self, cells: Set) -> Set {
        members(cells)
            .flat_map(|cell| self.axes[cell])
            .fold(0, |all, near| all | near)
            & !cells
    }

    pub fn open(&self, known: Known) -> Set {
        self.all & !known.ship & !known.water
    }

    /// The groups of touching ship cells, each with the cells round it.
    fn groups(&self, mut ship: Set) -> impl Iterator<Item = (Set, Set)> {
        std::iter::from_fn(move || {
            let mut group: Set = 1 << members(ship).next()?;
            let mut round = self.round(group);
            while round & ship != 0 {
                let new = round & ship;
                group |= new;
                round = (round | self.round(new)) & !group;
            }
            ship &= !group;
            Some((group, round))
        })
    }

    /// The cells of the whole ships, and how many of each length are left. `None` if there are too many.
    fn left(&self, known: Known) -> Option<(Set, Vec<u8>)> {
        let (mut whole, mut left) = (0, self.fleet.clone());
        for (group, _) in self
            .groups(known.ship)
            .filter(|(_, round)| round & !known.water == 0)
        {
            let count = left.get_mut(group.count_ones() as usize)?;
            (*count, whole) = (count.checked_sub(1)?, whole | group);
        }
        Some((whole, left))
    }

    /// One easy step, wherever it applies. `None` if what is known cannot be.
    pub fn step(&self, step: Step, lines: &[Line], mut known: Known) -> Option<Known> {
        let (open, fleet) = (
            self.open(known),
            Line {
                cells: self.all,
                count: self.ship_cells,
            },
        );
        match step {
            Step::Full | Step::Needed => {
                for line in lines.iter().chain([&fleet]) {
                    let (has, left) = (
                        (line.cells & !open & known.ship).count_ones(),
                        line.cells & open,
                    );
                    match (step, line.count.checked_sub(has)?) {
                        (Step::Full, 0) => known.water |= left,
                        (Step::Needed, needed) if left.count_ones().checked_sub(needed)? == 0 => {
                            known.ship |= left
                        }
                        _ => {}
                    }
                }
            }
            Step::Straight => {
                let mut reached = [0; 3];
                for [a, b, c] in members(known.ship).map(|cell| self.axes[cell]) {
                    reached = [reached[0] | a, reached[1] | b, reached[2] | c];
                    for (along, beside) in [(a, b | c), (b, a | c), (c, a | b)] {
                        known.water |= if along & known.ship == 0 { 0 } else { beside };
                    }
                }
                // A cell with ship on two different lines through it would be a bend.
                known.water |=
                    reached[0] & reached[1] | reached[1] & reached[2] | reached[0] & reached[2];
            }
            Step::Whole => {
                let (whole, left) = self.left(known)?;
                let longest = left.iter().rposition(|&count| count > 0).unwrap_or(0) as u32;
                for (group, round) in self.groups(known.ship & !whole) {
                    known.water |= if longest.checked_sub(group.count_ones())? == 0 {
                        round
                    } else {
                        0
                    };
                }
            }
        }
        (known.ship & known.water == 0).then_some(known)
    }

    fn easy(&self, lines: &[Line], mut known: Known, rounds: usize) -> Option<Known> {
        for _ in 0..rounds {
            let before = known;
            known = Step::ALL
                .into_iter()
                .try_fold(known, |known, step| self.step(step, lines, known))?;
            if known == before {
                break;
            }
        }
        Some(known)
    }

    /// `berths` loses those that have been ruled out.
    fn medium(&self, lines: &[Line], mut known: Known, berths: &mut Vec<Berth>) -> Option<Known> {
        let (whole, left) = self.left(known)?;
        let has_room = |cells: Set| {
            lines.iter().all(|line| {
                line.cells & cells == 0
                    || (line.cells & (cells | known.ship)).count_ones() <= line.count
            })
        };
        berths.retain(|it| {
            left[it.length] > 0
                && it.cells & (known.water | whole) == 0
                && it.round & known.ship == 0
                && has_room(it.cells)
        });
        let shared = |among: &dyn Fn(&Berth) -> bool| {
            berths
                .iter()
                .filter(|it| among(it))
                .map(|it| (it.cells, it.round))
                .reduce(|a, b| (a.0 & b.0, a.1 & b.1))
        };
        let mut certain = members(known.ship & !whole)
            .map(|cell| shared(&|it| it.cells >> cell & 1 == 1))
            .collect::<Option<Vec<_>>>()?;
        for (length, &count) in left.iter().enumerate().filter(|(_, count)| **count > 0) {
            let own = berths.iter().filter(|it| it.length == length);
            match own.clone().count() == usize::from(count) {
                true => certain.extend(own.map(|it| (it.cells, it.round))),
                false => certain.push(shared(&|it| it.length == length)?),
            }
        }
        known.water |= self.open(known) & !berths.iter().fold(0, |all, it| all | it.cells);
        Some(
            certain
                .into_iter()
                .fold(known, |known, (ship, water)| Known {
                    ship: known.ship | ship,
                    water: known.water | water,
                }),
        )
    }

    fn hard(&self, lines: &[Line], known: Known) -> Known {
        members(self.open(known)).fold(known, |known, cell| {
            let (ship, water) = (
                Known {
                    ship: known.ship | 1 << cell,
                    ..known
                },
                Known {
                    water: known.water | 1 << cell,
                    ..known
                },
            );
            let fails = |supposed| self.easy(lines, supposed, FORESIGHT).is_none();
            if fails(ship) {
                water
            } else if fails(water) {
                ship
            } else {
                known
            }
        })
    }

    /// All that follows from `known` by steps no harder than `level`. Each round but the last decides a cell.
    pub fn solve(&self, level: Level, lines: &[Line], mut known: Known) -> Option<Known> {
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
