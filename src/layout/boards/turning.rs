//! Finding out whether a board that lacks room would have more in the other page orientation.

use super::fitting::Fitter;
use crate::{
    content::page_setup::Paper,
    layout::{
        figure::Sizer,
        problem::{Problem, TurnedPage},
    },
};

/// The other orientation is advised only if it makes cells at least this many times as large.
pub const CLEAR_GAIN: f64 = 1.05;

/// The other orientation, if the present one is fixed and the other would hold cells of `min` mm.
pub fn holding(fitter: &Fitter<'_>, sizers: &[Sizer], min: f64) -> Option<TurnedPage> {
    let setup = &fitter.context.setup;
    // The pages of a book cannot be turned one by one.
    if setup.paper.is_fit || setup.paper.bound_as_landscape.is_some() {
        return None;
    }
    let is_landscape = !setup.paper.landscape?;
    let paper = Paper {
        landscape: Some(is_landscape),
        ..setup.paper.clone()
    };
    let cell = fitter.largest_cell(&paper, sizers)?;
    (cell >= min).then_some(TurnedPage { is_landscape, cell })
}

/// Adds advice on orientation to the first `Cramped` warning, if that would clearly beat `cell` mm.
pub fn advise(fitter: &Fitter<'_>, sizers: &[Sizer], cell: f64, problems: &mut [Problem]) {
    let turned = problems.iter_mut().find_map(|warning| match warning {
        Problem::Cramped(_, turned) => Some(turned),
        _ => None,
    });
    if let Some(turned) = turned {
        *turned = holding(fitter, sizers, CLEAR_GAIN * cell);
    }
}
