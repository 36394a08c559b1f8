//! A sheet as it was asked for: a template, a file over it, and single keys over both.

pub(crate) mod archive;
pub mod document;
pub(crate) mod files;
mod imported;
mod letters;
pub mod link;
mod setters;

use std::path::Path;

use crate::{
    Template,
    config::{
        decode::{decode, normalise},
        keys::{
            FileKeys, Kind, Table, WordingKeys,
            merge::{expand, merge, settle_fields},
        },
        spec,
        tree::{self, Entry},
    },
    diagnostic::{Diagnostic, Rank, Result},
    i18n::{Lang, say},
    registry::{self, vocabulary},
};

/// A sheet as it was asked for. The keys are those of `docs/format.md`.
#[derive(Clone, Debug)]
pub struct Sheet {
    /// Everything that the user gave, earliest first.
    pub(crate) given: Vec<Entry>,
    pub(crate) map: Option<imported::MapFile>,
}

impl Sheet {
    /// A sheet that sets no key.
    pub(crate) const BLANK: Self = Self {
        given: Vec::new(),
        map: None,
    };

    /// A built-in sheet: see [`Template::all`].
    pub fn template(name: &str) -> Result<Self> {
        Template::find(name)?;
        Self::BLANK.set(FileKeys::template, name)
    }

    /// Reads a sheet file's bytes: UTF-8, or UTF-16 with a byte-order mark.
    ///
    /// `name` is shown in messages, and the paths of pictures and fonts start from its folder.
    pub fn from_toml(name: &str, contents: impl AsRef<[u8]>) -> Result<Self> {
        Self::from_text(name, &decode(name, contents.as_ref())?)
    }

    /// [`Self::from_toml`] without the encoding tables, which are too large for the preview engine.
    pub(crate) fn from_text(name: &str, text: &str) -> Result<Self> {
        Self::BLANK.with(tree::parse(name, &normalise(name, text)?, Rank::File)?)
    }

    /// Like [`Self::from_toml`], but also reads a Text Mapper map or a spreadsheet key, and refuses
    /// a file that sets no key: an editor may have emptied it on the way to saving it.
    ///
    /// A zip from the sheet maker gives its sheet, whose pictures have paths like `island.zip/logo.png`.
    ///
    /// An error in a map is reported when the sheet is laid out, so that `headings` can be set first.
    pub fn from_file(name: &str, contents: impl AsRef<[u8]>) -> Result<Self> {
        if archive::is_archive(name.as_ref()) {
            return Self::from_archive(name, contents.as_ref());
        }
        if let Some(sheet) = Self::from_map(name, contents.as_ref())? {
            return Ok(sheet);
        }
        if crate::import::maps::is_markdown(name) {
            return Self::of_chapter(name, contents.as_ref());
        }
        let sheet = Self::from_toml(name, contents)?;
        if sheet.given.is_empty() {
            return Err(Diagnostic::error(say!(empty_file, name)).hint(say!(empty_file_hint)));
        }
        Ok(sheet)
    }

    /// A document whose one part is the Markdown file `name`, in the language of most of its letters.
    fn of_chapter(name: &str, contents: &[u8]) -> Result<Self> {
        let file = Path::new(name).file_name().unwrap_or_default();
        let file = tree::literal(&file.to_string_lossy());
        let lang = Lang::of_letters(decode(name, contents)?.chars()).code();
        Self::from_text(
            name,
            &format!("lang = \"{lang}\"\npart = [{{ markdown = {file} }}]"),
        )
    }

    /// Sets a key as `--set key=value` does, over whatever the template and the file say.
    ///
    /// The value is plain text, or a TOML list or table. A dotted key such as `field.2.caption`
    /// reaches into tables. Drawing tables, such as `cells`, are added to those that are there.
    pub fn set(self, key: &str, value: impl ToString) -> Result<Self> {
        let value = value.to_string();
        self.set_shown(format!("{key} = {value}"), key, &value, true)
    }

    /// [`Self::set`], with `shown` as the way that messages quote it. Without `may_be_toml`, a value
    /// that looks like a list is still a text, unless the key takes a list.
    pub(crate) fn set_shown(
        self,
        shown: String,
        key: &str,
        value: &str,
        may_be_toml: bool,
    ) -> Result<Self> {
        let kind = vocabulary().key(key).map(|known| known.kind);
        let entry = tree::parse_flag(
            shown,
            key,
            value,
            may_be_toml || matches!(kind, Some(Kind::List | Kind::Pairs)),
        )?;
        let Some((first, _)) = entry.key.split_once('.') else {
            return self.with(vec![entry]);
        };
        let table = merged(&self.template_entries()?, &self.given);
        let mut entries = vec![expand(entry.clone(), table.entry(first))?];
        // The expanded entry already holds the earlier drawing tables. Clear those, or they would be doubled.
        if vocabulary().is_drawing(first) {
            entries.insert(0, tree::parse_flag(String::new(), first, "[]", true)?);
        }
        self.with(entries)
    }

    pub(crate) fn with(mut self, entries: Vec<Entry>) -> Result<Self> {
        // A later format may have keys that this one lacks, so its number is looked at first.
        check_format(&entries)?;
        vocabulary().check(&entries, &vocabulary().keys().collect::<Vec<_>>())?;
        let steers_import = entries.iter().any(imported::steers_import);
        self.given.extend(entries);
        if steers_import {
            self.import()?;
        }
        Ok(self)
    }

    pub(crate) fn base(&self) -> Result<&'static Template> {
        let Some(entry) = self
            .given
            .iter()
            .rfind(|entry| entry.key == FileKeys::template)
        else {
            return Template::find("grid");
        };
        let name = entry
            .node
            .text()
            .map_or_else(|| entry.node.to_toml(), str::to_owned);
        Template::find(&name)
            .map_err(|error| error.at(&entry.node.place).about(&[FileKeys::template]))
    }

    fn template_entries(&self) -> Result<Vec<Entry>> {
        self.base()?.entries()
    }

    /// The sheet's entries merged over those of its template.
    pub(crate) fn table(&self) -> Result<Table> {
        if let Some(error) = self.map.as_ref().and_then(|map| map.error.clone()) {
            return Err(error);
        }
        let mut template = self.template_entries()?;
        let given = self.relettered();
        let defaults = registry::defaults(&merged(&template, &given))?;
        template.extend(defaults);
        let mut table = merged(&template, &given);
        let languages = given.into_iter().filter(|it| it.key == WordingKeys::lang);
        table.languages = Some(languages.collect());
        Ok(table)
    }

    /// The user's entries, with their addresses in the sheet's final alphabet: see [`letters`].
    fn relettered(&self) -> Vec<Entry> {
        let table = |given: &[Entry]| merged(&self.template_entries().unwrap_or_default(), given);
        letters::relettered(&self.given, &table)
    }

    /// The sheet as if its file had been written with this `lang`.
    pub(crate) fn written_in(mut self, lang: &Entry) -> Self {
        self.given.push(Entry {
            rank: Rank::Flag,
            ..lang.clone()
        });
        self.given = self.relettered();
        self.given.retain(|entry| entry.key != WordingKeys::lang);
        self.given.push(lang.clone());
        self
    }

    /// The sheet as a file that gives the same pages. Comments are not kept.
    pub fn to_toml(&self) -> String {
        let mut entries: Vec<Entry> = merge(&self.relettered(), &[], vocabulary())
            .into_iter()
            .filter(|it| it.key != FileKeys::format)
            .collect();
        entries.sort_by_key(|entry| entry.key != FileKeys::template);
        settle_fields(&mut entries, vocabulary());
        entries
            .iter()
            .fold(format!("format = {}\n", spec::FORMAT), |text, entry| {
                text + &entry.to_toml() + "\n"
            })
    }
}

fn merged(template: &[Entry], given: &[Entry]) -> Table {
    let entries = merge(template.iter().chain(given), &[], vocabulary());
    let mut table = Table::new(entries, vocabulary(), Lang::En);
    // A bad language is refused where the sheet is read; here it must not stop the form.
    if let Some(lang) = table.peek::<WordingKeys>().lang.get() {
        table.lang = lang;
    }
    table
}

/// Refuses a `format` that is newer than this release can read.
pub(crate) fn check_format(entries: &[Entry]) -> Result<()> {
    let known = spec::FORMAT;
    for entry in entries.iter().filter(|it| it.key == FileKeys::format) {
        if let Some(format) = entry.node.text().and_then(crate::geom::parse_decimal)
            && format > known as f64
        {
            return Err(Diagnostic::error(say!(later_format, format, known))
                .at(&entry.node.place)
                .hint(say!(later_format_hint)));
        }
    }
    Ok(())
}
