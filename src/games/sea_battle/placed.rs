//! `[[ship]]` tables: ships that a file places, and whether they keep the rules.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    PlacedKeys, ShipKeys,
    fleet::{self, Ship},
    ships::{self, Fleet},
};
use crate::{
    config::{
        Value,
        keys::{Requirement, Table, requirements},
        spec::{FieldSpec, Selector},
    },
    content::{Counts, Figure, Icon, Trace},
    diagnostic::{Diagnostic, Result},
    games::{Annotation, Work},
    geom::Color,
    hex::Cell,
    i18n::say,
};

struct Placed {
    cells: Ship,
    value: Value,
    /// What a warning calls the ship.
    called: String,
    color: Option<Color>,
    is_secret: bool,
    is_wrong: bool,
    is_cut_off: bool,
}

fn color(keys: &ShipKeys) -> Option<Color> {
    keys.color
        .get()
        .or(keys.wrong.value().then_some(ships::WRONG))
}

pub fn ship_tables(field: &FieldSpec) -> Result<Vec<Table>> {
    field.keys::<PlacedKeys>().ship.tables()
}

/// The cells of each ship of one table, stern first.
pub fn ships_in(table: &Table, selector: &Selector<'_>) -> Result<Vec<Vec<Cell>>> {
    let ships = cells_of_ships(&table.read()?, selector)?;
    Ok(ships.into_iter().map(|(cells, _)| cells).collect())
}

fn read(field: &FieldSpec, selector: &Selector<'_>) -> Result<Vec<Placed>> {
    let mut ships = Vec::new();
    for table in ship_tables(field)? {
        let keys: ShipKeys = table.read()?;
        for (cells, value) in cells_of_ships(&keys, selector)? {
            let (Some(&bow), Some(&stern)) = (cells.first(), cells.last()) else {
                continue;
            };
            let mut called = selector.write(bow).unwrap_or_default();
            if stern != bow {
                called = format!("{called} > {}", selector.write(stern).unwrap_or_default());
            }
            if let Some(name) = keys.name.get() {
                called = format!("{name} ({called})");
            }
            ships.push(Placed {
                is_cut_off: !cells.iter().all(|&cell| selector.board.contains(cell)),
                cells,
                value,
                called,
                color: color(&keys),
                is_secret: keys.secret.value(),
                is_wrong: keys.wrong.value(),
            });
        }
    }
    Ok(ships)
}

/// Each ship of one table, and where it was typed. Neighbouring cells in a plain list are one ship.
fn cells_of_ships(keys: &ShipKeys, selector: &Selector<'_>) -> Result<Vec<(Ship, Value)>> {
    let items = keys.at.items();
    let parts: Vec<Value> = items.iter().flat_map(|item| selector.parts(item)).collect();
    if parts.is_empty() {
        return Err(keys.at.error(say!(no_ship_named)));
    }
    let is_plain = parts.iter().all(|part| part.stops().len() < 2);
    let mut ships: Vec<(Ship, Value)> = Vec::new();
    for part in parts {
        let cells = selector.many(std::slice::from_ref(&part))?;
        if is_plain
            && let Some((ship, _)) = ships.last_mut()
            && let (Some(&end), Some(&next)) = (ship.last(), cells.first())
            && selector.board.distance(end, next) == 1
        {
            ship.extend(cells);
        } else {
            ships.push((cells, part));
        }
    }
    Ok(ships)
}

pub struct PlacedShips;

impl Annotation for PlacedShips {
    fn key(&self) -> &'static str {
        PlacedKeys::ship
    }

    fn requirements_met(&self) -> &'static [Requirement] {
        &[requirements::ADDRESSES]
    }

    fn draw(
        &self,
        field: &FieldSpec,
        figure: &mut Figure,
        selector: &Selector<'_>,
    ) -> Result<Vec<Diagnostic>> {
        /// More would bury the sheet's other warnings.
        const MAX_WARNINGS: usize = 20;
        let ships = read(field, selector)?;
        let mut owners: BTreeMap<Cell, usize> = BTreeMap::new();
        let mut warnings = Vec::new();
        for (index, ship) in ships.iter().enumerate() {
            let hull = ships::hull(&ship.cells, ship.color);
            figure.add(vec![hull], ship.is_secret);
            // Too little shows of a ship that is cut off to check it.
            if ship.is_wrong || ship.is_cut_off {
                continue;
            }
            let mut warn =
                |message| warnings.push(ship.value.error(message).hint(say!(wrong_ship_hint)));
            if !fleet::is_straight(selector.board, &ship.cells) {
                warn(say!(bent_ship, ship = ship.called));
            }
            let mut near = selector.board.around(&ship.cells);
            near.extend(&ship.cells);
            let touched: BTreeSet<&usize> =
                near.iter().filter_map(|cell| owners.get(cell)).collect();
            for &other in touched {
                warn(say!(ships_touch, a = ships[other].called, b = ship.called));
            }
            owners.extend(ship.cells.iter().map(|&cell| (cell, index)));
        }
        warnings.truncate(MAX_WARNINGS);
        Ok(warnings)
    }

    fn legend(&self, field: &FieldSpec) -> Result<Vec<(Icon, String)>> {
        let mut entries = Vec::new();
        for table in ship_tables(field)? {
            let keys: ShipKeys = table.read()?;
            if let Some(name) = keys.name.get() {
                entries.push((Icon::Line(ships::pen(color(&keys)), Trace::Hull), name));
            }
        }
        Ok(entries)
    }
}

/// Warns of ships that the sheet's fleet does not have. Missing ships are no fault, since a figure may show
/// only some of the fleet.
pub fn beyond_fleet(
    field: &FieldSpec,
    figure: &Figure,
    fleet: &Fleet,
    work: &Work<'_>,
) -> Result<Vec<Diagnostic>> {
    const MAX_NAMED: usize = 8;
    let whole = field.grid.board(Counts::UNUSED);
    let board = if field.grid.is_open() {
        &figure.board
    } else {
        &whole
    };
    let ships = read(field, &work.selector(board, figure.addresses()))?;
    let mut by_length: BTreeMap<usize, Vec<&Placed>> = BTreeMap::new();
    for ship in ships
        .iter()
        .filter(|ship| !ship.is_wrong && !ship.is_cut_off)
    {
        by_length.entry(ship.cells.len()).or_default().push(ship);
    }
    let mut warnings = Vec::new();
    for (length, placed) in by_length {
        let count = fleet.lengths.iter().filter(|&&one| one == length).count();
        if let Some(spare) = placed.get(count) {
            let names: Vec<&str> = placed
                .iter()
                .take(MAX_NAMED)
                .map(|ship| &*ship.called)
                .collect();
            let message = say!(spare_ships, count, length, ships = names.join(", "));
            warnings.push(spare.value.error(message).hint(say!(wrong_ship_hint)));
        }
    }
    Ok(warnings)
}
