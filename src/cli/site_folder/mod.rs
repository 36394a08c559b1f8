//! Putting a site into a folder that may hold an earlier one, and other people's files.
//!
//! New files are first written into a hidden folder. Then the record is widened to own both old and new files, the
//! files move into place (pages after what they link to), the old ones go, and the record is narrowed. A run that
//! stops anywhere leaves a site whose links all work, and that the next run can finish.

mod record;
mod staging;

use std::{
    collections::BTreeMap,
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
};

use sha2::{Digest, Sha256};

use self::{record::Record, staging::Staging};
use super::{
    console::{Console, Failure, Outcome},
    disk::{self, cannot_write},
    inputs,
};
use crate::{Diagnostic, Lang, cli::site::Site, wording::say};

const BACKUP: &str = ".hexsheet-backup";

pub struct Permissions {
    pub drop_links: bool,
    pub replace_changed: bool,
}

/// Folders that this run made, which go again if they stay empty.
struct NewFolders(Vec<PathBuf>);

impl Drop for NewFolders {
    fn drop(&mut self) {
        self.0
            .iter()
            .for_each(|folder| drop(fs::remove_dir(folder)));
    }
}

pub struct SiteFolder<'a> {
    path: &'a Path,
    old: Record,
    pub staging: Staging,
    _new_folders: NewFolders,
    _lock: Option<File>,
}

/// What a run is to do, once nothing stands in its way. Each is a path in the site.
#[derive(Default)]
struct Changes {
    written: Vec<String>,
    removed: Vec<String>,
    /// To be replaced or removed, but not known to be as we wrote them.
    saved: Vec<String>,
    /// No longer the site's, but changed by the user.
    left: Vec<String>,
}

fn hash(path: &Path) -> io::Result<String> {
    let (mut file, mut hasher, mut buffer) = (File::open(path)?, Sha256::new(), vec![0; 1 << 16]);
    loop {
        match file.read(&mut buffer)? {
            0 => {
                return Ok(hasher
                    .finalize()
                    .iter()
                    .map(|byte| format!("{byte:02x}"))
                    .collect());
            }
            length => hasher.update(&buffer[..length]),
        }
    }
}

impl<'a> SiteFolder<'a> {
    pub fn open(path: &'a Path) -> Outcome<Self> {
        let new_folders = NewFolders(
            path.ancestors()
                .take_while(|folder| !folder.exists())
                .map(Path::to_owned)
                .collect(),
        );
        disk::make_folder(path).map_err(|cause| cannot_write(path, &cause))?;
        // Two runs take turns, where the system can lock a folder.
        let lock = File::open(path)
            .and_then(|lock| lock.lock().map(|()| lock))
            .ok();
        let old = Record::read(path)?;
        Ok(Self {
            path,
            old,
            staging: Staging::new(path).map_err(|cause| cannot_write(path, &cause))?,
            _new_folders: new_folders,
            _lock: lock,
        })
    }

    pub fn home(&self) -> Option<Lang> {
        self.old.home.as_deref().and_then(Lang::from_code)
    }

    pub fn update(
        &self,
        site: &Site,
        base_url: Option<String>,
        permissions: Permissions,
        console: Console,
    ) -> Outcome<()> {
        if !permissions.drop_links {
            self.old.keep_links(site, base_url.as_deref())?;
        }
        let links = site
            .links
            .iter()
            .map(|(link, names)| (link.clone(), names[0].clone()))
            .collect();
        let mut new = Record {
            format: record::FORMAT,
            links,
            base_url,
            home: Some(site.home.code().to_owned()),
            ..Record::default()
        };
        let changes = self.plan(&mut new, permissions.replace_changed)?;
        let backup = (1..)
            .map(|number: usize| self.path.join(BACKUP).join(number.to_string()))
            .find(|it| !it.exists())
            .unwrap_or_default();
        self.carry_out(&changes, &new, &backup)?;
        if !changes.left.is_empty() {
            let files = changes.left.join(", ");
            console.warn([&Diagnostic::warning(say!(changed_files_left, files))]);
        }
        if !changes.saved.is_empty() {
            let (count, name) = (changes.saved.len(), backup.display().to_string());
            console.note(say!(files_saved, name, count));
        }
        let (name, count, changed) = (
            self.path.display().to_string(),
            new.files.len(),
            changes.written.len(),
        );
        console.note(say!(site_summary, name, count, changed));
        Ok(())
    }

    /// Also lists the site's files in `new`.
    fn plan(&self, new: &mut Record, may_replace: bool) -> Outcome<Changes> {
        let (files, mut changes, mut edited) =
            (self.staging.files(), Changes::default(), Vec::new());
        if let Some(link) = files
            .keys()
            .map(String::as_str)
            .chain([record::NAME, BACKUP])
            .find_map(|file| self.link_in(file))
        {
            let name = self.path.join(link).display().to_string();
            return Err(Failure::input(say!(link_in_site, name)));
        }
        let is_ours = |file: &str, there: &String| {
            self.old.hashes.get(file).map(|known| known.contains(there))
        };
        for (file, waiting) in &files {
            let (path, own) = (
                self.path.join(file),
                hash(waiting).map_err(|cause| cannot_write(waiting, &cause))?,
            );
            match hash(&path) {
                Ok(there) if there == own => {}
                Err(cause) if cause.kind() == io::ErrorKind::NotFound => {
                    changes.written.push(file.clone())
                }
                // GitHub Pages asks only that the one exists, and an author's own page for lost readers will do.
                Ok(there)
                    if file == ".nojekyll"
                        || (file == "404.html" && is_ours(file, &there) != Some(true)) =>
                {
                    continue;
                }
                Ok(there) if may_replace || self.old.files.contains(file) => {
                    inputs::guard(&path)?;
                    edited.extend(
                        (is_ours(file, &there) == Some(false) && !may_replace)
                            .then_some(file.as_str()),
                    );
                    changes
                        .saved
                        .extend((is_ours(file, &there) != Some(true)).then(|| file.clone()));
                    changes.written.push(file.clone());
                }
                _ => {
                    let name = path.display().to_string();
                    return Err(Failure::input(say!(in_the_way, name)));
                }
            }
            new.files.insert(file.clone());
            new.hashes.insert(file.clone(), vec![own]);
        }
        if !edited.is_empty() {
            let message = say!(changed_files, files = edited.join(", "));
            return Err(Diagnostic::error(message)
                .hint(say!(changed_files_hint, folder = BACKUP))
                .into());
        }
        // On a disk that ignores case, a name that differs only so is the new file itself.
        let by_case: BTreeMap<String, &String> = files
            .keys()
            .map(|file| (file.to_lowercase(), file))
            .collect();
        let is_same = |old: &String, new: &String| {
            same_file::is_same_file(self.path.join(old), self.path.join(new)).unwrap_or(false)
        };
        let is_kept = |file: &String| {
            files.contains_key(file)
                || by_case
                    .get(&file.to_lowercase())
                    .is_some_and(|new| is_same(file, new))
        };
        for file in self
            .old
            .files
            .iter()
            .filter(|file| !is_kept(file) && self.link_in(file).is_none())
        {
            let Ok(there) = hash(&self.path.join(file)) else {
                continue;
            };
            if is_ours(file, &there) == Some(false) || inputs::guard(&self.path.join(file)).is_err()
            {
                changes.left.push(file.clone());
            } else {
                changes
                    .saved
                    .extend(is_ours(file, &there).is_none().then(|| file.clone()));
                changes.removed.push(file.clone());
            }
        }
        // Downloads, then the short links, then the sheets' pages that show those, and last the index.
        let turn = |file: &String| {
            if file.ends_with(".html") || file == "links.json" {
                [3, 1, 2][file.matches('/').count().min(2)]
            } else {
                0
            }
        };
        changes.written.sort_by_key(turn);
        Ok(changes)
    }

    fn carry_out(&self, changes: &Changes, new: &Record, backup: &Path) -> Outcome<()> {
        let (waiting, with_folder) = (self.staging.files(), |path: &Path| {
            disk::make_folder(path.parent().unwrap_or(self.path))
        });
        for (file, copy) in changes
            .saved
            .iter()
            .map(|file| (self.path.join(file), backup.join(file)))
        {
            with_folder(&copy)
                .and_then(|()| fs::copy(file, &copy))
                .map_err(|cause| cannot_write(&copy, &cause))?;
        }
        // No new link is promised until its files are in place.
        let mut both = Record {
            format: record::FORMAT,
            files: &self.old.files | &new.files,
            home: new.home.clone(),
            ..self.old.clone()
        };
        for (file, hashes) in new.hashes.iter().filter(|(file, _)| {
            self.old.hashes.contains_key(*file) || !self.old.files.contains(*file)
        }) {
            both.hashes
                .entry(file.clone())
                .or_default()
                .extend(hashes.clone());
        }
        both.write(self.path)?;
        for (from, path) in changes
            .written
            .iter()
            .map(|file| (&waiting[file], self.path.join(file)))
        {
            let moved = File::options()
                .write(true)
                .open(from)
                .and_then(|file| file.sync_all())
                .and_then(|()| with_folder(&path))
                .and_then(|()| fs::rename(from, &path));
            moved.map_err(|cause| cannot_write(&path, &cause))?;
        }
        for file in &changes.removed {
            let _ = fs::remove_file(self.path.join(file));
            // Only an empty folder goes.
            Path::new(file)
                .ancestors()
                .skip(1)
                .filter(|parent| !parent.as_os_str().is_empty())
                .for_each(|parent| drop(fs::remove_dir(self.path.join(parent))));
        }
        new.write(self.path)
    }

    /// The part of `file`'s path, if any, that is a symbolic link.
    fn link_in<'f>(&self, file: &'f str) -> Option<&'f Path> {
        Path::new(file)
            .ancestors()
            .filter(|part| !part.as_os_str().is_empty())
            .find(|part| self.path.join(part).is_symlink())
    }
}
