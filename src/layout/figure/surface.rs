//! A figure at its size, with the look of each cell worked out, and what colour lies where.

use std::sync::Arc;

use super::Measure;
use crate::{
    book::{Figure, Look, PictureFit},
    geom::{Color, Point, Rect, Size},
    hex::{Cell, Lattice},
    layout::Context,
    page::Picture,
};

/// Cells in one path. Equal strips compress to almost nothing, and a tile or a band of pixels can skip the rest.
pub const STRIP: usize = 24;

pub struct Surface<'a> {
    pub context: &'a Context<'a>,
    pub figure: &'a Figure,
    pub measure: Measure,
    pub lattice: Lattice,
    /// What a board closed by half cells fills.
    pub frame: Rect,
    pub looks: Vec<Look>,
    /// For each cell of the board, the place of its look in `looks`.
    pub numbers: Vec<u32>,
    /// For each look.
    pub pictures: Vec<Option<Arc<Picture>>>,
    pub underlay: Option<(Arc<Picture>, Rect)>,
    pub paper: Color,
}

/// The smallest rectangle of the picture's shape that covers `rect`.
pub fn covering(picture: &Picture, rect: Rect) -> Rect {
    let (own, room) = (picture.size(), rect.size());
    let scale = (room.w / own.w).max(room.h / own.h);
    Rect::centred(rect.centre(), Size::new(own.w * scale, own.h * scale))
}

impl<'a> Surface<'a> {
    /// With nothing on it.
    pub fn bare(context: &'a Context<'a>, figure: &'a Figure, measure: Measure) -> Self {
        let (lattice, frame, paper) = (measure.lattice, measure.grid, context.ground());
        Self {
            context,
            figure,
            measure,
            lattice,
            frame,
            looks: vec![Look::default()],
            numbers: Vec::new(),
            pictures: vec![None],
            underlay: None,
            paper,
        }
    }

    pub fn new(
        context: &'a Context<'a>,
        figure: &'a Figure,
        measure: Measure,
        frame: Rect,
    ) -> Self {
        let (looks, numbers) = figure.looks();
        let pictures = looks
            .iter()
            .map(|look| context.pictures.get(look.picture.as_ref()?, 1.0))
            .collect();
        let underlay = figure.underlay.as_ref().and_then(|own| {
            let picture = context.pictures.get(&own.file, own.strength)?;
            let size = match own.fit {
                PictureFit::Whole => picture.size().scaled_into(frame.size()),
                PictureFit::Cover => covering(&picture, frame.grown(context.setup.bleed)).size(),
            };
            Some((
                picture,
                Rect::centred(
                    frame.centre() + own.offset,
                    Size::new(size.w * own.scale, size.h * own.scale),
                ),
            ))
        });
        Self {
            frame,
            looks,
            numbers,
            pictures,
            underlay,
            ..Self::bare(context, figure, measure)
        }
    }

    /// Each cell, and the place of its look.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, usize)> {
        self.figure
            .board
            .cells()
            .iter()
            .copied()
            .zip(self.numbers.iter().map(|&number| number as usize))
    }

    /// The place of a cell's look; that of the empty look if it is not on the board.
    pub fn number(&self, cell: Cell) -> usize {
        self.figure
            .board
            .index(cell)
            .and_then(|index| self.numbers.get(index))
            .map_or(0, |&number| number as usize)
    }

    /// A cell's corners, `by` millimetres further out.
    pub fn corners(&self, cell: Cell, by: f64) -> [Point; 6] {
        let scale = (self.measure.cell + 2.0 * by) / self.lattice.flats;
        if scale == 1.0 {
            self.lattice.corners(cell)
        } else {
            self.lattice.inset(cell, scale)
        }
    }

    /// The colour of cells of one look, leaving pictures aside.
    pub fn ground(&self, number: usize) -> Color {
        self.looks[number].fill.map_or(self.paper, |fill| {
            self.context.palette.fill(fill).over(self.paper)
        })
    }

    pub fn shows_picture(&self, number: usize) -> bool {
        self.pictures[number].is_some()
            || (self.underlay.is_some() && !self.looks[number].fill.is_some_and(Color::is_opaque))
    }

    /// The colour at `point`, which lies in `cell`.
    pub fn color_at(&self, cell: Cell, point: Point) -> Color {
        let number = self.number(cell);
        if !self.shows_picture(number) || !self.figure.board.contains(cell) {
            return self.ground(number);
        }
        let under = self
            .underlay
            .as_ref()
            .map(|(picture, rect)| picture.color_at(*rect, point));
        let fill = self.looks[number]
            .fill
            .map(|fill| self.context.palette.fill(fill));
        let own = self.pictures[number]
            .as_ref()
            .map(|it| it.color_at(covering(it, Rect::around(self.corners(cell, 0.0))), point));
        [under, fill, own]
            .into_iter()
            .flatten()
            .fold(self.paper, |ground, color| color.over(ground))
    }

    /// The user's `own` colour as it prints, or else `usual` or whatever has the contrast `least` on `ground`.
    pub fn ink(&self, own: Option<Color>, usual: Color, ground: Color, least: f64) -> Color {
        match own.map(|color| self.context.palette.ink(color)) {
            // The fill that it was chosen for may have been paled.
            Some(color) if self.context.palette.is_mono() => color.legible_on(&[ground], least),
            own => own.unwrap_or_else(|| usual.legible_on(&[ground], least)),
        }
    }

    /// The cells outside the board that close it with halves, each with the board's cell whose look it takes.
    pub fn half_cells(&self) -> Vec<(Cell, Cell)> {
        let (board, orientation) = (&self.figure.board, self.lattice.orientation);
        let (low, high) = board.bounds();
        let (mut found, mut edge) = (std::collections::BTreeMap::new(), Vec::new());
        let is_rim = |cell: &&Cell| {
            cell.x <= low.x + 1
                || cell.x >= high.x - 1
                || cell.y <= low.y + 1
                || cell.y >= high.y - 1
        };
        edge.extend(
            board
                .cells()
                .iter()
                .filter(is_rim)
                .filter(|_| self.figure.frame.lines.half_cells)
                .map(|&cell| (cell, cell)),
        );
        let reach = self.frame.grown(self.context.setup.bleed - 1e-6);
        let is_outside =
            |cell: Cell| cell.x < low.x || cell.x > high.x || cell.y < low.y || cell.y > high.y;
        while !edge.is_empty() {
            for (from, source) in std::mem::take(&mut edge) {
                for cell in orientation.steps().map(|step| from.step(step)) {
                    if is_outside(cell)
                        && Rect::around(self.lattice.corners(cell)).meets(reach)
                        && !found.contains_key(&cell)
                    {
                        found.insert(cell, source);
                        edge.push((cell, source));
                    }
                }
            }
        }
        found.into_iter().collect()
    }
}
