//! Whether a fleet fits its field, and where a seed puts it.

use std::collections::BTreeSet;

use super::{
    FleetKeys,
    fleet::{self, NoPlacement, Ship},
};
use crate::{
    config::keys::{ClassKeys, ShapeKeys},
    diagnostic::{Diagnostic, Result},
    games::{Work, random::Random},
    hex::Board,
    i18n::say,
    limits,
};

/// The max number of throws (see `fleet::THROWS`) for all the copies together: a few seconds' work.
const MAX_EFFORT: usize = 12_000_000;

/// Attempts at a new placement for one copy, before it settles for one that another copy may have.
const REDRAWS: u64 = 8;

/// Copies that are placed before the total effort is estimated from them.
const SAMPLE: usize = 8;

/// Checks that the fleet fits. With a seed, gives a placement for each of `sheets`.
pub fn fleets(
    board: &Board,
    lengths: &[usize],
    seed: Option<u64>,
    sheets: usize,
    work: &Work<'_>,
) -> Result<Vec<Vec<Ship>>> {
    let known = match fleet::place(board, lengths, 0, 0) {
        Ok(ships) => ships,
        Err(NoPlacement::GaveUp) if seed.is_none() => {
            work.sink.warn([explain(board, NoPlacement::GaveUp)]);
            return Ok(Vec::new());
        }
        Err(reason) => return Err(explain(board, reason)),
    };
    let Some(seed) = seed else {
        return Ok(Vec::new());
    };
    let max = limits::SEEDED_SHEETS.min(limits::SEEDED_CELLS / board.cells().len());
    if sheets > max {
        let error = Diagnostic::error(say!(too_many_fleets, sheets, max));
        return Err(error.about(&[ClassKeys::copies, ClassKeys::sheets, ClassKeys::names]));
    }
    let mut seen = BTreeSet::new();
    let mut fleets = Vec::new();
    let mut repeats = 0;
    let mut effort = 0;
    for sheet in 0..sheets {
        if sheet >= SAMPLE && effort / sheet * sheets > MAX_EFFORT {
            let max = MAX_EFFORT / (effort / sheet);
            return Err(Diagnostic::error(say!(crowded_copies, max, sheets))
                .about(&[ClassKeys::copies, ClassKeys::sheets, FleetKeys::fleet])
                .hint(say!(smaller_fleet_hint, fleet = list(&suited(board)))));
        }
        let draw = |attempt: u64| {
            let random = Random::new(seed, sheet as u64 * REDRAWS + attempt);
            fleet::place_counting(board, lengths, random, &mut effort).ok()
        };
        let is_new = |ships: &Vec<Ship>| seen.insert(BTreeSet::from_iter(ships.concat()));
        // Once new placements have run out, searching again for every further copy would only waste time.
        let attempts = if repeats < REDRAWS { REDRAWS } else { 0 };
        let ships = (0..attempts).filter_map(draw).find(is_new);
        repeats += u64::from(ships.is_none());
        fleets.push(ships.unwrap_or_else(|| known.clone()));
    }
    if repeats > 0 && sheets > 1 {
        work.sink
            .warn([Diagnostic::warning(say!(repeated_fleets)).about(&[ClassKeys::seed])]);
    }
    Ok(fleets)
}

pub fn explain(board: &Board, reason: NoPlacement) -> Diagnostic {
    let message = match reason {
        NoPlacement::TooLong { ship, line } => say!(ship_too_long, ship, line),
        NoPlacement::TooFewCorners { .. } => say!(fleet_too_large),
        NoPlacement::Exhausted => say!(fleet_exhausted),
        NoPlacement::GaveUp => say!(fleet_not_found),
    };
    let keys = [
        FleetKeys::fleet,
        ShapeKeys::columns,
        ShapeKeys::rows,
        ShapeKeys::size,
        ShapeKeys::map,
    ];
    let fleet = list(&suited(board));
    Diagnostic::error(message).about(&keys).remedy(
        say!(smaller_fleet_hint, fleet),
        &[(FleetKeys::fleet, &fleet)],
    )
}

fn list(lengths: &[usize]) -> String {
    lengths
        .iter()
        .map(usize::to_string)
        .collect::<Vec<_>>()
        .join(",")
}

/// The largest standard fleet that leaves this board about as much water as the field in Litvinenko's book has.
pub fn suited(board: &Board) -> Vec<usize> {
    let fleets: [(usize, &[usize]); 7] = [
        (90, &[4, 3, 3, 2, 2, 2, 1, 1, 1, 1]),
        (72, &[4, 3, 3, 2, 2, 1, 1, 1]),
        (56, &[4, 3, 2, 2, 1, 1, 1]),
        (42, &[3, 3, 2, 2, 1, 1]),
        (30, &[3, 2, 2, 1, 1]),
        (20, &[3, 2, 1, 1]),
        (9, &[2, 1]),
    ];
    let fits = |(cells, fleet): &(usize, &[usize])| {
        board.cells().len() >= *cells && fleet::place(board, fleet, 0, 0).is_ok()
    };
    fleets
        .into_iter()
        .find(fits)
        .map_or(vec![1], |(_, fleet)| fleet.to_vec())
}
