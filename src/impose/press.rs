//! Preflight for a print-on-demand service: adjusts finished pages to its rules, and reports those unmet.

use super::flatten::flatten;
use crate::{
    content::{Press, PressRules},
    geom::{Color, Point, Rect, Size},
    layout::problem::{Problem, Result, Unmet},
    page::{Item, Page, Trim},
};

/// The tolerance for rounding, when a size is compared with a rule.
const LEEWAY: f64 = 1e-6;

/// Makes `page` larger by the bleed, with no crop marks.
pub fn add_bleed(page: &mut Page, rules: &PressRules) {
    let bleed = rules.bleed;
    let at_spine = if rules.bleeds_at_spine { bleed } else { 0.0 };
    let left = if page.number % 2 == 1 {
        at_spine
    } else {
        bleed
    };
    let rect = Rect::new(Point::new(left, bleed), page.size);
    super::shift(page, rect.corner());
    page.size = Size::new(page.size.w + bleed + at_spine, page.size.h + 2.0 * bleed);
    page.trim = Some(Trim { rect, bleed });
}

/// Changes what the press's rules forbid, and returns the rules that are still not met.
pub fn prepare(
    pages: &mut [Page],
    press: Press,
    ground: Color,
    raster: crate::env::Raster,
) -> Result<Vec<Problem>> {
    let rules = press.rules();
    let pages_with = |is_faulty: &dyn Fn(&Item) -> bool| {
        let faulty = pages.iter().filter(|page| has_item(page, is_faulty));
        Vec::from_iter(faulty.map(|page| page.number))
    };
    let is_small =
        |item: &Item| matches!(item, Item::Text(run) if run.size < rules.min_em - LEEWAY);
    let is_coarse = |item: &Item| match item {
        Item::Picture(picture, rect, _) => {
            picture.size().w / rect.size().w * 25.4 < rules.min_dpi - LEEWAY
        }
        _ => false,
    };
    let is_rgb = |item: &Item| {
        rules.needs_cmyk_pictures && matches!(item, Item::Picture(..)) && !item.is_grey()
    };
    let mut unmet = vec![
        (Unmet::SmallType, pages_with(&is_small)),
        (Unmet::CoarsePicture, pages_with(&is_coarse)),
        (Unmet::RgbPicture, pages_with(&is_rgb)),
    ];
    unmet.retain(|(_, pages)| !pages.is_empty());
    if pages.len() < rules.min_pages {
        unmet.push((Unmet::TooFewPages(pages.len()), Vec::new()));
    }
    let paper = pages[0].trim.map_or(pages[0].size, |trim| trim.rect.size());
    if pages.len() > rules.max_pages(paper) {
        let (count, max) = (pages.len(), rules.max_pages(paper));
        unmet.push((Unmet::TooManyPages { count, max }, Vec::new()));
    }
    let fits = |a: Size, b: Size| a.w < b.w + LEEWAY && a.h < b.h + LEEWAY;
    if let Some([min, max]) = rules.papers
        && !(fits(min, paper) && fits(paper, max))
    {
        unmet.push((Unmet::Paper { paper, min, max }, Vec::new()));
    }
    if rules.needs_upright_pages && paper.w > paper.h {
        unmet.push((Unmet::Landscape, Vec::new()));
    }
    if rules.needs_even_count && pages.len() % 2 == 1 {
        unmet.push((Unmet::OddCount(pages.len()), Vec::new()));
    }
    if rules.is_flat {
        flatten(pages, rules, ground, raster)?;
    }
    let problem = |(rule, pages)| Problem::PressUnmet { press, rule, pages };
    Ok(unmet.into_iter().map(problem).collect())
}

/// Whether any item of `page`, or of one of its stamps, `is_faulty`.
fn has_item(page: &Page, is_faulty: &dyn Fn(&Item) -> bool) -> bool {
    page.items().any(|item| match item {
        Item::Stamps(stamp, _) => stamp.items.iter().any(is_faulty),
        _ => is_faulty(item),
    })
}
