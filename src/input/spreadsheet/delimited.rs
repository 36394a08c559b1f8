//! A table as text, with commas, semicolons, tabs, or Markdown's bars.

use std::io::{Cursor, SeekFrom};

use super::{IsWanted, Row, SAMPLE_ROWS, Spreadsheet};
use crate::{
    input::lines::{Line, LineWarnings},
    wording::say,
};

/// The last wins a tie.
const SEPARATORS: [u8; 4] = [b'|', b',', b';', b'\t'];

/// `lines` are all those of a file.
pub fn read(lines: &[Line], is_wanted: IsWanted) -> Spreadsheet {
    let mut faults = LineWarnings::default();
    let rows = rows(lines, separator(lines, is_wanted), usize::MAX, &mut faults);
    Spreadsheet::new(rows, faults)
}

/// The one that Excel's `sep=` names, or else the one that most often cuts off a wanted field.
fn separator(lines: &[Line], is_wanted: IsWanted) -> u8 {
    if let Some(named) = lines[0].text().trim_matches('"').strip_prefix("sep=")
        && let Some(&separator) = named.as_bytes().first()
        && separator.is_ascii()
    {
        return separator;
    }
    let merit = |&separator: &u8| {
        let rows = rows(lines, separator, SAMPLE_ROWS, &mut LineWarnings::default());
        let cut = rows.iter().filter(|row| row.fields.len() > 1);
        (
            cut.clone()
                .filter(|row| row.filled().any(is_wanted))
                .count(),
            cut.count(),
        )
    };
    SEPARATORS.into_iter().max_by_key(merit).unwrap_or(b',')
}

/// Excel's line that names the separator, or in Markdown the fence of a block or the rule under a
/// heading.
fn is_markup(line: &Line) -> bool {
    let text = line.text().trim_start_matches(['"', ' ']);
    let is_rule = text.contains('|') && text.chars().all(|c| "|-: ".contains(c));
    text.starts_with("sep=") || text.starts_with("```") || is_rule
}

/// At most `most` rows. A quote that is never closed ends with its line.
fn rows(lines: &[Line], separator: u8, most: usize, faults: &mut LineWarnings) -> Vec<Row> {
    let text = &lines[0].place.source.text;
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(Cursor::new(text));
    let mut record = csv::StringRecord::new();
    let mut rows = Vec::new();
    let mut start = 0;
    while rows.len() < most && reader.read_record(&mut record).unwrap_or(false) {
        let mut end = reader.position().byte() as usize;
        // The reader counts the empty lines before a record as a part of it.
        let written = text[start..end].trim_start_matches('\n');
        let first = lines.partition_point(|line| line.place.span.start <= end - written.len());
        let line = lines[first - 1].clone();
        let mut fields = Vec::from_iter(record.iter());
        if fields.iter().any(|field| has_open_quote(field, written)) {
            faults.add(
                &line,
                say!(open_quote, line = line.number),
                say!(open_quote_hint),
            );
            let parts = lines[first - 1].text().split(char::from(separator));
            fields = parts.map(|part| part.trim_matches('"')).collect();
            end = line.place.span.end;
            let mut position = csv::Position::new();
            position.set_byte(end as u64);
            let sought = reader.seek_raw(SeekFrom::Start(end as u64), position);
            sought.expect("a place inside the text");
        }
        if separator == b'|' {
            // A table's row in Markdown starts with a bar.
            let start = usize::from(fields.len() > 1 && fields[0].trim().is_empty());
            fields = fields[start..]
                .iter()
                .map(|field| without_markdown(field))
                .collect();
        }
        if !is_markup(&line) {
            let fields = fields.iter().map(|field| field.trim().to_owned()).collect();
            rows.push(Row { line, fields });
        }
        start = end;
    }
    rows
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

/// A field may run over several lines only between quotes of its own.
fn has_open_quote(field: &str, written: &str) -> bool {
    field.contains('\n') && !written.contains(&format!("\"{}\"", field.replace('"', "\"\"")))
}
