//! The cells that a path of Text Mapper's goes through.

use super::line::Stop;
use crate::import::maps::map::{At, Style};

/// A cell's neighbours, clockwise from the upper left.
fn neighbours(At { column, row }: At, style: &Style) -> [At; 6] {
    // Odd lanes stand high, or to the left, unless they are swapped.
    let back = |lane: i32| (lane + i32::from(style.is_swapped)).rem_euclid(2);
    if style.is_pointy {
        let left = column - back(row);
        return [
            At::new(left, row - 1),
            At::new(left + 1, row - 1),
            At::new(column + 1, row),
            At::new(left + 1, row + 1),
            At::new(left, row + 1),
            At::new(column - 1, row),
        ];
    }
    let upper = row - back(column);
    [
        At::new(column - 1, upper),
        At::new(column, row - 1),
        At::new(column + 1, upper),
        At::new(column + 1, upper + 1),
        At::new(column, row + 1),
        At::new(column - 1, upper + 1),
    ]
}

/// Every cell of a path through `stops`. Each step goes greedily to the first neighbour whose column and row
/// are nearest those of the next stop. `None` if that takes more than `steps_left`.
pub fn walk(stops: &[Stop], style: &Style, steps_left: &mut usize) -> Option<Vec<At>> {
    let mut at = stops[0].at;
    let mut cells = vec![at];
    for Stop { at: to, .. } in &stops[1..] {
        let apart = |at: &At| (at.column - to.column).pow(2) + (at.row - to.row).pow(2);
        while at != *to {
            *steps_left = steps_left.checked_sub(1)?;
            at = neighbours(at, style).into_iter().min_by_key(apart)?;
            cells.push(at);
        }
    }
    Some(cells)
}
