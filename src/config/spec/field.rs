//! One board of a sheet or of a diagram, checked and with its defaults filled in.

use std::{collections::BTreeSet, sync::Arc};

use super::{LineSpec, Paint, Selector, drawing, file, labels, lines, map};
use crate::{
    config::{
        Value,
        keys::{
            DrawingKeys, High, Key, Keys, LabelKeys, LeanName, Lengths, LookKeys, Setting,
            Settings, ShapeKeys, ShapeName, Table, Top,
        },
    },
    content::{FieldScale, Grid, Lettering, Outline, Underlay},
    diagnostic::{Diagnostic, Result},
    geom::{Color, Point},
    hex::{self, Cell, Lean, Numbering, Orientation},
    i18n::say,
    limits,
};

pub struct FieldSpec {
    /// The board's keys as they were typed, with those that it inherits from the top level.
    pub table: Table,
    pub settings: Arc<Settings>,
    pub grid: Arc<Grid>,
    pub holes: Vec<Value>,
    pub crop: Vec<Value>,
    /// The fill for each colour of the board's three-colouring.
    pub fill: [Option<Color>; 3],
    pub shows_chars: bool,
    pub paints: Vec<Paint>,
    pub drawn_lines: Vec<LineSpec>,
    pub underlay: Option<Underlay>,
    pub lettering: Lettering,
    /// For a diagram that is pointy only because its board is: the same diagram with flat cells.
    pub as_flat: Option<Box<Self>>,
}

impl FieldSpec {
    pub(super) fn read(table: Table, caption: Option<String>, scale: FieldScale) -> Result<Self> {
        let settings = Arc::new(Settings::new(&table));
        let is_of_boards = |key: &Key| table.vocabulary.is_of_boards(key);
        settings.check(&[], is_of_boards)?;
        let shape: &ShapeKeys = settings.get();
        let look: &LookKeys = settings.get();
        let drawn: &DrawingKeys = settings.get();
        let paints = drawn.cells.each(Paint::read)?;
        let drawn_lines = drawing::drawn_lines(drawn)?;
        let shows_chars = shape.map.located().is_some() && shape.show_chars.value();
        let outline = outline(shape, &paints, shows_chars)?;
        let orientation = match shape.orientation.value() {
            Top::Pointy => Orientation::Pointy,
            Top::Flat => Orientation::Flat,
        };
        let mut lines = lines::read(shape, look, &outline)?;
        lines.overhangs = drawn_lines.iter().map(|line| line.pen.width).collect();
        lines.overhangs.dedup();
        let labels = labels::read(&settings, table.lang, &outline, orientation)?;
        let is_slanting = matches!(
            labels.scheme.numbering,
            Numbering::Slanted(_) | Numbering::Chess
        );
        if lines.half_cells && is_slanting && !labels.sides.is_empty() {
            let error = shape.half_cells.error(say!(slanting_labels));
            return Err(error.remedy(say!(slanting_labels_hint), &[(LabelKeys::labels, "inside")]));
        }
        let mut field = Self {
            table: table.clone(),
            grid: Arc::new(Grid {
                outline,
                orientation,
                labels,
                lines,
                caption,
                scale,
            }),
            holes: shape.holes.items(),
            crop: shape.crop.items(),
            fill: lines::fill(look)?,
            underlay: underlay(look)?,
            lettering: Lettering::default(),
            as_flat: None,
            shows_chars,
            paints,
            drawn_lines,
            settings: settings.clone(),
        };
        field
            .settings
            .check(&field.requirements_met(&[]), is_of_boards)?;
        if field.has_words() {
            field.lettering.size = look.text_size.get();
            field.lettering.may_overflow = look.text_overflow.value();
        }
        Ok(field)
    }

    /// The typed values of one topic of a board's keys.
    pub fn keys<K: Keys>(&self) -> &K {
        self.settings.get()
    }

    /// What `work` gives for this board, or else for [`Self::as_flat`]. The error is this board's.
    pub fn or_flat<T>(&self, work: impl Fn(&Self) -> Result<T>) -> Result<T> {
        work(self).or_else(|error| match &self.as_flat {
            Some(flat) => work(flat).map_err(|_| error),
            None => Err(error),
        })
    }

    pub fn has_words(&self) -> bool {
        let is_named = |line: &LineSpec| line.pen.text.is_some() || line.name.is_some();
        self.shows_chars
            || self.paints.iter().any(|paint| paint.look.text.is_some())
            || self.drawn_lines.iter().any(is_named)
    }

    /// The cells that `explored` lists. `None` without that key, which means that all are explored.
    pub fn explored(&self, selector: &Selector<'_>) -> Result<Option<BTreeSet<Cell>>> {
        let explored = &self.keys::<DrawingKeys>().explored;
        if explored.rank().is_none() {
            return Ok(None);
        }
        let mut items = explored.items();
        items.retain(|item| !item.is("none"));
        Ok(Some(BTreeSet::from_iter(selector.many(&items)?)))
    }

    /// The cells that the board's `map` draws with `character`.
    pub fn drawn_as(&self, character: char) -> impl Iterator<Item = Cell> {
        let map = match &self.grid.outline {
            Outline::Map(map) => map.as_slice(),
            Outline::Shape(..) => &[],
        };
        map.iter()
            .filter(move |(_, drawn)| *drawn == character)
            .map(|(cell, _)| *cell)
    }

    pub fn warnings(&self) -> Vec<Diagnostic> {
        /// Just under 0.2 mm, the thinnest line that every printer draws, to allow for lengths in points.
        const TOO_THIN: f64 = 0.199;
        let mut warnings = Vec::new();
        for (character, origin) in self.paints.iter().flat_map(|paint| &paint.character) {
            if self.drawn_as(*character).next().is_none() {
                warnings.push(origin.error(say!(unused_character, c = *character)));
            }
        }
        if self.grid.lines.width.is_some_and(|width| width < TOO_THIN) {
            warnings.push(self.keys::<LookKeys>().line_width.error(say!(thin_lines)));
        }
        warnings.into_iter().map(Diagnostic::into_warning).collect()
    }
}

fn underlay(keys: &LookKeys) -> Result<Option<Underlay>> {
    let Some(file) = file(&keys.picture) else {
        return Ok(None);
    };
    let offset = match super::paper::lengths(&keys.picture_offset, -limits::PAPER)?[..] {
        [] => Point::ZERO,
        [x, y] => Point::new(x, y),
        _ => return Err(keys.picture_offset.error(say!(wrong_offset_count))),
    };
    Ok(Some(Underlay {
        file,
        strength: keys.picture_opacity.value(),
        fit: keys.picture_fit.value(),
        scale: keys.picture_scale.value(),
        offset,
    }))
}

pub(super) fn lean(keys: &ShapeKeys) -> Lean {
    match keys.lean.value() {
        LeanName::Right => Lean::Forward,
        LeanName::Left => Lean::Back,
        LeanName::Diamond => Lean::Diamond,
    }
}

fn outline(keys: &ShapeKeys, paints: &[Paint], shows_chars: bool) -> Result<Outline> {
    let Some(map) = keys.map.located() else {
        return shaped(keys);
    };
    let clash = |key: &str| say!(two_shapes, key);
    if keys.shape.rank().is_some() {
        return Err(keys
            .shape
            .error(clash(ShapeKeys::shape))
            .hint(say!(keep_one_hint)));
    }
    for count in [&keys.size, &keys.columns, &keys.rows] {
        if count.rank().is_some() {
            return Err(count.error(clash(count.name())).hint(say!(keep_one_hint)));
        }
    }
    let is_defined = |character: char| {
        let mut painted = paints.iter().flat_map(|paint| &paint.character);
        shows_chars || painted.any(|(painted, _)| *painted == character)
    };
    Ok(Outline::Map(Arc::new(map::read(&map, is_defined)?)))
}

fn shaped(keys: &ShapeKeys) -> Result<Outline> {
    let name = keys.shape.value();
    let outline = match name {
        ShapeName::Hexagon => hex::Outline::Hexagon,
        ShapeName::Rhombus => hex::Outline::Rhombus(lean(keys)),
        ShapeName::Triangle => hex::Outline::Triangle,
        ShapeName::Rectangle => hex::Outline::Rectangle {
            even_high: keys.high.value() == High::Even,
            alternating: keys.lengths.value() == Lengths::Alternating,
        },
    };
    if !outline.is_regular() {
        let or_size = |count: &Setting<u16>| match count.rank() {
            Some(_) => count.get(),
            None => keys.size.get(),
        };
        return Ok(Outline::Shape(
            outline,
            [or_size(&keys.columns), or_size(&keys.rows)],
        ));
    }
    for count in [&keys.columns, &keys.rows] {
        if count.rank() >= keys.shape.rank() {
            let error = count.error(say!(no_such_count, name = name.label(), key = count.name()));
            return Err(error.remedy(say!(no_such_count_hint), &[(ShapeKeys::size, "5")]));
        }
    }
    // A rectangle that is overridden by a hexagon or a triangle keeps about its width.
    let size = match keys.columns.get().or(keys.rows.get()) {
        _ if keys.size.rank().is_some() => keys.size.get(),
        Some(width) if name == ShapeName::Hexagon => Some(width / 2 + 1),
        width => width,
    };
    Ok(Outline::Shape(outline, [size; 2]))
}
