//! Each part of a book on its pages, in order.

use super::{
    Context, Field, Layout, Leaf, Place, Solved, article, boards, cards, check_pages, cutouts,
    heading, proof,
};
use crate::{
    book::{Body, Book, Part, page_setup::PageSetup},
    diagnostic::{Diagnostic, Result},
    geom::{Point, Rect, Size},
    input::keys::{ClassKeys, PageKeys, PaperKeys},
    page::{Drawing, Page, Placed},
    wording::say,
};

/// What one page of a part has, from the corner of its room.
#[derive(Clone, Default)]
pub struct Drawn {
    pub drawing: Drawing,
    pub places: Vec<Place>,
}

impl From<Drawing> for Drawn {
    fn from(drawing: Drawing) -> Self {
        Self {
            drawing,
            places: Vec::new(),
        }
    }
}

pub fn lay_out(context: &Context<'_>, book: &Book, solved: Option<&Solved>) -> Result<Layout> {
    let (mut layout, paper) = (Layout::default(), &context.setup.paper);
    // Other pages lie as the board's does.
    let mut page = paper.turns()[0];
    for part in &book.parts {
        let first = layout.leaves.len();
        match &part.body {
            Body::Boards(own) => {
                page = boards::lay_out(context, &part.heading, own, solved, &mut layout)?
            }
            _ => others(context, part, book.recipe.as_deref(), page, &mut layout)?,
        }
        layout.leaves[first].page.bookmark = Some(part.bookmark.clone());
        layout.leaves[first..]
            .iter_mut()
            .for_each(|leaf| leaf.bundle = part.bundle);
        check_pages(
            layout.leaves.len(),
            &[ClassKeys::copies, PageKeys::tile, PageKeys::rules],
        )?;
    }
    (1..)
        .zip(&mut layout.leaves)
        .for_each(|(number, leaf)| leaf.number = number);
    Ok(layout)
}

fn others(
    context: &Context<'_>,
    part: &Part,
    recipe: Option<&str>,
    page: Size,
    layout: &mut Layout,
) -> Result<()> {
    let whole = boards::printable(&context.setup.paper, page);
    let folio = |number: usize| {
        recipe
            .map(|recipe| heading::folio(context, recipe, number, whole.size()))
            .unwrap_or_default()
    };
    let room = Size::new(
        whole.size().w,
        whole.size().h
            - if recipe.is_some() {
                folio(999).size.h + 1.0
            } else {
                0.0
            },
    );
    if !Size::new(20.0, 20.0).fits(room) {
        return Err(
            Diagnostic::error(say!(no_room_for_part, part = part.bookmark))
                .about(&[PaperKeys::paper, PaperKeys::margin])
                .hint(say!(larger_paper_hint)),
        );
    }
    let pages = match &part.body {
        Body::Article(sections) => article::pages(context, &part.heading, sections, room)?,
        Body::Cover(figure, text) => {
            vec![article::cover(context, &part.heading, figure, text, room)]
        }
        Body::Cards(own) => cards::pages(context, &part.heading, own, room)?,
        Body::Cutouts(own) => {
            let first_cell = layout.fields.first().map(|field| field.flats);
            let cell = first_cell.unwrap_or(context.setup.cell.unwrap_or(PageSetup::USUAL_CELL));
            cutouts::pages(context, &part.heading, own, cell, room)?
        }
        Body::Boards(_) => Vec::new(),
    };
    for Drawn {
        mut drawing,
        places,
    } in pages
    {
        if let (true, Some(place)) = (layout.fields.is_empty(), places.first()) {
            let flats = place.lattice.flats;
            layout.fields.push(Field {
                board: place.board.clone(),
                addressing: place.addressing.clone(),
                flats,
            });
            layout.smallest_label = proof::smallest_label(&drawing);
        }
        let folio = folio(layout.leaves.len() + 1);
        drawing.place(
            folio.drawing,
            Point::new(0.0, whole.size().h - folio.size.h),
        );
        proof::check(
            context,
            &mut drawing,
            Rect::new(Point::ZERO, whole.size()),
            &places,
            &mut layout.warnings,
        )?;
        let (size, at) = if context.setup.paper.is_fit {
            boards::cropped(context, &drawing)?
        } else {
            (page, whole.corner())
        };
        let places = places.iter().map(|place| place.moved(at)).collect();
        layout.leaves.push(Leaf {
            page: Page::of(size, Placed::new(drawing, at)),
            places,
            ..Leaf::default()
        });
    }
    Ok(())
}
