//! What is true of the book's games: fleets, moves and captures.

pub mod checkers;
pub mod fleet;
mod packing;
mod random;
#[cfg(test)]
mod tests;
