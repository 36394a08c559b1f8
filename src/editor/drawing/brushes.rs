//! The tools that add to a drawing.

use std::collections::BTreeSet;

use super::{
    Drawing, Kind, Part, Style, Touch,
    locks::hidden_here,
    part::{Waypoint, joined, stretches},
    selection::connected,
};
use crate::{
    config::keys::{CellsKeys, PathKeys},
    diagnostic::{Diagnostic, Result},
    editor::palette::Ink,
    hex::{Cell, Lattice, Orientation},
    i18n::say,
};

/// A stroke that strays from a straight line by more than this many cells has a turn. A straight stroke
/// across lanes zigzags by half a cell.
const MIN_TURN: f64 = 0.75;

/// As the `disc` of an ink: each cell gets the number after the highest.
pub const NEXT_NUMBER: &str = "auto";

impl Drawing {
    pub fn paint(&mut self, ink: &Ink, touches: &[Touch]) -> Result<()> {
        let kind = ink.kind;
        let mut style = Style::default();
        // Blank values are left out.
        style.change(&self.as_on_this_sheet(kind, &ink.style));
        style.remove(CellsKeys::secret);
        let mut cells = Vec::from_iter(touches.iter().map(|touch| touch.cell()));
        cells.dedup();
        if !matches!(kind, Kind::Path | Kind::Arrow) || style.is_on(PathKeys::jumps) {
            cells.retain(|&cell| self.board.contains(cell));
        }
        if !cells.iter().any(|&cell| self.board.contains(cell)) {
            return Err(Diagnostic::error(say!(no_cell_touched)));
        }
        let mut parts = match kind {
            Kind::Wall => self.sides(touches),
            Kind::Ship => vec![self.ship(&cells, ink.length)?],
            Kind::Arrow if style.is_on(PathKeys::jumps) => {
                let turns = turns(self.board.orientation(), &cells);
                Vec::from_iter((turns.len() > 1).then(|| Part::through(turns)))
            }
            Kind::Arrow => stretches(&self.way(&cells)),
            Kind::Path => self.path(&style, &cells),
            Kind::Disc if style.get(CellsKeys::disc, self.lang) == Some(NEXT_NUMBER) => {
                let numbered =
                    |(number, &cell): (u64, &Cell)| Part::Cell(cell, Some(number.to_string()));
                style.set(CellsKeys::disc, "");
                (self.highest_number() + 1..)
                    .zip(&cells)
                    .map(numbered)
                    .collect()
            }
            Kind::Text | Kind::Description => vec![Part::Cell(cells[0], None)],
            _ => cells.iter().map(|&cell| Part::Cell(cell, None)).collect(),
        };
        if parts.is_empty() {
            return Err(Diagnostic::error(say!(drag_a_line)));
        }
        let is_locked = self.lock_test(kind);
        parts.retain(move |part| !is_locked(part));
        if parts.is_empty() {
            return Err(hidden_here());
        }
        if !style.draws(kind.table(), kind) {
            return Err(Diagnostic::error(say!(nothing_left)));
        }
        self.put_keeping_secrets(kind, style, parts);
        Ok(())
    }

    /// The bucket: flood-fills the cells that have the same ground as `start`, without crossing a wall.
    pub fn pour(&mut self, ink: &Ink, start: Touch) -> Result<()> {
        let tops = [Kind::Terrain, Kind::Fill].map(|kind| self.tops(kind));
        let ground = |cell: Cell| {
            let tops = tops.each_ref().map(|tops| tops.get(&cell));
            tops.map(|top| top.map(|(index, _)| &self.things[*index].style))
        };
        let walls = self.things.iter().filter(|thing| thing.is(Kind::Wall));
        let walls = BTreeSet::from_iter(walls.flat_map(|thing| &thing.parts));
        let is_walled = |from: Cell, to: Cell| {
            let side = self.board.orientation().side(from, to);
            side.is_some_and(|side| walls.contains(&Part::side(&self.board, (from, side))))
        };
        let own = ground(start.cell());
        let may_step = |from, to| ground(to) == own && !is_walled(from, to);
        let area = connected(&self.board, start.cell(), &may_step);
        let touches = Vec::from_iter(area.into_iter().map(|cell| Touch::new(cell, None)));
        self.paint(ink, &touches)
    }

    /// The sheet's own style of the same name, or else `style`, so that every "Forest" looks alike.
    fn as_on_this_sheet(&self, kind: Kind, style: &Style) -> Style {
        let things = self.things.iter().filter(|thing| thing.is(kind));
        let mut styles = Vec::from_iter(things.map(|thing| thing.style.split(kind).0));
        styles
            .iter_mut()
            .for_each(|it| it.remove(CellsKeys::secret));
        match styles.iter().find(|other| other.has_name_of(style)) {
            Some(own) if !styles.contains(style) && !style.has(CellsKeys::text) => {
                let mut own = own.clone();
                own.remove(PathKeys::text);
                own.change(&style.only(&[CellsKeys::disc]));
                // An imported map has its fills and its signs in separate tables.
                if !own.has(CellsKeys::fill) {
                    own.change(&style.only(&[CellsKeys::fill]));
                }
                own
            }
            _ => style.clone(),
        }
    }

    fn highest_number(&self) -> u64 {
        let number = |(_, part): (usize, &Part)| match part {
            Part::Cell(_, Some(disc)) => disc.parse::<u32>().ok(),
            _ => None,
        };
        let numbers = self.tops(Kind::Disc).into_values().filter_map(number);
        numbers.max().map_or(0, u64::from)
    }

    fn sides(&self, touches: &[Touch]) -> Vec<Part> {
        let edges = touches.iter().filter_map(|touch| touch.edge());
        let sides = edges.map(|edge| Part::side(&self.board, edge));
        let is_shown =
            |part: &Part| matches!(part, Part::Side((at, _)) if self.board.contains(*at));
        sides.filter(is_shown).collect()
    }

    /// A straight ship from the first of `cells` towards the last, where there is room for it.
    fn ship(&self, cells: &[Cell], length: usize) -> Result<Part> {
        let orientation = self.board.orientation();
        let (stern, bow) = (cells[0], cells[cells.len() - 1]);
        let dragged = self.board.distance(stern, bow) + 1;
        let length = if stern == bow { length.max(1) } else { dragged };
        let mut steps = orientation.steps();
        // On a tie, prefer the direction along the lane, and forwards to backwards.
        steps.rotate_left(3);
        let mut ships = Vec::from_iter(steps.map(|step| {
            let ahead = std::iter::successors(Some(stern), |cell| Some(cell.step(step)));
            Vec::from_iter(ahead.take(length))
        }));
        let is_free = |&cell: &Cell| {
            let other = self.select(Kind::Ship, Touch::new(cell, None), false);
            self.board.contains(cell) && other.is_none()
        };
        ships.retain(|ship| ship.iter().all(is_free));
        let miss = |ship: &Vec<Cell>| orientation.distance(ship[length - 1], bow);
        let Some(ship) = ships.into_iter().min_by_key(miss) else {
            return Err(Diagnostic::error(say!(no_room_there)));
        };
        Ok(Part::through(ship))
    }

    /// The route through `cells`, without the steps that the pointer retraced.
    fn way(&self, cells: &[Cell]) -> Vec<Waypoint> {
        let mut way: Vec<Waypoint> = Vec::new();
        for cell in joined(self.board.orientation(), cells.iter().copied()) {
            if way.len() > 1 && way[way.len() - 2].0 == cell {
                way.pop();
            } else {
                way.push((cell, self.board.contains(cell)));
            }
        }
        way
    }

    /// A path that starts at the end of one of the same style extends it, so that the bend is smooth.
    fn path(&mut self, style: &Style, cells: &[Cell]) -> Vec<Part> {
        let mut way = self.way(cells);
        let alike = |thing: &&mut super::Thing| thing.is(Kind::Path) && thing.style == *style;
        for thing in self.things.iter_mut().filter(alike) {
            if let [Part::Route(old)] = &thing.parts[..]
                && let Some(end) = old.iter().rposition(|(_, is_drawn)| *is_drawn)
                && way.len() > 1
                && old[end] == way[0]
                && !old[..end].ends_with(&way[1..2])
            {
                way.splice(..0, old[..end].iter().copied());
                thing.parts.clear();
                break;
            }
        }
        stretches(&way)
    }
}

/// The first and the last of `cells`, and those where the stroke turns (Ramer–Douglas–Peucker).
fn turns(orientation: Orientation, cells: &[Cell]) -> Vec<Cell> {
    let lattice = Lattice {
        orientation,
        flats: 1.0,
    };
    let (first, last) = (cells[0], cells[cells.len() - 1]);
    let start = lattice.centre(first);
    let aside = |index: usize| {
        let way = lattice.centre(cells[index]) - start;
        if first == last {
            return way.length();
        }
        way.dot((lattice.centre(last) - start).unit().across())
            .abs()
    };
    let farthest = (0..cells.len()).max_by(|&a, &b| aside(a).total_cmp(&aside(b)));
    let mut turns = match farthest {
        Some(turn) if aside(turn) > MIN_TURN => {
            let halves = [&cells[..=turn], &cells[turn..]];
            halves.map(|half| turns(orientation, half)).concat()
        }
        _ => vec![first, last],
    };
    turns.dedup();
    turns
}
