//! Signs for terrain and for places, in one style: round-ended lines on a square of 24, bold enough
//! for an 8 mm cell.

use svg::node::element::path::{Command, Data};

use super::marks;
use crate::{
    content::Symbol,
    geom::{Color, Path, Point, Segment},
    page::{Item, Stroke},
};

/// A symbol's shapes in painting order, separated by `;`. Each is a letter and an SVG path of `M`, `L`, `C`
/// and `Z`. `l` is a line, `o` an outlined shape that hides what is behind it, and `s` a solid shape.
#[rustfmt::skip]
fn drawing(symbol: Symbol) -> &'static str {
    match symbol {
        Symbol::Tree => "l M12 15L12 22;o M8 16C2 16 2 9 7 8.5C6 1 18 1 17 8.5C22 9 22 16 16 16Z",
        Symbol::Forest => "l M16.5 12L16.5 18;\
            o M14 13C9.5 13 9.5 8 13 7.5C12.5 1.5 20.5 1.5 20 7.5C23.5 8 23.5 13 19 13Z;\
            l M8 17L8 22.5;o M5 18C0 18 0 12 4 11.5C3.5 5 12.5 5 12 11.5C16 12 16 18 11 18Z",
        Symbol::Fir => "l M12 18L12 22.5;s M12 2L17 10L14.5 10L19 18L5 18L9.5 10L7 10Z",
        Symbol::FirForest => "l M17 15L17 19;s M17 2L21 9L19.3 9L22.5 15L11.5 15L14.7 9L13 9Z;\
            l M7 19L7 22.5;s M7 6L11 13L9.3 13L12.5 19L1.5 19L4.7 13L3 13Z",
        Symbol::Jungle => "l M12 9C10 14 10 18 11 22M6 22L17 22;s M12 9C9 4 5 5 2 10C6 8 9 8 12 9Z\
            M12 9C15 4 20 5 22 11C18 8 15 8 12 9ZM12 9C12 4 9 2 6 2C9 4 10.5 6 12 9ZM12 9\
            C12 4 15 2 18.5 2C15 4 13.5 6 12 9Z",
        Symbol::Bush => "o M12 11C10 7 14 5 16 7C19 4 23 8 21 11Z;\
            o M3 19C0 15 4 12 6.5 14C8 9 15 11 13.5 15C17 15 17 18 16 19Z",
        Symbol::Grass => "l M3 8L5 12M7 5L7 12M11 8L9 12M13 16L15 20M17 13L17 20M21 16L19 20",
        Symbol::Fields => "l M12 22L12 8M12 19L7.5 15M12 19L16.5 15M12 14.5L7.5 10.5\
            M12 14.5L16.5 10.5M12 10L8 6M12 10L16 6M12 6L12 2.5",
        Symbol::Desert => "l M12 20L12 4M12 15C7 15 6.5 13 6.5 9M12 12C17 12 17.5 10 17.5 6.5\
            M3 20.5L21 20.5",
        Symbol::Marsh => "l M12 14L12 5M8.5 14L6.5 8M15.5 14L17.5 8M3 14L21 14M6 18L11 18\
            M14 18L19 18M9 21.5L15 21.5",
        Symbol::Swamp => "l M12 16L12 4M12 11L7 7L7 4M12 9L17 6M3 17C6 14 9 20 12 17\
            C15 14 18 20 21 17M7 21.5L17 21.5",
        Symbol::Tundra => "l M12 3L12 21M4.2 7.5L19.8 16.5M19.8 7.5L4.2 16.5M9.5 4L12 6.5L14.5 4\
            M9.5 20L12 17.5L14.5 20",
        Symbol::Hills => "l M9 11C13 3 18 4 22 13;l M2 19C6 9 12 9 17 19",
        Symbol::Mountain => "o M2 20L12 4L22 20Z;s M12 4L22 20L15 20L12.5 14L13.5 11Z",
        Symbol::Mountains => "o M10 17L16.5 5L23 17Z;s M16.5 5L23 17L18.5 17Z;\
            o M1 20.5L8.5 6L16 20.5Z;s M8.5 6L16 20.5L10.5 20.5Z",
        Symbol::Volcano => "o M2 21L9 10L15 10L22 21Z;s M9 10L15 10L17 14L14 13L12 16L10 13L7 14Z;\
            l M12 7L12 2M8.5 7L6.5 4M15.5 7L17.5 4",
        Symbol::Lake => "o M2 13C1 6 9 7 12 6C19 3 24 9 21 15C18 21 13 18 9 19C5 20 2.5 17 2 13Z;\
            l M7 13C9 10.5 10 15 12 12.5C14 10 15 14 17 12",
        Symbol::Water => "l M3 9C6 4.5 9 13.5 12 9C15 4.5 18 13.5 21 9M3 16C6 11.5 9 20.5 12 16\
            C15 11.5 18 20.5 21 16",
        Symbol::Coast => "l M3 17C6 12.5 9 21.5 12 17C15 12.5 18 21.5 21 17M4 10L4.1 10M9 6L9.1 6\
            M12 10.5L12.1 10.5M16 6L16.1 6M20 10L20.1 10",
        Symbol::Cave => "o M2 20C3 10 7 5 12 5C17 5 21 10 22 20Z;s M8 20C8 9 16 9 16 20Z",
        Symbol::House => "o M6 12L18 12L18 20L6 20Z;\
            s M3 12.5L12 4L21 12.5ZM10.5 15L13.5 15L13.5 20L10.5 20Z",
        Symbol::Village => "o M13 10L21 10L21 16L13 16Z;s M11 10.5L17 4L23 10.5Z;\
            o M3.5 14L12.5 14L12.5 21L3.5 21Z;s M1 14.5L8 7.5L15 14.5Z",
        Symbol::Town => "o M9 9L15 9L15 21L9 21Z;s M7.5 9.5L12 1.5L16.5 9.5Z;\
            o M2.5 16L9 16L9 21L2.5 21ZM15 16L21.5 16L21.5 21L15 21Z;\
            s M1 16.5L5.5 11L10 16.5ZM14 16.5L18.5 11L23 16.5Z",
        Symbol::City => "s M3 13L3 8L5.5 4.5L8 8L8 13ZM9.5 13L9.5 5L12 1L14.5 5L14.5 13Z\
            M16 13L16 8L18.5 4.5L21 8L21 13Z;o M2 13L22 13L22 21L2 21Z;\
            s M9.5 21C9.5 14 14.5 14 14.5 21Z",
        Symbol::Tower => "o M8 21.5L9 9L7 7L7 3L10 3L10 5L14 5L14 3L17 3L17 7L15 9L16 21.5Z;\
            l M12 11L12 14",
        Symbol::Keep => "\
            o M5 21L5 4L8.5 4L8.5 7L10.5 7L10.5 4L13.5 4L13.5 7L15.5 7L15.5 4L19 4L19 21Z;\
            s M9.5 21C9.5 12 14.5 12 14.5 21Z",
        Symbol::Castle => "l M12 12L12 2.5;s M12 2L17 4L12 6.5Z;\
            o M2 21L2 7L7.5 7L7.5 12L16.5 12L16.5 7L22 7L22 21Z;\
            s M9.5 21C9.5 13 14.5 13 14.5 21ZM1 7.5L4.75 2.5L8.5 7.5ZM15.5 7.5L19.25 3.5L23 7.5Z",
        Symbol::Shrine => "s M2 9.5L12 3L22 9.5Z;\
            l M6 11L6 19M12 11L12 19M18 11L18 19M3 20.5L21 20.5",
        Symbol::Ruin => "o M4 20L4 7L9 10L9 20ZM14 20L14 14L17 15L19.5 12L19.5 20Z;\
            l M2 20.5L22 20.5M2.5 4.5L8 3.5",
        Symbol::Camp => "o M3 20L12 6L21 20Z;s M9 20L12 13L15 20Z;l M12 6L14.5 2.5M12 6L9.5 2.5",
        Symbol::Mine => "l M4 21L16 8;s M7 4C15 2 22 9 21 17C18 11 13 6.5 7 4Z;\
            l M7 4C15 3 21 9 21 17",
        Symbol::Bridge => "o M2 9C8 5 16 5 22 9L22 18L17 18C17 9 7 9 7 18L2 18Z",
        Symbol::Port => "l M12 7L12 21M8 10.5L16 10.5M3.5 14C4 23.5 20 23.5 20.5 14\
            M2 16L3.5 14L6 15.5M22 16L20.5 14L18 15.5M12 7C8.5 7 8.5 2 12 2C15.5 2 15.5 7 12 7",
        Symbol::Law => "l M12 3L12 21M7.5 21L16.5 21M4.5 6.5L19.5 6.5M1.5 14L5 6.5L8.5 14\
            M15.5 14L19 6.5L22.5 14;\
            s M1 14L9 14C8 18.5 2 18.5 1 14ZM15 14L23 14C22 18.5 16 18.5 15 14Z",
        Symbol::Chaos => "l M12 4L12 20M4 12L20 12M6.5 6.5L17.5 17.5M17.5 6.5L6.5 17.5;\
            s M12 0.5L14.5 5L9.5 5ZM12 23.5L14.5 19L9.5 19ZM0.5 12L5 9.5L5 14.5Z\
            M23.5 12L19 9.5L19 14.5Z",
    }
}

/// One of our own SVG paths of `M`, `L`, `C` and `Z`.
pub fn path(data: &str) -> Path {
    let point =
        |numbers: &[f32], at: usize| Point::new(numbers[2 * at].into(), numbers[2 * at + 1].into());
    let segment = |command: &Command| match command {
        Command::Move(_, numbers) => Segment::Move(point(numbers, 0)),
        Command::Line(_, numbers) => Segment::Line(point(numbers, 0)),
        Command::CubicCurve(_, numbers) => {
            Segment::Cubic(point(numbers, 0), point(numbers, 1), point(numbers, 2))
        }
        _ => Segment::Close,
    };
    let commands = Data::parse(data).expect("our own drawing");
    commands.iter().map(segment).collect()
}

/// A symbol in a square of `side` about `centre`. `has_rim` adds a halo of `ground`, for a busy cell.
pub fn draw(
    symbol: Symbol,
    centre: Point,
    side: f64,
    ink: Color,
    ground: Color,
    has_rim: bool,
) -> Vec<Item> {
    let unit = side / 25.0;
    let pen = Stroke::printable(1.3 * unit, ink);
    let rim = Stroke::new(pen.width + 2.4 * unit, ground);
    let mut rims = Vec::new();
    let mut parts = Vec::new();
    for part in drawing(symbol).split(';') {
        let path = path(&part[2..]).mapped(|at| centre + (at - Point::new(12.0, 12.0)) * unit);
        if has_rim {
            rims.push(Item::Stroke(path.clone(), rim));
        }
        match &part[..1] {
            "l" => parts.push(Item::Stroke(path, pen)),
            "s" => parts.push(Item::Fill(path, ink)),
            _ => parts.extend(marks::outlined(path, ground, pen)),
        }
    }
    rims.into_iter().chain(parts).collect()
}
