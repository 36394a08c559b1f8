//! Sea battle for one: find the fleet from the counts of its cells.

mod figures;
mod generator;
mod solver;
#[cfg(test)]
mod tests;

use serde::Serialize;

use self::generator::PuzzleMaker;
use super::{
    FleetKeys, SEA_BATTLE, fleet, seeded,
    ships::{self, Fleet},
};
use crate::{
    book::{Card, Figure, Purpose, Section},
    diagnostic::Result,
    games::{
        Draft, Game, Play, Work,
        puzzle_book::{self, Contents, Generator, Order, Puzzle},
        templates::template,
    },
    geom::Color,
    hex::Cell,
    input::{keys::Need, spec::Spec},
    wording::{say, text},
};

pub const GAME: Game = Game {
    name: "sea-battle-puzzles",
    label: text!(sea_puzzles_label),
    topics: &[],
    templates: &[template!(
        "sea-battle-puzzles",
        "puzzles",
        text!(sea_puzzles_summary)
    )],
    read: |spec, work| Ok(Box::new(Puzzles(Order::read(spec, work)?))),
    annotation: None,
};

const COVER_BLUE: Color = Color::hex(0x6f9bd1);

struct Puzzles(Order);

#[derive(Serialize)]
struct Facts<'a> {
    fleet: &'a [usize],
    lines: Vec<Counted>,
    water: Vec<String>,
    ship: Vec<String>,
    solution: Vec<Vec<String>>,
}

#[derive(Serialize)]
struct Counted {
    cells: Vec<String>,
    count: u32,
}

impl<'a> Facts<'a> {
    fn of(puzzle: &generator::Puzzle, maker: &PuzzleMaker<'_>, fleet: &'a Fleet) -> Self {
        let addresses = |cells: &[Cell]| {
            cells
                .iter()
                .map(|&cell| maker.field.address(cell))
                .collect()
        };
        let lines = puzzle.lines.iter().map(|line| Counted {
            cells: addresses(&maker.cells(line.cells)),
            count: line.count,
        });
        Self {
            fleet: &fleet.lengths,
            lines: lines.collect(),
            water: addresses(&maker.cells(puzzle.given.water)),
            ship: addresses(&maker.cells(puzzle.given.ship)),
            solution: puzzle.ships.iter().map(|ship| addresses(ship)).collect(),
        }
    }
}

impl Play for Puzzles {
    fn finish(&self, spec: &Spec, draft: &mut Draft, work: &Work<'_>) -> Result<()> {
        let field = puzzle_book::field(draft)?;
        let keys: FleetKeys = spec.table.read();
        let lang = spec.lang;
        let mut fleet = Fleet::read(&keys)?;
        if !keys.fleet.is_given() {
            fleet.lengths = seeded::suited(&field.board);
        }
        if let Err(reason) = fleet::place(&field.board, &fleet.lengths, 0, 0) {
            return Err(seeded::explain(&field.board, reason));
        }
        let maker = PuzzleMaker::new(&field, &fleet.lengths);
        let mut text = say!(sea_puzzles_how_to, ships = fleet.in_words(lang)).of(lang);
        let mut notes = Vec::new();
        if keys.fleet_panel.value()? {
            notes.push(fleet.to_tick_off());
            text += say!(tick_ships_off).get(lang);
        }
        let printed = |puzzle: &generator::Puzzle| Puzzle {
            card: Card::task(
                maker.figure(puzzle, puzzle.given),
                Purpose::Puzzle,
                notes.clone(),
            ),
            answer: Card::answer(maker.answer(puzzle), None),
            facts: serde_json::json!(Facts::of(puzzle, &maker, &fleet)),
        };
        let puzzles = maker.generate(&self.0, work)?.iter().map(printed).collect();
        let mut how_to = vec![Section::new(None, text)];
        how_to.extend(figures::worked_example(&field, lang));
        how_to.push(Section::new(
            say!(levels_heading).of(lang),
            say!(levels_text).of(lang),
        ));
        // The cover must give away no answer, so its fleet comes from a stream that no puzzle uses.
        let placed = fleet::place(&field.board, &fleet.lengths, self.0.seed, u64::MAX);
        let hulls = placed
            .iter()
            .flatten()
            .map(|ship| ships::hull(ship, Some(COVER_BLUE)));
        let contents = Contents {
            template: GAME.name,
            keys: &[FleetKeys::fleet],
            cover: Figure::blank(field.board.clone()).with(hulls),
            how_to,
            puzzles,
        };
        self.0.bind(spec, draft, contents);
        Ok(())
    }

    fn needs_met(&self) -> Vec<Need> {
        [puzzle_book::NEEDS_MET, &[SEA_BATTLE]].concat()
    }

    fn kit(&self, _: &Spec) -> Option<Vec<(&'static str, &'static str)>> {
        None
    }
}
