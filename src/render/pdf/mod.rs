//! Pages as one PDF, written by printpdf: vector, in layers, with subset fonts and searchable text.
//!
//! An ordinary page is a list of printpdf's operations. Two kinds of drawing go in as a form XObject
//! instead: a board of many thousand cells, since printpdf keeps an object for each point, and a
//! drawing that several pages share, which is then stored once.

mod compress;
mod finish;
mod fonts;
mod form;
mod operations;
mod painter;
mod pictures;
mod resources;

use std::{
    collections::HashMap,
    io::{self, Write},
    sync::Arc,
};

use percent_encoding::{CONTROLS, utf8_percent_encode};
use printpdf::{
    Actions, BorderArray, Destination, Layer, LayerInternalId, LinkAnnotation, Mm, Op, PdfPage, Pt,
};

use self::{
    operations::Operations,
    painter::{OperatorSink, Painter},
    resources::Resources,
};
use super::About;
use crate::{
    geom::{PT, Point, Rect},
    page::{Drawing, Item, Link, LinkTarget, Page, PrintLayer},
};

/// A drawing's print layer becomes a form if the [`Item::weight`] of its items adds up to more than this.
const DENSE: usize = 10_000;
/// printpdf holds the operations of all pages at once. To bound that memory, whatever a document draws after
/// this many path points goes into forms too.
const MAX_POINTS: usize = 100_000;

/// Writes the PDF. It has no date and no random identifier, so equal pages give equal bytes.
pub fn write(pages: &[Page], about: &About, out: &mut dyn Write) -> io::Result<()> {
    let mut uses: HashMap<*const Drawing, usize> = HashMap::new();
    for placed in pages.iter().flat_map(|page| &page.drawings) {
        *uses.entry(Arc::as_ptr(&placed.drawing)).or_default() += 1;
    }
    let mut writer = Writer {
        resources: Resources::new(&about.title),
        uses,
        forms: HashMap::new(),
        has_layers: about.has_layers,
        points_left: MAX_POINTS,
    };
    for page in pages {
        let operations = PrintLayer::ALL
            .into_iter()
            .flat_map(|print_layer| writer.layer(page, print_layer))
            .chain(annotations(page, pages))
            .collect();
        let mut written = PdfPage::new(Mm(page.size.w as f32), Mm(page.size.h as f32), operations);
        written.media_box = on_page(page, Rect::new(Point::ZERO, page.size));
        written.crop_box = written.media_box.clone();
        written.trim_box = written.media_box.clone();
        writer.resources.document.pages.push(written);
    }
    finish::save(writer.resources, pages, about, out)
}

/// The links of `page`, but for those to a page that is not among `pages`.
fn annotations(page: &Page, pages: &[Page]) -> Vec<Op> {
    let mut annotations = Vec::new();
    for placed in &page.drawings {
        for Link { rect, target } in &placed.drawing.links {
            let action = match target {
                LinkTarget::Web(url) => {
                    Actions::Uri(utf8_percent_encode(url, CONTROLS).to_string())
                }
                LinkTarget::Page(number) => {
                    let Some(index) = pages.iter().position(|it| it.number == *number) else {
                        continue;
                    };
                    Actions::Goto(Destination::Xyz {
                        page: index + 1,
                        left: None,
                        top: None,
                        zoom: None,
                    })
                }
            };
            let no_border = Some(BorderArray::Solid([0.0; 3]));
            let rect = on_page(page, placed.rect(*rect));
            let link = LinkAnnotation::new(rect, action, no_border, None, None);
            annotations.push(Op::LinkAnnotation { link });
        }
    }
    annotations
}

/// `rect` in PDF coordinates: points from the bottom left of `page`.
fn on_page(page: &Page, rect: Rect) -> printpdf::Rect {
    let [x, y, width, height] = [
        rect.left,
        page.size.h - rect.bottom,
        rect.size().w,
        rect.size().h,
    ]
    .map(|mm| Pt((mm / PT) as f32));
    printpdf::Rect::from_xywh(x, y, width, height)
}

struct Writer {
    resources: Resources,
    /// How often each drawing is placed.
    uses: HashMap<*const Drawing, usize>,
    /// The form of each print layer that is dense, or placed more than once.
    forms: HashMap<(*const Drawing, PrintLayer), String>,
    has_layers: bool,
    /// What is left of [`MAX_POINTS`].
    points_left: usize,
}

impl Writer {
    /// One print layer of a page, as optional content if the file may have that.
    fn layer(&mut self, page: &Page, print_layer: PrintLayer) -> Vec<Op> {
        let layer_id = LayerInternalId(format!("L{}", print_layer as usize));
        let mut sink = Operations(vec![Op::BeginLayer {
            layer_id: layer_id.clone(),
        }]);
        for placed in &page.drawings {
            let groups = Vec::from_iter(placed.drawing.print_layer(print_layer));
            if groups.is_empty() {
                continue;
            }
            let drawing = Arc::as_ptr(&placed.drawing);
            sink.save();
            sink.shift(
                Point::new(placed.at.x, page.size.h - placed.at.y) * (1.0 / PT),
                placed.is_rotated,
            );
            let items = groups.iter().flat_map(|group| &group.items);
            let points: usize = items.map(Item::weight).sum();
            if self.uses[&drawing] > 1 || points > DENSE.min(self.points_left) {
                let form = self
                    .forms
                    .entry((drawing, print_layer))
                    .or_insert_with(|| self.resources.form_of(groups));
                sink.object(form);
            } else {
                self.points_left -= points;
                for group in groups {
                    Painter::paint(&mut sink, &mut self.resources, group.clip, &group.items);
                }
            }
            sink.restore();
        }
        if sink.0.len() == 1 {
            return Vec::new();
        }
        if !self.has_layers {
            return sink.0.split_off(1);
        }
        let layer = Layer {
            creator: "hexsheet".into(),
            ..Layer::new(print_layer.name())
        };
        self.resources
            .document
            .resources
            .layers
            .map
            .insert(layer_id, layer);
        sink.0.push(Op::EndLayer);
        sink.0
    }
}
