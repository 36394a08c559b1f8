//! The games, each in a folder of its own with its keys, its engine and its wording. A game turns a
//! [`Spec`] into parts of a book.

mod game;
mod list;
pub mod puzzle_book;
mod random;
mod templates;
#[cfg(test)]
mod tests;
pub mod variants;

mod address_practice;
mod checkers;
mod hex;
mod sea_battle;

#[cfg(doc)]
use crate::input::spec::Spec;
pub use game::{Annotation, Draft, Game, PieceSheet, Play, Work};
#[cfg(feature = "cli")]
pub use list::{BOOK_SHEETS, PUZZLE_BOOKS};
pub use list::{
    GameKeys, MOVES_KEY, SHIP_TABLE, annotations, chosen, defaults, read_spec, vocabulary,
};
pub use sea_battle::{ship_tables, ships_in};
pub use templates::Template;
