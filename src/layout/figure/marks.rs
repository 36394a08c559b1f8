//! Marks, pieces, ships and arrows as paths.

use crate::{
    book::Mark,
    geom::{Color, Path, Point, Segment},
    page::{Item, Stroke},
};

/// Dark pieces are grey: solid black drinks ink and warps paper.
const DARK: Color = Color::grey(140);
const INK: Color = Color::grey(30);

const CROWN: [(f64, f64); 7] = [
    (-0.74, 0.56),
    (-1.0, -0.42),
    (-0.42, 0.04),
    (0.0, -0.66),
    (0.42, 0.04),
    (1.0, -0.42),
    (0.74, 0.56),
];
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
    Path::polygon(
        corners
            .iter()
            .map(|&(x, y)| centre + Point::new(x, y) * radius),
    )
}

/// The inside of a piece. A dark one is of its `own` colour, and a light one has only its rim in that.
pub fn body(is_dark: bool, own: Option<Color>) -> Color {
    if is_dark {
        own.unwrap_or(DARK)
    } else {
        Color::WHITE
    }
}

/// A mark that reaches about `radius` from `centre`.
pub fn draw(mark: Mark, centre: Point, radius: f64, own: Option<Color>) -> Vec<Item> {
    let color = own.unwrap_or(INK);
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
        Mark::Light | Mark::Dark | Mark::LightKing | Mark::DarkKing => {
            let ((is_dark, is_king), disc) = (
                mark.as_piece().unwrap_or_default(),
                Path::circle(centre, radius),
            );
            let (body, rim) = (
                body(is_dark, own),
                if is_dark {
                    Stroke::printable(0.07 * radius, INK)
                } else {
                    pen(0.07)
                },
            );
            let crown = if is_dark { Color::WHITE } else { color }
                .legible_on(&[body.over(Color::WHITE)], Color::FOR_LINES);
            let crown = is_king.then(|| Item::Fill(figure(&CROWN, centre, 0.66 * radius), crown));
            [Item::Fill(disc.clone(), body), Item::Stroke(disc, rim)]
                .into_iter()
                .chain(crown)
                .collect()
        }
    }
}

pub fn cross(centre: Point, reach: f64) -> Path {
    let arm = Point::new(reach, reach);
    let mut path = Path::line(centre - arm, centre + arm);
    path.join(centre - arm.across(), centre + arm.across());
    path
}

/// An arrowhead that reaches `tip` along `way`, which is as long as it.
pub fn head(tip: Point, way: Point) -> Path {
    let (neck, wing) = (tip - way, way.across() * (0.11 / 0.24));
    Path::polygon([tip, neck + wing, neck - wing])
}

/// An arrow through `stops`, with a head at each, for cells `flats` wide. It keeps clear of a piece at its start,
/// and at its end if `ends_on_piece`. The head takes no more than half of a short arrow.
pub fn jumps(stops: &[Point], flats: f64, stroke: Stroke, ends_on_piece: bool) -> Vec<Item> {
    let (mut shafts, mut heads) = (Path::default(), Path::default());
    for (index, leg) in stops.windows(2).enumerate() {
        let way = (leg[1] - leg[0]).unit() * flats;
        let from = leg[0] + way * if index == 0 { 0.34 } else { 0.1 };
        let tip = leg[1]
            + way
                * if ends_on_piece && index + 2 == stops.len() {
                    -0.33
                } else {
                    0.08
                };
        let length = way * (0.45 * (tip - from).length() / flats).min(0.24);
        shafts.join(from, tip - length);
        heads.append(&head(tip, length));
    }
    vec![
        Item::Stroke(shafts, stroke),
        Item::Fill(heads, stroke.color),
    ]
}

/// A body of the stroke's width and colour round `points`, with round ends. One whose colour cannot be printed has a
/// dashed rim.
pub fn hull(points: &[Point], body: Stroke, is_dashed: bool) -> Vec<Item> {
    const HANDLE: f64 = 0.552_284_749_8;
    let (radius, rim) = (
        body.width / 2.0,
        Stroke::printable(0.04 * body.width, Color::grey(60)),
    );
    let rim = if is_dashed {
        Stroke::printable(0.09 * body.width, Color::BLACK)
            .dashed(0.15 * body.width, 0.2 * body.width)
    } else {
        rim
    };
    let [bow, .., stern] = *points else {
        return points
            .iter()
            .flat_map(|&at| {
                [
                    Item::Fill(Path::circle(at, radius), body.color),
                    Item::Stroke(Path::circle(at, radius), rim),
                ]
            })
            .collect();
    };
    let way = (stern - bow).unit();
    if !points
        .iter()
        .all(|&point| (point - bow).dot(way.across()).abs() < 1e-6)
    {
        let line = Path::polyline(points.iter().copied());
        return vec![
            Item::Stroke(line.clone(), Stroke::new(body.width + rim.width, rim.color)),
            Item::Stroke(line, Stroke::new(body.width - rim.width, body.color)),
        ];
    }
    let mut spoke = way.across() * -radius;
    let mut outline = Path::polyline([bow + spoke]);
    for (quarter, centre) in [stern, stern, bow, bow].into_iter().enumerate() {
        if quarter % 2 == 0 {
            outline.push(Segment::Line(centre + spoke));
        }
        let next = spoke.across();
        outline.push(Segment::Cubic(
            centre + spoke + next * HANDLE,
            centre + next + spoke * HANDLE,
            centre + next,
        ));
        spoke = next;
    }
    outline.push(Segment::Close);
    vec![
        Item::Fill(outline.clone(), body.color),
        Item::Stroke(outline, rim),
    ]
}
