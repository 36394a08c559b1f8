//! Paragraphs and tables as slices, between which a page may end.

use std::{ops::Range, rc::Rc};

use super::{
    Context,
    block::Block,
    greatest, largest,
    measure::Measurer,
    problem::Problem,
    theme::{self, DARK_GREY},
};
use crate::{
    content::{Emphasis, LinkTo, Node, Paragraph, ParagraphKind, RichText, Script, TextTable},
    geom::{Color, Path, Point, Rect, Size},
    page::{Drawing, Item, Link, LinkTarget, PrintLayer, Role, Stroke},
    text::{self, LineFormat, SetLine, Stretch, Style, Weight},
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

    fn stretches(&self, words: &RichText, is_heading: bool, em: f64) -> Vec<Stretch> {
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

    fn set(&self, words: &RichText, is_heading: bool, format: LineFormat) -> Vec<Block> {
        let stretches = self.stretches(words, is_heading, format.em);
        let typesetter = &self.context.typesetter;
        let lines = typesetter.paragraph(&words.text, &stretches, format);
        let block = |line: SetLine| line_block(self.context, line, words, format.em);
        lines.into_iter().map(block).collect()
    }

    pub(super) fn paragraph(&self, paragraph: &Paragraph, width: f64) -> Vec<Slice> {
        let (left, text_width) = self.text_area(width);
        let level = paragraph.heading_level();
        let em = self.em * level.map_or(1.0, |level| theme::heading_ems(level, self.is_chapter));
        let word = |text: &str| self.context.typesetter.line(text, Style::regular(em));
        let marker = paragraph.marker.as_deref().map(word);
        let gap = theme::MARKER_GAP_EMS * em;
        let indent = (paragraph.depth as f64 * theme::INDENT_EMS * self.em)
            .min(text_width / 2.0)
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
        let is_verbatim = paragraph.kind == ParagraphKind::Verbatim;
        let widest = greatest(lines.iter().map(|line| line.size.w));
        let slice = |(line, keeps_with_previous): (Block, bool)| {
            let mut block = Block::default();
            let taken = if is_verbatim { widest } else { line.size.w };
            let shift = paragraph.alignment * (width - taken).max(0.0);
            block.place(line, Point::new(left + indent + shift, 0.0));
            block.size.w = block.size.w.min(left + text_width);
            Slice {
                block: Rc::new(block),
                keeps_with_previous,
                repeated: None,
            }
        };
        lines.into_iter().zip(keeps).map(slice).collect()
    }

    /// The min and the preferred width of each column: those of its longest word and its longest line.
    fn column_needs(&self, table: &TextTable, em: f64) -> (Vec<f64>, Vec<f64>) {
        /// An allowance for overhanging letters, and for kerning.
        const SPARE_EMS: f64 = 0.15;
        let typesetter = &self.context.typesetter;
        let mut min = vec![em; table.alignments.len()];
        let mut preferred = min.clone();
        for (index, row) in table.rows.iter().enumerate() {
            for (column, cell) in row.iter().enumerate() {
                let stretches = self.stretches(cell, index == 0, em);
                // `pieces` follow one another in the cell's text.
                let widest = |pieces: Vec<&str>| {
                    let mut start = 0;
                    greatest(pieces.into_iter().map(|piece| {
                        let bytes = start..start + piece.trim_end().len();
                        start += piece.len();
                        (typesetter.ems(&cell.text, &stretches, bytes) + SPARE_EMS) * em
                    }))
                };
                min[column] = min[column].max(widest(text::words(&cell.text)));
                let lines = cell.text.split_inclusive('\n').collect();
                preferred[column] = preferred[column].max(widest(lines));
            }
        }
        (min, preferred)
    }

    fn table(&self, table: &TextTable, width: f64) -> Vec<Slice> {
        let usual_em = theme::TABLE_EMS * self.em;
        let columns = table.alignments.len() as f64;
        let side = (theme::CELL_PADDING_EMS.w * usual_em).min(0.1 * width / columns);
        let room = width - 2.0 * side * columns;
        // The type shrinks before any word is broken.
        let (min, _) = self.column_needs(table, usual_em);
        let whole_words_em = usual_em * room / min.iter().sum::<f64>() - 1e-6;
        let em = whole_words_em.max(theme::MIN_IN_TABLE).min(usual_em);
        if whole_words_em < em {
            let problem = Problem::TableSqueezed(table.origin.clone());
            self.warnings.borrow_mut().push(problem);
        }
        let above = theme::CELL_PADDING_EMS.h * em;
        let (min, preferred) = self.column_needs(table, em);
        // Each column gets up to some ems of what it prefers, so that `96–100` is not broken for a long neighbour.
        let up_to = |ems: f64| {
            let width = |(min, preferred): (&f64, &f64)| preferred.min(ems * em).max(*min);
            Vec::from_iter(min.iter().zip(&preferred).map(width))
        };
        let fits = |widths: &[f64], room: f64| widths.iter().sum::<f64>() < room;
        let (text_left, text_width) = self.text_area(width);
        let in_text = room - (width - text_width);
        let is_cramped = !fits(&up_to(theme::NARROW_COLUMN_EMS), in_text);
        let room = if is_cramped { room } else { in_text };
        let starts = [1.0, 0.5].map(|share| up_to(share * theme::NARROW_COLUMN_EMS));
        let start = starts.iter().find(|it| fits(it, room)).unwrap_or(&min);
        let widths = column_widths(start, &preferred, room);
        let whole = widths.iter().sum::<f64>() + 2.0 * side * columns;
        let left = text_left
            .min(text_left + (text_width - whole) / 2.0)
            .max(0.0);
        let rule = |y: f64, pen: Stroke| {
            let inset = pen.width / 2.0;
            let from = Point::new(left + inset, y);
            let line = Path::line(from, Point::new(left + whole - inset, y));
            Drawing::of("table-lines", [Item::Stroke(line, pen)])
        };
        let strong = Stroke::new(theme::TABLE_RULE, self.context.ink(Color::BLACK));
        let light = Stroke::new(Stroke::THINNEST, theme::GUIDE_GREY);
        let has_heading = !table.rows[0].iter().all(RichText::is_blank);
        let rows = &table.rows[usize::from(!has_heading)..];
        let mut slices: Vec<Slice> = Vec::new();
        for (index, row) in rows.iter().enumerate() {
            let is_heading = has_heading && index == 0;
            let mut block = Block::default();
            let mut x = left + side;
            for ((cell, &width), align) in row.iter().zip(&widths).zip(&table.alignments) {
                let format = LineFormat {
                    em,
                    width,
                    is_justified: false,
                };
                let mut y = above;
                for line in self.set(cell, is_heading, format) {
                    let at = Point::new(x + align * (width - line.size.w).max(0.0), y);
                    y += line.size.h;
                    block.place(line, at);
                }
                x += width + 2.0 * side;
            }
            block.size = Size::new(left + whole, block.size.h + above);
            let pen = if is_heading || index + 1 == rows.len() {
                strong
            } else {
                light
            };
            let mut rules = rule(block.size.h - pen.width / 2.0, pen);
            if index == 0 {
                rules.place(rule(strong.width / 2.0, strong), Point::ZERO);
            }
            block.drawing.place(rules, Point::ZERO);
            slices.push(Slice {
                block: Rc::new(block),
                keeps_with_previous: false,
                repeated: slices
                    .first()
                    .filter(|_| has_heading)
                    .map(|it| it.block.clone()),
            });
        }
        slices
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

/// Automatic table layout, as in CSS: each column gets its `min`, and the rest of `room` in proportion to how
/// much more it prefers. If even the minimums do not fit, the widest columns are narrowed.
fn column_widths(min: &[f64], preferred: &[f64], room: f64) -> Vec<f64> {
    let all_min: f64 = min.iter().sum();
    if all_min >= room {
        let cut = |tenths: u32| min.iter().map(move |it| it.min(f64::from(tenths) / 10.0));
        let fits = |tenths: u32| cut(tenths).sum::<f64>() <= room;
        return cut(largest(1, (room * 10.0) as u32, fits).unwrap_or(1)).collect();
    }
    let all_preferred: f64 = preferred.iter().sum();
    let share = ((room - all_min) / (all_preferred - all_min)).min(1.0);
    let width = |(min, preferred): (&f64, &f64)| min + (preferred - min) * share;
    min.iter().zip(preferred).map(width).collect()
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
