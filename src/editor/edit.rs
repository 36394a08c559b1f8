//! Changing one top-level key in a sheet file's text, and leaving the rest as it was typed.

use std::ops::Range;

use crate::{
    Diagnostic,
    spec::{
        layers::rivals,
        tree::{self, Entry, Rank, Value, literal},
    },
};

/// The text with `key` set to `value`, or without the key. Keys that say the same in another way are taken out.
pub fn set_key(toml: &str, key: &str, value: Option<&str>) -> Result<String, Diagnostic> {
    let entries = tree::parse("sheet.toml", toml, Rank::File)?;
    let is_replaced =
        |entry: &&Entry| entry.key == key || (value.is_some() && rivals(key).contains(&entry.key.as_str()));
    let new_line = value.map(|value| format!("{key} = {}\n", literal(value))).unwrap_or_default();
    if entries.iter().filter(is_replaced).any(|entry| lines(toml, entry).is_none()) {
        // It is spread over dotted keys or a table of its own, so the file is written afresh.
        let kept = entries.iter().filter(|entry| !is_replaced(entry));
        return Ok(kept.map(|entry| entry.to_toml() + "\n").chain([new_line]).collect());
    }

    let mut edits: Vec<(Range<usize>, String)> = Vec::new();
    for entry in entries.iter().filter(is_replaced) {
        edits.extend(match value.filter(|_| entry.key == key) {
            Some(value) => Some((entry.node.place.span.clone(), literal(value))),
            None => lines(toml, entry).map(|lines| (lines, String::new())),
        });
    }
    if entries.iter().all(|entry| entry.key != key) && value.is_some() {
        let end = entries.iter().filter_map(|entry| lines(toml, entry)).map(|lines| lines.end).max().unwrap_or(0);
        let is_open = end > 0 && !toml[..end].ends_with('\n');
        edits.push((end..end, if is_open { format!("\n{new_line}") } else { new_line }));
    }
    let mut text = toml.to_owned();
    edits.into_iter().rev().for_each(|(span, new)| text.replace_range(span, &new));
    Ok(text)
}

/// The whole lines of an entry written as `key = value`; `None` for any other way.
fn lines(toml: &str, entry: &Entry) -> Option<Range<usize>> {
    let (key, value) = (&entry.key_place.span, &entry.node.place.span);
    let is_plain = matches!(entry.node.value, Value::Text(_)) || toml.get(key.end..value.start)?.trim() == "=";
    let start = toml[..key.start].rfind('\n').map_or(0, |at| at + 1);
    is_plain.then(|| start..toml[value.end..].find('\n').map_or(toml.len(), |at| value.end + at + 1))
}

#[cfg(test)]
mod tests {
    use super::set_key;

    #[test]
    fn comments_and_tables_stay() {
        let text = "# mine\ncell_side = 9 # small\nrows = 3 # few\n\n[[cells]]\nat = \"1A\"\n";
        let edited = set_key(&set_key(text, "rows", Some("4")).unwrap(), "cell", Some("2 cm")).unwrap();
        assert_eq!(edited, "# mine\nrows = 4 # few\ncell = \"2 cm\"\n\n[[cells]]\nat = \"1A\"\n");
        assert_eq!(set_key(text, "cell-side", None).unwrap(), text.replace("cell_side = 9 # small\n", ""));
    }

    #[test]
    fn a_value_cannot_become_another_key() {
        let hostile = "\"\nrows = 9\n[[x]] '''";
        for start in ["", "rows = 2", "title.ru = \"а\"\ntitle.en = \"a\"\nrows = 2", "rows = 2\n[title]\nru = \"а\""]
        {
            let edited = set_key(start, "title", Some(hostile)).unwrap();
            let entries = crate::spec::tree::parse("", &edited, crate::spec::tree::Rank::File).unwrap();
            let value = |key: &str| entries.iter().find(|it| it.key == key).and_then(|it| it.node.text());
            assert_eq!((value("title"), value("rows")), (Some(hostile), (!start.is_empty()).then_some("2")));
        }
    }
}
