//! A link as a QR code.

use qrcode::{Color, EcLevel, Version, bits::Bits};

use crate::geom::{Path, Point, Rect, Size};

/// The ECI (Extended Channel Interpretation) number that declares a QR code's bytes to be UTF-8.
const UTF_8: u32 = 26;

#[derive(Clone, Debug)]
pub struct QrCode {
    pub link: String,
    width: usize,
    modules: Vec<Color>,
}

impl QrCode {
    /// `None` if the link is too long for a code.
    pub fn new(link: &str) -> Option<Self> {
        // The encoder would take some UTF-8 for Kanji, so such a link goes in as bytes that are
        // declared to be UTF-8.
        let as_bytes = |version: i16| {
            let mut bits = Bits::new(Version::Normal(version));
            bits.push_eci_designator(UTF_8)
                .and_then(|()| bits.push_byte_data(link.as_bytes()))
                .ok()?;
            bits.push_terminator(EcLevel::M)
                .and_then(|()| qrcode::QrCode::with_bits(bits, EcLevel::M))
                .ok()
        };
        let plain = || qrcode::QrCode::with_error_correction_level(link, EcLevel::M).ok();
        let code = if link.is_ascii() {
            plain()
        } else {
            (1..=40).find_map(as_bytes)
        }?;
        Some(Self {
            link: link.to_owned(),
            width: code.width(),
            modules: code.into_colors(),
        })
    }

    /// The number of modules (the code's small squares) along a side.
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
                    path.append(&Path::polygon(
                        Rect::new(Point::new(x, f64::from(y) * module), size).corners(),
                    ));
                }
                x += size.w;
            }
        }
        path
    }
}
