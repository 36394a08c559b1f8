//! The pictures that are found by colouring cells.

use crate::{
    games::random::Random,
    hex::{Board, Cell, Orientation, Step},
    i18n::{Text, text},
};

/// The first and the last half row of each run of coloured cells in a column.
type Runs = &'static [(i32, i32)];

/// A picture that is symmetric from left to right, so that only one half is stored.
pub struct Picture {
    name: Text,
    /// The columns of one half, from the middle outward.
    columns: &'static [Runs],
}

#[rustfmt::skip]
pub const BUTTERFLY: Picture =
    Picture { name: text!(butterfly), columns: &[&[(4, 8)], &[(3, 7)], &[(0, 4), (8, 10)], &[(1, 3), (9, 9)]] };

/// The only pictures without `more-pictures`. A seed must keep its puzzles, so these cannot change.
#[rustfmt::skip]
pub static FIRST_SIX: [Picture; 6] = [
    Picture { name: text!(heart), columns: &[&[(2, 10)], &[(1, 9)], &[(0, 6)], &[(1, 3)]] },
    Picture { name: text!(fir), columns: &[&[(0, 12)], &[(3, 9)], &[(6, 8)], &[(9, 9)]] },
    Picture { name: text!(mushroom), columns: &[&[(0, 10)], &[(1, 5)], &[(2, 4)], &[(3, 5)]] },
    Picture { name: text!(anchor), columns: &[&[(0, 12)], &[(3, 3), (11, 11)], &[(10, 10)], &[(7, 9)]] },
    BUTTERFLY,
    Picture { name: text!(house), columns: &[&[(0, 4), (10, 10)], &[(1, 3), (9, 9)], &[(2, 10)], &[(3, 3)]] },
];

#[rustfmt::skip]
static MORE: [Picture; 10] = [
    Picture { name: text!(rocket), columns: &[&[(0, 2), (6, 12)], &[(3, 11)], &[(10, 14)]] },
    Picture { name: text!(crown), columns: &[&[(0, 8)], &[(5, 9)], &[(6, 8)], &[(1, 9)]] },
    Picture { name: text!(umbrella), columns: &[&[(0, 14)], &[(1, 3)], &[(2, 4)], &[(3, 5)]] },
    Picture { name: text!(flower), columns: &[&[(2, 2), (6, 18)], &[(1, 7), (15, 15)], &[(4, 4), (12, 14)]] },
    Picture { name: text!(smile), columns: &[&[(12, 12)], &[(1, 3), (11, 11)], &[(10, 10)], &[(7, 9)]] },
    Picture { name: text!(goblet), columns: &[&[(2, 14)], &[(1, 7), (15, 15)], &[(2, 6)], &[(1, 3)]] },
    Picture { name: text!(cat), columns: &[&[(4, 6), (10, 12)], &[(3, 3), (7, 11)], &[(2, 10)], &[(1, 9)]] },
    Picture { name: text!(snowman), columns: &[&[(0, 0), (4, 6), (14, 14)], &[(1, 3), (7, 7), (13, 13)], &[(8, 12)]] },
    Picture { name: text!(glasses), columns: &[&[(2, 2)], &[(1, 3)], &[(0, 0), (4, 4)], &[(1, 3)]] },
    Picture { name: text!(sun), columns: &[&[(0, 0), (4, 8), (12, 12)], &[(5, 7)], &[], &[(3, 3), (9, 9)]] },
];

/// Pictures for a board of 5 × 5.
#[rustfmt::skip]
static SMALL: [Picture; 12] = [
    Picture { name: text!(heart), columns: &[&[(2, 8)], &[(1, 7)], &[(2, 4)]] },
    Picture { name: text!(flower), columns: &[&[(0, 0), (4, 8)], &[(1, 3)]] },
    Picture { name: text!(arrow), columns: &[&[(0, 8)], &[(1, 1)], &[(2, 2)]] },
    Picture { name: text!(smile), columns: &[&[(8, 8)], &[(1, 1), (7, 7)], &[(6, 6)]] },
    Picture { name: text!(fir), columns: &[&[(0, 8)], &[(3, 5)], &[(6, 6)]] },
    Picture { name: text!(bow), columns: &[&[(4, 4)], &[(3, 5)], &[(2, 6)]] },
    Picture { name: text!(ring), columns: &[&[(0, 0), (8, 8)], &[(1, 1), (7, 7)], &[(2, 6)]] },
    Picture { name: text!(mushroom), columns: &[&[(0, 8)], &[(1, 3)], &[(2, 4)]] },
    Picture { name: text!(star), columns: &[&[(2, 6)], &[(1, 7)], &[(4, 4)]] },
    Picture { name: text!(letter_m), columns: &[&[(2, 2)], &[(1, 1)], &[(0, 8)]] },
    Picture { name: text!(cactus), columns: &[&[(0, 8)], &[(5, 5)], &[(2, 4)]] },
    Picture { name: text!(crown), columns: &[&[(2, 8)], &[(5, 7)], &[(2, 8)]] },
];

/// The radius of the largest snowflake, in cells, which makes it as wide as the other pictures.
const SNOWFLAKE_REACH: i32 = 3;

/// Picture `number` of those that fit on `board`, shuffled by `seed` and repeated in a cycle. The small ones
/// are used instead if too few of the others fit.
pub fn in_turn(board: &Board, seed: u64, number: usize) -> Option<&'static Picture> {
    let fits = |picture: &&Picture| place(board, board.cells(), &picture.steps()).is_some();
    let mut all = Vec::from_iter(FIRST_SIX.iter().chain(&MORE).filter(fits));
    if all.len() < SMALL.len() {
        all = SMALL.iter().filter(fits).collect();
    }
    let all = Random::new(seed, u64::MAX).shuffled(all);
    all.get(number.checked_rem(all.len())?).copied()
}

/// The name and the cells of `drawn`, somewhere on `board`, or of a snowflake if it is `None` or does not fit.
pub fn placed(
    board: &Board,
    drawn: Option<&Picture>,
    random: &mut Random,
) -> Option<(Text, Vec<Cell>)> {
    let anchors = random.shuffled(board.cells().iter().copied());
    if board.orientation() == Orientation::Flat
        && let Some(picture) = drawn
        && let Some(cells) = place(board, &anchors, &picture.steps())
    {
        return Some((picture.name, cells));
    }
    for reach in (1..=SNOWFLAKE_REACH).rev() {
        if let Some(cells) = place(board, &anchors, &snowflake(board, reach, random)) {
            return Some((text!(snowflake), cells));
        }
    }
    None
}

/// The cells at `steps` from the first of `anchors` that keeps them all on the board.
fn place(board: &Board, anchors: &[Cell], steps: &[Step]) -> Option<Vec<Cell>> {
    let fits = |anchor: Cell| steps.iter().all(|&step| board.contains(anchor.step(step)));
    let anchor = anchors.iter().copied().find(|&anchor| fits(anchor))?;
    Some(steps.iter().map(|&step| anchor.step(step)).collect())
}

impl Picture {
    /// The offsets of all the picture's cells from the top of its middle column.
    pub fn steps(&self) -> Vec<Step> {
        let reach = self.columns.len() as i32 - 1;
        let mut steps = Vec::new();
        for x in -reach..=reach {
            for &(first, last) in self.columns[x.unsigned_abs() as usize] {
                steps.extend((first..=last).step_by(2).map(|y| (x, y)));
            }
        }
        steps
    }
}

/// The offsets from a centre of a random pattern with sixfold rotational symmetry.
fn snowflake(board: &Board, reach: i32, random: &mut Random) -> Vec<Step> {
    let ways = board.orientation().steps();
    let mut steps = vec![(0, 0)];
    for out in 1..=reach {
        for aside in 0..=reach - out {
            // The tips are always there, and any other cell at the toss of a coin.
            if out == reach || random.below(2) == 0 {
                for (way, &(out_x, out_y)) in ways.iter().enumerate() {
                    let (aside_x, aside_y) = ways[(way + 1) % 6];
                    steps.push((out * out_x + aside * aside_x, out * out_y + aside * aside_y));
                }
            }
        }
    }
    steps
}
