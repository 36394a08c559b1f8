//! `hexsheet publish`: a catalogue as a site in a folder.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use clap::ArgMatches;

use super::{
    console::{Console, Failure, Outcome},
    inputs,
    site_folder::{Permissions, SiteFolder},
};
use crate::{
    cli::site::{self, BaseUrl, Catalogue, Settings, Store},
    diagnostic::os_error,
    wording::{say, text},
};

pub fn run(arguments: &ArgMatches, console: Console) -> Outcome<()> {
    let path = |name: &str| arguments.get_one::<PathBuf>(name);
    let catalogue = match path("catalog") {
        Some(file) => Catalogue::read(&file.to_string_lossy(), &inputs::read_input(file)?)?,
        None => Catalogue::book()?,
    };
    let base_url = arguments
        .get_one::<String>("base-url")
        .map(|text| BaseUrl::parse(text).ok_or_else(|| Failure::input(say!(bad_base_url, text))));
    let editor = path("editor").map(|folder| editor(folder)).transpose()?;
    let (base_url, folder) = (
        base_url.transpose()?,
        SiteFolder::open(path("output").expect("required"))?,
    );
    let settings = Settings {
        base_url,
        qr_on_sheet: arguments.get_flag("qr-on-sheet"),
        has_editor: editor.is_some(),
        home: folder.home(),
    };
    let site = console.progress(text!(making_sheets), |progress| {
        site::build(
            &catalogue,
            &settings,
            &inputs::read_asset,
            &folder.staging,
            progress,
        )
    })?;
    console.warn(&site.warnings);
    editor
        .iter()
        .flatten()
        .try_for_each(|(path, bytes)| folder.staging.put(path, bytes))?;
    let permissions = Permissions {
        drop_links: arguments.get_flag("drop-links"),
        replace_changed: arguments.get_flag("replace-changed"),
    };
    folder.update(
        &site,
        settings.base_url.map(|base| base.join("")),
        permissions,
        console,
    )
}

/// The files that `web/build` wrote into `folder`.
fn editor(folder: &Path) -> Outcome<Vec<(String, Vec<u8>)>> {
    let read = || -> io::Result<Vec<(String, Vec<u8>)>> {
        fs::metadata(folder.join("index.html"))?;
        let mut files = Vec::new();
        for entry in fs::read_dir(folder)? {
            let (path, name) = entry.map(|entry| {
                (
                    entry.path(),
                    entry.file_name().to_string_lossy().into_owned(),
                )
            })?;
            if path.is_file() && !name.starts_with('.') {
                files.push((format!("{}/{name}", site::EDITOR), fs::read(path)?));
            }
        }
        Ok(files)
    };
    read().map_err(|cause| {
        Failure::input(say!(
            no_editor,
            name = folder.display().to_string(),
            cause = os_error(&cause)
        ))
    })
}
