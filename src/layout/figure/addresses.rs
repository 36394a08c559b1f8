//! Each cell's address, at its top so that the middle stays free.

use super::surface::Surface;
use crate::{
    book::{Layer, LineStyle, Look},
    geom::{Color, PT, Point},
    text::{Run, Style},
};

/// How far above the centre an address stands, in cells.
const ABOVE: f64 = 0.31;

/// The addresses, and how far from the centre (negative, in cells) the rest of a cell may reach upwards.
pub fn set(surface: &Surface<'_>) -> (Vec<Run>, f64) {
    let (figure, flats) = (surface.figure, surface.measure.free);
    let Some(addressing) = figure
        .addressing
        .as_ref()
        .filter(|_| figure.shows_addresses)
    else {
        return (Vec::new(), -0.5);
    };
    let line = |(cell, number)| {
        let color = surface.ink(
            None,
            Color::grey(70),
            surface.ground(number),
            Color::FOR_WORDS,
        );
        surface
            .context
            .typesetter
            .line(&addressing.write(cell), Style::regular(1.0).colored(color))
    };
    let runs: Vec<Run> = surface.cells().map(line).collect();
    let widest = runs.iter().map(Run::width).fold(0.0, f64::max);
    let at_top = (0.18 * flats).min(0.46 * flats / widest);
    // In a small cell that has nothing else, the middle has room for larger type.
    let is_empty = |look: &Look| {
        *look
            == Look {
                fill: look.fill,
                color: look.color,
                ..Look::default()
            }
    };
    let is_bare = figure.frame.lines.style != LineStyle::Centres
        && surface.looks.iter().all(is_empty)
        && !figure
            .layers
            .iter()
            .any(|layer| matches!(layer, Layer::Path(..)));
    let wanted = figure
        .frame
        .label_size
        .unwrap_or((0.15 * flats).max(6.5 * PT));
    let (most, up) =
        match is_bare && at_top < wanted.min(figure.frame.label_size.unwrap_or(Style::READABLE)) {
            true => ((0.4 * flats).min(0.76 * flats / widest), 0.0),
            false => (at_top, ABOVE * flats),
        };
    let size = wanted.min(most);
    let placed = |(run, &cell): (Run, _)| {
        run.sized(size)
            .centred(surface.lattice.centre(cell) - Point::new(0.0, up))
    };
    (
        runs.into_iter()
            .zip(figure.board.cells())
            .map(placed)
            .collect(),
        -ABOVE + 0.5 * size / flats + 0.015,
    )
}
