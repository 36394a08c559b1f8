//! An address means one cell in every language. A file's addresses are in the letters that the file
//! itself would print. Where a catalogue or a flag chooses others, they are rewritten here, once:
//! with `--lang ru`, an English file's `2B` becomes `2Б`, and is never read as the Russian `2В`.

use std::sync::Arc;

use crate::{
    config::{
        keys::{Key, LabelKeys, PageKeys, Scope, Table, WordingKeys},
        spec::{self, SELECTOR_WORDS},
        tree::{Data, Entry, TomlNode},
    },
    diagnostic::Rank,
    hex::Alphabet,
    i18n::Lang,
    registry::vocabulary,
};

/// `given`, with its addresses rewritten in the sheet's final alphabet. `table` merges entries over the
/// template.
pub fn relettered(given: &[Entry], table: &dyn Fn(&[Entry]) -> Table) -> Vec<Entry> {
    let sets_letters =
        |entry: &&Entry| [WordingKeys::lang, LabelKeys::letters].contains(&&*entry.key);
    let strongest = given.iter().filter(sets_letters).map(|it| it.rank).max();
    let mut ranks = Vec::from_iter(given.iter().map(|entry| entry.rank));
    ranks.retain(|&rank| rank >= Rank::File && Some(rank) < strongest);
    ranks.sort();
    ranks.dedup();
    let mut entries = given.to_vec();
    // Each part of a document is rewritten when it is read.
    if given.iter().any(|entry| entry.key == PageKeys::part) {
        return entries;
    }
    for rank in ranks {
        let own = Vec::from_iter(given.iter().filter(|it| it.rank <= rank).cloned());
        let change = Change {
            rank,
            from: Letters::of(&table(&own)),
            to: Letters::of(&table(given)),
        };
        // If even one letter is not in the old alphabet, the addresses were written for the new one.
        let mut rewritten = entries.clone();
        if change
            .entries(&mut rewritten, &Vec::from_iter(vocabulary().keys()))
            .is_some()
        {
            entries = rewritten;
        }
    }
    entries
}

/// What decides a board's alphabet: its `letters` key, or else the language.
#[derive(Clone)]
struct Letters {
    lang: Lang,
    key: Option<Entry>,
}

impl Letters {
    fn of(table: &Table) -> Self {
        let fields = table.peek::<PageKeys>().field.tables().unwrap_or_default();
        Self {
            lang: table.lang,
            key: fields
                .first()
                .unwrap_or(table)
                .entry(LabelKeys::letters)
                .cloned(),
        }
    }

    fn alphabet(&self) -> Option<Alphabet> {
        let table = Table::new(Vec::from_iter(self.key.clone()), vocabulary(), self.lang);
        spec::alphabet(&table.peek(), self.lang).ok()
    }
}

/// Rewrites the addresses that were given at one rank. Each method gives `None` if one cannot be read.
#[derive(Clone)]
struct Change {
    rank: Rank,
    from: Letters,
    to: Letters,
}

impl Change {
    /// `keys` are the declarations of the keys that `entries` may have.
    fn entries(&self, entries: &mut [Entry], keys: &[&'static Key]) -> Option<()> {
        for entry in entries.iter_mut().filter(|entry| entry.rank >= self.rank) {
            let Some(key) = keys.iter().find(|key| key.name == entry.key) else {
                continue;
            };
            let is_start = [LabelKeys::column_start, LabelKeys::row_start].contains(&key.name);
            let has_letters = (key.names_cells || is_start) && entry.rank == self.rank;
            if has_letters || key.as_tables().is_some() {
                self.node(Arc::make_mut(&mut entry.node), key)?;
            }
        }
        Some(())
    }

    fn node(&self, node: &mut TomlNode, key: &Key) -> Option<()> {
        let is_by_language = !std::ptr::eq(node.in_language(self.to.lang), node);
        match (&mut node.data, key.as_tables()) {
            (Data::Text(text), _) => *text = self.text(text)?,
            (Data::List(items), _) => items.iter_mut().try_for_each(|it| self.node(it, key))?,
            // A value for the page's language is in that language's letters already.
            (Data::Table(values), _) if is_by_language => {
                let is_ready =
                    |it: &Entry| self.from.lang != self.to.lang && it.key == self.to.lang.code();
                for value in values.iter_mut().filter(|it| !is_ready(it)) {
                    self.node(Arc::make_mut(&mut value.node), key)?;
                }
            }
            (Data::Table(entries), Some((_, topic))) => {
                let keys = Vec::from_iter(vocabulary().keys_of(topic));
                self.inside(topic.scope, entries).entries(entries, &keys)?;
            }
            (Data::Table(_), None) => {}
        }
        Some(())
    }

    /// The change to apply inside a nested table, which may be a board with `letters` of its own.
    fn inside(&self, scope: Scope, entries: &[Entry]) -> Self {
        let own = entries.iter().find(|entry| entry.key == LabelKeys::letters);
        let mut change = self.clone();
        for letters in [&mut change.from, &mut change.to] {
            let is_stronger =
                |own: &Entry| letters.key.as_ref().is_none_or(|it| it.rank <= own.rank);
            if scope == Scope::Diagram || own.is_some_and(is_stronger) {
                letters.key = own.cloned();
            }
        }
        change
    }

    fn text(&self, text: &str) -> Option<String> {
        if !text.contains(char::is_alphabetic) {
            return Some(text.to_owned());
        }
        let (from, to) = (self.from.alphabet()?, self.to.alphabet()?);
        let mut rewritten = String::new();
        for piece in text.split_inclusive([':', ',', ';', '>', '→', '|', '\n']) {
            if from == to || (rewritten.ends_with(':') && spec::is_side(piece)) {
                rewritten += piece;
                continue;
            }
            let characters = Vec::from_iter(piece.chars());
            for run in characters.chunk_by(|a, b| a.is_alphabetic() == b.is_alphabetic()) {
                let word = String::from_iter(run);
                if !run[0].is_alphabetic() || SELECTOR_WORDS.contains(&&*word.to_lowercase()) {
                    rewritten += &word;
                } else {
                    let index = from
                        .index(&word)
                        .filter(|&it| to.limit().is_none_or(|end| it < end))?;
                    rewritten += &to.label(index);
                }
            }
        }
        Some(rewritten)
    }
}
