//! One page as a PNG that carries its resolution. It is drawn and written in bands, so memory
//! follows the page's width and not its area.

mod canvas;

use std::io::{self, Write};

use tiny_skia::PremultipliedColorU8;

use self::canvas::Canvas;
use crate::{
    geom::{Color, Point, Rect, Size},
    page::{Drawing, Group, Item, Page, Picture, Placed, PrintLayer},
};

/// The most pixels in one band.
const BAND_PIXELS: u32 = 1 << 20;
/// How many pixels past its ink an item may touch, through anti-aliasing.
const FRINGE: f64 = 2.0;

/// An item, with the placed drawing that it belongs to and the clip of its group.
#[derive(Clone, Copy)]
struct PlacedItem<'a> {
    part: &'a Placed,
    clip: Option<Rect>,
    item: &'a Item,
}

/// The width and the height in pixels.
pub fn pixels(page: Size, dpi: f64) -> (u32, u32) {
    let count = |mm: f64| ((mm * dpi / 25.4).round() as u32).max(1);
    (count(page.w), count(page.h))
}

/// Writes the PNG. The paper is white unless `is_transparent`.
pub fn write(page: &Page, dpi: f64, is_transparent: bool, out: &mut dyn Write) -> io::Result<()> {
    let (width, height) = pixels(page.size, dpi);
    let scale = dpi / 25.4;
    let kind = if is_transparent {
        png::ColorType::Rgba
    } else if page.items().all(Item::is_grey) {
        png::ColorType::Grayscale
    } else {
        png::ColorType::Rgb
    };
    let mut encoder = png::Encoder::new(out, width, height);
    encoder.set_color(kind);
    encoder.set_deflate_compression(png::DeflateCompression::Level(6));
    encoder.set_filter(png::Filter::NoFilter);
    let per_metre = (scale * 1000.0).round() as u32;
    encoder.set_pixel_dims(Some(png::PixelDimensions {
        xppu: per_metre,
        yppu: per_metre,
        unit: png::Unit::Meter,
    }));
    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer_with_size(1 << 16)?;

    let rows = (BAND_PIXELS / width).clamp(1, height);
    let bands = bands(page, scale, rows, height);
    let mut canvas = Canvas::new(width, rows, scale).ok_or(io::ErrorKind::OutOfMemory)?;
    let mut line = vec![0; width as usize * kind.samples()];
    for (top, items) in (0..height).step_by(rows as usize).zip(bands) {
        canvas.start(f64::from(top), if is_transparent { 0 } else { 255 });
        for PlacedItem { part, clip, item } in items {
            canvas.draw(part, clip, item);
        }
        let drawn = canvas.pixels().chunks_exact(width as usize);
        for row in drawn.take((height - top) as usize) {
            pack(row, kind, &mut line);
            stream.write_all(&line)?;
        }
    }
    stream.finish()?;
    Ok(writer.finish()?)
}

/// The PNG of `page` whose longer side has `pixels`.
pub fn preview(page: &Page, pixels: u32) -> io::Result<Vec<u8>> {
    let dpi = f64::from(pixels) * 25.4 / page.size.w.max(page.size.h);
    let mut bytes = Vec::new();
    write(page, dpi, false, &mut bytes)?;
    Ok(bytes)
}

/// Rasterises the `area` of `groups`, which are in painting order, over an opaque `ground`.
pub fn picture(groups: &[Group], area: Rect, dpi: f64, ground: Color) -> Option<Picture> {
    let (width, height) = pixels(area.size(), dpi);
    let mut canvas = Canvas::new(width, height, dpi / 25.4)?;
    let part = Placed::new(Drawing::default(), Point::ZERO - area.corner());
    for group in groups {
        for item in &group.items {
            canvas.draw(&part, group.clip, item);
        }
    }
    let mut pixels = image::RgbaImage::new(width, height);
    let mut is_grey = true;
    for (pixel, drawn) in pixels.pixels_mut().zip(canvas.pixels()) {
        let drawn = drawn.demultiply();
        let color = Color([drawn.red(), drawn.green(), drawn.blue(), drawn.alpha()]).over(ground);
        is_grey &= color.is_grey();
        pixel.0 = color.0;
    }
    Some(Picture::of(pixels, is_grey))
}

/// For each band of `rows` rows, the items that reach into it, in painting order.
fn bands(page: &Page, scale: f64, rows: u32, height: u32) -> Vec<Vec<PlacedItem<'_>>> {
    let band_at = |y: f64| (y.max(0.0) / f64::from(rows)) as usize;
    let mut bands = vec![Vec::new(); height.div_ceil(rows) as usize];
    for print_layer in PrintLayer::ALL {
        for (part, group) in page.print_layer(print_layer) {
            let clip = group.clip;
            for item in &group.items {
                let ink = part.rect(item.ink());
                let first = band_at(ink.top * scale - FRINGE);
                let last = band_at(ink.bottom * scale + FRINGE);
                for band in bands.iter_mut().take(last + 1).skip(first) {
                    band.push(PlacedItem { part, clip, item });
                }
            }
        }
    }
    bands
}

/// Writes a `row` of pixels into `line` as a PNG of this `kind` stores them.
fn pack(row: &[PremultipliedColorU8], kind: png::ColorType, line: &mut [u8]) {
    match kind {
        png::ColorType::Grayscale => {
            for (byte, pixel) in line.iter_mut().zip(row) {
                *byte = pixel.red();
            }
        }
        png::ColorType::Rgb => {
            for (bytes, pixel) in line.as_chunks_mut().0.iter_mut().zip(row) {
                *bytes = [pixel.red(), pixel.green(), pixel.blue()];
            }
        }
        _ => {
            for (bytes, pixel) in line.as_chunks_mut().0.iter_mut().zip(row) {
                let pixel = pixel.demultiply();
                *bytes = [pixel.red(), pixel.green(), pixel.blue(), pixel.alpha()];
            }
        }
    }
}
