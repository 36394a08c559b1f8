//! Solving the columns and rows that were left open, before there is any content.

use std::{cell::RefCell, collections::HashMap, rc::Rc};

use super::{
    arrangement::{Arrangement, BAREST, PanelPosition},
    division::PageDivision,
    fitting::{Fit, Fitter},
    sizing::{CELL_KEYS, no_room},
};
use crate::{
    book::{self, Aside, Counts, Frame, Grid, Heading, Outline},
    diagnostic::{Diagnostic, Result},
    hex,
    layout::{Context, figure::Sizer, largest},
    limits,
    wording::say,
};

type Cache = HashMap<([u16; 2], bool), Rc<[Sizer]>>;

/// The counts, and the size and the arrangement that they were found for.
pub struct Solved {
    pub counts: Counts,
    pub(super) cell: f64,
    pub(super) found: Option<Found>,
}

#[derive(Clone, Copy)]
pub(super) struct Found {
    pub division: PageDivision,
    pub position: PanelPosition,
    pub per_row: usize,
    pub omission: u8,
    pub staggered: bool,
}

/// As many cells as fit, if any of `grids` leaves that open.
pub fn solve_counts(
    context: &Context<'_>,
    heading: &Heading,
    aside: &Aside,
    grids: &[&Grid],
) -> Result<Option<Solved>> {
    if !grids.iter().any(|grid| grid.is_open()) {
        return Ok(None);
    }
    let (fitter, setup) = (
        Fitter::new(context, heading, aside, grids.len()),
        &context.setup,
    );
    let division = PageDivision::all(&setup.paper, setup.per_page);
    // Open counts start at two, the least at which lanes are offset.
    let least = || {
        grids
            .iter()
            .map(|grid| Sizer::new(grid.frame(Counts::open([2, 2])), context))
            .collect::<Vec<_>>()
    };
    let cell = setup
        .cell
        .or_else(|| Some(fitter.largest(&division, &least())?.cell));
    let cell = cell
        .filter(|_| !division.is_empty())
        .ok_or_else(|| no_room(setup))?;
    let counter = Counter::new(
        &fitter,
        grids,
        cell,
        Counts::open([limits::SIDE as u16 + 1; 2]),
    );
    // Labels take little from so many cells, so a sheet far past the limit is refused without measuring them.
    if let Some((bare, _)) = counter
        .bounds(&division, 0, false)
        .first()
        .filter(|(bare, _)| 2 * counter.cells(*bare) > 3 * limits::CELLS)
    {
        check(grids, *bare)?;
    }
    let most = counter.most(&division);
    let counts = most
        .as_ref()
        .map_or(Counts::open([1, 1]), |(counts, _)| *counts);
    check(grids, counts)?;
    let found = most.map(
        |(
            _,
            Fit {
                division,
                arrangement: it,
                ..
            },
        )| Found {
            division,
            position: it.position,
            per_row: it.per_row,
            omission: it.omission,
            staggered: it.staggered,
        },
    );
    Ok(Some(Solved {
        counts,
        cell,
        found,
    }))
}

fn check(grids: &[&Grid], counts: Counts) -> Result<()> {
    let mut sides = grids
        .iter()
        .filter_map(|grid| grid.shape(counts))
        .flat_map(|shape| [shape.columns, shape.rows]);
    if sides.any(|side| u64::from(side) > limits::SIDE) {
        return Err(Diagnostic::error(say!(side_too_long, most = limits::SIDE))
            .about(&CELL_KEYS)
            .hint(say!(larger_cells_hint)));
    }
    book::check_cells(grids.iter().map(|grid| grid.count(counts)).sum())
        .map_err(|error| error.about(&CELL_KEYS))
}

/// Finds the most columns and rows, up to `caps`, that fit at one cell size.
pub(super) struct Counter<'a> {
    fitter: &'a Fitter<'a>,
    grids: &'a [&'a Grid],
    cell: f64,
    caps: Counts,
    /// By the counts, and by whether labels are left out.
    sizers: RefCell<Cache>,
}

impl<'a> Counter<'a> {
    pub fn new(fitter: &'a Fitter<'a>, grids: &'a [&'a Grid], cell: f64, caps: Counts) -> Self {
        Self {
            fitter,
            grids,
            cell,
            caps,
            sizers: RefCell::default(),
        }
    }

    fn counts(&self, values: [u16; 2]) -> Counts {
        Counts {
            values,
            ..self.caps
        }
    }

    fn cells(&self, counts: Counts) -> u64 {
        self.grids.iter().map(|grid| grid.count(counts)).sum()
    }

    fn sizers(&self, values: [u16; 2], is_bare: bool) -> Rc<[Sizer]> {
        let frame = |grid: &Grid| match grid
            .shape(self.counts(values))
            .filter(|_| is_bare || grid.labels.sides.is_empty())
        {
            Some(shape) => {
                let bare = Frame::bare(grid.orientation, shape.bounds(grid.orientation));
                Frame {
                    lines: grid.lines.clone(),
                    caption: grid.caption.clone(),
                    scale: grid.scale,
                    ..bare
                }
            }
            None => grid.frame(self.counts(values)),
        };
        let make = || {
            self.grids
                .iter()
                .map(|grid| Sizer::new(frame(grid), self.fitter.context))
                .collect()
        };
        self.sizers
            .borrow_mut()
            .entry((values, is_bare))
            .or_insert_with(make)
            .clone()
    }

    /// The most that `arrangement` holds, up to `caps`.
    fn most_in(
        &self,
        arrangement: &Arrangement,
        caps: [u16; 2],
        is_bare: bool,
    ) -> Option<[u16; 2]> {
        let holds = |values: [u16; 2]| arrangement.holds(&self.sizers(values, is_bare), self.cell);
        let grow = |axis: usize, make: &dyn Fn(u16) -> [u16; 2]| {
            let (cap, fits) = (u32::from(caps[axis]), |count: u32| {
                holds(make(count as u16))
            });
            // With labels the answer is a little under the cap, so the search starts there.
            let near = cap.saturating_sub(8).max(1);
            largest(if !is_bare && fits(near) { near } else { 1 }, cap, fits)
                .map(|count| count as u16)
        };
        let is_one_count = |grid: &&Grid| match grid.outline {
            Outline::Shape(hex::Outline::Rhombus(_), counts) => {
                self.caps.forced || counts == [None; 2]
            }
            Outline::Shape(outline, _) => outline.is_regular(),
            Outline::Map(_) => false,
        };
        if self.grids.iter().any(is_one_count) {
            return Some([grow(0, &|n| [n, n])?; 2]);
        }
        // One lane has no offset and few lanes have short labels, so rows are counted again at the end. More columns
        // may need taller labels, which a few rows fewer leave room for.
        let rows = grow(1, &|n| [2, n]).or_else(|| grow(1, &|n| [1, n]))?;
        let from = |rows: u16| {
            let columns = grow(0, &|n| [n, rows])?;
            Some([columns, grow(1, &|n| [columns, n])?])
        };
        let (first, cells) = (from(rows)?, |values: &[u16; 2]| {
            self.cells(self.counts(*values)) as f64
        });
        let is_full = is_bare || cells(&first) > 0.85 * cells(&caps);
        let fewer = [1, 2, 4, 8]
            .into_iter()
            .filter(|&less| !is_full && less < rows)
            .filter_map(|less| from(rows - less));
        crate::layout::best(std::iter::once(first).chain(fewer), cells)
    }

    /// For each arrangement, what it would hold with no labels; the fullest first.
    fn bounds(
        &self,
        division: &[PageDivision],
        omission: u8,
        staggered: bool,
    ) -> Vec<(Counts, (PageDivision, Arrangement))> {
        let bound = |(division, arrangement): (PageDivision, Arrangement)| {
            let scale = self
                .grids
                .iter()
                .map(|grid| grid.scale)
                .fold(f64::MAX, f64::min);
            let most = (arrangement.area.w.max(arrangement.area.h) / (0.86 * self.cell * scale)
                + 2.0) as u16;
            let values = self.most_in(
                &arrangement,
                self.caps.values.map(|cap| cap.min(most)),
                true,
            )?;
            Some((self.counts(values), (division, arrangement)))
        };
        let mut bounds: Vec<_> = self
            .fitter
            .arrangements(division, omission, staggered)
            .into_iter()
            .filter_map(bound)
            .collect();
        bounds.sort_by_key(|(counts, _)| std::cmp::Reverse(self.cells(*counts)));
        bounds
    }

    pub fn most(&self, division: &[PageDivision]) -> Option<(Counts, Fit)> {
        /// Arrangements that are measured with their labels.
        const MOST_TRIED: usize = 6;
        let at = |omission: u8, staggered: bool| {
            let mut best: Option<(Counts, Fit)> = None;
            for (tried, (bound, (division, arrangement))) in self
                .bounds(division, omission, staggered)
                .into_iter()
                .enumerate()
            {
                let to_beat = best.as_ref().map_or(0, |(counts, _)| self.cells(*counts));
                if self.cells(bound) <= to_beat || (tried >= MOST_TRIED && best.is_some()) {
                    break;
                }
                if let Some(values) = self
                    .most_in(&arrangement, bound.values, false)
                    .filter(|&it| self.cells(self.counts(it)) > to_beat)
                {
                    best = Some((
                        self.counts(values),
                        Fit::new(
                            division,
                            arrangement,
                            &self.sizers(values, false),
                            self.cell,
                        ),
                    ));
                }
            }
            best
        };
        let plain = (0..=BAREST).find_map(|omission| at(omission, false))?;
        let staggered = (!plain.1.is_readable())
            .then(|| at(plain.1.arrangement.omission, true))
            .flatten();
        staggered
            .filter(|(counts, fit)| {
                fit.is_readable() && 2 * self.cells(*counts) > self.cells(plain.0)
            })
            .or(Some(plain))
    }
}
