//! Sea battle for one: find the fleet from the counts of its cells.

mod cover;
mod figures;
mod generator;
mod hint;
mod how_to;
mod lessons;
mod solver;
#[cfg(test)]
mod tests;

use serde_json::json;

use self::{
    figures::{Chart, fleet_line, hulls},
    generator::PuzzleMaker,
    solver::{Known, Line},
};
use super::book::{Generator, HINTS, Order, Puzzle, PuzzleBook, PuzzleGame, Rule, ShortAnswer};
use crate::{
    config::{keys::LabelKeys, spec::Spec},
    content::{Card, Figure, Node, Purpose},
    diagnostic::{Diagnostic, Result},
    games::{
        Game, Work,
        sea_battle::{FleetKeys, SEA_BATTLE, fleet, seeded, ships::Fleet},
        templates::template,
    },
    hex::Cell,
    i18n::{Phrase, say, text},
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
    read: |spec, work| {
        Ok(Box::new(PuzzleBook {
            order: Order::read(spec, work)?,
            prepare: Puzzles::prepare,
            meets: &[SEA_BATTLE, HINTS],
            max_in_a_dry_run: 60,
        }))
    },
    annotation: None,
    is_puzzle_book: true,
};

const STARTER_FLEET: [usize; 3] = [3, 2, 1];

struct Puzzles {
    chart: Chart,
    fleet: Fleet,
    shows_fleet: bool,
}

impl Puzzles {
    fn prepare(spec: &Spec, order: Order, field: Figure) -> Result<Box<dyn PuzzleGame>> {
        let keys: &FleetKeys = spec.keys();
        let mut fleet = Fleet::read(keys)?;
        if !keys.fleet.is_given() {
            fleet.lengths = seeded::suited(&field.board);
            if order.is_starter() && fleet.lengths.len() > STARTER_FLEET.len() {
                fleet.lengths = STARTER_FLEET.to_vec();
            }
        }
        if let Err(reason) = fleet::place(&field.board, &fleet.lengths, 0, 0) {
            return Err(seeded::explain(&field.board, reason));
        }
        let chart = Chart { field, order };
        if chart.has_mingled_counts() {
            let error = Diagnostic::error(say!(counts_mingle)).about(&[LabelKeys::numbering]);
            return Err(error.remedy(say!(usual_numbering_hint), &[(LabelKeys::numbering, "")]));
        }
        // Nothing else on a worksheet says which ships there are.
        let shows_fleet = keys.fleet_panel.value() || chart.order.is_worksheet;
        Ok(Box::new(Self {
            chart,
            fleet,
            shows_fleet,
        }))
    }

    fn card(&self, lines: &[Line], given: Known) -> Card {
        let chart = &self.chart;
        let mut figure = chart.counted(chart.labelled(), lines);
        // Only a hint refers to the lines' labels, and a hint's own figure has them.
        if chart.order.is_worksheet || chart.has_crowded_labels() {
            figure.frame.bands.retain(|band| band.has_badges);
        }
        let figure = figure.with(chart.known(given));
        let is_large = chart.order.is_starter();
        let ships = fleet_line(
            &self.fleet.lengths,
            if is_large {
                Purpose::Example
            } else {
                Purpose::Icon
            },
        );
        let notes = Vec::from_iter(self.shows_fleet.then_some(ships));
        Card::task(figure, chart.order.purpose(Purpose::Puzzle), notes)
    }

    fn facts(&self, puzzle: &generator::Puzzle) -> serde_json::Value {
        let chart = &self.chart;
        let address = |&cell: &Cell| chart.field.address(cell);
        let addresses = |cells: &[Cell]| Vec::from_iter(cells.iter().map(address));
        let counted = |line: &Line| {
            let cells = addresses(&chart.cells(line.cells));
            json!({ "cells": cells, "count": line.count })
        };
        json!({
            "fleet": self.fleet.lengths,
            "lines": Vec::from_iter(puzzle.lines.iter().map(counted)),
            "water": addresses(&chart.cells(puzzle.given.water)),
            "ship": addresses(&chart.cells(puzzle.given.ship)),
            "solution": Vec::from_iter(puzzle.ships.iter().map(|ship| addresses(ship))),
        })
    }
}

impl PuzzleGame for Puzzles {
    fn cover(&self) -> Figure {
        cover::figure()
    }

    fn how_to(&self) -> Vec<Node> {
        how_to::nodes(&self.chart, &self.fleet, self.shows_fleet)
    }

    fn task(&self) -> Option<Phrase> {
        Some(say!(sea_task_line))
    }

    fn rule(&self) -> Rule {
        how_to::rule(&self.chart)
    }

    fn about_hints(&self) -> Option<Phrase> {
        Some(hint::about(&self.chart))
    }

    fn placeholder(&self) -> Option<Card> {
        let maker = PuzzleMaker::new(&self.chart.field, &self.fleet.lengths);
        Some(self.card(&maker.counted_lines(0), Known::default()))
    }

    fn puzzles(&self, work: &Work<'_>) -> Result<Vec<Puzzle>> {
        let chart = &self.chart;
        let maker = PuzzleMaker::new(&chart.field, &self.fleet.lengths);
        let mut puzzles = Vec::new();
        for (found, level) in maker
            .generate(&chart.order, work)?
            .iter()
            .zip(chart.order.levels())
        {
            let solved = |field: Figure| field.with(hulls(&found.ships));
            puzzles.push(Puzzle {
                card: self.card(&found.lines, found.given),
                hint: hint::card(chart, &maker.sea, found, level),
                answer: Card::answer(solved(chart.labelled()), None),
                short_answer: ShortAnswer::Picture(Box::new(solved(chart.bare()))),
                facts: self.facts(found),
            });
        }
        Ok(puzzles)
    }
}
