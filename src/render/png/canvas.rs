//! Drawing items on one band of pixels.

use std::collections::HashMap;

use tiny_skia::{
    FillRule, FilterQuality, IntSize, LineCap, LineJoin, Mask, Paint, PathBuilder, Pattern, Pixmap,
    PremultipliedColorU8, SpreadMode, StrokeDash, Transform,
};

use crate::{
    geom::{Color, Path, Point, Rect, Segment, Size},
    page::{Item, Picture, Placed, Stroke},
    text::{Font, Run},
};

type Outlines = HashMap<u16, Option<tiny_skia::Path>>;

pub struct Canvas {
    pixmap: Pixmap,
    /// Pixels in a millimetre.
    scale: f64,
    /// The band's first row.
    top: f64,
    clip: Option<(Rect, Mask)>,
    glyphs: Vec<(Font, Outlines)>,
    /// By the picture and the width that it covers.
    pictures: HashMap<(*const Picture, u32), Option<Pixmap>>,
}

/// From a drawing's millimetres to the band's pixels.
#[derive(Clone, Copy)]
struct View {
    origin: Point,
    /// Where a millimetre to the right leads.
    right: Point,
}

impl View {
    fn at(self, point: Point) -> Point {
        self.origin + self.right * point.x + self.right.across() * point.y
    }

    /// For something measured in units of `size` from `origin`.
    fn transform(self, origin: Point, size: Size) -> Transform {
        let [x, y, at] = [
            self.right * size.w,
            self.right.across() * size.h,
            self.at(origin),
        ];
        Transform::from_row(
            x.x as f32,
            x.y as f32,
            y.x as f32,
            y.y as f32,
            at.x as f32,
            at.y as f32,
        )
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
            glyphs: Vec::new(),
            pictures: HashMap::new(),
        })
    }

    pub fn start(&mut self, top: f64, blank: u8) {
        (self.top, self.clip) = (top, None);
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
        let clip = clip.map(|clip| Rect::around(clip.corners().map(|corner| view.at(corner))));
        if self.clip.as_ref().map(|(rect, _)| *rect) != clip {
            self.clip = clip.and_then(|rect| {
                let mut mask = Mask::new(self.pixmap.width(), self.pixmap.height())?;
                mask.fill_path(
                    &convert(&Path::polygon(rect.corners()), |it| it)?,
                    FillRule::Winding,
                    true,
                    Transform::identity(),
                );
                Some((rect, mask))
            });
        }
        self.item(item, view);
    }

    fn item(&mut self, item: &Item, view: View) {
        match item {
            Item::Fill(path, color) => self.fill(path, &paint(*color), view),
            Item::Stroke(path, stroke) => self.stroke(path, stroke, view),
            Item::Text(run) => self.text(run, view),
            Item::Picture(picture, rect, clip) => {
                self.picture(picture, *rect, clip.as_deref(), view)
            }
            Item::Stamps(stamp, places) => {
                let band = Rect::new(
                    Point::ZERO,
                    Size::new(self.pixmap.width().into(), self.pixmap.height().into()),
                );
                for view in places.iter().map(|&at| View {
                    origin: view.at(at),
                    ..view
                }) {
                    if Rect::around(stamp.ink.corners().map(|corner| view.at(corner)))
                        .meets(band.grown(2.0))
                    {
                        stamp.items.iter().for_each(|item| self.item(item, view));
                    }
                }
            }
        }
    }

    fn fill(&mut self, path: &Path, paint: &Paint<'_>, view: View) {
        if let Some(path) = convert(path, |point| view.at(point)) {
            self.pixmap.fill_path(
                &path,
                paint,
                FillRule::Winding,
                Transform::identity(),
                self.clip.as_ref().map(|it| &it.1),
            );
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
        self.pixmap.stroke_path(
            &path,
            &paint(stroke.color),
            &pen,
            Transform::identity(),
            self.clip.as_ref().map(|it| &it.1),
        );
    }

    fn text(&mut self, run: &Run, view: View) {
        for glyph in run.glyphs() {
            let font = self
                .glyphs
                .iter()
                .position(|(font, _)| *font == glyph.font)
                .unwrap_or_else(|| {
                    self.glyphs.push((glyph.font.clone(), Outlines::new()));
                    self.glyphs.len() - 1
                });
            let outline = self.glyphs[font]
                .1
                .entry(glyph.id)
                .or_insert_with(|| convert(&glyph.font.outline(glyph.id), |it| it));
            if let Some(outline) = outline {
                let place =
                    view.transform(run.place_of(glyph), Size::new(run.scale(), run.scale()));
                self.pixmap.fill_path(
                    outline,
                    &paint(run.color),
                    FillRule::Winding,
                    place,
                    self.clip.as_ref().map(|it| &it.1),
                );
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
            let mut shown = Path::default();
            for figure in clip.map_or_else(|| vec![Path::polygon(rect.corners())], Path::figures) {
                let corners = rect.crop(figure.points());
                shown.append(&if corners.is_empty() {
                    Path::default()
                } else {
                    Path::polygon(corners)
                });
            }
            self.fill(
                &shown,
                &Paint {
                    shader,
                    ..Paint::default()
                },
                view,
            );
        }
        self.pictures = pictures;
    }
}

/// The picture with no more pixels than it covers, since bilinear sampling alone would skip most of them.
fn reduced(picture: &Picture, covers: Size) -> Option<Pixmap> {
    let mut pixels = picture.pixels.clone();
    for pixel in pixels.pixels_mut() {
        let alpha = u16::from(pixel[3]);
        pixel.0[..3]
            .iter_mut()
            .for_each(|level| *level = (u16::from(*level) * alpha / 255) as u8);
    }
    if covers.w < picture.size().w {
        let side = |covered: f64, own: u32| (covered.ceil() as u32).clamp(1, own);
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

fn convert(path: &Path, place: impl Fn(Point) -> Point) -> Option<tiny_skia::Path> {
    let mut builder = PathBuilder::new();
    let at = |point: Point| (place(point).x as f32, place(point).y as f32);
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
