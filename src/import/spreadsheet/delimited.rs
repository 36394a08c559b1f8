//! A table as text, with commas, semicolons, tabs, or Markdown's bars.

use super::{Headings, Row, TableKind};
use crate::{config::lines::SourceLine, diagnostic::Result, i18n::say};

/// The separators to try. The last wins a tie.
const SEPARATORS: [u8; 4] = [b'|', b',', b';', b'\t'];
/// How many rows are enough to tell a file's separator.
const SAMPLE_ROWS: usize = 200;

/// Parses all the `lines` of a file into rows, guessing the separator.
pub fn read(lines: &[SourceLine], kind: &TableKind, given: &Headings) -> Result<Vec<Row>> {
    rows(lines, separator(lines, kind, given)).collect()
}

/// Guesses the separator: the one that Excel's `sep=` names, or that gives the most known headings, or else
/// that gives the most rows with a wanted field.
fn separator(lines: &[SourceLine], kind: &TableKind, given: &Headings) -> u8 {
    if let Some(named) = lines[0].text().trim_matches('"').strip_prefix("sep=")
        && let Some(&separator) = named.as_bytes().first()
        && separator.is_ascii()
    {
        return separator;
    }
    let score = |&separator: &u8| {
        let filled = rows(lines, separator)
            .flatten()
            .filter(|row| row.filled().next().is_some());
        let rows = Vec::from_iter(filled.take(SAMPLE_ROWS));
        if let Some((at, known)) = kind.heading(&rows, given) {
            return (known, rows[at].fields.len(), 0);
        }
        let cut = rows.iter().filter(|row| row.fields.len() > 1);
        let wanted = cut.clone().filter(|row| row.filled().any(kind.is_wanted));
        (0, wanted.count(), cut.count())
    };
    SEPARATORS.into_iter().max_by_key(score).unwrap_or(b',')
}

/// Excel's line that names the separator, or in Markdown the fence of a block or the rule under a
/// heading.
fn is_markup(line: &SourceLine) -> bool {
    let text = line.text().trim_start_matches(['"', ' ']);
    let is_rule = text.contains('|') && text.chars().all(|c| "|-: ".contains(c));
    text.starts_with("sep=") || text.starts_with("```") || is_rule
}

fn rows(lines: &[SourceLine], separator: u8) -> impl Iterator<Item = Result<Row>> {
    let text = &lines[0].place.source.text;
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let mut record = csv::StringRecord::new();
    let row = move || {
        let start = reader.position().byte() as usize;
        reader
            .read_record(&mut record)
            .ok()
            .filter(|&is_read| is_read)?;
        let end = reader.position().byte() as usize;
        // The reader counts the empty lines before a record as a part of it.
        let written = text[start..end].trim_start_matches('\n');
        let first = lines.partition_point(|line| line.place.span.start <= end - written.len());
        let line = lines[first - 1].clone();
        let mut fields = Vec::from_iter(record.iter());
        if fields.iter().any(|field| has_open_quote(field, written)) {
            let error = line.error(say!(open_quote, line = line.number));
            return Some(Err(error.hint(say!(open_quote_hint))));
        }
        if separator == b'|' {
            // A table's row in Markdown starts with a bar.
            fields.drain(..usize::from(fields.len() > 1 && fields[0].trim().is_empty()));
            fields = fields.into_iter().map(without_markdown).collect();
        }
        fields.retain(|_| !is_markup(&line));
        let fields = fields.iter().map(|field| field.trim().to_owned());
        Some(Ok(Row {
            line,
            fields: fields.collect(),
            merged: Vec::new(),
            hidden: Vec::new(),
        }))
    };
    std::iter::from_fn(row)
}

/// The words of a field that is wholly bold, code or a link.
fn without_markdown(field: &str) -> &str {
    let field = field.trim().trim_matches(['*', '`']);
    let Some(link) = field.strip_prefix('[') else {
        return field;
    };
    match link.split_once("](") {
        Some((words, _)) => words,
        None => link.trim_matches(['[', ']']),
    }
}

/// Detects an unclosed quote: a field may run over several lines only between quotes of its own.
fn has_open_quote(field: &str, written: &str) -> bool {
    field.contains('\n') && !written.contains(&format!("\"{}\"", field.replace('"', "\"\"")))
}
