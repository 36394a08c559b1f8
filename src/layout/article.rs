//! Pages of text: sections set in columns, with their diagrams as large as one page allows; and a cover.

use super::{
    Context,
    block::Block,
    figure, heading,
    parts::Drawn,
    problem::{PagesOf, Problem, Result, check_pages},
    theme::Scale,
};
use crate::{
    book::{Diagram, Figure, Heading, Section},
    geom::{PT, Point, Size},
    text::{Style, Weight},
};

const LEAST_COLUMN: f64 = 78.0;
/// The least width of text beside a diagram, in ems: about 35 letters.
const LEAST_MEASURE: f64 = 15.0;
/// Body text in points, and a diagram's side in millimetres, to try in turn on A4. Text is never under 10 pt.
const SIZES: [(f64, f64); 8] = [
    (12.0, 46.0),
    (11.5, 43.0),
    (11.0, 40.0),
    (10.5, 38.0),
    (10.0, 36.0),
    (10.0, 33.0),
    (10.0, 30.0),
    (10.0, 27.0),
];

/// One drawing for each page, to fit in `area`. Small paper takes more pages, not smaller type.
pub fn pages(
    context: &Context<'_>,
    own: &Heading,
    sections: &[Section],
    area: Size,
) -> Result<Vec<Drawn>> {
    let (frame, room) = heading::page_frame(context, own, area, false);
    let grow = Scale::of(area).0.max(1.0);
    let (gutter, top, height) = (7.0 * grow, room.top, room.size().h);
    let most = ((area.w + gutter) / (LEAST_COLUMN * grow + gutter))
        .floor()
        .clamp(1.0, 3.0) as usize;
    let width = |count: usize| (area.w + gutter) / count as f64 - gutter;
    if width(most) < 30.0 || height < 40.0 {
        return Err(Problem::NoRoomForText);
    }

    let set = |(count, (points, side)): (usize, (f64, f64))| {
        let (column, body) = (
            Size::new(width(count), height),
            Style::points(Weight::Regular, points * grow),
        );
        let setter = Setter {
            context,
            column,
            body,
            side: side * grow,
        };
        let parts = sections.iter().flat_map(|section| setter.section(section));
        Flow {
            count,
            parts: parts.collect(),
            gap: 1.4 * body.size,
        }
    };
    // Short rules look better in wide columns than in narrow ones beside an empty one.
    let alone = [(12.0, 50.0), (11.5, 43.0), (11.0, 37.0)]
        .map(|size| (1, size))
        .into_iter()
        .filter(|_| most == 2);
    let tries = alone
        .chain([(most.min(2), SIZES[0])])
        .chain(SIZES.map(|size| (most, size)));
    let diagrams = sections.iter().flat_map(|section| &section.diagrams);
    let may_fit = sections.len()
        + diagrams
            .map(|it| 1 + it.figure.board.cells().len() / 200)
            .sum::<usize>()
        < 200;
    let one_page = tries
        .filter(|_| may_fit)
        .map(set)
        .find(|flow| flow.fits(height));
    let flow = one_page.unwrap_or_else(|| set((most, SIZES[4])));
    // Columns of even length, unless the text is too short to need more than one.
    let spare = super::largest(0, (0.5 * height) as u32, |spare| {
        flow.fits(height - f64::from(spare))
    })
    .unwrap_or(0);
    let (count, places) = (flow.count, flow.places(height - f64::from(spare)));
    check_pages(
        places.last().map_or(0, |(column, _)| column / count + 1),
        PagesOf::Text,
    )?;
    let mut pages: Vec<Drawn> = Vec::new();
    for ((block, _), (column, y)) in flow.parts.into_iter().zip(places) {
        if column / count == pages.len() {
            pages.push(frame.clone().into());
        }
        let at = Point::new((column % count) as f64 * (width(count) + gutter), top + y);
        pages[column / count].drawing.place(block.drawing, at);
    }
    Ok(pages)
}

/// A large title over a picture, and `text` under it.
pub fn cover(
    context: &Context<'_>,
    own: &Heading,
    picture: &Figure,
    text: &str,
    area: Size,
) -> Drawn {
    let (scale, typesetter) = (Scale::of(area), &context.typesetter);
    let centred = |name: &'static str, text: &str, style: Style| {
        let lines = typesetter
            .wrap(text, style, area.w)
            .into_iter()
            .map(|line| Block::lines(name, vec![line]));
        Block::column(lines, 0.25 * style.size, 0.5)
    };
    let (title, subtitle) = (
        own.title.as_deref().unwrap_or_default(),
        own.subtitle.as_deref().unwrap_or_default(),
    );
    let size = if title.chars().count() > 60 {
        14.0
    } else {
        32.0
    };
    let head = [
        centred(
            "title",
            title,
            Style::points(Weight::Bold, (size * scale.0).max(6.0)),
        ),
        centred(
            "subtitle",
            subtitle,
            Style::points(Weight::Regular, (16.0 * scale.0).max(6.0)),
        ),
    ];
    let (head, words) = (
        Block::column(head, scale.mm(5.0), 0.5),
        centred(
            "note",
            text,
            Style::points(Weight::Regular, (12.0 * scale.0).max(6.0)),
        ),
    );
    let (frame, room) = heading::page_frame(
        context,
        &Heading {
            logo: own.logo.clone(),
            ..Heading::default()
        },
        area,
        false,
    );
    let name = own.name_line.iter().map(|word| {
        heading::writing_line(
            context,
            word,
            Style::points(Weight::Regular, (12.0 * scale.0).max(6.0)),
            0.6 * area.w,
        )
    });
    let (foot, gap) = (
        Block::column(std::iter::once(words).chain(name), scale.mm(10.0), 0.5),
        scale.mm(12.0),
    );
    let left = Size::new(
        0.8 * area.w,
        0.85 * (room.size().h - head.size.h - foot.size.h - 2.0 * gap),
    );
    let all = Block::column(
        [
            head,
            figure::diagram(context, picture, left, scale.mm(24.0), 3.0).grouped("picture"),
            foot,
        ],
        gap,
        0.5,
    );
    let mut page = Drawn::from(frame);
    page.drawing.place(
        all.drawing,
        room.centre() - Point::new(all.size.w, all.size.h) * 0.5,
    );
    page
}

/// Blocks to be set in `count` columns a page, each with whether it starts a section.
struct Flow {
    count: usize,
    parts: Vec<(Block, bool)>,
    gap: f64,
}

impl Flow {
    /// Each block's column, and its distance from the top.
    fn places(&self, height: f64) -> Vec<(usize, f64)> {
        let (mut column, mut filled) = (0, 0.0);
        let place = |(block, is_start): &(Block, bool)| {
            let mut y = if filled == 0.0 {
                0.0
            } else {
                filled + self.gap * if *is_start { 1.0 } else { 0.2 }
            };
            if y > 0.0 && y + block.size.h > height {
                (column, y) = (column + 1, 0.0);
            }
            filled = y + block.size.h;
            (column, y)
        };
        self.parts.iter().map(place).collect()
    }

    fn fits(&self, height: f64) -> bool {
        self.places(height)
            .last()
            .is_none_or(|(column, _)| *column < self.count)
    }
}

struct Setter<'a> {
    context: &'a Context<'a>,
    column: Size,
    body: Style,
    /// The most that a diagram takes either way.
    side: f64,
}

impl Setter<'_> {
    /// A section as one block, or in parts if it is taller than a column.
    fn section(&self, section: &Section) -> Vec<(Block, bool)> {
        let (em, width, typesetter) = (self.body.size, self.column.w, &self.context.typesetter);
        let heading = |width: f64| {
            typesetter.wrap(
                section.heading.as_deref().unwrap_or_default(),
                Style::bold(1.1 * em),
                width,
            )
        };
        let words = |width: f64| {
            let paragraphs = section
                .text
                .lines()
                .map(|text| self.context.paragraph("text", text, self.body, width));
            Block::column(
                std::iter::once(Block::lines("heading", heading(width))).chain(paragraphs),
                0.45 * em,
                0.0,
            )
        };
        let beside = self.side.min(0.46 * width);
        let under = || {
            let side = (1.2 * self.side).min(if width > 60.0 {
                (width - em) / 2.0
            } else {
                width
            });
            section
                .diagrams
                .iter()
                .map(move |diagram| self.diagram(diagram, side))
        };
        let whole = match &section.diagrams[..] {
            [only] if width - beside - 0.7 * em > LEAST_MEASURE * em => {
                let (diagram, mut slot) = (self.diagram(only, beside), Block::default());
                let x = (beside - diagram.size.w).max(0.0) / 2.0;
                slot.place(diagram, Point::new(x, 0.0));
                slot.size.w += x;
                Block::apart(words(width - beside - 0.7 * em), slot, width, 0.0)
            }
            _ => Block::column(
                [
                    words(width),
                    Block::wrapped(under().collect(), width, Size::new(em, em)),
                ],
                0.7 * em,
                0.0,
            ),
        };
        if whole.size.h <= self.column.h {
            return vec![(whole.grouped("section"), true)];
        }
        let lines =
            heading(width)
                .into_iter()
                .chain(typesetter.wrap(&section.text, self.body, width));
        let parts = lines
            .map(|line| Block::lines("section", vec![line]))
            .chain(under());
        parts
            .enumerate()
            .map(|(index, part)| (part, index == 0))
            .collect()
    }

    fn diagram(&self, diagram: &Diagram, side: f64) -> Block {
        let text = diagram.caption.as_deref().unwrap_or_default();
        let mut caption =
            self.context
                .paragraph("caption", text, Style::regular(self.body.size), side);
        if caption.size.h > 0.5 * self.column.h {
            caption = Block::lines(
                "caption",
                vec![self.context.typesetter.line(text, self.body).within(side)],
            );
        }
        let room = Size::new(side, side.min(self.column.h - caption.size.h - 1.5));
        let em = (0.8 * self.body.size).max(8.0 * PT);
        Block::column(
            [
                figure::diagram(self.context, &diagram.figure, room, 0.27 * self.side, em),
                caption,
            ],
            1.5,
            0.5,
        )
    }
}
