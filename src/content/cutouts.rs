//! Things to cut out: a game's pieces, and loose tiles and counters.

use std::sync::Arc;

use super::{File, Grid, Look};
use crate::{geom::Point, i18n::choices};

pub struct Cutouts {
    /// Empty if there is nothing to tell.
    pub instructions: String,
    /// They are a game's pieces: marks on squares that stand inside the board's cells.
    pub are_pieces: bool,
    /// The grid whose cells they match.
    pub grid: Arc<Grid>,
    pub backs: Backs,
    pub back_offset: BackOffset,
    pub kinds: Vec<Cutout>,
}

#[derive(Clone)]
pub struct Cutout {
    pub front: Look,
    pub back: Option<Look>,
    pub count: usize,
    pub shape: TileShape,
    /// Across flats, or the diameter, or the side. `None` suits the board's cells.
    pub size: Option<f64>,
    /// Between two of them. `None` is what their shape and any bleed need.
    pub gap: Option<f64>,
}

choices!(TileShape in tile_shapes { Hexagon = hexagon, Round = round, Square = square });
choices!(Backs in back_kinds { Fold = fold, Duplex = duplex });

/// How far backs are moved, to make up for a printer that misplaces them.
#[derive(Clone, Copy, PartialEq)]
pub enum BackOffset {
    /// To the right and down, as one looks at the back.
    By(Point),
    /// It is not known yet, so a sheet to measure it from comes first.
    ToMeasure,
}

impl Cutouts {
    pub fn pictures(&self) -> Vec<&File> {
        let faces = self.kinds.iter();
        let faces = faces.flat_map(|kind| std::iter::once(&kind.front).chain(&kind.back));
        faces.filter_map(|look| look.picture.as_deref()).collect()
    }

    pub fn has_backs(&self) -> bool {
        self.kinds.iter().any(|kind| kind.back.is_some())
    }

    pub fn is_duplex(&self) -> bool {
        self.has_backs() && self.backs == Backs::Duplex
    }

    pub fn is_folded(&self) -> bool {
        self.has_backs() && self.backs == Backs::Fold
    }
}
