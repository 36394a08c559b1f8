//! Pages of things to cut out. A front and its back are joined at a fold, so that nothing need depend on two-sided
//! printing, or stand mirrored on facing pages.

use std::sync::Arc;

use super::{
    Context, Place,
    block::Block,
    figure::{self, Sizer, marks},
    heading,
    parts::Drawn,
};
use crate::{
    book::{Backs, Cutout, Cutouts, Figure, Heading, Layer, LineStyle, Lines, Look},
    diagnostic::{Diagnostic, Result},
    geom::{Color, Path, Point, Rect, Size, show},
    hex::{Board, Cell, Lattice},
    input::keys::{PageKeys, ShopKeys},
    page::{Drawing, Item, PrintLayer, Stamp, Stroke},
    text::Weight,
    wording::say,
};

/// The side of the largest square that stands inside a cell, as a share of the cell's width.
const SQUARE: f64 = 0.72;
const USUAL_GAP: f64 = 2.0;
const CUT: Stroke = Stroke {
    width: 0.25,
    color: Color::BLACK,
    dash: None,
};
const FOLD: Color = Color::hex(0x1f6fd0);

pub fn pages(
    context: &Context<'_>,
    own: &Heading,
    cutouts: &Cutouts,
    cell: f64,
    area: Size,
) -> Result<Vec<Drawn>> {
    let (mut frame, mut room) = heading::page_frame(context, own, area, true);
    let style = heading::Scale::of(area).style(Weight::Regular, 10.5);
    let how = Block::paragraph(
        "instructions",
        &context.typesetter,
        &cutouts.instructions,
        style,
        area.w,
    );
    frame.place(
        how.drawing,
        room.corner() - Point::new(0.0, 0.5 * style.size),
    );
    room.top += how.size.h + style.size;
    let drawings = if cutouts.is_square {
        squares(context, cutouts, cell, room)
    } else {
        hexagons(context, cutouts, cell, room)
    };
    let too_large = || {
        Diagnostic::error(say!(piece_too_large, cell = show(cell)))
            .about(&[PageKeys::pieces, ShopKeys::tiles])
            .hint(say!(piece_too_large_hint))
    };
    let framed = |Drawn { drawing, places }: Drawn| Drawn {
        drawing: Drawing {
            groups: [frame.groups.clone(), drawing.groups].concat(),
        },
        places,
    };
    Ok(drawings?
        .ok_or_else(too_large)?
        .into_iter()
        .map(framed)
        .collect())
}

fn fold(context: &Context<'_>, dash: f64) -> Stroke {
    Stroke::new(CUT.width, context.palette.ink(FOLD)).dashed(dash, dash)
}

/// How many of `one` fit across and down, and all the things to cut out, a page at a time. `None` if not one fits.
fn paged(
    cutouts: &Cutouts,
    one: Size,
    gap: f64,
    room: Rect,
) -> Result<Option<(usize, Vec<Vec<usize>>)>> {
    let fit = |room: f64, one: f64| ((room - CUT.width + gap) / (one + gap)).max(0.0) as usize;
    let (across, down) = (fit(room.size().w, one.w), fit(room.size().h, one.h));
    if across * down == 0 {
        return Ok(None);
    }
    super::check_pages(
        cutouts
            .kinds
            .iter()
            .map(|kind| kind.count)
            .sum::<usize>()
            .div_ceil(across * down),
        &[PageKeys::pieces, ShopKeys::tiles],
    )?;
    let all: Vec<usize> = cutouts
        .kinds
        .iter()
        .enumerate()
        .flat_map(|(index, kind)| std::iter::repeat_n(index, kind.count))
        .collect();
    Ok(Some((
        across,
        all.chunks(across * down).map(<[usize]>::to_vec).collect(),
    )))
}

/// Pieces in a block of squares, so that each cut runs straight across it.
fn squares(
    context: &Context<'_>,
    cutouts: &Cutouts,
    cell: f64,
    room: Rect,
) -> Result<Option<Vec<Drawn>>> {
    let (side, has_backs) = (
        SQUARE * cell,
        cutouts.kinds.iter().any(|kind| kind.back.is_some()),
    );
    let one = Size::new(side, if has_backs { 2.0 * side } else { side });
    let face = |look: &Look, y: f64| {
        let (centre, color) = (
            Point::new(0.5, y) * side,
            look.color.map(|color| context.palette.ink(color)),
        );
        let mut items: Vec<Item> = look
            .mark
            .iter()
            .flat_map(|&mark| marks::draw(mark, centre, 0.43 * side, color))
            .collect();
        let man = look
            .mark
            .and_then(|mark| mark.as_piece())
            .filter(|(_, is_king)| has_backs && !is_king);
        let ring = |is_dark: bool| {
            Stroke::printable(
                0.015 * side,
                if is_dark {
                    Color::WHITE
                } else {
                    Color::grey(60)
                },
            )
        };
        items.extend(
            man.map(|(is_dark, _)| Item::Stroke(Path::circle(centre, 0.27 * side), ring(is_dark))),
        );
        items
    };
    let stamp = |kind: &Cutout| {
        Stamp::new(
            [
                face(&kind.front, 0.5),
                kind.back.iter().flat_map(|back| face(back, 1.5)).collect(),
            ]
            .concat(),
        )
    };
    let stamps: Vec<Arc<Stamp>> = cutouts.kinds.iter().map(stamp).collect();
    let Some((across, pages)) = paged(cutouts, one, 0.0, room)? else {
        return Ok(None);
    };
    let page = |kinds: Vec<usize>| {
        let at = |column: usize, row: f64| {
            room.corner()
                + Point::new(
                    column as f64 * one.w + CUT.width / 2.0,
                    row * one.h + CUT.width / 2.0,
                )
        };
        let (mut drawing, count) = (Drawing::default(), kinds.len());
        for (kind, stamp) in stamps.iter().enumerate() {
            let places = (0..count)
                .filter(|&slot| kinds[slot] == kind)
                .map(|slot| at(slot % across, (slot / across) as f64));
            let is_dark = cutouts.kinds[kind]
                .front
                .mark
                .and_then(|mark| mark.as_piece())
                .is_some_and(|(is_dark, _)| is_dark);
            drawing.add(
                PrintLayer::Artwork,
                if is_dark { "dark-piece" } else { "light-piece" },
                [Item::Stamps(stamp.clone(), places.collect())],
            );
        }
        let (rows, in_row) = (count.div_ceil(across), |row: usize| {
            (count - row * across).min(across)
        });
        let level = (0..=rows).map(|row| {
            (
                at(0, row as f64),
                at(in_row(row.saturating_sub(1)), row as f64),
            )
        });
        let upright = (0..=in_row(0)).map(|column| {
            (
                at(column, 0.0),
                at(
                    column,
                    (rows - usize::from(column > in_row(rows - 1))) as f64,
                ),
            )
        });
        let folds = (0..rows)
            .filter(|_| has_backs)
            .map(|row| (at(0, row as f64 + 0.5), at(in_row(row), row as f64 + 0.5)));
        drawing.add(
            PrintLayer::Fold,
            "fold-lines",
            [Item::Stroke(
                Path::of_lines(folds),
                fold(context, side / 12.0),
            )],
        );
        drawing.add(
            PrintLayer::Cut,
            "cut-lines",
            [Item::Stroke(Path::of_lines(level.chain(upright)), CUT)],
        );
        drawing.into()
    };
    Ok(Some(pages.into_iter().map(page).collect()))
}

/// Whole cells, each with its own outline.
fn hexagons(
    context: &Context<'_>,
    cutouts: &Cutouts,
    cell: f64,
    room: Rect,
) -> Result<Option<Vec<Drawn>>> {
    let (orientation, bleed) = (cutouts.grid.orientation, context.setup.bleed);
    let has_backs = cutouts.kinds.iter().any(|kind| kind.back.is_some());
    let is_folded = has_backs && cutouts.backs == Backs::Fold;
    let cells = [Cell::new(0, 0), orientation.cell(0, 2)];
    let board = Arc::new(
        Board::from_cells(
            cells.into_iter().take(1 + usize::from(is_folded)),
            orientation,
        )
        .expect("a cell or two"),
    );
    let lattice = Lattice {
        orientation,
        flats: cell,
    };
    let face = |looks: [Option<&Look>; 2], is_cut: bool| {
        let layers = cells
            .into_iter()
            .zip(looks)
            .filter_map(|(cell, look)| Some(Layer::cells([cell], look?.clone())));
        let mut figure = Figure::blank(board.clone()).with(layers);
        // A lone cell with a gap round it has its whole bleed, pictures included.
        figure.frame.lines = Lines {
            style: LineStyle::None,
            outline: Some(0.0),
            gap: if is_folded { 0.0 } else { 2.0 * bleed },
            ..Lines::USUAL
        };
        let sizer = Sizer::new(figure.frame.clone(), context);
        let measure = sizer.at(cell, false);
        let mut drawing =
            figure::draw(context, &figure, &sizer, &measure, measure.grid, "tile").drawing;
        let outline = Path::polygon(
            board
                .outline()
                .into_iter()
                .flatten()
                .map(|corner| lattice.point(corner)),
        );
        let folds = Path::of_lines(
            board
                .inner_edges(board.cells())
                .map(|edge| lattice.edge(edge)),
        );
        drawing.add(
            PrintLayer::Fold,
            "fold-lines",
            [Item::Stroke(folds, fold(context, lattice.side() / 10.0))],
        );
        drawing.add(
            PrintLayer::Cut,
            "cut-lines",
            is_cut.then_some(Item::Stroke(outline, CUT)),
        );
        drawing
    };
    let cover = lattice.cover(board.bounds());
    let gap = Some(cutouts.grid.lines.gap)
        .filter(|&gap| gap > 0.0)
        .unwrap_or(USUAL_GAP.max(2.4 * bleed));
    let Some((across, pages)) = paged(cutouts, cover.size(), gap, room)? else {
        return Ok(None);
    };
    // The block is centred on the paper, so that the backs lie behind their fronts.
    let left = room.centre().x - (across as f64 * (cover.size().w + gap) - gap) / 2.0;
    let side = |kinds: &[usize], is_back: bool| {
        let mut page = Drawn::default();
        for (slot, kind) in kinds.iter().map(|&kind| &cutouts.kinds[kind]).enumerate() {
            let column = if is_back {
                across - 1 - slot % across
            } else {
                slot % across
            };
            let corner = Point::new(
                left + column as f64 * (cover.size().w + gap),
                room.top + CUT.width / 2.0 + (slot / across) as f64 * (cover.size().h + gap),
            );
            let (looks, origin) = (
                if is_back {
                    [kind.back.as_ref(), None]
                } else {
                    [Some(&kind.front), kind.back.as_ref()]
                },
                corner - cover.corner(),
            );
            page.drawing.place(face(looks, !is_back), origin);
            page.places.push(Place {
                figure: slot,
                board: board.clone(),
                addressing: None,
                lattice,
                origin,
                is_turned: false,
            });
        }
        page
    };
    let sides = if has_backs && !is_folded {
        &[false, true][..]
    } else {
        &[false]
    };
    Ok(Some(
        pages
            .iter()
            .flat_map(|kinds| sides.iter().map(|&is_back| side(kinds, is_back)))
            .collect(),
    ))
}
