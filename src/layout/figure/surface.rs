//! A figure at its size, with the look of each cell worked out, and what colour lies where.

use std::{collections::BTreeMap, sync::Arc};

use super::Measure;
use crate::{
    content::{Figure, Lines, Look, PictureFit, Symbol, is_short},
    geom::{Color, Point, Rect, Size},
    hex::{Board, Cell, Lattice},
    layout::{Context, palette::Palette},
    page::Picture,
    text::Style,
};

/// How many cells go into one path. Equal strips compress to almost nothing, and a tile or a band of pixels
/// can skip the strips that it does not reach.
pub const STRIP: usize = 24;

pub struct Surface<'a> {
    pub context: &'a Context<'a>,
    pub palette: &'a Palette,
    pub figure: &'a Figure,
    pub board: &'a Board,
    pub lines: &'a Lines,
    pub measure: Measure,
    pub lattice: Lattice,
    /// The rectangle that a board closed by half cells fills.
    pub frame: Rect,
    pub looks: Vec<Look>,
    /// For each look, the signs of terrain that a map draws apart from its other signs. They are not in `looks`.
    pub terrain: Vec<Vec<Symbol>>,
    /// For each cell of the board, the index of its look in `looks`.
    pub numbers: Vec<u32>,
    /// The picture of each look, if it has one.
    pub pictures: Vec<Option<Arc<Picture>>>,
    /// For each look, the number of the pattern that stands in for its colour, if one does.
    pub patterns: Vec<Option<usize>>,
    pub underlay: Option<(Arc<Picture>, Rect)>,
    pub paper: Color,
}

/// The smallest rectangle of the picture's shape that covers `rect`.
pub fn covering(picture: &Picture, rect: Rect) -> Rect {
    let size = picture.size();
    let scale = (rect.size().w / size.w).max(rect.size().h / size.h);
    Rect::centred(rect.centre(), Size::new(size.w * scale, size.h * scale))
}

/// Gives the `looks` their patterns, in the order in which the cells' `numbers` name them.
fn patterns(palette: &Palette, looks: &[Look], numbers: &[u32]) -> Vec<Option<usize>> {
    let mut patterns = vec![None; looks.len()];
    if !palette.is_mono() {
        return patterns;
    }
    // A mark's colour needs a pattern only if the same mark comes in another colour too.
    let mut inks = BTreeMap::new();
    for look in looks.iter().filter(|look| look.mark.is_some()) {
        let (first, differs) = inks.entry(look.mark).or_insert((look.color, false));
        *differs |= *first != look.color;
    }
    let pattern = |look: &Look| {
        // A crown or a cross already says what the colour does.
        if look.has_crown || look.is_struck {
            return None;
        }
        let fill = look.fill.filter(|&fill| !palette.is_ground(fill));
        let color = match inks.get(&look.mark) {
            Some((_, true)) => fill.or(look.color),
            _ => fill,
        };
        palette.pattern(color?)
    };
    for number in numbers.iter().map(|&number| number as usize) {
        patterns[number] = patterns[number].or_else(|| pattern(&looks[number]));
    }
    patterns
}

impl<'a> Surface<'a> {
    /// A surface whose cells all have the empty look, with no pictures.
    pub fn bare(context: &'a Context<'a>, figure: &'a Figure, measure: Measure) -> Self {
        Self {
            context,
            palette: &context.palette,
            figure,
            board: &figure.board,
            lines: &figure.frame.lines,
            measure,
            lattice: measure.lattice,
            frame: measure.grid,
            looks: vec![Look::default()],
            terrain: vec![Vec::new()],
            numbers: Vec::new(),
            pictures: vec![None],
            patterns: vec![None],
            underlay: None,
            paper: context.ground(),
        }
    }

    pub fn new(
        context: &'a Context<'a>,
        figure: &'a Figure,
        measure: Measure,
        frame: Rect,
    ) -> Self {
        let (mut looks, numbers) = figure.looks();
        // Beside a disc, as on a game's island, terrain keeps its place in the row of signs.
        let terrain = |look: &mut Look| {
            let terrain = if figure.is_map && look.disc.is_none() {
                look.terrain()
            } else {
                Vec::new()
            };
            if !terrain.is_empty() {
                look.symbols = Some(
                    look.symbols()
                        .iter()
                        .copied()
                        .filter(|it| it.is_place())
                        .collect(),
                );
            }
            terrain
        };
        let terrain = looks.iter_mut().map(terrain).collect();
        let pictures = looks
            .iter()
            .map(|look| context.pictures.get(look.picture.as_ref()?, 1.0))
            .collect();
        let underlay = figure.underlay.as_ref().and_then(|underlay| {
            let picture = context.pictures.get(&underlay.file, underlay.strength)?;
            let size = match underlay.fit {
                PictureFit::Whole => picture.size().scaled_into(frame.size()),
                PictureFit::Cover => covering(&picture, frame.grown(measure.bleed)).size(),
            };
            let size = Size::new(size.w * underlay.scale, size.h * underlay.scale);
            let centre = frame.centre() + underlay.offset;
            let rect = Rect::centred(centre, size);
            let Some(explored) = &figure.explored else {
                return Some((picture, rect));
            };
            let like = figure.board.cells()[0];
            let is_seen = |point: Point| explored.contains(&measure.lattice.cell_at(point, like));
            Some((Arc::new(picture.only_where(rect, is_seen)), rect))
        });
        Self {
            frame,
            patterns: patterns(&context.palette, &looks, &numbers),
            looks,
            terrain,
            numbers,
            pictures,
            underlay,
            ..Self::bare(context, figure, measure)
        }
    }

    /// An em a little above the smallest readable one, in millimetres.
    pub fn comfortable_em(&self) -> f64 {
        (1.1 * Style::READABLE).max(self.context.min_em())
    }

    /// The middle of what a map's address leaves of its cell, from the cell's centre.
    pub fn middle(&self) -> Point {
        let down = if self.figure.shows_addresses {
            0.06
        } else {
            0.0
        };
        Point::new(0.0, down * self.measure.free)
    }

    /// The look's text, if it is a name that finds its own room.
    pub fn free_name<'l>(&self, look: &'l Look) -> Option<&'l str> {
        let text = look.text.as_deref();
        text.filter(|it| self.figure.lettering.may_overflow && !is_short(it))
    }

    /// Each cell, with the index of its look.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, usize)> {
        let numbers = self.numbers.iter().map(|&number| number as usize);
        self.board.cells().iter().copied().zip(numbers)
    }

    /// The index of a cell's look. A cell off the board has the empty look, 0.
    pub fn number(&self, cell: Cell) -> usize {
        self.board
            .index(cell)
            .and_then(|index| self.numbers.get(index))
            .map_or(0, |&number| number as usize)
    }

    pub fn look(&self, cell: Cell) -> &Look {
        &self.looks[self.number(cell)]
    }

    /// The cell that `point` lies in, on the board or off it.
    pub fn cell_at(&self, point: Point) -> Cell {
        self.lattice.cell_at(point, self.board.cells()[0])
    }

    /// The loops of corners round `region`: one for each island and one for each hole.
    pub fn outline(&self, region: &Board) -> Vec<Vec<Point>> {
        let mut loops = Vec::new();
        for corners in region.outline() {
            loops.push(corners.iter().map(|&at| self.lattice.point(at)).collect());
        }
        loops
    }

    /// A cell's corners, `by` millimetres further out.
    pub fn corners(&self, cell: Cell, by: f64) -> [Point; 6] {
        let scale = (self.measure.cell + 2.0 * by) / self.lattice.flats;
        if scale == 1.0 {
            self.lattice.corners(cell)
        } else {
            self.lattice.inset(cell, scale)
        }
    }

    /// The colour of cells of one look, leaving pictures aside.
    pub fn ground(&self, number: usize) -> Color {
        let fill = self.looks[number].fill;
        fill.map_or(self.paper, |fill| self.palette.fill(fill).over(self.paper))
    }

    pub fn shows_picture(&self, number: usize) -> bool {
        self.pictures[number].is_some()
            || (self.underlay.is_some() && !self.looks[number].fill.is_some_and(Color::is_opaque))
    }

    /// Whether cells of one look show a picture or a pattern.
    pub fn is_busy(&self, number: usize) -> bool {
        self.shows_picture(number) || self.patterns[number].is_some()
    }

    /// The colour round the signs in cells of one look. On a picture they have a white rim.
    pub fn ground_of_signs(&self, number: usize) -> Color {
        if self.shows_picture(number) {
            return Color::WHITE;
        }
        self.ground(number)
    }

    /// The colour at `point`, which lies in `cell`.
    pub fn color_at(&self, cell: Cell, point: Point) -> Color {
        let number = self.number(cell);
        if !self.shows_picture(number) || !self.board.contains(cell) {
            return self.ground(number);
        }
        let mut color = self.paper;
        if let Some((picture, rect)) = &self.underlay {
            color = picture.color_at(*rect, point).over(color);
        }
        if let Some(fill) = self.looks[number].fill {
            color = self.palette.fill(fill).over(color);
        }
        if let Some(picture) = &self.pictures[number] {
            let rect = covering(picture, Rect::around(self.corners(cell, 0.0)));
            color = picture.color_at(rect, point).over(color);
        }
        color
    }

    /// The ink that the user has `chosen`, if any, as it prints.
    pub fn printed(&self, chosen: Option<Color>) -> Option<Color> {
        chosen.map(|color| self.palette.ink(color))
    }

    /// The `chosen` ink as it prints; or else `usual`, or black or white if that has under `min` contrast.
    pub fn ink(&self, chosen: Option<Color>, usual: Color, ground: Color, min: f64) -> Color {
        match self.printed(chosen) {
            // `mono` may have lightened the fill that this colour was chosen for.
            Some(color) if self.palette.is_mono() => color.legible_on(&[ground], min),
            Some(color) => color,
            None => usual.legible_on(&[ground], min),
        }
    }

    /// The cells outside the board that close it with halves, each with the board's cell whose look
    /// it takes.
    pub fn half_cells(&self) -> BTreeMap<Cell, Cell> {
        let mut found = BTreeMap::new();
        if !self.lines.half_cells {
            return found;
        }
        let (low, high) = self.board.bounds();
        // How far inside the board's bounds a cell lies; negative outside them.
        let depth =
            |Cell { x, y }: Cell| (x - low.x).min(high.x - x).min(y - low.y).min(high.y - y);
        let rim = self.board.cells().iter().filter(|&&cell| depth(cell) <= 1);
        let mut front: Vec<(Cell, Cell)> = rim.map(|&cell| (cell, cell)).collect();
        let reach = self.frame.grown(self.measure.bleed - 1e-6);
        let is_in_reach = |cell: Cell| Rect::around(self.lattice.corners(cell)).meets(reach);
        while !front.is_empty() {
            for (from, source) in std::mem::take(&mut front) {
                for cell in self.lattice.orientation.steps().map(|step| from.step(step)) {
                    if depth(cell) < 0 && is_in_reach(cell) && !found.contains_key(&cell) {
                        found.insert(cell, source);
                        front.push((cell, source));
                    }
                }
            }
        }
        found
    }
}
