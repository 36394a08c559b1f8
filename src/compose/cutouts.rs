//! Pieces and loose tiles to cut out.

use std::collections::BTreeMap;

use crate::{
    book::{Backs, Body, Cutout, Cutouts, Figure, Look, Mark, Part},
    diagnostic::{Diagnostic, Result},
    games::PieceSheet,
    input::{
        keys::{PageKeys, ShopKeys},
        spec::Spec,
    },
    limits,
    wording::say,
};

/// Pieces printed for each side beyond those that start on the board.
const SPARE_PIECES: usize = 2;

/// One piece for each on `field`, as the game prints them or else as plain discs.
pub fn pieces(spec: &Spec, field: &Figure, of_game: Option<PieceSheet>) -> Result<Part> {
    let PieceSheet {
        title,
        instructions,
        has_backs,
    } = of_game.unwrap_or_else(|| PieceSheet {
        title: say!(plain_pieces),
        instructions: say!(plain_pieces_text),
        has_backs: false,
    });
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
    let mut kinds = Vec::new();
    for ((is_dark, color), count) in counts {
        let face = |is_crowned: bool| Look {
            color,
            ..Look::marked(Mark::piece(is_dark, is_crowned))
        };
        kinds.push(Cutout {
            front: face(false),
            back: has_backs.then(|| face(true)),
            count: count + SPARE_PIECES,
        });
    }
    let cutouts = Cutouts {
        instructions: instructions.of(spec.lang),
        is_square: true,
        grid: spec.fields[0].grid.clone(),
        backs: Backs::Fold,
        back_offset: spec.back_offset,
        kinds,
    };
    Ok(Part::titled(title.of(spec.lang), Body::Cutouts(cutouts)))
}

/// The `[[tiles]]`, if there are any. Alone, they take the sheet's own title.
pub fn tiles(spec: &Spec, is_alone: bool) -> Result<Option<Part>> {
    let count: usize = spec.tiles.iter().map(|tile| tile.count).sum();
    if count == 0 {
        return Ok(None);
    }
    if count > limits::TILES {
        let message = say!(too_many_tiles, count, most = limits::TILES);
        return Err(Diagnostic::error(message).about(&[ShopKeys::tiles]));
    }
    let instructions = match spec.backs {
        _ if spec.tiles.iter().all(|tile| tile.back.is_none()) => say!(tiles_text),
        Backs::Fold => say!(folded_tiles_text),
        Backs::Duplex => say!(duplex_tiles_text),
    };
    let cutouts = Cutouts {
        instructions: instructions.of(spec.lang),
        is_square: false,
        grid: spec.fields[0].grid.clone(),
        backs: spec.backs,
        back_offset: spec.back_offset,
        kinds: spec.tiles.clone(),
    };
    let title = match &spec.wording.heading.title {
        Some(title) if is_alone => title.clone(),
        _ => say!(tiles_title).of(spec.lang),
    };
    Ok(Some(Part::titled(title, Body::Cutouts(cutouts))))
}
