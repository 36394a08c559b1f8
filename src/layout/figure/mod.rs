//! One figure, drawn about the origin of its lattice. Every layer of every game goes through here.

mod addresses;
mod casing;
mod crowd;
mod fills;
mod halo;
mod hull;
mod labels;
mod large_cells;
mod lines;
pub mod marks;
mod names;
mod obstacles;
mod routes;
mod sides;
mod signs;
mod sizer;
mod surface;
pub mod symbols;
pub mod tags;
mod terrain;
mod words;

pub use sizer::{Measure, Sizer};
pub use surface::covering;

use self::surface::Surface;
use super::{Context, block::Block, problem::Problem};
use crate::{
    content::{Figure, Layer},
    geom::{Point, Rect, Size},
    page::{Drawing, Item, Place, PrintLayer::*, Role},
};

/// Draws `figure`, with a warning if its lines do not show. A board closed by half cells fills `frame`.
pub fn draw(
    context: &Context<'_>,
    figure: &Figure,
    sizer: &Sizer,
    measure: &Measure,
    frame: Rect,
) -> (Drawing, Option<Problem>) {
    let surface = Surface::new(context, figure, *measure, frame);
    if figure.is_map {
        // `compose` has already replaced a map's colours for `mono`.
        context.palette.has_replaced.set(true);
    }
    let (mut addresses, address_room) = addresses::set(&surface);
    let contents = words::arrange(&surface, address_room);
    let mut routes = routes::draw(&surface, &figure.layers);
    let (inner, outer, warning) = lines::draw(&surface);
    let (marks, discs, mut words) = signs::draw(&surface, &contents);
    let (tags, numbers) = tags::draw(&surface);
    let side_labels = labels::draw(context, sizer, measure);
    let fixed = [&words[..], &side_labels];
    let (names, terrain) = crowd::share(
        &surface,
        &contents,
        &mut routes,
        &tags,
        fixed,
        &mut addresses,
    );
    words.extend(names.into_iter().map(Item::Text));
    let large_cells = large_cells::draw(&surface);
    let crossing = [&routes.paths[..], &routes.over, &large_cells];
    let halos = halo::draw(&surface, &mut addresses, &mut words, &crossing);

    let is_cut_out = figure.frame.lines.gap > 0.0;
    let mut drawing = Drawing::default();
    drawing.add(Artwork, "picture", fills::underlay(&surface));
    drawing.add(Artwork, "fills", fills::draw(&surface));
    drawing.add(Artwork, "terrain", terrain);
    // On a map, paths lie over the grid, and places over all lines.
    let (marks, places) = if figure.is_map {
        (Vec::new(), marks)
    } else {
        (marks, Vec::new())
    };
    drawing.add(
        if figure.is_map { Overlay } else { Artwork },
        "paths",
        routes.paths,
    );
    drawing.add(Artwork, "marks", marks);
    drawing.add(Grid, Role::GridLines, inner);
    drawing.add(if is_cut_out { Cut } else { Grid }, "outline", outer);
    drawing.add(Grid, "large-cells", large_cells);
    drawing.add(Overlay, "arrows", routes.over);
    // A referee's map has no room for a secret line that overhangs its outline.
    let room = measure.ink.union(frame.grown(measure.half_stroke));
    for group in drawing
        .groups
        .iter_mut()
        .filter(|it| figure.is_map && it.print_layer == Overlay)
    {
        group.clip = (!room.grown(0.01).holds(group.ink())).then_some(room);
    }
    drawing.add(Overlay, "marks", places);
    drawing.add(Overlay, "discs", discs);
    drawing.add(Labels, Role::Halos, halos);
    drawing.add(Labels, Role::CellText, words);
    drawing.add(
        Labels,
        Role::Addresses,
        addresses.into_iter().map(Item::Text),
    );
    drawing.add(Labels, "tags", tags);
    drawing.add(Labels, "numbers", numbers);
    drawing.add(Labels, "leaders", labels::leaders(context, sizer, measure));
    drawing.add(Labels, Role::SideLabels, side_labels);
    (drawing, warning)
}

/// Draws the path `layers` that only one copy of `figure` has.
pub fn extra(
    context: &Context<'_>,
    figure: &Figure,
    measure: &Measure,
    layers: &[Layer],
) -> Drawing {
    let routes = routes::draw(&Surface::bare(context, figure, *measure), layers);
    let mut drawing = Drawing::default();
    drawing.add(Artwork, "ships", routes.paths);
    drawing.add(Overlay, "arrows", routes.over);
    drawing
}

/// The place of figure `number`, whose lattice has its origin at `origin`.
pub fn place(number: usize, figure: &Figure, measure: &Measure, origin: Point) -> Place {
    Place {
        figure: number,
        board: figure.board.clone(),
        addressing: figure.addressing.clone(),
        lattice: measure.lattice,
        origin,
        is_rotated: false,
    }
}

/// A small figure as large as fits in `room`, with cells of at most `largest` and labels of at most
/// `em`.
pub fn diagram(context: &Context<'_>, figure: &Figure, room: Size, largest: f64, em: f64) -> Block {
    let mut frame = figure.frame.clone();
    frame.label_size.get_or_insert(em);
    let sizer = Sizer::new(frame, context);
    let measure = sizer.at(sizer.largest_in(room, largest).unwrap_or(0.01), false);
    let (drawing, _) = draw(context, figure, &sizer, &measure, measure.grid);
    Block::framed(drawing.part_of("diagram"), measure.ink)
}
