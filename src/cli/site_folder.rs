//! Putting a site into a folder that may hold an earlier one, and other people's files.
//!
//! New files are first written into a hidden folder. Then the record is widened to own both old and new files, the
//! files move into place (pages after what they link to), the old ones go, and the record is narrowed. A run that
//! stops anywhere leaves a site whose links all work, and that the next run can finish.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs::{self, File},
    io,
    path::{Component, Path},
};

use serde::{Deserialize, Serialize};

use super::{
    console::{Console, Failure, Outcome},
    disk::{self, Staged, cannot_write},
};
use crate::site::Site;

const RECORD: &str = "hexsheet-site.json";
const STAGING: &str = ".hexsheet-staging";
const FORMAT: u32 = 1;

/// What earlier runs wrote.
#[derive(Default, Serialize, Deserialize)]
struct Record {
    format: u32,
    /// Each link that may have been printed, and the name of its sheet.
    links: BTreeMap<String, String>,
    files: BTreeSet<String>,
}

impl Record {
    fn read(folder: &Path) -> Outcome<Self> {
        let path = folder.join(RECORD);
        let unreadable = |cause: &dyn std::fmt::Display| {
            Failure::input(format!(
                "cannot read {}, the record of this site's links: {cause}; restore it from a copy of the site",
                path.display()
            ))
        };
        let record: Self = match fs::read(&path) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(Self::default()),
            bytes => serde_json::from_slice(&bytes.map_err(|cause| unreadable(&cause))?)
                .map_err(|cause| unreadable(&cause))?,
        };
        if record.format > FORMAT {
            return Err(Failure::input(format!(
                "{} is format {}, and needs a newer hexsheet",
                path.display(),
                record.format
            )));
        }
        let is_inside = |file: &&String| Path::new(file).components().all(|part| matches!(part, Component::Normal(_)));
        match record.files.iter().find(|file| !is_inside(file)) {
            Some(file) => Err(unreadable(&format!("`{file}` lies outside the site"))),
            None => Ok(record),
        }
    }

    fn write(&self, folder: &Path) -> Outcome<()> {
        let json = serde_json::to_string_pretty(self).expect("strings only") + "\n";
        Staged::new(&folder.join(RECORD), json.as_bytes())?.commit().map(drop)
    }
}

pub fn update(folder: &Path, site: &Site, may_drop_links: bool, console: Console) -> Outcome<()> {
    disk::make_folder(folder).map_err(|cause| cannot_write(folder, &cause))?;
    // Two runs take turns, where the system can lock a folder.
    let _lock = File::open(folder).and_then(|lock| lock.lock().map(|()| lock));
    let old = Record::read(folder)?;
    if !may_drop_links {
        keep_links(&old, site)?;
    }
    if let Some(link) = site.files.keys().map(String::as_str).chain([RECORD]).find_map(|file| link_in(folder, file)) {
        let link = folder.join(link);
        return Err(Failure::input(format!(
            "{} is a link, and may lead outside the site; move it away",
            link.display()
        )));
    }
    let mut changed: Vec<&String> = Vec::new();
    for (file, bytes) in &site.files {
        match fs::read(folder.join(file)) {
            Ok(there) if there == *bytes => {}
            Ok(_) if old.files.contains(file) => changed.push(file),
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => changed.push(file),
            // GitHub Pages asks only that this one exists.
            Ok(_) if file == ".nojekyll" => {}
            _ => {
                let path = folder.join(file);
                return Err(Failure::input(format!(
                    "{} is in the way, and hexsheet did not write it; move it away, or publish into another folder",
                    path.display()
                )));
            }
        }
    }
    // Deeper pages first: the index links to them.
    changed
        .sort_by_key(|file| (file.ends_with(".html") || *file == "links.json", usize::MAX - file.matches('/').count()));

    let links = site.links.iter().map(|(link, names)| (link.clone(), names[0].clone())).collect();
    let new = Record { format: FORMAT, links, files: site.files.keys().cloned().collect() };
    let staging = folder.join(STAGING);
    let outcome = replace(folder, &staging, site, &changed, &old, &new);
    let _ = fs::remove_dir_all(&staging);
    outcome?;
    changed.iter().for_each(|file| console.wrote(&folder.join(file)));
    console.note(&format!(
        "the site in {} has {} files; {} are new or changed",
        folder.display(),
        new.files.len(),
        changed.len()
    ));
    Ok(())
}

fn replace(folder: &Path, staging: &Path, site: &Site, changed: &[&String], old: &Record, new: &Record) -> Outcome<()> {
    let _ = fs::remove_dir_all(staging);
    fs::create_dir(staging).map_err(|cause| cannot_write(folder, &cause))?;
    for (number, file) in changed.iter().enumerate() {
        fs::write(staging.join(number.to_string()), &site.files[*file])
            .map_err(|cause| cannot_write(&folder.join(file), &cause))?;
    }
    // No new link is promised until its files are in place.
    Record { format: FORMAT, links: old.links.clone(), files: &old.files | &new.files }.write(folder)?;
    for (number, file) in changed.iter().enumerate() {
        let path = folder.join(file);
        let moved = disk::make_folder(path.parent().unwrap_or(folder))
            .and_then(|()| fs::rename(staging.join(number.to_string()), &path));
        moved.map_err(|cause| cannot_write(&path, &cause))?;
    }
    // On a disk that ignores case, a name that differs only so is the new file itself.
    let kept: BTreeSet<String> = new.files.iter().map(|file| file.to_lowercase()).collect();
    for file in old.files.iter().filter(|file| !kept.contains(&file.to_lowercase()) && link_in(folder, file).is_none())
    {
        let _ = fs::remove_file(folder.join(file));
        // Only an empty folder goes.
        for parent in Path::new(file).ancestors().skip(1).filter(|parent| !parent.as_os_str().is_empty()) {
            let _ = fs::remove_dir(folder.join(parent));
        }
    }
    new.write(folder)
}

/// Refuses a site in which an earlier link would be gone, or would lead to another sheet.
fn keep_links(old: &Record, site: &Site) -> Outcome<()> {
    let is_kept = |link: &str, name: &String| site.links.get(link).is_some_and(|names| names.contains(name));
    let lost: Vec<(&String, &String)> = old.links.iter().filter(|(link, name)| !is_kept(link, name)).collect();
    let Some((_, name)) = lost.first() else { return Ok(()) };
    let links = lost.iter().map(|(link, _)| link.as_str()).collect::<Vec<_>>().join(", ");
    let hints = [
        format!("a renamed sheet keeps its links with was = [\"{name}\"], and `short` may list several"),
        "--drop-links publishes anyway".to_owned(),
    ];
    let error = super::console::plain(&format!("this would break links that may have been printed: {links}"));
    Err(hints.iter().fold(error, |error, hint| error.hint(crate::diagnostic::say!("{hint}", "{hint}"))).into())
}

/// The part of `file`'s path, if any, that is a symbolic link.
fn link_in<'a>(folder: &Path, file: &'a str) -> Option<&'a Path> {
    Path::new(file).ancestors().filter(|part| !part.as_os_str().is_empty()).find(|part| folder.join(part).is_symlink())
}
