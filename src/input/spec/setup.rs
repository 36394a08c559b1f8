//! The size of a cell, and which pages are made.

use super::{FieldSpec, file, paper};
use crate::{
    book::page_setup::{Arrange, PageSetup},
    diagnostic::Result,
    geom::SQRT_3,
    input::{
        Value,
        keys::{ClassKeys, PageKeys, PaperKeys, ShopKeys, Table, WordingKeys},
    },
    limits,
    wording::say,
};

pub fn read(table: &Table, fields: &[FieldSpec]) -> Result<PageSetup> {
    let (size, words, pages): (PaperKeys, WordingKeys, PageKeys) =
        (table.read(), table.read(), table.read());
    let (class, shop): (ClassKeys, ShopKeys) = (table.read(), table.read());
    let paper = paper::read(&size)?;
    let is_kept = |is_given: bool| !paper.is_fit || is_given;
    let has_no_count = fields
        .iter()
        .all(|field| field.grid.open_counts() == [true; 2]);
    let cell = cell(&size)?.or((has_no_count || paper.is_fit).then_some(PageSetup::USUAL_CELL));
    let per_page = match (class.per_page.value(), class.per_page.typed()) {
        (Ok(count), _) if count == 1 || count % 2 == 0 => count,
        (_, Ok(Some(typed))) => return Err(typed.must_be(&say!(shares))),
        (other, _) => other?,
    };
    let (is_tiled, is_booklet, bleed) = (
        pages.tile.value()?,
        pages.booklet.value()?,
        shop.bleed.get()?.unwrap_or(0.0),
    );
    let needs_paper = [
        (is_tiled, PageKeys::tile),
        (is_booklet, PageKeys::booklet),
        (per_page > 1, ClassKeys::per_page),
    ];
    if let Some((_, key)) = needs_paper
        .into_iter()
        .find(|(is_on, _)| *is_on && paper.is_fit)
    {
        let message = say!(fit_has_no_size, key);
        return Err(size
            .paper
            .error(message)
            .remedy(say!(real_paper_hint), &[(PaperKeys::paper, "a4")]));
    }
    if paper.is_fit && fields.iter().any(|field| field.grid.is_open()) {
        let message = say!(fit_needs_counts);
        return Err(size.paper.error(message).hint(say!(diagram_size_hint)));
    }
    let is_edge_to_edge =
        paper.margins == Some([0.0; 4]) && fields.iter().all(|field| field.grid.lines.half_cells);
    Ok(PageSetup {
        lang: table.lang,
        match_turned: cell.is_none() && size.match_turned.value()?,
        cell,
        arrange: if fields.len() > 1 {
            size.arrange.value()?
        } else {
            Arrange::Auto
        },
        credit: words
            .credit
            .get()?
            .filter(|_| is_kept(words.credit.is_given())),
        has_ruler: words.ruler.value()?
            && is_kept(words.ruler.is_given())
            && (words.ruler.is_given() || !is_edge_to_edge),
        fonts: [file(&words.font)?, file(&words.font_bold)?],
        copies: class.copies.get()?.unwrap_or(1),
        per_page,
        tile: is_tiled.then(|| pages.overlap.value()).transpose()?,
        is_booklet,
        pages: pages
            .pages
            .list(&[',', ';'])?
            .iter()
            .map(page_range)
            .collect::<Result<_>>()?,
        is_mono: pages.mono.value()?,
        background: pages.background.get()?,
        has_crop_marks: bleed > 0.0 && shop.crop_marks.value()?,
        bleed,
        paper,
    })
}

fn cell(keys: &PaperKeys) -> Result<Option<f64>> {
    let sizes = [
        (&keys.cell, 1.0),
        (&keys.cell_side, SQRT_3),
        (&keys.cell_corners, SQRT_3 / 2.0),
    ];
    let mut given = sizes.into_iter().filter(|(size, _)| size.rank().is_some());
    match (given.next(), given.next()) {
        (Some((a, _)), Some((b, _))) => Err(b
            .error(say!(two_cell_sizes, a = a.name(), b = b.name()))
            .hint(say!(two_cell_sizes_hint))),
        (Some((size, factor)), None) => Ok(size.get()?.map(|length| length * factor)),
        (None, _) => sizes.iter().try_fold(None, |_, (size, _)| size.get()),
    }
}

/// `3`, `2-5`, `4-` or `-2`.
fn page_range(value: &Value) -> Result<(usize, Option<usize>)> {
    let text = value.plain().replace("..", "-");
    let (first, last) = text.split_once(['-', '–', '—']).unwrap_or((&text, &text));
    let number = |text: &str| {
        (!text.trim().is_empty())
            .then(|| {
                value
                    .with(text)
                    .count(1, limits::PAGES)
                    .map(|it| it as usize)
            })
            .transpose()
    };
    match (number(first), number(last)) {
        (Ok(first), Ok(last))
            if first.or(last).is_some() && last.is_none_or(|last| first <= Some(last)) =>
        {
            Ok((first.unwrap_or(1), last))
        }
        _ => Err(value.must_be(&say!(page_numbers))),
    }
}
