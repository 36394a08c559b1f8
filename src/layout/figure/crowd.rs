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

/// Places the names, and draws the terrain. `fixed` are the tags and the words that stay where they are. Any of
/// `addresses` that a name needs the room of is removed, unless the referee's key has it.
pub fn share<'a>(
    surface: &'a Surface<'_>,
    contents: &[Contents],
    routes: &mut Routes<'a>,
    fixed: &[&[Item]],
    addresses: &mut Vec<Run>,
) -> (Vec<Run>, Vec<Item>) {
    let mut names = std::mem::take(&mut routes.names);
    let mut runs = Vec::new();
    if !surface.figure.lettering.may_overflow {
        runs.extend(names.drain(..).map(|name| routes::label(surface, &name)));
    }
    let has_names = !names.is_empty()
        || surface
            .looks
            .iter()
            .any(|it| surface.free_name(it).is_some());
    if !has_names && surface.terrain.iter().all(Vec::is_empty) {
        return (runs, Vec::new());
    }
    let side = surface.measure.cell.max(3.0 * surface.comfortable_em());
    let mut crowd = Crowd {
        solid: Obstacles::of_areas(
            side,
            fixed
                .iter()
                .copied()
                .flatten()
                .flat_map(areas)
                .chain(runs.iter().map(Run::ink)),
        ),
        lines: Obstacles::of_lines(side, routes.paths.iter().chain(&routes.over)),
        addresses: Obstacles::new(side),
    };
    let looks = surface.looks.iter().zip(contents);
    let bounds =
        Vec::from_iter(looks.map(|(look, contents)| signs::bounds(surface, look, contents)));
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
    if has_names {
        let described = addresses::described(surface.figure);
        for (run, cell) in addresses.iter().zip(surface.board.cells()) {
            if described.contains(cell) {
                &mut crowd.solid
            } else {
                &mut crowd.addresses
            }
            .add(run.ink());
        }
        runs.extend(names::place(surface, names, &mut crowd));
        let taken = Obstacles::of_areas(side, runs.iter().map(|it| it.ink().grown(0.06 * it.size)));
        let mut cells = surface.board.cells().iter();
        addresses.retain(|run| {
            cells.next().is_some_and(|it| described.contains(it)) || !taken.meets(run.ink())
        });
    }
    (runs, terrain::draw(surface, &crowd))
}

/// The bounds of `item`, or of each place of a stamp.
fn areas(item: &Item) -> Vec<Rect> {
    match item {
        Item::Stamps(stamp, places) => places.iter().map(|&at| stamp.ink.moved(at)).collect(),
        other => vec![other.ink()],
    }
}
