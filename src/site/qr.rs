//! A QR code as a file of its own, to set in a book.

use std::io;

use crate::{
    content::QrCode,
    geom::{Color, Path, Point, Rect, Size},
    page::{Drawing, Item, Page, Placed},
    render::{self, About},
};

/// The width of the quiet zone round the code, in modules, as the QR standard asks.
const QUIET: f64 = 4.0;
const DPI: f64 = 600.0;
/// A module's side in millimetres: sixteen whole pixels, so that every edge is sharp.
const MODULE: f64 = 16.0 * 25.4 / DPI;

pub struct Files {
    pub svg: Vec<u8>,
    pub png: Vec<u8>,
}

pub fn files(code: &QrCode) -> io::Result<Files> {
    let side = (code.width() as f64 + 2.0 * QUIET) * MODULE;
    let size = Size::new(side, side);
    // Unlike a sheet it has a white ground, since it must scan on a page of any colour.
    let mut drawing = Drawing::of(
        "ground",
        [Item::Fill(
            Path::polygon(Rect::new(Point::ZERO, size).corners()),
            Color::WHITE,
        )],
    );
    drawing.place(
        Drawing::of("qr", [Item::Fill(code.path(MODULE), Color::BLACK)]),
        Point::new(QUIET, QUIET) * MODULE,
    );
    let page = Page::of(size, Placed::new(drawing, Point::ZERO));
    let about = About {
        title: code.link.clone(),
        lang: "en",
        author: None,
        has_layers: true,
        flip: None,
    };
    let mut svg = Vec::new();
    let mut png = Vec::new();
    render::svg::write(&page, &about, false, &mut svg)?;
    render::png::write(&page, DPI, false, &mut png)?;
    Ok(Files { svg, png })
}
