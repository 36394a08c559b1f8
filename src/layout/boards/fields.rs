//! The fields of an arrangement at one cell size, with their captions and the panels under them.

use super::arrangement::{Arrangement, Standing};
use crate::{
    geom::{Point, Size},
    layout::{
        Context,
        figure::{Measure, Sizer},
        greatest, theme,
    },
    page::Item,
    text::Style,
};

/// From baseline to baseline of a caption, in ems.
const CAPTION_LEADING: f64 = 1.2;

pub struct PlacedField {
    pub measure: Measure,
    /// Where the origin of the field's lattice lies.
    pub origin: Point,
}

/// Fields and their panels, positioned from the top left of the room that they take.
#[derive(Default)]
pub struct Fields {
    pub size: Size,
    pub fields: Vec<PlacedField>,
    pub panels: Vec<Standing>,
}

/// The room above a field for its caption.
struct CaptionRoom {
    /// The right end of the field's room, which a caption may widen.
    right: f64,
    lines: usize,
}

impl Arrangement {
    pub fn holds(&self, sizers: &[Sizer], cell: f64) -> bool {
        self.fields(sizers, cell, 0.0).size.fits(self.room.size())
    }

    /// The fields and their panels, centred in their room. Spare width first widens the gaps a little.
    pub fn centred(&self, sizers: &[Sizer], cell: f64) -> Fields {
        let spare = self.room.size().w - self.fields(sizers, cell, 0.0).size.w;
        let for_each_gap = spare / (self.per_row - 1).max(1) as f64;
        let max = self.scale.mm(theme::SPARE_FIELD_GAP);
        let mut all = self.fields(sizers, cell, for_each_gap.clamp(0.0, max));
        let corner = self.room.centre() - Point::new(all.size.w, all.size.h) * 0.5;
        all.fields
            .iter_mut()
            .for_each(|field| field.origin = corner + field.origin);
        all.panels.iter_mut().for_each(|(_, at)| *at = corner + *at);
        all
    }

    /// Places the fields in rows. `spare` is added to each gap within a row.
    pub fn fields(&self, sizers: &[Sizer], cell: f64, spare: f64) -> Fields {
        // On a small sheet this gap shrinks with the square of the scale, faster than other gaps.
        let gap = self.scale.mm(theme::FIELD_GAP) * self.scale.0.min(1.0);
        let mut all = Fields::default();
        let mut widths = Vec::new();
        for row in sizers.chunks(self.per_row) {
            let measures = Vec::from_iter(row.iter().map(|sizer| sizer.at(cell, self.staggered)));
            let above = row.iter().zip(&measures).map(|(sizer, measure)| {
                let lines = self.caption_room(sizer, measure).lines as f64;
                let ems = 0.4 * lines.min(1.0) + CAPTION_LEADING * lines;
                measure.grid.top - measure.ink.top + ems * self.caption_style().size
            });
            let top = if all.fields.is_empty() {
                0.0
            } else {
                all.size.h + gap
            };
            let grid_top = top + greatest(above);
            let mut x = 0.0;
            for (sizer, measure) in row.iter().zip(measures) {
                let right = self.caption_room(sizer, &measure).right;
                let origin = Point::new(x - measure.ink.left, grid_top - measure.grid.top);
                all.size.w = all.size.w.max(origin.x + right);
                all.size.h = all.size.h.max(origin.y + measure.ink.bottom);
                all.fields.push(PlacedField { measure, origin });
                x += right - measure.ink.left + gap + spare;
            }
            widths.push(x - gap - spare);
        }
        for (row, width) in all.fields.chunks_mut(self.per_row).zip(widths) {
            row.iter_mut()
                .for_each(|field| field.origin.x += (all.size.w - width) / 2.0);
        }
        self.hang_panels(&mut all);
        all
    }

    fn hang_panels(&self, all: &mut Fields) {
        let Some(last) = all.fields.last() else {
            return;
        };
        let ink = last.measure.ink.moved(last.origin);
        let grid = last.measure.grid.moved(last.origin);
        let min = self.scale.mm(theme::HANGING_GAP.w);
        let gaps = self.under_last.len().max(2) as f64 - 1.0;
        let width: f64 = self.under_last.iter().map(|panel| panel.size.w).sum();
        let gap = ((ink.right - grid.left - width) / gaps).clamp(min, 5.0 * min);
        // Panels start under the grid's left edge, or under the labels if they need the room.
        let x = (ink.right - width - gaps * gap).clamp(ink.left, grid.left);
        let mut at = Point::new(x, ink.bottom + self.scale.mm(theme::HANGING_GAP.h));
        for panel in &self.under_last {
            all.size.w = all.size.w.max(at.x + panel.size.w);
            all.size.h = all.size.h.max(at.y + panel.size.h);
            all.panels.push((panel.clone(), at));
            at.x += panel.size.w + gap;
        }
    }

    fn caption_style(&self) -> Style {
        self.scale.style(theme::FIELD_CAPTION)
    }

    fn smallest_caption(&self) -> Style {
        Style::bold((theme::MIN_SHRINK * self.caption_style().size).max(Style::READABLE))
    }

    fn caption_room(&self, sizer: &Sizer, measure: &Measure) -> CaptionRoom {
        /// An allowance for wrapped lines, which are not full.
        const RAGGED: f64 = 1.3;
        let length = sizer.caption * self.smallest_caption().size;
        let wanted = length.min(self.scale.mm(theme::CAPTION_ROOM));
        let right = measure.ink.right.max(measure.grid.left + wanted);
        let full_lines = length / (right - measure.grid.left);
        let lines = match sizer.frame.caption {
            None => 0,
            Some(_) if full_lines <= 1.0 + 1e-9 => 1,
            Some(_) => (RAGGED * full_lines).ceil() as usize,
        };
        CaptionRoom { right, lines }
    }

    /// A field's caption, about the origin of its lattice.
    pub fn caption(&self, context: &Context<'_>, sizer: &Sizer, measure: &Measure) -> Vec<Item> {
        let text = sizer.frame.caption.as_deref().unwrap_or_default();
        let style = self.caption_style();
        let room = self.caption_room(sizer, measure);
        let width = room.right - measure.grid.left;
        let mut lines = context
            .typesetter
            .wrap(text, self.smallest_caption(), width);
        if room.lines <= 1 || lines.len() > room.lines {
            lines = vec![context.typesetter.line(text, style).within(width)];
        }
        let mut items = Vec::new();
        for (above, line) in lines.into_iter().rev().enumerate() {
            let baseline = measure.ink.top - (0.62 + CAPTION_LEADING * above as f64) * style.size;
            items.push(Item::Text(
                line.starting(Point::new(measure.grid.left, baseline)),
            ));
        }
        items
    }
}
