//! A sheet's boards, and where a cell of one lies after a change of its keys.

use std::sync::atomic::{AtomicBool, AtomicUsize};

use toml_edit::DocumentMut;

use super::edit;
use crate::{
    config::{
        keys::{PaperKeys, ShapeKeys},
        spec::{Selector, Spec},
    },
    content::{Counts, Grid, Outline, check_cells},
    diagnostic::Result,
    hex::{self, Addressing, Board, Cell, Edge},
    registry::read_spec,
};

pub fn spec_of(toml: &str) -> Result<Spec> {
    read_spec(super::sheet(toml)?.table()?)
}

/// Writes down the counts that `grid` leaves open, since a drawing needs a board that stays.
pub fn fix_counts(file: &mut DocumentMut, grid: &Grid, [columns, rows]: [u16; 2]) {
    let Outline::Shape(outline, given) = grid.outline else {
        return;
    };
    let mut set = |key: &str, count: u16| edit::set(file, key, Some(&count.to_string()));
    match given {
        [None, _] if outline.is_regular() => set(ShapeKeys::size, columns),
        _ if outline.is_regular() => {}
        [None, None] => {
            set(ShapeKeys::columns, columns);
            set(ShapeKeys::rows, rows);
            edit::set(file, ShapeKeys::size, None);
        }
        [None, Some(_)] => set(ShapeKeys::columns, columns),
        [Some(_), None] => set(ShapeKeys::rows, rows),
        [Some(_), Some(_)] => {}
    }
}

/// Writes down the size of a cell, in millimetres, unless `spec` has one. Else the cells of a board
/// whose counts are now fixed would grow to fill the page, and shrink for a legend.
pub fn fix_cell(file: &mut DocumentMut, spec: &Spec, cell: f64) {
    let sizes = [
        PaperKeys::cell,
        PaperKeys::cell_side,
        PaperKeys::cell_corners,
    ];
    if sizes.iter().all(|key| spec.table.entry(key).is_none()) && cell > 0.0 {
        // Round down, or the board might no longer fit.
        let cell = (cell * 100.0).floor() / 100.0;
        edit::set(file, PaperKeys::cell, Some(&cell.to_string()));
    }
}

/// A board with its addresses.
pub struct NamedBoard {
    pub board: Board,
    addressing: Addressing,
    /// `None` for a board that the key `map` draws.
    outline: Option<hex::Outline>,
    visited: AtomicUsize,
    has_gone_past: AtomicBool,
}

impl NamedBoard {
    /// `grid` must leave no count open.
    pub fn new(grid: &Grid) -> Result<Self> {
        check_cells(grid.count(Counts::UNUSED))?;
        let board = grid.board(Counts::UNUSED);
        Ok(Self {
            addressing: Addressing::new(&grid.labels.scheme, &board),
            outline: grid.shape(Counts::UNUSED).map(|shape| shape.outline),
            visited: AtomicUsize::new(0),
            has_gone_past: AtomicBool::new(false),
            board,
        })
    }

    /// A selector that also reads addresses past the board's edge.
    pub fn selector(&self) -> Selector<'_> {
        Selector::new(&self.board, &self.addressing, &self.visited)
            .past_the_edge(&self.has_gone_past)
    }

    /// The counts that make a board of the shape of `grid` about as large as this one.
    pub fn counts_for(&self, grid: &Grid) -> [u16; 2] {
        let places = self
            .board
            .cells()
            .iter()
            .map(|&cell| self.column_and_row(cell));
        let (columns, rows) = places.fold((1, 1), |(columns, rows), (column, row)| {
            (columns.max(column + 1), rows.max(row + 1))
        });
        match grid.outline {
            Outline::Shape(hex::Outline::Hexagon, _) => [columns as u16 / 2 + 1; 2],
            _ => [columns as u16, rows as u16],
        }
    }

    /// Counted from 0. A zigzag line of cells counts as one row or column.
    fn column_and_row(&self, cell: Cell) -> (i32, i32) {
        let orientation = self.board.orientation();
        let (lane, along) = orientation.lane(cell);
        orientation.swap((lane, along.div_euclid(2)))
    }

    /// The cell that stays where it is when the board grows.
    fn anchor(&self) -> Cell {
        match self.outline {
            None => Cell::new(0, 0),
            Some(hex::Outline::Hexagon) => self.board.middle(),
            Some(_) => self.board.cells()[0],
        }
    }

    /// Where `cell` lies on the board `new`, perhaps past its edge. If the outline stays the same, a
    /// drawing keeps its shape. Otherwise each cell keeps its column and row.
    pub fn carried(&self, cell: Cell, new: &Self) -> Cell {
        let orientation = new.board.orientation();
        let is_rotated = orientation != self.board.orientation();
        if self.outline == new.outline && (!is_rotated || self.outline.is_none()) {
            let (from, to) = (self.anchor(), new.anchor());
            return cell.step((to.x - from.x, to.y - from.y));
        }
        // A hexagon or a triangle has no rows of its own to keep, and is turned with its cells.
        if self.outline == new.outline && self.outline.is_some_and(hex::Outline::is_regular) {
            return Cell::new(cell.y, cell.x);
        }
        let (lane, place) = orientation.swap(self.column_and_row(cell));
        let first = new.board.cells()[0];
        orientation.cell(lane, 2 * place + (first.x + first.y + lane).rem_euclid(2))
    }

    /// The side of the carried cell that stands for `side` of `cell`: the one that faces the same
    /// neighbour, if the two still touch. The other sides are paired off in order, the same way in
    /// both directions, so that carrying a wall back gives the wall that there was.
    pub fn carried_side(&self, (cell, side): Edge, new: &Self) -> usize {
        let (old_top, new_top) = (self.board.orientation(), new.board.orientation());
        let carried = self.carried(cell, new);
        let kept =
            |side: usize| new_top.side(carried, self.carried(old_top.beyond((cell, side)), new));
        let mut lost = Vec::from_iter((0..6).filter(|&side| kept(side).is_none()));
        let mut free =
            Vec::from_iter((0..6).filter(|&free| (0..6).all(|it| kept(it) != Some(free))));
        lost.sort_by_key(|&side| self.column_and_row(old_top.beyond((cell, side))));
        free.sort_by_key(|&side| new.column_and_row(new_top.beyond((carried, side))));
        let mut pairs = lost.into_iter().zip(free);
        let paired = pairs.find_map(|(lost, free)| (lost == side).then_some(free));
        kept(side).or(paired).unwrap_or(side)
    }
}
