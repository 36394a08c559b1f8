//! A rim round words that stand on a picture, a pattern or a line.

use std::collections::{BTreeMap, HashSet};

use super::surface::Surface;
use crate::{
    geom::{Color, Path, Point, Rect},
    hex::Cell,
    layout::stamps::StampKey,
    page::{Item, Stroke},
    text::{Font, Run},
};

/// With more glyphs than this, each line gets a plain bar, which costs far less than its
/// letters' outlines.
const MAX_OUTLINED: usize = 20_000;
/// The rim's width, in ems.
const RIM: f64 = 0.16;

/// Sets `halo` on each run that needs one, and draws the halos. `lines` are the paths, borders and large cells.
pub fn draw(
    surface: &Surface<'_>,
    addresses: &mut [Run],
    words: &mut [Item],
    lines: &[&[Item]],
) -> Vec<Item> {
    if addresses.is_empty() && words.is_empty() {
        return Vec::new();
    }
    // The grid's own lines are not counted: words have been fitted to keep clear of them.
    let crossed = crossed_cells(surface, lines.iter().copied().flatten());
    let mut rimmed: Vec<&Run> = Vec::new();
    for run in addresses
        .iter_mut()
        .chain(words.iter_mut().filter_map(Item::as_text_mut))
    {
        // A run that already has a halo stands on a disc, and needs no other.
        if run.halo.is_some() {
            continue;
        }
        let ink = run.ink();
        let cell = surface.cell_at(ink.centre());
        let number = surface.number(cell);
        let is_busy = surface.is_busy(number) || crossed.contains(&cell);
        let corners = ink.grown(surface.measure.half_stroke).corners();
        let from_centre = |point: Point| (point - surface.lattice.centre(cell)).length();
        // A quick test first: a point inside the cell's inscribed circle is inside the cell.
        let is_outside = |point: Point| {
            from_centre(point) >= surface.lattice.flats / 2.0 && surface.cell_at(point) != cell
        };
        let is_on_piece = surface.looks[number].is_piece()
            && from_centre(ink.centre()) < 0.15 * surface.measure.cell;
        if !is_on_piece && (is_busy || corners.into_iter().any(is_outside)) {
            run.halo = Some(halo_color(surface, run, number));
            rimmed.push(run);
        }
    }
    if rimmed.iter().map(|run| run.glyphs().count()).sum::<usize>() <= MAX_OUTLINED {
        outlined(surface, &rimmed)
    } else {
        rimmed.into_iter().filter_map(bar).collect()
    }
}

/// The cells that `lines` run through or come close to.
fn crossed_cells<'a>(
    surface: &Surface<'_>,
    lines: impl Iterator<Item = &'a Item>,
) -> HashSet<Cell> {
    let flats = surface.lattice.flats;
    let mut crossed = HashSet::new();
    for item in lines {
        let (path, reach) = match item {
            Item::Stroke(path, stroke) => (path, stroke.width / 2.0),
            Item::Fill(path, _) => (path, 0.0),
            _ => continue,
        };
        for (from, to) in path.chords() {
            let steps = ((to - from).length() / (0.2 * flats)).ceil().max(1.0);
            for step in 0..=steps as u32 {
                let point = from.toward(to, f64::from(step) / steps);
                let near = Rect::around([point]).grown(reach + 0.05 * flats);
                crossed.extend(near.corners().map(|corner| surface.cell_at(corner)));
            }
        }
    }
    crossed
}

/// The colour of the cell, or else white or black where that is a picture or would hide the run.
fn halo_color(surface: &Surface<'_>, run: &Run, number: usize) -> Color {
    let ground = surface.ground(number);
    let is_faint = !run.has_own_color && run.color.contrast(ground) < Color::FOR_WORDS;
    if is_faint || surface.shows_picture(number) {
        return Color::WHITE.legible_on(&[run.color.over(Color::WHITE)], Color::FOR_WORDS);
    }
    ground
}

fn bar(run: &Run) -> Option<Item> {
    let ink = run.ink();
    let left = Point::new(ink.left + 0.1 * run.size, ink.centre().y);
    let right = Point::new(ink.right - 0.1 * run.size, ink.centre().y);
    let stroke = Stroke::new(ink.size().h + RIM * run.size, run.halo?);
    Some(Item::Stroke(Path::line(left, right), stroke))
}

/// Each glyph's thickened outline, stored once for each size and colour.
fn outlined(surface: &Surface<'_>, runs: &[&Run]) -> Vec<Item> {
    let mut fonts: Vec<&Font> = Vec::new();
    let mut places: BTreeMap<_, Vec<Point>> = BTreeMap::new();
    for run in runs {
        let Some(color) = run.halo else { continue };
        for glyph in run.glyphs() {
            let known = fonts.iter().position(|&font| font == glyph.font);
            let font = known.unwrap_or(fonts.len());
            if known.is_none() {
                fonts.push(glyph.font);
            }
            let key = (color, run.size.to_bits(), font, glyph.id);
            places.entry(key).or_default().push(run.place_of(glyph));
        }
    }
    let mut items = Vec::new();
    for ((color, size, font, glyph), places) in places {
        let key = StampKey::Halo {
            font: fonts[font].id(),
            glyph,
            size,
            color,
        };
        let size = f64::from_bits(size);
        let rim = surface.context.stamps.get(key, || {
            let outline = fonts[font].outline(glyph).mapped(|at| at * (size / 1000.0));
            vec![Item::Stroke(
                outline,
                Stroke::printable(2.0 * RIM * size, color),
            )]
        });
        items.push(Item::Stamps(rim, places));
    }
    items
}
