//! From `[[part]]` tables to a flat list of chapters and sheets, each with the keys that hold for it.

use std::path::{Path, PathBuf};

use crate::{
    Sheet,
    config::{
        Value,
        keys::{merge::merge, *},
        tidy,
        tree::{self, Entry, NodeId},
    },
    diagnostic::{Diagnostic, Location, Rank, Result, excerpt},
    i18n::say,
    limits,
    pipeline::includes::Includes,
    puzzles::book::PuzzleKeys,
    registry::{GameKeys, vocabulary},
};

pub struct Listed {
    /// For a Markdown chapter, this has only the keys that shape its pages.
    pub sheet: Sheet,
    pub markdown: Option<Value>,
    /// The files that start with this part, and so are what a link to it names.
    pub files: Vec<PathBuf>,
    /// Where the `[[part]]` table is in its file.
    pub place: Location,
    /// The entries that the part inherits from the document. They draw no warning if it does not use them.
    pub inherited: Vec<NodeId>,
}

/// Whether the key called `name` is declared with this `attribute`.
fn has(name: &str, attribute: fn(&Key) -> bool) -> bool {
    vocabulary().key(name).is_some_and(attribute)
}

pub fn applies_without_sheets(name: &str) -> bool {
    has(name, |key| {
        key.is_of_document || key.is_same_in_all_parts || key.affects_chapters
    })
}

pub struct Lister<'a, 'b> {
    includes: &'a mut Includes<'b>,
    /// Every part must use the document's paper, as in a booklet or for a press.
    has_one_paper: bool,
    /// The files whose parts are being listed, outermost first.
    open: Vec<PathBuf>,
    /// The files that start with the next part.
    starting: Vec<PathBuf>,
    listed: Vec<Listed>,
}

pub fn is_users(entry: &&Entry) -> bool {
    entry.rank > Rank::Template
}

impl<'a, 'b> Lister<'a, 'b> {
    pub fn list(
        table: &Table,
        has_one_paper: bool,
        includes: &'a mut Includes<'b>,
    ) -> Result<Vec<Listed>> {
        let own_file = table
            .entry(PageKeys::part)
            .and_then(|it| it.key_place.source.name.as_ref());
        let mut lister = Self {
            includes,
            has_one_paper,
            open: Vec::from_iter(own_file.map(|name| tidy(Path::new(name)))),
            starting: Vec::new(),
            listed: Vec::new(),
        };
        lister.add_parts(table, 0)?;
        Ok(lister.listed)
    }

    fn add_parts(&mut self, table: &Table, depth: usize) -> Result<()> {
        let parts = table.peek::<PageKeys>().part;
        if depth >= limits::NESTING {
            return Err(parts.error(say!(parts_too_deep, max = limits::NESTING)));
        }
        check_has_no_board(table)?;
        let tables = parts.tables()?;
        if tables.is_empty() {
            return Err(parts.error(say!(empty_part)).hint(say!(empty_part_hint)));
        }
        let mut passed = Vec::from_iter(table.entries().iter().filter(is_users).cloned());
        passed.retain(|entry| !has(&entry.key, |key| key.is_of_document));
        for part in tables {
            let spent = self.includes.spend_part();
            spent.map_err(|error| parts.error(error.phrase()))?;
            let Some(first) = part.entries().first() else {
                return Err(parts.error(say!(empty_part)).hint(say!(empty_part_hint)));
            };
            let outer = self.open.len();
            self.add_part(table, &part, first.node.place.clone(), &passed, depth)
                .or_else(|error| self.includes.delay(error))?;
            self.open.truncate(outer);
        }
        Ok(())
    }

    fn add_part(
        &mut self,
        document: &Table,
        part: &Table,
        place: Location,
        passed: &[Entry],
        depth: usize,
    ) -> Result<()> {
        let keys: PartKeys = part.read()?;
        let markdown = keys.markdown.located();
        let file = keys.file.located();
        let has_template = part.entry(FileKeys::template).is_some();
        if markdown.is_some() && (file.is_some() || has_template) {
            return Err(keys
                .markdown
                .error(say!(part_of_two_kinds))
                .hint(say!(keep_one_hint)));
        }
        self.starting
            .extend(markdown.iter().chain(&file).map(Value::path));
        let mut own = Sheet::BLANK;
        if let Some(file) = &file {
            if self.open.contains(&tidy(&file.path())) {
                return Err(file.error(say!(includes_itself, name = excerpt(&file.text))));
            }
            self.includes.linkable.push(file.path());
            own = self
                .includes
                .sheet(file, &[passed, part.entries()].concat())?;
        }
        let written = self.written(part, markdown.is_some());
        let mut passed = passed.to_vec();
        if markdown.is_some() {
            passed.retain(|entry| applies_without_sheets(&entry.key));
        }
        let sheet = self.merged(document, own, &passed, &written)?;
        let table = sheet.table()?;
        if !table.has_parts() {
            self.listed.push(Listed {
                sheet,
                markdown,
                files: std::mem::take(&mut self.starting),
                place,
                inherited: passed.iter().map(Entry::id).collect(),
            });
            return Ok(());
        }
        self.open.extend(file.map(|file| tidy(&file.path())));
        self.add_parts(&table, depth + 1)
    }

    fn is_same_throughout(&self, key: &str) -> bool {
        has(key, |it| it.is_same_in_all_parts) || (self.has_one_paper && key == PaperKeys::paper)
    }

    /// The sheet keys in a `[[part]]` table. Those that can have no effect there are dropped with a warning.
    fn written(&mut self, part: &Table, is_chapter: bool) -> Vec<Entry> {
        let mut written = Vec::new();
        for entry in part.entries() {
            let name = entry.key.as_str();
            let message = match name {
                PartKeys::markdown | PartKeys::file => continue,
                _ if self.is_same_throughout(name) => say!(key_of_the_whole, name),
                _ if is_chapter
                    && name != WordingKeys::title
                    && !has(name, |key| key.affects_chapters) =>
                {
                    say!(idle_key, name)
                }
                _ => {
                    written.push(entry.clone());
                    continue;
                }
            };
            let warning = Diagnostic::warning(message).at(&entry.key_place);
            self.includes.sink.warn([warning]);
        }
        written
    }

    /// A part's own file, the document's keys over that, and the part's table over both.
    fn merged(
        &self,
        document: &Table,
        mut own: Sheet,
        passed: &[Entry],
        written: &[Entry],
    ) -> Result<Sheet> {
        own.given
            .retain(|entry| !self.is_same_throughout(&entry.key));
        // `paper = "fit"` gives no page size, so such a part takes the document's paper.
        own.given.retain(|it| {
            it.key != PaperKeys::paper || !it.node.plain().eq_ignore_ascii_case("fit")
        });
        let is_lang = |entry: &&Entry| entry.key == WordingKeys::lang;
        if own.given.iter().any(|it| is_lang(&it))
            && let Some(lang) = written.iter().find(is_lang)
        {
            own = own.written_in(lang);
        }
        // Every `lang` entry is kept, even an overridden one: a file's own says which letters its addresses are in.
        let mut given = document.languages_for(&own.given);
        given.extend(own.given.iter().chain(written).filter(is_lang).cloned());
        let mut others = Vec::new();
        for stronger in [&own.given[..], passed, written] {
            others = merge(&others, stronger, vocabulary());
        }
        given.extend(others.into_iter().filter(|it| !is_lang(&it)));
        // A puzzle book gets no cover inside a document, unless the user gave a note, a QR code or a logo.
        let of_a_cover = [WordingKeys::note, WordingKeys::qr, WordingKeys::logo];
        let has_cover = given.iter().any(|it| of_a_cover.contains(&it.key.as_str()));
        let defaults = format!(
            "{} = {has_cover}\n{} = false",
            BookKeys::title_page,
            PuzzleKeys::recipe
        );
        given.splice(..0, tree::parse("defaults", &defaults, Rank::Template)?);
        Sheet::BLANK.with(given)
    }
}

/// Refuses keys that only a sheet can have, such as `game` or `[[cells]]`, beside `[[part]]`.
fn check_has_no_board(table: &Table) -> Result<()> {
    for entry in table.entries().iter().filter(is_users) {
        let is_tables = vocabulary()
            .key(&entry.key)
            .is_some_and(|it| it.as_tables().is_some());
        let is_of_a_sheet = match entry.key.as_str() {
            PageKeys::part => false,
            FileKeys::template => entry.node.plain() != "grid",
            GameKeys::game => true,
            _ => is_tables,
        };
        if is_of_a_sheet {
            let error =
                Diagnostic::error(say!(beside_parts, name = entry.key)).at(&entry.key_place);
            return Err(error.hint(say!(beside_parts_hint)));
        }
    }
    Ok(())
}
