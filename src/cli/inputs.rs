//! Reading within a limit, and the one guard on every write: no file that this run has read, or
//! that its sheets name, is written over.

use std::{
    ffi::{OsStr, OsString},
    fs::File,
    io::{self, Read},
    path::{Component, Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
};

use same_file::Handle;
use unicode_normalization::UnicodeNormalization;

use super::console::{Failure, Outcome};
use crate::{
    api::archive::{Archive, is_archive},
    diagnostic::os_error,
    i18n::say,
    limits,
};

/// The path that stands for a file that came through standard input.
const STDIN: &str = "-";

#[derive(PartialEq)]
struct ReadFile {
    /// Only a file of the same size can be the same file, so the others need not be opened.
    size: u64,
    path: PathBuf,
}

impl ReadFile {
    fn is_same_as(&self, other: &Handle) -> bool {
        let handle = if self.path == Path::new(STDIN) {
            Handle::stdin()
        } else {
            Handle::from_path(&self.path)
        };
        handle.is_ok_and(|handle| handle == *other)
    }
}

static READ: Mutex<Vec<ReadFile>> = Mutex::new(Vec::new());

fn read_so_far() -> MutexGuard<'static, Vec<ReadFile>> {
    READ.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Forgets which files were read, for the next run of `--watch`.
pub fn forget() {
    read_so_far().clear();
}

/// Reads at most one byte past `limit`: enough to see that the input is too large, even if it never ends.
fn read_from(source: impl Read, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// `path` as the disk spells it: macOS saves `Ё` as `Е` and two dots, and other systems tell the
/// two apart.
fn spelt(path: &Path) -> PathBuf {
    let mut found = PathBuf::new();
    for part in path.components() {
        if !found.join(part).exists()
            && let Some(name) = same_name_in(&found, part.as_os_str())
        {
            found.push(name);
        } else {
            found.push(part);
        }
    }
    found
}

/// The entry of `folder` that is called `name`, however its letters are composed.
fn same_name_in(folder: &Path, name: &OsStr) -> Option<OsString> {
    let composed = |name: &OsStr| name.to_string_lossy().nfc().collect::<String>();
    let entries = folder.join(".").read_dir().ok()?;
    entries
        .flatten()
        .map(|entry| entry.file_name())
        .find(|other| composed(other) == composed(name))
}

/// Guards the file at `path` from this run's writes. Gives the path as the disk spells it.
pub fn protect(path: &Path) -> PathBuf {
    let path = if path.exists() {
        path.to_owned()
    } else {
        spelt(path)
    };
    if let Ok(metadata) = path.metadata()
        && metadata.is_file()
    {
        let opened = ReadFile {
            size: metadata.len(),
            path: path.clone(),
        };
        let mut all = read_so_far();
        if !all.contains(&opened) {
            all.push(opened);
        }
    }
    path
}

fn read(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    if let Some(zip) = path
        .ancestors()
        .skip(1)
        .find(|it| is_archive(it) && it.is_file())
    {
        let archive = Archive::open("", File::open(protect(zip))?);
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        return archive.map_err(io::Error::other)?.read(&name);
    }
    let limit = if is_archive(path) {
        limits::ARCHIVE_BYTES
    } else {
        limit
    };
    read_from(File::open(protect(path))?, limit)
}

pub fn read_input(path: &Path) -> Outcome<Vec<u8>> {
    read(path, limits::FILE_BYTES).map_err(|cause| {
        Failure::input(say!(
            cannot_read,
            name = path.display(),
            cause = os_error(&cause)
        ))
    })
}

pub fn read_asset(path: &Path) -> io::Result<Vec<u8>> {
    read(path, limits::ASSET_BYTES)
}

pub fn read_stdin() -> Outcome<Vec<u8>> {
    if let Ok(metadata) = Handle::stdin().and_then(|stdin| stdin.as_file().metadata())
        && metadata.is_file()
    {
        read_so_far().push(ReadFile {
            size: metadata.len(),
            path: PathBuf::from(STDIN),
        });
    }
    let message = |cause| say!(cannot_read_stdin, cause = os_error(&cause));
    read_from(io::stdin(), limits::FILE_BYTES).map_err(|cause| Failure::other(message(cause)))
}

/// Where `path` will lead once its missing folders are made: `new/../a` is `a`.
pub fn resolved(path: &Path) -> PathBuf {
    path.components()
        .fold(PathBuf::new(), |folder, part| match folder.parent() {
            Some(parent) if part == Component::ParentDir && !folder.exists() => parent.to_owned(),
            _ => folder.join(part),
        })
}

fn refuse_if_read(output: io::Result<Handle>) -> Outcome<()> {
    let Ok(output) = output else {
        return Ok(());
    };
    let Ok(metadata) = output.as_file().metadata() else {
        return Ok(());
    };
    for input in read_so_far().iter() {
        if input.size == metadata.len() && input.is_same_as(&output) {
            let name = input.path.display().to_string();
            return Err(Failure::input(say!(input_is_output, name)));
        }
    }
    Ok(())
}

/// Refuses a path that leads, by whatever name or link, to a file that was read.
pub fn guard(path: &Path) -> Outcome<()> {
    let path = resolved(path);
    if path.is_file() {
        refuse_if_read(Handle::from_path(path))
    } else {
        Ok(())
    }
}

pub fn guard_stdout() -> Outcome<()> {
    refuse_if_read(Handle::stdout())
}
