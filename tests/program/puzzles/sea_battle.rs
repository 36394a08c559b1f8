//! Every placement of the fleet that agrees with what is printed, by exhaustive search.

use super::*;
use crate::drawn::{Point, distance};

type Set = u128;

struct Search {
    /// For each length: a ship's cells, and those with their neighbours.
    places: Vec<Vec<(Set, Set)>>,
    lines: Vec<(Set, u32)>,
    ship: Set,
    found: BTreeSet<Set>,
}

impl Search {
    /// Covers some cell that must be covered, in every way: a given one, or else one of the line
    /// with least choice.
    fn go(&mut self, fleet: &[usize], placed: Set, mut barred: Set) {
        let mut choice = !barred;
        for &(cells, count) in &self.lines {
            let Some(needed) = count.checked_sub((cells & placed).count_ones()) else {
                return;
            };
            barred |= if needed == 0 { cells } else { 0 };
        }
        for &(cells, count) in &self.lines {
            let needed = count - (cells & placed).count_ones();
            let free = cells & !barred;
            if free.count_ones() < needed {
                return;
            }
            choice = if needed > 0 && free.count_ones() < choice.count_ones() {
                free
            } else {
                choice
            };
        }
        let given = self.ship & !placed;
        if fleet.is_empty() {
            return self.found.extend(
                (given == 0
                    && self
                        .lines
                        .iter()
                        .all(|(cells, count)| (cells & placed).count_ones() == *count))
                .then_some(placed),
            );
        }
        let choice = if given == 0 { choice & !barred } else { given };
        if choice == 0 || given & barred != 0 {
            return;
        }
        let cell = 1 << choice.trailing_zeros();
        for index in
            (0..fleet.len()).filter(|&index| index == 0 || fleet[index] != fleet[index - 1])
        {
            let rest = [&fleet[..index], &fleet[index + 1..]].concat();
            let own: Vec<(Set, Set)> = self.places[fleet[index]]
                .iter()
                .copied()
                .filter(|(cells, _)| cells & cell != 0 && cells & barred == 0)
                .collect();
            own.into_iter()
                .for_each(|(cells, round)| self.go(&rest, placed | cells, barred | round));
        }
        if given == 0 {
            self.go(fleet, placed, barred | cell);
        }
    }
}

fn assert_one_solution(puzzle: &Puzzle) {
    let board: Vec<At> = puzzle.board().into_values().collect();
    let set = |cells: &[At]| {
        cells
            .iter()
            .filter_map(|at| board.iter().position(|it| it == at))
            .fold(0, |set, index| set | 1 << index)
    };
    let listed = |list: &Value| set(&puzzle.cells::<Vec<At>>(list));
    let places = |length: i64| {
        let ships = board.iter().flat_map(|at| {
            WAYS.map(|way| {
                (0..length)
                    .map(|n| (at.0 + n * way.0, at.1 + n * way.1))
                    .collect::<Vec<At>>()
            })
        });
        let round = |ship: &[At]| {
            set(&ship
                .iter()
                .flat_map(|at| WAYS.map(|way| (at.0 + way.0, at.1 + way.1)))
                .collect::<Vec<_>>())
        };
        ships
            .filter(|ship| ship.iter().all(|at| board.contains(at)))
            .map(|ship| (set(&ship), set(&ship) | round(&ship)))
            .collect::<BTreeSet<_>>()
    };
    let lines = puzzle.0["lines"]
        .as_array()
        .unwrap()
        .iter()
        .map(|line| {
            (
                listed(&line["cells"]),
                line["count"].as_u64().unwrap() as u32,
            )
        })
        .collect();
    let mut search = Search {
        places: (0..=4)
            .map(|length| places(length).into_iter().collect())
            .collect(),
        lines,
        ship: listed(&puzzle.0["ship"]),
        found: BTreeSet::new(),
    };
    let fleet: Vec<usize> = serde_json::from_value(puzzle.0["fleet"].clone()).unwrap();
    search.go(&fleet, 0, listed(&puzzle.0["water"]) | !set(&board));
    assert_eq!(
        search.found,
        [puzzle.0["solution"]
            .as_array()
            .unwrap()
            .iter()
            .map(listed)
            .sum()]
        .into(),
        "puzzle {}",
        puzzle.0["number"]
    );
}

#[test]
fn each_puzzle_has_exactly_the_answer_given() {
    for flags in [
        "--size 5 --puzzles 30",
        "--size 7 --puzzles 12 --seed 2",
        "--shape hexagon --size 4 --puzzles 6",
        "--puzzles 6 --seed 5",
    ] {
        let puzzles = Puzzle::all(&format!("sea-battle-puzzles {flags}"));
        puzzles.iter().for_each(assert_one_solution);
        assert!(puzzles[0].0["level"] == "easy" && puzzles[puzzles.len() - 1].0["level"] == "hard");
    }
}

#[test]
fn no_two_are_mirror_images() {
    let mut seen = BTreeSet::new();
    for puzzle in
        Puzzle::all("sea-battle-puzzles --columns 5 --rows 2 --fleet 2,1 --level easy --puzzles 20")
    {
        let ships: BTreeSet<At> = puzzle.0["solution"]
            .as_array()
            .unwrap()
            .iter()
            .flat_map(|ship| puzzle.cells::<Vec<At>>(ship))
            .collect();
        assert!(
            seen.insert(
                ships
                    .iter()
                    .map(|at| (6 - at.0, at.1))
                    .collect::<BTreeSet<At>>()
                    .min(ships)
            )
        );
    }
}

#[test]
fn the_page_shows_the_counts_and_the_givens() {
    let line = "sea-battle-puzzles --puzzles 1 --level hard --cell 12 --lang en";
    let puzzle = Puzzle::all(line).remove(0);
    let page = Drawn::pdf_pages(&Folder::new().made(line))
        .into_iter()
        .find(|page| page.words[0].text == "Puzzles")
        .unwrap();
    let centres = page.cells(12.0);
    let pitch = 6.0 * 3.0_f64.sqrt();
    let (left, top) = centres.iter().fold((f64::MAX, f64::MAX), |(x, y), at| {
        (x.min(at.0), y.min(at.1))
    });
    let place = |(x, y): (f64, f64)| {
        (
            ((x - left) / pitch).round() as i64 + 1,
            ((y - top) / 6.0).round() as i64 + 1,
        )
    };
    let numbers = page.words.iter().filter_map(|word| {
        Some((
            place((word.at.0 + 1.0, word.at.1 - 1.0)),
            word.text.parse::<u64>().ok()?,
        ))
    });
    let printed = numbers.filter_map(|((x, y), count)| match (x, y) {
        (1..=10, -2..=0) => Some(((x, 0), count)),
        (11..=13, 1..=20) => Some(((0, y), count)),
        _ => None,
    });
    let counted = puzzle.0["lines"].as_array().unwrap().iter().map(|line| {
        let cells: Vec<At> = puzzle.cells(&line["cells"]);
        (
            if cells[0].0 == cells[1].0 {
                (cells[0].0, 0)
            } else {
                (0, cells[0].1)
            },
            line["count"].as_u64().unwrap(),
        )
    });
    assert_eq!(printed.collect::<BTreeSet<_>>(), counted.collect());
    // A given cell of a ship has a round hatch.
    let given: BTreeSet<At> = puzzle.cells(&puzzle.0["ship"]);
    let marked = page.curves.iter().map(|&at| place(at)).filter(|at| {
        (1..=10).contains(&at.0) && (1..=20).contains(&at.1) && (at.0 + at.1) % 2 == 0
    });
    assert_eq!(marked.collect::<BTreeSet<At>>(), given);
}

#[test]
fn a_hole_is_ruled_over_and_explained() {
    let line = "sea-battle-puzzles --puzzles 1 --cell 12 --lang en --holes 5G";
    let pages = Drawn::pdf_pages(&Folder::new().made(line));
    assert_has(&part(&pages, "How to solve"), &["Hatched places"]);
    let page = pages.iter().find(|it| it.words[0].text == "Puzzles");
    // No side of a cell is as long as this and slanted.
    let is_hatching = |(a, b): &&(Point, Point)| {
        distance(*a, *b) > 9.0 && (a.0 - b.0).abs() > 1.0 && (a.1 - b.1).abs() > 1.0
    };
    let hatching = Vec::from_iter(page.unwrap().lines.iter().filter(is_hatching));
    assert!(hatching.len() >= 6);
    assert!(
        hatching
            .iter()
            .all(|it| distance(it.0, hatching[0].0) < 14.0)
    );
}
