//! What is under the pointer, for the eyedropper, the inspector and a screen reader.

use serde::Serialize;

use super::{
    command::Target,
    drawing::{Drawing, Kind, Part, Selection, Touch},
    palette::Ink,
};
use crate::{Lang, config::keys::CellsKeys, diagnostic::Result, hex::Orientation};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Inspection {
    pub address: String,
    /// One thing of each kind that is there, the one that the user most likely means first.
    pub things: Vec<Found>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Found {
    pub ink: Ink,
    /// The cells or the sides that the thing covers.
    pub touches: Vec<Touch>,
}

impl Inspection {
    /// Inspects the first touch of `target`. With `is_all`, each thing includes all others that look like it.
    pub fn new(toml: &str, target: &Target, is_all: bool) -> Result<Self> {
        let opened = target.open(toml)?;
        let selector = opened.named.selector();
        let mut drawing = Drawing::read(&opened.spec, target.field, &selector)?;
        drawing.lock_hidden(&opened.spec, target.field, &selector)?;
        let touch = target.touches[0];
        let orientation = selector.board.orientation();
        let mut things = Vec::new();
        for kind in drawing.kinds_at(touch) {
            if let Some(selection) = drawing.select(kind, touch, is_all) {
                things.push(Found::new(selection, orientation, opened.spec.lang));
            }
        }
        Ok(Self {
            address: selector.write(touch.cell()).unwrap_or_default(),
            things,
        })
    }
}

impl Found {
    fn new(selection: Selection, orientation: Orientation, lang: Lang) -> Self {
        let mut style = selection.style;
        let mut touches = Vec::new();
        for part in &selection.parts {
            let side = match part {
                Part::Side((_, side)) => Some(*side),
                _ => None,
            };
            let cells = part.cells(orientation);
            touches.extend(cells.into_iter().map(|cell| Touch::new(cell, side)));
            if let (Kind::Disc, Part::Cell(_, Some(number))) = (selection.kind, part) {
                style.set(CellsKeys::disc, number);
            }
        }
        let mut ink = Ink::new(selection.kind, style, lang);
        if selection.kind == Kind::Ship {
            ink.length = touches.len() / selection.parts.len();
        }
        Self { ink, touches }
    }
}
