//! The files that a sheet names, whether or not it comes to read them.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use super::Sheet;
use crate::{
    diagnostic::{Origin, Rank},
    games::vocabulary,
    input::{
        Value, class_list,
        keys::{ClassKeys, Kind},
        tree::{Data, Entry, Node},
    },
};

type Rename<'a> = &'a mut dyn FnMut(&Path) -> String;

impl Sheet {
    /// Its pictures, fonts and class list, those of overridden keys included.
    pub(crate) fn named_files(&self) -> Vec<PathBuf> {
        let mut paths = Vec::new();
        self.clone().with_files_renamed(&mut |path| {
            paths.push(path.to_owned());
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
        rename_entries(&mut self.given, &|_| false, &keys, rename);
        self
    }

    /// The sheet without its pupils' names, or the path of their list.
    pub(crate) fn without_names(mut self) -> Self {
        let keys = [ClassKeys::names, ClassKeys::name_column];
        self.given
            .retain(|entry| !keys.contains(&entry.key.as_str()));
        self
    }
}

/// `is_file` tells which texts are paths under a key that is none of `keys`, such as a language's.
fn rename_entries(
    entries: &mut [Entry],
    is_file: &dyn Fn(&str) -> bool,
    keys: &[&str],
    rename: Rename<'_>,
) {
    for entry in entries {
        let is_file: &dyn Fn(&str) -> bool = match entry.key.as_str() {
            ClassKeys::names => &class_list::is_file_name,
            key if keys.contains(&key) => &|text| !text.trim().is_empty(),
            _ => is_file,
        };
        rename_node(Arc::make_mut(&mut entry.node), is_file, keys, rename);
    }
}

fn rename_node(node: &mut Node, is_file: &dyn Fn(&str) -> bool, keys: &[&str], rename: Rename<'_>) {
    match &mut node.data {
        Data::Text(text) if is_file(text) => {
            let origin = Origin {
                key: "",
                place: node.place.clone(),
                rank: Rank::File,
            };
            *text = rename(&Value::new(text, origin).path());
        }
        Data::Text(_) => {}
        Data::List(items) => items
            .iter_mut()
            .for_each(|item| rename_node(item, is_file, keys, rename)),
        Data::Table(entries) => rename_entries(entries, is_file, keys, rename),
    }
}
