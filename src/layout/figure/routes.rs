//! Layers that are lines: paths, ships, arrows, edges and borders.

use std::collections::HashSet;

use super::{casing::Cased, hull, marks, names::Name, surface::Surface};
use crate::{
    content::{Dashes, Feature, Layer, Pen, Stop, Trace},
    geom::{Color, Path, Point, Rect},
    hex::{Board, Cell, Edge, Orientation},
    layout::palette::hatching,
    page::{Item, Stroke},
    text::{Run, Style},
};

/// The greys that stand in for the colours of water, in turn.
const WATER_IN_MONO: [u8; 3] = [110, 170, 60];

/// What the layers that are lines draw.
pub struct Routes<'a> {
    /// A map's borders, its rivers, and then other paths. On a game's board they lie under the grid.
    pub paths: Vec<Item>,
    /// Arrows and walls, and the borders on a game's board.
    pub over: Vec<Item>,
    pub names: Vec<Name<'a>>,
}

pub fn draw<'a>(surface: &Surface<'_>, layers: &'a [Layer]) -> Routes<'a> {
    let [mut borders, mut water, mut under, mut over] = [(); 4].map(|()| Cased::default());
    let mut names = Vec::new();
    let mut named = HashSet::new();
    let add = |to: &mut Cased, pen: &Pen, items: Vec<Item>| match pen.feature {
        Some(feature @ (Feature::Road | Feature::Border)) if surface.palette.is_mono() => {
            to.add_in_mono(feature, items)
        }
        _ if pen.color.is_some() => to.add(items),
        _ => to.add_legible(surface, items),
    };
    for layer in layers {
        let is_water = layer
            .pen()
            .is_some_and(|pen| pen.feature == Some(Feature::Water));
        match layer {
            Layer::Cells(..) | Layer::Secrets(_) | Layer::Numbers(_) => {}
            Layer::Edges(edges, pen) => add(
                if is_water { &mut water } else { &mut over },
                pen,
                vec![walls(surface, edges, pen)],
            ),
            Layer::Region(cells, pen) => add(
                if pen.feature.is_some() {
                    &mut borders
                } else {
                    &mut over
                },
                pen,
                border(surface, cells, pen),
            ),
            Layer::Hatched(holes) => {
                under.add(holes.iter().map(|&hole| hatched(surface, hole)).collect())
            }
            Layer::Path(stops, pen, trace) => {
                let items = match trace {
                    Trace::Jumps | Trace::Line { has_head: true, .. } => &mut over,
                    _ if is_water => &mut water,
                    _ => &mut under,
                };
                for (stops, trace) in on_board(surface, stops, *trace) {
                    let stroke = match trace {
                        Trace::Hull => hull_stroke(surface, pen),
                        _ => stroke(surface, pen),
                    };
                    let traced = trace_through(surface, &stops, trace, stroke);
                    match trace {
                        Trace::Hull => items.add(traced),
                        _ => add(items, pen, traced),
                    }
                    if let Some(text) = &pen.text
                        && let Some(cell) = label_cell(surface, &stops, &named)
                    {
                        named.insert(cell);
                        names.push(name(surface, text, cell, stroke));
                    }
                }
            }
        }
    }
    let paths = [borders, water, under]
        .into_iter()
        .flat_map(Cased::into_items)
        .collect();
    Routes {
        paths,
        over: over.into_items(),
        names,
    }
}

fn hatched(surface: &Surface<'_>, hole: Cell) -> Item {
    /// The number of the pattern with two sets of slanted lines.
    const CRISS_CROSS: usize = 2;
    let lines = hatching(CRISS_CROSS, &surface.corners(Cell::new(0, 0), 0.0));
    let pen = Stroke::printable(
        0.02 * surface.measure.cell,
        surface.context.ink(Color::BLACK),
    );
    Item::Stroke(lines, pen).moved(surface.lattice.centre(hole))
}

/// Strokes those of `edges` that touch the board.
fn walls(surface: &Surface<'_>, edges: &[Edge], pen: &Pen) -> Item {
    let Surface { board, lattice, .. } = *surface;
    let touches_board =
        |edge: &Edge| board.contains(edge.0) || board.contains(lattice.orientation.beyond(*edge));
    let shown = edges.iter().copied().filter(touches_board);
    let stroke = stroke(surface, pen);
    Item::Stroke(Path::of_lines(shown.map(|edge| lattice.edge(edge))), stroke)
}

/// The outline round those of `cells` that are on the board.
fn border(surface: &Surface<'_>, cells: &[Cell], pen: &Pen) -> Vec<Item> {
    let Surface { board, lattice, .. } = *surface;
    let shown = cells.iter().copied().filter(|&cell| board.contains(cell));
    let Some(region) = Board::from_cells(shown, lattice.orientation) else {
        return Vec::new();
    };
    let stroke = stroke(surface, pen);
    let stroked = |corners: Vec<Point>| Item::Stroke(Path::polygon(corners), stroke);
    surface.outline(&region).into_iter().map(stroked).collect()
}

/// Clips a path to a cropped board: the stretches that remain, each with how it is traced.
fn on_board(surface: &Surface<'_>, stops: &[Stop], trace: Trace) -> Vec<(Vec<Stop>, Trace)> {
    let board = surface.board;
    if stops.iter().all(|stop| board.contains(stop.cell)) {
        return vec![(stops.to_vec(), trace)];
    }
    let mut cells: Vec<(Cell, bool)> = Vec::new();
    for stop in stops {
        let line = match cells.last() {
            Some(&(last, _)) => board.orientation().line(last, stop.cell).split_off(1),
            None => vec![stop.cell],
        };
        cells.extend(line.into_iter().map(|cell| (cell, board.contains(cell))));
    }
    let mut stretches = Stop::on_board(&cells, board.orientation());
    // A hull is too broad to end on the outline.
    if trace == Trace::Hull {
        for stops in &mut stretches {
            stops.retain(|stop| stop.side.is_none());
        }
    }
    let count = stretches.len();
    let traced = |(number, stops)| (stops, trace.of_stretch(number == count));
    (1..).zip(stretches).map(traced).collect()
}

fn point(surface: &Surface<'_>, stop: &Stop) -> Point {
    let lattice = surface.lattice;
    let centre = lattice.centre(stop.cell);
    let Some(side) = stop.side else { return centre };
    let beyond = lattice.orientation.beyond((stop.cell, side));
    let to_side = 0.5 * surface.measure.cell / lattice.flats;
    // A path that leaves the board runs on through a half cell, to the frame.
    let runs_on = surface.lines.half_cells && !surface.board.contains(beyond);
    let far = centre.toward(lattice.centre(beyond), if runs_on { 1.0 } else { to_side });
    surface.frame.cut((centre, far)).map_or(far, |(_, end)| end)
}

/// The stroke that `pen` prints as. With `mono`, a dash pattern replaces its colour.
fn stroke(surface: &Surface<'_>, pen: &Pen) -> Stroke {
    let color = surface.printed(pen.color).unwrap_or(Color::BLACK);
    let solid = Stroke::new(surface.measure.width(pen.width), color);
    let unit = solid.width.max(0.3).max(0.02 * surface.measure.cell);
    // With `mono`, a map's lines of one feature take these greys and lengths in turn.
    let feature = pen.feature.filter(|_| surface.palette.is_mono());
    let turn = feature.map_or(0, |it| surface.palette.number_on_map(it, pen));
    let of = |lengths: [f64; 3]| lengths[turn % 3] * unit;
    match (feature, pen.dashes) {
        (Some(Feature::Water), _) => Stroke::new(solid.width, Color::grey(WATER_IN_MONO[turn % 3])),
        (_, Dashes::Dashed) => solid.dashed(of([1.8, 4.5, 0.8]), of([2.7, 2.7, 4.5])),
        (_, Dashes::Dotted) => solid.dashed(0.002, of([2.0, 3.8, 1.2])),
        (Some(Feature::Road), Dashes::Solid) if turn == 0 => solid,
        (Some(_), Dashes::Solid) => solid.dashed(of([3.0, 8.0, 16.0]), 1.7 * unit),
        (None, Dashes::Solid) => {
            match pen.color.and_then(|ink| surface.palette.line_pattern(ink)) {
                None | Some(0) => solid,
                // Three lengths of dash and three of gap stand in for nine colours.
                Some(number) => {
                    let dash = [0.7, 4.0, 7.0][number % 3];
                    let gap = 1.7 + (number / 3 % 3) as f64;
                    solid.dashed(dash * unit, gap * unit)
                }
            }
        }
    }
}

fn hull_stroke(surface: &Surface<'_>, pen: &Pen) -> Stroke {
    let color = surface.palette.body(pen.color.unwrap_or(Color::grey(165)));
    Stroke::new(surface.measure.width(pen.width), color)
}

/// A hull, with a hatch in each cell that has no sign, words or address.
fn ship(surface: &Surface<'_>, stops: &[Stop], points: &[Point], body: Stroke) -> Vec<Item> {
    let onward = match surface.lattice.orientation {
        Orientation::Flat => Point::new(0.0, -1.0),
        Orientation::Pointy => Point::new(1.0, 0.0),
    };
    let is_bare = |stop: &&Stop| {
        let look = surface.look(stop.cell);
        !look.has_signs() && look.text.is_none() && !surface.figure.shows_addresses
    };
    let bare = stops
        .iter()
        .filter(is_bare)
        .map(|stop| point(surface, stop));
    let mut items = hull::draw(points, body, onward);
    items.extend(hull::hatches(bare, body.width));
    items
}

/// How far, in cells, an arrow keeps from what stands at the stop `index`: a piece at either of its
/// ends, or a disc or a crown anywhere.
fn clearance(surface: &Surface<'_>, stops: &[Stop], index: usize) -> Option<f64> {
    let Stop { cell, side: None } = stops[index] else {
        return None;
    };
    let look = surface.look(cell);
    let is_end = index == 0 || index + 1 == stops.len();
    if look.disc.is_some() || (is_end && look.mark.is_some()) {
        return Some(marks::CLEAR_OF_PIECE);
    }
    look.has_crown.then_some(marks::CLEAR_OF_CROWN)
}

/// Draws one stretch of a path, as a hull, as jumps or as a line.
fn trace_through(surface: &Surface<'_>, stops: &[Stop], trace: Trace, stroke: Stroke) -> Vec<Item> {
    let flats = surface.measure.cell;
    let mut points: Vec<Point> = stops.iter().map(|stop| point(surface, stop)).collect();
    let clearance = |index: usize| clearance(surface, stops, index);
    match trace {
        Trace::Hull => ship(surface, stops, &points, stroke),
        _ if points.len() < 2 => Vec::new(),
        Trace::Jumps => marks::jumps(&points, flats, stroke, clearance),
        Trace::Line {
            is_smooth,
            has_head,
        } => {
            let mut head = None;
            if has_head {
                let last = points.len() - 1;
                let starts_on_sign = clearance(0).is_some();
                let start_gap = if starts_on_sign { 0.3 * flats } else { 0.0 };
                let end_gap = clearance(last).unwrap_or(0.0) * flats;
                let leg = points[last] - points[last - 1];
                let tip = points[last] - leg.unit() * end_gap;
                let length = (marks::HEAD_LENGTH * flats).max(3.0 * stroke.width);
                let way = leg.unit() * length.min(marks::HEAD_SHARE * leg.length());
                points[0] = points[0] + (points[1] - points[0]).unit() * start_gap;
                points[last] = tip - way;
                head = Some(Item::Fill(marks::head(tip, way), stroke.color));
            }
            let shaft = if is_smooth {
                Path::rounded(&points)
            } else {
                Path::polyline(points)
            };
            let mut items = vec![Item::Stroke(shaft, stroke)];
            items.extend(head);
            items
        }
    }
}

/// The cell for a path's label: the emptiest near its middle. Cells in `named` have another path's label.
fn label_cell(surface: &Surface<'_>, stops: &[Stop], named: &HashSet<Cell>) -> Option<Cell> {
    let is_free = |cell: &Cell| !named.contains(cell) && surface.look(*cell).text.is_none();
    let crowding = |&(index, &Stop { cell, .. }): &(usize, &Stop)| {
        let look = surface.look(cell);
        let is_hemmed_in = surface.board.neighbours(cell).filter(is_free).count() < 6;
        let has_sign = look.mark.is_some() || look.disc.is_some() || !look.symbols().is_empty();
        let off_middle = (2 * index).abs_diff(stops.len());
        (!is_free(&cell), is_hemmed_in, has_sign, off_middle)
    };
    let centres = stops
        .iter()
        .enumerate()
        .filter(|(_, stop)| stop.side.is_none());
    centres.min_by_key(crowding).map(|(_, stop)| stop.cell)
}

/// The name of a path that runs through `cell`, in the colour of its `stroke`.
fn name<'a>(surface: &Surface<'_>, text: &'a str, cell: Cell, stroke: Stroke) -> Name<'a> {
    let ground = surface.ground(surface.number(cell));
    let color = stroke.color.with_alpha(255);
    let darker = [0.0, 0.2, 0.4]
        .map(|it| color.toward(Color::BLACK, it))
        .into_iter();
    let darker = darker
        .filter(|_| surface.figure.is_map)
        .find(|it| it.contrast(ground) >= Color::FOR_WORDS);
    Name {
        text,
        cell,
        signs: Rect::around([Point::ZERO]).grown(stroke.width / 2.0 + 0.08 * surface.measure.free),
        size: None,
        color: darker.unwrap_or(color.legible_on(&[ground], Color::FOR_WORDS)),
        has_own_color: false,
        rank: Name::RANK_OF_PATH,
    }
}

/// A path's name on a board whose words keep to their cells: low in its cell, but inside the frame.
pub fn label(
    surface: &Surface<'_>,
    &Name {
        text, cell, color, ..
    }: &Name<'_>,
) -> Run {
    let frame = surface.frame;
    let flats = surface.measure.free;
    let usual = (0.16 * flats).max(surface.comfortable_em());
    let size = surface.figure.lettering.size.unwrap_or(usual);
    let style = Style::bold(size).colored(color);
    let run = surface.context.typesetter.line(text, style);
    let run = run.within(frame.size().w - size);
    let half = Point::new(run.width() + size, 1.6 * size) * 0.5;
    let room = Rect {
        left: frame.left + half.x,
        top: frame.top + half.y,
        right: frame.right - half.x,
        bottom: frame.bottom - half.y,
    };
    run.centred(room.nearest(surface.lattice.centre(cell) + Point::new(0.0, 0.3 * flats)))
}
