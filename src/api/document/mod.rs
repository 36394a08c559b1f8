//! Finished pages, and their bytes in each format.

mod format;
mod report;

use std::{
    io::{self, Write},
    path::PathBuf,
    sync::Arc,
};

pub use format::Format;
#[cfg(test)]
pub use report::{CellSize, FieldReport, PaperReport};
pub use report::{FieldSize, Report};

use crate::{
    compose::KeyUsage,
    config::{
        keys::{PageKeys, WordingKeys},
        spec::{Redacted, Spec},
    },
    diagnostic::{Diagnostic, Result, os_error},
    games::PuzzleReport,
    geom::{PT, Point},
    hex::{Board, Cell},
    i18n::say,
    layout::Field,
    limits,
    page::{Flip, Page, Sharing},
    render::{self, About},
};

/// A sheet laid out on one page or more.
pub struct Document {
    pub(crate) spec: Arc<Spec>,
    /// Never empty.
    pub(crate) pages: Vec<Page>,
    pub(crate) fields: Vec<Field>,
    /// In millimetres.
    pub(crate) smallest_label: Option<f64>,
    pub(crate) warnings: Vec<Diagnostic>,
    /// See [`crate::diagnostic::Sink::note`].
    pub(crate) notes: Vec<crate::i18n::Phrase>,
    /// The numbers of columns and rows that were chosen where the sheet gives none.
    pub(crate) counts: crate::content::Counts,
    pub(crate) key_usage: KeyUsage,
    /// How many sheets are printed, however many share a page.
    pub(crate) sheets: usize,
    pub(crate) puzzles: Vec<PuzzleReport>,
    /// The files that the document's parts and figures name.
    pub(crate) named_files: Vec<PathBuf>,
    /// The private content that was left out of any of the document's sheets and figures.
    pub(crate) redacted: Redacted,
}

impl Document {
    /// How many groups of this name the pages have.
    #[cfg(feature = "cli")]
    pub(crate) fn count_groups(&self, name: &str) -> usize {
        let drawings = self.pages.iter().flat_map(|page| &page.drawings);
        let groups = drawings.flat_map(|placed| &placed.drawing.groups);
        groups.filter(|group| group.name == name).count()
    }

    /// How many booklets the pages are folded into.
    #[cfg(feature = "cli")]
    pub(crate) fn booklet_count(&self) -> usize {
        let noted = self.count_groups("how-to-fold");
        noted.max(usize::from(self.spec.setup.is_booklet))
    }

    /// The title with its subtitle, or a plain name for a sheet that has neither.
    pub fn title(&self) -> String {
        // A page that is cropped to its drawing does not print its template's title, but keeps it.
        let keys: &WordingKeys = self.spec.keys();
        let parts = [keys.title.get(), keys.subtitle.get()];
        let in_one_line = |part: &String| Vec::from_iter(part.split_whitespace()).join(" ");
        let title = Vec::from_iter(parts.iter().flatten().map(in_one_line)).join(". ");
        if title.is_empty() {
            // A document of parts goes by its first chapter.
            let first = self.pages[0]
                .bookmarks
                .first()
                .filter(|_| self.spec.table.has_parts());
            first.map_or_else(|| say!(untitled).of(self.spec.lang), |it| it.title.clone())
        } else {
            title
        }
    }

    /// The number of pages: at least one.
    pub fn page_count(&self) -> usize {
        self.pages.len()
    }

    /// The width and the height of the first page, in millimetres.
    pub fn page_size(&self) -> (f64, f64) {
        let size = self.pages[0].size;
        (size.w, size.h)
    }

    /// The width and the height of one page, counted from 0, in millimetres.
    pub fn size_of_page(&self, page: usize) -> Option<(f64, f64)> {
        self.pages.get(page).map(|page| (page.size.w, page.size.h))
    }

    /// The sheet's fields, in the file's order. Only a document of parts may have none.
    pub fn fields(&self) -> Vec<FieldSize> {
        self.fields
            .iter()
            .map(|field| FieldSize::new(field.board.cells().len(), field.flats))
            .collect()
    }

    /// The board of a field, counted from 0.
    pub fn board(&self, field: usize) -> Option<&Board> {
        self.fields.get(field).map(|field| &*field.board)
    }

    /// The address of a cell of [`Self::board`].
    pub fn address(&self, field: usize, cell: Cell) -> Option<String> {
        let field = self
            .fields
            .get(field)
            .filter(|field| field.board.contains(cell))?;
        Some(field.addressing.as_ref()?.write(cell))
    }

    /// The cell of [`Self::board`] that has this address.
    pub fn cell(&self, field: usize, address: &str) -> Option<Cell> {
        let field = self.fields.get(field)?;
        field.addressing.as_ref()?.read(address, &field.board).ok()
    }

    /// The cell at a point of a page, in millimetres from its top left corner, and the number of
    /// its figure.
    pub fn cell_at(&self, page: usize, x: f64, y: f64) -> Option<(usize, Cell)> {
        self.pages
            .get(page)?
            .places
            .iter()
            .find_map(|place| Some((place.figure, place.cell_at(Point::new(x, y))?)))
    }

    /// The size in points of the board's smallest labels, if it has any.
    pub fn smallest_label(&self) -> Option<f64> {
        self.smallest_label.map(|em| em / PT)
    }

    /// What the user should know before printing.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// All pages as one PDF.
    pub fn pdf(&self) -> Result<Vec<u8>> {
        self.bytes(Format::Pdf, 0)
    }

    /// Like [`Self::pdf`], with `words` on the first page as a link to `url`. `None` if they do not fit.
    #[cfg(feature = "cli")]
    pub(crate) fn pdf_with_link(&self, words: &str, url: &str) -> Result<Option<Vec<u8>>> {
        let mut pages = self.pages.clone();
        if crate::impose::link_line::add(&mut pages[0], &self.spec.setup, words, url).is_none() {
            return Ok(None);
        }
        let mut bytes = Vec::new();
        render::pdf::write(&pages, &self.about(), &mut bytes).map_err(failed)?;
        Ok(Some(bytes))
    }

    /// One page, counted from 0, as an SVG.
    pub fn svg(&self, page: usize) -> Result<Vec<u8>> {
        self.bytes(Format::Svg, page)
    }

    /// One page, counted from 0, as a PNG at the sheet's `dpi`.
    pub fn png(&self, page: usize) -> Result<Vec<u8>> {
        self.bytes(Format::Png, page)
    }

    /// Writes one page, counted from 0, or all of them if the format holds several.
    pub fn write(&self, format: Format, page: usize, mut out: impl Write) -> Result<()> {
        self.page(page)?;
        self.check(format)?;
        self.write_checked(format, page, &mut out).map_err(failed)
    }

    pub(crate) fn bytes(&self, format: Format, page: usize) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.write(format, page, &mut bytes).map(|()| bytes)
    }

    /// [`Self::write`] for a caller that knows that `page` exists and has called [`Self::check`].
    pub(crate) fn write_checked(
        &self,
        format: Format,
        page: usize,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let page = &self.pages[page];
        let is_transparent = self
            .spec
            .setup
            .background
            .is_some_and(|color| !color.is_opaque());
        match format {
            Format::Svg => render::svg::write(page, &self.about(), self.spec.svg_text, out),
            #[cfg(any(feature = "pdf", not(target_family = "wasm")))]
            Format::Pdf => render::pdf::write(&self.pages, &self.about(), out),
            #[cfg(all(not(feature = "pdf"), target_family = "wasm"))]
            Format::Pdf => Err(io::ErrorKind::Unsupported.into()),
            Format::Png => render::png::write(page, self.spec.dpi.into(), is_transparent, out),
        }
    }

    /// One page as a PNG whose longer side has `pixels`.
    #[cfg(test)]
    pub(crate) fn preview(&self, page: usize, pixels: u32) -> Vec<u8> {
        render::png::preview(&self.pages[page], pixels).expect("memory takes all bytes")
    }

    /// Refuses a PNG past the limit on pixels.
    pub(crate) fn check(&self, format: Format) -> Result<()> {
        let dpi = self.spec.dpi;
        let sizes = self.pages.iter().map(|page| page.size);
        let size = sizes
            .max_by(|a, b| a.area().total_cmp(&b.area()))
            .unwrap_or_default();
        let (width, height) = render::png::pixels(size, dpi.into());
        if format != Format::Png || u64::from(width) * u64::from(height) <= limits::PNG_PIXELS {
            return Ok(());
        }
        let max = limits::PNG_PIXELS / 1_000_000;
        let highest = ((limits::PNG_PIXELS as f64 / size.area()).sqrt() * 25.4 - 0.1).floor();
        let error =
            Diagnostic::error(say!(png_too_large, dpi, width, height, max)).about(&[PageKeys::dpi]);
        Err(error
            .remedy(
                say!(png_too_large_hint, highest),
                &[(PageKeys::dpi, &highest.to_string())],
            )
            .located(&self.spec.table.given()))
    }

    pub(crate) fn page(&self, index: usize) -> Result<&Page> {
        let count = self.page_count();
        self.pages
            .get(index)
            .ok_or_else(|| Diagnostic::error(say!(no_such_page, index, count)))
    }

    fn about(&self) -> About {
        let is_two_sided = |page: &&Page| {
            self.spec.setup.is_booklet || matches!(page.sharing, Sharing::Next | Sharing::Previous)
        };
        About {
            title: self.title(),
            author: self.spec.author.clone(),
            has_layers: self.spec.setup.press.is_none_or(|it| !it.rules().is_flat),
            lang: self.spec.lang.code(),
            flip: self
                .pages
                .iter()
                .find(is_two_sided)
                .map(|page| Flip::sideways(page.size)),
        }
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

fn failed(cause: io::Error) -> Diagnostic {
    Diagnostic::error(say!(cannot_render, cause = os_error(&cause)))
}
