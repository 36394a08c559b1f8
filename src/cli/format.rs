//! The three formats, and which files a document becomes.

use std::path::{Path, PathBuf};

use clap::ArgMatches;

use super::{
    console::{Console, Failure, Outcome, plain},
    disk::{self, Staged},
};
use crate::{Diagnostic, Document, spec::tree::Rank};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Pdf,
    Svg,
    Png,
}

impl Format {
    pub const ALL: [Self; 3] = [Self::Pdf, Self::Svg, Self::Png];

    pub fn extension(self) -> &'static str {
        ["pdf", "svg", "png"][self as usize]
    }

    fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|format| format.extension().eq_ignore_ascii_case(name))
    }

    /// What `--format` asked for.
    pub fn asked(arguments: &ArgMatches) -> Vec<Self> {
        let names: Vec<&String> = arguments.get_many("as").into_iter().flatten().collect();
        Self::ALL.into_iter().filter(|&format| names.iter().any(|name| Self::named(name) == Some(format))).collect()
    }

    /// Warnings about flags that belong to a format which is not among `formats`.
    pub fn idle_flags(formats: &[Self], document: &Document) -> Vec<Diagnostic> {
        let is_flag = |key: &str| document.spec.values.iter().any(|typed| typed.key == key && typed.rank == Rank::Flag);
        let idle = [("dpi", Self::Png), ("svg-text", Self::Svg)]
            .into_iter()
            .filter(|(key, own)| is_flag(key) && !formats.contains(own));
        idle.map(|(key, own)| {
            plain(&format!("--{key} has no effect: it is for {} only", own.extension().to_uppercase())).into_warning()
        })
        .collect()
    }
}

/// Where one document goes, and as what.
pub struct Target {
    pub path: PathBuf,
    pub format: Format,
}

impl Target {
    /// From `-o` and `--format`; `stem` names the file if `-o` does not.
    pub fn of(arguments: &ArgMatches, stem: &std::ffi::OsStr) -> Outcome<Self> {
        let (asked, output) = (Format::asked(arguments).pop(), arguments.get_one::<PathBuf>("output"));
        let is_folder = |path: &&PathBuf| path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator);
        let Some(path) = output.filter(|path| !is_folder(path)).cloned() else {
            let (format, mut name) = (asked.unwrap_or(Format::Pdf), stem.to_owned());
            name.push(format!(".{}", format.extension()));
            return Ok(Self { path: output.map_or(Path::new(""), PathBuf::as_path).join(name), format });
        };
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        let (name, way_out) = (path.display(), "end the name in .pdf, .svg or .png, or give --format");
        let format = match (asked, Format::named(&extension)) {
            (Some(asked), Some(named)) if asked != named => {
                return Err(Failure::input(format!("--format {} does not match the name {name}", asked.extension())));
            }
            _ if extension.eq_ignore_ascii_case("toml") => {
                return Err(Failure::input(format!("{name} is a sheet file's name; end it in .pdf, .svg or .png")));
            }
            (Some(format), _) | (_, Some(format)) => format,
            _ if disk::is_stream(&path) => Format::Pdf,
            _ if extension.is_empty() => return Err(Failure::input(format!("{name} has no extension; {way_out}"))),
            _ => return Err(Failure::input(format!("unknown extension `.{extension}`; {way_out}"))),
        };
        Ok(Self { path, format })
    }

    /// The files that `document` becomes: one, or one for each page of an SVG or a PNG.
    pub fn paths(&self, document: &Document) -> Outcome<Vec<PathBuf>> {
        if self.format == Format::Png {
            document.check_png()?;
        }
        let pages = document.page_count();
        if self.format == Format::Pdf || pages == 1 {
            return Ok(vec![self.path.clone()]);
        }
        if disk::is_stream(&self.path) {
            let format = self.format.extension().to_uppercase();
            return Err(Failure::input(format!(
                "{pages} pages as {format} are {pages} files, and cannot go to standard output; name a file with -o, or use PDF"
            )));
        }
        let numbered = |page: usize| {
            let mut name = self.path.file_stem().unwrap_or_default().to_owned();
            name.push(format!("-{page:0width$}", width = pages.to_string().len()));
            name.push(self.path.extension().map(|it| format!(".{}", it.to_string_lossy())).unwrap_or_default());
            self.path.with_file_name(name)
        };
        Ok((1..=pages).map(numbered).collect())
    }

    fn render(&self, document: &Document, page: usize) -> Result<Vec<u8>, Diagnostic> {
        match self.format {
            Format::Pdf => document.pdf(),
            Format::Svg => document.svg(page),
            Format::Png => document.png(page),
        }
    }

    /// Only an SVG can be too large to hold whole: the others are compressed.
    fn stage(&self, document: &Document, page: usize, path: &Path) -> Outcome<Staged> {
        match self.format {
            Format::Svg => Staged::written_by(path, |out| document.write_svg(page, out)),
            Format::Pdf | Format::Png => Staged::new(path, &self.render(document, page)?),
        }
    }
}

/// Writes every file of every job. None replaces an older file until all are ready.
pub fn write(jobs: &[(&Document, Target)], console: Console) -> Outcome<()> {
    let mut files = Vec::new();
    for (document, target) in jobs {
        files.extend(
            target.paths(document)?.into_iter().enumerate().map(|(page, path)| (*document, target, page, path)),
        );
    }
    if let [(document, target, _, path)] = &files[..]
        && disk::is_stream(path)
    {
        let bytes = console.progress("drawing", 1, |_| target.render(document, 0))?;
        return disk::write_stream(path, &bytes, target.format != Format::Svg);
    }
    let staged = console.progress("drawing", files.len(), |step| {
        let stage = |(document, target, page, path): &(&Document, &Target, usize, PathBuf)| {
            target.stage(document, *page, path).inspect(|_| step())
        };
        files.iter().map(stage).collect::<Outcome<Vec<Staged>>>()
    })?;
    staged.into_iter().try_for_each(|file| file.commit().map(|path| console.wrote(&path)))
}
