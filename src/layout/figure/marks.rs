//! Marks, pieces and arrows as paths.

use crate::{
    content::Mark,
    geom::{Color, Path, Point},
    page::{Item, Stroke},
};

/// Dark pieces are grey, since solid black uses much ink and warps paper.
const DARK: Color = Color::grey(140);
pub const INK: Color = Color::grey(30);
/// The usual length of an arrowhead, in cells.
pub const HEAD_LENGTH: f64 = 0.24;
/// The most of an arrow's last leg that its head may take, so that some shaft is left.
pub const HEAD_SHARE: f64 = 0.45;
/// How far from a piece's centre an arrow stops, in cells.
pub const CLEAR_OF_PIECE: f64 = 0.33;
/// How far from a crowning cell's centre an arrow stops, in cells. A crown is smaller than a piece.
pub const CLEAR_OF_CROWN: f64 = 0.26;

#[rustfmt::skip]
const CROWN: [(f64, f64); 7] = [
    (-0.74, 0.56), (-1.0, -0.42), (-0.42, 0.04), (0.0, -0.66),
    (0.42, 0.04), (1.0, -0.42), (0.74, 0.56),
];
#[rustfmt::skip]
const STAR: [(f64, f64); 10] = [
    (0.0, -1.0), (0.235, -0.324), (0.951, -0.309), (0.38, 0.124), (0.588, 0.809),
    (0.0, 0.4), (-0.588, 0.809), (-0.38, 0.124), (-0.951, -0.309), (-0.235, -0.324),
];

fn polygon(corners: &[(f64, f64)], centre: Point, radius: f64) -> Path {
    let place = |&(x, y): &(f64, f64)| centre + Point::new(x, y) * radius;
    Path::polygon(corners.iter().map(place))
}

/// The fill of a piece. A dark piece takes the `chosen` colour; a light one has that only on its rim.
pub fn body(is_dark: bool, chosen: Option<Color>) -> Color {
    if is_dark {
        chosen.unwrap_or(DARK)
    } else {
        Color::WHITE
    }
}

/// A mark that reaches about `radius` from `centre`.
pub fn draw(mark: Mark, centre: Point, radius: f64, chosen: Option<Color>) -> Vec<Item> {
    let color = chosen.unwrap_or(INK);
    let solid = |corners: &[(f64, f64)]| vec![Item::Fill(polygon(corners, centre, radius), color)];
    let pen = |share: f64| Stroke::printable(share * radius, color);
    match mark {
        Mark::Dot => vec![Item::Fill(Path::circle(centre, 0.42 * radius), color)],
        Mark::Ring => vec![Item::Stroke(Path::circle(centre, 0.9 * radius), pen(0.14))],
        Mark::Cross => vec![Item::Stroke(cross(centre, 0.8 * radius), pen(0.22))],
        Mark::Square => solid(&[(-0.7, -0.7), (0.7, -0.7), (0.7, 0.7), (-0.7, 0.7)]),
        Mark::Triangle => solid(&[(0.0, -0.95), (0.95, 0.7), (-0.95, 0.7)]),
        Mark::Star => solid(&STAR),
        Mark::Crown => vec![Item::Stroke(polygon(&CROWN, centre, radius), pen(0.09))],
        Mark::Light | Mark::Dark | Mark::LightKing | Mark::DarkKing => {
            let (is_dark, is_king) = mark.as_piece().unwrap_or_default();
            let body = body(is_dark, chosen);
            let rim = Stroke::printable(0.07 * radius, if is_dark { INK } else { color });
            let mut items = outlined(Path::circle(centre, radius), body, rim);
            if is_king {
                let ink = if is_dark { Color::WHITE } else { color };
                let ink = ink.legible_on(&[body.over(Color::WHITE)], Color::FOR_LINES);
                items.push(Item::Fill(polygon(&CROWN, centre, 0.66 * radius), ink));
            }
            items
        }
    }
}

pub fn outlined(shape: Path, fill: Color, rim: Stroke) -> Vec<Item> {
    vec![Item::Fill(shape.clone(), fill), Item::Stroke(shape, rim)]
}

pub fn cross(centre: Point, reach: f64) -> Path {
    let arm = Point::new(reach, reach);
    let mut path = Path::line(centre - arm, centre + arm);
    path.join(centre - arm.across(), centre + arm.across());
    path
}

/// An arrowhead that ends at `tip`, with the direction and the length of `way`.
pub fn head(tip: Point, way: Point) -> Path {
    let neck = tip - way;
    let wing = way.across() * (0.11 / HEAD_LENGTH);
    Path::polygon([tip, neck + wing, neck - wing])
}

/// An arrow through `stops`, with a head at each but the first, for cells `flats` wide. It starts clear of a
/// piece, and keeps `clearance(index)` cells away from each later stop.
pub fn jumps(
    stops: &[Point],
    flats: f64,
    stroke: Stroke,
    clearance: impl Fn(usize) -> Option<f64>,
) -> Vec<Item> {
    let mut shafts = Path::default();
    let mut heads = Path::default();
    for (index, leg) in stops.windows(2).enumerate() {
        let way = (leg[1] - leg[0]).unit() * flats;
        let start_gap = if index == 0 {
            0.34
        } else {
            clearance(index).unwrap_or(0.1)
        };
        let from = leg[0] + way * start_gap;
        let tip = leg[1] + way * clearance(index + 1).map_or(0.08, |gap| -gap);
        let length = way * (HEAD_SHARE * (tip - from).length() / flats).min(HEAD_LENGTH);
        shafts.join(from, tip - length);
        heads.append(&head(tip, length));
    }
    vec![
        Item::Stroke(shafts, stroke),
        Item::Fill(heads, stroke.color),
    ]
}
