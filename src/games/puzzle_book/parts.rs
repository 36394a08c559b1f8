//! Puzzles as a book: a cover, how to solve, the puzzles and their answers.

use super::{Level, Order, PuzzleReport, report};
use crate::{
    book::{Body, Card, Cards, Figure, Heading, Part, Section},
    diagnostic::Rank,
    games::Draft,
    input::{
        keys::{Keys, LabelKeys, ShapeKeys, WordingKeys},
        spec::Spec,
    },
    wording::say,
};

pub struct Puzzle {
    /// Its caption follows the number.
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
        let (lang, own, is_class) = (spec.lang, &spec.wording.heading, !self.variants.is_empty());
        let (recipe, cells) = (
            self.recipe(spec, &contents),
            report::cells(&contents.puzzles[0].card.figure),
        );
        let (mut cards, mut answers) = (Vec::new(), Vec::new());
        for (index, (puzzle, level)) in contents.puzzles.into_iter().zip(self.levels()).enumerate()
        {
            let (number, variant) = (
                index % self.count + 1,
                is_class.then_some(index / self.count + 1),
            );
            let caption = say!(puzzle_caption, number, name = level.label()).of(lang);
            let short = match variant {
                Some(variant) => say!(answer_of_variant, variant, number),
                None => say!(answer_caption, number),
            };
            cards.push(Card {
                caption,
                ..puzzle.card
            });
            answers.push(Card {
                caption: short.of(lang),
                ..puzzle.answer
            });
            draft.puzzles.push(PuzzleReport {
                number,
                variant,
                level: level.name(),
                cells: cells.clone(),
                facts: puzzle.facts,
            });
        }
        let count = self.count;
        let summary = match self.level {
            Level::Mixed => say!(mixed_summary, count),
            level => say!(level_summary, count, name = level.label()),
        };
        let cover = Body::Cover(
            Box::new(contents.cover),
            spec.wording
                .note
                .iter()
                .cloned()
                .chain([summary.of(lang)])
                .collect::<Vec<_>>()
                .join("\n"),
        );
        let title = say!(puzzles_title).of(lang);
        let mut parts = vec![
            Part {
                bookmark: own.title.clone().unwrap_or(title.clone()),
                heading: Heading {
                    name_line: own.name_line.clone().filter(|_| !is_class),
                    ..own.clone()
                },
                body: cover,
                bundle: 0,
            },
            Part::titled(say!(how_to_solve).of(lang), Body::Article(contents.how_to)),
        ];
        parts.extend(draft.book.parts.drain(1..));
        let mut cards = cards.into_iter();
        for pupil in 0..self.variants.len().max(1) {
            let body = Body::Cards(Cards {
                cards: cards.by_ref().take(count).collect(),
                is_for_pencil: true,
            });
            let mut part = Part::titled(self.variants.get(pupil).unwrap_or(&title).clone(), body);
            (part.heading.name_line, part.bundle) = if is_class {
                (own.name_line.clone(), pupil + 1)
            } else {
                (None, 0)
            };
            parts.push(part);
        }
        if self.has_answers {
            let title = if is_class {
                say!(teachers_key)
            } else {
                say!(answers_title)
            };
            let part = Part::titled(
                title.of(lang),
                Body::Cards(Cards {
                    cards: answers,
                    is_for_pencil: false,
                }),
            );
            parts.push(Part {
                bundle: if is_class { self.variants.len() + 1 } else { 0 },
                ..part
            });
        }
        (draft.book.parts, draft.book.recipe) = (parts, Some(recipe));
    }

    /// The command that gives the same puzzles.
    fn recipe(&self, spec: &Spec, contents: &Contents) -> String {
        let board = ShapeKeys::TOPIC
            .keys
            .iter()
            .chain(LabelKeys::TOPIC.keys)
            .map(|key| key.name);
        let given = board
            .chain(contents.keys.iter().copied())
            .chain([WordingKeys::lang])
            .filter_map(|key| spec.table.entry(key));
        let flag = |entry: &crate::input::tree::Entry| match entry
            .node
            .in_language(spec.lang)
            .plain()
            .replace(", ", ",")
        {
            // A map cannot be typed on a line.
            value if value.len() > 60 || value.contains('\n') => format!(" --{}=…", entry.key),
            value if value.contains(' ') => format!(" --{}=\"{value}\"", entry.key),
            value if value == "true" || value == "false" || value.starts_with('-') => {
                format!(" --{}={value}", entry.key)
            }
            value => format!(" --{} {value}", entry.key),
        };
        let flags: String = given
            .filter(|entry| entry.rank > Rank::Template)
            .map(flag)
            .collect();
        let copies = if self.variants.len() > 1 {
            format!(" --copies {}", self.variants.len())
        } else {
            String::new()
        };
        format!(
            "hexsheet make {} --puzzles {} --level {} --seed {}{copies}{flags}",
            contents.template,
            self.count,
            self.level.name(),
            self.seed
        )
    }
}
