//! The header, the footer and the free room that all pages of a page run share. `boards` makes its own.

use super::{
    Context, heading,
    problem::{Problem, Result},
    theme::{self, Scale},
};
use crate::{
    content::{Body, Node, PageRun},
    geom::{Point, Rect, Size},
    page::Drawing,
};

pub struct BlankPage {
    pub size: Size,
    pub printable: Rect,
    pub scale: Scale,
    pub is_numbered: bool,
    /// The header and the footer. Like the fields below, they are relative to the corner of `printable`.
    pub head_and_foot: Drawing,
    /// Small print, for the last page only.
    pub colophon: Drawing,
    /// The room that is left for the page run's body.
    pub room: Rect,
}

impl BlankPage {
    pub fn new(context: &Context<'_>, run: &PageRun, size: Size, printable: Rect) -> Result<Self> {
        let area = printable.size();
        if !theme::MIN_RUN_ROOM.fits(area) {
            return Err(match run.bookmark.as_str() {
                "" => Problem::NoRoomForText,
                name => Problem::NoRoomForRun(name.to_owned()),
            });
        }
        let scale = context.scale(area);
        // Body text does not shrink with the paper, so neither may the title above it.
        let title_scale = scale.at_least(if context.setup.is_book {
            1.0
        } else {
            theme::SMALL_SCALE
        });
        let header = heading::header(context, &run.heading, title_scale, area.w);
        let mut footer_width = area.w;
        let mut number_height = 0.0;
        // A bound page is numbered later, by `impose::binding`.
        let is_numbered = run.paging.is_numbered && context.setup.paper.foot == 0.0;
        if is_numbered {
            footer_width -= scale.mm(theme::PAGE_NUMBER_WIDTH);
            number_height = scale.style(theme::PAGE_NUMBER).size;
        }
        let has_ruler = context.setup.has_ruler && has_true_size(run);
        // In a book, pages of text have their credit once, in the colophon.
        let is_text_of_book =
            context.setup.is_book && run.paging.is_numbered && matches!(run.body, Body::Flow(_));
        let credit = context.setup.credit.as_deref().filter(|_| !is_text_of_book);
        let footer = heading::footer(context, credit, scale, footer_width, has_ruler);
        let colophon = heading::colophon(context, &run.paging.colophon, scale, area.w);
        let mut foot = area.h - footer.size.h.max(number_height);
        if !colophon.is_empty() {
            foot -= colophon.size.h + theme::COLOPHON_GAP;
        }
        let mut room = Rect::new(Point::ZERO, area);
        let may_start_at_top = run.paging.is_chapter || matches!(run.body, Body::Cutouts(_));
        if !header.is_empty() || !may_start_at_top {
            room.top = header.size.h + scale.mm(theme::HEADER_GAP);
        }
        if foot < area.h || !run.paging.is_chapter {
            room.bottom = foot - scale.mm(theme::FOOTER_GAP);
        }
        let mut head_and_foot = header.drawing;
        head_and_foot.place(footer.drawing, Point::new(0.0, area.h - footer.size.h));
        Ok(Self {
            size,
            printable,
            scale,
            is_numbered,
            head_and_foot,
            colophon: colophon.drawing.moved(Point::new(0.0, foot)),
            room,
        })
    }
}

/// Whether `run` shows anything whose printed size matters, and so needs a ruler to check it by.
fn has_true_size(run: &PageRun) -> bool {
    let Body::Flow(nodes) = &run.body else {
        return true;
    };
    let mut figures = nodes.iter().flat_map(Node::illustrations);
    figures.any(|figure| figure.purpose.is_task())
}
