//! The page runs of a book of puzzles: a cover, how to solve, the puzzles, hints and answers. A worksheet has
//! only the puzzles, under their rule, and an answer key.

use super::{Level, Order, Puzzle, PuzzleGame, key, lesson, order::WorksheetSize, recipe};
use crate::{
    config::{keys::WordingKeys, spec::Spec},
    content::{
        Body, Card, Figure, HalfPage, Heading, Look, Node, PageRun, Paging, Panel, Placing,
        Purpose, TextKind,
    },
    games::variants::Variant,
    geom::Color,
    i18n::{Phrase, say},
};

fn qr_code(spec: &Spec) -> Option<Node> {
    let code = spec.wording.qr.clone()?;
    Some(Node::Panel(Box::new(Panel::qr(code))))
}

impl Order {
    pub(super) fn runs(
        &self,
        spec: &Spec,
        game: &dyn PuzzleGame,
        puzzles: Vec<Puzzle>,
    ) -> Vec<PageRun> {
        let mut runs = Vec::new();
        if !self.is_worksheet {
            runs.extend(self.has_cover.then(|| self.cover(spec, game.cover())));
            runs.push(self.run(say!(how_to_solve).of(self.lang), None, game.how_to()));
        }
        let mut cards = Vec::new();
        let mut hints = Vec::new();
        let mut answers = Vec::new();
        let mut short_answers = Vec::new();
        for (index, puzzle) in puzzles.into_iter().enumerate() {
            let title = Node::Text(TextKind::Heading, self.short_title(index));
            cards.push(puzzle.card);
            hints.extend(puzzle.hint.map(|hint| hint.node(title.clone())));
            answers.push(puzzle.answer.node(title));
            short_answers.push(puzzle.short_answer);
        }
        runs.extend(self.puzzle_runs(spec, game, cards));

        let mut at_the_back = Vec::new();
        let mut add = |placing: Placing, title: Phrase, about: Option<Phrase>, nodes: Vec<Node>| {
            let mut run = self.run(title.of(self.lang), about, nodes);
            run.paging.placing = placing;
            at_the_back.push(run);
        };
        if self.has_hints && !hints.is_empty() {
            // Hints refer to the steps of "How to solve", which a worksheet lacks otherwise.
            if self.is_worksheet {
                add(Placing::Hints, say!(how_to_solve), None, game.how_to());
            }
            add(
                Placing::Hints,
                say!(hints_title),
                game.about_hints(),
                vec![Node::Grid(hints)],
            );
        }
        if self.has_answers {
            let (title, cards) = if self.variants.is_empty() {
                (say!(answers_title), answers)
            } else {
                (say!(teachers_key), key::by_name(self, short_answers))
            };
            let nodes = vec![Node::Grid(cards)];
            add(Placing::Answers, title, game.about_answers(), nodes);
        }
        // Hints and answers get a bundle of their own, so that they are not handed out with a pupil's pages.
        let is_handed_out = self.is_worksheet || !self.variants.is_empty();
        let has_place_for_recipe = !self.is_worksheet || !at_the_back.is_empty();
        for mut run in at_the_back {
            run.bundle = if is_handed_out {
                self.variants.len() + 1
            } else {
                0
            };
            runs.push(run);
        }
        if self.has_recipe
            && has_place_for_recipe
            && let Some(last) = runs.last_mut()
        {
            last.paging.colophon = recipe::words(self, spec);
        }
        runs
    }

    fn run(&self, title: String, subtitle: Option<Phrase>, nodes: Vec<Node>) -> PageRun {
        let mut run = PageRun::titled(title, Body::Flow(nodes));
        run.heading.subtitle = subtitle.map(|line| line.of(self.lang));
        run.paging.is_numbered = !self.is_worksheet;
        run
    }

    /// One page run with all the `cards`, or one for each pupil.
    pub(super) fn puzzle_runs(
        &self,
        spec: &Spec,
        game: &dyn PuzzleGame,
        cards: Vec<Card>,
    ) -> Vec<PageRun> {
        let mut cards = cards.into_iter().zip(self.levels());
        let rule = self.is_worksheet.then(|| self.rule(spec, game));
        let mut runs = Vec::new();
        for pupil in 0..self.variants.len().max(1) {
            let variant = self.variants.get(pupil);
            let own = (self.first_number..).take(self.count).zip(cards.by_ref());
            let own = own.map(|(number, (card, level))| card.node(self.card_title(number, level)));
            let nodes = rule.iter().cloned().chain([Node::Grid(own.collect())]);
            let title = match (variant, &spec.wording.heading.title) {
                (Some(variant), _) => variant.title.clone(),
                (None, Some(title)) if self.is_worksheet => title.clone(),
                (None, _) => say!(puzzles_title).of(self.lang),
            };
            let task = if self.is_worksheet { None } else { game.task() };
            let mut run = self.run(title, task, nodes.collect());
            if variant.is_some() || self.is_worksheet {
                run.heading.name_line = self.name_line(spec, variant);
            }
            if self.is_worksheet {
                run.heading.logo = spec.wording.heading.logo.clone();
            }
            run.bundle = if variant.is_some() { pupil + 1 } else { 0 };
            run.paging.cards_per_page = self.per_page;
            run.paging.prefers_one_page = self.is_worksheet && self.per_page.is_none();
            run.paging.half_page = self.half_page(spec);
            runs.push(run);
        }
        runs
    }

    fn half_page(&self, spec: &Spec) -> HalfPage {
        let has_plain_pages = !spec.setup.is_booklet && !spec.setup.paper.is_fit;
        match self.worksheet_size {
            _ if !self.is_worksheet || !has_plain_pages => HalfPage::Never,
            Some(WorksheetSize::Half) => HalfPage::Always,
            None if self.variants.len() > 1 && self.per_page.is_none() => HalfPage::IfItFits,
            _ => HalfPage::Never,
        }
    }

    /// Under a printed name there is only the date to write, unless the user asks for more.
    fn name_line(&self, spec: &Spec, variant: Option<&Variant>) -> Option<String> {
        let is_given = spec.keys::<WordingKeys>().name_line.is_given();
        if variant.is_some_and(|variant| variant.name.is_some()) && !is_given {
            return Some(say!(date_line).of(self.lang));
        }
        spec.wording.heading.name_line.clone()
    }

    /// The instructions and the example over a worksheet's puzzles.
    fn rule(&self, spec: &Spec, game: &dyn PuzzleGame) -> Node {
        let rule = game.rule();
        let note = |text: String| Node::Text(TextKind::Note, text);
        let [first, second] = rule.paragraphs.map(|text| note(text.of(self.lang)));
        let wording = &spec.wording;
        // With variants, the page's heading is the pupil's name, so the sheet's title goes here.
        let title = wording
            .heading
            .title
            .clone()
            .filter(|_| !self.variants.is_empty());
        let title = title.map(|title| Node::Text(TextKind::Heading, title));
        let mut nodes = vec![
            Node::Stack(title.into_iter().chain([first]).collect()),
            Node::Stack(
                [second]
                    .into_iter()
                    .chain(wording.note.clone().map(note))
                    .collect(),
            ),
            rule.example,
        ];
        nodes.extend(qr_code(spec));
        Node::Beside(nodes)
    }

    fn card_title(&self, number: usize, level: Level) -> Node {
        const PIP: Color = Color::grey(70);
        let heading = |title: Phrase| Node::Text(TextKind::Heading, title.of(self.lang));
        let title = match level {
            Level::Easy => say!(easy_puzzle, number),
            Level::Medium => say!(medium_puzzle, number),
            Level::Hard => say!(hard_puzzle, number),
            Level::Starter | Level::Mixed => return heading(say!(puzzle_number, number)),
        };
        let mut pips = lesson::row_of_cells(3);
        let filled = pips.board.cells()[..=level.above_easy()].to_vec();
        pips.paint(filled, Look::filled(PIP));
        Node::Beside(vec![
            heading(title),
            Node::figure(pips, Purpose::Icon, None),
        ])
    }

    /// The title over a hint or an answer.
    fn short_title(&self, index: usize) -> String {
        let number = index % self.count + self.first_number;
        let title = match self.variants.get(index / self.count) {
            Some(variant) => say!(puzzle_of_variant, variant = variant.title, number),
            None => say!(puzzle_number, number),
        };
        title.of(self.lang)
    }

    fn cover(&self, spec: &Spec, picture: Figure) -> PageRun {
        let wording = &spec.wording;
        let text = |kind, text: &Option<String>| Node::Text(kind, text.clone().unwrap_or_default());
        let summary = match self.level {
            Level::Mixed => say!(mixed_summary, count = self.count),
            Level::Starter => say!(starter_summary, count = self.count),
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
        // In a book for a class, the name line is on each pupil's own pages instead.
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
        nodes.extend(qr_code(spec));
        nodes.push(Node::Space);
        let untitled = || say!(puzzles_title).of(spec.lang);
        PageRun {
            bookmark: wording.heading.title.clone().unwrap_or_else(untitled),
            heading: Heading {
                logo: wording.heading.logo.clone(),
                ..Heading::default()
            },
            body: Body::Flow(nodes),
            bundle: 0,
            paging: Paging::default(),
        }
    }
}
