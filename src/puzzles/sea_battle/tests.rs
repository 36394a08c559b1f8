use super::{
    generator::PuzzleMaker,
    solver::{Known, Step},
};
use crate::{
    Sheet,
    content::Figure,
    games::random::Random,
    puzzles::book::{Generator, Level, cell_set::members},
};

fn field(size: u16) -> Figure {
    let sheet = Sheet::template("sea-battle")
        .unwrap()
        .set("size", size)
        .unwrap()
        .set("fleet", "1")
        .unwrap();
    let field = sheet
        .set("key", "none")
        .unwrap()
        .layout()
        .unwrap()
        .fields
        .remove(0);
    Figure {
        addressing: field.addressing,
        ..Figure::blank(field.board)
    }
}

#[test]
fn a_puzzle_needs_its_level_and_each_of_its_givens() {
    let field = field(10);
    let fleet = [4, 3, 3, 2, 2, 2, 1, 1, 1, 1];
    let maker = PuzzleMaker::new(&field, &fleet);
    for level in [Level::Easy, Level::Medium, Level::Hard] {
        let puzzles: Vec<_> = (0..6)
            .filter_map(|number| maker.candidate(level, Random::new(3, number)))
            .collect();
        assert!(!puzzles.is_empty(), "{level:?}");
        for puzzle in puzzles {
            let solves = |level, given| {
                maker
                    .sea
                    .open(maker.sea.solve(level, &puzzle.lines, given).unwrap())
                    == 0
            };
            let Known { ship, water } = puzzle.given;
            assert_eq!(
                Level::SINGLE.map(|other| solves(other, puzzle.given)),
                Level::SINGLE.map(|other| other >= level)
            );
            for cell in members(ship | water) {
                assert!(!solves(
                    level,
                    Known {
                        ship: ship & !(1 << cell),
                        water: water & !(1 << cell)
                    }
                ));
            }
        }
    }
}

#[test]
fn a_levels_steps_one_at_a_time_give_just_what_the_solver_does() {
    let field = field(8);
    let fleet = [4, 3, 2, 2, 1, 1, 1];
    let maker = PuzzleMaker::new(&field, &fleet);
    for puzzle in (0..12).filter_map(|number| maker.candidate(Level::Hard, Random::new(5, number)))
    {
        for level in [Level::Medium, Level::Hard] {
            let steps = Vec::from_iter(Step::ALL.into_iter().filter(|step| step.level() <= level));
            assert_eq!(
                Some(maker.sea.after_steps(&steps, &puzzle.lines, puzzle.given)),
                maker.sea.solve(level, &puzzle.lines, puzzle.given)
            );
        }
    }
}
