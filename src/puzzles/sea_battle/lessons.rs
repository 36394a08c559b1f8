//! A small position for each step, found by trying the step on positions drawn at random.

use super::{
    figures::{Chart, SHIP, fleet_line},
    generator::line_cells,
    solver::{Finding, Known, Line, Sea, Step},
};
use crate::{
    content::{Dashes, Figure, Look, Node, Purpose, TextKind},
    games::{random::Random, sea_battle::fleet},
    i18n::{Phrase, say},
    puzzles::book::{
        cell_set::{Set, members, set_of},
        lesson,
    },
};

/// How many random positions are tried for each step.
const TRIES: u64 = 400;

/// The lesson for `step`, on the smallest board that can show it, drawn in the style of `chart`.
pub fn node(chart: &Chart, step: Step) -> Option<Node> {
    [3, 4].into_iter().find_map(|length| {
        let small = chart.practice(4, length);
        Some(Lesson::find(&small, step)?.node(&small))
    })
}

struct Lesson {
    /// The one line that has a count, if any.
    line: Option<Line>,
    known: Known,
    finding: Finding,
}

/// The lengths of the ships that remain to be found in a step's example.
fn ships_left(step: Step) -> &'static [usize] {
    match step {
        Step::Whole | Step::FullFleet | Step::NeededFleet => &[2, 1],
        Step::ShipCell | Step::Places | Step::NoPlace => &[3],
        _ => &[3, 2],
    }
}

impl Lesson {
    /// Of the positions that show `step` plainly, the one with the fewest marks.
    fn find(chart: &Chart, step: Step) -> Option<Self> {
        let sea = Sea::new(&chart.field.board, ships_left(step));
        let drawn =
            (0..TRIES).filter_map(|number| Self::draw(chart, &sea, step, Random::new(0, number)));
        drawn.min_by_key(|lesson| (lesson.known.ship | lesson.known.water).count_ones())
    }

    fn draw(chart: &Chart, sea: &Sea, step: Step, mut random: Random) -> Option<Self> {
        let board = &chart.field.board;
        let ships = fleet::scatter(board, ships_left(step), &mut random, &mut 0)?;
        let hidden = set_of(board, ships.concat());
        let mut line = None;
        if matches!(step, Step::FullLine | Step::NeededLine | Step::Suppose) {
            let axis = 1 - chart.cross_axis();
            let number = random.below(chart.field.addresses().labels(axis).len());
            let cells = line_cells(&chart.field, axis, number);
            line = Some(Line {
                cells,
                count: (cells & hidden).count_ones(),
            });
        }
        let mut some_of = |cells: Set| {
            let quarters = random.below(5);
            members(cells)
                .filter(|_| random.below(4) < quarters)
                .fold(0, |set, cell| set | 1 << cell)
        };
        let shown = Known {
            ship: some_of(hidden),
            water: some_of(sea.all & !hidden),
        };
        // A reader must not be left wondering why an easier step was not taken.
        let easier = &Step::ALL[..(step as usize).min(Step::FullFleet as usize)];
        let known = sea.after_steps(easier, line.as_slice(), shown);
        let mut findings = sea.findings(step, line.as_slice(), known);
        // Two ship cells can have two such corners between them, and the picture must show both.
        if step == Step::Corner {
            let all = findings.iter().fold(0, |all, it| all | it.found.water);
            findings.iter_mut().for_each(|it| it.found.water = all);
        }
        let mut lessons = findings.into_iter().map(|finding| Self {
            line,
            known,
            finding,
        });
        lessons.find(|lesson| lesson.is_plain(sea))
    }

    /// Whether the example shows just what the step's sentence says, and is no trivial case.
    fn is_plain(&self, sea: &Sea) -> bool {
        let Finding {
            step,
            about,
            places,
            found,
        } = &self.finding;
        let new = self.finding.cells().count_ones();
        let count = self.line.map_or(0, |line| line.count);
        match step {
            Step::FullLine => count > 1 && new > 1,
            Step::NeededLine => count > 1 && new > 1 && about & self.known.water != 0,
            Step::Straight => about.count_ones() == 2 && new >= 5,
            Step::Corner => true,
            Step::Whole => about.count_ones() > 1 && new > 1,
            Step::FullFleet | Step::NeededFleet => new > 1,
            Step::ShipCell => places.len() == 2 && found.ship != 0,
            Step::Places => places.len() == 2 && found.ship != 0 && self.known.ship == 0,
            Step::NoPlace => new <= 2 && self.known.ship == 0,
            Step::Suppose => count > 1 && found.water != 0 && self.starves_its_line(sea),
        }
    }

    /// The water that a ship in the supposed cell would have beside it.
    fn supposed_water(&self, sea: &Sea) -> Set {
        let ship = self.known.ship | self.finding.about;
        let supposed = Known { ship, ..self.known };
        sea.after_steps(&[Step::Straight, Step::Corner], &[], supposed)
            .water
    }

    fn starves_its_line(&self, sea: &Sea) -> bool {
        let is_starved =
            |line: Line| (line.cells & !self.supposed_water(sea)).count_ones() < line.count;
        self.line.is_some_and(is_starved)
    }

    /// The lesson as a node: a heading, a sentence, two pictures, and the remaining ships if they matter.
    fn node(&self, chart: &Chart) -> Node {
        let step = self.finding.step;
        let lang = chart.order.lang;
        let field = chart.counted(chart.bare(), self.line.as_slice());
        let position = |known: Known| field.clone().with(chart.known(known));
        let after = position(self.known.union(self.finding.found));
        let figures = [
            self.before(chart, position(self.known)),
            chart.outlined(after, self.finding.cells()),
        ];
        let (name, sentence) = words(step);
        let heading = say!(step_heading, number = step.number(), name).of(lang);
        let pictures = figures.map(|figure| Node::figure(figure, Purpose::Diagram, None));
        let mut nodes = vec![lesson::before_and_after(
            heading,
            sentence.of(lang),
            pictures,
        )];
        if (Step::Whole..Step::Suppose).contains(&step) {
            let words = Node::Text(TextKind::Note, say!(ships_in_example).of(lang));
            let ships = fleet_line(ships_left(step), Purpose::Icon);
            nodes.push(Node::Wrap(
                [words]
                    .into_iter()
                    .chain(ships.children().to_vec())
                    .collect(),
            ));
        }
        let note = match step {
            Step::ShipCell => Some(say!(two_places)),
            Step::Places => Some(say!(as_many_places)),
            Step::Suppose => Some(say!(supposed_here)),
            _ => None,
        };
        nodes.extend(note.map(|note| Node::Text(TextKind::Note, note.of(lang))));
        Node::Stack(nodes)
    }

    /// The first picture: `position` with the ship placements that the step compares, or with its supposition.
    fn before(&self, chart: &Chart, mut position: Figure) -> Figure {
        for (&place, dashes) in self
            .finding
            .places
            .iter()
            .zip([Dashes::Dashed, Dashes::Dotted])
        {
            position.layers.push(chart.dashed(place, dashes));
        }
        if self.finding.step == Step::Suppose {
            let sea = Sea::new(&chart.field.board, ships_left(Step::Suppose));
            let water = self.supposed_water(&sea);
            position.layers.extend(chart.known(Known::water(water)));
            position.paint(
                chart.cells(self.finding.about),
                Look {
                    fill: Some(SHIP),
                    ..Look::saying("?")
                },
            );
        }
        // An empty outline reserves the room that the second picture's outline takes, so both are one size.
        chart.outlined(position, 0)
    }
}

/// A step's name, and its sentence.
fn words(step: Step) -> (Phrase, Phrase) {
    match step {
        Step::FullLine => (say!(full_line), say!(full_line_text)),
        Step::NeededLine => (say!(needed_line), say!(needed_line_text)),
        Step::Straight => (say!(straight), say!(straight_text)),
        Step::Corner => (say!(corner), say!(corner_text)),
        Step::Whole => (say!(whole), say!(whole_text)),
        Step::FullFleet => (say!(full_fleet), say!(full_fleet_text)),
        Step::NeededFleet => (say!(needed_fleet), say!(needed_fleet_text)),
        Step::ShipCell => (say!(ship_cell), say!(ship_cell_text)),
        Step::Places => (say!(places), say!(places_text)),
        Step::NoPlace => (say!(no_place), say!(no_place_text)),
        Step::Suppose => (say!(suppose), say!(suppose_text)),
    }
}
