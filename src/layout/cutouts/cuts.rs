//! Cuts that neighbours share, each drawn once and as far as it runs straight.

use crate::geom::{Path, Point};

/// The tolerance for equality: far below the distance between different lines, and far above rounding.
const SAME: f64 = 1e-4;

/// A line segment, as an interval along a line that is given by its direction and distance from the origin.
struct Stretch {
    way: Point,
    distance: f64,
    start: f64,
    end: f64,
}

impl Stretch {
    fn new((from, to): (Point, Point)) -> Self {
        let mut way = (to - from).unit();
        if way.y < -SAME || (way.y.abs() <= SAME && way.x < 0.0) {
            way = way * -1.0;
        }
        Self {
            way,
            distance: from.dot(way.across()),
            start: from.dot(way).min(to.dot(way)),
            end: from.dot(way).max(to.dot(way)),
        }
    }

    fn at(&self, along: f64) -> Point {
        self.way * along + self.way.across() * self.distance
    }
}

/// Merges the collinear `sides` that overlap or touch.
pub fn joined(sides: Vec<(Point, Point)>) -> Path {
    let mut all = Vec::from_iter(sides.into_iter().map(Stretch::new));
    let mut path = Path::default();
    all.sort_by(|a, b| a.way.x.total_cmp(&b.way.x));
    for parallel in all.chunk_by_mut(|a, b| b.way.x - a.way.x < SAME) {
        parallel.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        for line in parallel.chunk_by_mut(|a, b| b.distance - a.distance < SAME) {
            line.sort_by(|a, b| a.start.total_cmp(&b.start));
            let mut start = line[0].start;
            let mut end = line[0].end;
            for next in &line[1..] {
                if next.start > end + SAME {
                    path.join(next.at(start), next.at(end));
                    start = next.start;
                }
                end = end.max(next.end);
            }
            path.join(line[0].at(start), line[0].at(end));
        }
    }
    path
}
