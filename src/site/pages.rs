//! The site's HTML. The templates escape every value, so a user's text stays text.

use minijinja::{Environment, value::Serde};
use serde_json::{Value, json};

use super::{
    Publisher, ZIP,
    downloads::{Edition, Published},
    permanent,
};
use crate::{
    catalogue::links::{self, EDITOR, SHEETS, encoded},
    diagnostic::Result,
    i18n::{Argument, Decimal, Lang, catalog, say},
};

const STYLE: &str = concat!(
    include_str!("../../assets/site/theme.css"),
    include_str!("../../assets/site/style.css")
);
const TEMPLATES: [(&str, &str); 5] = [
    ("404.html", include_str!("../../assets/site/404.html")),
    ("base.html", include_str!("../../assets/site/base.html")),
    ("index.html", include_str!("../../assets/site/index.html")),
    ("sheet.html", include_str!("../../assets/site/sheet.html")),
    (
        "forward.html",
        include_str!("../../assets/site/forward.html"),
    ),
];

/// Turns a page's size into a preview's `width` and `height`, from which a browser takes its shape.
const PIXELS_PER_MM: f64 = 4.0;

struct Pages<'a> {
    publisher: Publisher<'a>,
    /// The language of each `index.html`.
    home: Lang,
    /// The cover's path for each of [`Lang::ALL`].
    covers: [Option<String>; 2],
    templates: Environment<'static>,
}

pub fn write(
    publisher: Publisher<'_>,
    home: Lang,
    covers: [Option<String>; 2],
    sheets: &[Published<'_>],
) -> Result<()> {
    let mut templates = Environment::new();
    for (name, text) in TEMPLATES {
        templates
            .add_template(name, text)
            .expect("a bundled template");
    }
    let pages = Pages {
        publisher,
        home,
        covers,
        templates,
    };
    publisher.store.put("style.css", STYLE.as_bytes())?;
    for lang in Lang::ALL {
        let views: Vec<Value> = sheets.iter().map(|sheet| pages.view(sheet, lang)).collect();
        pages.write_index(sheets, &views, lang)?;
        for (sheet, view) in sheets.iter().zip(&views) {
            pages.write_sheet(sheet, view, lang)?;
        }
    }
    Ok(())
}

/// A sheet's pages, which its linked PDFs lead to.
fn own_pages(sheet: &Published<'_>) -> [String; 3] {
    let [first, second] = Lang::ALL.map(links::page);
    [String::new(), first, second].map(|page| links::of_sheet(&sheet.listing.names[0], &page))
}

/// Each heading with the views of its sheets. Those under no heading come first.
fn groups(sheets: &[Published<'_>], views: &[Value], lang: Lang) -> Value {
    let mut groups: Vec<(Option<&str>, Vec<&Value>)> = Vec::new();
    for (sheet, view) in sheets.iter().zip(views) {
        let heading = sheet.listing.group.as_ref().map(|group| group.get(lang));
        match groups.iter_mut().find(|(known, _)| *known == heading) {
            Some((_, members)) => members.push(view),
            None if heading.is_none() => groups.insert(0, (heading, vec![view])),
            None => groups.push((heading, vec![view])),
        }
    }
    json!(groups)
}

/// The pages' fixed texts, by the names that the templates use.
fn words(lang: Lang) -> Value {
    catalog::page::ALL
        .iter()
        .map(|text| {
            let name = text.code.rsplit(['.', ':']).next().unwrap_or_default();
            (name.replace('-', "_"), text.get(lang))
        })
        .collect()
}

impl Pages<'_> {
    /// Writes the list of all sheets and, in the home language, the 404 page.
    fn write_index(&self, sheets: &[Published<'_>], views: &[Value], lang: Lang) -> Result<()> {
        let catalogue = self.publisher.catalogue;
        let cover = self.covers[lang as usize].as_ref();
        let picture = cover.unwrap_or(&sheets[0].edition(lang).preview);
        let mut index = json!({
            "title": self.title(lang),
            "description": catalogue.description.as_ref().map(|text| text.get(lang)),
            "author": catalogue.author.as_ref().map(|text| text.get(lang)),
            "buy": catalogue.buy.as_ref().map(|text| text.get(lang)),
            "cover": cover,
            "image": self.absolute(picture),
            "preview": encoded(picture),
            "groups": groups(sheets, views, lang),
        });
        for page in self.pages(lang) {
            self.write("index.html", page, lang, index.clone())?;
        }
        if lang == self.home {
            index["links"] = sheets
                .iter()
                .flat_map(|sheet| permanent::addresses(sheet).into_keys())
                .filter(|path| !path.starts_with(&format!("{SHEETS}/")))
                .chain(sheets.iter().flat_map(own_pages))
                .collect();
            let told = |lang: Lang| json!({ "lang": lang.code(), "title": self.title(lang), "words": words(lang), "page": self.page(lang) });
            index["languages"] = json!([told(lang), told(super::other(lang))]);
            index["style"] = STYLE.into();
            index["script"] = include_str!("../../assets/site/lost.js").into();
            index["base"] = self.absolute("").into();
            self.write("404.html", "404.html".into(), lang, index)?;
        }
        Ok(())
    }

    /// Writes a sheet's page, and the redirects from its former names and its short links.
    fn write_sheet(&self, sheet: &Published<'_>, view: &Value, lang: Lang) -> Result<()> {
        let listing = sheet.listing;
        let name = &listing.names[0];
        let show_at = |path: String| self.write("sheet.html", path, lang, view.clone());
        let forward = |from: String, to: String| {
            let mut view = view.clone();
            view["target"] = encoded(&to).into();
            self.write("forward.html", from, lang, view)
        };
        for page in self.pages(lang) {
            let page_of = |name: &str| links::of_sheet(name, &page);
            for old in &listing.names[1..] {
                // On a disk that ignores case, a redirect here would overwrite the sheet's own page.
                if old.to_lowercase() == name.to_lowercase() {
                    show_at(page_of(old))?;
                } else {
                    forward(page_of(old), page_of(name))?;
                }
            }
            show_at(page_of(name))?;
        }
        for edition in sheet.editions.iter().filter(|edition| edition.lang == lang) {
            let is_first = edition.after_short.is_empty();
            let capitals = listing.capital_shorts.iter().filter(|_| is_first);
            for short in listing.shorts.iter().chain(capitals) {
                let path = links::short(short) + &edition.after_short + "index.html";
                forward(path, edition.linked.clone())?;
            }
            for short in &listing.shorts {
                forward(
                    sheet.to_kit(short, lang) + "index.html",
                    links::of_sheet(name, &self.page(lang)),
                )?;
            }
            // A reader who has seen `sea/en/` may well try `sea/ru/`, though `sea/` gives that edition.
            for short in listing.shorts.iter().filter(|_| is_first) {
                let path = format!("{}{}/index.html", links::short(short), lang.code());
                forward(path, edition.linked.clone())?;
            }
        }
        Ok(())
    }

    fn title(&self, lang: Lang) -> String {
        let title = self.publisher.catalogue.title.as_ref();
        let title = title.filter(|title| !title.get(lang).is_empty());
        title.unwrap_or(&say!(usual_site_title)).of(lang)
    }

    /// Every file name of a page in `lang`. Unlike `index.html`, `en.html` still works if the home
    /// language changes.
    fn pages(&self, lang: Lang) -> Vec<String> {
        let mut pages = vec![self.page(lang), links::page(lang)];
        pages.dedup();
        pages
    }

    /// The file name that links to a page in `lang` use.
    fn page(&self, lang: Lang) -> String {
        if lang == self.home {
            "index.html".into()
        } else {
            links::page(lang)
        }
    }

    fn absolute(&self, path: &str) -> Option<String> {
        self.publisher
            .settings
            .base_url
            .as_ref()
            .map(|base| base.join(path))
    }

    fn write(&self, template: &str, path: String, lang: Lang, mut view: Value) -> Result<()> {
        view["words"] = words(lang);
        let editor = format!("{EDITOR}/index.html?lang={}", lang.code());
        view["site"] = json!({
            "title": self.title(lang),
            "root": "../".repeat(path.matches('/').count()),
            "lang": lang.code(),
            "other_lang": super::other(lang).code(),
            "url": self.absolute(path.trim_end_matches("index.html")),
            "page": self.page(lang),
            "other_page": self.page(super::other(lang)),
            "zip": ZIP,
            "editor": self.publisher.settings.has_editor.then_some(editor),
        });
        let html = self
            .templates
            .get_template(template)
            .and_then(|template| template.render(Serde(view)))
            .map_err(|cause| super::failed(&path, &std::io::Error::other(cause)))?;
        // A slash needs no escape in a quoted attribute, and simple link checkers cannot follow one
        // that has it.
        self.publisher
            .store
            .put(&path, (html.replace("&#x2f;", "/") + "\n").as_bytes())
    }

    /// What the templates know of a sheet.
    fn view(&self, sheet: &Published<'_>, lang: Lang) -> Value {
        let name = &sheet.listing.names[0];
        let main = sheet.edition(lang);
        let long = links::long(name);
        let short = links::short(&sheet.listing.shorts[0]);
        let typed = |path: &str| {
            self.publisher
                .settings
                .base_url
                .as_ref()
                .map_or(path.to_owned(), |base| base.typed(path))
        };
        let all = |paths: &[String]| paths.iter().map(|path| encoded(path)).collect::<Value>();
        let files = |edition: &Edition| {
            json!({
                "lang": edition.lang.code(),
                "paper": edition.paper,
                "pdf": encoded(&edition.pdf),
                "kit": edition.kit.as_deref().map(encoded),
                "svg": all(&edition.svg),
                "png": all(&edition.png),
            })
        };
        let mut editions: Vec<&Edition> = sheet.editions.iter().collect();
        editions.sort_by_key(|edition| edition.lang != lang);
        let own_short = short.clone() + &main.after_short;
        json!({
            "title": main.title.as_ref().unwrap_or(name),
            "description": sheet.listing.description.as_ref().map(|text| text.get(lang)),
            "credit": main.credit,
            "page": encoded(&links::of_sheet(name, &self.page(lang))),
            "preview": encoded(&main.preview),
            "image": self.absolute(&main.preview),
            "width": (PIXELS_PER_MM * main.page_size.w).round() as u32,
            "height": (PIXELS_PER_MM * main.page_size.h).round() as u32,
            "cell": main.cell.map(|cell| Decimal(cell).told(lang)),
            "pages": main.pages,
            "printing": main.printing,
            "first_lang": sheet.editions[0].lang.code(),
            "own": { "path": encoded(&main.linked), "text": typed(&main.linked) },
            "own_short": { "path": format!("{own_short}index.html"), "text": typed(&own_short) },
            "main": files(main),
            "editions": editions.into_iter().map(files).collect::<Value>(),
            "link": main.link,
            "long": { "path": encoded(&long), "text": typed(&long) },
            "short": { "path": format!("{short}index.html"), "text": typed(&short) },
            "qr": all(&main.qr),
        })
    }
}
