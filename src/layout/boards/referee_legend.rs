//! Finding room for the legend's entries that only the referee has, on a sheet that is laid out as the players'.

use super::arrangement::Arrangement;
use crate::{
    content::{Icon, Panel},
    geom::{Point, Rect, Size},
    layout::{Context, panels, theme},
    page::{Drawing, Group},
};

/// Adds each of `entries` to `drawing` where that is blank: next to another entry, or else in a corner. Returns
/// those that found no room.
pub fn squeeze_in<'a>(
    context: &Context<'_>,
    entries: &'a [(Icon, String)],
    sheet: &Arrangement,
    drawing: &mut Drawing,
) -> &'a [(Icon, String)] {
    let area = Rect::new(Point::ZERO, sheet.area);
    let gap = Size::new(
        sheet.scale.mm(theme::PANEL_GAP),
        0.3 * sheet.scale.mm(theme::SHEET_GAP),
    );
    let mut taken = Vec::from_iter(drawing.groups.iter().map(Group::ink));
    let mut neighbours = Vec::from_iter(
        sheet
            .panels
            .iter()
            .map(|(block, at)| Rect::new(*at, block.size)),
    );
    taken.extend(&neighbours);
    let blocks = panels::draw(context, &Panel::legend(entries.to_vec()), sheet.scale);
    for (index, block) in blocks.into_iter().enumerate() {
        let Size { w, h } = block.size;
        let next_to = |it: &Rect| {
            let y = (it.centre().y - h / 2.0).max(0.0);
            let mut corners = [
                (it.right + gap.w, y),
                (it.left, it.bottom + gap.h),
                (it.left - gap.w - w, y),
                (it.left, it.top - gap.h - h),
            ];
            if sheet.has_side_column() {
                corners.swap(0, 1);
            }
            corners
        };
        let of_page = [
            (area.right - w, 0.0),
            (0.0, area.bottom - h),
            (0.0, sheet.room.bottom - h),
        ];
        let is_free = |rect: &Rect| {
            area.grown(1e-6).holds(*rect)
                && !taken.iter().any(|it| it.grown(0.9 * gap.h).meets(*rect))
        };
        let corners = neighbours.iter().rev().flat_map(next_to).chain(of_page);
        let Some(rect) = corners
            .map(|(x, y)| Rect::new(Point::new(x, y), block.size))
            .find(is_free)
        else {
            return &entries[index..];
        };
        drawing.place(block.drawing, rect.corner());
        taken.push(rect);
        neighbours.push(rect);
    }
    &[]
}
