//! The small things beside a board: a fleet to tick off, a key to addresses, a legend, a QR code.

use super::{Figure, Look, Mark, Pen, QrCode, Trace};
use crate::wording::Phrase;

#[derive(Clone)]
pub struct Panel {
    /// The name of its group in an SVG.
    pub id: &'static str,
    /// What a warning calls it.
    pub name: Phrase,
    pub priority: Priority,
    pub heading: Option<String>,
    pub body: PanelBody,
}

impl Panel {
    /// Whether it tells what something on the board is.
    pub fn explains_signs(&self) -> bool {
        matches!(&self.body, PanelBody::Legend(entries) if !entries.is_empty())
    }
}

/// How long a panel stays when room is short.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Priority {
    Low = 1,
    High = 2,
    Always = 3,
}

#[derive(Clone)]
pub enum PanelBody {
    /// Rows of words, and a small figure so many times.
    Tally(Vec<(String, Figure, usize)>),
    /// Signs, and what each means.
    Legend(Vec<(Icon, String)>),
    Diagram(Box<Figure>),
    Qr(QrCode),
}

#[derive(Clone, PartialEq)]
pub enum Icon {
    /// Side by side, in no cell.
    Marks(Vec<Mark>),
    Cell(Look),
    Line(Pen, Trace),
    Region(Pen, Look),
}
