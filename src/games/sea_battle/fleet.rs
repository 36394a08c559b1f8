//! Placing a fleet: ships are straight, and none borders another. Random placement (rejection sampling) is
//! tried first, and then the backtracking search in `packing`.

use std::{collections::BTreeSet, iter::successors};

use super::packing;
use crate::{
    games::random::Random,
    hex::{Board, Cell, Step},
};

/// Cells in a straight line, in order.
pub type Ship = Vec<Cell>;

/// Why no placement was found. All but `GaveUp` prove that there is none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoPlacement {
    /// A ship is longer than the longest straight line.
    TooLong { ship: usize, line: usize },
    /// Ships that do not border share no corner, and the board has too few.
    TooFewCorners { needed: usize, corners: usize },
    /// Every placement was tried.
    Exhausted,
    /// The search reached its limit of work.
    GaveUp,
}

/// Throws (tries at a random position for a ship) before the backtracking search takes over.
const THROWS: usize = 40_000;
/// Throws for one ship before the whole attempt is dropped.
const THROWS_FOR_A_SHIP: usize = 200;
/// The effort that one backtracking search counts as, in throws.
const SEARCH_EFFORT: usize = 3 * THROWS;

/// A legal placement of `fleet` (lengths, longest first), always the same for the same arguments.
pub fn place(
    board: &Board,
    fleet: &[usize],
    seed: u64,
    copy: u64,
) -> Result<Vec<Ship>, NoPlacement> {
    place_counting(board, fleet, Random::new(seed, copy), &mut 0)
}

/// Like [`place`], adding to `effort` the throws that it took.
pub fn place_counting(
    board: &Board,
    fleet: &[usize],
    mut random: Random,
    effort: &mut usize,
) -> Result<Vec<Ship>, NoPlacement> {
    let mut throws = THROWS;
    while throws > 0 {
        if let Some(ships) = scatter(board, fleet, &mut random, &mut throws) {
            *effort += THROWS - throws;
            return Ok(ships);
        }
    }
    *effort += THROWS + SEARCH_EFFORT;
    let ship = fleet[0];
    let line = longest_line(board);
    if ship > line {
        return Err(NoPlacement::TooLong { ship, line });
    }
    packing::search(board, fleet, &mut random)
}

/// One attempt to put each ship at a random free position. Each try counts `throws` down.
pub fn scatter(
    board: &Board,
    fleet: &[usize],
    random: &mut Random,
    throws: &mut usize,
) -> Option<Vec<Ship>> {
    // For each cell of the board, whether a ship lies in it or beside it.
    let mut taken = vec![false; board.cells().len()];
    let mut ships = Vec::new();
    for &length in fleet {
        let ship = (0..THROWS_FOR_A_SHIP).find_map(|_| {
            *throws = throws.saturating_sub(1);
            throw(board, length, &taken, random)
        })?;
        for &cell in &ship {
            let near = board.neighbours(cell).chain([cell]);
            for index in near.flat_map(|it| board.index(it)) {
                taken[index] = true;
            }
        }
        ships.push(ship);
    }
    Some(ships)
}

/// A ship at a random place, if it lies on the board and clear of `taken`.
fn throw(board: &Board, length: usize, taken: &[bool], random: &mut Random) -> Option<Ship> {
    let bow = board.cells()[random.below(board.cells().len())];
    let heading = headings(board)[random.below(3)];
    let ship = successors(Some(bow), |cell| Some(cell.step(heading))).take(length);
    let is_free = |cell: Cell| board.index(cell).is_some_and(|index| !taken[index]);
    ship.clone().all(is_free).then(|| ship.collect())
}

/// The three directions in which a ship can lie, each toward later cells of `Board::cells`.
pub fn headings(board: &Board) -> [Step; 3] {
    let steps = board.orientation().steps();
    [steps[1], steps[2], steps[3]]
}

/// The ship that starts at `bow`, if the board has room for it.
pub fn ship_at(board: &Board, bow: Cell, heading: Step, length: usize) -> Option<Ship> {
    let ship: Ship = std::iter::once(bow)
        .chain(board.ray(bow, heading))
        .take(length)
        .collect();
    (ship.len() == length && board.contains(bow)).then_some(ship)
}

fn longest_line(board: &Board) -> usize {
    // A line is measured only from its first cell.
    let line_from = |cell: Cell, (dx, dy): Step| {
        if board.contains(cell.step((-dx, -dy))) {
            0
        } else {
            1 + board.ray(cell, (dx, dy)).count()
        }
    };
    board
        .cells()
        .iter()
        .flat_map(|&cell| headings(board).map(|heading| line_from(cell, heading)))
        .max()
        .unwrap_or(0)
}

pub fn is_straight(board: &Board, ship: &[Cell]) -> bool {
    let mut sides = ship
        .windows(2)
        .map(|pair| board.orientation().side(pair[0], pair[1]));
    sides
        .next()
        .is_none_or(|first| first.is_some() && sides.all(|side| side == first))
}

/// The cells of each ship that border another ship. A placement is legal when there are none.
pub fn touching(board: &Board, ships: &[Ship]) -> Vec<Cell> {
    let near: BTreeSet<Cell> = ships.iter().flat_map(|ship| board.around(ship)).collect();
    ships
        .iter()
        .flatten()
        .copied()
        .filter(|cell| near.contains(cell))
        .collect()
}
