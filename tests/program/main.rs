//! The `hexsheet` program, used as a user would use it. Tests marked `ignore` need outside readers:
//! `.ci/run` installs those and runs them.
#![cfg(feature = "cli")]

mod architecture;
mod archives;
mod book;
mod commands;
#[cfg(target_os = "linux")]
mod disk;
#[cfg(unix)]
mod docs;
mod drawing;
mod drawn;
mod errors;
mod folder;
mod format_1;
mod fuzzed;
mod input;
mod languages;
#[cfg(target_os = "linux")]
mod limits;
mod markdown;
mod names;
mod own_files;
mod parts;
mod permanent_links;
mod pictures;
mod pieces;
#[cfg(unix)]
mod press;
mod privacy;
mod publish;
mod puzzles;
mod readers;
mod release_c674313;
mod russian;
mod secrets;
mod slips;
mod tables;
#[cfg(target_os = "linux")]
mod terminal;
mod workbooks;
