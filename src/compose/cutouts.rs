//! Pieces and loose tiles to cut out.

use std::collections::BTreeMap;

use crate::{
    config::{
        keys::{FileKeys, LookKeys, PageKeys, ShapeKeys, ShopKeys, Table, TileKeys},
        spec::{self, Spec},
    },
    content::{
        Backs, Body, CutLines, Cutout, Cutouts, Cutting, Face, Figure, LineStyle, Look, Mark,
        PageRun, TileShape,
    },
    diagnostic::{Diagnostic, Result},
    games::{PieceSheet, Work},
    geom::{Color, Size},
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
        let face = |is_crowned: bool| Face {
            look: Look {
                color,
                ..Look::marked(Mark::piece(is_dark, is_crowned))
            },
            ..Face::default()
        };
        kinds.push(Cutout {
            front: face(false),
            back: has_backs.then(|| face(true)),
            count: count + SPARE_PIECES,
            shape: TileShape::Square,
            size: None,
            gap: None,
            has_two_gaps: false,
            text_size: None,
        });
    }
    let cutouts = Cutouts {
        instructions: instructions.of(spec.lang),
        are_pieces: true,
        grid: spec.fields[0].grid.clone(),
        backs: Backs::Fold,
        back_offset: spec.back_offset,
        cutting: Cutting::default(),
        kinds,
    };
    Ok(PageRun::titled(title.of(spec.lang), Body::Cutouts(cutouts)))
}

/// The `headings` of one `[[tiles]]` table merged with the sheet's. The table's win, except over a flag.
fn headings(table: &Table, keys: &TileKeys, spec: &Spec) -> Result<Headings> {
    let (own, shared) = (Headings::of(table)?, Headings::of(&spec.table)?);
    let is_stronger = spec.keys::<FileKeys>().headings.rank() > keys.headings.rank();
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
        let keys: TileKeys = spec::without_fields(table).read()?;
        match keys.from.located() {
            None => tables.push(table.clone()),
            Some(file) => {
                let reader = work.env.readers()?.tile_table;
                let (name, bytes) = work.env.read(&file)?;
                let read = reader(&name, &bytes, table, &headings(table, &keys, spec)?)?;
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
    let text_size = spec.fields[0].keys::<LookKeys>().text_size.get();
    for kind in &mut kinds {
        kind.gap = kind.gap.or(gap.map(|gap| Size::new(gap, gap)));
        kind.text_size = kind.text_size.or(text_size);
    }
    Ok(kinds)
}

/// For `mono`: gives up to four sides greys that differ at arm's length, from white for the lightest colour.
/// A pattern, which more colours get, would hide a counter's small words.
fn in_greys(kinds: &mut [&mut Cutout]) {
    const GREYS: [&[u8]; 4] = [&[255], &[255, 170], &[255, 185, 100], &[255, 205, 150, 80]];
    let fill = |face: &Face| face.look.fill.unwrap_or(Color::WHITE).over(Color::WHITE);
    let mut colors = Vec::from_iter(kinds.iter().map(|kind| fill(&kind.front)));
    colors.sort_by_key(|color| (255 - color.luma(), color.0));
    colors.dedup();
    if colors.len() > GREYS.len() || colors.iter().all(|color| color.is_grey()) {
        return;
    }
    let grey = |face: &Face| {
        let rank = colors.iter().position(|&color| color == fill(face))?;
        Some(Color::grey(GREYS[colors.len() - 1][rank]))
    };
    for kind in kinds {
        let of_front = grey(&kind.front);
        for face in std::iter::once(&mut kind.front).chain(&mut kind.back) {
            // A back in a tint of its own is still of its front's side.
            (face.look.fill, face.look.color) = (grey(face).or(of_front), None);
        }
    }
}

/// A label cannot fold, so a back takes a label of its own.
fn each_face_alone(kind: &Cutout) -> impl Iterator<Item = Cutout> {
    kind.faces().map(|face| Cutout {
        front: face.clone(),
        back: None,
        ..kind.clone()
    })
}

/// The keys for lines are the board's, unless the tiles are all that the sheet has.
fn cutting(spec: &Spec, is_alone: bool) -> Cutting {
    let shop: &ShopKeys = spec.keys();
    let mut cutting = Cutting {
        lines: shop.cut_lines.get(),
        has_crop_marks: shop.crop_marks.is_given() && shop.crop_marks.value(),
        ..Cutting::default()
    };
    if is_alone {
        let lines = &spec.fields[0].grid.lines;
        (cutting.width, cutting.color) = (lines.width, lines.color);
        cutting.is_dashed = lines.style == LineStyle::Dashed;
        cutting.lines = cutting.lines.or(match lines.style {
            LineStyle::Solid | LineStyle::Dashed => None,
            LineStyle::Corners => Some(CutLines::Marks),
            LineStyle::Centres | LineStyle::None => Some(CutLines::None),
        });
    }
    cutting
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
        cutting: cutting(spec, is_alone),
        kinds: kinds_of_tiles(spec, work)?,
    };
    if spec.setup.is_mono {
        // Hexagons beside a board are its terrain, and keep its patterns.
        let kinds = cutouts.kinds.iter_mut();
        in_greys(&mut Vec::from_iter(
            kinds.filter(|it| is_alone || it.shape != TileShape::Hexagon),
        ));
    }
    if cutouts.has_backs() {
        cutouts.backs = spec.keys::<ShopKeys>().backs.value();
    }
    if cutouts.is_folded() && cutouts.are_labels(&spec.setup) {
        cutouts.kinds = cutouts.kinds.iter().flat_map(each_face_alone).collect();
    }
    let own_title = &spec.wording.heading.title;
    let mut instructions = Vec::new();
    let has_outlines = (cutouts.cutting.lines).is_none_or(|it| it == CutLines::Outline);
    if !has_outlines {
        instructions.extend(cutouts.is_folded().then(|| say!(fold_text)));
    } else if cutouts.is_duplex() {
        instructions.push(say!(duplex_tiles_text));
    } else if cutouts.is_folded() {
        let folded = || cutouts.kinds.iter().filter(|kind| kind.back.is_some());
        let shapes = || folded().map(|kind| kind.shape);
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
