//! One listed sheet as its files: each language on each paper, in each format.

use super::{Files, Loader, Settings, catalogue::Listing, links, qr};
use crate::{
    Document, Sheet,
    diagnostic::{Diagnostic, Lang, Result, say},
    geom::{Size, show},
    spec::{Game, Paper, QrCode, paper},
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
    pub page_size: (f64, f64),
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
    pub files: Files,
    pub warnings: Vec<Diagnostic>,
}

impl<'a> Published<'a> {
    pub fn new(listing: &'a Listing, settings: &Settings, load: Loader<'_>) -> Result<Self> {
        let name = &listing.names[0];
        let mut published = Self { listing, editions: Vec::new(), files: Files::new(), warnings: Vec::new() };
        let whose = || say!("this is about the sheet `{name}`", "это относится к листу «{name}»");
        published.fill(settings, load).map_err(|error| error.hint(whose()))?;
        published.warnings.dedup_by(|a, b| a.message(Lang::En) == b.message(Lang::En));
        published.warnings = published.warnings.into_iter().map(|warning| warning.hint(whose())).collect();
        Ok(published)
    }

    fn fill(&mut self, settings: &Settings, load: Loader<'_>) -> Result<()> {
        let (listing, name) = (self.listing, &self.listing.names[0]);
        let sheet = self.sheet(settings, load)?;
        let own = sheet.merged(crate::spec::Spec::read)?;
        // Each comes with whether it was asked for. The rest are a courtesy, and may be left out.
        let mut langs: Vec<(Lang, bool)> = listing.languages.iter().map(|&lang| (lang, true)).collect();
        if langs.is_empty() {
            langs.push((own.lang, true));
            langs.extend((!matches!(own.game, Game::None)).then_some((own.lang.pick(Lang::Ru, Lang::En), false)));
        }
        let mut papers =
            listing.papers.iter().map(|typed| Ok((paper::size(typed)?, true))).collect::<Result<Vec<_>>>()?;
        if papers.is_empty() {
            papers.push((own.paper.size, true));
            let pair = [paper::A4, paper::LETTER];
            papers.extend(pair.iter().position(|size| *size == own.paper.size).map(|at| (pair[1 - at], false)));
        }
        for &(lang, needs_lang) in &langs {
            for &(size, needs_paper) in &papers {
                let mut variant = sheet.clone();
                if lang != own.lang {
                    variant = variant.set("lang", lang.code())?;
                }
                if size != own.paper.size {
                    variant = variant.set("paper", paper_name(size).to_lowercase())?;
                }
                match variant.layout_with(load) {
                    Ok(document) => self.add(&variant, &document, load)?,
                    Err(error) if needs_lang && needs_paper => return Err(error),
                    Err(error) => self.left_out(&format!("{} on {}", lang.code(), paper_name(size)), &error),
                }
            }
        }
        if let Some(code) = self.short_url(settings).and_then(|url| QrCode::new(&url)) {
            let [svg, png] = qr::files(&code).map_err(|cause| super::failed("a QR code", &cause))?;
            self.files.extend([(links::qr(name, "svg"), svg), (links::qr(name, "png"), png)]);
        }
        Ok(())
    }

    fn short_url(&self, settings: &Settings) -> Option<String> {
        settings.base_url.as_ref().map(|base| base.join(&links::short(&self.listing.shorts[0])))
    }

    fn sheet(&mut self, settings: &Settings, load: Loader<'_>) -> Result<Sheet> {
        let sheet = match &self.listing.file {
            Some(file) => {
                let name = file.path().to_string_lossy().into_owned();
                let unread = |cause| file.error(say!("cannot read {name}: {cause}", "не удалось прочитать {name}"));
                Sheet::from_toml(&name, load(&file.path()).map_err(unread)?)?
            }
            None => Sheet::from_toml("", "")?,
        };
        let sheet = sheet.with(self.listing.overrides.clone())?;
        let asked = self.listing.qr_on_sheet.as_ref();
        match (asked.map_or(Ok(settings.qr_on_sheet), |typed| typed.switch())?, self.short_url(settings)) {
            (true, Some(url)) => return sheet.set("qr", url),
            (true, None) => {
                let message =
                    say!("`qr-on-sheet` has no effect without --base-url", "«qr-on-sheet» не работает без --base-url");
                self.warnings.extend(asked.map(|typed| typed.error(message).into_warning()));
            }
            (false, _) => {}
        }
        Ok(sheet)
    }

    fn left_out(&mut self, what: &str, error: &Diagnostic) {
        let cause = error.message(Lang::En);
        self.warnings.push(Diagnostic::error(say!("left out {what}: {cause}", "пропущено: {what}")).into_warning());
    }

    fn add(&mut self, sheet: &Sheet, document: &Document, load: Loader<'_>) -> Result<()> {
        let (name, lang, paper) = (&self.listing.names[0], document.spec.lang, paper_name(document.spec.paper.size));
        let path = |end: &str| links::of_sheet(name, &format!("{name}-{}-{}{end}", lang.code(), paper.to_lowercase()));
        if self.files.contains_key(&path(".pdf")) {
            return Ok(());
        }
        self.warnings.extend_from_slice(document.warnings());
        let kit = match sheet.kit()?.map(|kit| kit.layout_with(load)) {
            Some(Ok(kit)) => Some(self.keep(path("-kit.pdf"), kit.pdf()?)),
            Some(Err(error)) => {
                self.left_out("the kit", &error);
                None
            }
            None => None,
        };
        let pages = document.page_count();
        let (mut svg, mut png) = (Vec::new(), Vec::new());
        for page in (0..pages).filter(|_| pages <= MOST_PICTURES) {
            let number = if pages > 1 { format!("-{}", page + 1) } else { String::new() };
            svg.push(self.keep(path(&format!("{number}.svg")), document.svg(page)?));
            if document.check_png().is_ok() {
                png.push(self.keep(path(&format!("{number}.png")), document.png(page)?));
            }
        }
        let preview = links::of_sheet(name, &format!("preview-{}.png", lang.code()));
        if !self.files.contains_key(&preview) {
            self.keep(preview.clone(), document.preview(0, PREVIEW)?);
        }
        let pdf = self.keep(path(".pdf"), document.pdf()?);
        self.editions.push(Edition {
            lang,
            title: if document.spec.wording.title.is_some() { document.title() } else { name.clone() },
            credit: document.spec.wording.credit.clone(),
            cell: document.fields()[0].across_flats,
            page_size: document.page_size(),
            link: crate::link::encode(&sheet.to_toml()),
            paper,
            pages,
            pdf,
            kit,
            svg,
            png,
            preview,
        });
        Ok(())
    }

    fn keep(&mut self, path: String, bytes: Vec<u8>) -> String {
        self.files.insert(path.clone(), bytes);
        path
    }

    /// The files that a reader may want to keep: all but the previews.
    pub fn downloads(&self) -> impl Iterator<Item = (&String, &Vec<u8>)> {
        self.files.iter().filter(|(path, _)| self.editions.iter().all(|edition| edition.preview != **path))
    }

    /// The first edition in `lang`, or else the first of all.
    pub fn edition(&self, lang: Lang) -> &Edition {
        self.editions.iter().find(|edition| edition.lang == lang).unwrap_or(&self.editions[0])
    }
}

fn paper_name(size: Size) -> String {
    let standard = Paper::name_of(size).filter(|_| size.w < size.h);
    standard.map_or_else(|| format!("{}x{}mm", show(size.w), show(size.h)), str::to_owned)
}
