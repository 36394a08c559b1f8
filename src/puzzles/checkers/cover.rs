//! The picture on the cover: a triple jump on a honeycomb.

use crate::{
    content::{Figure, Layer, Look, Mark, Pen, Trace},
    geom::Color,
    hex::{Board, Orientation, Shape, Step},
};

const WAX: Color = Color::hex(0xfdf0c8);
const HONEY: Color = Color::hex(0xf3c75e);
const DARK: Color = Color::grey(70);

// All positions are offsets from the middle cell.
const JUMPS: [Step; 4] = [(-2, 4), (-2, 0), (0, -2), (2, 0)];
const PIECES: [(Mark, &[Step]); 4] = [
    (Mark::Light, &[(-2, 4), (0, 6), (2, 4)]),
    (Mark::LightKing, &[(1, 3)]),
    (Mark::Dark, &[(-2, 2), (-1, -1), (1, -1), (-1, -5)]),
    (Mark::DarkKing, &[(2, -4)]),
];

pub fn figure() -> Figure {
    let orientation = Orientation::Flat;
    let board = Board::new(Shape::hexagon(4), orientation).expect("a small board");
    let middle = board.middle();
    let at = |step: &Step| middle.step(*step);
    let all = board.cells().to_vec();
    let mut figure = Figure::blank(board);
    figure.paint(all.clone(), Look::filled(WAX));
    let is_full = |cell: &_| orientation.third(*cell) == orientation.third(middle);
    figure.paint(all.into_iter().filter(is_full), Look::filled(HONEY));
    for (mark, steps) in PIECES {
        let is_dark = matches!(mark, Mark::Dark | Mark::DarkKing);
        let color = is_dark.then_some(DARK);
        figure.paint(
            steps.iter().map(at),
            Look {
                color,
                ..Look::marked(mark)
            },
        );
    }
    let pen = Pen::new(Some(Color::hex(0xc2410c)), 0.06);
    figure.with([Layer::through(&JUMPS.each_ref().map(at), pen, Trace::Jumps)])
}
