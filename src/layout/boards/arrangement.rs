//! One way to arrange a sheet: where its header, footer and panels stand, and what room that leaves the fields.

use std::rc::Rc;

use super::fitting::Fitter;
use crate::{
    book::{Priority, page_setup::Arrange},
    geom::{Point, Rect, Size},
    layout::{
        Context,
        block::{Block, flow},
        figure::{Measure, Sizer},
        heading::{self, Scale},
    },
    page::Item,
    text::{Style, Weight},
};

/// The level of omission at which everything that may give way has.
pub const BAREST: u8 = Priority::High as u8;
/// A field is given this much room for its caption before that wraps, in millimetres on A4.
const CAPTION_ROOM: f64 = 45.0;

/// Where the panels stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PanelPosition {
    /// Under the last of a row of fields, which suits a smaller last field.
    UnderLast,
    Below,
    Right,
    /// In a column on the left, under the header.
    Sidebar,
}

#[derive(Clone)]
pub struct Arrangement {
    pub area: Size,
    pub scale: Scale,
    pub position: PanelPosition,
    /// Panels of this [`Priority`] or less are left out; 0 keeps everything.
    pub omission: u8,
    pub staggered: bool,
    pub per_row: usize,
    /// The header, the footer, and the panels whose place does not depend on the cell size.
    pub fixed: Vec<(Rc<Block>, Point)>,
    pub under_last: Vec<Rc<Block>>,
    /// The room for the fields.
    pub room: Rect,
    /// The least height of the area for all but the fields.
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
        self.fields
            .iter()
            .map(|(measure, _)| measure.em)
            .fold(f64::INFINITY, f64::min)
    }
}

impl Arrangement {
    /// Every arrangement whose header, footer and panels fit in `area`.
    pub fn all(
        fitter: &Fitter<'_>,
        area: Size,
        scale: Scale,
        omission: u8,
        has_ruler: bool,
    ) -> Vec<Self> {
        let (context, gap) = (fitter.context, scale.mm(3.5));
        let panels: Vec<Rc<Block>> = fitter
            .panels(scale)
            .iter()
            .filter(|(priority, _)| omission < *priority as u8)
            .map(|(_, block)| block.clone())
            .collect();
        let note = fitter.aside.note.as_deref().filter(|_| omission < BAREST);
        let with_note = |width: f64| {
            let note = note.map(|text| {
                Block::paragraph(
                    "note",
                    &context.typesetter,
                    text,
                    scale.style(Weight::Regular, 9.5),
                    width,
                )
            });
            panels
                .iter()
                .cloned()
                .chain(note.map(Rc::new))
                .collect::<Vec<_>>()
        };
        let header = |width: f64| {
            Rc::new(heading::header(
                context,
                fitter.heading,
                scale,
                width,
                omission < BAREST,
            ))
        };
        let (top, footer) = (
            header(area.w),
            Rc::new(heading::footer(context, scale, area.w, has_ruler)),
        );
        let side = panels
            .iter()
            .map(|panel| panel.size.w)
            .fold(scale.mm(46.0), f64::max);
        let has_panels = !panels.is_empty() || note.is_some();
        let spaced = |height: f64| if height > 0.0 { height + gap } else { 0.0 };

        let arrange = |position: PanelPosition| {
            let head = if position == PanelPosition::Sidebar {
                header(side)
            } else {
                top.clone()
            };
            let mut room = Rect {
                left: 0.0,
                top: spaced(head.size.h),
                right: area.w,
                bottom: area.h - spaced(footer.size.h),
            };
            let mut fixed = vec![
                (head, Point::ZERO),
                (footer.clone(), Point::new(0.0, area.h - footer.size.h)),
            ];
            let (blocks, width) = match position {
                PanelPosition::UnderLast => (with_note(area.w).split_off(panels.len()), area.w),
                PanelPosition::Below => (with_note(area.w), area.w),
                PanelPosition::Right | PanelPosition::Sidebar => (with_note(side), 0.0),
            };
            let (places, size) = flow(
                blocks.iter().map(|block| block.size),
                width,
                Size::new(scale.mm(9.0), gap),
            );
            let least_height =
                area.h - room.size().h + size.h + if width > 0.0 { 0.0 } else { gap };
            let corner = match position {
                PanelPosition::UnderLast | PanelPosition::Below => {
                    Point::new(0.0, room.bottom - size.h)
                }
                PanelPosition::Right => Point::new(area.w - size.w, room.top),
                PanelPosition::Sidebar => Point::new(0.0, room.top + gap),
            };
            match position {
                PanelPosition::UnderLast | PanelPosition::Below => room.bottom -= spaced(size.h),
                PanelPosition::Right => room.right -= size.w + 1.5 * gap,
                PanelPosition::Sidebar => (room.left, room.top) = (side + gap, 0.0),
            }
            fixed.extend(
                blocks
                    .into_iter()
                    .zip(places.into_iter().map(|place| corner + place)),
            );
            let under_last = if position == PanelPosition::UnderLast {
                panels.clone()
            } else {
                Vec::new()
            };
            let arrangement = Self {
                area,
                scale,
                position,
                omission,
                staggered: false,
                per_row: 1,
                fixed,
                under_last,
                room,
                least_height,
            };
            (Size::new(size.w, least_height).fits(area) && !room.is_empty()).then_some(arrangement)
        };

        let count = fitter.fields;
        let positions = [
            (
                PanelPosition::UnderLast,
                count > 1 && !panels.is_empty() && context.setup.arrange != Arrange::Column,
            ),
            (PanelPosition::Below, true),
            (PanelPosition::Sidebar, has_panels && !top.is_empty()),
            (PanelPosition::Right, has_panels),
        ];
        let mut arrangements = Vec::new();
        for arrangement in positions
            .into_iter()
            .filter(|(_, is_apt)| *is_apt)
            .filter_map(|(position, _)| arrange(position))
        {
            let per_row = match context.setup.arrange {
                _ if arrangement.position == PanelPosition::UnderLast => count..=count,
                Arrange::Row => count..=count,
                Arrange::Column => 1..=1,
                Arrange::Auto => 1..=count,
            };
            arrangements.extend(per_row.rev().map(|per_row| Self {
                per_row,
                ..arrangement.clone()
            }));
        }
        arrangements
    }

    fn caption_style(&self) -> Style {
        self.scale.style(Weight::Bold, 10.5)
    }

    /// The right end of a field's room, which its caption may widen, and the lines that the caption takes.
    fn caption_room(&self, sizer: &Sizer, measure: &Measure) -> (f64, usize) {
        let least = sizer.caption * (0.72 * self.caption_style().size).max(Style::READABLE);
        let right = measure
            .ink
            .right
            .max(measure.grid.left + least.min(self.scale.mm(CAPTION_ROOM)));
        let lines = least / (right - measure.grid.left);
        (
            right,
            if lines <= 1.0 + 1e-9 {
                usize::from(sizer.frame.caption.is_some())
            } else {
                (1.3 * lines).ceil() as usize
            },
        )
    }

    /// A field's caption, about the origin of its lattice.
    pub fn caption(&self, context: &Context<'_>, sizer: &Sizer, measure: &Measure) -> Vec<Item> {
        let (text, style, (right, count)) = (
            sizer.frame.caption.as_deref().unwrap_or_default(),
            self.caption_style(),
            self.caption_room(sizer, measure),
        );
        let (width, small) = (
            right - measure.grid.left,
            Style {
                size: (0.72 * style.size).max(Style::READABLE),
                ..style
            },
        );
        let wrapped = Some(context.typesetter.wrap(text, small, width))
            .filter(|lines| count > 1 && lines.len() <= count);
        let lines =
            wrapped.unwrap_or_else(|| vec![context.typesetter.line(text, style).within(width)]);
        let baseline = |above: i32| measure.ink.top - (0.62 + 1.2 * f64::from(above)) * style.size;
        (0..)
            .zip(lines.into_iter().rev())
            .map(|(above, line)| {
                Item::Text(line.starting(Point::new(measure.grid.left, baseline(above))))
            })
            .collect()
    }

    /// The fields and their panels in the middle of their room. Spare width first parts the fields a little more.
    pub fn centred(&self, sizers: &[Sizer], cell: f64) -> Body {
        let spare = (self.room.size().w - self.body(sizers, cell, 0.0).size.w)
            / (self.per_row - 1).max(1) as f64;
        let mut body = self.body(sizers, cell, spare.clamp(0.0, self.scale.mm(10.0)));
        let corner = self.room.centre() - Point::new(body.size.w, body.size.h) * 0.5;
        let places = body
            .fields
            .iter_mut()
            .map(|(_, at)| at)
            .chain(body.panels.iter_mut().map(|(_, at)| at));
        places.for_each(|at| *at = corner + *at);
        body
    }

    pub fn holds(&self, sizers: &[Sizer], cell: f64) -> bool {
        self.body(sizers, cell, 0.0).size.fits(self.room.size())
    }

    /// `spare` is added to the gaps between the fields of a row.
    pub fn body(&self, sizers: &[Sizer], cell: f64, spare: f64) -> Body {
        let gap = self.scale.mm(9.0) * self.scale.0.min(1.0);
        let mut body = Body {
            size: Size::default(),
            fields: Vec::with_capacity(sizers.len()),
            panels: Vec::new(),
        };
        let mut widths = Vec::new();
        for row in sizers.chunks(self.per_row) {
            let first = body.fields.len();
            body.fields.extend(
                row.iter()
                    .map(|sizer| (sizer.at(cell, self.staggered), Point::ZERO)),
            );
            let above = |(sizer, (measure, _)): (&Sizer, &(Measure, Point))| {
                let lines = self.caption_room(sizer, measure).1 as f64;
                measure.grid.top - measure.ink.top
                    + (0.4 * lines.min(1.0) + 1.2 * lines) * self.caption_style().size
            };
            let top = if first == 0 { 0.0 } else { body.size.h + gap };
            let (mut x, grid_top) = (
                0.0,
                top + row
                    .iter()
                    .zip(&body.fields[first..])
                    .map(above)
                    .fold(0.0, f64::max),
            );
            for (sizer, (measure, origin)) in row.iter().zip(&mut body.fields[first..]) {
                let right = self.caption_room(sizer, measure).0;
                *origin = Point::new(x - measure.ink.left, grid_top - measure.grid.top);
                body.size = Size::new(
                    body.size.w.max(origin.x + right),
                    body.size.h.max(origin.y + measure.ink.bottom),
                );
                x += right - measure.ink.left + gap + spare;
            }
            widths.push(x - gap - spare);
        }
        for (row, width) in body.fields.chunks_mut(self.per_row).zip(widths) {
            row.iter_mut()
                .for_each(|(_, origin)| origin.x += (body.size.w - width) / 2.0);
        }
        self.hang_panels(&mut body);
        body
    }

    fn hang_panels(&self, body: &mut Body) {
        let Some(&(last, origin)) = body.fields.last().filter(|_| !self.under_last.is_empty())
        else {
            return;
        };
        let (ink, grid, least) = (
            last.ink.moved(origin),
            last.grid.moved(origin),
            self.scale.mm(4.0),
        );
        let gaps = (self.under_last.len() - 1).max(1) as f64;
        let width: f64 = self.under_last.iter().map(|panel| panel.size.w).sum();
        let gap = ((ink.right - grid.left - width) / gaps).clamp(least, 5.0 * least);
        // Panels start under the grid's left edge, or under the labels if they need the room.
        let mut at = Point::new(
            (ink.right - width - gaps * gap).clamp(ink.left, grid.left),
            ink.bottom + self.scale.mm(4.5),
        );
        for panel in &self.under_last {
            body.size = Size::new(
                body.size.w.max(at.x + panel.size.w),
                body.size.h.max(at.y + panel.size.h),
            );
            body.panels.push((panel.clone(), at));
            at.x += panel.size.w + gap;
        }
    }
}
