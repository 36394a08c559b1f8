//! What the engine reports to the sheet maker about a sheet. `web/src/reports.ts` is made from these types.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{
    form::{KeyState, states},
    palette::{Ink, inks_on},
    problem::Problem,
    surface::{Surface, surfaces},
};
use crate::{
    Diagnostic, Document, Sheet, api::document::Report, compose::hides_something, i18n::say,
    page::Bookmark,
};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Summary {
    report: Report,
    /// Each page's width and height, in millimetres.
    sizes: Vec<(f64, f64)>,
    /// How many sheets are printed, however many share a page.
    sheets: usize,
    warnings: Vec<Problem>,
    values: BTreeMap<&'static str, KeyState>,
    /// The fields that can be drawn on, on the page that was asked for.
    surfaces: Vec<Surface>,
    counts: [u16; 2],
    /// The inks that the sheet's fields use.
    inks: Vec<Ink>,
    /// The players' copy differs from the referee's.
    has_secrets: bool,
    /// In a book of puzzles, the first page that has any, counted from 0.
    first_puzzle_page: usize,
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
            surfaces: surfaces(document, page),
            inks: inks_on(&document.spec),
            has_secrets: document.redacted.has_secrets || hides_something(&document.spec.table),
            first_puzzle_page: first_puzzle_page(document),
            counts: document.counts.values,
        })
    }
}

fn first_puzzle_page(document: &Document) -> usize {
    let titles = [say!(puzzles_title), say!(variant_number, number = 1usize)];
    let titles = titles.map(|title| title.of(document.spec.lang));
    let is_of_puzzles = |mark: &Bookmark| titles.iter().any(|it| mark.title.starts_with(it));
    let mut pages = document.pages.iter();
    pages
        .position(|page| page.bookmarks.iter().any(is_of_puzzles))
        .unwrap_or(0)
}

#[cfg(test)]
#[test]
fn the_sheet_makers_types_are_these() {
    use ts_rs::TS;

    use super::{command, drawing, form, inspection, problem::Message, table};
    use crate::{
        api::document::{CellSize, FieldReport, PaperReport},
        render::display_list,
    };
    let config = ts_rs::Config::default();
    macro_rules! declarations {
        ($($type:ty),+) => { [$(format!("export {}\n\n", <$type>::decl(&config))),+].concat() };
    }
    let types = declarations!(
        Problem,
        Message,
        Summary,
        Surface,
        Report,
        PaperReport,
        CellSize,
        FieldReport,
        form::Topic,
        form::Control,
        form::ControlKind,
        KeyState,
        command::Command,
        command::Target,
        command::Edit,
        command::Selected,
        table::TablePreview,
        table::TableUse,
        table::Column,
        drawing::Touch,
        drawing::Kind,
        drawing::Style,
        Ink,
        inspection::Inspection,
        inspection::Found,
        display_list::DisplayList,
        display_list::Shape,
        display_list::Paint,
        display_list::Frame
    );
    crate::reference_tests::expect("web/src/reports.ts", |_| {
        format!(
            "// Made from the Rust types by `UPDATE_DOCS=1 cargo test --lib`.\n\n{}\n",
            types.trim_end()
        )
    });
}
