//! Reading and checking a sheet: template, then file, then flags, into a [`Spec`] with every default filled in.

pub mod decode;
mod field;
mod game;
mod labels;
pub mod layers;
mod look;
mod map;
pub mod option;
pub mod options;
pub mod paper;
mod qr;
#[cfg(all(test, feature = "cli"))]
mod reference;
#[cfg(feature = "cli")]
pub mod schema;
pub mod table;
mod templates;
pub mod tree;
mod typed;

pub use field::{FieldSpec, Outline};
pub use game::{DiagramSpec, Game, SectionSpec};
pub use labels::Side;
pub use look::{LineStyle, Lines, Mark};
pub use paper::Paper;
pub use qr::QrCode;
pub use templates::Template;
pub use typed::Typed;

use self::{
    option::Scope,
    table::{Log, Table},
    tree::Entry,
};
use crate::{
    diagnostic::{Diagnostic, Lang, Phrase, Result, say},
    geom::SQRT_3,
};

/// The version of the sheet format.
pub const FORMAT: u64 = 1;

/// Graph paper's cell, in millimetres, when neither a size nor a count is given.
const USUAL_CELL: f64 = 10.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrange {
    Auto,
    Row,
    Column,
}

/// What stands round the board.
#[derive(Clone, Debug)]
pub struct Wording {
    pub title: Option<String>,
    pub subtitle: Option<String>,
    pub name_line: Option<String>,
    pub note: Option<String>,
    pub credit: Option<String>,
    /// The cell that the key to addresses shows, or `auto`.
    pub key: Option<Typed>,
    pub ruler: bool,
    pub qr: Option<QrCode>,
    pub logo: Option<Typed>,
    pub font: Option<Typed>,
    pub font_bold: Option<Typed>,
}

/// Which pages are made, and how they are written.
#[derive(Clone, Debug)]
pub struct Printing {
    pub rules: bool,
    pub pieces: bool,
    pub copies: usize,
    pub per_page: usize,
    /// The overlap, if a large board may be split.
    pub tile: Option<f64>,
    pub mono: bool,
    pub dpi: u32,
    pub svg_text: bool,
}

#[derive(Clone, Debug)]
pub struct Spec {
    pub lang: Lang,
    pub paper: Paper,
    /// Millimetres across flats; `None` is the largest that fits.
    pub cell: Option<f64>,
    pub match_turned: bool,
    pub arrange: Arrange,
    /// Never empty.
    pub fields: Vec<FieldSpec>,
    pub game: Game,
    pub sections: Vec<SectionSpec>,
    pub wording: Wording,
    pub printing: Printing,
    pub warnings: Vec<Diagnostic>,
    /// Every value that was given, the top level's first.
    pub values: Vec<Typed>,
}

impl Spec {
    /// `entries` are already merged.
    pub fn read(entries: Vec<&Entry>) -> Result<Self> {
        let log = Log::default();
        let mut table = Table::new(entries, Scope::Sheet, Lang::En, &log)?;
        table.lang = table.choice("lang")?.and_then(Lang::from_code).unwrap_or(Lang::En);
        // Both were obeyed when the layers were gathered.
        table.count("format")?;
        table.text("template")?;

        let (game, wording) = (Game::read(&table)?, Wording::read(&table)?);
        let addressed = wording.key.is_some() || matches!(game, Game::SeaBattle { .. });
        let mut fields: Vec<FieldSpec> =
            table.tables("field")?.iter().map(|field| FieldSpec::read(field, addressed)).collect::<Result<_>>()?;
        if fields.is_empty() {
            fields.push(FieldSpec::read(&table, addressed)?);
        }
        let has_no_count = fields.iter().all(|field| field.open_counts() == [true; 2]);
        let cell = cell(&table)?.or(has_no_count.then_some(USUAL_CELL));
        let arrange = match if fields.len() > 1 { table.choice("arrange")? } else { None } {
            Some("row") => Arrange::Row,
            Some("column") => Arrange::Column,
            _ => Arrange::Auto,
        };
        Ok(Self {
            lang: table.lang,
            paper: Paper::read(&table)?,
            match_turned: cell.is_none() && table.is_on("match-turned")?,
            cell,
            arrange,
            fields,
            game,
            sections: table.tables("section")?.iter().map(SectionSpec::read).collect::<Result<_>>()?,
            wording,
            printing: Printing::read(&table)?,
            values: table.values(),
            warnings: log.warnings(),
        })
    }

    /// An error shown at the first of `keys` that the user gave, or else about the first of them.
    pub fn error(&self, keys: &[&str], message: Phrase) -> Diagnostic {
        let given = |key: &&str| self.values.iter().find(|it| it.key == *key && it.rank > tree::Rank::Template);
        match keys.iter().find_map(given) {
            Some(typed) => typed.error(message),
            None => Diagnostic::error(message).about(keys[0]),
        }
    }
}

fn cell(table: &Table<'_, '_>) -> Result<Option<f64>> {
    let to_flats = [1.0, SQRT_3, SQRT_3 / 2.0];
    let mut given = layers::CELL_SIZES.into_iter().zip(to_flats).filter(|(key, _)| table.rank(key).is_some());
    match (given.next(), given.next()) {
        (Some((a, _)), Some((b, _))) => Err(table
            .error(b, say!("two cell sizes at once: `{a}` and `{b}`", "размер соты задан дважды: «{a}» и «{b}»"))
            .hint(say!("keep one: each fixes the others", "оставьте один: остальные из него следуют"))),
        (Some((key, _)), None) if table.typed(key)?.is_some_and(|typed| typed.is("auto")) => Ok(None),
        (Some((key, factor)), None) => Ok(table.measure(key)?.map(|length| length * factor)),
        (None, _) => Ok(None),
    }
}

impl Wording {
    fn read(table: &Table<'_, '_>) -> Result<Self> {
        let too_long =
            || table.error("qr", say!("the link is too long for a QR code", "ссылка слишком длинна для QR-кода"));
        Ok(Self {
            title: table.text("title")?,
            subtitle: table.text("subtitle")?,
            name_line: table.text("name-line")?,
            note: table.text("note")?,
            credit: table.text("credit")?,
            key: table.typed("key")?.filter(|key| !key.is("none") && !key.is("false")),
            ruler: table.switch("ruler")?.unwrap_or(true),
            qr: table.text("qr")?.map(|link| QrCode::new(&link).ok_or_else(too_long)).transpose()?,
            logo: table.typed("logo")?,
            font: table.typed("font")?,
            font_bold: table.typed("font-bold")?,
        })
    }
}

impl Printing {
    pub const USUAL_OVERLAP: f64 = 10.0;

    fn read(table: &Table<'_, '_>) -> Result<Self> {
        let per_page = match table.typed("per-page")? {
            Some(typed) => (table.count("per-page").ok().flatten().filter(|count| *count == 1 || count % 2 == 0))
                .ok_or_else(|| typed.must_be(&say!("1, 2, 4, 6 or 8", "1, 2, 4, 6 или 8")))?,
            None => 1,
        };
        let overlap = || Ok(table.measure("overlap")?.unwrap_or(Self::USUAL_OVERLAP));
        Ok(Self {
            rules: table.is_on("rules")?,
            pieces: table.is_on("pieces")?,
            copies: table.count("copies")?.unwrap_or(1) as usize,
            per_page: per_page as usize,
            tile: table.is_on("tile")?.then(overlap).transpose()?,
            mono: table.is_on("mono")?,
            dpi: table.count("dpi")?.unwrap_or(300) as u32,
            svg_text: table.is_on("svg-text")?,
        })
    }
}
