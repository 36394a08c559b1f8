//! Marks, pieces and arrows as paths.

use crate::{
    geom::{Color, Path, Point},
    page::{Item, Stroke},
    spec::Mark,
};

/// Dark pieces are grey: solid black drinks ink and warps paper.
pub const DARK: Color = Color::grey(140);

const CROWN: [(f64, f64); 7] =
    [(-0.74, 0.56), (-1.0, -0.42), (-0.42, 0.04), (0.0, -0.66), (0.42, 0.04), (1.0, -0.42), (0.74, 0.56)];
const STAR: [(f64, f64); 10] = [
    (0.0, -1.0),
    (0.235, -0.324),
    (0.951, -0.309),
    (0.38, 0.124),
    (0.588, 0.809),
    (0.0, 0.4),
    (-0.588, 0.809),
    (-0.38, 0.124),
    (-0.951, -0.309),
    (-0.235, -0.324),
];

fn figure(corners: &[(f64, f64)], centre: Point, radius: f64) -> Path {
    Path::polygon(corners.iter().map(|&(x, y)| centre + Point::new(x, y) * radius))
}

/// A mark that reaches about `radius` from `centre`.
pub fn mark(mark: Mark, centre: Point, radius: f64, color: Color) -> Vec<Item> {
    let solid = |corners: &[(f64, f64)]| vec![Item::Fill(figure(corners, centre, radius), color)];
    let pen = |share: f64| Stroke::printable(share * radius, color);
    match mark {
        Mark::Dot => vec![Item::Fill(Path::circle(centre, 0.42 * radius), color)],
        Mark::Ring => vec![Item::Stroke(Path::circle(centre, 0.9 * radius), pen(0.14))],
        Mark::Cross => vec![Item::Stroke(cross(centre, 0.8 * radius), pen(0.22))],
        Mark::Square => solid(&[(-0.7, -0.7), (0.7, -0.7), (0.7, 0.7), (-0.7, 0.7)]),
        Mark::Triangle => solid(&[(0.0, -0.95), (0.95, 0.7), (-0.95, 0.7)]),
        Mark::Star => solid(&STAR),
        Mark::Crown => vec![Item::Stroke(figure(&CROWN, centre, radius), pen(0.09))],
        Mark::Piece { dark, king } => {
            let disc = Path::circle(centre, radius);
            let mut items =
                vec![Item::Fill(disc.clone(), if dark { DARK } else { Color::WHITE }), Item::Stroke(disc, pen(0.07))];
            items.extend(
                king.then(|| {
                    Item::Fill(figure(&CROWN, centre, 0.66 * radius), if dark { Color::WHITE } else { color })
                }),
            );
            items
        }
    }
}

pub fn cross(centre: Point, reach: f64) -> Path {
    let arm = Point::new(reach, reach);
    let mut path = Path::line(centre - arm, centre + arm);
    path.join(centre - arm.across(), centre + arm.across());
    path
}

/// An arrow through `stops`, with a head at each, for cells `flats` wide. It keeps clear of a piece at its start,
/// and at its end if `ends_on_piece`.
pub fn arrow(stops: &[Point], flats: f64, dashed: bool, ends_on_piece: bool) -> Vec<Item> {
    let (mut shafts, mut heads) = (Path::default(), Path::default());
    for (index, leg) in stops.windows(2).enumerate() {
        let way = (leg[1] - leg[0]).unit() * flats;
        let from = leg[0] + way * if index == 0 { 0.34 } else { 0.1 };
        let tip = leg[1] + way * if ends_on_piece && index + 2 == stops.len() { -0.33 } else { 0.08 };
        let neck = tip - way * 0.24;
        shafts.join(from, neck);
        heads.append(&Path::polygon([tip, neck + way.across() * 0.11, neck - way.across() * 0.11]));
    }
    let pen = Stroke::printable(0.045 * flats, Color::BLACK);
    let pen = if dashed { pen.dashed(0.08 * flats, 0.12 * flats) } else { pen };
    vec![Item::Stroke(shafts, pen), Item::Fill(heads, Color::BLACK)]
}
