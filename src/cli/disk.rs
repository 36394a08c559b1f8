//! Writing files whole or not at all, and never over a file that this run has read.

use std::{
    fs::{self, File},
    io::{self, BufWriter, IsTerminal, Write},
    path::{Path, PathBuf},
};

use tempfile::TempPath;

use super::{
    console::{Failure, Outcome},
    inputs,
    interrupt::DeleteOnInterrupt,
    language::lang,
};
use crate::{
    diagnostic::{Diagnostic, os_error},
    i18n::say,
};

/// A longer chain of symbolic links is taken for a loop. Linux stops at the same length.
const MAX_LINKS: usize = 40;

fn to_a_terminal() -> Failure {
    Failure::input(say!(to_a_terminal))
}

pub fn is_stdout(path: &Path) -> bool {
    ["-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"]
        .iter()
        .any(|name| path == Path::new(name))
}

/// Whether `path` is a device or a pipe, which is written to and never replaced.
pub fn is_stream(path: &Path) -> bool {
    is_stdout(path) || fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
}

/// Writes to a device or a pipe. A broken pipe is no failure.
pub fn write_stream(
    path: &Path,
    is_binary: bool,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Outcome<()> {
    let (out, is_terminal): (Box<dyn Write>, bool) = if is_stdout(path) {
        inputs::guard_stdout()?;
        (Box::new(io::stdout().lock()), io::stdout().is_terminal())
    } else {
        let file = File::options().write(true).open(path);
        let file = file.map_err(|cause| cannot_write(path, &cause))?;
        let is_terminal = file.is_terminal();
        (Box::new(file), is_terminal)
    };
    if is_binary && is_terminal {
        return Err(to_a_terminal());
    }
    let mut out = BufWriter::new(out);
    match write(&mut out).and_then(|()| out.flush()) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => Err(cannot_write(path, &cause)),
        _ => Ok(()),
    }
}

pub fn cannot_write(path: &Path, cause: &io::Error) -> Failure {
    let name = path.display().to_string();
    let error = Diagnostic::error(say!(cannot_write, name, cause = os_error(cause)));
    let may_be_open = cfg!(windows) && path.is_file() && is_windows_lock(cause);
    Failure::Other(error.hint(may_be_open.then(|| say!(close_viewer_hint))))
}

/// Whether `cause` is an error that Windows gives for a file that another program has open.
fn is_windows_lock(cause: &io::Error) -> bool {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    const LOCK_VIOLATION: i32 = 33;
    const USER_MAPPED_FILE: i32 = 1224;
    matches!(
        cause.raw_os_error(),
        Some(ACCESS_DENIED | SHARING_VIOLATION | LOCK_VIOLATION | USER_MAPPED_FILE)
    )
}

/// A file written under a hidden name beside its destination. Dropping it uncommitted deletes it.
pub struct Staged {
    temporary: TempPath,
    _cleanup: DeleteOnInterrupt,
    /// The destination, with symbolic links followed.
    target: PathBuf,
    pub path: PathBuf,
}

impl Staged {
    pub fn new(path: &Path, bytes: &[u8]) -> Outcome<Self> {
        inputs::guard(path)?;
        Self::stage(path, true, |out| out.write_all(bytes))
            .map_err(|cause| cannot_write(path, &cause))
    }

    /// Like [`Self::new`], for output that can be made again, so a new file is not synced to the disk.
    pub fn written_by(
        path: &Path,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Outcome<Self> {
        inputs::guard(path)?;
        Self::stage(path, false, write).map_err(|cause| cannot_write(path, &cause))
    }

    fn stage(
        path: &Path,
        is_precious: bool,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<Self> {
        let target = follow_links(&inputs::resolved(path))?;
        let folder = folder_of(&target);
        let old = fs::metadata(&target).ok();
        match &old {
            Some(old) if old.is_dir() => {
                return Err(io::Error::other(say!(is_a_folder).of(lang())));
            }
            Some(old) if old.permissions().readonly() => {
                return Err(io::Error::other(say!(is_read_only).of(lang())));
            }
            Some(_) => {}
            None => make_folder(folder)?,
        }
        // Opened by hand so that it gets a new file's usual permissions, and errors name no
        // temporary path.
        let (file, cleanup) = DeleteOnInterrupt::new(|| {
            let file = tempfile::Builder::new()
                .prefix(".hexsheet-")
                .suffix(".tmp")
                .make_in(folder, |name| File::create_new(name))?;
            Ok((file.path().to_owned(), file))
        })?;
        let mut out = BufWriter::new(file.as_file());
        write(&mut out)?;
        let written = out.into_inner()?;
        // Sync, so that a power cut just after the renaming cannot lose the older file. New output has
        // nothing to lose, and waiting for the disk would take a sixth of the run's time.
        if is_precious || old.is_some() {
            written.sync_all()?;
        }
        if let Some(old) = old {
            file.as_file().set_permissions(old.permissions())?;
        }
        Ok(Self {
            temporary: file.into_temp_path(),
            _cleanup: cleanup,
            target,
            path: path.to_owned(),
        })
    }

    /// Renames the file to its destination, atomically.
    pub fn commit(self) -> Outcome<PathBuf> {
        self.temporary
            .persist(&self.target)
            .map_err(|failure| cannot_write(&self.path, &failure.error))?;
        Ok(self.path)
    }
}

/// The folder that holds `file`, which is `.` for a bare name.
pub fn folder_of(file: &Path) -> &Path {
    let parent = file.parent().filter(|it| !it.as_os_str().is_empty());
    parent.unwrap_or(Path::new("."))
}

pub fn make_folder(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder).map_err(|cause| {
        let Some(file) = folder.ancestors().find(|part| part.is_file()) else {
            return cause;
        };
        io::Error::other(say!(is_a_file, name = file.display()).of(lang()))
    })
}

/// Writes a file only if nothing has its name.
pub fn create_new(path: &Path, bytes: &[u8]) -> Outcome<()> {
    let exists = || Failure::input(say!(exists_already, name = path.display()));
    if path.symlink_metadata().is_ok() {
        return Err(exists());
    }
    Staged::new(path, bytes)?
        .temporary
        .persist_noclobber(path)
        .map_err(|failure| match failure.error.kind() {
            io::ErrorKind::AlreadyExists => exists(),
            _ => cannot_write(path, &failure.error),
        })
}

/// Where a chain of links ends, whether or not a file is there yet. Writing there keeps the link a
/// link.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        match fs::read_link(&path) {
            Ok(next) => path = path.parent().unwrap_or(Path::new("")).join(next),
            Err(_) => return Ok(path),
        }
    }
    Err(io::Error::other(say!(circular_links).of(lang())))
}
