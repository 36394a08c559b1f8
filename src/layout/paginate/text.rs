//! What running text asks of page breaks: widow and orphan control, and headings and leading lines that
//! stay with what follows them. A figure does not float: it stays where it was typed.

use std::{ops::Range, rc::Rc};

use super::{Flow, Glue, PagePlan, Piece};
use crate::{
    content::{Node, Paragraph, ParagraphKind, RichText, TextKind},
    geom::Size,
    layout::{problem::Problem, prose::Slice, theme},
};

impl Piece {
    /// Whether this piece continues the paragraph, the list or the table before it.
    fn goes_on(&self) -> bool {
        match self.glue {
            Glue::Spaced(ems) => ems <= theme::ITEM_GAP_EMS,
            glue => glue == Glue::Line && !self.is_cell,
        }
    }
}

pub fn is_heading(node: &Node) -> bool {
    matches!(node, Node::Text(TextKind::Heading, _)) || node.heading_level().is_some()
}

/// Whether `paragraph` does a heading's work, like `**Five Lights** (10 points)`: it is short, starts in bold,
/// and is no sentence.
fn is_label(paragraph: &Paragraph) -> bool {
    const MAX_LETTERS: usize = 100;
    let RichText { text, spans } = &paragraph.words;
    paragraph.marker.is_none()
        && spans.first().is_some_and(|(_, it)| it.is_bold)
        && text.chars().count() <= MAX_LETTERS
        && !text.ends_with(['.', '!', '?', '…'])
}

fn is_preformatted(node: &Node) -> bool {
    matches!(node, Node::Paragraph(it) if it.kind == ParagraphKind::Verbatim)
}

/// Whether `last` introduces `next`, as a colon does a list or a table, or a contents entry a minor one.
pub fn introduces(last: &Node, next: &Node) -> bool {
    let Node::Paragraph(last) = last else {
        return false;
    };
    let is_deeper = match next {
        Node::Paragraph(it) => it.depth > last.depth || is_preformatted(next),
        _ => true,
    };
    let is_entry = matches!(last.kind, ParagraphKind::Entry(_));
    is_deeper && (last.words.text.ends_with(':') || is_entry || is_label(last))
}

/// The glue between `last` and `next`, if either comes from Markdown.
pub fn glue_in_text(last: &Node, next: &Node) -> Option<Glue> {
    let stands_apart =
        |node: &Node| matches!(node, Node::Exhibit(_) | Node::Table(_)) || is_preformatted(node);
    let ems = match next {
        _ if is_heading(next) => return next.heading_level().map(|_| Glue::Section),
        _ if last.heading_level() == Some(1) => theme::EXHIBIT_GAP_EMS,
        _ if stands_apart(last) || stands_apart(next) => theme::EXHIBIT_GAP_EMS,
        Node::Paragraph(paragraph) if matches!(paragraph.kind, ParagraphKind::Entry(_)) => {
            if paragraph.is_close {
                0.0
            } else {
                theme::ENTRY_GAP_EMS
            }
        }
        Node::Paragraph(paragraph) if paragraph.is_close => theme::ITEM_GAP_EMS,
        Node::Paragraph(_) | Node::Rule => theme::PROSE_GAP_EMS,
        _ => return None,
    };
    Some(Glue::Spaced(ems))
}

impl Flow<'_> {
    /// Widow and orphan control: the first or last line of a paragraph, a list or a table is never alone in a
    /// column. The last page of a chapter also keeps at least `MIN_LAST_LINES` lines.
    pub(super) fn control_widows_and_orphans(&mut self) {
        for text in self.pieces.chunk_by_mut(|_, next| next.goes_on()) {
            if let [_, second, ..] = text {
                second.keeps_with_previous = true;
                text[text.len() - 1].keeps_with_previous = true;
            }
        }
        if self.measurer.is_chapter {
            let last = self.pieces.iter_mut().rev().take(theme::MIN_LAST_LINES - 1);
            let is_line = |piece: &&mut Piece| {
                (piece.slice.is_some() || matches!(*piece.node, Node::Rule))
                    && !is_heading(&piece.node)
            };
            last.take_while(is_line)
                .for_each(|it| it.keeps_with_previous = true);
        }
    }

    /// The anchors of the paragraphs that start on `page`.
    pub fn anchors(&self, page: &PagePlan) -> Vec<String> {
        let mut anchors = Vec::new();
        for piece in page.columns.iter().flat_map(|it| &self.pieces[it.clone()]) {
            if piece.glue != Glue::Spaced(0.0) {
                let nodes = [&*piece.node].into_iter().chain(piece.node.children());
                for node in nodes {
                    if let Node::Paragraph(paragraph) = node {
                        anchors.extend_from_slice(&paragraph.anchors);
                    }
                }
            }
        }
        anchors
    }

    /// The headings that start among `pieces`, each with its level.
    pub fn headings(&self, pieces: Range<usize>) -> impl Iterator<Item = (usize, String)> {
        self.pieces[pieces]
            .iter()
            .filter_map(|piece| match (&*piece.node, &piece.slice) {
                (Node::Paragraph(paragraph), Some(slice)) if !slice.keeps_with_previous => {
                    Some((paragraph.heading_level()?, paragraph.words.as_name()))
                }
                _ => None,
            })
    }

    /// Empties the slice `index` of `node` if no column holds it, and records the error. The rest of the text
    /// can then be paginated and checked.
    pub(super) fn leave_out_misfit(&self, node: &Node, index: usize, slice: &mut Slice) {
        let is_too_wide = !Size::new(slice.block.size.w, 0.0).fits(self.column);
        let heading = slice.repeated.as_ref().map_or(0.0, |it| it.size.h);
        let is_too_tall = !Size::new(0.0, heading + slice.block.size.h).fits(self.column);
        let error = match node {
            Node::Table(table) if is_too_wide => Problem::DiagramTooWide(table.origin.clone()),
            Node::Table(table) if is_too_tall => {
                Problem::RowTooTall(table.origin.clone(), index + 1)
            }
            Node::Paragraph(paragraph) => match &paragraph.origin {
                Some(origin) if is_too_wide => Problem::DiagramTooWide(origin.clone()),
                _ => return,
            },
            _ => return,
        };
        self.measurer.problems.borrow_mut().push(error);
        (slice.block, slice.repeated) = (Rc::default(), None);
    }

    /// Whether some row or diagram was too large, and is left out.
    pub fn has_misfits(&self) -> bool {
        self.measurer
            .problems
            .borrow()
            .iter()
            .any(Problem::is_error)
    }

    /// Each page is as full as it can be. Figures do not grow, so like ones have one size in the whole book.
    pub fn chapter_pages(&self) -> Option<Vec<PagePlan>> {
        let grown = |page: &Range<usize>| self.grow(page.clone(), 1, 1.0);
        self.preferred.iter().map(grown).collect()
    }
}
