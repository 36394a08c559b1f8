//! Measuring nodes. Text has a fixed size, while figures scale by a factor called growth. At a growth of 1
//! each has its preferred cell size, and figures of one purpose keep sharing a size as growth rises.

use std::{cell::RefCell, collections::HashMap, rc::Rc};

use super::{
    Context,
    block::{Block, CENTRE, Contents, START},
    figure::{Measure, Sizer},
    greatest, heading, panels,
    problem::Problem,
    theme::{self, Extent, Scale},
};
use crate::{
    content::{Figure, Illustration, Node, Paragraph, ParagraphKind, Purpose, RichText, TextKind},
    geom::{PT, Path, Point, Size},
    hex::Lattice,
    page::{Item, Role, Stroke},
    text::{Run, Style},
};

/// A measured node: its size, and the leaves that are yet to be drawn, each with its position.
pub type Frame<'a> = Block<Vec<(Point, Leaf<'a>)>>;

pub enum Leaf<'a> {
    Drawn(Rc<Block>),
    /// A figure that is sized but not yet drawn. Its position is the origin of its lattice.
    Figure(&'a Illustration, Rc<Sizer>, Measure),
}

impl Contents for Vec<(Point, Leaf<'_>)> {
    fn place(&mut self, other: Self, at: Point) {
        self.extend(other.into_iter().map(|(place, leaf)| (place + at, leaf)));
    }
}

impl Frame<'_> {
    pub fn of(block: Rc<Block>) -> Self {
        Self {
            size: block.size,
            drawing: vec![(Point::ZERO, Leaf::Drawn(block))],
        }
    }
}

/// Cached blocks, by the address of a node or a text and the bits of a width.
type Blocks = HashMap<(usize, u64), Rc<Block>>;

/// Measures a page run's nodes in one size of type. The caches are keyed by address, so nodes must not move.
pub struct Measurer<'a> {
    pub context: &'a Context<'a>,
    /// The em of the body text, in millimetres.
    pub em: f64,
    pub is_chapter: bool,
    /// The width of the column that is being filled, of which a picture may ask for a share.
    pub column_width: f64,
    pub(super) scale: Scale,
    pub(super) readable_cells: RefCell<HashMap<*const Figure, f64>>,
    /// Problems from measuring, which go out with the next page that is drawn.
    pub(super) problems: RefCell<Vec<Problem>>,
    blocks: RefCell<Blocks>,
    sizers: RefCell<HashMap<*const Figure, Rc<Sizer>>>,
}

impl<'a> Measurer<'a> {
    pub fn new(context: &'a Context<'a>, scale: Scale, points: f64) -> Self {
        let em = context
            .setup
            .body_size
            .unwrap_or(scale.at_least(1.0).mm(points * PT));
        Self {
            context,
            em,
            is_chapter: false,
            column_width: 0.0,
            scale,
            readable_cells: RefCell::default(),
            problems: RefCell::default(),
            blocks: RefCell::default(),
            sizers: RefCell::default(),
        }
    }

    /// A frame as wide as `room`, or wider if the node cannot be that narrow. A figure shrinks if
    /// it alone would not fit.
    pub fn frame<'n>(&self, node: &'n Node, room: Size, growth: f64) -> Frame<'n> {
        let gap = theme::PARAGRAPH_GAP_EMS * self.em;
        let centred = |frame: Frame<'n>| frame.centred_in(Size::new(room.w, 0.0));
        let drawn = |draw: &dyn Fn() -> Block| self.drawn(node, room.w, draw);
        let mut frame = match node {
            Node::Text(kind, text) => drawn(&|| self.text(*kind, text, room.w)),
            Node::Figure(illustration) => centred(self.illustration(illustration, room, growth)),
            Node::Paragraph(_) | Node::Table(_) => drawn(&|| {
                let slices = self.slices(node, room.w).into_iter().flatten();
                Block::column(slices.map(|slice| Block::clone(&slice.block)), 0.0, START)
            }),
            Node::Rule => centred(drawn(&|| self.rule())),
            Node::Picture(file, size) => {
                centred(Frame::of(self.picture(file, *size, room, growth).into()))
            }
            Node::Download(download) => centred(drawn(&|| self.download(download, room.w))),
            Node::PageBreak => Frame::default(),
            Node::Tiles(..) => centred(drawn(&|| self.tiles(node, room.w))),
            Node::Exhibit(exhibit) => self.exhibit(exhibit, room, growth),
            Node::WritingLine { word, .. } => drawn(&|| {
                let line =
                    heading::writing_line(self.context, word, Style::regular(self.em), room.w);
                // Handwriting is taller than type.
                let mut tall = Block::default();
                let top = (self.em - line.size.h).max(0.0) + gap / 2.0;
                tall.place(line, Point::new(0.0, top));
                tall
            }),
            Node::Panel(panel) => centred(drawn(&|| {
                Block::column(panels::draw(self.context, panel, self.scale), gap, START)
            })),
            Node::Stack(nodes) => {
                let section = |nodes: &'n [Node]| {
                    let frames = nodes.iter().map(|node| self.frame(node, room, growth));
                    Block::column(frames, gap, START)
                };
                let sections = nodes.chunk_by(|_, next| !next.opens_section());
                Block::column(sections.map(section), self.gap(), START)
            }
            Node::Row(pair) => self.row(&pair[0], &pair[1], room, growth),
            Node::Beside(nodes) => centred(self.beside(nodes, room, growth)),
            Node::Wrap(nodes) => {
                let frame = |node: &'n Node| {
                    let width = match node {
                        Node::Text(kind, text) => {
                            greatest(self.lines(*kind, text, room.w).iter().map(Run::width)) + gap
                        }
                        _ => self.width(node, growth),
                    };
                    let width = width.min(room.w);
                    self.frame(node, Size::new(width, room.h), growth)
                };
                let frames = nodes.iter().map(frame).collect();
                centred(Block::wrapped_level(
                    frames,
                    room.w,
                    Size::new(gap / 2.0, gap / 2.0),
                ))
            }
            Node::Grid(nodes) => {
                let rows = self.grid_rows(&Vec::from_iter(nodes), room, growth);
                let has_figures = matches!(nodes.first(), Some(Node::Figure(_) | Node::Exhibit(_)));
                Block::column(rows, if has_figures { self.gap() } else { gap }, START)
            }
            Node::FirstThatFits(nodes) => {
                let mut frame = Frame::default();
                for node in nodes {
                    frame = self.frame(node, room, growth);
                    if frame.size.fits(room) {
                        break;
                    }
                }
                frame
            }
            Node::Space => Frame {
                size: Size::new(0.0, self.scale.mm(theme::SPACE)),
                ..Frame::default()
            },
        };
        frame.size.w = frame.size.w.max(room.w);
        frame
    }

    /// The preferred width of `node`.
    pub fn width(&self, node: &Node, growth: f64) -> f64 {
        match node {
            Node::Text(TextKind::Prose, _) | Node::WritingLine { is_long: true, .. } => {
                theme::NARROWEST_TEXT_EMS * self.em
            }
            Node::Panel(panel) => {
                let blocks = panels::draw(self.context, panel, self.scale);
                greatest(blocks.iter().map(|block| block.size.w))
            }
            Node::Text(TextKind::Note, _) => theme::NOTE_WIDTH_EMS * self.em,
            Node::Beside(nodes) if !nodes.iter().any(is_elastic) => self.fixed_width(nodes, growth),
            Node::Wrap(nodes) => {
                let gap = theme::PARAGRAPH_GAP_EMS * self.em / 2.0;
                let in_one_line: f64 = nodes
                    .iter()
                    .map(|node| self.width(node, growth) + gap)
                    .sum();
                (in_one_line - gap).min(theme::WRAP_WIDTH_EMS * self.em)
            }
            Node::WritingLine { .. } => theme::SHORT_WRITING_LINE_EMS * self.em,
            Node::Figure(illustration) => {
                let sizer = self.sizer(&illustration.figure);
                let cell = self.cell(illustration, growth);
                sizer.at(cell, false).ink.size().w
            }
            Node::Picture(file, size) => self.picture_size(file, *size, growth).w,
            Node::Tiles(..) => self.tiles(node, theme::WIDEST_SAMPLES).size.w,
            Node::FirstThatFits(nodes) => self.width(&nodes[0], growth),
            _ => {
                let children = node.children().iter();
                greatest(children.map(|child| self.width(child, growth)))
            }
        }
    }

    /// The gap between things that stand side by side.
    pub(super) fn gap(&self) -> f64 {
        theme::SECTION_GAP_EMS * self.em
    }

    /// The width that the inelastic `nodes` take in one row, plus the gaps between all of them.
    fn fixed_width(&self, nodes: &[Node], growth: f64) -> f64 {
        let figures = nodes.iter().filter(|node| !is_elastic(node));
        let gaps = nodes.len().saturating_sub(1) as f64 * theme::BESIDE_GAP_EMS * self.em;
        figures.map(|node| self.width(node, growth)).sum::<f64>() + gaps
    }

    fn beside<'n>(&self, nodes: &'n [Node], room: Size, growth: f64) -> Frame<'n> {
        let elastic = nodes.iter().filter(|node| is_elastic(node)).count();
        let spare = room.w - self.fixed_width(nodes, growth) - 1e-6;
        // Diagrams that are too wide together give up equal parts of their width.
        let is_diagram =
            |node: &Node| matches!(node, Node::Figure(it) if it.purpose == Purpose::Diagram);
        let diagrams = nodes.iter().filter(|node| is_diagram(node)).count();
        let frame = |node: &'n Node| {
            let width = if is_elastic(node) {
                (spare / elastic as f64).max(theme::SHORT_WRITING_LINE_EMS * self.em)
            } else if is_diagram(node) && spare < 0.0 {
                self.width(node, growth) + spare / diagrams as f64
            } else {
                self.width(node, growth) + 1e-10
            };
            self.frame(node, Size::new(width.max(1.0), room.h), growth)
        };
        // Texts side by side start on one line.
        let align = if elastic > 1 { START } else { CENTRE };
        let mut gap = theme::BESIDE_GAP_EMS * self.em;
        if elastic == 0 {
            gap += spare.max(0.0) / (nodes.len() + 1) as f64;
        }
        Block::row(nodes.iter().map(frame), gap, align)
    }

    fn row<'n>(&self, text: &'n Node, other: &'n Node, room: Size, growth: f64) -> Frame<'n> {
        // Beside a text, a grid keeps to one row.
        let count = if let Node::Grid(cells) = other {
            cells.len() as f64
        } else {
            1.0
        };
        let needed = count * (self.width(other, growth) + self.gap()) - self.gap();
        let min = theme::NARROW_TEXT_EMS * self.em;
        let max = theme::WIDEST_TEXT_EMS * self.em;
        let text_width = (room.w - self.gap() - needed).clamp(min, max);
        let rest = (room.w - self.gap() - text_width).max(needed);
        let text = self.frame(text, Size::new(text_width, room.h), growth);
        let other = self.frame(other, Size::new(rest + 1e-10, room.h), growth);
        Block::row([text, other], self.gap(), START)
    }

    /// Sets `nodes` in the fewest rows, filled as evenly as possible. A shorter last row is centred.
    pub fn grid_rows<'n>(&self, nodes: &[&'n Node], room: Size, growth: f64) -> Vec<Frame<'n>> {
        let needed = greatest(nodes.iter().map(|node| self.width(node, growth)));
        let max = ((room.w + self.gap()) / (needed + self.gap())).max(1.0) as usize;
        let rows = nodes.len().div_ceil(max).max(1);
        let across = nodes.len().div_ceil(rows).max(1);
        let share = (room.w + self.gap()) / across as f64 - self.gap();
        let width = (needed + self.gap())
            .max(theme::CAPTION_WIDTH_EMS * self.em)
            .min(share);
        // Spare width goes equally between the columns, and half as much at either side.
        let gap = self.gap() + share - width;
        let row = |nodes: &[&'n Node]| {
            let cells = Vec::from_iter(nodes.iter().map(|&it| (it, Size::new(width, room.h))));
            self.in_row(&cells, gap, growth)
                .centred_in(Size::new(room.w, 0.0))
        };
        nodes.chunks(across).map(row).collect()
    }

    pub fn lines(&self, kind: TextKind, text: &str, width: f64) -> Vec<Run> {
        let is_long = text.chars().count() > theme::LONG_COVER_TITLE;
        let style = match kind {
            TextKind::Heading => Style::bold(theme::HEADING_EMS * self.em),
            TextKind::Prose => Style::regular(self.em),
            TextKind::Note => Style::regular(theme::NOTE_EMS * self.em),
            TextKind::CoverTitle if is_long => self.scale.style(theme::SMALL_COVER_TITLE),
            TextKind::CoverTitle => self.scale.style(theme::COVER_TITLE),
            TextKind::CoverSubtitle => self.scale.style(theme::COVER_SUBTITLE),
            TextKind::CoverNote => self.scale.style(theme::COVER_NOTE),
        };
        self.context
            .typesetter
            .wrap(text, style, width.min(theme::WIDEST_TEXT_EMS * style.size))
    }

    fn text(&self, kind: TextKind, text: &str, width: f64) -> Block {
        // In a book, every paragraph is set as a chapter's are.
        if kind == TextKind::Prose && self.context.setup.is_book {
            let paragraph = Paragraph::new(ParagraphKind::Prose, RichText::plain(text));
            let lines = self.paragraph(&paragraph, width).into_iter();
            return Block::column(lines.map(|line| Block::clone(&line.block)), 0.0, START);
        }
        let lines = self.lines(kind, text, width);
        match kind {
            TextKind::Heading | TextKind::Prose => Block::lines(Role::Section, lines),
            TextKind::Note => Block::lines(Role::Caption, lines),
            TextKind::CoverTitle => centred_lines(Role::Title, lines, width),
            TextKind::CoverSubtitle => centred_lines(Role::Subtitle, lines, width),
            TextKind::CoverNote => centred_lines(Role::Note, lines, width),
        }
    }

    pub fn extent(&self, illustration: &Illustration) -> Extent {
        let figure = &illustration.figure;
        let mut extent = theme::extent(illustration.purpose, self.scale);
        if illustration.purpose.is_task()
            && let Some(cell) = self.context.setup.cell
        {
            return Extent {
                min: cell,
                readable: 0.0,
                preferred: cell,
                max: cell,
            };
        }
        if let Some(size) = illustration.size {
            let cell = self.asked_cell(figure, size);
            return Extent {
                min: 0.0,
                readable: 0.0,
                preferred: cell,
                max: cell,
            };
        }
        if let Some(size) = theme::preferred_size(illustration.purpose)
            && figure.cropped_from.is_none()
        {
            let unit = Lattice {
                orientation: figure.frame.orientation,
                flats: 1.0,
            };
            let cells = unit.cover(figure.frame.bounds).size();
            extent.preferred = extent.preferred.min(size / cells.area().sqrt());
        }
        let must_be_read =
            illustration.purpose == Purpose::Exhibit || self.context.setup.press.is_some();
        if must_be_read {
            let usual = theme::MIN_CHAPTER_GROWTH * extent.preferred;
            extent.readable = self.readable_cell(illustration, usual);
            extent.preferred = extent.preferred.max(extent.readable);
            extent.max = extent.max.max(extent.preferred + 0.01);
        }
        if illustration.purpose.is_task() {
            extent.preferred = extent.preferred.max(extent.min);
        }
        extent
    }

    /// A figure's cell size at `growth`: in whole hundredths of a millimetre, unless the user gave it.
    fn cell(&self, illustration: &Illustration, growth: f64) -> f64 {
        let extent = self.extent(illustration);
        let is_small_already = matches!(illustration.purpose, Purpose::Icon | Purpose::Example);
        let growth = if is_small_already {
            growth.max(1.0)
        } else {
            growth
        };
        let grown = (extent.preferred * growth * 100.0 - 1e-6).ceil() / 100.0;
        // The readable size is a floor, which gives way only below `MIN_CHAPTER_GROWTH`.
        let readable = extent.readable * (growth / theme::MIN_CHAPTER_GROWTH).min(1.0);
        grown.max(readable).min(extent.max)
    }

    fn illustration<'n>(
        &self,
        illustration: &'n Illustration,
        room: Size,
        growth: f64,
    ) -> Frame<'n> {
        let gap = theme::PARAGRAPH_GAP_EMS * self.em / 2.0;
        let mut caption = Frame::default();
        let mut left = room;
        if let Some(text) = &illustration.caption {
            caption = self.drawn(text, room.w, &|| self.caption(text, room));
            left.h -= caption.size.h + gap;
        }
        let sizer = self.sizer(&illustration.figure);
        let cell = self.cell(illustration, growth);
        let mut measure = sizer.at(cell, false);
        if !measure.ink.size().fits(left) {
            measure = sizer.at(sizer.largest_in(left, cell).unwrap_or(0.01), false);
        }
        let origin = Point::ZERO - measure.ink.corner();
        let drawing = vec![(origin, Leaf::Figure(illustration, sizer, measure))];
        let size = measure.ink.size();
        Block::column([Frame { size, drawing }, caption], gap, CENTRE)
    }

    /// A centred caption. One taller than half of `room` shrinks to one line, which `proof` may warn of.
    pub(super) fn caption(&self, text: &str, room: Size) -> Block {
        let style = Style::regular(theme::CAPTION_EMS * self.em);
        let typesetter = &self.context.typesetter;
        let wrapped = centred_lines(Role::Caption, typesetter.wrap(text, style, room.w), room.w);
        if wrapped.size.h <= room.h / 2.0 {
            return wrapped;
        }
        Block::lines(Role::Caption, [typesetter.line(text, style).within(room.w)])
    }

    pub(super) fn sizer(&self, figure: &Figure) -> Rc<Sizer> {
        let make = || Rc::new(Sizer::new(figure.frame.clone(), self.context));
        self.sizers
            .borrow_mut()
            .entry(figure)
            .or_insert_with(make)
            .clone()
    }

    /// The result of `draw`, cached by `owner` and `width`.
    pub(super) fn drawn<'n, T>(
        &self,
        owner: &T,
        width: f64,
        draw: &dyn Fn() -> Block,
    ) -> Frame<'n> {
        let key = (std::ptr::from_ref(owner).addr(), width.to_bits());
        let mut blocks = self.blocks.borrow_mut();
        Frame::of(blocks.entry(key).or_insert_with(|| Rc::new(draw())).clone())
    }

    fn rule(&self) -> Block {
        let Size { w, h } = theme::RULE_EMS;
        let line = Path::line(Point::ZERO, Point::new(w * self.em, 0.0));
        let line = Item::Stroke(
            line,
            Stroke::new(theme::TABLE_RULE, self.context.ink(theme::DARK_GREY)),
        );
        Block::tight("rule", vec![line]).centred_in(Size::new(0.0, h * self.em))
    }
}

/// Whether `node` takes whatever width it is given, as text does and a figure does not.
fn is_elastic(node: &Node) -> bool {
    !matches!(node, Node::Figure(_) | Node::Panel(_)) && node.children().iter().all(is_elastic)
}

pub(super) fn centred_lines(role: Role, lines: Vec<Run>, width: f64) -> Block {
    let gap = lines
        .first()
        .map_or(0.0, |line| (theme::LEADING - 1.0) * line.size);
    let lines = lines.into_iter().map(|line| Block::lines(role, [line]));
    Block::column(lines, gap, CENTRE)
        .centred_in(Size::new(width, 0.0))
        .grouped(role)
}
