//! A rim round words that stand on a picture, a pattern or a line.

use std::collections::{BTreeMap, HashSet};

use super::{fills, surface::Surface};
use crate::{
    geom::{Color, Path, Point, Rect},
    hex::Cell,
    page::{Item, Stamp, Stroke},
    text::{Font, Run},
};

/// With more glyphs than this, each line gets a plain bar, which costs far less than its letters' outlines.
const MOST_OUTLINED: usize = 20_000;
/// The rim's width, in ems.
const RIM: f64 = 0.16;

/// Gives a halo to each run that needs one, and draws them. `lines` are the figure's paths and borders.
pub fn draw(
    surface: &Surface<'_>,
    addresses: &mut [Run],
    words: &mut [Run],
    lines: &[&[Item]],
) -> Vec<Item> {
    if addresses.is_empty() && words.is_empty() {
        return Vec::new();
    }
    let (board, patterns) = (&surface.figure.board, fills::patterns(surface));
    let cell_at = |point: Point| surface.lattice.cell_at(point, board.cells()[0]);
    let mut crossed: HashSet<Cell> = HashSet::new();
    let large = super::large_cells::draw(surface);
    for item in lines.iter().copied().flatten().chain(&large) {
        let (path, reach) = match item {
            Item::Stroke(path, stroke) => (path, stroke.width / 2.0),
            Item::Fill(path, _) => (path, 0.0),
            _ => continue,
        };
        // A line on the cells' own edges has had room left for it.
        for (from, to) in path.chords() {
            let steps = ((to - from).length() / (0.2 * surface.lattice.flats))
                .ceil()
                .max(1.0);
            let points = (0..=steps as u32).map(|step| from.toward(to, f64::from(step) / steps));
            let near = points.flat_map(|point| {
                Rect::around([point])
                    .grown(reach + 0.05 * surface.lattice.flats)
                    .corners()
            });
            crossed.extend(near.map(cell_at));
        }
    }
    let mut rimmed: Vec<&Run> = Vec::new();
    // A run that has a halo already stands on a disc.
    for run in addresses
        .iter_mut()
        .chain(words)
        .filter(|run| run.halo.is_none())
    {
        let (ink, cell) = (run.ink(), cell_at(run.ink().centre()));
        let (number, reach) = (surface.number(cell), ink.grown(surface.measure.half_stroke));
        let is_busy =
            surface.shows_picture(number) || patterns[number].is_some() || crossed.contains(&cell);
        let is_held = run.color.contrast(surface.ground(number)) < Color::FOR_WORDS
            && !run.has_own_color
            && !surface.shows_picture(number);
        let is_on_piece = surface.looks[number]
            .mark
            .is_some_and(|mark| mark.as_piece().is_some())
            && (ink.centre() - surface.lattice.centre(cell)).length() < 0.15 * surface.measure.cell;
        if (is_busy
            || reach
                .corners()
                .into_iter()
                .any(|corner| cell_at(corner) != cell))
            && !is_on_piece
        {
            let plain =
                Some(surface.ground(number)).filter(|_| !surface.shows_picture(number) && !is_held);
            run.halo = Some(plain.unwrap_or(
                Color::WHITE.legible_on(&[run.color.over(Color::WHITE)], Color::FOR_WORDS),
            ));
            rimmed.push(run);
        }
    }
    if rimmed.iter().map(|run| run.glyphs().len()).sum::<usize>() <= MOST_OUTLINED {
        outlined(&rimmed)
    } else {
        rimmed.into_iter().filter_map(bar).collect()
    }
}

fn bar(run: &Run) -> Option<Item> {
    let (ink, middle) = (run.ink(), run.ink().centre().y);
    let ends =
        [ink.left + 0.1 * run.size, ink.right - 0.1 * run.size].map(|x| Point::new(x, middle));
    Some(Item::Stroke(
        Path::polyline(ends),
        Stroke::new(ink.size().h + RIM * run.size, run.halo?),
    ))
}

/// Each glyph's thickened outline, stored once for each size and colour.
fn outlined(runs: &[&Run]) -> Vec<Item> {
    let (mut fonts, mut places) = (Vec::<&Font>::new(), BTreeMap::<_, Vec<Point>>::new());
    for (run, glyph) in runs
        .iter()
        .flat_map(|run| run.glyphs().iter().map(move |glyph| (run, glyph)))
    {
        let font = fonts
            .iter()
            .take_while(|&&known| *known != glyph.font)
            .count();
        fonts.extend((font == fonts.len()).then_some(&glyph.font));
        places
            .entry((run.halo, run.size.to_bits(), font, glyph.id))
            .or_default()
            .push(run.place_of(glyph));
    }
    let stamps = places
        .into_iter()
        .filter_map(|((color, size, font, glyph), places)| {
            let size = f64::from_bits(size);
            let outline = fonts[font]
                .outline(glyph)
                .mapped(|point| point * (size / 1000.0));
            Some(Item::Stamps(
                Stamp::new(vec![Item::Stroke(
                    outline,
                    Stroke::printable(2.0 * RIM * size, color?),
                )]),
                places,
            ))
        });
    stamps.collect()
}
