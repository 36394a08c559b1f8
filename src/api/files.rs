//! Listing and renaming the files that a sheet names, whether or not they are ever read.

use std::{path::PathBuf, sync::Arc};

use super::Sheet;
use crate::{
    config::{
        Value,
        keys::{ClassKeys, FileKeys, Kind},
        tree::{Data, Entry, TomlNode},
    },
    diagnostic::{Origin, Rank},
    import::class_list,
    registry::vocabulary,
};

type Rename<'a> = &'a mut dyn FnMut(&Value) -> String;

/// The name of a `file`, without its folders.
pub fn file_name(file: &Value) -> String {
    let path = file.path();
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

impl Sheet {
    /// The paths of the sheet's pictures, fonts and other files, even those of overridden keys.
    pub(crate) fn named_files(&self) -> Vec<PathBuf> {
        let mut paths = Vec::new();
        self.clone().with_files_renamed(&mut |file| {
            paths.push(file.path());
            String::new()
        });
        paths
    }

    /// The sheet with the path of each file that it names replaced by what `rename` gives for it.
    pub(crate) fn with_files_renamed(mut self, rename: Rename<'_>) -> Self {
        let inner = vocabulary()
            .tables()
            .into_iter()
            .flat_map(|(_, topic)| topic.keys);
        let file_keys = vocabulary()
            .keys()
            .chain(inner)
            .filter(|key| matches!(key.kind, Kind::File));
        let keys = Vec::from_iter(file_keys.map(|key| key.name));
        rename_entries(&mut self.given, None, &keys, rename);
        self
    }
}

/// `keys` are the keys that name files. `outer` is `logo` for the entries of `logo = { en = "a.png" }`.
fn rename_entries(
    entries: &mut [Entry],
    outer: Option<&'static str>,
    keys: &[&'static str],
    rename: Rename<'_>,
) {
    for entry in entries {
        let own = keys
            .iter()
            .copied()
            .chain([ClassKeys::names])
            .find(|key| *key == entry.key);
        // `headings` maps roles such as `picture` to spreadsheet columns, not to files.
        if entry.key != FileKeys::headings {
            rename_node(Arc::make_mut(&mut entry.node), own.or(outer), keys, rename);
        }
    }
}

fn rename_node(
    node: &mut TomlNode,
    key: Option<&'static str>,
    keys: &[&'static str],
    rename: Rename<'_>,
) {
    match (&mut node.data, key) {
        (Data::Text(text), Some(key)) => {
            let is_file = match key {
                ClassKeys::names => class_list::is_file_name(text),
                _ => !text.trim().is_empty(),
            };
            if is_file {
                let place = node.place.clone();
                *text = rename(&Value::new(
                    text,
                    Origin {
                        key,
                        place,
                        rank: Rank::File,
                    },
                ));
            }
        }
        (Data::Text(_), None) => {}
        (Data::List(items), _) => items
            .iter_mut()
            .for_each(|item| rename_node(item, key, keys, rename)),
        (Data::Table(entries), _) => rename_entries(entries, key, keys, rename),
    }
}
