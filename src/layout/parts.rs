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
    page::{Drawing, Page, Place, Placed, Sharing},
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
    pub sharing: Sharing,
}

/// `solved` is what [`boards::solve_counts`] chose, if any counts were open.
pub fn lay_out(context: &mut Context<'_>, book: &Book, solved: Option<&Solved>) -> Result<Layout> {
    for (picture, strength) in book.parts.iter().flat_map(Part::pictures) {
        context.load(picture, strength)?;
    }
    // The boards decide, or else the cover; a diagram does not.
    let is_main =
        |(index, part): &(usize, &Part)| *index == 0 || matches!(part.body, Body::Boards(_));
    let main_parts = book.parts.iter().enumerate().filter(is_main);
    context
        .palette
        .choose_ground(main_parts.flat_map(|(_, part)| part.figures()));
    let mut layout = Layout::default();
    // Other pages lie as the board's does.
    let mut page = context.setup.paper.turns()[0];
    for part in &book.parts {
        let recipe = book.recipe.as_deref();
        let pages = match &part.body {
            Body::Boards(boards) => {
                let mut sheets =
                    boards::lay_out(context, &part.heading, boards, solved, &mut layout.warnings)?;
                page = sheets.division.page;
                layout.page_count += sheets.page_count();
                let labels = layout
                    .smallest_label
                    .into_iter()
                    .chain(sheets.smallest_label);
                layout.smallest_label = labels.reduce(f64::min);
                for (figure, place) in boards.figures.iter().zip(&mut sheets.places) {
                    place.figure = layout.fields.len();
                    layout.add_field(place, figure.frame.scale.cell(sheets.cell));
                }
                Pages::OfSheets(Box::new(sheets))
            }
            Body::Flow(nodes) => {
                // A ruler is for pages whose size matters.
                let mut figures = nodes.iter().flat_map(Node::illustrations);
                let has_ruler = figures.any(|figure| figure.purpose.is_task());
                let blank = BlankPage::new(context, part, recipe, page, has_ruler)?;
                let drawn = arrange::pages(context, nodes, blank.room, blank.scale)?;
                layout.finish(context, &blank, drawn)?
            }
            Body::Cutouts(cutouts) => {
                let of_board = layout.fields.first().map(|field| field.flats);
                let cell = of_board
                    .or(context.setup.cell)
                    .unwrap_or(PageSetup::USUAL_CELL);
                // A page that a booklet has turned would be flipped from top to bottom.
                let size = if context.setup.is_booklet {
                    context.setup.paper.size
                } else {
                    page
                };
                let blank = BlankPage::new(context, part, recipe, size, true)?;
                let drawn = cutouts::pages(context, cutouts, cell, &blank)?;
                layout.finish(context, &blank, drawn)?
            }
        };
        layout.parts.push(pages);
        check_pages(layout.page_count, PagesOf::AllParts)?;
    }
    let of_files = context
        .pictures
        .warnings()
        .chain(context.font_warnings.clone());
    layout.warnings.extend(of_files.map(Problem::File));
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

    /// Puts each of `drawn` on a `blank` page, numbers it and checks it.
    fn finish(
        &mut self,
        context: &Context<'_>,
        blank: &BlankPage<'_>,
        drawn: Vec<Drawn>,
    ) -> Result<Pages> {
        let area = blank.printable.size();
        let corner = blank.printable.corner();
        let mut pages = Vec::new();
        for Drawn {
            mut drawing,
            places,
            warnings,
            sharing,
        } in drawn
        {
            self.page_count += 1;
            self.warnings.extend(warnings);
            drawing
                .groups
                .splice(..0, blank.head_and_foot.groups.clone());
            if self.fields.is_empty()
                && let Some(place) = places.first()
            {
                self.add_field(place, place.lattice.flats);
                self.smallest_label = proof::smallest_label(&drawing);
            }
            if let Some(recipe) = blank.recipe {
                let folio = heading::folio(context, recipe, self.page_count, area);
                drawing.place(folio.drawing, Point::new(0.0, area.h - folio.size.h));
            }
            let room = Rect::new(Point::ZERO, area);
            self.warnings
                .extend(proof::check(context, &mut drawing, room, &places)?);
            pages.push(Page {
                places: places.iter().map(|place| place.moved(corner)).collect(),
                sharing,
                ..Page::of(blank.size, Placed::new(drawing, corner))
            });
        }
        Ok(Pages::Finished(pages))
    }
}

/// What all the pages of a part have, unless it is a sheet of fields.
pub struct BlankPage<'a> {
    pub size: Size,
    pub printable: Rect,
    pub scale: Scale,
    /// The command that is printed beside the page's number.
    recipe: Option<&'a str>,
    /// This and `room` are from the corner of the margins.
    head_and_foot: Drawing,
    /// What is left for the part's own contents.
    pub room: Rect,
}

impl<'a> BlankPage<'a> {
    fn new(
        context: &Context<'_>,
        part: &Part,
        recipe: Option<&'a str>,
        size: Size,
        has_ruler: bool,
    ) -> Result<Self> {
        let printable = context.setup.paper.printable(size);
        let mut area = printable.size();
        if let Some(recipe) = recipe {
            let widest_number = limits::PAGES as usize;
            let folio = heading::folio(context, recipe, widest_number, area);
            area.h -= folio.size.h + theme::FOLIO_GAP;
        }
        if !theme::LEAST_PART_ROOM.fits(area) {
            return Err(Problem::NoRoomForPart(part.bookmark.clone()));
        }
        let scale = Scale::of(area);
        // Body text does not shrink with the paper, so neither may the title above it.
        let title_scale = scale.at_least(theme::SMALL_SCALE);
        let header = heading::header(context, &part.heading, title_scale, area.w);
        let footer = heading::footer(context, scale, area.w, has_ruler && context.setup.has_ruler);
        let mut room = Rect::new(Point::ZERO, area);
        room.top = header.size.h + scale.mm(theme::HEADER_GAP);
        room.bottom = area.h - footer.size.h - scale.mm(theme::FOOTER_GAP);
        let mut head_and_foot = header.drawing;
        head_and_foot.place(footer.drawing, Point::new(0.0, area.h - footer.size.h));
        Ok(Self {
            size,
            printable,
            scale,
            recipe,
            head_and_foot,
            room,
        })
    }
}
