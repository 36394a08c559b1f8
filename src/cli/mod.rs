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
mod site_folder;
mod target;
mod typos;

use std::{path::PathBuf, process::ExitCode};

use clap::ArgMatches;

use self::console::{Console, Failure, Outcome, print};
use crate::{
    Sheet, Template,
    config::keys::{FileKeys, schema},
    diagnostic::os_error,
    i18n::say,
    import::maps,
    registry::vocabulary,
};

/// Runs the program. Not part of the library's stable interface.
pub fn main() -> ExitCode {
    if let Some(typo) = typos::flags::misread_as_output() {
        return Failure::Input(typo).report();
    }
    let matches = match args::parse() {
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
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}

fn list() -> Outcome<()> {
    let line = |template: &Template| {
        format!(
            "{:<20}{}\n",
            template.name(),
            template.summary_in(language::lang())
        )
    };
    let lines: String = Template::all().iter().map(line).collect();
    print(lines.as_bytes())
}

/// Another tool's map as the text of a sheet file.
fn imported(name: &str, bytes: &[u8], arguments: &ArgMatches, console: Console) -> Outcome<String> {
    let typed = arguments
        .get_one::<String>(FileKeys::headings)
        .map_or("", String::as_str);
    let Some(map) = maps::read(name, bytes, &maps::Options::with_headings(typed)?)? else {
        return Err(Failure::input(say!(not_a_map, name)));
    };
    Sheet::from_toml(name, &map.toml)?;
    console.warn(&map.warnings);
    Ok(map.toml)
}

fn new(arguments: &ArgMatches, console: Console) -> Outcome<()> {
    let base = arguments.get_one::<PathBuf>("base").expect("required");
    let input = make::Input::of(base);
    let name = base.to_string_lossy();
    let text = match &input {
        make::Input::Template(_) => Template::find(&name)?.starter(),
        make::Input::File(path) => imported(&name, &inputs::read_input(path)?, arguments, console)?,
        make::Input::Stdin => imported(&name, &inputs::read_stdin()?, arguments, console)?,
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

fn man() -> Outcome<()> {
    let page = manual_page()
        .map_err(|cause| Failure::other(say!(cannot_make_manual, cause = os_error(&cause))))?;
    print(&page)
}

/// One page for the program, with a section for each command.
fn manual_page() -> std::io::Result<Vec<u8>> {
    let mut program = args::command().disable_help_subcommand(true);
    program.build();
    let mut page = Vec::new();
    clap_mangen::Man::new(program.clone()).render(&mut page)?;
    for command in program.get_subcommands() {
        // `check` takes the options of `make`.
        if command.get_name() == "check" {
            continue;
        }
        let mut options = Vec::new();
        clap_mangen::Man::new(command.clone()).render_options_section(&mut options)?;
        let heading = format!(".SH {}: ", command.get_name().to_uppercase());
        let section = String::from_utf8_lossy(&options).replace(".SH ", &heading);
        page.extend_from_slice(section.as_bytes());
    }
    Ok(page)
}
