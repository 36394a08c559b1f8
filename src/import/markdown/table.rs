//! A table as its rows and cells come, in Markdown or in HTML.

use super::tokens::Attributes;
use crate::{
    content::{RichText, TextTable},
    diagnostic::{Origin, Result},
    i18n::say,
    limits,
};

pub struct OpenTable {
    table: TextTable,
    /// The first row is of `<th>`.
    has_heading: bool,
    /// For each column, how many more rows the last cell in it spans.
    spanned_rows: Vec<usize>,
    /// How many columns the open cell spans.
    spanned_columns: usize,
}

impl OpenTable {
    pub fn new(origin: Origin) -> Self {
        Self {
            table: TextTable {
                rows: Vec::new(),
                alignments: Vec::new(),
                origin,
            },
            has_heading: false,
            spanned_rows: vec![0; limits::TEXT_COLUMNS],
            spanned_columns: 1,
        }
    }

    pub fn start_row(&mut self) {
        self.table.rows.push(Vec::new());
        self.spanned_rows
            .iter_mut()
            .for_each(|it| *it = it.saturating_sub(1));
    }

    /// A cell that spans others has its words in the first, and leaves the rest empty.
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
            attributes
                .get(key)
                .and_then(|it| it.trim().parse().ok())
                .unwrap_or(1_usize)
        };
        let is_first_row = self.table.rows.len() == 1;
        let row = self.table.rows.last_mut().expect("a row is started");
        while self.spanned_rows.get(row.len()).is_some_and(|&it| it > 0) {
            row.push(RichText::default());
        }
        let (column, max) = (row.len(), limits::TEXT_COLUMNS);
        if column >= max {
            return Err(self.table.origin.error(say!(table_too_wide, max)));
        }
        self.has_heading = is_first_row && is_heading || !is_first_row && self.has_heading;
        self.spanned_columns = span("colspan").clamp(1, max - column);
        self.spanned_rows[column..][..self.spanned_columns].fill(span("rowspan"));
        if self.table.alignments.len() <= column {
            self.table.alignments.resize(column + 1, alignment);
        }
        Ok(())
    }

    pub fn end_cell(&mut self, words: RichText) {
        if let Some(row) = self.table.rows.last_mut() {
            row.push(words);
            row.resize(row.len() + self.spanned_columns - 1, RichText::default());
        }
    }

    pub fn has_words(&self) -> bool {
        self.table.rows.iter().flatten().any(|it| !it.is_blank())
    }

    /// `None` if the table has no words, as when it only lays pictures out.
    pub fn finish(self) -> Option<TextTable> {
        let has_words = self.has_words();
        let mut table = self.table;
        table.rows.retain(|row| !row.is_empty());
        if !self.has_heading {
            table.rows.insert(0, Vec::new());
        }
        for row in &mut table.rows {
            row.resize(table.alignments.len(), RichText::default());
        }
        has_words.then_some(table)
    }
}
