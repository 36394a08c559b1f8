//! Laying out each page run of the content, in order.

use std::sync::Arc;

use super::{
    Context, arrange, assets,
    blank_page::BlankPage,
    boards::{self, Sheets, Solved},
    cutouts::{self, OfBoard},
    problem::{Crowding, PagesOf, Problem, Result, check_pages},
    proof, theme,
};
use crate::{
    content::{Body, Content, HalfPage, Node, PageRun},
    geom::{Point, Rect, Size},
    hex::{Addressing, Board},
    i18n::say,
    page::{Bookmark, Drawing, Page, Place, Placed, Sharing},
};

/// A field's board, and its cells' width across flats.
pub struct Field {
    pub board: Arc<Board>,
    pub addressing: Option<Arc<Addressing>>,
    pub flats: f64,
}

pub enum Pages {
    Finished(Vec<Page>),
    /// A page that is drawn on its upper half only, for `impose` to pair with another.
    Half(Box<Page>),
    /// A sheet of fields, and the pages that follow all its copies.
    OfSheets(Box<Sheets>, Vec<Page>),
}

#[derive(Default)]
pub struct Layout {
    /// The pages of each page run.
    pub runs: Vec<Pages>,
    /// The fields that were laid out. Empty if there is only text.
    pub fields: Vec<Field>,
    /// The em of the smallest words on a field, in millimetres.
    pub smallest_label: Option<f64>,
    /// Warnings, and errors that did not stop the layout: see [`Problem::is_error`].
    pub problems: Vec<Problem>,
    page_count: usize,
}

/// The body of one page, relative to the corner of its margins.
#[derive(Default)]
pub struct Drawn {
    pub drawing: Drawing,
    pub places: Vec<Place>,
    pub problems: Vec<Problem>,
    pub sharing: Sharing,
    pub bookmarks: Vec<Bookmark>,
    pub anchors: Vec<String>,
}

/// Lays out all of `content`. `solved` is what [`boards::solve_counts`] chose, if any counts were open.
pub fn lay_out(
    context: &Context<'_>,
    content: &Content,
    solved: Option<&Solved>,
) -> Result<Layout> {
    let mut layout = Layout::default();
    for (picture, strength) in content.runs.iter().flat_map(PageRun::pictures) {
        layout
            .problems
            .extend(context.load(picture, strength).err());
    }
    for figure in content.runs.iter().flat_map(PageRun::figures) {
        if let Some(under) = &figure.underlay
            && context
                .pictures
                .get(&under.file, under.strength)
                .is_some_and(|it| it.is_vector())
        {
            let message = say!(art_under_board, name = under.file.path.display());
            return Err(Problem::File(under.file.origin.error(message)));
        }
    }
    for run in &content.runs {
        if let Body::Flow(nodes) = &run.body {
            layout.problems.extend(context.load_for_text(nodes));
        }
    }
    // The ground colour is chosen from the boards and the first page run, not from later diagrams.
    let is_main =
        |(index, run): &(usize, &PageRun)| *index == 0 || matches!(run.body, Body::Boards(_));
    let main_runs = content.runs.iter().enumerate().filter(is_main);
    context
        .palette
        .choose_ground(main_runs.flat_map(|(_, run)| run.figures()));
    // The pages after a board take its page's orientation.
    let mut page = context.setup.paper.turns()[0];
    let mut board = None;
    let halves = on_half_pages(context, content, page);
    if halves.is_none()
        && content
            .runs
            .iter()
            .any(|it| it.paging.half_page == HalfPage::Always)
    {
        return Err(Problem::NoRoomOnHalfPage);
    }
    let mut halves = halves.unwrap_or_default().into_iter();
    // What a map had no room for, if the referee's key follows and can start with it.
    let mut before_key = Vec::new();
    for (index, run) in content.runs.iter().enumerate() {
        if run.paging.half_page != HalfPage::Never
            && let Some((blank, drawn)) = halves.next()
        {
            let half = layout.finish(context, &blank, drawn).remove(0);
            layout.runs.push(Pages::Half(Box::new(half)));
            continue;
        }
        let pages = match &run.body {
            Body::Boards(boards) => {
                let mut sheets =
                    boards::lay_out(context, &run.heading, boards, solved, &mut layout.problems)?;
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
                let cell = layout.fields[0].flats;
                board = Some(OfBoard { cell, page });
                let mut following = Vec::new();
                if content
                    .runs
                    .get(index + 1)
                    .is_some_and(|it| it.paging.is_on_reading_paper)
                {
                    before_key = std::mem::take(&mut sheets.carried_over);
                } else if !sheets.carried_over.is_empty() {
                    let mut rest = PageRun::titled(String::new(), Body::Flow(Vec::new()));
                    rest.heading.title = run.heading.title.clone();
                    let page = context.setup.paper.for_reading(page);
                    following = layout.flow(context, &rest, &sheets.carried_over, page)?;
                }
                Pages::OfSheets(Box::new(sheets), following)
            }
            Body::Flow(nodes) if run.paging.is_on_reading_paper => {
                let nodes = [Node::Stack(
                    [&std::mem::take(&mut before_key), &nodes[..]].concat(),
                )];
                let page = context.setup.paper.for_reading(page);
                Pages::Finished(layout.flow(context, run, &nodes, page)?)
            }
            Body::Flow(nodes) => Pages::Finished(layout.flow(context, run, nodes, page)?),
            Body::Cutouts(cutouts) => {
                let beside = (content.runs.len() > 1).then_some(page);
                let (blank, drawn) = cutouts::pages(context, run, cutouts, board, beside)?;
                Pages::Finished(layout.finish(context, &blank, drawn))
            }
        };
        layout.runs.push(pages);
        check_pages(layout.page_count, PagesOf::AllParts)?;
    }
    let of_fonts = assets::licence_warnings(&context.setup, &context.typesetter.given);
    let of_files = context.pictures.warnings().into_iter().chain(of_fonts);
    layout.problems.extend(of_files.map(Problem::File));
    Ok(layout)
}

/// The page runs that may take half a page, each on the upper half of `page`. `None` if one needs more.
fn on_half_pages(
    context: &Context<'_>,
    content: &Content,
    page: Size,
) -> Option<Vec<(BlankPage, Vec<Drawn>)>> {
    let mut half = context.setup.paper.printable(page);
    half.bottom = half.centre().y - theme::HALF_PAGE_GUTTER / 2.0;
    let mut halves = Vec::new();
    for run in content
        .runs
        .iter()
        .filter(|run| run.paging.half_page != HalfPage::Never)
    {
        let Body::Flow(nodes) = &run.body else {
            return None;
        };
        let blank = BlankPage::new(context, run, page, half).ok()?;
        let drawn = arrange::one_page(context, nodes, blank.room, blank.scale)?;
        halves.push((blank, vec![drawn]));
    }
    Some(halves)
}

impl Layout {
    /// The pages of a `run` whose body is `nodes`.
    fn flow(
        &mut self,
        context: &Context<'_>,
        run: &PageRun,
        nodes: &[Node],
        page: Size,
    ) -> Result<Vec<Page>> {
        // In a bound book, text is laid out in the book's orientation, so that it is not rotated later.
        let will_turn = context.setup.paper.will_turn(page);
        let page = if will_turn { page.turned() } else { page };
        let printable = context.setup.paper.printable(page);
        let blank = BlankPage::new(context, run, page, printable)?;
        let count = run.paging.cards_per_page;
        let mut whole = None;
        if run.paging.prefers_one_page {
            whole = arrange::one_page(context, nodes, blank.room, blank.scale);
        }
        let mut drawn = match whole {
            Some(page) => vec![page],
            None if run.paging.is_chapter => {
                arrange::chapter(context, nodes, blank.room, blank.scale)?
            }
            None => arrange::pages(context, nodes, blank.room, blank.scale, count)?,
        };
        // A text that is only a page break gives a blank page.
        if drawn.is_empty() {
            drawn.push(Drawn::default());
        }
        Ok(self.finish(context, &blank, drawn))
    }

    fn add_field(&mut self, place: &Place, flats: f64) {
        self.fields.push(Field {
            board: place.board.clone(),
            addressing: place.addressing.clone(),
            flats,
        });
    }

    /// Puts each of `drawn` on a `blank` page, numbers it and checks it.
    fn finish(&mut self, context: &Context<'_>, blank: &BlankPage, drawn: Vec<Drawn>) -> Vec<Page> {
        let area = blank.printable.size();
        let corner = blank.printable.corner();
        let count = drawn.len();
        let mut pages = Vec::new();
        for body in drawn {
            let (mut drawing, places) = (body.drawing, body.places);
            self.page_count += 1;
            let is_told = body
                .problems
                .iter()
                .any(|it| matches!(it, Problem::FigureUnreadable(_)));
            self.problems.extend(body.problems);
            drawing
                .groups
                .splice(..0, blank.head_and_foot.groups.clone());
            if self.fields.is_empty()
                && let Some(place) = places.first()
            {
                self.add_field(place, place.lattice.flats);
                self.smallest_label = proof::smallest_label(&drawing);
            }
            if blank.is_numbered {
                let style = blank.scale.style(theme::PAGE_NUMBER);
                let number = context.line("page-number", &self.page_count.to_string(), style);
                let at = Point::new(area.w - number.size.w, area.h - number.size.h);
                drawing.place(number.drawing, at);
            }
            if pages.len() + 1 == count {
                drawing.place(blank.colophon.clone(), Point::ZERO);
            }
            let room = Rect::new(Point::ZERO, area);
            let mut faults = proof::check(context, &mut drawing, room, &places);
            let is_small = |it: &Problem| {
                matches!(
                    it,
                    Problem::Cramped(Crowding::SmallLabels { .. }, _) | Problem::SmallWords { .. }
                )
            };
            faults.retain(|fault| !is_told || !is_small(fault));
            self.problems.extend(faults);
            pages.push(Page {
                places: places.iter().map(|place| place.moved(corner)).collect(),
                sharing: body.sharing,
                bookmarks: body.bookmarks,
                anchors: body.anchors,
                ..Page::of(blank.size, Placed::new(drawing, corner))
            });
        }
        pages
    }
}
