//! A reader who knows only the steps that a book's "How to solve" names, each as its sentence words
//! it.

use super::*;

type Cells = BTreeSet<At>;

#[derive(Clone)]
struct Reader<'a> {
    board: &'a Cells,
    lines: &'a [(Cells, usize)],
    fleet: &'a [usize],
    /// `true` is a dark cell, and `false` water.
    marks: BTreeMap<At, bool>,
}

/// What a step finds. `None` if a rule is broken.
type Found = Option<Vec<(At, bool)>>;

type Take = fn(&Reader) -> Found;

const STEPS: [(&str, Take); 11] = [
    ("Step 1. The number is reached", |it| it.full(it.lines)),
    ("Step 2. Just enough cells", |it| it.needed(it.lines)),
    ("Step 3. A ship is straight", |it| it.straight()),
    ("Step 4. Water at a corner", |it| it.corners()),
    ("Step 5. The ship is whole", |it| it.whole()),
    ("Step 6. The fleet is all there", |it| {
        it.full(&it.whole_board())
    }),
    ("Step 7. Just enough for the fleet", |it| {
        it.needed(&it.whole_board())
    }),
    ("Step 8. Which way does it go?", |it| it.ways()),
    ("Step 9. Where does it fit?", |it| it.fitting()),
    ("Step 10. No ship fits", |it| it.nothing_fits()),
    ("Step 11. What if?", |it| it.what_if()),
];

fn step(at: At, way: At, times: i64) -> At {
    (at.0 + times * way.0, at.1 + times * way.1)
}

fn all(cells: impl IntoIterator<Item = At>, is_dark: bool) -> Vec<(At, bool)> {
    cells.into_iter().map(|at| (at, is_dark)).collect()
}

impl Reader<'_> {
    fn is(&self, at: &At, is_dark: bool) -> bool {
        self.marks.get(at) == Some(&is_dark)
    }

    fn dark(&self, cells: &Cells) -> Cells {
        cells
            .iter()
            .copied()
            .filter(|at| self.is(at, true))
            .collect()
    }

    fn empty(&self, cells: &Cells) -> Cells {
        cells
            .iter()
            .copied()
            .filter(|at| !self.marks.contains_key(at))
            .collect()
    }

    fn round(&self, cells: &Cells) -> Cells {
        let near = cells
            .iter()
            .flat_map(|&at| WAYS.map(|way| step(at, way, 1)));
        near.filter(|at| self.board.contains(at) && !cells.contains(at))
            .collect()
    }

    fn whole_board(&self) -> [(Cells, usize); 1] {
        [(self.board.clone(), self.fleet.iter().sum())]
    }

    fn full(&self, lines: &[(Cells, usize)]) -> Found {
        let mut found = Vec::new();
        for (cells, count) in lines {
            if count.checked_sub(self.dark(cells).len())? == 0 {
                found.extend(all(self.empty(cells), false));
            }
        }
        Some(found)
    }

    fn needed(&self, lines: &[(Cells, usize)]) -> Found {
        let mut found = Vec::new();
        for (cells, count) in lines {
            let empty = self.empty(cells);
            if (empty.len() + self.dark(cells).len()).checked_sub(*count)? == 0 {
                found.extend(all(empty, true));
            }
        }
        Some(found)
    }

    fn straight(&self) -> Found {
        let mut found = Vec::new();
        for at in self.dark(self.board) {
            for way in WAYS
                .into_iter()
                .filter(|&way| self.is(&step(at, way, 1), true))
            {
                let mut sides = self.round(&[at].into());
                sides.retain(|&side| side != step(at, way, 1) && side != step(at, way, -1));
                found.extend(all(sides, false));
            }
        }
        Some(found)
    }

    fn corners(&self) -> Found {
        let is_corner = |at: &At| {
            let ways = Vec::from_iter(
                WAYS.into_iter()
                    .filter(|&way| self.is(&step(*at, way, 1), true)),
            );
            ways.iter()
                .any(|way| *way != ways[0] && step(*way, ways[0], 1) != (0, 0))
        };
        Some(all(
            self.empty(self.board).into_iter().filter(is_corner),
            false,
        ))
    }

    /// The ships that have no water all round them yet, and the lengths that are not crossed out.
    fn unfinished(&self) -> Option<(Vec<Cells>, Vec<usize>)> {
        let mut rest = self.dark(self.board);
        let mut groups = Vec::new();
        let mut left = self.fleet.to_vec();
        while let Some(first) = rest.pop_first() {
            let mut group = Cells::from([first]);
            while let Some(next) = self.round(&group).into_iter().find(|at| rest.contains(at)) {
                group.extend(rest.take(&next));
            }
            if self.empty(&self.round(&group)).is_empty() {
                left.remove(left.iter().position(|&length| length == group.len())?);
            } else {
                groups.push(group);
            }
        }
        Some((groups, left))
    }

    fn whole(&self) -> Found {
        let (groups, left) = self.unfinished()?;
        let mut found = Vec::new();
        for group in groups {
            if left.iter().max()?.checked_sub(group.len())? == 0 {
                found.extend(all(self.round(&group), false));
            }
        }
        Some(found)
    }

    /// Every place where a ship that is left fits.
    fn places(&self) -> Option<BTreeSet<Cells>> {
        let (groups, left) = self.unfinished()?;
        let is_free = |at: &At| {
            self.board.contains(at)
                && (!self.marks.contains_key(at) || groups.iter().any(|group| group.contains(at)))
        };
        let mut places = BTreeSet::new();
        for length in BTreeSet::from_iter(left) {
            for (&at, way) in self
                .board
                .iter()
                .flat_map(|at| WAYS[..3].iter().map(move |way| (at, *way)))
            {
                let ship = Cells::from_iter((0..length as i64).map(|times| step(at, way, times)));
                let has_room = |(cells, count): &(Cells, usize)| {
                    cells
                        .iter()
                        .filter(|at| ship.contains(at) || self.is(at, true))
                        .count()
                        <= *count
                };
                if ship.iter().all(is_free)
                    && self.dark(&self.round(&ship)).is_empty()
                    && self.lines.iter().all(has_room)
                {
                    places.insert(ship);
                }
            }
        }
        Some(places)
    }

    fn marks_of(&self, ship: &Cells) -> BTreeSet<(At, bool)> {
        all(ship.clone(), true)
            .into_iter()
            .chain(all(self.round(ship), false))
            .collect()
    }

    fn always<'a>(&self, places: impl Iterator<Item = &'a Cells>) -> Option<BTreeSet<(At, bool)>> {
        places
            .map(|ship| self.marks_of(ship))
            .reduce(|a, b| &a & &b)
    }

    fn ways(&self) -> Found {
        let places = self.places()?;
        let mut found = Vec::new();
        for at in self.unfinished()?.0.iter().flatten() {
            found.extend(self.always(places.iter().filter(|ship| ship.contains(at)))?);
        }
        Some(found)
    }

    fn fitting(&self) -> Found {
        let places = self.places()?;
        let mut found = Vec::new();
        for same in self.unfinished()?.1.chunk_by(|a, b| a == b) {
            let own = places.iter().filter(|ship| ship.len() == same[0]);
            if own.clone().count() == same.len() {
                found.extend(own.flat_map(|ship| self.marks_of(ship)));
            } else {
                found.extend(self.always(own)?);
            }
        }
        Some(found)
    }

    fn nothing_fits(&self) -> Found {
        let covered: Cells = self.places()?.into_iter().flatten().collect();
        Some(all(&self.empty(self.board) - &covered, false))
    }

    fn what_if(&self) -> Found {
        let breaks_a_rule = |&(at, is_dark): &(At, bool)| {
            let mut pretending = self.clone();
            pretending.marks.insert(at, is_dark);
            // "A few" of the first seven steps: each twice.
            let mut few = STEPS[..7].iter().cycle().take(14);
            few.try_for_each(|(_, take)| pretending.mark(take(&pretending)?))
                .is_none()
                || pretending
                    .full(self.lines)
                    .and(pretending.needed(self.lines))
                    .is_none()
        };
        let mut guesses = self
            .empty(self.board)
            .into_iter()
            .flat_map(|at| [(at, true), (at, false)]);
        Some(Vec::from_iter(
            guesses
                .find(breaks_a_rule)
                .map(|(at, is_dark)| (at, !is_dark)),
        ))
    }

    fn mark(&mut self, found: Vec<(At, bool)>) -> Option<()> {
        let agrees =
            |(at, is_dark): (At, bool)| *self.marks.entry(at).or_insert(is_dark) == is_dark;
        found.into_iter().all(agrees).then_some(())
    }

    /// Takes the first of `steps` that finds something, until none does.
    fn solve(&mut self, steps: &[usize]) {
        while steps.iter().any(|&number| {
            let before = self.marks.len();
            self.mark(STEPS[number].1(self).unwrap()).unwrap();
            self.marks.len() > before
        }) {}
    }
}

/// Solves each puzzle of a book, and checks its hint on the way. Gives how many steps it teaches.
fn solve_book(flags: &str) -> usize {
    let line = format!("sea-battle-puzzles --lang en {flags}");
    let pages = pages(&line);
    let how_to = part(&pages, "How to solve");
    let taught =
        Vec::from_iter((0..STEPS.len()).filter(|&number| how_to.contains(STEPS[number].0)));
    let hints = part(&pages, "Hints");
    let mut puzzles = Puzzle::all(&line);
    assert_eq!(hints.matches("Puzzle ").count(), puzzles.len());
    if flags.contains("pointy") {
        // This reader's cells are flat-topped.
        for cell in puzzles
            .iter_mut()
            .flat_map(|it| it.0["cells"].as_array_mut().unwrap())
        {
            (cell["column"], cell["row"]) = (cell["row"].clone(), cell["column"].clone());
        }
    }
    for (puzzle, hint) in puzzles.iter().zip(hints.split("Puzzle ").skip(1)) {
        let facts = &puzzle.0;
        let counted = |line: &Value| {
            (
                puzzle.cells(&line["cells"]),
                line["count"].as_u64().unwrap() as usize,
            )
        };
        let given = [
            all(puzzle.cells::<Cells>(&facts["ship"]), true),
            all(puzzle.cells::<Cells>(&facts["water"]), false),
        ];
        let mut reader = Reader {
            board: &puzzle.board().into_values().collect(),
            lines: &Vec::from_iter(facts["lines"].as_array().unwrap().iter().map(counted)),
            fleet: &serde_json::from_value::<Vec<usize>>(facts["fleet"].clone()).unwrap(),
            marks: given.concat().into_iter().collect(),
        };
        reader.solve(&[0, 1]);
        if !reader.empty(reader.board).is_empty() {
            // Step 3: water in cell 4-E.
            let told = hint.split_once("Step ").unwrap().1;
            let words = Vec::from_iter(told.split([' ', '.']));
            let number: usize = words[0].trim_end_matches(':').parse().unwrap();
            let mut found = STEPS[number - 1].1(&reader).unwrap();
            found.retain(|(at, _)| !reader.marks.contains_key(at));
            assert!(
                taught.contains(&(number - 1)) && !found.is_empty(),
                "{hint}"
            );
            if ["ship", "water"].contains(&words[1]) {
                let at = puzzle.board()[&*words[4].replace('-', "")];
                assert!(found.contains(&(at, words[1] == "ship")), "{flags}: {hint}");
            }
        }
        reader.solve(&taught);
        let ships = facts["solution"].as_array().unwrap().iter();
        let answer: Cells = ships.flat_map(|ship| puzzle.cells::<Cells>(ship)).collect();
        assert!(
            reader.empty(reader.board).is_empty(),
            "{flags}: puzzle {}",
            facts["number"]
        );
        assert_eq!(reader.dark(reader.board), answer);
    }
    taught.len()
}

#[test]
fn every_puzzle_is_solved_by_the_steps_that_its_own_book_shows() {
    assert_eq!(solve_book("--level starter --puzzles 30"), 2);
    assert_eq!(solve_book("--level easy --puzzles 100"), 5);
    assert_eq!(solve_book("--level medium --puzzles 24"), 10);
    assert_eq!(solve_book("--level hard --puzzles 24"), 11);
}

#[test]
fn every_kind_of_board_has_all_its_lessons() {
    for board in [
        "--shape rhombus --size 8 --lean left --orientation pointy",
        "--size 7 --numbering slanted",
        "--size 7 --numbering rows",
    ] {
        assert_eq!(solve_book(&format!("{board} --puzzles 3")), 11, "{board}");
    }
}
