//! One listed sheet as its files: each language on each paper, in each format.

use super::{
    Loader, Settings, Store,
    catalogue::Listing,
    customise, links,
    printing::{Preview, Printing},
    qr,
    variants::{self, paper_name},
};
use crate::{
    Document, Format, Sheet,
    book::QrCode,
    cli::inputs,
    diagnostic::{Diagnostic, Result, os_error},
    geom::Size,
    input::{
        keys::{PaperKeys, WordingKeys},
        spec::Spec,
    },
    sheet::Surroundings,
    wording::{Lang, Phrase, say},
};

/// A sheet with more pages is offered as PDF only.
const MOST_PICTURES: usize = 12;

/// A sheet in one language on one paper. Its files are paths from the site's root.
pub struct Edition {
    pub lang: Lang,
    pub paper: String,
    pub title: Option<String>,
    pub credit: Option<String>,
    /// Across flats, in millimetres.
    pub cell: f64,
    pub pages: usize,
    /// Of the preview.
    pub page_size: Size,
    pub printing: Printing,
    pub pdf: String,
    pub kit: Option<String>,
    pub svg: Vec<String>,
    pub png: Vec<String>,
    /// One for each language.
    pub preview: String,
    /// The sheet as the sheet maker's address holds it.
    pub link: String,
}

/// What tells the files of one edition from those of the others.
struct EditionName {
    lang: Lang,
    paper: String,
}

impl EditionName {
    /// `sheet` is the present name of the sheet, or a former one.
    fn path(&self, sheet: &str, ending: &str) -> String {
        let code = self.lang.code();
        let paper = self.paper.to_lowercase();
        links::of_sheet(sheet, &format!("{sheet}-{code}-{paper}{ending}"))
    }
}

/// The paths of an edition's pages as pictures.
#[derive(Default)]
struct Pictures {
    svg: Vec<String>,
    png: Vec<String>,
}

pub struct Published<'a> {
    pub listing: &'a Listing,
    /// Never empty. The first is what the sheet's links lead to.
    pub editions: Vec<Edition>,
    /// The files that a reader may want to keep.
    pub downloads: Vec<String>,
    store: &'a dyn Store,
    pub warnings: Vec<Diagnostic>,
}

impl<'a> Published<'a> {
    pub fn new(
        listing: &'a Listing,
        settings: &Settings,
        load: Loader<'_>,
        store: &'a dyn Store,
    ) -> Result<Self> {
        let name = &listing.names[0];
        let mut published = Self {
            listing,
            editions: Vec::new(),
            downloads: Vec::new(),
            store,
            warnings: Vec::new(),
        };
        let whose = || say!(about_sheet_hint, name);
        published
            .fill(settings, load)
            .map_err(|error| error.hint(whose()))?;
        published
            .warnings
            .dedup_by(|a, b| a.message(Lang::En) == b.message(Lang::En));
        published.warnings = published
            .warnings
            .into_iter()
            .map(|warning| warning.hint(whose()))
            .collect();
        Ok(published)
    }

    /// Makes every edition, and the QR code.
    fn fill(&mut self, settings: &Settings, load: Loader<'_>) -> Result<()> {
        let sheet = self.sheet(settings, load)?;
        for path in sheet.named_files() {
            inputs::protect(&path);
        }
        let spec = Spec::read(sheet.table()?).map_err(|error| {
            error.located(&sheet.table().map(|table| table.given()).unwrap_or_default())
        })?;
        for variant in variants::all(self.listing, &spec)? {
            let code = variant.lang.code();
            let paper = paper_name(variant.paper);
            let mut sheet = sheet.clone();
            if variant.lang != spec.lang {
                sheet = sheet.set(WordingKeys::lang, code)?;
            }
            if variant.paper != spec.setup.paper.size {
                sheet = sheet.set(PaperKeys::paper, paper.to_lowercase())?;
            }
            match sheet.layout_with(load) {
                Ok(document) => self.add(&sheet, &document, settings, load)?,
                Err(error) if variant.is_required => return Err(error),
                Err(error) => self.left_out(say!(edition, code, paper), &error),
            }
        }
        if let Some(code) = self.short_url(settings).and_then(|url| QrCode::new(&url)) {
            let name = &self.listing.names[0];
            let files =
                qr::files(&code).map_err(|cause| super::failed(&links::qr(name, "svg"), &cause))?;
            self.keep(links::qr(name, "svg"), files.svg)?;
            self.keep(links::qr(name, "png"), files.png)?;
        }
        Ok(())
    }

    fn short_url(&self, settings: &Settings) -> Option<String> {
        settings
            .base_url
            .as_ref()
            .map(|base| base.typed(&links::short(&self.listing.shorts[0])))
    }

    fn sheet(&mut self, settings: &Settings, load: Loader<'_>) -> Result<Sheet> {
        let sheet = match &self.listing.file {
            Some(file) => {
                let name = file.path().to_string_lossy().into_owned();
                let unread = |cause| file.error(say!(cannot_read, name, cause = os_error(&cause)));
                Sheet::from_file(&name, load(&file.path()).map_err(unread)?)?
            }
            None => Sheet::BLANK,
        };
        let sheet = sheet.with(self.listing.overrides.clone())?;
        let typed = self.listing.qr_on_sheet.as_ref();
        let wants_qr = match typed {
            Some(typed) => typed.switch()?,
            None => settings.qr_on_sheet,
        };
        if wants_qr {
            if let Some(url) = self.short_url(settings) {
                return sheet.set(WordingKeys::qr, url);
            }
            if let Some(typed) = typed {
                self.warnings
                    .push(typed.error(say!(idle_qr)).into_warning());
            }
        }
        Ok(sheet)
    }

    fn left_out(&mut self, what: Phrase, error: &Diagnostic) {
        let cause = error.phrase();
        self.warnings
            .push(Diagnostic::warning(say!(edition_left_out, what, cause)));
    }

    /// Stores the files of one edition, unless another variant has given the same.
    fn add(
        &mut self,
        sheet: &Sheet,
        document: &Document,
        settings: &Settings,
        load: Loader<'_>,
    ) -> Result<()> {
        let name = &self.listing.names[0];
        let spec = &document.spec;
        let lang = spec.lang;
        let paper = if spec.setup.paper.is_fit {
            "fit".to_owned()
        } else {
            paper_name(spec.setup.paper.size)
        };
        let edition_name = EditionName { lang, paper };
        let pdf_path = edition_name.path(name, ".pdf");
        if self.downloads.contains(&pdf_path) {
            return Ok(());
        }
        self.warnings.extend_from_slice(document.warnings());
        let pdf = document.pdf()?;
        // The first edition is also what the sheet's own links give.
        if self.editions.is_empty() {
            for name in &self.listing.names {
                self.store.put(&links::long(name), &pdf)?;
            }
        }
        self.put_under_former_names(&edition_name, ".pdf", &pdf)?;
        let kit = self.add_kit(sheet, &edition_name, load)?;
        let Pictures { svg, png } = self.add_pictures(document, &edition_name)?;
        let shown = Preview::of(sheet, document, load);
        let preview = self.add_preview(&shown, lang)?;
        let edition = Edition {
            lang,
            title: spec
                .wording
                .heading
                .title
                .as_ref()
                .map(|_| document.title()),
            credit: spec.setup.credit.clone(),
            cell: document.fields()[0].across_flats,
            page_size: shown.page.size,
            printing: Printing::of(document)?,
            link: if settings.has_editor {
                customise::link(name, sheet, load, self.store)?
            } else {
                String::new()
            },
            pdf: self.keep(pdf_path, pdf)?,
            paper: edition_name.paper,
            pages: document.page_count(),
            kit,
            svg,
            png,
            preview,
        };
        self.editions.push(edition);
        Ok(())
    }

    /// Keeps a file at the addresses that it had before the sheet was renamed.
    fn put_under_former_names(
        &self,
        edition: &EditionName,
        ending: &str,
        bytes: &[u8],
    ) -> Result<()> {
        for former in &self.listing.names[1..] {
            self.store.put(&edition.path(former, ending), bytes)?;
        }
        Ok(())
    }

    /// Stores the sheet's kit, if it has one that can be laid out, and gives its path.
    fn add_kit(
        &mut self,
        sheet: &Sheet,
        edition: &EditionName,
        load: Loader<'_>,
    ) -> Result<Option<String>> {
        let Some(kit) = sheet.kit(Surroundings::usual(load))? else {
            return Ok(None);
        };
        let pdf = match kit.layout_with(load) {
            Ok(document) => document.pdf()?,
            Err(error) => {
                self.left_out(say!(the_kit), &error);
                return Ok(None);
            }
        };
        self.put_under_former_names(edition, "-kit.pdf", &pdf)?;
        let path = edition.path(&self.listing.names[0], "-kit.pdf");
        self.keep(path, pdf).map(Some)
    }

    /// Stores each page as SVG and as PNG, unless the document is long or a book of puzzles.
    fn add_pictures(&mut self, document: &Document, edition: &EditionName) -> Result<Pictures> {
        let mut pictures = Pictures::default();
        let pages = document.page_count();
        if pages > MOST_PICTURES || !document.puzzles.is_empty() {
            return Ok(pictures);
        }
        let name = &self.listing.names[0];
        for page in 0..pages {
            let number = if pages > 1 {
                format!("-{}", page + 1)
            } else {
                String::new()
            };
            let path = edition.path(name, &format!("{number}.svg"));
            pictures.svg.push(self.keep(path, document.svg(page)?)?);
            if document.check(Format::Png).is_ok() {
                let path = edition.path(name, &format!("{number}.png"));
                pictures.png.push(self.keep(path, document.png(page)?)?);
            }
        }
        Ok(pictures)
    }

    /// Stores the preview for `lang`, unless an earlier edition has, and gives its path.
    fn add_preview(&self, preview: &Preview, lang: Lang) -> Result<String> {
        let file = format!("preview-{}.png", lang.code());
        let path = links::of_sheet(&self.listing.names[0], &file);
        if self.editions.iter().all(|edition| edition.preview != path) {
            let png = preview
                .png()
                .map_err(|cause| super::failed(&path, &cause))?;
            self.store.put(&path, &png)?;
        }
        Ok(path)
    }

    /// Stores a file as one of the downloads, and gives its path back.
    fn keep(&mut self, path: String, bytes: Vec<u8>) -> Result<String> {
        self.store.put(&path, &bytes)?;
        self.downloads.push(path.clone());
        Ok(path)
    }

    /// The first edition in `lang`, or else the first of all.
    pub fn edition(&self, lang: Lang) -> &Edition {
        self.editions
            .iter()
            .find(|edition| edition.lang == lang)
            .unwrap_or(&self.editions[0])
    }
}
