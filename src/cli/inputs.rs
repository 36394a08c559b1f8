//! Reading within a limit, and the one guard on every write: no file that this run has read is written over.

use std::{
    fs::File,
    io::{self, Read},
    path::{Component, Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
};

use same_file::Handle;
use unicode_normalization::UnicodeNormalization;

use super::console::{Failure, Outcome};
use crate::{diagnostic::os_error, limits, wording::say};

/// The files that were read, by their size. Only a file of the same size can be the same file.
static READ: Mutex<Vec<(u64, PathBuf)>> = Mutex::new(Vec::new());

fn read_so_far() -> MutexGuard<'static, Vec<(u64, PathBuf)>> {
    READ.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Starts a new run.
pub fn forget() {
    read_so_far().clear();
}

/// At most one byte past `limit`: enough for the reader to refuse it, even if it never ends.
fn read_from(source: impl Read, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// `path` as the disk spells it: macOS saves `Ё` as `Е` and two dots, and other systems tell the two apart.
fn spelt(path: &Path) -> PathBuf {
    let composed = |name: &std::ffi::OsStr| name.to_string_lossy().nfc().collect::<String>();
    path.components().fold(PathBuf::new(), |folder, part| {
        let same = || {
            folder
                .join(".")
                .read_dir()
                .ok()?
                .flatten()
                .map(|entry| entry.file_name())
                .find(|name| composed(name) == composed(part.as_os_str()))
        };
        if folder.join(part).exists() {
            folder.join(part)
        } else {
            folder.join(same().unwrap_or(part.as_os_str().to_owned()))
        }
    })
}

fn read(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let path = if path.exists() {
        path.to_owned()
    } else {
        spelt(path)
    };
    let file = File::open(&path)?;
    let known = file
        .metadata()
        .ok()
        .filter(|it| it.is_file())
        .map(|it| (it.len(), path));
    let mut all = read_so_far();
    let new = known.filter(|known| !all.contains(known));
    all.extend(new);
    drop(all);
    read_from(file, limit)
}

pub fn read_input(path: &Path) -> Outcome<Vec<u8>> {
    read(path, limits::FILE_BYTES).map_err(|cause| {
        Failure::input(say!(
            cannot_read,
            name = path.display().to_string(),
            cause = os_error(&cause)
        ))
    })
}

pub fn read_asset(path: &Path) -> io::Result<Vec<u8>> {
    read(path, limits::ASSET_BYTES)
}

pub fn read_stdin() -> Outcome<Vec<u8>> {
    let redirected = Handle::stdin()
        .and_then(|it| it.as_file().metadata())
        .ok()
        .filter(|it| it.is_file());
    read_so_far().extend(redirected.map(|it| (it.len(), PathBuf::from("-"))));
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

fn refuse(output: io::Result<Handle>) -> Outcome<()> {
    let Some((size, output)) = output
        .ok()
        .and_then(|it| Some((it.as_file().metadata().ok()?.len(), it)))
    else {
        return Ok(());
    };
    let is_output = |path: &Path| {
        if path == Path::new("-") {
            Handle::stdin()
        } else {
            Handle::from_path(path)
        }
        .is_ok_and(|input| input == output)
    };
    let Some(name) = read_so_far()
        .iter()
        .find(|(own, path)| *own == size && is_output(path))
        .map(|(_, path)| path.display().to_string())
    else {
        return Ok(());
    };
    Err(Failure::input(say!(input_is_output, name)))
}

/// Refuses a path that leads, by whatever name or link, to a file that was read.
pub fn guard(path: &Path) -> Outcome<()> {
    let path = resolved(path);
    if path.is_file() {
        refuse(Handle::from_path(path))
    } else {
        Ok(())
    }
}

pub fn guard_stdout() -> Outcome<()> {
    refuse(Handle::stdout())
}
