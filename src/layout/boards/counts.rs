//! Solving the columns and rows that were left open, before there is any content.

use std::{cell::RefCell, cmp::Reverse, collections::HashMap, rc::Rc};

use super::{
    arrangement::{Arrangement, Omission},
    division::PageDivision,
    fitting::{Fit, Fitter},
    sizing::no_room,
};
use crate::{
    content::{self, Aside, Counts, Frame, Grid, Heading, Outline},
    hex,
    layout::{
        Context, best,
        figure::Sizer,
        largest,
        problem::{Problem, Result},
    },
    limits,
};

/// Columns and rows.
type Lanes = [u16; 2];
/// Cached sizers, by the counts and by whether labels are left out.
type Sizers = HashMap<(Lanes, bool), Rc<[Sizer]>>;

/// Labels seldom take the room of more lanes than this.
const LANES_FOR_LABELS: u16 = 8;
/// Fewer rows are tried only if labels leave room for at most this share of the cells.
const NEARLY_FULL: f64 = 0.85;
/// How many of the most promising arrangements are measured with their labels, which is slow.
const MAX_TRIED: usize = 6;

/// The solved counts, with the cell size and the arrangement that they were found for.
pub struct Solved {
    pub counts: Counts,
    pub(super) cell: f64,
    pub(super) found: Option<Fit>,
}

/// Finds the most columns and rows that fit, for `grids` of which some leave their counts open.
pub fn solve_counts(
    context: &Context<'_>,
    heading: &Heading,
    aside: &Aside,
    grids: &[&Grid],
) -> Result<Solved> {
    let setup = &context.setup;
    let fitter = Fitter::new(context, heading, aside, grids.len());
    let divisions = PageDivision::all(&setup.paper, setup.per_page);
    let largest_cell = || {
        // The cell is sized for a 2 × 2 board, the smallest in which lanes are offset.
        let frames = grids.iter().map(|grid| grid.frame(Counts::open([2, 2])));
        fitter.largest_cell(&setup.paper, &fitter.sizers(frames))
    };
    let (Some(cell), false) = (setup.cell.or_else(largest_cell), divisions.is_empty()) else {
        return Err(no_room(setup));
    };
    let past_the_limit = Counts::open([limits::SIDE as u16 + 1; 2]);
    let counter = Counter::new(&fitter, grids, cell, past_the_limit);
    let bounds = counter.bounds(&divisions, Omission::Nothing, false);
    let unlabelled = bounds.first().map(|bound| bound.lanes);
    // Fail early, far past the limit on cells: measuring labels is slow, and would change little.
    if let Some(lanes) = unlabelled.filter(|&lanes| 2 * counter.cells(lanes) > 3 * limits::CELLS) {
        check(grids, Counts::open(lanes))?;
    }
    let (counts, found) = counter.max(&divisions).unzip();
    let counts = counts.unwrap_or(Counts::open([1, 1]));
    check(grids, counts)?;
    Ok(Solved {
        counts,
        cell,
        found,
    })
}

fn check(grids: &[&Grid], counts: Counts) -> Result<()> {
    let mut shapes = grids.iter().filter_map(|grid| grid.shape(counts));
    if shapes.any(|shape| u64::from(shape.columns.max(shape.rows)) > limits::SIDE) {
        return Err(Problem::SideTooLong);
    }
    let cells = grids.iter().map(|grid| grid.count(counts)).sum();
    content::check_cells(cells).map_err(Problem::TooManyCells)
}

/// An upper bound for branch and bound: the counts that an arrangement would hold without labels.
struct Bound {
    lanes: Lanes,
    division: PageDivision,
    arrangement: Arrangement,
}

/// Finds the most columns and rows, up to `caps`, that fit at one cell size.
pub(super) struct Counter<'a> {
    fitter: &'a Fitter<'a>,
    grids: &'a [&'a Grid],
    cell: f64,
    caps: Counts,
    sizers: RefCell<Sizers>,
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

    fn counts(&self, values: Lanes) -> Counts {
        Counts {
            values,
            ..self.caps
        }
    }

    fn cells(&self, lanes: Lanes) -> u64 {
        self.grids
            .iter()
            .map(|grid| grid.count(self.counts(lanes)))
            .sum()
    }

    fn sizers(&self, lanes: Lanes, is_bare: bool) -> Rc<[Sizer]> {
        let sizer = |grid: &&Grid| {
            let frame = match grid.shape(self.counts(lanes)) {
                Some(shape) if is_bare || grid.labels.sides.is_empty() => grid.dress(Frame::bare(
                    grid.orientation,
                    shape.bounds(grid.orientation),
                )),
                _ => grid.frame(self.counts(lanes)),
            };
            Sizer::to_cut(frame, self.fitter.context)
        };
        let make = || self.grids.iter().map(sizer).collect();
        self.sizers
            .borrow_mut()
            .entry((lanes, is_bare))
            .or_insert_with(make)
            .clone()
    }

    /// The most columns and rows that `arrangement` holds, up to `caps`. `is_bare` leaves labels out.
    fn most_in(&self, arrangement: &Arrangement, caps: Lanes, is_bare: bool) -> Option<Lanes> {
        let [max_columns, max_rows] = caps;
        let grow = |cap: u16, lanes: &dyn Fn(u16) -> Lanes| {
            let fits = |count: u32| {
                arrangement.holds(&self.sizers(lanes(count as u16), is_bare), self.cell)
            };
            // With labels the answer is a little under the cap, so the search starts there.
            let near = cap.saturating_sub(LANES_FOR_LABELS).max(1).into();
            let start = if !is_bare && fits(near) { near } else { 1 };
            Some(largest(start, cap.into(), fits)? as u16)
        };
        let has_one_count = |grid: &&Grid| match grid.outline {
            Outline::Shape(hex::Outline::Rhombus(_), counts) => {
                self.caps.forced || counts == [None; 2]
            }
            Outline::Shape(outline, _) => outline.is_regular(),
            Outline::Map(_) => false,
        };
        if self.grids.iter().any(has_one_count) {
            return Some([grow(max_columns, &|size| [size, size])?; 2]);
        }
        // One lane has no offset and few lanes have short labels, so rows are counted again at the
        // end.
        let rows =
            grow(max_rows, &|rows| [2, rows]).or_else(|| grow(max_rows, &|rows| [1, rows]))?;
        let starting_from = |rows: u16| {
            let columns = grow(max_columns, &|columns| [columns, rows])?;
            Some([columns, grow(max_rows, &|rows| [columns, rows])?])
        };
        let cells = |lanes: &Lanes| self.cells(*lanes) as f64;
        let mut tried = vec![starting_from(rows)?];
        // More columns may need taller labels, which a few rows fewer leave room for.
        if !is_bare && cells(&tried[0]) <= NEARLY_FULL * cells(&caps) {
            let fewer = [1, 2, 4, LANES_FOR_LABELS]
                .into_iter()
                .filter(|&less| less < rows);
            tried.extend(fewer.filter_map(|less| starting_from(rows - less)));
        }
        best(tried, cells)
    }

    /// The upper bound of every arrangement, with the most cells first.
    fn bounds(
        &self,
        divisions: &[PageDivision],
        omission: Omission,
        staggered: bool,
    ) -> Vec<Bound> {
        /// A little under the distance between lanes, in cells.
        const LANE: f64 = 0.86;
        let scale = self
            .grids
            .iter()
            .map(|grid| grid.scale.share)
            .fold(f64::MAX, f64::min);
        let mut bounds = Vec::new();
        for (division, arrangement) in self.fitter.arrangements(divisions, omission, staggered) {
            let length = arrangement.area.w.max(arrangement.area.h);
            let max = (length / (LANE * self.cell * scale) + 2.0) as u16;
            let caps = self.caps.values.map(|cap| cap.min(max));
            if let Some(lanes) = self.most_in(&arrangement, caps, true) {
                bounds.push(Bound {
                    lanes,
                    division,
                    arrangement,
                });
            }
        }
        bounds.sort_by_key(|bound| Reverse(self.cells(bound.lanes)));
        bounds
    }

    fn most_with(
        &self,
        divisions: &[PageDivision],
        omission: Omission,
        staggered: bool,
    ) -> Option<(Counts, Fit)> {
        let mut best = None;
        let mut to_beat = 0;
        let bounds = self.bounds(divisions, omission, staggered);
        for (tried, bound) in bounds.into_iter().enumerate() {
            if self.cells(bound.lanes) <= to_beat || (tried >= MAX_TRIED && best.is_some()) {
                break;
            }
            if let Some(lanes) = self.most_in(&bound.arrangement, bound.lanes, false)
                && self.cells(lanes) > to_beat
            {
                to_beat = self.cells(lanes);
                let sizers = self.sizers(lanes, false);
                let fit = Fit::new(bound.division, bound.arrangement, &sizers, self.cell);
                best = Some((self.counts(lanes), fit));
            }
        }
        best
    }

    /// The best counts and their fit. Labels are staggered if that makes them readable and keeps most cells.
    pub fn max(&self, divisions: &[PageDivision]) -> Option<(Counts, Fit)> {
        let in_one_line = |omission| self.most_with(divisions, omission, false);
        let (counts, fit) = Omission::ALL.into_iter().find_map(in_one_line)?;
        if !fit.is_readable()
            && let Some((fewer, staggered)) =
                self.most_with(divisions, fit.arrangement.omission, true)
            && staggered.is_readable()
            && 2 * self.cells(fewer.values) > self.cells(counts.values)
        {
            return Some((fewer, staggered));
        }
        Some((counts, fit))
    }
}
