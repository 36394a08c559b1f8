//! Finding the thing under the pointer, and moving, restyling or deleting it.

use std::collections::{BTreeMap, BTreeSet};

use super::{Drawing, Kind, Part, Style, Thing, Touch, locks::hidden_here};
use crate::{
    config::keys::CellsKeys,
    diagnostic::{Diagnostic, Result},
    hex::{Board, Cell},
    i18n::say,
};

/// One sign, one patch of ground, one path or ship, one wall or one border.
#[derive(Clone)]
pub struct Selection {
    pub kind: Kind,
    pub style: Style,
    pub parts: BTreeSet<Part>,
    /// The indices in `Drawing::things` of the things that `parts` belong to.
    things: Vec<usize>,
}

/// A flood fill: `start`, and the cells that it reaches where it `may_step` from one to the next.
pub fn connected(
    board: &Board,
    start: Cell,
    may_step: &dyn Fn(Cell, Cell) -> bool,
) -> BTreeSet<Cell> {
    let mut reached = BTreeSet::from([start]);
    let mut waiting = vec![start];
    while let Some(cell) = waiting.pop() {
        for next in board.neighbours(cell) {
            if may_step(cell, next) && reached.insert(next) {
                waiting.push(next);
            }
        }
    }
    reached
}

impl Drawing {
    /// For each cell that has something of this `kind`, the top thing's index and its `Part` there.
    pub(super) fn tops(&self, kind: Kind) -> BTreeMap<Cell, (usize, &Part)> {
        let mut tops = BTreeMap::new();
        for (index, thing) in self.things.iter().enumerate() {
            if thing.is(kind) {
                for part in &thing.parts {
                    tops.extend(part.cell().map(|cell| (cell, (index, part))));
                }
            }
        }
        tops
    }

    /// The index of the top thing of this `kind` under the pointer, and its `Part` there.
    fn top_at(&self, kind: Kind, touch: Touch) -> Option<(usize, &Part)> {
        let side = touch.edge().map(|edge| Part::side(&self.board, edge));
        let is_touched = |part: &&Part| match part {
            Part::Cell(cell, _) => *cell == touch.cell(),
            Part::Side(_) => side.as_ref() == Some(part),
            Part::Route(_) => part.cells(self.board.orientation()).contains(&touch.cell()),
        };
        let things = self.things.iter().enumerate().rev();
        let mut things = things.filter(|(_, thing)| thing.is(kind));
        things.find_map(|(index, thing)| Some((index, thing.parts.iter().rfind(is_touched)?)))
    }

    /// The kinds that are under the pointer, the one that the user most likely means first.
    pub fn kinds_at(&self, touch: Touch) -> Vec<Kind> {
        let mut kinds = Vec::new();
        for kind in Kind::ALL {
            let Some((index, _)) = self.top_at(kind, touch) else {
                continue;
            };
            let thing = &self.things[index];
            let is_at_its_line = |edge| {
                let beyond = Part::Cell(self.board.orientation().beyond(edge), None);
                !thing.parts.contains(&beyond)
            };
            match kind {
                Kind::Description if self.hidden_cells.is_some() => {}
                Kind::Fill if thing.is(Kind::Terrain) => {}
                Kind::Border if touch.edge().is_some_and(is_at_its_line) => kinds.insert(0, kind),
                _ => kinds.push(kind),
            }
        }
        kinds
    }

    /// With `is_all`, everything else that looks the same is selected too.
    pub fn select(&self, kind: Kind, touch: Touch, is_all: bool) -> Option<Selection> {
        let (index, part) = self.top_at(kind, touch)?;
        let style_of = |thing: &Thing| thing.style.split(kind).0;
        let style = style_of(&self.things[index]);
        let is_alike = |thing: &Thing| thing.is(kind) && style_of(thing) == style;
        let mut things = vec![index];
        if is_all || kind.is_ground() {
            things =
                Vec::from_iter((0..self.things.len()).filter(|&at| is_alike(&self.things[at])));
        }
        let mut parts = BTreeSet::from([part.clone()]);
        if kind.is_in_cells() && (is_all || kind.is_ground()) {
            let mut tops = self.tops(kind);
            tops.retain(|_, (top, _)| things.contains(top));
            if !is_all {
                let patch = connected(&self.board, touch.cell(), &|_, to| tops.contains_key(&to));
                tops.retain(|cell, _| patch.contains(cell));
            }
            parts.extend(tops.into_values().map(|(_, part)| part.clone()));
        } else if is_all || kind == Kind::Border {
            for &index in &things {
                parts.extend(self.things[index].parts.iter().cloned());
            }
        } else if kind == Kind::Wall {
            parts = self.unbroken_wall(&self.things[index], part);
        }
        Some(Selection {
            kind,
            style,
            parts,
            things,
        })
    }

    /// The sides of `wall` that are connected to `start` through shared corners.
    fn unbroken_wall(&self, wall: &Thing, start: &Part) -> BTreeSet<Part> {
        let corners = |part: &Part| match part {
            Part::Side(edge) => <[_; 2]>::from(self.board.orientation().ends(*edge)).to_vec(),
            _ => Vec::new(),
        };
        let mut reached = BTreeSet::from([start.clone()]);
        let mut waiting = corners(start);
        while let Some(corner) = waiting.pop() {
            for part in &wall.parts {
                if corners(part).contains(&corner) && reached.insert(part.clone()) {
                    waiting.extend(corners(part));
                }
            }
        }
        reached
    }

    /// Deletes the selection. Deleting a place, such as a town, also deletes the text in its cell.
    pub fn delete_with_name(&mut self, selection: &Selection) {
        self.delete(selection);
        if selection.kind == Kind::Place {
            let cells = selection.parts.iter().filter_map(Part::cell);
            self.lift_cells(Kind::Text, &cells.collect());
        }
    }

    fn delete(&mut self, selection: &Selection) {
        if selection.kind.is_in_cells() {
            let cells = selection.parts.iter().filter_map(Part::cell);
            return self.lift_cells(selection.kind, &cells.collect());
        }
        self.lift(selection.kind, &|index, part| {
            selection.things.contains(&index) && selection.parts.contains(part)
        });
    }

    /// Moves the selection by the pointer's drag, `from` one cell `to` another. A sign swaps with any
    /// that is there, and a place takes its name and its description along.
    pub fn shift(&mut self, selection: &Selection, from: Touch, to: Touch) -> Result<()> {
        let by = (to.cell().x - from.cell().x, to.cell().y - from.cell().y);
        let orientation = self.board.orientation();
        let mut moved = Vec::new();
        for part in &selection.parts {
            let new = part.moved(&self.board, by);
            let is_shown = |part: &Part| {
                let mut cells = part.cells(orientation).into_iter();
                cells.all(|cell| self.board.contains(cell))
            };
            let is_taken = |cell: Cell| {
                let other = self.top_at(Kind::Ship, Touch::new(cell, None));
                other.is_some_and(|(_, ship)| !selection.parts.contains(ship))
            };
            let meets_ship =
                selection.kind == Kind::Ship && new.cells(orientation).into_iter().any(is_taken);
            if !is_shown(&new) || meets_ship {
                return Err(Diagnostic::error(say!(no_room_there)));
            }
            moved.push(new);
        }
        if moved.iter().any(self.lock_test(selection.kind)) {
            return Err(hidden_here());
        }
        if selection.kind.is_in_cells() && !selection.kind.is_ground() && moved.len() == 1 {
            let has_name = self.select(Kind::Text, from, false).is_some();
            let meets_another = self.select(selection.kind, to, false).is_some();
            self.swap(selection.kind, from, to);
            if selection.kind == Kind::Place && (has_name || meets_another) {
                self.swap(Kind::Text, from, to);
            }
            if selection.kind == Kind::Place {
                self.swap(Kind::Description, from, to);
            }
        } else {
            self.delete(selection);
            self.put(selection.kind, &selection.style, moved);
        }
        Ok(())
    }

    /// Swaps the things of this `kind` between two cells.
    fn swap(&mut self, kind: Kind, a: Touch, b: Touch) {
        let ways = [(a, b), (b, a)].map(|(from, to)| Some((self.select(kind, from, false)?, to)));
        for (selection, _) in ways.iter().flatten() {
            self.delete(selection);
        }
        for (selection, to) in ways.into_iter().flatten() {
            if let Some(Part::Cell(_, disc)) = selection.parts.into_iter().next() {
                self.put(kind, &selection.style, vec![Part::Cell(to.cell(), disc)]);
            }
        }
    }

    /// Applies `changes` to the selection. A name is an entry of the legend, so renaming affects all things
    /// with that name. A change that would leave nothing drawn is refused: see [`Self::delete_with_name`].
    pub fn restyle(&mut self, selection: &Selection, changes: &Style) -> Result<()> {
        let is_only = |key: &str| changes.keys().all(|it| it == key);
        if is_only(CellsKeys::secret) {
            self.set_secret(selection, changes.is_on(CellsKeys::secret));
            return Ok(());
        }
        if is_only(CellsKeys::name) && selection.style.has(CellsKeys::name) {
            for thing in &mut self.things {
                let is_alike = thing.style.draws(thing.table, selection.kind);
                if is_alike && thing.style.has_name_of(&selection.style) {
                    thing.style.change(changes);
                }
            }
            return Ok(());
        }
        let mut style = selection.style.clone();
        style.change(changes);
        if selection.kind == Kind::Fill && !style.has(CellsKeys::fill) {
            style.set(CellsKeys::fill, "transparent");
        }
        // The new style may make the thing another kind, as a symbol turns a fill into terrain.
        let kinds = [Kind::Terrain, selection.kind].into_iter().chain(Kind::ALL);
        let mut kinds = kinds.filter(|&kind| style.draws(selection.kind.table(), kind));
        let kind = kinds.next().ok_or(Diagnostic::error(say!(nothing_left)))?;
        self.redraw(selection, kind, &style);
        Ok(())
    }

    /// Replaces a selection by a thing of this `kind` and `style` in the same cells.
    pub(super) fn redraw(&mut self, selection: &Selection, kind: Kind, style: &Style) {
        self.delete(selection);
        self.put(kind, style, selection.parts.iter().cloned().collect());
    }
}
