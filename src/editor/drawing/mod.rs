//! What is drawn on one field, as things in cells. It is read from the sheet, changed by a tool, and
//! written back into only those tables that changed.

mod brushes;
mod eraser;
mod locks;
mod part;
mod read;
mod secrets;
mod selection;
mod style;
mod write;

use std::{collections::BTreeSet, sync::Arc};

pub use brushes::NEXT_NUMBER;
pub use part::{Part, Touch};
pub use read::figure_of;
pub use selection::Selection;
pub use style::{Kind, Style};

use crate::{
    Lang,
    config::keys::CellsKeys,
    hex::{Board, Cell},
};

/// The keys and values that turn off an implied drawing, such as a game's pieces. An empty value
/// removes its key.
type Switches = &'static [(&'static str, &'static str)];

#[derive(Clone, Copy, PartialEq)]
enum Source {
    /// A table, by its index among those of its key.
    Table(usize),
    /// Implied by keys, as a game's pieces are. Once any thing with the same switches changes, all are
    /// written as tables.
    Implied(Switches),
    New,
}

/// What one table draws: a style, and the cells, sides or routes that have it.
#[derive(Clone, PartialEq)]
struct Thing {
    /// The table's key, such as `cells` or `path`.
    table: &'static str,
    style: Style,
    parts: Vec<Part>,
    /// What no tool may change, since the players' copy is shown and hides it.
    locked: Vec<Part>,
    source: Source,
}

impl Thing {
    fn new(table: &'static str, style: Style, parts: Vec<Part>) -> Self {
        let mut thing = Self {
            table,
            style,
            parts: Vec::new(),
            locked: Vec::new(),
            source: Source::New,
        };
        thing.add(parts);
        thing
    }

    fn is(&self, kind: Kind) -> bool {
        !self.parts.is_empty() && self.style.draws(self.table, kind)
    }

    /// Cells and sides are kept in order, so that painting one again changes nothing.
    fn add(&mut self, parts: Vec<Part>) {
        let has_discs = self.style.has(CellsKeys::disc);
        for part in parts {
            self.parts.push(match part {
                Part::Cell(cell, _) if !has_discs => Part::Cell(cell, None),
                other => other,
            });
        }
        if !matches!(self.parts.first(), Some(Part::Route(_))) {
            self.parts.sort();
            self.parts.dedup();
        }
    }
}

pub struct Drawing {
    /// In painting order. A thing that is wholly erased stays here, empty.
    things: Vec<Thing>,
    /// The things as they were read.
    original: Vec<Thing>,
    /// The cells that show: no holes, and none that is cropped away.
    board: Arc<Board>,
    lang: Lang,
    /// While the players' copy is shown: the cells that it leaves blank.
    hidden_cells: Option<BTreeSet<Cell>>,
}

impl Drawing {
    /// Removes what is of this `kind` wherever `is_meant`, which is passed the thing's index and a
    /// `Part` of it. Other kinds that the same table drew there stay.
    fn lift(&mut self, kind: Kind, is_meant: &dyn Fn(usize, &Part) -> bool) {
        for index in (0..self.things.len()).rev() {
            let thing = &mut self.things[index];
            if !thing.is(kind) {
                continue;
            }
            let lifted = thing.parts.extract_if(.., |part| is_meant(index, part));
            let lifted = Vec::from_iter(lifted);
            let table = thing.table;
            let (_, rest) = thing.style.split(kind);
            let Some(rest) = rest.filter(|_| !lifted.is_empty()) else {
                continue;
            };
            match self.things.get_mut(index + 1) {
                Some(next) if next.table == table && next.style == rest => next.add(lifted),
                _ => self
                    .things
                    .insert(index + 1, Thing::new(table, rest, lifted)),
            }
        }
    }

    fn lift_cells(&mut self, kind: Kind, cells: &BTreeSet<Cell>) {
        self.lift(kind, &|_, part| {
            part.cell().is_some_and(|cell| cells.contains(&cell))
        });
    }

    /// Draws `parts`, replacing whatever cannot share a cell or a side with them.
    fn put(&mut self, kind: Kind, style: &Style, mut parts: Vec<Part>) {
        let mut style = style.clone();
        if let Some(number) = style.get(CellsKeys::disc, self.lang) {
            for part in &mut parts {
                if let Part::Cell(_, disc) = part
                    && !number.is_empty()
                {
                    *disc = Some(number.to_owned());
                }
            }
            style.set(CellsKeys::disc, "");
        }
        let cells = BTreeSet::from_iter(parts.iter().filter_map(Part::cell));
        if kind == Kind::Terrain {
            self.set_places_apart(&cells);
        }
        if kind == Kind::Wall {
            self.lift(kind, &|_, part| parts.contains(part));
        } else if kind.is_in_cells() {
            self.lift_cells(kind, &cells);
        }
        if kind == Kind::Terrain && style.has(CellsKeys::fill) {
            self.lift_cells(Kind::Fill, &cells);
        }
        self.add(kind, style, parts);
    }

    /// Moves a place such as a town from `symbol` to `place`, so that it and new terrain can both show.
    fn set_places_apart(&mut self, cells: &BTreeSet<Cell>) {
        let mut places = Vec::new();
        for (cell, (index, part)) in self.tops(Kind::Place) {
            let style = &self.things[index].style;
            if cells.contains(&cell) && style.place_among_symbols().is_some() {
                places.push((style.split(Kind::Place).0, part.clone()));
            }
        }
        for (style, part) in places {
            self.put(Kind::Place, &style, vec![part]);
        }
    }

    /// Adds `parts` to a thing of the same style, or else reuses a table that has just been emptied, to
    /// keep its comments and its position in the legend. A route always has a table to itself.
    fn add(&mut self, kind: Kind, style: Style, parts: Vec<Part>) {
        let table = kind.table();
        let is_route = matches!(parts.first(), Some(Part::Route(_)));
        let is_usable =
            |thing: &Thing| thing.table == table && !matches!(thing.source, Source::Implied(_));
        let is_same = |thing: &Thing| is_usable(thing) && thing.style == style && !is_route;
        let is_emptied = |thing: &Thing| {
            let had_parts = |old: &Thing| old.is(kind) && old.source == thing.source;
            let is_empty = thing.parts.is_empty() && thing.locked.is_empty();
            is_usable(thing) && is_empty && self.original.iter().any(had_parts)
        };
        let same = self.things.iter().position(is_same);
        match same.or_else(|| self.things.iter().rposition(is_emptied)) {
            Some(index) => {
                self.things[index].style = style;
                self.things[index].add(parts);
            }
            None => self.things.push(Thing::new(table, style, parts)),
        }
    }
}
