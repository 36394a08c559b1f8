//! The edges of a board, each told once.

use std::collections::BTreeMap;

use super::{Board, Cell, Vertex};

pub type Edge = (Vertex, Vertex);

impl Board {
    /// The edges between `cells` (a run of one lane) and later cells of the board. Over all lanes, that is every
    /// inner edge once. The zigzag beside the lane comes first and end to end, so a pen can draw it unlifted.
    pub(crate) fn inner_edges(&self, cells: &[Cell]) -> impl Iterator<Item = Edge> {
        let zigzag = cells.iter().flat_map(|&cell| [(cell, 1), (cell, 2)]);
        let rungs = cells.iter().map(|&cell| (cell, 3));
        let steps = self.orientation().steps();
        zigzag
            .chain(rungs)
            .filter(move |&(cell, side)| self.contains(cell.step(steps[side])))
            .map(|(cell, side)| self.edge(cell, side))
    }

    /// The outer edges as closed loops of corners: one round each island and one inside each hole.
    pub(crate) fn outline(&self) -> Vec<Vec<Vertex>> {
        let steps = self.orientation().steps();
        // Three cells meet at a corner, so the outline passes it at most once.
        let mut next: BTreeMap<Vertex, Vertex> = (self.cells().iter())
            .flat_map(|&cell| (0..6).map(move |side| (cell, side)))
            .filter(|&(cell, side)| !self.contains(cell.step(steps[side])))
            .map(|(cell, side)| self.edge(cell, side))
            .collect();
        let mut loops = Vec::new();
        while let Some((start, mut at)) = next.pop_first() {
            let mut corners = vec![start];
            while let Some(after) = next.remove(&at) {
                corners.push(std::mem::replace(&mut at, after));
            }
            loops.push(corners);
        }
        loops
    }

    fn edge(&self, cell: Cell, side: usize) -> Edge {
        let corners = self.orientation().corners(cell);
        (corners[side], corners[(side + 1) % 6])
    }
}
