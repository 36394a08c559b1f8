//! A drawing that knows how much room it takes, and plain ways to put several together.

use super::{Context, greatest, theme::LEADING};
use crate::{
    geom::{Point, Rect, Size},
    page::{Drawing, Item, Role},
    text::{Run, Style},
};

// Alignments: the share of the spare room that goes before a block.
pub const START: f64 = 0.0;
pub const CENTRE: f64 = 0.5;
pub const END: f64 = 1.0;

/// A box whose ink all lies between the origin and `size`.
#[derive(Clone, Default)]
pub struct Block<C = Drawing> {
    pub size: Size,
    pub drawing: C,
}

/// What a block can hold: a drawing, or a list of what is yet to be drawn.
pub trait Contents: Default {
    fn place(&mut self, other: Self, at: Point);
}

impl Contents for Drawing {
    fn place(&mut self, other: Self, at: Point) {
        Drawing::place(self, other, at);
    }
}

impl Block {
    /// `items`, moved so that their ink starts at the origin.
    pub fn tight(role: impl Into<Role>, items: Vec<Item>) -> Self {
        let ink = Rect::of_all(items.iter().map(Item::ink));
        Self::framed(Drawing::of(role, items), ink)
    }

    /// A block with the bounds `frame`, which must hold all the ink of `drawing`.
    pub fn framed(drawing: Drawing, frame: Rect) -> Self {
        let mut block = Self::default();
        if !frame.is_empty() {
            block.size = frame.size();
            block.drawing = drawing.moved(Point::ZERO - frame.corner());
        }
        block
    }

    /// Lines one under another. The height allows for accents and descenders whether or not there
    /// are any, so that blocks of one style line up.
    pub fn lines(role: impl Into<Role>, lines: impl IntoIterator<Item = Run>) -> Self {
        const ASCENT: f64 = 0.76;
        const DESCENT: f64 = 0.21;
        let mut block = Self::default();
        let mut items = Vec::new();
        let mut baseline: f64 = 0.0;
        for line in lines {
            let ink = line.ink();
            baseline = if items.is_empty() {
                (ASCENT * line.size).max(-ink.top)
            } else {
                (baseline + LEADING * line.size).max(block.size.h - ink.top)
            };
            block.size.w = block.size.w.max(line.width());
            block.size.h = baseline + (DESCENT * line.size).max(ink.bottom);
            items.push(Item::Text(line.starting(Point::new(0.0, baseline))));
        }
        block.drawing = Drawing::of(role, items);
        block
    }

    /// Merges the block's items into one group, which a designer selects as a whole.
    pub fn grouped(mut self, role: impl Into<Role>) -> Self {
        self.drawing = Drawing::of(role, self.drawing.into_items());
        self
    }
}

impl<C: Contents> Block<C> {
    pub fn is_empty(&self) -> bool {
        self.size.h == 0.0
    }

    pub fn place(&mut self, other: Self, at: Point) {
        if !other.is_empty() {
            self.size.w = self.size.w.max(at.x + other.size.w);
            self.size.h = self.size.h.max(at.y + other.size.h);
            self.drawing.place(other.drawing, at);
        }
    }

    /// Blocks one under another.
    pub fn column(blocks: impl IntoIterator<Item = Self>, gap: f64, align: f64) -> Self {
        let blocks = Vec::from_iter(blocks);
        let width = greatest(blocks.iter().map(|block| block.size.w));
        let mut column = Self::default();
        let mut y = 0.0;
        for block in blocks.into_iter().filter(|block| !block.is_empty()) {
            let x = (width - block.size.w) * align;
            column.place(block, Point::new(x, y));
            y = column.size.h + gap;
        }
        column
    }

    /// Blocks side by side.
    pub fn row(blocks: impl IntoIterator<Item = Self>, gap: f64, align: f64) -> Self {
        let blocks = Vec::from_iter(blocks);
        let height = greatest(blocks.iter().map(|block| block.size.h));
        let mut row = Self::default();
        let mut x = 0.0;
        for block in blocks.into_iter().filter(|block| !block.is_empty()) {
            let y = (height - block.size.h) * align;
            row.place(block, Point::new(x, y));
            x = row.size.w + gap;
        }
        row
    }

    /// Blocks in rows no wider than `width`.
    pub fn wrapped(blocks: Vec<Self>, width: f64, gap: Size) -> Self {
        let (places, _) = wrap(blocks.iter().map(|block| block.size), width, gap);
        let mut all = Self::default();
        for (block, at) in blocks.into_iter().zip(places) {
            all.place(block, at);
        }
        all
    }

    /// Like [`Self::wrapped`], with all rows of one height and each block in the middle of its row.
    pub fn wrapped_level(blocks: Vec<Self>, width: f64, gap: Size) -> Self {
        let tallest = Size::new(0.0, greatest(blocks.iter().map(|block| block.size.h)));
        let level = blocks.into_iter().map(|block| block.centred_in(tallest));
        Self::wrapped(level.collect(), width, gap)
    }

    /// `left` and `right` at the two ends of `width`.
    pub fn apart(left: Self, right: Self, width: f64, align: f64) -> Self {
        let height = left.size.h.max(right.size.h);
        let mut both = Self::default();
        for (x, block) in [(0.0, left), ((width - right.size.w).max(0.0), right)] {
            let y = (height - block.size.h) * align;
            both.place(block, Point::new(x, y));
        }
        both
    }

    /// Centres the block in a box of at least `size`.
    pub fn centred_in(self, size: Size) -> Self {
        let spare = Point::new(
            (size.w - self.size.w).max(0.0),
            (size.h - self.size.h).max(0.0),
        );
        let mut whole = Self {
            size,
            ..Self::default()
        };
        whole.place(self, spare * CENTRE);
        whole
    }
}

impl Context<'_> {
    pub fn line(&self, role: impl Into<Role>, text: &str, style: Style) -> Block {
        Block::lines(role, [self.typesetter.line(text, style)])
    }

    pub fn paragraph(&self, role: impl Into<Role>, text: &str, style: Style, width: f64) -> Block {
        Block::lines(role, self.typesetter.wrap(text, style, width))
    }
}

/// Where things of `sizes` stand when set in rows no wider than `width`, and the room that they
/// take.
pub fn wrap(sizes: impl IntoIterator<Item = Size>, width: f64, gap: Size) -> (Vec<Point>, Size) {
    let mut places = Vec::new();
    let mut next = Point::ZERO;
    let mut all = Size::default();
    for size in sizes {
        if next.x > 0.0 && next.x + size.w > width {
            next = Point::new(0.0, all.h + gap.h);
        }
        places.push(next);
        all = Size::new(all.w.max(next.x + size.w), all.h.max(next.y + size.h));
        next.x = next.x + size.w + gap.w;
    }
    (places, all)
}
