//! Advice on the usual slips in typing a command. It is looked for only once the command has failed.

use clap::Command;

use super::args::{self, typed};
use crate::{
    Diagnostic,
    games::vocabulary,
    input::keys::Kind,
    wording::{Phrase, say},
};

/// A word processor turns two hyphens into one of the last two.
const DASHES: [char; 3] = ['-', '–', '—'];

/// Why clap refused `flag`, if it is a real flag that was typed wrongly or in the wrong place. Of
/// `-paper`, clap tells only `-p`.
pub fn refused_flag(flag: &str) -> Option<Diagnostic> {
    let Some(name) = flag.strip_prefix("--") else {
        return typed().iter().find_map(|word| wrong_dashes(word));
    };
    let program = built_program();
    let owners = commands_with(&program, name);
    let mut commands = typed().iter().filter_map(|it| program.find_subcommand(it));
    let command = commands.next()?.get_name();
    if owners.contains(&command) {
        Some(Diagnostic::error(say!(flag_before_command, flag, command)))
    } else if owners.is_empty() {
        None
    } else {
        let owners = owners.join(", ");
        let message = say!(flag_of_other_command, flag, command, owners);
        Some(Diagnostic::error(message))
    }
}

/// Adds advice to the `error` that there is no sheet `word`, if it may not be meant for a sheet.
pub fn missing_sheet(word: &str, error: Diagnostic) -> Diagnostic {
    let Some(place) = typed().iter().rposition(|it| it == word) else {
        return error;
    };
    // `-output a.pdf` is read as `-o utput` and a sheet.
    let misread = wrong_dashes(word).or_else(|| wrong_dashes(&typed()[place - 1]));
    misread.unwrap_or_else(|| error.hint(quoted_value(place)))
}

fn built_program() -> Command {
    let mut program = args::command();
    program.build();
    program
}

/// The names of the commands that have the flag `--name`.
fn commands_with<'a>(program: &'a Command, name: &str) -> Vec<&'a str> {
    let has_flag = |command: &&Command| {
        let mut flags = command.get_arguments();
        flags.any(|flag| flag.get_long() == Some(name))
    };
    let owners = program.get_subcommands().filter(has_flag);
    owners.map(Command::get_name).collect()
}

/// The error for `-paper` or `—paper`.
fn wrong_dashes(word: &str) -> Option<Diagnostic> {
    let written = word.split('=').next()?;
    let name = written.strip_prefix(DASHES)?;
    if commands_with(&built_program(), name).is_empty() {
        return None;
    }
    Some(Diagnostic::error(say!(flag_needs_hyphens, written, name)))
}

/// If the typed word at `place` follows a flag's value, how to make the two into one value.
fn quoted_value(place: usize) -> Option<Phrase> {
    let is_flag = |word: &String| word.starts_with('-');
    let start = typed()[..place].iter().rposition(is_flag)?;
    let mut words = typed()[start..].iter();
    let flag = words.next()?;
    let (name, joined_value) = flag.split_once('=').unwrap_or((flag, ""));
    let name = name.strip_prefix("--")?;
    let key = vocabulary().keys().find(|key| key.name == name)?;
    if !matches!(
        key.kind,
        Kind::Line | Kind::Lines | Kind::List | Kind::File | Kind::Length(..)
    ) {
        return None;
    }
    let rest: Vec<&str> = words
        .take_while(|word| !is_flag(word))
        .map(String::as_str)
        .collect();
    let value = format!("{joined_value} {}", rest.join(" "));
    Some(say!(quote_value_hint, name, value = value.trim()))
}
