//! From what was asked to a size and an arrangement, or to an error that says what would fit.

use super::{
    Desk,
    field::Gauge,
    fit::{Fit, Fitter},
    stock::Stock,
    tiles::Tiling,
};
use crate::{
    diagnostic::{Diagnostic, Phrase, Result, say},
    geom::show,
    limits,
    sheet::{self, Counts},
    spec::{FieldSpec, Outline, Paper, Printing, Spec, layers::CELL_SIZES, paper::PAPERS},
};

pub struct Choice<'a> {
    pub fitter: Fitter<'a>,
    pub fit: Fit,
    pub counts: Counts,
    pub gauges: Vec<Gauge>,
    /// `None` if the sheet fits in its share of one page.
    pub tiling: Option<Tiling>,
}

/// `count_tiles` tells how many pages `tile` would take, for the error that offers it.
pub fn choose<'a>(desk: &'a Desk<'a>, count_tiles: &dyn Fn() -> Option<usize>) -> Result<Choice<'a>> {
    let spec = desk.spec;
    let stocks = Stock::all(&spec.paper, spec.printing.per_page);
    if stocks.is_empty() {
        return Err(no_room(spec));
    }
    // Open counts start at two, the least at which lanes are offset.
    let mut counts = Counts::open([2, 2]);
    sheet::check_cells(spec, &spec.fields, counts)?;
    let is_open = spec.fields.iter().any(|field| field.open_counts().contains(&true));
    let (fitter, cell) = if is_open {
        // The key needs the finished board's addresses, but takes the same room on any board.
        let stand_in = spec.wording.key.as_ref().map(|_| sheet::key_stand_in(&spec.fields[0]));
        let fitter = Fitter::new(desk, stand_in);
        let widest = || Some(fitter.largest(&stocks, &fitter.gauges(&spec.fields, counts))?.cell);
        let cell = spec.cell.or_else(widest).ok_or_else(|| no_room(spec))?;
        let most = fitter.most(&stocks, cell, Counts::open([limits::SIDE as u16 + 1; 2]));
        counts = most.as_ref().map_or(Counts::open([1, 1]), |(counts, _)| *counts);
        check_sides(spec, counts)?;
        sheet::check_cells(spec, &spec.fields, counts)?;
        if let Some((_, fit)) = most.filter(|_| spec.wording.key.is_none()) {
            return Ok(Choice { gauges: fitter.gauges(&spec.fields, counts), fitter, fit, counts, tiling: None });
        }
        (Fitter::new(desk, sheet::address_key(spec, counts)?), Some(cell))
    } else {
        (Fitter::new(desk, sheet::address_key(spec, counts)?), spec.cell)
    };

    let gauges = fitter.gauges(&spec.fields, counts);
    let roomiest = fitter.largest(&stocks, &gauges);
    let cell = cell
        .or_else(|| turned_cell(&fitter, counts).filter(|&cell| roomiest.as_ref().is_some_and(|it| cell < it.cell)));
    let fit = match cell {
        Some(cell) => roomiest.as_ref().and_then(|roomiest| fitter.exact(&stocks, &gauges, cell, roomiest)),
        None => roomiest.clone(),
    };
    match (fit, cell, spec.printing.tile) {
        (Some(fit), ..) => Ok(Choice { fitter, fit, counts, gauges, tiling: None }),
        (None, None, _) => Err(no_room(spec)),
        (None, Some(cell), Some(overlap)) => {
            let (fit, tiling) = Tiling::plan(&fitter, &stocks, &gauges, cell, overlap)?;
            Ok(Choice { fitter, fit, counts, gauges, tiling: Some(tiling) })
        }
        (None, Some(cell), None) => {
            let tiles = count_tiles().map(|pages| {
                say!(
                    "--tile prints it at true size on {pages} pages",
                    "с разбивкой на страницы (tile) выйдет страниц: {pages}"
                )
            });
            Err(too_large(&fitter, &stocks, &gauges, cell, roomiest.as_ref()).hint(tiles))
        }
    }
}

/// With `match-turned`, the largest cell of the same board turned by 90°.
fn turned_cell(fitter: &Fitter<'_>, counts: Counts) -> Option<f64> {
    let spec = fitter.desk.spec;
    let turn = |field: &FieldSpec| {
        let outline = match &field.outline {
            Outline::Shape(form, [columns, rows]) => Outline::Shape(*form, [*rows, *columns]),
            Outline::Map(map) => Outline::Map(
                map.iter().map(|(at, c)| (crate::hex::Cell::new(at.y, at.x), *c)).collect::<Vec<_>>().into(),
            ),
        };
        FieldSpec { outline, orientation: field.orientation.turned(), ..field.clone() }
    };
    let turned: Vec<FieldSpec> = spec.match_turned.then(|| spec.fields.iter().map(turn).collect())?;
    let stocks = Stock::all(&Paper { landscape: None, ..spec.paper.clone() }, spec.printing.per_page);
    Some(fitter.largest(&stocks, &fitter.gauges(&turned, counts))?.cell)
}

fn check_sides(spec: &Spec, counts: Counts) -> Result<()> {
    let most = limits::SIDE;
    let sides =
        spec.fields.iter().filter_map(|field| counts.shape(field)).flat_map(|shape| [shape.columns, shape.rows]);
    if sides.into_iter().all(|side| u64::from(side) <= most) {
        return Ok(());
    }
    let message =
        say!("a side would have more cells than the limit of {most}", "вдоль стороны выходит больше {most} сот");
    Err(spec.error(&CELL_SIZES, message).hint(say!("ask for larger cells", "увеличьте размер сот")))
}

fn paper_in_words(paper: &Paper) -> Phrase {
    let (w, h) = (show(paper.size.w), show(paper.size.h));
    Paper::name_of(paper.size)
        .map_or_else(|| say!("{w} × {h} mm paper", "{w} × {h} мм"), |name| say!("{name}", "{name}"))
}

fn no_room(spec: &Spec) -> Diagnostic {
    let Phrase { en, ru } = paper_in_words(&spec.paper);
    let (message, hint) = if Stock::all(&spec.paper, 1).is_empty() {
        (
            say!("the margins leave no room on {en}", "поля не оставляют места на листе {ru}"),
            say!("give a smaller `margin`", "уменьшите поля"),
        )
    } else {
        (
            say!(
                "the sheet does not fit on {en}, even with the smallest cells",
                "лист не помещается на {ru} даже с самыми мелкими сотами"
            ),
            say!(
                "use larger paper, smaller margins, fewer cells or less text",
                "возьмите бумагу крупнее, а полей, сот или текста — меньше"
            ),
        )
    };
    spec.error(&["margin", "paper", "per-page", "columns", "rows", "size"], message).hint(hint)
}

fn too_large(fitter: &Fitter<'_>, stocks: &[Stock], gauges: &[Gauge], cell: f64, roomiest: Option<&Fit>) -> Diagnostic {
    let spec = fitter.desk.spec;
    let (Phrase { en, ru }, asked) = (paper_in_words(&spec.paper), show(cell));
    let message = say!(
        "the board does not fit on {en} with cells {asked} mm across flats",
        "доска с сотами {asked} мм между сторонами не помещается на {ru}"
    );
    let largest = roomiest.map(|fit| {
        let flats = show(fit.cell);
        say!("the largest cell that fits is {flats} mm across flats", "помещаются соты до {flats} мм между сторонами")
    });
    let fits_on = |(_, size): &&(&str, crate::geom::Size)| {
        let stocks = Stock::all(&Paper { size: *size, ..spec.paper.clone() }, spec.printing.per_page);
        fitter.largest(&stocks, gauges).is_some_and(|fit| fit.cell >= cell)
    };
    let mut large_enough = PAPERS.iter().filter(fits_on).map(|(name, _)| *name).peekable();
    let paper = match (large_enough.peek().copied(), large_enough.find(|name| name.starts_with('A'))) {
        (Some(name), Some(iso)) if name != iso => {
            say!(
                "the smallest standard paper that holds it is {name} (of the A sizes, {iso})",
                "подойдёт бумага {name} или {iso}"
            )
        }
        (Some(name), _) => say!("the smallest standard paper that holds it is {name}", "подойдёт бумага {name}"),
        (None, _) => say!("no standard paper holds it", "стандартной бумаги такого размера нет"),
    };
    spec.error(&CELL_SIZES, message).hint(largest).hint(most_cells(fitter, stocks, cell)).hint(paper)
}

fn most_cells(fitter: &Fitter<'_>, stocks: &[Stock], cell: f64) -> Option<Phrase> {
    let Outline::Shape(form, given) = fitter.desk.spec.fields[0].outline else { return None };
    let caps = Counts { values: given.map(|count| count.unwrap_or(limits::SIDE as u16)), forced: true };
    let [columns, rows] = fitter.most(stocks, cell, caps)?.0.values;
    Some(match form.is_regular() {
        true => say!("the most cells that fit: --size {columns}", "помещается сот вдоль стороны: {columns}"),
        false => say!(
            "the most cells that fit: --columns {columns} --rows {rows}",
            "помещается столбцов: {columns}, рядов: {rows}"
        ),
    })
}

/// The same sheet, split over pages.
pub fn tiled(spec: &Spec) -> Spec {
    let printing = Printing { tile: Some(Printing::USUAL_OVERLAP), ..spec.printing.clone() };
    Spec { printing, ..spec.clone() }
}
