//! One page as an SVG that is true to size, in layers and named groups, and needs no installed
//! font.

mod cutting;
mod dashes;
mod definitions;
mod elements;

use std::{
    collections::BTreeMap,
    io::{self, Write},
};

use svg::{Document, Node, node::element};

use self::{
    definitions::Definitions,
    elements::{Put, mm},
};
use super::About;
use crate::{
    geom::Point,
    page::{Group, Page, Placed, PrintLayer},
};

/// libxml2, which librsvg and Inkscape use, frees its input buffer only between elements, and gives up at 10
/// MB. A long run of white space, written after this many bytes, lets it do so.
const BREATH: usize = 1 << 20;

/// Writes the SVG, an element at a time, since a large board's SVG takes more memory than its page. `as_text`
/// keeps text editable and embeds its fonts whole; otherwise glyphs are outlines.
pub fn write(page: &Page, about: &About, as_text: bool, out: &mut dyn Write) -> io::Result<()> {
    let width = mm(page.size.w);
    let height = mm(page.size.h);
    let document = Document::new()
        .set("xmlns:xlink", "http://www.w3.org/1999/xlink")
        .set(
            "xmlns:inkscape",
            "http://www.inkscape.org/namespaces/inkscape",
        )
        .set("xml:lang", about.lang)
        .set("viewBox", format!("0 0 {width} {height}"))
        .set("width", format!("{width}mm"))
        .set("height", format!("{height}mm"));
    let title = element::Title::new(about.title.as_str());
    writeln!(
        out,
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{}\n{title}\n<defs>",
        start_tag(&document)
    )?;
    let mut definitions = Definitions::new(page, as_text);
    let mut unbroken = 0;
    let mut put = |text: String| {
        unbroken += text.len();
        let space = if unbroken > BREATH {
            std::mem::take(&mut unbroken).min(4096)
        } else {
            0
        };
        writeln!(out, "{text}{:space$}", "")
    };
    definitions.write(&mut put)?;
    put("</defs>".into())?;

    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for print_layer in PrintLayer::ALL
        .into_iter()
        .filter(|&print_layer| page.print_layer(print_layer).next().is_some())
    {
        let layer = element::Group::new().set("id", format!("layer-{}", print_layer.name()));
        put(start_tag(
            &layer
                .set("inkscape:groupmode", "layer")
                .set("inkscape:label", print_layer.name()),
        ))?;
        for (part, group) in page.print_layer(print_layer) {
            let count = counts.entry(&group.name).or_default();
            *count += 1;
            let id = if *count == 1 {
                group.name.clone()
            } else {
                format!("{}-{count}", group.name)
            };
            let node = element::Group::new()
                .set("id", id.as_str())
                .set("inkscape:label", id.as_str());
            match cutting::plain_lines(page, part, group) {
                Some(lines) => {
                    put(start_tag(&node))?;
                    elements::write(&lines, Point::ZERO, &mut definitions, &mut put)?;
                }
                None => start_group(node, part, group, &mut definitions, &mut put)?,
            }
            put("</g>".into())?;
        }
        put("</g>".into())?;
    }
    put("</svg>".into())
}

/// Writes the start tag of `node` and the items of `group`. The caller closes the element.
fn start_group(
    mut node: element::Group,
    part: &Placed,
    group: &Group,
    definitions: &mut Definitions<'_>,
    put: Put<'_>,
) -> io::Result<()> {
    let mut at = part.at;
    if part.is_rotated {
        node.assign(
            "transform",
            format!("matrix(0 -1 1 0 {} {})", mm(at.x), mm(at.y)),
        );
        at = Point::ZERO;
    }
    if let Some(clip) = group.clip {
        let (path, link) = definitions.clip(elements::placed("rect", clip.moved(at)));
        put(path.to_string())?;
        node.assign("clip-path", link);
    }
    put(start_tag(&node))?;
    elements::write(&group.items, at, definitions, put)
}

/// The start tag of an `empty` element, so that its children can be written one by one.
fn start_tag(empty: &impl Node) -> String {
    format!("{}>", empty.to_string().trim_end_matches("/>"))
}

/// Whether libxml2, which librsvg and Inkscape use, will refuse the picture: it takes no attribute
/// of more than 10 MB.
#[cfg(feature = "cli")]
pub fn is_too_large(picture: &crate::page::Picture) -> bool {
    const MAX: usize = 10_000_000;
    picture.size().area() > (MAX / 8) as f64
        && definitions::data_url(picture).is_ok_and(|url| url.len() > MAX)
}
