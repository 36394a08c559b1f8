//! Imposition: putting finished drawings on sheets of paper, with copies, n-up, tiles, booklets and bleed.

mod binding;
mod bleed;
mod booklet;
mod duplex;
mod flatten;
mod halves;
#[cfg(feature = "cli")]
pub mod link_line;
mod press;
mod sheets;
mod tiles;

pub use booklet::single_pages;

use crate::{
    content::{
        Body, Content, Press,
        page_setup::{PageRange, PageSetup},
    },
    geom::{Color, Path, Point, Rect, Size},
    layout::{
        Context, Pages,
        problem::{Problem, Result},
    },
    limits,
    page::{Binding, Bookmark, Drawing, Item, Page, Placed, PrintLayer, Sharing},
};

/// The single pages of `content`. `runs` holds the layout of each of its page runs.
pub fn pages(
    context: &Context<'_>,
    content: &Content,
    runs: Vec<Pages>,
    problems: &mut Vec<Problem>,
) -> Result<Vec<Page>> {
    let setup = &context.setup;
    let mut pages: Vec<Page> = Vec::new();
    let mut has_free_half = false;
    for (run, laid_out) in content.runs.iter().zip(runs) {
        let follows_half = std::mem::take(&mut has_free_half);
        let title = run.bookmark.clone();
        let is_minor = run.paging.is_minor;
        let bookmark = Vec::from_iter((!title.is_empty()).then_some(Bookmark { title, is_minor }));
        let mut added = match laid_out {
            Pages::Half(half) if follows_half => {
                let page = pages.last_mut().expect("the page of the upper half");
                halves::add_lower(context, page, *half);
                page.join_bookmarks(&bookmark);
                continue;
            }
            Pages::Half(half) => {
                has_free_half = true;
                vec![halves::upper(context, *half)]
            }
            Pages::Finished(pages) => pages,
            Pages::OfSheets(sheets, following) => {
                let mut pages = sheets::pages(context, *sheets, problems);
                pages.extend(following);
                pages
            }
        };
        added[0].bookmarks.splice(..0, bookmark);
        for mut page in added {
            page.bundle = run.bundle;
            page.has_cutouts = matches!(run.body, Body::Cutouts(_));
            page.number = pages.len() + 1;
            // Cropping would put a front and its back out of register.
            let is_two_sided = matches!(page.sharing, Sharing::Next | Sharing::Previous);
            if setup.paper.is_fit && !is_two_sided {
                crop(context, &mut page)?;
            }
            if setup.paper.will_turn(page.size) {
                binding::turn(&mut page);
            }
            let mut area = setup.paper.printable(page.size);
            area.bottom += setup.paper.foot;
            page.binding = Binding {
                area: Some(area),
                is_numbered: run.paging.is_numbered && setup.paper.foot > 0.0,
                chapter: String::new(),
                order: run.paging.placing as usize,
                has_fields: matches!(run.body, Body::Boards(_)),
            };
            pages.push(page);
        }
    }
    Ok(pages)
}

/// Numbers a document's pages, and adds the blank ones that duplex printing or the press needs.
pub fn in_sequence(setup: &PageSetup, mut pages: Vec<Page>) -> Vec<Page> {
    for (number, page) in (1..).zip(&mut pages) {
        page.number = number;
    }
    // A bound book is printed on both sides, and pieces must not be cut out of another page.
    let is_bound = setup.paper.inside_margin.is_some();
    let needs_own_sheet =
        |page: &Page| page.sharing == Sharing::Next || (is_bound && page.has_cutouts);
    if !setup.is_booklet && pages.iter().any(needs_own_sheet) {
        pages = duplex::with_blanks(pages);
    }
    if setup.press.is_some_and(|it| it.rules().needs_even_count) && pages.len() % 2 == 1 {
        pages.push(Page {
            size: pages[0].size,
            number: pages.len() + 1,
            ..Page::default()
        });
    }
    pages
}

/// Turns pages that are [`in_sequence`] into what is printed: selected, folded or bound, and with bleed.
pub fn finish(
    context: &Context<'_>,
    mut pages: Vec<Page>,
    problems: &mut Vec<Problem>,
) -> Result<Vec<Page>> {
    let setup = &context.setup;
    keep(&setup.pages, &mut pages)?;
    if setup.is_booklet {
        pages = booklet::fold(context, pages);
    }
    let press_bleed = setup
        .press
        .filter(|_| setup.has_press_bleed)
        .map(Press::rules);
    for page in &mut pages {
        if !setup.is_booklet {
            let is_left = page.number % 2 == 0;
            binding::bind(context, page, is_left);
        }
        let bleed = match press_bleed {
            Some(rules) => rules.bleed,
            None if page.has_cutouts => 0.0,
            None => setup.bleed,
        };
        if let Some(color) = setup
            .background
            .filter(|&color| color != Color::TRANSPARENT)
        {
            let whole = Rect::new(Point::ZERO, page.size).grown(bleed);
            let fill = Item::Fill(Path::polygon(whole.corners()), context.palette.fill(color));
            let ground = Drawing::on(PrintLayer::Artwork, "background", [fill]);
            page.drawings.insert(0, Placed::new(ground, Point::ZERO));
        }
        match press_bleed {
            Some(rules) => press::add_bleed(page, rules),
            None if bleed > 0.0 => bleed::add(page, bleed, setup.has_crop_marks),
            None => {}
        }
    }
    if let Some(press) = setup.press {
        let raster = context.env.readers().map_err(Problem::File)?.raster;
        problems.extend(press::prepare(&mut pages, press, context.ground(), raster)?);
    }
    Ok(pages)
}

/// Crops the page to its ink plus the margins.
fn crop(context: &Context<'_>, page: &mut Page) -> Result<()> {
    let setup = &context.setup;
    let mut all = Rect::EMPTY;
    let mut trimmed = Rect::EMPTY;
    for part in &page.drawings {
        for group in &part.drawing.groups {
            let ink = group.ink().moved(part.at);
            all = all.union(ink);
            // With bleed, colour is meant to run off the page.
            if setup.bleed == 0.0 || group.print_layer != PrintLayer::Artwork {
                trimmed = trimmed.union(ink);
            }
        }
    }
    let speck = Rect::new(Point::ZERO, Size::new(1.0, 1.0));
    let ink = [trimmed, all]
        .into_iter()
        .find(|ink| !ink.is_empty())
        .unwrap_or(speck);
    let margins = setup.paper.margins_of(page.size);
    page.size.w = ink.size().w + margins.left + margins.right;
    page.size.h = ink.size().h + margins.top + margins.bottom;
    if page.size.w.max(page.size.h) > limits::PAPER {
        return Err(Problem::PageTooLarge);
    }
    shift(page, Point::new(margins.left, margins.top) - ink.corner());
    Ok(())
}

fn shift(page: &mut Page, by: Point) {
    page.drawings
        .iter_mut()
        .for_each(|part| part.at = part.at + by);
    page.places
        .iter_mut()
        .for_each(|place| place.origin = place.origin + by);
}

/// Keeps the pages of `ranges`, or all if there is none.
fn keep(ranges: &[PageRange], pages: &mut Vec<Page>) -> Result<()> {
    let count = pages.len();
    for range in ranges {
        let number = range.last.unwrap_or(range.first);
        if number > count {
            return Err(Problem::PagePastEnd { number, count });
        }
    }
    pages.retain(|page| {
        let has =
            |range: &PageRange| (range.first..=range.last.unwrap_or(count)).contains(&page.number);
        ranges.is_empty() || ranges.iter().any(has)
    });
    Ok(())
}
