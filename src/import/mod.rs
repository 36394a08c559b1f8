//! Readers of everything but sheet files: spreadsheets, class lists, other tools' maps and Markdown.

pub mod class_list;
mod comments;
pub mod maps;
pub mod markdown;
pub mod spreadsheet;
mod tile_fields;
pub mod tile_table;

pub use spreadsheet::Headings;
