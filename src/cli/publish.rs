//! `hexsheet publish`: a catalogue as a site in a folder.

use std::{
    collections::BTreeMap,
    fs, io,
    path::{Path, PathBuf},
};

use clap::{ArgMatches, parser::ValueSource};

use super::{
    console::{Console, Failure, Outcome},
    inputs, language,
    site_folder::{Permissions, SiteFolder},
};
use crate::{
    config::keys::FileKeys,
    diagnostic::os_error,
    i18n::{say, text},
    site::{self, BaseUrl, Catalogue, SiteOptions, Store},
};

pub fn run(arguments: &ArgMatches, console: Console) -> Outcome<()> {
    let path = |name: &str| arguments.get_one::<PathBuf>(name);
    let catalogue = match path("catalog") {
        Some(file) => Catalogue::read(&file.to_string_lossy(), &inputs::read_input(file)?)?,
        None => Catalogue::book()?,
    };
    let editor = path("editor").map(|folder| editor(folder)).transpose()?;
    let base_url = address(arguments, "base-url")?.or(catalogue.base_url.clone());
    let is_given = |flag: &&str| arguments.value_source(flag) == Some(ValueSource::CommandLine);
    let needs_address = ["qr-on-sheet", "moved-from"].into_iter().find(is_given);
    if let Some(flag) = needs_address.filter(|_| base_url.is_none()) {
        return Err(Failure::input(say!(flag_needs_base_url, flag)));
    }
    let moved_from = address(arguments, "moved-from")?.map(|url| url.join(""));
    let folder = SiteFolder::open(path("output").expect("required"))?;
    let settings = SiteOptions {
        protect: |path| drop(inputs::protect(path)),
        base_url,
        qr_on_sheet: arguments.get_flag("qr-on-sheet"),
        has_editor: editor.is_some(),
        earlier_home: folder.home(),
        earlier_sheets: folder.sheets(),
        lang: language::from_flag(),
        headings: arguments.get_one::<String>(FileKeys::headings).cloned(),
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
    site.notes
        .iter()
        .for_each(|note| console.note(note.clone()));
    for (path, bytes) in editor.unwrap_or_default() {
        folder.staging.put(&path, &bytes)?;
    }
    let permissions = Permissions {
        drop_links: arguments.get_flag("drop-links"),
        replace_changed: arguments.get_flag("replace-changed"),
        moved_from,
    };
    folder.update(
        &site,
        settings.base_url.map(|base| base.join("")),
        permissions,
        console,
    )
}

/// The address that `flag` gives.
fn address(arguments: &ArgMatches, flag: &str) -> Outcome<Option<BaseUrl>> {
    let Some(text) = arguments.get_one::<String>(flag) else {
        return Ok(None);
    };
    if site::has_user(text) {
        return Err(Failure::input(say!(
            link_with_user,
            name = format!("--{flag}")
        )));
    }
    match BaseUrl::parse(text) {
        Some(url) => Ok(Some(url)),
        None => Err(Failure::input(say!(bad_base_url, flag, text))),
    }
}

/// The files that `web/build` wrote into `folder`, and `editor.js`, which goes beside their folder.
/// Each is under its path from the site's root.
fn editor(folder: &Path) -> Outcome<BTreeMap<String, Vec<u8>>> {
    let read = || -> io::Result<BTreeMap<String, Vec<u8>>> {
        fs::metadata(folder.join("index.html"))?;
        let mut files = BTreeMap::new();
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            let name = entry.file_name().to_string_lossy().into_owned();
            if entry.path().is_file() && !name.starts_with('.') {
                files.insert(format!("{}/{name}", site::EDITOR), fs::read(entry.path())?);
            }
        }
        let script = include_bytes!("../../assets/site/editor.js");
        files.insert(format!("{}.js", site::EDITOR), script.to_vec());
        Ok(files)
    };
    read().map_err(|cause| {
        Failure::input(say!(
            no_editor,
            name = folder.display(),
            cause = os_error(&cause)
        ))
    })
}
