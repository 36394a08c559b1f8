//! A table of Markdown or HTML as slices, one for each row.

use std::{ops::Range, rc::Rc};

use super::{
    block::{Block, START},
    greatest, largest,
    measure::Measurer,
    problem::Problem,
    prose::Slice,
    theme,
};
use crate::{
    content::{RichText, TableCell, TextTable},
    geom::{Color, Path, Point, Size},
    page::{Drawing, Item, Stroke},
    text::{self, LineFormat, preformatted::in_diagram},
};

/// A row is tall from this share of a page's height, and a cell's pictures take no more.
const TALL_ROW: f64 = 0.6;
/// The min and the preferred width of a picture that is given no size, in ems.
const PICTURE_EMS: [f64; 2] = [3.0, 12.0];

/// The measures of one table, in millimetres.
struct TableMeasures {
    em: f64,
    padding: Size,
    /// The left edge of each column with its padding, and then the table's right edge.
    edges: Vec<f64>,
}

impl Measurer<'_> {
    /// A table keeps to the text's width, unless its columns would be cramped or a row very tall.
    pub(super) fn table(&self, table: &TextTable, width: f64) -> Vec<Slice> {
        let rows_in = |measures: &TableMeasures| self.table_rows(table, measures);
        let mut measures = self.measure_table(table, width, false);
        let mut rows = rows_in(&measures);
        if rows.iter().any(|row| row.size.h > self.tall_row()) {
            measures = self.measure_table(table, width, true);
            rows = rows_in(&measures);
        }
        let strong = Stroke::new(theme::TABLE_RULE, self.context.ink(Color::BLACK));
        let light = Stroke::new(Stroke::THINNEST, theme::GUIDE_GREY);
        let rule = |columns: Range<usize>, y: f64, pen: Stroke| {
            let from = Point::new(measures.edges[columns.start] + pen.width / 2.0, y);
            let to = Point::new(measures.edges[columns.end] - pen.width / 2.0, y);
            Drawing::of("table-lines", [Item::Stroke(Path::line(from, to), pen)])
        };
        let all = Vec::from_iter(0..table.columns);
        // For each column, the last row that its cell spans.
        let mut spans_to = vec![0; table.columns];
        let mut slices: Vec<Slice> = Vec::new();
        let mut heading = None;
        for (index, (row, mut block)) in table.rows.iter().zip(rows).enumerate() {
            let ends_heading = index + 1 == table.heading_rows;
            let is_last = index + 1 == table.rows.len();
            let is_spanned = spans_to.iter().any(|&it| it >= index);
            let keeps_with_previous = index > 0 && (is_spanned || index <= table.heading_rows);
            for cell in row {
                spans_to[cell.columns.clone()].fill(index.saturating_add(cell.further_rows));
            }
            // No rule runs through a cell that spans the next row too.
            let ends = |column: &usize| is_last || spans_to[*column] <= index;
            let pen = if ends_heading || is_last {
                strong
            } else {
                light
            };
            for columns in all
                .chunk_by(|a, b| ends(a) == ends(b))
                .filter(|it| ends(&it[0]))
            {
                let y = block.size.h - pen.width / 2.0;
                block.drawing.place(
                    rule(columns[0]..columns[0] + columns.len(), y, pen),
                    Point::ZERO,
                );
            }
            if index == 0 {
                block.drawing.place(
                    rule(0..table.columns, strong.width / 2.0, strong),
                    Point::ZERO,
                );
            }
            slices.push(Slice {
                block: Rc::new(block),
                keeps_with_previous,
                repeated: heading.clone(),
            });
            if ends_heading {
                let rows = slices.iter().map(|it| Block::clone(&it.block));
                heading = Some(Rc::new(Block::column(rows, 0.0, START)));
            }
        }
        slices
    }

    /// The height from which a row leaves a page little room for others.
    fn tall_row(&self) -> f64 {
        TALL_ROW * self.context.setup.paper.usual_room().h
    }

    /// The cells of each row, with no rules.
    fn table_rows(&self, table: &TextTable, measures: &TableMeasures) -> Vec<Block> {
        let mut rows = vec![Block::default(); table.rows.len()];
        let mut cells = Vec::new();
        for (index, cell) in indexed_cells(table) {
            let block = self.cell_block(cell, index < table.heading_rows, measures);
            let count = cell.further_rows.min(rows.len() - index - 1) + 1;
            cells.push((index..index + count, block.size.h + measures.padding.h));
            rows[index].place(block, Point::ZERO);
        }
        // A cell that spans several rows only adds what they lack.
        cells.sort_by_key(|(spanned, _)| spanned.len());
        let mut heights = vec![2.0 * measures.padding.h; rows.len()];
        for (spanned, height) in cells {
            let spanned = &mut heights[spanned];
            // A cell reaches down into the rows that it spans, unless a page may have to end among them.
            let all: f64 = spanned.iter().sum();
            if all.max(height) < self.tall_row() {
                let lack = (height - all).max(0.0) / spanned.len() as f64;
                spanned.iter_mut().for_each(|it| *it += lack);
            } else {
                spanned[0] = spanned[0].max(height);
            }
        }
        for (row, height) in rows.iter_mut().zip(heights) {
            row.size = Size::new(measures.edges[table.columns], height);
        }
        rows
    }

    /// The words and the pictures of `cell`, where they stand in its row.
    fn cell_block(&self, cell: &TableCell, is_heading: bool, measures: &TableMeasures) -> Block {
        let left = measures.edges[cell.columns.start] + measures.padding.w;
        let width = measures.edges[cell.columns.end] - measures.padding.w - left;
        let count = cell.pictures.iter().flatten().count();
        let room = Size::new(width, self.tall_row() / count.max(1) as f64);
        let [above, below] = cell.pictures.each_ref().map(|pictures| {
            let drawn = pictures
                .iter()
                .map(|(file, size)| self.picture(file, *size, room, 1.0));
            let mut block = Block::wrapped(drawn.collect(), width + 1e-6, measures.padding);
            block.size.h += if pictures.is_empty() {
                0.0
            } else {
                measures.padding.h
            };
            block
        });
        let format = LineFormat {
            em: measures.em,
            width,
            is_justified: false,
        };
        let mut lines = Vec::new();
        if count == 0 || !cell.words.is_blank() {
            lines = self.set(&cell.words, is_heading, format);
        }
        // The lines of a diagram are aligned as one block.
        let widest = greatest(lines.iter().map(|line| line.size.w)) * f64::from(has_diagram(cell));
        let mut y = measures.padding.h;
        let mut block = Block::default();
        for line in [above].into_iter().chain(lines).chain([below]) {
            let spare = (width - line.size.w.max(widest)).max(0.0);
            let at = Point::new(left + cell.alignment * spare, y);
            y += line.size.h;
            block.place(line, at);
        }
        block
    }

    /// The width that `table` needs for no word to be broken or shrunk.
    pub(super) fn narrowest_table(&self, table: &TextTable) -> f64 {
        let em = theme::TABLE_EMS * self.em;
        let [min, _] = self.column_needs(table, em);
        min.iter()
            .map(|it| it + 2.0 * theme::CELL_PADDING_EMS.w * em)
            .sum()
    }

    /// With `is_wide`, the table may take all of `width` even if it would fit that of the text.
    fn measure_table(&self, table: &TextTable, width: f64, is_wide: bool) -> TableMeasures {
        let usual_em = theme::TABLE_EMS * self.em;
        let columns = table.columns as f64;
        let side = (theme::CELL_PADDING_EMS.w * usual_em).min(0.1 * width / columns);
        let room = width - 2.0 * side * columns;
        // The type shrinks before any word is broken.
        let [min, _] = self.column_needs(table, usual_em);
        let whole_words_em = usual_em * room / min.iter().sum::<f64>() - 1e-6;
        let em = whole_words_em.max(theme::MIN_IN_TABLE).min(usual_em);
        if whole_words_em < em {
            let problem = Problem::TableSqueezed(table.origin.clone());
            self.problems.borrow_mut().push(problem);
        }
        let [min, preferred] = self.column_needs(table, em);
        // Each column gets up to some ems of what it prefers, so that `96–100` is not broken for a long neighbour.
        let up_to = |ems: f64| {
            let width = |(min, preferred): (&f64, &f64)| preferred.min(ems * em).max(*min);
            Vec::from_iter(min.iter().zip(&preferred).map(width))
        };
        let fits = |widths: &[f64], room: f64| widths.iter().sum::<f64>() < room;
        let (text_left, text_width) = self.text_area(width);
        let in_text = room - (width - text_width);
        let is_cramped = !fits(&up_to(theme::NARROW_COLUMN_EMS), in_text);
        let room = if is_cramped || is_wide { room } else { in_text };
        let starts = [1.0, 0.5].map(|share| up_to(share * theme::NARROW_COLUMN_EMS));
        let start = starts.iter().find(|it| fits(it, room)).unwrap_or(&min);
        let mut widths = column_widths(start, &preferred, room);
        // A diagram is never wrapped: its table stays too wide, which is an error.
        for (_, cell) in indexed_cells(table).filter(|(_, cell)| has_diagram(cell)) {
            for column in cell.columns.clone() {
                widths[column] = widths[column].max(min[column]);
            }
        }
        let whole = widths.iter().sum::<f64>() + 2.0 * side * columns;
        let overhang = ((whole - text_width) / 2.0).clamp(0.0, text_left);
        let mut edges = vec![text_left - overhang];
        for (column, width) in widths.iter().enumerate() {
            edges.push(edges[column] + width + 2.0 * side);
        }
        TableMeasures {
            em,
            padding: Size::new(side, theme::CELL_PADDING_EMS.h * em),
            edges,
        }
    }

    /// The min and the preferred width of each column. A cell that spans several adds what they lack to each.
    fn column_needs(&self, table: &TextTable, em: f64) -> [Vec<f64>; 2] {
        let mut needs = [vec![em; table.columns], vec![em; table.columns]];
        let mut cells = Vec::from_iter(indexed_cells(table));
        cells.sort_by_key(|(_, cell)| cell.columns.len());
        for (index, cell) in cells {
            let mut of_cell = self.cell_needs(cell, index < table.heading_rows, em);
            // A long note under all the columns is wrapped, and does not stretch them.
            if cell.columns.len() > 1 {
                of_cell[1] = of_cell[1].min(2.0 * theme::NARROW_COLUMN_EMS * em);
            }
            for (widths, needed) in needs.iter_mut().zip(of_cell) {
                let spanned = &mut widths[cell.columns.clone()];
                let lack = (needed - spanned.iter().sum::<f64>()).max(0.0) / spanned.len() as f64;
                spanned.iter_mut().for_each(|width| *width += lack);
            }
        }
        let [min, preferred] = &mut needs;
        preferred
            .iter_mut()
            .zip(min)
            .for_each(|(it, min)| *it = it.max(*min));
        needs
    }

    /// The min and the preferred width of a cell: those of its longest word and its longest line.
    fn cell_needs(&self, cell: &TableCell, is_heading: bool, em: f64) -> [f64; 2] {
        /// An allowance for overhanging letters, and for kerning.
        const SPARE_EMS: f64 = 0.15;
        let text = &cell.words.text;
        let stretches = self.stretches(&cell.words, is_heading, em);
        // `pieces` follow one another in the text.
        let widest = |pieces: Vec<&str>| {
            let mut start = 0;
            greatest(pieces.into_iter().map(|piece| {
                let bytes = start..start + piece.trim_end().len();
                start += piece.len();
                (self.context.typesetter.ems(text, &stretches, bytes) + SPARE_EMS) * em
            }))
        };
        let line = widest(text.split_inclusive('\n').collect());
        let word = if has_diagram(cell) {
            line
        } else {
            widest(text::words(text))
        };
        let [narrowest, usual] = PICTURE_EMS.map(|ems| ems * em);
        let picture = greatest(cell.pictures.iter().flatten().map(|(file, size)| {
            let width = self.picture_size(file, *size, 1.0).w;
            if size.is_some() {
                width
            } else {
                width.min(usual)
            }
        }));
        [word.max(picture.min(narrowest)), line.max(picture)]
    }
}

/// Each cell with the index of its row, in reading order.
fn indexed_cells(table: &TextTable) -> impl Iterator<Item = (usize, &TableCell)> {
    let rows = table.rows.iter().enumerate();
    rows.flat_map(|(index, row)| row.iter().map(move |cell| (index, cell)))
}

/// Whether `cell` has a diagram of characters, which must not be wrapped.
fn has_diagram(cell: &TableCell) -> bool {
    let RichText { text, spans } = &cell.words;
    let mut code = spans
        .iter()
        .filter(|(_, it)| it.is_code)
        .map(|(bytes, _)| &text[bytes.clone()]);
    code.any(|code| in_diagram(&Vec::from_iter(code.lines())).contains(&true))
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
