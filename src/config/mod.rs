//! From a sheet file to a typed [`spec::Spec`]: `decode` gives its text, `tree` parses that, `keys`
//! merges and reads the values, and `spec` says what they mean together.

pub mod decode;
pub mod keys;
pub mod lines;
pub mod spec;
pub mod tree;
mod value;

pub use value::{Value, tidy};
