//! A map as both readers give it. Cells are flat-topped, and even columns stand low.

use std::{collections::BTreeMap, ops::Range, sync::Arc};

use crate::{
    diagnostic::{Diagnostic, Place, Source},
    wording::Phrase,
};

/// Where a cell is. Cells sort column by column.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct At {
    pub column: i32,
    pub row: i32,
}

impl At {
    pub fn new(column: i32, row: i32) -> Self {
        Self { column, row }
    }
}

/// The largest column or row number, with either sign.
pub const FARTHEST: i32 = 999;

#[derive(Default, PartialEq)]
pub struct Hex {
    /// As they were written, in the order that they are drawn.
    pub words: Vec<String>,
    pub label: Option<String>,
}

pub struct Route {
    /// Each a neighbour of the one before.
    pub cells: Vec<At>,
    pub word: String,
    pub label: Option<String>,
}

#[derive(Default)]
pub struct Map {
    pub title: Option<String>,
    pub credit: Option<String>,
    pub hexes: BTreeMap<At, Hex>,
    pub routes: Vec<Route>,
    /// The colours that the file gives its words.
    pub colors: BTreeMap<String, String>,
    /// A terrain's word also says what colour its ground is.
    pub tints_terrain: bool,
    pub warnings: Vec<Diagnostic>,
}

/// An error shown at `span` of a file.
pub fn error_at(name: &str, text: &str, span: Range<usize>, message: Phrase) -> Diagnostic {
    let source = Arc::new(Source {
        name: Some(name.to_owned()),
        text: text.to_owned(),
    });
    Diagnostic::error(message).at(&Place { source, span })
}

/// A number of exactly two digits at the start of `text`, perhaps after a minus, and the rest.
pub fn two_digits(text: &str) -> Option<(i32, &str)> {
    let sign_length = usize::from(text.starts_with('-'));
    let (number, rest) = text.split_at_checked(sign_length + 2)?;
    let digits = &number[sign_length..];
    if !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    Some((number.parse().ok()?, rest))
}
