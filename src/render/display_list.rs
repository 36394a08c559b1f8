//! One page as shapes and the places where each is painted, for a screen that draws them itself.

use std::{collections::HashMap, sync::Arc};

use serde::Serialize;

use super::{number_of, path_data};
use crate::{
    geom::{Color, Path, Point, Rect},
    page::{Item, Page, Picture, PrintLayer, Stroke},
    text::FontId,
};

/// A stroked path with more points is split into shapes of about this many, so that a screen can skip those
/// that are out of view.
const MAX_POINTS: usize = 100;
/// A picture is reduced to this many pixels along its longer side.
const MAX_PIXELS: u32 = 2400;

/// A page for the browser's preview to paint. Lengths are in millimetres.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DisplayList {
    size: (f64, f64),
    shapes: Vec<Shape>,
    paints: Vec<Paint>,
    frames: Vec<Frame>,
    /// The width and the height of each picture in `pixels`.
    pictures: Vec<(u32, u32)>,
    /// Six numbers for each painted shape, in painting order: the indices of the shape, the paint and the
    /// frame, the `x` and `y` of the shape's origin in that frame, and the scale.
    #[serde(skip)]
    pub marks: Vec<f32>,
    /// RGBA, one picture after another.
    #[serde(skip)]
    pub pixels: Vec<u8>,
}

/// An outline as SVG path data, and its bounds: left, top, right and bottom.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Shape(String, [f32; 4]);

#[derive(Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Paint {
    color: String,
    /// Of a line with round ends. 0 fills the shape.
    width: f64,
    /// A line starts in the middle of a dash.
    dash: Vec<f64>,
    /// The picture that shows inside the shape, and the edges of the rectangle that it covers.
    picture: Option<(usize, [f32; 4])>,
}

#[derive(PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Frame {
    origin: (f64, f64),
    /// A quarter anticlockwise.
    is_rotated: bool,
    /// The edges of the part of the page outside which nothing is painted.
    clip: Option<[f32; 4]>,
}

fn edges(rect: Rect) -> [f32; 4] {
    [rect.left, rect.top, rect.right, rect.bottom].map(|edge| edge as f32)
}

/// The indices of a shape and of its paint.
type Painted = (usize, usize);

#[derive(Default)]
struct Writer {
    list: DisplayList,
    frame: usize,
    glyphs: HashMap<(FontId, u16), usize>,
    pictures: Vec<*const Picture>,
}

impl DisplayList {
    pub fn of(page: &Page) -> Self {
        let mut writer = Writer::default();
        writer.list.size = (page.size.w, page.size.h);
        for print_layer in PrintLayer::ALL {
            for (part, group) in page.print_layer(print_layer) {
                let frame = Frame {
                    origin: (part.at.x, part.at.y),
                    is_rotated: part.is_rotated,
                    clip: group.clip.map(|clip| edges(part.rect(clip))),
                };
                writer.frame = number_of(&mut writer.list.frames, frame);
                for item in &group.items {
                    writer.item(item);
                }
            }
        }
        writer.list
    }
}

impl Writer {
    fn item(&mut self, item: &Item) {
        match item {
            Item::Text(run) => {
                let paint = self.fill(run.color);
                for glyph in run.glyphs() {
                    let key = (glyph.font.id(), glyph.id);
                    let known = self.glyphs.get(&key).copied();
                    let shape = known.unwrap_or_else(|| self.shape(&glyph.font.outline(glyph.id)));
                    self.glyphs.insert(key, shape);
                    self.mark((shape, paint), run.place_of(glyph), run.scale());
                }
            }
            Item::Stamps(stamp, places) => {
                let painted = Vec::from_iter(stamp.items.iter().flat_map(|it| self.painted(it)));
                for &place in places {
                    for &one in &painted {
                        self.mark(one, place, 1.0);
                    }
                }
            }
            _ => {
                for one in self.painted(item) {
                    self.mark(one, Point::ZERO, 1.0);
                }
            }
        }
    }

    /// The shapes and paints of a fill, a stroke or a picture: the items that a stamp may hold.
    fn painted(&mut self, item: &Item) -> Vec<Painted> {
        match item {
            Item::Fill(path, color) => vec![(self.shape(path), self.fill(*color))],
            Item::Stroke(path, stroke) => self.lines(path, stroke),
            Item::Picture(picture, rect, clip) => {
                let whole = Path::polygon(rect.corners());
                let paint = Paint {
                    picture: Some((self.picture(picture), edges(*rect))),
                    ..Paint::default()
                };
                let shape = self.shape(clip.as_deref().unwrap_or(&whole));
                vec![(shape, number_of(&mut self.list.paints, paint))]
            }
            Item::Text(_) | Item::Stamps(..) => Vec::new(),
        }
    }

    fn lines(&mut self, path: &Path, stroke: &Stroke) -> Vec<Painted> {
        let paint = Paint {
            color: stroke.color.to_string(),
            width: stroke.width,
            dash: stroke.dash.into_iter().flatten().collect(),
            picture: None,
        };
        let paint = number_of(&mut self.list.paints, paint);
        // A translucent stroke stays whole, or it would be darker where its pieces overlap.
        if !stroke.color.is_opaque() || path.points().len() <= MAX_POINTS {
            return vec![(self.shape(path), paint)];
        }
        let mut pieces = vec![Path::default()];
        for figure in path.figures() {
            match pieces.last_mut() {
                Some(last) if last.points().len() < MAX_POINTS => last.append(&figure),
                _ => pieces.push(figure),
            }
        }
        Vec::from_iter(pieces.iter().map(|piece| (self.shape(piece), paint)))
    }

    fn fill(&mut self, color: Color) -> usize {
        let paint = Paint {
            color: color.to_string(),
            ..Paint::default()
        };
        number_of(&mut self.list.paints, paint)
    }

    fn shape(&mut self, path: &Path) -> usize {
        let bounds = if path.is_empty() {
            [0.0; 4]
        } else {
            edges(path.bounds())
        };
        let data = path_data([path], Point::ZERO, 3);
        self.list.shapes.push(Shape(data, bounds));
        self.list.shapes.len() - 1
    }

    fn picture(&mut self, picture: &Arc<Picture>) -> usize {
        let index = number_of(&mut self.pictures, Arc::as_ptr(picture));
        if index == self.list.pictures.len() {
            let (width, height) = picture.dimensions;
            let step = width.max(height).div_ceil(MAX_PIXELS);
            let size = (width.div_ceil(step), height.div_ceil(step));
            let reduced = image::imageops::thumbnail(&*picture.pixels(), size.0, size.1);
            self.list.pictures.push(size);
            self.list.pixels.extend(reduced.into_raw());
        }
        index
    }

    fn mark(&mut self, (shape, paint): Painted, at: Point, scale: f64) {
        let numbers = [shape, paint, self.frame].map(|number| number as f32);
        self.list.marks.extend(numbers);
        self.list
            .marks
            .extend([at.x, at.y, scale].map(|it| it as f32));
    }
}
