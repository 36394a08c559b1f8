//! One page as an SVG that is true to size, in named groups, and needs no installed font.

use std::{
    collections::{BTreeMap, BTreeSet},
    io::{self, Write},
};

use base64::{Engine, prelude::BASE64_STANDARD};
use image::{ExtendedColorType, ImageEncoder, codecs::png::PngEncoder};
use svg::{
    Document, Node,
    node::{
        Text,
        element::{self, Element},
    },
};

use super::{About, Failure, number};
use crate::{
    geom::{Path, Rect, Segment},
    page::{Item, Page, Picture, Stroke},
    text::{Font, Glyph, Run},
};

fn mm(value: f64) -> String {
    number::text(value, 3)
}

/// `as_text` keeps text editable and embeds its fonts whole; otherwise glyphs are outlines.
pub fn render(page: &Page, about: &About, as_text: bool) -> Result<Vec<u8>, Failure> {
    let mut bytes = Vec::new();
    write(page, about, as_text, &mut bytes).map_err(|error| error.to_string())?;
    Ok(bytes)
}

/// Like [`render`], an element at a time: a large board's SVG takes more memory than its page.
pub fn write(page: &Page, about: &About, as_text: bool, out: &mut dyn Write) -> io::Result<()> {
    let writer = Writer::new(page, as_text);
    let (mut definitions, mut groups) = (element::Definitions::new(), Vec::new());
    let mut names: BTreeMap<&str, usize> = BTreeMap::new();
    for group in page.groups() {
        let count = names.entry(&group.name).and_modify(|count| *count += 1).or_insert(1);
        let id = if *count == 1 { group.name.clone() } else { format!("{}-{count}", group.name) };
        let mut node = element::Group::new().set("id", id.as_str()).set("inkscape:label", id.as_str());
        if let Some(clip) = group.clip {
            definitions.append(element::ClipPath::new().set("id", format!("{id}-clip")).add(placed("rect", clip)));
            node.assign("clip-path", format!("url(#{id}-clip)"));
        }
        groups.push((node, &group.items));
    }
    writer.define(&mut definitions);

    let (width, height) = (mm(page.size.w), mm(page.size.h));
    let document = Document::new()
        .set("xmlns:xlink", "http://www.w3.org/1999/xlink")
        .set("xmlns:inkscape", "http://www.inkscape.org/namespaces/inkscape")
        .set("xml:lang", about.lang)
        .set("viewBox", format!("0 0 {width} {height}"))
        .set("width", format!("{width}mm"))
        .set("height", format!("{height}mm"));
    let title = element::Title::new(about.title.as_str());
    writeln!(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{}\n{title}\n{definitions}", start_tag(&document))?;
    for (node, items) in groups {
        writeln!(out, "{}", start_tag(&node))?;
        let is_one_path = |a: &Item, b: &Item| matches!((a, b), (Item::Stroke(_, a), Item::Stroke(_, b)) if a == b);
        for items in items.chunk_by(is_one_path).flat_map(|same| same.chunks(500)) {
            writeln!(out, "{}", writer.element(items)?)?;
        }
        writeln!(out, "</g>")?;
    }
    writeln!(out, "</svg>")
}

/// An element without children, left open for them to follow.
fn start_tag(empty: &impl Node) -> String {
    format!("{}>", empty.to_string().trim_end_matches("/>"))
}

struct Writer<'a> {
    as_text: bool,
    fonts: Vec<&'a Font>,
    /// Those drawn as outlines, by font and glyph number.
    glyphs: BTreeSet<(usize, u16)>,
}

impl<'a> Writer<'a> {
    fn new(page: &'a Page, as_text: bool) -> Self {
        let mut writer = Self { as_text, fonts: Vec::new(), glyphs: BTreeSet::new() };
        for item in page.items() {
            let Item::Text(run) = item else { continue };
            let font = writer.number_of(&run.font);
            if font == writer.fonts.len() {
                writer.fonts.push(&run.font);
            }
            if !as_text {
                writer.glyphs.extend(inked(run).map(|glyph| (font, glyph.id)));
            }
        }
        writer
    }

    /// Fonts are numbered in the order of their first use.
    fn number_of(&self, font: &Font) -> usize {
        self.fonts.iter().take_while(|&&known| known != font).count()
    }

    /// One item, or several strokes of one pen.
    fn element(&self, items: &[Item]) -> io::Result<Element> {
        let paths = items.iter().filter_map(|item| match item {
            Item::Fill(path, _) | Item::Stroke(path, _) => Some(path),
            _ => None,
        });
        let path = || element::Path::new().set("d", data(paths, 3));
        Ok(match &items[0] {
            Item::Fill(_, color) => path().set("fill", color.to_string()).into(),
            Item::Stroke(_, stroke) => stroked(path(), stroke).into(),
            Item::Text(run) => self.text(run),
            Item::Picture(picture, rect) => {
                let mut image = placed("image", *rect);
                image.assign("preserveAspectRatio", "none");
                image.assign("xlink:href", data_url(picture)?);
                image
            }
        })
    }

    fn text(&self, run: &Run) -> Element {
        let (x, y) = (mm(run.origin.x), mm(run.origin.y));
        let mut node = Element::new(if self.as_text { "text" } else { "g" });
        node.assign("fill", run.color.to_string());
        if self.as_text {
            node.assign("x", x);
            node.assign("y", y);
            node.assign("font-family", format!("'{}', sans-serif", run.font.family()));
            node.assign("font-weight", run.font.face().weight().to_number());
            node.assign("font-size", mm(run.size));
            node.assign("text-rendering", "geometricPrecision");
            node.assign("xml:space", "preserve");
            node.append(Text::new(run.text()));
            return node;
        }
        node.assign("aria-label", run.text());
        node.assign("transform", format!("translate({x} {y}) scale({})", number::text(run.scale(), 8)));
        let font = self.number_of(&run.font);
        for glyph in inked(run) {
            node.append(element::Use::new().set("xlink:href", format!("#glyph-{font}-{}", glyph.id)).set("x", glyph.x));
        }
        node
    }

    fn define(&self, definitions: &mut element::Definitions) {
        for &(font, glyph) in &self.glyphs {
            let outline = data([&self.fonts[font].outline(glyph)], 1);
            definitions.append(element::Path::new().set("id", format!("glyph-{font}-{glyph}")).set("d", outline));
        }
        for font in self.fonts.iter().filter(|_| self.as_text) {
            let (family, weight, file) =
                (font.family(), font.face().weight().to_number(), BASE64_STANDARD.encode(font.data()));
            let source = format!("url(data:font/ttf;base64,{file})");
            definitions.append(element::Style::new(format!(
                "@font-face{{font-family:'{family}';font-weight:{weight};src:{source}}}"
            )));
        }
    }
}

fn inked(run: &Run) -> impl Iterator<Item = &Glyph> {
    run.glyphs.iter().filter(|glyph| glyph.character != ' ')
}

fn stroked(path: element::Path, stroke: &Stroke) -> element::Path {
    let path = (path.set("fill", "none").set("stroke", stroke.color.to_string()).set("stroke-width", mm(stroke.width)))
        .set("stroke-linecap", "round")
        .set("stroke-linejoin", "round");
    match stroke.dash {
        Some([on, off]) => path
            .set("stroke-dasharray", format!("{} {}", number::text(on, 5), number::text(off, 5)))
            .set("stroke-dashoffset", mm(on / 2.0)),
        None => path,
    }
}

fn placed(name: &str, rect: Rect) -> Element {
    let mut node = Element::new(name);
    for (name, value) in [("x", rect.left), ("y", rect.top), ("width", rect.size().w), ("height", rect.size().h)] {
        node.assign(name, mm(value));
    }
    node
}

fn data<'a>(paths: impl IntoIterator<Item = &'a Path>, decimals: u32) -> String {
    let mut out = Vec::new();
    for segment in paths.into_iter().flat_map(Path::segments) {
        let (letter, points): (u8, &[_]) = match segment {
            Segment::Move(to) => (b'M', &[to]),
            Segment::Line(to) => (b'L', &[to]),
            Segment::Cubic(a, b, to) => (b'C', &[a, b, to]),
            Segment::Close => (b'Z', &[]),
        };
        out.push(letter);
        for (index, value) in points.iter().flat_map(|point| [point.x, point.y]).enumerate() {
            out.extend((index > 0).then_some(b' '));
            number::push(&mut out, value, decimals);
        }
    }
    out.into_iter().map(char::from).collect()
}

fn data_url(picture: &Picture) -> io::Result<String> {
    if let Some(jpeg) = &picture.jpeg {
        return Ok(format!("data:image/jpeg;base64,{}", BASE64_STANDARD.encode(jpeg)));
    }
    let (mut png, pixels) = (Vec::new(), &picture.pixels);
    let written =
        PngEncoder::new(&mut png).write_image(pixels, pixels.width(), pixels.height(), ExtendedColorType::Rgba8);
    written.map_err(io::Error::other)?;
    Ok(format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png)))
}
