//! Lines for a cutter or a plotter, which may ignore `clip-path`, `use` and `stroke-dasharray`.

use super::dashes::dashes;
use crate::{
    geom::{Path, Point, Rect},
    page::{Group, Item, Page, Placed, PrintLayer, Stroke},
};

/// The lines of `group` as solid strokes in page coordinates, clipped to the group's clip and to the paper.
/// `None` if it is not a group of lines that a machine would follow.
pub fn plain_lines(page: &Page, part: &Placed, group: &Group) -> Option<Vec<Item>> {
    let is_followed = match group.print_layer {
        PrintLayer::Cut | PrintLayer::Fold => true,
        PrintLayer::Grid => group.clip.is_some(),
        _ => false,
    };
    if !is_followed {
        return None;
    }
    let paper = Rect::new(Point::ZERO, page.size);
    let window = match group.clip {
        Some(clip) => Rect::around(part.rect(clip).corners().map(|at| paper.nearest(at))),
        None => paper,
    };
    let plain = |item: &Item| {
        let Item::Stroke(path, stroke) = item else {
            return None;
        };
        let drawn = match stroke.dash {
            Some(dash) => dashes(path, dash),
            None => path.clone(),
        };
        let on_page = drawn.mapped(|point| part.point(point));
        let solid = Stroke {
            dash: None,
            ..*stroke
        };
        Some(Item::Stroke(inside(&on_page, window), solid))
    };
    let mut lines: Vec<Item> = group.items.iter().map(plain).collect::<Option<_>>()?;
    lines.retain(|line| !line.is_blank());
    Some(lines)
}

/// Clips `path` to `window`. A subpath that lies wholly inside keeps its curves, and stays closed.
fn inside(path: &Path, window: Rect) -> Path {
    let mut kept = Path::default();
    for figure in path.figures() {
        if window.holds(figure.bounds()) {
            kept.append(&figure);
        } else {
            kept.append(&Path::of_lines(
                figure.chords().filter_map(|chord| window.cut(chord)),
            ));
        }
    }
    kept
}
