//! Which boards are maps, and how a map's cells and lines differ from what its tables say.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

use crate::{
    config::{
        keys::{LabelKeys, NumberingName},
        spec::{FieldSpec, LineShape, LineSpec, Paint, Spec},
    },
    content::{Dashes, Feature, Figure, Layer, Look, Outline, Pen, Stop, Symbol, Trace, Width},
    geom::Color,
    hex::{self, Cell},
    registry,
};

/// With `mono`: the grounds, in turn, of the terrains that share one sign.
const GROUNDS_IN_MONO: [u8; 4] = [255, 212, 172, 135];

/// A road that is given no width is narrower than a river. In cells.
const ROAD_WIDTH: f64 = 0.055;

/// How one board's tables are drawn.
pub struct MapStyle<'a> {
    pub is_map: bool,
    pub is_mono: bool,
    field: &'a FieldSpec,
}

impl<'a> MapStyle<'a> {
    /// A board is a map if it has no game, and has symbols or is drawn on with `numbering = "wargame"`. A hexagon,
    /// a rhombus or a triangle with only symbols is taken for a game's board.
    pub fn of(spec: &Spec, field: &'a FieldSpec) -> Self {
        let has_symbols = field
            .paints
            .iter()
            .any(|it| it.look.has_place() || !it.look.symbols().is_empty());
        let has_lines = !field.drawn_lines.is_empty();
        let is_numbered = field.keys::<LabelKeys>().numbering.value() == NumberingName::Wargame;
        let has_shape_of_map = matches!(
            field.grid.outline,
            Outline::Map(_) | Outline::Shape(hex::Outline::Rectangle { .. }, _)
        );
        let is_map = registry::chosen(spec.keys()).is_none()
            && ((has_symbols && (has_shape_of_map || has_lines))
                || (is_numbered && (has_lines || !field.paints.is_empty())));
        Self {
            is_map,
            is_mono: is_map && spec.setup.is_mono,
            field,
        }
    }

    /// The look of each of the board's `paints`. With `mono`, a sign alone tells the terrain, on white.
    pub fn looks(&self) -> Vec<Look> {
        if !self.is_mono {
            return self.field.paints.iter().map(|it| it.look.clone()).collect();
        }
        // For each sign, the fills that the legend has with it, from the palest.
        let mut fills: BTreeMap<Vec<Symbol>, BTreeSet<_>> = BTreeMap::new();
        let darkness = |look: &Look| look.fill.map(|it| (Reverse(it.luma()), it.0));
        for paint in self.field.paints.iter().filter(|it| it.name.is_some()) {
            fills
                .entry(paint.look.terrain())
                .or_default()
                .insert(darkness(&paint.look));
        }
        let look = |paint: &Paint| {
            let mut look = paint.look.clone();
            let terrain = look.terrain();
            let is_on_earlier_ground = look.has_place() && look.fill.is_none();
            if let (true, None, &[only]) = (is_on_earlier_ground, look.place, look.symbols()) {
                // The sign of the land under a place is all that tells that land.
                (look.place, look.symbols) = (Some(only), None);
            } else if !terrain.is_empty() && !is_on_earlier_ground {
                let known = fills
                    .get(&terrain)
                    .filter(|it| it.contains(&darkness(&look)));
                let mut grounds = known.into_iter().flatten().zip(GROUNDS_IN_MONO);
                // Once the greys run out, a colour stays, and becomes a pattern.
                let grey = grounds
                    .find(|(fill, _)| **fill == darkness(&look))
                    .map(|it| it.1);
                look.fill = grey
                    .or(known.is_none().then_some(255))
                    .map(Color::grey)
                    .or(look.fill);
            }
            look
        };
        self.field.paints.iter().map(look).collect()
    }

    /// The pen of `line`. On a map a solid blue line is water, and any other path with no arrow is a road.
    pub fn pen(&self, line: &LineSpec) -> Pen {
        let is_blue =
            line.pen.dashes == Dashes::Solid && line.pen.color.is_some_and(Color::is_blue);
        let feature = match line.shape {
            LineShape::Region(_) => Some(Feature::Border),
            LineShape::Edges => is_blue.then_some(Feature::Water),
            LineShape::Path(Trace::Line {
                has_head: false, ..
            }) if is_blue => Some(Feature::Water),
            LineShape::Path(Trace::Line {
                has_head: false, ..
            }) => Some(Feature::Road),
            LineShape::Path(_) => None,
        };
        let feature = feature.filter(|_| self.is_map);
        let width = match (feature, line.pen.width) {
            (Some(Feature::Road), Width::Share(_)) => Width::Share(ROAD_WIDTH),
            (_, width) => width,
        };
        Pen {
            feature,
            width,
            ..line.pen.clone()
        }
    }
}

/// Ends each river at the shore, if it ends in the sea or in the last cell of land.
pub fn run_rivers_to_shores(figure: &mut Figure) {
    let is_river = |layer: &Layer| matches!(layer, Layer::Path(_, pen, _) if pen.feature == Some(Feature::Water));
    if !figure.layers.iter().any(is_river) {
        return;
    }
    let (looks, numbers) = figure.looks();
    let board = figure.board.clone();
    let is_sea = |cell: Cell| {
        board.index(cell).is_some_and(|at| {
            looks[numbers[at] as usize]
                .symbols()
                .contains(&Symbol::Water)
        })
    };
    let shore = |cell: Cell, sea: Cell| {
        Some(Stop {
            cell,
            side: Some(board.orientation().side(cell, sea)?),
        })
    };
    for layer in figure.layers.iter_mut().filter(|it| is_river(it)) {
        let Layer::Path(stops, ..) = layer else {
            continue;
        };
        let mut has_mouth = stops.iter().any(|it| it.side.is_some() || is_sea(it.cell));
        // First the last end, and then the first.
        for _ in 0..2 {
            let last_on_land = stops.iter().rposition(|it| !is_sea(it.cell));
            if let Some(at) = last_on_land.filter(|at| at + 1 < stops.len()) {
                let mouth = shore(stops[at].cell, stops[at + 1].cell);
                stops.splice(at + 1.., mouth);
            } else if let (false, [.., before, last]) = (has_mouth, &stops[..]) {
                let beside = board.neighbours(last.cell).filter(|&it| is_sea(it));
                let ahead = beside.max_by_key(|&it| board.distance(it, before.cell));
                let mouth = ahead.and_then(|sea| shore(last.cell, sea));
                has_mouth = mouth.is_some();
                stops.extend(mouth);
            }
            stops.reverse();
        }
    }
}
