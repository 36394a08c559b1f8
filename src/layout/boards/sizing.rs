//! From what was asked to a size and an arrangement, or to a problem that says what would fit.

use super::{
    arrangement::{Arrangement, PanelPosition},
    counts::{Counter, Solved},
    division::PageDivision,
    fitting::{Fit, Fitter},
    tiling::Tiling,
    turning,
};
use crate::{
    content::{
        Boards, Counts, Grid, Outline,
        page_setup::{PAPERS, PageSetup, Paper},
    },
    geom::Size,
    hex::Shape,
    layout::{
        best,
        figure::Sizer,
        problem::{Misfit, Problem, Result},
    },
    limits,
};

/// Chooses the sheet's fit, with a tiling if it needs several pages.
pub fn choose(
    fitter: &Fitter<'_>,
    boards: &Boards,
    sizers: &[Sizer],
    solved: Option<&Solved>,
    problems: &mut Vec<Problem>,
) -> Result<(Fit, Option<Tiling>)> {
    let setup = &fitter.context.setup;
    let divisions = PageDivision::all(&setup.paper, setup.per_page);
    if divisions.is_empty() {
        return Err(no_room(setup));
    }
    if setup.paper.is_fit
        && let Some(cell) = setup.cell
    {
        let all = fitter.shrink_wrapped(sizers, cell, setup.has_ruler);
        let squarest = best(all, squareness).ok_or_else(|| no_room(setup))?;
        return Ok((Fit::new(divisions[0], squarest, sizers, cell), None));
    }
    if let Some(found) = solved.and_then(|solved| solved.found.as_ref()) {
        let like = &found.arrangement;
        let all = fitter.arrangements(&[found.division], like.omission, like.staggered);
        for (division, same) in all {
            if same.is_like(like) && same.holds(sizers, found.cell) {
                return Ok((Fit::new(division, same, sizers, found.cell), None));
            }
        }
    }
    let grids: Option<Vec<&Grid>> = boards
        .figures
        .iter()
        .map(|figure| figure.grid.as_deref())
        .collect();
    let roomiest = fitter.largest(&divisions, sizers);
    let cell = match solved.map(|solved| solved.cell).or(setup.cell) {
        Some(cell) => cell,
        None => {
            let roomiest = roomiest.clone().ok_or_else(|| no_room(setup))?;
            match grids.as_ref().and_then(|grids| turned_cell(fitter, grids)) {
                Some(turned) if turned < roomiest.cell => turned,
                _ => {
                    problems.extend(setup.match_turned.then_some(Problem::UnusedMatchTurned));
                    return Ok((roomiest, None));
                }
            }
        }
    };
    if let Some(roomiest) = &roomiest
        && let Some(fit) = fitter.exact(&divisions, sizers, cell, roomiest)
    {
        return Ok((fit, None));
    }
    let overlap = setup.tile.unwrap_or(PageSetup::USUAL_OVERLAP);
    let tiled = Tiling::plan(fitter, boards, sizers, cell, overlap);
    if setup.tile.is_some() {
        return tiled.map(|(fit, tiling)| (fit, Some(tiling)));
    }
    let largest_cell = roomiest.map(|fit| fit.cell);
    // The other orientation is advised if it would hold the cells asked for, or clearly larger ones than now.
    let worth_turning_for = cell.min(turning::CLEAR_GAIN * largest_cell.unwrap_or(0.0));
    Err(Problem::BoardDoesNotFit(Box::new(Misfit {
        paper: setup.paper.size,
        cell,
        shares_page: fitter.context.setup.per_page > 1,
        largest_cell,
        max_cells: grids.and_then(|grids| max_cells(fitter, &grids, &divisions, cell)),
        papers: papers_that_hold(fitter, sizers, cell),
        tiles: tiled.ok().map(|(_, tiling)| tiling.printed.len()),
        turned: turning::holding(fitter, sizers, worth_turning_for),
    })))
}

/// The score of a page cropped to fit. The squarest suits a book's column best, and a sidebar worst.
fn squareness(arrangement: &Arrangement) -> f64 {
    let length = arrangement.area.w.max(arrangement.area.h);
    if arrangement.position == PanelPosition::Sidebar {
        -2.0 * length
    } else {
        -length
    }
}

/// With `match_turned`, the largest cell at which the same board would fit if rotated by 90°.
fn turned_cell(fitter: &Fitter<'_>, grids: &[&Grid]) -> Option<f64> {
    let setup = &fitter.context.setup;
    if !setup.match_turned {
        return None;
    }
    let frames = grids.iter().map(|grid| grid.turned().frame(Counts::UNUSED));
    let paper = Paper {
        landscape: None,
        ..setup.paper.clone()
    };
    fitter.largest_cell(&paper, &fitter.sizers(frames))
}

pub fn no_room(setup: &PageSetup) -> Problem {
    if PageDivision::all(&setup.paper, 1).is_empty() {
        return Problem::NoRoomInMargins(setup.paper.size);
    }
    Problem::SheetDoesNotFit(setup.paper.size)
}

fn papers_that_hold(fitter: &Fitter<'_>, sizers: &[Sizer], cell: f64) -> Vec<&'static str> {
    let setup = &fitter.context.setup;
    let mut names = Vec::new();
    for (name, mut size) in PAPERS {
        if setup.is_booklet {
            size = Size::new(size.h / 2.0, size.w);
        }
        let paper = Paper {
            size,
            ..setup.paper.clone()
        };
        let largest = fitter.largest_cell(&paper, sizers);
        if largest.is_some_and(|largest| largest >= cell) {
            names.push(name);
            // No hint suggests a paper larger than the first A size that fits.
            if name.starts_with('A') {
                break;
            }
        }
    }
    names
}

fn max_cells(
    fitter: &Fitter<'_>,
    grids: &[&Grid],
    divisions: &[PageDivision],
    cell: f64,
) -> Option<Shape> {
    let Outline::Shape(_, given) = grids[0].outline else {
        return None;
    };
    let values = given.map(|count| count.unwrap_or(limits::SIDE as u16));
    let caps = Counts {
        values,
        forced: true,
    };
    let (counts, _) = Counter::new(fitter, grids, cell, caps).max(divisions)?;
    grids[0].shape(counts)
}
