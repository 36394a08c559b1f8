//! Paragraphs as slices, between which a page may end.

use std::{ops::Range, rc::Rc};

use super::{
    Context,
    block::Block,
    greatest,
    measure::Measurer,
    theme::{self, DARK_GREY},
};
use crate::{
    content::{Emphasis, LinkTo, Node, Paragraph, ParagraphKind, RichText, Script},
    geom::{Color, Path, Point, Rect, Size},
    page::{Drawing, Item, Link, LinkTarget, PrintLayer, Role, Stroke},
    text::{LineFormat, SetLine, Stretch, Style, Weight},
};

/// A line of a paragraph, or a row of a table. Its block includes the leading or the padding round it.
pub struct Slice {
    pub block: Rc<Block>,
    /// Keep with previous: no column or page may break before this slice.
    pub keeps_with_previous: bool,
    /// The table's heading row, which is repeated above this slice if it starts a column.
    pub repeated: Option<Rc<Block>>,
}

impl Measurer<'_> {
    /// The slices of `node` in a column of this `width`. `None` unless it is a paragraph or a table.
    pub fn slices(&self, node: &Node, width: f64) -> Option<Vec<Slice>> {
        match node {
            Node::Paragraph(paragraph) => Some(self.paragraph(paragraph, width)),
            Node::Table(table) => Some(self.table(table, width)),
            _ => None,
        }
    }

    /// The left edge and the width of the text in a column. A chapter's text is centred.
    pub fn text_area(&self, width: f64) -> (f64, f64) {
        if !self.is_chapter {
            return (0.0, width.min(theme::WIDEST_TEXT_EMS * self.em));
        }
        let text = width.min(theme::CHAPTER_WIDTH_EMS * self.em);
        ((width - text) / 2.0, text)
    }

    pub(super) fn stretches(&self, words: &RichText, is_heading: bool, em: f64) -> Vec<Stretch> {
        let at_least_min = |scale: f64| scale.max(self.context.min_em() / em).min(1.0);
        let stretch = |(bytes, emphasis): &(Range<usize>, Emphasis)| Stretch {
            bytes: bytes.clone(),
            weight: match emphasis.is_code && !is_heading {
                true => Weight::Monospace,
                false => Weight::of(emphasis.is_bold || is_heading, emphasis.is_italic),
            },
            may_hyphenate: !emphasis.is_literal && !is_heading,
            scale: match emphasis.script {
                _ if emphasis.icon.is_some() => theme::ICON_SCALE,
                Script::Sub | Script::Super => at_least_min(theme::SCRIPT_EMS),
                Script::Normal if emphasis.is_code && !is_heading => at_least_min(theme::CODE_EMS),
                Script::Normal => 1.0,
            },
        };
        words.spans.iter().map(stretch).collect()
    }

    pub(super) fn set(&self, words: &RichText, is_heading: bool, format: LineFormat) -> Vec<Block> {
        let stretches = self.stretches(words, is_heading, format.em);
        let typesetter = &self.context.typesetter;
        let lines = typesetter.paragraph(&words.text, &stretches, format);
        let block = |line: SetLine| line_block(self.context, line, words, format.em);
        lines.into_iter().map(block).collect()
    }

    /// The indent inside so many lists and quotations.
    fn indent(&self, depth: usize, text_width: f64) -> f64 {
        (depth as f64 * theme::INDENT_EMS * self.em).min(text_width / 2.0)
    }

    pub(super) fn paragraph(&self, paragraph: &Paragraph, width: f64) -> Vec<Slice> {
        let is_verbatim = paragraph.kind == ParagraphKind::Verbatim;
        let (mut left, mut text_width) = self.text_area(width);
        // A diagram that the text's width cannot hold takes the whole column.
        let indented = text_width - self.indent(paragraph.depth, text_width);
        if is_verbatim && self.narrowest_diagram(&paragraph.words.text) > indented {
            (left, text_width) = (0.0, width);
        }
        let level = paragraph.heading_level();
        let em = self.em * level.map_or(1.0, |level| theme::heading_ems(level, self.is_chapter));
        let word = |text: &str| self.context.typesetter.line(text, Style::regular(em));
        let marker = paragraph.marker.as_deref().map(word);
        let gap = theme::MARKER_GAP_EMS * em;
        let indent = self
            .indent(paragraph.depth, text_width)
            .max(marker.as_ref().map_or(0.0, |it| it.width() + gap));
        let is_entry = matches!(paragraph.kind, ParagraphKind::Entry(_));
        let width = text_width - indent - f64::from(is_entry) * theme::ENTRY_NUMBER_EMS * em;
        let format = LineFormat {
            em,
            width,
            is_justified: paragraph.kind == ParagraphKind::Prose
                && paragraph.alignment == 0.0
                && width >= theme::NARROWEST_JUSTIFIED_EMS * em,
        };
        let (mut lines, keeps): (Vec<Block>, Vec<bool>) = match paragraph.kind {
            ParagraphKind::Verbatim => self
                .preformatted(&paragraph.words.text, width)
                .into_iter()
                .unzip(),
            _ => {
                let lines = self.set(&paragraph.words, level.is_some(), format);
                let keeps = kept_with_previous(&lines, level.is_some() || is_entry);
                (lines, keeps)
            }
        };
        let baseline = theme::BASELINE_EMS * em;
        if let Some(marker) = marker {
            let start = Point::new(-gap - marker.width(), baseline);
            let marker = Item::Text(marker.starting(start));
            lines[0]
                .drawing
                .groups
                .splice(..0, Drawing::of(Role::Section, [marker]).groups);
        }
        if let (ParagraphKind::Entry(page), Some(last)) = (paragraph.kind, lines.last_mut()) {
            let number = word(&page.to_string());
            let start = Point::new(text_width - indent - number.width(), baseline);
            let dots = Path::line(
                start - Point::new(gap, 0.0),
                Point::new(last.size.w + gap, baseline),
            );
            let pen = Stroke::new(theme::LEADER_DOT, self.context.ink(DARK_GREY))
                .dashed(0.002, theme::LEADER_PITCH);
            let items = [Item::Stroke(dots, pen), Item::Text(number.starting(start))];
            last.drawing.add(PrintLayer::Wording, Role::Section, items);
            last.size.w = text_width - indent;
            last.drawing.links.push(Link {
                rect: Rect::new(Point::ZERO, last.size),
                target: LinkTarget::Page(page),
            });
        }
        // Preformatted lines are aligned as one block.
        let widest = greatest(lines.iter().map(|line| line.size.w));
        let slice = |(line, keeps_with_previous): (Block, bool)| {
            let mut block = Block::default();
            let taken = if is_verbatim { widest } else { line.size.w };
            let shift = paragraph.alignment * (width - taken).max(0.0);
            block.place(line, Point::new(left + indent + shift, 0.0));
            if !is_verbatim {
                block.size.w = block.size.w.min(left + text_width);
            }
            for &depth in &paragraph.quotations {
                let x = left + self.indent(depth, text_width) - theme::INDENT_EMS * self.em / 2.0;
                let bar = Rect::new(
                    Point::new(x, 0.0),
                    Size::new(theme::QUOTATION_BAR, block.size.h),
                );
                let bar = Item::Fill(Path::polygon(bar.corners()), theme::GUIDE_GREY);
                block.drawing.add(PrintLayer::Wording, "quotation", [bar]);
            }
            Slice {
                block: Rc::new(block),
                keeps_with_previous,
                repeated: None,
            }
        };
        lines.into_iter().zip(keeps).map(slice).collect()
    }
}

/// Widow and orphan control: whether each line keeps with the one before. Nor may a page end inside a word, or
/// inside a paragraph that `is_whole`, such as a heading.
fn kept_with_previous(lines: &[Block], is_whole: bool) -> Vec<bool> {
    let ends_in_hyphen = |line: &Block| {
        let last = line.drawing.items().filter_map(Item::as_text).last();
        last.is_some_and(|run| run.text().ends_with('-'))
    };
    let keeps = |index: usize| {
        is_whole || index == 1 || index + 1 == lines.len() || ends_in_hyphen(&lines[index - 1])
    };
    Vec::from_iter((0..lines.len()).map(|index| index > 0 && keeps(index)))
}

/// One line with its links. Lines of one size are equally high, unless a tall glyph needs more.
fn line_block(context: &Context<'_>, mut line: SetLine, words: &RichText, em: f64) -> Block {
    for (span, run) in &mut line {
        let [sub, sup] = theme::SCRIPT_RISE_EMS;
        run.origin.y = -em * [0.0, sub, sup][words.spans[*span].1.script as usize];
    }
    let ink = Rect::of_all(line.iter().map(|(_, run)| run.ink()));
    let baseline = (theme::BASELINE_EMS * em).max(-ink.top);
    let below = ((theme::PROSE_LEADING - theme::BASELINE_EMS) * em).max(ink.bottom);
    let mut links = Vec::new();
    let mut strikes = Vec::new();
    let mut items = Vec::new();
    for (span, mut run) in line {
        run.origin.y += baseline;
        let (_, emphasis) = &words.spans[span];
        let ink = run.ink();
        // The middle of a small letter.
        let middle = run.origin.y - 0.28 * em;
        if let Some(picture) = emphasis
            .icon
            .as_ref()
            .and_then(|it| context.pictures.in_text(it))
        {
            let count = run.text().matches(RichText::ICON).count();
            let pitch = ink.size().w / count.max(1) as f64;
            let size = picture.size().scaled_into(Size::new(pitch, 1.05 * em));
            for index in 0..count {
                let left = ink.left + index as f64 * pitch + (pitch - size.w) / 2.0;
                let rect = Rect::new(Point::new(left, middle - size.h / 2.0), size);
                items.extend(crate::page::Picture::items(&picture, rect));
            }
            continue;
        }
        links.extend(emphasis.link.clone().map(|link| Link {
            rect: ink,
            target: match link {
                LinkTo::Web(address) => LinkTarget::Web(address),
                LinkTo::Page(number) => LinkTarget::Page(number),
            },
        }));
        if emphasis.is_struck && ink.size().w > 0.0 {
            let pen = Stroke::printable(0.06 * em, context.ink(Color::BLACK));
            let [from, to] =
                [ink.left + pen.width, ink.right - pen.width].map(|x| Point::new(x, middle));
            strikes.push(Item::Stroke(Path::line(from, to), pen));
        }
        items.push(Item::Text(run));
    }
    let mut drawing = Drawing::of(Role::Section, items);
    drawing.add(PrintLayer::Wording, Role::Strikes, strikes);
    drawing.links = links;
    Block {
        size: Size::new(ink.right.max(0.0), baseline + below),
        drawing,
    }
}
