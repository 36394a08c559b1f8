//! A catalogue of sheets as the files of a static site. Nothing here touches the disk.

mod catalogue;
mod downloads;
mod links;
mod pages;
mod qr;

use std::{
    collections::BTreeMap,
    io::{self, Cursor, Write},
    path::Path,
};

use rayon::prelude::*;

use self::downloads::Published;
pub use self::{catalogue::Catalogue, links::BaseUrl};
use crate::diagnostic::{Diagnostic, Result, say};

/// Where the sheet maker lies in a site.
pub const EDITOR: &str = "editor";
/// Where each sheet's folder lies.
const SHEETS: &str = "sheets";
const ZIP: &str = "all-sheets.zip";

pub type Loader<'a> = &'a (dyn Fn(&Path) -> io::Result<Vec<u8>> + Sync);
/// Bytes by their path from the site's root, with `/` between folders.
pub type Files = BTreeMap<String, Vec<u8>>;

pub struct Settings {
    pub base_url: Option<BaseUrl>,
    pub qr_on_sheet: bool,
    pub has_editor: bool,
}

pub struct Site {
    pub files: Files,
    /// Each link that may have been printed, and the names, present and former, of the sheet that it leads to.
    pub links: BTreeMap<String, Vec<String>>,
    pub warnings: Vec<Diagnostic>,
}

/// Makes every sheet, on all cores, and calls `step` after each. Of several bad sheets, the first is reported.
pub fn build(catalogue: &Catalogue, settings: &Settings, load: Loader<'_>, step: &(dyn Fn() + Sync)) -> Result<Site> {
    let publish = |listing| Published::new(listing, settings, load).inspect(|_| step());
    let results: Vec<Result<Published<'_>>> = catalogue.sheets.par_iter().map(publish).collect();
    let mut sheets = results.into_iter().collect::<Result<Vec<_>>>()?;

    let mut files = pages::render(catalogue, &sheets, settings)?;
    files.insert(ZIP.into(), zip(&sheets).map_err(|cause| failed("the zip", &cause))?);
    files.insert("links.json".into(), format!("{:#}\n", links::json(catalogue, settings)).into_bytes());
    // GitHub Pages would otherwise hide names that start with an underscore.
    files.insert(".nojekyll".into(), Vec::new());
    let mut site = Site { files, links: BTreeMap::new(), warnings: Vec::new() };
    for sheet in &mut sheets {
        let names = &sheet.listing.names;
        for name in names {
            site.files.insert(links::long(name), sheet.files[&sheet.editions[0].pdf].clone());
        }
        let printed =
            names.iter().map(|name| links::long(name)).chain(sheet.listing.shorts.iter().map(|it| links::short(it)));
        site.links.extend(printed.map(|link| (link, names.clone())));
        site.files.append(&mut sheet.files);
        site.warnings.append(&mut sheet.warnings);
    }
    Ok(site)
}

fn failed(what: &str, cause: &dyn std::fmt::Display) -> Diagnostic {
    Diagnostic::error(say!("cannot make {what}: {cause}", "не удалось собрать {what}: {cause}"))
}

/// Every download, under one fixed date. Only SVG is worth compressing again.
fn zip(sheets: &[Published<'_>]) -> zip::result::ZipResult<Vec<u8>> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let usual =
        zip::write::SimpleFileOptions::default().last_modified_time(zip::DateTime::default()).unix_permissions(0o644);
    for (path, bytes) in sheets.iter().flat_map(Published::downloads) {
        let method =
            if path.ends_with(".svg") { zip::CompressionMethod::Deflated } else { zip::CompressionMethod::Stored };
        archive.start_file(&path[SHEETS.len() + 1..], usual.compression_method(method))?;
        archive.write_all(bytes)?;
    }
    Ok(archive.finish()?.into_inner())
}
