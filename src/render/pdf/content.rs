//! One layer of a page as a content stream.
//!
//! Operators are written here and not through `pdf_writer::Content`, whose `f32` numbers are twice as long and
//! too coarse for five metres of paper.

use super::{
    fonts::Fonts,
    pack::{Packed, Packer},
    pictures::Pictures,
};
use crate::{
    geom::{Color, PT, Path, Point, Rect, Segment},
    page::{Drawing, Item, Stroke},
    render::number,
    text::Run,
};

/// A path with more points is written from its own first point, so that paths of one shape have the same bytes.
const LONG_PATH: usize = 16;
/// Bytes gathered before they are compressed.
const BATCH: usize = 1 << 16;

pub fn stream(layer: &Drawing, height: f64, fonts: &mut Fonts, pictures: &mut Pictures, packer: &mut Packer) -> Packed {
    let mut writer = Writer { out: Vec::with_capacity(BATCH), height, state: State::default() };
    for group in &layer.groups {
        writer.begin(group.clip);
        for item in &group.items {
            match item {
                Item::Fill(path, color) => writer.fill(path, *color),
                Item::Stroke(path, stroke) => writer.stroke(path, *stroke),
                Item::Text(run) => writer.text(run, fonts),
                Item::Picture(picture, rect) => writer.picture(&pictures.name(picture), *rect),
            }
            if writer.out.len() > BATCH {
                packer.feed(&writer.out);
                writer.out.clear();
            }
        }
        writer.end_text();
        writer.op(&[], "Q");
    }
    packer.finish(writer.out)
}

/// What the reader already knows inside the current group.
#[derive(Default)]
struct State {
    fill: Option<Color>,
    stroke: Option<Stroke>,
    font: Option<(usize, f64)>,
    /// The start of the last line, rounded as it was written, while a text object is open.
    line: Option<Point>,
}

struct Writer {
    out: Vec<u8>,
    height: f64,
    state: State,
}

impl Writer {
    fn op(&mut self, operands: &[f64], operator: &str) {
        for operand in operands {
            number::push(&mut self.out, *operand, 3);
            self.out.push(b' ');
        }
        self.out.extend_from_slice(operator.as_bytes());
        self.out.push(b'\n');
    }

    /// Points from the bottom left.
    fn at(&self, point: Point) -> Point {
        Point::new(point.x / PT, (self.height - point.y) / PT)
    }

    fn begin(&mut self, clip: Option<Rect>) {
        self.state = State::default();
        self.op(&[], "q 1 J 1 j");
        if let Some(clip) = clip {
            let corner = self.at(Point::new(clip.left, clip.bottom));
            self.op(&[corner.x, corner.y, clip.size().w / PT, clip.size().h / PT], "re W n");
        }
    }

    fn color(&mut self, color: Color, [grey, rgb]: [&str; 2]) {
        let levels = color.0.map(|level| f64::from(level) / 255.0);
        if color.is_grey() { self.op(&levels[..1], grey) } else { self.op(&levels, rgb) }
    }

    fn fill_color(&mut self, color: Color) {
        if self.state.fill.replace(color) != Some(color) {
            self.color(color, ["g", "rg"]);
        }
    }

    fn fill(&mut self, path: &Path, color: Color) {
        self.end_text();
        self.fill_color(color);
        self.path(path, "f");
    }

    fn stroke(&mut self, path: &Path, stroke: Stroke) {
        self.end_text();
        if self.state.stroke.replace(stroke) != Some(stroke) {
            self.color(stroke.color, ["G", "RG"]);
            self.op(&[stroke.width / PT], "w [");
            let dash = stroke.dash.map(|lengths| lengths.map(|length| (length / PT).max(0.001)));
            self.op(dash.as_ref().map_or(&[], |lengths| lengths), "]");
            self.op(&[dash.map_or(0.0, |[on, _]| on / 2.0)], "d");
        }
        self.path(path, "S");
    }

    fn path(&mut self, path: &Path, paint: &str) {
        let is_long = path.points().len() > LONG_PATH;
        let origin = if is_long { self.at(path.points()[0]) } else { Point::ZERO };
        if is_long {
            self.out.extend_from_slice(b"q 1 0 0 1 ");
            self.op(&[origin.x, origin.y], "cm");
        }
        for segment in path.segments() {
            let at = |point: Point| self.at(point) - origin;
            match segment {
                Segment::Move(to) => self.op(&[at(to).x, at(to).y], "m"),
                Segment::Line(to) => self.op(&[at(to).x, at(to).y], "l"),
                Segment::Cubic(a, b, to) => self.op(&[at(a).x, at(a).y, at(b).x, at(b).y, at(to).x, at(to).y], "c"),
                Segment::Close => self.op(&[], "h"),
            }
        }
        self.op(&[], paint);
        if is_long {
            self.op(&[], "Q");
        }
    }

    fn text(&mut self, run: &Run, fonts: &mut Fonts) {
        let (index, font) = fonts.entry(&run.font);
        let last = self.state.line.unwrap_or_else(|| {
            self.op(&[], "BT");
            Point::ZERO
        });
        self.fill_color(run.color);
        if self.state.font.replace((index, run.size)) != Some((index, run.size)) {
            self.out.extend_from_slice(format!("/{} ", Fonts::name(index)).as_bytes());
            self.op(&[run.size / PT], "Tf");
        }
        // Steps between rounded places, so that no error builds up over a thousand labels.
        let start = self.at(run.origin);
        let start = Point::new((start.x * 100.0).round(), (start.y * 100.0).round()) * 0.01;
        self.state.line = Some(start);
        self.op(&[start.x - last.x, start.y - last.y], "Td");
        self.out.extend_from_slice(b"[<");
        let mut pen = 0;
        for glyph in &run.glyphs {
            if glyph.x != pen {
                self.out.push(b'>');
                number::push(&mut self.out, f64::from(pen - glyph.x) * 1000.0 / run.font.em(), 2);
                self.out.push(b'<');
            }
            let code = font.code(glyph);
            self.out.extend([12, 8, 4, 0].map(|shift| b"0123456789abcdef"[usize::from(code >> shift & 15)]));
            pen = glyph.x + run.font.advance(glyph.id);
        }
        self.op(&[], ">]TJ");
    }

    fn end_text(&mut self) {
        if self.state.line.take().is_some() {
            self.op(&[], "ET");
        }
    }

    fn picture(&mut self, name: &str, rect: Rect) {
        self.end_text();
        let corner = self.at(Point::new(rect.left, rect.bottom));
        self.op(&[], "q");
        self.op(&[rect.size().w / PT, 0.0, 0.0, rect.size().h / PT, corner.x, corner.y], &format!("cm /{name} Do Q"));
    }
}
