//! Layers that are lines: paths, ships, arrows, edges and borders.

use super::{marks, surface::Surface};
use crate::{
    book::{Dashes, Layer, Pen, Stop, Trace},
    geom::{Color, Path, Point},
    hex::{Board, Cell},
    page::{Item, Stroke},
    text::{Run, Style},
};

/// What lies under the grid, what lies over it, and the words beside paths.
pub fn draw(surface: &Surface<'_>, layers: &[Layer]) -> (Vec<Item>, Vec<Item>, Vec<Run>) {
    let (board, lattice) = (&surface.figure.board, surface.lattice);
    let (mut under, mut over, mut words) = (Vec::new(), Vec::new(), Vec::new());
    let mut named = std::collections::HashSet::new();
    for layer in layers {
        match layer {
            Layer::Cells(..) => {}
            Layer::Edges(edges, pen) => {
                let shown = edges.iter().filter(|&&edge| {
                    board.contains(edge.0) || board.contains(lattice.orientation.beyond(edge))
                });
                let stroke = stroke(surface, pen, edges.first().map(|edge| edge.0));
                over.push(Item::Stroke(
                    Path::of_lines(shown.map(|&edge| lattice.edge(edge))),
                    stroke,
                ));
            }
            Layer::Region(cells, pen) => {
                let Some(region) = Board::from_cells(
                    cells.iter().copied().filter(|&cell| board.contains(cell)),
                    lattice.orientation,
                ) else {
                    continue;
                };
                let outline = |corners: Vec<_>| {
                    Path::polygon(corners.into_iter().map(|corner| lattice.point(corner)))
                };
                over.extend(region.outline().into_iter().map(|corners| {
                    Item::Stroke(
                        outline(corners),
                        stroke(surface, pen, cells.first().copied()),
                    )
                }));
            }
            Layer::Path(stops, pen, trace) => {
                for stops in on_board(surface, stops, *trace) {
                    let points: Vec<Point> =
                        stops.iter().map(|stop| point(surface, stop)).collect();
                    let has_piece = |stop: &Stop| {
                        stop.side.is_none()
                            && surface.looks[surface.number(stop.cell)].mark.is_some()
                    };
                    let ends =
                        [stops.first(), stops.last()].map(|stop| stop.is_some_and(has_piece));
                    let stroke = if *trace == Trace::Hull {
                        hull_stroke(surface, pen)
                    } else {
                        stroke(surface, pen, Some(stops[0].cell))
                    };
                    let is_arrow =
                        matches!(trace, Trace::Jumps | Trace::Line { has_head: true, .. });
                    let is_hatched = *trace == Trace::Hull
                        && pen
                            .color
                            .is_some_and(|color| surface.context.palette.replaces(color));
                    let items = trace_through(
                        &points,
                        *trace,
                        stroke,
                        surface.measure.cell,
                        ends,
                        is_hatched,
                    );
                    if is_arrow {
                        over.extend(items)
                    } else {
                        under.extend(items)
                    }
                    words.extend(
                        pen.text
                            .as_deref()
                            .and_then(|text| label(surface, text, &stops, stroke, &mut named)),
                    );
                }
            }
        }
    }
    (under, over, words)
}

/// The stretches of a path that are left on a board cut down to a part.
fn on_board(surface: &Surface<'_>, stops: &[Stop], trace: Trace) -> Vec<Vec<Stop>> {
    let board = &surface.figure.board;
    if stops.iter().all(|stop| board.contains(stop.cell)) {
        return vec![stops.to_vec()];
    }
    let mut cells: Vec<(Cell, bool)> = Vec::new();
    for stop in stops {
        let line = cells.last().map_or(vec![stop.cell], |&(last, _)| {
            board.orientation().line(last, stop.cell).split_off(1)
        });
        cells.extend(line.into_iter().map(|cell| (cell, board.contains(cell))));
    }
    // A hull is too broad to end on the outline.
    let mut stretches = Stop::on_board(&cells, board.orientation());
    stretches
        .iter_mut()
        .for_each(|stops| stops.retain(|stop| trace != Trace::Hull || stop.side.is_none()));
    stretches
}

fn point(surface: &Surface<'_>, stop: &Stop) -> Point {
    let (lattice, centre) = (surface.lattice, surface.lattice.centre(stop.cell));
    let Some(side) = stop.side else { return centre };
    let (beyond, middle) = (
        lattice.orientation.beyond((stop.cell, side)),
        0.5 * surface.measure.cell / lattice.flats,
    );
    // It runs on through a half cell, to the frame.
    let runs_on = surface.figure.frame.lines.half_cells && !surface.figure.board.contains(beyond);
    let far = centre.toward(lattice.centre(beyond), if runs_on { 1.0 } else { middle });
    surface.frame.cut((centre, far)).map_or(far, |(_, end)| end)
}

/// The pen as it prints, on a line that starts in `cell`.
fn stroke(surface: &Surface<'_>, pen: &Pen, cell: Option<Cell>) -> Stroke {
    let (palette, ground) = (
        &surface.context.palette,
        surface.ground(cell.map_or(0, |cell| surface.number(cell))),
    );
    let solid = Stroke::new(
        surface.measure.width(pen.width),
        pen.color.map_or(
            Color::BLACK.legible_on(&[ground], Color::FOR_LINES),
            |color| palette.ink(color),
        ),
    );
    let unit = solid.width.max(0.3).max(0.02 * surface.measure.cell);
    match (
        pen.dashes,
        pen.color
            .filter(|_| pen.dashes == Dashes::Solid)
            .and_then(|color| palette.line_pattern(color)),
    ) {
        (Dashes::Dashed, _) => solid.dashed(1.8 * unit, 2.7 * unit),
        (Dashes::Dotted, _) => solid.dashed(0.002, 2.0 * unit),
        (_, Some(number @ 1..)) => solid.dashed(
            [0.7, 4.0, 7.0][number % 3] * unit,
            (1.7 + (number / 3 % 3) as f64) * unit,
        ),
        _ => solid,
    }
}

fn hull_stroke(surface: &Surface<'_>, pen: &Pen) -> Stroke {
    Stroke::new(
        surface.measure.width(pen.width),
        surface
            .context
            .palette
            .fill(pen.color.unwrap_or(Color::grey(165))),
    )
}

/// `ends` tell whether a piece stands at the start, and at the end.
fn trace_through(
    points: &[Point],
    trace: Trace,
    stroke: Stroke,
    flats: f64,
    ends: [bool; 2],
    is_hatched: bool,
) -> Vec<Item> {
    match (trace, points) {
        (Trace::Hull, _) => marks::hull(points, stroke, is_hatched),
        (_, [] | [_]) => Vec::new(),
        (Trace::Jumps, _) => marks::jumps(points, flats, stroke, ends[1]),
        (
            Trace::Line {
                is_smooth,
                has_head,
            },
            [.., before, last],
        ) => {
            let (mut points, way) = (points.to_vec(), (*last - *before).unit());
            let mut head = None;
            if has_head {
                let (room, first_way) =
                    ((*last - *before).length(), (points[1] - points[0]).unit());
                let tip = *last - way * if ends[1] { 0.33 * flats } else { 0.0 };
                let length = (0.24 * flats).max(3.0 * stroke.width).min(0.45 * room);
                points[0] = points[0] + first_way * if ends[0] { 0.3 * flats } else { 0.0 };
                *points.last_mut().expect("two or more") = tip - way * length;
                head = Some(Item::Fill(marks::head(tip, way * length), stroke.color));
            }
            std::iter::once(Item::Stroke(
                if is_smooth {
                    Path::rounded(&points)
                } else {
                    Path::polyline(points)
                },
                stroke,
            ))
            .chain(head)
            .collect()
        }
    }
}

/// A path's words, in the emptiest cell near its middle that has none yet.
fn label(
    surface: &Surface<'_>,
    text: &str,
    stops: &[Stop],
    stroke: Stroke,
    named: &mut std::collections::HashSet<Cell>,
) -> Option<Run> {
    let (board, flats) = (&surface.figure.board, surface.measure.free);
    let look = |cell: Cell| &surface.looks[surface.number(cell)];
    let is_taken = |cell: Cell| named.contains(&cell) || look(cell).text.is_some();
    let crowding = |(index, stop): &(usize, &Stop)| {
        let (cell, own) = (stop.cell, look(stop.cell));
        let has_sign = own.mark.is_some() || own.disc.is_some() || !own.symbols().is_empty();
        (
            is_taken(cell),
            board
                .neighbours(cell)
                .filter(|&next| !is_taken(next))
                .count()
                < 6,
            has_sign,
            (2 * index).abs_diff(stops.len()),
        )
    };
    let cell = stops
        .iter()
        .enumerate()
        .filter(|(_, stop)| stop.side.is_none())
        .min_by_key(crowding)?
        .1
        .cell;
    named.insert(cell);
    let size = surface
        .figure
        .lettering
        .size
        .unwrap_or((0.16 * flats).max(1.1 * Style::READABLE));
    let ground = surface.ground(surface.number(cell));
    let style = Style::bold(size).colored(
        stroke
            .color
            .with_alpha(255)
            .legible_on(&[ground], Color::FOR_WORDS),
    );
    let run = surface
        .context
        .typesetter
        .line(text, style)
        .within(surface.frame.size().w - size);
    // It is kept on the board.
    let half = Point::new(run.width() + size, 1.6 * size) * 0.5;
    let (corner, far) = (
        surface.frame.corner() + half,
        surface.frame.corners()[2] - half,
    );
    let room = crate::geom::Rect {
        left: corner.x,
        top: corner.y,
        right: far.x,
        bottom: far.y,
    };
    Some(run.centred(room.nearest(surface.lattice.centre(cell) + Point::new(0.0, 0.3 * flats))))
}
