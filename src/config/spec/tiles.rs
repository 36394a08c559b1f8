//! A `[[tiles]]` table as one kind of tile.

use std::sync::Arc;

use super::{drawing, lines, paper};
use crate::{
    config::{
        keys::{List, Setting, Table, TileKeys},
        tree::Entry,
    },
    content::{Arm, Cutout, Echelon, Face, Look, TileShape},
    diagnostic::Result,
    geom::Size,
    i18n::say,
    limits,
};

/// Whether `entry` takes values from the rows of its table's spreadsheet, as `"{Attack}"` does.
pub fn has_fields(entry: &Entry, table: &Table) -> bool {
    let text = entry.node.in_language(table.lang).text();
    table.entry(TileKeys::from).is_some()
        && entry.key != TileKeys::from
        && text.is_some_and(|it| it.contains('{'))
}

/// The keys of `table` that are the same for every row of its spreadsheet.
pub fn without_fields(table: &Table) -> Table {
    let plain = table.entries().iter().filter(|it| !has_fields(it, table));
    table.with_entries(plain.cloned().collect())
}

/// One `[[tiles]]` table, or one row of its spreadsheet.
pub fn tile(table: &Table) -> Result<Cutout> {
    let keys: TileKeys = table.read()?;
    let front = Look {
        mark: keys.mark.get(),
        disc: keys.disc.get().map(Arc::from),
        color: lines::visible(keys.color.get()),
        ..drawing::face(&keys.fill, &keys.symbol, &keys.picture, &keys.text)?
    };
    let back = Look {
        mark: keys.back_mark.get(),
        disc: keys.back_disc.get().map(Arc::from),
        ..drawing::face(
            &keys.back_fill,
            &keys.back_symbol,
            &keys.back_picture,
            &keys.back_text,
        )?
    };
    let rim = [
        &keys.back_top,
        &keys.back_bottom,
        &keys.back_left,
        &keys.back_right,
    ];
    let mut back = face(back, &keys.back_unit, rim)?;
    let has_back = back != Face::default();
    back.look.color = lines::visible(keys.back_color.get());
    let size = size(&keys.size)?;
    let shape = match (keys.shape.value(), size.is_some_and(|it| it.w != it.h)) {
        (shape, false) => shape,
        (shape, true) if shape == TileShape::Rectangle || !keys.shape.is_given() => {
            TileShape::Rectangle
        }
        _ => return Err(keys.size.error(say!(two_sides_need_rectangle))),
    };
    let gaps = paper::lengths(&keys.gap, 0.0)?;
    Ok(Cutout {
        front: face(
            front,
            &keys.unit,
            [&keys.top, &keys.bottom, &keys.left, &keys.right],
        )?,
        back: has_back.then_some(back),
        count: keys.count.value(),
        shape,
        size,
        gap: pair(&keys.gap, &gaps)?,
        has_two_gaps: gaps.len() == 2,
        text_size: keys.text_size.get(),
    })
}

fn face(look: Look, unit: &Setting<String>, rim: [&Setting<String>; 4]) -> Result<Face> {
    let mut rim = rim.map(|words| {
        words
            .get()
            .filter(|it| !it.is_empty())
            .map(Arc::<str>::from)
    });
    let arm = |typed: crate::config::Value| match Arm::called(&typed.plain()) {
        Some(arm) => Ok(arm),
        None => typed.choice(Arm::CHOICES).map(|index| Arm::ALL[index]),
    };
    let typed = unit
        .typed()
        .filter(|it| !["", "-", "none"].iter().any(|word| it.is(word)));
    let unit: Option<Arm> = typed.map(arm).transpose()?;
    let echelon = unit.and(rim[0].as_deref()).and_then(Echelon::called);
    rim[0].take_if(|_| echelon.is_some());
    Ok(Face {
        look,
        unit,
        echelon,
        rim,
    })
}

/// Reads `20mm`, or the two sides `38x63mm`.
fn size(setting: &Setting<List>) -> Result<Option<Size>> {
    if let [typed] = &setting.items()[..] {
        if Echelon::called(&typed.plain()).is_some() {
            return Err(typed.error(say!(size_is_echelon, shown = typed.shown())));
        } else if let Some(sides) = paper::sides(typed, limits::SMALLEST_TILE) {
            return sides.map(Some);
        }
    }
    pair(setting, &paper::lengths(setting, limits::SMALLEST_TILE)?)
}

/// One length for both ways, or one across and one down.
fn pair(setting: &Setting<List>, lengths: &[f64]) -> Result<Option<Size>> {
    match *lengths {
        [] => Ok(None),
        [both] => Ok(Some(Size::new(both, both))),
        [across, down] => Ok(Some(Size::new(across, down))),
        _ => Err(setting.error(say!(one_length_or_two))),
    }
}
