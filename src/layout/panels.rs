//! Drawing the small things beside a board.

use super::{
    Context,
    block::{Block, CENTRE, END, START},
    figure::{self, marks, tags},
    greatest,
    theme::{self, Scale},
};
use crate::{
    content::{
        Figure, Icon, Layer, LineStyle, Mark, Panel, PanelBody, Pen, QrCode, TallyRow, Trace, Width,
    },
    geom::{Color, Path, Point, Size},
    hex::{Board, Cell, Orientation, Shape},
    page::{Item, Role},
    text::Style,
};

/// A panel as blocks, which may be set apart from one another.
pub fn draw(context: &Context<'_>, panel: &Panel, scale: Scale) -> Vec<Block> {
    let (role, body) = match &panel.body {
        PanelBody::Legend(entries) => return legend(context, entries, scale),
        PanelBody::Tally(name, rows) => (Role::Other(name), tally(context, rows, scale)),
        PanelBody::Qr(code) => (Role::Qr, qr(context, code, scale)),
        PanelBody::Key(key) => {
            let room = Size::new(scale.mm(theme::KEY_SIZE), scale.mm(theme::KEY_SIZE));
            let cell = scale.mm(theme::KEY_CELL).max(theme::SMALLEST_KEY_CELL);
            let em = scale.style(theme::KEY_LABELS).size;
            (Role::Key, figure::diagram(context, key, room, cell, em))
        }
    };
    let heading = match &panel.heading {
        Some(text) => context.line(role, text, scale.style(theme::PANEL_HEADING)),
        None => Block::default(),
    };
    vec![Block::column([heading, body], scale.mm(theme::PANEL_HEADING_GAP), START).grouped(role)]
}

fn at_size(context: &Context<'_>, icon: &Figure, cell: f64) -> Block {
    figure::diagram(context, icon, Size::new(f64::MAX, f64::MAX), cell, 0.0)
}

/// Rows of small figures to tick off, such as a fleet. They are smaller if there are many, or long ones.
fn tally(context: &Context<'_>, rows: &[TallyRow], scale: Scale) -> Block {
    let style = scale.style(theme::TALLY);
    let name =
        |row: &TallyRow| context.paragraph("name", &row.name, style, scale.mm(theme::TALLY_NAME));
    let indent = greatest(rows.iter().map(|row| name(row).size.w)) + scale.mm(theme::ICON_GAP);
    let is_crowded = rows.len() > 4 || rows.iter().map(|row| row.count).sum::<usize>() > 12;
    let usual = if is_crowded {
        theme::CROWDED_TALLY_CELL
    } else {
        theme::TALLY_CELL
    };
    let longest = greatest(rows.iter().map(|row| row.figure.board.cells().len() as f64));
    let cell = scale.mm((theme::LONGEST_TALLY / longest).clamp(theme::SMALLEST_TALLY_CELL, usual));
    // Figures that stand upright are set in a line, with their names under them.
    if rows
        .iter()
        .any(|row| row.figure.frame.orientation == Orientation::Flat)
    {
        let group = |row: &TallyRow| {
            let figures = vec![at_size(context, &row.figure, cell); row.count];
            // Figures of one cell stand two by two, and others three in a line.
            let width = if row.figure.board.cells().len() == 1 {
                2.8
            } else {
                4.1
            } * cell;
            let width = width
                .max(row.count as f64 / 3.0 * 1.4 * cell)
                .min(scale.mm(theme::TALLY_WIDTH));
            let figures = Block::wrapped(figures, width, Size::new(0.2 * cell, 0.2 * cell));
            Block::column([figures, name(row)], 0.3 * cell, CENTRE)
        };
        let gap = scale.mm(theme::ICON_GAP);
        let groups = Vec::from_iter(rows.iter().map(group));
        let lines = groups
            .chunks(4)
            .map(|line| Block::row(line.to_vec(), gap, END));
        return Block::column(lines, gap, START);
    }
    let row = |row: &TallyRow| {
        let mut name = name(row);
        name.size.w = indent;
        let figures = vec![at_size(context, &row.figure, cell); row.count];
        let gap = Size::new(0.4 * cell, 0.2 * cell);
        let figures = Block::wrapped(figures, scale.mm(theme::TALLY_WIDTH), gap);
        Block::row([name, figures], 0.0, CENTRE)
    };
    Block::column(rows.iter().map(row), 0.32 * cell, START)
}

fn icon(context: &Context<'_>, icon: &Icon, scale: Scale) -> Block {
    let mut size = scale.mm(theme::ICON).max(theme::SMALLEST_ICON);
    let blank = |cells: u16, orientation| {
        Figure::blank(Board::new(Shape::rectangle(cells, 1), orientation).expect("a cell or two"))
    };
    // A width in millimetres is shown as it is, up to what the icon holds.
    let narrowed = |mut pen: Pen| {
        // A map's line needs its usual width to show its style.
        if let (Some(_), Width::Share(share)) = (pen.feature, pen.width) {
            pen.width = Width::Exact(share * theme::MAP_CELL);
        }
        if let Width::Exact(width) = &mut pen.width {
            *width = width.min(size / 4.0);
        }
        pen
    };
    let cell = Cell::new(0, 0);
    let mut figure = match icon.clone() {
        Icon::Marks(marks) => return marks_in_a_row(context, &marks, scale),
        Icon::Secret => {
            let radius = scale.mm(theme::LONE_MARK_RADIUS);
            return Block::tight(Role::Legend, tags::keyhole(&context.palette, radius));
        }
        Icon::Cell(look) | Icon::MapCell(look) => {
            blank(1, Orientation::Flat).with([Layer::cells([cell], look)])
        }
        Icon::Region(pen, look) => {
            let layers = [
                Layer::cells([cell], look),
                Layer::Region(vec![cell], narrowed(pen)),
            ];
            blank(1, Orientation::Flat).with(layers)
        }
        Icon::Line(pen, trace) => {
            let mut pair = blank(2, Orientation::Pointy);
            pair.frame.lines.style = LineStyle::None;
            let cells = [cell, Cell::new(2, 0)];
            pair.with([Layer::through(&cells, narrowed(pen), trace)])
        }
    };
    figure.is_map = matches!(icon, Icon::MapCell(_));
    figure.frame.lines.outline = Some(0.0);
    // A hull reaches past the centres that a line ends at.
    if matches!(icon, Icon::Line(_, Trace::Hull)) {
        size *= 0.65;
    }
    let items = at_size(context, &figure, size).drawing.into_items();
    Block::tight(Role::Legend, items.collect())
}

fn marks_in_a_row(context: &Context<'_>, marks: &[Mark], scale: Scale) -> Block {
    let radius = if marks.len() == 1 {
        theme::LONE_MARK_RADIUS
    } else {
        theme::MARK_RADIUS
    };
    let mut items = Vec::new();
    for (index, &mark) in marks.iter().enumerate() {
        let centre = Point::new(scale.mm(theme::MARK_PITCH * index as f64), 0.0);
        // A piece has its own colours, which show on any page.
        let ink = mark.as_piece().is_none().then(|| context.ink(marks::INK));
        items.extend(marks::draw(mark, centre, scale.mm(radius), ink));
    }
    Block::tight(Role::Legend, items)
}

/// One block for each entry. In a long legend all have one width, so that they line up in columns.
fn legend(context: &Context<'_>, entries: &[(Icon, String)], scale: Scale) -> Vec<Block> {
    let icons = Vec::from_iter(entries.iter().map(|(sign, _)| icon(context, sign, scale)));
    let is_long = entries.len() > 2;
    let widest = greatest(icons.iter().map(|icon| icon.size.w)).max(scale.mm(theme::ICON_ROOM));
    let tallest = greatest(icons.iter().map(|icon| icon.size.h));
    let width = scale.mm(theme::LEGEND_WIDTH).max(theme::NARROWEST_LEGEND);
    let mut blocks = Vec::new();
    for (icon, (_, text)) in icons.into_iter().zip(entries) {
        let room = Size::new(widest, if is_long { tallest } else { icon.size.h });
        let text = context.paragraph(Role::Legend, text, scale.style(theme::LEGEND), width);
        let gap = scale.mm(theme::ICON_GAP);
        let entry = Block::row([icon.centred_in(room), text], gap, CENTRE);
        blocks.push(entry.grouped(Role::Legend));
    }
    if is_long {
        let widest = greatest(blocks.iter().map(|block| block.size.w));
        blocks.iter_mut().for_each(|block| block.size.w = widest);
    }
    blocks
}

/// The code with its link under it. The gaps between panels are its quiet zone.
fn qr(context: &Context<'_>, code: &QrCode, scale: Scale) -> Block {
    const QUIET_MODULES: f64 = 4.0;
    /// If black has less contrast than this on the page, the code is put on a white square.
    const SCANNED_CONTRAST: f64 = 10.0;
    let module = (scale.mm(theme::QR) / code.width() as f64).max(theme::SMALLEST_QR_MODULE);
    let mut items = vec![Item::Fill(code.path(module), Color::BLACK)];
    if Color::BLACK.contrast(context.ground()) < SCANNED_CONTRAST {
        let plate = items[0].ink().grown(QUIET_MODULES * module);
        items.insert(0, Item::Fill(Path::polygon(plate.corners()), Color::WHITE));
    }
    let picture = Block::tight(Role::Qr, items);
    let link = code
        .link
        .split_once("://")
        .map_or(&*code.link, |(_, rest)| rest);
    let style = scale.style(theme::LINK);
    // A link is typed from the paper, so it breaks after a slash rather than inside a word.
    let width = |text: &str| context.typesetter.line(text, style).width();
    let longest_part = greatest(link.split_inclusive('/').map(width));
    let room = longest_part
        .min(scale.mm(theme::LINK_WIDTH))
        .max(picture.size.w);
    let link = context.paragraph(
        Role::Qr,
        &broken_at_slashes(context, link, style, room),
        style,
        room,
    );
    Block::column([picture, link], QUIET_MODULES * module, START)
}

/// `link` with a line break after a slash wherever a line of this `width` is full.
pub fn broken_at_slashes(context: &Context<'_>, link: &str, style: Style, width: f64) -> String {
    let fits = |text: &str| context.typesetter.line(text, style).width() <= width;
    let mut lines: Vec<String> = Vec::new();
    for piece in link.split_inclusive('/') {
        match lines.last_mut() {
            Some(line) if fits(&format!("{line}{piece}")) => line.push_str(piece),
            _ => lines.push(piece.to_owned()),
        }
    }
    lines.join("\n")
}
