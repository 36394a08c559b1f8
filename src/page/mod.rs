//! A finished page: paths, glyph runs and pictures, in millimetres on paper.

mod picture;

use std::sync::Arc;

pub use picture::{Picture, PictureError};

use crate::{
    geom::{Color, Path, Point, Rect, Size},
    text::Run,
};

/// A line with round caps and joins, so its ink never passes half its width from the path.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    pub width: f64,
    pub color: Color,
    /// The lengths of a dash and of a gap. A path starts in the middle of a dash.
    pub dash: Option<[f64; 2]>,
}

impl Stroke {
    /// The thinnest line that every printer draws.
    pub const THINNEST: f64 = 0.2;

    pub fn new(width: f64, color: Color) -> Self {
        Self { width, color, dash: None }
    }

    /// A line of `width`, or the thinnest printable one if that is more.
    pub fn printable(width: f64, color: Color) -> Self {
        Self::new(width.max(Self::THINNEST), color)
    }

    pub fn dashed(self, dash: f64, gap: f64) -> Self {
        Self { dash: Some([dash, gap]), ..self }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Item {
    Fill(Path, Color),
    Stroke(Path, Stroke),
    Text(Run),
    Picture(Arc<Picture>, Rect),
}

impl Item {
    pub fn ink(&self) -> Rect {
        match self {
            Self::Fill(path, _) => path.bounds(),
            Self::Stroke(path, stroke) => path.bounds().grown(stroke.width / 2.0),
            Self::Text(run) => run.ink(),
            Self::Picture(_, rect) => *rect,
        }
    }

    pub fn is_grey(&self) -> bool {
        match self {
            Self::Fill(_, color) | Self::Stroke(_, Stroke { color, .. }) | Self::Text(Run { color, .. }) => {
                color.is_grey()
            }
            Self::Picture(picture, _) => picture.is_grey,
        }
    }

    fn shift(&mut self, by: Point) {
        match self {
            Self::Fill(path, _) | Self::Stroke(path, _) => path.shift(by),
            Self::Text(run) => run.origin = run.origin + by,
            Self::Picture(_, rect) => *rect = rect.moved(by),
        }
    }
}

/// Items that a designer would pick together. Never empty.
#[derive(Clone, Debug, PartialEq)]
pub struct Group {
    /// Lower-case ASCII words joined by hyphens.
    pub name: String,
    pub clip: Option<Rect>,
    pub items: Vec<Item>,
}

/// Groups in painting order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Drawing {
    pub groups: Vec<Group>,
}

impl Drawing {
    pub fn of(name: &str, items: impl IntoIterator<Item = Item>) -> Self {
        let mut drawing = Self::default();
        drawing.add(name, items);
        drawing
    }

    pub fn add(&mut self, name: &str, items: impl IntoIterator<Item = Item>) {
        let mut items: Vec<Item> = items.into_iter().collect();
        items.retain(|item| !matches!(item, Item::Fill(path, _) | Item::Stroke(path, _) if path.is_empty()));
        if !items.is_empty() {
            self.groups.push(Group { name: name.to_owned(), clip: None, items });
        }
    }

    /// Adds `other` with its origin at `at`.
    pub fn place(&mut self, other: Self, at: Point) {
        for mut group in other.groups {
            group.items.iter_mut().for_each(|item| item.shift(at));
            group.clip = group.clip.map(|clip| clip.moved(at));
            self.groups.push(group);
        }
    }

    pub fn into_items(self) -> impl Iterator<Item = Item> {
        self.groups.into_iter().flat_map(|group| group.items)
    }
}

/// Copies of a sheet share their layers, and a PDF then stores each layer once.
#[derive(Clone, Debug)]
pub struct Page {
    pub size: Size,
    pub layers: Vec<Arc<Drawing>>,
}

impl Page {
    pub fn groups(&self) -> impl Iterator<Item = &Group> {
        self.layers.iter().flat_map(|layer| &layer.groups)
    }

    pub fn items(&self) -> impl Iterator<Item = &Item> {
        self.groups().flat_map(|group| &group.items)
    }
}
