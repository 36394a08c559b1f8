//! Each cell's address, at its top so that the middle stays free. Lengths are shares of a cell.

use std::collections::HashSet;

use super::surface::Surface;
use crate::{
    content::{Figure, Layer, LineStyle, Look},
    geom::{Color, PT, Point},
    hex::Cell,
    layout::{greatest, theme::DARK_GREY},
    text::{Run, Style},
};

/// How far above the cell's centre an address stands.
const ABOVE: f64 = 0.31;
const ABOVE_ON_MAP: f64 = 0.35;

/// The addresses, and the top of the room that they leave in a cell, as a negative offset from its centre.
pub fn set(surface: &Surface<'_>) -> (Vec<Run>, f64) {
    let figure = surface.figure;
    let (true, Some(addressing)) = (figure.shows_addresses, &figure.addressing) else {
        return (Vec::new(), -0.5);
    };
    let typesetter = &surface.context.typesetter;
    let count = figure.board.cells().len();
    let mut runs = Vec::with_capacity(count);
    let ink = |number| match surface.ground(number) {
        ground if figure.is_map => ground.tone(Color::FOR_WORDS),
        ground => surface.ink(None, DARK_GREY, ground, Color::FOR_WORDS),
    };
    let inks = Vec::from_iter((0..surface.looks.len()).map(ink));
    let described = described(figure);
    for (cell, number) in surface.cells() {
        let black = || Color::BLACK.legible_on(&[surface.ground(number)], Color::FOR_WORDS);
        let style = match described.contains(&cell) {
            true => Style::bold(1.0).colored(black()),
            false => Style::regular(1.0).colored(inks[number]),
        };
        runs.push(typesetter.one_of_many(&addressing.print(cell), style, count));
    }
    let (above, em) = if figure.is_map {
        (ABOVE_ON_MAP, 0.11)
    } else {
        (ABOVE, 0.15)
    };
    let flats = surface.measure.free;
    let widest = greatest(runs.iter().map(Run::width));
    let asked = figure.frame.label_size;
    let wanted = asked.unwrap_or((em * flats).max(6.5 * PT).max(surface.context.min_em()));
    // The em that the top of a cell has room for, by its height and by its width.
    let mut max = (0.18 * flats).min(0.46 * flats / widest);
    let mut up = above * flats;
    // In a small cell that has nothing else, the middle has room for larger type.
    if max < asked.unwrap_or(Style::READABLE) && is_bare(surface) {
        max = (0.4 * flats).min(0.76 * flats / widest);
        up = 0.0;
    }
    let size = wanted.min(max);
    let centre = |cell| surface.lattice.centre(cell) - Point::new(0.0, up);
    let placed = runs.into_iter().zip(figure.board.cells());
    let placed = placed.map(|(run, &cell)| run.sized(size).centred(centre(cell)));
    (placed.collect(), -above + 0.5 * size / flats + 0.015)
}

/// The cells that have an entry in the referee's key. Their addresses are bold.
pub fn described(figure: &Figure) -> HashSet<Cell> {
    figure
        .descriptions
        .iter()
        .flat_map(|it| it.cells.iter().copied())
        .collect()
}

/// Whether the middle of every cell is empty.
fn is_bare(surface: &Surface<'_>) -> bool {
    let is_only_colour = |look: &Look| {
        Look {
            fill: None,
            color: None,
            ..look.clone()
        } == Look::default()
    };
    let is_path = |layer: &Layer| matches!(layer, Layer::Path(..));
    surface.lines.style != LineStyle::Centres
        && surface.looks.iter().all(is_only_colour)
        && !surface.figure.layers.iter().any(is_path)
}
