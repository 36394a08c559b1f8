//! The rules of checkers, in our own words.

use super::{
    Checkers,
    engine::{self, Piece, Position, Rules},
    figures::{moves_of, pieces, shown},
};
use crate::{
    book::{Dashes, Figure, Layer, Look, Mark, Pen, Section, Trace},
    hex::{Board, Cell, Orientation, Shape, Step},
    wording::{Lang, say},
};

const LIGHT: Piece = Piece {
    dark: false,
    king: false,
};
const DARK: Piece = Piece {
    dark: true,
    king: false,
};
const KING: Piece = Piece {
    dark: false,
    king: true,
};

pub(super) fn sections(lang: Lang, field: &Figure, game: &Checkers) -> Vec<Section> {
    let (board, orientation) = (&*field.board, field.board.orientation());
    let marks = field.pick(|look| look.mark);
    let men = marks
        .iter()
        .filter(|(_, mark)| *mark == Mark::Light)
        .count();
    let start = Figure::blank(field.board.clone())
        .with(field.layers.clone())
        .with(
            marks
                .into_iter()
                .map(|(cell, mark)| Layer::cells([cell], Look::marked(mark))),
        );
    let ends = engine::home(board, game.crown_rows, true).count();
    let (ways, unknown) = match orientation {
        Orientation::Flat => (say!(three_ways), say!(ch_guessed)),
        Orientation::Pointy => (say!(two_ways), say!(ch_unseen)),
    };
    // Positions use diagonal steps only, which both orientations have.
    let moving = |reach: i32, placed: &[(Step, Piece)]| {
        staged(orientation, reach, placed, |position, cells| {
            moves_of(position, cells[0])
                .iter()
                .flatten()
                .flat_map(|played| shown(position.rules, played, &Pen::ARROW))
                .collect()
        })
    };

    vec![
        Section::new(say!(ch_start).of(lang), say!(ch_start_text, men).of(lang))
            .showing(start, None),
        Section::new(say!(ch_step).of(lang), say!(ch_step_text, ways).of(lang))
            .showing(moving(1, &[((0, 0), LIGHT)]), None),
        Section::new(say!(ch_capture).of(lang), say!(ch_capture_text).of(lang))
            .showing(moving(1, &[((-1, -1), LIGHT), ((0, 0), DARK)]), None),
        Section::new(say!(ch_chain).of(lang), say!(ch_chain_text).of(lang)).showing(
            moving(2, &[((-2, 2), LIGHT), ((-1, 1), DARK), ((-1, -1), DARK)]),
            None,
        ),
        Section::new(say!(ch_huff).of(lang), say!(ch_huff_text).of(lang))
            .showing(huffing(orientation), None),
        Section::new(say!(ch_crown).of(lang), say!(ch_crown_text, ends).of(lang))
            .showing(crowning(board, game), None),
        Section::new(say!(ch_king).of(lang), say!(ch_king_text).of(lang))
            .showing(moving(2, &[((0, 0), KING)]), None),
        Section::new(
            say!(ch_king_capture).of(lang),
            say!(ch_king_capture_text).of(lang),
        )
        .showing(moving(2, &[((-2, 2), KING), ((0, 0), DARK)]), None),
        Section::new(
            say!(our_suggestions).of(lang),
            say!(ch_suggestions_text, unknown).of(lang),
        ),
    ]
}

/// A small round board with pieces set out from its centre, and the layers that `draw` adds.
fn staged(
    orientation: Orientation,
    reach: i32,
    placed: &[(Step, Piece)],
    draw: impl FnOnce(&Position<'_>, &[usize]) -> Vec<Layer>,
) -> Figure {
    let board = Board::new(Shape::hexagon(reach as u16 + 1), orientation).expect("a small board");
    let (rules, centre) = (Rules::new(&board, 1), orientation.cell(reach, 2 * reach));
    let position = rules.position(
        placed
            .iter()
            .map(|&(offset, piece)| (centre.step(offset), piece)),
    );
    let cells: Vec<usize> = placed
        .iter()
        .filter_map(|(offset, _)| board.index(centre.step(*offset)))
        .collect();
    Figure::blank(board.clone())
        .with(pieces(&position))
        .with(draw(&position, &cells))
}

fn huffing(orientation: Orientation) -> Figure {
    staged(
        orientation,
        2,
        &[((-1, 1), LIGHT), ((0, 0), DARK), ((2, 2), LIGHT)],
        |position, cells| {
            let (rules, played) = (
                position.rules,
                position
                    .steps(cells[2])
                    .next()
                    .expect("it has room to step"),
            );
            let dashed = |jump: engine::Move| {
                Layer::through(
                    &rules.cells(&jump.path),
                    Pen {
                        dashes: Dashes::Dashed,
                        ..Pen::ARROW
                    },
                    Trace::Jumps,
                )
            };
            let missed = position
                .captures(cells[0])
                .into_iter()
                .flatten()
                .map(dashed);
            let huffed = Layer::cells(rules.cells(&position.huffed(&played)), Look::struck());
            shown(rules, &played, &Pen::ARROW)
                .into_iter()
                .chain(missed)
                .chain([huffed])
                .collect()
        },
    )
}

/// The far end of the real board, with a man about to step on to a crowning cell.
fn crowning(board: &Board, game: &Checkers) -> Figure {
    let (low, high) = board.bounds();
    let is_crowning = |cell: Cell| engine::crowns(board, game.crown_rows, false, cell);
    let step_in = |from: Cell| Some([from, board.neighbours(from).find(|&to| is_crowning(to))?]);
    let near_end =
        engine::home(board, game.crown_rows + 2, true).filter(|&cell| !is_crowning(cell));
    let step = near_end
        .filter_map(step_in)
        .min_by_key(|[from, _]| ((2 * from.x - low.x - high.x).abs(), from.y));
    let from = step.map_or(board.cells()[0], |[from, _]| from);
    let arrow = step.map(|step| Layer::through(&step, Pen::ARROW, Trace::Jumps));
    Figure::blank(board.near(from, 1))
        .with([
            game.crowning(board),
            Layer::cells([from], Look::marked(Mark::Light)),
        ])
        .with(arrow)
}
