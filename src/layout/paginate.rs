//! Breaking nodes into columns and pages: the fewest pages, evenly filled, with figures as large as
//! that leaves room for.

use std::ops::Range;

use super::{
    largest,
    measure::{Frame, Measurer},
    theme,
};
use crate::{
    book::{Node, TextKind},
    geom::Size,
};

/// Growth is searched in steps of a hundredth, up to this.
const STEPS: u32 = 100;
const MOST_GROWTH: f64 = 8.0;

/// How a piece stands to the one before it.
#[derive(Clone, Copy, PartialEq)]
pub enum Joint {
    /// It starts a section, and spare height may go before it.
    Section,
    Paragraph,
    Line,
}

/// What is never parted between columns.
pub struct Piece {
    node: Node,
    joint: Joint,
    /// It is a cell of a grid, and stands in rows with those beside it.
    is_cell: bool,
    /// No column may start with it, unless it must: it follows a heading, or an introduction.
    is_tied: bool,
}

/// A piece, or a row of a grid's pieces.
pub struct Band<'a> {
    pub frame: Frame<'a>,
    pub joint: Joint,
    pub is_row: bool,
    pub is_space: bool,
}

/// The pieces of each column of a page, and the growth of its figures.
pub struct PagePlan {
    pub columns: Vec<Range<usize>>,
    pub growth: f64,
}

/// One way to set a part: so many columns to a page, in one size of type.
pub struct Flow<'a> {
    pub measurer: Measurer<'a>,
    pub columns: usize,
    pub column: Size,
    pieces: Vec<Piece>,
}

impl<'a> Flow<'a> {
    pub fn new(measurer: Measurer<'a>, nodes: &[Node], columns: usize, column: Size) -> Self {
        let mut flow = Self {
            measurer,
            columns,
            column,
            pieces: Vec::new(),
        };
        for node in nodes {
            flow.add(node, Joint::Section);
        }
        flow
    }

    /// Adds `node` whole if a column can hold it, and otherwise part by part.
    fn add(&mut self, node: &Node, joint: Joint) {
        let last = self.pieces.last();
        let after_heading =
            last.is_some_and(|last| matches!(last.node, Node::Text(TextKind::Heading, _)));
        let piece = |node: Node, joint| Piece {
            node,
            joint,
            is_cell: false,
            is_tied: after_heading,
        };
        match node {
            Node::Grid(cells) => {
                let follows_text =
                    last.is_some_and(|last| matches!(last.node, Node::Stack(_) | Node::Text(..)));
                let joint = if follows_text {
                    Joint::Paragraph
                } else {
                    joint
                };
                for (index, cell) in cells.iter().enumerate() {
                    let is_first = index == 0;
                    self.pieces.push(Piece {
                        node: cell.clone(),
                        joint: if is_first { joint } else { Joint::Line },
                        is_cell: true,
                        is_tied: is_first && follows_text,
                    });
                }
            }
            _ if self
                .measurer
                .frame(node, self.column, 1.0)
                .size
                .fits(self.column) =>
            {
                self.pieces.push(piece(node.clone(), joint));
            }
            Node::Text(kind, text) => {
                for (index, line) in self
                    .measurer
                    .lines(*kind, text, self.column.w)
                    .iter()
                    .enumerate()
                {
                    let line = Node::Text(*kind, line.text());
                    let mut piece = piece(line, if index == 0 { joint } else { Joint::Line });
                    piece.is_tied &= index == 0;
                    self.pieces.push(piece);
                }
            }
            _ if node.children().is_empty() => self.pieces.push(piece(node.clone(), joint)),
            _ => {
                for (index, child) in node.children().iter().enumerate() {
                    self.add(child, if index == 0 { joint } else { Joint::Paragraph });
                }
            }
        }
    }

    /// The least room before a band.
    pub fn gap(&self, joint: Joint) -> f64 {
        let ems = match joint {
            Joint::Section => theme::SECTION_GAP_EMS,
            Joint::Paragraph => theme::PARAGRAPH_GAP_EMS,
            Joint::Line => theme::LEADING - 1.0,
        };
        ems * self.measurer.em
    }

    pub fn bands(&self, pieces: Range<usize>, growth: f64) -> Vec<Band<'_>> {
        let same_grid = |a: &Piece, b: &Piece| a.is_cell && b.is_cell && b.joint == Joint::Line;
        let mut bands = Vec::new();
        for run in self.pieces[pieces].chunk_by(same_grid) {
            let Piece {
                node,
                joint,
                is_cell,
                ..
            } = &run[0];
            let frames = if *is_cell {
                let cells = Vec::from_iter(run.iter().map(|piece| &piece.node));
                self.measurer.grid_rows(&cells, self.column, growth)
            } else {
                vec![self.measurer.frame(node, self.column, growth)]
            };
            for (index, frame) in frames.into_iter().enumerate() {
                let joint = if index == 0 { *joint } else { Joint::Section };
                bands.push(Band {
                    frame,
                    joint,
                    is_row: *is_cell,
                    is_space: matches!(node, Node::Space),
                });
            }
        }
        bands
    }

    /// The room that `bands` take at least.
    pub fn size(&self, bands: &[Band<'_>]) -> Size {
        let mut size = Size::default();
        for (index, band) in bands.iter().enumerate() {
            size.w = size.w.max(band.frame.size.w);
            size.h += band.frame.size.h
                + if index == 0 {
                    0.0
                } else {
                    self.gap(band.joint)
                };
        }
        size
    }

    /// Fills columns of `height` in turn, until `most` are full. A piece that no column holds gets
    /// one of its own, unless `must_fit`.
    fn fill(
        &self,
        pieces: Range<usize>,
        height: f64,
        growth: f64,
        most: usize,
        must_fit: bool,
    ) -> Option<Vec<Range<usize>>> {
        let mut columns = Vec::new();
        let mut start = pieces.start;
        while start < pieces.end {
            let fits = |count: u32| {
                let end = start + count as usize;
                end <= pieces.end
                    && self
                        .size(&self.bands(start..end, growth))
                        .fits(Size::new(self.column.w, height))
            };
            // Doubling first, so that a column of a long part costs no more than one of a short.
            let mut reach = 1;
            while fits(2 * reach) {
                reach *= 2;
            }
            let count = largest(reach, 2 * reach - 1, fits);
            if columns.len() == most || (must_fit && count.is_none()) {
                return None;
            }
            let mut end = start + count.unwrap_or(1) as usize;
            while end < pieces.end && end > start + 1 && self.pieces[end].is_tied {
                end -= 1;
            }
            columns.push(start..end);
            start = end;
        }
        Some(columns)
    }

    /// The largest growth, up to `most`, at which `pieces` fit in `count` columns, and those columns, made even.
    fn grow(&self, pieces: Range<usize>, count: usize, most: f64) -> Option<PagePlan> {
        let fill = |height: f64, steps: u32| {
            let growth = f64::from(steps) / f64::from(STEPS);
            self.fill(pieces.clone(), height, growth, count, true)
        };
        let holds = |steps| fill(self.column.h, steps).is_some();
        let steps = largest(STEPS, (most * f64::from(STEPS)) as u32, holds)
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

    /// The columns at the sizes that figures wish for.
    fn wished(&self) -> Vec<Range<usize>> {
        let all = 0..self.pieces.len();
        self.fill(all, self.column.h, 1.0, usize::MAX, false)
            .unwrap_or_default()
    }

    pub fn page_count(&self) -> usize {
        self.wished().len().div_ceil(self.columns).max(1)
    }

    /// `None` if something does not fit however small its figures are.
    pub fn pages(&self) -> Option<Vec<PagePlan>> {
        /// In a longer part, one short last page does not matter.
        const MOST_EVENED: usize = 8;
        /// How much larger the diagrams of one page of a text may be than those of another.
        const MOST_UNLIKE: f64 = 1.3;
        let all = 0..self.pieces.len();
        let mut columns = self.wished();
        let count = columns.len().div_ceil(self.columns);
        let is_one_page = count <= 1
            || self
                .pieces
                .iter()
                .any(|piece| matches!(piece.node, Node::Space));
        if is_one_page && let Some(page) = self.grow(all.clone(), self.columns, MOST_GROWTH) {
            return Some(vec![page]);
        }
        if count <= MOST_EVENED
            && let Some(even) = self.grow(all, count * self.columns, MOST_GROWTH)
            && even.growth >= 1.0
        {
            columns = even.columns;
        }
        let grown = |most: f64| -> Option<Vec<PagePlan>> {
            let page = |page: &[Range<usize>]| {
                self.grow(page[0].start..page[page.len() - 1].end, self.columns, most)
            };
            columns.chunks(self.columns).map(page).collect()
        };
        let pages = grown(MOST_GROWTH)?;
        if self.pieces.iter().all(|piece| piece.is_cell) {
            return Some(pages);
        }
        let least = pages
            .iter()
            .map(|page| page.growth)
            .fold(MOST_GROWTH, f64::min);
        grown(MOST_UNLIKE * least.max(1.0))
    }
}
