//! Turning items into PDF operators, for either [`OperatorSink`].

use super::resources::Resources;
use crate::{
    geom::{Color, PT, Path, Point, Rect},
    page::{Item, Stroke},
    text::Run,
};

/// A path with more points is written relative to its first, so that equal shapes repeat and compress well.
const LONG_PATH: usize = 16;

#[derive(Clone, Copy, PartialEq)]
pub enum Paint {
    Fill,
    Stroke,
    Clip,
}

/// An entry of a `TJ` array: a step back in thousandths of an em, then a glyph's code.
pub type Kerned = (f64, u16);

/// Writes operators. Lengths are in points, with y pointing up.
pub trait OperatorSink {
    fn save(&mut self);
    fn restore(&mut self);
    fn matrix(&mut self, matrix: [f64; 6]);
    fn round_lines(&mut self);
    fn color(&mut self, color: Color, paint: Paint);
    /// `dash` is empty for a solid line.
    fn line(&mut self, width: f64, dash: &[f64]);
    fn state(&mut self, name: &str);
    fn path(&mut self, path: &Path, place: impl Fn(Point) -> Point, paint: Paint);
    fn text_object(&mut self, is_open: bool);
    fn font(&mut self, name: &str, size: f64);
    fn glyphs(&mut self, step: Point, glyphs: &[Kerned]);
    /// Draws a form or a picture.
    fn object(&mut self, name: &str);

    fn shift(&mut self, by: Point, is_rotated: bool) {
        self.matrix(if is_rotated {
            [0.0, 1.0, -1.0, 0.0, by.x, by.y]
        } else {
            [1.0, 0.0, 0.0, 1.0, by.x, by.y]
        });
    }
}

pub fn in_points(point: Point) -> Point {
    Point::new(point.x / PT, -point.y / PT)
}

/// Paints items, and tracks the graphics state so as not to set a colour, a stroke or a font twice.
pub struct Painter<'a, P> {
    sink: &'a mut P,
    resources: &'a mut Resources,
    fill: Option<Color>,
    stroke: Option<Stroke>,
    alpha: u8,
    font: Option<(usize, f64)>,
    /// The start of the last line, rounded as it was written, while a text object is open.
    line: Option<Point>,
}

impl<'a, P: OperatorSink> Painter<'a, P> {
    pub fn paint(
        sink: &'a mut P,
        resources: &'a mut Resources,
        clip: Option<Rect>,
        items: &[Item],
    ) {
        sink.save();
        sink.round_lines();
        if let Some(clip) = clip {
            sink.path(&Path::polygon(clip.corners()), in_points, Paint::Clip);
        }
        let mut painter = Self {
            sink,
            resources,
            fill: None,
            stroke: None,
            alpha: 255,
            font: None,
            line: None,
        };
        items.iter().for_each(|item| painter.item(item));
        painter.end_text();
        painter.sink.restore();
    }

    fn item(&mut self, item: &Item) {
        if !matches!(item, Item::Text(_)) {
            self.end_text();
        }
        match item {
            Item::Fill(path, color) => {
                self.fill_color(*color);
                self.path(path, Paint::Fill);
            }
            Item::Stroke(path, stroke) => self.stroke(path, *stroke),
            Item::Text(run) => self.text(run),
            Item::Picture(picture, rect, clip) => {
                self.alpha(255);
                let name = self.resources.picture(picture);
                let corner = in_points(Point::new(rect.left, rect.bottom));
                self.sink.save();
                clip.iter()
                    .for_each(|clip| self.sink.path(clip, in_points, Paint::Clip));
                self.sink.matrix([
                    rect.size().w / PT,
                    0.0,
                    0.0,
                    rect.size().h / PT,
                    corner.x,
                    corner.y,
                ]);
                self.sink.object(&name);
                self.sink.restore();
            }
            Item::Stamps(stamp, places) => {
                self.alpha(255);
                let name = self.resources.stamp(stamp);
                for &at in places {
                    self.sink.save();
                    self.sink.shift(in_points(at), false);
                    self.sink.object(&name);
                    self.sink.restore();
                }
            }
        }
    }

    fn alpha(&mut self, alpha: u8) {
        if std::mem::replace(&mut self.alpha, alpha) != alpha {
            self.sink.state(&self.resources.opacity(alpha));
        }
    }

    fn fill_color(&mut self, color: Color) {
        self.alpha(color.0[3]);
        if self.fill.replace(color) != Some(color) {
            self.sink.color(color, Paint::Fill);
        }
    }

    fn stroke(&mut self, path: &Path, stroke: Stroke) {
        self.alpha(stroke.color.0[3]);
        if self.stroke.replace(stroke) != Some(stroke) {
            self.sink.color(stroke.color, Paint::Stroke);
            let dash = stroke
                .dash
                .map(|lengths| lengths.map(|length| (length / PT).max(0.001)));
            self.sink.line(
                stroke.width / PT,
                dash.as_ref().map_or(&[], |lengths| lengths),
            );
        }
        self.path(path, Paint::Stroke);
    }

    fn path(&mut self, path: &Path, paint: Paint) {
        if path.points().len() <= LONG_PATH {
            return self.sink.path(path, in_points, paint);
        }
        let origin = in_points(path.points()[0]);
        self.sink.save();
        self.sink.shift(origin, false);
        self.sink
            .path(path, |point| in_points(point) - origin, paint);
        self.sink.restore();
    }

    fn text(&mut self, run: &Run) {
        if self.line.is_none() {
            self.sink.text_object(true);
        }
        self.fill_color(run.color);
        let all = Vec::from_iter(run.glyphs());
        for glyphs in all.chunk_by(|a, b| a.font == b.font && a.y == b.y) {
            let (index, subset) = self.resources.fonts.entry(glyphs[0].font);
            if self.font.replace((index, run.size)) != Some((index, run.size)) {
                self.sink.font(&subset.name, run.size / PT);
            }
            // Each step is between rounded positions, so that no error builds up over a thousand labels.
            let start = in_points(run.place_of(glyphs[0]));
            let start = Point::new((start.x * 100.0).round(), (start.y * 100.0).round()) * 0.01;
            let step = start - self.line.replace(start).unwrap_or_default();
            let mut x = f64::from(glyphs[0].x);
            let mut kerned: Vec<Kerned> = Vec::with_capacity(glyphs.len());
            for glyph in glyphs {
                let used = subset.include(glyph.id, glyph.text);
                kerned.push((x - f64::from(glyph.x), used.code));
                x = f64::from(glyph.x) + used.width;
            }
            self.sink.glyphs(step, &kerned);
        }
    }

    fn end_text(&mut self) {
        if self.line.take().is_some() {
            self.sink.text_object(false);
        }
    }
}
