//! A calibration sheet that shows how far a duplex printer puts backs out of register with their fronts.

use crate::{
    geom::{Color, Path, Point},
    layout::{
        Context,
        runs::Drawn,
        theme::{self, Scale},
    },
    page::{Drawing, Item, Sharing, Stroke},
};

/// How far each scale runs to either side of zero, in millimetres.
const REACH: i32 = 6;
/// How far the scales lie from the centre, and the cross's arms reach.
const SCALE_DISTANCE: f64 = 12.0;
const ARM: f64 = 20.0;
/// The arms are thick enough to show through the paper.
const ARM_WIDTH: f64 = 0.35;

/// A front with a cross at `centre`, and a back with a scale across each of two arms. Held to the light, each
/// arm points at the offset that would move the backs on to their fronts.
pub fn sheet(context: &Context<'_>, centre: Point) -> [Drawn; 2] {
    let ink = context.ink(Color::BLACK);
    let right = Point::new(1.0, 0.0);
    let down = Point::new(0.0, 1.0);
    let mut cross = Path::default();
    let mut ticks = Path::default();
    let mut back = Vec::new();
    for (along, out, name) in [(right, down * -1.0, "x"), (down, right * -1.0, "y")] {
        cross.join(centre - along * ARM, centre + along * ARM);
        let at = |number: i32, beyond: f64| {
            centre + along * f64::from(number) + out * (SCALE_DISTANCE + beyond)
        };
        let word = |text: &str, at: Point| {
            let style = Scale::A4.style(theme::KEY_LABELS);
            Item::Text(context.typesetter.line(text, style).centred(at))
        };
        for number in -REACH..=REACH {
            let is_numbered = number % 5 == 0;
            ticks.join(
                at(number, 0.0),
                at(number, if is_numbered { 3.0 } else { 1.8 }),
            );
            if is_numbered {
                back.push(word(&number.to_string(), at(number, 5.5)));
            }
        }
        back.push(word(name, at(REACH + 3, 1.0)));
    }
    back.push(Item::Stroke(ticks, Stroke::new(Stroke::THINNEST, ink)));
    let front = vec![Item::Stroke(cross, Stroke::new(ARM_WIDTH, ink))];
    let side = |name: &'static str, items: Vec<Item>, sharing: Sharing| Drawn {
        drawing: Drawing::of(name, items),
        sharing,
        ..Drawn::default()
    };
    [
        side("offset-cross", front, Sharing::Next),
        side("offset-scales", back, Sharing::Previous),
    ]
}
