//! The site's HTML. The templates escape every value, so a user's text stays text.

use minijinja::{Environment, value::Serde};
use serde_json::{Value, json};

use super::{
    Catalogue, EDITOR, Settings, Store, ZIP,
    downloads::{Edition, Published},
    links::{self, encoded},
};
use crate::{
    diagnostic::Result,
    geom::show,
    wording::{Lang, catalog},
};

const STYLE: &str = concat!(
    include_str!("../../../assets/site/theme.css"),
    include_str!("../../../assets/site/style.css")
);
const TEMPLATES: [(&str, &str); 5] = [
    ("404.html", include_str!("../../../assets/site/404.html")),
    ("base.html", include_str!("../../../assets/site/base.html")),
    (
        "index.html",
        include_str!("../../../assets/site/index.html"),
    ),
    (
        "sheet.html",
        include_str!("../../../assets/site/sheet.html"),
    ),
    (
        "forward.html",
        include_str!("../../../assets/site/forward.html"),
    ),
];

pub struct Pages<'a> {
    pub catalogue: &'a Catalogue,
    pub settings: &'a Settings,
    /// The language of each `index.html`.
    pub home: Lang,
    pub cover: Option<String>,
    pub store: &'a dyn Store,
}

pub fn write(pages: Pages<'_>, sheets: &[Published<'_>]) -> Result<()> {
    let mut templates = Environment::new();
    TEMPLATES.into_iter().for_each(|(name, text)| {
        templates
            .add_template(name, text)
            .expect("a bundled template")
    });
    pages.store.put("style.css", STYLE.as_bytes())?;
    [Lang::Ru, Lang::En]
        .into_iter()
        .try_for_each(|lang| pages.in_language(&templates, sheets, lang))
}

impl Pages<'_> {
    fn in_language(
        &self,
        templates: &Environment<'_>,
        sheets: &[Published<'_>],
        lang: Lang,
    ) -> Result<()> {
        let write = |template: &str, path: String, view: Value| {
            self.write(templates, template, path, lang, view)
        };
        let (views, page): (Vec<Value>, _) = (
            sheets.iter().map(|sheet| self.view(sheet, lang)).collect(),
            self.page(lang),
        );
        let mut groups: Vec<(Option<&str>, Vec<&Value>)> = Vec::new();
        for (sheet, view) in sheets.iter().zip(&views) {
            let heading = sheet.listing.group.as_ref().map(|group| group.get(lang));
            match groups.iter_mut().find(|(known, _)| *known == heading) {
                Some((_, members)) => members.push(view),
                None => groups.insert(
                    if heading.is_none() { 0 } else { groups.len() },
                    (heading, vec![view]),
                ),
            }
        }
        let (catalogue, picture) = (
            self.catalogue,
            self.cover
                .as_ref()
                .unwrap_or(&sheets[0].edition(lang).preview),
        );
        let [description, author, buy] =
            [&catalogue.description, &catalogue.author, &catalogue.buy]
                .map(|text| text.as_ref().map(|it| it.get(lang)));
        let mut index = json!({
            "title": catalogue.title.get(lang), "description": description, "author": author, "buy": buy, "cover": self.cover,
            "image": self.absolute(picture), "preview": encoded(picture), "groups": groups,
        });
        write("index.html", page.clone(), index.clone())?;
        if lang == self.home {
            let short = |sheet: &Published<'_>| {
                sheet
                    .listing
                    .shorts
                    .iter()
                    .map(|it| links::short(it))
                    .chain(sheet.listing.names.iter().map(|it| links::long(it)))
                    .collect::<Vec<_>>()
            };
            index["links"] = sheets.iter().flat_map(short).collect();
            index["base"] = self.absolute("").into();
            write("404.html", "404.html".into(), index)?;
        }
        for (sheet, view) in sheets.iter().zip(views) {
            let (names, listing) = (&sheet.listing.names, sheet.listing);
            let forward = |from: String, to: String| {
                let mut view = view.clone();
                view["target"] = encoded(&to).into();
                write("forward.html", from, view)
            };
            for old in &names[1..] {
                // On a disk that ignores case, a name that differs only so is the sheet's own page.
                match old.to_lowercase() == names[0].to_lowercase() {
                    true => write("sheet.html", links::of_sheet(old, &page), view.clone())?,
                    false => forward(
                        links::of_sheet(old, &page),
                        links::of_sheet(&names[0], &page),
                    )?,
                }
            }
            for short in listing
                .shorts
                .iter()
                .chain(&listing.capital_shorts)
                .filter(|_| lang == sheet.editions[0].lang)
            {
                forward(links::short(short) + "index.html", links::long(&names[0]))?;
            }
            write("sheet.html", links::of_sheet(&names[0], &page), view)?;
        }
        Ok(())
    }

    /// The file name of any page in `lang`.
    fn page(&self, lang: Lang) -> String {
        if lang == self.home {
            "index.html".into()
        } else {
            format!("{}.html", lang.code())
        }
    }

    fn absolute(&self, path: &str) -> Option<String> {
        self.settings.base_url.as_ref().map(|base| base.join(path))
    }

    fn write(
        &self,
        templates: &Environment<'_>,
        template: &str,
        path: String,
        lang: Lang,
        mut view: Value,
    ) -> Result<()> {
        view["words"] = catalog::page::ALL
            .iter()
            .map(|text| {
                (
                    text.code
                        .rsplit(['.', ':'])
                        .next()
                        .unwrap_or_default()
                        .replace('-', "_"),
                    text.get(lang),
                )
            })
            .collect();
        view["site"] = json!({
            "title": self.catalogue.title.get(lang),
            "root": "../".repeat(path.matches('/').count()),
            "lang": lang.code(),
            "other_lang": super::other(lang).code(),
            "url": self.absolute(path.trim_end_matches("index.html")),
            "page": self.page(lang),
            "other_page": self.page(super::other(lang)),
            "zip": ZIP,
            "editor": self.settings.has_editor.then(|| format!("{EDITOR}/index.html?lang={}", lang.code())),
        });
        let html = templates
            .get_template(template)
            .and_then(|template| template.render(Serde(view)))
            .map_err(|cause| super::failed(&path, &std::io::Error::other(cause)))?;
        // A slash needs no escape in a quoted attribute, and simple link checkers cannot follow one that has it.
        self.store
            .put(&path, (html.replace("&#x2f;", "/") + "\n").as_bytes())
    }

    fn view(&self, sheet: &Published<'_>, lang: Lang) -> Value {
        let (name, main) = (&sheet.listing.names[0], sheet.edition(lang));
        let (long, short) = (links::long(name), links::short(&sheet.listing.shorts[0]));
        let typed = |path: &str| {
            self.settings
                .base_url
                .as_ref()
                .map_or(path.to_owned(), |base| base.typed(path))
        };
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
            "cell": show(main.cell).replace('.', if lang == Lang::Ru { "," } else { "." }),
            "pages": main.pages,
        "has_ruler": main.has_ruler, "needs_color": main.needs_color, "is_booklet": main.is_booklet,
        "first_lang": sheet.editions[0].lang.code(),
        "own": { "path": encoded(&main.pdf), "text": typed(&main.pdf) },
            "main": files(main),
            "editions": editions.into_iter().map(files).collect::<Value>(),
            "link": main.link,
            "long": { "path": encoded(&long), "text": typed(&long) },
            "short": { "path": format!("{short}index.html"), "text": typed(&short) },
            "qr": self.absolute("").map(|_| ["svg", "png"].map(|extension| encoded(&links::qr(name, extension)))),
        })
    }
}
