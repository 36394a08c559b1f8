//! Pagination: breaking nodes into columns and pages. A greedy pass finds the fewest pages. Binary searches
//! then find the largest growth of figures that needs no more, and balance the columns.

mod text;

use std::ops::Range;

use self::text::{glue_in_text, introduces, is_heading};
use super::{
    block::{Block, START},
    greatest, largest,
    measure::{Frame, Measurer},
    prose::Slice,
    theme,
};
use crate::{content::Node, geom::Size};

/// Growth (see `measure`) is searched in hundredths, up to `MAX_GROWTH`.
const STEPS: u32 = 100;
const MAX_GROWTH: f64 = 8.0;

/// The vertical space between a piece and the one before it. As in TeX, some glue can stretch.
#[derive(Clone, Copy, PartialEq)]
pub enum Glue {
    /// Before a section. This glue stretches to take up spare height.
    Section,
    Paragraph,
    Line,
    /// A fixed space in ems, between the pieces of Markdown.
    Spaced(f64),
}

/// The unit of pagination: a node, or one line of it, that is never split between columns.
pub struct Piece {
    /// Boxed, since the [`Measurer`] caches by address and float placement reorders the pieces.
    node: Box<Node>,
    glue: Glue,
    /// Whether the piece is a cell of a grid, which shares rows with its neighbours.
    is_cell: bool,
    /// Keep with previous, as after a heading: a column starts with this piece only if it must.
    keeps_with_previous: bool,
    /// The line or the table row of `node` that this piece stands for, if not the whole node.
    slice: Option<Slice>,
}

/// A measured horizontal strip of a column: one piece, or one row of a grid's pieces.
pub struct Band<'a> {
    pub frame: Frame<'a>,
    pub glue: Glue,
    /// The minimum space above the band.
    pub gap: f64,
    pub is_row: bool,
    pub is_space: bool,
}

/// The size of `bands` in one column, with their minimum gaps.
pub fn size_of_bands(bands: &[Band<'_>]) -> Size {
    let width = greatest(bands.iter().map(|band| band.frame.size.w));
    let height = bands.iter().map(|band| band.frame.size.h + band.gap).sum();
    Size::new(width, height)
}

/// The pieces of each column of a page, and the growth of its figures.
pub struct PagePlan {
    pub columns: Vec<Range<usize>>,
    pub growth: f64,
}

/// One way to set a page run: a number of columns to a page, and a size of type.
pub struct Flow<'a> {
    pub measurer: Measurer<'a>,
    pub columns: usize,
    pub column: Size,
    pieces: Vec<Piece>,
    /// The pieces that must start a page, in order.
    breaks: Vec<usize>,
    /// The pieces of each column, as first broken: with figures at their preferred size or the given growth.
    preferred: Vec<Range<usize>>,
    /// Whether the user set how many cards share a page, so that balancing must not move any.
    pub is_counted: bool,
}

impl<'a> Flow<'a> {
    pub fn new(mut measurer: Measurer<'a>, nodes: &[Node], columns: usize, column: Size) -> Self {
        measurer.column_width = column.w;
        let mut flow = Self {
            measurer,
            columns,
            column,
            pieces: Vec::new(),
            breaks: Vec::new(),
            preferred: Vec::new(),
            is_counted: false,
        };
        for node in nodes {
            match node {
                Node::PageBreak => flow.breaks.push(flow.pieces.len()),
                _ => flow.add(node, Glue::Section),
            }
        }
        flow.control_widows_and_orphans();
        let all = 0..flow.pieces.len();
        flow.preferred = flow
            .fill(all, column.h, 1.0, usize::MAX, false)
            .unwrap_or_default();
        flow
    }

    /// Breaks pages after every `count` cells of the grid. What precedes the grid stays on the first page.
    pub fn counted(mut self, count: usize) -> Self {
        let all = self.pieces.len();
        let before = self
            .pieces
            .iter()
            .take_while(|piece| !piece.is_cell)
            .count();
        let page = |start: usize| start..all.min(start + count);
        self.preferred = (before..all).step_by(count).map(page).collect();
        self.preferred[0].start = 0;
        self.is_counted = true;
        self
    }

    /// Adds `node` as pieces. Paragraphs, tables and grids are always split; others only if they do not fit.
    fn add(&mut self, node: &Node, glue: Glue) {
        let last = self.pieces.last();
        let after_heading = last.is_some_and(|last| is_heading(&last.node));
        let glue = last
            .and_then(|last| glue_in_text(&last.node, node))
            .unwrap_or(glue);
        let is_introduced = last.is_some_and(|last| introduces(&last.node, node));
        let follows_text =
            last.is_some_and(|last| matches!(*last.node, Node::Stack(_) | Node::Text(..)));
        let piece = |node: Node| Piece {
            node: node.into(),
            glue,
            is_cell: false,
            keeps_with_previous: after_heading || is_introduced,
            slice: None,
        };
        if let Some(slices) = self.measurer.slices(node, self.column.w) {
            for (index, mut slice) in slices.into_iter().enumerate() {
                self.leave_out_misfit(node, index, &mut slice);
                self.pieces.push(Piece {
                    glue: if index == 0 { glue } else { Glue::Spaced(0.0) },
                    keeps_with_previous: slice.keeps_with_previous
                        || (index == 0 && (after_heading || is_introduced)),
                    slice: Some(slice),
                    ..piece(node.clone())
                });
            }
            return;
        }
        let fits = || {
            self.measurer
                .frame(node, self.column, 1.0)
                .size
                .fits(self.column)
        };
        match node {
            Node::Grid(cells) => {
                let glue = if follows_text { Glue::Paragraph } else { glue };
                self.add_run(
                    cells.iter().cloned(),
                    glue,
                    true,
                    follows_text || is_introduced,
                );
            }
            // A column may break between the rows of figures that need several.
            Node::Exhibit(exhibit) if self.measurer.needs_rows(exhibit, self.column.w) => {
                let cells = exhibit.body.children().iter().cloned();
                self.add_run(cells, glue, true, after_heading || is_introduced);
            }
            _ if fits() => self.pieces.push(piece(node.clone())),
            Node::Text(kind, text) => {
                let lines = self.measurer.lines(*kind, text, self.column.w);
                let lines = lines.iter().map(|line| Node::Text(*kind, line.text()));
                self.add_run(lines, glue, false, after_heading);
            }
            Node::Exhibit(_) => self.pieces.push(piece(node.clone())),
            _ if node.children().is_empty() => self.pieces.push(piece(node.clone())),
            _ => {
                for (index, child) in node.children().iter().enumerate() {
                    let inner = if child.opens_section() {
                        Glue::Section
                    } else {
                        Glue::Paragraph
                    };
                    self.add(child, if index == 0 { glue } else { inner });
                }
            }
        }
    }

    /// Adds the lines of a text or the cells of a grid. Only the first has `glue` and `keeps_with_previous`.
    fn add_run(
        &mut self,
        nodes: impl Iterator<Item = Node>,
        glue: Glue,
        is_cell: bool,
        keeps_with_previous: bool,
    ) {
        for (index, node) in nodes.enumerate() {
            self.pieces.push(Piece {
                node: node.into(),
                glue: if index == 0 { glue } else { Glue::Line },
                is_cell,
                keeps_with_previous: keeps_with_previous && index == 0,
                slice: None,
            });
        }
    }

    /// The minimum space before a band, unless it is the first of its column.
    fn gap(&self, glue: Glue) -> f64 {
        let ems = match glue {
            Glue::Section => theme::SECTION_GAP_EMS,
            Glue::Paragraph => theme::PARAGRAPH_GAP_EMS,
            Glue::Line => theme::LEADING - 1.0,
            Glue::Spaced(ems) => ems,
        };
        ems * self.measurer.em
    }

    /// Whether the piece `at` is a line of a short paragraph that must stay with the exhibit after it.
    fn leads_to_exhibit(&self, at: usize) -> bool {
        let following = self.pieces[at + 1..].iter().take(3);
        let mut kept = following.take_while(|it| it.keeps_with_previous);
        kept.any(|it| matches!(*it.node, Node::Exhibit(_)))
    }

    pub fn bands(&self, pieces: Range<usize>, growth: f64) -> Vec<Band<'_>> {
        let same_grid = |a: &Piece, b: &Piece| a.is_cell && b.is_cell && b.glue == Glue::Line;
        let mut bands = Vec::new();
        let mut has_only_headings = true;
        let mut done = 0;
        for run in self.pieces[pieces.clone()].chunk_by(same_grid) {
            let first = &run[0];
            let mut room = self.column;
            // An exhibit that would fill the column leaves room for its heading.
            if has_only_headings && !bands.is_empty() && matches!(*first.node, Node::Exhibit(_)) {
                room.h -= size_of_bands(&bands).h + self.gap(first.glue) + 1e-6;
            }
            has_only_headings &=
                is_heading(&first.node) || self.leads_to_exhibit(pieces.start + done);
            done += run.len();
            let frames = if let Some(slice) = &first.slice {
                let heading = slice.repeated.iter().filter(|_| bands.is_empty());
                let blocks = heading.chain([&slice.block]).cloned();
                vec![Block::column(blocks.map(Frame::of), 0.0, START)]
            } else if first.is_cell {
                let cells = Vec::from_iter(run.iter().map(|piece| &*piece.node));
                self.measurer.grid_rows(&cells, room, growth)
            } else {
                vec![self.measurer.frame(&first.node, room, growth)]
            };
            for (index, frame) in frames.into_iter().enumerate() {
                let glue = if index == 0 {
                    first.glue
                } else {
                    Glue::Section
                };
                let gap = if bands.is_empty() {
                    0.0
                } else {
                    self.gap(glue)
                };
                bands.push(Band {
                    frame,
                    glue,
                    gap,
                    is_row: first.is_cell,
                    is_space: matches!(*first.node, Node::Space),
                });
            }
        }
        bands
    }

    /// Fills columns of `height` greedily. `None` if that takes more than `max`. A piece that no column holds
    /// gets one of its own or, with `must_fit`, gives `None` too.
    fn fill(
        &self,
        pieces: Range<usize>,
        height: f64,
        growth: f64,
        max: usize,
        must_fit: bool,
    ) -> Option<Vec<Range<usize>>> {
        let mut columns = Vec::new();
        let mut start = pieces.start;
        while start < pieces.end {
            let (end, fits) = self.column_end(start..pieces.end, height, growth);
            if columns.len() == max || (must_fit && !fits) {
                return None;
            }
            columns.push(start..end);
            start = end;
        }
        Some(columns)
    }

    /// The end of the first column of `height` that is filled from `pieces`, and whether its contents fit.
    fn column_end(&self, pieces: Range<usize>, height: f64, growth: f64) -> (usize, bool) {
        let start = pieces.start;
        let next_break = self.breaks.iter().find(|&&at| at > start);
        let pieces = start..next_break.map_or(pieces.end, |&at| at.min(pieces.end));
        let fits = |count: u32| {
            let end = start + count as usize;
            let room = Size::new(self.column.w, height);
            end <= pieces.end && size_of_bands(&self.bands(start..end, growth)).fits(room)
        };
        // Exponential search before the binary search, so that the cost follows the column, not the text.
        let mut reach = 1;
        while fits(2 * reach) {
            reach *= 2;
        }
        // The instruction above a grid of cards is not left alone on its page.
        let leads_cards = matches!(*self.pieces[start].node, Node::Beside(_))
            && start + 1 < pieces.end
            && self.pieces[start + 1].is_cell;
        let min = 1 + u32::from(leads_cards);
        let count = largest(reach, 2 * reach - 1, fits).filter(|&count| count >= min);
        let full = start + count.unwrap_or(min) as usize;
        let may_end = |&end: &usize| end == pieces.end || !self.pieces[end].keeps_with_previous;
        let end = (start + 1..=full).rev().find(may_end).unwrap_or(full);
        (end, count.is_some())
    }

    /// Finds the largest growth, up to `max`, at which `pieces` fit in `count` columns. It then balances the
    /// columns, by finding the least height that still holds them.
    fn grow(&self, pieces: Range<usize>, count: usize, max: f64) -> Option<PagePlan> {
        let fill = |height: f64, steps: u32| {
            let growth = f64::from(steps) / f64::from(STEPS);
            self.fill(pieces.clone(), height, growth, count, true)
        };
        let holds = |steps| fill(self.column.h, steps).is_some();
        let steps = largest(STEPS, (max * f64::from(STEPS)) as u32, holds)
            .or_else(|| largest(1, STEPS, holds))?;
        let shortened = |spare: u32| fill(self.column.h - f64::from(spare), steps);
        let mut spare = 0;
        if count > 1 {
            spare = largest(0, (self.column.h / 2.0) as u32, |spare| {
                shortened(spare).is_some()
            })?;
        }
        Some(PagePlan {
            columns: shortened(spare)?,
            growth: f64::from(steps) / f64::from(STEPS),
        })
    }

    pub fn page_count(&self) -> usize {
        self.preferred.len().div_ceil(self.columns).max(1)
    }

    pub fn on_one_page(&self) -> Option<PagePlan> {
        self.grow(0..self.pieces.len(), self.columns, MAX_GROWTH)
    }

    /// The plan of each page. `None` if something does not fit however small its figures are.
    pub fn pages(&self) -> Option<Vec<PagePlan>> {
        /// More pages than this are not balanced: one short last page then does not matter.
        const MAX_EVENED: usize = 8;
        /// The maximum ratio between the growths of two pages of one text.
        const MAX_UNLIKE: f64 = 1.3;
        let all = 0..self.pieces.len();
        let mut columns = self.preferred.clone();
        let count = self.page_count();
        let is_space = |piece: &Piece| matches!(*piece.node, Node::Space);
        let is_one_page = count == 1 || self.pieces.iter().any(is_space);
        if is_one_page && let Some(page) = self.on_one_page() {
            return Some(vec![page]);
        }
        if count <= MAX_EVENED
            && !self.is_counted
            && let Some(even) = self.grow(all, count * self.columns, MAX_GROWTH)
            && even.growth >= 1.0
        {
            columns = even.columns;
        }
        let grown = |page: &[Range<usize>], max: f64| {
            self.grow(page[0].start..page[page.len() - 1].end, self.columns, max)
        };
        let mut pages = Vec::new();
        for page in columns.chunks(self.columns) {
            pages.push(grown(page, MAX_GROWTH)?);
        }
        if self.pieces.iter().all(|piece| piece.is_cell) {
            return Some(pages);
        }
        let min = pages
            .iter()
            .map(|page| page.growth)
            .fold(MAX_GROWTH, f64::min);
        let max = MAX_UNLIKE * min.max(1.0);
        for page in pages.iter_mut().filter(|page| page.growth > max) {
            *page = grown(&page.columns, max)?;
        }
        Some(pages)
    }
}
