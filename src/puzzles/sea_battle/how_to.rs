//! "How to solve", and the shorter rule of a worksheet.

use super::{
    figures::{Chart, hulls},
    generator::{PuzzleMaker, line_cells},
    lessons,
    solver::{Known, Step},
};
use crate::{
    content::{Figure, Node, Purpose, Section},
    games::sea_battle::{fleet, ships::Fleet},
    i18n::{Phrase, say},
    puzzles::book::{
        Level, Rule,
        cell_set::{Set, set_of},
    },
};

pub fn nodes(chart: &Chart, fleet: &Fleet, shows_fleet: bool) -> Vec<Node> {
    let order = &chart.order;
    let lang = order.lang;
    let hardest = order.hardest();
    let section = |heading: Phrase, text: String| Section::new(heading.of(lang), text);

    let task = with_islands(chart, say!(sea_task_text, ships = fleet.in_words(lang))).of(lang);
    let mut nodes = section(say!(sea_task), task).nodes();

    let mut counts = say!(counts_text, shading = shading(chart)).of(lang);
    if hardest > Level::Easy {
        counts += say!(missing_counts).get(lang);
    }
    let mut counts = section(say!(counts_heading), counts);
    for (figure, caption) in counted_lines(&chart.practice(4, 4)) {
        counts = counts.showing(figure, Some(caption.of(lang)));
    }
    nodes.extend(counts.nodes());

    let mut marks = say!(marks_text).of(lang);
    if shows_fleet && order.is_starter() {
        marks += say!(tick_ships_off_at_the_end).get(lang);
    } else if shows_fleet {
        marks += say!(tick_ships_off).get(lang);
    }
    marks += say!(steps_in_turn).get(lang);
    nodes.extend(section(say!(marks_heading), marks).nodes());

    for step in Step::ALL.into_iter().filter(|step| step.level() <= hardest) {
        if step == Step::FullFleet {
            nodes.extend(section(say!(harder_heading), say!(harder_text).of(lang)).nodes());
        }
        nodes.extend(lessons::node(chart, step));
    }
    nodes
}

/// The sentence that explains which cells belong to a line.
fn shading(chart: &Chart) -> Phrase {
    match (chart.has_skipping_lines(), chart.cross_axis()) {
        (true, 1) => say!(rows_skip),
        (true, _) => say!(columns_skip),
        (false, 1) => say!(rows_are_shaded),
        (false, _) => say!(columns_are_shaded),
    }
}

/// A small solved field with its ships, waves and counts, and the set of those ships' cells.
fn solved(chart: &Chart, lengths: &[usize], seed: u64) -> (Figure, Set) {
    let board = &chart.field.board;
    let ships = fleet::place(board, lengths, seed, 0).unwrap_or_default();
    let hidden = set_of(board, ships.concat());
    let maker = PuzzleMaker::new(&chart.field, lengths);
    let water = chart.known(Known::water(maker.sea.all & !hidden));
    let field = chart.counted(chart.bare(), &maker.counted_lines(hidden));
    (field.with(water).with(hulls(&ships)), hidden)
}

/// One solved field twice: with its fullest column outlined, and with its fullest row.
fn counted_lines(chart: &Chart) -> [(Figure, Phrase); 2] {
    const LENGTHS: [usize; 3] = [2, 2, 1];
    let fullest = |hidden: Set, axis: usize| {
        let lines = 0..chart.field.addresses().labels(axis).len();
        let lines = lines.map(|line| line_cells(&chart.field, axis, line));
        let cells = lines
            .max_by_key(|cells| (cells & hidden).count_ones())
            .unwrap_or(0);
        (cells, (cells & hidden).count_ones() as usize)
    };
    let teaches = |(_, hidden): &(Figure, Set)| {
        let shaded = chart
            .cells(*hidden)
            .into_iter()
            .filter(|&cell| chart.is_shaded(cell))
            .count();
        (2..=3).contains(&shaded) && (0..2).all(|axis| fullest(*hidden, axis).1 > 1)
    };
    let mut fields = (0..50).map(|seed| solved(chart, &LENGTHS, seed));
    let (figure, hidden) = fields
        .find(teaches)
        .unwrap_or_else(|| solved(chart, &LENGTHS, 0));
    [0, 1].map(|axis| {
        let (cells, count) = fullest(hidden, axis);
        let caption = if axis == 0 {
            say!(in_this_column, count)
        } else {
            say!(in_this_row, count)
        };
        (chart.outlined(figure.clone(), cells), caption)
    })
}

pub fn rule(chart: &Chart) -> Rule {
    let practice = match chart.cross_axis() {
        1 => chart.practice(4, 2),
        _ => chart.practice(2, 4),
    };
    let mut counts = say!(sea_rule_counts, shading = shading(chart));
    if chart.order.hardest() > Level::Easy {
        counts = say!(and_missing_counts, counts);
    }
    Rule {
        paragraphs: [with_islands(chart, say!(sea_rule)), counts],
        example: Node::figure(solved(&practice, &[2, 1], 0).0, Purpose::Example, None),
    }
}

/// `words`, followed by a sentence on the field's hatched holes if it has any.
fn with_islands(chart: &Chart, words: Phrase) -> Phrase {
    if chart.field.board.holes().is_empty() {
        words
    } else {
        say!(and_islands, words)
    }
}
