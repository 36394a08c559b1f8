//! Choosing the arrangement, and the cell size if that was left open.

use std::{cell::RefCell, collections::HashMap, rc::Rc};

use super::{
    arrangement::{Arrangement, Omission},
    division::PageDivision,
};
use crate::{
    content::{Aside, Frame, Heading, Priority, page_setup::Paper},
    geom::{Point, Rect, Size},
    layout::{
        Context, best,
        block::Block,
        figure::Sizer,
        greatest, heading, largest, panels,
        theme::{self, Scale},
    },
    limits,
    text::Style,
};

/// Steps in a millimetre: cell sizes are chosen in hundredths.
const STEPS: f64 = 100.0;
/// Fields that cover this share of a sheet are the main thing on it, so nothing need be omitted.
const MAIN_THING: f64 = 0.3;
/// Cells may shrink to this share of the largest possible size, if less is then omitted.
const SMALLER_CELLS: f64 = 0.7;
/// Labels that cannot be readable anyway may shrink to this share of their largest size, to omit less.
const SMALLER_LABELS: f64 = 0.92;
/// Something omitted is restored if cells keep at least this share of their size.
const ALMOST_AS_LARGE: f64 = 0.95;
/// The factor on the score of an arrangement with a side column, so that it wins only by a clear gain.
const SIDE_COLUMN_SCORE: f64 = 0.985;

#[derive(Clone)]
pub struct Fit {
    pub division: PageDivision,
    pub arrangement: Arrangement,
    pub cell: f64,
    /// The em of the smallest labels.
    em: f64,
}

impl Fit {
    pub fn new(
        division: PageDivision,
        arrangement: Arrangement,
        sizers: &[Sizer],
        cell: f64,
    ) -> Self {
        let ems = sizers
            .iter()
            .map(|sizer| sizer.at(cell, arrangement.staggered).em);
        let em = ems.fold(f64::INFINITY, f64::min);
        Self {
            division,
            arrangement,
            cell,
            em,
        }
    }

    pub fn is_readable(&self) -> bool {
        self.em >= Style::READABLE
    }

    fn score(&self) -> f64 {
        if self.arrangement.has_side_column() {
            return SIDE_COLUMN_SCORE * self.cell;
        }
        self.cell
    }

    fn is_main_thing(&self, sizers: &[Sizer]) -> bool {
        let grids = sizers
            .iter()
            .map(|sizer| sizer.at(self.cell, false).grid.size());
        grids.map(Size::area).sum::<f64>() > MAIN_THING * self.arrangement.area.area()
    }
}

type DrawnPanels = Vec<(Priority, Rc<Block>)>;

pub struct Fitter<'a> {
    pub context: &'a Context<'a>,
    pub heading: &'a Heading,
    pub aside: &'a Aside,
    pub fields: usize,
    /// The drawn panels, cached by the bits of their scale.
    drawn: RefCell<HashMap<u64, DrawnPanels>>,
}

impl<'a> Fitter<'a> {
    pub fn new(
        context: &'a Context<'a>,
        heading: &'a Heading,
        aside: &'a Aside,
        fields: usize,
    ) -> Self {
        Self {
            context,
            heading,
            aside,
            fields,
            drawn: RefCell::default(),
        }
    }

    /// The blocks of the panels that `omission` keeps.
    pub fn panels(&self, scale: Scale, omission: Omission) -> Vec<Rc<Block>> {
        let draw = || {
            let mut blocks = Vec::new();
            for panel in &self.aside.panels {
                let drawn = panels::draw(self.context, panel, scale).into_iter();
                blocks.extend(drawn.map(|block| (panel.priority, Rc::new(block))));
            }
            blocks
        };
        let mut drawn = self.drawn.borrow_mut();
        let all = drawn.entry(scale.0.to_bits()).or_insert_with(draw).iter();
        all.filter(|(priority, _)| omission.keeps(*priority))
            .map(|(_, block)| block.clone())
            .collect()
    }

    pub fn arrangements(
        &self,
        divisions: &[PageDivision],
        omission: Omission,
        staggered: bool,
    ) -> Vec<(PageDivision, Arrangement)> {
        // Sheets that share a page share its ruler too, which `impose` draws.
        let has_ruler = self.context.setup.has_ruler && self.context.setup.per_page == 1;
        let mut all = Vec::new();
        for &division in divisions {
            let area = division.share();
            for one in Arrangement::all(self, area, self.context.scale(area), omission, has_ruler) {
                all.push((division, Arrangement { staggered, ..one }));
            }
        }
        all
    }

    /// Each arrangement on an area just large enough for cells of this size, whatever the paper.
    pub fn shrink_wrapped(&self, sizers: &[Sizer], cell: f64, has_ruler: bool) -> Vec<Arrangement> {
        const VAST: f64 = 1e8;
        const ROUNDING: f64 = 1e-6;
        let setup = &self.context.setup;
        let scale = match PageDivision::all(&setup.paper, setup.per_page).first() {
            Some(division) => self.context.scale(division.share()).at_least(1.0),
            None => Scale::A4,
        };
        // Tiles have paper to spare, but a page that is cropped to fit is no wider than its words need.
        let mut min = scale.mm(theme::TITLE_WIDTH);
        let mut widest_panel = scale.mm(theme::TILED_PANEL_WIDTH);
        if setup.paper.is_fit {
            let titles = Heading {
                name_line: None,
                ..self.heading.clone()
            };
            let ink = heading::header(self.context, &titles, scale, min)
                .drawing
                .ink();
            min = if ink.is_empty() { 0.0 } else { ink.right + 0.1 };
            if has_ruler || setup.credit.is_some() || self.heading.name_line.is_some() {
                min = min.max(theme::SMALL_PRINT_WIDTH);
            }
            widest_panel = scale.mm(theme::FIGURE_PANEL_WIDTH);
        }
        let needed = |loose: &Arrangement| {
            let fields = loose.fields(sizers, cell, 0.0).size;
            let room = loose.room.size();
            let panels = greatest(loose.panels.iter().map(|(panel, _)| panel.size.w));
            let width = greatest([
                loose.area.w - room.w + fields.w,
                min,
                panels.min(widest_panel),
            ]);
            let height = (loose.area.h - room.h + fields.h).max(loose.min_height);
            Size::new(width + ROUNDING, height + ROUNDING)
        };
        let all =
            |w, h| Arrangement::all(self, Size::new(w, h), scale, Omission::Nothing, has_ruler);
        // Text wraps to the width, so the width is settled first and then the height.
        let shrunk = |loose: Arrangement| {
            let width = needed(&loose).w;
            let again = |height| {
                all(width, height)
                    .into_iter()
                    .find(|one| one.is_like(&loose))
            };
            again(needed(&again(VAST)?).h)
        };
        all(VAST, VAST).into_iter().filter_map(shrunk).collect()
    }

    fn largest_with(
        &self,
        divisions: &[PageDivision],
        sizers: &[Sizer],
        omission: Omission,
        staggered: bool,
    ) -> Option<Fit> {
        let smallest_scale = sizers
            .iter()
            .map(|sizer| sizer.frame.scale.share)
            .fold(f64::MAX, f64::min);
        let mut fits = Vec::new();
        for (division, arrangement) in self.arrangements(divisions, omission, staggered) {
            let area = arrangement.area;
            let max = (area.w.min(area.h) / smallest_scale).min(limits::PAPER) * STEPS;
            let min = limits::SMALLEST_CELL * STEPS;
            let holds = |steps: u32| arrangement.holds(sizers, f64::from(steps) / STEPS);
            if let Some(steps) = largest(min as u32, max as u32, holds) {
                let cell = f64::from(steps) / STEPS;
                fits.push(Fit::new(division, arrangement, sizers, cell));
            }
        }
        best(fits, Fit::score)
    }

    /// The fit with the largest cells. Small print is omitted, and then labels are staggered, only as far as
    /// is needed to keep labels readable and the board the main thing, or to give a small field its
    /// `min_cell`.
    pub fn largest(&self, divisions: &[PageDivision], sizers: &[Sizer]) -> Option<Fit> {
        let with = |omission, staggered| self.largest_with(divisions, sizers, omission, staggered);
        let preferred = greatest(sizers.iter().map(|sizer| sizer.frame.scale.min_cell));
        let mut tried: Vec<Fit> = Vec::new();
        for omission in Omission::ALL {
            let Some(fit) = with(omission, false) else {
                continue;
            };
            let is_good = if preferred > 0.0 {
                fit.cell >= preferred
            } else {
                tried.is_empty() && fit.is_main_thing(sizers)
            };
            if is_good && fit.is_readable() {
                return Some(fit);
            }
            tried.push(fit);
        }
        tried.extend(with(Omission::SmallPrint, true));
        let share = if preferred > 0.0 {
            ALMOST_AS_LARGE
        } else {
            SMALLER_CELLS
        };
        let cell = share * greatest(tried.iter().map(|fit| fit.cell));
        tried.retain(|fit| fit.cell >= cell);
        let em = match greatest(tried.iter().map(|fit| fit.em)) {
            em if em >= Style::READABLE => Style::READABLE,
            em => SMALLER_LABELS * em,
        };
        let fit = tried.iter().find(|fit| fit.em >= em)?;
        // Staggered labels may leave room for the small print after all.
        for omission in Omission::ALL {
            if fit.arrangement.staggered
                && omission < fit.arrangement.omission
                && let Some(fuller) = with(omission, true)
                && fuller.cell >= ALMOST_AS_LARGE * fit.cell
            {
                return Some(fuller);
            }
        }
        Some(fit.clone())
    }

    /// The largest cell that would fit on `paper`, which need not be the sheet's own.
    pub fn largest_cell(&self, paper: &Paper, sizers: &[Sizer]) -> Option<f64> {
        let divisions = PageDivision::all(paper, self.context.setup.per_page);
        Some(self.largest(&divisions, sizers)?.cell)
    }

    pub fn sizers(&self, frames: impl Iterator<Item = Frame>) -> Vec<Sizer> {
        Vec::from_iter(frames.map(|frame| Sizer::to_cut(frame, self.context)))
    }

    /// A fit with cells of exactly `cell`. It omits no more than `roomiest`, the result of [`Self::largest`],
    /// except for a legend that may follow on its own page.
    pub fn exact(
        &self,
        divisions: &[PageDivision],
        sizers: &[Sizer],
        cell: f64,
        roomiest: &Fit,
    ) -> Option<Fit> {
        let usual = &roomiest.arrangement;
        let may_carry = self.aside.may_carry_legend && self.context.setup.tile.is_none();
        let mut unreadable = None;
        for omission in Omission::ALL {
            let is_last_resort = may_carry && omission == Omission::Panels && unreadable.is_none();
            if omission > usual.omission && !is_last_resort {
                continue;
            }
            for staggered in [false, true] {
                // Staggering is for small cells' labels, not a way to squeeze large cells in.
                if staggered && unreadable.is_none() && !usual.staggered {
                    continue;
                }
                let same = Arrangement {
                    staggered,
                    ..usual.clone()
                };
                let found = if omission == usual.omission && same.holds(sizers, cell) {
                    Some((roomiest.division, same))
                } else {
                    let mut others = self
                        .arrangements(divisions, omission, staggered)
                        .into_iter();
                    others.find(|(_, other)| other.holds(sizers, cell))
                };
                let Some((division, arrangement)) = found else {
                    continue;
                };
                let fit = Fit::new(division, arrangement, sizers, cell);
                if fit.is_readable() {
                    return Some(fit);
                }
                unreadable.get_or_insert(fit);
            }
        }
        unreadable.or_else(|| self.with_ruler_beside(divisions, sizers, cell))
    }

    /// A fit for fields that need the ruler's height, and leave room for it at their side.
    fn with_ruler_beside(
        &self,
        divisions: &[PageDivision],
        sizers: &[Sizer],
        cell: f64,
    ) -> Option<Fit> {
        let setup = &self.context.setup;
        if !setup.has_ruler || setup.per_page > 1 {
            return None;
        }
        for &division in divisions {
            let (area, scale) = (division.share(), self.context.scale(division.share()));
            let ruler = Rc::new(heading::ruler(self.context, scale, heading::RULER_WIDTH));
            for mut one in Arrangement::all(self, area, scale, Omission::Nothing, false) {
                let at = Point::new(area.w - ruler.size.w, one.room.bottom - ruler.size.h);
                let is_free = |(block, corner): &(Rc<Block>, Point)| {
                    !Rect::new(*corner, block.size).meets(Rect::new(at, ruler.size))
                };
                one.room.right = one.room.right.min(at.x - scale.mm(theme::SHEET_GAP));
                if one.panels.iter().all(is_free) && one.holds(sizers, cell) {
                    one.panels.push((ruler, at));
                    return Some(Fit::new(division, one, sizers, cell));
                }
            }
        }
        None
    }
}
