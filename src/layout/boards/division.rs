//! The ways to orient a page and divide it between several sheets (n-up).

use crate::{
    content::page_setup::Paper,
    geom::{Point, Rect, Size},
    layout::theme::CUT_GUTTER,
};

/// Keeps the round end of a cut line inside the margins.
pub const CUT_INSET: f64 = 0.2;
/// The smallest share of a page that can hold a sheet.
const MIN: Size = Size::new(3.0, 3.0);

/// A page in one orientation, and how many sheets it has across and down.
#[derive(Clone, Copy, Debug)]
pub struct PageDivision {
    pub page: Size,
    pub printable: Rect,
    pub across: usize,
    pub down: usize,
}

impl PageDivision {
    /// Every division into `per_page` sheets that leaves each some room, portrait first.
    pub fn all(paper: &Paper, per_page: usize) -> Vec<Self> {
        let mut all = Vec::new();
        for page in paper.turns() {
            let printable = paper.printable(page);
            for across in (1..=per_page).filter(|&across| per_page.is_multiple_of(across)) {
                let down = per_page / across;
                all.push(Self {
                    page,
                    printable,
                    across,
                    down,
                });
            }
        }
        all.retain(|division| MIN.fits(division.share()));
        all
    }

    /// The room for one sheet.
    pub fn share(&self) -> Size {
        let whole = self.printable.size();
        let part = |whole: f64, parts: usize| (whole + CUT_GUTTER) / parts as f64 - CUT_GUTTER;
        Size::new(part(whole.w, self.across), part(whole.h, self.down))
    }

    /// The length of the cut line that carries a shared page's ruler: a horizontal one, if there is any.
    pub fn ruler_cut(&self) -> Option<f64> {
        let whole = self.printable.grown(-CUT_INSET).size();
        match (self.across, self.down) {
            (1, 1) => None,
            (_, 1) => Some(whole.h),
            _ => Some(whole.w),
        }
    }

    /// The top left corner of each sheet, in reading order.
    pub fn slots(&self) -> Vec<Point> {
        let slot = |index: usize| {
            let x = (index % self.across) as f64 * (self.share().w + CUT_GUTTER);
            let y = (index / self.across) as f64 * (self.share().h + CUT_GUTTER);
            self.printable.corner() + Point::new(x, y)
        };
        (0..self.across * self.down).map(slot).collect()
    }
}
