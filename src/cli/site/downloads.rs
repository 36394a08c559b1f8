//! One listed sheet as its files: each language on each paper, in each format.

use super::{Loader, Settings, Store, catalogue::Listing, links, qr};
use crate::{
    Document, Format, Sheet,
    book::{
        QrCode,
        page_setup::{A4, LETTER, Paper},
    },
    diagnostic::{Diagnostic, Rank, Result, os_error},
    games,
    geom::{Size, show},
    input::{
        keys::{PaperKeys, WordingKeys},
        spec::{Spec, paper},
    },
    page::Item,
    sheet::Surroundings,
    wording::{Lang, Phrase, say},
};

/// A sheet with more pages is offered as PDF only.
const MOST_PICTURES: usize = 12;
/// The longer side of a preview, in pixels.
const PREVIEW: u32 = 1400;

/// A sheet in one language on one paper. Its files are paths from the site's root.
pub struct Edition {
    pub lang: Lang,
    pub paper: String,
    pub title: String,
    pub credit: Option<String>,
    /// Across flats, in millimetres.
    pub cell: f64,
    pub pages: usize,
    /// Of the preview.
    pub page_size: (f64, f64),
    pub has_ruler: bool,
    pub needs_color: bool,
    pub is_booklet: bool,
    pub pdf: String,
    pub kit: Option<String>,
    pub svg: Vec<String>,
    pub png: Vec<String>,
    /// One for each language.
    pub preview: String,
    /// The sheet as the sheet maker's address holds it.
    pub link: String,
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

    fn fill(&mut self, settings: &Settings, load: Loader<'_>) -> Result<()> {
        let (listing, name) = (self.listing, &self.listing.names[0]);
        let sheet = self.sheet(settings, load)?;
        let own = Spec::read(sheet.table()?).map_err(|error| {
            error.located(&sheet.table().map(|table| table.given()).unwrap_or_default())
        })?;
        // Each comes with whether it was asked for. The rest are a courtesy, and may be left out.
        let mut langs: Vec<(Lang, bool)> =
            listing.languages.iter().map(|&lang| (lang, true)).collect();
        if langs.is_empty() {
            langs.push((own.lang, true));
            langs.extend(games::chosen(&own.table)?.map(|_| (super::other(own.lang), false)));
        }
        let mut papers = listing
            .papers
            .iter()
            .map(|typed| Ok((paper::size(typed)?, true)))
            .collect::<Result<Vec<_>>>()?;
        // The whole site's papers do not take away the one that a sheet was made for.
        let has_own_paper = own
            .table
            .entry(PaperKeys::paper)
            .is_some_and(|entry| entry.rank > Rank::Template);
        if listing.has_site_papers && has_own_paper && !papers.is_empty() {
            papers.push((own.setup.paper.size, false));
        }
        if papers.is_empty() {
            papers.push((own.setup.paper.size, true));
            let pair = [A4, LETTER];
            papers.extend(
                pair.iter()
                    .position(|size| *size == own.setup.paper.size)
                    .map(|at| (pair[1 - at], false)),
            );
        }
        for &(lang, needs_lang) in &langs {
            for &(size, needs_paper) in &papers {
                let mut variant = sheet.clone();
                if lang != own.lang {
                    variant = variant.set(WordingKeys::lang, lang.code())?;
                }
                if size != own.setup.paper.size {
                    variant = variant.set(PaperKeys::paper, paper_name(size).to_lowercase())?;
                }
                match variant.layout_with(load) {
                    Ok(document) => self.add(&variant, &document, settings, load)?,
                    Err(error) if needs_lang && needs_paper => return Err(error),
                    Err(error) => self.left_out(
                        say!(edition, code = lang.code(), paper = paper_name(size)),
                        &error,
                    ),
                }
            }
        }
        if let Some(code) = self.short_url(settings).and_then(|url| QrCode::new(&url)) {
            let [svg, png] =
                qr::files(&code).map_err(|cause| super::failed(&links::qr(name, "svg"), &cause))?;
            self.keep(links::qr(name, "svg"), svg)?;
            self.keep(links::qr(name, "png"), png)?;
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
        let asked = self.listing.qr_on_sheet.as_ref();
        match (
            asked.map_or(Ok(settings.qr_on_sheet), |typed| typed.switch())?,
            self.short_url(settings),
        ) {
            (true, Some(url)) => return sheet.set(WordingKeys::qr, url),
            (true, None) => {
                let message = say!(idle_qr);
                self.warnings
                    .extend(asked.map(|typed| typed.error(message).into_warning()));
            }
            (false, _) => {}
        }
        Ok(sheet)
    }

    fn left_out(&mut self, what: Phrase, error: &Diagnostic) {
        let cause = error.phrase();
        self.warnings
            .push(Diagnostic::error(say!(edition_left_out, what, cause)).into_warning());
    }

    fn add(
        &mut self,
        sheet: &Sheet,
        document: &Document,
        settings: &Settings,
        load: Loader<'_>,
    ) -> Result<()> {
        let (name, spec) = (&self.listing.names[0], &document.spec);
        let (lang, paper) = (
            spec.lang,
            if spec.setup.paper.is_fit {
                "fit".to_owned()
            } else {
                paper_name(spec.setup.paper.size)
            },
        );
        let named = |name: &str, end: &str| {
            links::of_sheet(
                name,
                &format!("{name}-{}-{}{end}", lang.code(), paper.to_lowercase()),
            )
        };
        let path = |end: &str| named(name, end);
        if self.downloads.contains(&path(".pdf")) {
            return Ok(());
        }
        self.warnings.extend_from_slice(document.warnings());
        let (pdf, former) = (document.pdf()?, &self.listing.names[1..]);
        // Each edition stays at its old addresses, and the first is also what the sheet's own links give.
        let first = self
            .listing
            .names
            .iter()
            .filter(|_| self.editions.is_empty())
            .map(|name| links::long(name));
        first
            .chain(former.iter().map(|old| named(old, ".pdf")))
            .try_for_each(|path| self.store.put(&path, &pdf))?;
        let kit = match sheet
            .kit(Surroundings::usual(load))?
            .map(|kit| kit.layout_with(load))
        {
            Some(Ok(kit)) => {
                let bytes = kit.pdf()?;
                former
                    .iter()
                    .try_for_each(|old| self.store.put(&named(old, "-kit.pdf"), &bytes))?;
                Some(self.keep(path("-kit.pdf"), bytes)?)
            }
            Some(Err(error)) => {
                self.left_out(say!(the_kit), &error);
                None
            }
            None => None,
        };
        let (pages, mut svg, mut png) = (document.page_count(), Vec::new(), Vec::new());
        for page in (0..pages).filter(|_| pages <= MOST_PICTURES && document.puzzles.is_empty()) {
            let number = if pages > 1 {
                format!("-{}", page + 1)
            } else {
                String::new()
            };
            svg.push(self.keep(path(&format!("{number}.svg")), document.svg(page)?)?);
            if document.check(Format::Png).is_ok() {
                png.push(self.keep(path(&format!("{number}.png")), document.png(page)?)?);
            }
        }
        // A board in tiles is shown whole.
        let whole = || {
            sheet
                .clone()
                .set(crate::input::keys::PageKeys::tile, false)?
                .set(PaperKeys::paper, "fit")?
                .layout_with(load)
        };
        let whole = spec.setup.tile.and_then(|_| whole().ok());
        let (shown, preview) = (
            whole.as_ref().unwrap_or(document),
            links::of_sheet(name, &format!("preview-{}.png", lang.code())),
        );
        if self
            .editions
            .iter()
            .all(|edition| edition.preview != preview)
        {
            self.store
                .put(&preview, &shown.preview(0, Some(PREVIEW))?)?;
        }
        let edition = Edition {
            lang,
            title: if spec.wording.heading.title.is_some() {
                document.title()
            } else {
                name.clone()
            },
            credit: spec.setup.credit.clone(),
            cell: document.fields()[0].across_flats,
            page_size: shown.page_size(),
            has_ruler: spec.setup.has_ruler,
            needs_color: games::chosen(&spec.table)?.is_none()
                && !document.page(0)?.items().all(Item::is_grey),
            is_booklet: spec.setup.is_booklet,
            link: if settings.has_editor {
                self.link(sheet, load)?
            } else {
                String::new()
            },
            pdf: self.keep(path(".pdf"), pdf)?,
            paper: paper.clone(),
            pages,
            kit,
            svg,
            png,
            preview,
        };
        self.editions.push(edition);
        Ok(())
    }

    /// The end of the sheet maker's address for `sheet`. Its pictures and fonts are published beside it, under names
    /// that tell nothing of the author's folders.
    fn link(&self, sheet: &Sheet, load: Loader<'_>) -> Result<String> {
        let mut paths: Vec<std::path::PathBuf> = Vec::new();
        let public = |index: usize, path: &std::path::Path| {
            let extension: String = path
                .extension()
                .unwrap_or_default()
                .to_string_lossy()
                .chars()
                .filter(char::is_ascii_alphanumeric)
                .collect();
            format!("file-{}.{extension}", index + 1)
        };
        let sheet = sheet.clone().with_files_renamed(&mut |path| {
            paths.extend((!paths.iter().any(|known| known == path)).then(|| path.to_owned()));
            public(
                paths.iter().position(|known| known == path).unwrap_or(0),
                path,
            )
        });
        for (index, path) in paths.iter().enumerate() {
            load(path).map_or(Ok(()), |bytes| {
                self.store.put(
                    &links::of_sheet(&self.listing.names[0], &public(index, path)),
                    &bytes,
                )
            })?;
        }
        let files = if paths.is_empty() {
            String::new()
        } else {
            format!("&sheet={}", links::encoded(&self.listing.names[0]))
        };
        Ok(format!("{files}#{}", crate::link::encode(&sheet.to_toml())))
    }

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

fn paper_name(size: Size) -> String {
    let standard = Paper::name_of(size).filter(|_| size.w < size.h);
    standard.map_or_else(
        || format!("{}x{}mm", show(size.w), show(size.h)),
        str::to_owned,
    )
}
