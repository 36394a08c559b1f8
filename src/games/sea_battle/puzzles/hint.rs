//! A puzzle's hint: all that counting gives, and the next step.

use super::{
    figures::Chart,
    generator::Puzzle,
    solver::{Finding, Sea, Step},
};
use crate::{
    book::Card,
    games::puzzle_book::{
        Level,
        cell_set::{Set, members},
    },
    wording::{Phrase, say},
};

const COUNTING: [Step; 2] = [Step::FullLine, Step::NeededLine];

pub fn card(chart: &Chart<'_>, sea: &Sea, puzzle: &Puzzle, level: Level) -> Option<Card> {
    let lang = chart.order.lang;
    let lines = &puzzle.lines;
    let counted = sea.after_steps(&COUNTING, lines, puzzle.given);
    let Some(first) = sea.first_finding(&Step::ALL, lines, counted) else {
        return counting_alone(chart, sea, puzzle);
    };
    let mut words = told(chart, &first).of(lang);
    // The step that gives a harder puzzle its level may come much later.
    if level > Level::Easy && first.step.level() < level {
        let stuck = sea.solve(Level::SINGLE[level as usize - 1], lines, counted)?;
        if let Some(later) = sea.first_finding(&Step::ALL, lines, stuck) {
            words += say!(later_hint, hint = told(chart, &later)).get(lang);
        }
    }
    let figure = chart.labelled().with(chart.known(counted));
    Some(Card::answer(
        chart.outlined(figure, telling_cell(&first)),
        Some(words),
    ))
}

/// The line to start with: the one that decides most.
fn counting_alone(chart: &Chart<'_>, sea: &Sea, puzzle: &Puzzle) -> Option<Card> {
    let findings = COUNTING.map(|step| sea.findings(step, &puzzle.lines, puzzle.given));
    let first = findings
        .into_iter()
        .flatten()
        .max_by_key(|finding| finding.cells().count_ones())?;
    let figure = chart.labelled().with(chart.known(puzzle.given));
    let words = say!(counting_hint, number = first.step.number()).of(chart.order.lang);
    Some(Card::answer(
        chart.outlined(figure, first.about),
        Some(words),
    ))
}

/// One of the cells that a finding decides: a ship's, if there is one.
fn telling_cell(finding: &Finding) -> Set {
    let cells = members(finding.found.ship).chain(members(finding.found.water));
    cells.take(1).fold(0, |_, cell| 1 << cell)
}

fn told(chart: &Chart<'_>, finding: &Finding) -> Phrase {
    let number = finding.step.number();
    let address = chart
        .field
        .printed_address(chart.cells(telling_cell(finding))[0]);
    if finding.found.ship != 0 {
        say!(ship_hint, number, address)
    } else {
        say!(water_hint, number, address)
    }
}
