//! Drawing the small things beside a board.

use super::{
    Context,
    block::{Block, flowed},
    figure::{self, marks},
    heading::{SMALL_PRINT, Scale},
};
use crate::{
    book::{Figure, Icon, Layer, LineStyle, Mark, Panel, PanelBody, Pen, QrCode, Width},
    geom::{Color, Point, Size},
    hex::{Board, Cell, Orientation, Shape},
    page::Item,
    text::Weight,
};

/// A panel as blocks, which may be set apart from one another.
pub fn draw(context: &Context<'_>, panel: &Panel, scale: Scale) -> Vec<Block> {
    let body = match &panel.body {
        PanelBody::Legend(entries) => return legend(context, entries, scale),
        PanelBody::Tally(rows) => tally(context, rows, scale),
        PanelBody::Qr(code) => qr(context, code, scale),
        PanelBody::Diagram(own) => {
            let (side, em) = (scale.mm(60.0), scale.style(Weight::Regular, 8.0).size);
            figure::diagram(
                context,
                own,
                Size::new(side, side),
                scale.mm(8.8).max(6.5),
                em,
            )
        }
    };
    let heading = panel.heading.iter().map(|text| {
        Block::lines(
            "heading",
            vec![
                context
                    .typesetter
                    .line(text, scale.style(Weight::Bold, 9.5)),
            ],
        )
    });
    vec![Block::column(heading.chain([body]), scale.mm(2.2), 0.0).named(panel.id)]
}

fn unbounded(context: &Context<'_>, own: &Figure, cell: f64) -> Block {
    figure::diagram(context, own, Size::new(f64::MAX, f64::MAX), cell, 0.0)
}

/// Figures are smaller where there are many, or long ones.
fn tally(context: &Context<'_>, rows: &[(String, Figure, usize)], scale: Scale) -> Block {
    let name = |text: &str| {
        Block::paragraph(
            "name",
            &context.typesetter,
            text,
            scale.style(Weight::Regular, 9.0),
            scale.mm(40.0),
        )
    };
    let indent = rows
        .iter()
        .map(|(text, ..)| name(text).size.w)
        .fold(0.0, f64::max)
        + scale.mm(2.0);
    let usual = if rows.len() > 4 || rows.iter().map(|(.., count)| count).sum::<usize>() > 12 {
        4.0
    } else {
        5.0
    };
    let longest = rows
        .iter()
        .map(|(_, figure, _)| figure.board.cells().len())
        .max()
        .unwrap_or(1);
    let cell = scale.mm((56.0 / longest as f64).clamp(2.5, usual));
    let row = |(text, figure, count): &(String, Figure, usize)| {
        let mut name = name(text);
        name.size.w = indent;
        let figures = flowed(
            vec![unbounded(context, figure, cell); *count],
            scale.mm(62.0),
            Size::new(0.4 * cell, 0.2 * cell),
        );
        Block::row([name, figures], 0.0, 0.5)
    };
    Block::column(rows.iter().map(row), 0.32 * cell, 0.0)
}

fn icon(context: &Context<'_>, icon: &Icon, scale: Scale) -> Block {
    let (cell, size) = (Cell::new(0, 0), scale.mm(7.5).max(6.0));
    let one =
        || Figure::blank(Board::new(Shape::rectangle(1, 1), Orientation::Flat).expect("one cell"));
    // A width in millimetres is shown as it is, up to what the icon holds.
    let narrowed = |pen: &Pen| Pen {
        width: if let Width::Exact(width) = pen.width {
            Width::Exact(width.min(size / 4.0))
        } else {
            pen.width
        },
        ..pen.clone()
    };
    let mut figure = match icon {
        Icon::Marks(marks) => {
            let radius = scale.mm(if marks[..] == [Mark::Crown] { 2.7 } else { 1.6 });
            let drawn = (0..).zip(marks).flat_map(|(index, &mark)| {
                marks::draw(
                    mark,
                    Point::new(scale.mm(4.0 * f64::from(index)), 0.0),
                    radius,
                    None,
                )
            });
            return Block::tight("legend", drawn.collect());
        }
        Icon::Cell(look) => one().with([Layer::cells([cell], look.clone())]),
        Icon::Region(pen, look) => one().with([
            Layer::cells([cell], look.clone()),
            Layer::Region(vec![cell], narrowed(pen)),
        ]),
        Icon::Line(pen, trace) => {
            let mut pair = Figure::blank(
                Board::new(Shape::rectangle(2, 1), Orientation::Pointy).expect("two cells"),
            );
            pair.frame.lines.style = LineStyle::None;
            pair.with([Layer::through(
                &[cell, Cell::new(2, 0)],
                narrowed(pen),
                *trace,
            )])
        }
    };
    figure.frame.lines.outline = Some(0.0);
    let is_hull = matches!(icon, Icon::Line(_, crate::book::Trace::Hull));
    Block::tight(
        "legend",
        unbounded(context, &figure, if is_hull { 0.65 * size } else { size })
            .drawing
            .into_items()
            .collect(),
    )
}

/// An entry to a block. Those of a long legend are equally wide, so that they stand in columns.
fn legend(context: &Context<'_>, entries: &[(Icon, String)], scale: Scale) -> Vec<Block> {
    let icons: Vec<Block> = entries
        .iter()
        .map(|(own, _)| icon(context, own, scale))
        .collect();
    let is_long = entries.len() > 2;
    let slot = icons
        .iter()
        .fold(Size::new(scale.mm(7.6), 0.0), |all, icon| {
            Size::new(all.w.max(icon.size.w), all.h.max(icon.size.h))
        });
    let entry = |(icon, (_, text)): (Block, &(Icon, String))| {
        let (mut stand, height) = (Block::default(), if is_long { slot.h } else { icon.size.h });
        let at = Point::new(slot.w - icon.size.w, height - icon.size.h) * 0.5;
        stand.place(icon, at);
        stand.size = Size::new(slot.w, height);
        let text = Block::paragraph(
            "legend",
            &context.typesetter,
            text,
            scale.style(Weight::Regular, 9.5),
            scale.mm(38.0).max(26.0),
        );
        Block::row([stand, text], scale.mm(2.0), 0.5).named("legend")
    };
    let mut blocks: Vec<Block> = icons.into_iter().zip(entries).map(entry).collect();
    let widest = blocks.iter().map(|block| block.size.w).fold(0.0, f64::max);
    blocks
        .iter_mut()
        .filter(|_| is_long)
        .for_each(|block| block.size.w = widest);
    blocks
}

/// The code with its link under it. The gaps between panels are its quiet zone.
fn qr(context: &Context<'_>, code: &QrCode, scale: Scale) -> Block {
    let module = (scale.mm(15.0) / code.width() as f64).max(0.45);
    let picture = Block::tight("qr", vec![Item::Fill(code.path(module), Color::BLACK)]);
    let link = code
        .link
        .split_once("://")
        .map_or(code.link.as_str(), |(_, rest)| rest);
    let style = scale.style(Weight::Regular, 6.0).colored(SMALL_PRINT);
    // A link is typed from the paper, so it breaks after a slash rather than inside a word.
    let width = |text: &str| context.typesetter.line(text, style).width();
    let room = link
        .split_inclusive('/')
        .map(width)
        .fold(0.0, f64::max)
        .min(scale.mm(32.0))
        .max(picture.size.w);
    let mut lines: Vec<String> = Vec::new();
    for part in link.split_inclusive('/') {
        match lines
            .last_mut()
            .filter(|line| width(&format!("{line}{part}")) <= room)
        {
            Some(line) => line.push_str(part),
            None => lines.push(part.to_owned()),
        }
    }
    let link = Block::paragraph("qr", &context.typesetter, &lines.join("\n"), style, room);
    Block::column([picture, link], 4.0 * module, 0.0)
}
