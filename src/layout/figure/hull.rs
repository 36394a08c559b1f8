//! A ship from above: a pointed bow, a blunt stern, and a hatch in each of its cells.

use super::marks::outlined;
use crate::{
    geom::{Color, Path, Point, Segment},
    page::{Item, Stroke},
};

// Lengths are in beams. A beam is a ship's width.
/// How far the bow and the stern reach past the centres of their cells.
const BOW: f64 = 0.73;
const STERN: f64 = 0.58;
/// The sides start to close in this far short of the centres of the end cells.
const TAPER: f64 = 0.55;
/// The share of its width that a ship has at the stern.
const TRANSOM: f64 = 0.68;
const HATCH_RADIUS: f64 = 0.16;
/// The share of the beam for a ship of one cell, which would otherwise be as wide as it is long.
const BOAT_WIDTH: f64 = 0.8;
/// The smallest radius of a hatch, in millimetres. A smaller one would print as a blot.
const SMALLEST_HATCH: f64 = 0.3;

/// A body of the stroke's width and colour, from the first of `points` to its bow at the last. A
/// ship of one cell heads `onward`.
pub fn draw(points: &[Point], body: Stroke, onward: Point) -> Vec<Item> {
    let Stroke { width, color, .. } = body;
    let rim = rim(width);
    let (stern, bow, along, share) = match *points {
        [] => return Vec::new(),
        [only] => (only, only, onward, BOAT_WIDTH),
        [stern, .., bow] => (stern, bow, (bow - stern).unit(), 1.0),
    };
    let is_in_line = |&point: &Point| (point - stern).dot(along.across()).abs() < 1e-6;
    if points.iter().all(is_in_line) {
        let half_width = along.across() * (share * width / 2.0);
        return outlined(outline(stern, bow, along * width, half_width), color, rim);
    }
    // A bent ship is against the rules and has no heading, so it is drawn as a thick outlined line.
    let line = Path::polyline(points.iter().copied());
    vec![
        Item::Stroke(line.clone(), Stroke::new(width + rim.width, rim.color)),
        Item::Stroke(line, Stroke::new(width - rim.width, color)),
    ]
}

/// Round hatches at `centres`, which let a ship's cells be counted where the hull hides the grid.
pub fn hatches(centres: impl Iterator<Item = Point>, beam: f64) -> Vec<Item> {
    let radius = HATCH_RADIUS * beam;
    let mut path = Path::default();
    for centre in centres {
        path.append(&Path::circle(centre, radius));
    }
    if radius < SMALLEST_HATCH || path.is_empty() {
        return Vec::new();
    }
    outlined(path, Color::WHITE, rim(beam))
}

fn rim(beam: f64) -> Stroke {
    Stroke::printable(0.04 * beam, Color::grey(60))
}

/// The outline of a straight hull. `ahead` points to the bow, and is one beam long.
fn outline(stern: Point, bow: Point, ahead: Point, half_width: Point) -> Path {
    let taper = if stern == bow { 0.0 } else { TAPER };
    let tip = bow + ahead * BOW;
    let shoulder = bow - ahead * taper;
    let hip = stern + ahead * taper;
    let end = stern - ahead * STERN;
    let [past_shoulder, near_tip] = [0.4, 0.75].map(|share| shoulder.toward(tip, share));
    let [past_hip, near_end] = [0.5, 0.85].map(|share| hip.toward(end, share));
    let transom = half_width * TRANSOM;
    Path::from_iter([
        Segment::Move(hip + half_width),
        Segment::Line(shoulder + half_width),
        Segment::Cubic(past_shoulder + half_width, near_tip + half_width * 0.6, tip),
        Segment::Cubic(
            near_tip - half_width * 0.6,
            past_shoulder - half_width,
            shoulder - half_width,
        ),
        Segment::Line(hip - half_width),
        Segment::Cubic(
            past_hip - half_width,
            near_end - half_width * 0.92,
            end - transom,
        ),
        Segment::Line(end + transom),
        Segment::Cubic(
            near_end + half_width * 0.92,
            past_hip + half_width,
            hip + half_width,
        ),
        Segment::Close,
    ])
}

#[cfg(test)]
#[test]
fn a_ship_is_narrow_at_the_bow_and_broad_at_the_stern() {
    // Cells 10 mm wide, from 0 to 20 mm.
    let ship = outline(
        Point::new(5.0, 0.0),
        Point::new(15.0, 0.0),
        Point::new(6.4, 0.0),
        Point::new(0.0, 3.2),
    );
    assert!(ship.bounds().left > 0.0 && ship.bounds().right < 20.0);
    assert!(ship.covers(Point::new(2.0, 1.5)) && ship.covers(Point::new(19.0, 0.0)));
    assert!(!ship.covers(Point::new(19.0, 1.5)));
}
