//! The commands and their arguments. The flags of a sheet come from the declared keys.

use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, Command, builder::PossibleValuesParser, value_parser};

use super::{
    console::{Failure, Outcome},
    format::Format,
};
use crate::{
    Sheet,
    spec::{
        option::{Key, Kind, Scope},
        options::{TOPICS, keys},
        tree::canonical,
    },
};

const EXAMPLES: &str = "\
Examples:
  hexsheet book
  hexsheet make sea-battle --columns 7 --rows 7 --fleet 3,2,2,1,1 -o small.pdf
  hexsheet make grid --cell 25mm --paper letter -o paper.pdf
  hexsheet make grid --shape hexagon --size 6 --orientation pointy -o board.svg
  hexsheet make checkers-1 --cell 45mm --tile --rules --pieces -o big.pdf
  hexsheet new grid -o island.toml
  hexsheet check island.toml --json
  hexsheet publish -o public

Exit status: 0 is success, 2 is input that must be changed, 1 is any other failure.";

/// The sheet's keys that `book` takes.
pub const BOOK_KEYS: [&str; 3] = ["lang", "dpi", "svg-text"];

pub fn command() -> Command {
    let quiet = switch("quiet", "Print errors only").short('q').global(true);
    Command::new("hexsheet")
        .version(env!("CARGO_PKG_VERSION"))
        .about("Print-ready hex boards at true size, as PDF, SVG and PNG")
        .after_help(EXAMPLES)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .arg(quiet)
        .subcommand(Command::new("book").about("Write the sheets of A. V. Litvinenko's games").defer(book))
        .subcommand(Command::new("make").about("Make a sheet from a template or a .toml file").defer(make))
        .subcommand(Command::new("check").about("Tell what `make` would give, and write nothing").defer(check))
        .subcommand(Command::new("list").about("List the templates"))
        .subcommand(
            Command::new("new")
                .about("Write a short, commented .toml file to start from")
                .arg(Arg::new("base").value_name("TEMPLATE").required(true).help("A name from `hexsheet list`"))
                .arg(output("FILE", "A file that does not exist yet, or - [default: TEMPLATE.toml]")),
        )
        .subcommand(Command::new("publish").about("Write a static site of sheets to download").defer(publish))
        .subcommand(Command::new("schema").about("Print the JSON Schema of sheet files, for editors"))
        .subcommand(Command::new("completions").about("Print a completion script for a shell").arg(
            Arg::new("shell").value_name("SHELL").required(true).value_parser(value_parser!(clap_complete::Shell)),
        ))
        .subcommand(Command::new("man").about("Print the manual page"))
}

fn switch(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).action(ArgAction::SetTrue).help(help)
}

fn path(name: &'static str, value: &'static str, help: &'static str) -> Arg {
    Arg::new(name).value_name(value).value_parser(value_parser!(PathBuf)).help(help)
}

fn output(value: &'static str, help: &'static str) -> Arg {
    path("output", value, help).short('o').long("output")
}

fn format(help: &'static str) -> Arg {
    let names = PossibleValuesParser::new(Format::ALL.map(Format::extension));
    Arg::new("as").long("format").value_name("FORMAT").value_parser(names).ignore_case(true).help(help)
}

fn book(command: Command) -> Command {
    command
        .arg(output("DIR", "The folder to write into").default_value("output"))
        .arg(format("Only these formats [default: all three]").value_delimiter(',').action(ArgAction::Append))
        .arg(switch(
            "kits",
            "Also write each game's kit: board, rules and pieces in one PDF, in Russian and in English",
        ))
        .args(keys(Scope::Sheet).filter(|key| BOOK_KEYS.contains(&key.name)).map(flag))
        .after_help(
            "Examples:\n  hexsheet book\n  hexsheet book --lang en --format pdf -o english\n  hexsheet book --kits",
        )
}

fn make(command: Command) -> Command {
    sheet(command.arg(switch("watch", "Make it again whenever the sheet file, a picture or a font is saved")))
}

fn check(command: Command) -> Command {
    sheet(command.arg(switch("json", "Print the report as JSON")))
}

fn publish(command: Command) -> Command {
    let base = Arg::new("base-url").long("base-url").value_name("URL");
    command
        .arg(path("catalog", "CATALOG", "A .toml list of sheets [default: the book's games]"))
        .arg(output("DIR", "The site's folder").required(true))
        .arg(base.help("Where the site will live; adds QR codes, and pictures for messengers"))
        .arg(switch("qr-on-sheet", "Print each sheet's QR code on the sheet itself").requires("base-url"))
        .arg(path("editor", "DIR", "Add the sheet maker that web/build made").long("editor"))
        .arg(switch("drop-links", "Publish even if a link of the site already in DIR would be lost"))
        .after_help(
            "Examples:\n  hexsheet publish -o public\n  hexsheet publish -o public --base-url https://example.org/games/",
        )
}

fn sheet(command: Command) -> Command {
    let set = Arg::new("set").long("set").value_name("KEY=VALUE").action(ArgAction::Append);
    let topics = TOPICS.iter().filter(|topic| Scope::Sheet.takes(topic.scope));
    let flags = topics.flat_map(|topic| {
        topic.keys.iter().filter(|key| key.is_simple()).map(|key| flag(key).help_heading(topic.title[0]))
    });
    command
        .arg(path("sheet", "SHEET", "A template's name, a .toml file, or - for standard input").required(true))
        .arg(output("FILE", "The file to write, or - for standard output [default: SHEET.pdf]"))
        .arg(format("The format [default: by the file's extension, or pdf]"))
        .arg(set.help("Set any key of the file format, such as field.2.scale=0.8"))
        .args(flags)
        .after_help(EXAMPLES)
}

fn flag(key: &'static Key) -> Arg {
    let arg = Arg::new(key.name).long(key.name).help(key.help).hide_short_help(!key.is_main);
    let arg = if key.name.contains('-') { arg.alias(key.name.replace('-', "_")) } else { arg };
    // Values are checked by the sheet's reader, so that a flag and a file get the same message.
    let number = |name: &'static str| arg.clone().value_name(name).allow_hyphen_values(true);
    match key.kind {
        Kind::Switch => arg.value_name("BOOL").num_args(0..=1).require_equals(true).default_missing_value("true"),
        Kind::Count(..) | Kind::Cells | Kind::Number(..) => number("N"),
        Kind::Length(..) => number("LENGTH"),
        Kind::List => number("LIST"),
        Kind::Paper => number("PAPER"),
        Kind::Choice(choices) => arg.value_name(choices.iter().map(|[name, _]| *name).collect::<Vec<_>>().join("|")),
        Kind::Color => arg.value_name("COLOUR"),
        Kind::File => arg.value_name("FILE").value_hint(clap::ValueHint::FilePath),
        Kind::Line(_) | Kind::Lines(_) | Kind::Tables(_) => arg.value_name("TEXT"),
    }
}

/// Lays the flags in `arguments` over `sheet`.
pub fn apply(mut sheet: Sheet, arguments: &ArgMatches) -> Outcome<Sheet> {
    let mut given: Vec<String> = Vec::new();
    for key in keys(Scope::Sheet).filter(|key| key.is_simple() && arguments.ids().any(|id| id == key.name)) {
        let value = arguments.get_one::<String>(key.name).expect("it was given");
        let shown = if key.kind == Kind::Switch && value == "true" { "" } else { value };
        sheet = sheet.set_shown(format!("--{} {shown}", key.name), key.name, value, false)?;
        given.push(key.name.to_owned());
    }
    for pair in arguments.try_get_many::<String>("set").ok().flatten().into_iter().flatten() {
        let Some((key, value)) = pair.split_once('=') else {
            return Err(Failure::input(format!("--set takes KEY=VALUE, not `{pair}`")));
        };
        if given.contains(&canonical(key)) {
            return Err(Failure::input(format!("`{}` is given twice on the command line; keep one", canonical(key))));
        }
        sheet = sheet.set_shown(format!("--set {pair}"), key, value.trim(), true)?;
        given.push(canonical(key));
    }
    Ok(sheet)
}
