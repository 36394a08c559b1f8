//! An imported map, as both the map key's reader and Text Mapper's give it.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    config::lines::{LineWarnings, SourceLine},
    diagnostic::{Diagnostic, Result},
    i18n::{Phrase, say},
};

/// A cell's column and row, in offset coordinates. Cells sort column by column.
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
    /// The words for the cell's terrain and places, as written, in the order in which they are drawn.
    pub words: Vec<String>,
    /// The cell's name, and any lines under that.
    pub labels: Vec<String>,
    /// Paragraphs for the referee's map key.
    pub descriptions: Vec<String>,
    /// The places and the name that the players are not shown.
    pub secret_words: Vec<String>,
    pub secret_labels: Vec<String>,
    /// A secret row's terrain words that have no symbol: see [`Map::sort_out_secrets`].
    pub secret_ground: Vec<String>,
    /// Some row tells the players that the cell is there.
    pub is_public: bool,
    /// The cell is marked secret, and has only its terrain to hide.
    pub is_all_secret: bool,
    pub is_explored: bool,
    /// The cell is a planet of a Traveller star map.
    pub is_world: bool,
    /// The source lines that mention the cell. The one that gave its name comes first.
    pub lines: Vec<SourceLine>,
}

impl Hex {
    /// The cell at `at`, created if need be, with `line` added to its lines.
    pub fn named_by<'a>(line: &SourceLine, at: At, map: &'a mut Map) -> &'a mut Self {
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
    /// Each cell is a neighbour of the one before.
    pub cells: Vec<At>,
    pub word: String,
    pub label: String,
    pub line: SourceLine,
}

/// A map's orientation and addresses. By default cells are flat-topped, and even columns are shifted down.
#[derive(Clone, Default)]
pub struct Style {
    /// Cells have a corner on top, and even rows are shifted to the right.
    pub is_pointy: bool,
    /// The odd columns or rows are the shifted ones.
    pub is_swapped: bool,
    /// The text between the column and the row of a printed address.
    pub separator: String,
    pub is_row_first: bool,
}

#[derive(Default)]
pub struct Map {
    /// The caption of the map's page, if the file has several maps.
    pub caption: Option<Phrase>,
    pub style: Style,
    pub hexes: BTreeMap<At, Hex>,
    pub routes: Vec<Route>,
    /// The colours that the file gives its words.
    pub colors: BTreeMap<String, String>,
    /// A terrain's word also gives the cell that terrain's usual colour.
    pub tints_terrain: bool,
    /// The file says which cells are explored.
    pub tells_explored: bool,
}

/// All that a file holds.
#[derive(Default)]
pub struct Maps {
    pub credit: Option<String>,
    /// The maps of the file, or of each of its blocks and levels.
    pub maps: Vec<Map>,
    pub faults: LineWarnings,
    /// Warnings about the file as a whole; `faults` has those about single lines.
    pub warnings: Vec<Diagnostic>,
}

impl Map {
    /// Settles `secret_ground`: a word is secret unless the players see it in another cell. For the players,
    /// also removes what would leak through the map's extent, colours or language.
    pub fn sort_out_secrets(&mut self, is_for_players: bool) {
        let tells_explored = self.tells_explored;
        let is_seen = |hex: &Hex| hex.is_explored || !tells_explored;
        let has_more = |hex: &Hex| !hex.secret_words.is_empty() || !hex.secret_labels.is_empty();
        let seen = self
            .hexes
            .values()
            .filter(|hex| is_seen(hex) && (!hex.is_all_secret || has_more(hex)));
        let open = BTreeSet::from_iter(seen.flat_map(|hex| hex.words.clone()));
        for hex in self.hexes.values_mut() {
            let ground = std::mem::take(&mut hex.secret_ground).into_iter();
            let (terrain, secret): (Vec<_>, Vec<_>) = ground.partition(|word| open.contains(word));
            hex.is_public |= !terrain.is_empty();
            hex.words.splice(..0, terrain);
            hex.secret_words.splice(..0, secret);
            hex.is_all_secret &= !has_more(hex);
            hex.is_public &= !hex.is_all_secret;
            if is_for_players && (hex.is_all_secret || !is_seen(hex)) {
                hex.words.clear();
                hex.labels.clear();
            }
        }
        let hidden = self.hexes.values().filter(|hex| !hex.is_public).count();
        if is_for_players && (1..self.hexes.len()).contains(&hidden) {
            self.hexes.retain(|_, hex| hex.is_public);
            // A dummy description keeps the sheet marked as having secrets. No players' copy prints one.
            let first = self.hexes.values_mut().take(1);
            first.for_each(|hex| hex.descriptions.push(hidden.to_string()));
        }
    }

    /// Refuses a cell that lies so far from all others that its address must be a typo.
    pub fn check_strays(&self) -> Result<()> {
        /// With fewer cells than this, there is no telling which is the outlier.
        const FEWEST: usize = 4;
        /// No two addresses of four digits are further apart.
        const FAR: i32 = 100;
        if self.hexes.len() < FEWEST {
            return Ok(());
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
        let is_stray = |at: &At| !columns.contains(&at.column) || !rows.contains(&at.row);
        let Some((at, hex)) = self.hexes.iter().find(|(at, _)| is_stray(at)) else {
            return Ok(());
        };
        let line = &hex.lines[0];
        let message = say!(
            stray_cell,
            line = line.number,
            column = at.column,
            row = at.row
        );
        Err(line.error(message).hint(say!(stray_cell_hint)))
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
