//! The eraser, which takes one kind of thing from the cells that it passes.

use std::collections::BTreeSet;

use super::{Drawing, Kind, Part, Touch, part::stretches};
use crate::{
    diagnostic::{Diagnostic, Result},
    hex::Cell,
    i18n::say,
};

impl Drawing {
    /// With no `kind`, erases the kind of the first thing that the stroke meets.
    pub fn erase(&mut self, kind: Option<Kind>, touches: &[Touch]) -> Result<()> {
        let nothing = || Diagnostic::error(say!(nothing_to_erase));
        let first_met = || {
            let mut kinds = touches.iter().flat_map(|&touch| self.kinds_at(touch));
            kinds.next()
        };
        let kind = kind.or_else(first_met).ok_or_else(nothing)?;
        let cells = BTreeSet::from_iter(touches.iter().map(|touch| touch.cell()));
        let orientation = self.board.orientation();
        match kind {
            Kind::Wall => {
                let edges = touches.iter().filter_map(|touch| touch.edge());
                let sides = Vec::from_iter(edges.map(|edge| Part::side(&self.board, edge)));
                self.lift(kind, &|_, part| sides.contains(part));
            }
            // A ship or an arrow is erased whole, since half of one would mean something else.
            Kind::Ship | Kind::Arrow => self.lift(kind, &|_, part| {
                let mut own = part.cells(orientation).into_iter();
                own.any(|cell| cells.contains(&cell))
            }),
            Kind::Path => self.cut_paths(&cells),
            Kind::Terrain | Kind::Fill => {
                self.lift_cells(Kind::Terrain, &cells);
                self.lift_cells(Kind::Fill, &cells);
            }
            _ => self.lift_cells(kind, &cells),
        }
        if self.things == self.original {
            return Err(nothing());
        }
        Ok(())
    }

    /// Where paths cross, only the top one that the stroke meets is cut, with those that look like it.
    fn cut_paths(&mut self, cells: &BTreeSet<Cell>) {
        let is_cut = |&(cell, is_drawn): &(Cell, bool)| is_drawn && cells.contains(&cell);
        let is_met = |part: &Part| matches!(part, Part::Route(way) if way.iter().any(is_cut));
        let mut top_style = None;
        for thing in self.things.iter_mut().rev() {
            if !thing.is(Kind::Path) || !thing.parts.iter().any(is_met) {
                continue;
            }
            if *top_style.get_or_insert_with(|| thing.style.clone()) != thing.style {
                continue;
            }
            for part in std::mem::take(&mut thing.parts) {
                match &part {
                    Part::Route(way) if is_met(&part) => {
                        let left = way.iter().map(|at| (at.0, at.1 && !is_cut(at)));
                        thing.parts.extend(stretches(&Vec::from_iter(left)));
                    }
                    _ => thing.parts.push(part),
                }
            }
        }
    }
}
