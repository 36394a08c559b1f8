//! The pictures that are found by colouring cells.

use crate::{
    games::random::Random,
    hex::{Board, Cell},
    wording::{Text, text},
};

type Runs = &'static [(i32, i32)];

/// Each is its own mirror image: the columns from the middle outward, each with its runs of half rows.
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

/// Picture number `index` somewhere on `board`, and its name. When the drawn ones are used up or do not fit, a
/// snowflake.
pub fn picture(board: &Board, index: usize, random: &mut Random) -> Option<(Text, Vec<Cell>)> {
    let anchors = random.shuffled(board.cells().iter().copied());
    let placed = |steps: &[(i32, i32)]| {
        let from = |anchor: &Cell| {
            steps
                .iter()
                .map(|&step| Some(anchor.step(step)).filter(|&cell| board.contains(cell)))
                .collect::<Option<Vec<Cell>>>()
        };
        anchors.iter().find_map(from)
    };
    let drawn = DRAWN
        .get(index)
        .filter(|_| board.orientation() == crate::hex::Orientation::Flat)
        .and_then(|(name, columns)| {
            let column = |x: i32| {
                columns[x.unsigned_abs() as usize]
                    .iter()
                    .flat_map(move |&(from, to)| (from..=to).step_by(2).map(move |y| (x, y)))
            };
            Some((
                *name,
                placed(&(-3..=3).flat_map(column).collect::<Vec<_>>())?,
            ))
        });
    drawn.or_else(|| {
        (1..=3)
            .rev()
            .find_map(|reach| Some((text!(snowflake), placed(&snowflake(board, reach, random))?)))
    })
}

/// Steps from a centre that look the same after a sixth of a turn.
fn snowflake(board: &Board, reach: i32, random: &mut Random) -> Vec<(i32, i32)> {
    let (ways, mut steps) = (board.orientation().steps(), vec![(0, 0)]);
    for (out, aside) in (1..=reach).flat_map(|out| (0..=reach - out).map(move |aside| (out, aside)))
    {
        if out == reach || random.below(2) == 0 {
            steps.extend(
                (0..6)
                    .map(|way| (ways[way], ways[(way + 1) % 6]))
                    .map(|(a, b)| (out * a.0 + aside * b.0, out * a.1 + aside * b.1)),
            );
        }
    }
    steps
}
