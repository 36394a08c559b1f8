//! Things to cut out: a game's pieces, and loose tiles and counters.

use std::sync::Arc;

use super::{Arm, Echelon, File, Grid, Look, Mark, is_short};
use crate::{
    geom::{Color, Point, Size},
    i18n::choices,
};

pub struct Cutouts {
    /// The text printed with the cutouts. May be empty.
    pub instructions: String,
    /// The cutouts are a game's pieces: marks on squares that fit inside the board's cells.
    pub are_pieces: bool,
    /// The grid whose cells the cutouts must match.
    pub grid: Arc<Grid>,
    pub backs: Backs,
    pub back_offset: BackOffset,
    pub cutting: Cutting,
    pub kinds: Vec<Cutout>,
}

/// How the cuts are shown.
#[derive(Clone, Copy, Default)]
pub struct Cutting {
    /// `None` is outlines on paper, and nothing with `paper = "fit"`.
    pub lines: Option<CutLines>,
    /// Crop marks are printed too, on both sides of the paper.
    pub has_crop_marks: bool,
    pub width: Option<f64>,
    pub color: Option<Color>,
    pub is_dashed: bool,
}

#[derive(Clone)]
pub struct Cutout {
    pub front: Face,
    pub back: Option<Face>,
    pub count: usize,
    pub shape: TileShape,
    /// The width across flats, the diameter or the sides, by shape. `None` suits the board's cells.
    pub size: Option<Size>,
    /// The space between two cutouts, across and down. `None` is what their shape and any bleed need.
    pub gap: Option<Size>,
    /// Both gaps are given, as for a sheet of labels.
    pub has_two_gaps: bool,
    /// The em of all its words, in millimetres. `None` is what the whole set has room for.
    pub text_size: Option<f64>,
}

/// One side of a cutout.
#[derive(Clone, Default, PartialEq)]
pub struct Face {
    /// The fill, and what stands in the middle.
    pub look: Look,
    pub unit: Option<Arm>,
    pub echelon: Option<Echelon>,
    /// The words round the middle, in the order of [`WordsAt::RIM`].
    pub rim: [Option<Arc<str>>; 4],
}

#[derive(Clone, Copy, PartialEq)]
pub enum WordsAt {
    Top,
    Bottom,
    Left,
    Right,
    /// Under the art, or in its place.
    Middle,
}

impl WordsAt {
    pub const RIM: [Self; 4] = [Self::Top, Self::Bottom, Self::Left, Self::Right];
}

impl Face {
    pub fn has_art(&self) -> bool {
        self.unit.is_some() || self.look.picture.is_some() || self.look.has_signs()
    }

    /// A number or a letter that stands inside a ring or a piece, and so is part of the art.
    pub fn held_text(&self) -> Option<&Arc<str>> {
        let is_holder = matches!(self.look.mark, Some(Mark::Ring | Mark::Light | Mark::Dark));
        let is_alone = self.look.symbols().is_empty() && self.look.disc.is_none();
        self.look
            .text
            .as_ref()
            .filter(|it| is_holder && is_alone && is_short(it))
    }

    /// The words that need room of their own, from the rim inwards.
    pub fn words(&self) -> impl Iterator<Item = (WordsAt, &str)> {
        let middle = self
            .look
            .text
            .as_ref()
            .filter(|_| self.held_text().is_none());
        let rim = WordsAt::RIM
            .into_iter()
            .zip(self.rim.iter().map(Option::as_ref));
        let all = rim.chain([(WordsAt::Middle, middle)]);
        all.filter_map(|(place, text)| Some((place, text?.trim())))
            .filter(|it| !it.1.is_empty())
    }
}

impl Cutout {
    pub fn faces(&self) -> impl Iterator<Item = &Face> {
        std::iter::once(&self.front).chain(&self.back)
    }
}

choices!(TileShape in tile_shapes { Hexagon = hexagon, Round = round, Square = square, Rectangle = rectangle });
choices!(CutLines in cut_lines { Outline = outline, Marks = marks, None = none });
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
    /// Whether the margins and the gaps say where each tile goes, as on a bought sheet of labels.
    pub fn are_labels(&self, setup: &super::page_setup::PageSetup) -> bool {
        setup.paper.margins.is_some() && self.kinds.iter().all(|kind| kind.has_two_gaps)
    }

    pub fn pictures(&self) -> Vec<&File> {
        let faces = self.kinds.iter().flat_map(Cutout::faces);
        faces
            .filter_map(|face| face.look.picture.as_deref())
            .collect()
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
