//! Saving a PDF, after using lopdf to set what printpdf has no option for.

use std::io::{self, Write};

use lopdf::{Bookmark, Dictionary, Document, Object, ObjectId, dictionary};
use printpdf::{Mm, PdfPage, PdfSaveOptions};

use super::{compress, on_page, resources::Resources};
use crate::{
    geom::{Point, Rect},
    page::{Flip, Page},
    render::About,
};

pub fn save(
    resources: Resources,
    pages: &[Page],
    about: &About,
    mut out: &mut dyn Write,
) -> io::Result<()> {
    let Resources {
        mut document,
        fonts,
        forms,
        photographs,
        ..
    } = resources;
    let dummy_page = fonts.embed(&mut document)?;
    document
        .pages
        .push(PdfPage::new(Mm(1.0), Mm(1.0), dummy_page));
    document.metadata.info.creator = "hexsheet".into();
    document.metadata.info.producer = "printpdf".into();
    let options = PdfSaveOptions {
        optimize: false,
        subset_fonts: false,
        secure: true,
        image_optimization: None,
    };
    let mut pdf = document.to_lopdf_document(&options, &mut Vec::new());
    drop(document);

    let mut mend = || -> lopdf::Result<()> {
        let ids: Vec<ObjectId> = pdf.page_iter().collect();
        let shared = remove_dummy_page(&mut pdf, ids[pages.len()])?;
        let objects = pdf
            .get_dictionary(shared.get(b"XObject")?.as_reference()?)?
            .clone();
        for (name, drawn) in &forms {
            let used = drawn
                .iter()
                .map(|name| Ok((name.as_str(), objects.get(name.as_bytes())?.clone())));
            let mut resources = shared.clone();
            resources.set("XObject", used.collect::<lopdf::Result<Dictionary>>()?);
            let form = pdf.get_object_mut(objects.get(name.as_bytes())?.as_reference()?)?;
            form.as_stream_mut()?.dict.set("Resources", resources);
        }
        for (name, picture) in &photographs {
            let image = pdf.get_object_mut(objects.get(name.as_bytes())?.as_reference()?)?;
            image
                .as_stream_mut()?
                .set_content(picture.jpeg.clone().unwrap_or_default());
        }
        if pages.len() > 1 {
            add_bookmarks(&mut pdf, pages, &ids)?;
        }
        for (page, id) in pages.iter().zip(ids) {
            // printpdf has no BleedBox, and misplaces a TrimBox that does not start at the corner.
            if let Some(trim) = page.trim {
                let paper = Rect::new(Point::ZERO, page.size);
                let on_paper =
                    |rect: Rect| Rect::around(rect.corners().map(|it| paper.nearest(it)));
                let [trim, bleed] =
                    [0.0, trim.bleed].map(|by| on_page(page, on_paper(trim.rect.grown(by))));
                for (name, it) in [("TrimBox", trim), ("BleedBox", bleed)] {
                    let corners = [it.x.0, it.y.0, it.x.0 + it.width.0, it.y.0 + it.height.0];
                    pdf.get_dictionary_mut(id)?
                        .set(name, corners.map(Object::Real).to_vec());
                }
            }
        }
        describe(&mut pdf, about)
    };
    mend().map_err(io::Error::other)?;
    // The cross-reference table of a new file may skip no number (ISO 32000-1, 7.5.4).
    for number in 1..=pdf.max_id {
        pdf.objects.entry((number, 0)).or_insert(Object::Null);
    }
    compress(&mut pdf);
    pdf.save_to(&mut out)
}

/// Removes the dummy page, which only told printpdf which glyphs are used, and returns its resources.
fn remove_dummy_page(pdf: &mut Document, page: ObjectId) -> lopdf::Result<Dictionary> {
    let part = |name: &str| {
        pdf.get_dictionary(page)?
            .get(name.as_bytes())?
            .as_reference()
    };
    let tree = part("Parent")?;
    let contents = part("Contents")?;
    let resources = part("Resources")?;
    let shared = pdf.get_dictionary(resources)?.clone();
    let tree = pdf.get_dictionary_mut(tree)?;
    let kids = tree.get_mut(b"Kids")?.as_array_mut()?;
    kids.pop();
    let count = kids.len() as i64;
    tree.set("Count", count);
    pdf.objects
        .retain(|id, _| ![page, contents, resources].contains(id));
    Ok(shared)
}

/// Builds the outline with lopdf, since printpdf's bookmarks cannot be nested.
fn add_bookmarks(pdf: &mut Document, pages: &[Page], ids: &[ObjectId]) -> lopdf::Result<()> {
    const BLACK: [f32; 3] = [0.0; 3];
    let mut last_major = None;
    for (page, &id) in pages.iter().zip(ids) {
        for bookmark in &page.bookmarks {
            let parent = last_major.filter(|_| bookmark.is_minor);
            let added =
                pdf.add_bookmark(Bookmark::new(bookmark.title.clone(), BLACK, 0, id), parent);
            if !bookmark.is_minor {
                last_major = Some(added);
            }
        }
    }
    if let Some(outline) = pdf.build_outline() {
        let count = pdf.max_bookmark_id;
        pdf.get_dictionary_mut(outline)?.set("Count", count);
        pdf.catalog_mut()?.set("Outlines", outline);
    }
    Ok(())
}

/// Sets the language and how to print, and takes out what would differ between runs.
fn describe(pdf: &mut Document, about: &About) -> lopdf::Result<()> {
    // `/Duplex` came with version 1.7.
    pdf.version = if about.flip.is_some() { "1.7" } else { "1.6" }.into();
    pdf.trailer.remove(b"ID");
    let info = pdf.get_dictionary_mut(pdf.trailer.get(b"Info")?.as_reference()?)?;
    let is_kept = |(key, _): &(&Vec<u8>, &Object)| {
        matches!(key.as_slice(), b"Title" | b"Creator" | b"Producer")
    };
    *info = info
        .iter()
        .filter(is_kept)
        .map(|(key, value)| (key.clone(), value.clone()))
        .collect();
    if let Some(author) = &about.author {
        info.set("Author", lopdf::text_string(author));
    }
    let catalog = pdf.catalog_mut()?;
    catalog.set("Lang", Object::string_literal(about.lang));
    let mut preferences = dictionary! { "DisplayDocTitle" => true, "PrintScaling" => "None" };
    match about.flip {
        Some(Flip::LongEdge) => preferences.set("Duplex", "DuplexFlipLongEdge"),
        Some(Flip::ShortEdge) => preferences.set("Duplex", "DuplexFlipShortEdge"),
        None => {}
    }
    catalog.set("ViewerPreferences", preferences);
    catalog.set(
        "PageMode",
        if catalog.has(b"Outlines") {
            "UseOutlines"
        } else {
            "UseNone"
        },
    );
    Ok(())
}

fn compress(pdf: &mut Document) {
    let objects = pdf.objects.values_mut();
    for stream in objects.filter_map(|object| object.as_stream_mut().ok()) {
        if !stream.dict.has(b"Filter") {
            stream.set_content(compress::compress(&stream.content));
            stream.dict.set("Filter", "FlateDecode");
        }
    }
}
