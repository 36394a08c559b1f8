//! The paper, and all else that the layout needs besides the content.

use super::{File, Press};
use crate::{
    geom::{Color, Point, Rect, Size},
    i18n::{Lang, choices},
};

/// The standard paper sizes in millimetres, smallest first. The B sizes are ISO's.
pub const PAPERS: [(&str, Size); 13] = [
    ("A6", Size::new(105.0, 148.0)),
    ("A5", Size::new(148.0, 210.0)),
    ("B5", Size::new(176.0, 250.0)),
    ("Letter", LETTER),
    ("A4", A4),
    ("Legal", Size::new(215.9, 355.6)),
    ("B4", Size::new(250.0, 353.0)),
    ("Tabloid", Size::new(279.4, 431.8)),
    ("A3", Size::new(297.0, 420.0)),
    ("SRA3", Size::new(320.0, 450.0)),
    ("A2", Size::new(420.0, 594.0)),
    ("A1", Size::new(594.0, 841.0)),
    ("A0", Size::new(841.0, 1189.0)),
];

pub const A4: Size = Size::new(210.0, 297.0);
pub const LETTER: Size = Size::new(215.9, 279.4);

/// The default margins. Inkjets cannot print on up to 17 mm at the edge that leaves the rollers last, and
/// drivers may rotate a page either way, so both short edges get that much.
pub const LONG_EDGE_MARGIN: f64 = 7.0;
pub const SHORT_EDGE_MARGIN: f64 = 17.0;

choices!(Arrange in arrangements { Auto = auto, Row = row, Column = column, Pages = pages });

/// In millimetres from each edge of the page.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Margins {
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
    pub left: f64,
}

impl Margins {
    pub const NONE: Self = Self::symmetric(0.0, 0.0);

    pub const fn symmetric(top_and_bottom: f64, sides: f64) -> Self {
        Self {
            top: top_and_bottom,
            right: sides,
            bottom: top_and_bottom,
            left: sides,
        }
    }

    pub fn at_least(self, min: f64) -> Self {
        Self {
            top: self.top.max(min),
            right: self.right.max(min),
            bottom: self.bottom.max(min),
            left: self.left.max(min),
        }
    }

    pub fn smallest(self) -> f64 {
        self.top.min(self.right).min(self.bottom).min(self.left)
    }
}

#[derive(Clone, Debug)]
pub struct Paper {
    /// With `is_fit`, this is the paper that text is set on before the page is cropped.
    pub size: Size,
    /// The page is cropped to its ink plus the margins.
    pub is_fit: bool,
    /// `None` lets the layout choose portrait or landscape.
    pub landscape: Option<bool>,
    /// `landscape` was only inferred from the order of width and height, so tiling may still turn the page.
    pub has_written_orientation: bool,
    pub margins: Option<Margins>,
    /// The margins of a portrait page if `margins` is `None`. They turn with the page.
    pub usual_margins: Margins,
    /// Kept free inside the margins, for the dot by which a printer or a viewer may widen a line.
    pub clearance: f64,
    /// The margin at the spine. Every page is laid out as a right-hand one, and `impose` mirrors the others.
    pub inside_margin: Option<f64>,
    /// The height kept free above the bottom margin, where `impose` prints the page number.
    pub foot: f64,
    /// The orientation of the bound pages, if all must have the same. `impose` rotates any that differ.
    pub bound_as_landscape: Option<bool>,
    /// The orientation of all two-sided tiles in a document of parts, so that all flip on the same edge.
    pub duplex_as_landscape: Option<bool>,
}

#[derive(Clone, Debug)]
pub struct PageSetup {
    pub lang: Lang,
    pub paper: Paper,
    /// The cell size in millimetres across flats; `None` is the largest that fits.
    pub cell: Option<f64>,
    pub match_turned: bool,
    pub arrange: Arrange,
    pub credit: Option<String>,
    pub has_ruler: bool,
    pub font: Option<File>,
    pub bold_font: Option<File>,
    pub italic_font: Option<File>,
    /// The em of running text, in millimetres. `None` leaves it to the layout.
    pub body_size: Option<f64>,
    /// The pages belong to a document of parts, which has one style throughout.
    pub is_book: bool,
    pub per_page: usize,
    /// If a large board may be split over several pages: how far those overlap, in millimetres.
    pub tile: Option<f64>,
    pub is_booklet: bool,
    /// The pages to keep. Empty keeps all.
    pub pages: Vec<PageRange>,
    pub is_mono: bool,
    pub background: Option<Color>,
    pub bleed: f64,
    pub has_crop_marks: bool,
    pub press: Option<Press>,
    /// The pages get the bleed that the press asks for. `bleed` is then zero.
    pub has_press_bleed: bool,
}

/// An inclusive range of pages, counted from 1.
#[derive(Clone, Copy, Debug)]
pub struct PageRange {
    pub first: usize,
    /// `None` is the last page.
    pub last: Option<usize>,
}

impl PageSetup {
    pub const USUAL_OVERLAP: f64 = 10.0;
    /// The cell size in millimetres, when nothing else gives one.
    pub const USUAL_CELL: f64 = 10.0;

    pub fn fonts(&self) -> [&Option<File>; 3] {
        [&self.font, &self.bold_font, &self.italic_font]
    }
}

impl Paper {
    /// The name of a standard size, in either orientation.
    pub fn name_of(size: Size) -> Option<&'static str> {
        PAPERS
            .iter()
            .find(|(_, known)| *known == size || known.turned() == size)
            .map(|(name, _)| *name)
    }

    /// The page's size in each orientation that is allowed, portrait first.
    pub fn turns(&self) -> Vec<Size> {
        let portrait = if self.size.w > self.size.h {
            self.size.turned()
        } else {
            self.size
        };
        match self.landscape {
            None => vec![portrait, portrait.turned()],
            Some(landscape) => vec![if landscape {
                portrait.turned()
            } else {
                portrait
            }],
        }
    }

    /// The size inside the margins, in the first of [`Self::turns`].
    pub fn usual_room(&self) -> Size {
        self.printable(self.turns()[0]).size()
    }

    /// Gives all bound pages one orientation. On an upright custom size such as 6 × 9 in, a board may then be
    /// laid out sideways and rotated, as it may on A5.
    pub fn bind(&mut self, as_landscape: bool) {
        self.bound_as_landscape = Some(as_landscape);
        if self.has_written_orientation && self.size.w < self.size.h {
            self.landscape = None;
        }
    }

    /// The page for text that follows a board on `page`: upright A4 in place of much larger paper, or Letter if
    /// that is measured in inches. Bound pages keep their one size.
    pub fn for_reading(&self, page: Size) -> Size {
        /// User's margins that leave less of a page than this share would crush the text.
        const MIN_PRINTABLE: f64 = 0.5;
        let is_in_inches = (self.size.w / 25.4 - (self.size.w / 25.4).round()).abs() < 1e-6;
        let reading = if is_in_inches { LETTER } else { A4 };
        let is_loose = self.bound_as_landscape.is_none() && self.inside_margin.is_none();
        let room = self.printable(reading);
        let has_room = !room.is_empty() && room.size().area() > MIN_PRINTABLE * reading.area();
        if is_loose && has_room && page.area() > 1.3 * A4.area() {
            reading
        } else {
            page
        }
    }

    /// Whether the user took every margin away, so that ink may run off the paper.
    pub fn is_borderless(&self) -> bool {
        self.margins == Some(Margins::NONE)
    }

    /// Whether `impose` will rotate a page of this size to match the bound pages.
    pub fn will_turn(&self, page: Size) -> bool {
        let lies_otherwise = |is_landscape: bool| is_landscape != (page.w > page.h);
        page.w != page.h && self.bound_as_landscape.is_some_and(lies_otherwise)
    }

    /// The margins of a page of this size and orientation.
    pub fn margins_of(&self, page: Size) -> Margins {
        if self.will_turn(page) {
            let bound = self.margins_of(page.turned());
            return Margins {
                top: bound.left,
                right: bound.top,
                bottom: bound.right,
                left: bound.bottom,
            };
        }
        let usual = self.usual_margins;
        let mut margins = match self.margins {
            Some(given) => given,
            None if page.w > page.h => Margins::symmetric(usual.left, usual.top),
            None => usual,
        };
        margins.left = self.inside_margin.unwrap_or(margins.left);
        margins.bottom += self.foot;
        margins
    }

    /// Where ink may go on a page of this size and orientation.
    pub fn printable(&self, page: Size) -> Rect {
        let margins = self.margins_of(page);
        let Margins {
            top,
            right,
            bottom,
            left,
        } = margins;
        let size = Size::new(page.w - left - right, page.h - top - bottom);
        let inside = Rect::new(Point::new(left, top), size);
        if margins.smallest() == 0.0 {
            inside
        } else {
            inside.grown(-self.clearance)
        }
    }
}
