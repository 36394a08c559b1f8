//! One way to arrange a sheet: where its furniture stands, and what room that leaves the fields.

use std::rc::Rc;

use super::{
    Desk,
    block::{Block, flow},
    field::{Gauge, Measure},
    furniture::{self, Panel, Scale},
};
use crate::{
    geom::{Point, Rect, Size},
    spec::Arrange,
    text::{Style, Weight},
};

/// The most thrift: everything that may give way has.
pub const BAREST: u8 = 2;

/// Where the panels stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spot {
    /// Under the last of a row of fields, which suits a smaller last field.
    UnderLast,
    Below,
    Right,
    /// In a column on the left, under the header.
    Sidebar,
}

#[derive(Clone)]
pub struct Plan {
    pub area: Size,
    pub scale: Scale,
    pub spot: Spot,
    /// 0 keeps everything; see [`Panel::gives_way_at`].
    pub thrift: u8,
    pub staggered: bool,
    pub per_row: usize,
    /// Furniture whose place does not depend on the cell size.
    pub fixed: Vec<(Rc<Block>, Point)>,
    pub under_last: Vec<Rc<Block>>,
    /// The room for the fields.
    pub well: Rect,
    /// The least height of the area for the furniture alone.
    pub least_height: f64,
}

/// The fields at one cell size, from the top left of the room that they take.
pub struct Body {
    pub size: Size,
    /// Each field's measure and the place of its lattice's origin.
    pub fields: Vec<(Measure, Point)>,
    pub panels: Vec<(Rc<Block>, Point)>,
}

impl Body {
    pub fn smallest_em(&self) -> f64 {
        self.fields.iter().map(|(measure, _)| measure.em).fold(f64::INFINITY, f64::min)
    }
}

impl Plan {
    /// Every arrangement whose furniture fits in `area`.
    pub fn all(desk: &Desk<'_>, area: Size, scale: Scale, panels: &[Panel], thrift: u8) -> Vec<Self> {
        let (spec, gap) = (desk.spec, scale.mm(3.5));
        let panels: Vec<Rc<Block>> =
            panels.iter().filter(|it| thrift < it.gives_way_at).map(|it| it.block.clone()).collect();
        let note = spec.wording.note.as_deref().filter(|_| thrift < BAREST);
        let with_note = |width: f64| {
            let note = note
                .map(|text| Block::paragraph("note", &desk.typesetter, text, scale.style(Weight::Regular, 9.5), width));
            panels.iter().cloned().chain(note.map(Rc::new)).collect::<Vec<_>>()
        };
        let header = |width: f64| Rc::new(furniture::header(desk, scale, width, thrift < BAREST));
        let (top, footer) = (header(area.w), Rc::new(furniture::footer(desk, scale, area.w, spec.wording.ruler)));
        let side = panels.iter().map(|panel| panel.size.w).fold(scale.mm(46.0), f64::max);
        let has_panels = !panels.is_empty() || note.is_some();
        let spaced = |height: f64| if height > 0.0 { height + gap } else { 0.0 };

        let arrange = |spot: Spot| {
            let head = if spot == Spot::Sidebar { header(side) } else { top.clone() };
            let mut well =
                Rect { left: 0.0, top: spaced(head.size.h), right: area.w, bottom: area.h - spaced(footer.size.h) };
            let mut fixed = vec![(head, Point::ZERO), (footer.clone(), Point::new(0.0, area.h - footer.size.h))];
            let (blocks, width) = match spot {
                Spot::UnderLast => (with_note(area.w).split_off(panels.len()), area.w),
                Spot::Below => (with_note(area.w), area.w),
                Spot::Right | Spot::Sidebar => (with_note(side), 0.0),
            };
            let (places, size) = flow(blocks.iter().map(|block| block.size), width, Size::new(scale.mm(9.0), gap));
            let least_height = area.h - well.size().h + size.h + if width > 0.0 { 0.0 } else { gap };
            let corner = match spot {
                Spot::UnderLast | Spot::Below => Point::new(0.0, well.bottom - size.h),
                Spot::Right => Point::new(area.w - size.w, well.top),
                Spot::Sidebar => Point::new(0.0, well.top + gap),
            };
            match spot {
                Spot::UnderLast | Spot::Below => well.bottom -= spaced(size.h),
                Spot::Right => well.right -= size.w + 1.5 * gap,
                Spot::Sidebar => (well.left, well.top) = (side + gap, 0.0),
            }
            fixed.extend(blocks.into_iter().zip(places.into_iter().map(|place| corner + place)));
            let under_last = if spot == Spot::UnderLast { panels.clone() } else { Vec::new() };
            let plan =
                Self { area, scale, spot, thrift, staggered: false, per_row: 1, fixed, under_last, well, least_height };
            (Size::new(size.w, least_height).fits(area) && !well.is_empty()).then_some(plan)
        };

        let count = spec.fields.len();
        let spots = [
            (Spot::UnderLast, count > 1 && !panels.is_empty() && spec.arrange != Arrange::Column),
            (Spot::Below, true),
            (Spot::Sidebar, has_panels && !top.is_empty()),
            (Spot::Right, has_panels),
        ];
        let mut plans = Vec::new();
        for plan in spots.into_iter().filter(|(_, is_apt)| *is_apt).filter_map(|(spot, _)| arrange(spot)) {
            let per_row = match spec.arrange {
                _ if plan.spot == Spot::UnderLast => count..=count,
                Arrange::Row => count..=count,
                Arrange::Column => 1..=1,
                Arrange::Auto => 1..=count,
            };
            plans.extend(per_row.rev().map(|per_row| Self { per_row, ..plan.clone() }));
        }
        plans
    }

    pub fn caption_style(&self) -> Style {
        self.scale.style(Weight::Bold, 10.5)
    }

    /// The height of a caption's line, with the gap under it.
    pub fn caption_height(&self) -> f64 {
        1.6 * self.caption_style().size
    }

    pub fn holds(&self, gauges: &[Gauge], cell: f64) -> bool {
        self.body(gauges, cell, 0.0).size.fits(self.well.size())
    }

    /// `spare` is added to the gaps between the fields of a row.
    pub fn body(&self, gauges: &[Gauge], cell: f64, spare: f64) -> Body {
        let gap = self.scale.mm(9.0) * self.scale.0.min(1.0);
        let mut body = Body { size: Size::default(), fields: Vec::with_capacity(gauges.len()), panels: Vec::new() };
        let mut widths = Vec::new();
        for row in gauges.chunks(self.per_row) {
            let first = body.fields.len();
            body.fields.extend(row.iter().map(|gauge| (gauge.at(cell, self.staggered), Point::ZERO)));
            let above = |(gauge, (measure, _)): (&Gauge, &(Measure, Point))| {
                measure.grid.top - measure.ink.top + gauge.frame.caption.as_ref().map_or(0.0, |_| self.caption_height())
            };
            let top = if first == 0 { 0.0 } else { body.size.h + gap };
            let (mut x, grid_top) = (0.0, top + row.iter().zip(&body.fields[first..]).map(above).fold(0.0, f64::max));
            for (measure, origin) in &mut body.fields[first..] {
                *origin = Point::new(x - measure.ink.left, grid_top - measure.grid.top);
                body.size = Size::new(
                    body.size.w.max(origin.x + measure.ink.right),
                    body.size.h.max(origin.y + measure.ink.bottom),
                );
                x += measure.ink.size().w + gap + spare;
            }
            widths.push(x - gap - spare);
        }
        for (row, width) in body.fields.chunks_mut(self.per_row).zip(widths) {
            row.iter_mut().for_each(|(_, origin)| origin.x += (body.size.w - width) / 2.0);
        }
        self.hang_panels(&mut body);
        body
    }

    fn hang_panels(&self, body: &mut Body) {
        let Some(&(last, origin)) = body.fields.last().filter(|_| !self.under_last.is_empty()) else { return };
        let (ink, grid, least) = (last.ink.moved(origin), last.grid.moved(origin), self.scale.mm(4.0));
        let gaps = (self.under_last.len() - 1).max(1) as f64;
        let width: f64 = self.under_last.iter().map(|panel| panel.size.w).sum();
        let gap = ((ink.right - grid.left - width) / gaps).clamp(least, 5.0 * least);
        // Panels start under the grid's left edge, or under the labels if they need the room.
        let mut at =
            Point::new((ink.right - width - gaps * gap).clamp(ink.left, grid.left), ink.bottom + self.scale.mm(4.5));
        for panel in &self.under_last {
            body.size = Size::new(body.size.w.max(at.x + panel.size.w), body.size.h.max(at.y + panel.size.h));
            body.panels.push((panel.clone(), at));
            at.x += panel.size.w + gap;
        }
    }
}
