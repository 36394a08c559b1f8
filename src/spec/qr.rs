//! A link as a QR code.

use qrcode::{Color, EcLevel};

use crate::geom::{Path, Point, Rect, Size};

#[derive(Clone, Debug)]
pub struct QrCode {
    pub link: String,
    width: usize,
    modules: Vec<Color>,
}

impl QrCode {
    /// `None` if the link is too long for a code.
    pub fn new(link: &str) -> Option<Self> {
        let code = qrcode::QrCode::with_error_correction_level(link, EcLevel::M).ok()?;
        Some(Self { link: link.to_owned(), width: code.width(), modules: code.into_colors() })
    }

    /// Modules along a side.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The dark modules, each `module` millimetres wide, from the origin.
    pub fn path(&self, module: f64) -> Path {
        let mut path = Path::default();
        for (y, row) in (0..).zip(self.modules.chunks(self.width)) {
            let mut x = 0.0;
            for run in row.chunk_by(|a, b| a == b) {
                let size = Size::new(run.len() as f64 * module, module);
                if run[0] == Color::Dark {
                    path.append(&Path::polygon(Rect::new(Point::new(x, f64::from(y) * module), size).corners()));
                }
                x += size.w;
            }
        }
        path
    }
}
