//! Secrets on a figure: the marks on the referee's copy, and the hiding of unexplored cells on the players'.
//! `compose/redact` has taken the user's own secrets out of a players' copy before it is drawn.

use std::collections::BTreeSet;

use super::{Figure, Layer, Stop, Trace};
use crate::{
    hex::{Board, Cell, Edge, Orientation},
    i18n::choices,
};

choices!(View in views { Referee = referee, Players = players });

/// One entry of the referee's map key.
#[derive(Clone, Default)]
pub struct Description {
    /// Never empty.
    pub cells: Vec<Cell>,
    /// What the legend calls the land and the places in the cell.
    pub kinds: Vec<String>,
    /// What the players are not shown there.
    pub secrets: Vec<String>,
    pub text: Vec<super::Node>,
}

impl Figure {
    /// Adds the layers of one table of the sheet file. Secret ones are marked for the referee.
    pub fn add(&mut self, layers: Vec<Layer>, is_secret: bool) {
        let mut marked = Vec::new();
        if is_secret {
            let is_region = matches!(layers.last(), Some(Layer::Region(..)));
            // A filled region is marked along its outline only, not in each cell.
            let own = &layers[if is_region { layers.len() - 1 } else { 0 }..];
            marked.extend(own.iter().flat_map(|it| places_to_mark(it, &self.board)));
        }
        self.layers.extend(layers);
        if !marked.is_empty() {
            self.layers.push(Layer::Secrets(marked));
        }
    }

    /// Removes all that lies outside the `explored` cells, such as the board's own colour and a game's
    /// pieces. Nothing is merely covered, so nothing can be recovered from the output file.
    pub fn conceal(&mut self, explored: BTreeSet<Cell>) {
        let visible = |layer| explored_parts(layer, &self.board, &|cell| explored.contains(&cell));
        self.layers = self.layers.drain(..).flat_map(visible).collect();
        self.explored = Some(explored);
    }
}

/// The sides of the outline round those of `cells` that are on `board`.
pub fn outer_edges(cells: &[Cell], board: &Board) -> Vec<Edge> {
    let inside = BTreeSet::from_iter(cells.iter().copied().filter(|&cell| board.contains(cell)));
    let sides = inside
        .iter()
        .flat_map(|&cell| (0..6).map(move |side| (cell, side)));
    let is_outer = |&edge: &Edge| !inside.contains(&board.orientation().beyond(edge));
    sides.filter(is_outer).collect()
}

/// Where a secret layer gets its marks: in every cell, on each wall, or at intervals along a path or outline.
fn places_to_mark(layer: &Layer, board: &Board) -> Vec<Stop> {
    /// The interval between marks, counted in the cell sides that the line crosses or runs along.
    const ALONG_PATH: usize = 4;
    const ALONG_OUTLINE: usize = 7;
    let in_cell = |&cell: &Cell| Stop { cell, side: None };
    let on_side = |(cell, side): Edge| Stop {
        cell,
        side: Some(side),
    };
    match layer {
        Layer::Cells(cells, _) => cells.iter().map(in_cell).collect(),
        Layer::Edges(edges, pen) => {
            let step = if pen.feature.is_some() {
                ALONG_OUTLINE
            } else {
                1
            };
            edges.iter().copied().step_by(step).map(on_side).collect()
        }
        Layer::Region(cells, _) => {
            let edges = outer_edges(cells, board).into_iter();
            edges.step_by(ALONG_OUTLINE).map(on_side).collect()
        }
        Layer::Path(stops, ..) => {
            let crossing = |pair: &[Stop]| {
                let side = board.orientation().side(pair[0].cell, pair[1].cell)?;
                Some(on_side((pair[0].cell, side)))
            };
            let crossings = Vec::from_iter(stops.windows(2).filter_map(crossing));
            if crossings.is_empty() {
                return stops.iter().take(1).map(|it| in_cell(&it.cell)).collect();
            }
            let first = (crossings.len() - 1) % ALONG_PATH / 2;
            let spaced = crossings.into_iter().skip(first);
            spaced.step_by(ALONG_PATH).collect()
        }
        Layer::Hatched(_) | Layer::Secrets(_) | Layer::Numbers(_) => Vec::new(),
    }
}

/// What is left of `layer` in the explored cells of `board`. A wall shows from either of its cells,
/// and a region only from within.
fn explored_parts(layer: Layer, board: &Board, is_explored: &dyn Fn(Cell) -> bool) -> Vec<Layer> {
    let orientation = board.orientation();
    let is_open = |cell: Cell| board.contains(cell) && is_explored(cell);
    let is_seen = |&edge: &Edge| is_open(edge.0) || is_open(orientation.beyond(edge));
    let part = match layer {
        Layer::Cells(mut cells, look) => {
            cells.retain(|&cell| is_open(cell));
            (!cells.is_empty()).then_some(Layer::Cells(cells, look))
        }
        Layer::Region(cells, pen) if cells.iter().all(|&cell| is_open(cell)) => {
            Some(Layer::Region(cells, pen))
        }
        // An outline round the explored part would be a border where there is none.
        Layer::Region(cells, pen) => {
            let mut edges = outer_edges(&cells, board);
            edges.retain(|&(inside, _)| is_open(inside));
            (!edges.is_empty()).then_some(Layer::Edges(edges, pen))
        }
        Layer::Edges(mut edges, pen) => {
            edges.retain(is_seen);
            (!edges.is_empty()).then_some(Layer::Edges(edges, pen))
        }
        Layer::Path(stops, mut pen, trace) => {
            let mut text = pen.text.take();
            let mut parts = Vec::new();
            for (stops, trace) in stretches(&stops, trace, orientation, &is_open) {
                let mut pen = pen.clone();
                pen.text = text.take();
                parts.push(Layer::Path(stops, pen, trace));
            }
            return parts;
        }
        Layer::Hatched(_) | Layer::Secrets(_) | Layer::Numbers(_) => None,
    };
    Vec::from_iter(part)
}

/// The stretches of a path in the cells that are `is_open`. A line extends to the side by which it leaves them.
pub fn stretches(
    stops: &[Stop],
    trace: Trace,
    orientation: Orientation,
    is_open: &dyn Fn(Cell) -> bool,
) -> Vec<(Vec<Stop>, Trace)> {
    let is_line = matches!(trace, Trace::Line { .. });
    let mut stretches = Vec::new();
    let mut end = 0;
    for run in stops.chunk_by(|a, b| is_open(a.cell) == is_open(b.cell)) {
        let before = stops[..end].last();
        end += run.len();
        let gate = |inside: &Stop, outside: Option<&Stop>| {
            let side = orientation.side(inside.cell, outside?.cell);
            is_line.then_some(Stop { side, ..*inside })
        };
        let mut stretch = Vec::from_iter(gate(&run[0], before));
        stretch.extend(run);
        stretch.extend(gate(&run[run.len() - 1], stops.get(end)));
        if is_open(run[0].cell) && (stretch.len() > 1 || trace == Trace::Hull) {
            let is_last = end == stops.len();
            let own = if is_line {
                trace.of_stretch(is_last)
            } else {
                trace
            };
            stretches.push((stretch, own));
        }
    }
    stretches
}

impl std::fmt::Debug for Description {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let words = self.text.iter().map(|node| match node {
            super::Node::Text(_, text) => text.clone(),
            _ => String::from_iter(node.texts().iter().map(|it| it.text.as_str())),
        });
        out.debug_list().entries(words).finish()
    }
}
