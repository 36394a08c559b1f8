//! The sheets of an `.ods` workbook. It stores the text that each cell shows, which calamine does not
//! give, so its XML is read here.

use quick_xml::{
    Reader,
    escape::resolve_predefined_entity,
    events::{BytesStart, Event},
};

use super::workbook::{Allowance, NO_VALUE, Reading, Tab, attribute};

/// Where an `.ods` has all its sheets.
pub const CONTENT: &str = "content.xml";
/// A cap on row and column indices: no spreadsheet program has more, and sums of these cannot overflow.
const MAX_REPEATS: usize = 1 << 24;

/// The end of the rows or columns that `tag` covers from `first`. Its attribute `count` says how many they are.
fn end(first: usize, tag: &BytesStart<'_>, count: &str) -> usize {
    let count = attribute(tag, count).and_then(|it| it.parse().ok());
    first.saturating_add(count.unwrap_or(1)).min(MAX_REPEATS)
}

fn is_hidden(tag: &BytesStart<'_>) -> bool {
    attribute(tag, "visibility").is_some_and(|it| it != "visible")
}

/// The sheets that are not hidden.
pub fn tabs(content: &[u8], left: &mut Allowance) -> Reading<Vec<Tab>> {
    let mut reader = Reader::from_reader(content);
    reader.config_mut().expand_empty_elements = true;
    let mut tabs = Vec::new();
    let mut tab = Tab::default();
    // A sheet is hidden by its style.
    let mut style = None;
    let mut hidden_styles = Vec::new();
    let (mut rows, mut columns) = (0..0, 0..0);
    loop {
        let tag = match reader.read_event()? {
            Event::Eof => return Ok(tabs),
            Event::End(tag) if tag.name().as_ref() == "table:table" => {
                tabs.push(std::mem::take(&mut tab));
                continue;
            }
            Event::Start(tag) => tag,
            _ => continue,
        };
        match tag.name().as_ref() {
            "style:style" => style = attribute(&tag, "name"),
            "style:table-properties"
                if attribute(&tag, "display").is_some_and(|it| it == "false") =>
            {
                hidden_styles.push(style.take());
            }
            "table:table" if hidden_styles.contains(&attribute(&tag, "style-name")) => {
                reader.read_to_end(tag.name())?;
            }
            "table:table" => {
                tab.name = attribute(&tag, "name").unwrap_or_default();
                (rows, columns) = (0..0, 0..0);
            }
            "table:table-column" => {
                columns = columns.end..end(columns.end, &tag, "number-columns-repeated");
                tab.hidden_columns
                    .extend(is_hidden(&tag).then(|| columns.clone()));
            }
            "table:table-row" => {
                rows = rows.end..end(rows.end, &tag, "number-rows-repeated");
                columns = 0..0;
                tab.hidden_rows
                    .extend(is_hidden(&tag).then(|| rows.clone()));
            }
            kind @ ("table:table-cell" | "table:covered-table-cell") => {
                columns = columns.end..end(columns.end, &tag, "number-columns-repeated");
                let text = shown(&tag, &mut reader)?;
                if kind == "table:table-cell" {
                    tab.fill([rows.clone(), columns.clone()], &text, left)?;
                }
                let area = [
                    rows.start..end(rows.start, &tag, "number-rows-spanned"),
                    columns.start..end(columns.start, &tag, "number-columns-spanned"),
                ];
                if area.iter().any(|side| side.len() > 1) {
                    tab.merges.push(area);
                }
            }
            _ => {}
        }
    }
}

/// The text shown in the `cell` that `reader` has just entered: its paragraphs, but no comment or drawing.
fn shown(cell: &BytesStart<'_>, reader: &mut Reader<&[u8]>) -> Reading<String> {
    let mut text = String::new();
    loop {
        match reader.read_event()? {
            Event::Start(tag) => match tag.name().as_ref() {
                "text:p" | "text:line-break" => text.push('\n'),
                "text:s" | "text:tab" => text.push(' '),
                name if name.starts_with("text:") => {}
                _ => _ = reader.read_to_end(tag.name())?,
            },
            Event::Text(words) if !text.is_empty() => text += &words.xml10_content(),
            Event::GeneralRef(entity) => match entity.resolve_char_ref()? {
                Some(character) => text.push(character),
                None => {
                    text += resolve_predefined_entity(&entity.xml10_content()).unwrap_or_default()
                }
            },
            Event::End(tag) if tag.name() == cell.name() => break,
            Event::Eof => break,
            _ => {}
        }
    }
    // A file written by a script may store only a value or a formula, and no text to show.
    if text.is_empty()
        && ["value-type", "formula"]
            .iter()
            .any(|it| attribute(cell, it).is_some())
    {
        let plain = match attribute(cell, "value-type").as_deref() {
            Some("float") => attribute(cell, "value"),
            Some("boolean") => attribute(cell, "boolean-value"),
            Some("string") => Some(attribute(cell, "string-value").unwrap_or_default()),
            _ => None,
        };
        text = plain.unwrap_or(NO_VALUE.to_owned());
    }
    Ok(text)
}
