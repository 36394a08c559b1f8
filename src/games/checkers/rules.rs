//! The printed rules of checkers, in our own words, with diagrams.

use super::{
    Checkers,
    engine::{self, DARK, LIGHT, LIGHT_KING, Piece, Position, Rules},
    figures::{moves_of, pieces, shown},
};
use crate::{
    content::{Dashes, Figure, Layer, Look, Mark, Pen, Section, Trace},
    games::section,
    hex::{Board, Cell, Orientation, Shape, Step},
    i18n::{Lang, Phrase, say},
};

/// Pieces, each with its offset from the centre of a small board. The first is the one that moves.
type Placed<'a> = &'a [(Step, Piece)];

/// The example positions that need more than a cell and its neighbours. They are as nearly horizontal as the
/// grid allows, since a low diagram leaves the page room for larger cells.
struct Positions {
    chain: Placed<'static>,
    /// In order: the piece that had to capture, the enemy that it could take, and the piece that moved instead.
    huffing: Placed<'static>,
    king_capture: Placed<'static>,
    /// How many lines of cells the positions take above and below the centre.
    lines: i32,
}

const FLAT: Positions = Positions {
    chain: &[((-2, 2), LIGHT), ((-1, 1), DARK), ((-1, -1), DARK)],
    huffing: &[((-1, 1), LIGHT), ((0, 0), DARK), ((2, 2), LIGHT)],
    king_capture: &[((-2, 2), LIGHT_KING), ((0, 0), DARK)],
    lines: 2,
};
const POINTY: Positions = Positions {
    chain: &[((-3, 1), LIGHT), ((-1, 1), DARK), ((2, 0), DARK)],
    huffing: &[((-4, 0), LIGHT), ((-2, 0), DARK), ((3, 1), LIGHT)],
    king_capture: &[((-4, 0), LIGHT_KING), ((0, 0), DARK)],
    lines: 1,
};

pub fn sections(lang: Lang, field: &Figure, game: &Checkers) -> Vec<Section> {
    let board = &*field.board;
    let orientation = board.orientation();
    let marks = field.pick(|look| look.mark);
    let men = marks
        .iter()
        .filter(|(_, mark)| *mark == Mark::Light)
        .count();
    let full_size = marks
        .into_iter()
        .map(|(cell, mark)| Layer::cells([cell], Look::marked(mark)));
    let start = Figure::blank(field.board.clone())
        .with(field.layers.clone())
        .with(full_size);
    let ends = engine::home(board, game.crown_rows, true).count();
    let (ways, unknown, positions) = match orientation {
        Orientation::Flat => (say!(three_ways), say!(ch_guessed), FLAT),
        Orientation::Pointy => (say!(two_ways), say!(ch_unseen), POINTY),
    };
    let small = Stage::new(orientation, 1, i32::MAX);
    let low = Stage::new(orientation, 2, positions.lines);
    let round = Stage::new(orientation, 2, i32::MAX);
    let illustrated = |heading: Phrase, text: Phrase, figure: Figure| {
        section(lang, heading, text).showing(figure, None)
    };
    vec![
        illustrated(say!(ch_start), say!(ch_start_text, men), start),
        illustrated(
            say!(ch_step),
            say!(ch_step_text, ways),
            small.moves(&[((0, 0), LIGHT)]),
        ),
        illustrated(
            say!(ch_capture),
            say!(ch_capture_text),
            small.moves(&[((-1, -1), LIGHT), ((0, 0), DARK)]),
        ),
        illustrated(
            say!(ch_chain),
            say!(ch_chain_text),
            low.moves(positions.chain),
        ),
        illustrated(
            say!(ch_huff),
            say!(ch_huff_text),
            low.huffing(positions.huffing),
        ),
        illustrated(
            say!(ch_crown),
            say!(ch_crown_text, ends),
            crowning(board, game),
        ),
        illustrated(
            say!(ch_king),
            say!(ch_king_text),
            round.moves(&[((0, 0), LIGHT_KING)]),
        ),
        illustrated(
            say!(ch_king_capture),
            say!(ch_king_capture_text),
            low.moves(positions.king_capture),
        ),
        section(
            lang,
            say!(our_suggestions),
            say!(ch_suggestions_text, unknown),
        ),
    ]
}

/// A small hexagonal board for example positions. Only `lines` lines above and below the centre are shown.
struct Stage {
    board: Board,
    centre: Cell,
    lines: i32,
}

impl Stage {
    fn new(orientation: Orientation, reach: i32, lines: i32) -> Self {
        let board =
            Board::new(Shape::hexagon(reach as u16 + 1), orientation).expect("a small board");
        Self {
            board,
            centre: orientation.cell(reach, 2 * reach),
            lines,
        }
    }

    /// A figure of the position, plus the layers that `draw` makes from it and from its pieces' cell indices.
    fn figure(
        &self,
        placed: Placed<'_>,
        draw: impl FnOnce(&Position<'_>, &[usize]) -> Vec<Layer>,
    ) -> Figure {
        let rules = Rules::new(&self.board, 1);
        let placed = placed
            .iter()
            .map(|&(offset, piece)| (self.centre.step(offset), piece));
        let cells = Vec::from_iter(
            placed
                .clone()
                .filter_map(|(cell, _)| self.board.index(cell)),
        );
        let position = rules.position(placed);
        let visible = self
            .board
            .part(|cell| (cell.y - self.centre.y).abs() <= self.lines);
        Figure::blank(visible.expect("the centre"))
            .with(pieces(&position))
            .with(draw(&position, &cells))
    }

    fn moves(&self, placed: Placed<'_>) -> Figure {
        self.figure(placed, |position, cells| {
            let moves = moves_of(position, cells[0]).unwrap_or_default();
            moves
                .iter()
                .flat_map(|played| shown(position.rules, played, &Pen::ARROW))
                .collect()
        })
    }

    fn huffing(&self, placed: Placed<'_>) -> Figure {
        self.figure(placed, |position, cells| {
            let rules = position.rules;
            let played = position
                .steps(cells[2])
                .next()
                .expect("it has room to step");
            let mut layers = Vec::from(shown(rules, &played, &Pen::ARROW));
            for missed in position.captures(cells[0]).unwrap_or_default() {
                let dashed = Pen {
                    dashes: Dashes::Dashed,
                    ..Pen::ARROW
                };
                layers.push(Layer::through(
                    &rules.cells(&missed.path),
                    dashed,
                    Trace::Jumps,
                ));
            }
            layers.push(Layer::cells(
                rules.cells(&position.huffed(&played)),
                Look::struck(),
            ));
            layers
        })
    }
}

/// The far end of the real board, with a man about to step on to a crowning cell.
fn crowning(board: &Board, game: &Checkers) -> Figure {
    let (low, high) = board.bounds();
    let is_crowning = |cell: Cell| engine::crowns(board, game.crown_rows, false, cell);
    let step_in = |from: Cell| Some([from, board.neighbours(from).find(|&to| is_crowning(to))?]);
    let near_end =
        engine::home(board, game.crown_rows + 2, true).filter(|&cell| !is_crowning(cell));
    let from_the_middle = |[from, _]: &[Cell; 2]| ((2 * from.x - low.x - high.x).abs(), from.y);
    let step = near_end.filter_map(step_in).min_by_key(from_the_middle);
    let from = step.map_or(board.cells()[0], |[from, _]| from);
    let man = Layer::cells([from], Look::marked(Mark::Light));
    let arrow = step.map(|step| Layer::through(&step, Pen::ARROW, Trace::Jumps));
    Figure::blank(board.near(from, 1))
        .with([game.crowning(board), man])
        .with(arrow)
}
