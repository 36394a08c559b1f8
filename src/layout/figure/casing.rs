//! Casings, as roads have on a map: they keep a line with no chosen colour visible on any background.

use super::surface::Surface;
use crate::{
    geom::{Color, Point},
    page::{Item, Stroke},
};

/// How far a casing shows on either side of its line, as a share of the line's width.
const CASING: f64 = 0.3;

/// Lines, and the casings that lie under all of them, so that no casing cuts a line at a junction.
#[derive(Default)]
pub struct Cased {
    casings: Vec<Item>,
    lines: Vec<Item>,
}

impl Cased {
    /// Adds `items` without changing their colours.
    pub fn add(&mut self, items: Vec<Item>) {
        self.lines.extend(items);
    }

    /// Adds the dark `items` of one line. They turn white if they would not show and white would throughout.
    /// If they cross both dark and pale backgrounds, they stay dark and get a white casing.
    pub fn add_legible(&mut self, surface: &Surface<'_>, mut items: Vec<Item>) {
        let Some(Item::Stroke(_, pen)) = items.first() else {
            return self.add(items);
        };
        let rim = (CASING * pen.width).max(Stroke::THINNEST);
        let hides = |ink: Color, ground: Color| ink.contrast(ground) < Color::FOR_LINES;
        let is_dark = |number: usize| {
            surface.shows_picture(number) || hides(pen.color, surface.ground(number))
        };
        if !(0..surface.looks.len()).any(is_dark)
            || !grounds(surface, &items).any(|it| hides(pen.color, it))
        {
            return self.add(items);
        }
        let is_mixed = grounds(surface, &items).any(|it| hides(Color::WHITE, it));
        for item in &mut items {
            let (path, casing, color) = match item {
                Item::Stroke(path, pen) => (
                    path,
                    Stroke {
                        width: pen.width + 2.0 * rim,
                        ..*pen
                    },
                    &mut pen.color,
                ),
                Item::Fill(path, color) => (path, Stroke::new(2.0 * rim, *color), color),
                _ => continue,
            };
            if is_mixed {
                let color = Color::WHITE;
                self.casings
                    .push(Item::Stroke(path.clone(), Stroke { color, ..casing }));
            } else {
                *color = Color::WHITE;
            }
        }
        self.add(items);
    }

    /// The casings and then the lines, in painting order.
    pub fn into_items(mut self) -> Vec<Item> {
        self.casings.append(&mut self.lines);
        self.casings
    }
}

/// Samples the background on both sides of the strokes among `items`, about twice in each cell.
fn grounds(surface: &Surface<'_>, items: &[Item]) -> impl Iterator<Item = Color> {
    let flats = surface.lattice.flats;
    let paths = items.iter().filter_map(|item| match item {
        Item::Stroke(path, _) => Some(path),
        _ => None,
    });
    let beside = move |(from, to): (Point, Point)| {
        let steps = (2.0 * (to - from).length() / flats).ceil();
        let aside = (to - from).unit().across() * (0.05 * flats);
        let middle = move |step: u32| from.toward(to, (f64::from(step) + 0.5) / steps);
        (0..steps as u32).flat_map(move |step| [middle(step) + aside, middle(step) - aside])
    };
    let points = paths.flat_map(|path| path.chords()).flat_map(beside);
    points.map(|point| surface.color_at(surface.cell_at(point), point))
}
