//! One listed sheet as its files: each language on each paper, in each format.

use std::collections::BTreeSet;

use super::{
    Publisher, customise,
    printing::{self, Printing},
    qr,
    variants::{self, paper_name},
};
use crate::{
    Document, Format, Sheet,
    catalogue::{Listing, links},
    config::keys::{FileKeys, PaperKeys, WordingKeys},
    content::QrCode,
    diagnostic::{Diagnostic, Result},
    geom::Size,
    i18n::{Lang, Phrase, say},
    page::Page,
    pipeline::bundle::Bundle,
    registry::read_spec,
    render,
};

/// A sheet with more pages is offered as PDF only.
const MAX_PICTURES: usize = 12;
/// The longer side of a preview, in pixels.
const PREVIEW: u32 = 1400;

/// A sheet in one language on one paper. Its files are paths from the site's root.
pub struct Edition {
    /// Such as `en-letter`.
    pub id: String,
    /// What follows a short link to lead to this edition: nothing, `en/` or `en-letter/`.
    pub after_short: String,
    /// The PDF that the edition's short link leads to.
    pub linked: String,
    /// The paths of that link's QR code as SVG and PNG. Only the first edition in each language has them.
    pub qr: Vec<String>,
    pub lang: Lang,
    pub paper: String,
    pub title: Option<String>,
    pub credit: Option<String>,
    /// The cell size across flats, in millimetres. A document of parts has no one size.
    pub cell: Option<f64>,
    pub pages: usize,
    /// The size of the page that the preview shows.
    pub page_size: Size,
    pub printing: Printing,
    pub pdf: String,
    pub kit: Option<String>,
    pub svg: Vec<String>,
    pub png: Vec<String>,
    /// The preview picture, which all editions in one language share.
    pub preview: String,
    /// The end of the sheet maker's URL that opens this edition, if it can be opened there.
    pub link: Option<String>,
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
    /// Each edition has a QR code of its short link printed on it.
    pub has_own_qr: bool,
    /// The files that a reader may want to keep.
    pub downloads: Vec<String>,
    publisher: Publisher<'a>,
    bundle: Bundle,
    pub warnings: Vec<Diagnostic>,
    /// Notes on what was left out as private.
    pub notes: Vec<Phrase>,
}

impl<'a> Published<'a> {
    pub fn new(publisher: Publisher<'a>, listing: &'a Listing) -> Result<Self> {
        let name = &listing.names[0];
        let mut published = Self {
            listing,
            editions: Vec::new(),
            has_own_qr: false,
            downloads: Vec::new(),
            publisher,
            bundle: Bundle::default(),
            warnings: Vec::new(),
            notes: Vec::new(),
        };
        let whose = || say!(about_sheet_hint, name);
        published.fill().map_err(|error| error.hint(whose()))?;
        // Each paper and each language of a sheet gives the same warnings again.
        let mut told = BTreeSet::new();
        let is_new = |it: &Diagnostic| told.insert((it.message(Lang::En).to_owned(), it.line()));
        published.warnings.retain(is_new);
        published.warnings = published
            .warnings
            .into_iter()
            .map(|warning| warning.hint(whose()))
            .collect();
        Ok(published)
    }

    fn fill(&mut self) -> Result<()> {
        let sheet = self.answered(self.sheet()?)?;
        self.has_own_qr = self.wants_qr()?;
        for path in sheet.named_files() {
            (self.publisher.settings.protect)(&path);
        }
        let table = sheet.table()?;
        let spec = read_spec(table.clone()).map_err(|error| error.located(&table.given()))?;
        for variant in variants::all(self.publisher, self.listing, &spec)? {
            let code = variant.lang.code();
            let paper = if spec.setup.paper.is_fit && variant.paper == spec.setup.paper.size {
                "fit".to_owned()
            } else {
                paper_name(variant.paper)
            };
            let mut sheet = sheet.clone();
            if variant.lang != spec.lang {
                sheet = sheet.set(WordingKeys::lang, code)?;
            }
            if variant.paper != spec.setup.paper.size {
                sheet = sheet.set(PaperKeys::paper, paper.to_lowercase())?;
            }
            if self.has_own_qr
                && let Some(url) = self.short_url(&self.after_short(variant.lang, &paper))
            {
                sheet = sheet.set(WordingKeys::qr, url)?;
            }
            match sheet.layout_in(self.publisher.env()) {
                Ok(document) => self.add(&sheet, &document)?,
                Err(error) if variant.is_required => return Err(error),
                Err(error) => self.left_out(say!(edition, code, paper), &error),
            }
        }
        Ok(())
    }

    /// Applies `--headings` only to a sheet that fails with a question about its spreadsheet's columns.
    fn answered(&self, sheet: Sheet) -> Result<Sheet> {
        let Some(headings) = &self.publisher.settings.headings else {
            return Ok(sheet);
        };
        let error = sheet.layout_in(self.publisher.env()).err();
        if error.is_some_and(|error| error.remedies().iter().any(|hint| hint.meaning.is_some())) {
            return sheet.set(FileKeys::headings, headings);
        }
        Ok(sheet)
    }

    /// The [`Edition::after_short`] of the edition that is added next.
    fn after_short(&self, lang: Lang, paper: &str) -> String {
        if self.editions.is_empty() {
            String::new()
        } else if self.has_language(lang) {
            format!("{}/", edition_id(lang, paper))
        } else {
            format!("{}/", lang.code())
        }
    }

    fn has_language(&self, lang: Lang) -> bool {
        self.editions.iter().any(|edition| edition.lang == lang)
    }

    fn short_url(&self, after_short: &str) -> Option<String> {
        let path = links::short(&self.listing.shorts[0]) + after_short;
        Some(self.publisher.settings.base_url.as_ref()?.typed(&path))
    }

    /// Stores the QR code of the first edition in `lang`, if the site's address is known.
    fn add_qr(&mut self, lang: Lang, after_short: &str) -> Result<Vec<String>> {
        let url = self.short_url(after_short);
        let Some(code) = url.and_then(|url| QrCode::new(&url)) else {
            return Ok(Vec::new());
        };
        let stem = if self.editions.is_empty() {
            "qr".to_owned()
        } else {
            format!("qr-{}", lang.code())
        };
        let files = qr::files(&code).map_err(|cause| super::failed(&stem, &cause))?;
        let svg = self.keep(&format!("{stem}.svg"), &files.svg)?;
        Ok(vec![svg, self.keep(&format!("{stem}.png"), &files.png)?])
    }

    fn sheet(&self) -> Result<Sheet> {
        let Some(file) = &self.listing.file else {
            return Sheet::BLANK.with(self.listing.overrides.clone());
        };
        let (name, bytes) = self.publisher.env().read(file)?;
        Sheet::from_file(&name, &bytes)?.with(self.listing.overrides.clone())
    }

    /// Whether each edition is to have its short link printed on it.
    fn wants_qr(&mut self) -> Result<bool> {
        let settings = self.publisher.settings;
        let Some(typed) = &self.listing.qr_on_sheet else {
            return Ok(settings.qr_on_sheet && settings.base_url.is_some());
        };
        let is_wanted = typed.switch()?;
        if is_wanted && settings.base_url.is_none() {
            self.warnings
                .push(typed.error(say!(idle_qr)).into_warning());
        }
        Ok(is_wanted && settings.base_url.is_some())
    }

    fn left_out(&mut self, what: Phrase, error: &Diagnostic) {
        let cause = error.phrase();
        self.warnings
            .push(Diagnostic::warning(say!(edition_left_out, what, cause)));
    }

    /// Stores the files of one edition, unless another variant has given the same.
    fn add(&mut self, sheet: &Sheet, document: &Document) -> Result<()> {
        let name = &self.listing.names[0];
        let spec = &document.spec;
        let lang = spec.lang;
        let paper = if spec.setup.paper.is_fit {
            "fit".to_owned()
        } else {
            paper_name(spec.setup.paper.size)
        };
        let id = edition_id(lang, &paper);
        if self.editions.iter().any(|edition| edition.id == id) {
            return Ok(());
        }
        if self.editions.is_empty() {
            let redacted = &document.redacted;
            self.notes.extend(
                redacted
                    .has_secrets
                    .then(|| say!(players_copy_published, name)),
            );
            self.notes
                .extend(redacted.has_names.then(|| say!(names_left_out, name)));
        }
        self.warnings.extend_from_slice(document.warnings());
        for path in &document.named_files {
            (self.publisher.settings.protect)(path);
        }
        let pdf = document.pdf()?;
        let kit = self.kit(sheet, document)?.filter(|kit| *kit != pdf);
        let kit_path = kit
            .as_ref()
            .map(|kit| self.keep(&format!("{id}-kit.pdf"), kit))
            .transpose()?;
        let Pictures { svg, png } = self.add_pictures(document, &id)?;
        let shown = printing::preview(sheet, document, self.publisher.env());
        let preview = self.add_preview(&shown, lang)?;
        let after_short = self.after_short(lang, &paper);
        let mut qr = Vec::new();
        let linked = self.add_linked_pdf(document, &id, &pdf, kit)?;
        if !self.has_language(lang) {
            qr = self.add_qr(lang, &after_short)?;
        }
        let mut link = None;
        if self.publisher.settings.has_editor {
            let names = &self.listing.names;
            link = customise::link(names, document, &mut self.bundle, self.publisher)?;
        }
        let edition = Edition {
            after_short,
            qr,
            linked,
            lang,
            title: spec
                .wording
                .heading
                .title
                .as_ref()
                .map(|_| document.title()),
            credit: spec.setup.credit.clone(),
            cell: document
                .fields()
                .first()
                .filter(|_| !spec.table.has_parts())
                .map(|it| it.across_flats),
            page_size: shown.size,
            printing: Printing::of(document),
            link,
            pdf: self.keep(&format!("{id}.pdf"), &pdf)?,
            id,
            paper,
            pages: document.page_count(),
            kit: kit_path,
            svg,
            png,
            preview,
        };
        self.editions.push(edition);
        Ok(())
    }

    /// Stores the PDF that an edition's links lead to, and gives its path. Its reader has seen no page of the
    /// site, so a line on it says where the `kit` is. If the line does not fit, the kit is stored instead.
    fn add_linked_pdf(
        &self,
        document: &Document,
        edition: &str,
        plain: &[u8],
        kit: Option<Vec<u8>>,
    ) -> Result<String> {
        let lang = document.spec.lang;
        let names = &self.listing.names;
        let is_first = self.editions.is_empty();
        let ending = match &kit {
            _ if !self.has_language(lang) => format!("{}.pdf", lang.code()),
            Some(_) => format!("{edition}-linked.pdf"),
            None => return Ok(links::download(&names[0], &format!("{edition}.pdf"))),
        };
        let mut pdf = plain.to_vec();
        if let Some(kit) = kit {
            let page = links::of_sheet(&names[0], &links::page(lang));
            let (words, url) = match &self.publisher.settings.base_url {
                Some(base) => {
                    let address = base.printed(&self.to_kit(&self.listing.shorts[0], lang));
                    (
                        say!(where_the_kit_is, address = address.trim_end_matches('/')),
                        base.join(&page),
                    )
                }
                None if is_first => (say!(kit_is_on_the_site), links::encoded(&page)),
                None => (say!(kit_is_on_the_site), links::page(lang)),
            };
            pdf = document
                .pdf_with_link(words.get(lang), &url)?
                .unwrap_or(kit);
        }
        let path = |name: &str| {
            if is_first {
                links::long(name)
            } else {
                links::download(name, &ending)
            }
        };
        for name in names {
            self.publisher.store.put(&path(name), &pdf)?;
        }
        Ok(path(&names[0]))
    }

    /// The short address of the sheet's page in `lang`, which offers the kit: `sea/kit/` or
    /// `sea/en/kit/`.
    pub fn to_kit(&self, short: &str, lang: Lang) -> String {
        match self.editions.first() {
            Some(first) if first.lang != lang => format!("{short}/{}/kit/", lang.code()),
            _ => format!("{short}/kit/"),
        }
    }

    /// The sheet's kit as a PDF, if it has one. A kit that cannot be laid out, as on an unusual paper,
    /// is left out with a warning. If the author wrote rules for it, that is an error instead.
    fn kit(&mut self, sheet: &Sheet, document: &Document) -> Result<Option<Vec<u8>>> {
        let Some(kit) = sheet.kit(self.publisher.env())? else {
            return Ok(None);
        };
        match kit.layout_in(self.publisher.env()) {
            Ok(kit) => kit.pdf().map(Some),
            Err(error) if !document.spec.sections.is_empty() => Err(error),
            Err(error) => {
                self.left_out(say!(the_kit), &error);
                Ok(None)
            }
        }
    }

    /// Stores each page as SVG and as PNG, unless the document is long or a book of puzzles.
    fn add_pictures(&mut self, document: &Document, edition: &str) -> Result<Pictures> {
        let mut pictures = Pictures::default();
        let pages = document.page_count();
        if pages > MAX_PICTURES || !document.puzzles.is_empty() {
            return Ok(pictures);
        }
        for page in 0..pages {
            let number = if pages > 1 {
                format!("-{}", page + 1)
            } else {
                String::new()
            };
            let svg = self.keep(&format!("{edition}{number}.svg"), &document.svg(page)?)?;
            pictures.svg.push(svg);
            if document.check(Format::Png).is_ok() {
                let png = self.keep(&format!("{edition}{number}.png"), &document.png(page)?)?;
                pictures.png.push(png);
            }
        }
        Ok(pictures)
    }

    /// Stores the preview for `lang`, unless an earlier edition has, and gives its path.
    fn add_preview(&self, page: &Page, lang: Lang) -> Result<String> {
        let file = format!("preview-{}.png", lang.code());
        let path = links::of_sheet(&self.listing.names[0], &file);
        if self.editions.iter().all(|edition| edition.preview != path) {
            let png = render::png::preview(page, PREVIEW)
                .map_err(|cause| super::failed(&path, &cause))?;
            self.publisher.store.put(&path, &png)?;
        }
        Ok(path)
    }

    /// Stores a download under each name that the sheet has had, and gives its present path.
    fn keep(&mut self, ending: &str, bytes: &[u8]) -> Result<String> {
        for name in &self.listing.names {
            self.publisher
                .store
                .put(&links::download(name, ending), bytes)?;
        }
        let path = links::download(&self.listing.names[0], ending);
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

fn edition_id(lang: Lang, paper: &str) -> String {
    format!("{}-{}", lang.code(), paper.to_lowercase())
}
