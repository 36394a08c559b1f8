//! Each part of a book on its pages, in order.

use std::sync::Arc;

use super::{
    Context, arrange,
    boards::{self, Sheets, Solved},
    cutouts, heading,
    problem::{PagesOf, Problem, Result, check_pages},
    proof,
    theme::{self, Scale},
};
use crate::{
    book::{Body, Book, Node, Part, page_setup::PageSetup},
    geom::{Point, Rect, Size},
    hex::{Addressing, Board},
    limits,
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

/// What one page of a part has, from the corner of its margins.
#[derive(Default)]
pub struct Drawn {
    pub drawing: Drawing,
    pub places: Vec<Place>,
    pub warnings: Vec<Problem>,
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
                layout.add_field(place, figure.frame.scale.cell(sheets.cell));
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
        let mut area = whole;
        if let Some(recipe) = recipe {
            let widest_number = limits::PAGES as usize;
            area.h -=
                heading::folio(context, recipe, widest_number, whole).size.h + theme::FOLIO_GAP;
        }
        if !theme::LEAST_PART_ROOM.fits(area) {
            return Err(Problem::NoRoomForPart(part.bookmark.clone()));
        }
        let scale = Scale::of(area);
        let (frame, room) = frame(context, part, area);
        let drawn = match &part.body {
            Body::Flow(nodes) => arrange::pages(context, nodes, room, scale)?,
            Body::Cutouts(cutouts) => {
                let cell = self
                    .fields
                    .first()
                    .map(|field| field.flats)
                    .or(context.setup.cell);
                cutouts::pages(
                    context,
                    cutouts,
                    cell.unwrap_or(PageSetup::USUAL_CELL),
                    room,
                    scale,
                )?
            }
            Body::Boards(_) => Vec::new(),
        };
        let mut pages = Vec::new();
        for Drawn {
            mut drawing,
            places,
            warnings,
        } in drawn
        {
            self.page_count += 1;
            self.warnings.extend(warnings);
            drawing.groups.splice(..0, frame.groups.clone());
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

/// The header and the footer of a part's pages, and the room that they leave in `area`.
fn frame(context: &Context<'_>, part: &Part, area: Size) -> (Drawing, Rect) {
    let scale = Scale::of(area);
    // A ruler is for pages whose size matters.
    let has_ruler = match &part.body {
        Body::Flow(nodes) => nodes
            .iter()
            .flat_map(Node::illustrations)
            .any(|one| one.purpose.is_task()),
        Body::Boards(_) | Body::Cutouts(_) => true,
    };
    // Body text does not shrink with the paper, so neither may the title above it.
    let header = heading::header(
        context,
        &part.heading,
        scale.at_least(theme::SMALL_SCALE),
        area.w,
    );
    let footer = heading::footer(context, scale, area.w, has_ruler && context.setup.has_ruler);
    let mut room = Rect::new(Point::ZERO, area);
    room.top = header.size.h + scale.mm(theme::HEADER_GAP);
    room.bottom = area.h - footer.size.h - scale.mm(theme::FOOTER_GAP);
    let mut drawing = header.drawing;
    drawing.place(footer.drawing, Point::new(0.0, area.h - footer.size.h));
    (drawing, room)
}
