//! A link as a QR code.

use qrcode::{Color, EcLevel};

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

    /// Each horizontal run of dark modules, as its column, its row and its length.
    pub fn bars(&self) -> Vec<(usize, usize, usize)> {
        let mut bars = Vec::new();
        for (y, row) in self.modules.chunks(self.width).enumerate() {
            let mut x = 0;
            for run in row.chunk_by(|a, b| a == b) {
                bars.extend((run[0] == Color::Dark).then_some((x, y, run.len())));
                x += run.len();
            }
        }
        bars
    }
}
