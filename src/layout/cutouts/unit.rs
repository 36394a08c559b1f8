//! The symbol of a military unit: its frame, its arm and its echelon.

use crate::{
    content::{Arm, Echelon},
    geom::{Color, Path, Point, Rect, Size},
    layout::figure::symbols::path,
    page::{Item, Stroke},
};

/// The frame that the arms are drawn in.
const FRAME: Size = Size::new(36.0, 24.0);
/// The height that the echelon takes over the frame, in the frame's units.
const ECHELON_ROOM: f64 = 9.0;
const CROSS: &str = "M0 0L36 24M0 24L36 0";
const SLASH: &str = "M0 24L36 0";
const TRACKS: &str = "M13 6L23 6C31 6 31 18 23 18L13 18C5 18 5 6 13 6Z";
const SHELL: &str = "M18 8.4C22.8 8.4 22.8 15.6 18 15.6C13.2 15.6 13.2 8.4 18 8.4Z";

/// The lines of an arm, and its solid shape.
fn shapes(arm: Arm) -> (&'static [&'static str], &'static str) {
    match arm {
        Arm::Infantry => (&[CROSS], ""),
        Arm::Armour => (&[TRACKS], ""),
        Arm::Cavalry => (&[SLASH], ""),
        Arm::Artillery => (&[], SHELL),
        Arm::Mechanised => (&[CROSS, TRACKS], ""),
        Arm::Motorised => (&[CROSS, "M18 0L18 24"], ""),
        Arm::Airborne => (
            &[
                CROSS,
                "M11.5 21C13 17.5 16.5 17.5 18 21C19.5 17.5 23 17.5 24.5 21",
            ],
            "",
        ),
        Arm::Mountain => (&[CROSS], "M12.5 24L18 16.5L23.5 24Z"),
        Arm::Marines => (
            &[
                CROSS,
                "M10 20.5C13 16.5 15 23.5 18 20C21 16.5 23 23.5 26 19.5",
            ],
            "",
        ),
        Arm::Engineers => (&["M9 16L9 8L27 8L27 16M18 8L18 16"], ""),
        Arm::AntiTank => (&["M0 24L18 0L36 24"], ""),
        Arm::AntiAircraft => (&["M0 24C5 9 31 9 36 24"], ""),
        Arm::SelfPropelled => (&[TRACKS], SHELL),
        Arm::ArmouredCavalry => (&[TRACKS, SLASH], ""),
        Arm::Aviation => (&[], "M7 6.5L18 12L7 17.5ZM29 6.5L29 17.5L18 12Z"),
        Arm::Headquarters => (&["M0 7L36 7"], ""),
        Arm::Supply => (&["M0 17L36 17"], ""),
        Arm::Signals => (&["M0 0L18 17L18 7L36 24"], ""),
        Arm::Medical => (&["M18 0L18 24M0 12L36 12"], ""),
    }
}

/// The marks of `echelon` as lines, over the middle of the frame. A dot is a very short line.
fn marks(echelon: Echelon) -> Path {
    let (count, pitch, mark) = match echelon {
        Echelon::Dots(count) => (count, 7.0, "M-0.7 -5L0.7 -5M0 -5.7L0 -4.3"),
        Echelon::Bars(count) => (count, 5.0, "M0 -8.5L0 -2.5"),
        Echelon::Crosses(count) => (count, 6.2, "M-2 -8.5L2 -2.8M2 -8.5L-2 -2.8"),
    };
    let mut marks = Path::default();
    for index in 0..count {
        let x = FRAME.w / 2.0 + pitch * (index as f64 - (count - 1) as f64 / 2.0);
        marks.append(&path(mark).mapped(|at| at + Point::new(x, 0.0)));
    }
    marks
}

/// The symbol, as large as fits in `room` and no wider than `widest`.
pub fn draw(arm: Arm, echelon: Option<Echelon>, room: Rect, widest: f64, ink: Color) -> Vec<Item> {
    /// The width of a line, in the frame's units.
    const LINE: f64 = 1.3;
    let above = echelon.map_or(0.0, |_| ECHELON_ROOM);
    let whole = Size::new(FRAME.w + LINE, FRAME.h + LINE + above);
    let unit = whole.scaled_into(room.size()).w.min(widest) / whole.w;
    let middle = Point::new(FRAME.w, FRAME.h - above) * 0.5;
    let placed = |path: Path| path.mapped(|at| room.centre() + (at - middle) * unit);
    let (strokes, solid) = shapes(arm);
    let mut lines = Path::polygon(Rect::new(Point::ZERO, FRAME).corners());
    strokes.iter().for_each(|it| lines.append(&path(it)));
    lines.append(&echelon.map(marks).unwrap_or_default());
    vec![
        Item::Stroke(placed(lines), Stroke::printable(LINE * unit, ink)),
        Item::Fill(placed(path(solid)), ink),
    ]
}
