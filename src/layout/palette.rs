//! Colours as they are printed: themselves, or with `mono` a grey and a pattern for each.

use std::{
    cell::{Cell, RefCell},
    collections::HashMap,
};

use crate::{
    content::{Feature, Figure, Look, Pen},
    geom::{Color, Path, Point, SQRT_3},
};

/// A fill is the ground only with this many times the cells of any other, which rules out a chessboard.
const CLEAR_LEAD: f64 = 1.2;
/// What the ground is printed as, instead of white, if some cells are white already.
const PALE_GROUND: Color = Color::grey(232);
/// The greys given in turn to the colours of solid bodies. All differ from that of a body with no colour.
const BODY_GREYS: [u8; 4] = [90, 240, 30, 125];

/// The colour of most cells, which needs no pattern, and what is printed for it.
#[derive(Clone, Copy)]
struct Ground {
    color: Color,
    printed: Color,
}

type ColorNumbers = HashMap<Option<Color>, usize>;

#[derive(Default)]
pub struct Palette {
    mono: bool,
    ground: Cell<Option<Ground>>,
    /// The pattern number of each colour met so far, so that a colour keeps its pattern on every page.
    met: RefCell<HashMap<Color, usize>>,
    met_in_lines: RefCell<HashMap<Color, usize>>,
    met_in_bodies: RefCell<HashMap<Color, usize>>,
    met_on_maps: RefCell<HashMap<(Feature, usize), ColorNumbers>>,
    pub has_replaced: Cell<bool>,
}

impl Palette {
    pub fn new(mono: bool) -> Self {
        Self {
            mono,
            ..Self::default()
        }
    }

    pub fn is_mono(&self) -> bool {
        self.mono
    }

    /// With `mono`, makes the clearly commonest fill of `figures` the ground, which gets no pattern.
    pub fn choose_ground<'a>(&self, figures: impl Iterator<Item = &'a Figure>) {
        self.ground.set(None);
        if !self.mono {
            return;
        }
        let mut counts: HashMap<Color, usize> = HashMap::new();
        for figure in figures {
            // On a map, a sign tells its terrain from any other white cell.
            let fill = |look: &Look| {
                (!figure.is_map || look.terrain().is_empty())
                    .then(|| look.fill.unwrap_or(Color::WHITE))
            };
            for (_, fill) in figure.pick(fill) {
                *counts.entry(fill).or_default() += 1;
            }
        }
        let is_commonest = |(color, count): &(&Color, &usize)| {
            let mut others = counts.iter().filter(|(other, _)| other != color);
            others.all(|(_, other)| **count as f64 > CLEAR_LEAD * *other as f64)
        };
        if let Some((&color, _)) = counts.iter().find(is_commonest) {
            let has_white = counts.contains_key(&Color::WHITE);
            let printed = if has_white { PALE_GROUND } else { Color::WHITE };
            self.ground.set(Some(Ground { color, printed }));
        }
    }

    pub fn is_ground(&self, color: Color) -> bool {
        self.ground
            .get()
            .is_some_and(|ground| ground.color == color)
    }

    /// The printed colour of a solid body, such as a ship. With `mono`, each colour gets its own grey.
    pub fn body(&self, color: Color) -> Color {
        match self.number(&self.met_in_bodies, color) {
            Some(number) => {
                Color::grey(BODY_GREYS[number % BODY_GREYS.len()]).with_alpha(color.0[3])
            }
            None => color,
        }
    }

    /// The printed colour of an area. With `mono`, a grey that is light enough for a pattern to show.
    pub fn fill(&self, color: Color) -> Color {
        if !self.replaces(color) {
            return color;
        }
        if let Some(ground) = self.ground.get().filter(|ground| ground.color == color) {
            return ground.printed.with_alpha(color.0[3]);
        }
        let strength = if color.luma() > 200 { 1.0 } else { 0.25 };
        let grey = Color::grey(color.luma()).faded(strength);
        grey.with_alpha(color.0[3])
    }

    /// The printed colour of a line or of text. With `mono`, a grey that is dark enough to read.
    pub fn ink(&self, color: Color) -> Color {
        if self.replaces(color) {
            Color::grey(color.luma().min(100)).with_alpha(color.0[3])
        } else {
            color
        }
    }

    /// The number of the pattern that stands in for `color`, if one does.
    pub fn pattern(&self, color: Color) -> Option<usize> {
        self.number(&self.met, color)
    }

    /// The number of the dash pattern that replaces a line's colour, if one does. Pattern 0 is solid.
    pub fn line_pattern(&self, color: Color) -> Option<usize> {
        self.number(&self.met_in_lines, color)
    }

    /// The number of a pen's colour among those of a map's lines of the same `feature` and dashes.
    pub fn number_on_map(&self, feature: Feature, pen: &Pen) -> usize {
        let mut met = self.met_on_maps.borrow_mut();
        let alike = met.entry((feature, pen.dashes as usize)).or_default();
        let next = alike.len();
        *alike.entry(pen.color).or_insert(next)
    }

    fn number(&self, met: &RefCell<HashMap<Color, usize>>, color: Color) -> Option<usize> {
        let next = met.borrow().len();
        self.replaces(color)
            .then(|| *met.borrow_mut().entry(color).or_insert(next))
    }

    pub fn replaces(&self, color: Color) -> bool {
        let replaces = self.mono && !color.is_grey();
        self.has_replaced.set(self.has_replaced.get() || replaces);
        replaces
    }
}

/// Hatch pattern `number`, clipped to a convex polygon about the origin. Patterns differ in the directions of
/// their lines and, once those run out, in density.
pub fn hatching(number: usize, corners: &[Point]) -> Path {
    let steep = Point::new(0.5, -SQRT_3 / 2.0);
    let back = Point::new(0.5, SQRT_3 / 2.0);
    let flat = Point::new(1.0, 0.0);
    let upright = Point::new(0.0, 1.0);
    let ways: [&[Point]; 7] = [
        &[steep],
        &[flat],
        &[steep, back],
        &[upright],
        &[back],
        &[flat, upright],
        &[steep, back, flat],
    ];
    let half = 2 + 2 * (number / ways.len() % 4) as i32;
    let mut path = Path::default();
    for &along in ways[number % ways.len()] {
        for line in -half..=half {
            let offset = corners[0].length() * f64::from(line) / (f64::from(half) + 0.6);
            let crossing = |side: usize| {
                let a = corners[side];
                let b = corners[(side + 1) % corners.len()];
                let from = a.dot(along.across()) - offset;
                let to = b.dot(along.across()) - offset;
                ((from < 0.0) != (to < 0.0)).then(|| a.toward(b, from / (from - to)))
            };
            if let [from, to] = (0..corners.len()).filter_map(crossing).collect::<Vec<_>>()[..] {
                path.join(from, to);
            }
        }
    }
    path
}
