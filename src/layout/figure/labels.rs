//! The labels round a figure, and the lines that lead the eye from them.

use super::{Measure, Sizer, sizer::BADGE};
use crate::{
    content::{Band, EndLabel, Side},
    geom::{Color, Path, Point},
    layout::Context,
    page::{Item, Stroke},
    text::Style,
};

/// The room between a leader's end and the cell's line, in millimetres.
const LEADER_GAP: f64 = 0.7;
/// The shortest leader, in millimetres. A shorter one would be a stray dot or two.
const SHORTEST_LEADER: f64 = 1.2;

pub fn draw(context: &Context<'_>, sizer: &Sizer, measure: &Measure) -> Vec<Item> {
    let mut items = Vec::new();
    for (band_index, band) in sizer.frame.bands.iter().enumerate() {
        let em = measure.em_of(band);
        let radius = BADGE * em;
        for (index, label) in band.labels.iter().enumerate() {
            if label.text.is_empty() {
                continue;
            }
            let centre = sizer.centre(measure, band_index, index);
            let line = |style: Style| context.typesetter.line(&label.text, style);
            let run = if band.has_badges {
                let circle = Path::circle(centre, radius - Stroke::THINNEST / 2.0);
                let rim = Stroke::new(Stroke::THINNEST, Color::grey(60));
                items.push(Item::Fill(circle.clone(), label.fill));
                items.push(Item::Stroke(circle, rim));
                line(Style::bold(em)).within(1.35 * radius)
            } else {
                line(Style::regular(em))
            };
            items.push(Item::Text(run.centred(centre)));
        }
    }
    items
}

/// Dotted lines that lead the eye from a label into its notch, or to cells that lie far from it.
pub fn leaders(context: &Context<'_>, sizer: &Sizer, measure: &Measure) -> Vec<Item> {
    let Measure { lattice, grid, .. } = *measure;
    let mut path = Path::default();
    let mut to_badges = Path::default();
    for (band_index, band) in sizer.frame.bands.iter().enumerate() {
        let Band { side, labels, .. } = band;
        if labels[0].onward.is_some() {
            continue;
        }
        let (inward, edge) = match side {
            Side::Left => (Point::new(1.0, 0.0), grid.left),
            Side::Right => (Point::new(-1.0, 0.0), -grid.right),
            Side::Top => (Point::new(0.0, 1.0), grid.top),
            Side::Bottom => (Point::new(0.0, -1.0), -grid.bottom),
        };
        let depth = |label: &EndLabel| lattice.centre(label.cell).dot(inward) - edge;
        let is_of_lanes = side.axis() == lattice.orientation.swap((0, 1)).0;
        // The label of a lane needs a leader only to a cell that lies well back.
        let min_free = if is_of_lanes {
            0.6 * lattice.flats
        } else {
            0.0
        };
        for (index, label) in labels.iter().enumerate() {
            let free = if is_of_lanes {
                depth(label) - lattice.flats / 2.0
            } else {
                // A line of cells across the lanes starts in a notch, which its neighbours' corners narrow.
                let beside = &labels[index.saturating_sub(1)..labels.len().min(index + 2)];
                let nearest = beside.iter().map(depth).fold(f64::INFINITY, f64::min);
                (nearest - lattice.side() / 2.0).min(depth(label) - lattice.side())
            };
            let length = free - measure.half_stroke - LEADER_GAP;
            if label.text.is_empty() || free <= min_free {
                continue;
            }
            let start = lattice.centre(label.cell) - inward * depth(label);
            if band.has_badges {
                // A badge's leader runs right up to the grid, whose own line leads on to the cell.
                let rim = inward * (BADGE * measure.em_of(band));
                let centre = sizer.centre(measure, band_index, index);
                to_badges.join(centre + rim, start + inward * free);
            } else if length > SHORTEST_LEADER {
                path.join(start, start + inward * length);
            }
        }
    }
    let color = context.ink(Color::grey(110));
    let solid = Stroke::new(Stroke::THINNEST, color);
    vec![
        Item::Stroke(path, solid.dashed(0.1, 0.7)),
        Item::Stroke(to_badges, solid),
    ]
}
