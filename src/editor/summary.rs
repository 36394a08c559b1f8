//! What the sheet maker is told of a sheet. `web/src/reports.ts` is made from these types.

use std::collections::BTreeMap;

use serde::Serialize;

use super::form::{KeyState, states};
use crate::{
    Diagnostic, Document, Lang, Sheet, book::Counts, games::vocabulary, geom::Point,
    input::keys::Kind, sheet::document::Report,
};

/// A page with more cells is not drawn on by hand.
const MOST_TARGETS: usize = 5_000;

/// An error or a warning, in both languages.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Problem {
    code: &'static str,
    /// The control that it belongs to. `None` for a key inside a table, which only the text has.
    key: Option<String>,
    line: Option<usize>,
    en: Told,
    ru: Told,
    /// For each hint, the keys that carry it out. A key with no value is taken out.
    remedies: Vec<Vec<(&'static str, Option<String>)>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Told {
    message: String,
    hints: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Summary {
    report: Report,
    /// Of each page, in millimetres.
    sizes: Vec<(f64, f64)>,
    /// Copies, each of which may hold several.
    sheets: usize,
    warnings: Vec<Problem>,
    values: BTreeMap<&'static str, KeyState>,
    /// The first field's cells on the page that was asked for, holes included.
    targets: Vec<Target>,
    counts: [u16; 2],
}

/// A cell to draw on, in the page's millimetres.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Target {
    address: String,
    centre: (f32, f32),
    corners: [(f32, f32); 6],
}

impl Problem {
    /// `toml` is the text that it is about.
    pub fn new(diagnostic: &Diagnostic, toml: &str) -> Self {
        let told = |lang: Lang| Told {
            message: diagnostic.message(lang).to_owned(),
            hints: diagnostic.hints(lang).map(str::to_owned).collect(),
        };
        let is_in_table = diagnostic.line().is_some_and(|line| {
            toml.lines()
                .take(line)
                .any(|text| text.trim_start().starts_with("[[") || text.contains("[{"))
        });
        let has_control = |key: &&str| {
            !is_in_table
                && vocabulary()
                    .key(key)
                    .is_some_and(|key| key.is_simple() && !matches!(key.kind, Kind::Tables(_)))
        };
        Self {
            code: diagnostic.code(),
            key: diagnostic.key().filter(has_control).map(str::to_owned),
            line: diagnostic.line(),
            en: told(Lang::En),
            ru: told(Lang::Ru),
            remedies: diagnostic
                .remedies()
                .iter()
                .map(|hint| hint.remedy.clone())
                .collect(),
        }
    }
}

impl Summary {
    pub fn new(
        toml: &str,
        sheet: &Sheet,
        document: &Document,
        page: usize,
    ) -> Result<Self, Diagnostic> {
        Ok(Self {
            report: document.report(),
            sizes: (0..)
                .map_while(|page| document.size_of_page(page))
                .collect(),
            sheets: document.sheets,
            warnings: document
                .warnings()
                .iter()
                .map(|warning| Problem::new(warning, toml))
                .collect(),
            values: states(sheet, Some(document))?,
            targets: targets(document, page, document.counts).unwrap_or_default(),
            counts: document.counts.values,
        })
    }
}

fn targets(document: &Document, page: usize, counts: Counts) -> Option<Vec<Target>> {
    let field = &document.spec.fields[0];
    if !document.puzzles.is_empty() || field.grid.count(counts) > MOST_TARGETS as u64 {
        return None;
    }
    let places = &document.pages.get(page)?.places;
    let place = places.iter().find(|place| place.figure == 0)?;
    let addressing = place.addressing.as_ref()?;
    let whole = field.grid.board(counts);
    let shown = if field.crop.is_empty() {
        &whole
    } else {
        &place.board
    };
    let pair = |point: Point| (place.point(point).x as f32, place.point(point).y as f32);
    let target = |&cell| Target {
        address: addressing.write(cell),
        centre: pair(place.lattice.centre(cell)),
        corners: place.lattice.corners(cell).map(pair),
    };
    Some(shown.cells().iter().map(target).collect())
}

#[cfg(test)]
#[test]
fn the_sheet_makers_types_are_these() {
    use ts_rs::TS;

    use super::{draw, form};
    use crate::sheet::document::{CellSize, FieldReport, PaperReport};
    let config = ts_rs::Config::default();
    macro_rules! declarations {
        ($($type:ty),+) => { [$(format!("export {}\n\n", <$type>::decl(&config))),+].concat() };
    }
    let types = declarations!(
        Problem,
        Told,
        Summary,
        Target,
        Report,
        PaperReport,
        CellSize,
        FieldReport,
        form::Topic,
        form::Control,
        form::Palette,
        KeyState,
        draw::Gesture,
        draw::Tool
    );
    crate::reference_tests::expect("web/src/reports.ts", |_| {
        format!(
            "// Made from the Rust types by `UPDATE_DOCS=1 cargo test --lib`.\n\n{}\n",
            types.trim_end()
        )
    });
}
