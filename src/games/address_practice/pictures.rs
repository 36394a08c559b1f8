//! The pictures that are found by colouring cells.

use crate::{
    games::random::Random,
    hex::{Board, Cell, Orientation, Step},
    wording::{Text, text},
};

/// The first and the last half row of each run of coloured cells in a column.
type Runs = &'static [(i32, i32)];

/// Each is its own mirror image: the columns from the middle outward, each with its runs of half
/// rows.
const DRAWN: [(Text, [Runs; 4]); 6] = [
    (text!(heart), [&[(2, 10)], &[(1, 9)], &[(0, 6)], &[(1, 3)]]),
    (text!(fir), [&[(0, 12)], &[(3, 9)], &[(6, 8)], &[(9, 9)]]),
    (
        text!(mushroom),
        [&[(0, 10)], &[(1, 5)], &[(2, 4)], &[(3, 5)]],
    ),
    (
        text!(anchor),
        [&[(0, 12)], &[(3, 3), (11, 11)], &[(10, 10)], &[(7, 9)]],
    ),
    (
        text!(butterfly),
        [&[(4, 8)], &[(3, 7)], &[(0, 4), (8, 10)], &[(1, 3), (9, 9)]],
    ),
    (
        text!(house),
        [
            &[(0, 4), (10, 10)],
            &[(1, 3), (9, 9)],
            &[(2, 10)],
            &[(3, 3)],
        ],
    ),
];

/// The arms of the largest snowflake, in cells: it is as wide as a drawn picture.
const SNOWFLAKE_REACH: i32 = 3;

/// Picture number `index` somewhere on `board`, and its name. When the drawn ones are used up or do
/// not fit, a snowflake.
pub fn picture(board: &Board, index: usize, random: &mut Random) -> Option<(Text, Vec<Cell>)> {
    let anchors = random.shuffled(board.cells().iter().copied());
    if board.orientation() == Orientation::Flat
        && let Some((name, columns)) = DRAWN.get(index)
        && let Some(cells) = place(board, &anchors, &unfolded(columns))
    {
        return Some((*name, cells));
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

/// Steps to the cells of both halves of a drawn picture.
fn unfolded(columns: &[Runs; 4]) -> Vec<Step> {
    let mut steps = Vec::new();
    for x in -3_i32..=3 {
        for &(first, last) in columns[x.unsigned_abs() as usize] {
            steps.extend((first..=last).step_by(2).map(|y| (x, y)));
        }
    }
    steps
}

/// Steps from a centre that look the same after a sixth of a turn.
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
