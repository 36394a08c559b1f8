//! One field or diagram as a figure: its addresses resolved, and everything on it a layer.

use std::{collections::BTreeSet, sync::Arc};

use crate::{
    book::{Counts, Figure, Grid, LargeCells, Layer, Look, Mark, Outline, Pen, Trace},
    diagnostic::{Diagnostic, Result, excerpt},
    games::{Play, Work, annotations},
    hex::{Addressing, Board, Cell, rhombus_of},
    input::{
        keys::{DrawingKeys, LabelKeys, LookKeys},
        spec::{FieldSpec, LineShape, LineSpec, Paint, Selector, Spec},
    },
    wording::say,
};

/// `play` is the game to set up on it.
pub fn make(
    spec: &Spec,
    field: &FieldSpec,
    counts: Counts,
    play: Option<&dyn Play>,
    work: &Work<'_>,
) -> Result<Figure> {
    let grid = &field.grid;
    let whole = grid.board(counts);
    let addressing = Arc::new(Addressing::new(&grid.labels.scheme, &whole));
    check_addresses(field, &whole, &addressing)?;
    // Holes take cells away but move no label, and a range may still end on one.
    let selector = work.selector(&whole, &addressing);
    let holes = BTreeSet::from_iter(selector.many(&field.holes)?);
    let Some(board) = whole.part(|cell| !holes.contains(&cell)).map(Arc::new) else {
        return Err(field.holes[0].error(say!(no_cell_left)));
    };
    let mut figure = Figure {
        frame: grid.frame_round(&whole, &addressing),
        grid: Some(grid.clone()),
        addressing: Some(addressing.clone()),
        shows_addresses: grid.labels.inside,
        corner_cells: corner_cells(grid, counts, &whole),
        underlay: field.underlay.clone(),
        large_cells: large_cells(field, &selector)?,
        lettering: field.lettering,
        ..Figure::blank(board.clone())
    };
    paint_ground(&mut figure, field);
    for cells in &field.paints {
        paint(&mut figure, field, cells, &selector)?;
    }
    for drawn in &field.drawn_lines {
        line(
            &mut figure,
            drawn,
            &selector,
            spec.wording.legend == Some(true),
        )?;
    }
    let in_play = work.selector(&board, &addressing);
    if let Some(play) = play {
        play.set_up(spec, &mut figure, &in_play)?;
    }
    arrows(&mut figure, field, &in_play)?;
    for annotation in annotations() {
        work.warn(annotation.draw(field, &mut figure, &in_play)?);
    }
    around(&mut figure, field, &in_play)?;

    if let Some(first) = field.crop.first() {
        let shown = BTreeSet::from_iter(selector.many(&field.crop)?);
        let Some(part) = board.part(|cell| shown.contains(&cell)) else {
            return Err(first.error(say!(empty_crop)));
        };
        figure.frame = grid.frame_round(&part, &addressing);
        figure.grid = None;
        figure.board = Arc::new(part);
        figure.cropped_from = Some(board);
    }
    Ok(figure)
}

/// Where coloured sides meet.
fn corner_cells(grid: &Grid, counts: Counts, whole: &Board) -> Vec<Cell> {
    if grid.lines.sides.is_empty() {
        return Vec::new();
    }
    if let Some(shape) = grid.shape(counts) {
        return shape.corner_cells(grid.orientation);
    }
    let rhombus = rhombus_of(whole.cells().iter().copied(), grid.orientation);
    rhombus.map_or(Vec::new(), |(_, corners)| corners.to_vec())
}

/// The board's own fill, and the characters of its map.
fn paint_ground(figure: &mut Figure, field: &FieldSpec) {
    let board = figure.board.clone();
    for (third, fill) in field.fill.into_iter().enumerate() {
        let Some(fill) = fill else { continue };
        let cells = board.cells().iter().copied();
        figure.paint(
            cells.filter(|&cell| board.orientation().third(cell) == third),
            Look::filled(fill),
        );
    }
    if field.shows_chars
        && let Outline::Map(map) = &field.grid.outline
    {
        let characters = BTreeSet::from_iter(map.iter().map(|(_, drawn)| *drawn));
        // A Latin or a Cyrillic о is a plain cell.
        for character in characters.into_iter().filter(|c| !['o', 'о'].contains(c)) {
            figure.paint(
                field.drawn_as(character),
                Look::saying(&character.to_string()),
            );
        }
    }
}

fn paint(
    figure: &mut Figure,
    field: &FieldSpec,
    paint: &Paint,
    selector: &Selector<'_>,
) -> Result<()> {
    let mut cells = selector.many(&paint.at)?;
    if let Some((character, origin)) = &paint.character {
        selector.spend(selector.board.cells().len(), origin)?;
        cells.extend(field.drawn_as(*character));
    }
    let mut look = paint.look.clone();
    let discs: Vec<String> = match &paint.discs[..] {
        [] => Vec::new(),
        [only] if only.is("auto") => (1..=cells.len()).map(|number| number.to_string()).collect(),
        [only] => {
            look.disc = Some(only.shown().into());
            Vec::new()
        }
        each if each.len() == cells.len() => each.iter().map(|disc| disc.shown()).collect(),
        each => {
            let message = say!(wrong_disc_count, discs = each.len(), cells = cells.len());
            return Err(each[0].error(message));
        }
    };
    figure.paint(cells.clone(), look);
    for (cell, disc) in cells.into_iter().zip(discs) {
        figure.paint(
            [cell],
            Look {
                disc: Some(disc.into()),
                ..Look::default()
            },
        );
    }
    Ok(())
}

fn line(
    figure: &mut Figure,
    line: &LineSpec,
    selector: &Selector<'_>,
    has_legend: bool,
) -> Result<()> {
    let mut pen = line.pen.clone();
    match line.shape {
        LineShape::Edges => figure
            .layers
            .push(Layer::Edges(selector.edges(&line.at)?, pen)),
        LineShape::Region(fill) => {
            let cells = selector.many(&line.at)?;
            figure
                .layers
                .extend(fill.map(|fill| Layer::Cells(cells.clone(), Look::filled(fill))));
            figure.layers.push(Layer::Region(cells, pen));
        }
        LineShape::Path(trace) => {
            let mut text = pen.text.take();
            if !has_legend {
                text = text.or(line.name.clone());
            }
            if trace == Trace::Jumps {
                for stops in selector.routes(&line.at) {
                    let cells = selector.jumps(&stops, &stops[0])?;
                    let text = text.take();
                    let pen = Pen {
                        text,
                        ..pen.clone()
                    };
                    figure.layers.push(Layer::through(&cells, pen, trace));
                }
                return Ok(());
            }
            let paths = selector.paths(&line.at)?;
            let longest = (0..paths.len()).max_by_key(|&index| paths[index].stops.len());
            for (index, stretch) in paths.into_iter().enumerate() {
                let mut pen = pen.clone();
                // The words stand once, beside the longest stretch.
                if Some(index) == longest {
                    pen.text = text.take();
                }
                let trace = trace.of_stretch(stretch.is_last);
                figure.layers.push(Layer::Path(stretch.stops, pen, trace));
            }
        }
    }
    Ok(())
}

fn arrows(figure: &mut Figure, field: &FieldSpec, selector: &Selector<'_>) -> Result<()> {
    let arrows = field.table.read::<DrawingKeys>().arrows.list(&[',', ';'])?;
    if arrows.is_empty() {
        return Ok(());
    }

    for (arrow, pen) in arrows.iter().zip(field.arrow_pens()?.iter().cycle()) {
        let cells = selector.jumps(&arrow.stops(), arrow)?;
        figure
            .layers
            .push(Layer::through(&cells, pen.clone(), Trace::Jumps));
    }
    Ok(())
}

fn around(figure: &mut Figure, field: &FieldSpec, selector: &Selector<'_>) -> Result<()> {
    let keys: DrawingKeys = field.table.read();
    let cells = selector.many(&keys.around.items()?)?;
    if !cells.is_empty() {
        figure.paint(
            selector.board.around(&cells),
            Look {
                color: keys.around_color.get()?,
                ..Look::marked(Mark::Dot)
            },
        );
    }
    Ok(())
}

fn large_cells(field: &FieldSpec, selector: &Selector<'_>) -> Result<Option<LargeCells>> {
    let keys: LookKeys = field.table.read();
    let Some(factor) = keys.large_cells.get()? else {
        return Ok(None);
    };
    let centre = keys
        .large_cells_at
        .located()?
        .map_or_else(|| Ok(selector.board.middle()), |at| selector.one(&at))?;
    Ok(Some(LargeCells {
        factor,
        centre,
        color: keys.large_cells_color.get()?,
    }))
}

fn check_addresses(field: &FieldSpec, board: &Board, addressing: &Addressing) -> Result<()> {
    let error =
        |message| Diagnostic::error(message).about(&[LabelKeys::letters, LabelKeys::separator]);
    for (index, axis) in field.grid.labels.scheme.axes.iter().enumerate() {
        let needed = axis.start + addressing.labels(index).len() as i64 - 1;
        if let Some(letters) = axis
            .letters
            .as_ref()
            .and_then(|it| it.limit())
            .filter(|&letters| (letters as i64) < needed)
        {
            return Err(
                error(say!(short_alphabet, letters, needed)).hint(say!(short_alphabet_hint))
            );
        }
    }
    let clash = |address: String| {
        error(say!(address_clash, address = excerpt(&address)))
            .remedy(say!(address_clash_hint), &[(LabelKeys::separator, "-")])
    };
    addressing.clash(board).map(clash).map_or(Ok(()), Err)
}
