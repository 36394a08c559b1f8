//! How much room a field takes at any cell size, and where its side labels stand.

use std::collections::BTreeMap;

use crate::{
    content::{Band, EndLabel, Frame, Side, Width},
    geom::{PT, Point, Rect, Size},
    hex::{Cell, Lattice},
    layout::{Context, largest},
    page::Stroke,
    text::{Run, Style},
};

/// The radius of a badge, in ems.
pub const BADGE: f64 = 0.66;
/// The em in a badge, as a share of a cell, and its maximum in millimetres. A badge is a label's circle.
const BADGE_EM: f64 = 0.42;
const LARGEST_BADGE_EM: f64 = 17.0 * PT;
/// The room between the cells and a straight band of labels, in ems.
const BAND_GAP: f64 = 0.36;
/// The room between the two lines of staggered labels, in ems.
const STAGGER_GAP: f64 = 0.2;

/// One side's labels, measured in ems and in cells.
struct BandSize {
    widest: f64,
    /// The ink's furthest reach above and below a label's centre, in ems.
    above: f64,
    below: f64,
    /// The least distance between two labels, in cells.
    pitch: f64,
}

pub struct Sizer {
    pub frame: Frame,
    bands: Vec<BandSize>,
    /// Each missing cell in whose place several labels stand, with the cells that they belong to.
    shared: BTreeMap<Cell, Vec<Cell>>,
    /// How far colour runs past the outline, and the room that must be left for that bleed.
    bleed: f64,
    bleed_room: f64,
    /// The width of the caption, in ems.
    pub caption: f64,
}

/// A field at one size.
#[derive(Clone, Copy, Debug)]
pub struct Measure {
    /// The lattice of cell centres, whose pitch includes any gap between cells.
    pub lattice: Lattice,
    /// A cell's width across flats, and how much of that its lines leave free.
    pub cell: f64,
    pub free: f64,
    /// How far ink reaches past the cells.
    pub half_stroke: f64,
    /// How far colour runs past the outline.
    pub bleed: f64,
    pub line: f64,
    /// The width of the outer edges, or `None` if they are like the inner ones.
    pub outline: Option<f64>,
    /// The width of coloured sides.
    pub side: f64,
    /// The bounds of the cells, without the width of their lines.
    pub grid: Rect,
    /// The bounds of the cells with their lines and labels.
    pub ink: Rect,
    /// The em of the labels; infinite if there are none.
    pub em: f64,
    /// The em of the labels in badges.
    badge_em: f64,
    staggered: bool,
}

impl Measure {
    pub fn width(&self, width: Width) -> f64 {
        match width {
            Width::Exact(width) => width,
            Width::Share(share) => (share * self.cell).max(Stroke::THINNEST),
        }
    }

    pub fn em_of(&self, band: &Band) -> f64 {
        if band.has_badges {
            self.badge_em
        } else {
            self.em
        }
    }

    /// The radius of the circle that fits between the lines round a missing cell.
    fn free_radius(&self) -> f64 {
        (self.lattice.flats / 2.0 - self.half_stroke).max(0.05 * self.lattice.flats)
    }
}

impl BandSize {
    fn new(band: &Band, frame: &Frame, context: &Context<'_>) -> Self {
        let label_ink = |label: &EndLabel| {
            let run = context.typesetter.line(&label.text, Style::regular(1.0));
            run.centred(Point::ZERO).ink()
        };
        let ink = if band.has_badges {
            Rect::around([Point::ZERO]).grown(BADGE)
        } else {
            Rect::of_all(band.labels.iter().map(label_ink))
        };
        let unit = Lattice {
            orientation: frame.orientation,
            flats: 1.0,
        };
        let along = |label: &EndLabel| {
            let Point { x, y } = unit.centre(label.cell);
            if band.side.axis() == 1 { y } else { x }
        };
        let distance = |pair: &[EndLabel]| (along(&pair[1]) - along(&pair[0])).abs();
        Self {
            widest: ink.size().w,
            above: (-ink.top).max(Run::CAP / 2.0),
            below: ink.bottom.max(Run::CAP / 2.0),
            pitch: band.labels.windows(2).map(distance).fold(1.0, f64::min),
        }
    }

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
    /// A sizer for a figure that stays on its page, and so has no bleed.
    pub fn new(frame: Frame, context: &Context<'_>) -> Self {
        Self::bleeding_by(0.0, frame, context)
    }

    /// A sizer for a board or a tile, which may be cut out and so has the setup's bleed.
    pub fn to_cut(frame: Frame, context: &Context<'_>) -> Self {
        Self::bleeding_by(context.setup.bleed, frame, context)
    }

    fn bleeding_by(bleed: f64, frame: Frame, context: &Context<'_>) -> Self {
        let paper = &context.setup.paper;
        // Colour may run off a page that has no margin, but not on to a label.
        let is_flush = frame.bands.is_empty() && (paper.is_fit || paper.is_borderless());
        let bleed_room = if is_flush {
            0.0
        } else if frame.lines.gap > 0.0 {
            bleed.min(frame.lines.gap / 2.0)
        } else {
            // A corner reaches 2 / √3 times as far as a side.
            1.16 * bleed
        };
        let ems = |text: &str| context.typesetter.line(text, Style::bold(1.0)).width();
        let caption = frame.caption.as_deref().map_or(0.0, ems);
        let size = |band: &Band| BandSize::new(band, &frame, context);
        Self {
            bands: frame.bands.iter().map(size).collect(),
            shared: frame.shared_places(),
            bleed,
            bleed_room,
            caption,
            frame,
        }
    }

    /// The largest cell, in hundredths of a millimetre up to `max`, at which the figure fits in
    /// `room`.
    pub fn largest_in(&self, room: Size, max: f64) -> Option<f64> {
        let mm = |hundredths: u32| f64::from(hundredths) / 100.0;
        let fits = |hundredths: u32| self.at(mm(hundredths), false).ink.size().fits(room);
        largest(1, (max * 100.0) as u32, fits).map(mm)
    }

    /// Measures the field at this `cell` size. If `staggered`, crowded labels may alternate between two lines.
    pub fn at(&self, cell: f64, staggered: bool) -> Measure {
        let mut measure = self.without_labels(self.frame.scale.cell(cell), staggered);
        for (index, band) in self.frame.bands.iter().enumerate() {
            let em = self.em(&measure, index).min(measure.em_of(band));
            if band.has_badges {
                measure.badge_em = em;
            } else {
                measure.em = em;
            }
        }
        for (index, size) in self.bands.iter().enumerate() {
            let labels = &self.frame.bands[index].labels;
            let em = measure.em_of(&self.frame.bands[index]);
            let last = labels.len() - 1;
            // In a straight band only the ends, on both of its lines, can stick out.
            let is_straight = labels[0].onward.is_none();
            let stride = if is_straight { last.max(1) } else { 1 };
            for label in (0..=last).step_by(stride).chain([last.min(1)]) {
                let centre = self.centre(&measure, index, label);
                let corner = centre - Point::new(size.widest / 2.0, size.above) * em;
                let height = (size.above + size.below) * em;
                let ink = Rect::new(corner, Size::new(size.widest * em, height));
                measure.ink = measure.ink.union(ink);
            }
        }
        measure
    }

    /// The cells and their lines, for cells `flats` wide.
    fn without_labels(&self, flats: f64, staggered: bool) -> Measure {
        let Frame { lines, bounds, .. } = &self.frame;
        let lattice = Lattice {
            orientation: self.frame.orientation,
            flats: flats + lines.gap,
        };
        let usual_line = (0.008 * flats).clamp(Stroke::THINNEST, 0.6);
        let line = lines.width.unwrap_or(usual_line);
        // If the user's line is thinner than the default, the outline is thinned in proportion.
        let thinning = (line / usual_line).min(1.0);
        let bold = (thinning * (0.24 + 0.017 * flats).min(0.1 * flats).min(1.6))
            .max(line.max(Stroke::THINNEST).min(3.0 * line))
            .max(line);
        let outline = Some(lines.outline.unwrap_or(bold)).filter(|&width| width > 0.0);
        let side = match lines.outline {
            Some(width) if width > 0.0 => width,
            _ => (0.11 * flats).max(bold),
        };
        let grid = if lines.gap > 0.0 {
            let corners = |cell: Cell| lattice.inset(cell, flats / lattice.flats);
            Rect::around([bounds.0, bounds.1].into_iter().flat_map(corners))
        } else {
            lattice.cover(*bounds)
        };
        let drawn_side = if lines.sides.is_empty() { 0.0 } else { side };
        let mut thickest = line.max(outline.unwrap_or(0.0)).max(drawn_side);
        let mut measure = Measure {
            lattice,
            cell: flats,
            free: (flats - thickest).max(0.1 * flats),
            half_stroke: 0.0,
            bleed: self.bleed,
            line,
            outline,
            side,
            grid,
            ink: grid,
            em: f64::INFINITY,
            badge_em: f64::INFINITY,
            staggered,
        };
        for &width in &lines.overhangs {
            thickest = thickest.max(measure.width(width));
        }
        measure.half_stroke = (thickest / 2.0).max(self.bleed_room);
        measure.ink = grid.grown(measure.half_stroke);
        measure
    }

    /// The em that suits the labels of band `index`.
    fn em(&self, measure: &Measure, index: usize) -> f64 {
        let Band {
            side,
            labels,
            has_badges,
        } = &self.frame.bands[index];
        let size = &self.bands[index];
        let flats = measure.lattice.flats;
        let in_one_line = size.pitch * flats / size.need(*side);
        let (max, comfortable) = if labels[0].onward.is_some() {
            // The share of a missing cell's free radius that one label may take.
            let share = match self.shared.values().map(Vec::len).max() {
                None => 0.8,
                Some(2) => 0.44,
                Some(_) => 0.25,
            };
            let whole = measure.free_radius() / size.radius();
            (share * whole, 0.53 * whole)
        } else if *has_badges {
            (2.0 * in_one_line, 0.0)
        } else if measure.staggered {
            let in_two_lines = (2.0 * in_one_line).min(1.1 * Style::READABLE);
            (in_one_line.max(in_two_lines), 0.0)
        } else {
            (in_one_line, 0.68 * in_one_line)
        };
        let largest_usual = (0.165 * flats).max(11.5 * PT);
        let usual = if *has_badges {
            (BADGE_EM * flats).min(LARGEST_BADGE_EM)
        } else {
            comfortable.min(largest_usual).max(8.0 * PT)
        };
        self.frame.label_size.unwrap_or(usual).min(max).min(flats)
    }

    /// The centre of label `label` of band `index`.
    pub fn centre(&self, measure: &Measure, index: usize, label: usize) -> Point {
        let band = &self.frame.bands[index];
        let Band { side, labels, .. } = band;
        let size = &self.bands[index];
        let lattice = measure.lattice;
        let em = measure.em_of(band);
        let EndLabel { cell, onward, .. } = labels[label];
        let from = lattice.centre(cell);
        if let Some(step) = onward {
            let place = lattice.centre(cell.step(step));
            let free = measure.free_radius();
            let Some(cells) = self.shared.get(&cell.step(step)) else {
                let slack = (free - 1.25 * size.radius() * em).max(0.0);
                return place.toward(from, slack / lattice.flats);
            };
            let centres = cells.iter().map(|&cell| lattice.centre(cell));
            let sum = centres.fold(Point::ZERO, |sum, centre| sum + centre);
            return place + (from - sum * (1.0 / cells.len() as f64)).unit() * (0.52 * free);
        }
        // Every other label of a crowded band stands in a second line.
        let is_crowded = em * size.need(*side) > size.pitch * lattice.flats * (1.0 + 1e-9);
        let line = if is_crowded && label % 2 == second_line_parity(band) {
            1.0
        } else {
            0.0
        };
        let beside = (BAND_GAP + size.widest / 2.0 + line * (size.widest + STAGGER_GAP)) * em;
        let further = line * (size.above + size.below + STAGGER_GAP);
        let over = (BAND_GAP + size.below + further) * em;
        let under = (BAND_GAP + size.above + further) * em;
        let grid = measure.grid.grown(measure.half_stroke);
        match side {
            Side::Left => Point::new(grid.left - beside, from.y),
            Side::Right => Point::new(grid.right + beside, from.y),
            Side::Top => Point::new(from.x, grid.top - over),
            Side::Bottom => Point::new(from.x, grid.bottom + under),
        }
    }
}

/// Whether the even (0) or odd (1) staggered labels stand further out. For badges, those in a notch do.
fn second_line_parity(band: &Band) -> usize {
    let outward =
        |label: &EndLabel| band.side.sign() * [label.cell.y, label.cell.x][band.side.axis()];
    match &band.labels[..] {
        [first, second, ..] if band.has_badges && outward(first) < outward(second) => 0,
        _ => 1,
    }
}
