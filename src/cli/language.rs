//! The language of the terminal, and clap's own words in it.

use std::{process::ExitCode, sync::LazyLock};

use clap::{
    Arg, Command,
    error::{ContextKind, ErrorKind},
};

use super::{args, console::Failure, typos};
use crate::{
    Diagnostic, Lang,
    config::Value,
    diagnostic::visible,
    i18n::{say, text},
};

/// What `--lang` says, or else the locale. It is needed before the arguments are parsed, to word
/// their errors.
pub fn lang() -> Lang {
    static LANG: LazyLock<Lang> = LazyLock::new(|| from_flag().unwrap_or_else(from_locale));
    *LANG
}

/// What the last `--lang CODE` or `--lang=CODE` says, since that is the one that a sheet gets.
pub fn from_flag() -> Option<Lang> {
    let arguments = args::typed();
    let code = arguments
        .iter()
        .enumerate()
        .rev()
        .find_map(|(at, argument)| match argument.strip_prefix("--lang")? {
            "" => arguments.get(at + 1).map(String::as_str),
            rest => rest.strip_prefix('='),
        })?;
    let index = Value::built_in("lang", code).choice(Lang::CHOICES).ok()?;
    Some(Lang::LISTED[index])
}

fn from_locale() -> Lang {
    // The C locale means no translation, whatever `LANGUAGE` lists.
    let posix = ["LC_ALL", "LC_MESSAGES", "LANG"]
        .into_iter()
        .filter_map(|name| std::env::var(name).ok())
        .find(|value| !value.is_empty());
    let locale = posix.or_else(sys_locale::get_locale).unwrap_or_default();
    match locale.split(['_', '-', '.']).next() {
        Some("ru") => Lang::Ru,
        _ => Lang::En,
    }
}

/// `command` with clap's headings and its own flags in the terminal's language.
pub fn translated(mut command: Command) -> Command {
    if lang() == Lang::En {
        return command;
    }
    command.build();
    translate_command(command).mut_subcommands(translate_command)
}

/// Translates one command, without its subcommands.
fn translate_command(mut command: Command) -> Command {
    if command.get_name() == "help" {
        command = command.about(text!(help_about).get(lang()));
    }
    let usage = text!(usage_heading).get(lang());
    let template =
        format!("{{about-with-newline}}\n{usage}: {{usage}}\n\n{{all-args}}{{after-help}}");
    command
        .help_template(template)
        .subcommand_help_heading(text!(commands_heading).get(lang()))
        .mut_args(translate_argument)
}

fn translate_argument(mut arg: Arg) -> Arg {
    if arg.get_help_heading().is_none() {
        let heading = if arg.is_positional() {
            text!(arguments_heading)
        } else {
            text!(options_heading)
        };
        arg = arg.help_heading(heading.get(lang()));
    }
    match arg.get_id().as_str() {
        "help" => arg.help(text!(help_help).get(lang())).long_help(None),
        "version" => arg.help(text!(version_help).get(lang())),
        _ => arg.hide_possible_values(true),
    }
}

/// Shows why the arguments were refused, or the help that they ask for.
pub fn refuse(error: &clap::Error) -> ExitCode {
    let part = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    let flag = part(ContextKind::InvalidArg);
    let value = part(ContextKind::InvalidValue);
    let typo = match error.kind() {
        ErrorKind::UnknownArgument => typos::flags::refused(&flag),
        ErrorKind::InvalidSubcommand => {
            typos::refused_command(&part(ContextKind::InvalidSubcommand))
        }
        _ => None,
    };
    if let Some(typo) = typo {
        return Failure::Input(typo).report();
    }
    let has_controls = args::typed().iter().any(|it| visible(it) != **it);
    let message = match error.kind() {
        ErrorKind::DisplayHelp
        | ErrorKind::DisplayVersion
        | ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => error.exit(),
        _ if lang() == Lang::En && !has_controls => error.exit(),
        ErrorKind::UnknownArgument => say!(unknown_flag, flag),
        ErrorKind::InvalidSubcommand => {
            say!(unknown_command, name = part(ContextKind::InvalidSubcommand))
        }
        ErrorKind::MissingSubcommand => say!(missing_command),
        ErrorKind::MissingRequiredArgument => say!(missing_argument, flag),
        ErrorKind::ArgumentConflict => say!(repeated_flag, flag),
        ErrorKind::InvalidUtf8 => say!(not_unicode),
        _ if value.is_empty() => say!(missing_value, flag),
        _ => say!(wrong_value, flag, value),
    };
    let near = [
        ContextKind::SuggestedArg,
        ContextKind::SuggestedSubcommand,
        ContextKind::SuggestedValue,
        ContextKind::ValidValue,
    ]
    .map(part)
    .into_iter()
    .find(|suggestion| !suggestion.is_empty());
    let error = Diagnostic::error(message).hint(near.map(|near| say!(try_hint, near)));
    Failure::Input(error.hint(say!(help_hint))).report()
}
