//! The site's HTML. The templates escape every value, so a user's text stays text.

use minijinja::{Environment, value::Serde};
use serde_json::{Value, json};

use super::{
    Catalogue, EDITOR, Files, Settings, ZIP,
    downloads::{Edition, Published},
    links::{self, encoded},
};
use crate::{
    diagnostic::{Lang, Result},
    geom::show,
};

const STYLE: &str = concat!(include_str!("../../assets/site/theme.css"), include_str!("../../assets/site/style.css"));
const TEMPLATES: [(&str, &str); 4] = [
    ("base.html", include_str!("../../assets/site/base.html")),
    ("index.html", include_str!("../../assets/site/index.html")),
    ("sheet.html", include_str!("../../assets/site/sheet.html")),
    ("forward.html", include_str!("../../assets/site/forward.html")),
];

struct Writer<'a> {
    environment: Environment<'static>,
    catalogue: &'a Catalogue,
    settings: &'a Settings,
    /// The language of each `index.html`.
    first: Lang,
    files: Files,
}

pub fn render(catalogue: &Catalogue, sheets: &[Published<'_>], settings: &Settings) -> Result<Files> {
    let files = Files::from([("style.css".into(), STYLE.into())]);
    let mut writer =
        Writer { environment: Environment::new(), catalogue, settings, first: sheets[0].editions[0].lang, files };
    writer.all(sheets).map_err(|cause| super::failed("a page", &cause))?;
    Ok(writer.files)
}

impl Writer<'_> {
    fn all(&mut self, sheets: &[Published<'_>]) -> std::result::Result<(), minijinja::Error> {
        TEMPLATES.into_iter().try_for_each(|(name, text)| self.environment.add_template(name, text))?;
        for lang in [Lang::Ru, Lang::En] {
            let views: Vec<Value> = sheets.iter().map(|sheet| self.view(sheet, lang)).collect();
            let (page, description) = (self.page(lang), self.catalogue.description.as_ref().map(|it| it.get(lang)));
            let index = json!({
                "title": self.catalogue.title.get(lang), "description": description, "image": views[0]["image"], "sheets": views,
            });
            self.write("index.html", page.clone(), lang, index)?;
            for (sheet, view) in sheets.iter().zip(views) {
                let names = &sheet.listing.names;
                self.write("sheet.html", links::of_sheet(&names[0], &page), lang, view.clone())?;
                let mut forward = |from: String, to: String| {
                    let mut view = view.clone();
                    view["target"] = encoded(&to).into();
                    self.write("forward.html", from, lang, view)
                };
                for old in &names[1..] {
                    forward(links::of_sheet(old, &page), links::of_sheet(&names[0], &page))?;
                }
                for short in sheet.listing.shorts.iter().filter(|_| lang == sheet.editions[0].lang) {
                    forward(links::short(short) + "index.html", links::long(&names[0]))?;
                }
            }
        }
        Ok(())
    }

    /// The file name of any page in `lang`.
    fn page(&self, lang: Lang) -> String {
        if lang == self.first { "index.html".into() } else { format!("{}.html", lang.code()) }
    }

    fn absolute(&self, path: &str) -> Option<String> {
        self.settings.base_url.as_ref().map(|base| base.join(path))
    }

    fn write(
        &mut self,
        template: &str,
        path: String,
        lang: Lang,
        mut view: Value,
    ) -> std::result::Result<(), minijinja::Error> {
        view["site"] = json!({
            "title": self.catalogue.title.get(lang),
            "root": "../".repeat(path.matches('/').count()),
            "lang": lang.code(),
            "ru": lang == Lang::Ru,
            "url": self.absolute(path.trim_end_matches("index.html")),
            "page": self.page(lang),
            "other_page": self.page(lang.pick(Lang::Ru, Lang::En)),
            "zip": ZIP,
            "editor": self.settings.has_editor.then(|| format!("{EDITOR}/index.html?lang={}", lang.code())),
        });
        let html = self.environment.get_template(template)?.render(Serde(view))?;
        // A slash needs no escape in a quoted attribute, and simple link checkers cannot follow one that has it.
        self.files.insert(path, (html.replace("&#x2f;", "/") + "\n").into_bytes());
        Ok(())
    }

    fn view(&self, sheet: &Published<'_>, lang: Lang) -> Value {
        let (name, main) = (&sheet.listing.names[0], sheet.edition(lang));
        let (long, short) = (links::long(name), links::short(&sheet.listing.shorts[0]));
        let all = |paths: &[String]| paths.iter().map(|path| encoded(path)).collect::<Value>();
        let files = |edition: &Edition| {
            json!({
                "lang": edition.lang.code(), "paper": edition.paper, "pdf": encoded(&edition.pdf),
                "kit": edition.kit.as_deref().map(encoded), "svg": all(&edition.svg), "png": all(&edition.png),
            })
        };
        let mut editions: Vec<&Edition> = sheet.editions.iter().collect();
        editions.sort_by_key(|edition| edition.lang != lang);
        json!({
            "title": main.title,
            "description": sheet.listing.description.as_ref().map(|it| it.get(lang)),
            "credit": main.credit,
            "page": encoded(&links::of_sheet(name, &self.page(lang))),
            "preview": encoded(&main.preview),
            "image": self.absolute(&main.preview),
            "width": (4.0 * main.page_size.0).round() as u32,
            "height": (4.0 * main.page_size.1).round() as u32,
            "cell": show(main.cell).replace('.', lang.pick(".", ",")),
            "pages": main.pages,
            "main": files(main),
            "editions": editions.into_iter().map(files).collect::<Value>(),
            "link": main.link,
            "long": { "path": encoded(&long), "text": self.absolute(&long).unwrap_or(long) },
            "short": { "path": format!("{short}index.html"), "text": self.absolute(&short).unwrap_or(short) },
            "qr": self.absolute("").map(|_| ["svg", "png"].map(|extension| encoded(&links::qr(name, extension)))),
        })
    }
}
