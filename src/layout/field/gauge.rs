//! How much room a field takes at any cell size, and where its side labels stand.

use std::collections::BTreeMap;

use crate::{
    geom::{PT, Point, Rect, Size},
    hex::{Cell, Lattice},
    page::Stroke,
    sheet::{EndLabel, Frame},
    spec::Side,
    text::{Run, Style, Typesetter},
};

/// Labels under this many millimetres are hard to read.
pub const READABLE: f64 = 6.0 * PT;

/// One side's labels, measured in ems and in cells.
struct Band {
    widest: f64,
    /// The ink's furthest reach above and below a label's centre.
    above: f64,
    below: f64,
    /// The least distance between two labels, in cells.
    pitch: f64,
}

pub struct Gauge {
    pub frame: Frame,
    bands: Vec<Band>,
    /// Each missing cell in whose place several labels stand, with the cells that they belong to.
    shared: BTreeMap<Cell, Vec<Cell>>,
}

/// A field at one size.
#[derive(Clone, Copy, Debug)]
pub struct Measure {
    pub lattice: Lattice,
    pub line: f64,
    /// The width of the outer edges, or `None` if they are like the inner ones.
    pub outline: Option<f64>,
    /// The width of coloured sides.
    pub side: f64,
    /// The cells, without the width of their lines.
    pub grid: Rect,
    /// The cells with their lines and labels.
    pub ink: Rect,
    /// The labels' size; infinite if there are none.
    pub em: f64,
    staggered: bool,
}

impl Measure {
    /// The radius of the circle that fits between the lines round a cell, or a missing one.
    pub fn free_radius(&self, frame: &Frame) -> f64 {
        (self.lattice.flats / 2.0 - self.half_stroke(frame)).max(0.05 * self.lattice.flats)
    }

    pub fn half_stroke(&self, frame: &Frame) -> f64 {
        let side = if frame.lines.sides.is_empty() { 0.0 } else { self.side };
        self.line.max(self.outline.unwrap_or(0.0)).max(side) / 2.0
    }
}

impl Band {
    /// The ems that one label needs along its side.
    fn need(&self, side: Side) -> f64 {
        if side.axis() == 1 { self.above + self.below + 0.03 } else { self.widest + 0.35 }
    }

    /// The radius of a circle that holds any label, in ems.
    fn radius(&self) -> f64 {
        Point::new(self.widest / 2.0, self.above.max(self.below)).length()
    }
}

impl Gauge {
    pub fn new(frame: Frame, typesetter: &Typesetter<'_>) -> Self {
        let unit = Lattice { orientation: frame.orientation, flats: 1.0 };
        let band = |(side, labels): &(Side, Vec<EndLabel>)| {
            let ink = |label: &EndLabel| typesetter.line(&label.text, Style::regular(1.0)).centred(Point::ZERO).ink();
            let ink = labels.iter().map(ink).fold(Rect::EMPTY, Rect::union);
            let along = |label: &EndLabel| {
                let centre = unit.centre(label.cell);
                if side.axis() == 1 { centre.y } else { centre.x }
            };
            let pitch = labels.windows(2).map(|pair| (along(&pair[1]) - along(&pair[0])).abs()).fold(1.0, f64::min);
            Band {
                widest: ink.size().w,
                above: (-ink.top).max(Run::CAP / 2.0),
                below: ink.bottom.max(Run::CAP / 2.0),
                pitch,
            }
        };
        let mut shared: BTreeMap<Cell, Vec<Cell>> = BTreeMap::new();
        for label in frame.labels.iter().flat_map(|(_, labels)| labels) {
            if let Some(step) = label.onward {
                shared.entry(label.cell.step(step)).or_default().push(label.cell);
            }
        }
        shared.retain(|_, cells| cells.len() > 1);
        Self { bands: frame.labels.iter().map(band).collect(), shared, frame }
    }

    /// `staggered`: labels too close for one line may stand in two.
    pub fn at(&self, cell: f64, staggered: bool) -> Measure {
        let (frame, flats) = (&self.frame, cell * self.frame.scale);
        let lattice = Lattice { orientation: frame.orientation, flats };
        let line = frame.lines.width.unwrap_or((0.008 * flats).clamp(Stroke::THINNEST, 0.6));
        let bold = (0.24 + 0.017 * flats).min(0.1 * flats).min(1.6).max(line);
        let outline = Some(frame.lines.outline.unwrap_or(bold)).filter(|&width| width > 0.0);
        let side = frame.lines.outline.filter(|&width| width > 0.0).unwrap_or((0.11 * flats).max(bold));
        let grid = lattice.cover(frame.bounds);
        let mut measure = Measure { lattice, line, outline, side, grid, ink: grid, em: f64::INFINITY, staggered };
        measure.em = self.em(&measure);
        measure.ink = grid.grown(measure.half_stroke(frame));
        for (index, (band, (_, labels))) in self.bands.iter().zip(&frame.labels).enumerate() {
            let last = labels.len() - 1;
            // In a straight band only the ends, on both of its lines, can stick out.
            let stride = if labels[0].onward.is_some() { 1 } else { last.max(1) };
            for label in (0..=last).step_by(stride).chain([last.min(1)]) {
                let centre = self.centre(&measure, index, label);
                let corner = centre - Point::new(band.widest / 2.0, band.above) * measure.em;
                let size = Size::new(band.widest * measure.em, (band.above + band.below) * measure.em);
                measure.ink = measure.ink.union(Rect::new(corner, size));
            }
        }
        measure
    }

    fn em(&self, measure: &Measure) -> f64 {
        let flats = measure.lattice.flats;
        let one = |(band, (side, labels)): (&Band, &(Side, Vec<EndLabel>))| {
            let in_one_line = band.pitch * flats / band.need(*side);
            let (most, comfortable) = match labels[0].onward {
                Some(_) => {
                    // The share of a missing cell's free radius that one label may take.
                    let share = match self.shared.values().map(Vec::len).max() {
                        None => 0.8,
                        Some(2) => 0.44,
                        Some(_) => 0.25,
                    };
                    let whole = measure.free_radius(&self.frame) / band.radius();
                    (share * whole, 0.53 * whole)
                }
                None if measure.staggered => (in_one_line.max((2.0 * in_one_line).min(1.1 * READABLE)), 0.0),
                None => (in_one_line, 0.68 * in_one_line),
            };
            let usual = comfortable.min((0.165 * flats).max(11.5 * PT)).max(8.0 * PT);
            self.frame.label_size.unwrap_or(usual).min(most).min(flats)
        };
        self.bands.iter().zip(&self.frame.labels).map(one).fold(f64::INFINITY, f64::min)
    }

    /// The centre of label `label` of band `index`.
    pub fn centre(&self, measure: &Measure, index: usize, label: usize) -> Point {
        let (band, (side, labels)) = (&self.bands[index], &self.frame.labels[index]);
        let (em, flats, stroke) = (measure.em, measure.lattice.flats, measure.half_stroke(&self.frame));
        let EndLabel { cell, onward, .. } = labels[label];
        let from = measure.lattice.centre(cell);
        if let Some(step) = onward {
            let (place, free) = (measure.lattice.centre(cell.step(step)), measure.free_radius(&self.frame));
            let Some(cells) = self.shared.get(&cell.step(step)) else {
                return place.toward(from, (free - 1.25 * band.radius() * em).max(0.0) / flats);
            };
            let sum = cells.iter().fold(Point::ZERO, |sum, cell| sum + measure.lattice.centre(*cell));
            return place + (from - sum * (1.0 / cells.len() as f64)).unit() * (0.52 * free);
        }
        let is_second = label % 2 == 1 && em * band.need(*side) > band.pitch * flats * (1.0 + 1e-9);
        let (grid, second) = (measure.grid.grown(stroke), f64::from(u8::from(is_second)));
        let beside = (0.36 + band.widest / 2.0 + second * (band.widest + 0.2)) * em;
        let line = second * (band.above + band.below + 0.2);
        match side {
            Side::Left => Point::new(grid.left - beside, from.y),
            Side::Right => Point::new(grid.right + beside, from.y),
            Side::Top => Point::new(from.x, grid.top - (0.36 + band.below + line) * em),
            Side::Bottom => Point::new(from.x, grid.bottom + (0.36 + band.above + line) * em),
        }
    }
}
