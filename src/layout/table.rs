//! A table of Markdown or HTML as slices, one for each row.

use std::rc::Rc;

use super::{
    block::Block, greatest, largest, measure::Measurer, problem::Problem, prose::Slice, theme,
};
use crate::{
    content::{RichText, TextTable},
    geom::{Color, Path, Point, Size},
    page::{Drawing, Item, Stroke},
    text::{self, LineFormat},
};

impl Measurer<'_> {
    /// The min and the preferred width of each column: those of its longest word and its longest line.
    fn column_needs(&self, table: &TextTable, em: f64) -> (Vec<f64>, Vec<f64>) {
        /// An allowance for overhanging letters, and for kerning.
        const SPARE_EMS: f64 = 0.15;
        let typesetter = &self.context.typesetter;
        let mut min = vec![em; table.alignments.len()];
        let mut preferred = min.clone();
        for (index, row) in table.rows.iter().enumerate() {
            for (column, cell) in row.iter().enumerate() {
                let stretches = self.stretches(cell, index == 0, em);
                // `pieces` follow one another in the cell's text.
                let widest = |pieces: Vec<&str>| {
                    let mut start = 0;
                    greatest(pieces.into_iter().map(|piece| {
                        let bytes = start..start + piece.trim_end().len();
                        start += piece.len();
                        (typesetter.ems(&cell.text, &stretches, bytes) + SPARE_EMS) * em
                    }))
                };
                min[column] = min[column].max(widest(text::words(&cell.text)));
                let lines = cell.text.split_inclusive('\n').collect();
                preferred[column] = preferred[column].max(widest(lines));
            }
        }
        (min, preferred)
    }

    pub(super) fn table(&self, table: &TextTable, width: f64) -> Vec<Slice> {
        let usual_em = theme::TABLE_EMS * self.em;
        let columns = table.alignments.len() as f64;
        let side = (theme::CELL_PADDING_EMS.w * usual_em).min(0.1 * width / columns);
        let room = width - 2.0 * side * columns;
        // The type shrinks before any word is broken.
        let (min, _) = self.column_needs(table, usual_em);
        let whole_words_em = usual_em * room / min.iter().sum::<f64>() - 1e-6;
        let em = whole_words_em.max(theme::MIN_IN_TABLE).min(usual_em);
        if whole_words_em < em {
            let problem = Problem::TableSqueezed(table.origin.clone());
            self.warnings.borrow_mut().push(problem);
        }
        let above = theme::CELL_PADDING_EMS.h * em;
        let (min, preferred) = self.column_needs(table, em);
        // Each column gets up to some ems of what it prefers, so that `96–100` is not broken for a long neighbour.
        let up_to = |ems: f64| {
            let width = |(min, preferred): (&f64, &f64)| preferred.min(ems * em).max(*min);
            Vec::from_iter(min.iter().zip(&preferred).map(width))
        };
        let fits = |widths: &[f64], room: f64| widths.iter().sum::<f64>() < room;
        let (text_left, text_width) = self.text_area(width);
        let in_text = room - (width - text_width);
        let is_cramped = !fits(&up_to(theme::NARROW_COLUMN_EMS), in_text);
        let room = if is_cramped { room } else { in_text };
        let starts = [1.0, 0.5].map(|share| up_to(share * theme::NARROW_COLUMN_EMS));
        let start = starts.iter().find(|it| fits(it, room)).unwrap_or(&min);
        let widths = column_widths(start, &preferred, room);
        let whole = widths.iter().sum::<f64>() + 2.0 * side * columns;
        let left = text_left
            .min(text_left + (text_width - whole) / 2.0)
            .max(0.0);
        let rule = |y: f64, pen: Stroke| {
            let inset = pen.width / 2.0;
            let from = Point::new(left + inset, y);
            let line = Path::line(from, Point::new(left + whole - inset, y));
            Drawing::of("table-lines", [Item::Stroke(line, pen)])
        };
        let strong = Stroke::new(theme::TABLE_RULE, self.context.ink(Color::BLACK));
        let light = Stroke::new(Stroke::THINNEST, theme::GUIDE_GREY);
        let has_heading = !table.rows[0].iter().all(RichText::is_blank);
        let rows = &table.rows[usize::from(!has_heading)..];
        let mut slices: Vec<Slice> = Vec::new();
        for (index, row) in rows.iter().enumerate() {
            let is_heading = has_heading && index == 0;
            let mut block = Block::default();
            let mut x = left + side;
            for ((cell, &width), align) in row.iter().zip(&widths).zip(&table.alignments) {
                let format = LineFormat {
                    em,
                    width,
                    is_justified: false,
                };
                let mut y = above;
                for line in self.set(cell, is_heading, format) {
                    let at = Point::new(x + align * (width - line.size.w).max(0.0), y);
                    y += line.size.h;
                    block.place(line, at);
                }
                x += width + 2.0 * side;
            }
            block.size = Size::new(left + whole, block.size.h + above);
            let pen = if is_heading || index + 1 == rows.len() {
                strong
            } else {
                light
            };
            let mut rules = rule(block.size.h - pen.width / 2.0, pen);
            if index == 0 {
                rules.place(rule(strong.width / 2.0, strong), Point::ZERO);
            }
            block.drawing.place(rules, Point::ZERO);
            slices.push(Slice {
                block: Rc::new(block),
                keeps_with_previous: false,
                repeated: slices
                    .first()
                    .filter(|_| has_heading)
                    .map(|it| it.block.clone()),
            });
        }
        slices
    }
}

/// Automatic table layout, as in CSS: each column gets its `min`, and the rest of `room` in proportion to how
/// much more it prefers. If even the minimums do not fit, the widest columns are narrowed.
fn column_widths(min: &[f64], preferred: &[f64], room: f64) -> Vec<f64> {
    let all_min: f64 = min.iter().sum();
    if all_min >= room {
        let cut = |tenths: u32| min.iter().map(move |it| it.min(f64::from(tenths) / 10.0));
        let fits = |tenths: u32| cut(tenths).sum::<f64>() <= room;
        return cut(largest(1, (room * 10.0) as u32, fits).unwrap_or(1)).collect();
    }
    let all_preferred: f64 = preferred.iter().sum();
    let share = ((room - all_min) / (all_preferred - all_min)).min(1.0);
    let width = |(min, preferred): (&f64, &f64)| min + (preferred - min) * share;
    min.iter().zip(preferred).map(width).collect()
}
