//! How much room a field takes at any cell size, and where its side labels stand.

use std::collections::BTreeMap;

use crate::{
    book::{self, EndLabel, Frame, Side, Width},
    geom::{PT, Point, Rect, Size},
    hex::{Cell, Lattice},
    layout::{Context, largest},
    page::Stroke,
    text::{Run, Style},
};

/// The radius of a badge, in ems.
pub const BADGE: f64 = 0.66;

/// One side's labels, measured in ems and in cells.
struct Band {
    widest: f64,
    /// The ink's furthest reach above and below a label's centre.
    above: f64,
    below: f64,
    /// The least distance between two labels, in cells.
    pitch: f64,
}

pub struct Sizer {
    pub frame: Frame,
    bands: Vec<Band>,
    /// Each missing cell in whose place several labels stand, with the cells that they belong to.
    shared: BTreeMap<Cell, Vec<Cell>>,
    /// How far colour runs past the outline, if room must be left for that.
    bleed: f64,
    /// The width of the caption, in ems.
    pub caption: f64,
}

/// A field at one size.
#[derive(Clone, Copy, Debug)]
pub struct Measure {
    /// With any gap between cells counted in.
    pub lattice: Lattice,
    /// A cell's width across flats, and what its lines leave free of that.
    pub cell: f64,
    pub free: f64,
    /// How far ink reaches past the cells.
    pub half_stroke: f64,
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
    pub fn width(&self, width: Width) -> f64 {
        match width {
            Width::Exact(width) => width,
            Width::Share(share) => (share * self.cell).max(Stroke::THINNEST),
        }
    }

    /// The radius of the circle that fits between the lines round a missing cell.
    fn free_radius(&self) -> f64 {
        (self.lattice.flats / 2.0 - self.half_stroke).max(0.05 * self.lattice.flats)
    }
}

impl Band {
    /// The ems that one label needs along its side.
    fn need(&self, side: Side) -> f64 {
        if side.axis() == 1 {
            self.above + self.below + 0.03
        } else {
            self.widest + 0.35
        }
    }

    /// The radius of a circle that holds any label, in ems.
    fn radius(&self) -> f64 {
        Point::new(self.widest / 2.0, self.above.max(self.below)).length()
    }
}

impl Sizer {
    pub fn new(frame: Frame, context: &Context<'_>) -> Self {
        let (typesetter, setup) = (&context.typesetter, &context.setup);
        let unit = Lattice {
            orientation: frame.orientation,
            flats: 1.0,
        };
        let band = |book::Band {
                        side,
                        labels,
                        has_badges,
                    }: &book::Band| {
            let ink = |label: &EndLabel| {
                typesetter
                    .line(&label.text, Style::regular(1.0))
                    .centred(Point::ZERO)
                    .ink()
            };
            let ink = if *has_badges {
                Rect::around([Point::ZERO]).grown(BADGE)
            } else {
                Rect::of_all(labels.iter().map(ink))
            };
            let along = |label: &EndLabel| {
                let centre = unit.centre(label.cell);
                if side.axis() == 1 { centre.y } else { centre.x }
            };
            let pitch = labels
                .windows(2)
                .map(|pair| (along(&pair[1]) - along(&pair[0])).abs())
                .fold(1.0, f64::min);
            Band {
                widest: ink.size().w,
                above: (-ink.top).max(Run::CAP / 2.0),
                below: ink.bottom.max(Run::CAP / 2.0),
                pitch,
            }
        };
        // Colour may run off a page that has no margin, but not on to a label.
        let is_flush =
            frame.bands.is_empty() && (setup.paper.is_fit || setup.paper.margins == Some([0.0; 4]));
        let bleed = if is_flush {
            0.0
        } else if frame.lines.gap > 0.0 {
            setup.bleed.min(frame.lines.gap / 2.0)
        } else {
            1.16 * setup.bleed
        };
        let caption = frame
            .caption
            .as_deref()
            .map_or(0.0, |text| typesetter.line(text, Style::bold(1.0)).width());
        Self {
            bands: frame.bands.iter().map(band).collect(),
            shared: frame.shared_places(),
            bleed,
            caption,
            frame,
        }
    }

    /// The largest cell, in hundredths of a millimetre up to `most`, at which the figure fits in `room`.
    pub fn largest_in(&self, room: Size, most: f64) -> Option<f64> {
        let fits = |hundredths: u32| {
            self.at(f64::from(hundredths) / 100.0, false)
                .ink
                .size()
                .fits(room)
        };
        largest(1, (most * 100.0) as u32, fits).map(|hundredths| f64::from(hundredths) / 100.0)
    }

    /// `staggered`: labels too close for one line may stand in two.
    pub fn at(&self, cell: f64, staggered: bool) -> Measure {
        let (frame, flats) = (&self.frame, cell * self.frame.scale);
        let lattice = Lattice {
            orientation: frame.orientation,
            flats: flats + frame.lines.gap,
        };
        let line = frame
            .lines
            .width
            .unwrap_or((0.008 * flats).clamp(Stroke::THINNEST, 0.6));
        // An outline follows a line that is given thinner than the usual.
        let thinning = (line / (0.008 * flats).clamp(Stroke::THINNEST, 0.6)).min(1.0);
        let bold = (thinning * (0.24 + 0.017 * flats).min(0.1 * flats).min(1.6))
            .max(line.max(Stroke::THINNEST).min(3.0 * line))
            .max(line);
        let outline = Some(frame.lines.outline.unwrap_or(bold)).filter(|&width| width > 0.0);
        let side = frame
            .lines
            .outline
            .filter(|&width| width > 0.0)
            .unwrap_or((0.11 * flats).max(bold));
        let ends = [frame.bounds.0, frame.bounds.1]
            .into_iter()
            .flat_map(|cell| lattice.inset(cell, flats / lattice.flats));
        let grid = if frame.lines.gap > 0.0 {
            Rect::around(ends)
        } else {
            lattice.cover(frame.bounds)
        };
        let own = line
            .max(outline.unwrap_or(0.0))
            .max(if frame.lines.sides.is_empty() {
                0.0
            } else {
                side
            });
        let (cell, free, em) = (flats, (flats - own).max(0.1 * flats), f64::INFINITY);
        let mut measure = Measure {
            lattice,
            cell,
            free,
            half_stroke: 0.0,
            line,
            outline,
            side,
            grid,
            ink: grid,
            em,
            staggered,
        };
        measure.half_stroke = (frame
            .lines
            .overhangs
            .iter()
            .map(|&width| measure.width(width))
            .fold(own, f64::max)
            / 2.0)
            .max(self.bleed);
        measure.em = self.em(&measure);
        measure.ink = grid.grown(measure.half_stroke);
        for (index, (band, book::Band { labels, .. })) in
            self.bands.iter().zip(&frame.bands).enumerate()
        {
            let last = labels.len() - 1;
            // In a straight band only the ends, on both of its lines, can stick out.
            let stride = if labels[0].onward.is_some() {
                1
            } else {
                last.max(1)
            };
            for label in (0..=last).step_by(stride).chain([last.min(1)]) {
                let centre = self.centre(&measure, index, label);
                let corner = centre - Point::new(band.widest / 2.0, band.above) * measure.em;
                let size = Size::new(
                    band.widest * measure.em,
                    (band.above + band.below) * measure.em,
                );
                measure.ink = measure.ink.union(Rect::new(corner, size));
            }
        }
        measure
    }

    fn em(&self, measure: &Measure) -> f64 {
        let flats = measure.lattice.flats;
        let one = |(band, book::Band { side, labels, .. }): (&Band, &book::Band)| {
            let in_one_line = band.pitch * flats / band.need(*side);
            let (most, comfortable) = match labels[0].onward {
                Some(_) => {
                    // The share of a missing cell's free radius that one label may take.
                    let share = match self.shared.values().map(Vec::len).max() {
                        None => 0.8,
                        Some(2) => 0.44,
                        Some(_) => 0.25,
                    };
                    let whole = measure.free_radius() / band.radius();
                    (share * whole, 0.53 * whole)
                }
                None if measure.staggered => (
                    in_one_line.max((2.0 * in_one_line).min(1.1 * Style::READABLE)),
                    0.0,
                ),
                None => (in_one_line, 0.68 * in_one_line),
            };
            let usual = comfortable
                .min((0.165 * flats).max(11.5 * PT))
                .max(8.0 * PT);
            self.frame.label_size.unwrap_or(usual).min(most).min(flats)
        };
        self.bands
            .iter()
            .zip(&self.frame.bands)
            .map(one)
            .fold(f64::INFINITY, f64::min)
    }

    /// The centre of label `label` of band `index`.
    pub fn centre(&self, measure: &Measure, index: usize, label: usize) -> Point {
        let (band, book::Band { side, labels, .. }) =
            (&self.bands[index], &self.frame.bands[index]);
        let (em, flats, stroke) = (measure.em, measure.lattice.flats, measure.half_stroke);
        let EndLabel { cell, onward, .. } = labels[label];
        let from = measure.lattice.centre(cell);
        if let Some(step) = onward {
            let (place, free) = (
                measure.lattice.centre(cell.step(step)),
                measure.free_radius(),
            );
            let Some(cells) = self.shared.get(&cell.step(step)) else {
                return place.toward(from, (free - 1.25 * band.radius() * em).max(0.0) / flats);
            };
            let sum = cells
                .iter()
                .fold(Point::ZERO, |sum, cell| sum + measure.lattice.centre(*cell));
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
