//! Sea battle for one: find the fleet from the counts of its cells.

mod figures;
mod generator;
mod solver;
#[cfg(test)]
mod tests;

use serde::Serialize;

use self::generator::PuzzleMaker;
use super::{FleetKeys, SEA_BATTLE, fleet, seeded, ships::Fleet};
use crate::{
    book::{Card, Section},
    diagnostic::Result,
    games::{
        Draft, Game, Play, Work,
        puzzle_book::{self, Contents, Generator, Order, Puzzle},
        templates::template,
    },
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

impl Play for Puzzles {
    fn finish(&self, spec: &Spec, draft: &mut Draft, work: &Work<'_>) -> Result<()> {
        let (field, keys, lang) = (
            puzzle_book::field(draft)?,
            spec.table.read::<FleetKeys>(),
            spec.lang,
        );
        let mut fleet = Fleet::read(&keys)?;
        if !keys.fleet.is_given() {
            fleet.lengths = seeded::suited(&field.board);
        }
        fleet::place(&field.board, &fleet.lengths, 0, 0)
            .map_err(|reason| seeded::explain(&field.board, reason))?;
        let maker = PuzzleMaker::new(&field, &fleet.lengths);
        let found = maker.generate(&self.0, work)?;
        let panel = keys
            .fleet_panel
            .value()?
            .then(|| fleet.panel(say!(fleet_to_find).of(lang), lang));
        let addresses = |cells: &[Cell]| cells.iter().map(|&cell| field.address(cell)).collect();
        let puzzle = |puzzle: &generator::Puzzle| Puzzle {
            card: Card {
                panel: panel.clone(),
                ..Card::new(maker.figure(puzzle, puzzle.given), String::new())
            },
            answer: Card::new(maker.answer(puzzle), String::new()),
            facts: serde_json::json!(Facts {
                fleet: &fleet.lengths,
                lines: puzzle
                    .lines
                    .iter()
                    .map(|line| Counted {
                        cells: addresses(&maker.cells(line.cells)),
                        count: line.count
                    })
                    .collect(),
                water: addresses(&maker.cells(puzzle.given.water)),
                ship: addresses(&maker.cells(puzzle.given.ship)),
                solution: puzzle.ships.iter().map(|ship| addresses(ship)).collect(),
            }),
        };
        let text = say!(sea_puzzles_how_to, ships = fleet.in_words(lang));
        let levels = say!(levels_text);
        let mut how_to = vec![Section {
            heading: None,
            text: text.of(lang),
            diagrams: Vec::new(),
        }];
        how_to.extend(figures::worked_example(&field, lang));
        how_to.push(Section::new(say!(levels_heading).of(lang), levels.of(lang)));
        // The cover must give away no answer, so its fleet comes from a stream that no puzzle uses.
        let ships =
            fleet::place(&field.board, &fleet.lengths, self.0.seed, u64::MAX).unwrap_or_default();
        let cover = crate::book::Figure::blank(field.board.clone()).with(
            ships
                .iter()
                .map(|ship| super::ships::hull(ship, Some(crate::geom::Color::hex(0x6f9bd1)))),
        );
        let contents = Contents {
            template: GAME.name,
            keys: &[FleetKeys::fleet],
            cover,
            how_to,
            puzzles: found.iter().map(puzzle).collect(),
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
