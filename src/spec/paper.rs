//! The paper, which way it lies, and its margins.

use super::{table::Table, typed::Typed};
use crate::{
    diagnostic::{Result, nearest, say},
    geom::{Length, Point, Rect, Size},
    limits,
};

/// Smallest first. The B sizes are ISO's.
pub const PAPERS: [(&str, Size); 12] = [
    ("A6", Size::new(105.0, 148.0)),
    ("A5", Size::new(148.0, 210.0)),
    ("B5", Size::new(176.0, 250.0)),
    ("Letter", LETTER),
    ("A4", A4),
    ("Legal", Size::new(215.9, 355.6)),
    ("B4", Size::new(250.0, 353.0)),
    ("Tabloid", Size::new(279.4, 431.8)),
    ("A3", Size::new(297.0, 420.0)),
    ("A2", Size::new(420.0, 594.0)),
    ("A1", Size::new(594.0, 841.0)),
    ("A0", Size::new(841.0, 1189.0)),
];

pub const A4: Size = Size::new(210.0, 297.0);
pub const LETTER: Size = Size::new(215.9, 279.4);

/// Inkjets lose up to 17 mm at the edge that leaves the rollers last, and drivers turn a page either way.
const LONG_EDGE_MARGIN: f64 = 7.0;
const SHORT_EDGE_MARGIN: f64 = 17.0;

#[derive(Clone, Debug)]
pub struct Paper {
    pub size: Size,
    /// `None` leaves the page free to turn.
    pub landscape: Option<bool>,
    /// Top, right, bottom, left.
    pub margins: Option<[f64; 4]>,
}

impl Paper {
    pub(super) fn read(table: &Table<'_, '_>) -> Result<Self> {
        let size = table.typed("paper")?.map_or(Ok(A4), |typed| size(&typed))?;
        // A width and a height say which way the page lies.
        let as_written = Self::name_of(size).is_none() || size.w > size.h;
        let landscape = match (table.switch("landscape")?, table.switch("portrait")?) {
            (Some(true), Some(true)) => {
                let message =
                    say!("`landscape` and `portrait` are both given", "лист не бывает сразу альбомным и книжным");
                return Err(table.error("portrait", message).hint(say!("keep one", "оставьте что-то одно")));
            }
            (Some(true), _) => Some(true),
            (_, Some(true)) => Some(false),
            _ => as_written.then_some(size.w > size.h),
        };
        Ok(Self { size, landscape, margins: table.items("margin")?.map(|items| margins(table, &items)).transpose()? })
    }

    /// The name of a standard size, whichever way it lies.
    pub fn name_of(size: Size) -> Option<&'static str> {
        PAPERS.iter().find(|(_, known)| *known == size || known.turned() == size).map(|(name, _)| *name)
    }

    /// The ways the page may lie, portrait first.
    pub fn turns(&self) -> Vec<Size> {
        let portrait = if self.size.w > self.size.h { self.size.turned() } else { self.size };
        match self.landscape {
            None => vec![portrait, portrait.turned()],
            Some(landscape) => vec![if landscape { portrait.turned() } else { portrait }],
        }
    }

    /// Where ink may go on a page that lies as `page` does.
    pub fn printable(&self, page: Size) -> Rect {
        let (long, short) = (LONG_EDGE_MARGIN, SHORT_EDGE_MARGIN);
        let usual = if page.w > page.h { [long, short, long, short] } else { [short, long, short, long] };
        let [top, right, bottom, left] = self.margins.unwrap_or(usual);
        Rect::new(Point::new(left, top), Size::new(page.w - left - right, page.h - top - bottom))
    }
}

/// Reads `A4`, Cyrillic `А4`, `letter`, `300x200`, `30 × 20 cm` or `8.5in x 11in`.
pub fn size(typed: &Typed) -> Result<Size> {
    let text = typed.text.trim().to_lowercase();
    let name: String = text.replace('а', "a").replace(['в', 'б'], "b").split_whitespace().collect();
    if let Some((_, size)) = PAPERS.iter().find(|(known, _)| known.eq_ignore_ascii_case(&name)) {
        return Ok(*size);
    }
    let Some((width, height)) =
        text.split_once(['x', 'х', '×', '*']).filter(|_| text.starts_with(|c: char| !c.is_alphabetic()))
    else {
        let (shown, names) = (typed.shown(), PAPERS.map(|(name, _)| name.to_lowercase()));
        return Err(typed
            .error(say!("unknown paper `{shown}`", "неизвестный формат бумаги «{shown}»"))
            .hint(nearest(&name, names.iter().map(String::as_str)).filter(|_| name.len() > 3))
            .hint(say!(
                "use a0 to a6, b4, b5, letter, legal, tabloid, or width x height such as 300x200mm",
                "подойдут A0–A6, B4, B5, Letter, Legal, Tabloid или ширина × высота, например 300x200"
            )));
    };
    let shared_unit = if Length::split(width).1.is_empty() { Length::split(height).1 } else { "" };
    let side = |text: &str| typed.with(text).length(10.0, limits::PAPER);
    Ok(Size::new(side(&format!("{width}{shared_unit}"))?, side(height)?))
}

fn margins(table: &Table<'_, '_>, items: &[Typed]) -> Result<[f64; 4]> {
    // A comma between two bare digits is a decimal one, so "12,5" is one length and "12, 5" is two.
    let parts = |item: &Typed| match Length::parse(&item.text) {
        Some(_) => vec![item.clone()],
        None if item.text.contains([',', ';']) => {
            let loose = item.with(&item.text.replace(", ", ";")).split(&[';']);
            if loose.len() > 1 { loose } else { item.split(&[',']) }
        }
        None if item.split(&[' ']).iter().all(|part| Length::parse(&part.text).is_some()) => item.split(&[' ']),
        None => vec![item.clone()],
    };
    let lengths = items.iter().flat_map(parts).map(|part| part.length(0.0, limits::PAPER));
    match lengths.collect::<Result<Vec<f64>>>()?[..] {
        [all] => Ok([all; 4]),
        [ends, sides] => Ok([ends, sides, ends, sides]),
        [top, right, bottom, left] => Ok([top, right, bottom, left]),
        _ => {
            Err(table
                .error("margin", say!("`margin` takes one, two or four lengths", "нужна одна длина, две или четыре")))
        }
    }
}
