//! Packing things of several sizes on pages, by first-fit decreasing: the largest go first, and smaller ones
//! fill the rectangles that are left.

use crate::{
    geom::{Point, Rect, Size},
    layout::problem::{PagesOf, Problem, Result, check_pages},
};

/// The minimum gap between things of different batches: room for scissors.
const MIN_APART: f64 = 2.0;
/// What rounding may add to a length that fits exactly.
const SLACK: f64 = 1e-6;

/// A regular arrangement of things in rows. Staggered rows can nest, closer than the things are high.
#[derive(Clone, Copy)]
pub struct Pattern {
    /// The pitch within a row (`w`), and from row to row (`h`).
    pub step: Size,
    /// Every other row starts half a step further in.
    pub is_staggered: bool,
}

/// Things that share one outline, and are packed together.
pub struct Batch {
    /// The size of one thing's bounds.
    pub size: Size,
    pub gap: f64,
    pub count: usize,
    /// The possible patterns, with the easiest to cut first.
    pub patterns: Vec<Pattern>,
    /// The size that an error reports, if one thing is too large for the page.
    pub named_size: f64,
}

/// One thing on a page: the index of its batch, its index in that batch, and its top left corner.
pub struct Slot {
    pub batch: usize,
    pub number: usize,
    pub corner: Point,
}

impl Pattern {
    /// How many things of `size` an even row and an odd row of `room` hold, and how many rows.
    fn counts(self, size: Size, room: Size) -> ([usize; 2], usize) {
        let fitting = |spare: f64, step: f64| ((spare + SLACK) / step + 1.0).max(0.0) as usize;
        let indent = if self.is_staggered { 0.5 } else { 0.0 } * self.step.w;
        let in_row = |indent: f64| fitting(room.w - size.w - indent, self.step.w);
        let rows = fitting(room.h - size.h, self.step.h);
        ([in_row(0.0), in_row(indent)], rows)
    }

    fn capacity(self, size: Size, room: Size) -> usize {
        let ([even, odd], rows) = self.counts(size, room);
        even * rows.div_ceil(2) + odd * (rows / 2)
    }

    /// The corners of the first `count` things in `room`, row by row.
    fn corners(self, size: Size, room: Rect, count: usize) -> Vec<Point> {
        let (in_row, rows) = self.counts(size, room.size());
        let row = |row: usize| {
            let is_indented = self.is_staggered && row % 2 == 1;
            let indent = if is_indented { 0.5 } else { 0.0 };
            (0..in_row[row % 2]).map(move |place| {
                let x = (place as f64 + indent) * self.step.w;
                room.corner() + Point::new(x, row as f64 * self.step.h)
            })
        };
        (0..rows).flat_map(row).take(count).collect()
    }
}

impl Batch {
    /// The corners of up to `count` things in `room`. `saves_room` picks the pattern of least height.
    fn fill(&self, room: Rect, count: usize, saves_room: bool) -> Vec<Point> {
        let capacity = |pattern: &Pattern| pattern.capacity(self.size, room.size()).min(count);
        let max = self.patterns.iter().map(capacity).max().unwrap_or(0);
        if max == 0 {
            return Vec::new();
        }
        let fullest = self.patterns.iter().filter(|it| capacity(it) == max);
        let ways = fullest.map(|pattern| pattern.corners(self.size, room, max));
        let height = |corners: &Vec<Point>| {
            if saves_room { -corners[max - 1].y } else { 0.0 }
        };
        crate::layout::best(ways, height).unwrap_or_default()
    }

    /// What is left of `room`: beside the things at `corners`, in their last row, and under them.
    fn leftovers(&self, room: Rect, corners: &[Point]) -> Vec<Rect> {
        let apart = self.gap.max(MIN_APART);
        let past = |corner: &Point| *corner + Point::new(self.size.w + apart, self.size.h + apart);
        let last = corners[corners.len() - 1];
        let taken = Rect::around(corners.iter().map(past));
        let beside = Rect {
            left: taken.right,
            bottom: taken.bottom - apart,
            ..room
        };
        let under = Rect {
            top: taken.bottom,
            ..room
        };
        let row_before = corners.iter().rfind(|corner| corner.y < last.y);
        let in_last_row = row_before.map(|before| Rect {
            left: past(&last).x,
            right: taken.right - apart,
            top: past(before).y,
            bottom: beside.bottom,
        });
        [Some(beside), in_last_row, Some(under)]
            .into_iter()
            .flatten()
            .collect()
    }
}

/// The slots of each page, from the top left corner of `room`.
pub fn pack(batches: &[Batch], room: Rect) -> Result<Vec<Vec<Slot>>> {
    // If one page is enough that way, each batch gets rows of its own, which are easier to cut.
    match pack_pages(batches, room, false) {
        Ok(pages) if pages.len() == 1 => Ok(pages),
        _ => pack_pages(batches, room, true),
    }
}

fn pack_pages(batches: &[Batch], room: Rect, fills_gaps: bool) -> Result<Vec<Vec<Slot>>> {
    let mut order = Vec::from_iter(0..batches.len());
    order.sort_by(|&a, &b| batches[b].size.area().total_cmp(&batches[a].size.area()));
    let narrowest = batches.iter().map(|it| it.size.w.min(it.size.h));
    let narrowest = narrowest.fold(f64::MAX, f64::min) - SLACK;
    let mut pages: Vec<Vec<Slot>> = Vec::new();
    // The free rectangles, each with the index of its page, earliest first.
    let mut free: Vec<(usize, Rect)> = Vec::new();
    for (turn, &index) in order.iter().enumerate() {
        let batch = &batches[index];
        let mut placed = 0;
        let mut next = 0;
        while placed < batch.count {
            let is_new_page = next == free.len();
            if is_new_page {
                free.push((pages.len(), room));
                pages.push(Vec::new());
                check_pages(pages.len(), PagesOf::Cutouts)?;
            }
            let (page, rect) = free[next];
            let corners = batch.fill(
                rect,
                batch.count - placed,
                fills_gaps && turn + 1 < order.len(),
            );
            if corners.is_empty() && is_new_page {
                return Err(Problem::PieceTooLarge(batch.named_size));
            }
            if corners.is_empty() {
                next += 1;
                continue;
            }
            let mut left = batch.leftovers(rect, &corners);
            left.retain(|rect| rect.size().w.min(rect.size().h) >= narrowest);
            left.retain(|rect| fills_gaps || rect.left == room.left);
            let count = left.len();
            free.splice(next..=next, left.into_iter().map(|rect| (page, rect)));
            next += count;
            for corner in corners {
                pages[page].push(Slot {
                    batch: index,
                    number: placed,
                    corner,
                });
                placed += 1;
            }
        }
    }
    Ok(pages)
}

/// Centres the `slots` of a page, as a group, in the width of `room`.
pub fn centre(slots: &mut [Slot], batches: &[Batch], room: Rect) {
    let right = |slot: &Slot| slot.corner.x + batches[slot.batch].size.w;
    let spare = room.right - slots.iter().map(right).fold(room.left, f64::max);
    slots.iter_mut().for_each(|it| it.corner.x += spare / 2.0);
}
