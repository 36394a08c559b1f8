//! Taking temporary files away when the run is stopped by Ctrl+C or a signal.

use std::{
    fs, io,
    path::PathBuf,
    sync::{Mutex, MutexGuard, Once, PoisonError},
};

/// What a shell reports of a run that Ctrl+C stopped.
const INTERRUPTED: i32 = 130;

static PATHS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn paths() -> MutexGuard<'static, Vec<PathBuf>> {
    PATHS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// While this lives, an interrupt removes its file or folder.
pub struct DeleteOnInterrupt(PathBuf);

impl DeleteOnInterrupt {
    /// `make` makes the file. No interrupt is dealt with until its path is known.
    pub fn new<T>(make: impl FnOnce() -> io::Result<(PathBuf, T)>) -> io::Result<(T, Self)> {
        static HANDLER: Once = Once::new();
        // Without a handler the run still works, and only leaves its hidden files if it is stopped.
        HANDLER.call_once(|| drop(ctrlc::set_handler(clean_up)));
        let mut paths = paths();
        let (path, made) = make()?;
        paths.push(path.clone());
        Ok((made, Self(path)))
    }
}

impl Drop for DeleteOnInterrupt {
    fn drop(&mut self) {
        paths().retain(|path| *path != self.0);
    }
}

fn clean_up() {
    let paths = paths();
    for path in paths.iter() {
        let _ = fs::remove_file(path).or_else(|_| fs::remove_dir_all(path));
    }
    std::process::exit(INTERRUPTED);
}
