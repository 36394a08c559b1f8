//! The placer against a checker and an exhaustive search that share no code with it, and the book's
//! checkers rules.

use std::collections::BTreeSet;

use super::{
    checkers::engine::{
        DARK, LIGHT, LIGHT_KING, Move, Piece, Position, Rules, TooManyMoves, crowns, home,
    },
    sea_battle::fleet::{self, NoPlacement, Ship},
};
use crate::hex::{Board, Cell, Orientation, Outline, Shape};

const CLASSIC: [usize; 10] = [4, 3, 3, 2, 2, 2, 1, 1, 1, 1];

fn flat(columns: u16, rows: u16) -> Board {
    Board::new(Shape::rectangle(columns, rows), Orientation::Flat).unwrap()
}

/// The squared distance between centres, times four, with a cell one unit wide: 4 for neighbours.
fn apart(board: &Board, a: Cell, b: Cell) -> i32 {
    let (across, along) = if board.orientation() == Orientation::Flat {
        (a.x - b.x, a.y - b.y)
    } else {
        (a.y - b.y, a.x - b.x)
    };
    3 * across * across + along * along
}

fn is_ship(board: &Board, ship: &[Cell]) -> bool {
    let is_straight = (0..)
        .zip(ship)
        .all(|(index, &cell)| apart(board, ship[0], cell) == 4 * index * index);
    is_straight
        && ship
            .windows(2)
            .all(|pair| apart(board, pair[0], pair[1]) == 4)
        && ship.iter().all(|it| board.cells().contains(it))
}

fn are_clear(board: &Board, a: &[Cell], b: &[Cell]) -> bool {
    a.iter()
        .all(|&one| b.iter().all(|&other| apart(board, one, other) > 4))
}

fn assert_legal(board: &Board, lengths: &[usize], ships: &[Ship]) {
    let mut found: Vec<usize> = ships.iter().map(Vec::len).collect();
    found.sort_by(|a, b| b.cmp(a));
    assert_eq!(found, lengths);
    for (index, ship) in ships.iter().enumerate() {
        assert!(
            is_ship(board, ship)
                && ships[..index]
                    .iter()
                    .all(|other| are_clear(board, ship, other)),
            "{ships:?}"
        );
    }
}

fn every_ship(board: &Board, length: usize) -> Vec<Ship> {
    let mut ships: Vec<Ship> = board.cells().iter().map(|&cell| vec![cell]).collect();
    for _ in 1..length {
        let longer = ships.iter().flat_map(|ship| {
            board
                .cells()
                .iter()
                .map(|&cell| [&ship[..], &[cell]].concat())
        });
        ships = longer
            .filter(|ship| is_ship(board, ship) && ship.is_sorted())
            .collect();
    }
    ships
}

fn exists(board: &Board, options: &[Vec<Ship>], placed: &[Cell]) -> bool {
    let Some((first, rest)) = options.split_first() else {
        return true;
    };
    first
        .iter()
        .any(|ship| are_clear(board, ship, placed) && exists(board, rest, &[placed, ship].concat()))
}

#[test]
fn seeded_fleets_are_legal_and_differ() {
    assert_eq!(every_ship(&flat(10, 10), 2).len(), 261);
    let mut seen = BTreeSet::new();
    for board in [
        flat(10, 10),
        flat(7, 7),
        Board::new(Shape::hexagon(6), Orientation::Pointy).unwrap(),
    ] {
        for (seed, copy) in (0..12).flat_map(|seed| [(seed, 0), (seed, 1)]) {
            let ships = fleet::place(&board, &CLASSIC, seed, copy).unwrap();
            assert_legal(&board, &CLASSIC, &ships);
            assert_eq!(fleet::touching(&board, &ships), []);
            seen.insert(ships);
        }
    }
    assert!(seen.len() > 60, "{}", seen.len());
}

#[test]
fn the_placer_agrees_with_exhaustive_search() {
    let mut random = fastrand::Rng::with_seed(4);
    let mut verdicts = BTreeSet::new();
    for _ in 0..120 {
        let orientation = random
            .choice([Orientation::Flat, Orientation::Pointy])
            .unwrap();
        let cells = Shape::rectangle(random.u16(2..6), random.u16(2..5))
            .cells(orientation)
            .filter(|_| random.u8(..9) > 0);
        let board = Board::from_cells(cells, orientation).unwrap();
        let mut lengths: Vec<usize> = (0..random.usize(2..6))
            .map(|_| random.choice([1, 1, 2, 2, 3, 4]).unwrap())
            .collect();
        lengths.sort_by(|a, b| b.cmp(a));
        let options: Vec<Vec<Ship>> = lengths
            .iter()
            .map(|&length| every_ship(&board, length))
            .collect();
        let searched = super::sea_battle::packing::search(
            &board,
            &lengths,
            &mut super::random::Random::new(1, 0),
        );
        for result in [fleet::place(&board, &lengths, 0, 0), searched] {
            assert_eq!(
                result.is_ok(),
                exists(&board, &options, &[]),
                "{lengths:?} on {board:?}"
            );
            assert_ne!(result, Err(NoPlacement::GaveUp));
            verdicts.insert(
                format!("{:?}", result.as_ref().err())
                    .chars()
                    .take(10)
                    .collect::<String>(),
            );
            result
                .iter()
                .for_each(|ships| assert_legal(&board, &lengths, ships));
        }
    }
    assert_eq!(verdicts.len(), 4, "{verdicts:?}");
}

#[test]
fn a_fleet_that_cannot_fit_says_why() {
    assert_eq!(
        fleet::place(&flat(3, 5), &[6], 0, 0),
        Err(NoPlacement::TooLong { ship: 6, line: 5 })
    );
    // An m × n rectangle has 2(mn + m + n) corners.
    assert_eq!(
        fleet::place(&flat(5, 5), &CLASSIC, 0, 0),
        Err(NoPlacement::TooFewCorners {
            needed: 100,
            corners: 70
        })
    );
    assert_eq!(
        fleet::place(&flat(2, 2), &[2, 1], 0, 0),
        Err(NoPlacement::Exhausted)
    );
}

#[test]
fn the_longest_line_is_found_in_any_direction() {
    let mut random = fastrand::Rng::with_seed(2);
    for orientation in [Orientation::Flat, Orientation::Pointy].repeat(8) {
        let cells = Shape::hexagon(3)
            .cells(orientation)
            .filter(|_| random.u8(..5) > 0);
        let board = Board::from_cells(cells, orientation).unwrap();
        let line = (1..=5)
            .rfind(|&length| !every_ship(&board, length).is_empty())
            .unwrap();
        assert_eq!(
            fleet::place(&board, &[6], 0, 0),
            Err(NoPlacement::TooLong { ship: 6, line }),
            "{board:?}"
        );
    }
}

#[test]
fn a_full_board_is_found_by_the_search_and_a_hard_one_is_given_up() {
    // One colour of the three-colouring: no two of its 31 cells touch.
    let board = Board::new(Shape::hexagon(6), Orientation::Flat).unwrap();
    assert_legal(
        &board,
        &[1; 31],
        &fleet::place(&board, &[1; 31], 0, 0).unwrap(),
    );
    let hard = [vec![5; 4], vec![4; 6], vec![3; 8], vec![2; 12], vec![1; 12]].concat();
    assert_eq!(
        fleet::place(&flat(15, 15), &hard, 0, 0),
        Err(NoPlacement::GaveUp)
    );
}

#[test]
fn dots_go_round_a_ship_and_touching_ships_are_found() {
    let board = flat(10, 10);
    let cell = Cell::new;
    assert_eq!(board.around(&[cell(8, 4), cell(7, 3)]).len(), 8);
    assert_eq!(board.around(&[cell(0, 0)]), [cell(0, 2), cell(1, 1)].into());
    let ships = [
        vec![cell(0, 0), cell(0, 2)],
        vec![cell(1, 3)],
        vec![cell(4, 4)],
    ];
    assert_eq!(fleet::touching(&board, &ships), [cell(0, 2), cell(1, 3)]);
}

fn checkers(orientation: Orientation) -> Board {
    Board::new(
        Shape {
            outline: Outline::Rectangle {
                even_high: false,
                alternating: true,
            },
            columns: 7,
            rows: 7,
        },
        orientation,
    )
    .unwrap()
}

fn position<'a>(rules: &'a Rules<'a>, pieces: &[(i32, i32, Piece)]) -> Position<'a> {
    rules.position(pieces.iter().map(|&(x, y, piece)| (Cell::new(x, y), piece)))
}

/// The legal moves, each as the places that its piece stands on. The first piece says whose move it
/// is.
fn moves(board: &Board, pieces: &[(i32, i32, Piece)]) -> Vec<Vec<(i32, i32)>> {
    let rules = Rules::new(board, 1);
    let position = Position {
        dark_moves: pieces[0].2.dark,
        ..position(&rules, pieces)
    };
    let path = |played: Move| {
        rules
            .cells(&played.path)
            .iter()
            .map(|cell| (cell.x, cell.y))
            .collect()
    };
    position
        .legal_moves()
        .unwrap()
        .into_iter()
        .map(path)
        .collect()
}

fn ends(moves: Vec<Vec<(i32, i32)>>) -> BTreeSet<(i32, i32)> {
    moves.iter().map(|path| path[path.len() - 1]).collect()
}

#[test]
fn seven_pieces_start_and_four_cells_crown() {
    let board = checkers(Orientation::Flat);
    assert_eq!(
        [(2, true), (2, false), (1, true)].map(|(rows, dark)| home(&board, rows, dark).count()),
        [7, 7, 4]
    );
    assert!(home(&board, 1, true).all(|cell| cell.y == 0
        && crowns(&board, 1, false, cell)
        && !crowns(&board, 1, true, cell)));
    assert!(home(&board, 1, false).all(|cell| cell.y == 12));
    assert_eq!(home(&checkers(Orientation::Pointy), 1, false).count(), 7);
    let without_its_top = board.part(|cell| cell.y > 0).unwrap();
    assert_eq!(
        home(&without_its_top, 1, true)
            .map(|cell| cell.y)
            .collect::<Vec<_>>(),
        [1, 1, 1]
    );
}

#[test]
fn a_man_steps_forward_three_ways_or_two() {
    let one = checkers(Orientation::Flat);
    let two = checkers(Orientation::Pointy);
    let steps = |board, x, y, piece| ends(moves(board, &[(x, y, piece)]));
    assert_eq!(steps(&one, 3, 7, LIGHT), [(2, 6), (3, 5), (4, 6)].into());
    assert_eq!(steps(&one, 3, 7, DARK), [(2, 8), (3, 9), (4, 8)].into());
    assert_eq!(steps(&two, 7, 3, LIGHT), [(6, 2), (8, 2)].into());
    assert_eq!(steps(&two, 7, 3, DARK), [(6, 4), (8, 4)].into());
}

#[test]
fn capture_is_compulsory_backwards_too_and_goes_on() {
    let board = checkers(Orientation::Flat);
    assert_eq!(
        moves(
            &board,
            &[(2, 4, LIGHT), (2, 6, DARK), (3, 7, DARK), (1, 3, LIGHT)]
        ),
        [[(2, 4), (2, 8), (4, 6)]]
    );
    assert_eq!(
        ends(moves(&board, &[(2, 4, LIGHT), (2, 6, DARK), (2, 8, DARK)])),
        [(1, 3), (2, 2), (3, 3)].into()
    );
    // Round a triangle, and home to the cell that it left.
    let round = moves(
        &board,
        &[(2, 4, LIGHT), (2, 6, DARK), (3, 7, DARK), (3, 5, DARK)],
    );
    assert_eq!((round.len(), ends(round)), (2, [(2, 4)].into()));
}

#[test]
fn a_king_goes_and_captures_along_lines() {
    let board = checkers(Orientation::Flat);
    assert_eq!(moves(&board, &[(0, 12, LIGHT_KING)]).len(), 12);
    assert_eq!(
        ends(moves(
            &board,
            &[(0, 12, LIGHT_KING), (0, 6, DARK), (0, 0, LIGHT)]
        )),
        [(0, 4), (0, 2)].into()
    );
}

#[test]
fn a_piece_that_did_not_capture_is_huffed() {
    let board = checkers(Orientation::Flat);
    let (rules, at) = (Rules::new(&board, 1), |x, y| {
        board.index(Cell::new(x, y)).unwrap()
    });
    let position = position(&rules, &[(2, 8, LIGHT), (2, 6, DARK), (6, 12, LIGHT)]);
    assert_eq!(
        position.huffed(&position.steps(at(6, 12)).next().unwrap()),
        [at(2, 8)]
    );
    assert!(
        position
            .huffed(&position.legal_moves().unwrap()[0])
            .is_empty()
    );
}

#[test]
fn a_move_captures_crowns_and_ends_the_game() {
    let board = checkers(Orientation::Flat);
    let rules = Rules::new(&board, 1);
    let before = position(&rules, &[(2, 4, LIGHT), (2, 2, DARK)]);
    let after = before.apply(&before.legal_moves().unwrap()[0]);
    assert_eq!(
        [before.side(true).count(), after.side(true).count()],
        [1, 0]
    );
    assert!(
        after.dark_moves && after.cells[board.index(Cell::new(2, 0)).unwrap()] == Some(LIGHT_KING)
    );
    assert_eq!(
        position(&rules, &[(0, 0, LIGHT), (6, 6, DARK)]).legal_moves(),
        Ok(Vec::new())
    );
}

#[test]
fn captures_past_counting_are_refused_and_not_cut_short() {
    let board = flat(21, 21);
    let rules = Rules::new(&board, 1);
    let is_landing = |cell: &Cell| cell.x % 2 == 0 && (cell.y - cell.x) % 4 == 0;
    let men = board
        .cells()
        .iter()
        .filter(|cell| !is_landing(cell))
        .map(|&cell| (cell, DARK));
    assert_eq!(
        rules
            .position(men.chain([(Cell::new(10, 22), LIGHT)]))
            .legal_moves(),
        Err(TooManyMoves)
    );
}
