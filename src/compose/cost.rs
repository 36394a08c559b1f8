//! Limits on what a sheet's figures draw. They are checked before the layout, which is the slow step.

use crate::{
    config::keys::{DrawingKeys, LabelKeys},
    content::{Figure, Layer},
    diagnostic::{Diagnostic, Result},
    hex::Cell,
    i18n::say,
    limits,
};

/// What the figures of one sheet have drawn so far.
#[derive(Clone, Copy, Default)]
pub struct Cost {
    line_steps: usize,
    labels: usize,
}

impl Cost {
    /// Adds the cost of `figure`, or fails if that passes a limit.
    pub fn with(self, figure: &Figure) -> Result<Self> {
        let cost = Self {
            line_steps: self.line_steps + line_steps(figure),
            labels: self.labels + labels(figure),
        };
        if cost.line_steps > limits::LINE_STEPS {
            let error = Diagnostic::error(say!(lines_too_long, max = limits::LINE_STEPS));
            return Err(error.about(&[DrawingKeys::path, DrawingKeys::region, DrawingKeys::edge]));
        }
        if cost.labels > limits::CELL_LABELS {
            let message = say!(
                too_many_labels,
                count = cost.labels,
                max = limits::CELL_LABELS
            );
            return Err(Diagnostic::error(message).about(&[DrawingKeys::cells, LabelKeys::labels]));
        }
        Ok(cost)
    }
}

fn line_steps(figure: &Figure) -> usize {
    let board = &figure.board;
    // For each cell, the last layer whose region it is in.
    let mut regions = vec![usize::MAX; board.cells().len()];
    let mut steps = 0;
    for (number, layer) in figure.layers.iter().enumerate() {
        match layer {
            Layer::Path(stops, ..) => steps += stops.len(),
            Layer::Edges(edges, _) => steps += edges.len(),
            Layer::Region(cells, _) => {
                cells
                    .iter()
                    .filter_map(|&cell| board.index(cell))
                    .for_each(|at| regions[at] = number);
                let is_outside =
                    |cell: &Cell| board.index(*cell).is_none_or(|at| regions[at] != number);
                let around = |cell: &Cell| board.orientation().steps().map(|step| cell.step(step));
                steps += cells.iter().flat_map(around).filter(is_outside).count();
            }
            _ => {}
        }
    }
    steps
}

fn labels(figure: &Figure) -> usize {
    let cells = figure.board.cells().len();
    let [mut texts, mut discs] = [0, 0];
    for layer in &figure.layers {
        if let Layer::Cells(painted, look) = layer {
            texts += painted.len() * usize::from(look.text.is_some());
            discs += painted.len() * usize::from(look.disc.is_some());
        }
    }
    texts.min(cells) + discs.min(cells) + cells * usize::from(figure.shows_addresses)
}
