//! Drawing items on one band of pixels.

use std::collections::HashMap;

use tiny_skia::{
    FillRule, FilterQuality, IntSize, LineCap, LineJoin, Mask, Paint, PathBuilder, Pattern, Pixmap,
    PremultipliedColorU8, SpreadMode, StrokeDash, Transform,
};

use super::FRINGE;
use crate::{
    geom::{Color, Path, Point, Rect, Segment, Size},
    page::{Item, Picture, Placed, Stamp, Stroke},
    text::{FontId, Run},
};

pub struct Canvas {
    pixmap: Pixmap,
    /// Pixels in a millimetre.
    scale: f64,
    /// The band's first row.
    top: f64,
    clip: Option<(Rect, Mask)>,
    glyphs: HashMap<(FontId, u16), Option<tiny_skia::Path>>,
    /// Reduced pictures, by their address and the width in pixels that they cover.
    pictures: HashMap<(*const Picture, u32), Option<Pixmap>>,
}

/// The transform from a drawing's millimetres to the band's pixels.
#[derive(Clone, Copy)]
struct View {
    origin: Point,
    /// The drawing's unit x vector, in pixels.
    right: Point,
}

impl View {
    fn at(self, point: Point) -> Point {
        self.origin + self.right * point.x + self.right.across() * point.y
    }

    /// The upright rectangle of pixels that holds `rect`.
    fn rect(self, rect: Rect) -> Rect {
        Rect::around(rect.corners().map(|corner| self.at(corner)))
    }

    /// The transform for something whose units are `size` millimetres, and whose origin is at `origin`.
    fn transform(self, origin: Point, size: Size) -> Transform {
        let (sx, ky) = single(self.right * size.w);
        let (kx, sy) = single(self.right.across() * size.h);
        let (tx, ty) = single(self.at(origin));
        Transform::from_row(sx, ky, kx, sy, tx, ty)
    }
}

impl Canvas {
    pub fn new(width: u32, rows: u32, scale: f64) -> Option<Self> {
        let pixmap = Pixmap::new(width, rows)?;
        Some(Self {
            pixmap,
            scale,
            top: 0.0,
            clip: None,
            glyphs: HashMap::new(),
            pictures: HashMap::new(),
        })
    }

    pub fn start(&mut self, top: f64, blank: u8) {
        self.top = top;
        self.clip = None;
        self.pixmap.data_mut().fill(blank);
    }

    pub fn pixels(&self) -> &[PremultipliedColorU8] {
        self.pixmap.pixels()
    }

    pub fn draw(&mut self, part: &Placed, clip: Option<Rect>, item: &Item) {
        let right = (part.point(Point::new(1.0, 0.0)) - part.at).unit() * self.scale;
        let view = View {
            origin: part.at * self.scale - Point::new(0.0, self.top),
            right,
        };
        let clip = clip.map(|clip| view.rect(clip));
        if self.clip.as_ref().map(|(rect, _)| *rect) != clip {
            self.clip = clip.and_then(|rect| Some((rect, self.mask(rect)?)));
        }
        self.item(item, view);
    }

    /// A mask that lets only the pixels in `rect` be painted.
    fn mask(&self, rect: Rect) -> Option<Mask> {
        let mut mask = Mask::new(self.pixmap.width(), self.pixmap.height())?;
        let path = convert(&Path::polygon(rect.corners()), |point| point)?;
        mask.fill_path(&path, FillRule::Winding, true, Transform::identity());
        Some(mask)
    }

    fn item(&mut self, item: &Item, view: View) {
        match item {
            Item::Fill(path, color) => self.fill(path, &paint(*color), view),
            Item::Stroke(path, stroke) => self.stroke(path, stroke, view),
            Item::Text(run) => self.text(run, view),
            Item::Picture(picture, rect, clip) => {
                self.picture(picture, *rect, clip.as_deref(), view)
            }
            Item::Stamps(stamp, places) => self.stamps(stamp, places, view),
        }
    }

    /// Draws `stamp` at those of `places` where it reaches into the band.
    fn stamps(&mut self, stamp: &Stamp, places: &[Point], view: View) {
        let size = Size::new(self.pixmap.width().into(), self.pixmap.height().into());
        let band = Rect::new(Point::ZERO, size).grown(FRINGE);
        for &place in places {
            let origin = view.at(place);
            let view = View { origin, ..view };
            if view.rect(stamp.ink).meets(band) {
                for item in &stamp.items {
                    self.item(item, view);
                }
            }
        }
    }

    fn fill(&mut self, path: &Path, paint: &Paint<'_>, view: View) {
        if let Some(path) = convert(path, |point| view.at(point)) {
            let mask = self.clip.as_ref().map(|(_, mask)| mask);
            self.pixmap
                .fill_path(&path, paint, FillRule::Winding, Transform::identity(), mask);
        }
    }

    fn stroke(&mut self, path: &Path, stroke: &Stroke, view: View) {
        let Some(path) = convert(path, |point| view.at(point)) else {
            return;
        };
        let pixels = |mm: f64| (mm * self.scale) as f32;
        let pen = tiny_skia::Stroke {
            width: pixels(stroke.width),
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            dash: stroke.dash.and_then(|[on, off]| {
                StrokeDash::new(vec![pixels(on), pixels(off)], pixels(on / 2.0))
            }),
            ..tiny_skia::Stroke::default()
        };
        let paint = paint(stroke.color);
        let mask = self.clip.as_ref().map(|(_, mask)| mask);
        self.pixmap
            .stroke_path(&path, &paint, &pen, Transform::identity(), mask);
    }

    fn text(&mut self, run: &Run, view: View) {
        let paint = paint(run.color);
        let mask = self.clip.as_ref().map(|(_, mask)| mask);
        let unit = Size::new(run.scale(), run.scale());
        for glyph in run.glyphs() {
            let outline = self
                .glyphs
                .entry((glyph.font.id(), glyph.id))
                .or_insert_with(|| convert(&glyph.font.outline(glyph.id), |point| point));
            if let Some(outline) = outline {
                let place = view.transform(run.place_of(glyph), unit);
                self.pixmap
                    .fill_path(outline, &paint, FillRule::Winding, place, mask);
            }
        }
    }

    fn picture(&mut self, picture: &Picture, rect: Rect, clip: Option<&Path>, view: View) {
        let size = Size::new(rect.size().w * self.scale, rect.size().h * self.scale);
        let mut pictures = std::mem::take(&mut self.pictures);
        if let Some(source) = pictures
            .entry((picture, size.w as u32))
            .or_insert_with(|| reduced(picture, size))
        {
            let pixel = Size::new(
                rect.size().w / f64::from(source.width()),
                rect.size().h / f64::from(source.height()),
            );
            let place = view.transform(rect.corner(), pixel);
            let shader = Pattern::new(
                source.as_ref(),
                SpreadMode::Pad,
                FilterQuality::Bilinear,
                1.0,
                place,
            );
            let paint = Paint {
                shader,
                ..Paint::default()
            };
            self.fill(&shown(rect, clip), &paint, view);
        }
        self.pictures = pictures;
    }
}

/// The part of `rect` that lies inside `clip`.
fn shown(rect: Rect, clip: Option<&Path>) -> Path {
    let figures = match clip {
        Some(clip) => clip.figures(),
        None => vec![Path::polygon(rect.corners())],
    };
    let mut shown = Path::default();
    for figure in figures {
        let corners = rect.crop(figure.points());
        if !corners.is_empty() {
            shown.append(&Path::polygon(corners));
        }
    }
    shown
}

/// The picture premultiplied, and reduced to the pixels that it covers: bilinear sampling alone would alias.
fn reduced(picture: &Picture, covers: Size) -> Option<Pixmap> {
    let mut pixels = picture.pixels().into_owned();
    for pixel in pixels.pixels_mut() {
        let alpha = u16::from(pixel[3]);
        for level in &mut pixel.0[..3] {
            *level = (u16::from(*level) * alpha / 255) as u8;
        }
    }
    if covers.w < picture.size().w {
        let side = |covered: f64, max: u32| (covered.ceil() as u32).clamp(1, max);
        pixels = image::imageops::thumbnail(
            &pixels,
            side(covers.w, pixels.width()),
            side(covers.h, pixels.height()),
        );
    }
    let size = IntSize::from_wh(pixels.width(), pixels.height())?;
    Pixmap::from_vec(pixels.into_raw(), size)
}

fn paint(color: Color) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(color.0[0], color.0[1], color.0[2], color.0[3]);
    paint
}

/// A point's coordinates in the single precision that tiny-skia takes.
fn single(point: Point) -> (f32, f32) {
    (point.x as f32, point.y as f32)
}

fn convert(path: &Path, place: impl Fn(Point) -> Point) -> Option<tiny_skia::Path> {
    let mut builder = PathBuilder::new();
    let at = |point: Point| single(place(point));
    for segment in path.segments() {
        match segment {
            Segment::Move(to) => builder.move_to(at(to).0, at(to).1),
            Segment::Line(to) => builder.line_to(at(to).0, at(to).1),
            Segment::Cubic(a, b, to) => {
                builder.cubic_to(at(a).0, at(a).1, at(b).0, at(b).1, at(to).0, at(to).1)
            }
            Segment::Close => builder.close(),
        }
    }
    builder.finish()
}
