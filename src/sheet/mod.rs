//! What is on a sheet, not yet placed.

mod field;
mod frame;
mod rules;
mod select;
mod ships;
#[cfg(test)]
mod tests;

pub use field::{Arrow, Field, Look};
pub use frame::{Counts, EndLabel, Frame};
pub use rules::{Diagram, Section};
pub use ships::{cells_in_words, ship_name};

use crate::{
    diagnostic::{Diagnostic, Result, say},
    games::{checkers, fleet::Ship},
    geom::Color,
    hex::{Addressing, Board, Cell, Shape},
    limits,
    spec::{FieldSpec, Game, Mark, Spec, tree::Rank},
};

/// Pieces printed for each side beyond those that start on the board.
const SPARE_PIECES: usize = 2;

pub struct Contents {
    pub fields: Vec<Field>,
    /// With `seed`, the fleet of each printed sheet in turn.
    pub fleets: Vec<Vec<Ship>>,
    /// With `rules`, what they say.
    pub sections: Vec<Section>,
    /// With `pieces`, how many light and dark ones to cut out.
    pub pieces: Option<[usize; 2]>,
    pub warnings: Vec<Diagnostic>,
}

impl Contents {
    pub fn new(spec: &Spec, counts: Counts) -> Result<Self> {
        let mut fields = fields(spec, counts)?;
        let (mut fleets, mut warnings) = (Vec::new(), Vec::new());
        match &spec.game {
            Game::SeaBattle { fleet, seed, .. } => {
                fleets = ships::fleets(spec, &fields[0].board, fleet, *seed, &mut warnings)?
            }
            &Game::Checkers { start_rows, crown_rows, crown_fill } => {
                set_up_checkers(spec, &mut fields[0], start_rows, crown_rows, crown_fill)?;
            }
            Game::None => {}
        }
        let sections = if spec.printing.rules { rules::sections(spec, &fields[0])? } else { Vec::new() };
        let pieces = spec.printing.pieces.then(|| pieces(spec, &fields[0])).transpose()?;
        Ok(Self { fields, fleets, sections, pieces, warnings })
    }
}

/// Refuses more cells than the limit, without making any.
pub fn check_cells<'a>(spec: &Spec, fields: impl IntoIterator<Item = &'a FieldSpec>, counts: Counts) -> Result<()> {
    let (cells, most) = (fields.into_iter().map(|field| counts.cells(field)).sum::<u64>(), limits::CELLS);
    if cells <= most {
        return Ok(());
    }
    let message =
        say!("the sheet would have {cells} cells, past the limit of {most}", "сот выходит {cells}, а предел — {most}");
    Err(spec
        .error(&["columns", "rows", "size", "map", "cell", "cell-side", "cell-corners"], message)
        .hint(say!("ask for fewer cells, or larger ones", "уменьшите число сот или увеличьте их размер")))
}

fn fields(spec: &Spec, counts: Counts) -> Result<Vec<Field>> {
    check_cells(spec, &spec.fields, counts)?;
    let mut visited = 0;
    spec.fields.iter().map(|field| Field::new(field, counts, &mut visited)).collect()
}

/// The key to addresses, if the sheet has one: a cell of the first field among its neighbours.
pub fn address_key(spec: &Spec, counts: Counts) -> Result<Option<Field>> {
    if spec.wording.key.is_none() {
        return Ok(None);
    }
    let field = Field::new(&spec.fields[0], counts, &mut 0)?;
    Ok(Some(address_diagram(&field, example_cell(spec, &field)?)))
}

/// A key as large as any that this field can have, for use before its counts are known.
pub fn key_stand_in(spec: &FieldSpec) -> Field {
    let board = Board::new(Shape::rectangle(40, 40), spec.orientation).expect("within the limit");
    let addressing = Some(Addressing::new(&spec.labels.scheme, &board).into());
    address_diagram(&Field { addressing, ..Field::blank(board) }, spec.orientation.cell(36, 72))
}

fn address_diagram(field: &Field, cell: Cell) -> Field {
    let mut diagram = field.excerpt(field.board.near(cell, 1));
    diagram.paint([cell], |look| {
        look.text = Some(field.address(cell).into());
        look.fill = Some(Color::grey(230));
    });
    diagram
}

/// The cell that explanations use. Unless the user names one, it has as many neighbours as any, and lies where the
/// template says or else near the book's 9Д.
fn example_cell(spec: &Spec, field: &Field) -> Result<Cell> {
    let key = spec.wording.key.as_ref().filter(|key| !key.is("auto") && !key.is("true"));
    let wish = match key {
        Some(key) if key.rank > Rank::Template => return field.selector().one(key),
        _ => key.and_then(|key| field.selector().one(key).ok()),
    };
    let (low, high) = field.board.bounds();
    let wish = wish.unwrap_or(Cell::new(high.x - 1, low.y + (high.y - low.y).min(8) / 2));
    let rank =
        |cell: &Cell| (6 - field.board.neighbours(*cell).count(), (cell.x - wish.x).pow(2) + (cell.y - wish.y).pow(2));
    Ok(field.board.cells().iter().copied().min_by_key(rank).unwrap_or(wish))
}

fn set_up_checkers(
    spec: &Spec,
    field: &mut Field,
    start_rows: i32,
    crown_rows: i32,
    fill: Option<Color>,
) -> Result<()> {
    let board = field.board.clone();
    let lines = board.bounds().1.y - board.bounds().0.y + 1;
    if 2 * start_rows.max(crown_rows) >= lines {
        let (each, keys) = (start_rows.max(crown_rows), ["start-rows", "crown-rows", "rows", "size", "map"]);
        let message = say!(
            "the board is too short for checkers: each side takes {each} of its {lines} lines of cells, and none is left between them",
            "доска коротка для шашек: линий сот {lines}, каждая сторона занимает {each}, и между ними ничего не остаётся"
        );
        return Err(spec.error(&keys, message).hint(say!("add rows, or lower `start-rows`", "добавьте ряды")));
    }
    for dark in [false, true] {
        field.mark(checkers::home(&board, start_rows, dark), Mark::Piece { dark, king: false });
        field.paint(checkers::home(&board, crown_rows, dark), |look| {
            look.crowning = true;
            look.fill = fill.or(look.fill);
        });
    }
    Ok(())
}

fn pieces(spec: &Spec, field: &Field) -> Result<[usize; 2]> {
    let is_of = |look: &Look, side: bool| matches!(look.mark, Some(Mark::Piece { dark, .. }) if dark == side);
    match [false, true].map(|side| field.looks.iter().filter(|look| is_of(look, side)).count()) {
        [0, 0] => Err(spec
            .error(&["pieces"], say!("this sheet has no pieces to print", "на этом листе нет шашек"))
            .hint(say!(
                "`pieces` is for checkers, and for boards with cells marked `light` or `dark`",
                "шашки бывают у шашечных досок и у досок со знаками light и dark"
            ))),
        counts => Ok(counts.map(|count| count + SPARE_PIECES)),
    }
}
