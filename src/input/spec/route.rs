//! From paths and edges as typed to the cells and sides of a board.

use super::Selector;
use crate::{
    book::Stop,
    diagnostic::Result,
    hex::{Cell, Edge, Orientation},
    input::{Value, tree::canonical},
    wording::say,
};

/// How many cells past the board's edge the end of a path may be named.
const REACH: i32 = 3;

/// Each side's name, and its other names, in the order of [`Orientation::steps`].
fn side_names(orientation: Orientation) -> [&'static str; 6] {
    const TOP_LEFT: &str = "top-left upper-left nw north-west northwest сверху-слева сз";
    const TOP_RIGHT: &str = "top-right upper-right ne north-east northeast сверху-справа св";
    const BOTTOM_RIGHT: &str = "bottom-right lower-right se south-east southeast снизу-справа юв";
    const BOTTOM_LEFT: &str = "bottom-left lower-left sw south-west southwest снизу-слева юз";
    match orientation {
        Orientation::Flat => [
            "top n north сверху верх с",
            TOP_RIGHT,
            BOTTOM_RIGHT,
            "bottom s south снизу низ ю",
            BOTTOM_LEFT,
            TOP_LEFT,
        ],
        Orientation::Pointy => [
            "left w west слева з",
            BOTTOM_LEFT,
            BOTTOM_RIGHT,
            "right e east справа в",
            TOP_RIGHT,
            TOP_LEFT,
        ],
    }
}

impl Orientation {
    /// What a file calls a side of a cell.
    pub(crate) fn side_name(self, side: usize) -> &'static str {
        side_names(self)[side].split(' ').next().unwrap_or_default()
    }
}

impl Value {
    /// The addresses joined by arrows.
    pub fn stops(&self) -> Vec<Self> {
        let parts = self
            .text
            .split(['>', '→'])
            .map(|part| part.trim().trim_end_matches('-'));
        parts
            .filter(|part| !part.trim().is_empty())
            .map(|part| self.with(part))
            .collect()
    }
}

impl Selector<'_> {
    /// `0101:top`, or `None` if it has no colon of its own.
    fn side(&self, value: &Value) -> Result<Option<Edge>> {
        let Some((cell, side)) = value
            .text
            .rsplit_once(':')
            .filter(|_| self.find(value).is_none())
        else {
            return Ok(None);
        };
        let (cell, side, orientation) = (
            self.one(&value.with(cell))?,
            value.with(side),
            self.board.orientation(),
        );
        let found = side_names(orientation).iter().position(|names| {
            names
                .split(' ')
                .any(|name| name == canonical(&side.plain()))
        });
        let all = || {
            (0..6)
                .map(|side| orientation.side_name(side))
                .collect::<Vec<_>>()
                .join(", ")
        };
        found
            .map(|side| Some((cell, side)))
            .ok_or_else(|| side.must_be(&say!(one_of, all = all())))
    }

    pub fn edges(&self, items: &[Value]) -> Result<Vec<Edge>> {
        let edge = |value: Value| match (&value.split(&['|'])[..], value.text.contains('|')) {
            ([a, b], _) => {
                let (from, to) = (self.one(a)?, self.one(b)?);
                self.board
                    .orientation()
                    .side(from, to)
                    .map(|side| (from, side))
                    .ok_or_else(|| {
                        let cells = self
                            .board
                            .neighbours(from)
                            .map(|cell| self.addressing.write(cell))
                            .collect::<Vec<_>>()
                            .join(", ");
                        let (a, b) = (a.shown(), b.shown());
                        let message = say!(no_shared_edge, a, b);
                        value.error(message).hint(say!(neighbours_hint, a, cells))
                    })
            }
            (_, has_bar) => (if has_bar { None } else { self.side(&value)? })
                .ok_or_else(|| value.must_be(&say!(an_edge))),
        };
        items
            .iter()
            .flat_map(|item| self.parts(item))
            .map(edge)
            .collect()
    }

    /// Each path that `items` name, with the cells between its addresses filled in. One that leaves the board and
    /// comes back becomes several.
    pub fn paths(&self, items: &[Value]) -> Result<Vec<Vec<Stop>>> {
        // A list of lone addresses is one path.
        let parts: Vec<Value> = items.iter().flat_map(|item| self.parts(item)).collect();
        let routes = if parts.iter().all(|part| part.stops().len() < 2) {
            vec![parts.clone()]
        } else {
            parts.iter().map(Value::stops).collect()
        };
        let mut paths = Vec::new();
        for stops in routes.iter().filter(|stops| !stops.is_empty()) {
            let (mut cells, orientation): (Vec<(Cell, bool)>, _) =
                (Vec::new(), self.board.orientation());
            for (index, stop) in stops.iter().enumerate() {
                let side = self.side(stop)?;
                let cell = side.map_or_else(|| self.near_board(stop), |(cell, _)| Ok(cell))?;
                let past = side.map(|edge| (orientation.beyond(edge), false));
                let line = cells.last().map_or(vec![cell], |&(last, _)| {
                    orientation.line(last, cell).split_off(1)
                });
                self.spend(line.len(), &stop.origin)?;
                cells.extend(past.filter(|_| index == 0 && stops.len() > 1));
                cells.extend(
                    line.into_iter()
                        .map(|cell| (cell, self.board.contains(cell))),
                );
                cells.extend(
                    past.filter(|_| index > 0 || stops.len() == 1)
                        .map(|(past, _)| {
                            (past, index + 1 < stops.len() && self.board.contains(past))
                        }),
                );
            }
            let found = Stop::on_board(&cells, orientation);
            if found.is_empty() {
                return Err(stops[0].must_be(&say!(several_addresses)));
            }
            paths.extend(found);
        }
        Ok(paths)
    }

    /// A cell of the board, or one just outside it.
    fn near_board(&self, value: &Value) -> Result<Cell> {
        self.one(value).or_else(|error| {
            let outside = self
                .outside(value)
                .filter(|(_, is_exact)| *is_exact)
                .map(|(cell, _)| cell);
            let is_near = |&cell: &Cell| {
                self.spend(self.board.cells().len() / 8, &value.origin)
                    .is_ok()
                    && self.board.distance(cell, self.board.nearest(cell)) <= REACH as usize
            };
            outside.filter(is_near).ok_or(error)
        })
    }
}
