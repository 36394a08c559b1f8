//! The small things beside a board: a fleet to tick off, a key to addresses, a legend, a QR code.

use super::{Figure, Look, Mark, Pen, QrCode, Trace};
use crate::i18n::{Phrase, say};

#[derive(Clone)]
pub struct Panel {
    /// What a warning calls it.
    pub name: Phrase,
    pub priority: Priority,
    pub heading: Option<String>,
    pub body: PanelBody,
}

impl Panel {
    pub fn qr(code: QrCode) -> Self {
        Self {
            name: say!(the_qr_code),
            priority: Priority::Always,
            heading: None,
            body: PanelBody::Qr(code),
        }
    }

    /// Whether it tells what something on the board is.
    pub fn explains_signs(&self) -> bool {
        matches!(&self.body, PanelBody::Legend(entries) if !entries.is_empty())
    }
}

/// How long a panel stays when room is short.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Priority {
    Low,
    High,
    Always,
}

#[derive(Clone)]
pub enum PanelBody {
    /// Things to tick off, and the name of their group in an SVG.
    Tally(&'static str, Vec<TallyRow>),
    /// Signs, and what each means.
    Legend(Vec<(Icon, String)>),
    /// A cell among its neighbours, to show how an address is read.
    Key(Box<Figure>),
    Qr(QrCode),
}

#[derive(Clone, PartialEq)]
pub enum Icon {
    /// Side by side, in no cell.
    Marks(Vec<Mark>),
    Cell(Look),
    Line(Pen, Trace),
    Region(Pen, Look),
    /// What marks a secret in the referee's copy.
    Secret,
}

/// A name, and a small figure so many times.
#[derive(Clone)]
pub struct TallyRow {
    pub name: String,
    pub figure: Figure,
    pub count: usize,
}
