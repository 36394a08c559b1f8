//! Reading a field's tables and keys into the things of a [`Drawing`].

use std::{collections::BTreeSet, sync::atomic::Ordering};

use super::{Drawing, Kind, Part, Source, Style, Switches, Thing};
use crate::{
    compose::Composer,
    config::{
        keys::{CellsKeys, DrawingKeys, PathKeys, ShapeKeys, Table},
        spec::{FieldSpec, Paint, Selector, Spec},
    },
    content::{Figure, Layer, Mark, Outline, Trace},
    diagnostic::{Result, Sink},
    env::Env,
    games::{self, Work},
    hex::Cell,
    registry::{MOVES_KEY, SHIP_TABLE},
};

const NO_CHARACTERS: Switches = &[(ShapeKeys::show_chars, "")];
const NO_DOTS: Switches = &[(DrawingKeys::around, ""), (DrawingKeys::around_color, "")];
const NO_ARROWS: Switches = &[
    (DrawingKeys::arrows, ""),
    (DrawingKeys::arrow_color, ""),
    (MOVES_KEY, ""),
];

pub struct Composed {
    pub figure: Figure,
    /// Some of the drawing lies past the board's edge.
    pub has_hidden: bool,
    no_pieces: Switches,
}

/// One field as it is printed. Its counts must be known.
pub fn figure_of(spec: &Spec, field: usize) -> Result<Composed> {
    let ignored = Sink::default();
    let work = Work::new(spec, Env::BARE, &ignored);
    let composer = Composer::new(spec, &work)?;
    Ok(Composed {
        figure: composer.field(field)?,
        has_hidden: work.has_hidden.load(Ordering::Relaxed),
        no_pieces: composer.play.map_or(&[], |play| play.without_pieces()),
    })
}

impl Drawing {
    /// `selector` must cover the field's whole board, before holes and cropping.
    pub fn read(spec: &Spec, index: usize, selector: &Selector<'_>) -> Result<Self> {
        let field = &spec.fields[index];
        let composed = figure_of(spec, index)?;
        let mut drawing = Self {
            things: Vec::new(),
            original: Vec::new(),
            board: composed.figure.board.clone(),
            lang: spec.lang,
            hidden_cells: None,
        };
        drawing.read_tables(field, selector)?;
        drawing.read_characters(field);
        drawing.read_marks(&composed);
        drawing.read_arrows(&composed.figure);
        drawing.original = drawing.things.clone();
        Ok(drawing)
    }

    fn read_tables(&mut self, field: &FieldSpec, selector: &Selector<'_>) -> Result<()> {
        for (name, tables) in Self::tables_of(field)? {
            for (index, table) in tables.iter().enumerate() {
                let style = Style::read(table);
                let parts = if name == DrawingKeys::cells {
                    painted(field, &field.paints[index], selector)?
                } else {
                    parts_of_line(name, table, &style, selector)?
                };
                self.things.push(Thing {
                    source: Source::Table(index),
                    ..Thing::new(name, style, parts)
                });
            }
        }
        Ok(())
    }

    /// The tables that draw on a field, by their key.
    pub fn tables_of(field: &FieldSpec) -> Result<[(&'static str, Vec<Table>); 5]> {
        let keys: &DrawingKeys = field.keys();
        Ok([
            (DrawingKeys::cells, keys.cells.tables()?),
            (DrawingKeys::region, keys.region.tables()?),
            (DrawingKeys::path, keys.path.tables()?),
            (DrawingKeys::edge, keys.edge.tables()?),
            (SHIP_TABLE, games::ship_tables(field)?),
        ])
    }

    fn imply(&mut self, switches: Switches, kind: Kind, style: Style, part: Part) {
        let source = Source::Implied(switches);
        let is_same = |thing: &&mut Thing| thing.source == source && thing.style == style;
        match self.things.iter_mut().find(is_same) {
            Some(thing) => thing.add(vec![part]),
            None => self.things.push(Thing {
                source,
                ..Thing::new(kind.table(), style, vec![part])
            }),
        }
    }

    /// Adds a text for each map character that `show-chars` prints.
    fn read_characters(&mut self, field: &FieldSpec) {
        let Outline::Map(map) = &field.grid.outline else {
            return;
        };
        let has_text = BTreeSet::from_iter(self.tops(Kind::Text).into_keys());
        for &(cell, character) in map.iter() {
            if field.shows_chars && !is_plain(character) && !has_text.contains(&cell) {
                let style = Style::of(&[(CellsKeys::text, &character.to_string())]);
                self.imply(NO_CHARACTERS, Kind::Text, style, Part::Cell(cell, None));
            }
        }
    }

    /// Adds the marks that are in no table: a game's pieces, and the dots of `around`.
    fn read_marks(&mut self, composed: &Composed) {
        let has_mark = BTreeSet::from_iter(self.tops(Kind::Mark).into_keys());
        let figure = composed.figure.uncropped();
        for (cell, (mark, color)) in figure.pick(|look| Some((look.mark?, look.color))) {
            if has_mark.contains(&cell) {
                continue;
            }
            let mut style = Style::of(&[(CellsKeys::mark, mark.name())]);
            if let Some(color) = color {
                style.set(CellsKeys::color, &color.to_string());
            }
            let switches = match mark {
                Mark::Dot => NO_DOTS,
                _ => composed.no_pieces,
            };
            self.imply(switches, Kind::Mark, style, Part::Cell(cell, None));
        }
    }

    /// Adds the arrows of `arrows` and `moves`. In `figure` they follow those of the `[[path]]` tables.
    fn read_arrows(&mut self, figure: &Figure) {
        let is_move = |thing: &&Thing| thing.style.is_on(PathKeys::jumps);
        let moves = self.things.iter().filter(is_move);
        let in_tables: usize = moves.map(|thing| thing.parts.len()).sum();
        let arrows = figure.layers.iter().filter_map(|layer| match layer {
            Layer::Path(stops, pen, Trace::Jumps) => Some((stops, pen)),
            _ => None,
        });
        for (stops, pen) in arrows.skip(in_tables) {
            let mut style = Style::of(&[(PathKeys::jumps, "true")]);
            if let Some(color) = pen.color {
                style.set(PathKeys::color, &color.to_string());
            }
            let part = Part::through(stops.iter().map(|stop| stop.cell));
            self.imply(NO_ARROWS, Kind::Arrow, style, part);
        }
    }

    /// Whether `thing` is an arrow from a key such as `moves`, and the piece at its start has changed.
    pub(super) fn has_lost_its_piece(&self, thing: &Thing) -> bool {
        if thing.source != Source::Implied(NO_ARROWS) {
            return false;
        }
        let marks_at = |things: &[Thing], cell: Cell| {
            let is_there = |thing: &&Thing| thing.parts.contains(&Part::Cell(cell, None));
            let marks = things.iter().filter(|thing| thing.is(Kind::Mark));
            Vec::from_iter(marks.filter(is_there).map(|thing| thing.style.clone()))
        };
        let orientation = self.board.orientation();
        let mut starts = thing.parts.iter().map(|part| part.cells(orientation)[0]);
        starts.any(|start| marks_at(&self.original, start) != marks_at(&self.things, start))
    }
}

/// A Latin or a Cyrillic о in a map is a plain cell.
pub(super) fn is_plain(character: char) -> bool {
    ['o', 'о'].contains(&character)
}

/// The cells of a `[[cells]]` table that has been checked already, each with its disc number.
fn painted(field: &FieldSpec, paint: &Paint, selector: &Selector<'_>) -> Result<Vec<Part>> {
    let mut cells = selector.many(&paint.at)?;
    if let Some((character, _)) = paint.character {
        cells.extend(field.drawn_as(character));
    }
    let disc = |index: usize| match &paint.discs[..] {
        [only] if only.is("auto") => Some((index + 1).to_string()),
        [only] => Some(only.shown()),
        each => each.get(index).map(|disc| disc.shown()),
    };
    let part = |(index, cell): (usize, Cell)| Part::Cell(cell, disc(index));
    Ok(cells.into_iter().enumerate().map(part).collect())
}

fn parts_of_line(
    name: &str,
    table: &Table,
    style: &Style,
    selector: &Selector<'_>,
) -> Result<Vec<Part>> {
    if name == SHIP_TABLE {
        let ships = games::ships_in(table, selector)?;
        return Ok(ships.into_iter().map(Part::through).collect());
    }
    let at = table.items(PathKeys::at);
    let mut parts = Vec::new();
    match name {
        DrawingKeys::region => {
            let cells = selector.many(&at)?;
            parts.extend(cells.into_iter().map(|cell| Part::Cell(cell, None)));
        }
        DrawingKeys::edge => {
            let edges = selector.edges(&at)?;
            parts.extend(edges.into_iter().map(|it| Part::side(selector.board, it)));
        }
        _ => {
            for stops in selector.routes(&at) {
                parts.push(if style.is_on(PathKeys::jumps) {
                    Part::through(selector.jumps(&stops, &stops[0])?)
                } else {
                    Part::Route(selector.walk(&stops)?)
                });
            }
        }
    }
    Ok(parts)
}
