//! Things to cut out: a game's pieces, and loose tiles and counters.

use std::sync::Arc;

use super::{File, Grid, Look};
use crate::{geom::Point, i18n::choices};

pub struct Cutouts {
    /// The text printed with the cutouts. May be empty.
    pub instructions: String,
    /// The cutouts are a game's pieces: marks on squares that fit inside the board's cells.
    pub are_pieces: bool,
    /// The grid whose cells the cutouts must match.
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
    /// The width across flats, the diameter or the side, by shape. `None` suits the board's cells.
    pub size: Option<f64>,
    /// The space between two cutouts. `None` is what their shape and any bleed need.
    pub gap: Option<f64>,
}

choices!(TileShape in tile_shapes { Hexagon = hexagon, Round = round, Square = square });
choices!(Backs in back_kinds { Fold = fold, Duplex = duplex });

/// How far backs are moved, to make up for a printer that misplaces them.
#[derive(Clone, Copy, PartialEq)]
pub enum BackOffset {
    /// To the right and down, as one looks at the back.
    By(Point),
    /// The offset is not known yet, so a calibration sheet is printed first.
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
