//! The small things beside a board: a fleet to tick off, an address key, a legend, a QR code.

use super::{Figure, Look, Mark, Pen, QrCode, Trace};
use crate::i18n::{Phrase, say};

#[derive(Clone)]
pub struct Panel {
    /// What a warning calls the panel.
    pub name: Phrase,
    pub priority: Priority,
    pub heading: Option<String>,
    pub body: PanelBody,
}

impl Panel {
    pub fn legend(entries: Vec<(Icon, String)>) -> Self {
        Self {
            name: say!(the_legend),
            priority: Priority::High,
            heading: None,
            body: PanelBody::Legend(entries),
        }
    }

    pub fn qr(code: QrCode) -> Self {
        Self {
            name: say!(the_qr_code),
            priority: Priority::Always,
            heading: None,
            body: PanelBody::Qr(code),
        }
    }

    /// Whether the panel is a legend with at least one entry.
    pub fn explains_signs(&self) -> bool {
        matches!(&self.body, PanelBody::Legend(entries) if !entries.is_empty())
    }
}

/// When room is short, the panels of lower priority are dropped first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Priority {
    Low,
    High,
    Always,
}

#[derive(Clone)]
pub enum PanelBody {
    /// The name of the panel's group in an SVG, and the things to tick off.
    Tally(&'static str, Vec<TallyRow>),
    /// Signs, and what each means.
    Legend(Vec<(Icon, String)>),
    /// The address key: a cell among its neighbours, to show how an address is read.
    Key(Box<Figure>),
    Qr(QrCode),
}

#[derive(Clone, PartialEq)]
pub enum Icon {
    /// Marks side by side, with no cell round them.
    Marks(Vec<Mark>),
    Cell(Look),
    /// A cell as a map draws it.
    MapCell(Look),
    Line(Pen, Trace),
    Region(Pen, Look),
    /// What marks a secret in the referee's copy.
    Secret,
}

/// A name, followed by `count` copies of a small figure.
#[derive(Clone)]
pub struct TallyRow {
    pub name: String,
    pub figure: Figure,
    pub count: usize,
}
