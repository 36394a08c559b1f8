//! Which files a document becomes, and writing them.

use std::path::{Path, PathBuf};

use clap::ArgMatches;

use super::{
    console::{Console, Failure, Outcome},
    disk::{self, Staged},
    inputs,
};
use crate::{
    Diagnostic, Document, Format,
    diagnostic::Rank,
    i18n::{say, text},
    page::Item,
    registry::vocabulary,
};

/// What `--format` asked for.
pub fn asked(arguments: &ArgMatches) -> Vec<Format> {
    let names: Vec<&String> = arguments.get_many("as").into_iter().flatten().collect();
    Format::ALL
        .iter()
        .copied()
        .filter(|&format| {
            names
                .iter()
                .any(|name| Format::from_extension(name) == Some(format))
        })
        .collect()
}

/// Warnings that depend on which formats are written.
pub fn warnings(formats: &[Format], document: &Document) -> Vec<Diagnostic> {
    let is_flag = |key: &str| {
        document
            .spec
            .table
            .entry(key)
            .is_some_and(|entry| entry.rank == Rank::Flag)
    };
    let mut messages = Vec::new();
    for key in vocabulary().keys() {
        if let Some(needed) = key.format
            && is_flag(key.name)
            && formats.iter().all(|format| format.extension() != needed)
        {
            messages.push(say!(
                idle_flag,
                key = key.name,
                name = needed.to_uppercase()
            ));
        }
    }
    let mut items = document.pages.iter().flat_map(|page| page.items());
    if formats.contains(&Format::Svg)
        && items.any(|item| matches!(item, Item::Picture(picture, ..) if crate::render::svg::is_too_large(picture)))
    {
        messages.push(say!(large_svg_picture));
    }
    messages.into_iter().map(Diagnostic::warning).collect()
}

/// Where one document goes, and as what.
#[derive(Clone)]
pub struct Target {
    pub path: PathBuf,
    pub format: Format,
}

impl Target {
    /// A warning if the document's press would not accept a file of this name.
    pub fn name_warning(&self, document: &Document) -> Option<Diagnostic> {
        let press = document.spec.setup.press?;
        let stem = self.path.file_stem()?.to_string_lossy();
        let is_taken = !press.rules().needs_latin_file_name
            || stem.chars().all(|c| c.is_ascii_alphanumeric())
            || self.format != Format::Pdf
            || super::disk::is_stream(&self.path);
        let message = say!(press_file_name, press = press.label(), name = stem);
        (!is_taken).then(|| Diagnostic::warning(message).hint(say!(press_file_name_hint)))
    }

    /// From `-o` and `--format`; `stem` names the file if `-o` does not.
    pub fn of(
        arguments: &ArgMatches,
        output: Option<&PathBuf>,
        stem: &std::ffi::OsStr,
    ) -> Outcome<Self> {
        let asked = asked(arguments).pop();
        let is_folder = |path: &&PathBuf| {
            path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator)
        };
        let Some(path) = output.filter(|path| !is_folder(path)).cloned() else {
            let format = asked.unwrap_or(Format::Pdf);
            let mut name = stem.to_owned();
            name.push(format!(".{}", format.extension()));
            return Ok(Self {
                path: output.map_or(Path::new(""), PathBuf::as_path).join(name),
                format,
            });
        };
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        let name = path.display().to_string();
        let way_out = say!(name_hint);
        let format = match (asked, Format::from_extension(&extension)) {
            (Some(asked), Some(named)) if asked != named => {
                return Err(Failure::input(say!(
                    format_mismatch,
                    name,
                    asked = asked.extension()
                )));
            }
            _ if extension.eq_ignore_ascii_case("toml") => {
                return Err(Failure::input(say!(toml_output, name)));
            }
            (Some(format), _) | (_, Some(format)) => format,
            _ if disk::is_stream(&path) => Format::Pdf,
            _ if extension.is_empty() => {
                return Err(Failure::input(say!(no_extension, name, way_out)));
            }
            _ => {
                return Err(Failure::input(say!(unknown_extension, way_out, extension)));
            }
        };
        Ok(Self { path, format })
    }

    /// The files that `document` becomes: one, or one for each page of an SVG or a PNG.
    pub fn paths(&self, document: &Document) -> Outcome<Vec<PathBuf>> {
        document.check(self.format)?;
        let pages = document.page_count();
        if self.format == Format::Pdf || pages == 1 {
            return Ok(vec![self.path.clone()]);
        }
        if disk::is_stream(&self.path) {
            let format = self.format.extension().to_uppercase();
            return Err(Failure::input(say!(pages_to_stream, pages, format)));
        }
        let numbers: Vec<usize> = document.pages.iter().map(|page| page.number).collect();
        let width = numbers[pages - 1].to_string().len();
        let numbered = |page: usize| {
            let mut name = self.path.file_stem().unwrap_or_default().to_owned();
            name.push(format!("-{page:0width$}{}", self.ending()));
            self.path.with_file_name(name)
        };
        Ok(numbers.into_iter().map(numbered).collect())
    }

    /// What follows the number in the name of a page's file.
    fn ending(&self) -> String {
        let own = self.path.extension().map(|it| it.to_string_lossy());
        format!(".{}", own.as_deref().unwrap_or(self.format.extension()))
    }

    /// The files beside `written` that look like other pages of it, from an earlier run.
    fn stale(&self, written: &[&PathBuf]) -> Vec<String> {
        let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
        let ending = self.ending();
        let is_page = |name: &String| {
            let middle = name
                .strip_prefix(&*stem)
                .and_then(|rest| rest.strip_suffix(&ending));
            middle.is_some_and(|middle| {
                middle.is_empty()
                    || middle
                        .strip_prefix('-')
                        .is_some_and(|number| number.parse::<u16>().is_ok())
            })
        };
        let folder = disk::folder_of(&self.path);
        let names = folder
            .read_dir()
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.file_name().to_string_lossy().into_owned());
        let is_ours = |name: &String| {
            written.contains(&&self.path.with_file_name(name))
                || inputs::guard(&folder.join(name)).is_err()
        };
        let mut stale: Vec<String> = names
            .filter(|name| is_page(name) && !is_ours(name))
            .collect();
        stale.sort();
        stale
    }
}

/// Each file that the jobs would write. Refuses two for one path, and any that this run has read.
pub fn plan<'a>(
    jobs: &'a [(&Document, Target)],
) -> Outcome<Vec<(&'a Document, Format, usize, PathBuf)>> {
    let mut files = Vec::new();
    let mut seen = std::collections::BTreeSet::new();
    for (document, target) in jobs {
        for (page, path) in target.paths(document)?.into_iter().enumerate() {
            inputs::guard(&path)?;
            // Some disks ignore case.
            if !seen.insert(path.to_string_lossy().to_lowercase()) {
                return Err(Failure::input(say!(written_twice, name = path.display())));
            }
            files.push((*document, target.format, page, path));
        }
    }
    Ok(files)
}

/// Moves the staged files into place. If one fails, the error says which files are new and which are not.
fn commit(staged: Vec<Staged>, console: Console) -> Outcome<()> {
    let names = Vec::from_iter(staged.iter().map(|file| file.path.display().to_string()));
    for (index, file) in staged.into_iter().enumerate() {
        match file.commit() {
            Ok(path) => console.wrote(&path),
            Err(Failure::Other(error)) if index > 0 => {
                let (new, old) = names.split_at(index);
                let hint = say!(
                    partly_written_hint,
                    new = new.join(", "),
                    old = old.join(", ")
                );
                return Err(Failure::Other(error.hint(hint)));
            }
            Err(failure) => return Err(failure),
        }
    }
    Ok(())
}

/// Writes every file of every job. None replaces an older file until all are ready.
pub fn write(jobs: &[(&Document, Target)], console: Console) -> Outcome<()> {
    let files = plan(jobs)?;
    let drawing = text!(drawing);
    if let [(document, format, _, path)] = &files[..]
        && disk::is_stream(path)
    {
        let write = |out: &mut dyn std::io::Write| document.write_checked(*format, 0, out);
        return console.progress(drawing, |_| {
            disk::write_stream(path, *format != Format::Svg, write)
        });
    }
    let staged = console.progress(drawing, |tell| -> Outcome<Vec<Staged>> {
        let mut staged = Vec::new();
        for (document, format, page, path) in &files {
            let file = Staged::written_by(path, |out| document.write_checked(*format, *page, out));
            staged.push(file?);
            tell(staged.len(), files.len());
        }
        Ok(staged)
    })?;
    commit(staged, console)?;
    let written: Vec<&PathBuf> = files.iter().map(|(.., path)| path).collect();
    let stale = jobs
        .iter()
        .filter(|(document, target)| {
            target.format != Format::Pdf && document.spec.setup.pages.is_empty()
        })
        .flat_map(|(_, target)| target.stale(&written))
        .collect::<Vec<_>>()
        .join(", ");
    if !stale.is_empty() {
        console.warn([&Diagnostic::warning(say!(stale_pages, stale))]);
    }
    match jobs
        .iter()
        .map(|(document, _)| document.booklet_count())
        .max()
    {
        None | Some(0) => {}
        Some(1) => console.note(say!(booklet_note)),
        Some(count) => console.note(say!(booklets_note, count)),
    }
    Ok(())
}

#[cfg(test)]
#[test]
fn a_rename_that_fails_says_which_pages_are_new() {
    let folder = tempfile::tempdir().unwrap();
    let paths = ["a.svg", "b.svg", "c.svg"].map(|name| folder.path().join(name));
    let staged = Vec::from_iter(
        paths
            .iter()
            .map(|path| Staged::new(path, b"new").ok().unwrap()),
    );
    std::fs::create_dir(&paths[1]).unwrap();
    let Err(Failure::Other(error)) = commit(staged, Console { quiet: true }) else {
        panic!("a file cannot take a folder's place");
    };
    let [a, b, c] = paths.each_ref().map(|path| path.display());
    let expected = format!("these are new: {a}; these are as they were: {b}, {c}");
    assert_eq!(Vec::from_iter(error.hints(crate::Lang::En)), [expected]);
    assert!(paths[0].is_file() && !paths[2].exists());
}
