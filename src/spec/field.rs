//! One board of a sheet or of a diagram, checked and with its defaults filled in.

use std::sync::Arc;

use super::{
    labels::Labels,
    look::{self, Lines, Paint},
    map::{self, Map},
    table::Table,
    typed::Typed,
};
use crate::{
    diagnostic::{Result, say},
    geom::Color,
    hex::{Form, Numbering, Orientation},
};

#[derive(Clone, Debug)]
pub enum Outline {
    /// Columns and rows; `None` is as many as fit.
    Shape(Form, [Option<u16>; 2]),
    Map(Arc<Map>),
}

#[derive(Clone, Debug)]
pub struct FieldSpec {
    pub outline: Outline,
    pub orientation: Orientation,
    pub holes: Vec<Typed>,
    pub labels: Labels,
    pub lines: Lines,
    pub fill: [Option<Color>; 3],
    pub paints: Vec<Paint>,
    /// A file, and how strongly it shows.
    pub picture: Option<(Typed, f64)>,
    pub caption: Option<String>,
    pub scale: f64,
}

impl FieldSpec {
    /// `addressed`: something outside the table writes or reads this board's addresses.
    pub(super) fn read(table: &Table<'_, '_>, addressed: bool) -> Result<Self> {
        let paint_tables = table.tables("cells")?;
        let paints: Vec<Paint> = paint_tables.iter().map(Paint::read).collect::<Result<_>>()?;
        let outline = outline(table, &paints)?;
        for (paint, table) in paints.iter().zip(&paint_tables) {
            let is_drawn = |c: &char| matches!(&outline, Outline::Map(map) if map.iter().any(|(_, drawn)| drawn == c));
            if let Some(c) = paint.character.filter(|c| !is_drawn(c)) {
                table.warn(table.error("char", say!("no map has the character `{c}`", "на карте нет символа «{c}»")));
            }
        }
        let (form, is_paper) = match outline {
            Outline::Shape(form, counts) => (Some(form), counts.contains(&None)),
            Outline::Map(_) => (None, false),
        };
        let is_rectangle = matches!(form, Some(Form::Rectangle { .. }));
        let half_cells = is_rectangle && table.is_on("half-cells")?;
        let holes = table.items("holes")?.unwrap_or_default();
        let addressed = addressed || !holes.is_empty() || paints.iter().any(|paint| !paint.at.is_empty());
        let picture = match table.typed("picture")? {
            Some(file) => Some((file, table.measure("picture-opacity")?.unwrap_or(1.0))),
            None => None,
        };
        let labels = Labels::read(table, addressed)?;
        if half_cells
            && !labels.sides.is_empty()
            && matches!(labels.scheme.numbering, Numbering::Slanted | Numbering::Chess)
        {
            let message = say!(
                "labels of slanting lines do not fit beside half cells, which take their place",
                "подписям косых линий не остаётся места: его занимают половинки сот"
            );
            return Err(table
                .error("half-cells", message)
                .hint(say!("use labels = \"inside\"", "поставьте подписи внутри сот")));
        }
        let is_pointy = table.choice("orientation")? == Some("pointy");
        Ok(Self {
            outline,
            orientation: if is_pointy { Orientation::Pointy } else { Orientation::Flat },
            holes,
            labels,
            lines: Lines::read(table, form.map_or(4, Form::sides), half_cells, is_paper && is_rectangle)?,
            fill: look::fill(table)?,
            paints,
            picture,
            caption: table.text("caption")?,
            scale: table.measure("scale")?.unwrap_or(1.0),
        })
    }

    pub fn has_pieces(&self) -> bool {
        self.paints.iter().any(|paint| matches!(paint.mark, Some(look::Mark::Piece { .. })))
    }

    /// Which of columns and rows are left to fit the page.
    pub fn open_counts(&self) -> [bool; 2] {
        match self.outline {
            Outline::Shape(_, counts) => counts.map(|count| count.is_none()),
            Outline::Map(_) => [false; 2],
        }
    }
}

fn outline(table: &Table<'_, '_>, paints: &[Paint]) -> Result<Outline> {
    if let Some(typed) = table.typed("map")? {
        if let Some(key) = ["shape", "size", "columns", "rows"].into_iter().find(|key| table.rank(key).is_some()) {
            let message = say!("`{key}` and `map` both give the board's shape", "форму задают сразу «{key}» и «map»");
            return Err(table.error(key, message).hint(say!("keep one", "оставьте что-то одно")));
        }
        let defined: Vec<char> = paints.iter().filter_map(|paint| paint.character).collect();
        return Ok(Outline::Map(Arc::new(map::read(&typed, &defined)?)));
    }
    let name = table.choice("shape")?.unwrap_or("rectangle");
    let form = match name {
        "hexagon" => Form::Hexagon,
        "rhombus" => Form::Rhombus,
        "triangle" => Form::Triangle,
        _ => Form::Rectangle {
            even_high: table.choice("high")? == Some("even"),
            alternating: table.choice("lengths")? == Some("alternating"),
        },
    };
    let count = |key: &str| Ok(table.count(key)?.map(|count| count as u16));
    if !form.is_regular() {
        let own_or_size = |key: &str| if table.rank(key).is_some() { count(key) } else { count("size") };
        return Ok(Outline::Shape(form, [own_or_size("columns")?, own_or_size("rows")?]));
    }
    if let Some(key) = ["columns", "rows"].into_iter().find(|key| table.rank(key) >= table.rank("shape")) {
        let message = say!("a {name} has no `{key}`", "у этой формы нет отдельных столбцов и рядов");
        let hint = say!("give `size`: the cells along a side", "укажите «size»: число сот вдоль стороны");
        return Err(table.error(key, message).hint(hint));
    }
    // A board given another shape keeps about the width that it had.
    let inherited = count("columns")?.or(count("rows")?).map(|n| if form == Form::Hexagon { n / 2 + 1 } else { n });
    Ok(Outline::Shape(form, [if table.rank("size").is_some() { count("size")? } else { inherited }; 2]))
}
