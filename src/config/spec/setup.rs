//! The size of a cell, and which pages are made.

use super::{FieldSpec, binding, file, paper};
use crate::{
    config::{
        Value,
        keys::{
            BookKeys, ClassKeys, FieldKeys, PageKeys, PaperKeys, Settings, ShopKeys, Table,
            WordingKeys,
        },
    },
    content::{
        BackOffset, FieldScale,
        page_setup::{Arrange, PageRange, PageSetup},
    },
    diagnostic::Result,
    geom::{Point, SQRT_3},
    i18n::say,
    limits,
};

pub fn read(
    table: &Table,
    settings: &Settings,
    fields: &[FieldSpec],
    has_sheets: bool,
) -> Result<PageSetup> {
    let size: &PaperKeys = settings.get();
    let words: &WordingKeys = settings.get();
    let pages: &PageKeys = settings.get();
    let shop: &ShopKeys = settings.get();
    let mut paper = paper::read(size)?;
    let has_no_count = fields
        .iter()
        .all(|field| field.grid.open_counts() == [true; 2]);
    let has_only_tiles = has_no_count && table.entry(ShopKeys::tiles).is_some();
    let mut background = pages.background.get();
    if paper.is_fit && has_only_tiles {
        // The image of a piece for a virtual table is the piece, and no more.
        background = background.or(Some(crate::geom::Color::TRANSPARENT));
        paper.usual_margins = crate::content::page_setup::Margins::symmetric(0.0, 0.0);
    }
    let mut cell = cell(size)?;
    if has_no_count || paper.is_fit {
        cell = cell.or(Some(PageSetup::USUAL_CELL));
    }
    let bleed = shop.bleed.get().unwrap_or(0.0);
    let keeps_credit = !paper.is_fit || words.credit.is_given();
    let is_edge_to_edge =
        paper.is_borderless() && fields.iter().all(|field| field.grid.lines.half_cells);
    let suits_a_ruler = !paper.is_fit && !is_edge_to_edge;
    let mut setup = PageSetup {
        lang: table.lang,
        match_turned: cell.is_none() && size.match_turned.value(),
        cell,
        arrange: if fields.len() > 1 {
            size.arrange.value()
        } else {
            Arrange::Auto
        },
        credit: words.credit.get().filter(|_| keeps_credit),
        has_ruler: words.ruler.value() && (suits_a_ruler || words.ruler.is_given()),
        font: file(&words.font),
        bold_font: file(&words.font_bold),
        italic_font: file(&words.font_italic),
        body_size: words.body_size.get(),
        is_book: false,
        per_page: if has_sheets {
            per_page(settings.get())?
        } else {
            1
        },
        tile: pages.tile.value().then(|| pages.overlap.value()),
        is_booklet: pages.booklet.value(),
        pages: pages
            .pages
            .list(&[',', ';'])
            .iter()
            .map(page_range)
            .collect::<Result<_>>()?,
        is_mono: pages.mono.value(),
        background,
        has_crop_marks: bleed > 0.0 && shop.crop_marks.value(),
        bleed,
        paper,
        press: None,
        has_press_bleed: false,
    };
    binding::apply(settings.get(), &mut setup)?;
    if setup.paper.is_fit {
        let fields = if has_only_tiles { &[] } else { fields };
        check_fit(&setup, size, fields, table.has_parts())?;
    }
    Ok(setup)
}

/// Refuses keys that need a page size, such as `tile` or `booklet`, together with `paper = "fit"`.
fn check_fit(
    setup: &PageSetup,
    keys: &PaperKeys,
    fields: &[FieldSpec],
    has_parts: bool,
) -> Result<()> {
    let needs_paper = [
        (setup.tile.is_some(), PageKeys::tile),
        (setup.is_booklet, PageKeys::booklet),
        (setup.per_page > 1, ClassKeys::per_page),
        (setup.press.is_some(), BookKeys::press),
        (setup.paper.inside_margin.is_some(), BookKeys::inside_margin),
        (has_parts, PageKeys::part),
    ];
    if let Some((_, key)) = needs_paper.into_iter().find(|(is_on, _)| *is_on) {
        let error = keys.paper.error(say!(fit_has_no_size, key));
        return Err(error.remedy(say!(real_paper_hint), &[(PaperKeys::paper, "a4")]));
    }
    if fields.iter().any(|field| field.grid.is_open()) {
        let error = keys.paper.error(say!(fit_needs_counts));
        return Err(error.hint(say!(diagram_size_hint)));
    }
    Ok(())
}

fn per_page(keys: &ClassKeys) -> Result<usize> {
    let count = keys.per_page.get().unwrap_or(1);
    match keys.per_page.typed() {
        Some(typed) if count > 1 && count % 2 == 1 => Err(typed.must_be(&say!(shares))),
        _ => Ok(count),
    }
}

/// When sheets share a page, a template's small field gets a minimum cell that a pencil can write in. A
/// cell size or a scale that the user gave is kept.
pub fn scale(field: &FieldKeys, sheet: &Settings) -> Result<FieldScale> {
    const FOR_A_PENCIL: f64 = 6.0;
    let share = field.scale.value();
    let is_free = !field.scale.is_given() && cell(sheet.get())?.is_none();
    let may_grow = is_free && share < 1.0 && per_page(sheet.get())? > 1;
    let min_cell = if may_grow { FOR_A_PENCIL } else { 0.0 };
    Ok(FieldScale { share, min_cell })
}

pub fn sheets(keys: &ClassKeys, per_page: usize) -> Result<Option<usize>> {
    match (keys.sheets.get(), keys.copies.get()) {
        (Some(_), Some(_)) => {
            let error = keys.copies.error(say!(sheets_and_copies));
            Err(error.remedy(say!(keep_one_hint), &[(ClassKeys::copies, "")]))
        }
        (sheets, copies) => Ok(sheets.or(copies.map(|copies| copies * per_page))),
    }
}

pub fn back_offset(keys: &ShopKeys) -> Result<BackOffset> {
    /// In millimetres. A larger offset means that the printer flips on the wrong edge.
    const MAX: f64 = 20.0;
    if matches!(&keys.back_offset.items()[..], [only] if only.is("measure")) {
        return Ok(BackOffset::ToMeasure);
    }
    match paper::lengths(&keys.back_offset, -limits::PAPER)?[..] {
        [] => Ok(BackOffset::By(Point::ZERO)),
        [x, y] if x.abs().max(y.abs()) <= MAX => Ok(BackOffset::By(Point::new(x, y))),
        _ => Err(keys.back_offset.error(say!(bad_back_offset, max = MAX))),
    }
}

/// The cell's size across flats, from whichever of `cell`, `cell-side` and `cell-corners` is given.
fn cell(keys: &PaperKeys) -> Result<Option<f64>> {
    let ways = [
        (&keys.cell, 1.0),
        (&keys.cell_side, SQRT_3),
        (&keys.cell_corners, SQRT_3 / 2.0),
    ];
    let mut given = ways.into_iter().filter(|(size, _)| size.rank().is_some());
    let Some((size, factor)) = given.next() else {
        return Ok(None);
    };
    if let Some((other, _)) = given.next() {
        let message = say!(two_cell_sizes, a = size.name(), b = other.name());
        return Err(other.error(message).hint(say!(two_cell_sizes_hint)));
    }
    Ok(size.get().map(|length| length * factor))
}

/// `3`, `2-5`, `4-` or `-2`.
fn page_range(value: &Value) -> Result<PageRange> {
    let text = value.plain().replace("..", "-");
    let (first, last) = text.split_once(['-', '–', '—']).unwrap_or((&text, &text));
    let malformed = || value.must_be(&say!(page_numbers));
    let number = |text: &str| match value.with(text).count(1, limits::ALL_PAGES) {
        Ok(number) => Ok(Some(number as usize)),
        Err(_) if text.trim().is_empty() => Ok(None),
        Err(_) => Err(malformed()),
    };
    match (number(first)?, number(last)?) {
        (None, None) => Err(malformed()),
        (Some(first), Some(last)) if first > last => Err(malformed()),
        (first, last) => Ok(PageRange {
            first: first.unwrap_or(1),
            last,
        }),
    }
}
