//! What an SVG defines once and uses many times: glyphs, fonts, pictures, stamps and clips.

use std::{
    collections::{BTreeSet, HashMap},
    io,
    sync::Arc,
};

use base64::{Engine, prelude::BASE64_STANDARD};
use image::{ExtendedColorType, ImageEncoder, codecs::png::PngEncoder};
use svg::node::element::{self, Element};

use super::{
    elements::{self, Put},
    start_tag,
};
use crate::{
    geom::Point,
    page::{Item, Page, Picture, Stamp},
    render::{digest, number_of, path_data},
    text::{Font, Glyph, Run},
};

pub struct Definitions<'a> {
    pub as_text: bool,
    /// A hash of the page, put into every id that is referred to, so that two SVGs can share a web page.
    mark: String,
    fonts: Vec<&'a Font>,
    /// The glyphs that are drawn as outlines, by font index and glyph id.
    glyphs: BTreeSet<(usize, u16)>,
    stamps: Vec<&'a Stamp>,
    numbers: HashMap<*const Stamp, usize>,
    clips: usize,
}

pub fn inked(run: &Run) -> impl Iterator<Item = Glyph<'_>> {
    run.glyphs().filter(|glyph| glyph.text != " ")
}

impl<'a> Definitions<'a> {
    pub fn new(page: &'a Page, as_text: bool) -> Self {
        let mut fonts = Vec::<&Font>::new();
        let mut glyphs = BTreeSet::new();
        let mut stamps = Vec::new();
        let mut numbers = HashMap::new();
        let mut hash = 0_u64;
        let mut note = |bytes: &[u8]| {
            hash = digest(hash.to_be_bytes().into_iter().chain(bytes.iter().copied()))
        };
        for item in page.items() {
            note(
                [item.ink().left, item.ink().bottom]
                    .map(f64::to_be_bytes)
                    .as_flattened(),
            );
            match item {
                Item::Text(run) => {
                    note(run.text().as_bytes());
                    for glyph in inked(run) {
                        let font = number_of(&mut fonts, glyph.font);
                        if !as_text {
                            glyphs.insert((font, glyph.id));
                        }
                    }
                }
                Item::Stamps(stamp, _) if !numbers.contains_key(&Arc::as_ptr(stamp)) => {
                    numbers.insert(Arc::as_ptr(stamp), stamps.len());
                    stamps.push(&**stamp);
                    for item in &stamp.items {
                        match item {
                            Item::Fill(_, color) => note(&color.0),
                            Item::Stroke(_, stroke) => note(&stroke.color.0),
                            Item::Picture(picture, ..) => note(&picture.pixels()),
                            _ => {}
                        }
                    }
                }
                _ => {}
            }
        }
        // A font's first bytes identify it: its table directory holds the checksum of each table.
        fonts
            .iter()
            .for_each(|font| note(&font.data()[..font.data().len().min(400)]));
        Self {
            as_text,
            mark: format!("{:06x}", hash >> 40),
            fonts,
            glyphs,
            stamps,
            numbers,
            clips: 0,
        }
    }

    fn font_number(&self, font: &Font) -> usize {
        self.fonts
            .iter()
            .take_while(|&&known| known != font)
            .count()
    }

    pub fn glyph(&self, glyph: Glyph<'_>) -> String {
        self.glyph_id(self.font_number(glyph.font), glyph.id)
    }

    fn glyph_id(&self, font: usize, glyph: u16) -> String {
        format!("glyph-{}-{font}-{glyph}", self.mark)
    }

    pub fn stamp(&self, stamp: &Stamp) -> String {
        format!(
            "stamp-{}-{}",
            self.mark,
            self.numbers[&std::ptr::from_ref(stamp)]
        )
    }

    /// The name under which a font is embedded.
    pub fn family(&self, font: &Font) -> String {
        format!(
            "'{} {}-{}'",
            font.family(),
            self.mark,
            self.font_number(font)
        )
    }

    /// A new clip path, and the value that refers to it.
    pub fn clip(&mut self, shape: Element) -> (element::ClipPath, String) {
        self.clips += 1;
        let id = format!("clip-{}-{}", self.mark, self.clips);
        (
            element::ClipPath::new().set("id", id.as_str()).add(shape),
            format!("url(#{id})"),
        )
    }

    pub fn write(&mut self, put: Put<'_>) -> io::Result<()> {
        for &(font, glyph) in &self.glyphs {
            let outline = path_data([&self.fonts[font].outline(glyph)], Point::ZERO, 1);
            put(element::Path::new()
                .set("id", self.glyph_id(font, glyph))
                .set("d", outline)
                .to_string())?;
        }
        let embedded = if self.as_text { &self.fonts[..] } else { &[] };
        for font in embedded {
            let family = self.family(font);
            let weight = weight(font);
            let file = BASE64_STANDARD.encode(&**font.data());
            let style = if font.face().is_italic() {
                "font-style:italic;"
            } else {
                ""
            };
            let rule = format!(
                "@font-face{{font-family:{family};font-weight:{weight};{style}src:url(data:font/ttf;base64,{file})}}"
            );
            put(element::Style::new(rule).to_string())?;
        }
        for stamp in self.stamps.clone() {
            put(start_tag(
                &element::Group::new().set("id", self.stamp(stamp)),
            ))?;
            elements::write(&stamp.items, Point::ZERO, self, put)?;
            put("</g>".into())?;
        }
        Ok(())
    }
}

pub fn weight(font: &Font) -> u16 {
    font.varied_weight()
        .unwrap_or(font.face().weight().to_number())
}

pub fn data_url(picture: &Picture) -> io::Result<String> {
    if let Some(jpeg) = &picture.jpeg {
        return Ok(format!(
            "data:image/jpeg;base64,{}",
            BASE64_STANDARD.encode(jpeg)
        ));
    }
    let mut png = Vec::new();
    let pixels = &picture.pixels();
    let written = PngEncoder::new(&mut png).write_image(
        pixels,
        pixels.width(),
        pixels.height(),
        ExtendedColorType::Rgba8,
    );
    written.map_err(io::Error::other)?;
    Ok(format!(
        "data:image/png;base64,{}",
        BASE64_STANDARD.encode(png)
    ))
}
