//! One sheet of an `.xlsx` or `.ods` workbook, read by calamine.

use std::io::{Cursor, Read};

use calamine::{Data, Ods, Reader, SheetType, SheetVisible, Xlsx};
use quick_xml::events::{BytesStart, Event};

use super::{IsWanted, Row, SAMPLE_ROWS, Spreadsheet};
use crate::{
    diagnostic::{Diagnostic, Result, excerpt},
    input::{
        decode::{check_size, clean},
        lines::{Line, LineWarnings},
    },
    limits,
    wording::say,
};

/// Where an `.ods` has all its sheets.
const ODS_CONTENT: &str = "content.xml";

enum Fault {
    TooLarge,
    /// In the library's words.
    Damaged(String),
}

impl<E: std::error::Error> From<E> for Fault {
    fn from(error: E) -> Self {
        Self::Damaged(error.to_string())
    }
}

type Reading<T> = std::result::Result<T, Fault>;

/// What calamine does not tell of a workbook.
#[derive(Default)]
struct Archive {
    /// The sheets' XML, if it is an `.ods`.
    ods_content: Option<Vec<u8>>,
    has_hidden_rows: bool,
}

/// A sheet's rows from its first, each with its cells from column A.
struct Tab {
    name: String,
    rows: Vec<Vec<String>>,
}

/// What is left of the limits for the whole workbook.
struct Allowance {
    cells: usize,
    bytes: usize,
}

/// The first sheet whose rows mostly have a wanted field, or else the one with most such rows.
pub fn read(name: &str, bytes: &[u8], is_wanted: IsWanted) -> Result<Spreadsheet> {
    check_size(name, bytes)?;
    let archive = unpack(bytes).map_err(|fault| explain(name, fault))?;
    let mut tabs = tabs(bytes, &archive).map_err(|fault| explain(name, fault))?;
    tabs.retain(|tab| !tab.rows.is_empty());
    let merit = |tab: &Tab| {
        let filled = tab
            .rows
            .iter()
            .filter(|row| !row.is_empty())
            .take(SAMPLE_ROWS);
        let wanted = filled
            .clone()
            .filter(|row| row.iter().any(|field| is_wanted(field)));
        let count = wanted.count();
        if 2 * count > filled.count() {
            usize::MAX
        } else {
            count
        }
    };
    // Reversed, so that the first wins a tie.
    let Some(chosen) = (0..tabs.len())
        .rev()
        .max_by_key(|&index| merit(&tabs[index]))
    else {
        return Ok(Spreadsheet::new(Vec::new(), LineWarnings::default()));
    };
    let tab = tabs.remove(chosen);
    // A message shows a row as a line of text with that row's number.
    let shown = tab
        .rows
        .iter()
        .map(|row| row.join(" | ").replace('\n', " "));
    let lines = Line::all(name, &Vec::from_iter(shown).join("\n"));
    let rows = lines
        .into_iter()
        .zip(tab.rows)
        .map(|(line, fields)| Row { line, fields });
    let mut table = Spreadsheet::new(rows.collect(), LineWarnings::default());
    if !tabs.is_empty() {
        let others = Vec::from_iter(tabs.iter().map(|tab| tab.name.as_str())).join(", ");
        let message = say!(
            other_sheets,
            name,
            read = excerpt(&tab.name),
            others = excerpt(&others)
        );
        table
            .warnings
            .push(Diagnostic::warning(message).hint(say!(other_sheets_hint)));
    }
    if archive.has_hidden_rows {
        let warning = Diagnostic::warning(say!(hidden_rows, name));
        table.warnings.push(warning.hint(say!(hidden_rows_hint)));
    }
    Ok(table)
}

fn explain(name: &str, fault: Fault) -> Diagnostic {
    let message = match fault {
        Fault::Damaged(cause) => say!(damaged_workbook, name, cause = excerpt(&cause)),
        Fault::TooLarge => {
            let cells = limits::WORKBOOK_CELLS;
            say!(
                workbook_too_large,
                name,
                cells,
                megabytes = limits::WORKBOOK_BYTES >> 20
            )
        }
    };
    Diagnostic::error(message).hint(say!(save_as_csv_hint))
}

/// The sheets that are not hidden.
fn tabs(bytes: &[u8], archive: &Archive) -> Reading<Vec<Tab>> {
    let mut allowance = Allowance {
        cells: limits::WORKBOOK_CELLS,
        bytes: limits::WORKBOOK_BYTES,
    };
    let mut tabs = Vec::new();
    if let Some(content) = &archive.ods_content {
        check_repeats(content)?;
        let mut workbook = Ods::new(Cursor::new(bytes))?;
        for mut tab in empty_tabs(workbook.sheets_metadata()) {
            let range = workbook.worksheet_range(&tab.name)?;
            let (top, left) = range.start().unwrap_or_default();
            for (row, column, value) in range.used_cells() {
                tab.set(
                    top as usize + row,
                    left as usize + column,
                    value,
                    &mut allowance,
                )?;
            }
            tabs.push(tab);
        }
        return Ok(tabs);
    }
    let mut workbook = Xlsx::new(Cursor::new(bytes))?;
    for mut tab in empty_tabs(workbook.sheets_metadata()) {
        // Cell by cell, since calamine's own range would fill all the room between two far corners.
        let mut cells = workbook.worksheet_cells_reader(&tab.name)?;
        while let Some(cell) = cells.next_cell()? {
            let (row, column) = cell.get_position();
            let value = Data::from(cell.get_value().clone());
            tab.set(row as usize, column as usize, &value, &mut allowance)?;
        }
        tabs.push(tab);
    }
    Ok(tabs)
}

fn empty_tabs(sheets: &[calamine::Sheet]) -> Vec<Tab> {
    let is_shown = |sheet: &&calamine::Sheet| {
        sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet
    };
    let tab = |sheet: &calamine::Sheet| Tab {
        name: sheet.name.clone(),
        rows: Vec::new(),
    };
    sheets.iter().filter(is_shown).map(tab).collect()
}

impl Tab {
    fn set(
        &mut self,
        row: usize,
        column: usize,
        value: &Data,
        left: &mut Allowance,
    ) -> Reading<()> {
        let text = match value {
            // A spreadsheet may have made a date of an address; a day's number would pass for one.
            Data::DateTime(date) => {
                let (year, month, day, ..) = date.to_ymd_hms_milli();
                format!("{year}-{month:02}-{day:02}")
            }
            other => clean(other.to_string().trim()).replace('\r', ""),
        };
        if text.is_empty() {
            return Ok(());
        }
        let columns = self.rows.get(row).map_or(0, Vec::len);
        let added =
            (row + 1).saturating_sub(self.rows.len()) + (column + 1).saturating_sub(columns);
        left.cells = left.cells.checked_sub(added).ok_or(Fault::TooLarge)?;
        left.bytes = left.bytes.checked_sub(text.len()).ok_or(Fault::TooLarge)?;
        self.rows.resize(self.rows.len().max(row + 1), Vec::new());
        self.rows[row].resize(columns.max(column + 1), String::new());
        self.rows[row][column] = text;
        Ok(())
    }
}

/// Refuses an archive that unpacks to more than the limit.
fn unpack(bytes: &[u8]) -> Reading<Archive> {
    let mut zip = zip::ZipArchive::new(Cursor::new(bytes))?;
    let mut left = limits::WORKBOOK_BYTES;
    let mut archive = Archive::default();
    for index in 0..zip.len() {
        let is_content = zip.index_for_name(ODS_CONTENT) == Some(index);
        let mut part = Vec::new();
        zip.by_index(index)?
            .take(left as u64 + 1)
            .read_to_end(&mut part)?;
        left = left.checked_sub(part.len()).ok_or(Fault::TooLarge)?;
        archive.has_hidden_rows |= has_hidden_row(&part);
        if is_content {
            archive.ods_content = Some(part);
        }
    }
    Ok(archive)
}

/// Whether a part of a workbook has a row with something in it that its user does not see.
fn has_hidden_row(xml: &[u8]) -> bool {
    let hides = |tag: &BytesStart<'_>| {
        let mut attributes = tag.attributes().flatten();
        attributes.any(|attribute| match attribute.key.local_name().as_ref() {
            "hidden" => ["1", "true"].contains(&&*attribute.value),
            "visibility" => attribute.value != "visible",
            _ => false,
        })
    };
    let is_row = |name: &str| ["row", "table-row"].contains(&name);
    let mut reader = quick_xml::Reader::from_reader(xml);
    let mut is_hidden = false;
    loop {
        match reader.read_event() {
            Ok(Event::Start(tag)) if is_row(tag.local_name().as_ref()) => is_hidden = hides(&tag),
            Ok(Event::End(tag)) if is_row(tag.local_name().as_ref()) => is_hidden = false,
            Ok(Event::Text(text)) if is_hidden && !text.trim().is_empty() => return true,
            Ok(Event::Eof) | Err(_) => return false,
            _ => {}
        }
    }
}

/// An `.ods` can say in a few bytes that a cell repeats a million times, and calamine makes every
/// copy. So the copies are counted first.
fn check_repeats(xml: &[u8]) -> Reading<()> {
    let repeats = |tag: &BytesStart<'_>, name: &str| -> u64 {
        let attribute = tag.try_get_attribute(name).ok().flatten();
        let count = attribute.and_then(|attribute| attribute.value.parse::<u32>().ok());
        count.unwrap_or(1).into()
    };
    let mut reader = quick_xml::Reader::from_reader(xml);
    reader.config_mut().expand_empty_elements = true;
    // The cells of earlier sheets; this sheet's filled extent; and where the reading has come to.
    let mut earlier = 0;
    let mut filled = [0_u64; 2];
    let mut reached = [0_u64; 2];
    let mut copies = [1_u64; 2];
    let mut bytes = 0_u64;
    loop {
        let start = reader.buffer_position();
        match reader.read_event()? {
            Event::Eof => return Ok(()),
            Event::Start(tag) => match tag.name().as_ref() {
                "table:table" => {
                    earlier += filled[0] * filled[1];
                    filled = [0; 2];
                    reached = [0; 2];
                }
                "table:table-row" => {
                    copies[0] = repeats(&tag, "table:number-rows-repeated");
                    reached = [reached[0] + copies[0], 0];
                }
                "table:table-cell" | "table:covered-table-cell" => {
                    copies[1] = repeats(&tag, "table:number-columns-repeated");
                    reached[1] += copies[1];
                    if ["office:", "table:formula"]
                        .iter()
                        .any(|name| tag.attributes_raw().contains(name))
                    {
                        filled = [reached[0], filled[1].max(reached[1])];
                    }
                }
                _ => {}
            },
            Event::Text(_) => {
                let length = reader.buffer_position() - start;
                bytes = bytes.saturating_add(length.saturating_mul(copies[0] * copies[1]));
            }
            _ => {}
        }
        let cells = filled[0].saturating_mul(filled[1]).saturating_add(earlier);
        if cells > limits::WORKBOOK_CELLS as u64 || bytes > limits::WORKBOOK_BYTES as u64 {
            return Err(Fault::TooLarge);
        }
    }
}
