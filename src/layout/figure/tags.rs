//! What only the referee's copy has: a keyhole on each secret, and the numbers of the key.

use super::surface::Surface;
use crate::{
    content::{Layer, Stop},
    geom::{Color, Path, Point, SQRT_3},
    layout::palette::Palette,
    page::{Item, Stamp, Stroke},
    text::Style,
};

const KEYHOLE_GROUND: Color = Color::hex(0x6a1b7a);
/// A tag's radius in cells, and its minimum in millimetres, which holds type of over 7 pt.
const RADIUS: f64 = 0.085;
const MIN_RADIUS: f64 = 1.7;
/// The em of a number, in radii.
const NUMBER_EM: f64 = 1.5;

/// A keyhole on a disc of this `radius`, about the origin.
pub fn keyhole(palette: &Palette, radius: f64) -> Vec<Item> {
    let ground = palette.ink(KEYHOLE_GROUND);
    let at = |x: f64, y: f64| Point::new(x, y) * radius;
    let mut hole = Path::circle(at(0.0, -0.24), 0.34 * radius);
    let slot = [at(0.1, -0.2), at(0.3, 0.62), at(-0.3, 0.62), at(-0.1, -0.2)];
    hole.append(&Path::polygon(slot));
    vec![
        Item::Fill(Path::circle(Point::ZERO, radius), ground),
        Item::Fill(hole, Color::WHITE),
    ]
}

/// The tags, and the numbers that stand on them.
pub fn draw(surface: &Surface<'_>) -> (Vec<Item>, Vec<Item>) {
    let cell = surface.measure.cell;
    let radius = (RADIUS * cell).max(MIN_RADIUS).min(0.25 * cell);
    // Tags stand beside the address, where signs and words leave most room.
    let upper_right = Point::new(SQRT_3, -1.0) * (0.5 * (cell / 2.0 - 0.9 * radius));
    let upper_left = Point::new(-upper_right.x, upper_right.y);
    // An address fills the top of a map's cell, so there a keyhole stands beside the sign.
    let (radius, upper_right) = match surface.figure.is_map && surface.figure.shows_addresses {
        true => (
            radius.min(0.14 * cell),
            Point::new(0.37 * cell, -0.05 * cell),
        ),
        false => (radius, upper_right),
    };
    let lattice = surface.lattice;
    let place = |stop: &Stop| {
        let centre = lattice.centre(stop.cell);
        let Some(side) = stop.side else {
            return surface
                .board
                .contains(stop.cell)
                .then_some(centre + upper_right);
        };
        let beyond = lattice.orientation.beyond((stop.cell, side));
        let middle = centre.toward(lattice.centre(beyond), 0.5);
        // A tag on the board's outline moves just inside it, clear of the margins.
        match [stop.cell, beyond].map(|cell| surface.board.contains(cell)) {
            [true, true] => Some(middle),
            [true, false] => Some(middle + (centre - middle).unit() * radius),
            [false, true] => Some(middle + (middle - centre).unit() * radius),
            [false, false] => None,
        }
    };
    let mut keyholes = Vec::new();
    let mut tags = Vec::new();
    let mut words = Vec::new();
    for layer in &surface.figure.layers {
        if let Layer::Secrets(stops) = layer {
            keyholes.extend(stops.iter().filter_map(place));
        }
        let Layer::Numbers(numbers) = layer else {
            continue;
        };
        for (cell, number) in numbers {
            let style = Style::bold(NUMBER_EM * radius).colored(Color::WHITE);
            let mut run = surface.context.typesetter.line(number, style);
            run.halo = Some(Color::BLACK);
            // A long number makes the disc a bar with round ends.
            let reach = Point::new((run.width() / 2.0 - 0.7 * radius).max(0.001), 0.0);
            let centre = lattice.centre(*cell) + upper_left;
            let bar = Path::line(centre - reach, centre + reach);
            tags.push(Item::Stroke(bar, Stroke::new(2.0 * radius, Color::BLACK)));
            words.push(Item::Text(run.centred(centre)));
        }
    }
    if !keyholes.is_empty() {
        let sign = Stamp::new(keyhole(surface.palette, radius));
        tags.push(Item::Stamps(sign, keyholes));
    }
    (tags, words)
}
