//! Which overlapping pages a sheet takes, if it is larger than the paper. `impose` cuts it up.

use super::{
    division::PageDivision,
    fields::PlacedField,
    fitting::{Fit, Fitter},
};
use crate::{
    content::Boards,
    geom::{Point, Rect, Size},
    layout::{
        best,
        figure::Sizer,
        problem::{PagesOf, Problem, Result, check_pages},
        theme::TILE_STRIP,
    },
};

/// Keeps a trim line on the window's very edge inside the margins.
pub const INSET: f64 = 0.15;
/// The width that a tile's strip needs for a ruler. If it is narrower, the ruler stays on the sheet.
pub const RULER_ROOM: f64 = 120.0;
/// The most that a field's caption rises above it.
const CAPTION_HEIGHT: f64 = 6.0;

pub struct Tiling {
    /// The size of the area of the sheet that one page shows.
    pub window: Size,
    pub overlap: f64,
    pub across: usize,
    pub down: usize,
    /// The tiles that have anything on them: the corners of a hexagon may leave some blank.
    pub printed: Vec<usize>,
    /// Where the first window starts on the sheet: zero or less, since the sheet is centred on the tiles.
    start: Point,
}

impl Tiling {
    fn new(sheet: Size, share: Size, overlap: f64) -> Option<Self> {
        /// A cap on tiles along one side: far past the limit on pages, but its square does not overflow.
        const MAX_ALONG: f64 = 30_000.0;
        let window = Size::new(share.w - 2.0 * INSET, share.h - TILE_STRIP - INSET);
        if overlap >= window.w.min(window.h) {
            return None;
        }
        let along = |length: f64, window: f64| {
            let count = ((length - overlap) / (window - overlap) - 1e-9)
                .ceil()
                .clamp(1.0, MAX_ALONG);
            let spare = count * (window - overlap) - (length - overlap);
            (count as usize, -spare / 2.0)
        };
        let (across, x) = along(sheet.w, window.w);
        let (down, y) = along(sheet.h, window.h);
        Some(Self {
            window,
            overlap,
            across,
            down,
            printed: Vec::new(),
            start: Point::new(x, y),
        })
    }

    /// The arrangement and the page orientation that take the fewest tiles.
    pub fn plan(
        fitter: &Fitter<'_>,
        boards: &Boards,
        sizers: &[Sizer],
        cell: f64,
        overlap: f64,
    ) -> Result<(Fit, Self)> {
        let setup = &fitter.context.setup;
        let mut paper = setup.paper.clone();
        if paper.has_written_orientation {
            paper.landscape = None;
        }
        let divisions = PageDivision::all(&paper, setup.per_page);
        let is_narrow = |division: &PageDivision| division.share().w - 2.0 * INSET <= RULER_ROOM;
        let has_ruler = setup.has_ruler && divisions.iter().any(is_narrow);
        let arrangements = fitter.shrink_wrapped(sizers, cell, has_ruler);
        let mut plans = Vec::new();
        for &division in &divisions {
            for arrangement in &arrangements {
                if let Some(tiling) = Self::new(arrangement.area, division.share(), overlap) {
                    let fit = Fit::new(division, arrangement.clone(), sizers, cell);
                    plans.push((fit, tiling));
                }
            }
        }
        // Panels go beside the fields only to save a page.
        let score = |(fit, tiling): &(Fit, Self)| {
            let half_a_page = 0.5 * f64::from(fit.arrangement.has_side_column());
            -(tiling.count() as f64 + half_a_page)
        };
        let Some((fit, mut tiling)) = best(plans, score) else {
            let room = divisions[0].share();
            let window = Size::new(room.w, (room.h - TILE_STRIP).max(0.0));
            return Err(Problem::OverlapTooLarge { overlap, window });
        };
        check_pages(tiling.count(), PagesOf::Tiles)?;
        tiling.printed = tiling.inked(&fit, boards, sizers);
        Ok((fit, tiling))
    }

    /// The number of tiles, including blank ones.
    pub fn count(&self) -> usize {
        self.across * self.down
    }

    fn step(&self) -> Size {
        Size::new(self.window.w - self.overlap, self.window.h - self.overlap)
    }

    /// The part of the sheet that a tile shows.
    pub fn view(&self, tile: usize) -> Rect {
        let x = (tile % self.across) as f64 * self.step().w;
        let y = (tile / self.across) as f64 * self.step().h;
        Rect::new(self.start + Point::new(x, y), self.window)
    }

    /// The tiles whose windows `ink` meets.
    pub fn reached(&self, ink: Rect) -> impl Iterator<Item = usize> {
        let span = |low: f64, high: f64, step: f64, count: usize| {
            let first = ((low - self.overlap) / step - 1.0).ceil().max(0.0) as usize;
            first..((high / step + 1.0) as usize).min(count)
        };
        let ink = ink.moved(Point::ZERO - self.start);
        let columns = span(ink.left, ink.right, self.step().w, self.across);
        let rows = span(ink.top, ink.bottom, self.step().h, self.down);
        rows.flat_map(move |row| {
            columns
                .clone()
                .map(move |column| row * self.across + column)
        })
    }

    fn inked(&self, fit: &Fit, boards: &Boards, sizers: &[Sizer]) -> Vec<usize> {
        let mut is_inked = vec![false; self.count()];
        let mut note = |ink: Rect, at: Point| {
            for tile in self.reached(ink.moved(at)) {
                is_inked[tile] |= self.view(tile).meets(ink.moved(at));
            }
        };
        let arrangement = &fit.arrangement;
        let placed = arrangement.centred(sizers, fit.cell);
        let panels = arrangement.panels.iter().chain(&placed.panels);
        for (block, at) in panels.chain([&arrangement.header, &arrangement.footer]) {
            block.drawing.items().for_each(|item| note(item.ink(), *at));
        }
        for (index, PlacedField { measure, origin }) in placed.fields.into_iter().enumerate() {
            let figure = &boards.figures[index];
            for &cell in figure.board.cells() {
                let ink = Rect::around(measure.lattice.corners(cell));
                note(ink.grown(measure.half_stroke), origin);
            }
            for (number, band) in figure.frame.bands.iter().enumerate() {
                for label in 0..band.labels.len() {
                    let centre = sizers[index].centre(&measure, number, label);
                    note(Rect::around([centre]).grown(measure.em), origin);
                }
            }
            let mut ink = measure.ink;
            if figure.frame.lines.half_cells {
                note(ink, origin);
            }
            if figure.frame.caption.is_some() {
                ink.bottom = ink.top;
                ink.top -= CAPTION_HEIGHT;
                note(ink, origin);
            }
        }
        (0..self.count()).filter(|&tile| is_inked[tile]).collect()
    }
}
