//! A board's inner edges and its outline, with each edge listed once.

use std::collections::BTreeMap;

use super::{Board, Cell, Orientation, Vertex};

/// A cell, and one of its sides as an index into [`Orientation::steps`].
pub type Edge = (Cell, usize);

impl Board {
    /// The edges between `cells` (a run of one lane) and later cells of the board. Over all lanes, that is
    /// every inner edge once. The zigzag beside the lane comes first and in order, so that it can be drawn as
    /// one stroke.
    pub(crate) fn inner_edges(&self, cells: &[Cell]) -> impl Iterator<Item = Edge> {
        let zigzag = cells.iter().flat_map(|&cell| [(cell, 1), (cell, 2)]);
        let rungs = cells.iter().map(|&cell| (cell, 3));
        let steps = self.orientation().steps();
        zigzag
            .chain(rungs)
            .filter(move |&(cell, side)| self.contains(cell.step(steps[side])))
    }

    /// The outer edges as closed loops of corners: one round each island and one inside each hole.
    pub(crate) fn outline(&self) -> Vec<Vec<Vertex>> {
        let steps = self.orientation().steps();
        // Three cells meet at a corner, so the outline passes it at most once.
        let mut next: BTreeMap<Vertex, Vertex> = (self.cells().iter())
            .flat_map(|&cell| (0..6).map(move |side| (cell, side)))
            .filter(|&(cell, side)| !self.contains(cell.step(steps[side])))
            .map(|edge| self.orientation().ends(edge))
            .collect();
        let mut loops = Vec::new();
        while let Some((start, mut at)) = next.pop_first() {
            let mut corners = vec![start];
            while let Some(after) = next.remove(&at) {
                corners.push(at);
                at = after;
            }
            loops.push(corners);
        }
        loops
    }
}

impl Orientation {
    pub(crate) fn ends(self, (cell, side): Edge) -> (Vertex, Vertex) {
        let corners = self.corners(cell);
        (corners[side], corners[(side + 1) % 6])
    }

    /// The cell on the other side of the edge.
    pub(crate) fn beyond(self, (cell, side): Edge) -> Cell {
        cell.step(self.steps()[side])
    }
}
