//! A flag with the wrong dashes, before its command or on another command.

use std::sync::LazyLock;

use clap::{Arg, Command};

use crate::{
    Diagnostic,
    cli::args::{self, typed},
    i18n::say,
};

/// A word processor turns hyphens into one of the last two.
const DASHES: [char; 3] = ['-', '–', '—'];

/// Every command with all its flags.
static PROGRAM: LazyLock<Command> = LazyLock::new(|| {
    let mut program = args::command();
    program.build();
    program
});

/// A better error for an `argument` that clap refused, if it is a typo. For `-paper`, clap passes only `-p`.
pub fn refused(argument: &str) -> Option<Diagnostic> {
    let is_it = |pair: &&[String]| pair[1].starts_with(argument);
    let [before, whole] = typed().windows(2).find(is_it)? else {
        return None;
    };
    wrong_dashes(whole)
        .or_else(|| misplaced(argument))
        .or_else(|| args::is_output_flag(before).then(|| value_like_a_flag(before, whole)))
}

/// The error for a `flag` that is followed by what may be its `value`, or the next flag.
pub fn value_like_a_flag(flag: &str, value: &str) -> Diagnostic {
    Diagnostic::error(say!(missing_value, flag)).hint(say!(join_value_hint, flag, value))
}

/// The error for `-orientation=pointy`, which clap would take for `-o rientation=pointy`.
pub fn misread_as_output() -> Option<Diagnostic> {
    let is_long_flag = |word: &&String| {
        let flag = format!("-{}", args::without_value(word));
        !commands_with(&flag).is_empty()
    };
    let mut joined = typed()
        .iter()
        .filter(|it| it.starts_with("-o") && *it != "-o");
    wrong_dashes(joined.find(is_long_flag)?)
}

/// The error for `-paper`, `—paper` or `–o`.
pub fn wrong_dashes(word: &str) -> Option<Diagnostic> {
    let written = args::without_value(word);
    let name = written.trim_start_matches(DASHES);
    let is_name = name.chars().all(|c| c.is_ascii_lowercase() || c == '-');
    if name.is_empty() || name == written || !is_name {
        return None;
    }
    let hyphens = if name.len() == 1 { "-" } else { "--" };
    let flag = format!("{hyphens}{name}");
    // Accept any long name: if it is misspelt too, the next try will suggest the right one.
    let is_likely = name.len() > 1 || !commands_with(&flag).is_empty();
    (is_likely && flag != written).then(|| Diagnostic::error(say!(wrong_dashes, written, flag)))
}

fn misplaced(flag: &str) -> Option<Diagnostic> {
    let owners = commands_with(flag);
    let mut commands = typed().iter().filter_map(|it| PROGRAM.find_subcommand(it));
    let command = commands.next()?.get_name();
    if owners.is_empty() {
        return None;
    }
    if owners.contains(&command) {
        return Some(Diagnostic::error(say!(flag_before_command, flag, command)));
    }
    let owners = owners.join(", ");
    let message = say!(flag_of_other_command, flag, command, owners);
    Some(Diagnostic::error(message))
}

/// The names of the commands that have `flag`, which is written with its hyphens.
fn commands_with(flag: &str) -> Vec<&'static str> {
    let is_it = |arg: &Arg| {
        let long = arg.get_long().map(|name| format!("--{name}"));
        let short = arg.get_short().map(|letter| format!("-{letter}"));
        [long, short].iter().flatten().any(|name| name == flag)
    };
    let has_it = |command: &&Command| command.get_arguments().any(is_it);
    let owners = PROGRAM.get_subcommands().filter(has_it);
    owners.map(Command::get_name).collect()
}
