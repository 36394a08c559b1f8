//! Cells and edges in integer coordinates, boards made of them, and their addresses.
//!
//! ```
//! use hexsheet::hex::{Board, Cell, Orientation, Shape};
//!
//! let board = Board::new(Shape::hexagon(6), Orientation::Flat).unwrap();
//! assert_eq!(board.cells().len(), 91);
//! assert_eq!(board.neighbours(Cell::new(5, 10)).count(), 6);
//! ```

mod address;
mod alphabet;
mod board;
mod cell;
mod edge_route;
mod edges;
mod lattice;
mod numbering;
mod shape;
#[cfg(test)]
mod tests;

pub(crate) use address::{AddressError, Addressing, Axis, Scheme, is_like_digits};
pub(crate) use alphabet::{Alphabet, composed, latin_label};
pub use board::Board;
pub use cell::{Cell, Orientation};
pub(crate) use cell::{Step, Vertex};
pub(crate) use edges::Edge;
pub(crate) use lattice::Lattice;
pub(crate) use numbering::{Numbering, rhombus_of};
pub use shape::Shape;
pub(crate) use shape::{Lean, Outline};
