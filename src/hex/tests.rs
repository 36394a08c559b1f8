//! Seeded properties of the engine. Expected values come from geometry and from the book.

use std::collections::{BTreeMap, BTreeSet};

use super::*;
use crate::geom::Rect;

const FORMS: [Outline; 8] = [
    Outline::Rectangle {
        even_high: false,
        alternating: false,
    },
    Outline::Rectangle {
        even_high: true,
        alternating: false,
    },
    Outline::Rectangle {
        even_high: false,
        alternating: true,
    },
    Outline::Rectangle {
        even_high: true,
        alternating: true,
    },
    Outline::Hexagon,
    Outline::Rhombus(Lean::Forward),
    Outline::Rhombus(Lean::Back),
    Outline::Triangle,
];
const NUMBERINGS: [Numbering; 6] = [
    Numbering::HalfRows,
    Numbering::Rows,
    Numbering::Slanted(Lean::Forward),
    Numbering::Slanted(Lean::Back),
    Numbering::Slanted(Lean::Diamond),
    Numbering::Chess,
];
const BOTH: [Orientation; 2] = [Orientation::Flat, Orientation::Pointy];

fn shape(random: &mut fastrand::Rng) -> (Shape, Orientation) {
    let form = random.choice(FORMS).unwrap();
    let columns = random.u16(1..13);
    let rows = if form.is_regular() {
        columns
    } else {
        random.u16(1..13)
    };
    (
        Shape {
            outline: form,
            columns,
            rows,
        },
        random.choice(BOTH).unwrap(),
    )
}

/// Boards of every shape, half of them with holes.
fn boards() -> impl Iterator<Item = (Board, fastrand::Rng)> {
    (0..200).filter_map(|seed| {
        let mut random = fastrand::Rng::with_seed(seed);
        let (shape, orientation) = shape(&mut random);
        let cells = shape
            .cells(orientation)
            .filter(|_| seed % 2 == 0 || random.u8(..5) > 0);
        Some((Board::from_cells(cells, orientation)?, random))
    })
}

fn axis(letters: Option<&str>) -> Axis {
    Axis {
        letters: letters.map(|name| Alphabet::named(name).unwrap()),
        start: 1,
        reversed: false,
    }
}

fn scheme(numbering: Numbering, axes: [Axis; 2]) -> Scheme {
    Scheme {
        numbering,
        axes,
        row_first: false,
        separator: String::new(),
        padding: 0,
    }
}

fn book() -> (Board, Addressing) {
    let board = Board::new(Shape::rectangle(10, 10), Orientation::Flat).unwrap();
    let addressing = Addressing::new(
        &scheme(Numbering::HalfRows, [axis(None), axis(Some("russian"))]),
        &board,
    );
    (board, addressing)
}

fn inner(board: &Board) -> Vec<(Vertex, Vertex)> {
    board
        .lanes()
        .flat_map(|lane| board.inner_edges(lane))
        .map(|edge| board.orientation().ends(edge))
        .collect()
}

#[test]
fn the_books_field_and_its_example() {
    let (board, addressing) = book();
    assert_eq!(
        (
            board.cells().len(),
            inner(&board).len(),
            board.outline().concat().len()
        ),
        (100, 261, 78)
    );
    let around = board
        .neighbours(addressing.read("9Д", &board).unwrap())
        .map(|cell| addressing.write(cell));
    assert_eq!(
        around.collect::<Vec<_>>(),
        ["9В", "10Г", "10Е", "9Ё", "8Е", "8Г"]
    );
    let no_cell = |typed: &str| match addressing.read(typed, &board) {
        Err(AddressError::NoCellAt(lines)) => {
            let beside = addressing.beside(lines, &board).join(" ");
            format!("{}: {beside}", addressing.labels(0)[lines[0]])
        }
        other => panic!("{other:?}"),
    };
    assert_eq!(no_cell("1Б"), "1: 1А 1В");
    assert_eq!(no_cell("А2"), "2: 2Б");
    assert_eq!(no_cell("9Е"), "9: 9Д 9Ё");
}

#[test]
fn no_printed_address_passes_for_a_number_and_each_reads_back() {
    let (board, addressing) = book();
    let printed =
        |addressing: &Addressing, typed| addressing.print(addressing.read(typed, &board).unwrap());
    assert_eq!(
        ["1З", "4О", "9Д"].map(|typed| printed(&addressing, typed)),
        ["1-Зэ", "4-О", "9Д"]
    );
    let for_learners = addressing.for_learners();
    assert_eq!(printed(&for_learners, "9Д"), "9-Д");
    for &cell in board.cells() {
        assert_eq!(addressing.read(&for_learners.print(cell), &board), Ok(cell));
    }
}

#[test]
fn addresses_as_people_type_them() {
    let (board, addressing) = book();
    let read = |text: &str| {
        addressing
            .read(text, &board)
            .map(|cell| addressing.write(cell))
    };
    for (typed, meant) in [
        ("в1", "1В"),
        (" 1 в ", "1В"),
        ("В-1", "1В"),
        ("1B", "1В"),
        ("9е\u{308}", "9Ё"),
        ("1и\u{306}", "1Й"),
        ("8E", "8Е"),
    ] {
        assert_eq!(read(typed).as_deref(), Ok(meant), "{typed}");
    }
    for typed in [
        "",
        "1",
        "В",
        "11А",
        "0А",
        "1Я",
        "1D",
        "1В1",
        &"1".repeat(500),
        &format!("1{}В", " ".repeat(100)),
    ] {
        assert_eq!(read(typed), Err(AddressError::Unreadable), "{typed}");
    }
    assert_eq!(read(&format!("1{}В", " ".repeat(30))).as_deref(), Ok("1В"));
}

#[test]
fn the_longest_labels_read_back() {
    let board = Board::new(Shape::rectangle(2, 2), Orientation::Flat).unwrap();
    // Capitals take more bytes than these small letters do.
    let letters = Alphabet::of_letters(vec!["ɐ".repeat(16), "ɑ".repeat(16)]).ok();
    let own = Axis {
        letters,
        ..axis(None)
    };
    for axes in [
        [own.clone(), own.clone()],
        [own.clone(), axis(None)],
        [axis(None), own],
    ] {
        let addressing = Addressing::new(
            &Scheme {
                separator: "ɒ".repeat(16),
                ..scheme(Numbering::Rows, axes)
            },
            &board,
        );
        assert!(
            board
                .cells()
                .iter()
                .all(|&cell| addressing.read(&addressing.write(cell), &board) == Ok(cell))
        );
    }
}

#[test]
fn look_alikes_are_refused_where_the_alphabet_has_both() {
    let board = Board::new(Shape::rectangle(1, 3), Orientation::Flat).unwrap();
    let letters = Alphabet::of_letters(["A", "А", "B"].map(String::from).to_vec()).ok();
    let addressing = Addressing::new(
        &scheme(
            Numbering::Rows,
            [
                axis(None),
                Axis {
                    letters,
                    ..axis(None)
                },
            ],
        ),
        &board,
    );
    let rows = ["1A", "1А", "1В", "01А"]
        .map(|text| addressing.read(text, &board).ok().map(|cell| cell.y / 2));
    assert_eq!(rows, [Some(0), Some(1), Some(2), None]);
}

#[test]
fn numbers_are_padded_until_they_cannot_be_confused() {
    let board = Board::new(Shape::rectangle(12, 9), Orientation::Flat).unwrap();
    let plain = scheme(Numbering::Rows, [axis(None), axis(None)]);
    let first = |scheme: &Scheme| Addressing::new(scheme, &board).write(board.cells()[1]);
    assert_eq!(first(&plain), "012");
    assert_eq!(
        first(&Scheme {
            separator: ".".into(),
            ..plain.clone()
        }),
        "1.2"
    );
    assert_eq!(
        first(&Scheme {
            padding: 2,
            row_first: true,
            ..plain.clone()
        }),
        "0201"
    );
    let from_three = Axis {
        start: 3,
        ..axis(None)
    };
    assert_eq!(
        first(&Scheme {
            axes: [
                Axis {
                    start: 40,
                    ..axis(None)
                },
                from_three
            ],
            ..plain.clone()
        }),
        "4004"
    );
    assert!(Addressing::new(&plain, &board).read("12", &board).is_err());
    let dotted = Addressing::new(
        &Scheme {
            separator: ".".into(),
            padding: 2,
            ..plain
        },
        &board,
    );
    assert_eq!(
        ["01.02", "1.2", "1-02"].map(|text| dotted.read(text, &board)),
        [0; 3].map(|_| Ok(board.cells()[1]))
    );
}

#[test]
fn alphabets_run_on_or_refuse_repeats() {
    let russian = Alphabet::named("Russian").unwrap();
    assert_eq!(
        [0, 6, 32, 33, 34, 66].map(|index| russian.label(index)),
        ["А", "Ё", "Я", "АА", "АБ", "БА"]
    );
    assert_eq!(
        [6, 9].map(|index| Alphabet::named("russian_short").unwrap().label(index)),
        ["Ж", "К"]
    );
    assert_eq!(Alphabet::named("latin").unwrap().label(702), "AAA");
    let own =
        |letters: &[&str]| Alphabet::of_letters(letters.iter().map(|it| it.to_string()).collect());
    assert_eq!(
        (own(&["a", "b", "A"]), own(&["a", ""]), own(&[])),
        (Err("A".into()), Err("".into()), Err("".into()))
    );
    assert_eq!(
        (own(&["е", "ё"]).unwrap().limit(), russian.limit()),
        (Some(2), None)
    );
}

#[test]
fn addresses_that_run_together_are_found() {
    let board = Board::new(Shape::rectangle(30, 30), Orientation::Flat).unwrap();
    let clash = |scheme: &Scheme| Addressing::new(scheme, &board).clash(&board);
    let letters = scheme(Numbering::Rows, [axis(Some("latin")), axis(Some("latin"))]);
    assert_eq!(clash(&letters).as_deref(), Some("AAA"));
    assert_eq!(
        clash(&Scheme {
            separator: "-".into(),
            ..letters
        }),
        None
    );
    let digits = Alphabet::of_letters((1..=30).map(|number| number.to_string()).collect()).ok();
    let own = Axis {
        letters: digits,
        ..axis(None)
    };
    for columns in [axis(None), own.clone()] {
        assert_eq!(
            clash(&scheme(Numbering::Rows, [columns, own.clone()])).as_deref(),
            Some("111")
        );
    }
    assert!(
        clash(&Scheme {
            separator: "1".into(),
            ..scheme(Numbering::Rows, [axis(None), axis(None)])
        })
        .is_some()
    );
}

#[test]
fn shapes_have_the_cells_that_arithmetic_gives() {
    for (orientation, n) in BOTH
        .into_iter()
        .flat_map(|orientation| (1..9_u16).map(move |n| (orientation, n)))
    {
        let count = |shape: Shape| Board::new(shape, orientation).unwrap().cells().len() as u16;
        assert_eq!(count(Shape::hexagon(n)), 3 * n * (n - 1) + 1);
        assert_eq!(count(Shape::triangle(n)), n * (n + 1) / 2);
        assert_eq!(
            (count(Shape::rhombus(n, 3)), count(Shape::rectangle(3, n))),
            (3 * n, 3 * n)
        );
    }
    let checkers = |even_high| Shape {
        outline: Outline::Rectangle {
            even_high,
            alternating: true,
        },
        columns: 7,
        rows: 7,
    };
    assert_eq!(
        [false, true].map(|even_high| checkers(even_high).count(Orientation::Flat)),
        [46, 45]
    );
    let board = |columns, rows| Board::new(Shape::rectangle(columns, rows), Orientation::Flat);
    assert_eq!(
        [board(0, 5), board(1000, 500), board(1000, 501)].map(|it| it.is_some()),
        [false, true, false]
    );
    assert_eq!(
        board(3, 2).unwrap().bounds(),
        (Cell::new(0, 0), Cell::new(2, 3))
    );
}

#[test]
fn every_shape_touches_both_axes() {
    let one_low_lane = Shape {
        outline: Outline::Rectangle {
            even_high: true,
            alternating: true,
        },
        columns: 1,
        rows: 1,
    };
    for shape in [
        Shape::hexagon(3),
        Shape::triangle(4),
        Shape::rhombus(3, 2),
        Shape::rectangle(2, 3),
        one_low_lane,
    ] {
        assert_eq!(
            BOTH.map(|it| Board::new(shape, it).unwrap().bounds().0),
            [Cell::new(0, 0); 2],
            "{shape:?}"
        );
    }
}

#[test]
fn corner_cells_are_a_side_apart() {
    for orientation in BOTH {
        for shape in [Shape::hexagon(5), Shape::triangle(5), Shape::rhombus(5, 5)] {
            let corners = shape.corner_cells(orientation);
            let board = Board::new(shape, orientation).unwrap();
            assert_eq!(corners.len(), shape.outline.sides());
            for (index, &corner) in corners.iter().enumerate() {
                assert!(board.contains(corner) && board.neighbours(corner).count() <= 3);
                assert_eq!(
                    orientation.distance(corner, corners[(index + 1) % corners.len()]),
                    4
                );
            }
        }
    }
}

#[test]
fn neighbours_are_the_cells_one_width_away() {
    for (board, _) in boards().take(60) {
        let (orientation, lattice) = (
            board.orientation(),
            Lattice {
                orientation: board.orientation(),
                flats: 7.0,
            },
        );
        for &cell in board.cells() {
            let is_next = |other: &Cell| {
                ((lattice.centre(cell) - lattice.centre(*other)).length() - 7.0).abs() < 1e-9
            };
            let expected: BTreeSet<Cell> = board.cells().iter().copied().filter(is_next).collect();
            assert_eq!(board.neighbours(cell).collect::<BTreeSet<_>>(), expected);
            assert_eq!(board.near(cell, 1).cells().len(), expected.len() + 1);
            assert!(
                expected
                    .iter()
                    .all(|&other| orientation.third(other) != orientation.third(cell))
            );
            for corner in lattice.corners(cell) {
                assert!(
                    ((corner - lattice.centre(cell)).length() - 7.0 / 3.0_f64.sqrt()).abs() < 1e-9
                );
            }
            for step in orientation.steps() {
                assert!(
                    (1..)
                        .zip(board.ray(cell, step))
                        .all(|(far, other)| orientation.distance(cell, other) == far)
                );
            }
        }
    }
}

#[test]
fn a_board_covers_what_the_corners_of_its_cells_span() {
    for (board, _) in boards() {
        let lattice = Lattice {
            orientation: board.orientation(),
            flats: 7.0,
        };
        let corners = board.cells().iter().flat_map(|&cell| lattice.corners(cell));
        assert_eq!(lattice.cover(board.bounds()), Rect::around(corners));
    }
}

#[test]
fn every_edge_comes_once() {
    for (board, _) in boards() {
        let sorted = |(a, b): (Vertex, Vertex)| (a.min(b), a.max(b));
        let mut uses: BTreeMap<(Vertex, Vertex), usize> = BTreeMap::new();
        for corners in board
            .cells()
            .iter()
            .map(|&cell| board.orientation().corners(cell))
        {
            (0..6).for_each(|side| {
                *uses
                    .entry(sorted((corners[side], corners[(side + 1) % 6])))
                    .or_default() += 1
            });
        }
        let outer = board
            .outline()
            .into_iter()
            .flat_map(|it| (0..it.len()).map(move |at| (it[at], it[(at + 1) % it.len()])));
        let mut told: Vec<((Vertex, Vertex), usize)> = inner(&board)
            .into_iter()
            .map(|edge| (sorted(edge), 2))
            .chain(outer.map(|edge| (sorted(edge), 1)))
            .collect();
        told.sort();
        assert_eq!(told, uses.into_iter().collect::<Vec<_>>());
    }
}

#[test]
fn every_address_reads_back_to_its_cell() {
    for (board, mut random) in boards() {
        let names = random
            .choice([
                [None, Some("russian")],
                [Some("latin"), None],
                [None, None],
                [Some("ru-short"), Some("latin")],
            ])
            .unwrap();
        let axes = names.map(|letters| Axis {
            start: random.i64(1..40),
            reversed: random.bool(),
            ..axis(letters)
        });
        let separator = if names.iter().all(Option::is_some) {
            "-"
        } else {
            random.choice(["", ".", "-"]).unwrap()
        };
        let usual = scheme(random.choice(NUMBERINGS).unwrap(), axes);
        let scheme = Scheme {
            row_first: random.bool(),
            separator: separator.into(),
            padding: random.usize(..4),
            ..usual
        };
        let addressing = Addressing::new(&scheme, &board);
        assert_eq!(addressing.clash(&board), None);
        for &cell in board.cells() {
            assert_eq!(
                addressing.read(&addressing.write(cell).to_lowercase(), &board),
                Ok(cell),
                "{scheme:?}"
            );
            if names[0].is_some() != names[1].is_some() {
                let [column, row] = addressing.parts(cell);
                assert_eq!(
                    addressing.read(&format!("{row} {column}"), &board),
                    Ok(cell)
                );
            }
        }
    }
}

#[test]
fn slanting_lines_are_chains_of_neighbours_and_the_rim_holds_their_ends() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..200 {
        let ((shape, orientation), numbering) =
            (shape(&mut random), random.choice(NUMBERINGS).unwrap());
        let board = Board::new(shape, orientation).unwrap();
        let rim = shape.rim(orientation).collect::<BTreeSet<_>>();
        assert!(rim.iter().all(|&cell| board.contains(cell)) && rim.len() <= 12 * 12);
        let addressing = Addressing::new(&scheme(numbering, [axis(None), axis(None)]), &board);
        for (axis, line) in
            (0..2).flat_map(|axis| (0..addressing.labels(axis).len()).map(move |line| (axis, line)))
        {
            let mut cells: Vec<Cell> = board
                .cells()
                .iter()
                .copied()
                .filter(|&it| addressing.lines(it)[axis] == line)
                .collect();
            cells.sort_by_key(|cell| if axis == 0 { cell.y } else { cell.x });
            assert!(
                cells
                    .first()
                    .into_iter()
                    .chain(cells.last())
                    .all(|end| rim.contains(end)),
                "{shape:?} {numbering:?}"
            );
            for pair in cells
                .windows(2)
                .filter(|pair| orientation.distance(pair[0], pair[1]) == 1)
            {
                let step = |cell: Cell, sign: i32| {
                    addressing
                        .onward(cell, axis, sign)
                        .map(|step| cell.step(step))
                };
                let is_slanting = matches!(numbering, Numbering::Slanted(_) | Numbering::Chess);
                assert_eq!(
                    [step(pair[0], 1), step(pair[1], -1)],
                    [pair[1], pair[0]].map(|it| is_slanting.then_some(it))
                );
            }
        }
    }
}

#[test]
fn glinskis_board_has_its_ranks_and_colours() {
    let board = Board::new(Shape::hexagon(6), Orientation::Flat).unwrap();
    let addressing = Addressing::new(
        &scheme(
            Numbering::Chess,
            [
                axis(Some("latin")),
                Axis {
                    reversed: true,
                    ..axis(None)
                },
            ],
        ),
        &board,
    );
    let names = [(5, 10), (5, 20), (5, 0), (0, 15), (0, 5), (10, 15)]
        .map(|(x, y)| addressing.write(Cell::new(x, y)));
    assert_eq!(names, ["F6", "F1", "F11", "A1", "A6", "K1"]);
    let count = |third| {
        board
            .cells()
            .iter()
            .filter(|&&cell| Orientation::Flat.third(cell) == third)
            .count()
    };
    assert_eq!([0, 1, 2].map(count), [30, 31, 30]);
}
