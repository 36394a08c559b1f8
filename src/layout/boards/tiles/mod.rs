//! A sheet larger than the paper, split into overlapping pages.

mod guides;

use super::{
    arrangement::{Arrangement, PanelPosition},
    division::PageDivision,
    fitting::{Fit, Fitter},
};
use crate::{
    book::{Boards, page_setup::Paper},
    diagnostic::{Diagnostic, Result},
    geom::{Path, Point, Rect, Size, show},
    input::keys::{PageKeys, PaperKeys},
    layout::{best, check_pages, figure::Sizer},
    page::{Drawing, Group, Item, Stroke},
    wording::say,
};

/// The height kept under each tile for its map, its words and its ruler.
const STRIP: f64 = 10.0;
/// Keeps a trim line on the window's very edge inside the margins.
const INSET: f64 = 0.15;
/// A narrower strip has no room for a ruler, which then stays on the sheet.
const RULER_ROOM: f64 = 120.0;

#[derive(Clone, Copy, Debug)]
pub struct Tiling {
    /// The part of the sheet that one page shows.
    pub window: Size,
    pub overlap: f64,
    pub across: usize,
    pub down: usize,
    /// Where the first window lies on the sheet. The sheet is centred, so this is not positive.
    pub start: Point,
}

impl Tiling {
    fn new(sheet: Size, share: Size, overlap: f64) -> Option<Self> {
        let window = Size::new(share.w - 2.0 * INSET, share.h - STRIP - INSET);
        let along = |length: f64, window: f64| {
            let count = ((length - overlap) / (window - overlap) - 1e-9)
                .ceil()
                .clamp(1.0, 30_000.0);
            (
                count as usize,
                (length - overlap - count * (window - overlap)) / 2.0,
            )
        };
        let ((across, x), (down, y)) = (along(sheet.w, window.w), along(sheet.h, window.h));
        (overlap < window.w.min(window.h)).then_some(Self {
            window,
            overlap,
            across,
            down,
            start: Point::new(x, y),
        })
    }

    /// The arrangement and the way round that take the fewest pages.
    pub fn plan(
        fitter: &Fitter<'_>,
        sizers: &[Sizer],
        cell: f64,
        overlap: f64,
    ) -> Result<(Fit, Self)> {
        let setup = &fitter.context.setup;
        let paper = Paper {
            landscape: setup
                .paper
                .landscape
                .filter(|_| !setup.paper.lies_as_written),
            ..setup.paper.clone()
        };
        let division = PageDivision::all(&paper, setup.per_page);
        let shrink_wrapped = fitter.shrink_wrapped(
            sizers,
            cell,
            setup.has_ruler
                && division
                    .iter()
                    .any(|it| it.share().w - 2.0 * INSET <= RULER_ROOM),
        );
        let options = division.iter().flat_map(|division| {
            shrink_wrapped.iter().filter_map(move |arrangement| {
                Some((
                    division,
                    arrangement,
                    Self::new(arrangement.area, division.share(), overlap)?,
                ))
            })
        });
        let merit = |(_, arrangement, tiling): &(&PageDivision, &Arrangement, Self)| {
            -((tiling.across * tiling.down) as f64)
                - if matches!(
                    arrangement.position,
                    PanelPosition::Sidebar | PanelPosition::Right
                ) {
                    0.5
                } else {
                    0.0
                }
        };
        let Some((division, arrangement, tiling)) = best(options, merit) else {
            let (overlap, room) = (show(overlap), division[0].share());
            let (w, h) = (show(room.w), show((room.h - STRIP).max(0.0)));
            let message = say!(overlap_too_large, overlap, w, h);
            return Err(Diagnostic::error(message)
                .about(&[PageKeys::overlap, PaperKeys::paper])
                .hint(say!(overlap_too_large_hint)));
        };
        check_pages(
            tiling.across * tiling.down,
            &[PageKeys::overlap, PageKeys::tile],
        )?;
        Ok((
            Fit::new(*division, arrangement.clone(), sizers, cell),
            tiling,
        ))
    }

    fn step(&self) -> Size {
        Size::new(self.window.w - self.overlap, self.window.h - self.overlap)
    }

    /// The part of the sheet that tile `index` shows.
    pub fn view(&self, index: usize) -> Rect {
        let offset = Point::new(
            (index % self.across) as f64 * self.step().w,
            (index / self.across) as f64 * self.step().h,
        );
        Rect::new(self.start + offset, self.window)
    }

    /// How far the sheet is moved to lie in tile `index`'s share of a page.
    pub fn shift(&self, index: usize) -> Point {
        Point::new(INSET, INSET) - self.view(index).corner()
    }

    /// The tiles that have anything on them: the corners of a hexagon or a triangle may leave some blank.
    pub fn printed(&self, fit: &Fit, boards: &Boards, sizers: &[Sizer]) -> Vec<usize> {
        let (body, mut is_printed) = (
            fit.arrangement.centred(sizers, fit.cell),
            vec![false; self.across * self.down],
        );
        let mut note = |ink: Rect| {
            self.reached(ink)
                .for_each(|tile| is_printed[tile] |= self.view(tile).meets(ink))
        };
        for (block, at) in fit.arrangement.fixed.iter().chain(&body.panels) {
            block
                .drawing
                .items()
                .for_each(|item| note(item.ink().moved(*at)));
        }
        for ((figure, sizer), (measure, origin)) in
            boards.figures.iter().zip(sizers).zip(&body.fields)
        {
            let cell =
                |&cell| Rect::around(measure.lattice.corners(cell)).grown(measure.half_stroke);
            let labels = figure
                .frame
                .bands
                .iter()
                .enumerate()
                .flat_map(|(band, own)| {
                    (0..own.labels.len()).map(move |label| sizer.centre(measure, band, label))
                });
            let caption = figure.frame.caption.as_ref().map(|_| Rect {
                bottom: measure.ink.top,
                top: measure.ink.top - 6.0,
                ..measure.ink
            });
            let others = labels
                .map(|centre| Rect::around([centre]).grown(measure.em))
                .chain(caption)
                .chain(figure.frame.lines.half_cells.then_some(measure.ink));
            figure
                .board
                .cells()
                .iter()
                .map(cell)
                .chain(others)
                .for_each(|ink| note(ink.moved(*origin)));
        }
        (0..is_printed.len())
            .filter(|&tile| is_printed[tile])
            .collect()
    }

    /// For each of the `printed` tiles, what reaches it, as it lies in the tile's share of a page.
    pub fn cut(&self, sheet: &Drawing, printed: &[usize]) -> Vec<Drawing> {
        let mut tiles = vec![Drawing::default(); self.across * self.down];
        for group in &sheet.groups {
            let mut parts: Vec<Vec<Item>> = vec![Vec::new(); tiles.len()];
            for item in &group.items {
                for piece in if self.reached(item.ink()).nth(4).is_some() {
                    pieces(item)
                } else {
                    vec![item.clone()]
                } {
                    self.reached(piece.ink())
                        .for_each(|tile| parts[tile].extend(within(&piece, self.view(tile))));
                }
            }
            for (index, items) in parts
                .into_iter()
                .enumerate()
                .filter(|(_, items)| !items.is_empty())
            {
                let (view, name) = (self.view(index), group.name.clone());
                let part = Drawing {
                    groups: vec![Group {
                        name,
                        print_layer: group.print_layer,
                        clip: Some(view),
                        items,
                    }],
                };
                tiles[index].place(part, self.shift(index));
            }
        }
        printed
            .iter()
            .map(|&tile| std::mem::take(&mut tiles[tile]))
            .collect()
    }

    /// The tiles whose windows `ink` meets.
    fn reached(&self, ink: Rect) -> impl Iterator<Item = usize> {
        let span = |low: f64, high: f64, step: f64, count: usize| {
            ((low - self.overlap) / step - 1.0).ceil().max(0.0) as usize
                ..((high / step + 1.0) as usize).min(count)
        };
        let (ink, step) = (ink.moved(Point::ZERO - self.start), self.step());
        let columns = span(ink.left, ink.right, step.w, self.across);
        span(ink.top, ink.bottom, step.h, self.down)
            .flat_map(move |row| columns.clone().map(move |it| row * self.across + it))
    }
}

fn stroked<'a>(lines: impl IntoIterator<Item = &'a (Point, Point)>, stroke: Stroke) -> Item {
    Item::Stroke(Path::of_lines(lines.into_iter().copied()), stroke)
}

/// A long stroke in short runs, so that each tile looks only at what is near it.
fn pieces(item: &Item) -> Vec<Item> {
    // Dashes would start anew in each run.
    let Item::Stroke(path, stroke @ Stroke { dash: None, .. }) = item else {
        return vec![item.clone()];
    };
    path.lines().map_or_else(
        || vec![item.clone()],
        |lines| lines.chunks(32).map(|run| stroked(run, *stroke)).collect(),
    )
}

/// The lines and figures of `item` that reach `view`, if any do.
fn within(item: &Item, view: Rect) -> Option<Item> {
    let figures = |path: &Path, view: Rect| {
        path.figures()
            .iter()
            .filter(|figure| figure.bounds().meets(view))
            .flat_map(Path::segments)
            .collect::<Path>()
    };
    let part = match item {
        Item::Fill(path, color) => Item::Fill(figures(path, view), *color),
        Item::Stroke(path, stroke) => {
            let view = view.grown(stroke.width / 2.0);
            match path
                .lines()
                .filter(|_| stroke.dash.is_none() || path.points().len() > 200)
            {
                Some(lines) => stroked(
                    lines
                        .iter()
                        .filter(|(from, to)| Rect::around([*from, *to]).meets(view)),
                    *stroke,
                ),
                None => Item::Stroke(figures(path, view), *stroke),
            }
        }
        Item::Stamps(stamp, places) => Item::Stamps(
            stamp.clone(),
            places
                .iter()
                .copied()
                .filter(|&at| stamp.ink.moved(at).meets(view))
                .collect(),
        ),
        Item::Picture(picture, rect, Some(clip)) => {
            let near = clip
                .figures()
                .into_iter()
                .map(|figure| view.grown(1.0).crop(figure.points()))
                .filter(|corners| corners.len() > 2);
            Item::Picture(
                picture.clone(),
                *rect,
                Some(Box::new(
                    near.flat_map(|corners| Path::polygon(corners).segments().collect::<Vec<_>>())
                        .collect(),
                )),
            )
        }
        Item::Text(_) | Item::Picture(..) => item.clone(),
    };
    (!part.is_blank() && part.ink().meets(view)).then_some(part)
}
