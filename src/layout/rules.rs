//! The pages of rules: sections set in columns, with their diagrams as large as one page allows.

use super::{
    Desk,
    block::{Block, flowed},
    field,
    furniture::{self, Scale},
};
use crate::{
    diagnostic::{Result, say},
    geom::{PT, Point, Size},
    page::Drawing,
    sheet::{Diagram, Section},
    text::{Style, Weight},
};

const LEAST_COLUMN: f64 = 78.0;
/// Body text in points, and a diagram's side in millimetres, to try in turn on A4. Text is never under 10 pt.
const SIZES: [(f64, f64); 8] =
    [(12.0, 46.0), (11.5, 43.0), (11.0, 40.0), (10.5, 38.0), (10.0, 36.0), (10.0, 33.0), (10.0, 30.0), (10.0, 27.0)];

/// One drawing for each page, to fit in `area`. Small paper takes more pages, not smaller type.
pub fn pages(desk: &Desk<'_>, sections: &[Section], area: Size) -> Result<Vec<Drawing>> {
    let (spec, scale) = (desk.spec, Scale::of(area));
    let word = spec.lang.pick("Rules", "Правила");
    let name = [&spec.wording.title, &spec.wording.subtitle].into_iter().flatten().map(String::as_str).chain([word]);
    // Body text does not shrink with the paper, so neither may the title above it.
    let header = furniture::title(desk, &name.collect::<Vec<_>>().join(". "), Scale(scale.0.max(0.85)), area.w);
    let footer = furniture::footer(desk, scale, area.w, false);
    let (grow, top) = (scale.0.max(1.0), header.size.h + scale.mm(5.0));
    let (gutter, height) = (7.0 * grow, area.h - top - footer.size.h - scale.mm(3.0));
    let most = ((area.w + gutter) / (LEAST_COLUMN * grow + gutter)).floor().clamp(1.0, 3.0) as usize;
    let width = |count: usize| (area.w + gutter) / count as f64 - gutter;
    if width(most) < 30.0 || height < 40.0 {
        let message = say!("the paper is too small for rules in 10 pt type", "бумага мала для правил кеглем 10 пт");
        let hint = say!("use larger paper or smaller margins", "возьмите бумагу крупнее");
        return Err(spec.error(&["rules"], message).hint(hint));
    }

    let set = |(count, (points, side)): (usize, (f64, f64))| {
        let (column, body) = (Size::new(width(count), height), Style::points(Weight::Regular, points * grow));
        let setter = Setter { desk, column, body, side: side * grow };
        let parts = sections.iter().flat_map(|section| setter.section(section));
        Flow { count, parts: parts.collect(), gap: 1.4 * body.size }
    };
    // Short rules look better in two wide columns than in two narrow ones beside an empty third.
    let tries = std::iter::once((most.min(2), SIZES[0])).chain(SIZES.map(|size| (most, size)));
    let one_page = tries.map(set).find(|flow| flow.fits(height));
    let flow = one_page.unwrap_or_else(|| set((most, SIZES[SIZES.len() - 1])));
    // Columns of even length, unless the text is too short to need more than one.
    let spare = super::largest(0, (0.5 * height) as u32, |spare| flow.fits(height - f64::from(spare))).unwrap_or(0);
    let (count, places) = (flow.count, flow.places(height - f64::from(spare)));
    let mut pages: Vec<Drawing> = Vec::new();
    for ((block, _), (column, y)) in flow.parts.into_iter().zip(places) {
        if column / count == pages.len() {
            pages.push(header.drawing.clone());
            pages[column / count].place(footer.drawing.clone(), Point::new(0.0, area.h - footer.size.h));
        }
        let at = Point::new((column % count) as f64 * (width(count) + gutter), top + y);
        pages[column / count].place(block.drawing, at);
    }
    Ok(pages)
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
            let mut y = if filled == 0.0 { 0.0 } else { filled + self.gap * if *is_start { 1.0 } else { 0.2 } };
            if y > 0.0 && y + block.size.h > height {
                (column, y) = (column + 1, 0.0);
            }
            filled = y + block.size.h;
            (column, y)
        };
        self.parts.iter().map(place).collect()
    }

    fn fits(&self, height: f64) -> bool {
        self.places(height).last().is_none_or(|(column, _)| *column < self.count)
    }
}

struct Setter<'a> {
    desk: &'a Desk<'a>,
    column: Size,
    body: Style,
    /// The most that a diagram takes either way.
    side: f64,
}

impl Setter<'_> {
    /// A section as one block, or in parts if it is taller than a column.
    fn section(&self, section: &Section) -> Vec<(Block, bool)> {
        let (em, width, typesetter) = (self.body.size, self.column.w, &self.desk.typesetter);
        let heading =
            |width: f64| typesetter.wrap(section.heading.as_deref().unwrap_or_default(), Style::bold(1.1 * em), width);
        let words = |width: f64| {
            let paragraphs =
                section.text.lines().map(|text| Block::paragraph("text", typesetter, text, self.body, width));
            Block::column(std::iter::once(Block::lines("heading", heading(width))).chain(paragraphs), 0.45 * em, 0.0)
        };
        let beside = self.side.min(0.46 * width);
        let under = || {
            let side = (1.2 * self.side).min(if width > 60.0 { (width - em) / 2.0 } else { width });
            section.diagrams.iter().map(move |diagram| self.diagram(diagram, side))
        };
        let whole = match &section.diagrams[..] {
            [only] if width - beside > 9.0 * em => {
                let (diagram, mut slot) = (self.diagram(only, beside), Block::default());
                let x = (beside - diagram.size.w).max(0.0) / 2.0;
                slot.place(diagram, Point::new(x, 0.0));
                slot.size.w += x;
                Block::apart(words(width - beside - 0.7 * em), slot, width, 0.0)
            }
            _ => Block::column([words(width), flowed(under().collect(), width, Size::new(em, em))], 0.7 * em, 0.0),
        };
        if whole.size.h <= self.column.h {
            return vec![(whole.named("section"), true)];
        }
        let lines = heading(width).into_iter().chain(typesetter.wrap(&section.text, self.body, width));
        let parts = lines.map(|line| Block::lines("section", vec![line])).chain(under());
        parts.enumerate().map(|(index, part)| (part, index == 0)).collect()
    }

    fn diagram(&self, diagram: &Diagram, side: f64) -> Block {
        let text = diagram.caption.as_deref().unwrap_or_default();
        let mut caption =
            Block::paragraph("caption", &self.desk.typesetter, text, Style::regular(self.body.size), side);
        if caption.size.h > 0.5 * self.column.h {
            caption = Block::lines("caption", vec![self.desk.typesetter.line(text, self.body).within(side)]);
        }
        let room = Size::new(side, side.min(self.column.h - caption.size.h - 1.5));
        let em = (0.8 * self.body.size).max(8.0 * PT);
        Block::column([field::diagram(self.desk, &diagram.field, room, 0.27 * self.side, em), caption], 1.5, 0.5)
    }
}
