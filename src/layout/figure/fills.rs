//! What lies under a figure's lines: its picture, fills, pictures in cells, and the patterns that stand in for colours.

use std::collections::BTreeMap;

use super::surface::{STRIP, Surface, covering};
use crate::{
    book::Look,
    geom::{Color, Path, Point, Rect},
    hex::Cell,
    layout::palette::hatching,
    page::{Item, Stamp, Stroke},
};

/// How far a cell's colour runs past its outline, without reaching its neighbour's.
fn bleed(surface: &Surface<'_>) -> f64 {
    surface
        .context
        .setup
        .bleed
        .min(surface.figure.frame.lines.gap / 2.0)
}

pub fn underlay(surface: &Surface<'_>) -> Vec<Item> {
    let Some((picture, rect)) = surface.underlay.clone() else {
        return Vec::new();
    };
    let (board, lines, past) = (
        &surface.figure.board,
        &surface.figure.frame.lines,
        surface.context.setup.bleed,
    );
    let mut clip = Path::default();
    if lines.half_cells {
        clip = Path::polygon(surface.frame.grown(past).corners());
    } else if lines.gap > 0.0 {
        board
            .cells()
            .iter()
            .for_each(|&cell| clip.append(&Path::polygon(surface.corners(cell, bleed(surface)))));
    } else {
        for corners in board.outline() {
            clip.append(&Path::polygon(
                corners
                    .into_iter()
                    .map(|corner| surface.lattice.point(corner)),
            ));
        }
        rim(surface).for_each(|cell| clip.append(&Path::polygon(surface.corners(cell, past))));
    }
    vec![Item::Picture(picture, rect, Some(Box::new(clip)))]
}

/// The cells whose colour runs past the board's outline.
fn rim<'a>(surface: &'a Surface<'_>) -> impl Iterator<Item = Cell> + 'a {
    let (board, lines) = (&surface.figure.board, &surface.figure.frame.lines);
    let cells = if surface.context.setup.bleed > 0.0 && lines.gap == 0.0 && !lines.half_cells {
        board.cells()
    } else {
        &[]
    };
    cells
        .iter()
        .copied()
        .filter(|&cell| board.neighbours(cell).count() < 6)
}

pub fn draw(surface: &Surface<'_>) -> Vec<Item> {
    let (palette, past) = (&surface.context.palette, surface.context.setup.bleed);
    let is_needless = |color: Color| {
        color == surface.paper
            && surface.underlay.is_none()
            && past == 0.0
            && surface.context.setup.background.is_none()
    };
    let fill = |number: usize| {
        surface.looks[number]
            .fill
            .filter(|&color| !is_needless(color))
            .map(|color| palette.fill(color))
    };
    let mut items = Vec::new();
    let mut add = |shapes: &mut dyn Iterator<Item = (Option<Color>, Vec<Point>)>| {
        let mut areas: Vec<(Color, Path)> = Vec::new();
        for (index, (color, corners)) in shapes
            .filter_map(|(color, corners)| Some((color?, corners)))
            .filter(|it| it.1.len() > 2)
            .enumerate()
        {
            if index % STRIP == 0 {
                items.extend(areas.drain(..).map(|(color, path)| Item::Fill(path, color)));
            }
            match areas.iter_mut().find(|(known, _)| *known == color) {
                Some((_, path)) => path.append(&Path::polygon(corners)),
                None => areas.push((color, Path::polygon(corners))),
            }
        }
        items.extend(
            areas
                .into_iter()
                .map(|(color, path)| Item::Fill(path, color)),
        );
    };
    // Outside the outline only, so that a see-through colour is not laid on twice.
    let (board, orientation) = (&surface.figure.board, surface.lattice.orientation);
    add(&mut rim(surface).flat_map(|cell| {
        let (own, wide) = (surface.corners(cell, 0.0), surface.corners(cell, past));
        let sides = (0..6).filter(move |&side| !board.contains(orientation.beyond((cell, side))));
        sides.map(move |side| {
            (
                fill(surface.number(cell)),
                vec![
                    own[side],
                    wide[side],
                    wide[(side + 1) % 6],
                    own[(side + 1) % 6],
                ],
            )
        })
    }));
    let half = |(cell, source): (Cell, Cell)| {
        (
            fill(surface.number(source)),
            surface
                .frame
                .grown(past)
                .crop(&surface.lattice.corners(cell)),
        )
    };
    add(&mut surface.half_cells().into_iter().map(half));
    let filled = surface
        .cells()
        .filter(|(_, number)| fill(*number).is_some());
    add(&mut filled
        .map(|(cell, number)| (fill(number), surface.corners(cell, bleed(surface)).to_vec())));

    let origin = Cell::new(0, 0);
    let corners = surface.corners(origin, bleed(surface));
    items.extend(stamped(
        surface,
        |number| {
            surface.pictures[number]
                .as_ref()
                .map(std::sync::Arc::as_ptr)
        },
        |number| {
            let shown = |picture: &std::sync::Arc<crate::page::Picture>| {
                Item::Picture(
                    picture.clone(),
                    covering(picture, Rect::around(corners)),
                    Some(Box::new(Path::polygon(corners))),
                )
            };
            surface.pictures[number].iter().map(shown).collect()
        },
    ));
    let (patterns, pen) = (
        patterns(surface),
        Stroke::printable(0.008 * surface.measure.cell, Color::grey(150)),
    );
    let hatched = surface.corners(origin, -0.05 * surface.measure.cell);
    items.extend(stamped(
        surface,
        |number| patterns[number],
        |number| {
            patterns[number]
                .iter()
                .map(|&it| Item::Stroke(hatching(it, &hatched), pen))
                .collect()
        },
    ));
    items
}

/// For each look, the number of the pattern that stands in for its colour, if one does.
pub fn patterns(surface: &Surface<'_>) -> Vec<Option<usize>> {
    // A mark's colour needs a pattern only if the same mark comes in another colour too.
    let mut inks = BTreeMap::new();
    for look in surface.looks.iter().filter(|look| look.mark.is_some()) {
        inks.entry(look.mark)
            .and_modify(|(first, differs)| *differs |= *first != look.color)
            .or_insert((look.color, false));
    }
    let pattern = |look: &Look| {
        let telling = || {
            look.color
                .filter(|_| inks.get(&look.mark).is_some_and(|(_, differs)| *differs))
        };
        // A crown or a cross already says what the colour does.
        surface.context.palette.pattern(
            look.fill
                .or_else(telling)
                .filter(|_| !look.has_crown && !look.is_struck)?,
        )
    };
    let mut patterns = vec![None; surface.looks.len()];
    for (_, number) in surface
        .cells()
        .filter(|_| surface.context.palette.is_mono())
    {
        patterns[number] = patterns[number].or_else(|| pattern(&surface.looks[number]));
    }
    patterns
}

/// One drawing about a cell's centre for all the cells whose looks have one `kind`.
pub fn stamped<K: PartialEq + std::hash::Hash + Eq>(
    surface: &Surface<'_>,
    kind: impl Fn(usize) -> Option<K>,
    draw: impl Fn(usize) -> Vec<Item>,
) -> Vec<Item> {
    /// Fewer are drawn each by itself.
    const WORTH_SHARING: usize = 40;
    let (mut kinds, mut groups) = (
        std::collections::HashMap::new(),
        Vec::<(usize, Vec<Point>)>::new(),
    );
    for (cell, number, kind) in surface
        .cells()
        .filter_map(|(cell, number)| Some((cell, number, kind(number)?)))
    {
        let group = *kinds.entry(kind).or_insert(groups.len());
        groups.extend((group == groups.len()).then(|| (number, Vec::new())));
        groups[group].1.push(surface.lattice.centre(cell));
    }
    let mut items = Vec::new();
    for (number, places) in groups {
        let stamp = Stamp::new(draw(number));
        if places.len() < WORTH_SHARING && !matches!(stamp.items[..], [Item::Picture(..)]) {
            items.extend(
                places
                    .iter()
                    .flat_map(|&at| stamp.items.iter().map(move |item| item.clone().moved(at))),
            );
        } else {
            items.extend(
                places
                    .chunks(STRIP)
                    .map(|places| Item::Stamps(stamp.clone(), places.to_vec())),
            );
        }
    }
    items
}
