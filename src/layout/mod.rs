//! From a checked sheet to finished pages: fitting, labels, arranging, tiling, and several sheets to a page.

mod assets;
mod block;
mod choose;
mod compose;
mod field;
mod fit;
mod furniture;
mod glyphs;
mod impose;
mod palette;
mod pieces;
mod plan;
mod rules;
mod stock;
#[cfg(test)]
mod tests;
mod tiles;

use std::sync::Arc;

pub use assets::Loader;

use self::{assets::Assets, compose::Composed, palette::Palette};
use crate::{
    diagnostic::{Diagnostic, Result, say},
    limits,
    page::{Drawing, Page},
    sheet::Contents,
    spec::Spec,
    text::Typesetter,
};

/// What every part of the layout works with.
pub struct Desk<'a> {
    spec: &'a Spec,
    assets: &'a Assets,
    typesetter: Typesetter<'a>,
    palette: Palette,
}

impl<'a> Desk<'a> {
    fn new(spec: &'a Spec, assets: &'a Assets) -> Self {
        let typesetter = Typesetter::new(&assets.regular, &assets.bold);
        Self { spec, assets, typesetter, palette: Palette::new(spec.printing.mono) }
    }
}

pub struct Layout {
    pub pages: Vec<Page>,
    /// For each field, its number of cells and their width across flats.
    pub fields: Vec<(usize, f64)>,
    /// In millimetres.
    pub smallest_label: Option<f64>,
    pub warnings: Vec<Diagnostic>,
}

pub fn lay_out(spec: &Spec, load: Loader<'_>) -> Result<Layout> {
    let assets = Assets::load(spec, load)?;
    let desk = Desk::new(spec, &assets);
    let choice = choose::choose(&desk, &|| count_tiles(spec, &assets))?;
    let contents = Contents::new(spec, choice.counts)?;
    let composed = Composed::new(&desk, &choice, &contents.fields);
    let warnings = [spec.warnings.clone(), contents.warnings, composed.warnings(&choice)].concat();
    let (stock, cell, smallest_label) = (choice.fit.stock, choice.fit.cell, composed.smallest_label);

    let area = stock.printable.size();
    let mut extras = Vec::new();
    if !contents.sections.is_empty() {
        extras.extend(rules::pages(&desk, &contents.sections, area)?);
    }
    if let Some(counts) = contents.pieces {
        extras.extend(pieces::pages(&desk, counts, cell * spec.fields[0].scale, area)?);
    }
    let mut pages = impose::pages(&desk, &choice, composed, &contents.fleets, extras.len())?;
    pages.extend(extras.into_iter().map(|extra| {
        let mut drawing = Drawing::default();
        drawing.place(extra, stock.printable.corner());
        Page { size: stock.page, layers: vec![Arc::new(drawing)] }
    }));
    glyphs::check(&desk, &pages)?;
    let fields = contents.fields.iter().map(|field| (field.board.cells().len(), cell * field.frame.scale)).collect();
    Ok(Layout { pages, fields, smallest_label, warnings })
}

/// How many pages one copy would take with `tile`, if that is within the limit.
fn count_tiles(spec: &Spec, assets: &Assets) -> Option<usize> {
    let spec = choose::tiled(spec);
    let desk = Desk::new(&spec, assets);
    let choice = choose::choose(&desk, &|| None).ok()?;
    let composed = Composed::new(&desk, &choice, &Contents::new(&spec, choice.counts).ok()?.fields);
    Some(choice.tiling?.cut(&composed.drawing).iter().filter(|tile| !tile.groups.is_empty()).count())
}

fn check_pages(spec: &Spec, pages: u64, keys: &[&str]) -> Result<()> {
    let most = limits::PAGES;
    if pages <= most {
        return Ok(());
    }
    let message =
        say!("this would take {pages} pages, past the limit of {most}", "страниц выходит {pages}, а предел — {most}");
    Err(spec.error(keys, message).hint(say!(
        "use larger paper, or smaller cells, or fewer copies",
        "возьмите бумагу крупнее, соты мельче или меньше копий"
    )))
}

/// The largest number from `least` to `most` that `holds`, which must be true of smaller numbers too.
fn largest(least: u32, most: u32, holds: impl Fn(u32) -> bool) -> Option<u32> {
    let (mut good, mut bad) = (least, most + 1);
    if least > most || !holds(least) {
        return None;
    }
    while bad - good > 1 {
        let middle = good.midpoint(bad);
        *(if holds(middle) { &mut good } else { &mut bad }) = middle;
    }
    Some(good)
}
