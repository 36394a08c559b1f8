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
    console::{Console, Failure, Outcome},
    disk, inputs,
    target::{self, Target},
};
use crate::{
    Document, Sheet, Template,
    sheet::Surroundings,
    wording::{say, text},
};

/// What the SHEET argument names.
pub enum Input<'a> {
    Stdin,
    File(&'a Path),
    Template(String),
}

impl<'a> Input<'a> {
    fn all(arguments: &'a ArgMatches) -> Vec<Self> {
        arguments
            .get_many::<PathBuf>("sheet")
            .expect("required")
            .map(|path| Self::of(path))
            .collect()
    }

    pub fn of(path: &'a Path) -> Self {
        let name = path.to_string_lossy();
        let is_path =
            path.is_file() || path.extension().is_some() || name.contains(std::path::is_separator);
        match &*name {
            "-" => Self::Stdin,
            _ if is_path && Template::find(&name).is_err() => Self::File(path),
            _ => Self::Template(name.into_owned()),
        }
    }

    pub fn stem(&self) -> &OsStr {
        match self {
            Self::Stdin => OsStr::new("sheet"),
            Self::File(path) => path.file_stem().unwrap_or_default(),
            Self::Template(name) => OsStr::new(name),
        }
    }

    fn read(&self) -> Outcome<Sheet> {
        Ok(match self {
            Self::Stdin => Sheet::from_file("stdin", inputs::read_stdin()?)?,
            Self::File(path) => {
                Sheet::from_file(&path.to_string_lossy(), inputs::read_input(path)?)?
            }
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
    /// One for each sheet that is named. `opening` is told of each picture and font before it is read.
    pub fn all(
        arguments: &ArgMatches,
        console: Console,
        opening: &dyn Fn(&Path),
    ) -> Outcome<Vec<Self>> {
        let (inputs, output) = (
            Input::all(arguments),
            arguments.get_one::<PathBuf>("output"),
        );
        if inputs.len() > 1
            && output.is_some_and(|path| {
                !path.is_dir() && (path.extension().is_some() || disk::is_stream(path))
            })
        {
            return Err(Failure::input(say!(several_to_one)));
        }
        let folder = output
            .filter(|_| inputs.len() > 1)
            .map(|folder| folder.join(""));
        let job = |input: &Input<'_>| {
            let (sheet, target) = (
                args::apply(input.read()?, arguments)?,
                Target::of(arguments, folder.as_ref().or(output), input.stem())?,
            );
            let load = |path: &Path| {
                opening(path);
                inputs::read_asset(path)
            };
            let document = lay_out(&sheet, &load, console)?;
            let warnings = [
                document.warnings(),
                &target::warnings(&[target.format], &document),
            ]
            .concat();
            Ok(Self {
                document,
                target,
                warnings,
            })
        };
        inputs.iter().map(job).collect()
    }
}

pub fn lay_out(
    sheet: &Sheet,
    load: &dyn Fn(&Path) -> std::io::Result<Vec<u8>>,
    console: Console,
) -> Outcome<Document> {
    Ok(console.progress(text!(laying_out), |progress| {
        sheet.layout_in(Surroundings {
            progress,
            ..Surroundings::usual(load)
        })
    })?)
}

pub fn run(arguments: &ArgMatches, console: Console) -> Outcome<()> {
    if arguments.get_flag("watch") {
        watch(arguments, console)
    } else {
        once(arguments, console, &|_| ())
    }
}

fn once(arguments: &ArgMatches, console: Console, opening: &dyn Fn(&Path)) -> Outcome<()> {
    let jobs = Job::all(arguments, console, opening)?;
    console.warn(jobs.iter().flat_map(|job| &job.warnings));
    target::write(
        &jobs
            .iter()
            .map(|job| (&job.document, job.target.clone()))
            .collect::<Vec<_>>(),
        console,
    )
}

/// Looking a few times a second works with every editor's way of saving, and on network drives.
fn watch(arguments: &ArgMatches, console: Console) -> Outcome<()> {
    let files = Input::all(arguments).into_iter().map(|input| {
        if let Input::File(file) = input {
            Some(file)
        } else {
            None
        }
    });
    let Some(files) = files.collect::<Option<Vec<&Path>>>() else {
        return Err(Failure::input(say!(watch_needs_file)));
    };
    if arguments
        .get_one::<PathBuf>("output")
        .is_some_and(|path| disk::is_stream(path))
    {
        return Err(Failure::input(say!(watch_needs_output)));
    }
    files
        .iter()
        .try_for_each(|file| inputs::read_input(file).map(drop))?;
    let stamp = |path: &Path| -> Option<(SystemTime, u64)> {
        path.metadata()
            .ok()
            .and_then(|it| Some((it.modified().ok()?, it.len())))
    };
    loop {
        inputs::forget();
        let watched = RefCell::new(
            files
                .iter()
                .map(|&file| (file.to_owned(), stamp(file)))
                .collect::<Vec<_>>(),
        );
        if let Err(failure) = once(arguments, console, &|path| {
            watched.borrow_mut().push((path.to_owned(), stamp(path)))
        }) {
            failure.report();
        }
        console.note(say!(watching, name = files[0].display().to_string()));
        while watched
            .borrow()
            .iter()
            .all(|(path, seen)| stamp(path) == *seen)
        {
            std::thread::sleep(Duration::from_millis(150));
        }
        // An editor may still be writing.
        std::thread::sleep(Duration::from_millis(50));
    }
}
