//! One field, drawn about the origin of its lattice.

mod cells;
mod gauge;
mod lines;
pub mod signs;

pub use cells::ships;
pub use gauge::{Gauge, Measure, READABLE};

use super::{Desk, block::Block};
use crate::{
    geom::{Color, Path, Point, Rect, Size},
    page::{Drawing, Item, Stroke},
    sheet::{EndLabel, Field},
    spec::Side,
    text::Style,
};

/// Cells in one path. Equal strips compress to almost nothing, and a tile or a band of pixels can skip the rest.
const STRIP: usize = 24;

/// Draws `field` in groups whose names start with `name`. Also gives the size of its smallest labels.
pub fn draw(desk: &Desk<'_>, field: &Field, gauge: &Gauge, measure: &Measure, name: &str) -> (Drawing, f64) {
    let (lattice, palette, typesetter) = (measure.lattice, &desk.palette, &desk.typesetter);
    let picture =
        field.picture.as_ref().and_then(|(file, strength)| desk.assets.picture(file, *strength)).map(|picture| {
            let size = picture.size().scaled_into(measure.grid.size());
            Item::Picture(picture, Rect::centred(measure.grid.centre(), size))
        });
    let (inner, outer) = lines::lines(field, measure, palette);
    let free = 2.0 * measure.free_radius(&gauge.frame);
    let (addresses, address_size) = cells::addresses(field, lattice, free, typesetter, palette);
    let arrows = field.arrows.iter().flat_map(|arrow| {
        let stops: Vec<Point> = arrow.path.iter().map(|&cell| lattice.centre(cell)).collect();
        let end = arrow.path.last().and_then(|&cell| field.board.index(cell));
        signs::arrow(&stops, lattice.flats, arrow.dashed, end.is_some_and(|end| field.looks[end].mark.is_some()))
    });

    let mut drawing = Drawing::default();
    let mut add = |part: &str, items: Vec<Item>| drawing.add(&format!("{name}-{part}"), items);
    add("picture", picture.into_iter().collect());
    add("fills", cells::fills(field, lattice, palette));
    add("lines", inner);
    add("outline", outer);
    add("arrows", arrows.collect());
    add("marks", cells::marks(field, lattice, palette, name == DIAGRAM));
    add("text", cells::texts(field, lattice, free, typesetter, palette));
    add("addresses", addresses);
    add("leaders", leaders(gauge, measure));
    add("labels", labels(desk, gauge, measure));
    (drawing, measure.em.min(address_size))
}

const DIAGRAM: &str = "diagram";

/// A small board as large as fits in `room`, with cells of at most `largest` and labels of at most `em`.
pub fn diagram(desk: &Desk<'_>, field: &Field, room: Size, largest: f64, em: f64) -> Block {
    let mut frame = field.frame.clone();
    frame.label_size = frame.label_size.or(Some(em));
    let gauge = Gauge::new(frame, &desk.typesetter);
    let fits = |cell: f64| gauge.at(cell, false).ink.size().fits(room);
    let cell =
        super::largest(1, (largest * 100.0) as u32, |hundredths| fits(f64::from(hundredths) / 100.0)).unwrap_or(1);
    let measure = gauge.at(f64::from(cell) / 100.0, false);
    Block::framed(draw(desk, field, &gauge, &measure, DIAGRAM).0, measure.ink).named(DIAGRAM)
}

fn labels(desk: &Desk<'_>, gauge: &Gauge, measure: &Measure) -> Vec<Item> {
    let mut items = Vec::new();
    for (band, (_, labels)) in gauge.frame.labels.iter().enumerate() {
        items.extend(labels.iter().enumerate().map(|(index, label)| {
            let run = desk.typesetter.line(&label.text, Style::regular(measure.em));
            Item::Text(run.centred(gauge.centre(measure, band, index)))
        }));
    }
    items
}

/// Dotted lines that lead the eye from a label into its notch, or to cells that lie far from it.
fn leaders(gauge: &Gauge, measure: &Measure) -> Vec<Item> {
    let (lattice, grid, mut path) = (measure.lattice, measure.grid, Path::default());
    for (side, labels) in gauge.frame.labels.iter().filter(|(_, labels)| labels[0].onward.is_none()) {
        let (inward, edge) = match side {
            Side::Left => (Point::new(1.0, 0.0), grid.left),
            Side::Right => (Point::new(-1.0, 0.0), -grid.right),
            Side::Top => (Point::new(0.0, 1.0), grid.top),
            Side::Bottom => (Point::new(0.0, -1.0), -grid.bottom),
        };
        let depth = |label: &EndLabel| lattice.centre(label.cell).dot(inward) - edge;
        let is_of_lanes = side.axis() == lattice.orientation.swap((0, 1)).0;
        for (index, label) in labels.iter().enumerate() {
            // A line that crosses the lanes meets the cells of the lines on either side of it, at a corner.
            let beside = labels[index.saturating_sub(1)..labels.len().min(index + 2)].iter().map(depth);
            let corner =
                (beside.fold(f64::INFINITY, f64::min) - lattice.side() / 2.0).min(depth(label) - lattice.side());
            let (free, worth) =
                if is_of_lanes { (depth(label) - lattice.flats / 2.0, 0.6 * lattice.flats) } else { (corner, 0.0) };
            let clear = free - measure.half_stroke(&gauge.frame) - 0.7;
            if free > worth && clear > 1.2 {
                let start = lattice.centre(label.cell) - inward * depth(label);
                path.join(start, start + inward * clear);
            }
        }
    }
    vec![Item::Stroke(path, Stroke::new(Stroke::THINNEST, Color::grey(110)).dashed(0.1, 0.7))]
}
