//! One page as a PNG that carries its resolution. It is drawn and written in bands, so memory follows the page's
//! width and not its area.

mod canvas;

use std::io::{self, Write};

use self::canvas::Canvas;
use crate::{
    geom::Size,
    page::{Item, Page, PrintLayer},
};

/// Pixels drawn at a time.
const BAND_PIXELS: u32 = 1 << 20;

/// The width and the height in pixels.
pub fn pixels(page: Size, dpi: f64) -> (u32, u32) {
    let count = |mm: f64| ((mm * dpi / 25.4).round() as u32).max(1);
    (count(page.w), count(page.h))
}

/// `is_clear` leaves the paper transparent, where it is otherwise white.
pub fn write(page: &Page, dpi: f64, is_clear: bool, out: &mut dyn Write) -> io::Result<()> {
    let ((width, height), scale) = (pixels(page.size, dpi), dpi / 25.4);
    let kind = match page.items().all(Item::is_grey) {
        _ if is_clear => png::ColorType::Rgba,
        true => png::ColorType::Grayscale,
        false => png::ColorType::Rgb,
    };
    let mut encoder = png::Encoder::new(out, width, height);
    encoder.set_color(kind);
    encoder.set_deflate_compression(png::DeflateCompression::Level(4));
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
    let mut bands = vec![Vec::new(); height.div_ceil(rows) as usize];
    for (part, group) in PrintLayer::ALL
        .into_iter()
        .flat_map(|print_layer| page.print_layer(print_layer))
    {
        for item in &group.items {
            let (ink, band) = (part.rect(item.ink()), |y: f64| {
                (y.max(0.0) / f64::from(rows)) as usize
            });
            let (first, last) = (band(ink.top * scale - 2.0), band(ink.bottom * scale + 2.0));
            bands
                .iter_mut()
                .take(last + 1)
                .skip(first)
                .for_each(|band| band.push((part, group, item)));
        }
    }
    let mut canvas = Canvas::new(width, rows, scale).ok_or(io::ErrorKind::OutOfMemory)?;
    let mut line = vec![0; width as usize * kind.samples()];
    for (top, items) in (0..height).step_by(rows as usize).zip(bands) {
        canvas.start(f64::from(top), if is_clear { 0 } else { 255 });
        items
            .into_iter()
            .for_each(|(part, group, item)| canvas.draw(part, group.clip, item));
        for row in canvas
            .pixels()
            .chunks_exact(width as usize)
            .take((height - top) as usize)
        {
            match kind {
                png::ColorType::Grayscale => line
                    .iter_mut()
                    .zip(row)
                    .for_each(|(to, from)| *to = from.red()),
                png::ColorType::Rgb => {
                    line.chunks_exact_mut(3).zip(row).for_each(|(to, it)| {
                        to.copy_from_slice(&[it.red(), it.green(), it.blue()])
                    });
                }
                _ => {
                    for (to, it) in line
                        .chunks_exact_mut(4)
                        .zip(row.iter().map(|pixel| pixel.demultiply()))
                    {
                        to.copy_from_slice(&[it.red(), it.green(), it.blue(), it.alpha()]);
                    }
                }
            }
            stream.write_all(&line)?;
        }
    }
    stream.finish()?;
    Ok(writer.finish()?)
}
