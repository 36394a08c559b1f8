//! A puzzle, its answer and a worked example as figures.

use super::{
    generator::{Puzzle, PuzzleMaker},
    solver::{Known, Step},
};
use crate::{
    book::{Band, Figure, Frame, Layer, Look, Mark, Section, Side},
    games::{
        puzzle_book::{Generator, Level, cell_set::Set},
        random::Random,
        sea_battle::{seeded, ships},
    },
    geom::Color,
    wording::{Lang, Phrase, say},
};

/// On every other column. A lettered line passes through every other column too, so all its cells
/// have one shade.
const SHADE: Color = Color::grey(234);

impl PuzzleMaker<'_> {
    /// The board with the puzzle's counts, and `known` drawn in.
    pub fn figure(&self, puzzle: &Puzzle, known: Known) -> Figure {
        let mut figure = self.field.clone();
        let board = &self.field.board;
        let addresses = self.field.addresses();
        let frame = Frame::labelled(board, addresses, &[Side::Left, Side::Bottom]);
        figure.frame.bands = frame.bands;
        for side in [Side::Top, Side::Right] {
            let mut band = Band {
                has_badges: true,
                ..Band::new(board, addresses, side)
            };
            for label in &mut band.labels {
                let cells = self.line(side.axis(), label.line);
                label.text = puzzle
                    .lines
                    .iter()
                    .find(|line| line.cells == cells)
                    .map_or(String::new(), |line| line.count.to_string());
            }
            figure.frame.bands.push(band);
        }
        let shaded = board
            .cells()
            .iter()
            .copied()
            .filter(|&cell| board.orientation().lane(cell).0 % 2 != 0);
        figure
            .layers
            .insert(0, Layer::cells(shaded, Look::filled(SHADE)));
        figure.paint(self.cells(known.water), Look::marked(Mark::Dot));
        figure.with(
            self.cells(known.ship)
                .into_iter()
                .map(|cell| ships::hull(&[cell], Some(Color::grey(70)))),
        )
    }

    pub fn answer(&self, puzzle: &Puzzle) -> Figure {
        self.field.excerpt((*self.field.board).clone()).with(
            puzzle
                .ships
                .iter()
                .map(|ship| ships::hull(ship, Some(Color::grey(110)))),
        )
    }

    /// The easy steps that solve `puzzle`, each with what is known after it.
    fn steps(&self, puzzle: &Puzzle) -> Vec<(Step, Known)> {
        let next = |&(_, known): &(Step, Known)| {
            Step::ALL.into_iter().find_map(|step| {
                Some((
                    step,
                    self.sea
                        .step(step, &puzzle.lines, known)
                        .filter(|after| *after != known)?,
                ))
            })
        };
        std::iter::successors(next(&(Step::Full, puzzle.given)), next).collect()
    }

    fn explain(&self, puzzle: &Puzzle, step: Step, before: Known) -> Phrase {
        let applies = |cells: Set| {
            let open = (cells & self.sea.open(before)).count_ones();
            let mut count = (cells & before.ship).count_ones();
            if step != Step::Full {
                count += open;
            }
            open > 0
                && puzzle
                    .lines
                    .iter()
                    .any(|line| line.cells == cells && line.count == count)
        };
        let mut names = Vec::new();
        for axis in [0, 1] {
            for (line, name) in self.field.addresses().labels(axis).iter().enumerate() {
                if applies(self.line(axis, line)) {
                    names.push(name.as_str());
                }
            }
        }
        let lines = names.join(", ");
        match step {
            Step::Full if lines.is_empty() => say!(step_fleet_found),
            Step::Needed if lines.is_empty() => say!(step_fleet_needed),
            Step::Full => say!(step_full, lines),
            Step::Needed => say!(step_needed, lines),
            Step::Straight => say!(step_straight),
            Step::Whole => say!(step_whole),
        }
    }
}

/// A small puzzle on a corner of `field`, solved step by step.
pub fn worked_example(field: &Figure, lang: Lang) -> Option<Section> {
    let lane = |cell| field.board.orientation().lane(cell);
    let first = lane(field.board.bounds().0);
    let corner = field.excerpt(
        field
            .board
            .part(|cell| lane(cell).0 - first.0 < 4 && lane(cell).1 - first.1 < 6)?,
    );
    let lengths = seeded::suited(&corner.board);
    let maker = PuzzleMaker::new(&corner, &lengths);
    let puzzles = (0..40).filter_map(|number| maker.candidate(Level::Easy, Random::new(0, number)));
    let (puzzle, steps) = puzzles
        .map(|puzzle| (maker.steps(&puzzle), puzzle))
        .min_by_key(|(steps, _)| steps.len().abs_diff(4))
        .map(|(steps, puzzle)| (puzzle, steps))?;
    let fleet = lengths
        .iter()
        .map(|&length| ships::cells_in_words(length).of(lang))
        .collect::<Vec<_>>()
        .join(", ");
    let text = say!(example_fleet, fleet).of(lang);
    let section = Section::new(say!(worked_example).of(lang), text);
    let mut section = section.showing(
        maker.figure(&puzzle, puzzle.given),
        Some(say!(the_puzzle).of(lang)),
    );
    let mut before = puzzle.given;
    for (number, (step, known)) in (1..).zip(steps) {
        section = section.showing(
            maker.figure(&puzzle, known),
            Some(format!(
                "{number}. {}",
                maker.explain(&puzzle, step, before).get(lang)
            )),
        );
        before = known;
    }
    Some(section.showing(maker.answer(&puzzle), Some(say!(the_answer).of(lang))))
}
