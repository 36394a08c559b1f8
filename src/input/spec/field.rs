//! One board of a sheet or of a diagram, checked and with its defaults filled in.

use std::sync::Arc;

use super::{LineSpec, Paint, drawing, file, labels, lines, map};
use crate::{
    book::{Grid, Lettering, Outline, Underlay},
    diagnostic::Result,
    geom::{Color, Point},
    hex::{self, Lean, Numbering, Orientation},
    input::{
        Value,
        keys::{
            DrawingKeys, High, LabelKeys, LeanName, Lengths, LookKeys, ShapeKeys, ShapeName, Table,
            Top,
        },
    },
    limits,
    wording::say,
};

pub struct FieldSpec {
    /// From which a game reads what it draws on any board.
    pub table: Table,
    pub grid: Arc<Grid>,
    pub holes: Vec<Value>,
    pub crop: Vec<Value>,
    /// The fill of each third of the three-colouring.
    pub fill: [Option<Color>; 3],
    pub shows_chars: bool,
    pub paints: Vec<Paint>,
    pub drawn_lines: Vec<LineSpec>,
    pub underlay: Option<Underlay>,
    pub lettering: Lettering,
}

impl FieldSpec {
    pub(super) fn read(table: &Table, caption: Option<String>, scale: f64) -> Result<Self> {
        let (shape, look, drawn): (ShapeKeys, LookKeys, DrawingKeys) =
            (table.read(), table.read(), table.read());
        let (paints, drawn_lines) = (
            drawn.cells.each(Paint::read)?,
            drawing::drawn_lines(&drawn)?,
        );
        let shows_chars = shape.map.located()?.is_some() && shape.show_chars.value()?;
        let outline = outline(&shape, &paints, shows_chars)?;
        for paint in &paints {
            let is_drawn = |c: &char| matches!(&outline, Outline::Map(map) if map.iter().any(|(_, drawn)| drawn == c));
            if let Some((c, origin)) = paint.character.as_ref().filter(|(c, _)| !is_drawn(c)) {
                table.warn(origin.error(say!(unused_character, c = *c)));
            }
        }
        let orientation = if shape.orientation.value()? == Top::Pointy {
            Orientation::Pointy
        } else {
            Orientation::Flat
        };
        let mut lines = lines::read(table, &shape, &look, &outline)?;
        lines.overhangs = drawn_lines.iter().map(|line| line.pen.width).collect();
        lines.overhangs.dedup();
        let labels = labels::read(table, &outline, orientation)?;
        if lines.half_cells
            && !labels.sides.is_empty()
            && matches!(
                labels.scheme.numbering,
                Numbering::Slanted(_) | Numbering::Chess
            )
        {
            return Err(shape
                .half_cells
                .error(say!(slanting_labels))
                .remedy(say!(slanting_labels_hint), &[(LabelKeys::labels, "inside")]));
        }
        let has_words = shows_chars
            || paints.iter().any(|it| it.look.text.is_some())
            || drawn_lines
                .iter()
                .any(|it| it.pen.text.is_some() || it.name.is_some());
        let lettering = || {
            Ok(Lettering {
                size: look.text_size.get()?,
                may_overflow: look.text_overflow.value()?,
            })
        };
        let field = Self {
            table: table.clone(),
            grid: Arc::new(Grid {
                outline,
                orientation,
                labels,
                lines,
                caption,
                scale,
            }),
            holes: shape.holes.items()?,
            crop: shape.crop.items()?,
            fill: lines::fill(&look)?,
            underlay: underlay(&look)?,
            lettering: has_words.then(lettering).transpose()?.unwrap_or_default(),
            shows_chars,
            paints,
            drawn_lines,
        };
        let is_labelled = field.grid.labels.inside || !field.grid.labels.sides.is_empty();
        let names_cells =
            !field.holes.is_empty() || !field.crop.is_empty() || !field.drawn_lines.is_empty();
        if is_labelled || names_cells || field.paints.iter().any(|paint| !paint.at.is_empty()) {
            field.use_addresses()?;
        }
        Ok(field)
    }

    /// Notes that this board's addresses are written or read, and so that the keys which shape them have an effect.
    pub fn use_addresses(&self) -> Result<()> {
        labels::scheme(&self.table, &self.grid.outline, self.grid.orientation).map(drop)
    }
}

fn underlay(keys: &LookKeys) -> Result<Option<Underlay>> {
    let Some(file) = file(&keys.picture)? else {
        return Ok(None);
    };
    let offset = match super::paper::lengths(&keys.picture_offset, -limits::PAPER)?[..] {
        [] => Point::ZERO,
        [x, y] => Point::new(x, y),
        _ => return Err(keys.picture_offset.error(say!(wrong_offset_count))),
    };
    let (strength, fit, scale) = (
        keys.picture_opacity.value()?,
        keys.picture_fit.value()?,
        keys.picture_scale.value()?,
    );
    Ok(Some(Underlay {
        file,
        strength,
        fit,
        scale,
        offset,
    }))
}

pub(super) fn lean(keys: &ShapeKeys) -> Result<Lean> {
    Ok(match keys.lean.value()? {
        LeanName::Right => Lean::Forward,
        LeanName::Left => Lean::Back,
        LeanName::Diamond => Lean::Diamond,
    })
}

fn outline(keys: &ShapeKeys, paints: &[Paint], shows_chars: bool) -> Result<Outline> {
    let (columns, rows, size) = (&keys.columns, &keys.rows, &keys.size);
    if let Some(map) = keys.map.located()? {
        let clash = |key: &str| say!(two_shapes, key);
        let count = [size, columns, rows]
            .into_iter()
            .find(|it| it.rank().is_some())
            .map(|it| it.error(clash(it.name())));
        if let Some(error) = keys
            .shape
            .rank()
            .map(|_| keys.shape.error(clash(ShapeKeys::shape)))
            .or(count)
        {
            return Err(error.hint(say!(keep_one_hint)));
        }
        let is_defined = |c: char| {
            shows_chars
                || paints
                    .iter()
                    .any(|paint| paint.character.as_ref().is_some_and(|(own, _)| *own == c))
        };
        return Ok(Outline::Map(Arc::new(map::read(&map, is_defined)?)));
    }
    let name = keys.shape.value()?;
    let outline = match name {
        ShapeName::Hexagon => hex::Outline::Hexagon,
        ShapeName::Rhombus => hex::Outline::Rhombus(lean(keys)?),
        ShapeName::Triangle => hex::Outline::Triangle,
        ShapeName::Rectangle => hex::Outline::Rectangle {
            even_high: keys.high.value()? == High::Even,
            alternating: keys.lengths.value()? == Lengths::Alternating,
        },
    };
    if !outline.is_regular() {
        let [columns, rows] = [columns, rows].map(|own| {
            if own.rank().is_none() && size.rank().is_some() {
                size.get()
            } else {
                own.get()
            }
        });
        return Ok(Outline::Shape(outline, [columns?, rows?]));
    }
    if let Some(count) = [columns, rows]
        .into_iter()
        .find(|count| count.rank() >= keys.shape.rank())
    {
        let error = count.error(say!(no_such_count, name = name.label(), key = count.name()));
        return Err(error.remedy(say!(no_such_count_hint), &[(ShapeKeys::size, "5")]));
    }
    // A board given another shape keeps about the width that it had.
    let given =
        |count: &crate::input::keys::Setting<u16>| count.rank().map_or(Ok(None), |_| count.get());
    let inherited = given(columns)?.or(given(rows)?).map(|n| {
        if name == ShapeName::Hexagon {
            n / 2 + 1
        } else {
            n
        }
    });
    Ok(Outline::Shape(
        outline,
        [size.get()?.or(inherited.filter(|_| size.rank().is_none())); 2],
    ))
}
