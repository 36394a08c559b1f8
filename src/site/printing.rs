//! What a sheet's page tells a reader about printing it, and what its preview shows.

use serde::Serialize;

use crate::{
    Document, Sheet,
    config::keys::{PageKeys, PaperKeys},
    diagnostic::Rank,
    env::Env,
    geom::Point,
    page::{Flip, Item, Page, Sharing},
    registry,
};

const COLOR_KEY_ENDINGS: [&str; 5] = ["fill", "color", "background", "sides", "picture"];

/// Facts for the printing advice, read from the finished pages.
#[derive(Serialize)]
pub struct Printing {
    has_ruler: bool,
    needs_color: bool,
    is_booklet: bool,
    is_tiled: bool,
    /// For two-sided pages: the name of the sentence that says which edge to flip on.
    flip: Option<&'static str>,
}

impl Printing {
    pub fn of(document: &Document) -> Self {
        let pages = &document.pages;
        let is_booklet = document.spec.setup.is_booklet;
        let has_colors = !pages.iter().flat_map(Page::items).all(Item::is_grey);
        let front = pages.iter().find(|page| page.sharing == Sharing::Next);
        Self {
            has_ruler: document.count_groups("ruler") > 0,
            needs_color: has_colors && !has_only_its_games_tints(document),
            is_booklet,
            is_tiled: is_tiled(document),
            flip: front
                .filter(|_| !is_booklet)
                .map(|page| match Flip::sideways(page.size) {
                    Flip::LongEdge => "long_edge",
                    Flip::ShortEdge => "short_edge",
                }),
        }
    }
}

fn is_tiled(document: &Document) -> bool {
    document.count_groups("tile-caption") > 0
}

/// Whether all colours are a built-in game's, which also work in grey. The user's own may not.
fn has_only_its_games_tints(document: &Document) -> bool {
    let table = &document.spec.table;
    let is_color = |key: &str| COLOR_KEY_ENDINGS.iter().any(|end| key.ends_with(end));
    let mut given = table.given().into_iter().map(|(origin, _)| origin);
    let gives_color = given.any(|origin| origin.rank > Rank::Template && is_color(origin.key));
    registry::chosen(&table.peek()).is_some() && !gives_color
}

/// The first page as a reader would hold it: a board in tiles is shown whole, and a booklet folded.
pub fn preview(sheet: &Sheet, document: &Document, env: Env<'_>) -> Page {
    let whole = is_tiled(document).then(|| untiled(sheet, env)).flatten();
    let mut page = whole.as_ref().unwrap_or(document).pages[0].clone();
    if document.spec.setup.is_booklet && whole.is_none() {
        // The first page is the right half of the outermost sheet.
        page.size.w /= 2.0;
        for placed in &mut page.drawings {
            placed.at = placed.at - Point::new(page.size.w, 0.0);
        }
    }
    page
}

fn untiled(sheet: &Sheet, env: Env<'_>) -> Option<Document> {
    let sheet = sheet.clone().set(PageKeys::tile, false).ok()?;
    let sheet = sheet.set(PageKeys::booklet, false).ok()?;
    let sheet = sheet.set(PaperKeys::paper, "fit").ok()?;
    sheet.layout_in(env).ok()
}
