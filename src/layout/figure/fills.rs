//! What lies under a figure's lines: its picture, fills, pictures in cells, and the patterns that
//! stand in for colours.

use std::{collections::HashMap, hash::Hash, sync::Arc};

use super::surface::{STRIP, Surface, covering};
use crate::{
    geom::{Color, Path, Point, Rect, Size},
    hex::Cell,
    layout::{palette::hatching, stamps::StampKey},
    page::{Item, Picture, Stamp, Stroke},
};

/// The side of the square that SVG art stands in, as a share of its cell's width.
const ART_IN_CELL: f64 = 0.68;

/// How far a cell's colour runs past its outline, without reaching its neighbour's.
fn cell_bleed(surface: &Surface<'_>) -> f64 {
    surface.measure.bleed.min(surface.lines.gap / 2.0)
}

pub fn underlay(surface: &Surface<'_>) -> Vec<Item> {
    let Some((picture, rect)) = surface.underlay.clone() else {
        return Vec::new();
    };
    let bleed = surface.measure.bleed;
    let mut clip = Path::default();
    if surface.lines.half_cells {
        clip = Path::polygon(surface.frame.grown(bleed).corners());
    } else if surface.lines.gap > 0.0 {
        for &cell in surface.board.cells() {
            clip.append(&Path::polygon(surface.corners(cell, cell_bleed(surface))));
        }
    } else {
        for corners in surface.outline(surface.board) {
            clip.append(&Path::polygon(corners));
        }
        for cell in bleeding_cells(surface) {
            clip.append(&Path::polygon(surface.corners(cell, bleed)));
        }
    }
    vec![Item::Picture(picture, rect, Some(Box::new(clip)))]
}

/// The cells whose colour runs past the board's outline.
fn bleeding_cells(surface: &Surface<'_>) -> Vec<Cell> {
    let Surface { board, lines, .. } = *surface;
    let has_bleed = surface.measure.bleed > 0.0 && lines.gap == 0.0 && !lines.half_cells;
    if !has_bleed {
        return Vec::new();
    }
    let is_on_rim = |cell: &Cell| board.neighbours(*cell).count() < 6;
    board.cells().iter().copied().filter(is_on_rim).collect()
}

pub fn draw(surface: &Surface<'_>) -> Vec<Item> {
    let reach = surface.frame.grown(surface.measure.bleed);
    let half_cell = |(cell, source): (Cell, Cell)| {
        let color = fill(surface, surface.number(source))?;
        Some((color, reach.crop(&surface.lattice.corners(cell))))
    };
    let whole_cell = |(cell, number): (Cell, usize)| {
        let color = fill(surface, number)?;
        Some((color, surface.corners(cell, cell_bleed(surface)).to_vec()))
    };
    let half_cells = surface.half_cells().into_iter().filter_map(half_cell);
    let mut items = filled(bleed_polygons(surface).into_iter());
    items.extend(filled(half_cells));
    items.extend(filled(surface.cells().filter_map(whole_cell)));
    items.extend(cell_pictures(surface));
    items.extend(hatched_cells(surface));
    items
}

/// The colour that cells of one look are painted in, unless bare paper has it already.
fn fill(surface: &Surface<'_>, number: usize) -> Option<Color> {
    let color = surface.looks[number].fill?;
    let setup = &surface.context.setup;
    let is_bare =
        surface.underlay.is_none() && surface.measure.bleed == 0.0 && setup.background.is_none();
    if is_bare && color == surface.paper {
        return None;
    }
    Some(surface.palette.fill(color))
}

/// The bleed as polygons outside the board's outline, so that a translucent colour is not painted twice.
fn bleed_polygons(surface: &Surface<'_>) -> Vec<(Color, Vec<Point>)> {
    let orientation = surface.lattice.orientation;
    let mut polygons = Vec::new();
    for cell in bleeding_cells(surface) {
        let Some(color) = fill(surface, surface.number(cell)) else {
            continue;
        };
        let near = surface.corners(cell, 0.0);
        let far = surface.corners(cell, surface.measure.bleed);
        for side in 0..6 {
            if !surface.board.contains(orientation.beyond((cell, side))) {
                let next = (side + 1) % 6;
                polygons.push((color, vec![near[side], far[side], far[next], near[next]]));
            }
        }
    }
    polygons
}

/// Fills `polygons`, with one path for each colour in each [`STRIP`] of them.
fn filled(polygons: impl Iterator<Item = (Color, Vec<Point>)>) -> Vec<Item> {
    let item = |(color, path): (Color, Path)| Item::Fill(path, color);
    let mut items = Vec::new();
    let mut strip: Vec<(Color, Path)> = Vec::new();
    let polygons = polygons.filter(|(_, corners)| corners.len() > 2);
    for (index, (color, corners)) in polygons.enumerate() {
        if index.is_multiple_of(STRIP) {
            items.extend(strip.drain(..).map(item));
        }
        match strip.iter_mut().find(|(known, _)| *known == color) {
            Some((_, path)) => path.append(&Path::polygon(corners)),
            None => strip.push((color, Path::polygon(corners))),
        }
    }
    items.extend(strip.into_iter().map(item));
    items
}

fn cell_pictures(surface: &Surface<'_>) -> Vec<Item> {
    let corners = surface.corners(Cell::new(0, 0), cell_bleed(surface));
    let kind = |number: usize| surface.pictures[number].as_ref().map(Arc::as_ptr);
    let mut items = Vec::new();
    for (number, places) in by_kind(at_centres(surface, kind)) {
        let Some(picture) = &surface.pictures[number] else {
            continue;
        };
        let key = StampKey::CellPicture {
            picture: Arc::as_ptr(picture),
            first_corner: [corners[0].x, corners[0].y].map(f64::to_bits),
        };
        let stamp = surface.context.stamps.get(key, || {
            if picture.is_vector() {
                let side = ART_IN_CELL * surface.measure.cell;
                let size = picture.size().scaled_into(Size::new(side, side));
                return Picture::items(picture, Rect::centred(Point::ZERO, size));
            }
            let rect = covering(picture, Rect::around(corners));
            vec![Item::Picture(
                picture.clone(),
                rect,
                Some(Box::new(Path::polygon(corners))),
            )]
        });
        items.extend(in_strips(&stamp, &places));
    }
    items
}

fn hatched_cells(surface: &Surface<'_>) -> Vec<Item> {
    let patterns = &surface.patterns;
    let pen = Stroke::printable(0.008 * surface.measure.cell, Color::grey(150));
    let corners = surface.corners(Cell::new(0, 0), -0.05 * surface.measure.cell);
    let hatch = |number: usize| match patterns[number] {
        Some(pattern) => vec![Item::Stroke(hatching(pattern, &corners), pen)],
        None => Vec::new(),
    };
    stamped(surface, |number| patterns[number], hatch)
}

/// Draws each `kind` of look once, about a cell's centre, and repeats that in all cells of the kind.
pub fn stamped<K: Hash + Eq>(
    surface: &Surface<'_>,
    kind: impl Fn(usize) -> Option<K>,
    draw: impl Fn(usize) -> Vec<Item>,
) -> Vec<Item> {
    stamped_at(at_centres(surface, kind), draw)
}

/// Each of `placed` is a kind, what `draw` needs to draw it, and a place. Each kind is drawn once, and repeated.
pub fn stamped_at<K: Hash + Eq, T>(
    placed: impl Iterator<Item = (K, T, Point)>,
    draw: impl Fn(T) -> Vec<Item>,
) -> Vec<Item> {
    /// With fewer places than this, the items are copied rather than shared as a stamp.
    const WORTH_SHARING: usize = 40;
    let mut items = Vec::new();
    for (sample, places) in by_kind(placed) {
        let stamp = Stamp::new(draw(sample));
        if places.len() < WORTH_SHARING {
            for at in places {
                items.extend(stamp.items.iter().map(|item| item.clone().moved(at)));
            }
        } else {
            items.extend(in_strips(&stamp, &places));
        }
    }
    items
}

fn in_strips(stamp: &Arc<Stamp>, places: &[Point]) -> impl Iterator<Item = Item> {
    places
        .chunks(STRIP)
        .map(|strip| Item::Stamps(stamp.clone(), strip.to_vec()))
}

/// For each cell whose look has a `kind`: that, the look's index, and the cell's centre.
fn at_centres<K>(
    surface: &Surface<'_>,
    kind: impl Fn(usize) -> Option<K>,
) -> impl Iterator<Item = (K, usize, Point)> {
    let placed = move |(cell, number)| Some((kind(number)?, number, surface.lattice.centre(cell)));
    surface.cells().filter_map(placed)
}

/// For each kind among `placed`, its first sample and all its places.
fn by_kind<K: Hash + Eq, T>(placed: impl Iterator<Item = (K, T, Point)>) -> Vec<(T, Vec<Point>)> {
    let mut group_of_kind = HashMap::new();
    let mut groups: Vec<(T, Vec<Point>)> = Vec::new();
    for (kind, sample, at) in placed {
        let group = *group_of_kind.entry(kind).or_insert(groups.len());
        if group == groups.len() {
            groups.push((sample, Vec::new()));
        }
        groups[group].1.push(at);
    }
    groups
}
