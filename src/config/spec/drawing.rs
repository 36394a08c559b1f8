//! What a file draws on a board, with its addresses still as they were typed.

use std::sync::Arc;

use super::{FieldSpec, file, lines};
use crate::{
    config::{
        Value,
        keys::{CellsKeys, DrawingKeys, EdgeKeys, List, PathKeys, RegionKeys, Setting, Table},
        tree::canonical,
    },
    content::{Look, Pen, Symbol, Trace, Width},
    diagnostic::{Origin, Result},
    geom::Color,
    i18n::say,
    limits,
};

const MAX_SYMBOLS: usize = 3;

/// One `[[cells]]` table.
pub struct Paint {
    pub at: Vec<Value>,
    pub character: Option<(char, Origin)>,
    pub look: Look,
    pub discs: Vec<Value>,
    pub name: Option<String>,
    pub is_secret: bool,
    pub description: Option<Value>,
}

/// One `[[path]]`, `[[edge]]` or `[[region]]` table.
pub struct LineSpec {
    pub at: Vec<Value>,
    pub shape: LineShape,
    pub pen: Pen,
    pub name: Option<String>,
    pub is_secret: bool,
}

#[derive(Clone, Copy)]
pub enum LineShape {
    Path(Trace),
    Edges,
    /// Holds the region's fill.
    Region(Option<Color>),
}

impl Paint {
    /// Whether this is a secret table that draws nothing itself, which hides everything in its cells.
    pub fn hides_its_cells(&self) -> bool {
        self.is_secret && self.look == Look::default() && self.discs.is_empty()
    }

    pub(super) fn read(keys: CellsKeys) -> Result<Self> {
        let character = keys
            .char
            .located()
            .and_then(|value| Some((value.text.trim().chars().next()?, value.origin)));
        if keys.at.rank().is_none() && character.is_none() {
            let errors = [
                keys.fill.error(say!(no_cells_named)),
                keys.mark.error(say!(no_cells_named)),
                keys.text.error(say!(no_cells_named)),
            ];
            let error = errors
                .into_iter()
                .find(|error| error.line().is_some())
                .unwrap_or_else(|| keys.color.error(say!(no_cells_named)));
            return Err(error.hint(say!(no_cells_named_hint)));
        }
        let discs = keys.disc.list(&[',', ';']);
        if let Some(long) = discs
            .iter()
            .find(|disc| disc.text.chars().count() > limits::CELL_TEXT)
        {
            return Err(long.error(say!(
                text_too_long,
                name = CellsKeys::disc,
                max = limits::CELL_TEXT
            )));
        }
        let mut look = Look {
            mark: keys.mark.get(),
            place: keys.place.get(),
            color: lines::visible(keys.color.get()),
            text_size: keys.text_size.get(),
            ..face(&keys.fill, &keys.symbol, &keys.picture, &keys.text)?
        };
        if look.text.is_none() && keys.text.rank().is_some() {
            look.text = Some("".into());
        }
        Ok(Self {
            at: keys.at.items(),
            character,
            look,
            discs,
            name: keys.name.get(),
            is_secret: keys.secret.value(),
            description: keys.description.located().map(with_line_breaks),
        })
    }
}

/// `description` with Markdown's hard break at the end of each line, unless the next goes on in lower case.
fn with_line_breaks(description: Value) -> Value {
    let mut lines = description.text.trim().lines().peekable();
    let mut text = String::new();
    while let Some(line) = lines.next() {
        let next = lines.peek().map_or("", |it| it.trim());
        let goes_on = line.is_empty() || next.is_empty() || next.starts_with(char::is_lowercase);
        text.extend([line, if goes_on { "\n" } else { "  \n" }]);
    }
    if text.contains("  \n") {
        description.with(&text)
    } else {
        description
    }
}

pub(super) fn face(
    fill: &Setting<Color>,
    symbol: &Setting<List>,
    picture: &Setting<String>,
    text: &Setting<String>,
) -> Result<Look> {
    Ok(Look {
        fill: fill.get(),
        symbols: symbols(symbol)?,
        picture: file(picture).map(Arc::new),
        text: text.get().map(Arc::from),
        ..Look::default()
    })
}

fn symbols(setting: &Setting<List>) -> Result<Option<Arc<[Symbol]>>> {
    let names = setting.list(&[',', ';', '+']);
    if names.len() > MAX_SYMBOLS {
        return Err(setting.error(say!(too_many_symbols, max = MAX_SYMBOLS)));
    }
    let symbol = |value: &Value| {
        Symbol::called(&canonical(&value.text))
            .map_or_else(|| Ok(Symbol::ALL[value.choice(Symbol::CHOICES)?]), Ok)
    };
    let symbols = names
        .iter()
        .filter(|name| !name.is("none"))
        .map(symbol)
        .collect::<Result<Arc<[Symbol]>>>()?;
    Ok(setting.rank().map(|_| symbols))
}

/// Reads the keys that paths, regions and edges share. `share` is the default width, as a share of a cell.
fn line(table: &Table, shape: LineShape, share: f64) -> Result<LineSpec> {
    let keys: EdgeKeys = table.read()?;
    let at = keys.at.items();
    if at.iter().all(|item| item.text.trim().is_empty()) {
        let message = say!(no_place_named);
        return Err(if keys.at.rank().is_some() {
            keys.at.error(message)
        } else if keys.color.rank().is_some() {
            keys.color.error(message)
        } else {
            keys.name.error(message)
        });
    }
    Ok(LineSpec {
        at,
        shape,
        pen: Pen {
            color: keys.color.get(),
            width: keys.width.get().map_or(Width::Share(share), Width::Exact),
            dashes: keys.style.value(),
            text: None,
            feature: None,
        },
        name: keys.name.get(),
        is_secret: keys.secret.value(),
    })
}

fn path(table: &Table) -> Result<LineSpec> {
    let keys: PathKeys = table.read()?;
    let has_head = keys.arrow.value();
    let mut trace = Trace::Line {
        is_smooth: keys.smooth.value(),
        has_head,
    };
    let mut share = if has_head { 0.055 } else { 0.09 };
    if keys.jumps.value() {
        trace = Trace::Jumps;
        share = Pen::ARROW_WIDTH;
    }
    let mut path = line(table, LineShape::Path(trace), share)?;
    path.pen.text = keys.text.get();
    Ok(path)
}

pub fn drawn_lines(keys: &DrawingKeys) -> Result<Vec<LineSpec>> {
    let mut drawn_lines = Vec::new();
    for table in keys.region.tables()? {
        let fill = table.read::<RegionKeys>()?.fill.get();
        drawn_lines.push(line(&table, LineShape::Region(fill), 0.07)?);
    }
    for table in keys.path.tables()? {
        drawn_lines.push(path(&table)?);
    }
    for table in keys.edge.tables()? {
        drawn_lines.push(line(&table, LineShape::Edges, 0.1)?);
    }
    Ok(drawn_lines)
}

impl FieldSpec {
    /// The pens of `arrows` and `moves`, to be taken in turn. Never empty.
    pub fn arrow_pens(&self) -> Result<Vec<Pen>> {
        let mut colors = lines::colors(&self.keys::<DrawingKeys>().arrow_color)?;
        if colors.is_empty() {
            colors.push(None);
        }
        Ok(colors
            .into_iter()
            .map(|color| Pen {
                color,
                ..Pen::ARROW
            })
            .collect())
    }
}
