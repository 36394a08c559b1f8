//! Finding out whether a board that lacks room would have more if its page lay the other way.

use super::fitting::Fitter;
use crate::{
    content::page_setup::Paper,
    layout::{
        figure::Sizer,
        problem::{Problem, TurnedPage},
    },
};

/// Turning the page is advised only if it makes cells so many times as large.
const CLEAR_GAIN: f64 = 1.05;

/// The page turned, if it is not free to turn by itself, and would then hold cells of `min` mm.
fn holding(fitter: &Fitter<'_>, sizers: &[Sizer], min: f64) -> Option<TurnedPage> {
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

/// The page turned, if that would hold the `asked` cells, or clearly larger ones than the `largest`
/// that fit now.
pub fn for_misfit(
    fitter: &Fitter<'_>,
    sizers: &[Sizer],
    asked: f64,
    largest: Option<f64>,
) -> Option<TurnedPage> {
    holding(
        fitter,
        sizers,
        asked.min(CLEAR_GAIN * largest.unwrap_or(0.0)),
    )
}

/// Adds the advice to the first of `warnings` that tells of a lack of room for cells of `cell` mm.
pub fn advise(fitter: &Fitter<'_>, sizers: &[Sizer], cell: f64, warnings: &mut [Problem]) {
    let turned = warnings.iter_mut().find_map(|warning| match warning {
        Problem::Cramped(_, turned) => Some(turned),
        _ => None,
    });
    if let Some(turned) = turned {
        *turned = holding(fitter, sizers, CLEAR_GAIN * cell);
    }
}
