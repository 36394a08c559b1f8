//! A puzzle's hint: all that counting gives, and the next step.

use super::{
    figures::Chart,
    generator::Puzzle,
    solver::{Finding, Sea, Step},
};
use crate::{
    content::{Card, Dashes},
    i18n::{Phrase, say},
    puzzles::book::{
        Level,
        cell_set::{Set, members},
    },
};

const COUNTING: [Step; 2] = [Step::FullLine, Step::NeededLine];

pub fn card(chart: &Chart, sea: &Sea, puzzle: &Puzzle, level: Level) -> Option<Card> {
    let lang = chart.order.lang;
    let lines = &puzzle.lines;
    let counted = sea.after_steps(&COUNTING, lines, puzzle.given);
    let Some(first) = sea.first_finding(&Step::ALL, lines, counted) else {
        return counting_alone(chart, sea, puzzle);
    };
    let mut words = say!(first_hint, hint = told(chart, &first)).of(lang);
    let mut figure = chart.labelled().with(chart.known(counted));
    // The step that gives a harder puzzle its level may come much later.
    if level > Level::Easy && first.step.level() < level {
        let stuck = sea.solve(Level::SINGLE[level as usize - 1], lines, counted)?;
        if let Some(later) = sea.first_finding(&Step::ALL, lines, stuck) {
            words += say!(later_hint, hint = told(chart, &later)).get(lang);
            figure
                .layers
                .push(chart.dashed(telling_cell(&later), Dashes::Dashed));
        }
    }
    Some(Card::answer(
        chart.outlined(figure, telling_cell(&first)),
        Some(words),
    ))
}

/// The hint for a puzzle that counting alone solves: the first line that gives a ship's cell, once the water
/// of all full lines is drawn.
fn counting_alone(chart: &Chart, sea: &Sea, puzzle: &Puzzle) -> Option<Card> {
    let lines = &puzzle.lines;
    let known = sea.after_steps(&[Step::FullLine], lines, puzzle.given);
    // The givens may be the whole fleet, and leave only water to draw.
    let known = if sea.open(known) == 0 {
        puzzle.given
    } else {
        known
    };
    let first = sea.first_finding(&COUNTING, lines, known)?;
    let count = lines.iter().find(|line| line.cells == first.about)?.count;
    let words = say!(counting_hint, count, number = first.step.number()).of(chart.order.lang);
    let figure = chart.labelled().with(chart.known(known));
    Some(Card::answer(
        chart.outlined(figure, first.about),
        Some(words),
    ))
}

/// The cell to look at: the one that a finding starts from, or else one that it decides.
fn telling_cell(finding: &Finding) -> Set {
    if finding.step == Step::ShipCell {
        return finding.about;
    }
    let cells = members(finding.found.ship).chain(members(finding.found.water));
    cells.take(1).fold(0, |_, cell| 1 << cell)
}

/// A hint's sentence: the step's number, and what to try.
fn told(chart: &Chart, finding: &Finding) -> Phrase {
    let number = finding.step.number();
    let address = chart
        .field
        .printed_address(chart.cells(telling_cell(finding))[0]);
    let is_ship = finding.found.ship != 0;
    match finding.step {
        Step::ShipCell => say!(ship_cell_hint, number, address),
        Step::Places => say!(places_hint, number, length = finding.places[0].count_ones()),
        Step::Suppose if is_ship => say!(suppose_water_hint, number, address),
        Step::Suppose => say!(suppose_ship_hint, number, address),
        _ if is_ship => say!(ship_hint, number, address),
        _ => say!(water_hint, number, address),
    }
}

/// The line over the hints.
pub fn about(chart: &Chart) -> Phrase {
    if chart.order.is_starter() {
        return say!(about_counting_hints);
    }
    let cell = chart.field.board.cells()[0];
    let [column, row] = chart.field.addresses().parts(cell);
    say!(
        about_sea_hints,
        address = chart.field.printed_address(cell),
        column,
        row
    )
}
