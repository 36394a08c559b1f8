//! Finished pages, and their bytes in each format.

use crate::{
    diagnostic::{Diagnostic, Result, say},
    geom::{PT, SQRT_3},
    layout::{self, Layout, Loader},
    limits,
    page::Page,
    render::{self, About, Failure},
    spec::Spec,
};

/// One field's cells. Lengths are in millimetres.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct FieldSize {
    /// How many cells it has.
    pub cells: usize,
    /// A cell's width from edge to opposite edge.
    pub across_flats: f64,
    /// The length of one edge.
    pub side: f64,
    /// A cell's width from corner to opposite corner.
    pub across_corners: f64,
}

/// A sheet laid out on one page or more.
pub struct Document {
    pub(crate) spec: Spec,
    pub(crate) layout: Layout,
}

impl Document {
    pub(crate) fn new(spec: Spec, load: Loader<'_>) -> Result<Self> {
        Ok(Self { layout: layout::lay_out(&spec, load)?, spec })
    }

    /// The title with its subtitle, or a plain name for a sheet that has neither.
    pub fn title(&self) -> String {
        let parts = [&self.spec.wording.title, &self.spec.wording.subtitle].into_iter().flatten();
        let title =
            parts.map(|part| part.split_whitespace().collect::<Vec<_>>().join(" ")).collect::<Vec<_>>().join(". ");
        if title.is_empty() { self.spec.lang.pick("Hex board", "Доска из сот").to_owned() } else { title }
    }

    /// The number of pages: at least one.
    pub fn page_count(&self) -> usize {
        self.layout.pages.len()
    }

    /// The width and the height of every page, in millimetres.
    pub fn page_size(&self) -> (f64, f64) {
        let size = self.layout.pages[0].size;
        (size.w, size.h)
    }

    /// The sheet's fields, in the file's order: at least one.
    pub fn fields(&self) -> Vec<FieldSize> {
        let size = |&(cells, flats): &(usize, f64)| FieldSize {
            cells,
            across_flats: flats,
            side: flats / SQRT_3,
            across_corners: 2.0 * flats / SQRT_3,
        };
        self.layout.fields.iter().map(size).collect()
    }

    /// The size in points of the board's smallest labels, if it has any.
    pub fn smallest_label(&self) -> Option<f64> {
        self.layout.smallest_label.map(|em| em / PT)
    }

    /// What the user should know before printing.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.layout.warnings
    }

    /// All pages as one PDF.
    pub fn pdf(&self) -> Result<Vec<u8>> {
        render::pdf::render(&self.layout.pages, &self.about()).map_err(failed)
    }

    /// One page, counted from 0, as an SVG.
    pub fn svg(&self, page: usize) -> Result<Vec<u8>> {
        self.svg_with(page, self.spec.printing.svg_text)
    }

    pub(crate) fn svg_with(&self, page: usize, as_text: bool) -> Result<Vec<u8>> {
        render::svg::render(self.page(page)?, &self.about(), as_text).map_err(failed)
    }

    /// Like [`Self::svg`], without holding the whole file in memory.
    #[cfg(feature = "cli")]
    pub(crate) fn write_svg(&self, page: usize, out: &mut dyn std::io::Write) -> std::io::Result<()> {
        render::svg::write(&self.layout.pages[page], &self.about(), self.spec.printing.svg_text, out)
    }

    /// One page, counted from 0, as a PNG at the sheet's `dpi`.
    pub fn png(&self, page: usize) -> Result<Vec<u8>> {
        self.check_png()?;
        render::png::render(self.page(page)?, self.spec.printing.dpi.into()).map_err(failed)
    }

    /// One page as a PNG whose longer side has `pixels`.
    pub(crate) fn preview(&self, page: usize, pixels: u32) -> Result<Vec<u8>> {
        let (width, height) = self.page_size();
        render::png::render(self.page(page)?, f64::from(pixels) * 25.4 / width.max(height)).map_err(failed)
    }

    /// Refuses a PNG past the limit on pixels.
    pub(crate) fn check_png(&self) -> Result<()> {
        let (size, dpi) = (self.layout.pages[0].size, self.spec.printing.dpi);
        let (width, height) = render::png::pixels(size, dpi.into());
        if u64::from(width) * u64::from(height) <= limits::PNG_PIXELS {
            return Ok(());
        }
        let (most, highest) =
            (limits::PNG_PIXELS / 1_000_000, (limits::PNG_PIXELS as f64 / size.w / size.h).sqrt() * 25.4 - 0.1);
        let highest = highest.floor();
        let message = say!(
            "at {dpi} dpi the PNG would have {width} × {height} pixels, past the limit of {most} million",
            "при {dpi} dpi в PNG выйдет {width} × {height} точек, а предел — {most} млн"
        );
        let hint =
            say!("use --dpi {highest} or less, or PDF or SVG", "укажите не больше {highest} dpi или выберите PDF");
        Err(self.spec.error(&["dpi"], message).hint(hint))
    }

    pub(crate) fn page(&self, index: usize) -> Result<&Page> {
        let count = self.page_count();
        self.layout.pages.get(index).ok_or_else(|| {
            Diagnostic::error(say!(
                "there is no page {index}: there are {count}, counted from 0",
                "страницы {index} нет"
            ))
        })
    }

    fn about(&self) -> About {
        About { title: self.title(), lang: self.spec.lang.code() }
    }
}

impl std::fmt::Debug for Document {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Document")
            .field("title", &self.title())
            .field("pages", &self.page_count())
            .finish_non_exhaustive()
    }
}

fn failed(cause: Failure) -> Diagnostic {
    Diagnostic::error(say!("{cause}", "не удалось собрать файл: {cause}"))
}
