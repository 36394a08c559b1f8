//! Saddle-stitch imposition: two pages on each side of a sheet, in the order that folds into a booklet.

use std::sync::Arc;

use super::{binding, duplex};
use crate::{
    content::page_setup::{LONG_EDGE_MARGIN, Margins, PageSetup, SHORT_EDGE_MARGIN},
    geom::{Point, Size},
    i18n::say,
    layout::{
        Context,
        theme::{self, Scale},
    },
    page::{Drawing, Item, LinkTarget, Page, Placed, Sharing},
};

/// The margin between the fold and the ink.
const INNER_MARGIN: f64 = 8.0;
/// The distance from the fold to the note that tells how to print.
const NOTE_FROM_FOLD: f64 = 1.5;

/// The setup to lay pages out with. A booklet's pages are half a sheet, with equal side margins until
/// [`fold`] moves them toward the fold.
pub fn single_pages(setup: &PageSetup) -> PageSetup {
    let mut setup = setup.clone();
    if setup.is_booklet {
        let Size { w, h } = setup.paper.size;
        let half = Size::new(w.max(h) / 2.0, w.min(h));
        let mut sides = (SHORT_EDGE_MARGIN + INNER_MARGIN) / 2.0;
        if setup.paper.inside_margin.is_some() {
            sides = SHORT_EDGE_MARGIN;
            setup.paper.bound_as_landscape = Some(half.w > half.h);
        }
        setup.paper.size = half;
        setup.paper.usual_margins = if half.w > half.h {
            Margins::symmetric(sides, LONG_EDGE_MARGIN)
        } else {
            Margins::symmetric(LONG_EDGE_MARGIN, sides)
        };
    }
    setup
}

/// Imposes `pages` on the sides of sheets. Each bundle is one signature, with its outermost sheet first.
pub fn fold(context: &Context<'_>, pages: Vec<Page>) -> Vec<Page> {
    let paper = &context.setup.paper;
    let half = paper.size;
    let inward = match (paper.margins, paper.inside_margin) {
        (None, None) => (SHORT_EDGE_MARGIN - INNER_MARGIN) / 2.0,
        _ => 0.0,
    };
    let mut sides = Vec::new();
    let bundles = bundles(pages);
    let folded = bundles
        .iter()
        .filter(|pages| pages[0].sharing == Sharing::Bundle)
        .count();
    for mut bundle in bundles {
        for (index, page) in bundle.iter_mut().enumerate() {
            binding::bind(context, page, index % 2 == 1);
            if page.size != half {
                binding::turn(page);
            }
        }
        let count = bundle.len().next_multiple_of(4);
        for early in 0..count / 2 {
            let late = count - 1 - early;
            let pair = if early % 2 == 0 {
                [late, early]
            } else {
                [early, late]
            };
            let size = Size::new(2.0 * half.w, half.h);
            let mut side = Page {
                size,
                number: sides.len() + 1,
                has_cutouts: bundle[0].has_cutouts,
                ..Page::default()
            };
            for (left, index) in [inward, half.w - inward].into_iter().zip(pair) {
                if let Some(page) = bundle.get(index) {
                    put(page.clone(), &mut side, left);
                }
            }
            if early == 0 && bundle[0].sharing == Sharing::Bundle {
                side.drawings
                    .push(how_to_fold(context, count / 4, folded > 1));
            }
            sides.push(side);
        }
    }
    sides
}

/// Groups the pages that are folded together. A page of cut-outs among them does not split the group.
fn bundles(pages: Vec<Page>) -> Vec<Vec<Page>> {
    let mut bundles: Vec<Vec<Page>> = Vec::new();
    for stack in duplex::stacks(pages) {
        let bound_in =
            |pages: &[Page]| (pages[0].sharing == Sharing::Bundle).then_some(pages[0].bundle);
        let own = bound_in(&stack);
        match bundles
            .iter_mut()
            .find(|bundle| own.is_some() && bound_in(bundle) == own)
        {
            Some(bundle) => bundle.extend(stack),
            None => bundles.push(stack),
        }
    }
    bundles
}

fn put(mut page: Page, side: &mut Page, left: f64) {
    super::shift(&mut page, Point::new(left, 0.0));
    // Links to pages are dropped: after imposition, a page number no longer identifies a page of the PDF.
    for placed in page
        .drawings
        .iter_mut()
        .filter(|it| !it.drawing.links.is_empty())
    {
        let links = &mut Arc::make_mut(&mut placed.drawing).links;
        links.retain(|link| matches!(link.target, LinkTarget::Web(_)));
    }
    side.drawings.extend(page.drawings);
    side.places.extend(page.places);
    side.join_bookmarks(&page.bookmarks);
}

/// The note on printing and folding a booklet of `sheets` sheets. `has_others`: the file has more booklets.
fn how_to_fold(context: &Context<'_>, sheets: usize, has_others: bool) -> Placed {
    let half = context.setup.paper.size;
    let style = context.legible(Scale::A4.style(theme::RECIPE));
    let text = match sheets {
        _ if !has_others => say!(booklet_flip),
        1 => say!(fold_one_sheet),
        _ => say!(fold_these_sheets, sheets),
    };
    let text = text.of(context.setup.lang);
    let line = context.typesetter.line(&text, style);
    let line = line.within(0.9 * half.h).centred(Point::ZERO);
    let note = Drawing::of("how-to-fold", [Item::Text(line)]);
    Placed::new(note, Point::new(half.w - NOTE_FROM_FOLD, half.h / 2.0)).turned(true)
}
