//! A sea-battle sheet's fleet: whether it fits, where it lies, and what its ships are called.

use std::collections::BTreeSet;

use crate::{
    diagnostic::{Diagnostic, Lang, Result, say},
    games::fleet::{self, NoPlacement, Ship},
    hex::Board,
    spec::Spec,
};

/// Draws made for one copy before it settles for a fleet that another copy has.
const REDRAWS: u64 = 8;

/// Checks that the fleet fits. With a seed, gives a placement for each printed sheet.
pub fn fleets(
    spec: &Spec,
    board: &Board,
    lengths: &[usize],
    seed: Option<u64>,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Vec<Vec<Ship>>> {
    let known = match fleet::place(board, lengths, 0, 0) {
        Ok(ships) => ships,
        Err(NoPlacement::GaveUp) if seed.is_none() => {
            warnings.push(explain(spec, NoPlacement::GaveUp).into_warning());
            return Ok(Vec::new());
        }
        Err(reason) => return Err(explain(spec, reason)),
    };
    let Some(seed) = seed else { return Ok(Vec::new()) };
    let sheets = (spec.printing.copies * spec.printing.per_page) as u64;
    let (mut seen, mut fleets, mut repeats) = (BTreeSet::new(), Vec::new(), 0);
    for sheet in 0..sheets {
        let draw = |attempt: u64| fleet::place(board, lengths, seed, sheet * REDRAWS + attempt).ok();
        let is_new = |ships: &Vec<Ship>| seen.insert(ships.iter().flatten().copied().collect::<BTreeSet<_>>());
        // Once new fleets have run out, looking on for every further copy would only take time.
        let attempts = if repeats < REDRAWS { REDRAWS } else { 0 };
        let ships = (0..attempts).filter_map(draw).find(is_new);
        repeats += u64::from(ships.is_none());
        fleets.push(ships.unwrap_or_else(|| known.clone()));
    }
    if repeats > 0 && sheets > 1 {
        let message = say!(
            "some copies have the same fleet: few placements of it were found",
            "на некоторых копиях флот одинаков: расстановок нашлось мало"
        );
        warnings.push(spec.error(&["seed"], message).into_warning());
    }
    Ok(fleets)
}

fn explain(spec: &Spec, reason: NoPlacement) -> Diagnostic {
    let message = match reason {
        NoPlacement::TooLong { ship, line } => say!(
            "the fleet does not fit: a ship has {ship} cells, and the longest straight line has {line}",
            "флот не помещается: длина корабля — {ship}, а самой длинной прямой линии — {line}"
        ),
        NoPlacement::TooFewCorners { needed, corners } => say!(
            "the fleet does not fit: ships that do not touch share no corner of a cell; these have {needed} corners, and the field has {corners}",
            "флот не помещается: у кораблей не бывает общих углов; им нужно углов {needed}, а на поле их {corners}"
        ),
        NoPlacement::Exhausted => say!(
            "the fleet does not fit: every placement was tried, and in each some ships touch",
            "флот не помещается: проверены все расстановки, и в каждой корабли соприкасаются"
        ),
        NoPlacement::GaveUp => say!(
            "a bounded search found no placement for this fleet; there may still be one",
            "ограниченный поиск не нашёл расстановки для этого флота; возможно, она всё же есть"
        ),
    };
    spec.error(&["fleet", "columns", "rows", "size", "map"], message).hint(say!(
        "give a smaller `fleet`, such as 3,2,2,1,1, or a larger field",
        "уменьшите флот (например, 3,2,2,1,1) или увеличьте поле"
    ))
}

/// "3 cells", «3 соты».
pub fn cells_in_words(count: usize, lang: Lang) -> String {
    let russian = match (count % 10, count % 100) {
        (_, 11..=14) => "сот",
        (1, _) => "сота",
        (2..=4, _) => "соты",
        _ => "сот",
    };
    format!("{count}\u{a0}{}", lang.pick(if count == 1 { "cell" } else { "cells" }, russian))
}

/// A ship's name, or its length in words if it has none.
pub fn ship_name(length: usize, names: &[String], lang: Lang) -> String {
    names.get(length - 1).cloned().unwrap_or_else(|| cells_in_words(length, lang))
}
