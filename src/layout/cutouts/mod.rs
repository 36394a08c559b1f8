//! Pages of things to cut out. A front and its back are either joined at a fold, which needs no duplex
//! printing, or mirrored on the two sides of a sheet.

mod cuts;
mod face;
mod marks;
mod offset;
mod packing;
mod pieces;
mod places;
mod tile;
mod tiles;
mod unit;

use self::{face::FacePainter, places::TypeSizes, tile::TileGeometry};
use super::{
    Context, best,
    blank_page::BlankPage,
    block::Block,
    problem::{Problem, Result},
    runs::Drawn,
    theme,
};
use crate::{
    content::{BackOffset, Cutout, Cutouts, PageRun, page_setup::PageSetup},
    geom::{Color, Path, Point, Rect, Size},
    i18n::say,
    limits,
    page::{Drawing, Flip, Item, PrintLayer, Stroke},
};

/// The side of the largest square that stands inside a cell, as a share of the cell's width.
const SQUARE: f64 = 0.72;
const CUT_WIDTH: f64 = 0.25;
/// On a fill with less contrast than this, a black cut cannot be followed.
const MIN_CUT_CONTRAST: f64 = 2.5;

/// The cell size and the page size of the board that cut-outs go with.
#[derive(Clone, Copy)]
pub struct OfBoard {
    pub cell: f64,
    pub page: Size,
}

/// The blank page for `cutouts`, and the body of each page. `beside` is the size of any other pages.
pub fn pages(
    context: &Context<'_>,
    run: &PageRun,
    cutouts: &Cutouts,
    board: Option<OfBoard>,
    beside: Option<Size>,
) -> Result<(BlankPage, Vec<Drawn>)> {
    let page = fullest_page(context, run, cutouts, board, beside)?;
    let cutter = Cutter::new(context, cutouts, board, &page);
    if !cutouts.are_pieces && context.setup.paper.is_fit {
        let pages = cutter.page_for_each_face()?;
        let printable = Rect::new(Point::ZERO, Size::new(limits::PAPER, limits::PAPER));
        let head_and_foot = Drawing::default();
        return Ok((
            BlankPage {
                printable,
                head_and_foot,
                ..page
            },
            pages,
        ));
    }
    if cutouts.are_labels(&context.setup) {
        let pages = cutter.tiles()?;
        return Ok((page, pages));
    }
    let mut pages = if cutouts.are_pieces {
        cutter.pieces()?
    } else {
        cutter.tiles()?
    };
    let (how, _) = instructions(context, cutouts, &page, &cutouts.instructions);
    for page in &mut pages {
        page.drawing.place(how.clone(), Point::ZERO);
    }
    if cutouts.is_duplex() && cutouts.back_offset == BackOffset::ToMeasure {
        let text = say!(offset_instructions).of(context.setup.lang);
        let (how, room) = instructions(context, cutouts, &page, &text);
        let centre = Point::new(cutter.middle, room.centre().y);
        let sides = offset::sheet(context, centre).map(|mut side| {
            side.drawing.place(how.clone(), Point::ZERO);
            side
        });
        pages.splice(..0, sides);
    }
    if context.setup.has_ruler && page.head_and_foot.groups.is_empty() {
        pages[0].problems.push(Problem::TilesTookRuler);
    }
    Ok((page, pages))
}

/// `page` with no header or footer, and with room up to the very margins. Lines may run into those.
fn to_the_margins(context: &Context<'_>, cutouts: &Cutouts, page: BlankPage) -> BlankPage {
    let margins = context.setup.paper.margins_of(page.size);
    let printable =
        Rect::new(Point::ZERO, page.size).grown(cutouts.cutting.width.unwrap_or(CUT_WIDTH));
    let room = Rect {
        left: margins.left,
        top: margins.top,
        right: page.size.w - margins.right,
        bottom: page.size.h - margins.bottom,
    };
    BlankPage {
        room: room.moved(Point::ZERO - printable.corner()),
        printable,
        head_and_foot: Drawing::default(),
        ..page
    }
}

/// The blank page, in the allowed orientation that needs the fewest pages. If the user has set the margins
/// and wants no words, the ruler is dropped too where that fits more tiles.
fn fullest_page(
    context: &Context<'_>,
    run: &PageRun,
    cutouts: &Cutouts,
    board: Option<OfBoard>,
    beside: Option<Size>,
) -> Result<BlankPage> {
    let setup = &context.setup;
    // A printer flips a whole file on one edge, so two-sided tiles take the other pages' orientation.
    let as_landscape = setup
        .paper
        .duplex_as_landscape
        .or(beside.map(|it| it.w > it.h));
    let sizes = match board {
        // A page that a booklet or a book rotates afterwards would be flipped from top to bottom.
        _ if setup.is_booklet => vec![setup.paper.size],
        _ if setup.paper.bound_as_landscape.is_some() => {
            let mut ways = vec![setup.paper.size, setup.paper.size.turned()];
            ways.retain(|&page| !setup.paper.will_turn(page));
            ways
        }
        _ if cutouts.is_duplex() && as_landscape.is_some() => {
            let page = board.map_or(setup.paper.size, |board| board.page);
            let lies_so = as_landscape == Some(page.w > page.h);
            vec![if lies_so { page } else { page.turned() }]
        }
        Some(board) => vec![board.page],
        None => setup.paper.turns(),
    };
    let blank = |size: Size| BlankPage::new(context, run, size, setup.paper.printable(size));
    if cutouts.are_pieces || setup.paper.is_fit {
        return blank(sizes[0]);
    }
    if cutouts.are_labels(&context.setup) {
        let is_landscape = setup.paper.landscape == Some(true);
        let size = sizes.iter().find(|it| (it.w > it.h) == is_landscape);
        return Ok(to_the_margins(
            context,
            cutouts,
            blank(*size.unwrap_or(&sizes[0]))?,
        ));
    }
    let has_words = run.heading.title.is_some() || setup.credit.is_some();
    let may_be_bare =
        !has_words && cutouts.instructions.is_empty() && setup.paper.margins.is_some();
    let mut options = Vec::new();
    for is_bare in [false, true].into_iter().take(1 + usize::from(may_be_bare)) {
        for &size in &sizes {
            let mut page = blank(size)?;
            if is_bare && setup.paper.is_borderless() {
                page = to_the_margins(context, cutouts, page);
            } else if is_bare {
                page.head_and_foot = Drawing::default();
                page.room = Rect::new(Point::ZERO, page.printable.size());
            }
            if let Ok(packed) = Cutter::new(context, cutouts, board, &page).pack() {
                let count = packed.pages.len() as f64;
                // Fewer pages always count for more than a fuller first one.
                let is_worth_filling = count > 1.0 && (!is_bare || sizes.len() == 1);
                let on_first = packed.pages[0].len() as f64 * f64::from(is_worth_filling);
                options.push((page, -count - 1.0 / (2.0 + on_first)));
            }
        }
    }
    match best(options, |(_, score)| *score) {
        Some((page, _)) => Ok(page),
        None => blank(sizes[0]),
    }
}

/// The front of each kind of tile, no larger than `largest`. `cell` sizes the kinds that have no size.
pub fn samples(
    context: &Context<'_>,
    tiles: &Cutouts,
    cell: Option<f64>,
    largest: f64,
) -> Vec<Block> {
    let geometry = |kind: &Cutout| {
        let mut geometry =
            TileGeometry::new(kind, cell.unwrap_or(PageSetup::USUAL_CELL), false, 0.0);
        geometry.orientation = tiles.grid.orientation;
        let room = Size::new(SQUARE * largest, SQUARE * largest);
        if !geometry.size.fits(room) {
            geometry.size = geometry.size.scaled_into(room);
        }
        geometry
    };
    let sizes = &TypeSizes::of(
        context,
        tiles.kinds.iter().map(|kind| (kind, geometry(kind))),
    );
    let sample = |kind: &Cutout| {
        let (geometry, text_size) = (geometry(kind), kind.text_size);
        let painter = FacePainter {
            context,
            geometry,
            sizes,
            text_size,
        };
        let mut drawing = painter.draw(&kind.front, 0.0).part_of("tile");
        let outline = Item::Stroke(
            geometry.outline(),
            Stroke::new(CUT_WIDTH, context.ink(Color::BLACK)),
        );
        drawing.add(PrintLayer::Grid, "tile-outline", [outline]);
        Block::framed(drawing, geometry.bounds().grown(CUT_WIDTH))
    };
    tiles.kinds.iter().map(sample).collect()
}

/// The instructions at the top of `page`, and the room under them.
fn instructions(
    context: &Context<'_>,
    cutouts: &Cutouts,
    page: &BlankPage,
    text: &str,
) -> (Drawing, Rect) {
    let lang = context.setup.lang;
    let style = page.scale.style(theme::CUTTING_INSTRUCTIONS);
    let width = page.room.size().w.min(theme::WIDEST_TEXT_EMS * style.size);
    let flip = match Flip::sideways(page.size) {
        _ if !cutouts.is_duplex() => String::new(),
        Flip::LongEdge if !context.setup.is_booklet => say!(flip_on_long_edge).of(lang),
        _ => say!(flip_on_short_edge).of(lang),
    };
    let text = format!("{flip} {text}");
    let how = context.paragraph("instructions", text.trim(), style, width);
    if how.is_empty() {
        return (how.drawing, page.room);
    }
    // The instructions stand closer to the title than the cut-outs would.
    let top = (page.room.top - style.size / 2.0).max(0.0);
    let room = Rect {
        top: top + how.size.h + style.size,
        ..page.room
    };
    (how.drawing.moved(Point::new(page.room.left, top)), room)
}

struct Cutter<'a> {
    context: &'a Context<'a>,
    cutouts: &'a Cutouts,
    cell: f64,
    is_on_board: bool,
    cut_pen: Stroke,
    room: Rect,
    /// The tiles may touch the sides of `room`, since the page has room for their lines beyond it.
    is_flush: bool,
    /// The x of the paper's middle, about which backs are mirrored, measured from the left margin.
    middle: f64,
}

impl<'a> Cutter<'a> {
    fn new(
        context: &'a Context<'a>,
        cutouts: &'a Cutouts,
        board: Option<OfBoard>,
        page: &BlankPage,
    ) -> Self {
        let cell = board.map(|board| board.cell).or(context.setup.cell);
        let is_flush = page.printable.left < 0.0;
        let mut room = page.room;
        if !is_flush {
            (_, room) = instructions(context, cutouts, page, &cutouts.instructions);
        }
        // With an inside margin a left-hand page is shifted later, so the axis is the printable area's middle.
        let middle = match context.setup.paper.inside_margin {
            Some(_) => page.printable.centre().x,
            None => page.size.w / 2.0,
        };
        let mut cutter = Self {
            cut_pen: Stroke::new(CUT_WIDTH, Color::BLACK),
            context,
            cutouts,
            cell: cell.unwrap_or(PageSetup::USUAL_CELL),
            is_on_board: board.is_some(),
            room,
            is_flush,
            middle: middle - page.printable.left,
        };
        cutter.cut_pen = cutter.pen(cutter.cut_color());
        if let Some(color) = cutouts.cutting.color {
            cutter.cut_pen.color = context.palette.ink(color);
        }
        cutter
    }

    fn pen(&self, color: Color) -> Stroke {
        let ink = self.context.palette.ink(color);
        Stroke::new(
            self.cutouts.cutting.width.unwrap_or(CUT_WIDTH),
            self.context.ink(ink),
        )
    }

    fn add_lines(&self, drawing: &mut Drawing, cuts: Path, folds: Path, dash: f64) {
        /// The length of a dash of a dashed cut.
        const DASH: f64 = 1.2;
        let folds = Item::Stroke(folds, self.pen(theme::FOLD_BLUE).dashed(dash, dash));
        drawing.add(PrintLayer::Fold, "fold-lines", [folds]);
        let mut pen = self.cut_pen;
        if self.cutouts.cutting.is_dashed {
            pen = pen.dashed(DASH, DASH);
        }
        drawing.add(PrintLayer::Cut, "cut-lines", [Item::Stroke(cuts, pen)]);
    }

    /// Black, or else the grey that shows best on the fills that cuts run through, with bleed or with no gap.
    fn cut_color(&self) -> Color {
        let is_cut_through = |kind: &&Cutout| {
            let geometry = TileGeometry::new(kind, self.cell, self.is_on_board, 0.0);
            self.context.setup.bleed > 0.0 || geometry.narrower_gap() == 0.0
        };
        let kinds = self.cutouts.kinds.iter().filter(is_cut_through);
        let fills = kinds.filter_map(|kind| kind.front.look.fill);
        let mut grounds = Vec::from_iter(fills.map(|it| it.over(Color::WHITE)));
        grounds.push(Color::WHITE);
        if Color::BLACK.min_contrast(&grounds) >= MIN_CUT_CONTRAST {
            return Color::BLACK;
        }
        let greys = [75, 100, 138].map(Color::grey);
        super::best(greys, |grey: &Color| grey.min_contrast(&grounds)).expect("some greys")
    }
}
