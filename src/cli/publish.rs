//! `hexsheet publish`: a catalogue as a site in a folder.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use clap::ArgMatches;

use super::{
    console::{Console, Failure, Outcome},
    disk, site_folder,
};
use crate::site::{self, BaseUrl, Catalogue, Files, Settings};

pub fn run(arguments: &ArgMatches, console: Console) -> Outcome<()> {
    let path = |name: &str| arguments.get_one::<PathBuf>(name);
    let catalogue = match path("catalog") {
        Some(file) => Catalogue::read(&file.to_string_lossy(), &disk::read_input(file)?)?,
        None => Catalogue::book()?,
    };
    let base_url = arguments.get_one::<String>("base-url").map(|text| {
        BaseUrl::parse(text).ok_or_else(|| {
            Failure::input(format!("--base-url must be an address such as https://example.org/games/, not `{text}`"))
        })
    });
    let editor = path("editor").map(|folder| editor(folder)).transpose()?;
    let settings = Settings {
        base_url: base_url.transpose()?,
        qr_on_sheet: arguments.get_flag("qr-on-sheet"),
        has_editor: editor.is_some(),
    };

    let build = |step: &(dyn Fn() + Sync)| site::build(&catalogue, &settings, &disk::read_asset, step);
    let mut site = console.progress("making sheets", catalogue.sheets.len(), build)?;
    console.warn(&site.warnings);
    site.files.extend(editor.into_iter().flatten());
    site_folder::update(path("output").expect("required"), &site, arguments.get_flag("drop-links"), console)
}

/// The files that `web/build` wrote into `folder`.
fn editor(folder: &Path) -> Outcome<Files> {
    let read = || -> io::Result<Files> {
        fs::metadata(folder.join("index.html"))?;
        let mut files = Files::new();
        for entry in fs::read_dir(folder)? {
            let (path, name) = entry.map(|entry| (entry.path(), entry.file_name().to_string_lossy().into_owned()))?;
            if path.is_file() && !name.starts_with('.') {
                files.insert(format!("{}/{name}", site::EDITOR), fs::read(path)?);
            }
        }
        Ok(files)
    };
    read().map_err(|cause| {
        let folder = folder.display();
        Failure::input(format!(
            "{folder} holds no built sheet maker: {cause}; run web/build, then give --editor web/dist"
        ))
    })
}
