//! What shares the room on a map, in order: signs and tags stay, names find room, and terrain takes what is left.

use super::{
    addresses,
    names::{self, Crowd, Name},
    obstacles::Obstacles,
    routes::{self, Routes},
    signs,
    surface::Surface,
    terrain,
    words::Contents,
};
use crate::{
    geom::{Color, Rect},
    page::Item,
    text::Run,
};

/// Places the names, and draws the terrain. `tags` and `words` stay where they are. Any of
/// `addresses` that a name or a tag needs the room of is removed; no name takes one that the referee's key has.
pub fn share<'a>(
    surface: &'a Surface<'_>,
    contents: &[Contents],
    routes: &mut Routes<'a>,
    tags: &[Item],
    words: [&[Item]; 2],
    addresses: &mut Vec<Run>,
) -> (Vec<Run>, Vec<Item>) {
    let mut names = std::mem::take(&mut routes.names);
    let mut runs = Vec::new();
    if !surface.figure.lettering.may_overflow {
        runs.extend(names.drain(..).map(|name| routes::label(surface, &name)));
    }
    let has = |is_in: &dyn Fn(usize) -> bool| surface.cells().any(|(_, number)| is_in(number));
    let has_names = !names.is_empty() || has(&|it| surface.free_name(&surface.looks[it]).is_some());
    let has_tags = surface.figure.is_map && !tags.is_empty();
    if !has_names && !has_tags && !has(&|it| !surface.terrain[it].is_empty()) {
        return (runs, Vec::new());
    }
    // Words that have a halo already stand on a disc, which is an obstacle itself.
    let words = words
        .into_iter()
        .flatten()
        .filter(|it| it.as_text().is_none_or(|run| run.halo.is_none()));
    let side = surface.measure.cell.max(3.0 * surface.comfortable_em());
    let mut crowd = Crowd {
        solid: Obstacles::of_areas(
            side,
            words
                .chain(tags)
                .flat_map(areas)
                .chain(runs.iter().map(Run::ink)),
        ),
        lines: Obstacles::of_lines(side, routes.paths.iter().chain(&routes.over)),
        addresses: Obstacles::new(side),
    };
    let over_names = terrain::over_names(surface);
    let bounds = |number: usize| {
        over_names[number]
            .unwrap_or_else(|| signs::bounds(surface, &surface.looks[number], &contents[number]))
    };
    let bounds = Vec::from_iter((0..surface.looks.len()).map(bounds));
    for (cell, number) in surface.cells() {
        let look = &surface.looks[number];
        crowd
            .solid
            .add(bounds[number].moved(surface.lattice.centre(cell)));
        names.extend(surface.free_name(look).map(|text| Name {
            text,
            cell,
            signs: bounds[number],
            size: look.text_size,
            color: surface.ink(
                look.color,
                Color::BLACK,
                surface.ground(number),
                Color::FOR_WORDS,
            ),
            has_own_color: look.color.is_some(),
            rank: Name::rank_of(look),
        }));
    }
    if has_names || has_tags {
        let described = addresses::described(surface.figure);
        for (run, cell) in addresses.iter().zip(surface.board.cells()) {
            if described.contains(cell) {
                crowd.solid.add(run.ink());
            } else {
                crowd.addresses.add(run.ink());
            }
        }
        runs.extend(names::place(surface, names, &mut crowd));
        let by_names =
            Obstacles::of_areas(side, runs.iter().map(|it| it.ink().grown(0.15 * it.size)));
        let by_tags = Obstacles::of_areas(side, tags.iter().flat_map(areas));
        let mut cells = surface.board.cells().iter();
        addresses.retain(|run| {
            let is_described = cells.next().is_some_and(|it| described.contains(it));
            !by_tags.meets(run.ink()) && (is_described || !by_names.meets(run.ink()))
        });
    }
    (runs, terrain::draw(surface, &crowd, &over_names))
}

/// The bounds of `item`, or of each place of a stamp.
fn areas(item: &Item) -> Vec<Rect> {
    match item {
        Item::Stamps(stamp, places) => places.iter().map(|&at| stamp.ink.moved(at)).collect(),
        other => vec![other.ink()],
    }
}
