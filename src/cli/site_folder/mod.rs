//! Putting a site into a folder that may hold an earlier one, and other people's files.
//!
//! New files are first written into a hidden folder. Then the record is widened to own both old and
//! new files, the files move into place (pages after what they link to), the old ones go, and the
//! record is narrowed. A run that stops anywhere leaves a site whose links all work, and that the
//! next run can finish.

mod guard;
mod migrate;
mod record;
mod staging;

use std::{
    collections::BTreeMap,
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
};

use sha2::{Digest, Sha256};

use self::{
    record::{Record, State},
    staging::Staging,
};
use super::{
    console::{Console, Failure, Outcome},
    disk::{self, cannot_write},
    inputs,
};
use crate::{Diagnostic, Lang, catalogue::links::SHEETS, i18n::say, site::Site};

const BACKUP: &str = ".hexsheet-backup";
/// How much of a file is hashed at a time, so that a large one need not fit in memory.
const CHUNK_BYTES: usize = 1 << 16;

pub struct Permissions {
    pub drop_links: bool,
    pub replace_changed: bool,
    /// The site's former address, which redirects to the new one.
    pub moved_from: Option<String>,
}

/// Folders that this run made. Dropping this removes those that are still empty.
struct NewFolders(Vec<PathBuf>);

impl Drop for NewFolders {
    fn drop(&mut self) {
        for folder in &self.0 {
            let _ = fs::remove_dir(folder);
        }
    }
}

pub struct SiteFolder<'a> {
    path: &'a Path,
    old: Record,
    pub staging: Staging,
    _new_folders: NewFolders,
    _lock: Option<File>,
}

/// What a run will do to the folder, as lists of paths in the site.
#[derive(Default)]
struct Changes {
    written: Vec<String>,
    removed: Vec<String>,
    /// Files to back up before they are replaced or removed, since they may not be as we wrote them.
    saved: Vec<String>,
    /// Files that the site no longer has, but that stay because the user changed them or this run read them.
    left: Vec<String>,
}

/// The order in which files move into place, so that no page comes before what it links to.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Turn {
    Download,
    SheetPage,
    ShortLink,
    Index,
}

impl Turn {
    fn of(file: &str) -> Self {
        if !file.ends_with(".html") && file != "links.json" {
            return Self::Download;
        }
        match file.split_once('/') {
            None => Self::Index,
            Some((SHEETS, _)) => Self::SheetPage,
            Some(_) => Self::ShortLink,
        }
    }
}

/// A record of release c674313 or earlier lists an author's own cover as ours, if it lay in the
/// site's folder. So a cover is always copied before it goes.
fn may_be_users(file: &str) -> bool {
    file.starts_with("cover.")
}

fn hash(path: &Path) -> io::Result<String> {
    let mut file = File::open(path)?;
    let mut hasher = Sha256::new();
    let mut buffer = vec![0; CHUNK_BYTES];
    loop {
        match file.read(&mut buffer)? {
            0 => break,
            length => hasher.update(&buffer[..length]),
        }
    }
    let digest = hasher.finalize();
    Ok(digest.iter().map(|byte| format!("{byte:02x}")).collect())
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

    /// The name of each sheet that is published here, and the language of its long link.
    pub fn sheets(&self) -> BTreeMap<String, Option<Lang>> {
        let language = |name: &String| {
            let edition = self.old.editions.as_ref()?.get(&format!("{name}.pdf"))?;
            Lang::from_code(guard::language(edition))
        };
        let names = self.old.links.values();
        names.map(|name| (name.clone(), language(name))).collect()
    }

    pub fn update(
        &self,
        site: &Site,
        base_url: Option<String>,
        permissions: Permissions,
        console: Console,
    ) -> Outcome<()> {
        if !permissions.drop_links {
            guard::check_base(
                &self.old,
                base_url.as_deref(),
                permissions.moved_from.as_deref(),
            )?;
            console.warn(&guard::check(&self.old, site)?);
        }
        let mut links = BTreeMap::new();
        let mut editions = BTreeMap::new();
        for (link, address) in &site.addresses {
            let was_promised = self
                .old
                .links
                .get(link)
                .is_some_and(|name| guard::is_kept(site, link, name));
            if address.is_promised || was_promised {
                links.insert(link.clone(), address.names[0].clone());
                if let Some(edition) = &address.edition {
                    editions.insert(link.clone(), edition.clone());
                }
            }
        }
        let mut new = Record {
            format: record::FORMAT,
            links,
            editions: Some(editions),
            base_url,
            home: Some(site.home.code().to_owned()),
            ..Record::default()
        };
        let changes = self.plan(&mut new, permissions.replace_changed)?;
        let backup = (1..)
            .map(|number: usize| self.path.join(BACKUP).join(number.to_string()))
            .find(|folder| !folder.exists())
            .unwrap_or_default();
        self.carry_out(&changes, &new, &backup)?;
        if !changes.left.is_empty() {
            let files = changes.left.join(", ");
            console.warn([&Diagnostic::warning(say!(changed_files_left, files))]);
        }
        if !changes.saved.is_empty() {
            let name = backup.display().to_string();
            let count = changes.saved.len();
            console.note(say!(files_saved, name, count));
        }
        let name = self.path.display().to_string();
        let count = new.files.len();
        let changed = changes.written.len();
        console.note(say!(site_summary, name, count, changed));
        Ok(())
    }

    /// Plans the writes and the removals, and lists the site's files in `new`.
    fn plan(&self, new: &mut Record, may_replace: bool) -> Outcome<Changes> {
        let files = self.staging.files();
        if let Some(link) = files
            .keys()
            .map(String::as_str)
            .chain([record::NAME, BACKUP])
            .find_map(|file| self.link_in(file))
        {
            let name = self.path.join(link).display().to_string();
            return Err(Failure::input(say!(link_in_site, name)));
        }
        let mut changes = self.plan_writes(&files, new, may_replace)?;
        self.plan_removals(&files, &mut changes);
        // No page of the earlier site links to a new file, so those go first.
        changes
            .written
            .sort_by_key(|file| (self.old.files.contains(file), Turn::of(file)));
        Ok(changes)
    }

    /// Which of the staged `files` differ from those in the folder, and may take their places.
    fn plan_writes(
        &self,
        files: &BTreeMap<String, PathBuf>,
        new: &mut Record,
        may_replace: bool,
    ) -> Outcome<Changes> {
        let mut changes = Changes::default();
        let mut edited = Vec::new();
        for (file, staged) in files {
            let path = self.path.join(file);
            let new_hash = hash(staged).map_err(|cause| cannot_write(staged, &cause))?;
            match hash(&path) {
                // The file is the user's own, so it is not recorded as ours and is never removed.
                Ok(found) if found == new_hash && self.is_users(file) => continue,
                Ok(found) if found == new_hash => {}
                Err(cause) if cause.kind() == io::ErrorKind::NotFound => {
                    changes.written.push(file.clone())
                }
                // GitHub Pages only needs this file to exist.
                Ok(_) if file == ".nojekyll" => continue,
                // Keep an author's own 404 page.
                Ok(found)
                    if file == "404.html" && self.old.state(file, &found) != State::AsWritten =>
                {
                    continue;
                }
                Ok(found) if may_replace || self.old.files.contains(file) => {
                    inputs::guard(&path)?;
                    let state = self.old.state(file, &found);
                    if state == State::Edited && !may_replace {
                        edited.push(file.as_str());
                    }
                    if state != State::AsWritten || may_be_users(file) {
                        changes.saved.push(file.clone());
                    }
                    changes.written.push(file.clone());
                }
                _ => {
                    let name = path.display().to_string();
                    return Err(Failure::input(say!(in_the_way, name)));
                }
            }
            new.files.insert(file.clone());
            new.hashes.insert(file.clone(), vec![new_hash]);
        }
        if !edited.is_empty() {
            let message = say!(changed_files, files = edited.join(", "));
            return Err(Diagnostic::error(message)
                .hint(say!(changed_files_hint, folder = BACKUP))
                .into());
        }
        Ok(changes)
    }

    fn is_users(&self, file: &str) -> bool {
        !self.old.files.contains(file) || inputs::guard(&self.path.join(file)).is_err()
    }

    /// Decides about the earlier site's files that are not among the staged `files`.
    fn plan_removals(&self, files: &BTreeMap<String, PathBuf>, changes: &mut Changes) {
        // On a disk that ignores case, an old name that differs only in case is the new file itself.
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
        for file in &self.old.files {
            if is_kept(file) || self.link_in(file).is_some() {
                continue;
            }
            let path = self.path.join(file);
            let Ok(found) = hash(&path) else {
                continue;
            };
            let state = self.old.state(file, &found);
            if state == State::Edited || inputs::guard(&path).is_err() {
                changes.left.push(file.clone());
                continue;
            }
            if state == State::Unknown || may_be_users(file) {
                changes.saved.push(file.clone());
            }
            changes.removed.push(file.clone());
        }
    }

    fn carry_out(&self, changes: &Changes, new: &Record, backup: &Path) -> Outcome<()> {
        let staged = self.staging.files();
        for file in &changes.saved {
            let copy = backup.join(file);
            self.make_folder_for(&copy)
                .and_then(|()| fs::copy(self.path.join(file), &copy))
                .map_err(|cause| cannot_write(&copy, &cause))?;
        }
        self.old.widened(new).write(self.path)?;
        for file in &changes.written {
            let path = self.path.join(file);
            self.move_into_place(&staged[file], &path)
                .map_err(|cause| cannot_write(&path, &cause))?;
        }
        for file in &changes.removed {
            self.remove(file);
        }
        new.write(self.path)
    }

    fn make_folder_for(&self, file: &Path) -> io::Result<()> {
        disk::make_folder(file.parent().unwrap_or(self.path))
    }

    fn move_into_place(&self, staged: &Path, path: &Path) -> io::Result<()> {
        File::options().write(true).open(staged)?.sync_all()?;
        self.make_folder_for(path)?;
        fs::rename(staged, path)
    }

    /// Removes `file`, and the folders that this leaves empty.
    fn remove(&self, file: &str) {
        let _ = fs::remove_file(self.path.join(file));
        for parent in Path::new(file).ancestors().skip(1) {
            if !parent.as_os_str().is_empty() {
                let _ = fs::remove_dir(self.path.join(parent));
            }
        }
    }

    /// `file` or one of its folders, if that is a symbolic link.
    fn link_in<'f>(&self, file: &'f str) -> Option<&'f Path> {
        Path::new(file)
            .ancestors()
            .filter(|part| !part.as_os_str().is_empty())
            .find(|part| self.path.join(part).is_symlink())
    }
}
