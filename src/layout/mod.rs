//! From a book and a page setup to finished pages, and where each figure landed. It knows no game and no file format.

mod article;
mod assets;
mod block;
mod boards;
mod cards;
mod cutouts;
mod figure;
mod finishing;
mod heading;
mod palette;
mod panels;
mod parts;
mod proof;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use assets::Files;
pub use boards::{Solved, solve_counts};

use self::{assets::Pictures, palette::Palette};
use crate::{
    book::{Book, File, Heading, Part, page_setup::PageSetup},
    diagnostic::{Diagnostic, Result},
    geom::{Color, Point},
    hex::{Addressing, Board, Cell, Lattice},
    limits,
    page::Page,
    text::Typesetter,
    wording::say,
};

/// What every part of the layout works with.
pub struct Context<'a> {
    /// For a booklet, its paper is half a sheet.
    setup: PageSetup,
    files: Files<'a>,
    pictures: Pictures,
    typesetter: Typesetter<'a>,
    palette: Palette,
}

impl<'a> Context<'a> {
    /// Loads the fonts, and the logo of `heading`.
    pub fn new(setup: &PageSetup, heading: &Heading, files: Files<'a>) -> Result<Self> {
        let (typesetter, palette) = (
            Typesetter::new(assets::fonts(setup, files)?, files.fallback),
            Palette::new(setup.is_mono),
        );
        let mut context = Self {
            setup: finishing::leaf_setup(setup),
            files,
            pictures: Pictures::default(),
            typesetter,
            palette,
        };
        context.load(heading.logo.iter().map(|logo| (logo, 1.0)))?;
        Ok(context)
    }

    fn load<'f>(&mut self, pictures: impl IntoIterator<Item = (&'f File, f64)>) -> Result<()> {
        pictures.into_iter().try_for_each(|(file, strength)| {
            self.pictures
                .load(file, strength, self.setup.is_mono, self.files)
        })
    }

    /// The colour of the bare page.
    fn ground(&self) -> Color {
        self.setup.background.map_or(Color::WHITE, |color| {
            self.palette.fill(color).over(Color::WHITE)
        })
    }
}

/// Where a figure landed, so that a point on a page can be turned back into a cell.
#[derive(Clone, Debug)]
pub struct Place {
    /// The figure's number among those of its part.
    pub figure: usize,
    pub board: Arc<Board>,
    pub addressing: Option<Arc<Addressing>>,
    /// With any gap between cells counted in.
    pub lattice: Lattice,
    /// Where the lattice's origin lies.
    pub origin: Point,
    /// The figure lies a quarter anticlockwise on the page.
    pub is_turned: bool,
}

impl Place {
    fn moved(&self, by: Point) -> Self {
        Self {
            origin: self.origin + by,
            ..self.clone()
        }
    }

    /// Where a point of the lattice lies on the page.
    pub fn point(&self, point: Point) -> Point {
        self.origin
            + if self.is_turned {
                Point::new(point.y, -point.x)
            } else {
                point
            }
    }

    pub fn cell_at(&self, point: Point) -> Option<Cell> {
        let way = point - self.origin;
        let cell = self.lattice.cell_at(
            if self.is_turned { way.across() } else { way },
            self.board.cells()[0],
        );
        self.board.contains(cell).then_some(cell)
    }
}

/// A page, and what the layout knows about it.
#[derive(Clone, Default)]
pub struct Leaf {
    pub page: Page,
    pub places: Vec<Place>,
    /// Its number before any pages were left out, counted from 1.
    pub number: usize,
    bundle: usize,
}

/// A field's board, and its cells' width across flats.
pub struct Field {
    pub board: Arc<Board>,
    pub addressing: Option<Arc<Addressing>>,
    pub flats: f64,
}

#[derive(Default)]
pub struct Layout {
    /// Never empty, nor is `fields`.
    pub leaves: Vec<Leaf>,
    pub fields: Vec<Field>,
    /// The smallest words on a field, in millimetres.
    pub smallest_label: Option<f64>,
    pub warnings: Vec<Diagnostic>,
}

/// `solved` is what [`solve_counts`] chose, if any counts were open.
pub fn lay_out(mut context: Context<'_>, book: &Book, solved: Option<&Solved>) -> Result<Layout> {
    context.load(book.parts.iter().flat_map(Part::pictures))?;
    let mut layout = parts::lay_out(&context, book, solved)?;
    layout.leaves = finishing::finish(&context, std::mem::take(&mut layout.leaves))?;
    layout.warnings.extend(context.pictures.warnings());
    Ok(layout)
}

fn check_pages(pages: usize, keys: &[&'static str]) -> Result<()> {
    let most = limits::PAGES;
    let error = || {
        Diagnostic::error(say!(too_many_pages, pages, most))
            .about(keys)
            .hint(say!(too_many_pages_hint))
    };
    if pages as u64 <= most {
        Ok(())
    } else {
        Err(error())
    }
}

/// The largest number from `least` to `most` that `holds`, which must be true of smaller numbers too.
fn largest(least: u32, most: u32, holds: impl Fn(u32) -> bool) -> Option<u32> {
    let (mut good, mut bad) = (least, most + 1);
    if least > most || !holds(least) {
        return None;
    }
    while bad - good > 1 {
        let middle = good.midpoint(bad);
        *(if holds(middle) { &mut good } else { &mut bad }) = middle;
    }
    Some(good)
}

/// The first of the best.
fn best<T>(options: impl IntoIterator<Item = T>, merit: impl Fn(&T) -> f64) -> Option<T> {
    options.into_iter().reduce(|best, next| {
        if merit(&next) > merit(&best) {
            next
        } else {
            best
        }
    })
}
