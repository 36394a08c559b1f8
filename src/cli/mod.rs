//! The command line: arguments, files and messages.

mod args;
mod book_sheets;
mod check;
mod console;
mod disk;
mod inputs;
mod interrupt;
mod language;
mod make;
mod publish;
mod site;
mod site_folder;
mod target;

use std::{path::PathBuf, process::ExitCode};

use clap::ArgMatches;

use self::console::{Console, Failure, Outcome, print};
use crate::{
    Sheet, Template,
    diagnostic::os_error,
    games::vocabulary,
    input::{import, keys::schema},
    wording::say,
};

/// Runs the program. Not part of the library's promise.
pub fn main() -> ExitCode {
    let matches = match args::command().try_get_matches() {
        Ok(matches) => matches,
        Err(error) => return language::refuse(&error),
    };
    let (name, arguments) = matches.subcommand().expect("clap requires a command");
    let console = Console {
        quiet: arguments.get_flag("quiet"),
    };
    let outcome = match name {
        "book" => book_sheets::run(arguments, console),
        "make" => make::run(arguments, console),
        "check" => check::run(arguments, console),
        "publish" => publish::run(arguments, console),
        "list" => list(),
        "new" => new(arguments, console),
        "schema" => print(format!("{:#}\n", schema::schema(vocabulary())).as_bytes()),
        "completions" => completions(arguments),
        _ => man(),
    };
    outcome.map_or_else(|failure| failure.report(), |()| ExitCode::SUCCESS)
}

fn list() -> Outcome<()> {
    let line = |template: &Template| {
        format!(
            "{:<20}{}\n",
            template.name(),
            template.summary_in(language::lang())
        )
    };
    print(
        Template::all()
            .iter()
            .map(line)
            .collect::<String>()
            .as_bytes(),
    )
}

fn new(arguments: &ArgMatches, console: Console) -> Outcome<()> {
    let base = arguments.get_one::<PathBuf>("base").expect("required");
    let (input, name) = (make::Input::of(base), base.to_string_lossy());
    let bytes = match &input {
        make::Input::Template(_) => None,
        make::Input::File(path) => Some(inputs::read_input(path)?),
        make::Input::Stdin => Some(inputs::read_stdin()?),
    };
    let text = match bytes.map(|bytes| import::read(&name, &bytes)).transpose()? {
        None => Template::find(&name)?.starter(),
        Some(Some(map)) => {
            Sheet::from_toml(&name, &map.toml)?;
            console.warn(&map.warnings);
            map.toml
        }
        Some(None) => return Err(Failure::input(say!(not_a_map, name = name.to_string()))),
    };
    let stem = Template::find(&name).map_or(input.stem().to_string_lossy(), |template| {
        template.name().into()
    });
    let path = arguments
        .get_one::<PathBuf>("output")
        .cloned()
        .unwrap_or_else(|| format!("{stem}.toml").into());
    if disk::is_stdout(&path) {
        return print(text.as_bytes());
    }
    disk::create_new(&path, text.as_bytes())?;
    console.wrote(&path);
    Ok(())
}

fn completions(arguments: &ArgMatches) -> Outcome<()> {
    let mut script = Vec::new();
    let shell = *arguments
        .get_one::<clap_complete::Shell>("shell")
        .expect("required");
    clap_complete::generate(shell, &mut args::command(), "hexsheet", &mut script);
    print(&script)
}

/// One page for the program, with a section for each command.
fn man() -> Outcome<()> {
    let mut command = args::command().disable_help_subcommand(true);
    command.build();
    let mut page = Vec::new();
    let mut write = || -> std::io::Result<()> {
        clap_mangen::Man::new(command.clone()).render(&mut page)?;
        // `check` takes the options of `make`.
        for inner in command
            .get_subcommands()
            .filter(|inner| inner.get_name() != "check")
        {
            let mut options = Vec::new();
            clap_mangen::Man::new(inner.clone()).render_options_section(&mut options)?;
            let name = inner.get_name().to_uppercase();
            page.extend(
                String::from_utf8_lossy(&options)
                    .replace(".SH ", &format!(".SH {name}: "))
                    .bytes(),
            );
        }
        Ok(())
    };
    write().map_err(|cause| Failure::other(say!(cannot_make_manual, cause = os_error(&cause))))?;
    print(&page)
}
