//! The ways a page can lie and be shared between sheets.

use crate::{
    book::page_setup::Paper,
    geom::{Color, Path, Point, Rect, Size},
    page::{Item, Stroke},
};

/// Between two sheets on one page; the cut line runs down its middle.
const GUTTER: f64 = 6.0;
/// Kept clear inside the margins, for the dot by which a printer or a viewer may widen a line.
const BLUR: f64 = 0.1;
/// Less room than this either way, in millimetres, holds nothing.
const LEAST: f64 = 3.0;

/// Where ink may go on a page that lies as `page` does. With no margin, that is up to the edge.
pub fn printable(paper: &Paper, page: Size) -> Rect {
    paper.printable(page).grown(
        if paper.margins.is_some_and(|margins| margins.contains(&0.0)) {
            0.0
        } else {
            -BLUR
        },
    )
}

/// A page as it lies, and how it is shared.
#[derive(Clone, Copy, Debug)]
pub struct PageDivision {
    pub page: Size,
    pub printable: Rect,
    /// Sheets across and down.
    grid: (usize, usize),
}

impl PageDivision {
    /// Every way that leaves some room, portrait first.
    pub fn all(paper: &Paper, per_page: usize) -> Vec<Self> {
        let grids = (1..=per_page)
            .filter(|&across| per_page.is_multiple_of(across))
            .map(|across| (across, per_page / across));
        let on = |page: Size| {
            grids.clone().map(move |grid| Self {
                page,
                printable: printable(paper, page),
                grid,
            })
        };
        paper
            .turns()
            .into_iter()
            .flat_map(on)
            .filter(|division| Size::new(LEAST, LEAST).fits(division.share()))
            .collect()
    }

    /// The room for one sheet.
    pub fn share(&self) -> Size {
        let part = |whole: f64, parts: usize| (whole + GUTTER) / parts as f64 - GUTTER;
        Size::new(
            part(self.printable.size().w, self.grid.0),
            part(self.printable.size().h, self.grid.1),
        )
    }

    /// The top left corner of each sheet, in reading order.
    pub fn slots(&self) -> Vec<Point> {
        let (share, (across, down)) = (self.share(), self.grid);
        let offset = |n: usize| {
            Point::new(
                (n % across) as f64 * (share.w + GUTTER),
                (n / across) as f64 * (share.h + GUTTER),
            )
        };
        (0..across * down)
            .map(|n| self.printable.corner() + offset(n))
            .collect()
    }

    pub fn cut_lines(&self) -> Item {
        let (area, slots, mut path) = (
            self.printable.grown(-Stroke::THINNEST),
            self.slots(),
            Path::default(),
        );
        for x in slots[1..self.grid.0]
            .iter()
            .map(|slot| slot.x - GUTTER / 2.0)
        {
            path.join(Point::new(x, area.top), Point::new(x, area.bottom));
        }
        for y in slots
            .iter()
            .step_by(self.grid.0)
            .skip(1)
            .map(|slot| slot.y - GUTTER / 2.0)
        {
            path.join(Point::new(area.left, y), Point::new(area.right, y));
        }
        Item::Stroke(
            path,
            Stroke::new(Stroke::THINNEST, Color::grey(110)).dashed(2.0, 1.5),
        )
    }
}
