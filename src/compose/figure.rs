//! One field or diagram as a figure: its addresses resolved, and everything on it a layer.

use std::{collections::BTreeSet, sync::Arc};

use super::{
    map::{self, MapStyle},
    referee,
};
use crate::{
    config::{
        keys::{DrawingKeys, LabelKeys, LookKeys},
        spec::{FieldSpec, LineShape, LineSpec, Paint, Selector, Spec},
    },
    content::{Counts, Figure, Grid, LargeCells, Layer, Look, Mark, Outline, Pen, Trace, View},
    diagnostic::{Diagnostic, Result, excerpt},
    games::{Play, Work},
    geom::Color,
    hex::{Addressing, Board, Cell, rhombus_of},
    i18n::say,
    registry::annotations,
};

/// Makes the figure of `field`, with the game `play` set up on it.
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
    let explored = field.explored(&selector)?;
    let style = MapStyle::of(spec, field);
    let mut figure = Figure {
        is_map: style.is_map,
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
    figure.lettering.may_overflow |=
        style.is_map && !field.keys::<LookKeys>().text_overflow.is_given();
    // With `mono`, open land is bare paper.
    let fill = if style.is_mono && field.fill == [field.fill[0]; 3] {
        [None; 3]
    } else {
        field.fill
    };
    fill_ground(&mut figure, fill, board.cells());
    show_characters(&mut figure, field);
    let mut key = referee::KeyMaker::new(field, spec.lang);
    let mut hidden = Vec::<Cell>::new();
    for (paint, look) in field.paints.iter().zip(style.looks()) {
        let cells = painted_cells(field, paint, &selector)?;
        key.add_paint(
            paint,
            &cells,
            paint.description.as_ref().map(|it| work.nodes_of(it)),
        );
        if paint.hides_its_cells() {
            hidden.extend(&cells);
        }
        let layers = paint_layers(paint, look, cells)?;
        figure.add(layers, paint.is_secret);
    }
    for line in &field.drawn_lines {
        let layers = line_layers(
            line,
            style.pen(line),
            &selector,
            spec.wording.legend == Some(true),
        )?;
        key.add_line(line, &layers);
        figure.add(layers, line.is_secret);
    }
    map::run_rivers_to_shores(&mut figure);
    let in_play = work.selector(&board, &addressing);
    if let Some(play) = play {
        play.set_up(spec, &mut figure, &in_play)?;
    }
    arrows(&mut figure, field, &in_play)?;
    for annotation in annotations() {
        work.sink
            .warn(annotation.draw(field, &mut figure, &in_play)?);
    }
    around(&mut figure, field, &in_play)?;

    if let Some(first) = field.crop.first() {
        let shown = BTreeSet::from_iter(selector.many(&field.crop)?);
        let Some(part) = figure.board.part(|cell| shown.contains(&cell)) else {
            return Err(first.error(say!(empty_crop)));
        };
        figure.frame = grid.frame_round(&part, &addressing);
        figure.grid = None;
        figure.cropped_from = Some(std::mem::replace(&mut figure.board, Arc::new(part)));
    }
    if spec.view() == View::Referee {
        key.finish(&mut figure);
        if let Some(explored) = explored {
            referee::outline_explored(&mut figure, explored);
        }
    } else if explored.is_some() || !hidden.is_empty() {
        let mut open = explored.unwrap_or_else(|| whole.cells().iter().copied().collect());
        hidden.retain(|cell| open.remove(cell));
        figure.conceal(open);
        // A hidden cell keeps the board's own fill, since a blank one would give the secret away.
        fill_ground(&mut figure, fill, &hidden);
    }
    Ok(figure)
}

/// The corner cells, where the board's coloured sides meet.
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

/// Gives `cells` the board's own fill.
fn fill_ground(figure: &mut Figure, fills: [Option<Color>; 3], cells: &[Cell]) {
    let board = figure.board.clone();
    for (third, fill) in fills.into_iter().enumerate() {
        let Some(fill) = fill else { continue };
        let cells = cells.iter().copied();
        figure.paint(
            cells.filter(|&cell| board.orientation().third(cell) == third),
            Look::filled(fill),
        );
    }
}

/// Writes the characters of the board's map into its cells, if that is asked for.
fn show_characters(figure: &mut Figure, field: &FieldSpec) {
    if field.shows_chars
        && let Outline::Map(map) = &field.grid.outline
    {
        let characters = BTreeSet::from_iter(map.iter().map(|(_, drawn)| *drawn));
        // A Latin or a Cyrillic о is a plain cell.
        for character in characters.into_iter().filter(|c| !['o', 'о'].contains(c)) {
            let secrets = field.paints.iter().filter(|paint| paint.is_secret);
            let mut painted = secrets.flat_map(|paint| &paint.character);
            let is_secret = painted.any(|(painted, _)| *painted == character);
            let look = Look::saying(&character.to_string());
            let layer = Layer::cells(field.drawn_as(character), look);
            figure.add(vec![layer], is_secret);
        }
    }
}

pub fn painted_cells(
    field: &FieldSpec,
    paint: &Paint,
    selector: &Selector<'_>,
) -> Result<Vec<Cell>> {
    let mut cells = selector.many(&paint.at)?;
    if let Some((character, origin)) = &paint.character {
        selector.spend(selector.board.cells().len(), origin)?;
        cells.extend(field.drawn_as(*character));
    }
    Ok(cells)
}

/// The disc number for each of `count` cells. Empty if all have the same number, or none.
pub fn discs(paint: &Paint, count: usize) -> Result<Vec<String>> {
    match &paint.discs[..] {
        [only] if only.is("auto") => Ok((1..=count).map(|number| number.to_string()).collect()),
        [] | [_] => Ok(Vec::new()),
        each if each.len() == count => Ok(each.iter().map(|disc| disc.shown()).collect()),
        each => Err(each[0].error(say!(wrong_disc_count, discs = each.len(), cells = count))),
    }
}

fn paint_layers(paint: &Paint, mut look: Look, cells: Vec<Cell>) -> Result<Vec<Layer>> {
    let discs = discs(paint, cells.len())?;
    if discs.is_empty() {
        look.disc = paint.discs.first().map(|only| only.shown().into());
    }
    let mut layers = vec![Layer::Cells(cells.clone(), look)];
    for (cell, disc) in cells.into_iter().zip(discs) {
        let look = Look {
            disc: Some(disc.into()),
            ..Look::default()
        };
        layers.push(Layer::cells([cell], look));
    }
    Ok(layers)
}

fn line_layers(
    line: &LineSpec,
    mut pen: Pen,
    selector: &Selector<'_>,
    has_legend: bool,
) -> Result<Vec<Layer>> {
    let mut text = pen.text.take();
    if !has_legend {
        text = text.or(line.name.clone());
    }
    let mut layers = Vec::new();
    match line.shape {
        LineShape::Edges => layers.push(Layer::Edges(selector.edges(&line.at)?, pen)),
        LineShape::Region(fill) => {
            let cells = selector.many(&line.at)?;
            layers.extend(fill.map(|fill| Layer::Cells(cells.clone(), Look::filled(fill))));
            layers.push(Layer::Region(cells, pen));
        }
        LineShape::Path(Trace::Jumps) => {
            for stops in selector.routes(&line.at) {
                let cells = selector.jumps(&stops, &stops[0])?;
                let mut pen = pen.clone();
                pen.text = text.take();
                layers.push(Layer::through(&cells, pen, Trace::Jumps));
            }
        }
        LineShape::Path(trace) => {
            let paths = selector.paths(&line.at)?;
            let longest = (0..paths.len()).max_by_key(|&index| paths[index].stops.len());
            for (index, stretch) in paths.into_iter().enumerate() {
                let mut pen = pen.clone();
                // A path's text is printed once, beside its longest stretch.
                if Some(index) == longest {
                    pen.text = text.take();
                }
                let trace = trace.of_stretch(stretch.is_last);
                layers.push(Layer::Path(stretch.stops, pen, trace));
            }
        }
    }
    Ok(layers)
}

fn arrows(figure: &mut Figure, field: &FieldSpec, selector: &Selector<'_>) -> Result<()> {
    let arrows = field.keys::<DrawingKeys>().arrows.list(&[',', ';']);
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
    let keys: &DrawingKeys = field.keys();
    let cells = selector.many(&keys.around.items())?;
    if !cells.is_empty() {
        figure.paint(
            selector.board.around(&cells),
            Look {
                color: keys.around_color.get(),
                ..Look::marked(Mark::Dot)
            },
        );
    }
    Ok(())
}

fn large_cells(field: &FieldSpec, selector: &Selector<'_>) -> Result<Option<LargeCells>> {
    let keys: &LookKeys = field.keys();
    let Some(factor) = keys.large_cells.get() else {
        return Ok(None);
    };
    let centre = keys
        .large_cells_at
        .located()
        .map_or_else(|| Ok(selector.board.middle()), |at| selector.one(&at))?;
    Ok(Some(LargeCells {
        factor,
        centre,
        color: keys.large_cells_color.get(),
    }))
}

pub fn check_addresses(field: &FieldSpec, board: &Board, addressing: &Addressing) -> Result<()> {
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
