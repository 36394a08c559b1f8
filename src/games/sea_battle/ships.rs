//! A fleet's ships: their lengths, their names, and how they are drawn.

use super::FleetKeys;
use crate::{
    config::Value,
    content::{Figure, Layer, Panel, PanelBody, Pen, Priority, TallyRow, Trace},
    diagnostic::Result,
    geom::Color,
    hex::{Board, Cell, Orientation, Shape},
    i18n::{Lang, Phrase, say},
    limits,
};

/// Light enough to be crossed out with a pencil.
pub const HULL: Color = Color::grey(165);
pub const WRONG: Color = Color::hex(0xf08a80);

#[derive(Clone)]
pub struct Fleet {
    /// Longest first; never empty.
    pub lengths: Vec<usize>,
    /// The name of each length of ship, starting with that of one cell.
    pub names: Vec<String>,
}

pub fn pen(color: Option<Color>) -> Pen {
    Pen::new(color.or(Some(HULL)), 0.64)
}

/// The layer that draws a ship, in every kind of figure.
pub fn hull(cells: &[Cell], color: Option<Color>) -> Layer {
    Layer::through(cells, pen(color), Trace::Hull)
}

/// A ship's cells, to be ticked off. It lies along a line of the field: upright if the cells are
/// flat-topped, and level if they are pointy.
fn empty_ship(length: usize, orientation: Orientation) -> Figure {
    let shape = match orientation {
        Orientation::Flat => Shape::rectangle(1, length as u16),
        Orientation::Pointy => Shape::rectangle(length as u16, 1),
    };
    let cells = Board::new(shape, orientation);
    Figure::blank(cells.expect("a ship has cells"))
}

pub fn cells_in_words(count: usize) -> Phrase {
    say!(cell_count, count)
}

impl Fleet {
    pub fn read(keys: &FleetKeys) -> Result<Self> {
        let ships = keys.fleet.list(&[',', ';', ' ', '\u{a0}', '\n']);
        let max = limits::SHIPS;
        if !(1..=max).contains(&ships.len()) {
            return Err(keys
                .fleet
                .error(say!(fleet_size, max))
                .hint(say!(fleet_size_hint)));
        }
        let mut lengths = ships
            .iter()
            .map(|ship| Ok(ship.count(1, limits::SHIP)? as usize))
            .collect::<Result<Vec<_>>>()?;
        lengths.sort_unstable_by(|a, b| b.cmp(a));
        Ok(Self {
            lengths,
            names: keys
                .ship_names
                .list(&[','])
                .iter()
                .map(Value::shown)
                .collect(),
        })
    }

    /// Each length, and how many ships have it.
    pub fn kinds(&self) -> impl Iterator<Item = (usize, usize)> {
        self.lengths
            .chunk_by(|a, b| a == b)
            .map(|same| (same[0], same.len()))
    }

    /// A row of empty ships for each length, after its name.
    pub fn panel(&self, heading: String, lang: Lang, orientation: Orientation) -> Panel {
        let row = |(length, count): (usize, usize)| {
            let unnamed = || cells_in_words(length).of(lang);
            let name = self.names.get(length - 1).cloned().unwrap_or_else(unnamed);
            TallyRow {
                name,
                figure: empty_ship(length, orientation),
                count,
            }
        };
        let body = PanelBody::Tally("fleet", self.kinds().map(row).collect());
        Panel {
            name: say!(the_fleet),
            priority: Priority::High,
            heading: Some(heading),
            body,
        }
    }

    /// "2 cruisers of 3 cells, …". Only the built-in names have plural forms, so a user's own name is
    /// followed by its count instead.
    pub fn in_words(&self, lang: Lang) -> String {
        let counted = |length: usize, count: usize| match length {
            1 => say!(boats, count),
            2 => say!(destroyers, count),
            3 => say!(cruisers, count),
            4 => say!(battleships, count),
            _ => say!(plain_ships, count),
        };
        let kind = |(length, count): (usize, usize)| {
            let counted = match self.names.get(length - 1) {
                Some(name) if name != counted(length, 1).get(lang) => {
                    let size = cells_in_words(length).of(lang);
                    return format!("{name}\u{a0}({size})\u{a0}— {count}");
                }
                Some(_) => counted(length, count),
                None => counted(0, count),
            };
            match count {
                1 => say!(one_ship_of, counted, length).of(lang),
                _ => say!(ships_each_of, count, counted, length).of(lang),
            }
        };
        self.kinds().map(kind).collect::<Vec<_>>().join(", ")
    }
}
