//! A map's signs of terrain. They recede: each is small, in a tone of its own ground, and gives way to all else.

use std::collections::HashMap;

use super::{fills, names::Crowd, surface::Surface, symbols};
use crate::{
    content::Symbol,
    geom::{Color, Point, Rect, Size},
    page::Item,
};

/// The side of a sign, in cells.
const SIDE: f64 = 0.42;
/// The shares of that which a sign has in the middle, aside, and in a corner beside a place.
const SHARES: [f64; 3] = [1.0, 0.62, 0.5];
/// A lone cell, as in a legend, is too small for more ground than sign.
const SIDE_IN_LEGEND: f64 = 0.62;
/// Where a sign goes that has no room in the middle, in cells from the centre.
const ASIDE: [(f64, f64); 8] = [
    (0.0, 0.3),
    (-0.32, 0.04),
    (0.32, 0.04),
    (-0.18, 0.26),
    (0.18, 0.26),
    (-0.25, -0.12),
    (0.25, -0.12),
    (0.0, -0.3),
];

/// A sign of terrain in a cell of one look. On grey or white the sign alone tells the land, so it is darker.
pub fn sign(
    surface: &Surface<'_>,
    number: usize,
    symbol: Symbol,
    centre: Point,
    side: f64,
) -> Vec<Item> {
    let ground = surface.ground(number);
    let usual = match surface.shows_picture(number) {
        true => Color::grey(30),
        false => ground.tone(if ground.is_grey() { 4.5 } else { 2.3 }),
    };
    let ink = surface.ink(surface.looks[number].color, usual, ground, 1.0);
    let ground = surface.ground_of_signs(number);
    symbols::draw(symbol, centre, side, ink, ground, surface.is_busy(number))
}

/// The size of the signs of one look, at one of the [`SHARES`].
fn size(surface: &Surface<'_>, number: usize, step: usize) -> Size {
    let usual = if surface.board.cells().len() == 1 {
        SIDE_IN_LEGEND
    } else {
        SIDE
    };
    let count = surface.terrain[number].len() as f64;
    let side = usual.min(0.76 / count) * SHARES[step] * surface.measure.free;
    Size::new(count * side, side)
}

/// For each look that has a name and no other sign, and whose colour does not tell its land: the room that its
/// terrain keeps over the name, about the cell's centre. Without that sign the cell would pass for open land.
pub fn over_names(surface: &Surface<'_>) -> Vec<Option<Rect>> {
    let centre = Point::new(0.0, -0.12 * surface.measure.free);
    let room = |(number, is_told): (usize, bool)| {
        let look = &surface.looks[number];
        let has_only_name = surface.free_name(look).is_some() && !look.has_signs();
        (has_only_name && !is_told && !surface.terrain[number].is_empty())
            .then(|| Rect::centred(centre, size(surface, number, 1)))
    };
    is_told_by_color(surface)
        .into_iter()
        .enumerate()
        .map(room)
        .collect()
}

/// `over_names` is what [`over_names`] gave.
pub fn draw(surface: &Surface<'_>, crowd: &Crowd, over_names: &[Option<Rect>]) -> Vec<Item> {
    let cell = surface.measure.free;
    let is_told = is_told_by_color(surface);
    let middle = surface.middle();
    let placed = surface.cells().filter_map(|(at, number)| {
        let look = &surface.looks[number];
        let signs = &surface.terrain[number];
        if signs.is_empty() || (is_told[number] && (look.has_signs() || look.text.is_some())) {
            return None;
        }
        let centre = surface.lattice.centre(at);
        let is_free = |&(offset, step): &(Point, usize), minds_lines: bool| {
            let rect = Rect::centred(centre + offset, size(surface, number, step));
            // A sign does not fill the corners of its square.
            let core = rect.grown(-0.1 * rect.size().h);
            let is_under_address = surface.figure.shows_addresses && offset.y < -0.2 * cell;
            let is_on_line = minds_lines && crowd.lines.meets(core);
            !is_under_address && !is_on_line && !crowd.solid.meets(core)
        };
        let aside = ASIDE.into_iter().map(|(x, y)| (Point::new(x, y) * cell, 1));
        let corners = [-0.37, 0.37].map(|x| (Point::new(x * cell, 0.0), 2));
        let mut spots = [(middle, 0)].into_iter().chain(aside).chain(corners);
        let clear = spots.clone().find(|it| is_free(it, true));
        // A sign that alone tells the land lies under a line rather than being left out.
        let under_line = || spots.find(|it| !is_told[number] && is_free(it, false));
        let kept = over_names[number].map(|it| (it.centre(), 1));
        let (offset, step) = kept.or(clear).or_else(under_line)?;
        let kind = (
            signs,
            look.fill,
            look.color,
            surface.shows_picture(number),
            step,
        );
        Some((kind, (number, step), centre + offset))
    });
    fills::stamped_at(placed, |(number, step)| {
        let Size { w, h: side } = size(surface, number, step);
        let mut items = Vec::new();
        for (index, &symbol) in surface.terrain[number].iter().enumerate() {
            let centre = Point::new((index as f64 + 0.5) * side - w / 2.0, 0.0);
            items.extend(sign(surface, number, symbol, centre, side));
        }
        items
    })
}

/// For each look, whether its ground has a colour that no other terrain has.
fn is_told_by_color(surface: &Surface<'_>) -> Vec<bool> {
    let mut terrains: HashMap<Color, Option<&[Symbol]>> = HashMap::new();
    for (_, number) in surface
        .cells()
        .filter(|&(_, it)| !surface.terrain[it].is_empty())
    {
        let own = Some(&surface.terrain[number][..]);
        let known = terrains.entry(surface.ground(number)).or_insert(own);
        known.take_if(|it| Some(*it) != own);
    }
    let is_told =
        |ground: Color| !ground.is_grey() && terrains.get(&ground).is_some_and(Option::is_some);
    (0..surface.looks.len())
        .map(|it| is_told(surface.ground(it)))
        .collect()
}
