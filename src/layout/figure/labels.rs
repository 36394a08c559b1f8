//! The labels round a figure, and the lines that lead the eye from them.

use super::{Measure, Sizer, sizer::BADGE};
use crate::{
    book::{Band, EndLabel, Side},
    geom::{Color, Path, Point},
    layout::Context,
    page::{Item, Stroke},
    text::Style,
};

pub fn draw(context: &Context<'_>, sizer: &Sizer, measure: &Measure) -> Vec<Item> {
    let mut items = Vec::new();
    for (
        band,
        Band {
            labels, has_badges, ..
        },
    ) in sizer.frame.bands.iter().enumerate()
    {
        for (index, label) in labels
            .iter()
            .enumerate()
            .filter(|(_, label)| !label.text.is_empty())
        {
            let (centre, radius) = (sizer.centre(measure, band, index), BADGE * measure.em);
            if *has_badges {
                let circle = Path::circle(centre, radius - Stroke::THINNEST / 2.0);
                items.extend([
                    Item::Fill(circle.clone(), Color::grey(228)),
                    Item::Stroke(circle, Stroke::new(Stroke::THINNEST, Color::grey(60))),
                ]);
            }
            let style = if *has_badges {
                Style::bold(measure.em)
            } else {
                Style::regular(measure.em)
            };
            items.push(Item::Text(
                context
                    .typesetter
                    .line(&label.text, style)
                    .within(if *has_badges { 1.35 * radius } else { f64::MAX })
                    .centred(centre),
            ));
        }
    }
    items
}

/// Dotted lines that lead the eye from a label into its notch, or to cells that lie far from it.
pub fn leaders(context: &Context<'_>, sizer: &Sizer, measure: &Measure) -> Vec<Item> {
    let (lattice, grid, mut path) = (measure.lattice, measure.grid, Path::default());
    for Band { side, labels, .. } in sizer
        .frame
        .bands
        .iter()
        .filter(|band| band.labels[0].onward.is_none())
    {
        let (inward, edge) = match side {
            Side::Left => (Point::new(1.0, 0.0), grid.left),
            Side::Right => (Point::new(-1.0, 0.0), -grid.right),
            Side::Top => (Point::new(0.0, 1.0), grid.top),
            Side::Bottom => (Point::new(0.0, -1.0), -grid.bottom),
        };
        let depth = |label: &EndLabel| lattice.centre(label.cell).dot(inward) - edge;
        let is_of_lanes = side.axis() == lattice.orientation.swap((0, 1)).0;
        for (index, label) in labels.iter().enumerate() {
            // A line that crosses the lanes meets the cells of the lines on either side of it, at a corner.
            let beside = labels[index.saturating_sub(1)..labels.len().min(index + 2)]
                .iter()
                .map(depth);
            let corner = (beside.fold(f64::INFINITY, f64::min) - lattice.side() / 2.0)
                .min(depth(label) - lattice.side());
            let (free, worth) = if is_of_lanes {
                (depth(label) - lattice.flats / 2.0, 0.6 * lattice.flats)
            } else {
                (corner, 0.0)
            };
            let clear = free - measure.half_stroke - 0.7;
            if !label.text.is_empty() && free > worth && clear > 1.2 {
                let start = lattice.centre(label.cell) - inward * depth(label);
                path.join(start, start + inward * clear);
            }
        }
    }
    vec![Item::Stroke(
        path,
        Stroke::new(
            Stroke::THINNEST,
            Color::grey(110).legible_on(&[context.ground()], Color::FOR_LINES),
        )
        .dashed(0.1, 0.7),
    )]
}
