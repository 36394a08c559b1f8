//! Telling when two puzzles are the same, mirrored or turned.

use crate::hex::Board;

/// Each way to lay a board on itself: where every cell goes, by its place in [`Board::cells`].
pub struct Symmetries(Vec<Vec<usize>>);

impl Symmetries {
    pub fn of(board: &Board) -> Self {
        let lane = |cell| board.orientation().lane(cell);
        let axial = board
            .cells()
            .iter()
            .map(|&cell| lane(cell))
            .map(|(lane, along)| (lane, (along - lane).div_euclid(2)));
        let from_least = |points: Vec<(i32, i32)>| -> Vec<(i32, i32)> {
            let least = points.iter().copied().min().unwrap_or_default();
            points
                .into_iter()
                .map(|(q, r)| (q - least.0, r - least.1))
                .collect()
        };
        let own = from_least(axial.collect());
        let image = |way: usize| {
            let moved = |&(q, r): &(i32, i32)| {
                (0..way % 6).fold(if way < 6 { (q, r) } else { (r, q) }, |(q, r), _| {
                    (-r, q + r)
                })
            };
            from_least(own.iter().map(moved).collect())
                .iter()
                .map(|point| own.iter().position(|it| it == point))
                .collect()
        };
        Self((0..12).filter_map(image).collect())
    }

    /// The same value for all images of `sets`, each a bit for a cell.
    pub fn least<const N: usize>(&self, sets: [u128; N]) -> [u128; N] {
        let moved = |to: &[usize], set: u128| {
            (0..to.len())
                .filter(|cell| set >> cell & 1 == 1)
                .fold(0, |all, cell| all | 1 << to[cell])
        };
        self.0
            .iter()
            .map(|to| sets.map(|set| moved(to, set)))
            .min()
            .unwrap_or(sets)
    }
}

#[cfg(test)]
#[test]
fn boards_have_the_symmetries_of_their_shapes() {
    use crate::hex::{Orientation, Shape};
    let count = |shape| {
        Symmetries::of(&Board::new(shape, Orientation::Flat).unwrap())
            .0
            .len()
    };
    // A hexagon has twelve. An even number of columns allows a half turn, and an odd number a mirror.
    assert_eq!(
        [
            Shape::hexagon(3),
            Shape::rectangle(10, 10),
            Shape::rectangle(5, 5)
        ]
        .map(count),
        [12, 2, 2]
    );
}
