//! The paper, which way it lies, and its margins.

use crate::{
    config::{
        Value,
        keys::{List, PaperKeys, Setting},
    },
    content::page_setup::{A4, LONG_EDGE_MARGIN, Margins, PAPERS, Paper, SHORT_EDGE_MARGIN},
    diagnostic::{Result, nearest},
    geom::{Length, Size},
    i18n::say,
    limits,
};

/// The default margin of `paper = "fit"`, in millimetres.
const FIT_MARGIN: f64 = 2.0;
const CLEARANCE: f64 = 0.1;

pub(super) fn read(keys: &PaperKeys) -> Result<Paper> {
    let typed = keys.paper.located();
    let is_fit = typed.as_ref().is_some_and(|typed| typed.is("fit"));
    let size = match &typed {
        Some(typed) if !is_fit => size(typed)?,
        _ => A4,
    };
    let turn = match (keys.landscape.value(), keys.portrait.value()) {
        (true, true) => {
            return Err(keys
                .portrait
                .error(say!(landscape_and_portrait))
                .hint(say!(keep_one_hint)));
        }
        (false, false) => None,
        (landscape, _) => Some(landscape),
    };
    // A size such as `300x200` fixes landscape or portrait, unless it is a standard home printer's
    // paper given upright, which may still be turned.
    let is_measured = typed.is_some_and(|typed| !typed.plain().starts_with(char::is_alphabetic));
    let has_written_orientation = turn.is_none()
        && is_measured
        && (size.w > size.h || matches!(Paper::name_of(size), None | Some("SRA3")));
    let margins = match lengths(&keys.margin, 0.0)?[..] {
        [] if keys.margin.rank().is_none() => None,
        [all] => Some(Margins::symmetric(all, all)),
        [ends, sides] => Some(Margins::symmetric(ends, sides)),
        [top, right, bottom, left] => Some(Margins {
            top,
            right,
            bottom,
            left,
        }),
        _ => return Err(keys.margin.error(say!(wrong_margin_count))),
    };
    Ok(Paper {
        size,
        is_fit,
        landscape: turn.or(has_written_orientation.then_some(size.w > size.h)),
        has_written_orientation,
        margins,
        clearance: CLEARANCE,
        inside_margin: None,
        foot: 0.0,
        bound_as_landscape: None,
        duplex_as_landscape: None,
        usual_margins: if is_fit {
            Margins::symmetric(FIT_MARGIN, FIT_MARGIN)
        } else {
            Margins::symmetric(SHORT_EDGE_MARGIN, LONG_EDGE_MARGIN)
        },
    })
}

/// Reads `A4`, Cyrillic `А4`, `letter`, `300x200`, `30 × 20 cm` or `8.5in x 11in`.
pub fn size(typed: &Value) -> Result<Size> {
    let text = typed.plain().to_lowercase();
    let name: String = text
        .replace('а', "a")
        .replace(['в', 'б'], "b")
        .replace("ledger", "tabloid")
        .split_whitespace()
        .collect();
    if let Some((_, size)) = PAPERS
        .iter()
        .find(|(known, _)| known.eq_ignore_ascii_case(&name))
    {
        return Ok(*size);
    }
    sides(typed, 10.0).unwrap_or_else(|| {
        let names = PAPERS.map(|(name, _)| name.to_lowercase());
        // A short name is a near miss for several papers, so only a long one gets a suggestion.
        let near = nearest(&name, names.iter().map(String::as_str)).filter(|_| name.len() > 3);
        Err(typed
            .error(say!(unknown_paper, shown = typed.shown()))
            .hint(near)
            .hint(say!(unknown_paper_hint)))
    })
}

/// Reads two lengths of `min` or more, as in `30 × 20 cm`. `None` if `typed` is not written so.
pub(super) fn sides(typed: &Value, min: f64) -> Option<Result<Size>> {
    let text = typed.plain().to_lowercase();
    let is_measured = text.starts_with(|c: char| !c.is_alphabetic());
    // The x of "px" ends a unit.
    let (width, height) = text
        .split_once(['x', 'х', '×', '*'])
        .filter(|it| is_measured && !it.1.is_empty())?;
    let shared_unit = if Length::split(width).1.is_empty() {
        Length::split(height).1
    } else {
        ""
    };
    let has_no_unit = Length::split(height).1.is_empty();
    let side = |text: &str| {
        let length = typed.with(text).length(min, limits::PAPER);
        length.map_err(|error| error.hint(has_no_unit.then(|| say!(paper_units_hint))))
    };
    let width = side(&format!("{width}{shared_unit}"));
    Some(width.and_then(|width| Ok(Size::new(width, side(height)?))))
}

/// A list of lengths, each of `min` or more.
pub(super) fn lengths(setting: &Setting<List>, min: f64) -> Result<Vec<f64>> {
    let is_length = |value: &Value| Length::parse(&value.text).is_some();
    // A comma between two bare digits is a decimal one, so "12,5" is one length and "12, 5" is two.
    let parts = |item: &Value| {
        if is_length(item) {
            return vec![item.clone()];
        }
        let loose = item.with(&item.text.replace(", ", ";")).split(&[';']);
        let spaced = item.split(&[' ']);
        match item.text.contains([',', ';']) {
            true if loose.len() > 1 => loose,
            true => item.split(&[',']),
            false if spaced.iter().all(is_length) => spaced,
            false => vec![item.clone()],
        }
    };
    setting
        .items()
        .iter()
        .flat_map(parts)
        .map(|part| part.length(min, limits::PAPER))
        .collect()
}
