//! Pages of cards: figures of one board, each with its caption and its words, as many to a page as stay large enough.

use super::{
    Context,
    block::Block,
    figure, heading, panels,
    parts::Drawn,
    problem::{PagesOf, Problem, Result, check_pages},
    theme::Scale,
};
use crate::{
    book::{Card, Cards, Heading},
    geom::{Point, Size},
    text::{Style, Weight},
};

/// In millimetres: the least cell to write in, the cell that is worth another page, and the largest.
const FOR_PENCIL: [f64; 3] = [8.0, 9.0, 22.0];
const FOR_READING: [f64; 3] = [1.0, 5.6, 6.5];
const GUTTER: Size = Size::new(7.0, 6.0);
/// Between a figure and its words.
const GAP: f64 = 4.0;

/// One way to share a page between cards.
#[derive(Clone, Copy)]
struct Plan {
    across: usize,
    down: usize,
    /// The width of the words, if they stand beside the figure and not under it.
    beside: Option<f64>,
    cell: f64,
}

struct Setter<'a> {
    context: &'a Context<'a>,
    body: Style,
}

impl Setter<'_> {
    fn caption(&self, card: &Card, width: f64) -> Block {
        self.context.paragraph(
            "caption",
            &card.caption,
            Style::bold(1.15 * self.body.size),
            width,
        )
    }

    /// All of a card but its caption and its figure.
    fn words(&self, card: &Card, width: f64) -> Block {
        let em = self.body.size;
        let panel = card
            .panel
            .iter()
            .flat_map(|panel| panels::draw(self.context, panel, Scale(0.85)));
        let text = self
            .context
            .paragraph("text-block", &card.text, self.body, width);
        // A short answer needs half a line.
        let is_short = width > 60.0
            && card
                .blanks
                .iter()
                .all(|word| word.chars().count() <= 3 && word.ends_with('.'));
        let blank = |word: &String| {
            heading::writing_line(
                self.context,
                word,
                self.body,
                if is_short { 28.0 } else { width },
            )
        };
        let blanks = Block::wrapped(
            card.blanks.iter().map(blank).collect(),
            width,
            Size::new(em, 1.1 * em),
        );
        Block::column(std::iter::once(text).chain(panel).chain([blanks]), em, 0.0)
    }
}

pub fn pages(
    context: &Context<'_>,
    own: &Heading,
    Cards {
        cards,
        is_for_pencil,
    }: &Cards,
    area: Size,
) -> Result<Vec<Drawn>> {
    let (frame, room) = heading::page_frame(context, own, area, *is_for_pencil);
    let setter = Setter {
        context,
        body: Style::points(Weight::Regular, if *is_for_pencil { 10.5 } else { 8.5 }),
    };
    let [least, wanted, most] = match context.setup.cell.filter(|_| *is_for_pencil) {
        Some(cell) => [cell; 3],
        None => {
            if *is_for_pencil {
                FOR_PENCIL
            } else {
                FOR_READING
            }
        }
    };
    let em = Style::points(Weight::Regular, if *is_for_pencil { 10.0 } else { 7.0 }).size;
    let sizer = figure::small_sizer(context, &cards[0].figure, em);
    let share = |across: usize, down: usize| {
        Size::new(
            (room.size().w + GUTTER.w) / across as f64 - GUTTER.w,
            (room.size().h + GUTTER.h) / down as f64 - GUTTER.h,
        )
    };
    let mut plans = Vec::new();
    for (across, is_beside) in (1..=if *is_for_pencil { 2 } else { 6 })
        .flat_map(|across| [(across, true), (across, false)])
    {
        let width = share(across, 1).w;
        let beside = is_beside.then(|| (0.32 * width).max(48.0));
        let sizes = cards.iter().map(|card| {
            (
                setter.caption(card, width).size.h + 2.0,
                setter.words(card, beside.unwrap_or(width)).size,
            )
        });
        let (top, words) = sizes.fold((0.0_f64, Size::default()), |(a, b), (top, words)| {
            (a.max(top), Size::new(b.w.max(words.w), b.h.max(words.h)))
        });
        for down in 1..=if *is_for_pencil { 3 } else { 8 } {
            let height = share(across, down).h - top;
            let left = beside.map_or(
                Size::new(
                    width,
                    height - words.h - if words.h > 0.0 { GAP } else { 0.0 },
                ),
                |_| Size::new(width - words.w - GAP, height),
            );
            let cell = sizer
                .largest_in(left, most)
                .filter(|_| words.h <= height && words.w <= width);
            plans.extend(cell.map(|cell| Plan {
                across,
                down,
                beside,
                cell,
            }));
        }
    }
    let merit = |plan: &Plan| {
        if plan.cell >= wanted - 0.01 {
            100.0 * (plan.across * plan.down).min(cards.len()) as f64 + plan.cell
        } else {
            plan.cell
        }
    };
    let found = super::best(plans, merit);
    let Some(mut plan) = found.filter(|plan| plan.cell >= least - 0.01) else {
        return Err(Problem::CellsTooLarge {
            wanted: least,
            largest: found.map_or(0.0, |plan| plan.cell),
        });
    };
    plan.cell = if least == most { most } else { plan.cell };
    check_pages(cards.len().div_ceil(plan.across * plan.down), PagesOf::Text)?;

    let one = share(plan.across, plan.down);
    let page = |cards: &[Card]| {
        let mut page = Drawn::from(frame.clone());
        for (index, card) in cards.iter().enumerate() {
            let step = Point::new(
                (index % plan.across) as f64 * (one.w + GUTTER.w),
                (index / plan.across) as f64 * (one.h + GUTTER.h),
            );
            let (corner, caption) = (room.corner() + step, setter.caption(card, one.w));
            let sizer = figure::small_sizer(context, &card.figure, em);
            let (measure, top) = (
                sizer.at(plan.cell, false),
                corner + Point::new(0.0, caption.size.h + 2.0),
            );
            let (size, origin) = (measure.ink.size(), top - measure.ink.corner());
            page.drawing.place(caption.drawing, corner);
            page.drawing.place(
                figure::draw(context, &card.figure, &sizer, &measure, measure.grid)
                    .0
                    .part_of(&format!("card-{}", index + 1)),
                origin,
            );
            let words = setter.words(card, plan.beside.unwrap_or(one.w));
            let spare = (one.w - size.w - words.size.w).clamp(GAP, 2.0 * GAP);
            page.drawing.place(
                words.drawing,
                top + if plan.beside.is_some() {
                    Point::new(size.w + spare, 0.0)
                } else {
                    Point::new(0.0, size.h + GAP)
                },
            );
            page.places
                .push(figure::place(index, &card.figure, &measure, origin));
        }
        page
    };
    Ok(cards.chunks(plan.across * plan.down).map(page).collect())
}
