//! How a board's columns and rows are named, and where the labels stand.

use crate::{
    config::{
        Value,
        keys::{
            Across, Along, LabelKeys, LabelPlace, Names, NumberingName, Order, Setting, Settings,
            ShapeKeys,
        },
    },
    content::{Labels, Outline, Side},
    diagnostic::{Result, excerpt, nearest},
    hex::{self, Alphabet, Axis, Lean, Numbering, Orientation, Scheme},
    i18n::{Lang, say},
    limits,
};

pub fn read(
    settings: &Settings,
    lang: Lang,
    outline: &Outline,
    orientation: Orientation,
) -> Result<Labels> {
    let keys: &LabelKeys = settings.get();
    let typed = keys.labels.list(&[',', ';', ' ', '\u{a0}']);
    let places: Vec<LabelPlace> = match keys.labels.rank() {
        Some(_) => typed
            .iter()
            .map(|item| Ok(LabelPlace::ALL[item.choice(LabelPlace::CHOICES)?]))
            .collect::<Result<_>>()?,
        None if keys.numbering.rank().is_none() && keys.letters.rank().is_none() => Vec::new(),
        None if keys.numbering.value() == NumberingName::Wargame => vec![LabelPlace::Inside],
        None => vec![LabelPlace::Left, LabelPlace::Bottom],
    };
    let is_wanted = |side: &Side| {
        places.contains(&LabelPlace::ALL[*side as usize]) || places.contains(&LabelPlace::Sides)
    };
    let sides: Vec<Side> = Side::ALL.into_iter().filter(is_wanted).collect();
    let inside = places.contains(&LabelPlace::Inside);
    let has_labels = inside || !sides.is_empty();
    Ok(Labels {
        sides,
        inside,
        size: keys.label_size.get().filter(|_| has_labels),
        scheme: scheme(settings, lang, outline, orientation)?,
    })
}

fn scheme(
    settings: &Settings,
    lang: Lang,
    outline: &Outline,
    orientation: Orientation,
) -> Result<Scheme> {
    let keys: &LabelKeys = settings.get();
    let name = keys.numbering.value();
    let numbering = match name {
        NumberingName::HalfRows => Numbering::HalfRows,
        NumberingName::Rows | NumberingName::Wargame => Numbering::Rows,
        NumberingName::Slanted => Numbering::Slanted(slant(settings.get(), outline, orientation)),
        NumberingName::Chess => Numbering::Chess,
    };
    let has_lettered_columns = match keys.column_names.get() {
        Some(names) => names == Names::Letters,
        None => matches!(name, NumberingName::Slanted | NumberingName::Chess),
    };
    let has_lettered_rows = match keys.row_names.get() {
        Some(names) => names == Names::Letters,
        None => matches!(name, NumberingName::HalfRows | NumberingName::Rows),
    };
    let has_letters = has_lettered_columns || has_lettered_rows;
    let alphabet = has_letters.then(|| alphabet(keys, lang)).transpose()?;
    let axis = |is_lettered: bool, first: &Setting<String>, reversed: bool| -> Result<Axis> {
        let letters = if is_lettered { alphabet.clone() } else { None };
        let start = first
            .located()
            .map_or(Ok(1), |value| start(&value, letters.as_ref()))?;
        Ok(Axis {
            letters,
            start,
            reversed,
        })
    };
    let upward = match keys.row_direction.get() {
        Some(direction) => direction == Along::Up,
        None => name == NumberingName::Chess,
    };
    let has_only_letters = has_lettered_columns && has_lettered_rows;
    let usual_separator = if has_only_letters { "-" } else { "" };
    let separator = keys.separator.typed().map(|value| value.text);
    Ok(Scheme {
        numbering,
        axes: [
            axis(
                has_lettered_columns,
                &keys.column_start,
                keys.column_direction.value() == Across::Left,
            )?,
            axis(has_lettered_rows, &keys.row_start, upward)?,
        ],
        row_first: keys.order.value() == Order::RowColumn,
        separator: separator.unwrap_or(usual_separator.to_owned()),
        padding: keys
            .padding
            .get()
            .unwrap_or(if name == NumberingName::Wargame { 2 } else { 0 }),
    })
}

/// Slanting lines run along the sides of a map that is a rhombus, unless `lean` says otherwise.
fn slant(keys: &ShapeKeys, outline: &Outline, orientation: Orientation) -> Lean {
    let drawn = match outline {
        Outline::Map(map) if keys.lean.rank().is_none() => {
            hex::rhombus_of(map.iter().map(|(cell, _)| *cell), orientation)
        }
        _ => None,
    };
    drawn.map_or_else(|| super::field::lean(keys), |(lean, _)| lean)
}

/// The alphabet that `letters` gives, or else that of the language.
pub fn alphabet(keys: &LabelKeys, lang: Lang) -> Result<Alphabet> {
    let mut items = keys.letters.items();
    if keys.letters.rank().is_none() {
        items.push(Value::built_in(LabelKeys::letters, lang.code()));
    }
    let letters: Vec<String> = match &items[..] {
        [only] => match (Alphabet::named(&only.text), only.text.trim()) {
            (Some(named), _) => return Ok(named),
            (None, text) if text.contains(',') => text
                .split_terminator(',')
                .map(|it| it.trim().to_owned())
                .collect(),
            (None, text) if text.contains(char::is_whitespace) => {
                text.split_whitespace().map(str::to_owned).collect()
            }
            (None, text) => text.chars().map(String::from).collect(),
        },
        _ => items
            .iter()
            .map(|item| item.text.trim().to_owned())
            .collect(),
    };
    let max = limits::LETTER;
    if letters.iter().any(|letter| letter.chars().count() > max) {
        let message = say!(letter_too_long, max);
        return Err(keys.letters.error(message));
    }
    Alphabet::of_letters(letters).map_err(|letter| {
        let message = match excerpt(&letter).as_str() {
            "" => say!(empty_letter),
            letter => say!(repeated_letter, letter),
        };
        (keys.letters.error(message))
            .hint(
                items
                    .first()
                    .and_then(|item| nearest(&item.text, Alphabet::NAMES)),
            )
            .hint(say!(own_letter_hint))
    })
}

fn start(typed: &Value, letters: Option<&Alphabet>) -> Result<i64> {
    let Some(alphabet) = letters else {
        const FURTHEST: u64 = 999_999;
        return Ok(match typed.text.trim().strip_prefix(['-', '−']) {
            Some(digits) => -(typed.with(digits).count(0, FURTHEST)? as i64),
            None => typed.count(0, FURTHEST)? as i64,
        });
    };
    let wanted = typed.text.trim().to_uppercase();
    // An alphabet that goes on with AA, AB … has no end.
    let letters = alphabet.limit().unwrap_or(1000);
    let by_name = (0..letters)
        .find(|&index| alphabet.label(index).to_uppercase() == wanted)
        .map(|index| index as i64 + 1);
    by_name
        .or(typed
            .count(1, letters as u64)
            .ok()
            .map(|number| number as i64))
        .ok_or_else(|| typed.must_be(&say!(a_letter)))
}
