//! A table as its rows and cells come, in Markdown or in HTML.

use super::{
    Image,
    tokens::{Attributes, number},
};
use crate::{
    content::{RichText, TableCell, TextTable},
    diagnostic::{Origin, Result},
    i18n::say,
    limits,
};

const MAX_HEADING_ROWS: usize = 4;

pub struct OpenTable {
    table: TextTable,
    /// For each column, how many rows its last cell spans from this one on.
    spanned_rows: [usize; limits::TEXT_COLUMNS],
}

impl OpenTable {
    pub fn new(origin: Origin) -> Self {
        Self {
            table: TextTable {
                rows: Vec::new(),
                columns: 0,
                heading_rows: 0,
                origin,
            },
            spanned_rows: [0; limits::TEXT_COLUMNS],
        }
    }

    pub fn start_row(&mut self) {
        self.drop_empty_row();
        self.table.rows.push(Vec::new());
        self.spanned_rows = self.spanned_rows.map(|it| it.saturating_sub(1));
    }

    /// Drops the last row if it is a `<tr></tr>` that no cell spans.
    fn drop_empty_row(&mut self) {
        let is_spanned = self.spanned_rows.iter().any(|&it| it > 0);
        self.table.rows.pop_if(|row| row.is_empty() && !is_spanned);
    }

    pub fn start_cell(
        &mut self,
        is_heading: bool,
        attributes: &Attributes,
        alignment: f64,
    ) -> Result<()> {
        if self.table.rows.is_empty() {
            self.start_row();
        }
        let span = |key: &str| number(attributes, key).unwrap_or(1);
        // In HTML, a `rowspan` of 0 reaches to the table's end.
        let rows = match span("rowspan") {
            0 => usize::MAX,
            rows => rows,
        };
        let max = limits::TEXT_COLUMNS;
        let Some(column) = self.spanned_rows.iter().position(|&it| it == 0) else {
            return Err(self.table.origin.error(say!(table_too_wide, max)));
        };
        let free = self.spanned_rows[column..]
            .iter()
            .take_while(|&&it| it == 0);
        let columns = column..column + free.count().min(span("colspan").max(1));
        self.spanned_rows[columns.clone()].fill(rows);
        // As in a browser, a span past the last cell of every row adds no column.
        self.table.columns = self.table.columns.max(column + 1);
        // A row's last cell decides, since its first may be a plain corner, or the heading of that row alone.
        let above = self.table.rows.len() - 1;
        if self.table.heading_rows >= above {
            self.table.heading_rows = above + usize::from(is_heading);
        }
        let row = self.table.rows.last_mut().expect("a row is started");
        row.push(TableCell {
            columns,
            further_rows: rows - 1,
            alignment,
            ..TableCell::default()
        });
        Ok(())
    }

    fn open_cell(&mut self) -> Option<&mut TableCell> {
        self.table.rows.last_mut()?.last_mut()
    }

    pub fn add_picture(&mut self, picture: &Image, is_after_words: bool) {
        if let Some(cell) = self.open_cell() {
            cell.pictures[usize::from(is_after_words)].push((picture.file.file(), picture.size));
        }
    }

    pub fn end_cell(&mut self, words: RichText) {
        if let Some(cell) = self.open_cell() {
            cell.words = words;
        }
    }

    /// `None` if the table is blank, as when it only lays figures out.
    pub fn finish(mut self) -> Option<TextTable> {
        self.drop_empty_row();
        let mut table = self.table;
        // Markdown cannot leave a table's heading out, so people leave it blank.
        if table.heading_rows == 1 && table.rows[0].iter().all(TableCell::is_blank) {
            table.rows.remove(0);
            table.heading_rows = 0;
        }
        // More rows of `<th>` are only bold, and would fill each page if they were repeated.
        if table.heading_rows > MAX_HEADING_ROWS {
            table.heading_rows = 1;
        }
        for cell in table.rows.iter_mut().flatten() {
            cell.columns.end = cell.columns.end.min(table.columns);
        }
        let is_blank = table.rows.iter().flatten().all(TableCell::is_blank);
        (!is_blank).then_some(table)
    }
}
