//! Bleed and crop marks: a border round the page, for a print shop to cut away.

use crate::{
    geom::{Color, Path, Point, Rect},
    page::{Drawing, Item, Page, Placed, PrintLayer, Stroke, Trim},
};

const CROP_MARK: f64 = 5.0;
/// The gap before and after a crop mark.
const BLANK: f64 = 1.0;

pub fn add(page: &mut Page, bleed: f64, has_crop_marks: bool) {
    let mut border = bleed;
    if has_crop_marks {
        border += CROP_MARK + 2.0 * BLANK;
    }
    let rect = Rect::new(Point::new(border, border), page.size);
    super::shift(page, rect.corner());
    page.size = rect.grown(border).size();
    page.trim = Some(Trim { rect, bleed });
    if !has_crop_marks {
        return;
    }
    let mut marks = Path::default();
    for corner in rect.corners() {
        let out = corner - rect.centre();
        for way in [
            Point::new(out.x.signum(), 0.0),
            Point::new(0.0, out.y.signum()),
        ] {
            let start = bleed + BLANK;
            marks.join(corner + way * start, corner + way * (start + CROP_MARK));
        }
    }

    let stroke = Stroke::new(Stroke::THINNEST, Color::BLACK);
    let drawing = Drawing::on(PrintLayer::Cut, "crop-marks", [Item::Stroke(marks, stroke)]);
    page.drawings.push(Placed::new(drawing, Point::ZERO));
}
