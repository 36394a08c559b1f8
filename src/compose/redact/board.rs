//! What the players may see of one board, as keys.

use std::{collections::BTreeSet, sync::Arc};

use super::{Changes, entry, public_keys, tables};
use crate::{
    compose::figure::{discs, painted_cells},
    config::{
        keys::{CellsKeys, DrawingKeys, Kind, PathKeys, Scope, ShapeKeys, Table},
        spec::{FieldSpec, Selector},
        tree::{Data, Entry},
    },
    content::{Figure, Layer, Look, Outline, Stop, Trace, stretches},
    diagnostic::Result,
    games,
    hex::Cell,
    registry::{MOVES_KEY, SHIP_TABLE, vocabulary},
};

type Tables = Vec<Vec<Entry>>;

pub struct Redactor<'a> {
    field: &'a FieldSpec,
    selector: Selector<'a>,
    /// `None` means that every cell is explored.
    explored: Option<BTreeSet<Cell>>,
    /// The explored cells in which everything is secret.
    hidden: BTreeSet<Cell>,
}

impl<'a> Redactor<'a> {
    /// `selector` must cover the field's whole board, before holes and cropping.
    pub fn new(field: &'a FieldSpec, selector: Selector<'a>) -> Result<Self> {
        let explored = field.explored(&selector)?;
        let mut hidden = BTreeSet::new();
        for paint in field.paints.iter().filter(|it| it.hides_its_cells()) {
            hidden.extend(painted_cells(field, paint, &selector)?);
        }
        hidden.retain(|cell| {
            selector.board.contains(*cell) && explored.as_ref().is_none_or(|it| it.contains(cell))
        });
        Ok(Self {
            field,
            selector,
            explored,
            hidden,
        })
    }

    fn shows(&self, cell: Cell) -> bool {
        self.selector.board.contains(cell)
            && !self.hidden.contains(&cell)
            && self.explored.as_ref().is_none_or(|it| it.contains(&cell))
    }

    /// The changes that redact the board's keys. `has_pieces` says that a game puts pieces on it.
    pub fn changes(&self, has_pieces: bool) -> Result<Changes> {
        let table = &self.field.table;
        let keys: &DrawingKeys = self.field.keys();
        let mut cells = self.cells()?;
        // A picture under the grid and a game's pieces are in no table, so a secret table must hide them.
        if let Some(like) = table.entry(DrawingKeys::cells)
            && !self.hidden.is_empty()
            && (has_pieces || self.field.underlay.is_some())
        {
            let at = entry(
                CellsKeys::at,
                self.area(Vec::from_iter(self.hidden.clone())),
                like,
            );
            cells.push(vec![
                at,
                entry(CellsKeys::secret, Data::Text("true".into()), like),
            ]);
        }
        let [around, moves, holes] =
            [DrawingKeys::around, MOVES_KEY, ShapeKeys::holes].map(|key| self.list(table, key));
        let (around, moves) = (around?, moves?);
        let (arrows, mut colors) = self.arrows()?;
        let typed = |key: &str| table.entry(key).map(|it| it.node.data.clone());
        if moves.is_some() {
            colors = typed(DrawingKeys::arrow_color);
        }
        Ok(vec![
            (ShapeKeys::map, self.map()),
            (ShapeKeys::holes, holes?),
            (DrawingKeys::cells, tables(cells, table)),
            (
                DrawingKeys::region,
                self.each(keys.region.tables()?, Self::region)?,
            ),
            (
                DrawingKeys::path,
                self.each(keys.path.tables()?, Self::path)?,
            ),
            (
                DrawingKeys::edge,
                self.each(keys.edge.tables()?, Self::edge)?,
            ),
            (
                SHIP_TABLE,
                self.each(games::ship_tables(self.field)?, Self::ship)?,
            ),
            (
                DrawingKeys::around_color,
                around.as_ref().and(typed(DrawingKeys::around_color)),
            ),
            (DrawingKeys::around, around),
            (DrawingKeys::arrows, arrows),
            (DrawingKeys::arrow_color, colors),
            (MOVES_KEY, moves),
        ])
    }

    /// The changes to the keys of the `top` level that say where a game's pieces stand.
    pub fn position(&self, top: &Table) -> Result<Changes> {
        let topics = vocabulary().topics().filter(|it| it.scope == Scope::Sheet);
        let keys = topics.flat_map(|topic| topic.keys);
        let keys = keys.filter(|key| key.names_cells && matches!(key.kind, Kind::List));
        let mut changes = Vec::new();
        for key in keys.filter(|key| top.entry(key.name).is_some()) {
            changes.push((key.name, self.list(top, key.name)?));
        }
        // With no such key left, the pieces would go back to the start.
        if changes.iter().all(|(_, cells)| cells.is_none()) {
            changes
                .iter_mut()
                .take(1)
                .for_each(|(_, cells)| *cells = Some(Data::List(Vec::new())));
        }
        Ok(changes)
    }

    /// Those cells of the list `key` that the players see. `None` if there are none.
    fn list(&self, table: &Table, key: &'static str) -> Result<Option<Data>> {
        let mut cells = self.selector.many(&table.items(key))?;
        cells.retain(|&cell| self.shows(cell));
        Ok((!cells.is_empty()).then(|| self.in_order(&cells)))
    }

    fn in_order(&self, cells: &[Cell]) -> Data {
        Data::Text(self.selector.write_list(cells).expect("cells of the board"))
    }

    /// An `at` value for cells whose order does not matter. They are sorted, so the typed order cannot leak.
    fn area(&self, mut cells: Vec<Cell>) -> Data {
        let board = self.selector.board;
        cells.sort_unstable_by_key(|&cell| board.orientation().lane(cell));
        cells.dedup();
        if cells.len() == board.cells().len() {
            return Data::Text("all".into());
        }
        self.in_order(&cells)
    }

    /// The `map` with every character that is not printed replaced by `o`, since it may stand for a secret.
    fn map(&self) -> Option<Data> {
        let field = self.field;
        let (Outline::Map(map), Some(typed)) =
            (&field.grid.outline, field.keys::<ShapeKeys>().map.located())
        else {
            return None;
        };
        let secrets = field.paints.iter().filter(|paint| paint.is_secret);
        let secret = BTreeSet::from_iter(
            secrets
                .flat_map(|it| &it.character)
                .map(|(drawn, _)| *drawn),
        );
        let mut cells = map.iter();
        let shown =
            |drawn: char| match (!drawn.is_whitespace() && drawn != '.').then(|| cells.next()) {
                Some(Some(&(cell, _)))
                    if !field.shows_chars || !self.shows(cell) || secret.contains(&drawn) =>
                {
                    'o'
                }
                _ => drawn,
            };
        Some(Data::Text(typed.text.chars().map(shown).collect()))
    }

    fn cells(&self) -> Result<Tables> {
        let typed = self.field.keys::<DrawingKeys>().cells.tables()?;
        let mut figure = Figure::blank(Arc::new(self.selector.board.clone()));
        let mut public = Vec::new();
        for (table, paint) in typed.iter().zip(&self.field.paints) {
            let Some(mut entries) = public_keys(table) else {
                continue;
            };
            let mut cells = painted_cells(self.field, paint, &self.selector)?;
            let mut discs = discs(paint, cells.len())?;
            let mut showing = cells.iter().map(|&cell| self.shows(cell));
            discs.retain(|_| showing.next() == Some(true));
            cells.retain(|&cell| self.shows(cell));
            if cells.is_empty() {
                continue;
            }
            let mut at = self.area(cells.clone());
            if let Some(disc) = entries
                .iter_mut()
                .find(|it| it.key == CellsKeys::disc && !discs.is_empty())
            {
                *disc = entry(CellsKeys::disc, Data::Text(discs.join(", ")), disc);
                at = self.in_order(&cells);
            }
            public.push(with_at(table, at, entries));
            figure.paint(cells, paint.look.clone());
        }
        // The legend must not name what shows only in cells that the players have not seen.
        if self.explored.is_some() {
            let (looks, numbers) = figure.looks();
            let finished = |cell: Cell| Some(&looks[numbers[figure.board.index(cell)?] as usize]);
            for (entries, layer) in public.iter_mut().zip(&figure.layers) {
                if let Layer::Cells(cells, look) = layer
                    && *look != Look::default()
                    && !cells
                        .iter()
                        .filter_map(|&cell| finished(cell))
                        .any(|it| shows_through(look, it))
                {
                    entries.retain(|entry| entry.key != CellsKeys::name);
                }
            }
        }
        Ok(public)
    }

    /// Redacts the `typed` tables: secret ones are dropped, and `visible` cuts each other down to what shows.
    fn each(
        &self,
        typed: Vec<Table>,
        visible: fn(&Self, &Table, Vec<Entry>) -> Result<Tables>,
    ) -> Result<Option<Data>> {
        let mut public = Vec::new();
        for table in &typed {
            if let Some(entries) = public_keys(table) {
                public.extend(visible(self, table, entries)?);
            }
        }
        Ok(tables(public, &self.field.table))
    }

    /// A region keeps its hidden cells next to visible ones, or a false border would be drawn there.
    fn region(&self, table: &Table, entries: Vec<Entry>) -> Result<Tables> {
        let board = self.selector.board;
        let mut cells = self.selector.many(&table.items(PathKeys::at))?;
        let seen = BTreeSet::from_iter(cells.iter().copied().filter(|&cell| self.shows(cell)));
        let is_beside = |cell: Cell| {
            board.contains(cell) && board.neighbours(cell).any(|it| seen.contains(&it))
        };
        cells.retain(|&cell| self.shows(cell) || is_beside(cell));
        Ok(Vec::from_iter(
            (!cells.is_empty()).then(|| with_at(table, self.area(cells), entries)),
        ))
    }

    /// A wall stays if either of its cells is visible.
    fn edge(&self, table: &Table, entries: Vec<Entry>) -> Result<Tables> {
        let orientation = self.selector.board.orientation();
        let mut sides = Vec::new();
        for edge in self.selector.edges(&table.items(PathKeys::at))? {
            let (cell, other) = (edge.0, orientation.beyond(edge));
            let views = [(cell, Some(edge.1)), (other, orientation.side(other, cell))];
            let seen = views.into_iter().find(|&(cell, _)| self.shows(cell));
            sides.extend(seen.map(|(cell, side)| vec![Stop { cell, side }]));
        }
        Ok(Vec::from_iter(
            self.routes(&sides).map(|at| with_at(table, at, entries)),
        ))
    }

    fn ship(&self, table: &Table, entries: Vec<Entry>) -> Result<Tables> {
        let ships = games::ships_in(table, &self.selector)?;
        let mut hulls = Vec::from_iter(ships.iter().flat_map(|it| self.through(it, Trace::Hull)));
        // Write a one-cell ship as `1A > 1A`, since in a list two that touch would be read as one ship.
        hulls
            .iter_mut()
            .filter(|it| it.len() == 1)
            .for_each(|it| it.push(it[0]));
        Ok(Vec::from_iter(
            self.routes(&hulls).map(|at| with_at(table, at, entries)),
        ))
    }

    /// Only a stretch that reaches the end has an arrowhead, so an arrow may become two tables.
    fn path(&self, table: &Table, mut entries: Vec<Entry>) -> Result<Tables> {
        let keys: PathKeys = table.read()?;
        let at = keys.at.items();
        let [mut headless, mut rest] = [Vec::new(), Vec::new()];
        if keys.jumps.value() {
            for stops in self.selector.routes(&at) {
                rest.extend(self.through(&self.selector.jumps(&stops, &stops[0])?, Trace::Jumps));
            }
        } else {
            let has_head = keys.arrow.value();
            let whole = Trace::Line {
                is_smooth: false,
                has_head,
            };
            for path in self.selector.paths(&at)? {
                for (stops, trace) in self.stretches(&path.stops, whole.of_stretch(path.is_last)) {
                    if trace == whole {
                        &mut rest
                    } else {
                        &mut headless
                    }
                    .push(stops);
                }
            }
        }
        let mut public = Vec::new();
        for (routes, has_head) in [(rest, true), (headless, false)] {
            let Some(at) = self.routes(&routes) else {
                continue;
            };
            let mut own = entries.clone();
            if !has_head {
                own.retain(|entry| entry.key != PathKeys::arrow);
            }
            public.push(with_at(table, at, own));
            entries.retain(|it| ![PathKeys::text, PathKeys::name].contains(&&*it.key));
        }
        Ok(public)
    }

    /// The values of `arrows`, and of `arrow-color` so that each keeps its colour.
    fn arrows(&self) -> Result<(Option<Data>, Option<Data>)> {
        let typed = self.field.keys::<DrawingKeys>().arrows.list(&[',', ';']);
        if typed.is_empty() {
            return Ok((None, None));
        }
        let (mut arrows, mut colors) = (Vec::new(), Vec::new());
        for (arrow, pen) in typed.iter().zip(self.field.arrow_pens()?.iter().cycle()) {
            arrows.extend(self.through(&self.selector.jumps(&arrow.stops(), arrow)?, Trace::Jumps));
            colors.resize(
                arrows.len(),
                pen.color.map_or("none".into(), |it| it.to_string()),
            );
        }
        Ok((
            self.routes(&arrows),
            (!colors.is_empty()).then(|| Data::Text(colors.join(", "))),
        ))
    }

    fn stretches(&self, stops: &[Stop], trace: Trace) -> Vec<(Vec<Stop>, Trace)> {
        stretches(stops, trace, self.selector.board.orientation(), &|cell| {
            self.shows(cell)
        })
    }

    /// The stretches that show of a ship or an arrow through `cells`.
    fn through(&self, cells: &[Cell], trace: Trace) -> Vec<Vec<Stop>> {
        let stops = Vec::from_iter(cells.iter().map(|&cell| Stop { cell, side: None }));
        self.stretches(&stops, trace)
            .into_iter()
            .map(|(stops, _)| stops)
            .collect()
    }

    /// `routes` as a value such as `1A > 2B, 3C > 4D:top`. `None` if there are none.
    fn routes(&self, routes: &[Vec<Stop>]) -> Option<Data> {
        let stop = |stop: &Stop| {
            let side = stop
                .side
                .map(|side| self.selector.board.orientation().side_name(side));
            self.selector.addressing.write(stop.cell)
                + &side.map_or(String::new(), |it| format!(":{it}"))
        };
        let route = |stops: &Vec<Stop>| Vec::from_iter(stops.iter().map(stop)).join(" > ");
        let text = Vec::from_iter(routes.iter().map(route)).join(self.selector.list_separator());
        (!routes.is_empty()).then_some(Data::Text(text))
    }
}

/// `entries` with the key `at` added. Messages about it point at the `at` of the `typed` table.
fn with_at(typed: &Table, at: Data, mut entries: Vec<Entry>) -> Vec<Entry> {
    let like = typed.entry(CellsKeys::at).unwrap_or(&typed.entries()[0]);
    entries.insert(0, entry(CellsKeys::at, at, like));
    entries
}

/// Whether any of `look` is still visible in a cell whose look, after all layers, is `finished`.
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
