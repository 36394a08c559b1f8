//! Reading a catalogue: which sheets, under which names, in which languages and on which papers.

pub mod links;

use std::{collections::BTreeSet, path::PathBuf};

use self::links::BaseUrl;

use crate::{
    api::check_format,
    config::{
        Value,
        decode::decode,
        keys::{FileKeys, Keys, List, PaperKeys, Setting, Table, Vocabulary, WordingKeys, keys},
        spec::paper,
        tree::{self, Data, Entry, TomlNode},
    },
    content::View,
    diagnostic::{Diagnostic, Origin, Rank, Result, excerpt, nearest, visible},
    i18n::{Lang, Phrase, say},
    limits::{self, LINE, PARAGRAPH},
    registry::vocabulary,
};

const BOOK: &str = include_str!("../../assets/site/book.toml");
const SHEET: &str = "sheet";

keys!(SiteKeys in site_keys, Sheet {
    format: u64 = Count(1, 1), "1";
    title: String = Lines(PARAGRAPH), "Games";
    author: String = Line(LINE), "A. V. Litvinenko";
    cover: String = File, "cover.jpg";
    home_language: Lang = Choice(Lang::CHOICES), "ru";
    buy: String = Line(2_000), "https://example.org/book";
    base_url: String = Line(LINE), "https://example.org/games/";
});

keys!(
    /// Keys that may be given for the whole site, or for one sheet.
    SharedKeys in shared_keys, Sheet {
    description: String = Lines(PARAGRAPH), "Print and play.";
    languages: List = List, "ru, en";
    papers: List = List, "a4, letter";
    qr_on_sheet: bool = Switch, "true" .no_default();
    view: View = Choice(View::CHOICES), "referee";
});

keys!(
    /// Any other key of a `[[sheet]]` is a key of the sheet itself.
    ListingKeys in listing_keys, Sheet {
    name: String = Line(PARAGRAPH), "sea";
    was: List = List, "ocean";
    short: List = List, "sea";
    file: String = File, "island.toml";
    group: String = Line(LINE), "Puzzles";
});

const SITE: Vocabulary = Vocabulary(&[SiteKeys::TOPIC, SharedKeys::TOPIC]);
const LISTING: Vocabulary = Vocabulary(&[ListingKeys::TOPIC, SharedKeys::TOPIC]);

pub struct Catalogue {
    pub path: PathBuf,
    pub base_url: Option<BaseUrl>,
    pub title: Option<Phrase>,
    pub description: Option<Phrase>,
    pub author: Option<Phrase>,
    /// A cover for each of [`Lang::ALL`]. A lone one serves both.
    pub covers: Vec<Value>,
    pub home: Option<Lang>,
    /// Where the book is sold.
    pub buy: Option<Phrase>,
    /// Never empty.
    pub sheets: Vec<Listing>,
}

pub struct Listing {
    /// The present name, then the former ones.
    pub names: Vec<String>,
    /// The short links. The first is the one to print.
    pub shorts: Vec<String>,
    /// The short links that were typed with capitals, as typed, since a reader may copy them so.
    pub capital_shorts: Vec<String>,
    /// The heading that the sheet is listed under.
    pub group: Option<Phrase>,
    pub file: Option<Value>,
    pub overrides: Vec<Entry>,
    pub description: Option<Phrase>,
    /// Empty leaves the choice to the sheet; so does `papers`.
    pub languages: Vec<Lang>,
    pub papers: Vec<Value>,
    /// `papers` is the whole site's list, and not this sheet's.
    pub has_site_papers: bool,
    pub qr_on_sheet: Option<Value>,
}

impl Catalogue {
    pub fn book() -> Result<Self> {
        Self::read("book.toml", BOOK.as_bytes())
    }

    pub fn read(name: &str, bytes: &[u8]) -> Result<Self> {
        let entries = tree::parse(name, &decode(name, bytes)?, Rank::Catalogue)?;
        check_format(&entries)?;
        refuse_others(
            &entries,
            SITE.keys().map(|key| key.name).chain([SHEET]).collect(),
        )?;
        let mut covers = Vec::new();
        for lang in Lang::ALL {
            let keys: SiteKeys = Table::new(entries.clone(), SITE, lang).read()?;
            covers.extend(keys.cover.located());
        }
        let table = Table::new(entries, SITE, Lang::En);
        let site: SiteKeys = table.read()?;
        let shared: SharedKeys = table.read()?;
        let buy = site.buy.phrase();
        if let Some(buy) = &buy {
            let urls = Lang::ALL.map(|lang| buy.get(lang));
            if !urls.into_iter().all(is_web_link) {
                return Err(site.buy.error(say!(bad_buy_link)));
            }
            if urls.into_iter().any(links::has_user) {
                // The line is not quoted, since it may hold a password and a CI log may be public.
                return Err(Diagnostic::error(say!(link_with_user, name = "`buy`")));
            }
        }
        let base_url = site.base_url.get().map(|text| {
            if links::has_user(&text) {
                return Err(Diagnostic::error(say!(link_with_user, name = "`base-url`")));
            }
            BaseUrl::parse(&text).ok_or_else(|| site.base_url.error(say!(bad_site_address, text)))
        });
        let tables = table
            .entry(SHEET)
            .map_or(&[][..], |entry| entry.node.items());
        let max = limits::CATALOGUE;
        if !(1..=max).contains(&tables.len()) {
            let message = say!(catalogue_size, name, max);
            return Err(Diagnostic::error(message).hint(say!(catalogue_size_hint)));
        }
        let mut taken = Taken::default();
        let listing = |node: &TomlNode| Listing::read(node, &shared, &mut taken);
        Ok(Self {
            path: name.into(),
            base_url: base_url.transpose()?,
            title: shown(&site.title),
            description: shown(&shared.description),
            author: shown(&site.author),
            covers,
            home: site.home_language.get(),
            buy,
            sheets: tables.iter().map(listing).collect::<Result<_>>()?,
        })
    }
}

fn is_web_link(link: &str) -> bool {
    let Some((scheme, rest)) = link.split_once("://") else {
        return false;
    };
    matches!(scheme.to_lowercase().as_str(), "http" | "https")
        && rest.starts_with(char::is_alphanumeric)
}

/// A text for a web page, which may hold no control characters.
fn shown(setting: &Setting<String>) -> Option<Phrase> {
    let one_line = |text: &str| visible(&Vec::from_iter(text.split_whitespace()).join(" "));
    Some(setting.phrase()?.map(one_line))
}

fn refuse_others(entries: &[Entry], known: Vec<&str>) -> Result<()> {
    let Some(entry) = entries
        .iter()
        .find(|entry| !known.contains(&entry.key.as_str()))
    else {
        return Ok(());
    };
    let key = excerpt(&entry.key);
    Err(Diagnostic::error(say!(unknown_catalogue_key, key))
        .at(&entry.key_place)
        .hint(nearest(&key, known)))
}

impl Listing {
    fn read(node: &TomlNode, site: &SharedKeys, taken: &mut Taken) -> Result<Self> {
        let origin = Origin {
            key: SHEET,
            place: node.place.clone(),
            rank: Rank::Catalogue,
        };
        let whole = Value::new(&excerpt(&node.plain()), origin);
        let Data::Table(entries) = &node.data else {
            return Err(whole.must_be(&say!(a_sheet_table)));
        };
        refuse_others(
            entries,
            LISTING
                .keys()
                .chain(vocabulary().keys())
                .map(|key| key.name)
                .collect(),
        )?;
        let table = Table::new(entries.to_vec(), LISTING, Lang::En);
        let keys: ListingKeys = table.read()?;
        let shared: SharedKeys = table.read()?;
        let file = keys.file.located();
        let name = keys
            .name
            .typed()
            .or(file.as_ref().map(file_stem))
            .or(table.peek::<FileKeys>().template.located());
        let Some(name) = name else {
            return Err(whole.error(say!(nameless_sheet)));
        };
        let mut names = vec![name.with(name.text.trim())];
        names.extend(keys.was.list(&[',']));
        let typed_shorts = keys.short.list(&[',']);
        let shorts = short_links(&typed_shorts, &names);
        taken.claim_names(&names)?;
        for short in &shorts {
            taken.claim_short(short)?;
        }

        // What a sheet says of its own language or paper outweighs the lists of the whole site.
        let has_site_papers =
            shared.papers.rank().is_none() && table.entry(PaperKeys::paper).is_none();
        let has_site_languages =
            shared.languages.rank().is_none() && table.entry(WordingKeys::lang).is_none();
        let papers = if has_site_papers { site } else { &shared }
            .papers
            .list(&[',']);
        for typed in &papers {
            paper::size(typed)?;
        }
        let languages = if has_site_languages { site } else { &shared }
            .languages
            .list(&[',']);
        let qr_on_sheet = shared.qr_on_sheet.typed().or(site.qr_on_sheet.typed());
        let mut overrides = entries.clone();
        overrides.retain(|entry| LISTING.key(&entry.key).is_none());
        overrides.push(view(shared.view.get().or(site.view.get()))?);
        Ok(Self {
            names: names.into_iter().map(|name| name.text).collect(),
            shorts: shorts.into_iter().map(|short| short.text).collect(),
            capital_shorts: typed_shorts
                .into_iter()
                .map(|short| short.text)
                .filter(|short| short.contains(char::is_uppercase))
                .collect(),
            group: shown(&keys.group),
            file,
            overrides,
            description: shown(&shared.description),
            languages: languages
                .iter()
                .map(|typed| Ok(Lang::LISTED[typed.choice(Lang::CHOICES)?]))
                .collect::<Result<_>>()?,
            papers,
            has_site_papers,
            qr_on_sheet,
        })
    }
}

/// The `view` that goes over a sheet's file: the players' copy, unless the catalogue has `asked`
/// for the other.
fn view(asked: Option<View>) -> Result<Entry> {
    let view = asked.unwrap_or(View::Players);
    // `referee` gets only a file's rank, so a part that asks for the players' copy still gets it.
    let rank = if view == View::Players {
        Rank::Catalogue
    } else {
        Rank::File
    };
    let entry = tree::parse_flag(String::new(), SharedKeys::view, view.name(), false)?;
    Ok(Entry { rank, ..entry })
}

fn file_stem(file: &Value) -> Value {
    let path = file.path();
    file.with(&path.file_stem().unwrap_or_default().to_string_lossy())
}

/// The `typed` short links in lower case, or else one derived from each of the sheet's names.
fn short_links(typed: &[Value], names: &[Value]) -> Vec<Value> {
    if !typed.is_empty() {
        let mut shorts: Vec<Value> = Vec::new();
        for short in typed {
            let lower = short.text.to_ascii_lowercase();
            if shorts.iter().all(|known| known.text != lower) {
                shorts.push(short.with(&lower));
            }
        }
        return shorts;
    }
    // The oldest name comes first, so that a QR code printed before a renaming stays the main one.
    let oldest_first = names[1..].iter().chain(&names[..1]);
    oldest_first
        .map(|name| name.with(&links::derived_short(&name.text)))
        .collect()
}

/// The names and short links met so far. Case is ignored, as some disks and hosts ignore it.
#[derive(Default)]
struct Taken {
    names: BTreeSet<String>,
    shorts: BTreeSet<String>,
}

impl Taken {
    /// Claims the present and former names of one sheet.
    fn claim_names(&mut self, names: &[Value]) -> Result<()> {
        for (at, name) in names.iter().enumerate() {
            // A name that only changed its case is still this sheet's own.
            let is_recased = names[..at].iter().any(|earlier| {
                earlier.text != name.text && earlier.text.to_lowercase() == name.text.to_lowercase()
            });
            if !is_recased {
                self.claim_name(name)?;
            }
        }
        Ok(())
    }

    fn claim_name(&mut self, name: &Value) -> Result<()> {
        let shown = name.shown();
        if !links::is_safe(&name.text) {
            return Err(name.error(say!(bad_name, shown)).hint(say!(bad_name_hint)));
        }
        if !self.names.insert(name.text.to_lowercase()) {
            return Err(name.error(say!(name_taken, shown)));
        }
        Ok(())
    }

    fn claim_short(&mut self, short: &Value) -> Result<()> {
        let shown = short.shown();
        let text = short.text.as_str();
        let hint = say!(own_short_hint);
        if !(links::is_safe(text) && text.is_ascii())
            || [links::SHEETS, links::EDITOR].contains(&text)
        {
            return Err(short.error(say!(bad_short, shown)).hint(hint));
        }
        if !self.shorts.insert(short.text.clone()) {
            return Err(short.error(say!(short_taken, shown)).hint(hint));
        }
        Ok(())
    }
}
