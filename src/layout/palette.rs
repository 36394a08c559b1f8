//! Colours as they are printed: themselves, or with `mono` a grey and a pattern for each.

use std::{
    cell::{Cell, RefCell},
    collections::HashMap,
};

use crate::geom::{Color, Path, Point, SQRT_3};

pub struct Palette {
    mono: bool,
    /// The colours met so far. One colour keeps one pattern on every page.
    met: RefCell<HashMap<Color, usize>>,
    met_in_lines: RefCell<HashMap<Color, usize>>,
    pub has_replaced: Cell<bool>,
}

impl Palette {
    pub fn new(mono: bool) -> Self {
        Self {
            mono,
            met: RefCell::default(),
            met_in_lines: RefCell::default(),
            has_replaced: Cell::new(false),
        }
    }

    pub fn is_mono(&self) -> bool {
        self.mono
    }

    /// For areas: light enough for a pattern to show.
    pub fn fill(&self, color: Color) -> Color {
        if !self.replaces(color) {
            return color;
        }
        let strength = if color.luma() > 200 { 1.0 } else { 0.25 };
        let grey = Color::grey(color.luma()).faded(strength);
        grey.with_alpha(color.0[3])
    }

    /// For lines and text: dark enough to read.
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

    /// The number of the dashes that stand in for a line's colour. The first keeps a whole line.
    pub fn line_pattern(&self, color: Color) -> Option<usize> {
        self.number(&self.met_in_lines, color)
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

/// Pattern `number` for a hexagon about the origin: hatching one way or two, then more densely.
pub fn hatching(number: usize, corners: &[Point; 6]) -> Path {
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
                let b = corners[(side + 1) % 6];
                let from = a.dot(along.across()) - offset;
                let to = b.dot(along.across()) - offset;
                ((from < 0.0) != (to < 0.0)).then(|| a.toward(b, from / (from - to)))
            };
            if let [from, to] = (0..6).filter_map(crossing).collect::<Vec<_>>()[..] {
                path.join(from, to);
            }
        }
    }
    path
}
