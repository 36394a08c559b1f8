//! A sheet of fields: choosing its size and arrangement, drawing it, and putting it on pages.

mod arrangement;
mod copies;
mod counts;
mod division;
mod fitting;
mod sizing;
mod tiles;

pub use counts::{Solved, solve_counts};
pub use division::printable;

use self::{arrangement::BAREST, fitting::Fitter, sizing::Choice};
use super::{
    Context, Field, Layout, Place,
    figure::{self, Measure, Sizer},
    heading::RULER_WIDTH,
    proof::{self, SIZE_KEYS},
};
use crate::{
    book::{Boards, Heading},
    diagnostic::{Diagnostic, Result},
    geom::{Point, Rect, Size},
    input::keys::{PageKeys, PaperKeys, ShapeKeys},
    limits,
    page::{Drawing, PrintLayer},
    wording::{Phrase, say},
};

/// One sheet drawn whole, from the corner of its room.
struct Sheet {
    drawing: Drawing,
    places: Vec<Place>,
    first: Measure,
}

/// Adds the sheet's pages to `layout`, and gives the size of a page as it lies.
pub fn lay_out(
    context: &Context<'_>,
    heading: &Heading,
    boards: &Boards,
    solved: Option<&Solved>,
    layout: &mut Layout,
) -> Result<Size> {
    let fitter = Fitter::new(context, heading, &boards.aside, boards.figures.len());
    let sizers: Vec<Sizer> = boards
        .figures
        .iter()
        .map(|figure| Sizer::new(figure.frame.clone(), context))
        .collect();
    let choice = sizing::choose(&fitter, boards, &sizers, solved)?;
    layout.warnings.extend(warnings(&fitter, &choice));
    let mut sheet = draw(context, boards, &sizers, &choice, &mut layout.warnings);
    proof::check(
        context,
        &mut sheet.drawing,
        Rect::new(Point::ZERO, choice.fit.arrangement.area),
        &sheet.places,
        &mut layout.warnings,
    )?;
    layout.smallest_label = proof::smallest_label(&sheet.drawing);
    let field = |it: &crate::book::Figure| Field {
        board: it.board.clone(),
        addressing: it.addressing.clone(),
        flats: choice.fit.cell * it.frame.scale,
    };
    layout.fields.extend(boards.figures.iter().map(field));
    copies::pages(context, heading, boards, &sizers, &choice, sheet, layout)?;
    Ok(choice.fit.division.page)
}

fn draw(
    context: &Context<'_>,
    boards: &Boards,
    sizers: &[Sizer],
    choice: &Choice,
    warnings: &mut Vec<Diagnostic>,
) -> Sheet {
    let arrangement = &choice.fit.arrangement;
    let body = arrangement.centred(sizers, choice.fit.cell);
    let (header, rest) = arrangement.fixed.split_at(1);
    let (mut drawing, mut places) = (header[0].0.drawing.clone().moved(header[0].1), Vec::new());
    for (index, ((figure, sizer), (measure, origin))) in boards
        .figures
        .iter()
        .zip(sizers)
        .zip(&body.fields)
        .enumerate()
    {
        let (name, frame) = (
            format!("field-{}", index + 1),
            stretched(context, choice, sizer, measure, *origin),
        );
        let mut drawn = figure::draw(context, figure, sizer, measure, frame, &name);
        drawn.drawing.add(
            PrintLayer::Wording,
            &format!("{name}-caption"),
            arrangement.caption(context, sizer, measure),
        );
        drawing.place(drawn.drawing, *origin);
        warnings.append(&mut drawn.warnings);
        let (board, addressing) = (figure.board.clone(), figure.addressing.clone());
        places.push(Place {
            figure: index,
            board,
            addressing,
            lattice: measure.lattice,
            origin: *origin,
            is_turned: false,
        });
    }
    body.panels
        .iter()
        .chain(rest.iter().rev())
        .for_each(|(block, at)| drawing.place(block.drawing.clone(), *at));
    Sheet {
        drawing,
        places,
        first: body.fields[0].0,
    }
}

/// What a board closed by half cells fills: on a side with no margin and only a sliver of paper left, that too.
fn stretched(
    context: &Context<'_>,
    choice: &Choice,
    sizer: &Sizer,
    measure: &Measure,
    origin: Point,
) -> Rect {
    let (arrangement, grid) = (&choice.fit.arrangement, measure.grid);
    let is_alone = sizer.frame.bands.is_empty()
        && sizer.frame.caption.is_none()
        && context.setup.per_page == 1
        && choice.tiling.is_none();
    let Some(margins) = context
        .setup
        .paper
        .margins
        .filter(|_| sizer.frame.lines.half_cells && is_alone)
    else {
        return grid;
    };
    let (page, room) = (
        Rect::new(Point::ZERO - origin, arrangement.area),
        arrangement.room.moved(Point::ZERO - origin),
    );
    let side = |margin: f64, own: f64, edge: f64, free: f64| {
        if margin == 0.0 && edge == free && (own - edge).abs() < measure.cell {
            edge
        } else {
            own
        }
    };
    Rect {
        top: side(margins[0], grid.top, page.top, room.top),
        right: side(margins[1], grid.right, page.right, room.right),
        bottom: side(margins[2], grid.bottom, page.bottom, room.bottom),
        left: side(margins[3], grid.left, page.left, room.left),
    }
}

/// The page that is just `drawing` and the margins, and where the drawing's origin lies on it.
pub fn cropped(context: &Context<'_>, drawing: &Drawing) -> Result<(Size, Point)> {
    // With bleed, colour is meant to run off the page.
    let trimmed = drawing
        .groups
        .iter()
        .filter(|group| context.setup.bleed == 0.0 || group.print_layer != PrintLayer::Artwork);
    let ink = Some(Rect::of_all(trimmed.map(|group| group.ink())))
        .filter(|ink| !ink.is_empty())
        .unwrap_or(drawing.ink());
    let ink = if ink.is_empty() {
        Rect::new(Point::ZERO, Size::new(1.0, 1.0))
    } else {
        ink
    };
    let [top, right, bottom, left] = context
        .setup
        .paper
        .margins
        .unwrap_or([context.setup.paper.usual_margins[0]; 4]);
    let (size, most) = (
        Size::new(ink.size().w + left + right, ink.size().h + top + bottom),
        limits::PAPER,
    );
    if size.w.max(size.h) > most {
        let message = say!(page_too_large, most);
        return Err(Diagnostic::error(message)
            .about(&[PaperKeys::cell, ShapeKeys::columns, PaperKeys::paper])
            .hint(say!(too_many_pages_hint)));
    }
    Ok((size, Point::new(left, top) - ink.corner()))
}

/// What gave way to the board, and what had no effect.
fn warnings(fitter: &Fitter<'_>, choice: &Choice) -> Vec<Diagnostic> {
    let (setup, arrangement) = (&fitter.context.setup, &choice.fit.arrangement);
    let is_bare = arrangement.omission >= BAREST;
    let panels = fitter
        .aside
        .panels
        .iter()
        .filter(|panel| arrangement.omission >= panel.priority as u8);
    let others = [
        (is_bare && fitter.heading.name_line.is_some()).then(|| say!(the_name_line)),
        (is_bare && fitter.aside.note.is_some()).then(|| say!(the_note)),
        (setup.has_ruler && arrangement.area.w < RULER_WIDTH).then(|| say!(the_ruler)),
    ];
    let mut gone: Vec<Phrase> = panels
        .map(|panel| panel.name.clone())
        .chain(others.into_iter().flatten())
        .collect();
    gone.dedup();
    let cramped = |message: Phrase| {
        Diagnostic::warning(message)
            .about(&SIZE_KEYS)
            .hint(say!(more_room_hint))
    };
    let idle = || {
        Diagnostic::warning(say!(idle_tile))
            .about(&[PageKeys::tile])
            .remedy(say!(idle_tile_hint), &[])
    };
    let warnings = [
        (!gone.is_empty()).then(|| cramped(say!(left_out, parts = Phrase::list(&gone)))),
        (setup.cell.is_none() && choice.fit.cell < 1.0).then(|| cramped(say!(tiny_cells))),
        (setup.tile.is_some() && choice.tiling.is_none()).then(idle),
    ];
    warnings.into_iter().flatten().collect()
}
