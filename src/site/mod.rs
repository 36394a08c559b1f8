//! A catalogue of sheets as the files of a static site. Each file goes to a [`Store`] as soon as it is
//! made, so memory holds one sheet for each core.

mod archive;
mod customise;
mod downloads;
mod home;
mod pages;
mod permanent;
mod printing;
mod qr;
mod variants;

use std::{
    collections::BTreeMap,
    fs::File,
    io,
    path::Path,
    sync::atomic::{AtomicUsize, Ordering},
};

use rayon::prelude::*;

use self::downloads::Published;
pub use self::permanent::Addresses;
pub use crate::catalogue::{
    Catalogue,
    links::{BaseUrl, EDITOR, download, has_user},
};
use crate::{
    catalogue::links,
    diagnostic::{Diagnostic, Result, os_error},
    env::Env,
    i18n::{Lang, Phrase, say},
};

const ZIP: &str = "all-sheets.zip";

pub type Read<'a> = &'a (dyn Fn(&Path) -> io::Result<Vec<u8>> + Sync);

/// What every step of making a site needs. The threads share it, which they cannot do with an [`Env`].
#[derive(Clone, Copy)]
pub struct Publisher<'a> {
    catalogue: &'a Catalogue,
    settings: &'a SiteOptions,
    read: Read<'a>,
    store: &'a dyn Store,
}

impl<'a> Publisher<'a> {
    /// The environment for every sheet of a site, which leaves pupils' names out.
    fn env(self) -> Env<'a> {
        let catalogue = self.catalogue.path.as_path();
        let base_url = self.settings.base_url.as_ref();
        Env {
            is_public: true,
            site: base_url.map(|url| (catalogue, url.as_str())),
            ..Env::new(self.read)
        }
    }
}

/// Where a site's files wait until all are made. A path is from the site's root, with `/` between
/// folders.
pub trait Store: Sync {
    fn create(&self, path: &str) -> io::Result<File>;
    fn open(&self, path: &str) -> io::Result<File>;

    fn put(&self, path: &str, bytes: &[u8]) -> Result<()> {
        self.create(path)
            .and_then(|mut file| io::Write::write_all(&mut file, bytes))
            .map_err(|cause| failed(path, &cause))
    }
}

pub struct SiteOptions {
    /// Called with each file that a sheet names, so that the site is not written over it.
    pub protect: fn(&Path),
    pub base_url: Option<BaseUrl>,
    pub qr_on_sheet: bool,
    pub has_editor: bool,
    /// The language of each `index.html`, if an earlier site has settled it.
    pub earlier_home: Option<Lang>,
    /// The sheets of an earlier site by name, each with its links' language if that was recorded.
    pub earlier_sheets: BTreeMap<String, Option<Lang>>,
    /// What `--lang` says.
    pub lang: Option<Lang>,
    /// What `--headings` says.
    pub headings: Option<String>,
}

pub struct Site {
    pub home: Lang,
    pub addresses: Addresses,
    /// For each sheet by its present name, the short links that it has now.
    pub shorts: BTreeMap<String, Vec<String>>,
    pub warnings: Vec<Diagnostic>,
    pub notes: Vec<Phrase>,
}

/// Makes every sheet, on all cores. Of several bad sheets, the first is reported.
pub fn build(
    catalogue: &Catalogue,
    settings: &SiteOptions,
    read: Read<'_>,
    store: &dyn Store,
    progress: &(dyn Fn(usize, usize) + Sync),
) -> Result<Site> {
    let publisher = Publisher {
        catalogue,
        settings,
        read,
        store,
    };
    let covers = home::covers(publisher)?;
    let done = AtomicUsize::new(0);
    let publish = |listing| {
        Published::new(publisher, listing).inspect(|_| {
            let count = done.fetch_add(1, Ordering::Relaxed) + 1;
            progress(count, catalogue.sheets.len());
        })
    };
    let results: Vec<Result<Published<'_>>> = catalogue.sheets.par_iter().map(publish).collect();
    let sheets = results.into_iter().collect::<Result<Vec<_>>>()?;

    let home = home::language(catalogue, settings, &sheets);
    pages::write(publisher, home, covers, &sheets)?;
    archive::write(&sheets, store).map_err(|cause| failed(ZIP, &cause))?;
    store.put(
        "links.json",
        format!("{:#}\n", links_json(catalogue, settings)).as_bytes(),
    )?;
    // GitHub Pages would otherwise hide names that start with an underscore.
    store.put(".nojekyll", &[])?;
    let mut site = Site {
        home,
        addresses: Addresses::new(),
        shorts: BTreeMap::new(),
        warnings: Vec::new(),
        notes: Vec::new(),
    };
    for sheet in sheets {
        let listing = sheet.listing;
        site.addresses.extend(permanent::addresses(&sheet));
        let shorts = [&listing.shorts[..], &listing.capital_shorts].concat();
        site.shorts.insert(listing.names[0].clone(), shorts);
        site.warnings.extend(sheet.warnings);
        site.notes.extend(sheet.notes);
    }
    Ok(site)
}

fn other(lang: Lang) -> Lang {
    if lang == Lang::Ru { Lang::En } else { Lang::Ru }
}

fn failed(what: &str, cause: &io::Error) -> Diagnostic {
    Diagnostic::error(say!(cannot_make, what, cause = os_error(cause)))
}

/// The contents of `links.json`.
fn links_json(catalogue: &Catalogue, settings: &SiteOptions) -> serde_json::Value {
    let entry = |listing: &crate::catalogue::Listing| {
        let name = &listing.names[0];
        let base = settings.base_url.as_ref();
        let long = links::long(name);
        let short = links::short(&listing.shorts[0]);
        serde_json::json!({
            "name": name,
            "long": long,
            "short": short,
            "qr": base.map(|_| download(name, "qr.png")),
            "qr_svg": base.map(|_| download(name, "qr.svg")),
            "page": links::of_sheet(name, "index.html"),
            "long_url": base.map(|base| base.join(&long)),
            "short_url": base.map(|base| base.join(&short)),
        })
    };
    catalogue.sheets.iter().map(entry).collect()
}
