//! The commands and their arguments. The flags of a sheet come from the declared keys.

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
    sync::LazyLock,
};

use clap::{Arg, ArgAction, ArgMatches, Command, builder::PossibleValuesParser, value_parser};

use super::{
    console::{Failure, Outcome},
    language::{self, lang},
    typos::flags::value_like_a_flag,
};
use crate::{
    Format, Sheet,
    config::{
        keys::{ClassKeys, FileKeys, Key, Kind, Shown, WordingKeys},
        tree::canonical,
    },
    i18n::{Text, say, text},
    import::class_list,
    registry::vocabulary,
};

const EXAMPLES: &str = "  hexsheet book
  hexsheet make sea-battle --columns 7 --rows 7 --fleet 3,2,2,1,1 -o small.pdf
  hexsheet make sea-battle-puzzles --puzzles 24 --level hard --seed 7 --booklet
  hexsheet make grid --cell 25mm --paper letter -o paper.pdf
  hexsheet make checkers-1 --cell 45mm --tile --rules --pieces -o big.pdf
  hexsheet make map.txt
  hexsheet new grid -o island.toml
  hexsheet check island.toml --json
  hexsheet publish -o public";

const BOOK_EXAMPLES: &str = "  hexsheet book
  hexsheet book --lang en --format pdf -o english
  hexsheet book --kits";

const PUBLISH_EXAMPLES: &str = "  hexsheet publish -o public
  hexsheet publish -o public --base-url https://example.org/games/";

fn examples(lines: &str) -> String {
    say!(examples, lines).of(lang())
}

/// Reads the program's arguments. A flag may have underscores, as its key may in a file:
/// `--per_page=4` is `--per-page=4`.
pub fn parse() -> Result<ArgMatches, clap::Error> {
    let hyphenated = |argument: OsString| match argument.to_str() {
        Some(text) if text.starts_with("--") && looks_like_flag(text) => {
            let flag = without_value(text);
            text.replacen(flag, &flag.replace('_', "-"), 1).into()
        }
        _ => argument,
    };
    command().try_get_matches_from(std::env::args_os().map(hyphenated))
}

/// The program's arguments as they were typed, for what must be known without clap.
pub fn typed() -> &'static [String] {
    static TYPED: LazyLock<Vec<String>> = LazyLock::new(|| {
        let text = |argument: OsString| argument.to_string_lossy().into_owned();
        std::env::args_os().map(text).collect()
    });
    &TYPED
}

/// `--name=value` gives `--name`.
pub fn without_value(argument: &str) -> &str {
    argument.split_once('=').map_or(argument, |(flag, _)| flag)
}

/// Whether `word` is written as a flag is. `-5` and `-a b` are values.
pub fn looks_like_flag(word: &str) -> bool {
    let name = word.strip_prefix("--").or(word.strip_prefix('-'));
    name.map(without_value).is_some_and(|name| {
        name.starts_with(|c: char| c.is_ascii_alphabetic()) && !name.contains(' ')
    })
}

/// Whether `word` is the flag that names the output, in either of its forms.
pub fn is_output_flag(word: &str) -> bool {
    word == "-o" || word == "--output"
}

/// Whether a flag was left without a value, and so took the next flag for one.
fn is_next_flag(value: &str) -> bool {
    looks_like_flag(value) && typed().iter().any(|argument| argument == value)
}

/// Every command with all its flags, in the terminal's language.
pub fn command() -> Command {
    let described = |name: &'static str, about: Text| Command::new(name).about(about.get(lang()));
    let language = Arg::new(WordingKeys::lang)
        .long(WordingKeys::lang)
        .value_name("ru|en")
        .global(true);
    let shell = Arg::new("shell")
        .value_name("SHELL")
        .required(true)
        .value_parser(value_parser!(clap_complete::Shell));
    let make = described("make", text!(make_about)).arg(switch("watch", text!(watch_help)));
    let check = described("check", text!(check_about)).arg(switch("json", text!(json_help)));
    let program = described("hexsheet", text!(about))
        .version(env!("CARGO_PKG_VERSION"))
        .after_help(examples(EXAMPLES))
        .subcommand_required(true)
        .arg_required_else_help(true)
        .arg(switch("quiet", text!(quiet_help)).short('q').global(true))
        .arg(language.help(text!(lang_help).get(lang())))
        .subcommand(book(described("book", text!(book_about))))
        .subcommand(sheet(make))
        .subcommand(sheet(check))
        .subcommand(described("list", text!(list_about)))
        .subcommand(new(described("new", text!(new_about))))
        .subcommand(publish(described("publish", text!(publish_about))))
        .subcommand(described("schema", text!(schema_about)))
        .subcommand(described("completions", text!(completions_about)).arg(shell))
        .subcommand(described("man", text!(man_about)));
    language::translated(program)
}

fn switch(name: &'static str, help: Text) -> Arg {
    Arg::new(name)
        .long(name)
        .action(ArgAction::SetTrue)
        .help(help.get(lang()))
}

fn path(name: &'static str, value: &'static str, help: Text) -> Arg {
    Arg::new(name)
        .value_name(value)
        .value_parser(value_parser!(PathBuf))
        .help(help.get(lang()))
}

fn output(value: &'static str, help: Text) -> Arg {
    path("output", value, help).short('o').long("output")
}

fn format(help: Text) -> Arg {
    let names = PossibleValuesParser::new(Format::ALL.iter().map(|format| format.extension()));
    Arg::new("as")
        .long("format")
        .value_name("pdf|svg|png")
        .value_parser(names)
        .hide_possible_values(true)
        .ignore_case(true)
        .help(help.get(lang()))
}

fn new(command: Command) -> Command {
    command
        .arg(path("base", "TEMPLATE", text!(base_help)).required(true))
        .arg(output("FILE", text!(new_output_help)))
        .args(vocabulary().key(FileKeys::headings).map(flag))
}

fn book(command: Command) -> Command {
    let folder = output("DIR", text!(book_output_help))
        .default_value("output")
        .hide_default_value(true);
    let formats = format(text!(book_format_help))
        .value_delimiter(',')
        .action(ArgAction::Append);
    let keys = vocabulary().keys().filter(|key| key.format.is_some());
    command
        .arg(folder)
        .arg(formats)
        .arg(switch("kits", text!(kits_help)))
        .args(keys.map(flag))
        .after_help(examples(BOOK_EXAMPLES))
}

fn publish(command: Command) -> Command {
    let url = |name: &'static str| Arg::new(name).long(name).value_name("URL");
    command
        .arg(path("catalog", "CATALOG", text!(catalog_help)))
        .arg(output("DIR", text!(site_output_help)).required(true))
        .arg(url("base-url").help(text!(base_url_help).get(lang())))
        .arg(switch("qr-on-sheet", text!(qr_help)))
        .arg(path("editor", "DIR", text!(editor_help)).long("editor"))
        .args(vocabulary().key(FileKeys::headings).map(flag))
        .arg(url("moved-from").help(text!(moved_from_help).get(lang())))
        .arg(switch("drop-links", text!(drop_links_help)))
        .arg(switch("replace-changed", text!(replace_changed_help)))
        .after_help(examples(PUBLISH_EXAMPLES))
}

fn sheet(command: Command) -> Command {
    let set = Arg::new("set")
        .long("set")
        .value_name("KEY=VALUE")
        .action(ArgAction::Append);
    let flags = vocabulary().topics().flat_map(|topic| {
        topic
            .keys
            .iter()
            .filter(|key| key.is_simple() && key.name != WordingKeys::lang)
            .map(|key| flag(key).help_heading(topic.title.get(lang())))
    });
    command
        .arg(
            path("sheet", "SHEET", text!(sheet_help))
                .required(true)
                .num_args(1..),
        )
        .arg(output("FILE", text!(output_help)))
        .arg(format(text!(format_help)))
        .arg(set.help(text!(set_help).get(lang())))
        .args(flags)
        .after_help(examples(EXAMPLES))
}

fn flag(key: &'static Key) -> Arg {
    let mut help = key.help.get(lang()).to_owned();
    if let Some(value) = key.default
        && value != "false"
    {
        help += say!(default_is, value).get(lang());
    }
    let arg = Arg::new(key.name)
        .long(key.name)
        .help(help)
        .hide_short_help(key.shown < Shown::Main)
        .allow_hyphen_values(!matches!(key.kind, Kind::Switch));
    // Values are checked by the sheet's reader, so that a flag and a file get the same message.
    match key.kind {
        Kind::Switch => arg
            .value_name("BOOL")
            .num_args(0..=1)
            .require_equals(true)
            .default_missing_value("true"),
        Kind::Count(..) | Kind::Cells | Kind::Number(..) => arg.value_name("N"),
        Kind::Length(..) => arg.value_name("LENGTH"),
        Kind::List | Kind::Pairs => arg.value_name("LIST"),
        Kind::Paper => arg.value_name("PAPER"),
        Kind::Choice(choices) => arg.value_name(
            choices
                .iter()
                .map(|choice| choice.name)
                .collect::<Vec<_>>()
                .join("|"),
        ),
        Kind::Color => arg.value_name("COLOUR"),
        Kind::File => arg.value_name("FILE").value_hint(clap::ValueHint::FilePath),
        Kind::Line(_) | Kind::Lines(_) | Kind::Tables(_) => arg.value_name("TEXT"),
    }
}

/// Lays the flags in `arguments` over `sheet`.
pub fn apply(mut sheet: Sheet, arguments: &ArgMatches) -> Outcome<Sheet> {
    let mut given: Vec<String> = Vec::new();
    for key in vocabulary()
        .keys()
        .filter(|key| key.is_simple() && arguments.ids().any(|id| id == key.name))
    {
        let value = arguments.get_one::<String>(key.name).expect("it was given");
        if is_next_flag(value) {
            let flag = format!("--{}", key.name);
            return Err(Failure::Input(value_like_a_flag(&flag, value)));
        }
        let shown = if matches!(key.kind, Kind::Switch) && value == "true" {
            ""
        } else {
            value
        };
        let flag = format!("--{} {shown}", key.name);
        // A class list with no extension would be taken for a pupil's name, so it gets `./`.
        let is_bare_file = key.name == ClassKeys::names
            && !class_list::is_file_name(value)
            && Path::new(value).is_file();
        let folder = if is_bare_file { "./" } else { "" };
        sheet = sheet.set_shown(flag, key.name, &format!("{folder}{value}"), false)?;
        given.push(key.name.to_owned());
    }
    // `book` has no `--set`.
    let Ok(Some(pairs)) = arguments.try_get_many::<String>("set") else {
        return Ok(sheet);
    };
    for pair in pairs {
        let Some((key, value)) = pair.split_once('=') else {
            return Err(Failure::input(say!(bad_set, pair)));
        };
        if given.contains(&canonical(key)) {
            return Err(Failure::input(say!(flag_twice, key = canonical(key))));
        }
        sheet = sheet.set_shown(format!("--set {pair}"), key, value.trim(), true)?;
        given.push(canonical(key));
    }
    Ok(sheet)
}
