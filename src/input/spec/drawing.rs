//! What a file draws on a board, with its addresses still as they were typed.

use std::sync::Arc;

use super::{FieldSpec, file, lines};
use crate::{
    book::{Cutout, Dashes, Look, Pen, Symbol, Trace, Width},
    diagnostic::{Origin, Result},
    geom::Color,
    input::{
        Value,
        keys::{CellsKeys, DrawingKeys, EdgeKeys, List, PathKeys, RegionKeys, Setting, TileKeys},
        tree::canonical,
    },
    limits,
    wording::say,
};

const MOST_SYMBOLS: usize = 3;

/// One `[[cells]]` table.
pub struct Paint {
    pub at: Vec<Value>,
    pub character: Option<(char, Origin)>,
    pub look: Look,
    pub discs: Vec<Value>,
    pub name: Option<String>,
}

/// One `[[path]]`, `[[edge]]` or `[[region]]` table.
pub struct LineSpec {
    pub at: Vec<Value>,
    pub shape: LineShape,
    pub pen: Pen,
    pub name: Option<String>,
}

#[derive(Clone, Copy)]
pub enum LineShape {
    Path(Trace),
    Edges,
    /// With the colour over its cells.
    Region(Option<Color>),
}

impl Paint {
    pub(super) fn read(keys: CellsKeys) -> Result<Self> {
        let character = keys
            .char
            .located()?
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
        let discs = keys.disc.list(&[',', ';'])?;
        if let Some(long) = discs
            .iter()
            .find(|disc| disc.text.chars().count() > limits::CELL_TEXT)
        {
            return Err(long.error(say!(
                text_too_long,
                name = CellsKeys::disc,
                most = limits::CELL_TEXT
            )));
        }
        let mut look = Look {
            mark: keys.mark.get()?,
            place: keys.place.get()?,
            color: lines::visible(keys.color.get()?),
            text_size: keys.text_size.get()?,
            ..face(&keys.fill, &keys.symbol, &keys.picture, &keys.text)?
        };
        if look.text.is_none() && keys.text.rank().is_some() {
            look.text = Some("".into());
        }
        Ok(Self {
            at: keys.at.items()?,
            character,
            look,
            discs,
            name: keys.name.get()?,
        })
    }
}

fn face(
    fill: &Setting<Color>,
    symbol: &Setting<List>,
    picture: &Setting<String>,
    text: &Setting<String>,
) -> Result<Look> {
    Ok(Look {
        fill: fill.get()?,
        symbols: symbols(symbol)?,
        picture: file(picture)?.map(Arc::new),
        text: text.get()?.map(Arc::from),
        ..Look::default()
    })
}

fn symbols(setting: &Setting<List>) -> Result<Option<Arc<[Symbol]>>> {
    let names = setting.list(&[',', ';', '+'])?;
    if names.len() > MOST_SYMBOLS {
        return Err(setting.error(say!(too_many_symbols, most = MOST_SYMBOLS)));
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

pub fn tile(keys: TileKeys) -> Result<Cutout> {
    let front = Look {
        mark: keys.mark.get()?,
        disc: keys.disc.get()?.map(Arc::from),
        color: lines::visible(keys.color.get()?),
        ..face(&keys.fill, &keys.symbol, &keys.picture, &keys.text)?
    };
    let back = face(
        &keys.back_fill,
        &keys.back_symbol,
        &keys.back_picture,
        &keys.back_text,
    )?;
    Ok(Cutout {
        front,
        back: (back != Look::default()).then_some(back),
        count: keys.count.value()?,
    })
}

/// `share` is the usual width, in cells.
fn line(
    at: &Setting<List>,
    shape: LineShape,
    share: f64,
    keys: (
        &Setting<Color>,
        &Setting<f64>,
        &Setting<Dashes>,
        &Setting<String>,
    ),
) -> Result<LineSpec> {
    let (color, width, style, name) = keys;
    if at.items()?.iter().all(|item| item.text.trim().is_empty()) {
        let message = say!(no_place_named);
        return Err(if at.rank().is_some() {
            at.error(message)
        } else if color.rank().is_some() {
            color.error(message)
        } else {
            name.error(message)
        });
    }
    let width = width.get()?.map_or(Width::Share(share), Width::Exact);
    Ok(LineSpec {
        at: at.items()?,
        shape,
        pen: Pen {
            color: color.get()?,
            width,
            dashes: style.value()?,
            text: None,
        },
        name: name.get()?,
    })
}

pub fn drawn_lines(keys: &DrawingKeys) -> Result<Vec<LineSpec>> {
    let mut drawn_lines = keys.region.each(|it: RegionKeys| {
        line(
            &it.at,
            LineShape::Region(it.fill.get()?),
            0.07,
            (&it.color, &it.width, &it.style, &it.name),
        )
    })?;
    drawn_lines.extend(keys.path.each(|it: PathKeys| {
        let has_head = it.arrow.value()?;
        let is_smooth = it.smooth.value()?;
        let mut trace = Trace::Line {
            is_smooth,
            has_head,
        };
        let mut share = if has_head { 0.055 } else { 0.09 };
        if it.jumps.value()? {
            trace = Trace::Jumps;
            share = Pen::ARROW_WIDTH;
        }
        let mut path = line(
            &it.at,
            LineShape::Path(trace),
            share,
            (&it.color, &it.width, &it.style, &it.name),
        )?;
        path.pen.text = it.text.get()?;
        Ok(path)
    })?);
    drawn_lines.extend(keys.edge.each(|it: EdgeKeys| {
        line(
            &it.at,
            LineShape::Edges,
            0.1,
            (&it.color, &it.width, &it.style, &it.name),
        )
    })?);
    Ok(drawn_lines)
}

impl FieldSpec {
    /// The pens of `arrows` and `moves`, to be taken in turn. Never empty.
    pub fn arrow_pens(&self) -> Result<Vec<Pen>> {
        let colors = lines::colors(&self.table.read::<DrawingKeys>().arrow_color)?;
        let colors = if colors.is_empty() {
            vec![None]
        } else {
            colors
        };
        Ok(colors
            .into_iter()
            .map(|color| Pen {
                color,
                ..Pen::ARROW
            })
            .collect())
    }
}
