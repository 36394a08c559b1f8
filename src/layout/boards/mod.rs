//! A sheet of fields: choosing its size and arrangement, and drawing it.

mod arrangement;
mod counts;
pub mod division;
mod fields;
mod fitting;
mod referee_legend;
mod sizing;
pub mod tiling;
mod turning;

pub use counts::{Solved, solve_counts};

use self::{
    arrangement::{Arrangement, Omission},
    division::PageDivision,
    fields::PlacedField,
    fitting::{Fit, Fitter},
    tiling::Tiling,
};
use super::{
    Context,
    figure::{self, Sizer},
    heading::RULER_WIDTH,
    problem::{Crowding, PagesOf, Problem, Result, check_pages},
    proof,
};
use crate::{
    content::{Boards, Heading, Icon, Node, Panel, PanelBody, Priority, TextKind},
    geom::{Point, Rect},
    i18n::say,
    page::{Drawing, Place, PrintLayer, Role},
};

/// A sheet drawn whole, from the corner of its room, for `impose` to put on pages.
pub struct Sheets {
    /// The drawing that all copies share.
    pub drawing: Drawing,
    pub places: Vec<Place>,
    /// What each copy adds to `drawing`. Empty if the copies are alike.
    pub variants: Vec<Drawing>,
    pub count: usize,
    pub division: PageDivision,
    pub tiling: Option<Tiling>,
    /// The cell size of a field whose scale is 1.
    pub cell: f64,
    pub smallest_label: Option<f64>,
    /// The legend and the note, if they gave way to the fields and must follow on a page of their own.
    pub carried_over: Vec<Node>,
}

impl Sheets {
    pub fn page_count(&self) -> usize {
        let pages = self
            .count
            .div_ceil(self.division.across * self.division.down);
        let tiling = self.tiling.as_ref();
        pages * tiling.map_or(1, |tiling| tiling.printed.len())
    }
}

pub fn lay_out(
    context: &Context<'_>,
    heading: &Heading,
    boards: &Boards,
    solved: Option<&Solved>,
    problems: &mut Vec<Problem>,
) -> Result<Sheets> {
    let fitter = Fitter::new(context, heading, &boards.aside, boards.figures.len());
    let sizers = fitter.sizers(boards.figures.iter().map(|figure| figure.frame.clone()));
    let earlier_problems = problems.len();
    let (fit, tiling) = sizing::choose(&fitter, boards, &sizers, solved, problems)?;
    let carried_over = gave_way(&fitter, &fit, problems);
    if context.setup.cell.is_none() && fit.cell < 1.0 {
        problems.push(Crowding::TinyCells.into());
    }
    if context.setup.tile.is_some() && tiling.is_none() {
        problems.push(Problem::UnusedTile);
    }
    let mut sheets = Sheets {
        drawing: Drawing::default(),
        places: Vec::new(),
        variants: Vec::new(),
        count: boards.sheets,
        division: fit.division,
        tiling,
        cell: fit.cell,
        smallest_label: None,
        carried_over,
    };
    check_pages(sheets.page_count(), PagesOf::Sheets)?;
    let first = draw(context, boards, &sizers, &fit, &mut sheets, problems);
    let own = &boards.aside.referee_legend;
    let left_over = referee_legend::squeeze_in(context, own, &fit.arrangement, &mut sheets.drawing);
    sheets
        .carried_over
        .extend((!left_over.is_empty()).then(|| in_columns(left_over)));
    let area = Rect::new(Point::ZERO, fit.arrangement.area);
    let faults = proof::check(context, &mut sheets.drawing, area, &sheets.places);
    problems.extend(faults);
    if context.setup.cell.is_none() && solved.is_none() {
        turning::advise(
            &fitter,
            &sizers,
            fit.cell,
            &mut problems[earlier_problems..],
        );
    }
    sheets.smallest_label = proof::smallest_label(&sheets.drawing);

    let names = super::heading::names_of_copies(context, heading, &mut sheets.drawing);
    let mut names = names.into_iter();
    for number in 0..boards.variants.len().max(names.len()) {
        let mut drawing = names.next().unwrap_or_default();
        problems.extend(proof::check(context, &mut drawing, area, &[]));
        if let Some(layers) = boards.variants.get(number) {
            let extra = figure::extra(context, &boards.figures[0], &first.measure, layers);
            drawing.groups.splice(..0, extra.moved(first.origin).groups);
        }
        sheets.variants.push(drawing);
    }
    Ok(sheets)
}

/// Draws the sheet into `sheets`, and returns the first field.
fn draw(
    context: &Context<'_>,
    boards: &Boards,
    sizers: &[Sizer],
    fit: &Fit,
    sheets: &mut Sheets,
    problems: &mut Vec<Problem>,
) -> PlacedField {
    let arrangement = &fit.arrangement;
    let mut placed = arrangement.centred(sizers, fit.cell);
    sheets.drawing = arrangement.header.0.drawing.clone();
    for (index, field) in placed.fields.iter().enumerate() {
        let figure = &boards.figures[index];
        let sizer = &sizers[index];
        let mut frame = field.measure.grid;
        let is_alone = sizer.frame.bands.is_empty() && sizer.frame.caption.is_none();
        if sizer.frame.lines.half_cells && is_alone && sheets.tiling.is_none() {
            frame = stretched(context, arrangement, field);
        }
        let (mut drawing, warning) = if !context.env.is_dry_run {
            figure::draw(context, figure, sizer, &field.measure, frame)
        } else {
            (Drawing::default(), None)
        };
        problems.extend(warning);
        let caption = arrangement.caption(context, sizer, &field.measure);
        drawing.add(PrintLayer::Wording, Role::Caption, caption);
        let drawing = drawing.part_of(&format!("field-{}", index + 1));
        sheets.drawing.place(drawing, field.origin);
        let place = figure::place(index, figure, &field.measure, field.origin);
        sheets.places.push(place);
    }
    let panels = placed.panels.iter().chain(arrangement.panels.iter().rev());
    for (block, at) in panels.chain([&arrangement.footer]) {
        sheets.drawing.place(block.drawing.clone(), *at);
    }
    placed.fields.swap_remove(0)
}

/// The rectangle that a board closed by half cells fills: its grid, extended to the paper's edge on any side
/// that has no margin and less than a cell of paper left.
fn stretched(context: &Context<'_>, arrangement: &Arrangement, field: &PlacedField) -> Rect {
    let grid = field.measure.grid;
    let (Some(margins), 1) = (context.setup.paper.margins, context.setup.per_page) else {
        return grid;
    };
    let page = Rect::new(Point::ZERO - field.origin, arrangement.area);
    let room = arrangement.room.moved(Point::ZERO - field.origin);
    let side = |margin: f64, of_grid: f64, of_page: f64, of_room: f64| {
        let is_sliver = (of_grid - of_page).abs() < field.measure.cell;
        if margin == 0.0 && of_page == of_room && is_sliver {
            of_page
        } else {
            of_grid
        }
    };
    Rect {
        top: side(margins.top, grid.top, page.top, room.top),
        right: side(margins.right, grid.right, page.right, room.right),
        bottom: side(margins.bottom, grid.bottom, page.bottom, room.bottom),
        left: side(margins.left, grid.left, page.left, room.left),
    }
}

/// A legend for a page of text.
fn in_columns(entries: &[(Icon, String)]) -> Node {
    /// The most entries in one column.
    const IN_A_COLUMN: usize = 8;
    let column = |entries: &[_]| Node::Panel(Box::new(Panel::legend(entries.to_vec())));
    Node::Grid(entries.chunks(IN_A_COLUMN).map(column).collect())
}

/// Warns of what was omitted to make room for the fields. Returns what must follow on a page of its own.
fn gave_way(fitter: &Fitter<'_>, fit: &Fit, problems: &mut Vec<Problem>) -> Vec<Node> {
    let omission = fit.arrangement.omission;
    let (mut nodes, mut moved, mut lost) = (Vec::new(), Vec::new(), Vec::new());
    let panels = fitter.aside.panels.iter();
    for panel in panels.filter(|panel| !omission.keeps(panel.priority)) {
        match &panel.body {
            PanelBody::Legend(entries)
                if panel.priority == Priority::High && !entries.is_empty() =>
            {
                nodes.push(in_columns(entries));
                moved.push(panel.name.clone());
            }
            _ => lost.push(panel.name.clone()),
        }
    }
    lost.dedup();
    if omission == Omission::SmallPrint {
        lost.extend(
            fitter
                .heading
                .name_line
                .as_ref()
                .map(|_| say!(the_name_line)),
        );
        if let Some(note) = &fitter.aside.note {
            nodes.push(Node::Text(TextKind::Prose, note.clone()));
            moved.push(say!(the_note));
        }
    }
    let ruler_room = fit.division.ruler_cut().unwrap_or(fit.arrangement.area.w);
    if fitter.context.setup.has_ruler && ruler_room < RULER_WIDTH {
        lost.push(say!(the_ruler));
    }
    problems.extend((!lost.is_empty()).then(|| Crowding::LeftOut(lost).into()));
    problems.extend((!moved.is_empty()).then(|| Crowding::CarriedOver(moved).into()));
    nodes
}
