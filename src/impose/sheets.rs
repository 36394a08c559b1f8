//! One drawn sheet on its pages: split into tiles, several to a page, and copied.

use std::sync::Arc;

use super::tiles;
use crate::{
    geom::{Path, Point},
    layout::{
        Context,
        boards::{Sheets, division::PageDivision},
        theme::{CUT_GREY, CUT_GUTTER},
    },
    page::{Drawing, Item, Page, Placed, PrintLayer, Stroke},
};

pub fn pages(context: &Context<'_>, sheets: Sheets) -> Vec<Page> {
    let Sheets {
        drawing,
        places,
        variants,
        count,
        division,
        tiling,
        ..
    } = sheets;
    // From here on, a sheet that is not split is a single tile.
    let split = |drawing: Drawing| match &tiling {
        Some(tiling) => tiles::cut(tiling, &drawing),
        None => vec![drawing],
    };
    let (shared, shifts) = match &tiling {
        Some(tiling) => {
            let shifts = tiling
                .printed
                .iter()
                .map(|&tile| tiles::shift(tiling, tile));
            (
                tiles::cut_with_guides(context, tiling, &drawing),
                shifts.collect(),
            )
        }
        None => (vec![drawing], vec![Point::ZERO]),
    };
    let shared = Vec::from_iter(shared.into_iter().map(Arc::new));
    let cuts = Placed::new(cut_lines(&division), Point::ZERO);
    let slots = division.slots();
    let mut variants = variants.into_iter();
    let mut pages = Vec::new();
    for first in (0..count).step_by(slots.len()) {
        let slots = &slots[..slots.len().min(count - first)];
        let start = pages.len();
        for (tile, &shift) in shared.iter().zip(&shifts) {
            let mut page = Page {
                size: division.page,
                ..Page::default()
            };
            for &at in slots {
                page.parts.push(Placed::new(tile.clone(), at));
                page.places
                    .extend(places.iter().map(|place| place.moved(at + shift)));
            }
            page.parts.push(cuts.clone());
            pages.push(page);
        }
        for (&at, variant) in slots.iter().zip(&mut variants) {
            for (page, tile) in pages[start..].iter_mut().zip(split(variant)) {
                page.parts.push(Placed::new(tile, at));
            }
        }
    }
    pages
}

/// Down the middle of each gutter.
fn cut_lines(division: &PageDivision) -> Drawing {
    let area = division.printable.grown(-Stroke::THINNEST);
    let slots = division.slots();
    let mut path = Path::default();
    for slot in &slots[1..division.across] {
        let x = slot.x - CUT_GUTTER / 2.0;
        path.join(Point::new(x, area.top), Point::new(x, area.bottom));
    }
    for slot in slots.iter().step_by(division.across).skip(1) {
        let y = slot.y - CUT_GUTTER / 2.0;
        path.join(Point::new(area.left, y), Point::new(area.right, y));
    }
    let stroke = Stroke::new(Stroke::THINNEST, CUT_GREY).dashed(2.0, 1.5);
    let mut drawing = Drawing::default();
    drawing.add(PrintLayer::Cut, "cut-lines", [Item::Stroke(path, stroke)]);
    drawing
}
