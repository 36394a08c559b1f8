//! What earlier runs wrote into a site's folder.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs, io,
    path::{Component, Path},
};

use serde::{Deserialize, Serialize};

use crate::{
    Diagnostic, Lang,
    cli::{
        console::{Failure, Outcome},
        disk::Staged,
        site::download,
    },
    wording::say,
};

pub const NAME: &str = "hexsheet-site.json";
pub const FORMAT: u32 = 1;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Record {
    pub format: u32,
    /// Each link that may have been printed, and the name of its sheet.
    pub links: BTreeMap<String, String>,
    /// What some of the links give: an edition such as `ru-a4`, or only its language.
    #[serde(default)]
    pub editions: Option<BTreeMap<String, String>>,
    pub files: BTreeSet<String>,
    /// The SHA-256 of what we wrote, or of both versions while a file is being replaced. A record
    /// may lack them.
    #[serde(default)]
    pub hashes: BTreeMap<String, Vec<String>>,
    #[serde(default)]
    pub base_url: Option<String>,
    #[serde(default)]
    pub home: Option<String>,
}

/// What a record can tell of a file in the folder.
#[derive(PartialEq)]
pub enum State {
    AsWritten,
    Edited,
    /// The record has no hash for it.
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
        if record.home.is_none() {
            record.fill_in(folder);
        }
        if record.editions.is_none() {
            record.add_unlisted_links();
        }
        Ok(record)
    }

    /// Takes from the site's own files what a record without them does not say.
    fn fill_in(&mut self, folder: &Path) {
        // The home language's page is `index.html`, so only the other has one named for it.
        if self.files.contains("en.html") {
            self.home = Some(Lang::Ru.code().to_owned());
        } else if self.files.contains("ru.html") {
            self.home = Some(Lang::En.code().to_owned());
        }
        let links: serde_json::Value = fs::read(folder.join("links.json"))
            .ok()
            .and_then(|bytes| serde_json::from_slice(&bytes).ok())
            .unwrap_or_default();
        self.base_url = links[0]["short_url"]
            .as_str()
            .zip(links[0]["short"].as_str())
            .and_then(|(url, short)| url.strip_suffix(short))
            .map(str::to_owned);
    }

    /// A record with no `editions` lists only the long and the short links. Its site also called
    /// permanent the QR files, a short link in capitals, and the PDF in the other language.
    fn add_unlisted_links(&mut self) {
        let mut editions = BTreeMap::new();
        for (link, name) in self.links.clone() {
            let mut unlisted = Vec::from(["qr.svg", "qr.png"].map(|file| download(&name, file)));
            if let Some((lang, paper)) = self.first_edition(&name) {
                editions.insert(link.clone(), lang.to_owned());
                let others = Lang::ALL
                    .map(Lang::code)
                    .into_iter()
                    .filter(|other| *other != lang);
                unlisted.extend(others.map(|other| download(&name, &format!("{other}-{paper}"))));
            }
            unlisted.retain(|file| self.files.contains(file));
            let folders = self
                .files
                .iter()
                .filter_map(|file| file.strip_suffix("index.html"));
            let spellings = folders.filter(|folder| folder.eq_ignore_ascii_case(&link));
            unlisted.extend(spellings.map(str::to_owned));
            self.links
                .extend(unlisted.into_iter().map(|path| (path, name.clone())));
        }
        self.editions = Some(editions);
    }

    /// The language of the PDF that equals the long link's, and the rest of its file's name.
    fn first_edition(&self, name: &str) -> Option<(&str, &str)> {
        let linked = self.hashes.get(&format!("{name}.pdf"))?;
        let start = download(name, "");
        let equal = self.hashes.iter().filter(|(_, hashes)| *hashes == linked);
        equal
            .filter_map(|(file, _)| file.strip_prefix(&start))
            .find_map(|rest| rest.split_once('-'))
    }

    /// `hash` is that of what `file` holds now.
    pub fn state(&self, file: &str, hash: &str) -> State {
        match self.hashes.get(file) {
            Some(written) if written.iter().any(|known| known == hash) => State::AsWritten,
            Some(_) => State::Edited,
            None => State::Unknown,
        }
    }

    /// The record while files are being moved: it owns those of `new` as well. It keeps the old
    /// links, since no new link is promised until its files are in place.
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
