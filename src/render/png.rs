//! One page as a PNG that carries its resolution. It is drawn and written in bands, so memory follows the page's
//! width and not its area.

use std::{collections::HashMap, io::Write};

use tiny_skia::{
    FillRule, FilterQuality, IntSize, LineCap, LineJoin, Mask, Paint, PathBuilder, Pixmap, StrokeDash, Transform,
};

use super::Failure;
use crate::{
    geom::{Color, Path, Point, Rect, Segment, Size},
    page::{Item, Page, Picture, Stroke},
    text::{Font, Run},
};

/// Pixels drawn at a time.
const BAND_PIXELS: u32 = 1 << 20;

/// The width and the height in pixels.
pub fn pixels(page: Size, dpi: f64) -> (u32, u32) {
    let count = |mm: f64| ((mm * dpi / 25.4).round() as u32).max(1);
    (count(page.w), count(page.h))
}

pub fn render(page: &Page, dpi: f64) -> Result<Vec<u8>, Failure> {
    let mut bytes = Vec::new();
    write(page, dpi, &mut bytes).map_err(|error| error.to_string())?;
    Ok(bytes)
}

fn write(page: &Page, dpi: f64, bytes: &mut Vec<u8>) -> Result<(), Box<dyn std::error::Error>> {
    let ((width, height), scale) = (pixels(page.size, dpi), dpi / 25.4);
    let is_grey = page.items().all(Item::is_grey);
    let mut encoder = png::Encoder::new(bytes, width, height);
    encoder.set_color(if is_grey { png::ColorType::Grayscale } else { png::ColorType::Rgb });
    encoder.set_deflate_compression(png::DeflateCompression::Level(4));
    encoder.set_filter(png::Filter::NoFilter);
    let per_metre = (scale * 1000.0).round() as u32;
    encoder.set_pixel_dims(Some(png::PixelDimensions { xppu: per_metre, yppu: per_metre, unit: png::Unit::Meter }));
    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer_with_size(1 << 16)?;

    let rows = (BAND_PIXELS / width).clamp(1, height);
    let mut bands = vec![Vec::new(); height.div_ceil(rows) as usize];
    for group in page.groups() {
        for item in &group.items {
            let band = |y: f64| (y.max(0.0) / f64::from(rows)) as usize;
            let (first, last) = (band(item.ink().top * scale - 2.0), band(item.ink().bottom * scale + 2.0));
            bands.iter_mut().take(last + 1).skip(first).for_each(|band| band.push((item, group.clip)));
        }
    }
    let pixmap = Pixmap::new(width, rows).ok_or("the page is too wide to draw")?;
    let mut canvas = Canvas { pixmap, scale, top: 0.0, clip: None, glyphs: Vec::new(), pictures: HashMap::new() };
    let mut line = vec![0; width as usize * if is_grey { 1 } else { 3 }];
    for (top, items) in (0..height).step_by(rows as usize).zip(bands) {
        canvas.start(f64::from(top));
        items.into_iter().for_each(|(item, clip)| canvas.draw(item, clip));
        for row in canvas.pixmap.data().chunks_exact(4 * width as usize).take((height - top) as usize) {
            if is_grey {
                line.iter_mut().zip(row.chunks_exact(4)).for_each(|(to, from)| *to = from[0]);
            } else {
                line.chunks_exact_mut(3).zip(row.chunks_exact(4)).for_each(|(to, from)| to.copy_from_slice(&from[..3]));
            }
            stream.write_all(&line)?;
        }
    }
    stream.finish()?;
    Ok(writer.finish()?)
}

type Outlines = HashMap<u16, Option<tiny_skia::Path>>;

struct Canvas {
    pixmap: Pixmap,
    /// Pixels in a millimetre.
    scale: f64,
    /// The band's first row.
    top: f64,
    clip: Option<(Rect, Mask)>,
    glyphs: Vec<(Font, Outlines)>,
    pictures: HashMap<*const Picture, Option<Pixmap>>,
}

impl Canvas {
    fn start(&mut self, top: f64) {
        (self.top, self.clip) = (top, None);
        self.pixmap.data_mut().fill(255);
    }

    fn at(&self, point: Point) -> Point {
        point * self.scale - Point::new(0.0, self.top)
    }

    fn draw(&mut self, item: &Item, clip: Option<Rect>) {
        if self.clip.as_ref().map(|(rect, _)| *rect) != clip {
            self.clip = clip.and_then(|rect| {
                let mut mask = Mask::new(self.pixmap.width(), self.pixmap.height())?;
                let path = convert(&Path::polygon(rect.corners()), |point| self.at(point))?;
                mask.fill_path(&path, FillRule::Winding, true, Transform::identity());
                Some((rect, mask))
            });
        }
        match item {
            Item::Fill(path, color) => self.fill(path, &paint(*color)),
            Item::Stroke(path, stroke) => self.stroke(path, stroke),
            Item::Text(run) => self.text(run),
            Item::Picture(picture, rect) => self.picture(picture, *rect),
        }
    }

    fn fill(&mut self, path: &Path, paint: &Paint<'_>) {
        if let Some(path) = convert(path, |point| self.at(point)) {
            self.pixmap.fill_path(
                &path,
                paint,
                FillRule::Winding,
                Transform::identity(),
                self.clip.as_ref().map(|it| &it.1),
            );
        }
    }

    fn stroke(&mut self, path: &Path, stroke: &Stroke) {
        let Some(path) = convert(path, |point| self.at(point)) else { return };
        let pixels = |mm: f64| (mm * self.scale) as f32;
        let pen = tiny_skia::Stroke {
            width: pixels(stroke.width),
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            dash: stroke.dash.and_then(|[on, off]| StrokeDash::new(vec![pixels(on), pixels(off)], pixels(on / 2.0))),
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

    fn text(&mut self, run: &Run) {
        let font = self.glyphs.iter().position(|(font, _)| *font == run.font).unwrap_or_else(|| {
            self.glyphs.push((run.font.clone(), Outlines::new()));
            self.glyphs.len() - 1
        });
        let (origin, unit, paint) = (self.at(run.origin), run.scale() * self.scale, paint(run.color));
        for glyph in &run.glyphs {
            let outline =
                self.glyphs[font].1.entry(glyph.id).or_insert_with(|| convert(&run.font.outline(glyph.id), |it| it));
            let x = origin.x + f64::from(glyph.x) * unit;
            let place = Transform::from_row(unit as f32, 0.0, 0.0, unit as f32, x as f32, origin.y as f32);
            if let Some(outline) = outline {
                self.pixmap.fill_path(outline, &paint, FillRule::Winding, place, self.clip.as_ref().map(|it| &it.1));
            }
        }
    }

    fn picture(&mut self, picture: &Picture, rect: Rect) {
        let size = Size::new(rect.size().w * self.scale, rect.size().h * self.scale);
        let mut pictures = std::mem::take(&mut self.pictures);
        if let Some(source) = pictures.entry(picture).or_insert_with(|| reduced(picture, size)) {
            let (corner, across, down) =
                (self.at(rect.corner()), size.w / f64::from(source.width()), size.h / f64::from(source.height()));
            let place = Transform::from_row(across as f32, 0.0, 0.0, down as f32, corner.x as f32, corner.y as f32);
            let shader = tiny_skia::Pattern::new(
                source.as_ref(),
                tiny_skia::SpreadMode::Pad,
                FilterQuality::Bilinear,
                1.0,
                place,
            );
            self.fill(&Path::polygon(rect.corners()), &Paint { shader, ..Paint::default() });
        }
        self.pictures = pictures;
    }
}

/// The picture with no more pixels than it covers, since bilinear sampling alone would skip most of them.
fn reduced(picture: &Picture, covers: Size) -> Option<Pixmap> {
    let mut pixels = picture.pixels.clone();
    for pixel in pixels.pixels_mut() {
        let alpha = u16::from(pixel[3]);
        pixel.0[..3].iter_mut().for_each(|level| *level = (u16::from(*level) * alpha / 255) as u8);
    }
    if covers.w < picture.size().w {
        let side = |covered: f64, own: u32| (covered.ceil() as u32).clamp(1, own);
        pixels = image::imageops::thumbnail(&pixels, side(covers.w, pixels.width()), side(covers.h, pixels.height()));
    }
    let size = IntSize::from_wh(pixels.width(), pixels.height())?;
    Pixmap::from_vec(pixels.into_raw(), size)
}

fn paint(color: Color) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(color.0[0], color.0[1], color.0[2], 255);
    paint
}

fn convert(path: &Path, place: impl Fn(Point) -> Point) -> Option<tiny_skia::Path> {
    let mut builder = PathBuilder::new();
    let at = |point: Point| (place(point).x as f32, place(point).y as f32);
    for segment in path.segments() {
        match segment {
            Segment::Move(to) => builder.move_to(at(to).0, at(to).1),
            Segment::Line(to) => builder.line_to(at(to).0, at(to).1),
            Segment::Cubic(a, b, to) => builder.cubic_to(at(a).0, at(a).1, at(b).0, at(b).1, at(to).0, at(to).1),
            Segment::Close => builder.close(),
        }
    }
    builder.finish()
}
