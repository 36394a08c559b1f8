//! `hexsheet make`, once or whenever its files are saved.

use std::{
    cell::RefCell,
    ffi::OsStr,
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

use clap::ArgMatches;

use super::{
    args,
    console::{Console, Failure, Outcome, plain},
    disk,
    format::{self, Format, Target},
};
use crate::{Document, Sheet, Template, limits};

/// What the SHEET argument names.
enum Input<'a> {
    Stdin,
    File(&'a Path),
    Template(String),
}

impl<'a> Input<'a> {
    fn of(arguments: &'a ArgMatches) -> Self {
        let path = arguments.get_one::<PathBuf>("sheet").expect("required").as_path();
        let name = path.to_string_lossy();
        let is_path = path.is_file() || path.extension().is_some() || name.contains(std::path::is_separator);
        match &*name {
            "-" => Self::Stdin,
            _ if is_path && Template::find(&name).is_err() => Self::File(path),
            _ => Self::Template(name.into_owned()),
        }
    }

    fn stem(&self) -> &OsStr {
        match self {
            Self::Stdin => OsStr::new("sheet"),
            Self::File(path) => path.file_stem().unwrap_or_default(),
            Self::Template(name) => OsStr::new(name),
        }
    }

    fn read(&self) -> Outcome<Sheet> {
        Ok(match self {
            Self::Stdin => {
                let bytes = disk::read_from(std::io::stdin(), limits::FILE_BYTES);
                Sheet::from_toml(
                    "stdin",
                    bytes.map_err(|cause| Failure::other(format!("cannot read standard input: {cause}")))?,
                )?
            }
            Self::File(path) => Sheet::from_toml(&path.to_string_lossy(), disk::read_input(path)?)?,
            Self::Template(name) => Sheet::template(name)?,
        })
    }
}

/// A sheet laid out for its target, with every warning about the two.
pub struct Job {
    pub document: Document,
    pub target: Target,
    pub warnings: Vec<crate::Diagnostic>,
}

impl Job {
    /// `opening` is told of each picture and font before it is read.
    pub fn new(arguments: &ArgMatches, console: Console, opening: &dyn Fn(&Path)) -> Outcome<Self> {
        let input = Input::of(arguments);
        let sheet = input.read()?;
        let blank =
            sheet.is_blank().then(|| plain("the sheet file sets no key, so this is a plain grid").into_warning());
        let sheet = args::apply(sheet, arguments)?;
        let target = Target::of(arguments, input.stem())?;
        let load = |path: &Path| {
            opening(path);
            if path.canonicalize().is_ok_and(|it| target.path.canonicalize().is_ok_and(|out| out == it)) {
                return Err(std::io::Error::other(
                    "it is also the output file, and would be lost; choose another with -o",
                ));
            }
            disk::read_asset(path)
        };
        let document = console.progress("laying out", 1, |_| sheet.layout_with(load))?;
        let warnings =
            [blank.as_slice(), document.warnings(), &Format::idle_flags(&[target.format], &document)].concat();
        Ok(Self { document, target, warnings })
    }
}

pub fn run(arguments: &ArgMatches, console: Console) -> Outcome<()> {
    if arguments.get_flag("watch") { watch(arguments, console) } else { once(arguments, console, &|_| ()) }
}

fn once(arguments: &ArgMatches, console: Console, opening: &dyn Fn(&Path)) -> Outcome<()> {
    let Job { document, target, warnings } = Job::new(arguments, console, opening)?;
    console.warn(&warnings);
    format::write(&[(&document, target)], console)
}

/// Looking a few times a second works with every editor's way of saving, and on network drives.
fn watch(arguments: &ArgMatches, console: Console) -> Outcome<()> {
    let input = Input::of(arguments);
    let Input::File(file) = input else {
        return Err(Failure::input("--watch needs a sheet file; `hexsheet new` writes one to start from"));
    };
    if disk::is_stream(&Target::of(arguments, input.stem())?.path) {
        return Err(Failure::input("--watch writes again and again, so it needs a file to write to"));
    }
    disk::read_input(file)?;
    let stamp = |path: &Path| -> Option<(SystemTime, u64)> {
        path.metadata().ok().and_then(|it| Some((it.modified().ok()?, it.len())))
    };
    loop {
        let watched = RefCell::new(vec![(file.to_owned(), stamp(file))]);
        if let Err(failure) =
            once(arguments, console, &|path| watched.borrow_mut().push((path.to_owned(), stamp(path))))
        {
            failure.report();
        }
        console.note(&format!("watching {}; press Ctrl+C to stop", file.display()));
        while watched.borrow().iter().all(|(path, seen)| stamp(path) == *seen) {
            std::thread::sleep(Duration::from_millis(150));
        }
        // An editor may still be writing.
        std::thread::sleep(Duration::from_millis(50));
    }
}
