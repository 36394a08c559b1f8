//! Items as SVG elements.

use std::io;

use svg::{
    Node,
    node::{
        Text,
        element::{self, Element},
    },
};

use super::{
    dashes::dashes,
    definitions::{Definitions, data_url, inked, weight},
};
use crate::{
    geom::{Color, Point, Rect},
    page::{Item, Stroke},
    render::{number, path_data},
    text::Run,
};

/// A callback that writes the markup of one element.
pub type Put<'a> = &'a mut dyn FnMut(String) -> io::Result<()>;

pub fn mm(value: f64) -> String {
    number::text(value, 3)
}

/// Writes `items`, moved by `at`. Consecutive opaque strokes of one style share an element.
pub fn write(
    items: &[Item],
    at: Point,
    definitions: &mut Definitions<'_>,
    put: Put<'_>,
) -> io::Result<()> {
    let is_one_path = |a: &Item, b: &Item| matches!((a, b), (Item::Stroke(_, a), Item::Stroke(_, b)) if a == b && a.color.is_opaque());
    for items in items
        .chunk_by(is_one_path)
        .flat_map(|same| same.chunks(200))
    {
        match &items[0] {
            Item::Fill(path, color) => {
                put(painted(shape(path_data([path], at, 3)), "fill", *color).to_string())?
            }
            Item::Stroke(_, stroke) => put(stroked(items, at, stroke).to_string())?,
            Item::Text(run) => put(text(run, at, definitions).to_string())?,
            Item::Picture(picture, rect, clip) => {
                let mut image = placed("image", rect.moved(at));
                image.assign("preserveAspectRatio", "none");
                image.assign("xlink:href", data_url(picture)?);
                if let Some(clip) = clip {
                    let (path, link) = definitions.clip(shape(path_data([&**clip], at, 3)));
                    put(path.to_string())?;
                    image.assign("clip-path", link);
                }
                put(image.to_string())?;
            }
            Item::Stamps(stamp, places) => {
                let link = format!("#{}", definitions.stamp(stamp));
                for place in places.iter().map(|&place| place + at) {
                    put(element::Use::new()
                        .set("xlink:href", link.as_str())
                        .set("x", mm(place.x))
                        .set("y", mm(place.y))
                        .to_string())?;
                }
            }
        }
    }
    Ok(())
}

fn shape(data: String) -> Element {
    element::Path::new().set("d", data).into()
}

fn painted(mut node: Element, paint: &str, color: Color) -> Element {
    node.assign(paint, color.to_string());
    if !color.is_opaque() {
        node.assign(format!("{paint}-opacity"), number::text(color.opacity(), 3));
    }
    node
}

fn stroked(items: &[Item], at: Point, stroke: &Stroke) -> Element {
    let paths = items.iter().filter_map(|item| {
        if let Item::Stroke(path, _) = item {
            Some(path)
        } else {
            None
        }
    });
    let data = match stroke.dash {
        Some(dash) => paths
            .map(|path| path_data([&dashes(path, dash)], at, 3))
            .collect(),
        None => path_data(paths, at, 3),
    };
    let path = element::Path::new()
        .set("d", data)
        .set("fill", "none")
        .set("stroke-width", mm(stroke.width));
    painted(
        path.set("stroke-linecap", "round")
            .set("stroke-linejoin", "round")
            .into(),
        "stroke",
        stroke.color,
    )
}

fn text(run: &Run, at: Point, definitions: &Definitions<'_>) -> Element {
    let x = mm(run.origin.x + at.x);
    let y = mm(run.origin.y + at.y);
    let mut node = painted(
        Element::new(if definitions.as_text { "text" } else { "g" }),
        "fill",
        run.color,
    );
    if definitions.as_text {
        // An editor that ignores embedded fonts finds an installed one by its plain name.
        let mut fonts: Vec<_> = inked(run).map(|glyph| glyph.font).collect();
        fonts.dedup();
        let families: String = fonts
            .iter()
            .map(|font| format!("{}, '{}', ", definitions.family(font), font.family()))
            .collect();
        node.assign("x", x);
        node.assign("y", y);
        node.assign("font-family", families + "sans-serif");
        node.assign(
            "font-weight",
            fonts.first().map_or(400, |font| weight(font)),
        );
        if fonts.first().is_some_and(|font| font.face().is_italic()) {
            node.assign("font-style", "italic");
        }
        node.assign("font-size", mm(run.size));
        if run.word_spacing() != 0.0 {
            node.assign("word-spacing", mm(run.word_spacing()));
        }
        if run.reads_from_right() {
            // `x` is the line's left side, which is then its end.
            node.assign("direction", "rtl");
            node.assign("text-anchor", "end");
        }
        node.assign("style", "font-variant-ligatures:no-common-ligatures");
        node.assign("text-rendering", "geometricPrecision");
        node.assign("xml:space", "preserve");
        node.append(Text::new(run.text()));
        return node;
    }
    node.assign("aria-label", run.text());
    node.assign(
        "transform",
        format!("translate({x} {y}) scale({})", number::text(run.scale(), 8)),
    );
    for glyph in inked(run) {
        let [x, y] = [glyph.x, glyph.y].map(|place| number::text(place.into(), 1));
        let used = element::Use::new()
            .set("xlink:href", format!("#{}", definitions.glyph(glyph)))
            .set("x", x);
        node.append(if glyph.y == 0.0 {
            used
        } else {
            used.set("y", y)
        });
    }
    node
}

pub fn placed(name: &str, rect: Rect) -> Element {
    let mut node = Element::new(name);
    for (name, value) in [
        ("x", rect.left),
        ("y", rect.top),
        ("width", rect.size().w),
        ("height", rect.size().h),
    ] {
        node.assign(name, mm(value));
    }
    node
}
