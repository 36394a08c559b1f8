//! A variant for each pupil, with names from a list.

use super::Work;
use crate::{
    config::{Value, keys::ClassKeys, spec::Spec},
    diagnostic::Result,
    i18n::say,
    import::{Headings, class_list},
    limits,
};

#[derive(Clone)]
pub struct Variant {
    /// The variant's number, followed by its pupil's name if it has one.
    pub title: String,
    pub name: Option<String>,
}

/// A variant for each printed sheet. Empty if there is only one sheet and no name.
pub fn read(spec: &Spec, work: &Work<'_>) -> Result<Vec<Variant>> {
    let keys: &ClassKeys = spec.keys();
    let names = match &keys.names.items()[..] {
        [file] if class_list::is_file_name(&file.text) => listed(file, spec, work)?,
        [one] => class_list::typed(&one.split(&[',', ';', '\n']))?,
        items => class_list::typed(items)?,
    };
    let full_pages = names.len().max(1).next_multiple_of(spec.setup.per_page);
    let count = spec.sheets.unwrap_or(full_pages);
    let max = count.min(limits::PAGES as usize);
    if names.len() > max {
        let error = keys
            .names
            .error(say!(too_many_names, names = names.len(), count = max));
        return Err(error.remedy(
            say!(too_many_names_hint),
            &[(ClassKeys::copies, ""), (ClassKeys::sheets, "")],
        ));
    }
    if count == 1 && names.is_empty() {
        return Ok(Vec::new());
    }
    let called = |index: usize| {
        let number = say!(variant_number, number = index + 1).of(spec.lang);
        let title = match names.get(index) {
            Some(name) => format!("{number}. {name}"),
            None => number,
        };
        Variant {
            title,
            name: names.get(index).cloned(),
        }
    };
    Ok((0..count).map(called).collect())
}

fn listed(file: &Value, spec: &Spec, work: &Work<'_>) -> Result<Vec<String>> {
    let read = work.env.readers()?.class_list;
    let (name, bytes) = work.env.read(file)?;
    let mut chosen = Headings::default();
    for column in spec.keys::<ClassKeys>().name_column.list(&[',']) {
        chosen.add(class_list::NAME, column)?;
    }
    let list = read(&name, &bytes, &Headings::of(&spec.table)?.over(chosen))?;
    work.sink.warn(list.warnings);
    work.sink.note(list.summary);
    Ok(list.names)
}
