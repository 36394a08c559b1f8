//! The sheets of an `.xlsx` workbook. calamine reads the cells, and `ssfmt` shows each number in its
//! cell's format.

use std::io::Cursor;

use calamine::{Data, DataRef, Reader, SheetType, SheetVisible, Style, Xlsx};
use quick_xml::events::{BytesStart, Event};
use ssfmt::{DateSystem, FormatOptions};

use super::workbook::{Allowance, Archive, NO_VALUE, Reading, Tab, attribute};

/// The length of the longest number format that Excel accepts.
const LONGEST_FORMAT: usize = 255;
/// The ids of the built-in date formats that each country shows in its own way.
const LOCAL_DATES: [u32; 2] = [14, 22];

/// The sheets that are not hidden.
pub fn tabs(bytes: &[u8], archive: &Archive, left: &mut Allowance) -> Reading<Vec<Tab>> {
    let mut workbook = Xlsx::new(Cursor::new(bytes))?;
    let mut options = FormatOptions::default();
    if workbook.has_1904_epoch() {
        options.date_system = DateSystem::Date1904;
    }
    let mut tabs = Vec::new();
    for sheet in workbook.sheets_metadata().to_vec() {
        if sheet.visible != SheetVisible::Visible || sheet.typ != SheetType::WorkSheet {
            continue;
        }
        let mut tab = Tab::default();
        let cell = |(row, column): (u32, u32)| [row, column].map(|at| at as usize..at as usize + 1);
        // Read cell by cell: calamine's own range is dense, and two distant cells would make it huge.
        let mut cells = workbook.worksheet_cells_reader(&sheet.name)?;
        while let Some((found, style)) = cells.next_cell_with_style_id()? {
            let text = shown(found.get_value(), cells.styles().get(style), &options);
            tab.fill(cell(found.get_position()), &text, left)?;
        }
        drop(cells);
        let mut cells = workbook.worksheet_cells_reader(&sheet.name)?;
        while let Some(found) = cells.next_cell_with_formula_metadata()? {
            if found.formula.is_some() && found.value == DataRef::Empty {
                tab.fill(cell(found.pos), NO_VALUE, left)?;
            }
        }
        drop(cells);
        for area in workbook.merge_cells_by_sheet_name(&sheet.name)? {
            let ([top, first], [bottom, last]) = (cell(area.start), cell(area.end));
            tab.merges
                .push([top.start..bottom.end, first.start..last.end]);
        }
        find_hidden(sheet_xml(archive, &sheet.name)?, &mut tab)?;
        tab.name = sheet.name;
        tabs.push(tab);
    }
    Ok(tabs)
}

fn shown(value: &DataRef<'_>, style: Option<&Style>, options: &FormatOptions) -> String {
    let number = match value {
        DataRef::Float(number) => *number,
        DataRef::DateTime(date) => date.as_f64(),
        other => return Data::from(other.clone()).to_string(),
    };
    let code = match style.and_then(|style| style.number_format.as_ref()) {
        // The order of day and month is not known, so the date must not pass for an address.
        Some(format) if format.format_id.is_some_and(|id| LOCAL_DATES.contains(&id)) => {
            "yyyy-mm-dd"
        }
        Some(format) => &format.format_code,
        None => "General",
    };
    let is_sound = code.len() <= LONGEST_FORMAT && number.is_finite();
    let text = is_sound.then(|| ssfmt::format(number, code, options).ok());
    text.flatten().unwrap_or(NO_VALUE.to_owned())
}

/// Calls `visit` with each opening tag of `xml`.
fn each_tag(xml: &[u8], mut visit: impl FnMut(&BytesStart<'_>)) -> Reading<()> {
    let mut reader = quick_xml::Reader::from_reader(xml);
    loop {
        match reader.read_event()? {
            Event::Start(tag) | Event::Empty(tag) => visit(&tag),
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}

/// The XML of the sheet `name`. The workbook gives each sheet an id, and its relationships give each id a path.
fn sheet_xml<'a>(archive: &'a Archive, name: &str) -> Reading<&'a [u8]> {
    let file = |ending: &str| {
        let mut files = archive.iter();
        let found = files.find(|(path, _)| path.to_lowercase().ends_with(&ending.to_lowercase()));
        found
            .map(|(_, bytes)| &bytes[..])
            .ok_or(zip::result::ZipError::FileNotFound)
    };
    let look_up = |path: &str, (key, value): (&str, &str), wanted: &str| -> Reading<String> {
        let mut found = None;
        each_tag(file(path)?, |tag| {
            if found.is_none() && attribute(tag, key).as_deref() == Some(value) {
                found = attribute(tag, wanted);
            }
        })?;
        Ok(found.ok_or(zip::result::ZipError::FileNotFound)?)
    };
    let id = look_up("workbook.xml", ("name", name), "id")?;
    let path = look_up("workbook.xml.rels", ("Id", &id), "Target")?;
    Ok(file(path.trim_start_matches('/'))?)
}

/// Reads the hidden rows and columns from a sheet's XML, since calamine does not report them.
fn find_hidden(xml: &[u8], tab: &mut Tab) -> Reading<()> {
    let mut row = 0;
    each_tag(xml, |tag| {
        let number = |name: &str| attribute(tag, name)?.parse::<f64>().ok();
        let is_hidden = |size: &str| {
            let is_marked = matches!(attribute(tag, "hidden").as_deref(), Some("1" | "true"));
            is_marked || number(size) == Some(0.0)
        };
        let [first, last] = ["min", "max"].map(|end| move || number(end).unwrap_or(0.0) as usize);
        match tag.local_name().as_ref() {
            "row" => {
                row = number("r").map_or(row + 1, |it| it as u32 as usize);
                tab.hidden_rows
                    .extend(is_hidden("ht").then(|| row.saturating_sub(1)..row));
            }
            "col" if is_hidden("width") => {
                tab.hidden_columns.push(first().saturating_sub(1)..last())
            }
            _ => {}
        }
    })
}
