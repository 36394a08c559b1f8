//! Pages as one PDF: vector, with subset fonts and searchable text.
//!
//! It is written with `pdf-writer`, which keeps no object for each point, as `printpdf` does: see
//! `docs/architecture.md`.

mod content;
mod fonts;
mod pack;
mod pictures;
mod slim;

use std::{collections::HashMap, sync::Arc};

use pdf_writer::{Finish, Name, Pdf, Rect, Ref, TextStr};

use self::{fonts::Fonts, pack::Packer, pictures::Pictures};
use super::{About, Failure};
use crate::{geom::PT, page::Page};

/// There is no date and no random identifier, so equal pages give equal bytes.
pub fn render(pages: &[Page], about: &About) -> Result<Vec<u8>, Failure> {
    let (mut pdf, mut next) = (Pdf::new(), Ref::new(1));
    pdf.set_version(1, 6);
    let [catalog, tree, info, resources] = [(); 4].map(|()| next.bump());
    let (mut fonts, mut pictures, mut packer) = (Fonts::default(), Pictures::default(), Packer::default());
    let mut streams = HashMap::new();
    let mut kids = Vec::new();
    for page in pages {
        let mut stream = |layer: &Arc<_>| {
            *streams.entry(Arc::as_ptr(layer)).or_insert_with(|| {
                let id = next.bump();
                content::stream(layer, page.size.h, &mut fonts, &mut pictures, &mut packer).write(&mut pdf, id);
                id
            })
        };
        let layers: Vec<Ref> = page.layers.iter().map(&mut stream).collect();
        kids.push(next.bump());
        let media = Rect::new(0.0, 0.0, (page.size.w / PT) as f32, (page.size.h / PT) as f32);
        pdf.page(kids[kids.len() - 1])
            .parent(tree)
            .media_box(media)
            .contents_array(layers)
            .pair(Name(b"Resources"), resources);
    }
    pdf.pages(tree).count(kids.len() as i32).kids(kids);

    let named = [
        (&b"Font"[..], fonts.write(&mut pdf, &mut next, &mut packer)?),
        (b"XObject", pictures.write(&mut pdf, &mut next, &mut packer)),
    ];
    let mut dictionary = pdf.indirect(resources).dict();
    for (kind, objects) in named.iter().filter(|(_, objects)| !objects.is_empty()) {
        dictionary.insert(Name(kind)).dict().pairs(objects.iter().map(|(name, id)| (Name(name.as_bytes()), *id)));
    }
    dictionary.finish();

    let mut root = pdf.catalog(catalog);
    root.pages(tree).lang(TextStr(about.lang));
    root.viewer_preferences().display_doc_title(true).pair(Name(b"PrintScaling"), Name(b"None"));
    root.finish();
    pdf.document_info(info).title(TextStr(&about.title)).creator(TextStr("hexsheet"));
    Ok(pdf.finish())
}
