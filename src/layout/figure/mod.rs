//! One figure, drawn about the origin of its lattice. Every layer of every game goes through here.

mod addresses;
mod fills;
mod halo;
mod labels;
mod large_cells;
mod lines;
pub mod marks;
mod routes;
mod sides;
mod signs;
mod sizer;
mod surface;
mod symbols;
mod words;

pub use sizer::{Measure, Sizer};

use self::surface::Surface;
use super::{Context, block::Block};
use crate::{
    book::{Figure, Layer},
    diagnostic::Diagnostic,
    geom::{Rect, Size},
    page::{Drawing, Item, PrintLayer},
};

pub struct Drawn {
    pub drawing: Drawing,
    pub warnings: Vec<Diagnostic>,
}

/// Draws `figure` in groups whose names start with `name`. A board closed by half cells fills `frame`.
pub fn draw(
    context: &Context<'_>,
    figure: &Figure,
    sizer: &Sizer,
    measure: &Measure,
    frame: Rect,
    name: &str,
) -> Drawn {
    let surface = Surface::new(context, figure, *measure, frame);
    let (mut addresses, address_room) = addresses::set(&surface);
    let contents = words::arrange(&surface, address_room);
    let (under, over, mut beside) = routes::draw(&surface, &figure.layers);
    let (inner, outer, warnings) = lines::draw(&surface);
    let (signs, mut words) = signs::draw(&surface, &contents);
    words.append(&mut beside);
    let halos = halo::draw(&surface, &mut addresses, &mut words, &[&under, &over]);

    let mut drawing = Drawing::default();
    let mut add = |print_layer: PrintLayer, part: &str, items: Vec<Item>| {
        drawing.add(print_layer, &format!("{name}-{part}"), items)
    };
    let is_cut = figure.frame.lines.gap > 0.0;
    add(PrintLayer::Artwork, "picture", fills::underlay(&surface));
    add(PrintLayer::Artwork, "fills", fills::draw(&surface));
    add(PrintLayer::Artwork, "paths", under);
    add(PrintLayer::Artwork, "marks", signs);
    add(PrintLayer::Grid, "lines", inner);
    add(
        if is_cut {
            PrintLayer::Cut
        } else {
            PrintLayer::Grid
        },
        "outline",
        outer,
    );
    add(PrintLayer::Grid, "large-cells", large_cells::draw(&surface));
    add(PrintLayer::Overlay, "arrows", over);
    add(PrintLayer::Labels, "halos", halos);
    add(
        PrintLayer::Labels,
        "text",
        words.into_iter().map(Item::Text).collect(),
    );
    add(
        PrintLayer::Labels,
        "addresses",
        addresses.into_iter().map(Item::Text).collect(),
    );
    add(
        PrintLayer::Labels,
        "leaders",
        labels::leaders(context, sizer, measure),
    );
    add(
        PrintLayer::Labels,
        "labels",
        labels::draw(context, sizer, measure),
    );
    Drawn { drawing, warnings }
}

/// Paths that one copy alone has on `figure`.
pub fn extra(
    context: &Context<'_>,
    figure: &Figure,
    measure: &Measure,
    layers: &[Layer],
) -> Drawing {
    let (under, over, _) = routes::draw(&Surface::bare(context, figure, *measure), layers);
    let mut drawing = Drawing::default();
    drawing.add(PrintLayer::Artwork, "ships", under);
    drawing.add(PrintLayer::Overlay, "arrows", over);
    drawing
}

/// A small figure's sizer, with labels of at most `em`.
pub fn small_sizer(context: &Context<'_>, figure: &Figure, em: f64) -> Sizer {
    let mut frame = figure.frame.clone();
    frame.label_size = frame.label_size.or(Some(em));
    Sizer::new(frame, context)
}

/// A small figure as large as fits in `room`, with cells of at most `largest` and labels of at most `em`.
pub fn diagram(context: &Context<'_>, figure: &Figure, room: Size, largest: f64, em: f64) -> Block {
    let sizer = small_sizer(context, figure, em);
    let measure = sizer.at(sizer.largest_in(room, largest).unwrap_or(0.01), false);
    Block::framed(
        draw(context, figure, &sizer, &measure, measure.grid, "diagram").drawing,
        measure.ink,
    )
}
