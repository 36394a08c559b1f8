//! How a board's lines are named, and where the names stand.

use crate::{
    book::{Labels, Outline, Side},
    diagnostic::{Result, excerpt, nearest},
    hex::{self, Alphabet, Axis, Lean, Numbering, Orientation, Scheme},
    input::{
        Value,
        keys::{
            Across, Along, LabelKeys, LabelPlace, Names, NumberingName, Order, Setting, ShapeKeys,
            Table,
        },
    },
    limits,
    wording::say,
};

pub fn read(table: &Table, outline: &Outline, orientation: Orientation) -> Result<Labels> {
    let keys: LabelKeys = table.read();
    let typed = keys.labels.list(&[',', ';', ' ', '\u{a0}'])?;
    let places: Vec<LabelPlace> = match keys.labels.rank() {
        Some(_) => typed
            .iter()
            .map(|item| Ok(LabelPlace::ALL[item.choice(LabelPlace::CHOICES)?]))
            .collect::<Result<_>>()?,
        None if keys.numbering.rank().is_none() && keys.letters.rank().is_none() => Vec::new(),
        None if keys.numbering.value()? == NumberingName::Wargame => vec![LabelPlace::Inside],
        None => vec![LabelPlace::Left, LabelPlace::Bottom],
    };
    let is_wanted = |side: &Side| {
        places.contains(&LabelPlace::ALL[*side as usize]) || places.contains(&LabelPlace::Sides)
    };
    let sides: Vec<Side> = Side::ALL.into_iter().filter(is_wanted).collect();
    let inside = places.contains(&LabelPlace::Inside);
    let size = if inside || !sides.is_empty() {
        keys.label_size.get()?
    } else {
        None
    };
    Ok(Labels {
        sides,
        inside,
        size,
        scheme: scheme(&table.aside(), outline, orientation)?,
    })
}

pub fn scheme(table: &Table, outline: &Outline, orientation: Orientation) -> Result<Scheme> {
    let keys: LabelKeys = table.read();
    let name = keys.numbering.value()?;
    let (numbering, usual) = match name {
        NumberingName::HalfRows => (Numbering::HalfRows, [false, true]),
        NumberingName::Rows => (Numbering::Rows, [false, true]),
        NumberingName::Slanted => (
            Numbering::Slanted(slant(&table.read(), outline, orientation)?),
            [true, false],
        ),
        NumberingName::Chess => (Numbering::Chess, [true, false]),
        NumberingName::Wargame => (Numbering::Rows, [false, false]),
    };
    let is_lettered = |names: &Setting<Names>, usual: bool| {
        Ok(names.get()?.map_or(usual, |names| names == Names::Letters))
    };
    let lettered = [
        is_lettered(&keys.column_names, usual[0])?,
        is_lettered(&keys.row_names, usual[1])?,
    ];
    let alphabet = match lettered
        .contains(&true)
        .then(|| keys.letters.items())
        .transpose()?
    {
        Some(items) if keys.letters.rank().is_some() => Some(alphabet(&keys, &items)?),
        _ => Alphabet::named(table.lang.code()),
    };
    let axis = |is_lettered: bool, first: &Setting<String>, reversed: bool| {
        let letters = alphabet.clone().filter(|_| is_lettered);
        let start = first
            .located()?
            .map_or(Ok(1), |value| start(&value, letters.as_ref()))?;
        Ok(Axis {
            letters,
            start,
            reversed,
        })
    };
    let upward = keys
        .row_direction
        .get()?
        .map_or(name == NumberingName::Chess, |direction| {
            direction == Along::Up
        });
    let separator = keys.separator.typed()?.map(|value| value.text);
    Ok(Scheme {
        numbering,
        axes: [
            axis(
                lettered[0],
                &keys.column_start,
                keys.column_direction.value()? == Across::Left,
            )?,
            axis(lettered[1], &keys.row_start, upward)?,
        ],
        row_first: keys.order.value()? == Order::RowColumn,
        separator: separator.unwrap_or_else(|| {
            if lettered == [true, true] {
                "-".into()
            } else {
                String::new()
            }
        }),
        padding: keys
            .padding
            .get()?
            .unwrap_or(if name == NumberingName::Wargame { 2 } else { 0 }),
    })
}

/// Slanting lines run along the sides of a map that is a rhombus, unless `lean` says otherwise.
fn slant(keys: &ShapeKeys, outline: &Outline, orientation: Orientation) -> Result<Lean> {
    let drawn = match outline {
        Outline::Map(map) if keys.lean.rank().is_none() => {
            hex::rhombus_of(map.iter().map(|(cell, _)| *cell), orientation)
        }
        _ => None,
    };
    drawn.map_or_else(|| super::field::lean(keys), |(lean, _)| Ok(lean))
}

fn alphabet(keys: &LabelKeys, items: &[Value]) -> Result<Alphabet> {
    let letters: Vec<String> = match items {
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
    let most = limits::LETTER;
    if letters.iter().any(|letter| letter.chars().count() > most) {
        let message = say!(letter_too_long, most);
        return Err(keys.letters.error(message));
    }
    Alphabet::own(letters).map_err(|letter| {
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
        let below_zero = typed
            .text
            .trim()
            .strip_prefix(['-', '−'])
            .map(|rest| typed.with(rest));
        return Ok(
            below_zero.as_ref().unwrap_or(typed).count(0, 999_999)? as i64
                * if below_zero.is_some() { -1 } else { 1 },
        );
    };
    let (wanted, letters) = (
        typed.text.trim().to_uppercase(),
        alphabet.limit().unwrap_or(1000),
    );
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
