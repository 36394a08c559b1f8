//! The home page's language, and the book's cover on it.

use super::{Catalogue, Publisher, SiteOptions, downloads::Published};
use crate::{
    config::Value,
    diagnostic::{Result, os_error},
    i18n::{Lang, say},
    limits,
    page::Picture,
};

/// The language of each `index.html`.
pub fn language(catalogue: &Catalogue, settings: &SiteOptions, sheets: &[Published<'_>]) -> Lang {
    let listed = catalogue.sheets[0].languages.first().copied();
    let chosen = catalogue
        .home
        .or(settings.earlier_home)
        .or(listed)
        .or(settings.lang);
    let titles = sheets
        .iter()
        .filter_map(|sheet| sheet.edition(Lang::En).title.as_deref());
    match chosen {
        Some(lang) => lang,
        None if is_written_in_russian(catalogue, titles) => Lang::Ru,
        None => sheets[0].editions[0].lang,
    }
}

/// Whether even the English pages would have more Russian words than others. `titles` are those of
/// sheets.
pub fn is_written_in_russian<'a>(
    catalogue: &'a Catalogue,
    titles: impl Iterator<Item = &'a str>,
) -> bool {
    let of_sheets = catalogue
        .sheets
        .iter()
        .flat_map(|it| [&it.description, &it.group]);
    let phrases = [&catalogue.title, &catalogue.description, &catalogue.author]
        .into_iter()
        .chain(of_sheets);
    is_russian(
        phrases
            .flatten()
            .map(|phrase| phrase.get(Lang::En))
            .chain(titles),
    )
}

pub fn is_russian<'a>(texts: impl Iterator<Item = &'a str>) -> bool {
    let words = texts.flat_map(str::split_whitespace);
    let (russian, other): (Vec<&str>, Vec<&str>) = words
        .filter(|word| word.contains(char::is_alphabetic))
        .partition(|word| word.contains(|c| ('Ё'..='ё').contains(&c)));
    russian.len() > other.len()
}

/// Stores the book's covers, and gives the path of the cover for each of [`Lang::ALL`].
pub fn covers(publisher: Publisher<'_>) -> Result<[Option<String>; 2]> {
    let put = |file: &Value, stem: &str| cover(file, stem, publisher).map(Some);
    match &publisher.catalogue.covers[..] {
        [russian, english] if russian.path() != english.path() => {
            Ok([put(russian, "cover-ru")?, put(english, "cover-en")?])
        }
        [only, ..] => put(only, "cover").map(|path| [path.clone(), path]),
        [] => Ok([None, None]),
    }
}

fn cover(file: &Value, stem: &str, publisher: Publisher<'_>) -> Result<String> {
    let name = file.shown();
    let bytes = (publisher.read)(&file.path())
        .map_err(|cause| file.error(say!(cannot_read, name, cause = os_error(&cause))))?;
    let is_whole = bytes.len() <= limits::ASSET_BYTES
        && Picture::decode(&bytes, crate::page::Decoding::plain(limits::PICTURE_PIXELS)).is_ok();
    if !is_whole {
        return Err(file.error(say!(bad_cover, name)));
    }
    let extension = if bytes.starts_with(b"\x89PNG") {
        "png"
    } else {
        "jpg"
    };
    let path = format!("{stem}.{extension}");
    publisher.store.put(&path, &bytes)?;
    Ok(path)
}
