//! Text as people save and type it: bytes to text, text to a tree of keys with their places, and one value to what
//! it means.

pub mod decode;
pub mod tree;
mod value;

pub use value::Value;
