//! What earlier runs wrote into a site's folder.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs, io,
    path::{Component, Path},
};

use serde::{Deserialize, Serialize};

use crate::{
    Diagnostic,
    cli::{
        console::{Failure, Outcome},
        disk::Staged,
    },
    i18n::say,
};

pub const NAME: &str = "hexsheet-site.json";
pub const FORMAT: u32 = 1;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Record {
    pub format: u32,
    /// Each link that may have been printed, and the name of its sheet.
    pub links: BTreeMap<String, String>,
    /// The edition that a link leads to, where known: `ru-a4`, or only the language.
    pub editions: Option<BTreeMap<String, String>>,
    pub files: BTreeSet<String>,
    /// The SHA-256 of what we wrote, or of both versions while a file is being replaced. A record
    /// may lack them.
    #[serde(default)]
    pub hashes: BTreeMap<String, Vec<String>>,
    pub base_url: Option<String>,
    pub home: Option<String>,
}

/// What a record can tell of a file in the folder.
#[derive(PartialEq)]
pub enum State {
    AsWritten,
    Edited,
    /// The record has no hash for the file.
    Unknown,
}

impl Record {
    pub fn read(folder: &Path) -> Outcome<Self> {
        let path = folder.join(NAME);
        let name = path.display().to_string();
        let unreadable = |cause: String| {
            let message = say!(bad_record, name, cause);
            let hint = say!(bad_record_hint);
            Failure::Input(Diagnostic::error(message).hint(hint))
        };
        let bytes = match fs::read(&path) {
            Err(cause)
                if matches!(
                    cause.kind(),
                    io::ErrorKind::NotFound | io::ErrorKind::NotADirectory
                ) =>
            {
                return Ok(Self::default());
            }
            bytes => bytes.map_err(|cause| unreadable(cause.to_string()))?,
        };
        let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
        let mut record: Self =
            serde_json::from_slice(json).map_err(|cause| unreadable(cause.to_string()))?;
        if record.format > FORMAT {
            return Err(Failure::input(say!(
                later_record,
                name,
                format = record.format
            )));
        }
        if let Some(file) = record.files.iter().find(|file| !is_inside_site(file)) {
            return Err(unreadable(
                say!(outside_site, file).of(crate::cli::language::lang()),
            ));
        }
        record.migrate(folder);
        Ok(record)
    }

    /// `hash` is the hash of the file's present contents.
    pub fn state(&self, file: &str, hash: &str) -> State {
        match self.hashes.get(file) {
            Some(written) if written.iter().any(|known| known == hash) => State::AsWritten,
            Some(_) => State::Edited,
            None => State::Unknown,
        }
    }

    /// The record to keep while files are being moved, which owns the files of `new` as well. It keeps
    /// the old links, since no new link is promised until its files are in place.
    pub fn widened(&self, new: &Self) -> Self {
        let mut both = Self {
            format: FORMAT,
            files: &self.files | &new.files,
            home: new.home.clone(),
            ..self.clone()
        };
        for (file, hashes) in &new.hashes {
            // With only its new hash, an old file that has none would seem edited.
            if self.hashes.contains_key(file) || !self.files.contains(file) {
                both.hashes
                    .entry(file.clone())
                    .or_default()
                    .extend(hashes.clone());
            }
        }
        both
    }

    pub fn write(&self, folder: &Path) -> Outcome<()> {
        let json = serde_json::to_string_pretty(self).expect("strings only") + "\n";
        Staged::new(&folder.join(NAME), json.as_bytes())?
            .commit()
            .map(drop)
    }
}

fn is_inside_site(file: &str) -> bool {
    Path::new(file)
        .components()
        .all(|part| matches!(part, Component::Normal(_)))
}
