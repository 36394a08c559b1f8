//! The home page's language, and the book's cover on it.

use super::{Catalogue, Loader, Settings, Store, downloads::Published};
use crate::{
    diagnostic::{Result, os_error},
    input::Value,
    limits,
    page::Picture,
    wording::{Lang, say},
};

/// The language of each `index.html`.
pub fn language(catalogue: &Catalogue, settings: &Settings, sheets: &[Published<'_>]) -> Lang {
    let listed = catalogue.sheets[0].languages.first().copied();
    let chosen = catalogue
        .home
        .or(settings.earlier_home)
        .or(listed)
        .or(settings.lang);
    match chosen {
        Some(lang) => lang,
        None if is_written_in_russian(catalogue, sheets) => Lang::Ru,
        None => sheets[0].editions[0].lang,
    }
}

/// Whether even the English pages would have more Russian words than others.
fn is_written_in_russian(catalogue: &Catalogue, sheets: &[Published<'_>]) -> bool {
    let mut phrases = vec![&catalogue.title, &catalogue.description, &catalogue.author];
    let mut texts = Vec::new();
    for sheet in sheets {
        phrases.extend([&sheet.listing.description, &sheet.listing.group]);
        texts.extend(sheet.edition(Lang::En).title.as_deref());
    }
    texts.extend(
        phrases
            .into_iter()
            .flatten()
            .map(|phrase| phrase.get(Lang::En)),
    );
    let words = texts.iter().flat_map(|text| text.split_whitespace());
    let is_russian = |word: &&str| word.contains(|c| ('Ё'..='ё').contains(&c));
    let (russian, other): (Vec<&str>, Vec<&str>) = words
        .filter(|word| word.contains(char::is_alphabetic))
        .partition(is_russian);
    russian.len() > other.len()
}

/// Stores the book's covers, and gives the path of that for each of [`Lang::ALL`].
pub fn covers(
    catalogue: &Catalogue,
    load: Loader<'_>,
    store: &dyn Store,
) -> Result<[Option<String>; 2]> {
    let put = |file: &Value, stem: &str| cover(file, stem, load, store).map(Some);
    match &catalogue.covers[..] {
        [russian, english] if russian.path() != english.path() => {
            Ok([put(russian, "cover-ru")?, put(english, "cover-en")?])
        }
        [only, ..] => put(only, "cover").map(|path| [path.clone(), path]),
        [] => Ok([None, None]),
    }
}

fn cover(file: &Value, stem: &str, load: Loader<'_>, store: &dyn Store) -> Result<String> {
    let name = file.shown();
    let bytes = load(&file.path())
        .map_err(|cause| file.error(say!(cannot_read, name, cause = os_error(&cause))))?;
    let is_whole = bytes.len() <= limits::ASSET_BYTES
        && Picture::decode(&bytes, limits::PICTURE_PIXELS, 1.0, false).is_ok();
    if !is_whole {
        return Err(file.error(say!(bad_cover, name)));
    }
    let extension = if bytes.starts_with(b"\x89PNG") {
        "png"
    } else {
        "jpg"
    };
    let path = format!("{stem}.{extension}");
    store.put(&path, &bytes)?;
    Ok(path)
}
