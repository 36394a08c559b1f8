//! What is done to finished pages: a background, leaving some out, folding them into a booklet, and bleed.

use std::sync::Arc;

use super::{Context, Leaf, Place, heading::SMALL_PRINT};
use crate::{
    book::page_setup::{LONG_EDGE_MARGIN, PageSetup, Paper, SHORT_EDGE_MARGIN},
    diagnostic::{Diagnostic, Result},
    geom::{Color, Path, Point, Rect, Size},
    input::keys::PageKeys,
    page::{Drawing, Item, Page, Placed, PrintLayer, Stroke, Trim},
    text::{Style, Weight},
    wording::say,
};

/// Between a booklet's fold and its ink.
const INNER_MARGIN: f64 = 8.0;
/// The length of a crop mark, and the blank before it.
const CROP_MARK: [f64; 2] = [5.0, 1.0];

/// The setup of single pages. A booklet's are half a sheet, and are later moved toward the fold.
pub fn leaf_setup(setup: &PageSetup) -> PageSetup {
    let Size { w, h } = setup.paper.size;
    let half = Size::new(w.max(h) / 2.0, w.min(h));
    let margins = [(SHORT_EDGE_MARGIN + INNER_MARGIN) / 2.0, LONG_EDGE_MARGIN];
    let usual_margins = if half.w > half.h {
        [margins[1], margins[0]]
    } else {
        margins
    };
    let paper = if setup.is_booklet {
        Paper {
            size: half,
            usual_margins,
            ..setup.paper.clone()
        }
    } else {
        setup.paper.clone()
    };
    PageSetup {
        paper,
        ..setup.clone()
    }
}

pub fn finish(context: &Context<'_>, leaves: Vec<Leaf>) -> Result<Vec<Leaf>> {
    let mut leaves = keep(&context.setup.pages, leaves)?;
    if context.setup.is_booklet {
        leaves = leaves
            .chunk_by(|a, b| a.bundle == b.bundle)
            .flat_map(|bundle| fold(context, bundle))
            .collect();
        (1..)
            .zip(&mut leaves)
            .for_each(|(number, leaf)| leaf.number = number);
    }
    for leaf in &mut leaves {
        let bleed = context.setup.bleed;
        if let Some(color) = context
            .setup
            .background
            .filter(|&color| color != Color::CLEAR)
        {
            let (mut ground, rect) = (
                Drawing::default(),
                Rect::new(Point::ZERO, leaf.page.size).grown(bleed),
            );
            ground.add(
                PrintLayer::Artwork,
                "background",
                [Item::Fill(
                    Path::polygon(rect.corners()),
                    context.palette.fill(color),
                )],
            );
            leaf.page.parts.insert(0, Placed::new(ground, Point::ZERO));
        }
        if bleed > 0.0 {
            add_bleed(leaf, bleed, context.setup.has_crop_marks);
        }
    }
    Ok(leaves)
}

fn keep(runs: &[(usize, Option<usize>)], leaves: Vec<Leaf>) -> Result<Vec<Leaf>> {
    let count = leaves.len();
    if let Some(number) = runs
        .iter()
        .map(|(first, last)| last.unwrap_or(*first))
        .find(|&number| number > count)
    {
        let message = say!(page_past_end, number, count);
        let hint = say!(all_pages_hint);
        return Err(Diagnostic::error(message)
            .about(&[PageKeys::pages])
            .remedy(hint, &[(PageKeys::pages, "")]));
    }
    let is_kept = |leaf: &Leaf| {
        runs.is_empty()
            || runs
                .iter()
                .any(|(first, last)| (*first..=last.unwrap_or(count)).contains(&leaf.number))
    };
    Ok(leaves.into_iter().filter(is_kept).collect())
}

/// The sides of the sheets that fold into `leaves`, outermost first.
fn fold(context: &Context<'_>, leaves: &[Leaf]) -> Vec<Leaf> {
    let (half, count) = (context.setup.paper.size, leaves.len().next_multiple_of(4));
    let inward = if context.setup.paper.margins.is_some() {
        0.0
    } else {
        (SHORT_EDGE_MARGIN - INNER_MARGIN) / 2.0
    };
    let side = |index: usize| {
        let pair = if index.is_multiple_of(2) {
            [count - 1 - index, index]
        } else {
            [index, count - 1 - index]
        };
        let mut sheet = Leaf {
            page: Page {
                size: Size::new(2.0 * half.w, half.h),
                ..Page::default()
            },
            ..Leaf::default()
        };
        for (left, leaf) in [inward, half.w - inward]
            .into_iter()
            .zip(pair)
            .filter_map(|(left, number)| Some((left, leaves.get(number)?)))
        {
            let is_turned = leaf.page.size != half;
            let whole = Placed {
                drawing: Arc::default(),
                at: Point::new(left, if is_turned { half.h } else { 0.0 }),
                is_turned,
            };
            sheet
                .page
                .parts
                .extend(leaf.page.parts.iter().map(|part| Placed {
                    at: whole.point(part.at),
                    is_turned,
                    ..part.clone()
                }));
            sheet.places.extend(leaf.places.iter().map(|place| Place {
                origin: whole.point(place.origin),
                is_turned,
                ..place.clone()
            }));
            let names: Vec<&str> = sheet
                .page
                .bookmark
                .iter()
                .chain(&leaf.page.bookmark)
                .map(String::as_str)
                .collect();
            sheet.page.bookmark = (!names.is_empty()).then(|| names.join(" · "));
        }
        sheet
    };
    let mut sheets: Vec<Leaf> = (0..count / 2).map(side).collect();
    let how = say!(booklet_flip);
    let style = Style::points(Weight::Regular, 7.0)
        .colored(SMALL_PRINT.legible_on(&[context.ground()], Color::FOR_WORDS));
    let line = context
        .typesetter
        .line(how.get(context.setup.lang), style)
        .within(0.9 * half.h)
        .centred(Point::ZERO);
    let mut note = Drawing::default();
    note.add(PrintLayer::Fold, "how-to-fold", [Item::Text(line)]);
    sheets[0].page.parts.push(Placed {
        is_turned: true,
        ..Placed::new(note, Point::new(half.w - 1.5, half.h / 2.0))
    });
    sheets
}

fn add_bleed(leaf: &mut Leaf, bleed: f64, has_crop_marks: bool) {
    let [length, blank] = CROP_MARK;
    let border = bleed
        + if has_crop_marks {
            length + 2.0 * blank
        } else {
            0.0
        };
    let trim = Rect::new(Point::new(border, border), leaf.page.size);
    leaf.page
        .parts
        .iter_mut()
        .for_each(|part| part.at = part.at + trim.corner());
    leaf.places
        .iter_mut()
        .for_each(|place| *place = place.moved(trim.corner()));
    (leaf.page.size, leaf.page.trim) =
        (trim.grown(border).size(), Some(Trim { rect: trim, bleed }));
    let marks = trim.corners().into_iter().flat_map(|corner| {
        let out = corner - trim.centre();
        [
            Point::new(out.x.signum(), 0.0),
            Point::new(0.0, out.y.signum()),
        ]
        .map(|way| {
            (
                corner + way * (bleed + blank),
                corner + way * (bleed + blank + length),
            )
        })
    });
    let mut drawing = Drawing::default();
    drawing.add(
        PrintLayer::Cut,
        "crop-marks",
        has_crop_marks.then(|| {
            Item::Stroke(
                Path::of_lines(marks),
                Stroke::new(Stroke::THINNEST, Color::BLACK),
            )
        }),
    );
    leaf.page.parts.push(Placed::new(drawing, Point::ZERO));
}
