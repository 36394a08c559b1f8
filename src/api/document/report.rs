//! What `hexsheet check` and the sheet maker report about a document. Lengths are in millimetres.

use serde::Serialize;

use super::Document;
use crate::{
    content::page_setup::Paper,
    geom::{SQRT_3, Size},
};

/// One field's cells. Lengths are in millimetres.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct FieldSize {
    /// How many cells the field has.
    pub cells: usize,
    /// A cell's width from edge to opposite edge.
    pub across_flats: f64,
    /// The length of one edge.
    pub side: f64,
    /// A cell's width from corner to opposite corner.
    pub across_corners: f64,
}

impl FieldSize {
    pub(super) fn new(cells: usize, flats: f64) -> Self {
        Self {
            cells,
            across_flats: flats,
            side: flats / SQRT_3,
            across_corners: 2.0 * flats / SQRT_3,
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Report {
    pub title: String,
    pub pages: usize,
    pub paper: PaperReport,
    pub cells: usize,
    /// The first field's cell size. A document of text alone has none.
    pub cell_mm: Option<CellSize>,
    pub fields: Vec<FieldReport>,
    pub smallest_label_pt: Option<f64>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PaperReport {
    pub name: Option<&'static str>,
    pub width_mm: f64,
    pub height_mm: f64,
}

#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CellSize {
    pub across_flats: f64,
    pub side: f64,
    pub across_corners: f64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FieldReport {
    pub cells: usize,
    pub cell_mm: CellSize,
}

impl Document {
    pub(crate) fn report(&self) -> Report {
        let round = |value: f64| (value * 1000.0).round() / 1000.0;
        let (width, height) = self.page_size();
        let size = |it: FieldSize| CellSize {
            across_flats: round(it.across_flats),
            side: round(it.side),
            across_corners: round(it.across_corners),
        };
        let fields: Vec<FieldReport> = self
            .fields()
            .into_iter()
            .map(|field| FieldReport {
                cells: field.cells,
                cell_mm: size(field),
            })
            .collect();
        Report {
            title: self.title(),
            pages: self.page_count(),
            paper: PaperReport {
                name: Paper::name_of(Size::new(width, height)),
                width_mm: round(width),
                height_mm: round(height),
            },
            cells: fields.iter().map(|field| field.cells).sum(),
            cell_mm: fields.first().map(|field| field.cell_mm),
            fields,
            smallest_label_pt: self.smallest_label().map(round),
        }
    }
}
