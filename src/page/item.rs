//! The things that a page is drawn with.

use std::sync::Arc;

use super::Picture;
use crate::{
    geom::{Color, Path, Point, Rect},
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
        Self {
            width,
            color,
            dash: None,
        }
    }

    /// A line of `width`, or the thinnest printable one if that is more.
    pub fn printable(width: f64, color: Color) -> Self {
        Self::new(width.max(Self::THINNEST), color)
    }

    pub fn dashed(self, dash: f64, gap: f64) -> Self {
        Self {
            dash: Some([dash, gap]),
            ..self
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Item {
    Fill(Path, Color),
    Stroke(Path, Stroke),
    Text(Run),
    /// A picture stretched over a rectangle, with an optional clip path.
    Picture(Arc<Picture>, Rect, Option<Box<Path>>),
    /// One small drawing at many places. A file stores it once.
    Stamps(Arc<Stamp>, Vec<Point>),
}

/// A small reusable drawing of paths and pictures, about its own origin. A stamp holds no text.
#[derive(Debug, PartialEq)]
pub struct Stamp {
    pub items: Vec<Item>,
    pub ink: Rect,
}

impl Stamp {
    pub fn new(items: Vec<Item>) -> Arc<Self> {
        Arc::new(Self {
            ink: Rect::of_all(items.iter().map(Item::ink)),
            items,
        })
    }
}

impl Item {
    pub fn ink(&self) -> Rect {
        match self {
            Self::Fill(path, _) => path.bounds(),
            Self::Stroke(path, stroke) => path.bounds().grown(stroke.width / 2.0),
            Self::Text(run) => run.ink(),
            Self::Picture(_, rect, None) => *rect,
            Self::Picture(_, rect, Some(clip)) => {
                Rect::around(clip.bounds().corners().map(|it| rect.nearest(it)))
            }
            Self::Stamps(stamp, places) => {
                Rect::of_all(places.iter().map(|&at| stamp.ink.moved(at)))
            }
        }
    }

    pub fn as_text(&self) -> Option<&Run> {
        match self {
            Self::Text(run) => Some(run),
            _ => None,
        }
    }

    pub fn as_text_mut(&mut self) -> Option<&mut Run> {
        match self {
            Self::Text(run) => Some(run),
            _ => None,
        }
    }

    pub fn is_blank(&self) -> bool {
        match self {
            Self::Fill(path, color) | Self::Stroke(path, Stroke { color, .. }) => {
                path.is_empty() || color.opacity() == 0.0
            }
            Self::Text(run) => run.glyphs().next().is_none(),
            Self::Picture(..) => false,
            Self::Stamps(stamp, places) => stamp.ink.is_empty() || places.is_empty(),
        }
    }

    pub fn is_grey(&self) -> bool {
        match self {
            Self::Fill(_, color)
            | Self::Stroke(_, Stroke { color, .. })
            | Self::Text(Run { color, .. }) => color.is_grey(),
            Self::Picture(picture, ..) => picture.is_grey,
            Self::Stamps(stamp, _) => stamp.items.iter().all(Self::is_grey),
        }
    }

    /// An estimate of the item's cost in a file, as a count of path points.
    pub fn weight(&self) -> usize {
        match self {
            Self::Fill(path, _) | Self::Stroke(path, _) => path.points().len(),
            Self::Text(_) => 1,
            Self::Picture(_, _, clip) => clip.as_ref().map_or(1, |clip| clip.points().len()),
            Self::Stamps(_, places) => 4 * places.len(),
        }
    }

    pub fn moved(mut self, by: Point) -> Self {
        self.shift(by);
        self
    }

    pub fn shift(&mut self, by: Point) {
        match self {
            Self::Fill(path, _) | Self::Stroke(path, _) => path.shift(by),
            Self::Text(run) => run.origin = run.origin + by,
            Self::Picture(_, rect, clip) => {
                *rect = rect.moved(by);
                clip.iter_mut().for_each(|clip| clip.shift(by));
            }
            Self::Stamps(_, places) => places.iter_mut().for_each(|at| *at = *at + by),
        }
    }
}
