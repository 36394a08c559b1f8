//! From a user's file to a checked [`spec::Spec`]: `decode` gives its text, `import` turns another
//! tool's map into a sheet file, `tree` parses that, `keys` reads each value, and `spec` says what
//! they mean together.

pub mod class_list;
mod comments;
pub mod decode;
pub mod import;
pub mod keys;
pub mod lines;
pub mod markdown;
pub mod spec;
pub mod spreadsheet;
pub mod tile_table;
pub mod tree;
mod value;

pub use spreadsheet::Headings;
pub use value::Value;
