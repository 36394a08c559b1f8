//! The command line: arguments, files and messages.

mod args;
mod book;
mod check;
mod console;
mod disk;
mod format;
mod make;
mod publish;
mod site_folder;

use std::{path::PathBuf, process::ExitCode};

use clap::ArgMatches;

use self::console::{Console, Failure, Outcome, print};
use crate::{Template, spec::schema};

/// Runs the program. Not part of the library's promise.
pub fn main() -> ExitCode {
    let matches = args::command().get_matches();
    let (name, arguments) = matches.subcommand().expect("clap requires a command");
    let console = Console { quiet: arguments.get_flag("quiet") };
    let outcome = match name {
        "book" => book::run(arguments, console),
        "make" => make::run(arguments, console),
        "check" => check::run(arguments, console),
        "publish" => publish::run(arguments, console),
        "list" => list(),
        "new" => new(arguments, console),
        "schema" => print(format!("{:#}\n", schema::schema()).as_bytes()),
        "completions" => completions(arguments),
        _ => man(),
    };
    outcome.map_or_else(|failure| failure.report(), |()| ExitCode::SUCCESS)
}

fn list() -> Outcome<()> {
    let line = |template: &Template| format!("{:<12}{}\n", template.name(), template.summary());
    print(Template::all().iter().map(line).collect::<String>().as_bytes())
}

fn new(arguments: &ArgMatches, console: Console) -> Outcome<()> {
    let template = Template::find(arguments.get_one::<String>("base").expect("required"))?;
    let path =
        arguments.get_one::<PathBuf>("output").cloned().unwrap_or_else(|| format!("{}.toml", template.name()).into());
    if disk::is_stdout(&path) {
        return print(template.starter().as_bytes());
    }
    disk::create_new(&path, template.starter().as_bytes())?;
    console.wrote(&path);
    Ok(())
}

fn completions(arguments: &ArgMatches) -> Outcome<()> {
    let mut script = Vec::new();
    let shell = *arguments.get_one::<clap_complete::Shell>("shell").expect("required");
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
        for inner in command.get_subcommands().filter(|inner| inner.get_name() != "check") {
            let mut options = Vec::new();
            clap_mangen::Man::new(inner.clone()).render_options_section(&mut options)?;
            let name = inner.get_name().to_uppercase();
            page.extend(String::from_utf8_lossy(&options).replace(".SH ", &format!(".SH {name}: ")).bytes());
        }
        Ok(())
    };
    write().map_err(|cause| Failure::other(format!("cannot make the manual: {cause}")))?;
    print(&page)
}
