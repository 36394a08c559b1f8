//! Pieces and loose tiles to cut out.

use std::collections::BTreeMap;

use crate::{
    config::{
        keys::{FileKeys, PageKeys, ShapeKeys, ShopKeys, Table, TileKeys},
        spec::{
            Spec, {self},
        },
    },
    content::{Backs, Body, Cutout, Cutouts, Figure, Look, Mark, PageRun, TileShape},
    diagnostic::{Diagnostic, Result},
    games::{PieceSheet, Work},
    i18n::say,
    import::Headings,
    limits,
};

/// Pieces printed for each side beyond those that start on the board.
const SPARE_PIECES: usize = 2;

/// A page run with a piece to cut out for each one on `field`, in the game's style or else as plain discs.
pub fn pieces(spec: &Spec, field: &Figure, of_game: Option<PieceSheet>) -> Result<PageRun> {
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
            shape: TileShape::Square,
            size: None,
            gap: None,
        });
    }
    let cutouts = Cutouts {
        instructions: instructions.of(spec.lang),
        are_pieces: true,
        grid: spec.fields[0].grid.clone(),
        backs: Backs::Fold,
        back_offset: spec.back_offset,
        kinds,
    };
    Ok(PageRun::titled(title.of(spec.lang), Body::Cutouts(cutouts)))
}

/// The `headings` of one `[[tiles]]` table merged with the sheet's. The table's win, except over a flag.
fn headings(table: &Table, spec: &Spec) -> Result<Headings> {
    let (own, shared) = (Headings::of(table)?, Headings::of(&spec.table)?);
    let is_stronger =
        spec.keys::<FileKeys>().headings.rank() > table.read::<TileKeys>()?.headings.rank();
    Ok(if is_stronger {
        shared.over(own)
    } else {
        own.over(shared)
    })
}

/// The `[[tiles]]` tables. One that names a spreadsheet is replaced by a table for each row.
pub fn tile_tables(spec: &Spec, work: &Work<'_>) -> Result<Vec<Table>> {
    let mut tables = Vec::new();
    for table in &spec.tiles {
        match table.read::<TileKeys>()?.from.located() {
            None => tables.push(table.clone()),
            Some(file) => {
                let reader = work.env.readers()?.tile_table;
                let (name, bytes) = work.env.read(&file)?;
                let read = reader(&name, &bytes, table, &headings(table, spec)?)?;
                work.sink.warn(read.warnings);
                tables.extend(read.rows);
            }
        }
        // Many tables may each add a spreadsheet's rows, so stop once the limit is passed.
        if tables.len() > limits::TILES {
            break;
        }
    }
    Ok(tables)
}

fn kinds_of_tiles(spec: &Spec, work: &Work<'_>) -> Result<Vec<Cutout>> {
    let mut kinds = tile_tables(spec, work)?
        .iter()
        .map(spec::tile)
        .collect::<Result<Vec<_>>>()?;
    let count = kinds.iter().map(|kind| kind.count).sum::<usize>();
    if count > limits::TILES {
        let message = say!(too_many_tiles, count, max = limits::TILES);
        return Err(Diagnostic::error(message).about(&[ShopKeys::tiles]));
    }
    let gap = spec.fields[0].keys::<ShapeKeys>().gap.get();
    kinds
        .iter_mut()
        .for_each(|kind| kind.gap = kind.gap.or(gap));
    Ok(kinds)
}

/// The page run of the `[[tiles]]`, if there are any. If they are all that the sheet has (`is_alone`),
/// they take its title. On a sheet with no title they have none.
pub fn tiles(spec: &Spec, is_alone: bool, work: &Work<'_>) -> Result<Option<PageRun>> {
    if spec.tiles.is_empty() {
        return Ok(None);
    }
    let mut cutouts = Cutouts {
        instructions: String::new(),
        are_pieces: false,
        grid: spec.fields[0].grid.clone(),
        backs: Backs::Fold,
        back_offset: spec.back_offset,
        kinds: kinds_of_tiles(spec, work)?,
    };
    if cutouts.has_backs() {
        cutouts.backs = spec.keys::<ShopKeys>().backs.value();
    }
    let own_title = &spec.wording.heading.title;
    let mut instructions = Vec::new();
    if cutouts.is_duplex() {
        instructions.push(say!(duplex_tiles_text));
    } else if cutouts.is_folded() {
        let shapes = || cutouts.kinds.iter().map(|kind| kind.shape);
        let has_corners = shapes().any(|shape| shape != TileShape::Round);
        let has_round = shapes().any(|shape| shape == TileShape::Round);
        instructions.extend(has_corners.then(|| say!(folded_tiles_text)));
        instructions.extend(has_round.then(|| say!(folded_round_text)));
    } else if own_title.is_some() {
        instructions.push(say!(tiles_text));
    }
    cutouts.instructions = Vec::from_iter(instructions.iter().map(|it| it.of(spec.lang))).join(" ");
    let title = match own_title {
        Some(title) if is_alone => title.clone(),
        _ => say!(tiles_title).of(spec.lang),
    };
    let mut run = PageRun::titled(title, Body::Cutouts(cutouts));
    run.heading.title.take_if(|_| own_title.is_none());
    Ok(Some(run))
}
