//! From what was asked to a size and an arrangement, or to an error that says what would fit.

use super::{
    arrangement::PanelPosition,
    counts::{Counter, Solved},
    division::PageDivision,
    fitting::{Fit, Fitter},
    tiles::Tiling,
};
use crate::{
    book::{
        Boards, Counts, Grid, Outline,
        page_setup::{PAPERS, PageSetup, Paper},
    },
    diagnostic::{Diagnostic, Result},
    geom::{Size, show},
    input::keys::{ClassKeys, PageKeys, PaperKeys, ShapeKeys},
    layout::{best, figure::Sizer},
    limits,
    wording::{Phrase, say},
};

pub const CELL_KEYS: [&str; 3] = [
    PaperKeys::cell,
    PaperKeys::cell_side,
    PaperKeys::cell_corners,
];

pub struct Choice {
    pub fit: Fit,
    /// `None` if the sheet fits in its share of one page.
    pub tiling: Option<Tiling>,
}

pub fn choose(
    fitter: &Fitter<'_>,
    boards: &Boards,
    sizers: &[Sizer],
    solved: Option<&Solved>,
) -> Result<Choice> {
    let setup = &fitter.context.setup;
    let division = PageDivision::all(&setup.paper, setup.per_page);
    let whole = |fit: Fit| Ok(Choice { fit, tiling: None });
    if division.is_empty() {
        return Err(no_room(setup));
    }
    if let Some(cell) = setup.cell.filter(|_| setup.paper.is_fit) {
        // The squarest page suits a book's column best.
        let merit = |it: &super::arrangement::Arrangement| {
            -it.area.w.max(it.area.h)
                * if it.position == PanelPosition::Sidebar {
                    2.0
                } else {
                    1.0
                }
        };
        let shrink_wrapped = best(fitter.shrink_wrapped(sizers, cell, setup.has_ruler), merit)
            .ok_or_else(|| no_room(setup))?;
        return whole(Fit::new(division[0], shrink_wrapped, sizers, cell));
    }
    if let Some(Solved {
        cell,
        found: Some(found),
        ..
    }) = solved
    {
        let mut options = fitter
            .arrangements(&[found.division], found.omission, found.staggered)
            .into_iter();
        if let Some((division, same)) = options.find(|(_, it)| {
            (it.position, it.per_row) == (found.position, found.per_row) && it.holds(sizers, *cell)
        }) {
            return whole(Fit::new(division, same, sizers, *cell));
        }
    }
    let grids: Option<Vec<&Grid>> = boards
        .figures
        .iter()
        .map(|figure| figure.grid.as_deref())
        .collect();
    let roomiest = fitter.largest(&division, sizers);
    let turned = || {
        turned_cell(fitter, grids.as_ref()?)
            .filter(|&cell| roomiest.as_ref().is_some_and(|it| cell < it.cell))
    };
    let Some(cell) = solved
        .map(|solved| solved.cell)
        .or(setup.cell)
        .or_else(turned)
    else {
        return roomiest.map_or_else(|| Err(no_room(setup)), whole);
    };
    if let Some(fit) = roomiest
        .as_ref()
        .and_then(|roomiest| fitter.exact(&division, sizers, cell, roomiest))
    {
        return whole(fit);
    }
    let tiled = Tiling::plan(
        fitter,
        sizers,
        cell,
        setup.tile.unwrap_or(PageSetup::USUAL_OVERLAP),
    );
    if setup.tile.is_some() {
        return tiled.map(|(fit, tiling)| Choice {
            fit,
            tiling: Some(tiling),
        });
    }
    let mut error = Diagnostic::error(say!(
        board_does_not_fit,
        paper = paper_in_words(&setup.paper),
        asked = show(cell)
    ))
    .about(&CELL_KEYS);
    if let Some(flats) = roomiest.map(|fit| show(fit.cell)) {
        error = error.remedy(say!(largest_cell_hint, flats), &[(PaperKeys::cell, &flats)]);
    }
    error = larger_paper(
        most_cells(error, fitter, grids.as_deref(), &division, cell),
        fitter,
        sizers,
        cell,
    );
    Err(tiled.into_iter().fold(error, |error, (fit, tiling)| {
        error.remedy(
            say!(
                tile_hint,
                pages = tiling.printed(&fit, boards, sizers).len()
            ),
            &[(PageKeys::tile, "true")],
        )
    }))
}

/// With `match-turned`, the largest cell of the same board turned by 90°.
fn turned_cell(fitter: &Fitter<'_>, grids: &[&Grid]) -> Option<f64> {
    let setup = Some(&fitter.context.setup).filter(|setup| setup.match_turned)?;
    let sizers: Vec<Sizer> = grids
        .iter()
        .map(|grid| Sizer::new(grid.turned().frame(Counts::UNUSED), fitter.context))
        .collect();
    Some(
        fitter
            .largest(
                &PageDivision::all(
                    &Paper {
                        landscape: None,
                        ..setup.paper.clone()
                    },
                    setup.per_page,
                ),
                &sizers,
            )?
            .cell,
    )
}

fn paper_in_words(paper: &Paper) -> Phrase {
    let (w, h) = (show(paper.size.w), show(paper.size.h));
    Paper::name_of(paper.size).map_or_else(
        || say!(custom_paper, w, h),
        |name| Phrase::own(|_| name.to_owned()),
    )
}

pub fn no_room(setup: &PageSetup) -> Diagnostic {
    let keys = [
        PaperKeys::margin,
        PaperKeys::paper,
        ClassKeys::per_page,
        ShapeKeys::columns,
        ShapeKeys::rows,
        ShapeKeys::size,
    ];
    let paper = paper_in_words(&setup.paper);
    match PageDivision::all(&setup.paper, 1).is_empty() {
        true => Diagnostic::error(say!(no_room_in_margins, paper))
            .about(&keys)
            .remedy(say!(smaller_margin_hint), &[(PaperKeys::margin, "")]),
        false => Diagnostic::error(say!(sheet_does_not_fit, paper))
            .about(&keys)
            .hint(say!(sheet_does_not_fit_hint)),
    }
}

fn larger_paper(error: Diagnostic, fitter: &Fitter<'_>, sizers: &[Sizer], cell: f64) -> Diagnostic {
    let setup = &fitter.context.setup;
    let fits_on = |(_, size): &&(&str, Size)| {
        let size = if setup.is_booklet {
            Size::new(size.h / 2.0, size.w)
        } else {
            *size
        };
        let division = PageDivision::all(
            &Paper {
                size,
                ..setup.paper.clone()
            },
            setup.per_page,
        );
        fitter
            .largest(&division, sizers)
            .is_some_and(|fit| fit.cell >= cell)
    };
    let mut large_enough = PAPERS
        .iter()
        .filter(fits_on)
        .map(|(name, _)| *name)
        .peekable();
    match (
        large_enough.peek().copied(),
        large_enough.find(|name| name.starts_with('A')),
    ) {
        (Some(name), Some(iso)) if name != iso => error.remedy(
            say!(paper_or_iso_hint, name, iso),
            &[(PaperKeys::paper, iso)],
        ),
        (Some(name), _) => error.remedy(say!(paper_hint, name), &[(PaperKeys::paper, name)]),
        (None, _) => error.hint(say!(no_paper_hint)),
    }
}

fn most_cells(
    error: Diagnostic,
    fitter: &Fitter<'_>,
    grids: Option<&[&Grid]>,
    division: &[PageDivision],
    cell: f64,
) -> Diagnostic {
    let Some((grids, Outline::Shape(outline, given))) =
        grids.map(|grids| (grids, &grids[0].outline))
    else {
        return error;
    };
    let caps = Counts {
        values: given.map(|count| count.unwrap_or(limits::SIDE as u16)),
        forced: true,
    };
    let Some((counts, _)) = Counter::new(fitter, grids, cell, caps).most(division) else {
        return error;
    };
    let [columns, rows] = counts.values.map(|count| count.to_string());
    match outline.is_regular() {
        true => error.remedy(
            say!(most_size_hint, columns),
            &[(ShapeKeys::size, &columns)],
        ),
        false => error.remedy(
            say!(most_cells_hint, columns, rows),
            &[(ShapeKeys::columns, &columns), (ShapeKeys::rows, &rows)],
        ),
    }
}
