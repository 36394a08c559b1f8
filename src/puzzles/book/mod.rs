//! What every book of puzzles shares: its keys, the search for enough different puzzles, and its page runs.

pub mod cell_set;
mod game;
mod key;
pub mod lesson;
mod order;
mod recipe;
mod report;
mod runs;
mod search;
mod symmetry;

pub use game::{Puzzle, PuzzleBook, PuzzleGame, Rule, check_labels};
pub use key::ShortAnswer;
pub use order::{HINTS, Level, Order, PuzzleKeys, defaults};
pub use search::Generator;
pub use symmetry::Symmetries;
