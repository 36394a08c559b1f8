//! Crop marks round a page of tiles, in line with the cuts that run straight across it.

use crate::geom::{Path, Point, Rect};

const LENGTH: f64 = 4.0;
/// The space between the tiles, with their bleed, and a mark.
const CLEAR: f64 = 1.0;
/// The room that marks take on each side of the tiles.
pub const ROOM: f64 = CLEAR + LENGTH;
/// A corner that is this near to a cut lies on it.
const ON_CUT: f64 = 0.01;

/// The marks for tiles with these `outlines`, and the sides that no mark serves, since a straight cut along
/// them would run through another tile.
pub fn around(outlines: &[Vec<Point>], bleed: f64) -> (Path, Vec<(Point, Point)>) {
    let inner = Rect::around(outlines.iter().flatten().copied()).grown(bleed + CLEAR);
    let far = inner.size().w + inner.size().h;
    let mut marks = Path::default();
    let mut unmarked = Vec::new();
    // Each line met so far: a point on it, its normal, and whether it is marked.
    let mut lines: Vec<(Point, Point, bool)> = Vec::new();
    for corners in outlines {
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            let is_it = |(at, normal, _): &&(Point, Point, bool)| {
                [from, to]
                    .iter()
                    .all(|&end| (end - *at).dot(*normal).abs() < ON_CUT)
            };
            let known = lines.iter().find(is_it).map(|line| line.2);
            let is_marked = known.unwrap_or_else(|| {
                let way = (to - from).unit();
                let lies_beside = |corners: &Vec<Point>| {
                    let mut offsets = corners.iter().map(|&it| (it - from).dot(way.across()));
                    offsets.clone().all(|it| it > -ON_CUT) || offsets.all(|it| it < ON_CUT)
                };
                let is_clear = outlines.iter().all(lies_beside);
                if is_clear
                    && let Some((start, end)) = inner.cut((from - way * far, from + way * far))
                {
                    marks.join(start - way * LENGTH, start);
                    marks.join(end, end + way * LENGTH);
                }
                lines.push((from, way.across(), is_clear));
                is_clear
            });
            unmarked.extend((!is_marked).then_some((from, to)));
        }
    }
    (marks, unmarked)
}
