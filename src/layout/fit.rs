//! Choosing the plan, the cell size and the counts that were left open.

use std::{cell::RefCell, rc::Rc};

use super::{
    Desk,
    field::{Gauge, READABLE},
    furniture::{self, Panel, Scale},
    largest,
    plan::{BAREST, Plan, Spot},
    stock::Stock,
};
use crate::{
    geom::Size,
    hex::Form,
    limits,
    sheet::{Counts, Field, Frame},
    spec::{FieldSpec, Outline},
};

/// Cell sizes are chosen in hundredths of a millimetre.
const STEPS: f64 = 100.0;

#[derive(Clone)]
pub struct Fit {
    pub stock: Stock,
    pub plan: Plan,
    pub cell: f64,
    /// The smallest labels' size.
    em: f64,
}

impl Fit {
    pub fn new(stock: Stock, plan: Plan, gauges: &[Gauge], cell: f64) -> Self {
        Self { em: plan.body(gauges, cell, 0.0).smallest_em(), stock, plan, cell }
    }

    fn is_readable(&self) -> bool {
        self.em >= READABLE
    }

    /// The cell size, marked down for arrangements that are worth taking only for a clear gain.
    fn merit(&self) -> f64 {
        self.cell * if matches!(self.plan.spot, Spot::Sidebar | Spot::Right) { 0.985 } else { 1.0 }
    }
}

pub struct Fitter<'a> {
    pub desk: &'a Desk<'a>,
    key: Option<Field>,
    /// Panels already made, by scale.
    made: RefCell<Vec<(Scale, Rc<[Panel]>)>>,
}

/// The first of the best.
pub fn best<T>(options: impl IntoIterator<Item = T>, merit: impl Fn(&T) -> f64) -> Option<T> {
    options.into_iter().reduce(|best, next| if merit(&next) > merit(&best) { next } else { best })
}

impl<'a> Fitter<'a> {
    pub fn new(desk: &'a Desk<'a>, key: Option<Field>) -> Self {
        Self { desk, key, made: RefCell::default() }
    }

    pub fn gauges<'f>(&self, fields: impl IntoIterator<Item = &'f FieldSpec>, counts: Counts) -> Vec<Gauge> {
        fields.into_iter().map(|field| Gauge::new(Frame::of(field, counts), &self.desk.typesetter)).collect()
    }

    pub fn panels(&self, scale: Scale) -> Rc<[Panel]> {
        let mut made = self.made.borrow_mut();
        made.iter().find(|(known, _)| *known == scale).map(|(_, panels)| panels.clone()).unwrap_or_else(|| {
            made.push((scale, furniture::panels(self.desk, self.key.as_ref(), scale).into()));
            made[made.len() - 1].1.clone()
        })
    }

    fn plans(&self, stocks: &[Stock], thrift: u8, staggered: bool) -> Vec<(Stock, Plan)> {
        let on = |stock: &Stock| {
            let (stock, scale) = (*stock, Scale::of(stock.share()));
            let plans = Plan::all(self.desk, stock.share(), scale, &self.panels(scale), thrift);
            plans.into_iter().map(move |plan| (stock, Plan { staggered, ..plan }))
        };
        stocks.iter().flat_map(on).collect()
    }

    fn largest_in(&self, stocks: &[Stock], gauges: &[Gauge], thrift: u8, staggered: bool) -> Option<Fit> {
        let fit = |(stock, plan): (Stock, Plan)| {
            let smallest_scale = gauges.iter().map(|gauge| gauge.frame.scale).fold(f64::MAX, f64::min);
            let most = (plan.area.w.min(plan.area.h) / smallest_scale).min(limits::PAPER);
            let holds = |steps: u32| plan.holds(gauges, f64::from(steps) / STEPS);
            let steps = largest((limits::SMALLEST_CELL * STEPS) as u32, (most * STEPS) as u32, holds)?;
            Some(Fit::new(stock, plan, gauges, f64::from(steps) / STEPS))
        };
        best(self.plans(stocks, thrift, staggered).into_iter().filter_map(fit), Fit::merit)
    }

    /// The largest cells that fit. Small print gives way, and then labels stand in two lines, only as far as that
    /// keeps the labels readable and the board the main thing on the page.
    pub fn largest(&self, stocks: &[Stock], gauges: &[Gauge]) -> Option<Fit> {
        let mut tried: Vec<Fit> = Vec::new();
        for (thrift, staggered) in [(0, false), (1, false), (BAREST, false), (BAREST, true)] {
            let Some(fit) = self.largest_in(stocks, gauges, thrift, staggered) else { continue };
            let covered: f64 = gauges.iter().map(|it| it.at(fit.cell, false).grid.size()).map(|it| it.w * it.h).sum();
            if tried.is_empty() && fit.is_readable() && covered > 0.3 * fit.plan.area.w * fit.plan.area.h {
                return Some(fit);
            }
            tried.push(fit);
        }
        let (cell, em) = tried.iter().fold((0.0_f64, 0.0_f64), |(cell, em), fit| (cell.max(fit.cell), em.max(fit.em)));
        let needed = if em >= READABLE { READABLE } else { 0.92 * em };
        let chosen = tried.iter().position(|fit| fit.em >= needed && fit.cell >= 0.7 * cell);
        let fit = tried.into_iter().nth(chosen.unwrap_or(0))?;
        // Labels in two lines may leave room for small print after all.
        let fuller = (0..fit.plan.thrift)
            .filter(|_| fit.plan.staggered)
            .filter_map(|it| self.largest_in(stocks, gauges, it, true));
        fuller.into_iter().find(|fuller| fuller.cell >= 0.95 * fit.cell).or(Some(fit))
    }

    /// Cells of exactly `cell`. No more gives way than it does for `roomiest`, the result of [`Self::largest`].
    pub fn exact(&self, stocks: &[Stock], gauges: &[Gauge], cell: f64, roomiest: &Fit) -> Option<Fit> {
        let mut first = None;
        for (thrift, staggered) in (0..=roomiest.plan.thrift).flat_map(|thrift| [(thrift, false), (thrift, true)]) {
            // Two lines of labels are for small cells, not a way to squeeze large ones in.
            if staggered && first.is_none() && !roomiest.plan.staggered {
                continue;
            }
            let usual = Plan { staggered, ..roomiest.plan.clone() };
            let usual = (thrift == usual.thrift && usual.holds(gauges, cell)).then_some((roomiest.stock, usual));
            let other = || self.plans(stocks, thrift, staggered).into_iter().find(|(_, plan)| plan.holds(gauges, cell));
            match usual.or_else(other).map(|(stock, plan)| Fit::new(stock, plan, gauges, cell)) {
                Some(fit) if fit.is_readable() => return Some(fit),
                fit => first = first.or(fit),
            }
        }
        first
    }

    /// The most columns and rows, up to `caps`, that fit at `cell`, and the plan that holds them.
    pub fn most(&self, stocks: &[Stock], cell: f64, caps: Counts) -> Option<(Counts, Fit)> {
        let fields = &self.desk.spec.fields;
        let is_one_count = |field: &FieldSpec| match field.outline {
            Outline::Shape(form, counts) => {
                form.is_regular() || (form == Form::Rhombus && (caps.forced || counts == [None; 2]))
            }
            Outline::Map(_) => false,
        };
        let in_step = fields.iter().any(is_one_count);
        let most_in = |(stock, plan): (Stock, Plan)| {
            let holds = |values: [u16; 2]| plan.holds(&self.gauges(fields, Counts { values, ..caps }), cell);
            let grow = |axis: usize, make: &dyn Fn(u16) -> [u16; 2]| {
                let bound = bound(plan.area, cell, fields).min(u32::from(caps.values[axis]));
                largest(1, bound, |count| holds(make(count as u16))).map(|count| count as u16)
            };
            // One lane has no offset and few lanes have short labels, so rows are counted again at the end.
            let values = if in_step {
                [grow(0, &|n| [n, n])?; 2]
            } else {
                let rows = grow(1, &|n| [2, n]).or_else(|| grow(1, &|n| [1, n]))?;
                let columns = grow(0, &|n| [n, rows])?;
                [columns, grow(1, &|n| [columns, n])?]
            };
            let counts = Counts { values, ..caps };
            Some((counts, Fit::new(stock, plan, &self.gauges(fields, counts), cell)))
        };
        let cells = |(counts, _): &(Counts, Fit)| fields.iter().map(|field| counts.cells(field)).sum::<u64>() as f64;
        let at = |thrift: u8, staggered: bool| {
            best(self.plans(stocks, thrift, staggered).into_iter().filter_map(most_in), cells)
        };
        let plain = (0..=BAREST).find_map(|thrift| at(thrift, false))?;
        let staggered = (!plain.1.is_readable()).then(|| at(plain.1.plan.thrift, true)).flatten();
        staggered.filter(|(_, fit)| fit.is_readable()).or(Some(plain))
    }
}

/// More cells than can lie along either side of `area`.
fn bound(area: Size, cell: f64, fields: &[FieldSpec]) -> u32 {
    let scale = fields.iter().map(|field| field.scale).fold(f64::MAX, f64::min);
    (area.w.max(area.h) / (0.86 * cell * scale)) as u32 + 2
}
