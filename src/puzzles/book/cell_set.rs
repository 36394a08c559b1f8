//! A bitset of cells, with a bit for each index in [`Board::cells`].

use crate::hex::{Board, Cell};

pub type Set = u128;

/// The most cells that a puzzle's board may have.
pub const MAX_CELLS: usize = Set::BITS as usize;

/// The indices of the cells in a set, lowest first.
pub fn members(mut set: Set) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        if set == 0 {
            return None;
        }
        let cell = set.trailing_zeros() as usize;
        set &= set - 1;
        Some(cell)
    })
}

/// The set of `cells`, without any that are off the board.
pub fn set_of(board: &Board, cells: impl IntoIterator<Item = Cell>) -> Set {
    cells
        .into_iter()
        .filter_map(|cell| board.index(cell))
        .fold(0, |set, index| set | 1 << index)
}

pub fn cells_of(board: &Board, set: Set) -> Vec<Cell> {
    members(set).map(|index| board.cells()[index]).collect()
}
