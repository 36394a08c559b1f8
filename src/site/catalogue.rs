//! Reading a catalogue: which sheets, under which names, in which languages and on which papers.

use std::collections::BTreeSet;

use super::links;
use crate::{
    diagnostic::{Diagnostic, Lang, Phrase, Result, excerpt, nearest, say},
    limits,
    request::check_format,
    spec::{
        Typed,
        decode::decode,
        option::Scope,
        options::keys,
        paper,
        table::in_language,
        tree::{self, Entry, Node, Rank, Value},
    },
};

const BOOK: &str = include_str!("../../assets/site/book.toml");
const SITE_KEYS: [&str; 7] = ["format", "title", "description", "languages", "papers", "qr-on-sheet", "sheet"];
/// Any other key of a `[[sheet]]` is a key of the sheet itself.
const LISTING_KEYS: [&str; 8] = ["name", "was", "short", "file", "description", "languages", "papers", "qr-on-sheet"];

pub struct Catalogue {
    pub title: Phrase,
    pub description: Option<Phrase>,
    /// Never empty.
    pub sheets: Vec<Listing>,
}

pub struct Listing {
    /// The present name, then the former ones.
    pub names: Vec<String>,
    /// The short links, the one to print first.
    pub shorts: Vec<String>,
    pub file: Option<Typed>,
    pub overrides: Vec<Entry>,
    pub description: Option<Phrase>,
    /// Empty leaves the choice to the sheet; so does `papers`.
    pub languages: Vec<Lang>,
    pub papers: Vec<Typed>,
    pub qr_on_sheet: Option<Typed>,
}

impl Catalogue {
    pub fn book() -> Result<Self> {
        Self::read("book.toml", BOOK.as_bytes())
    }

    pub fn read(name: &str, bytes: &[u8]) -> Result<Self> {
        let entries = tree::parse(name, &decode(name, bytes)?, Rank::Catalogue)?;
        entries.iter().filter(|entry| entry.key == "format").try_for_each(check_format)?;
        let site = Keys(&entries);
        site.refuse_others(&SITE_KEYS)?;
        site.one("format")?.map(|format| format.count(1, 1)).transpose()?;

        let tables = site.nodes("sheet");
        let most = limits::CATALOGUE;
        if !(1..=most).contains(&tables.len()) {
            let message = say!(
                "{name} must list from 1 sheet to the limit of {most}",
                "в {name} должно быть от 1 до {most} листов"
            );
            return Err(
                Diagnostic::error(message).hint(say!("each is a [[sheet]] table", "каждый лист — таблица [[sheet]]"))
            );
        }
        let mut taken = Taken::default();
        let listing = |node: &Node| match &node.value {
            Value::Table(entries) => Listing::read(&Keys(entries), &site, node, &mut taken),
            _ => Err(typed("sheet", node).must_be(&say!("a [[sheet]] table", "таблица [[sheet]]"))),
        };
        Ok(Self {
            title: site.phrase("title")?.unwrap_or_else(|| say!("Hex boards to print", "Доски из сот для печати")),
            description: site.phrase("description")?,
            sheets: tables.iter().map(listing).collect::<Result<_>>()?,
        })
    }
}

impl Listing {
    fn read(own: &Keys<'_>, site: &Keys<'_>, table: &Node, taken: &mut Taken) -> Result<Self> {
        let known: Vec<&str> = LISTING_KEYS.into_iter().chain(keys(Scope::Sheet).map(|key| key.name)).collect();
        own.refuse_others(&known)?;
        let file = own.one("file")?;
        let stem = |file: &Typed| file.with(&file.path().file_stem().unwrap_or_default().to_string_lossy());
        let Some(name) = own.one("name")?.or(file.as_ref().map(stem)).or(own.one("template")?) else {
            return Err(typed("name", table).error(say!("this sheet has no `name`", "у этого листа нет имени «name»")));
        };
        let names: Vec<Typed> = std::iter::once(name).chain(own.many("was")?).collect();
        let mut shorts = own.many("short")?;
        shorts.iter_mut().for_each(|short| short.text.make_ascii_lowercase());
        if shorts.is_empty() {
            // The first name that the sheet ever had comes first, so its printed QR code stays the site's.
            let oldest_first = names[1..].iter().chain(&names[..1]);
            shorts = oldest_first.map(|name| name.with(&links::derived_short(&name.text))).collect();
        }
        names.iter().try_for_each(|name| taken.name(name))?;
        shorts.iter().try_for_each(|short| taken.short(short))?;

        // What a sheet says of its own language or paper outweighs the lists of the whole site.
        let list = |key: &'static str, single: &str| {
            if own.find(key).or(own.find(single)).is_some() { own.many(key) } else { site.many(key) }
        };
        let lang = |typed: &Typed| Ok(Lang::from_code(typed.choice(&[["ru", "русский"], ["en", "английский"]])?));
        let papers = list("papers", "paper")?;
        papers.iter().try_for_each(|typed| paper::size(typed).map(drop))?;
        let qr_on_sheet = own.one("qr-on-sheet")?.or(site.one("qr-on-sheet")?);
        qr_on_sheet.as_ref().map(Typed::switch).transpose()?;
        Ok(Self {
            names: names.into_iter().map(|name| name.text).collect(),
            shorts: shorts.into_iter().map(|short| short.text).collect(),
            file,
            overrides: own.0.iter().filter(|entry| !LISTING_KEYS.contains(&entry.key.as_str())).cloned().collect(),
            description: own.phrase("description")?,
            languages: list("languages", "lang")?
                .iter()
                .filter_map(|typed| lang(typed).transpose())
                .collect::<Result<_>>()?,
            papers,
            qr_on_sheet,
        })
    }
}

/// The names and short links met so far. Case is ignored, as some disks and hosts ignore it.
#[derive(Default)]
struct Taken {
    names: BTreeSet<String>,
    shorts: BTreeSet<String>,
}

impl Taken {
    fn name(&mut self, name: &Typed) -> Result<()> {
        let shown = name.shown();
        if !links::is_safe(&name.text) {
            return Err(name
                .error(say!("`{shown}` cannot be a sheet's name", "«{shown}» не годится в имя листа"))
                .hint(say!(
                    "a name becomes a file and a link: use up to 60 letters, digits, - and _",
                    "имя станет файлом и ссылкой: допустимо до 60 букв, цифр, знаков - и _"
                )));
        }
        let twice = || name.error(say!("two sheets have the name `{shown}`", "у двух листов одно имя «{shown}»"));
        if self.names.insert(name.text.to_lowercase()) { Ok(()) } else { Err(twice()) }
    }

    fn short(&mut self, short: &Typed) -> Result<()> {
        let (shown, text) = (short.shown(), short.text.as_str());
        let hint = say!(
            "give the newer sheet a `short` of its own, in Latin letters and digits",
            "задайте новому листу свой «short»"
        );
        if !(links::is_safe(text) && text.is_ascii()) || [super::SHEETS, super::EDITOR].contains(&text) {
            return Err(short
                .error(say!("`{shown}` cannot be a short link", "«{shown}» не годится в короткую ссылку"))
                .hint(hint));
        }
        let twice = say!("two sheets have the short link `{shown}`", "у двух листов одна короткая ссылка «{shown}»");
        if self.shorts.insert(short.text.clone()) { Ok(()) } else { Err(short.error(twice).hint(hint)) }
    }
}

struct Keys<'a>(&'a [Entry]);

fn typed(key: &'static str, node: &Node) -> Typed {
    let text = node.text().map_or_else(|| node.to_toml(), |text| text.trim().to_owned());
    Typed { text, key, place: node.place.clone(), rank: Rank::Catalogue }
}

fn single(key: &'static str, node: &Node) -> Result<Typed> {
    let typed = typed(key, node);
    if node.text().is_some() {
        Ok(typed)
    } else {
        Err(typed.must_be(&say!("a single value", "одно значение")))
    }
}

impl Keys<'_> {
    fn refuse_others(&self, known: &[&str]) -> Result<()> {
        let Some(entry) = self.0.iter().find(|entry| !known.contains(&entry.key.as_str())) else { return Ok(()) };
        let key = excerpt(&entry.key);
        let error = Diagnostic::error(say!("unknown key `{key}` in a catalogue", "неизвестный ключ каталога «{key}»"));
        Err(error.at(&entry.key_place).hint(nearest(&key, known.iter().copied())))
    }

    fn find(&self, key: &str) -> Option<&Node> {
        self.0.iter().find(|entry| entry.key == key).map(|entry| &entry.node)
    }

    fn nodes(&self, key: &str) -> &[Node] {
        match self.find(key) {
            Some(Node { value: Value::List(nodes), .. }) => nodes,
            node => node.map_or(&[], std::slice::from_ref),
        }
    }

    fn one(&self, key: &'static str) -> Result<Option<Typed>> {
        self.find(key).map(|node| single(key, node)).transpose()
    }

    fn many(&self, key: &'static str) -> Result<Vec<Typed>> {
        let is_list = self.find(key).is_some_and(|node| node.text().is_none());
        let items = self.nodes(key).iter().map(|node| single(key, node)).collect::<Result<Vec<_>>>()?;
        Ok(if is_list { items } else { items.iter().flat_map(|item| item.split(&[','])).collect() })
    }

    fn phrase(&self, key: &'static str) -> Result<Option<Phrase>> {
        let text = |node: &Node, lang: Lang| Ok(single(key, in_language(node, lang))?.text);
        self.find(key).map(|node| Ok(Phrase { en: text(node, Lang::En)?, ru: text(node, Lang::Ru)? })).transpose()
    }
}
