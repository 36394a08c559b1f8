//! A sheet's text for other people: what its pages show, and nothing else. It is written anew from
//! the resolved keys, so it has no comments, no folders and no pupils' names.

use std::sync::Arc;

use super::resolve::resolve;
use crate::{
    api::{Sheet, files},
    compose,
    config::{
        Value,
        keys::{ClassKeys, FileKeys, PageKeys, SectionKeys, ShopKeys, merge::settle_fields},
        spec::Spec,
        tree::{Data, Entry, TomlNode},
    },
    content::View,
    diagnostic::{Diagnostic, Rank, Result, Sink},
    env::Env,
    games::Work,
    i18n::say,
    registry::vocabulary,
};

impl Sheet {
    /// The text for a link from the sheet maker.
    pub(crate) fn shared_text(&self, env: Env<'_>) -> Result<String> {
        let env = Env {
            is_public: true,
            ..env
        };
        let spec = resolve(self.table()?, env)?;
        // Parts are redacted only when they are laid out, so a link to them could leak private content.
        let is_private = [ClassKeys::names, PageKeys::view].map(|key| spec.table.mentions(key));
        if spec.table.has_parts() && is_private.contains(&true) {
            return Err(Diagnostic::error(say!(parts_in_link)));
        }
        text(&spec, env, &mut files::file_name)
    }
}

/// `rename` gives the name under which each picture, font and chapter is shared.
pub fn text(spec: &Spec, env: Env<'_>, rename: &mut dyn FnMut(&Value) -> String) -> Result<String> {
    let is_for_players = spec.view() == View::Players;
    let needs_view = is_for_players && spec.boards().any(compose::hides_cells);
    let mut given = spec.table.entries().to_vec();
    given.retain(|entry| entry.rank > Rank::Template && entry.key != FileKeys::headings);
    // The catalogue is private. `bundle.rs` replaces each `sheet:` link with its address.
    given.retain(|entry| entry.key != crate::config::keys::BookKeys::catalogue);
    given.retain(|entry| entry.key != PageKeys::view || needs_view);
    // A spreadsheet of counters may have hidden rows and other columns, so only its tiles are given.
    let ignored = Sink::default();
    let tiles = compose::tile_tables(spec, &Work::new(spec, env, &ignored))?;
    for entry in given.iter_mut().filter(|it| it.key == ShopKeys::tiles) {
        let node = |data| TomlNode::new(data, entry.node.place.clone());
        let tables = tiles
            .iter()
            .map(|it| node(Data::Table(it.entries().to_vec())));
        entry.node = Arc::new(node(Data::List(tables.collect())));
    }
    settle_fields(&mut given, vocabulary());
    let mut sheet = Sheet { given, map: None }.with_files_renamed(rename);
    in_declared_order(&mut sheet.given);
    Ok(sheet.to_toml())
}

/// Sorts the keys, since their typed order could reveal where a secret table stood. All get one rank,
/// since they are merged already.
fn in_declared_order(entries: &mut [Entry]) {
    entries.sort_by_cached_key(|entry| vocabulary().keys().position(|key| key.name == entry.key));
    for entry in entries {
        entry.rank = Rank::File;
        if [PageKeys::field, PageKeys::section, SectionKeys::diagram].contains(&&*entry.key)
            && let Data::List(tables) = &mut Arc::make_mut(&mut entry.node).data
        {
            for table in tables {
                if let Data::Table(inner) = &mut table.data {
                    in_declared_order(inner);
                }
            }
        }
    }
}
