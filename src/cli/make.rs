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
    typos::stray_words,
};
use crate::{
    Document, Sheet, Template,
    config::keys::PageKeys,
    content::View,
    env::Env,
    i18n::{say, text},
};

/// Polling works with every editor's way of saving, and on network drives.
const WATCH_INTERVAL: Duration = Duration::from_millis(150);
/// The wait after a change is seen, since an editor may still be writing.
const SAVING_TIME: Duration = Duration::from_millis(50);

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

    /// What was typed, if no template or file has that name.
    pub fn missing_name(&self) -> Option<&str> {
        match self {
            Self::File(path) if !path.exists() => path.to_str(),
            Self::Template(name) if Template::find(name).is_err() => Some(name),
            _ => None,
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

/// A laid-out sheet, where it is to be written, and the warnings about both.
pub struct Job {
    pub document: Document,
    pub target: Target,
    pub warnings: Vec<crate::Diagnostic>,
}

impl Job {
    /// A job for each sheet on the command line. `opening` is called before each picture or font is read.
    pub fn all(
        arguments: &ArgMatches,
        console: Console,
        opening: &dyn Fn(&Path),
    ) -> Outcome<Vec<Self>> {
        let sheets = Input::all(arguments);
        if sheets.len() > 1 {
            check_stray_words(&sheets)?;
        }
        let mut output = arguments.get_one::<PathBuf>("output").cloned();
        if sheets.len() > 1
            && let Some(path) = &mut output
        {
            if !path.is_dir() && (path.extension().is_some() || disk::is_stream(path)) {
                return Err(Failure::input(say!(several_to_one)));
            }
            // A trailing separator marks the path as a folder, even if it does not exist yet.
            path.push("");
        }
        let load = |path: &Path| {
            opening(path);
            inputs::read_asset(path)
        };
        let mut jobs = Vec::new();
        for input in &sheets {
            let typed = input.read()?;
            let sheet = args::apply(typed.clone(), arguments)?;
            for path in sheet.named_files() {
                inputs::protect(&path);
            }
            let mut stem = input.stem().to_owned();
            stem.push(copy_suffix(&typed, &sheet));
            let target = Target::of(arguments, output.as_ref(), &stem)?;
            sheet.check_loses_no_text()?;
            let document = lay_out(&sheet, &load, console)?;
            for path in &document.named_files {
                inputs::protect(path);
            }
            document
                .notes
                .iter()
                .cloned()
                .for_each(|note| console.note(note));
            let mut warnings = document.warnings().to_vec();
            warnings.extend(target::warnings(&[target.format], &document));
            warnings.extend(target.name_warning(&document));
            jobs.push(Self {
                document,
                target,
                warnings,
            });
        }
        Ok(jobs)
    }

    /// Each job's document, and where it goes.
    pub fn outputs(jobs: &[Self]) -> Vec<(&Document, Target)> {
        jobs.iter()
            .map(|job| (&job.document, job.target.clone()))
            .collect()
    }
}

/// `-players` or `-referee` for the output's name, if a flag asks for the other view than the file
/// does. Otherwise the referee's copy could overwrite a file that is about to be handed out.
fn copy_suffix(typed: &Sheet, with_flags: &Sheet) -> String {
    let view = |sheet: &Sheet| Some(sheet.table().ok()?.peek::<PageKeys>().view.value());
    match view(with_flags) {
        Some(asked) if asked != view(typed).unwrap_or(View::Referee) => {
            format!("-{}", asked.name())
        }
        _ => String::new(),
    }
}

/// A stray word is parsed as another sheet. It is reported first, since it may cause other errors.
fn check_stray_words(sheets: &[Input<'_>]) -> Outcome<()> {
    for input in sheets {
        if let Some(word) = input.missing_name()
            && let Err(Failure::Input(error)) = input.read()
        {
            return Err(stray_words::missing_sheet(word, sheets.len(), error).into());
        }
    }
    stray_words::sheet_after_text(sheets.len()).map_or(Ok(()), |error| Err(error.into()))
}

pub fn lay_out(
    sheet: &Sheet,
    load: &dyn Fn(&Path) -> std::io::Result<Vec<u8>>,
    console: Console,
) -> Outcome<Document> {
    Ok(console.progress(text!(laying_out), |progress| {
        sheet.layout_in(Env {
            progress,
            ..Env::new(load)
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
    target::write(&Job::outputs(&jobs), console)
}

/// When a file was last saved, and its size.
fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

/// Makes the sheets again whenever one of their files, pictures or fonts changes.
fn watch(arguments: &ArgMatches, console: Console) -> Outcome<()> {
    let mut files = Vec::new();
    for input in Input::all(arguments) {
        let Input::File(file) = input else {
            return Err(Failure::input(say!(watch_needs_file)));
        };
        files.push(file);
    }
    if arguments
        .get_one::<PathBuf>("output")
        .is_some_and(|path| disk::is_stream(path))
    {
        return Err(Failure::input(say!(watch_needs_output)));
    }
    for file in &files {
        inputs::read_input(file)?;
    }
    loop {
        inputs::forget();
        // Each file, with its stamp from before it was read.
        let watched = RefCell::new(Vec::new());
        let opening = |path: &Path| watched.borrow_mut().push((path.to_owned(), stamp(path)));
        files.iter().for_each(|file| opening(file));
        if let Err(failure) = once(arguments, console, &opening) {
            failure.report();
        }
        console.note(say!(watching, name = files[0].display()));
        let watched = watched.into_inner();
        while watched.iter().all(|(path, old)| stamp(path) == *old) {
            std::thread::sleep(WATCH_INTERVAL);
        }
        std::thread::sleep(SAVING_TIME);
    }
}
