//! The solver's steps one at a time, as a lesson or a hint shows them.

use super::{Berth, Known, Line, Sea, Tally, common_to, held_by};
use crate::puzzles::book::{
    Level,
    cell_set::{Set, members},
};

/// The kinds of deduction, in the order in which a book teaches and numbers them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Step {
    /// A line has all its ship cells, so the rest is water.
    FullLine,
    /// A line needs all its undecided cells, so they are ship.
    NeededLine,
    /// Ships are straight, so the cells along both sides of two touching ship cells are water.
    Straight,
    /// A cell that would join two ship cells at an angle is water.
    Corner,
    /// A ship as long as the longest one left has water all round it.
    Whole,
    /// This and `NeededFleet` treat the whole board as one line, which helps only if some lines have no count.
    FullFleet,
    NeededFleet,
    /// What all the placements that cover a known ship cell have in common.
    ShipCell,
    /// What follows from the possible placements of the ships of one length.
    Places,
    /// A cell that no possible placement covers is water.
    NoPlace,
    /// Supposing that a cell is ship, or water, soon leads to a contradiction.
    Suppose,
}

impl Step {
    pub const ALL: [Self; 11] = [
        Self::FullLine,
        Self::NeededLine,
        Self::Straight,
        Self::Corner,
        Self::Whole,
        Self::FullFleet,
        Self::NeededFleet,
        Self::ShipCell,
        Self::Places,
        Self::NoPlace,
        Self::Suppose,
    ];

    /// The lowest level whose puzzles may need this step.
    pub fn level(self) -> Level {
        match self {
            Self::FullLine | Self::NeededLine => Level::Starter,
            Self::Straight | Self::Corner | Self::Whole => Level::Easy,
            Self::Suppose => Level::Hard,
            _ => Level::Medium,
        }
    }

    pub fn number(self) -> usize {
        self as usize + 1
    }
}

/// One use of a step.
#[derive(Clone, Debug)]
pub struct Finding {
    pub step: Step,
    /// The cells that the deduction starts from.
    pub about: Set,
    /// The ship placements that the deduction compares.
    pub places: Vec<Set>,
    /// The newly decided cells. Never empty.
    pub found: Known,
}

impl Finding {
    pub fn cells(&self) -> Set {
        self.found.ship | self.found.water
    }
}

impl Sea {
    /// Each use of `step` that decides a cell.
    pub fn findings(&self, step: Step, lines: &[Line], known: Known) -> Vec<Finding> {
        let Some(tally) = self.tally(known) else {
            return Vec::new();
        };
        let open = self.open(known);
        let mut findings = Vec::new();
        let mut add = |about: Set, found: Known, places: &[Berth]| {
            let found = Known {
                ship: found.ship & open,
                water: found.water & open,
            };
            if found != Known::default() {
                let places = places.iter().map(|berth| berth.cells).collect();
                findings.push(Finding {
                    step,
                    about,
                    places,
                    found,
                });
            }
        };
        let board = [self.board_line()];
        let lines = match step {
            Step::FullFleet | Step::NeededFleet => &board[..],
            _ => lines,
        };
        match step {
            Step::FullLine | Step::FullFleet => {
                for line in lines.iter().filter(|line| line.missing(known) == Some(0)) {
                    add(line.cells, Known::water(line.cells), &[]);
                }
            }
            Step::NeededLine | Step::NeededFleet => {
                for line in lines {
                    if line.missing(known) == Some((line.cells & open).count_ones()) {
                        add(line.cells, Known::ship(line.cells), &[]);
                    }
                }
            }
            Step::Straight => {
                for group in self.groups(known.ship) {
                    add(group.cells, Known::water(self.bends(group.cells)), &[]);
                }
            }
            Step::Corner => {
                let beside = self
                    .groups(known.ship)
                    .fold(0, |all, group| all | self.bends(group.cells));
                for cell in members(self.bends(known.ship) & !beside) {
                    add(
                        self.border(1 << cell) & known.ship,
                        Known::water(1 << cell),
                        &[],
                    );
                }
            }
            Step::Whole => {
                let longest = tally.left.iter().rposition(|&count| count > 0);
                for group in self.groups(known.ship & !tally.whole) {
                    if longest == Some(group.cells.count_ones() as usize) {
                        add(group.cells, Known::water(group.border), &[]);
                    }
                }
            }
            Step::ShipCell | Step::Places | Step::NoPlace => {
                self.weigh_places(step, lines, known, &tally, &mut add);
            }
            Step::Suppose => {
                for cell in members(open) {
                    add(1 << cell, self.suppose(lines, known, cell), &[]);
                }
            }
        }
        findings
    }

    /// The findings of the three steps that ask where the remaining ships could lie.
    fn weigh_places(
        &self,
        step: Step,
        lines: &[Line],
        known: Known,
        tally: &Tally,
        add: &mut dyn FnMut(Set, Known, &[Berth]),
    ) {
        let mut berths = self.berths.clone();
        self.rule_out(&mut berths, lines, known, tally);
        let those = |is_meant: &dyn Fn(&Berth) -> bool| {
            Vec::from_iter(berths.iter().copied().filter(is_meant))
        };
        if step == Step::ShipCell {
            for cell in members(known.ship & !tally.whole) {
                let covering = those(&|berth| berth.cells >> cell & 1 == 1);
                add(
                    1 << cell,
                    common_to(covering.iter()).unwrap_or_default(),
                    &covering,
                );
            }
        } else if step == Step::Places {
            for (length, &count) in tally.left.iter().enumerate() {
                let fitting = those(&|berth| berth.length == length);
                add(
                    0,
                    held_by(fitting.iter(), count).unwrap_or_default(),
                    &fitting,
                );
            }
        } else {
            let covered: Set = berths.iter().fold(0, |all, berth| all | berth.cells);
            add(0, Known::water(!covered), &[]);
        }
    }

    /// The first use of the first of `steps` that has one.
    pub fn first_finding(&self, steps: &[Step], lines: &[Line], known: Known) -> Option<Finding> {
        steps
            .iter()
            .find_map(|&step| self.findings(step, lines, known).into_iter().next())
    }

    /// All that `steps` give, taken one at a time.
    pub fn after_steps(&self, steps: &[Step], lines: &[Line], mut known: Known) -> Known {
        while let Some(finding) = self.first_finding(steps, lines, known) {
            known = known.union(finding.found);
        }
        known
    }
}
