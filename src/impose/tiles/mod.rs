//! Cutting a large sheet into the tiles that the layout chose.

mod guides;

use crate::{
    geom::{Path, Point, Rect},
    layout::{
        Context,
        boards::tiling::{INSET, Tiling},
        problem::Problem,
        proof,
    },
    page::{Drawing, Group, Item, Role, Stroke},
};

/// A stroke that reaches more than `FEW_TILES` tiles is first split into pieces of `RUN` lines, so that each
/// tile examines only what is near it.
const FEW_TILES: usize = 4;
const RUN: usize = 32;
/// A dashed path with fewer points is not split into lines, since its dashes would restart in each.
const SHORT_PATH: usize = 200;

/// The offset from the sheet's coordinates to those of `tile` on its page.
pub fn shift(tiling: &Tiling, tile: usize) -> Point {
    Point::new(INSET, INSET) - tiling.view(tile).corner()
}

/// Like [`cut`], but with the guides for joining the tiles.
pub fn cut_with_guides(
    context: &Context<'_>,
    tiling: &Tiling,
    sheet: &Drawing,
    problems: &mut Vec<Problem>,
) -> Vec<Drawing> {
    /// How far outside a tile words can still obstruct its alignment marks.
    const NEAR: f64 = 5.0;
    let mut words = vec![Vec::new(); tiling.count()];
    let runs = sheet.items().filter_map(Item::as_text);
    // A mark inside a cell would stay on the board for good.
    let is_grid = |it: &&Group| it.role == Role::GridLines || it.role == "outline".into();
    let grids = sheet.groups.iter().filter(is_grid).map(Group::ink);
    for ink in runs.map(|run| run.ink()).chain(grids) {
        for tile in tiling.reached(ink.grown(NEAR)) {
            words[tile].push(ink.moved(shift(tiling, tile)));
        }
    }
    let mut tiles = cut(tiling, sheet);
    for (page, drawing) in tiles.iter_mut().enumerate() {
        let guides = guides::draw(context, tiling, page, &words[tiling.printed[page]]);
        problems.extend(proof::small_words(&guides));
        drawing.groups.extend(guides.groups);
    }
    tiles
}

/// One drawing for each printed tile: what reaches that tile, clipped and moved by [`shift`].
pub fn cut(tiling: &Tiling, sheet: &Drawing) -> Vec<Drawing> {
    let mut tiles = vec![Drawing::default(); tiling.count()];
    for group in &sheet.groups {
        let mut parts: Vec<Vec<Item>> = vec![Vec::new(); tiles.len()];
        for piece in group.items.iter().flat_map(|item| pieces(tiling, item)) {
            for tile in tiling.reached(piece.ink()) {
                parts[tile].extend(within(&piece, tiling.view(tile)));
            }
        }
        for (tile, items) in parts.into_iter().enumerate() {
            if items.is_empty() {
                continue;
            }
            let name = group.name.clone();
            let clip = Some(tiling.view(tile));
            tiles[tile].groups.push(Group {
                name,
                clip,
                items,
                ..*group
            });
        }
    }
    let printed = tiling.printed.iter();
    printed
        .map(|&tile| std::mem::take(&mut tiles[tile]).moved(shift(tiling, tile)))
        .collect()
}

fn pieces(tiling: &Tiling, item: &Item) -> Vec<Item> {
    if let Item::Stroke(path, stroke @ Stroke { dash: None, .. }) = item
        && tiling.reached(item.ink()).nth(FEW_TILES).is_some()
        && let Some(lines) = path.lines()
    {
        let runs = lines
            .chunks(RUN)
            .map(|run| Path::of_lines(run.iter().copied()));
        return runs.map(|run| Item::Stroke(run, *stroke)).collect();
    }
    vec![item.clone()]
}

/// The lines, subpaths or stamps of `item` that reach `view`, if any do.
fn within(item: &Item, view: Rect) -> Option<Item> {
    let part = match item {
        Item::Fill(path, color) => Item::Fill(figures_within(path, view), *color),
        Item::Stroke(path, stroke) => {
            let view = view.grown(stroke.width / 2.0);
            let part = match path.lines() {
                Some(mut lines) if stroke.dash.is_none() || path.points().len() > SHORT_PATH => {
                    lines.retain(|&(from, to)| Rect::around([from, to]).meets(view));
                    Path::of_lines(lines)
                }
                _ => figures_within(path, view),
            };
            Item::Stroke(part, *stroke)
        }
        Item::Stamps(stamp, places) => {
            let near = places.iter().filter(|&&at| stamp.ink.moved(at).meets(view));
            Item::Stamps(stamp.clone(), near.copied().collect())
        }
        Item::Picture(picture, rect, Some(clip)) => {
            let mut near = Path::default();
            for figure in clip.figures() {
                let corners = view.grown(1.0).crop(figure.points());
                if corners.len() > 2 {
                    near.append(&Path::polygon(corners));
                }
            }
            Item::Picture(picture.clone(), *rect, Some(Box::new(near)))
        }
        Item::Text(_) | Item::Picture(..) => item.clone(),
    };
    (!part.is_blank() && part.ink().meets(view)).then_some(part)
}

fn figures_within(path: &Path, view: Rect) -> Path {
    let figures = path.figures();
    let near = figures.iter().filter(|figure| figure.bounds().meets(view));
    near.flat_map(Path::segments).collect()
}
