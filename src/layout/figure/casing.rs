//! Casings, as roads have on a map: they keep a line with no chosen colour visible on any background.

use super::surface::Surface;
use crate::{
    content::Feature,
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
    /// Whether any cell would hide a line that has no chosen colour, once that is known.
    has_dark: Option<bool>,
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
        let has_dark = *self
            .has_dark
            .get_or_insert_with(|| (0..surface.looks.len()).any(is_dark));
        if !has_dark || !grounds(surface, &items).any(|it| hides(pen.color, it)) {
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

    /// Adds a map's line for `mono`, so that it is not taken for water: a solid road is a double line, and a
    /// border is a black line on a pale band.
    pub fn add_in_mono(&mut self, feature: Feature, items: Vec<Item>) {
        for item in items {
            let Item::Stroke(path, pen) = item else {
                continue;
            };
            let black = |share: f64| Stroke {
                color: Color::BLACK,
                width: (share * pen.width).max(Stroke::THINNEST),
                ..pen
            };
            let band = |color: Color| Stroke::new(pen.width, color);
            let rim = (0.22 * pen.width).max(Stroke::THINNEST);
            let may_be_double = pen == band(pen.color) && pen.width >= 3.0 * rim;
            let (casing, line) = match feature {
                Feature::Border => (band(Color::grey(195)), black(0.5)),
                _ if may_be_double => (
                    band(Color::BLACK),
                    Stroke::new(pen.width - 2.0 * rim, Color::WHITE),
                ),
                _ => (band(Color::WHITE), black(0.7)),
            };
            self.casings.push(Item::Stroke(path.clone(), casing));
            self.lines.push(Item::Stroke(path, line));
        }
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
