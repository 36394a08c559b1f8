//! Lines, fills and marks as a file asks for them.

use super::{table::Table, typed::Typed};
use crate::{
    diagnostic::{Result, say},
    geom::Color,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LineStyle {
    #[default]
    Solid,
    Dashed,
    Corners,
    Centres,
}

/// What is `None` follows the cell's size.
#[derive(Clone, Debug, Default)]
pub struct Lines {
    pub style: LineStyle,
    pub width: Option<f64>,
    pub color: Option<Color>,
    /// Zero draws the outer edges like the inner ones.
    pub outline: Option<f64>,
    pub half_cells: bool,
    /// Clockwise from the top; empty for a plain outline.
    pub sides: Vec<Option<Color>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Dot,
    Ring,
    Cross,
    Square,
    Triangle,
    Star,
    Crown,
    Piece { dark: bool, king: bool },
}

/// One `[[cells]]` table.
#[derive(Clone, Debug)]
pub struct Paint {
    pub at: Vec<Typed>,
    pub character: Option<char>,
    /// `Some(None)` takes an earlier fill away.
    pub fill: Option<Option<Color>>,
    pub mark: Option<Mark>,
    pub text: Option<String>,
    pub color: Option<Color>,
}

impl Lines {
    /// `sides`: how many the board has. `is_paper`: it fills the page, and so has no bold outline.
    pub(super) fn read(table: &Table<'_, '_>, sides: usize, half_cells: bool, is_paper: bool) -> Result<Self> {
        let style = match table.choice("line-style")? {
            Some("dashed") => LineStyle::Dashed,
            Some("corners") => LineStyle::Corners,
            Some("centres") => LineStyle::Centres,
            _ => LineStyle::Solid,
        };
        let width = table.measure("line-width")?;
        if width.is_some_and(|width| width < 0.199) {
            let message = say!("lines under 0.2 mm may not print", "линии тоньше 0,2 мм могут не напечататься");
            table.warn(table.error("line-width", message));
        }
        let is_plain = (is_paper || style != LineStyle::Solid) && !half_cells;
        let outline = table.measure("outline-width")?.or(is_plain.then_some(0.0));
        let colors = colors(table, "sides")?;
        if !colors.is_empty() && !sides.is_multiple_of(colors.len()) {
            let given = colors.len();
            let message = say!("the board has {sides} sides, not {given}", "у доски сторон: {sides}, а не {given}");
            let hint =
                say!("give a colour or `none` for each, clockwise from the top", "укажите цвет или none для каждой");
            return Err(table.error("sides", message).hint(hint));
        }
        let sides = colors.into_iter().cycle().take(sides).collect();
        Ok(Self { style, width, color: table.color("line-color")?.flatten(), outline, half_cells, sides })
    }
}

fn colors(table: &Table<'_, '_>, key: &str) -> Result<Vec<Option<Color>>> {
    let items = table.items(key)?.unwrap_or_default();
    let parts = |item: &Typed| if item.text.contains('(') { vec![item.clone()] } else { item.split(&[',', ';', ' ']) };
    items.iter().flat_map(parts).map(|item| item.color()).collect()
}

/// The fill of each third of the three-colouring.
pub(super) fn fill(table: &Table<'_, '_>) -> Result<[Option<Color>; 3]> {
    match colors(table, "fill")?[..] {
        [] => Ok([None; 3]),
        [one] => Ok([one; 3]),
        [a, b, c] => Ok([a, b, c]),
        _ => Err(table
            .error("fill", say!("`fill` takes one colour or three", "нужен один цвет или три"))
            .hint(say!("three cells meet at each corner, so two cannot alternate", "в каждом углу сходятся три соты"))),
    }
}

impl Paint {
    pub(super) fn read(table: &Table<'_, '_>) -> Result<Self> {
        let mark = table.choice("mark")?.map(|name| match name {
            "dot" => Mark::Dot,
            "ring" => Mark::Ring,
            "cross" => Mark::Cross,
            "square" => Mark::Square,
            "triangle" => Mark::Triangle,
            "star" => Mark::Star,
            "crown" => Mark::Crown,
            piece => Mark::Piece { dark: piece.starts_with("dark"), king: piece.ends_with("king") },
        });
        let (at, character) = (table.items("at")?, table.text("char")?.and_then(|text| text.chars().next()));
        if at.is_none() && character.is_none() {
            let key = ["fill", "mark", "text"].into_iter().find(|key| table.rank(key).is_some()).unwrap_or("color");
            let message = say!("this [[cells]] table names no cells", "в таблице [[cells]] не указаны соты");
            return Err(table.error(key, message).hint(say!("add `at` or `char`", "добавьте «at» или «char»")));
        }
        let (fill, text, color) = (table.color("fill")?, table.text("text")?, table.color("color")?.flatten());
        Ok(Self { at: at.unwrap_or_default(), character, fill, mark, text, color })
    }
}
