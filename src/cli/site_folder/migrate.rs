//! Bringing the record of a site that an earlier release published up to date.

use std::{collections::BTreeMap, fs, path::Path};

use super::record::Record;
use crate::{Lang, site::download};

impl Record {
    /// Adds what an older record lacks. The site's files are in `folder`.
    pub(super) fn migrate(&mut self, folder: &Path) {
        if self.home.is_none() {
            self.add_home_and_base_url(folder);
        }
        if self.editions.is_none() {
            self.add_unlisted_links();
        }
    }

    /// Infers the home language and the base URL from the site's files.
    fn add_home_and_base_url(&mut self, folder: &Path) {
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

    /// A record with no `editions` lists only the long and the short links. Adds the others that such a site
    /// called permanent: the QR files, a short link in capitals, and the PDF in the other language.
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

    /// Finds the download with the same hash as the long link's PDF: `sea-ru-a4.pdf` gives `ru` and `a4.pdf`.
    fn first_edition(&self, name: &str) -> Option<(&str, &str)> {
        let linked = self.hashes.get(&format!("{name}.pdf"))?;
        let start = download(name, "");
        let equal = self.hashes.iter().filter(|(_, hashes)| *hashes == linked);
        equal
            .filter_map(|(file, _)| file.strip_prefix(&start))
            .find_map(|rest| rest.split_once('-'))
    }
}
