//! The games to play on paper, each in a folder of its own with its keys, its engine and its messages. A game
//! turns a `Spec` into content. `registry.rs` lists them all.

mod game;
pub mod random;
mod report;
pub mod templates;
#[cfg(test)]
mod tests;
pub mod variants;

pub mod checkers;
pub mod hex;
pub mod sea_battle;

pub use game::{Annotation, Draft, Game, PieceSheet, Play, Work, section};
pub use report::{CellReport, PuzzleReport};
pub use sea_battle::{ship_tables, ships_in};
pub use templates::Template;
