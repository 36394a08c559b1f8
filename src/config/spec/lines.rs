//! A board's own lines and fills.

use crate::{
    config::{
        Value,
        keys::{List, LookKeys, Setting, ShapeKeys},
    },
    content::{LineStyle, Lines, Outline},
    diagnostic::Result,
    geom::Color,
    hex,
    i18n::say,
};

pub fn read(shape: &ShapeKeys, keys: &LookKeys, outline: &Outline) -> Result<Lines> {
    let (sides, is_rectangle, is_open) = match outline {
        Outline::Shape(shape, counts) => (
            shape.sides(),
            matches!(shape, hex::Outline::Rectangle { .. }),
            counts.contains(&None),
        ),
        Outline::Map(_) => (4, false, false),
    };
    let gap = shape.gap.get().unwrap_or(0.0);
    let half_cells = is_rectangle && gap == 0.0 && shape.half_cells.value();
    let style = keys.line_style.value();
    // No bold outline by default for graph paper, for lines that are not solid, or for cells with gaps.
    let is_plain =
        ((is_open && is_rectangle) || style != LineStyle::Solid || gap > 0.0) && !half_cells;
    let colors = colors(&keys.sides)?;
    if !colors.is_empty() && !sides.is_multiple_of(colors.len()) {
        return Err(keys
            .sides
            .error(say!(wrong_side_count, sides, given = colors.len()))
            .hint(say!(wrong_side_count_hint)));
    }
    Ok(Lines {
        style,
        width: keys.line_width.get(),
        color: visible(keys.line_color.get()),
        outline: keys.outline_width.get().or(is_plain.then_some(0.0)),
        half_cells,
        gap,
        sides: colors.into_iter().cycle().take(sides).collect(),
        overhangs: Vec::new(),
    })
}

/// `None` for the colour `none`.
pub fn visible(color: Option<Color>) -> Option<Color> {
    color.filter(|&color| color != Color::TRANSPARENT)
}

pub fn colors(setting: &Setting<List>) -> Result<Vec<Option<Color>>> {
    let parts = |item: &Value| {
        if item.text.contains('(') {
            vec![item.clone()]
        } else {
            item.split(&[',', ';', ' '])
        }
    };
    setting
        .items()
        .iter()
        .flat_map(parts)
        .map(|item| Ok(visible(Some(item.color()?))))
        .collect()
}

/// The fill for each colour of the board's three-colouring.
pub fn fill(keys: &LookKeys) -> Result<[Option<Color>; 3]> {
    match colors(&keys.fill)?[..] {
        [] => Ok([None; 3]),
        [one] => Ok([one; 3]),
        [a, b, c] => Ok([a, b, c]),
        _ => Err(keys
            .fill
            .error(say!(wrong_fill_count))
            .hint(say!(wrong_fill_count_hint))),
    }
}
