//! A variant for each pupil, with names from a list.

use super::Work;
use crate::{
    diagnostic::{Result, os_error},
    input::{
        Value,
        decode::{clean, decode},
        keys::ClassKeys,
        spec::Spec,
    },
    limits,
    wording::say,
};

/// What each of the sheet's variants is called: none if there is only one and it has no name. `per_copy` is how
/// many variants one of `copies` holds.
pub fn read(spec: &Spec, per_copy: usize, work: &Work<'_>) -> Result<Vec<String>> {
    let keys: ClassKeys = spec.table.read();
    let names = match &keys.names.items()?[..] {
        [file]
            if [".txt", ".csv"]
                .iter()
                .any(|end| file.text.trim().to_lowercase().ends_with(end)) =>
        {
            listed(file, work)?
        }
        [one] => one
            .split(&[',', ';', '\n'])
            .iter()
            .map(Value::shown)
            .collect(),
        items => items.iter().map(Value::shown).collect::<Vec<String>>(),
    };
    let count = keys
        .copies
        .get()?
        .unwrap_or(names.len().div_ceil(per_copy).max(1))
        * per_copy;
    if names.len() > count || names.len() as u64 > limits::PAGES {
        let (names, count) = (names.len(), count.min(limits::PAGES as usize));
        let message = say!(too_many_names, names, count);
        let hint = say!(too_many_names_hint);
        return Err(keys
            .names
            .error(message)
            .remedy(hint, &[(ClassKeys::copies, "")]));
    }
    let called = |index: usize| {
        let number = say!(variant_number, number = index + 1).of(spec.lang);
        names
            .get(index)
            .map_or(number.clone(), |name| format!("{number}. {name}"))
    };
    Ok((0..count)
        .filter(|_| count > 1 || !names.is_empty())
        .map(called)
        .collect())
}

/// A name to a line. A spreadsheet's columns, such as a surname and a first name, are joined.
fn listed(file: &Value, work: &Work<'_>) -> Result<Vec<String>> {
    let name = file.path().display().to_string();
    let bytes = (work.load)(&file.path())
        .map_err(|cause| file.error(say!(cannot_read, name, cause = os_error(&cause))))?;
    let text = clean(&decode(&name, &bytes)?.text);
    let words = |line: &str| {
        line.split([',', ';', '"', '\t', ' '])
            .filter(|word| !word.is_empty())
            .collect::<Vec<_>>()
            .join(" ")
    };
    Ok(text
        .lines()
        .map(|line| crate::diagnostic::excerpt(&words(line)))
        .filter(|name| !name.is_empty())
        .collect())
}
