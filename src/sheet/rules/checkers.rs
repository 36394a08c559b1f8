//! The rules of checkers, in our own words.

use super::Section;
use crate::{
    diagnostic::{Lang, say},
    games::checkers::{self, Move, Piece, Position},
    hex::{Board, Cell, Orientation, Shape, Step},
    sheet::{Arrow, Field, Look},
    spec::Mark,
};

const LIGHT: Piece = Piece { dark: false, king: false };
const DARK: Piece = Piece { dark: true, king: false };
const KING: Piece = Piece { dark: false, king: true };

pub fn sections(lang: Lang, field: &Field, crown_rows: i32) -> Vec<Section> {
    let orientation = field.board.orientation();
    let is_of_light = |look: &&Look| look.mark == Some(Mark::Piece { dark: false, king: false });
    let men = field.looks.iter().filter(is_of_light).count();
    let ends = checkers::home(&field.board, crown_rows, true).count();
    let is_flat = orientation == Orientation::Flat;
    let (ways, ways_ru) = if is_flat { ("three", "трёх") } else { ("two", "двух") };
    let (unknown, unknown_ru) = match is_flat {
        true => (
            "The board's length and the starting cells are our guess.",
            "Длина доски и начальные соты — наше предположение.",
        ),
        false => (
            "We have not seen the book's rules for this variant: all of this page follows variant 1.",
            "Правил этого варианта в книге мы не видели: вся страница составлена по образцу варианта 1.",
        ),
    };
    // Positions use diagonal steps only, which both orientations have.
    let moving =
        |reach: i32, pieces: &[(Step, Piece)]| staged(orientation, reach, pieces, |at, cells| at.moves(cells[0]));

    vec![
        Section::new(lang, &say!("1. The start", "1. Начало"), &say!(
            "Two players sit at opposite ends. Each puts pieces on the circles at that end, {men} a side, crown side \
             down, and they move in turn. Whoever takes all the other's pieces wins.",
            "Двое садятся друг напротив друга. Каждый ставит шашки на кружки у своего края (по {men}) короной вниз. \
             Ходят по очереди. Побеждает тот, кто снимет все шашки соперника."
        ))
        .showing(Field { looks: field.looks.clone(), ..Field::blank(field.board.clone()) }, None),
        Section::new(lang, &say!("2. A step", "2. Ход"), &say!(
            "A piece steps to an empty neighbouring cell, in one of {ways} forward directions. In these pictures \
             light plays upwards.",
            "Шашка ходит на свободную соседнюю соту в одном из {ways_ru} направлений вперёд. На рисунках светлые \
             идут вверх."
        ))
        .showing(moving(1, &[((0, 0), LIGHT)]), None),
        Section::new(lang, &say!("3. A capture", "3. Взятие"), &say!(
            "Jump over a neighbouring enemy piece to the empty cell behind it, and take it off. You may capture in \
             all six directions, even backwards. If you can capture, you must.",
            "Перепрыгните через соседнюю шашку соперника на свободную соту за ней и снимите её. Бить можно во всех \
             шести направлениях, даже назад. Если бить можно, бить обязательно."
        ))
        .showing(moving(1, &[((-1, -1), LIGHT), ((0, 0), DARK)]), None),
        Section::new(lang, &say!("4. A double capture", "4. Несколько взятий"), &say!(
            "If the piece can capture again from where it lands, it must go on in the same move.",
            "Если с новой соты шашка может бить снова, она обязана продолжить тем же ходом."
        ))
        .showing(moving(2, &[((-2, 2), LIGHT), ((-1, 1), DARK), ((-1, -1), DARK)]), None),
        Section::new(lang, &say!("5. Huffing", "5. «За фука»"), &say!(
            "A piece that had to capture and did not is taken off. Here light made another move instead of the \
             dashed jump, and loses the crossed piece.",
            "Шашку, которая должна была бить и не побила, снимают с доски. Здесь светлые сделали другой ход вместо \
             прыжка (пунктир) и теряют зачёркнутую шашку."
        ))
        .showing(huffing(orientation), None),
        Section::new(lang, &say!("6. Crowning", "6. Дамка"), &say!(
            "A piece that reaches a cell with a crown at the far end (there are {ends}) becomes a king. Turn it over.",
            "Шашка, дошедшая до соты с короной у дальнего края (их {ends}), становится дамкой. Переверните её."
        ))
        .showing(crowning(field, crown_rows), None),
        Section::new(lang, &say!("7. A king's move", "7. Ход дамки"), &say!(
            "A king moves any number of empty cells along a straight line, forwards or back.",
            "Дамка ходит по прямой на любое число свободных сот, вперёд и назад."
        ))
        .showing(moving(2, &[((0, 0), KING)]), None),
        Section::new(lang, &say!("8. A king's capture", "8. Дамка бьёт"), &say!(
            "A king captures along a line, from any distance.",
            "Дамка бьёт по прямой с любого расстояния."
        ))
        .showing(moving(2, &[((-2, 2), KING), ((0, 0), DARK)]), None),
        Section::new(lang, &say!("Our suggestions, not from the book", "Наши предложения (не из книги)"), &say!(
            "Light starts. A player who cannot move loses. A piece is crowned only if its move ends on a crown. A king \
             may land on any empty cell behind the piece it takes. If neither side can win, agree on a draw. {unknown}",
            "Начинают светлые. Кто не может пойти, проиграл. Дамкой шашка становится, только закончив ход на короне. \
             После взятия дамка встаёт на любую свободную соту за шашкой. Если никто не может победить — ничья. \
             {unknown_ru}"
        )),
    ]
}

/// A small round board with `pieces` set out from its centre, showing the moves that `choose` picks.
fn staged(
    orientation: Orientation,
    reach: i32,
    pieces: &[(Step, Piece)],
    choose: impl FnOnce(&Position<'_>, &[Cell]) -> Vec<Move>,
) -> Field {
    let board = Board::new(Shape::hexagon(reach as u16 + 1), orientation).expect("a small board");
    let centre = orientation.cell(reach, 2 * reach);
    let cells: Vec<Cell> = pieces.iter().map(|(offset, _)| centre.step(*offset)).collect();
    let position =
        Position { board: &board, pieces: cells.iter().zip(pieces).map(|(cell, it)| (*cell, it.1)).collect() };
    let mut field = Field::blank(board.clone());
    for (&cell, &Piece { dark, king }) in &position.pieces {
        field.mark([cell], Mark::Piece { dark, king });
    }
    show_moves(&mut field, &choose(&position, &cells));
    field
}

/// Arrows along the moves, and crosses on what they capture.
pub(super) fn show_moves(field: &mut Field, moves: &[Move]) {
    for played in moves {
        field.arrows.push(Arrow { path: played.path.clone(), dashed: false });
        field.paint(played.captured.iter().copied(), |look| look.struck = true);
    }
}

fn huffing(orientation: Orientation) -> Field {
    let (mut missed, mut huffed) = (Vec::new(), Vec::new());
    let mut field = staged(orientation, 2, &[((-1, 1), LIGHT), ((0, 0), DARK), ((2, 2), LIGHT)], |position, cells| {
        let played: Vec<Move> = position.steps(cells[2]).into_iter().take(1).collect();
        (missed, huffed) = (position.captures(cells[0]), position.huffed(&played[0]));
        played
    });
    field.arrows.extend(missed.into_iter().map(|jump| Arrow { path: jump.path, dashed: true }));
    field.paint(huffed, |look| look.struck = true);
    field
}

/// The far end of the real board, with a man stepping on to a crowning cell.
fn crowning(field: &Field, crown_rows: i32) -> Field {
    let board = &field.board;
    let (low, high) = board.bounds();
    let is_crowning = |cell: Cell| checkers::crowns(board, crown_rows, false, cell);
    let step_in = |from: Cell| {
        let position = Position { board, pieces: [(from, LIGHT)].into() };
        position.steps(from).into_iter().find(|step| is_crowning(step.path[1]))
    };
    let near_end = checkers::home(board, crown_rows + 2, true).filter(|&cell| !is_crowning(cell));
    let step =
        near_end.filter_map(step_in).min_by_key(|step| ((2 * step.path[0].x - low.x - high.x).abs(), step.path[0].y));
    let (from, to) = step.map_or((board.cells()[0], None), |step| (step.path[0], Some(step.path[1])));

    let part = board.near(from, 2);
    let mut diagram =
        Field::blank(part.part(|cell| cell.y <= from.y + board.orientation().swap((2, 1)).0).unwrap_or(part));
    for (cell, real) in field.cells().filter(|(cell, _)| is_crowning(*cell)) {
        diagram.paint([cell], |look| (look.fill, look.crowning) = (real.fill, Some(cell) != to));
    }
    diagram.mark([from], Mark::Piece { dark: false, king: false });
    diagram.mark(to, Mark::Piece { dark: false, king: true });
    diagram.arrows.extend(to.map(|to| Arrow { path: vec![from, to], dashed: false }));
    diagram
}
