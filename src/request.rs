//! A sheet as it was asked for: a template, a file over it, and single keys over both.

use std::{io, path::Path};

use crate::{
    Document,
    diagnostic::{Diagnostic, Result, say},
    spec::{
        self, Spec, Template,
        decode::decode,
        layers::{expand, merge},
        option::{Kind, Scope},
        options::keys,
        table::check_keys,
        tree::{self, Entry, Rank},
    },
};

/// A sheet as it was asked for. The keys are those of `docs/format.md`.
#[derive(Clone, Debug)]
pub struct Sheet {
    /// Everything that the user gave, earliest first.
    given: Vec<Entry>,
}

impl Sheet {
    /// A built-in sheet: see [`Template::all`].
    pub fn template(name: &str) -> Result<Self> {
        Template::find(name)?;
        Self { given: Vec::new() }.set("template", name)
    }

    /// Reads a sheet file's bytes: UTF-8, UTF-16 or Windows-1251.
    ///
    /// `name` is shown in messages, and the paths of pictures and fonts start from its folder.
    pub fn from_toml(name: &str, contents: impl AsRef<[u8]>) -> Result<Self> {
        Self { given: Vec::new() }.with(tree::parse(name, &decode(name, contents.as_ref())?, Rank::File)?)
    }

    /// Sets a key as `--set key=value` does, over whatever the template and the file say.
    ///
    /// The value is plain text, or a TOML list or table. A dotted key such as `field.2.caption` reaches into tables.
    pub fn set(self, key: &str, value: impl ToString) -> Result<Self> {
        let value = value.to_string();
        self.set_shown(format!("{key} = {value}"), key, &value, true)
    }

    /// `shown` is how the user typed it. Without `may_be_toml`, a text that looks like a list is still a text.
    pub(crate) fn set_shown(self, shown: String, key: &str, value: &str, may_be_toml: bool) -> Result<Self> {
        let kind = keys(Scope::Sheet).find(|known| known.name == key).map(|known| known.kind);
        let mut entry = tree::parse_flag(shown, key, value, may_be_toml || kind == Some(Kind::List))?;
        if let Some((first, _)) = entry.key.split_once('.') {
            let template = self.template_entries()?;
            let current = template.iter().chain(&self.given).rfind(|entry| entry.key == first);
            entry = expand(entry.clone(), current)?;
        }
        self.with(vec![entry])
    }

    pub(crate) fn with(mut self, entries: Vec<Entry>) -> Result<Self> {
        // A later format may have keys that this one lacks, so its number is looked at first.
        entries.iter().filter(|entry| entry.key == "format").try_for_each(check_format)?;
        check_keys(&entries, Scope::Sheet)?;
        self.given.extend(entries);
        Ok(self)
    }

    pub(crate) fn base(&self) -> Result<&'static Template> {
        let Some(entry) = self.given.iter().rfind(|entry| entry.key == "template") else {
            return Template::find("grid");
        };
        let name = entry.node.text().map_or_else(|| entry.node.to_toml(), str::to_owned);
        Template::find(&name).map_err(|error| error.at(&entry.node.place).about("template"))
    }

    fn template_entries(&self) -> Result<Vec<Entry>> {
        self.base()?.entries()
    }

    /// Calls `look` with the entries that hold once the template is counted in.
    pub(crate) fn merged<T>(&self, look: impl FnOnce(Vec<&Entry>) -> Result<T>) -> Result<T> {
        look(merge(self.template_entries()?.iter().chain(&self.given), &[]))
    }

    /// Whether no key at all was given.
    #[cfg(feature = "cli")]
    pub(crate) fn is_blank(&self) -> bool {
        self.given.is_empty()
    }

    /// The sheet with all that it takes to play: its rules, and pieces or a second copy. `None` if it has no rules.
    #[cfg(feature = "cli")]
    pub(crate) fn kit(&self) -> Result<Option<Self>> {
        let spec = self.merged(Spec::read)?;
        let sheet = self.clone().set("rules", true)?;
        Ok(match spec.game {
            spec::Game::Checkers { .. } => Some(sheet.set("pieces", true)?),
            spec::Game::SeaBattle { .. } if spec.printing.copies * spec.printing.per_page == 1 => {
                Some(sheet.set("copies", 2)?)
            }
            spec::Game::None if spec.sections.is_empty() => None,
            _ if spec.fields[0].has_pieces() => Some(sheet.set("pieces", true)?),
            _ => Some(sheet),
        })
    }

    /// The sheet as a file that gives the same pages. Comments are not kept.
    pub fn to_toml(&self) -> String {
        let mut entries: Vec<Entry> =
            merge(&self.given, &[]).into_iter().filter(|it| it.key != "format").cloned().collect();
        entries.sort_by_key(|entry| entry.key != "template");
        spec::layers::settle_fields(&mut entries);
        entries.iter().fold(format!("format = {}\n", spec::FORMAT), |text, entry| text + &entry.to_toml() + "\n")
    }

    /// Checks the sheet and lays out its pages. For a sheet with pictures or fonts, see [`Self::layout_with`].
    pub fn layout(&self) -> Result<Document> {
        self.layout_with(|_| Err(io::Error::other("this sheet names a file, so it needs `Sheet::layout_with`")))
    }

    /// Like [`Self::layout`], with `load` giving the bytes of each picture and font: `|path| std::fs::read(path)`.
    pub fn layout_with(&self, load: impl Fn(&Path) -> io::Result<Vec<u8>>) -> Result<Document> {
        Document::new(self.merged(Spec::read)?, &load)
    }
}

/// Refuses a file of a later format by name.
pub(crate) fn check_format(entry: &Entry) -> Result<()> {
    let known = spec::FORMAT;
    match entry.node.text().and_then(crate::geom::parse_decimal) {
        Some(format) if format > known as f64 => Err(Diagnostic::error(say!(
            "this file is format {format}, and this hexsheet reads format {known}",
            "у файла формат {format}, а эта версия hexsheet читает формат {known}"
        ))
        .at(&entry.node.place)
        .hint(say!("use a newer hexsheet", "обновите hexsheet"))),
        _ => Ok(()),
    }
}
