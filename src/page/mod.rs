//! A finished page: paths, glyph runs and pictures, in millimetres on paper.

mod drawing;
mod item;
mod picture;
mod place;
mod role;
pub mod svg_art;

use std::sync::Arc;

pub use drawing::{Drawing, Group, Link, LinkTarget, PrintLayer};
pub use item::{Item, Stamp, Stroke};
pub use picture::{Decoding, Picture, PictureError};
pub use place::Place;
pub use role::Role;

use crate::geom::{Point, Rect, Size};

/// A drawing at its place on a page. Copies share the drawing, and a PDF then stores it once.
#[derive(Clone, Debug, PartialEq)]
pub struct Placed {
    pub drawing: Arc<Drawing>,
    /// Where the drawing's origin lies on the page.
    pub at: Point,
    /// Whether the drawing is rotated a quarter anticlockwise about its origin.
    pub is_rotated: bool,
}

impl Placed {
    pub fn new(drawing: impl Into<Arc<Drawing>>, at: Point) -> Self {
        Self {
            drawing: drawing.into(),
            at,
            is_rotated: false,
        }
    }

    pub fn turned(self, is_rotated: bool) -> Self {
        Self { is_rotated, ..self }
    }

    /// Where a point of the drawing lies on the page.
    pub fn point(&self, point: Point) -> Point {
        if self.is_rotated {
            return self.at + Point::new(point.y, -point.x);
        }
        self.at + point
    }

    pub fn rect(&self, rect: Rect) -> Rect {
        Rect::around(rect.corners().map(|corner| self.point(corner)))
    }
}

/// Where a print shop cuts the page, and how far the ink runs past the cut.
#[derive(Clone, Copy, Debug)]
pub struct Trim {
    pub rect: Rect,
    pub bleed: f64,
}

/// An entry of the PDF outline, for something that starts on this page.
#[derive(Clone, Debug)]
pub struct Bookmark {
    pub title: String,
    /// Whether this bookmark is nested under the last one that is not minor.
    pub is_minor: bool,
}

impl Bookmark {
    pub fn major(title: String) -> Self {
        Self {
            title,
            is_minor: false,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Page {
    pub size: Size,
    pub drawings: Vec<Placed>,
    pub trim: Option<Trim>,
    pub bookmarks: Vec<Bookmark>,
    /// The names by which links in the text lead to this page.
    pub anchors: Vec<String>,
    pub places: Vec<Place>,
    /// The page's number before any pages were left out, counted from 1.
    pub number: usize,
    /// Pages with the same bundle number are folded into one booklet, apart from the others.
    pub bundle: usize,
    pub sharing: Sharing,
    /// Whether the page holds cut-outs. Each has its own bleed, so the page needs none.
    pub has_cutouts: bool,
    pub binding: Binding,
}

/// What `impose` needs to mirror and number a page, once its position in the document is known.
#[derive(Clone, Debug, Default)]
pub struct Binding {
    /// Where ink may go on a right-hand page, the number included. `None` on a blank page.
    pub area: Option<Rect>,
    pub is_numbered: bool,
    /// The running head, printed beside the page number.
    pub chapter: String,
    /// The sort key that gathers hints and answers at the back: a `Placing` as a number.
    pub order: usize,
    /// Whether the page's `places` are numbered among the document's fields.
    pub has_fields: bool,
}

/// What may share a page's sheet of paper, when both sides are printed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Sharing {
    /// The other pages of its bundle.
    #[default]
    Bundle,
    /// Nothing: the page is cut up, or handed out.
    Nothing,
    /// Only the next page, which has the backs of this page's tiles.
    Next,
    /// Only the previous page, which has the fronts of this page's tiles.
    Previous,
}

/// The edge over which a duplex printer flips the paper.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flip {
    LongEdge,
    ShortEdge,
}

impl Flip {
    /// The flip that swaps the left and the right of a page of this `size`.
    pub fn sideways(size: Size) -> Self {
        if size.w > size.h {
            Self::ShortEdge
        } else {
            Self::LongEdge
        }
    }
}

impl Page {
    pub fn of(size: Size, placed: Placed) -> Self {
        Self {
            size,
            drawings: vec![placed],
            ..Self::default()
        }
    }

    /// The groups of one print layer, in painting order, each with its drawing's place.
    pub fn print_layer(&self, print_layer: PrintLayer) -> impl Iterator<Item = (&Placed, &Group)> {
        self.drawings.iter().flat_map(move |placed| {
            placed
                .drawing
                .print_layer(print_layer)
                .map(move |group| (placed, group))
        })
    }

    /// Appends the title of `other`'s first bookmark to this page's first, when two pages are merged.
    pub fn join_bookmarks(&mut self, other: &[Bookmark]) {
        match (self.bookmarks.first_mut(), other.first()) {
            (Some(own), Some(other)) => own.title = format!("{} · {}", own.title, other.title),
            (_, other) => self.bookmarks.extend(other.cloned()),
        }
    }

    /// Every item, in its own drawing's coordinates.
    pub fn items(&self) -> impl Iterator<Item = &Item> {
        self.drawings
            .iter()
            .flat_map(|placed| placed.drawing.items())
    }
}
