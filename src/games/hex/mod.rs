//! Hex, invented by Piet Hein and again by John Nash: each player tries to join two opposite sides.

use super::{Game, Play, section, templates::template};
use crate::{
    config::spec::Spec,
    content::{Figure, Layer, Look, Mark, Pen, Section, Trace},
    geom::Color,
    hex::{Board, Cell, Lean, Orientation, Outline, Shape},
    i18n::{say, text},
};

pub const GAME: Game = Game {
    name: "hex",
    label: text!(hex_label),
    topics: &[],
    templates: &[template!("hex", "hex", text!(hex_summary))],
    read: |_, _| Ok(Box::new(Hex)),
    annotation: None,
    is_puzzle_book: false,
};

struct Hex;

const SIZE: usize = 5;

/// Stones on the small board, each as its row and its index in that row.
type Stones = &'static [(i32, i32)];

/// A small board with the sheet's own colours, on which the first player joins the top and the
/// bottom.
struct Example {
    board: Figure,
    colors: [Option<Color>; 2],
}

impl Example {
    fn new(field: &Figure) -> Self {
        let shape = Shape {
            outline: Outline::Rhombus(Lean::Forward),
            columns: SIZE as u16,
            rows: SIZE as u16,
        };
        let mut board =
            Figure::blank(Board::new(shape, Orientation::Pointy).expect("a small board"));
        let colors = [0, 1].map(|side| field.frame.lines.sides.get(side).copied().flatten());
        board.frame.lines.sides = colors.repeat(2);
        board.corner_cells = shape.corner_cells(Orientation::Pointy);
        Self { board, colors }
    }

    fn cell((row, place): (i32, i32)) -> Cell {
        Cell::new(row + 2 * place, row)
    }

    /// The marks differ too, so that the players can be told apart without colour.
    fn with(&self, stones: [Stones; 2]) -> Figure {
        let layer = |player: usize| {
            let look = Look {
                color: self.colors[player],
                ..Look::marked([Mark::Dark, Mark::Ring][player])
            };
            Layer::cells(stones[player].iter().copied().map(Self::cell), look)
        };
        self.board.clone().with([0, 1].map(layer))
    }
}

const CHAIN: Stones = &[(0, 3), (1, 2), (2, 2), (2, 1), (3, 1), (4, 0)];

impl Play for Hex {
    fn rules(&self, spec: &Spec, field: &Figure, _: Cell) -> Vec<Section> {
        let lang = spec.lang;
        let example = Example::new(field);
        let chain: Vec<Cell> = CHAIN.iter().copied().map(Example::cell).collect();
        let line = Layer::through(
            &chain,
            Pen::new(example.colors[0], 0.12),
            Trace::Line {
                is_smooth: false,
                has_head: false,
            },
        );
        let won = example
            .with([CHAIN, &[(1, 1), (1, 3), (3, 2), (3, 0), (2, 3)]])
            .with([line]);
        vec![
            section(lang, say!(hex_sides), say!(hex_sides_text))
                .showing(example.with([&[], &[]]), None),
            section(lang, say!(hex_move), say!(hex_move_text))
                .showing(example.with([&[(2, 2), (1, 2)], &[(1, 3)]]), None),
            section(lang, say!(hex_win), say!(hex_win_text)).showing(won, None),
            section(lang, say!(hex_swap), say!(hex_swap_text)).showing(
                example.with([&[(2, 2)], &[]]),
                Some(say!(hex_swap_caption).of(lang)),
            ),
        ]
    }
}

#[cfg(test)]
#[test]
fn the_winning_chain_is_unbroken_and_joins_its_sides() {
    let chain: Vec<Cell> = CHAIN.iter().copied().map(Example::cell).collect();
    assert!(
        chain
            .windows(2)
            .all(|pair| Orientation::Pointy.distance(pair[0], pair[1]) == 1)
    );
    assert_eq!([chain[0].y, chain[chain.len() - 1].y], [0, SIZE as i32 - 1]);
}
