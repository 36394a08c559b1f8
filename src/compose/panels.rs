//! What stands beside the fields: the game's panels, the legend, the address key and a QR code.

use std::{collections::BTreeSet, ops::Range, sync::Arc};

use super::{Composer, map::MapStyle, referee};
use crate::{
    config::spec::{FieldSpec, LineShape, Spec},
    content::{
        Aside, Figure, Grid, Icon, Layer, Look, Mark, Panel, PanelBody, Pen, Priority, Symbol,
        Trace,
    },
    diagnostic::{Rank, Result},
    games::Work,
    hex::{Addressing, Board, Cell, Shape},
    i18n::{capitalised, say},
    registry::annotations,
};

impl Composer<'_> {
    /// The panels and the note beside the fields of these `indexes`. `figures` is empty if they are not made yet. `key`
    /// makes the figure of the address key, if the sheet has one.
    pub(super) fn aside(
        &self,
        indexes: Range<usize>,
        figures: &[Figure],
        key: impl FnOnce() -> Result<Figure>,
    ) -> Result<Aside> {
        let spec = self.spec;
        let mut panels = Vec::from_iter(self.play.iter().flat_map(|play| play.panels(spec)));
        let mut entries = named_things(spec, indexes.clone(), figures)?;
        if spec.wording.legend != Some(false) {
            entries.extend(referee::legend(
                &spec.fields[indexes.clone()],
                figures,
                spec.lang,
            ));
        }
        let mut referee_legend = Vec::new();
        if let Some(players) = &self.players {
            let shared = BTreeSet::from_iter(
                named_things(players, indexes, figures)?
                    .into_iter()
                    .map(|it| it.1),
            );
            referee_legend.extend(entries.extract_if(.., |(_, name)| !shared.contains(name)));
        }
        if spec.wording.legend == Some(true) || !entries.is_empty() {
            panels.push(Panel::legend(entries));
        }
        if spec.wording.key.is_some() {
            panels.push(Panel {
                name: say!(the_key),
                priority: Priority::Low,
                heading: Some(say!(key_heading).of(spec.lang)),
                body: PanelBody::Key(Box::new(key()?)),
            });
        }
        panels.extend(spec.wording.qr.clone().map(Panel::qr));
        let may_be_lost = panels.iter().filter(|it| it.priority != Priority::Always);
        Ok(Aside {
            may_carry_legend: self.play.is_none()
                && may_be_lost.map(Panel::explains_signs).eq([true]),
            panels,
            referee_legend,
            note: spec.wording.note.clone(),
        })
    }
}

/// The legend's entries for the fields of these `indexes`, each name once. On a map, names that have one look
/// share a line.
fn named_things(
    spec: &Spec,
    indexes: Range<usize>,
    figures: &[Figure],
) -> Result<Vec<(Icon, String)>> {
    /// Only this many entries are searched for a look, since a legend may have thousands.
    const MAX_COMPARED: usize = 100;
    let mut entries: Vec<(Icon, String)> = Vec::new();
    if spec.wording.legend != Some(true) {
        return Ok(entries);
    }
    let mut named = BTreeSet::new();
    for (index, field) in spec.fields[indexes].iter().enumerate() {
        let style = MapStyle::of(spec, field);
        for (icon, name) in legend(field, &style, figures.get(index))? {
            if !named.insert(name.clone()) {
                continue;
            }
            match entries
                .iter_mut()
                .take(MAX_COMPARED)
                .find(|it| style.is_map && it.0 == icon)
            {
                Some((_, names)) => names.extend([", ", &name]),
                None => entries.push((icon, name)),
            }
        }
    }
    Ok(entries)
}

/// Whether a layer that `is_meant` survives the cropping of `figure`. Always true without cropping.
fn shows(figure: Option<&Figure>, is_meant: impl Fn(&Layer) -> bool) -> bool {
    let Some(figure) = figure.filter(|it| it.cropped_from.is_some()) else {
        return true;
    };
    let has = |cell: Cell| figure.board.contains(cell);
    let is_left = |layer: &Layer| match layer {
        Layer::Hatched(_) | Layer::Secrets(_) | Layer::Numbers(_) => true,
        Layer::Cells(cells, _) | Layer::Region(cells, _) => cells.iter().copied().any(has),
        Layer::Path(stops, ..) => stops.iter().any(|stop| has(stop.cell)),
        Layer::Edges(edges, _) => {
            let beyond = |edge| figure.board.orientation().beyond(edge);
            edges.iter().any(|&edge| has(edge.0) || has(beyond(edge)))
        }
    };
    figure
        .layers
        .iter()
        .any(|layer| is_meant(layer) && is_left(layer))
}

/// The legend's entries for a field: everything that has a name and is not cropped away.
fn legend(
    field: &FieldSpec,
    style: &MapStyle<'_>,
    figure: Option<&Figure>,
) -> Result<Vec<(Icon, String)>> {
    /// A text up to this long is a sign, and goes in the icon. A longer one is one cell's own name.
    const LONGEST_SIGN: usize = 2;
    let mut entries = Vec::new();
    for (paint, drawn) in field.paints.iter().zip(style.looks()) {
        let Some(name) = paint.name.clone() else {
            continue;
        };
        if !shows(
            figure,
            |layer| matches!(layer, Layer::Cells(_, look) if *look == drawn),
        ) {
            continue;
        }
        let mut look = Look {
            text_size: None,
            ..drawn
        };
        look.join_place();
        look.text
            .take_if(|text| !(1..=LONGEST_SIGN).contains(&text.chars().count()));
        // A number would be too small to read here, so a disc with no sign beside it is a ring.
        if !paint.discs.is_empty() && look.symbols().is_empty() {
            look.mark.get_or_insert(Mark::Ring);
        }
        entries.push((
            if style.is_map {
                Icon::MapCell(look)
            } else {
                Icon::Cell(look)
            },
            name,
        ));
    }
    if style.is_map {
        entries.extend(unnamed_places(field, figure));
    }
    for line in &field.drawn_lines {
        let Some(name) = line.name.clone() else {
            continue;
        };
        let pen = Pen {
            text: None,
            ..style.pen(line)
        };
        let is_this_line = |layer: &Layer| match (layer, line.shape) {
            (Layer::Path(_, drawn, _), LineShape::Path(_))
            | (Layer::Edges(_, drawn), LineShape::Edges | LineShape::Region(_))
            | (Layer::Region(_, drawn), LineShape::Region(_)) => {
                drawn.color == pen.color && drawn.width == pen.width && drawn.dashes == pen.dashes
            }
            _ => false,
        };
        if !shows(figure, is_this_line) {
            continue;
        }
        let icon = match line.shape {
            LineShape::Path(trace) => Icon::Line(pen, trace),
            LineShape::Edges => Icon::Line(
                pen,
                Trace::Line {
                    is_smooth: false,
                    has_head: false,
                },
            ),
            LineShape::Region(fill) => Icon::Region(
                pen,
                Look {
                    fill,
                    ..Look::default()
                },
            ),
        };
        entries.push((icon, name));
    }
    for annotation in annotations() {
        entries.extend(annotation.legend(field)?);
    }
    Ok(entries)
}

/// An entry for each kind of place that no table names, under its symbol's own name.
fn unnamed_places(field: &FieldSpec, figure: Option<&Figure>) -> Vec<(Icon, String)> {
    let places = |look: &Look| {
        Vec::from_iter(
            look.symbols()
                .iter()
                .chain(&look.place)
                .copied()
                .filter(|it| it.is_place()),
        )
    };
    let of_paints = |is_named: bool| {
        let paints = field
            .paints
            .iter()
            .filter(|it| it.name.is_some() == is_named);
        BTreeSet::from_iter(paints.flat_map(|it| places(&it.look)))
    };
    let entry = |&symbol: &Symbol| {
        let has_it = |layer: &Layer| matches!(layer, Layer::Cells(_, look) if places(look).contains(&symbol));
        let look = Look {
            symbols: Some([symbol].into()),
            ..Look::default()
        };
        let name = capitalised(symbol.label().get(field.table.lang));
        shows(figure, has_it).then_some((Icon::MapCell(look), name))
    };
    of_paints(false)
        .difference(&of_paints(true))
        .filter_map(entry)
        .collect()
}

/// A placeholder for the address key, to reserve its room before the board's size is known.
pub fn key_placeholder(grid: &Grid) -> Figure {
    /// An offset that gives labels of two digits or two letters, so that the placeholder is wide enough.
    const FAR: i64 = 36;
    let board = Board::new(Shape::hexagon(2), grid.orientation).expect("seven cells");
    let mut scheme = grid.labels.scheme.clone();
    for axis in &mut scheme.axes {
        axis.start += FAR;
    }
    let middle = board.middle();
    let addressing = Some(Arc::new(Addressing::new(&scheme, &board)));
    Figure {
        addressing,
        ..Figure::blank(board)
    }
    .address_key(middle)
}

/// The cell that the address key and the rules use as their example. Unless the user names one, it has
/// as many neighbours as any, and lies near the template's choice or else near the printed book's 9Д.
pub fn example_cell(spec: &Spec, field: &Figure, work: &Work<'_>) -> Result<Cell> {
    let selector = work.selector(&field.board, field.addresses());
    let key = spec
        .wording
        .key
        .as_ref()
        .filter(|key| !key.is("auto") && !key.is("true"));
    let wish = match key {
        Some(key) if key.origin.rank > Rank::Template => {
            let cell = selector.one(key)?;
            if field.board.contains(cell) {
                return Ok(cell);
            }
            None
        }
        _ => key.and_then(|key| selector.find(key)),
    };
    let (low, high) = field.board.bounds();
    let wish = wish.unwrap_or(Cell::new(high.x - 1, low.y + (high.y - low.y).min(8) / 2));
    let rank = |cell: &Cell| {
        (
            6 - field.board.neighbours(*cell).count(),
            (cell.x - wish.x).pow(2) + (cell.y - wish.y).pow(2),
        )
    };
    Ok(field
        .board
        .cells()
        .iter()
        .copied()
        .min_by_key(rank)
        .unwrap_or(wish))
}
