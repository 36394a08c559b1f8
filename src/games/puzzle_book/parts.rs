//! Puzzles as a book: a cover, how to solve, the puzzles and their answers.

use super::{Level, Order, PuzzleReport, report};
use crate::{
    book::{Body, Card, Figure, Heading, Node, Panel, Part, Purpose, Section, TextKind},
    diagnostic::Rank,
    games::Draft,
    input::{
        keys::{Keys, LabelKeys, ShapeKeys, WordingKeys},
        spec::Spec,
        tree::Node as Written,
    },
    wording::say,
};

pub struct Puzzle {
    pub card: Card,
    pub answer: Card,
    /// For `check --json`.
    pub facts: serde_json::Value,
}

pub struct Contents {
    pub template: &'static str,
    /// The game's own keys that change the puzzles.
    pub keys: &'static [&'static str],
    pub cover: Figure,
    pub how_to: Vec<Section>,
    /// In the order of [`Order::levels`].
    pub puzzles: Vec<Puzzle>,
}

impl Order {
    /// Puts the book in place of the draft's first part.
    pub fn bind(&self, spec: &Spec, draft: &mut Draft, contents: Contents) {
        let lang = spec.lang;
        let is_class = !self.variants.is_empty();
        draft.book.recipe = Some(self.recipe(spec, &contents));
        let cells = report::cells(&contents.puzzles[0].card.figure);
        let mut cards = Vec::new();
        let mut answers = Vec::new();
        for (index, (puzzle, level)) in contents.puzzles.into_iter().zip(self.levels()).enumerate()
        {
            let number = index % self.count + 1;
            let variant = is_class.then_some(index / self.count + 1);
            let answer_title = match variant {
                Some(variant) => say!(answer_of_variant, variant, number),
                None => say!(answer_caption, number),
            };
            cards.push(
                puzzle
                    .card
                    .node(say!(puzzle_caption, number, name = level.label()).of(lang)),
            );
            answers.push(puzzle.answer.node(answer_title.of(lang)));
            draft.puzzles.push(PuzzleReport {
                number,
                variant,
                level: level.name(),
                cells: cells.clone(),
                facts: puzzle.facts,
            });
        }
        let parts = &mut draft.book.parts;
        let how_to = Part::titled(
            say!(how_to_solve).of(lang),
            Body::of_sections(contents.how_to),
        );
        parts.splice(..1, [self.cover(spec, contents.cover), how_to]);
        let grid = |title: String, cards: Vec<Node>| {
            Part::titled(title, Body::Flow(vec![Node::Grid(cards)]))
        };
        if !is_class {
            parts.push(grid(
                say!(puzzles_title).of(lang),
                std::mem::take(&mut cards),
            ));
        }
        for (pupil, name) in self.variants.iter().enumerate() {
            let mut part = grid(name.clone(), cards.drain(..self.count).collect());
            part.heading.name_line = spec.wording.heading.name_line.clone();
            part.bundle = pupil + 1;
            parts.push(part);
        }
        if self.has_answers && is_class {
            let bundle = self.variants.len() + 1;
            parts.push(Part {
                bundle,
                ..grid(say!(teachers_key).of(lang), answers)
            });
        } else if self.has_answers {
            parts.push(grid(say!(answers_title).of(lang), answers));
        }
    }

    fn cover(&self, spec: &Spec, picture: Figure) -> Part {
        let wording = &spec.wording;
        let text = |kind, text: &Option<String>| Node::Text(kind, text.clone().unwrap_or_default());
        let summary = match self.level {
            Level::Mixed => say!(mixed_summary, count = self.count),
            level => say!(level_summary, count = self.count, name = level.label()),
        };
        let mut nodes = vec![
            Node::Space,
            text(TextKind::CoverTitle, &wording.heading.title),
            text(TextKind::CoverSubtitle, &wording.heading.subtitle),
            Node::Space,
            Node::figure(picture, Purpose::Cover, None),
            Node::Space,
        ];
        nodes.extend(Node::paragraphs(
            TextKind::CoverNote,
            wording.note.as_deref().unwrap_or_default(),
        ));
        nodes.push(Node::Text(TextKind::CoverNote, summary.of(spec.lang)));
        // In a book for a class, each pupil's own pages have the line.
        if self.variants.is_empty()
            && let Some(word) = wording.heading.name_line.clone()
        {
            nodes.extend([
                Node::Space,
                Node::Grid(vec![Node::WritingLine {
                    word,
                    is_long: true,
                }]),
            ]);
        }
        nodes.extend(
            wording
                .qr
                .clone()
                .map(|code| Node::Panel(Box::new(Panel::qr(code)))),
        );
        nodes.push(Node::Space);
        let untitled = || say!(puzzles_title).of(spec.lang);
        Part {
            bookmark: wording.heading.title.clone().unwrap_or_else(untitled),
            heading: Heading {
                logo: wording.heading.logo.clone(),
                ..Heading::default()
            },
            body: Body::Flow(nodes),
            bundle: 0,
        }
    }

    /// The command that gives the same puzzles.
    fn recipe(&self, spec: &Spec, contents: &Contents) -> String {
        let Self { count, seed, .. } = self;
        let level = self.level.name();
        let template = contents.template;
        let mut command =
            format!("hexsheet make {template} --puzzles {count} --level {level} --seed {seed}");
        if self.variants.len() > 1 {
            command += &format!(" --copies {}", self.variants.len());
        }
        let board = ShapeKeys::TOPIC
            .keys
            .iter()
            .chain(LabelKeys::TOPIC.keys)
            .map(|key| key.name);
        for key in board
            .chain(contents.keys.iter().copied())
            .chain([WordingKeys::lang])
        {
            if let Some(entry) = spec.table.entry(key)
                && entry.rank > Rank::Template
            {
                command += &flag(key, entry.node.in_language(spec.lang));
            }
        }
        command
    }
}

/// A key as it would be typed at the command line, after a space.
fn flag(key: &str, value: &Written) -> String {
    /// A map, or anything as long, cannot be typed from the paper.
    const LONGEST: usize = 60;
    let value = value.plain().replace(", ", ",");
    if value.len() > LONGEST || value.contains('\n') {
        format!(" --{key}=…")
    } else if value.contains(' ') {
        format!(" --{key}=\"{value}\"")
    } else if value == "true" || value == "false" || value.starts_with('-') {
        format!(" --{key}={value}")
    } else {
        format!(" --{key} {value}")
    }
}
