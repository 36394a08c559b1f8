//! A drawing that knows how much room it takes, and plain ways to put several together.

use crate::{
    geom::{Point, Rect, Size},
    page::{Drawing, Item},
    text::{Run, Style, Typesetter},
};

/// All ink lies between the origin and `size`.
#[derive(Clone, Debug, Default)]
pub struct Block {
    pub size: Size,
    pub drawing: Drawing,
}

/// From baseline to baseline, in ems.
const LEADING: f64 = 1.24;

impl Block {
    /// `items`, moved so that their ink starts at the origin.
    pub fn tight(name: &str, items: Vec<Item>) -> Self {
        let ink = Rect::of_all(items.iter().map(Item::ink));
        Self::framed(Drawing::of(name, items), ink)
    }

    /// The part of `drawing` inside `frame`, which holds all its ink.
    pub fn framed(drawing: Drawing, frame: Rect) -> Self {
        let mut block = Self::default();
        if !frame.is_empty() {
            block.size = frame.size();
            block.drawing.place(drawing, Point::ZERO - frame.corner());
        }
        block
    }

    /// Lines one under another. The height allows for accents and descenders whether or not there are any, so
    /// that blocks of one style line up.
    pub fn lines(name: &str, lines: Vec<Run>) -> Self {
        let (mut size, mut items, mut baseline) = (Size::default(), Vec::new(), None::<f64>);
        for line in lines {
            let (ink, em) = (line.ink(), line.size);
            let y = match baseline {
                Some(above) => (above + LEADING * em).max(size.h - ink.top),
                None => (0.76 * em).max(-ink.top),
            };
            size = Size::new(size.w.max(line.width()), y + (0.21 * em).max(ink.bottom));
            baseline = Some(y);
            items.extend(
                (!line.glyphs().is_empty()).then(|| Item::Text(line.starting(Point::new(0.0, y)))),
            );
        }
        Self {
            size,
            drawing: Drawing::of(name, items),
        }
    }

    pub fn paragraph(
        name: &str,
        typesetter: &Typesetter<'_>,
        text: &str,
        style: Style,
        width: f64,
    ) -> Self {
        Self::lines(name, typesetter.wrap(text, style, width))
    }

    pub fn is_empty(&self) -> bool {
        self.size.h == 0.0
    }

    pub fn place(&mut self, other: Self, at: Point) {
        if !other.is_empty() {
            self.size = Size::new(
                self.size.w.max(at.x + other.size.w),
                self.size.h.max(at.y + other.size.h),
            );
            self.drawing.place(other.drawing, at);
        }
    }

    /// Blocks one under another; `align` is 0 for the left and 0.5 for the middle.
    pub fn column(blocks: impl IntoIterator<Item = Self>, gap: f64, align: f64) -> Self {
        let blocks: Vec<Self> = blocks.into_iter().collect();
        let width = blocks.iter().map(|block| block.size.w).fold(0.0, f64::max);
        let mut column = Self::default();
        for block in blocks {
            let at = Point::new(
                (width - block.size.w) * align,
                if column.is_empty() {
                    0.0
                } else {
                    column.size.h + gap
                },
            );
            column.place(block, at);
        }
        column
    }

    /// Blocks side by side; `align` is 0 for the top, 0.5 for the middle and 1 for the bottom.
    pub fn row(blocks: impl IntoIterator<Item = Self>, gap: f64, align: f64) -> Self {
        let blocks: Vec<Self> = blocks.into_iter().collect();
        let height = blocks.iter().map(|block| block.size.h).fold(0.0, f64::max);
        let mut row = Self::default();
        for block in blocks {
            let at = Point::new(
                if row.is_empty() {
                    0.0
                } else {
                    row.size.w + gap
                },
                (height - block.size.h) * align,
            );
            row.place(block, at);
        }
        row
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

    /// One group that a designer picks as a whole.
    pub fn named(self, name: &str) -> Self {
        Self {
            size: self.size,
            drawing: Drawing::of(name, self.drawing.into_items()),
        }
    }
}

/// Where things of `sizes` stand when set in rows no wider than `width`, and the room that they take.
pub fn flow(sizes: impl IntoIterator<Item = Size>, width: f64, gap: Size) -> (Vec<Point>, Size) {
    let (mut pen, mut all) = (Point::ZERO, Size::default());
    let mut place = |size: Size| {
        if pen.x > 0.0 && pen.x + size.w > width {
            pen = Point::new(0.0, all.h + gap.h);
        }
        all = Size::new(all.w.max(pen.x + size.w), all.h.max(pen.y + size.h));
        let next = Point::new(pen.x + size.w + gap.w, pen.y);
        std::mem::replace(&mut pen, next)
    };
    let places = sizes.into_iter().map(&mut place).collect();
    (places, all)
}

/// [`flow`] for blocks.
pub fn flowed(blocks: Vec<Block>, width: f64, gap: Size) -> Block {
    let (places, _) = flow(blocks.iter().map(|block| block.size), width, gap);
    let mut all = Block::default();
    blocks
        .into_iter()
        .zip(places)
        .for_each(|(block, at)| all.place(block, at));
    all
}
