//! Each part of a book on its pages, in order.

use std::sync::Arc;

use super::{
    Context, article,
    boards::{self, Sheets, Solved},
    cards, cutouts, heading,
    problem::{PagesOf, Problem, Result, check_pages},
    proof,
};
use crate::{
    book::{Body, Book, Part, page_setup::PageSetup},
    geom::{Point, Rect, Size},
    hex::{Addressing, Board},
    page::{Drawing, Page, Place, Placed},
};

/// A field's board, and its cells' width across flats.
pub struct Field {
    pub board: Arc<Board>,
    pub addressing: Option<Arc<Addressing>>,
    pub flats: f64,
}

pub enum Pages {
    Finished(Vec<Page>),
    OfSheets(Box<Sheets>),
}

#[derive(Default)]
pub struct Layout {
    /// For each part of the book.
    pub parts: Vec<Pages>,
    /// Never empty.
    pub fields: Vec<Field>,
    /// The smallest words on a field, in millimetres.
    pub smallest_label: Option<f64>,
    pub warnings: Vec<Problem>,
    page_count: usize,
}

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

/// `solved` is what [`boards::solve_counts`] chose, if any counts were open.
pub fn lay_out(context: &mut Context<'_>, book: &Book, solved: Option<&Solved>) -> Result<Layout> {
    for (picture, strength) in book.parts.iter().flat_map(Part::pictures) {
        context.load(picture, strength)?;
    }
    let mut layout = Layout::default();
    // Other pages lie as the board's does.
    let mut page = context.setup.paper.turns()[0];
    for part in &book.parts {
        let pages = if let Body::Boards(boards) = &part.body {
            let sheets =
                boards::lay_out(context, &part.heading, boards, solved, &mut layout.warnings)?;
            page = sheets.division.page;
            layout.page_count += sheets.page_count();
            layout.smallest_label = sheets.smallest_label;
            for (figure, place) in boards.figures.iter().zip(&sheets.places) {
                layout.add_field(place, sheets.cell * figure.frame.scale);
            }
            Pages::OfSheets(Box::new(sheets))
        } else {
            Pages::Finished(layout.pages(context, part, book.recipe.as_deref(), page)?)
        };
        layout.parts.push(pages);
        check_pages(layout.page_count, PagesOf::Sheets)?;
    }
    layout
        .warnings
        .extend(context.pictures.warnings().map(Problem::File));
    Ok(layout)
}

impl Layout {
    fn add_field(&mut self, place: &Place, flats: f64) {
        let board = place.board.clone();
        let addressing = place.addressing.clone();
        self.fields.push(Field {
            board,
            addressing,
            flats,
        });
    }

    /// The pages of a part that is not a sheet of fields.
    fn pages(
        &mut self,
        context: &Context<'_>,
        part: &Part,
        recipe: Option<&str>,
        size: Size,
    ) -> Result<Vec<Page>> {
        let printable = context.setup.paper.printable(size);
        let whole = printable.size();
        let mut room = whole;
        if let Some(recipe) = recipe {
            room.h -= heading::folio(context, recipe, 999, whole).size.h + 1.0;
        }
        if !Size::new(20.0, 20.0).fits(room) {
            return Err(Problem::NoRoomForPart(part.bookmark.clone()));
        }
        let drawn = match &part.body {
            Body::Article(sections) => article::pages(context, &part.heading, sections, room)?,
            Body::Cover(figure, text) => {
                vec![article::cover(context, &part.heading, figure, text, room)]
            }
            Body::Cards(cards) => cards::pages(context, &part.heading, cards, room)?,
            Body::Cutouts(cutouts) => {
                let cell = self
                    .fields
                    .first()
                    .map(|field| field.flats)
                    .or(context.setup.cell);
                cutouts::pages(
                    context,
                    &part.heading,
                    cutouts,
                    cell.unwrap_or(PageSetup::USUAL_CELL),
                    room,
                )?
            }
            Body::Boards(_) => Vec::new(),
        };
        let mut pages = Vec::new();
        for Drawn {
            mut drawing,
            places,
        } in drawn
        {
            self.page_count += 1;
            if self.fields.is_empty()
                && let Some(place) = places.first()
            {
                self.add_field(place, place.lattice.flats);
                self.smallest_label = proof::smallest_label(&drawing);
            }
            if let Some(recipe) = recipe {
                let folio = heading::folio(context, recipe, self.page_count, whole);
                drawing.place(folio.drawing, Point::new(0.0, whole.h - folio.size.h));
            }
            let area = Rect::new(Point::ZERO, whole);
            self.warnings
                .extend(proof::check(context, &mut drawing, area, &places)?);
            let at = printable.corner();
            pages.push(Page {
                places: places.iter().map(|place| place.moved(at)).collect(),
                ..Page::of(size, Placed::new(drawing, at))
            });
        }
        Ok(pages)
    }
}
