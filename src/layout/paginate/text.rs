//! Page breaks in running text: widow and orphan control, keeping headings with text, and float placement.

use std::ops::Range;

use super::{Flow, Glue, PagePlan, Piece, size_of_bands};
use crate::{
    content::{Node, ParagraphKind, TextKind},
    layout::{problem::Problem, theme},
};

/// With less room than this left in a column, in ems, no text is moved ahead of a float to fill it.
const MIN_WORTH_FILLING_EMS: f64 = 3.0;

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

/// Whether `last` introduces `next`, as a colon does a list or a table, or a contents entry a minor one.
pub fn introduces(last: &Node, next: &Node) -> bool {
    let Node::Paragraph(last) = last else {
        return false;
    };
    let is_deeper = match next {
        Node::Paragraph(next) => next.depth > last.depth,
        _ => true,
    };
    is_deeper && (last.words.text.ends_with(':') || matches!(last.kind, ParagraphKind::Entry(_)))
}

/// The glue between `last` and `next`, if either comes from Markdown.
pub fn glue_in_text(last: &Node, next: &Node) -> Option<Glue> {
    let stands_apart = |node: &Node| matches!(node, Node::Exhibit(_) | Node::Table(_));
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
            let is_line = |piece: &&mut Piece| piece.slice.is_some() && !is_heading(&piece.node);
            last.take_while(is_line)
                .for_each(|it| it.keeps_with_previous = true);
        }
    }

    /// Float placement: if an exhibit does not fit in its column, the paragraphs after it move up to fill the
    /// gap. An exhibit never floats past a heading or another exhibit.
    pub(super) fn place_floats(&mut self, growth: f64) {
        let is_exhibit = |piece: &Piece| matches!(*piece.node, Node::Exhibit(_));
        if !self.pieces.iter().any(is_exhibit) {
            return;
        }
        let all = self.pieces.len();
        let mut start = 0;
        while start < all {
            let (end, _) = self.column_end(start..all, self.column.h, growth);
            let used = size_of_bands(&self.bands(start..end, growth)).h;
            let has_room = self.column.h - used > MIN_WORTH_FILLING_EMS * self.measurer.em;
            let waiting = self.pieces[end..]
                .iter()
                .take_while(|it| is_exhibit(it))
                .count();
            let passing = self.paragraph_length(end + waiting);
            if !has_room || waiting == 0 || passing == 0 {
                start = end;
                continue;
            }
            self.pieces[end..end + waiting + passing].rotate_left(waiting);
            for at in [end, end + passing, end + passing + waiting] {
                if at < all
                    && let Some(glue) =
                        glue_in_text(&self.pieces[at - 1].node, &self.pieces[at].node)
                {
                    self.pieces[at].glue = glue;
                }
            }
            // Undo the move if the paragraph could not start in this column either.
            if self.column_end(start..all, self.column.h, growth).0 == end {
                self.pieces[end..end + waiting + passing].rotate_right(waiting);
                for at in [end, end + waiting] {
                    self.pieces[at].glue = Glue::Spaced(theme::EXHIBIT_GAP_EMS);
                }
                start = end;
            }
        }
    }

    /// The number of pieces in the paragraph, the list or the table at `start`. Zero for anything else.
    fn paragraph_length(&self, start: usize) -> usize {
        match &self.pieces[start..] {
            [first, rest @ ..] if first.slice.is_some() && !is_heading(&first.node) => {
                1 + rest.iter().take_while(|it| it.goes_on()).count()
            }
            _ => 0,
        }
    }

    /// The headings that start among `pieces`, each with its level.
    pub fn headings(&self, pieces: Range<usize>) -> impl Iterator<Item = (usize, &str)> {
        self.pieces[pieces]
            .iter()
            .filter_map(|piece| match (&*piece.node, &piece.slice) {
                (Node::Paragraph(paragraph), Some(slice)) if !slice.keeps_with_previous => {
                    Some((paragraph.heading_level()?, paragraph.words.text.as_str()))
                }
                _ => None,
            })
    }

    /// The problem to report when the flow cannot be paginated.
    pub fn misfit(&self) -> Problem {
        for (at, piece) in self.pieces.iter().enumerate() {
            if let Node::Table(table) = &*piece.node
                && size_of_bands(&self.bands(at..at + 1, 1.0)).h > self.column.h
            {
                return Problem::RowTooTall(table.origin.clone());
            }
        }
        Problem::NoRoomForText
    }

    /// The pages of a chapter: filled greedily and not balanced, with figures that grow only a little.
    pub fn chapter_pages(&self) -> Option<Vec<PagePlan>> {
        let grown = |page: &Range<usize>| self.grow(page.clone(), 1, theme::MAX_CHAPTER_GROWTH);
        self.preferred.iter().map(grown).collect()
    }
}
