//! What the players may not see. It is taken out of a figure's layers, and never merely covered, so
//! that no file can hold it.

use std::collections::BTreeSet;

use super::{Figure, Layer, Look, Stop, Trace};
use crate::{
    hex::{Board, Cell, Edge, Orientation},
    wording::choices,
};

choices!(View in views { Referee = referee, Players = players });

/// What a figure of the players' copy knows of its own limits.
#[derive(Clone, Debug, Default)]
pub struct PlayersCopy {
    /// `None` is every cell.
    pub explored: Option<BTreeSet<Cell>>,
    /// The layers that the legend has a name for. [`Figure::conceal`] leaves those that show.
    named: Vec<(String, Layer)>,
}

impl PlayersCopy {
    pub fn new(explored: Option<BTreeSet<Cell>>) -> Self {
        Self {
            explored,
            named: Vec::new(),
        }
    }

    pub fn shows(&self, name: &str) -> bool {
        self.named.iter().any(|(known, _)| known == name)
    }
}

/// One entry of the referee's key.
#[derive(Clone, Debug)]
pub struct Description {
    /// Never empty.
    pub cells: Vec<Cell>,
    /// A paragraph to a line.
    pub text: String,
}

impl Figure {
    /// Adds the layers of one table, which the legend calls `name`. Secret ones are marked for the
    /// referee, and left out for the players.
    pub fn add(&mut self, layers: Vec<Layer>, name: Option<&str>, is_secret: bool) {
        let mut marked = Vec::new();
        match (&mut self.players_copy, name) {
            (Some(_), _) if is_secret => return,
            (Some(copy), Some(name)) => {
                let named = layers.iter().map(|layer| (name.to_owned(), layer.clone()));
                copy.named.extend(named);
            }
            (None, _) if is_secret => {
                let is_region = matches!(layers.last(), Some(Layer::Region(..)));
                // A region's colour is marked by its outline.
                let own = &layers[if is_region { layers.len() - 1 } else { 0 }..];
                marked.extend(own.iter().flat_map(|it| places_to_mark(it, &self.board)));
            }
            _ => {}
        }
        self.layers.extend(layers);
        if !marked.is_empty() {
            self.layers.push(Layer::Secrets(marked));
        }
    }

    /// Counts `cells` of the `whole` board as unexplored in the players' copy. Gives those that were
    /// explored.
    pub fn hide_cells(&mut self, cells: &[Cell], whole: &Board) -> Vec<Cell> {
        let Some(copy) = &mut self.players_copy else {
            return Vec::new();
        };
        let all = || whole.cells().iter().copied().collect();
        let explored = copy.explored.get_or_insert_with(all);
        let cells = cells.iter().copied();
        cells.filter(|cell| explored.remove(cell)).collect()
    }

    /// Takes out of the players' copy all that lies outside the explored cells.
    pub fn conceal(&mut self) {
        let Some(mut copy) = self.players_copy.take() else {
            return;
        };
        let board = self.board.clone();
        let is_explored = |cell: Cell| copy.explored.as_ref().is_none_or(|it| it.contains(&cell));
        let visible = |layer: Layer| explored_parts(layer, &board, &is_explored);
        self.layers = self.layers.drain(..).flat_map(visible).collect();

        let (looks, numbers) = self.looks();
        let look_of = |cell: Cell| Some(&looks[numbers[board.index(cell)?] as usize]);
        let shows = |layer: &Layer| match layer {
            Layer::Cells(cells, look) => {
                let mut finished = cells.iter().filter_map(|&cell| look_of(cell));
                finished.any(|finished| shows_through(look, finished))
            }
            _ => true,
        };
        copy.named
            .retain(|(_, layer)| visible(layer.clone()).iter().any(shows));
        // The room left for a hidden line's width would tell of it.
        let pens = self.layers.iter().filter_map(Layer::pen);
        let widths = Vec::from_iter(pens.map(|pen| pen.width));
        let overhangs = &mut self.frame.lines.overhangs;
        overhangs.retain(|width| widths.contains(width));
        self.players_copy = Some(copy);
    }

    /// The only cells whose contents may show, if some may not.
    pub fn explored(&self) -> Option<&BTreeSet<Cell>> {
        self.players_copy.as_ref()?.explored.as_ref()
    }
}

/// Whether anything of `look` is left in a cell that has come to be `finished`.
fn shows_through(look: &Look, finished: &Look) -> bool {
    let mut signs = look.symbols().iter().chain(&look.place);
    let has_fill = look.fill.is_some_and(|fill| !fill.is_opaque());
    has_fill
        || (look.fill.is_some() && look.fill == finished.fill)
        || signs.any(|sign| finished.symbols().contains(sign))
        || (look.picture.is_some() && look.picture == finished.picture)
        || (look.mark.is_some() && look.mark == finished.mark)
        || (look.text.is_some() && look.text == finished.text)
        || (look.disc.is_some() && look.disc == finished.disc)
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

/// Every cell of a layer, each wall, and a few places along a path or an outline.
fn places_to_mark(layer: &Layer, board: &Board) -> Vec<Stop> {
    /// From one mark to the next, in the sides that a line crosses or runs along.
    const ALONG_PATH: usize = 4;
    const ALONG_OUTLINE: usize = 7;
    let in_cell = |&cell: &Cell| Stop { cell, side: None };
    let on_side = |(cell, side): Edge| Stop {
        cell,
        side: Some(side),
    };
    match layer {
        Layer::Cells(cells, _) => cells.iter().map(in_cell).collect(),
        Layer::Edges(edges, _) => edges.iter().copied().map(on_side).collect(),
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

/// The stretches of a path in open cells. A line runs on to the side by which it leaves them.
fn stretches(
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
