//! A map as both readers give it.

use std::collections::BTreeMap;

use crate::{
    diagnostic::Diagnostic,
    input::lines::{Line, LineWarnings},
    wording::{Phrase, say},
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

#[derive(Default)]
pub struct Hex {
    /// As they were written, in the order that they are drawn.
    pub words: Vec<String>,
    /// Its name, and any lines under that.
    pub labels: Vec<String>,
    /// For the referee's key, a paragraph each.
    pub descriptions: Vec<String>,
    /// The places and the name that the players are not shown.
    pub secret_words: Vec<String>,
    pub secret_labels: Vec<String>,
    /// It is called secret, and has only its terrain to hide.
    pub is_all_secret: bool,
    pub is_explored: bool,
    /// A planet of a star map.
    pub is_world: bool,
    /// Those that speak of it. The one that gave its name comes first.
    pub lines: Vec<Line>,
}

impl Hex {
    /// The cell at `at`, of which `line` now speaks.
    pub fn named_by<'a>(line: &Line, at: At, map: &'a mut Map) -> &'a mut Self {
        let hex = map.hexes.entry(at).or_default();
        hex.lines.push(line.clone());
        hex
    }

    /// Adds a line of words, unless it is blank or is there already.
    pub fn add_label(&mut self, label: &str) {
        let label = Vec::from_iter(
            label
                .split(|c: char| c.is_whitespace() || c.is_control())
                .filter(|word| !word.is_empty()),
        )
        .join(" ");
        if label.is_empty() || self.labels.contains(&label) {
            return;
        }
        if self.labels.is_empty() {
            self.lines.rotate_right(1);
        }
        self.labels.push(label);
    }
}

pub struct Route {
    /// Each a neighbour of the one before.
    pub cells: Vec<At>,
    pub word: String,
    pub label: String,
    pub line: Line,
}

/// How a map's cells lie and are called. Usually they are flat-topped, and even columns stand low.
#[derive(Clone, Default)]
pub struct Style {
    /// Even rows then stand to the right.
    pub is_pointy: bool,
    /// The odd columns or rows are the shifted ones.
    pub is_swapped: bool,
    /// Between the two halves of a printed address.
    pub separator: String,
    pub is_row_first: bool,
}

#[derive(Default)]
pub struct Map {
    /// What its page is called, among several.
    pub caption: Option<Phrase>,
    pub style: Style,
    pub hexes: BTreeMap<At, Hex>,
    pub routes: Vec<Route>,
    /// The colours that the file gives its words.
    pub colors: BTreeMap<String, String>,
    /// A terrain's word also says what colour its ground is.
    pub tints_terrain: bool,
    /// The file says which cells are explored.
    pub tells_explored: bool,
}

/// All that a file holds.
#[derive(Default)]
pub struct Maps {
    pub title: Option<String>,
    pub credit: Option<String>,
    /// Each has a cell.
    pub maps: Vec<Map>,
    pub faults: LineWarnings,
    /// About the file as a whole.
    pub warnings: Vec<Diagnostic>,
}

impl Map {
    /// Leaves out cells that lie so far from all others that their addresses must be slips. One of
    /// them would shrink the whole map to a speck.
    pub fn drop_strays(&mut self, faults: &mut LineWarnings) {
        /// Fewer cells do not show where a map lies.
        const FEWEST: usize = 4;
        /// No two addresses of four digits are further apart.
        const FAR: i32 = 100;
        if self.hexes.len() < FEWEST {
            return;
        }
        let near = |number: fn(&At) -> i32| {
            let mut numbers = Vec::from_iter(self.hexes.keys().map(number));
            numbers.sort_unstable();
            let tenth = numbers.len().div_ceil(10);
            let low = numbers[tenth];
            let high = numbers[numbers.len() - 1 - tenth];
            let reach = FAR + high - low;
            low - reach..=high + reach
        };
        let columns = near(|at| at.column);
        let rows = near(|at| at.row);
        self.hexes.retain(|at, hex| {
            let is_near = columns.contains(&at.column) && rows.contains(&at.row);
            if !is_near {
                for line in &hex.lines {
                    let message = say!(
                        stray_cell,
                        line = line.number,
                        column = at.column,
                        row = at.row
                    );
                    faults.add(line, message, None);
                }
            }
            is_near
        });
    }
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
