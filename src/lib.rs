//! Print-ready hex boards at true size, as PDF, SVG and PNG.
//!
//! A [`Sheet`] is what was asked for; laying it out gives a [`Document`], which gives bytes.
//! Nothing here touches a file, a clock or a terminal, and equal input gives equal bytes.
//!
//! ```
//! use hexsheet::Sheet;
//!
//! let document = Sheet::template("grid")?.set("cell", "25mm")?.set("paper", "letter")?.layout()?;
//! assert_eq!(document.fields()[0].across_flats, 25.0);
//! assert!(document.pdf()?.starts_with(b"%PDF"));
//! # Ok::<(), hexsheet::Diagnostic>(())
//! ```

// Some of the library serves only the command line.
#![cfg_attr(not(feature = "cli"), allow(dead_code))]

mod api;
mod catalogue;
#[cfg(feature = "cli")]
mod cli;
mod compose;
mod config;
mod content;
mod diagnostic;
#[doc(hidden)]
pub mod editor;
mod env;
mod games;
mod geom;
pub mod hex;
mod i18n;
mod import;
mod impose;
mod layout;
mod limits;
mod page;
mod pipeline;
mod puzzles;
#[cfg(test)]
mod reference_tests;
mod registry;
mod render;
#[cfg(feature = "cli")]
mod site;
mod text;

pub use api::{
    Sheet,
    document::{Document, FieldSize, Format},
    link,
};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as run_command_line;
pub use diagnostic::{Diagnostic, Severity};
pub use games::Template;
pub use i18n::Lang;
