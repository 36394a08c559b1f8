//! `[[ship]]` tables: ships that a file places, and whether they keep the rules.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    PlacedKeys, ShipKeys,
    fleet::{self, Ship},
    ships::{self, Fleet},
};
use crate::{
    book::{Figure, Icon, Trace},
    diagnostic::Result,
    geom::Color,
    hex::Cell,
    input::{
        Value,
        spec::{FieldSpec, Selector},
    },
    wording::say,
};

struct Placed {
    cells: Ship,
    value: Value,
    /// What a warning calls it.
    called: String,
    color: Option<Color>,
    is_wrong: bool,
}

fn color(keys: &ShipKeys) -> Result<Option<Color>> {
    Ok(keys
        .color
        .get()?
        .or(keys.wrong.value()?.then_some(ships::WRONG)))
}

fn read(field: &FieldSpec, selector: &Selector<'_>) -> Result<Vec<Placed>> {
    let table = |keys: ShipKeys| {
        field.use_addresses()?;
        let parts: Vec<Value> = keys
            .at
            .items()?
            .iter()
            .flat_map(|item| selector.parts(item))
            .collect();
        if parts.is_empty() {
            return Err(keys.at.error(say!(no_ship_named)));
        }
        // Neighbouring cells in a plain list are one ship.
        let mut ships: Vec<(Ship, Value)> = Vec::new();
        let is_plain = parts.iter().all(|part| part.stops().len() < 2);
        for part in parts {
            let cells = selector.many(std::slice::from_ref(&part))?;
            let goes_on = |ship: &Ship| {
                is_plain
                    && ship
                        .last()
                        .zip(cells.first())
                        .is_some_and(|(a, b)| selector.board.distance(*a, *b) == 1)
            };
            match ships.last_mut().filter(|(ship, _)| goes_on(ship)) {
                Some((ship, _)) => ship.extend(cells),
                None => ships.push((cells, part)),
            }
        }
        let (name, color, is_wrong) = (keys.name.get()?, color(&keys)?, keys.wrong.value()?);
        let placed = |(cells, value): (Ship, Value)| {
            let mut ends: Vec<String> = [cells.first(), cells.last()]
                .into_iter()
                .flatten()
                .map(|&cell| selector.addressing.write(cell))
                .collect();
            ends.dedup();
            let called = name.as_ref().map_or(ends.join(" > "), |name| {
                format!("{name} ({})", ends.join(" > "))
            });
            Placed {
                cells,
                value,
                called,
                color,
                is_wrong,
            }
        };
        Ok(ships
            .into_iter()
            .filter(|(cells, _)| !cells.is_empty())
            .map(placed)
            .collect::<Vec<_>>())
    };
    Ok(field
        .table
        .read::<PlacedKeys>()
        .ship
        .each(table)?
        .into_iter()
        .flatten()
        .collect())
}

pub fn legend(field: &FieldSpec) -> Result<Vec<(Icon, String)>> {
    let entry = |keys: ShipKeys| {
        Ok((
            Icon::Line(ships::pen(color(&keys)?), Trace::Hull),
            keys.name.get()?,
        ))
    };
    Ok(field
        .table
        .read::<PlacedKeys>()
        .ship
        .each(entry)?
        .into_iter()
        .filter_map(|(icon, name)| Some((icon, name?)))
        .collect())
}

pub fn annotate(field: &FieldSpec, figure: &mut Figure, selector: &Selector<'_>) -> Result<()> {
    let (ships, board) = (read(field, selector)?, selector.board);
    figure.layers.extend(
        ships
            .iter()
            .map(|ship| ships::hull(&ship.cells, ship.color)),
    );
    let hint = || say!(wrong_ship_hint);
    let (mut owners, mut warnings): (BTreeMap<Cell, usize>, _) = (BTreeMap::new(), Vec::new());
    for (index, ship) in ships.iter().enumerate().filter(|(_, ship)| !ship.is_wrong) {
        if !fleet::is_straight(board, &ship.cells) {
            warnings.push(ship.value.error(say!(bent_ship, ship = ship.called)));
        }
        let near = board
            .around(&ship.cells)
            .into_iter()
            .chain(ship.cells.iter().copied());
        for other in near
            .filter_map(|cell| owners.get(&cell).copied())
            .collect::<BTreeSet<usize>>()
        {
            let (a, b) = (&ships[other].called, &ship.called);
            warnings.push(ship.value.error(say!(ships_touch, a, b)));
        }
        owners.extend(ship.cells.iter().map(|&cell| (cell, index)));
    }
    warnings
        .into_iter()
        .take(20)
        .for_each(|warning| field.table.warn(warning.hint(hint())));
    Ok(())
}

/// Warns of ships that the sheet's fleet does not have. A part of the fleet is no fault: a figure may show just that.
pub fn check_against(field: &FieldSpec, figure: &Figure, fleet: &Fleet) -> Result<()> {
    let (whole, visited) = (
        field.grid.board(crate::book::Counts::UNUSED),
        Default::default(),
    );
    let board = if field.grid.is_open() {
        &figure.board
    } else {
        &whole
    };
    let ships = read(field, &Selector::new(board, figure.addresses(), &visited))?;
    for length in ships
        .iter()
        .map(|ship| ship.cells.len())
        .collect::<BTreeSet<usize>>()
    {
        let same: Vec<&Placed> = ships
            .iter()
            .filter(|ship| !ship.is_wrong && ship.cells.len() == length)
            .collect();
        let count = fleet.lengths.iter().filter(|&&own| own == length).count();
        if let Some(spare) = same.get(count) {
            let ships = same
                .iter()
                .take(8)
                .map(|ship| ship.called.as_str())
                .collect::<Vec<_>>()
                .join(", ");
            let message = say!(spare_ships, count, length, ships);
            field
                .table
                .warn(spare.value.error(message).hint(say!(wrong_ship_hint)));
        }
    }
    Ok(())
}
