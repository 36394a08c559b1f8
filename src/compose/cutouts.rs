//! Pieces and loose tiles to cut out.

use std::collections::BTreeMap;

use crate::{
    book::{Backs, Body, Cutout, Cutouts, Figure, Look, Mark, Part},
    diagnostic::{Diagnostic, Result},
    input::{
        keys::{PageKeys, ShopKeys},
        spec::Spec,
    },
    limits,
    wording::say,
};

/// Pieces printed for each side beyond those that start on the board.
const SPARE_PIECES: usize = 2;

/// One piece for each on `field`. `has_kings`: each is a man and a king joined at a fold.
pub fn pieces(spec: &Spec, field: &Figure, has_kings: bool) -> Result<Part> {
    let mut counts = BTreeMap::new();
    for (_, side) in field.pick(|look| Some((look.mark?.as_piece()?.0, look.color))) {
        *counts.entry(side).or_insert(0) += 1;
    }
    if counts.is_empty() {
        return Err(Diagnostic::error(say!(no_pieces))
            .about(&[PageKeys::pieces])
            .remedy(say!(no_pieces_hint), &[(PageKeys::pieces, "")]));
    }
    for dark in [false, true] {
        if counts.keys().all(|(is_dark, _)| *is_dark != dark) {
            counts.insert((dark, None), 0);
        }
    }
    let kind = |((dark, color), count): ((bool, _), usize)| {
        let face = |king: bool| Look {
            color,
            ..Look::marked(Mark::piece(dark, king))
        };
        Cutout {
            front: face(false),
            back: has_kings.then(|| face(true)),
            count: count + SPARE_PIECES,
        }
    };
    let (title, instructions) = match has_kings {
        true => (say!(checkers_pieces), say!(checkers_pieces_text)),
        false => (say!(plain_pieces), say!(plain_pieces_text)),
    };
    let (grid, kinds) = (
        spec.fields[0].grid.clone(),
        counts.into_iter().map(kind).collect(),
    );
    let cutouts = Cutouts {
        instructions: instructions.of(spec.lang),
        is_square: true,
        grid,
        backs: Backs::Fold,
        kinds,
    };
    Ok(Part::titled(title.of(spec.lang), Body::Cutouts(cutouts)))
}

/// The `[[tiles]]`, if there are any. Alone, they take the sheet's own title.
pub fn tiles(spec: &Spec, is_alone: bool) -> Result<Option<Part>> {
    let (count, most) = (
        spec.tiles.iter().map(|tile| tile.count).sum::<usize>(),
        limits::TILES,
    );
    if count > most {
        let message = say!(too_many_tiles, count, most);
        return Err(Diagnostic::error(message).about(&[ShopKeys::tiles]));
    }
    let instructions = match (
        spec.tiles.iter().any(|tile| tile.back.is_some()),
        spec.backs,
    ) {
        (false, _) => say!(tiles_text),
        (true, Backs::Fold) => say!(folded_tiles_text),
        (true, Backs::Duplex) => say!(duplex_tiles_text),
    };
    let (grid, kinds) = (spec.fields[0].grid.clone(), spec.tiles.clone());
    let cutouts = Cutouts {
        instructions: instructions.of(spec.lang),
        is_square: false,
        grid,
        backs: spec.backs,
        kinds,
    };
    let title = spec
        .wording
        .heading
        .title
        .clone()
        .filter(|_| is_alone)
        .unwrap_or_else(|| say!(tiles_title).of(spec.lang));
    Ok((count > 0).then(|| Part::titled(title, Body::Cutouts(cutouts))))
}
