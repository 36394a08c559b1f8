//! A table as its rows and cells come, in Markdown or in HTML.

use super::{Image, tokens::Attributes};
use crate::{
    content::{RichText, TableCell, TextTable},
    diagnostic::{Origin, Result},
    i18n::say,
    limits,
};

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
                has_heading: true,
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
        let span = |key: &str| {
            let typed = attributes.get(key).and_then(|it| it.trim().parse().ok());
            typed.unwrap_or(1_usize).max(1)
        };
        let max = limits::TEXT_COLUMNS;
        let Some(column) = self.spanned_rows.iter().position(|&it| it == 0) else {
            return Err(self.table.origin.error(say!(table_too_wide, max)));
        };
        let free = self.spanned_rows[column..]
            .iter()
            .take_while(|&&it| it == 0);
        let columns = column..column + free.count().min(span("colspan"));
        self.spanned_rows[columns.clone()].fill(span("rowspan"));
        // As in a browser, a span past the last cell of every row adds no column.
        self.table.columns = self.table.columns.max(column + 1);
        // The first cell of a heading may be a plain one, over the headings of the rows.
        if self.table.rows.len() == 1 {
            self.table.has_heading = is_heading;
        }
        let row = self.table.rows.last_mut().expect("a row is started");
        row.push(TableCell {
            columns,
            further_rows: span("rowspan") - 1,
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
        if table.has_heading && table.rows.first()?.iter().all(TableCell::is_blank) {
            table.rows.remove(0);
            table.has_heading = false;
        }
        for cell in table.rows.iter_mut().flatten() {
            cell.columns.end = cell.columns.end.min(table.columns);
        }
        let is_blank = table.rows.iter().flatten().all(TableCell::is_blank);
        (!is_blank).then_some(table)
    }
}
