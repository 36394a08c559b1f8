//! Download blocks: `![…](sheet:name)` and `![…](qr:address)`. A sheet's links come from the
//! catalogue, by the same code as the site's, so the book and the site cannot disagree.

use std::{path::PathBuf, sync::Arc};

use crate::{
    Sheet,
    catalogue::{
        Catalogue, Listing,
        links::{self, BaseUrl},
    },
    config::{
        Value,
        keys::{BookKeys, PaperKeys, Table, WordingKeys},
        tidy,
    },
    content::{AskedSize, Download, File, QrCode},
    diagnostic::{Result, excerpt, nearest},
    env::Env,
    i18n::say,
    import::markdown::{self, Image},
    layout::theme,
    render::png,
};

/// The longer side of a sheet's picture, in pixels: over 400 dpi at its printed size.
const PICTURE_SIDE: u32 = 600;

/// `document` has the keys of the text that the `image` stands in.
pub fn block(image: &Image, document: &Table, env: Env<'_>) -> Result<Download> {
    let file = &image.file;
    let (links, picture) = match file.text.strip_prefix("sheet:") {
        Some(name) => of_sheet(name.trim(), file, document, env)?,
        None => (vec![of_address(file)?], None),
    };
    let code = QrCode::new(&links[0].1).ok_or_else(|| file.error(say!(qr_too_long)))?;
    let min = (code.width() as f64 * theme::SMALLEST_QR_MODULE).ceil();
    if matches!(image.size, Some(AskedSize::Width(it) | AskedSize::Height(it)) if it < min) {
        return Err(file.error(say!(qr_too_small, min)));
    }
    Ok(Download {
        picture,
        code,
        title: image.caption.clone(),
        links,
        size: image.size,
    })
}

/// An address as it is printed, and as a link.
type Link = (String, Arc<str>);

fn of_address(file: &Value) -> Result<Link> {
    let typed = file.text.trim_start_matches("qr:").trim();
    let is_bare_host =
        !typed.contains(':') && typed.split('/').next().is_some_and(|it| it.contains('.'));
    let address = markdown::web_address(typed).or(is_bare_host.then(|| format!("https://{typed}")));
    let address =
        address.ok_or_else(|| file.error(say!(bad_qr_address, shown = excerpt(typed))))?;
    Ok((markdown::printed_address(&address), address.into()))
}

/// The short link and the long one, and the sheet's picture.
fn of_sheet(
    name: &str,
    file: &Value,
    document: &Table,
    env: Env<'_>,
) -> Result<(Vec<Link>, Option<File>)> {
    let named = document.peek::<BookKeys>().catalogue.located();
    let hint = named.is_none().then(|| say!(name_catalogue_hint));
    let path = named.unwrap_or_else(|| file.with("catalogue.toml"));
    let (shown, bytes) = env.read(&path).map_err(|error| error.hint(hint))?;
    let catalogue = Catalogue::read(&shown, &bytes)?;
    let is_named = |listing: &&Listing| listing.names.iter().any(|it| it == name);
    let Some(listing) = catalogue.sheets.iter().find(is_named) else {
        let names = Vec::from_iter(catalogue.sheets.iter().map(|it| it.names[0].as_str()));
        let error = file.error(say!(unknown_sheet, name = excerpt(name), catalogue = shown));
        let all = excerpt(&names.join(", "));
        return Err(error
            .hint(nearest(name, names))
            .hint(say!(unknown_sheet_hint, all)));
    };
    // `publish --base-url` goes over the catalogue's own address, for the book as for the site.
    let published = env
        .site
        .filter(|(catalogue, _)| tidy(catalogue) == tidy(&path.path()));
    let base = published.and_then(|(_, url)| BaseUrl::parse(url));
    let Some(base) = base.as_ref().or(catalogue.base_url.as_ref()) else {
        return Err(file
            .error(say!(no_base_url, catalogue = shown))
            .hint(say!(no_base_url_hint)));
    };
    let link = |path: String| {
        (
            base.printed(&path).trim_end_matches('/').to_owned(),
            base.typed(&path).into(),
        )
    };
    let paths = [
        links::short(&listing.shorts[0]),
        links::long(&listing.names[0]),
    ];
    let mut picture = None;
    if env.shows_downloads && !env.is_dry_run {
        let png = first_page(&catalogue, listing, env)
            .map_err(|error| error.or_at(&file.origin.place))?;
        picture = Some(File {
            path: PathBuf::from(&file.text),
            contents: Some(png.into()),
            ..file.file()
        });
    }
    Ok((paths.map(link).into(), picture))
}

/// The page that the links lead to, as a PNG. Like the site, it has no private content.
fn first_page(catalogue: &Catalogue, listing: &Listing, env: Env<'_>) -> Result<Vec<u8>> {
    let mut sheet = Sheet::BLANK;
    if let Some(file) = &listing.file {
        let (name, bytes) = env.read(file)?;
        (sheet.given, _) = (env.readers()?.sheet)(&name, &bytes, &listing.overrides)?;
    }
    let mut sheet = sheet.with(listing.overrides.clone())?;
    let has_own = sheet.given.iter().any(|it| it.key == WordingKeys::lang);
    if let Some(lang) = listing
        .languages
        .first()
        .copied()
        .or(catalogue.home.filter(|_| !has_own))
    {
        sheet = sheet.set(WordingKeys::lang, lang.code())?;
    }
    if let Some(paper) = listing.papers.first().filter(|_| !listing.has_site_papers) {
        sheet = sheet.set(PaperKeys::paper, &paper.text)?;
    }
    let env = Env {
        is_public: true,
        shows_downloads: false,
        ..env
    };
    let page = &sheet.layout_in(env)?.pages[0];
    Ok(png::preview(page, PICTURE_SIDE).expect("memory takes all bytes"))
}
