//! "How to solve", and the shorter rule of a worksheet. The engine finds each example on a small
//! board.

use super::{
    bitboard::{Bitboard, Pieces},
    generator::scattered,
    notation::written,
    solver::Solver,
};
use crate::{
    content::{Figure, Layer, Look, Node, Pen, Purpose},
    games::{
        checkers::{
            Checkers,
            engine::{LIGHT, Move, Position, Rules},
            figures::{pieces, shown},
        },
        random::Random,
        section,
    },
    geom::Color,
    i18n::{Phrase, say},
    puzzles::book::{
        Level, Order, Rule,
        lesson::{before_and_after, digit_like_letter, line_through, practice_field},
    },
};

/// How many random positions are tried for an example.
const TRIES: u64 = 20_000;
/// The fill of the column and the row that an address names.
const LINE: Color = Color::grey(222);

/// A small board to show moves on.
struct Classroom<'a> {
    field: &'a Figure,
    rules: &'a Rules<'a>,
    order: &'a Order,
}

impl<'a> Classroom<'a> {
    /// The first random position of `light` and `dark` men for which `pick` gives a value, with that value.
    fn find<T>(
        &self,
        light: usize,
        dark: usize,
        pick: impl Fn(&Position<'a>) -> Option<T>,
    ) -> Option<(Position<'a>, T)> {
        (0..TRIES).find_map(|number| {
            let position = scattered(self.rules, light, dark, &mut Random::new(0, number))?;
            let picked = pick(&position)?;
            Some((position, picked))
        })
    }

    /// A position in which a lone light man's only move takes all `dark` men and satisfies `suits`.
    fn capture(&self, dark: usize, suits: impl Fn(&Move) -> bool) -> Option<(Position<'a>, Move)> {
        self.find(1, dark, |position| {
            let [only] = <[Move; 1]>::try_from(position.legal_moves().ok()?).ok()?;
            (only.captured.len() == dark && suits(&only)).then_some(only)
        })
    }

    fn goes_down(&self, played: &Move) -> bool {
        let cells = self.rules.cells(&played.path);
        cells.windows(2).any(|hop| hop[1].y > hop[0].y)
    }

    fn figure(&self, position: &Position<'_>, moves: &[Move]) -> Figure {
        let arrows = moves
            .iter()
            .flat_map(|played| shown(self.rules, played, &Pen::ARROW));
        self.field.clone().with(pieces(position)).with(arrows)
    }

    /// A heading and a sentence over two diagrams: `position` with `moves`, and the result of the first move.
    /// `more` extends the sentence, except at the starter level, where no moves are written down.
    fn lesson(
        &self,
        words: [Phrase; 2],
        more: Option<Phrase>,
        position: &Position<'_>,
        moves: &[Move],
    ) -> Node {
        let [heading, mut sentence] = words.map(|text| text.of(self.order.lang));
        if let Some(more) = more
            && !self.order.is_starter()
        {
            sentence += more.get(self.order.lang);
        }
        let figures = [
            self.figure(position, moves),
            self.figure(&position.apply(&moves[0]), &[]),
        ];
        let pictures = figures.map(|figure| Node::figure(figure, Purpose::Diagram, None));
        before_and_after(heading, sentence, pictures)
    }

    /// The lesson on reading an address. `whole` is the board of the puzzles.
    fn address(&self, whole: &Figure) -> Vec<Node> {
        let lang = self.order.lang;
        let board = &self.field.board;
        let cell = board.middle();
        let addresses = self.field.addresses();
        let [column, row] = addresses.parts(cell);
        let text = say!(
            checkers_address_text,
            column,
            row,
            address = addresses.print(cell),
            letter = digit_like_letter(whole, lang)
        );
        let mut section = section(lang, say!(checkers_address), text);
        let man = self.rules.position([(cell, LIGHT)]);
        for (axis, caption) in [say!(column_caption, column), say!(row_caption, row)]
            .into_iter()
            .enumerate()
        {
            let line = Layer::cells(line_through(self.field, cell, axis), Look::filled(LINE));
            section = section.showing(self.figure(&man, &[]).with([line]), Some(caption.of(lang)));
        }
        section.nodes()
    }

    fn step(&self) -> Option<Node> {
        let ways = self.field.board.orientation().steps();
        let forward = ways.iter().filter(|(_, down)| *down < 0).count();
        let (position, steps) = self.find(1, 0, |position| {
            position
                .legal_moves()
                .ok()
                .filter(|steps| steps.len() == forward)
        })?;
        let played = written(self.field, &steps[0]);
        let words = [say!(lesson_step), say!(lesson_step_text)];
        Some(self.lesson(words, Some(say!(step_written, played)), &position, &steps))
    }

    fn jump(&self) -> Option<Node> {
        let (position, capture) = self.capture(1, |played| !self.goes_down(played))?;
        let played = written(self.field, &capture);
        let words = [say!(lesson_capture), say!(lesson_capture_text)];
        Some(self.lesson(
            words,
            Some(say!(capture_written, played)),
            &position,
            &[capture],
        ))
    }

    fn backward_jump(&self) -> Option<Node> {
        let (position, capture) = self.capture(1, |played| self.goes_down(played))?;
        Some(self.lesson(
            [say!(lesson_backward), say!(lesson_backward_text)],
            None,
            &position,
            &[capture],
        ))
    }

    fn chain(&self) -> Option<Node> {
        let (position, capture) = self.capture(2, |played| self.goes_down(played))?;
        let played = written(self.field, &capture);
        let words = [say!(lesson_chain), say!(lesson_chain_text)];
        Some(self.lesson(
            words,
            Some(say!(chain_written, played)),
            &position,
            &[capture],
        ))
    }

    /// The lesson on blocked jumps: one diagram with the board's edge behind the enemy, and one with a piece.
    fn no_jump(&self) -> Vec<Node> {
        let lang = self.order.lang;
        let board = self.rules.board;
        let mut section = section(lang, say!(lesson_no_jump), say!(lesson_no_jump_text));
        for (dark, caption) in [(1, say!(edge_behind)), (2, say!(piece_behind))] {
            let blocked = self.find(1, dark, |position| {
                let man = position.side(false).next()?;
                let enemies = self.rules.cells(&Vec::from_iter(position.side(true)));
                let is_in_line = |step| {
                    board
                        .ray(board.cells()[man], step)
                        .take(dark)
                        .eq(enemies.iter().copied())
                };
                (board.orientation().steps().into_iter().any(is_in_line)
                    && !position.can_capture(man))
                .then_some(())
            });
            if let Some((position, ())) = blocked {
                section = section.showing(self.figure(&position, &[]), Some(caption.of(lang)));
            }
        }
        section.nodes()
    }

    /// A starter puzzle, solved: two men stand next to the enemy, and only one can jump it.
    fn choice(&self) -> Option<Node> {
        let board = self.rules.board;
        let (position, capture) = self.find(2, 1, |position| {
            let [only] = <[Move; 1]>::try_from(position.legal_moves().ok()?).ok()?;
            let enemy = board.cells()[*only.captured.first()?];
            let is_next = |man: usize| board.distance(board.cells()[man], enemy) == 1;
            position.side(false).all(is_next).then_some(only)
        })?;
        let words = [say!(lesson_choice), say!(lesson_choice_text)];
        Some(self.lesson(words, None, &position, &[capture]))
    }

    fn crowning(&self) -> Option<Node> {
        let (position, step) = self.find(1, 0, |position| {
            let mut steps = position.legal_moves().ok()?.into_iter();
            steps.find(|step| self.rules.crowns(false, step.path[1]))
        })?;
        let words = [say!(lesson_crown), say!(lesson_crown_text)];
        Some(self.lesson(words, Some(say!(no_kings_needed)), &position, &[step]))
    }

    /// A puzzle of two moves in which dark's only reply is a capture, move by move.
    fn sacrifice(&self) -> Option<Vec<Node>> {
        let lang = self.order.lang;
        let bitboard = Bitboard::new(self.rules);
        let (mut position, line) = self.find(2, 2, |position| {
            let mut solver = Solver::new(&bitboard);
            if !solver.has_one_way(&Pieces::of(position), 2) {
                return None;
            }
            let win = solver.win(position, 2)?;
            let [(reply, last)] = <[_; 1]>::try_from(win.replies).ok()?;
            let is_given_away = win.played.captured.is_empty() && !reply.captured.is_empty();
            is_given_away.then_some([win.played, reply, last.played])
        })?;
        let mut section = section(lang, say!(lesson_sacrifice), say!(lesson_sacrifice_text));
        for (index, played) in line.iter().enumerate() {
            let name = written(self.field, played);
            let caption = match index {
                0 => say!(example_first, name),
                1 => say!(example_forced, name),
                _ => say!(example_last, name),
            };
            let figure = self.figure(&position, std::slice::from_ref(played));
            section = section.showing(figure, Some(caption.of(lang)));
            position = position.apply(played);
        }
        Some(
            section
                .showing(
                    self.figure(&position, &[]),
                    Some(say!(example_won).of(lang)),
                )
                .nodes(),
        )
    }
}

fn small_field(field: &Figure, order: &Order, lanes: u16, length: u16) -> Figure {
    let mut small = practice_field(field, lanes, length);
    if order.is_starter() {
        small.frame.bands.clear();
    }
    small
}

pub fn nodes(field: &Figure, game: &Checkers, order: &Order) -> Vec<Node> {
    let lang = order.lang;
    let task = match order.hardest() {
        Level::Starter => say!(starter_task_text),
        Level::Easy => say!(one_move_task_text),
        _ => say!(checkers_task_text),
    };
    let mut nodes = section(lang, say!(checkers_task_heading), task).nodes();
    let small = small_field(field, order, 4, 3);
    let rules = Rules::new(&small.board, 0);
    let room = Classroom {
        field: &small,
        rules: &rules,
        order,
    };
    if order.is_starter() {
        nodes.extend(
            [room.jump(), room.backward_jump(), room.chain()]
                .into_iter()
                .flatten(),
        );
        nodes.extend(room.no_jump());
        nodes.extend(room.choice());
        return nodes;
    }
    nodes.extend(room.address(field));
    nodes.extend(
        [room.step(), room.jump(), room.chain()]
            .into_iter()
            .flatten(),
    );

    // A harder book's page has no room for this lesson, and its reader does not need it.
    if order.hardest() == Level::Easy {
        nodes.extend(room.no_jump());
    }

    let crowned = small.clone().with([game.crowning_of(&small.board, 1)]);
    let with_crowns = Rules::new(&small.board, 1);
    nodes.extend(
        Classroom {
            field: &crowned,
            rules: &with_crowns,
            order,
        }
        .crowning(),
    );

    if order.hardest() > Level::Easy {
        nodes.extend(room.sacrifice().into_iter().flatten());
    }
    nodes
}

pub fn rule(field: &Figure, order: &Order) -> Rule {
    let small = small_field(field, order, 3, 2);
    let rules = Rules::new(&small.board, 0);
    let room = Classroom {
        field: &small,
        rules: &rules,
        order,
    };
    let (position, capture) = room
        .capture(1, |played| !room.goes_down(played))
        .expect("three lanes hold a jump");
    let caption = (!order.is_starter()).then(|| written(&small, &capture));
    let paragraphs = if order.is_starter() {
        [say!(starter_task_line), say!(capture_rule)]
    } else {
        [
            say!(checkers_rule),
            say!(and_must_capture, rule = say!(capture_rule)),
        ]
    };
    Rule {
        paragraphs,
        example: Node::figure(
            room.figure(&position, &[capture]),
            Purpose::Example,
            caption,
        ),
    }
}
