//! A hidden folder in which a site's files wait, each under a number.

use std::{
    collections::BTreeMap,
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
};

use crate::{cli::interrupt::DeleteOnInterrupt, site::Store};

pub struct Staging {
    folder: PathBuf,
    files: Mutex<BTreeMap<String, PathBuf>>,
    _cleanup: DeleteOnInterrupt,
}

impl Staging {
    pub fn new(site: &Path) -> io::Result<Self> {
        let folder = site.join(".hexsheet-staging");
        // A run that was killed may have left the folder behind.
        let _ = fs::remove_dir_all(&folder);
        let ((), cleanup) =
            DeleteOnInterrupt::new(|| fs::create_dir(&folder).map(|()| (folder.clone(), ())))?;
        Ok(Self {
            folder,
            files: Mutex::default(),
            _cleanup: cleanup,
        })
    }

    /// Each path in the site, and where its file waits.
    pub fn files(&self) -> BTreeMap<String, PathBuf> {
        self.files
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .clone()
    }

    fn place(&self, path: &str) -> PathBuf {
        let mut files = self.files.lock().unwrap_or_else(PoisonError::into_inner);
        let next = self.folder.join(files.len().to_string());
        files.entry(path.to_owned()).or_insert(next).clone()
    }
}

impl Store for Staging {
    fn create(&self, path: &str) -> io::Result<File> {
        File::create(self.place(path))
    }

    fn open(&self, path: &str) -> io::Result<File> {
        File::open(self.place(path))
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.folder);
    }
}
