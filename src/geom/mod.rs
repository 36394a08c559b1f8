//! Lengths, points, paths and colours. Every coordinate is in millimetres, with y pointing down.
//!
//! Only `+ - * /` and `sqrt` are used. They are exact on every platform, which trigonometry is not.

mod color;
mod length;
mod path;
mod point;

pub use color::Color;
pub use length::{Length, PT, parse_decimal, show};
pub use path::{Path, Segment};
pub use point::{Point, Rect, Size};

/// The ratio of a hexagon's width across flats to its side.
pub const SQRT_3: f64 = 1.732_050_807_568_877_2;
