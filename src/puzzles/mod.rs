//! Books and worksheets of puzzles: a folder for each kind of puzzle, and `book` for what they share.

pub mod address_practice;
pub mod book;
pub mod checkers;
pub mod sea_battle;
