//! The printed rules of sea battle, in our own words, with diagrams.

use super::{
    fleet::{self, Ship},
    ships::{self, Fleet, WRONG, cells_in_words},
};
use crate::{
    content::{Figure, Layer, Look, Mark, Pen, Section},
    games::section,
    geom::Color,
    hex::{Board, Cell, Shape},
    i18n::{Lang, say},
};

/// A field with more cells is too fine to show whole in a diagram.
const MAX_SHOWN: usize = 200;

pub fn sections(lang: Lang, field: &Figure, hit: Cell, fleet: &Fleet) -> Vec<Section> {
    let cells = cells_in_words(field.board.cells().len());
    let ships = fleet.in_words(lang);
    let [column, row] = field.addresses().parts(hit);
    let address = field.printed_address(hit);
    let other_way = field.addresses().print_reversed(hit);
    let row_of = |cell: Cell| field.addresses().lines(cell)[1];
    let is_half_rows = field
        .board
        .neighbours(hit)
        .any(|next| row_of(next).abs_diff(row_of(hit)) == 2);
    let skips = if is_half_rows {
        say!(sea_skips).of(lang)
    } else {
        String::new()
    };
    let tries = field.board.around(&[hit]);
    let listed = tries
        .iter()
        .map(|&cell| field.printed_address(cell))
        .collect::<Vec<_>>()
        .join(", ");
    // The first column, and the row of the second column's first cell: 1Б in the book.
    let first = field.board.cells()[0];
    let beside = field
        .board
        .neighbours(first)
        .find(|it| it.x != first.x && it.y != first.y);
    let no_cell = match beside.filter(|_| is_half_rows) {
        Some(beside) => {
            let address = field.printed_address(Cell::new(first.x, beside.y));
            say!(sea_no_cell, address).of(lang)
        }
        None => String::new(),
    };
    let (right, wrong) = placements(&field.board, &fleet.lengths);

    vec![
        section(lang, say!(sea_needs), say!(sea_needs_text, cells)),
        section(lang, say!(sea_place), say!(sea_place_text, ships))
            .showing(right, Some(say!(sea_right).of(lang)))
            .showing(wrong, Some(say!(sea_wrong).of(lang))),
        section(
            lang,
            say!(sea_address),
            say!(sea_address_text, column, row, address, other_way, skips),
        )
        .showing(field.address_key(hit), None),
        section(lang, say!(sea_shoot), say!(sea_shoot_text)),
        section(lang, say!(sea_hit), say!(sea_hit_text, address, listed))
            .showing(after_a_hit(field, hit), None),
        section(lang, say!(sea_sunk), say!(sea_sunk_text)).showing(sunk(field, hit), None),
        Section::new(
            say!(our_suggestions).of(lang),
            say!(sea_suggestions_text).of(lang) + &no_cell,
        ),
    ]
}

/// A legal placement, and the same with its last ship moved against another. They show the sheet's
/// own field and fleet where that can be done.
fn placements(board: &Board, lengths: &[usize]) -> (Figure, Figure) {
    let pair = |board: &Board, lengths: &[usize]| {
        let right = fleet::place(board, lengths, 0, 0).ok()?;
        let (last, others) = right.split_last()?;
        let is_free = |ship: &Ship| others.iter().flatten().all(|cell| !ship.contains(cell));
        let beside = board.around(others.first()?).into_iter().rev();
        let mut moved = beside.flat_map(|bow| {
            fleet::headings(board).map(|way| fleet::ship_at(board, bow, way, last.len()))
        });
        let wrong = [others, &[moved.find_map(|ship| ship.filter(is_free))?]].concat();
        Some((placed(board, &right), placed(board, &wrong)))
    };
    let real = (board.cells().len() <= MAX_SHOWN)
        .then(|| pair(board, lengths))
        .flatten();
    let placeholder = || {
        pair(
            &Board::new(Shape::rectangle(5, 5), board.orientation())?,
            &[3, 2, 1],
        )
    };
    real.or_else(placeholder)
        .expect("three small ships fit on 5 × 5")
}

/// A diagram of `fleet`. Ships that touch are red, and also outlined for printing without colour. They are
/// not crossed, since a cross means a hit.
fn placed(board: &Board, fleet: &[Ship]) -> Figure {
    let touching = fleet::touching(board, fleet);
    let is_wrong = |ship: &Ship| ship.iter().any(|cell| touching.contains(cell));
    let ring = Layer::Region(
        fleet
            .iter()
            .filter(|ship| is_wrong(ship))
            .flatten()
            .copied()
            .collect(),
        Pen::new(Some(Color::hex(0xc62818)), 0.16),
    );
    let mut figure = Figure::blank(board.clone()).with(
        fleet
            .iter()
            .map(|ship| ships::hull(ship, is_wrong(ship).then_some(WRONG))),
    );
    figure
        .frame
        .lines
        .overhangs
        .push(crate::content::Width::Share(0.16));
    figure.with([ring])
}

fn after_a_hit(field: &Figure, hit: Cell) -> Figure {
    let named = field
        .board
        .neighbours(hit)
        .map(|cell| Layer::cells([cell], Look::saying(&field.printed_address(cell))));
    field
        .excerpt(field.board.near(hit, 1))
        .with([Layer::cells([hit], Look::marked(Mark::Cross))])
        .with(named)
}

/// A sunk ship. It runs up and to the left of the hit, as the one on 9Д and 8Г in Litvinenko's book.
fn sunk(field: &Figure, hit: Cell) -> Figure {
    let ship = fleet::ship_at(&field.board, hit, (-1, -1), 2).unwrap_or_else(|| vec![hit]);
    let dots = field.board.around(&ship);
    let shown = field
        .board
        .part(|cell| ship.contains(&cell) || dots.contains(&cell))
        .expect("the hit is on the board");
    field.excerpt(shown).with([
        ships::hull(&ship, None),
        Layer::cells(ship, Look::marked(Mark::Cross)),
        Layer::cells(dots, Look::marked(Mark::Dot)),
    ])
}
