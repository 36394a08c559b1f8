//! The picture on the cover: a fleet off an island.

use super::figures::waves;
use crate::{
    content::{Figure, Layer, Look, Symbol},
    games::sea_battle::ships,
    geom::Color,
    hex::{Board, Cell, Orientation, Shape, Step},
};

const SEA: Color = Color::hex(0xdcecf9);
const WAVES: Color = Color::hex(0x3f7fc4);
const SAND: Color = Color::hex(0xf6e3ac);
const HULL: Color = Color::hex(0x44546a);

// All positions are offsets from the middle cell.
/// Each ship's cells, from its stern to its bow.
const FLEET: [&[Step]; 5] = [
    &[(-3, 1), (-2, 0), (-1, -1), (0, -2)],
    &[(3, 5), (2, 4), (1, 3)],
    &[(-1, 7), (-1, 5)],
    &[(-2, -4), (-1, -5)],
    &[(-3, 5)],
];
const ISLAND: [(Step, Symbol); 4] = [
    ((2, -4), Symbol::Jungle),
    ((3, -3), Symbol::Mountain),
    ((3, -1), Symbol::Tower),
    ((2, -2), Symbol::Port),
];

pub fn figure() -> Figure {
    let orientation = Orientation::Flat;
    let board = Board::new(Shape::hexagon(5), orientation).expect("a small board");
    let middle = board.middle();
    let at = |step: &Step| middle.step(*step);
    let fleet = FLEET.map(|ship| Vec::from_iter(ship.iter().map(at)));
    let is_free = |cell: &Cell| {
        !fleet.concat().contains(cell) && ISLAND.iter().all(|(step, _)| at(step) != *cell)
    };
    let all = board.cells().to_vec();
    let rippled = all
        .iter()
        .copied()
        .filter(is_free)
        .filter(|&cell| orientation.third(cell) != 0);

    let mut figure = Figure::blank(board);
    figure.paint(all.clone(), Look::filled(SEA));
    figure.paint(rippled, waves(WAVES));
    for (step, symbol) in &ISLAND {
        let symbols = Some([*symbol].into());
        figure.layers.push(Layer::cells(
            [at(step)],
            Look {
                symbols,
                ..Look::filled(SAND)
            },
        ));
    }
    figure.with(fleet.iter().map(|ship| ships::hull(ship, Some(HULL))))
}
