//! Choosing the arrangement, and the cell size if that was left open.

use std::{cell::RefCell, rc::Rc};

use super::{
    arrangement::{Arrangement, BAREST, PanelPosition},
    division::PageDivision,
};
use crate::{
    book::{Aside, Heading, Priority},
    geom::Size,
    layout::{
        Context, best,
        block::Block,
        figure::Sizer,
        heading::{self, Scale},
        largest, panels,
    },
    limits,
    text::Style,
};

type Panels = Rc<[(Priority, Rc<Block>)]>;

/// Cell sizes are chosen in hundredths of a millimetre.
const STEPS: f64 = 100.0;

#[derive(Clone)]
pub struct Fit {
    pub division: PageDivision,
    pub arrangement: Arrangement,
    pub cell: f64,
    /// The smallest labels' size.
    em: f64,
}

impl Fit {
    pub fn new(
        division: PageDivision,
        arrangement: Arrangement,
        sizers: &[Sizer],
        cell: f64,
    ) -> Self {
        Self {
            em: arrangement.body(sizers, cell, 0.0).smallest_em(),
            division,
            arrangement,
            cell,
        }
    }

    pub fn is_readable(&self) -> bool {
        self.em >= Style::READABLE
    }

    /// The cell size, marked down for arrangements that are worth taking only for a clear gain.
    fn merit(&self) -> f64 {
        self.cell
            * if matches!(
                self.arrangement.position,
                PanelPosition::Sidebar | PanelPosition::Right
            ) {
                0.985
            } else {
                1.0
            }
    }
}

pub struct Fitter<'a> {
    pub context: &'a Context<'a>,
    pub heading: &'a Heading,
    pub aside: &'a Aside,
    pub fields: usize,
    /// Panels already drawn, by scale.
    drawn: RefCell<Vec<(Scale, Panels)>>,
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

    pub fn panels(&self, scale: Scale) -> Panels {
        let mut drawn = self.drawn.borrow_mut();
        drawn
            .iter()
            .find(|(known, _)| *known == scale)
            .map(|(_, panels)| panels.clone())
            .unwrap_or_else(|| {
                let blocks = self.aside.panels.iter().flat_map(|it| {
                    panels::draw(self.context, it, scale)
                        .into_iter()
                        .map(|block| (it.priority, Rc::new(block)))
                });
                drawn.push((scale, blocks.collect()));
                drawn[drawn.len() - 1].1.clone()
            })
    }

    pub fn arrangements(
        &self,
        division: &[PageDivision],
        omission: u8,
        staggered: bool,
    ) -> Vec<(PageDivision, Arrangement)> {
        let on = |&division: &PageDivision| {
            let all = Arrangement::all(
                self,
                division.share(),
                Scale::of(division.share()),
                omission,
                self.context.setup.has_ruler,
            );
            all.into_iter().map(move |arrangement| {
                (
                    division,
                    Arrangement {
                        staggered,
                        ..arrangement
                    },
                )
            })
        };
        division.iter().flat_map(on).collect()
    }

    /// Each arrangement on an area just large enough for cells of this size, whatever the paper.
    pub fn shrink_wrapped(&self, sizers: &[Sizer], cell: f64, has_ruler: bool) -> Vec<Arrangement> {
        let (setup, vast) = (&self.context.setup, Size::new(1e8, 1e8));
        let scale = Scale(
            PageDivision::all(&setup.paper, setup.per_page)
                .first()
                .map_or(1.0, |it| Scale::of(it.share()).0.max(1.0)),
        );
        let all = |area: Size| Arrangement::all(self, area, scale, 0, has_ruler);
        // A figure is not made wider than its words need; tiles have paper to spare.
        let title = heading::header(
            self.context,
            &Heading {
                name_line: None,
                ..self.heading.clone()
            },
            scale,
            scale.mm(110.0),
            false,
        )
        .drawing
        .ink();
        let words = if title.is_empty() {
            0.0
        } else {
            title.right + 0.1
        };
        let small_print = if has_ruler || setup.credit.is_some() || self.heading.name_line.is_some()
        {
            64.0
        } else {
            0.0
        };
        let least = if setup.paper.is_fit {
            words.max(small_print)
        } else {
            scale.mm(110.0)
        };
        let needs = |it: &Arrangement| {
            let (body, room) = (it.body(sizers, cell, 0.0).size, it.room.size());
            let widest = it
                .fixed
                .iter()
                .skip(2)
                .map(|(block, _)| block.size.w)
                .fold(0.0, f64::max);
            let width = (it.area.w - room.w + body.w)
                .max(least)
                .max(widest.min(scale.mm(if setup.paper.is_fit { 80.0 } else { 180.0 })));
            Size::new(
                width + 1e-6,
                (it.area.h - room.h + body.h).max(it.least_height) + 1e-6,
            )
        };
        // Text wraps to the width, so the width is settled first and then the height.
        let shrink_wrapped = |loose: Arrangement| {
            let again = |area: Size| {
                all(area)
                    .into_iter()
                    .find(|it| (it.position, it.per_row) == (loose.position, loose.per_row))
            };
            let width = needs(&loose).w;
            again(Size::new(width, needs(&again(Size::new(width, vast.h))?).h))
        };
        all(vast).into_iter().filter_map(shrink_wrapped).collect()
    }

    fn largest_in(
        &self,
        division: &[PageDivision],
        sizers: &[Sizer],
        omission: u8,
        staggered: bool,
    ) -> Option<Fit> {
        let fit = |(division, arrangement): (PageDivision, Arrangement)| {
            let smallest_scale = sizers
                .iter()
                .map(|sizer| sizer.frame.scale)
                .fold(f64::MAX, f64::min);
            let most =
                (arrangement.area.w.min(arrangement.area.h) / smallest_scale).min(limits::PAPER);
            let holds = |steps: u32| arrangement.holds(sizers, f64::from(steps) / STEPS);
            let steps = largest(
                (limits::SMALLEST_CELL * STEPS) as u32,
                (most * STEPS) as u32,
                holds,
            )?;
            Some(Fit::new(
                division,
                arrangement,
                sizers,
                f64::from(steps) / STEPS,
            ))
        };
        best(
            self.arrangements(division, omission, staggered)
                .into_iter()
                .filter_map(fit),
            Fit::merit,
        )
    }

    /// The largest cells that fit. Small print gives way, and then labels stand in two lines, only as far as that
    /// keeps the labels readable and the board the main thing on the page.
    pub fn largest(&self, division: &[PageDivision], sizers: &[Sizer]) -> Option<Fit> {
        let mut tried: Vec<Fit> = Vec::new();
        for (omission, staggered) in [(0, false), (1, false), (BAREST, false), (BAREST, true)] {
            let Some(fit) = self.largest_in(division, sizers, omission, staggered) else {
                continue;
            };
            let covered: f64 = sizers
                .iter()
                .map(|it| it.at(fit.cell, false).grid.size())
                .map(|it| it.w * it.h)
                .sum();
            if tried.is_empty()
                && fit.is_readable()
                && covered > 0.3 * fit.arrangement.area.w * fit.arrangement.area.h
            {
                return Some(fit);
            }
            tried.push(fit);
        }
        let (cell, em) = tried.iter().fold((0.0_f64, 0.0_f64), |(cell, em), fit| {
            (cell.max(fit.cell), em.max(fit.em))
        });
        let needed = if em >= Style::READABLE {
            Style::READABLE
        } else {
            0.92 * em
        };
        let chosen = tried
            .iter()
            .position(|fit| fit.em >= needed && fit.cell >= 0.7 * cell);
        let fit = tried.into_iter().nth(chosen.unwrap_or(0))?;
        // Labels in two lines may leave room for small print after all.
        let fuller = (0..fit.arrangement.omission)
            .filter(|_| fit.arrangement.staggered)
            .filter_map(|it| self.largest_in(division, sizers, it, true));
        fuller
            .into_iter()
            .find(|fuller| fuller.cell >= 0.95 * fit.cell)
            .or(Some(fit))
    }

    /// Cells of exactly `cell`. No more gives way than it does for `roomiest`, the result of [`Self::largest`].
    pub fn exact(
        &self,
        division: &[PageDivision],
        sizers: &[Sizer],
        cell: f64,
        roomiest: &Fit,
    ) -> Option<Fit> {
        let mut first = None;
        for (omission, staggered) in (0..=roomiest.arrangement.omission)
            .flat_map(|omission| [(omission, false), (omission, true)])
        {
            // Two lines of labels are for small cells, not a way to squeeze large ones in.
            if staggered && first.is_none() && !roomiest.arrangement.staggered {
                continue;
            }
            let usual = Arrangement {
                staggered,
                ..roomiest.arrangement.clone()
            };
            let usual = (omission == usual.omission && usual.holds(sizers, cell))
                .then_some((roomiest.division, usual));
            let other = || {
                self.arrangements(division, omission, staggered)
                    .into_iter()
                    .find(|(_, arrangement)| arrangement.holds(sizers, cell))
            };
            match usual
                .or_else(other)
                .map(|(division, arrangement)| Fit::new(division, arrangement, sizers, cell))
            {
                Some(fit) if fit.is_readable() => return Some(fit),
                fit => first = first.or(fit),
            }
        }
        first
    }
}
