//! Telling when one puzzle is a reflection or a rotation of another.

use super::cell_set::members;
use crate::hex::{Board, Cell};

/// A cell in axial coordinates `(q, r)`, in which turning and mirroring are simple.
type Axial = (i32, i32);

/// A board's symmetry group: each rotation or reflection as a permutation of the indices of [`Board::cells`].
pub struct Symmetries(Vec<Vec<usize>>);

impl Symmetries {
    pub fn of(board: &Board) -> Self {
        let axial = |&cell: &Cell| {
            let (lane, along) = board.orientation().lane(cell);
            (lane, (along - lane).div_euclid(2))
        };
        let points = at_origin(board.cells().iter().map(axial).collect());
        let mut symmetries = Vec::new();
        for is_mirrored in [false, true] {
            for turns in 0..6 {
                let image = points.iter().map(|&point| moved(point, is_mirrored, turns));
                let places: Option<Vec<usize>> = at_origin(image.collect())
                    .iter()
                    .map(|target| points.iter().position(|point| point == target))
                    .collect();
                if let Some(places) = places {
                    symmetries.push(places);
                }
            }
        }
        Self(symmetries)
    }

    /// The canonical form of some bitsets of cells: the smallest of their images under all the symmetries.
    pub fn min<const N: usize>(&self, sets: [u128; N]) -> [u128; N] {
        let image =
            |to: &[usize], set: u128| members(set).fold(0u128, |all, cell| all | 1 << to[cell]);
        self.0
            .iter()
            .map(|to| sets.map(|set| image(to, set)))
            .min()
            .unwrap_or(sets)
    }
}

/// `point` mirrored or not, and then turned about the origin by `turns` sixths of a circle.
fn moved(point: Axial, is_mirrored: bool, turns: usize) -> Axial {
    let (mut q, mut r) = point;
    if is_mirrored {
        std::mem::swap(&mut q, &mut r);
    }
    for _ in 0..turns {
        (q, r) = (-r, q + r);
    }
    (q, r)
}

/// `points` translated so that the lexicographically smallest is the origin.
fn at_origin(points: Vec<Axial>) -> Vec<Axial> {
    let (min_q, min_r) = points.iter().copied().min().unwrap_or_default();
    points
        .into_iter()
        .map(|(q, r)| (q - min_q, r - min_r))
        .collect()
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
    // A hexagon has twelve symmetries. A rectangle has the identity, and a half turn if its number of columns
    // is even or a reflection if it is odd.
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
