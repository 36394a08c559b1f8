//! One field or diagram as a figure: its addresses resolved, and everything on it a layer.

use std::{collections::BTreeSet, sync::Arc};

use crate::{
    book::{Counts, Figure, LargeCells, Layer, Look, Mark, Outline, Trace},
    diagnostic::{Diagnostic, Result, excerpt},
    games::{GAMES, Play, Work},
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
    let (grid, whole) = (&field.grid, field.grid.board(counts));
    let addressing = Arc::new(Addressing::new(&grid.labels.scheme, &whole));
    check_addresses(field, &whole, &addressing)?;
    // Holes take cells away but move no label, and a range may still end on one.
    let selector = Selector::new(&whole, &addressing, &work.visited);
    let holes: BTreeSet<Cell> = selector.many(&field.holes)?.into_iter().collect();
    let board = Arc::new(
        whole
            .part(|cell| !holes.contains(&cell))
            .ok_or_else(|| field.holes[0].error(say!(no_cell_left)))?,
    );
    let corner_cells = match (grid.shape(counts), grid.lines.sides.is_empty()) {
        (_, true) => Vec::new(),
        (Some(shape), _) => shape.corner_cells(grid.orientation),
        (None, _) => rhombus_of(whole.cells().iter().copied(), grid.orientation)
            .map_or(Vec::new(), |(_, corners)| corners.to_vec()),
    };
    let mut figure = Figure {
        frame: grid.frame_round(&whole, &addressing),
        grid: Some(grid.clone()),
        addressing: Some(addressing.clone()),
        shows_addresses: grid.labels.inside,
        corner_cells,
        underlay: field.underlay.clone(),
        large_cells: large_cells(field, &selector)?,
        lettering: field.lettering,
        ..Figure::blank(board.clone())
    };
    for (third, fill) in field
        .fill
        .iter()
        .enumerate()
        .filter_map(|(third, fill)| Some((third, (*fill)?)))
    {
        figure.paint(
            board
                .cells()
                .iter()
                .copied()
                .filter(|&cell| grid.orientation.third(cell) == third),
            Look::filled(fill),
        );
    }
    if let (Outline::Map(map), true) = (&grid.outline, field.shows_chars) {
        for character in map
            .iter()
            .map(|(_, drawn)| *drawn)
            .filter(|c| !['o', 'о'].contains(c))
            .collect::<BTreeSet<char>>()
        {
            figure.paint(
                drawn_as(field, character),
                Look::saying(&character.to_string()),
            );
        }
    }
    field
        .paints
        .iter()
        .try_for_each(|own| paint(&mut figure, field, own, &selector))?;
    field.drawn_lines.iter().try_for_each(|own| {
        line(
            &mut figure,
            own,
            &selector,
            spec.wording.legend == Some(true),
        )
    })?;
    let in_play = Selector::new(&board, &addressing, &work.visited);
    play.iter()
        .try_for_each(|play| play.set_up(spec, &mut figure, &in_play))?;
    arrows(&mut figure, field, &in_play)?;
    GAMES
        .iter()
        .try_for_each(|game| (game.annotate)(field, &mut figure, &in_play))?;
    around(&mut figure, field, &in_play)?;

    if let Some(first) = field.crop.first() {
        let shown: BTreeSet<Cell> = selector.many(&field.crop)?.into_iter().collect();
        let part = board
            .part(|cell| shown.contains(&cell))
            .ok_or_else(|| first.error(say!(empty_crop)))?;
        (figure.frame, figure.grid) = (grid.frame_round(&part, &addressing), None);
        (figure.board, figure.cropped_from) = (Arc::new(part), Some(board));
    }
    Ok(figure)
}

fn drawn_as(field: &FieldSpec, character: char) -> impl Iterator<Item = Cell> {
    let map = if let Outline::Map(map) = &field.grid.outline {
        map.as_slice()
    } else {
        &[]
    };
    map.iter()
        .filter(move |(_, drawn)| *drawn == character)
        .map(|(cell, _)| *cell)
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
        cells.extend(drawn_as(field, *character));
    }
    let discs: Vec<String> = match &paint.discs[..] {
        [] => Vec::new(),
        [only] if only.is("auto") => (1..=cells.len()).map(|number| number.to_string()).collect(),
        [only] => vec![only.shown(); cells.len()],
        each if each.len() == cells.len() => each.iter().map(|disc| disc.shown()).collect(),
        each => {
            let (discs, cells) = (each.len(), cells.len());
            return Err(each[0].error(say!(wrong_disc_count, discs, cells)));
        }
    };
    figure.paint(cells.clone(), paint.look.clone());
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
            // The words stand once, beside the longest stretch.
            let (text, paths) = (
                pen.text
                    .take()
                    .or(line.name.clone().filter(|_| !has_legend)),
                selector.paths(&line.at)?,
            );
            let longest = (0..paths.len()).max_by_key(|&index| paths[index].len());
            for (index, stops) in paths.into_iter().enumerate() {
                let text = text.clone().filter(|_| Some(index) == longest);
                figure.layers.push(Layer::Path(
                    stops,
                    crate::book::Pen {
                        text,
                        ..pen.clone()
                    },
                    trace,
                ));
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
    field.use_addresses()?;
    for (arrow, pen) in arrows.iter().zip(field.arrow_pens()?.iter().cycle()) {
        let mut cells = arrow
            .stops()
            .iter()
            .map(|stop| selector.one(stop))
            .collect::<Result<Vec<_>>>()?;
        cells.dedup();
        if cells.len() < 2 {
            return Err(arrow.must_be(&say!(several_addresses)));
        }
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
        field.use_addresses()?;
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
