//! From paths and edges as typed to the cells and sides of a board.

use super::Selector;
use crate::{
    config::{Value, tree::canonical},
    content::Stop,
    diagnostic::Result,
    hex::{Cell, Edge, Orientation},
    i18n::say,
};

/// How many cells past the board's edge the end of a path may be named.
const REACH: usize = 3;
/// Finding the nearest cell is quick, so this many cells count as one toward the limit on work.
const NEAREST_DISCOUNT: usize = 8;

/// A piece of a path that stays on the board.
pub struct Stretch {
    pub stops: Vec<Stop>,
    /// The path ends with this stretch, so any arrowhead goes here.
    pub is_last: bool,
}

/// Each side's names, separated by spaces with the main one first, in the order of [`Orientation::steps`].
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

/// Whether `text` names a side of a cell, whichever way the cell stands. Punctuation may follow it.
pub fn is_side(text: &str) -> bool {
    let typed = canonical(text.trim_end_matches(|c: char| !c.is_alphanumeric()));
    let sides = [Orientation::Flat, Orientation::Pointy]
        .map(side_names)
        .concat();
    sides
        .iter()
        .flat_map(|names| names.split(' '))
        .any(|name| name == typed)
}

impl Orientation {
    /// What a file calls a side of a cell.
    pub(crate) fn side_name(self, side: usize) -> &'static str {
        side_names(self)[side].split(' ').next().unwrap_or_default()
    }
}

impl Value {
    /// Splits `1A > 2B > 3A` into its addresses.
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
    /// Reads a side such as `0101:top`. `None` if `value` has no colon, or is itself an address.
    pub fn side(&self, value: &Value) -> Result<Option<Edge>> {
        let Some((cell, side)) = value.text.rsplit_once(':') else {
            return Ok(None);
        };
        if self.find(value).is_some() {
            return Ok(None);
        }
        let cell = self.one(&value.with(cell))?;
        let side = value.with(side);
        let orientation = self.board.orientation();
        let typed = canonical(&side.plain());
        let found = side_names(orientation)
            .iter()
            .position(|names| names.split(' ').any(|name| name == typed));
        let Some(found) = found else {
            let names: Vec<&str> = (0..6).map(|side| orientation.side_name(side)).collect();
            return Err(side.must_be(&say!(one_of, all = names.join(", "))));
        };
        Ok(Some((cell, found)))
    }

    /// Every edge that `items` name. `0101:bottom > 0506:top` is a route along edges, through those two.
    pub fn edges(&self, items: &[Value]) -> Result<Vec<Edge>> {
        let mut edges = Vec::new();
        for part in items.iter().flat_map(|item| self.parts(item)) {
            let stops = part.stops();
            if stops.len() < 2 {
                edges.push(self.edge(&part)?);
                continue;
            }
            let stops = stops
                .iter()
                .map(|it| self.edge(it))
                .collect::<Result<Vec<_>>>()?;
            let most = stops
                .windows(2)
                .map(|it| 2 * self.board.distance(it[0].0, it[1].0) + 4);
            self.spend(most.sum(), &part.origin)?;
            let orientation = self.board.orientation();
            // A route may run along the outline, or step just past it.
            let on_board = |edge: Edge| {
                let flipped = (orientation.beyond(edge), (edge.1 + 3) % 6);
                [edge, flipped]
                    .into_iter()
                    .find(|it| self.board.contains(it.0))
            };
            let route = orientation.along_edges(&stops).into_iter();
            edges.extend(route.filter_map(|it| on_board(it).or(stops.contains(&it).then_some(it))));
        }
        Ok(edges)
    }

    /// Reads an edge: `0101|0102` or `0101:top`.
    pub fn edge(&self, value: &Value) -> Result<Edge> {
        if let [a, b] = &value.split(&['|'])[..] {
            return self.edge_between(value, a, b);
        }
        if !value.text.contains('|')
            && let Some(edge) = self.side(value)?
        {
            return Ok(edge);
        }
        Err(value.must_be(&say!(an_edge)))
    }

    /// The edge that the cells `a` and `b` share. `value` is the whole `a|b`, for errors.
    fn edge_between(&self, value: &Value, a: &Value, b: &Value) -> Result<Edge> {
        let from = self.one(a)?;
        let to = self.one(b)?;
        if let Some(side) = self.board.orientation().side(from, to) {
            return Ok((from, side));
        }
        let neighbours: Vec<String> = self
            .board
            .neighbours(from)
            .map(|cell| self.addressing.write(cell))
            .collect();
        let message = say!(no_shared_edge, a = a.shown(), b = b.shown());
        let hint = say!(
            neighbours_hint,
            a = a.shown(),
            cells = neighbours.join(", ")
        );
        Err(value.error(message).hint(hint))
    }

    /// The stops of each path that `items` name. A list of lone addresses is one path.
    pub fn routes(&self, items: &[Value]) -> Vec<Vec<Value>> {
        let parts: Vec<Value> = items.iter().flat_map(|item| self.parts(item)).collect();
        let mut routes = if parts.iter().all(|part| part.stops().len() < 2) {
            vec![parts]
        } else {
            parts.iter().map(Value::stops).collect()
        };
        routes.retain(|stops| !stops.is_empty());
        routes
    }

    /// The cells at `stops`, and none between them. `typed` is where an error is shown.
    pub fn jumps(&self, stops: &[Value], typed: &Value) -> Result<Vec<Cell>> {
        let cells = stops.iter().map(|stop| self.one(stop));
        let mut cells = cells.collect::<Result<Vec<_>>>()?;
        cells.dedup();
        if cells.len() < 2 {
            return Err(typed.must_be(&say!(several_addresses)));
        }
        Ok(cells)
    }

    /// Each path that `items` name, with the cells between its addresses filled in. One that leaves
    /// the board and comes back has several stretches.
    pub fn paths(&self, items: &[Value]) -> Result<Vec<Stretch>> {
        let mut paths = Vec::new();
        for stops in &self.routes(items) {
            let found = Stop::on_board(&self.walk(stops)?, self.board.orientation());
            if found.is_empty() && self.goes_past_the_edge() && stops.len() > 1 {
                continue;
            }
            if found.is_empty() {
                return Err(stops[0].must_be(&say!(several_addresses)));
            }
            let last = found.len() - 1;
            for (index, stops) in found.into_iter().enumerate() {
                let is_last = index == last;
                paths.push(Stretch { stops, is_last });
            }
        }
        Ok(paths)
    }

    /// Every cell on the way through `stops`, and whether the path is drawn in it.
    pub fn walk(&self, stops: &[Value]) -> Result<Vec<(Cell, bool)>> {
        let orientation = self.board.orientation();
        let mut cells: Vec<(Cell, bool)> = Vec::new();
        for (index, stop) in stops.iter().enumerate() {
            let side = self.side(stop)?;
            let cell = match side {
                Some((cell, _)) => cell,
                None => self.near_board(stop)?,
            };
            let line = match cells.last() {
                Some(&(last, _)) => self.leg(last, cell).split_off(1),
                None => vec![cell],
            };
            self.spend(line.len(), &stop.origin)?;

            // The path comes in by a side named at its first stop, and goes out by any other.
            let beyond = side.map(|edge| orientation.beyond(edge));
            let is_last = index + 1 == stops.len();
            let comes_in = index == 0 && !is_last;
            if comes_in && let Some(beyond) = beyond {
                cells.push((beyond, false));
            }
            for cell in line {
                cells.push((cell, self.board.contains(cell)));
            }
            if !comes_in && let Some(beyond) = beyond {
                cells.push((beyond, !is_last && self.board.contains(beyond)));
            }
        }
        Ok(cells)
    }

    /// The cells from `from` to `to`. Where the line runs between two cells, it takes one that is on the board.
    fn leg(&self, from: Cell, to: Cell) -> Vec<Cell> {
        let mut cells = self.board.orientation().line(from, to);
        let is_on_line = |it: Cell| {
            i64::from(it.x - from.x) * i64::from(to.y - from.y)
                == i64::from(it.y - from.y) * i64::from(to.x - from.x)
        };
        for at in 1..cells.len().saturating_sub(1) {
            let [before, cell, after] = [cells[at - 1], cells[at], cells[at + 1]];
            let other = Cell::new(before.x + after.x - cell.x, before.y + after.y - cell.y);
            let stays_on = [before, other, after]
                .iter()
                .all(|&it| self.board.contains(it));
            if stays_on && !self.board.contains(cell) && is_on_line(before) && is_on_line(after) {
                cells[at] = other;
            }
        }
        cells
    }

    /// A cell of the board, or one just outside it.
    fn near_board(&self, value: &Value) -> Result<Cell> {
        let on_board = self.one(value);
        let cost = self.board.cells().len() / NEAREST_DISCOUNT;
        if on_board.is_err()
            && let Some((cell, is_exact)) = self.outside(value)
            && is_exact
            && self.spend(cost, &value.origin).is_ok()
            && self.board.distance(cell, self.board.nearest(cell)) <= REACH
        {
            return Ok(cell);
        }
        on_board
    }
}
